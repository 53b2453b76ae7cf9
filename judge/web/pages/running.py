"""The page on which a person has something run now, and watches it."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response

from judge.people import tasks
from judge.store.tables.tasks import TaskKind
from judge.views.tasks import tasks as under_way
from judge.web.pages.render import with_query
from judge.web.pages.visit import Visiting

routes = APIRouter(include_in_schema=False)


@routes.get("/tasks")
def show_tasks(visit: Visiting, agent: str = "", still: bool = False) -> Response:
    return visit.show("tasks.html", "tasks", view=under_way(visit.judge, agent), agent=agent, still=still)


@routes.post("/rounds")
def run_now(visit: Visiting) -> Response:
    watching = with_query("/tasks", agent=visit.agent)
    return visit.act("", lambda: tasks.run_now(visit.judge, visit.who.name, visit.agent), watching)


@routes.post("/tasks/{kind}")
def start(visit: Visiting, kind: Literal["suite", "exam"]) -> Response:
    watching = with_query("/tasks", agent=visit.agent)
    return visit.act("", lambda: tasks.start(visit.judge, visit.agent, TaskKind(kind), visit.who.name), watching)
