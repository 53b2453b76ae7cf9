import pytest

from tests.mailboxes.support import AGENT, mbox, threads_in
from tests.standins.dovecot import Dovecot


@pytest.fixture
def read_file(cli, tmp_path):
    def run(content, *options, agent=AGENT):
        (tmp_path / "export").write_bytes(content)
        return cli("read", tmp_path / "export", "--json", *(["--agent", agent] if agent else []), *options)

    return run


@pytest.fixture
def read(read_file):
    """The threads that `judge read` finds in an mbox of these mails."""

    def run(*mails, options=()):
        result = read_file(mbox(*mails), *options)
        assert result.exit_code == 0, result.stderr
        return threads_in(result)

    return run


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server
