import pytest

from tests.traces.support import conversations, jsonl


@pytest.fixture
def path(tmp_path):
    return tmp_path / "traces"


@pytest.fixture
def read_all(path):
    """The conversations in a file with these records, one a line."""

    def read_all(*records):
        path.write_text(jsonl(*records))
        return conversations(path)

    return read_all


@pytest.fixture
def read(read_all):
    def read(*records):
        (conversation,) = read_all(*records)
        return conversation

    return read
