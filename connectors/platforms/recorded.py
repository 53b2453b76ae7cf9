"""In a replay, the results on record stand in for the real tools."""

from collections.abc import Callable, Sequence

from connectors.conversation import Turn
from connectors.protocols import ModelError, Reply

_MAX_TOOL_HOPS = 4


def play_out(ask: Callable[[Sequence[Turn]], Reply], history: Sequence[Turn], recorded: Sequence[Turn]) -> Reply:
    """Ask the agent until it speaks, or calls a tool whose result is not on record."""
    unused = [turn for turn in recorded if turn.answered]
    reply: list[Turn] = []
    tokens = 0
    for _ in range(_MAX_TOOL_HOPS):
        try:
            step = ask([*history, *reply])
        except ModelError as error:
            error.tokens += tokens
            raise
        tokens += step.tokens
        reply += [turn if turn.answered else with_result(turn, unused) for turn in step.turns]
        if reply[-1].role == "agent" or not all(turn.answered for turn in reply):
            break
    return Reply(tuple(reply), tokens)


def with_result(call: Turn, unused: list[Turn]) -> Turn:
    """The call, answered by a recorded call of the same tool, which is then taken out of `unused`."""
    same_tool = [turn for turn in unused if turn.name == call.name]
    if not same_tool:
        return call
    best = max(same_tool, key=lambda turn: turn.arguments.replace(" ", "") == call.arguments.replace(" ", ""))
    unused.remove(best)
    return call.model_copy(update={"text": best.text, "answered": True, "failed": best.failed})
