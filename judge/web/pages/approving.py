"""The page on which the same defect's patches in several agents are approved at once."""

import re

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import TypeAdapter

from judge.errors import Invalid
from judge.people.approvals import MOST, Approval, approve_each
from judge.views import decisions
from judge.web.pages.visit import Visiting

routes = APIRouter(include_in_schema=False)
_APPROVALS = TypeAdapter(list[Approval])


@routes.get("/decisions/{number}/together")
def show_together(visit: Visiting, number: int) -> Response:
    return _page(visit, number, [])


@routes.post("/decisions/{number}/together")
def approve_together(visit: Visiting, number: int) -> Response:
    """Each box has the mark of the patch beside it. The answer is the page itself, as the results are not stored."""
    decisions.alike(visit.judge, number)
    boxes = (re.fullmatch(r"decision-([0-9]{1,10})", name) for name in visit.form)
    ticked = {int(box[1]): visit.field(box[0]) for box in boxes if box}
    if not 0 < len(ticked) <= MOST:
        raise Invalid(f"tick the fixes that you approve, up to {MOST} at once")

    def work() -> str:
        approvals = approve_each(visit.judge, list(ticked), visit.who.name, " ".join(ticked.values()))
        return _APPROVALS.dump_json(approvals).decode()

    return _page(visit, number, _APPROVALS.validate_json(visit.once(work)))


def _page(visit: Visiting, number: int, approvals: list[Approval]) -> Response:
    view = decisions.alike(visit.judge, number)
    return visit.show("together.html", "decisions", view=view, number=number, approvals=approvals)
