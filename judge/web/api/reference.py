"""The OpenAPI document, and a page that is rendered from it on the server."""

import json
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from fastapi import APIRouter, FastAPI, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import Response

from judge.web.pages.render import render

OpenApi = dict[str, Any]
"""A part of the document, whose shape is the standard's and not ours."""

_ABOUT = "Send the token as `Authorization: Bearer ...`, and a name for the record as `X-Judge-By`."


class Input(NamedTuple):
    name: str
    place: str
    type: str
    required: bool
    about: str


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    about: str
    inputs: list[Input]
    status: str
    gives: list[str]


def router() -> APIRouter:
    routes = APIRouter(prefix="/api", include_in_schema=False)

    @cache
    def described(app: FastAPI) -> OpenApi:
        servers: list[OpenApi] = [{"url": app.state.web.prefix or "/"}]
        spec = get_openapi(title="Boundary Judge", version="1", description=_ABOUT, routes=app.routes, servers=servers)
        spec["paths"] = {path: item for path, item in spec["paths"].items() if path.startswith("/api/")}
        spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return spec | {"security": [{"token": []}]}

    @routes.get("/openapi.json")
    def document(request: Request) -> OpenApi:
        return described(request.app)

    @routes.get("/docs")
    def page(request: Request) -> Response:
        spec, sections = document(request), defaultdict(list)
        for path, item in spec["paths"].items():
            for method, operation in item.items():
                sections[operation["tags"][0]].append(_operation(spec, method, path, operation))
        return render(request, "api.html", sections=sections, example=request.app.state.web.link("/api/status"))

    return routes


def _operation(spec: OpenApi, method: str, path: str, operation: OpenApi) -> Operation:
    status, answer = next(iter(operation["responses"].items()))
    inputs = [
        _field(spec, one["name"], one["in"], one["schema"], one["required"]) for one in operation.get("parameters", ())
    ]
    inputs += _fields(spec, _schema_of(operation.get("requestBody", {})))
    gives = list(_resolved(spec, _schema_of(answer)).get("properties", ()))
    return Operation(operation["operationId"], method.upper(), path, operation["description"], inputs, status, gives)


def _schema_of(message: OpenApi) -> Any:
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def _resolved(spec: OpenApi, schema: OpenApi) -> OpenApi:
    """Through a reference, and past "or null"."""
    schema = next(iter(schema.get("anyOf", ())), {}) | schema
    named: OpenApi = spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return named | schema


def _fields(spec: OpenApi, schema: OpenApi, within: str = "") -> list[Input]:
    schema, fields = _resolved(spec, schema), []
    for name, inner in schema.get("properties", {}).items():
        fields.append(_field(spec, within + name, "body", inner, name in schema.get("required", ())))
        fields += _fields(spec, inner, f"{within}{name}.") + _fields(spec, inner.get("items", {}), f"{within}{name}[].")
    return fields


def _field(spec: OpenApi, name: str, place: str, schema: OpenApi, required: bool) -> Input:
    schema = _resolved(spec, schema)
    kind = ", ".join(map(json.dumps, schema.get("enum", ()))) or schema.get("format") or schema.get("type", "any")
    return Input(name, place, kind, required, schema.get("description", ""))
