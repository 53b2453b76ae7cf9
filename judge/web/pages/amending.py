"""A case's page, and the forms that edit or retire a case or a correction's boundary."""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.people import cases
from judge.people.corrections import amending
from judge.views.case import case
from judge.web.pages.render import case_file, with_query
from judge.web.pages.visit import Visiting

routes = APIRouter(include_in_schema=False)


@routes.get("/suite/cases/{name}")
def show_case(visit: Visiting, name: str, agent: str = "") -> Response:
    return visit.show("case.html", "suite", view=case(visit.judge, agent or None, name))


@routes.get("/suite/cases/{name}/file")
def download_case(visit: Visiting, name: str, agent: str = "") -> Response:
    return case_file(name, cases.download(visit.judge, agent or None, name))


@routes.post("/suite/cases/{name}")
def edit_case(visit: Visiting, name: str) -> Response:
    def work() -> str:
        behaviours = visit.field("behaviours").splitlines() if "behaviours" in visit.form else None
        drop = [int(key[4:]) for key in visit.form if key.startswith("drop") and key[4:].isdecimal() and len(key) < 9]
        new = cases.edit(visit.judge, visit.agent, name, visit.who.name, visit.form.get("task"), behaviours, drop)
        return with_query(f"/suite/cases/{new}", agent=visit.agent)

    return visit.act("case-edited", work)


@routes.post("/suite/cases/{name}/retire")
def retire_case(visit: Visiting, name: str) -> Response:
    return visit.act("case-retired", lambda: cases.retire(visit.judge, visit.agent, name, visit.who.name))


@routes.post("/suite/cases/{name}/bring-back")
def bring_back_case(visit: Visiting, name: str) -> Response:
    return visit.act("brought-back", lambda: cases.bring_back(visit.judge, visit.agent, name, visit.who.name))


@routes.post("/boundaries/correction/{name}")
def reword_boundary(visit: Visiting, name: str) -> Response:
    fields: dict[str, str] = {key: typed for key, typed in visit.form.items() if key in {"rule", "instead", "severity"}}
    return visit.act(
        "rule-edited", lambda: amending.reword(visit.judge, visit.agent, name, fields, visit.who.name, visit.seen)
    )


@routes.post("/boundaries/correction/{name}/retire")
def retire_boundary(visit: Visiting, name: str) -> Response:
    return visit.act("rule-retired", lambda: amending.retire(visit.judge, visit.agent, name, visit.who.name))


@routes.post("/boundaries/correction/{name}/bring-back")
def bring_back_boundary(visit: Visiting, name: str) -> Response:
    return visit.act("brought-back", lambda: amending.bring_back(visit.judge, visit.agent, name, visit.who.name))
