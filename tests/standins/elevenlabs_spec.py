"""Holding requests and replies to ElevenLabs' OpenAPI description, when a copy of it is at hand."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

SPEC = Path(__file__).parents[3] / "shared" / "reference" / "elevenlabs-openapi.json"
# The service has these, and that copy of its description leaves them out.
UNDESCRIBED = ("/knowledge-base", "/knowledge-base/{documentation_id}/content", "/test-invocations/{id}/cancel")
# The vendor's Python SDK 2.85 has these workflow nodes too.
NEWER_NODES = {"say": ["label", "message"], "update_state": ["label", "updates"], "start_procedure": ["procedure_id"]}


@cache
def _spec():
    spec = json.loads(SPEC.read_text())
    for name in ("AgentWorkflowRequestModel", "AgentWorkflowResponseModel"):
        kinds = spec["components"]["schemas"][name]["properties"]["nodes"]["additionalProperties"]["oneOf"]
        kinds += [
            {"properties": {"type": {"const": kind}}, "required": ["type", *keys]} for kind, keys in NEWER_NODES.items()
        ]
    return spec


def _operation(method, route):
    return _spec()["paths"][f"/v1/convai{route}"][method.lower()]


@cache
def _validate(method, route, side, text):
    operation = _operation(method, route)
    described = operation["requestBody"] if side == "request" else operation["responses"]["200"]
    schema = described.get("content", {}).get("application/json", {}).get("schema", {})
    Draft202012Validator({**schema, "components": _spec()["components"]}).validate(json.loads(text))


def check_request(method, route, query, body):
    if not SPEC.exists() or route in UNDESCRIBED:
        return
    known = {each["name"]: each["schema"] for each in _operation(method, route)["parameters"] if each["in"] == "query"}
    for name, value in query.items():
        readings = [value, [value], *([int(value)] if value.isdecimal() else [])]
        validator = Draft202012Validator({**known[name], "components": _spec()["components"]})
        assert any(map(validator.is_valid, readings)), f"{name} cannot be {value}"
    if body is not None:
        _validate(method, route, "request", json.dumps(body))


def check_reply(method, route, body):
    if SPEC.exists() and route not in UNDESCRIBED:
        _validate(method, route, "reply", json.dumps(body))
