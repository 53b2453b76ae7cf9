"""The OpenAPI document, and a page that is rendered from it on the server."""

import json
from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import Response

from judge.agent import Judge
from judge.web.api.common import View
from judge.web.pages.render import render

_ABOUT = "Send the token as `Authorization: Bearer ...`, and a name for the record as `X-Judge-By`."


def router(judge: Judge) -> APIRouter:
    routes = APIRouter(prefix="/api", include_in_schema=False)

    @routes.get("/openapi.json")
    def document(request: Request) -> View:
        servers: list[View] = [{"url": judge.config.web.prefix or "/"}]
        spec = get_openapi(
            title="Boundary Judge", version="1", description=_ABOUT, routes=request.app.routes, servers=servers
        )
        spec["paths"] = {path: item for path, item in spec["paths"].items() if path.startswith("/api/")}
        spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return spec | {"security": [{"token": []}]}

    @routes.get("/docs")
    def page(request: Request) -> Response:
        spec, sections = document(request), defaultdict(list)
        for path, item in spec["paths"].items():
            for method, operation in item.items():
                sections[operation["tags"][0]].append(_operation(spec, method, path, operation))
        return render(request, "api.html", sections=sections, example=judge.config.web.link("/api/status"))

    return routes


def _operation(spec: View, method: str, path: str, operation: View) -> View:
    status, answer = next(iter(operation["responses"].items()))
    inputs = [
        _field(spec, one["name"], one["in"], one["schema"], one["required"]) for one in operation.get("parameters", ())
    ]
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "about": operation["description"],
        "inputs": inputs + _fields(spec, _schema_of(operation.get("requestBody", {}))),
        "status": status,
        "gives": [field["name"] for field in _fields(spec, _schema_of(answer))],
    }


def _schema_of(message: View) -> Any:
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def _resolved(spec: View, schema: View) -> View:
    """Through a reference, and past "or null"."""
    schema = next(iter(schema.get("anyOf", ())), {}) | schema
    named: View = spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return named | schema


def _fields(spec: View, schema: View, within: str = "") -> list[View]:
    schema, fields = _resolved(spec, schema), []
    for name, inner in schema.get("properties", {}).items():
        fields.append(_field(spec, within + name, "body", inner, name in schema.get("required", ())))
        fields += _fields(spec, inner, f"{within}{name}.") + _fields(spec, inner.get("items", {}), f"{within}{name}[].")
    return fields


def _field(spec: View, name: str, place: str, schema: View, required: bool) -> View:
    schema = _resolved(spec, schema)
    kind = ", ".join(map(json.dumps, schema.get("enum", ()))) or schema.get("format") or schema.get("type", "any")
    return {"name": name, "in": place, "type": kind, "required": required, "about": schema.get("description", "")}
