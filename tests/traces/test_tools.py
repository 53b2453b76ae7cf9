"""Tools as a trace lists and calls them."""

import pytest

from connectors.conversation import Conversation, Turn
from connectors.traces.tools import read_tools
from judge.diagnosis.checks import selection
from judge.diagnosis.trace import Trace

BOOK = {"name": "book", "parameters": {"type": "object"}, "strict": True}


@pytest.mark.parametrize("listed", [{"type": "function", **BOOK}, {"type": "function", "function": BOOK}])
def test_a_strict_tool_stays_strict(listed):
    assert read_tools([listed]) == ({"type": "function", "function": BOOK},)


@pytest.mark.parametrize(
    ("name", "error", "faults"), [("web_search", "", 0), ("search_web", "", 1), ("web_search", "No web_search", 1)]
)
def test_a_hosted_tool_is_not_called_undeclared(name, error, faults):
    call = Turn(role="tool", name=name, text=error, answered=bool(error), failed=bool(error))
    tools = read_tools([{"type": "web_search"}, BOOK])
    trace = Trace(Conversation(id="1", turns=(Turn(role="user", text="Any news?"), call), tools=tools))
    assert len(list(selection.check(trace))) == faults
