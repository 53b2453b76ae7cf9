import pytest

from tests.whatsapp.support import AGENT


@pytest.fixture
def run(cli, tmp_path):
    """Runs `judge read --json`, or another command, on a file with this content."""

    def run(content, *options, command="read", agent=AGENT, name="chat.txt"):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return cli(command, path, "--json", *(("--agent", agent) if agent else ()), *options)

    return run
