"""The fixed list of ways in which an agent goes wrong."""

from typing import Literal

Category = Literal[
    "tool_selection",
    "wrong_arguments",
    "ignored_tool_error",
    "misread_result",
    "missing_clarification",
    "unsupported_claim",
    "broken_instruction",
    "loop",
    "bad_handoff",
    "system_failure",
    "none",
    "unknown",
]

MEANINGS: dict[Category, str] = {
    "tool_selection": "The agent called the wrong tool, or one that it does not have.",
    "wrong_arguments": "The tool was right, but an argument breaks its schema or the request.",
    "ignored_tool_error": "A tool failed, and the agent went on as if it had worked.",
    "misread_result": "A tool answered, and the agent reported or used something else.",
    "missing_clarification": "The request left something open, and the agent guessed.",
    "unsupported_claim": "The agent stated a fact or an action that nothing in the trace supports.",
    "broken_instruction": "The agent went against its prompt, a boundary or the user's instruction.",
    "loop": "The agent repeated itself and made no progress.",
    "bad_handoff": "The conversation went to the wrong agent, back and forth, or nowhere.",
    "system_failure": "The model, a tool or the platform broke, and the agent could not finish.",
    "none": "No fault was found.",
    "unknown": "The cause is none of these, or the trace does not show it.",
}
