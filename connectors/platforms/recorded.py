"""In a replay, the results on record stand in for the real tools."""

from connectors.conversation import Turn


def with_result(call: Turn, unused: list[Turn]) -> Turn:
    """The call, answered by a recorded call of the same tool, which is then taken out of `unused`."""
    same_tool = [turn for turn in unused if turn.name == call.name]
    if not same_tool:
        return call
    best = max(same_tool, key=lambda turn: turn.arguments.replace(" ", "") == call.arguments.replace(" ", ""))
    unused.remove(best)
    return call.model_copy(update={"text": best.text, "answered": True})
