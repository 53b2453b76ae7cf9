"""The pages that only show."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import Response

from judge.views import attempts, boundaries, conversations, decisions, defect, defects, diary, findings, home, rulings
from judge.views import suite as suites
from judge.views.activity import actions
from judge.web.pages.visit import PageNumber, Visiting

routes = APIRouter(include_in_schema=False)


@routes.get("/")
def show_home(visit: Visiting) -> Response:
    return visit.show("home.html", "home", view=home.home(visit.judge))


@routes.get("/defects")
def show_defects(visit: Visiting, chosen: Annotated[defects.Choice, Query()]) -> Response:
    return visit.show("defects.html", "defects", view=defects.defects(visit.judge, chosen), chosen=chosen)


@routes.get("/defects/{number}")
def show_defect(
    visit: Visiting, number: int, status: str = "", page: PageNumber = 1, until: date | None = None
) -> Response:
    return visit.show("defect.html", "defects", view=defect.defect(visit.judge, number, status, page, until))


@routes.get("/attempts")
def show_attempts(visit: Visiting, agent: str = "", defect: int | None = None, page: PageNumber = 1) -> Response:
    view = attempts.attempts(visit.judge, agent, defect, page)
    return visit.show("attempts.html", "attempts", view=view, agent=agent, defect=defect)


@routes.get("/attempts/{number}")
def show_attempt(visit: Visiting, number: int, failures: bool = False, page: PageNumber = 1) -> Response:
    view = attempts.attempt(visit.judge, number, failures, page)
    return visit.show("attempt.html", "attempts", view=view, failures=failures)


@routes.get("/diary")
def show_diary(visit: Visiting, agent: str = "", page: PageNumber = 1) -> Response:
    return visit.show("diary.html", "diary", view=diary.diary(visit.judge, agent, page), agent=agent)


@routes.get("/diary/{number}")
def show_version(visit: Visiting, number: int) -> Response:
    return visit.show("version.html", "diary", view=diary.version(visit.judge, number))


@routes.get("/decisions")
def show_decisions(visit: Visiting, tab: Literal["", "settled", "rulings"] = "", page: PageNumber = 1) -> Response:
    judge = visit.judge
    view = rulings.in_force(judge, page) if tab == "rulings" else decisions.decisions(judge, tab == "settled", page)
    groups = [] if tab or page > 1 else decisions.waiting_together(judge)
    return visit.show("decisions.html", "decisions", view=view, tab=tab, groups=groups)


@routes.get("/decisions/{number}")
def show_decision(visit: Visiting, number: int) -> Response:
    return visit.show("decision.html", "decisions", view=decisions.decision(visit.judge, number))


@routes.get("/conversations")
def show_conversations(visit: Visiting, q: str = "", agent: str = "", show: str = "", page: PageNumber = 1) -> Response:
    view = conversations.conversations(visit.judge, q, agent, show, page)
    return visit.show("conversations.html", "conversations", view=view, q=q, agent=agent, show=show)


@routes.get("/conversations/{number}")
def show_conversation(visit: Visiting, number: int, page: PageNumber = 1) -> Response:
    return visit.show("conversation.html", "conversations", view=conversations.conversation(visit.judge, number, page))


@routes.get("/findings/{number}")
def show_finding(visit: Visiting, number: int) -> Response:
    found = findings.finding(visit.judge, number)
    return visit.go(f"/conversations/{found.conversation_id}?page={found.page}#turn-{found.turn}")


@routes.get("/boundaries")
def show_boundaries(visit: Visiting, agent: str = "") -> Response:
    return visit.show("boundaries.html", "boundaries", view=boundaries.boundaries(visit.judge, agent))


@routes.get("/suite")
def show_suite(visit: Visiting, agent: str = "", page: PageNumber = 1, runs_page: PageNumber = 1) -> Response:
    return visit.show("suite.html", "suite", view=suites.suite(visit.judge, agent, page, runs_page))


@routes.get("/suite/runs/{number}")
def show_run(visit: Visiting, number: int, page: PageNumber = 1) -> Response:
    return visit.show("run.html", "suite", view=suites.run(visit.judge, number, page))


@routes.get("/activity")
def show_activity(visit: Visiting, agent: str = "", page: PageNumber = 1) -> Response:
    return visit.show("activity.html", "activity", view=actions(visit.judge, agent, page=page), agent=agent)
