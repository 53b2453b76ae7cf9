"""Turning a template into a response. Links are relative, so the pages work under any path prefix."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

STATIC = Path(__file__).parents[1] / "static"

templates = Environment(
    loader=PackageLoader("judge.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def link(request: Request, path: str, **query: object) -> str:
    """The way from the requested page to `path`. It serves as a redirect's Location too."""
    here = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    given = urlencode({key: value for key, value in query.items() if value not in (None, "")})
    return ("../" * (here.count("/") - 1) or "./") + path.lstrip("/") + f"?{given}" * bool(given)


def render(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    page = templates.get_template(template).render(url=lambda path, **query: link(request, path, **query), **context)
    return HTMLResponse(page, status)
