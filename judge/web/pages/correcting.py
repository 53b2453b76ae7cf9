"""The pages and forms of the corrections inbox."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from judge.people.corrections import accepting, inbox
from judge.people.corrections.draft import RELATED_CASES
from judge.views import conversations
from judge.views.corrections import correction, corrections
from judge.web.pages.visit import PageNumber, Visit, Visiting

routes = APIRouter(prefix="/corrections", include_in_schema=False)
Posted = Annotated[int, Form()]
AsRead = Annotated[int | None, Form()]


@routes.get("")
def show_inbox(visit: Visiting, closed: bool = False, page: PageNumber = 1) -> Response:
    return visit.show("corrections.html", "corrections", view=corrections(visit.judge, closed, page), closed=closed)


@routes.get("/new")
def show_form(visit: Visiting, conversation: int = 0, turn: int = 0) -> Response:
    source = conversations.exchange(visit.judge, conversation, turn) if conversation else None
    return visit.show("correction_new.html", "corrections", source=source)


@routes.get("/{number}")
def show_correction(visit: Visiting, number: int) -> Response:
    view = correction(visit.judge, number)
    return visit.show("correction.html", "corrections", view=view, most_related=RELATED_CASES)


@routes.post("")
def add(visit: Visiting, conversation: Posted = 0, turn: Posted = 0) -> Response:
    judge, said, by = visit.judge, visit.field("correction"), visit.who.name

    def work() -> str:
        if conversation:
            source = conversations.exchange(judge, conversation, turn)
            number = inbox.add_stored(judge, source.agent, source.source_id, turn, said, by, row_id=conversation)
        else:
            number = inbox.add(judge, visit.agent, visit.field("task"), visit.field("reply"), said, by)
        return f"/corrections/{number}"

    return visit.act("corrected", work)


@routes.post("/sample")
def add_sample(visit: Visiting) -> Response:
    return visit.act("corrected", lambda: f"/corrections/{inbox.add_sample(visit.judge, visit.agent, visit.who.name)}")


@routes.post("/{number}")
def save(visit: Visiting, number: int, revision: Posted) -> Response:
    judge, by, accept = visit.judge, visit.who.name, visit.field("then") == "accept"

    def work() -> None:
        saved = inbox.save(judge, number, _draft(visit), by, revision)
        visit.form["revision"] = str(saved)
        if accept:
            accepting.accept(judge, number, by, saved)

    return visit.act("accepted" if accept else "saved", work)


def _draft(visit: Visit) -> inbox.Fields:
    def lines(name: str) -> list[str]:
        return [line.strip() for line in visit.field(name).splitlines() if line.strip()]

    related = [
        {"name": visit.field(f"name{place}"), "task": task, "behaviours": lines(f"behaviours{place}")}
        for place in range(RELATED_CASES)
        if (task := visit.field(f"task{place}").strip())
    ]
    single = {key: visit.field(key).strip() for key in ("name", "rule", "instead", "layer", "cause", "severity")}
    return single | {"behaviours": lines("behaviours"), "related": related}


@routes.post("/{number}/draft")
def redraft(visit: Visiting, number: int, revision: AsRead = None) -> Response:
    return visit.act("", lambda: inbox.redraft(visit.judge, number, visit.who.name, revision))


@routes.post("/{number}/reject")
def reject(visit: Visiting, number: int, revision: AsRead = None) -> Response:
    return visit.act(
        "dropped", lambda: inbox.reject(visit.judge, number, visit.who.name, visit.field("reason"), revision)
    )
