"""Turning a template into a response."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.filters import do_truncate

from judge.people.corrections.records import CorrectionState
from judge.records.states import AttemptState, DecisionState
from judge.store.tables.tasks import TaskState
from judge.text import free_name, no_cards, printable
from judge.views.health import State
from judge.views.standing import Standing
from judge.web.pages import filters, words
from judge.web.paths import local

STATIC = Path(__file__).parents[1] / "static"

# `finalize` passes over markup, so `| e` gives a text as it is, such as a prompt that is there to be copied.
templates = Environment(
    loader=PackageLoader("judge.web"),
    finalize=no_cards,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= filters.ALL
# These make markup or cut, after which `finalize` could no longer tell a card.
templates.filters |= {
    "coded": pass_context(lambda context, text: filters.coded(context, no_cards(text))),
    "sentence": pass_context(lambda context, text: filters.sentence(context, no_cards(text))),
    "truncate": lambda text, length: do_truncate(templates, no_cards(text), length),
}
templates.globals |= {"words": words, "zip": zip}
# Templates name a state by its enum, so that a misspelt one fails.
templates.globals |= {
    kind.__name__: kind for kind in (AttemptState, CorrectionState, DecisionState, Standing, State, TaskState)
}


def with_query(path: str, /, **query: object) -> str:
    given = urlencode({key: value for key, value in query.items() if value not in (None, "")})
    return path + f"?{given}" * bool(given)


def render(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    def url(path: str, /, **query: object) -> str:
        return local(request, with_query(path, **query))

    # A customer's control characters could reverse the text around theirs, and half a character cannot be sent.
    page = printable(templates.get_template(template).render(url=url, **context))
    return HTMLResponse(page.encode(errors="replace"), status)


def case_file(name: str, text: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{free_name(name, (), 80, "case")}.json"'}
    return Response(text.encode(errors="replace"), headers=saved_as, media_type="application/json")


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    """It asks nothing of the database, which may be what failed."""
    title = "There is no such page" if status == 404 else "That did not work" if status < 500 else "Something broke"
    return render(request, "error.html", status, title=title, message=message)
