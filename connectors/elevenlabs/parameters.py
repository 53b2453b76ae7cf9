"""What an agent's model is shown of a tool. The rest of its settings holds addresses, headers and fixed values."""

from typing import Any

from connectors.elevenlabs.payloads import dig
from connectors.formats.openai_chat import as_text

_FILLED_IN_BY = ("dynamic_variable", "is_system_provided", "is_omitted")


def definition(tool: object) -> dict[str, Any]:
    """In OpenAI's function format."""
    function: dict[str, Any] = {key: as_text(dig(tool, key)) for key in ("name", "description")}
    if schema := parameters(tool):
        function["parameters"] = schema
    return {"type": "function", "function": function}


def parameters(tool: object) -> dict[str, Any] | None:
    """Those that the model writes, as one JSON schema."""
    parts = _parts(tool)
    properties = {name: schema for part in parts for name, schema in part["properties"].items()}
    required = [name for part in parts for name in part["required"]]
    return {**parts[-1], "properties": properties, "required": list(dict.fromkeys(required))} if properties else None


def repeated(tool: object) -> list[str]:
    """The names that stand in more than one of a webhook's path, query and body."""
    names = [name for part in _parts(tool) for name in part["properties"]]
    return sorted({name for name in names if names.count(name) > 1})


def _parts(tool: object) -> list[dict[str, Any]]:
    path = dig(tool, "api_schema", "path_params_schema") or {}
    parts = [
        {"properties": path, "required": list(path)},
        dig(tool, "api_schema", "query_params_schema"),
        dig(tool, "api_schema", "request_body_schema") or dig(tool, "parameters"),
    ]
    return [shown for part in parts if dig(part, "properties") and (shown := _shown(part))]


def _shown(schema: object) -> dict[str, Any] | None:
    """None for a value that ElevenLabs fills in."""
    if not isinstance(schema, dict) or schema.get("constant_value") not in (None, ""):
        return None
    if any(map(schema.get, _FILLED_IN_BY)):
        return None
    shown = {key: schema[key] for key in ("type", "description", "enum") if schema.get(key)}
    if "items" in schema:
        return {**shown, "type": "array", "items": items} if (items := _shown(schema["items"])) else None
    if isinstance(inner := schema.get("properties"), dict):
        kept = {name: part for name in inner if (part := _shown(inner[name]))}
        required = [name for name in schema.get("required") or () if name in kept]
        shown |= {"type": "object", "properties": kept, "required": required}
        if schema.get("required_constraints") and kept.keys() == inner.keys():
            shown["required_constraints"] = schema["required_constraints"]
    return shown
