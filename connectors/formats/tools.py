"""Tool definitions as a request lists them, less those that the vendor would run itself."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

HOSTED = re.compile(
    r"(?:web|file|x|tool|google)_search(?:_preview)?|web_fetch|url_context|code_(?:interpreter|execution)"
    r"|(?:bash|text_editor)_code_execution|image_generation|computer|(?:local_)?shell|apply_patch|mcp_list_tools"
)
"""What a log calls the vendors' own tools. A request lists most of them with no name."""
_GROUPS = ("tools", "function_declarations", "functionDeclarations")


def own_tools(listed: Iterable[object]) -> tuple[dict[str, Any], ...]:
    """In the form of Chat Completions. A hosted tool's settings can hold a key, so at most its name is kept."""
    found = []
    for tool in (entry for entry in ungrouped(listed) if isinstance(entry, dict)):
        kind = "custom" if "custom" in tool else "function"
        if kind in tool:
            definition = tool[kind]
        elif tool.get("type") in (None, "function", "custom") or tool.keys() & {"parameters", "input_schema"}:
            definition = {"parameters" if key == "input_schema" else key: tool[key] for key in tool if key != "type"}
        else:
            definition = {key: tool[key] for key in ("name", "description") if key in tool}
        if isinstance(definition, dict) and definition.get("name"):
            found.append({"type": kind, kind: definition})
    return tuple(found)


def ungrouped(listed: Iterable[object]) -> Iterator[object]:
    """OpenAI groups functions in a namespace, and Gemini in a list of declarations."""
    for entry in listed:
        groups = (entry.get(key) for key in _GROUPS) if isinstance(entry, dict) else ()
        yield from next((group for group in groups if isinstance(group, list)), [entry])
