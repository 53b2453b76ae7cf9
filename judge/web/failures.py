"""Turning a failure into an answer with the right status: JSON for the API, and a page for people."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from boundaries.settings import SettingsError
from connectors.protocols import ConnectorError
from judge.config import NoSuchAgent
from judge.errors import Busy, Invalid, JudgeError, NotFound, Unavailable
from judge.text import one_line
from judge.web.pages.refusals import Refused
from judge.web.pages.render import error_page
from judge.web.paths import route_path

_STATUS: dict[type[Exception], int] = {
    NotFound: 404,
    NoSuchAgent: 404,
    Invalid: 422,
    Busy: 423,
    Unavailable: 503,
    JudgeError: 409,
    ConnectorError: 502,
    SettingsError: 503,
}
_NO_PAGE = "The link may be old, or mistyped"


def explain(app: FastAPI) -> None:
    for kind in (*_STATUS, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, answer_to)


def answer_to(request: Request, error: Exception) -> Response:
    status, message, headers = _described(error)
    if not route_path(request).startswith(("/api/", "/webhooks/", "/metrics")):
        if isinstance(error, RequestValidationError):
            status, message = _for_people(error)
        if form := getattr(request.state, "form", None):
            return Refused(request, route_path(request), form, status, message, error)
        no_route = isinstance(error, HTTPException) and status == 404
        answer = error_page(request, status, _NO_PAGE if no_route else message)
        answer.headers.update(headers)
        return answer
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status, headers)


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 500)


def _for_people(error: RequestValidationError) -> tuple[int, str]:
    part, *name = error.errors()[0]["loc"]
    if part == "path":
        return 404, _NO_PAGE
    if part == "query" and name:
        return 422, f"this page does not understand what its address says after “{name[0]}=”; mend that, or take it out"
    return 422, "the form was not sent whole; open its page again"


def _described(error: Exception) -> tuple[int, str, Mapping[str, str]]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail, error.headers or {}
    if isinstance(error, RequestValidationError):
        # Without the values, which may be a token or a customer's words.
        mistakes = [f"{'.'.join(map(str, mistake['loc']))}: {mistake['msg']}" for mistake in error.errors()[:5]]
        return 422, one_line("; ".join(mistakes), 1000), {}
    if (status := status_of(error)) == 500:
        return status, "the judge crashed on this; its log says where, so please report it", {}
    return status, str(error), {"Retry-After": "60"} if isinstance(error, Busy) else {}
