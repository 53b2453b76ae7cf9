"""Tool definitions, from any provider's form to OpenAI's function format."""

import json
from collections.abc import Iterable

from connectors.formats.openai_chat import as_text
from connectors.formats.tools import ungrouped
from connectors.traces.values import Table, camel, decoded, first, label, listed, shallow, table


def read_tools(value: object) -> tuple[Table, ...]:
    """A hosted tool, such as a web search, has no name and is left out: its settings can hold a key."""
    return distinct(tool for entry in ungrouped(map(decoded, listed(decoded(value)))) if (tool := _tool(entry)))


def distinct(tools: Iterable[Table]) -> tuple[Table, ...]:
    """One for each name. Of several, the latest holds, unless it is only a name."""
    named: dict[str, Table] = {}
    for tool in tools:
        function = tool["function"]
        if len(function) > 1 or function["name"] not in named:
            named[function["name"]] = tool
    return tuple(named.values())


def _tool(entry: object) -> Table | None:
    fields = {"name": entry} if isinstance(entry, str) else table(entry)
    fields = camel(first(fields, "function", "custom") or fields) or fields
    if not (name := label(fields, "name")):
        return None
    function: Table = {"name": name}
    if description := as_text(fields.get("description")):
        function["description"] = description
    schema = decoded(first(fields, "parameters", "inputschema", "parametersjsonschema"))
    if isinstance(schema, dict):
        function["parameters"] = json.loads(as_text(_in_json_schema(shallow(schema))))
    if isinstance(strict := fields.get("strict"), bool):
        function["strict"] = strict
    return {"type": "function", "function": function}


def _in_json_schema(schema: Table) -> Table:
    """Gemini writes types in capitals, and its Python SDK null for each keyword that is not set."""
    if not label(schema, "type").isupper():
        return schema
    own = {key: value for key, value in schema.items() if value is not None} | {"type": label(schema, "type").lower()}
    if isinstance(items := own.get("items"), dict):
        own["items"] = _in_json_schema(items)
    if isinstance(named := own.get("properties"), dict):
        own["properties"] = {key: _in_json_schema(it) if isinstance(it, dict) else it for key, it in named.items()}
    return own
