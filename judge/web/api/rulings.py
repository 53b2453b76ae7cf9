"""The API for findings, and the rulings on them."""

from typing import Literal

from fastapi import APIRouter

from judge.checking.results import FindingStatus
from judge.people import rulings as actions
from judge.views import findings as found
from judge.views import rulings as ruled
from judge.views.rulings import Ruling, ruling
from judge.web.access import Acting, InScope
from judge.web.api.common import AnyAgent, Before, Body, Most, Words, section


class Fine(Body):
    scope: actions.Scope
    """How far it goes: this reply, this value wherever it is said, or all that the boundary finds."""


def router() -> APIRouter:
    routes = section("Findings")

    @routes.get("/findings")
    def findings(
        judge: InScope,
        agent: AnyAgent = None,
        boundary: Words | None = None,
        status: FindingStatus | None = None,
        before: Before = None,
        most: Most = 50,
    ) -> dict[Literal["findings"], list[found.ListedFinding]]:
        """The latest first."""
        return {"findings": found.findings(judge, agent, boundary, status, before, most)}

    @routes.post("/findings/{number}/confirm", status_code=201)
    def confirm(judge: InScope, number: int, who: Acting) -> Ruling:
        """It is a real fault, whatever the review said."""
        return ruling(actions.confirm(judge, number, who.name))

    @routes.post("/findings/{number}/false-alarm", status_code=201)
    def false_alarm(judge: InScope, number: int, who: Acting) -> Ruling:
        """It stops counting, and becomes one of its boundary's examples."""
        return ruling(actions.false_alarm(judge, number, who.name))

    @routes.post("/findings/{number}/fine", status_code=201)
    def fine(judge: InScope, number: int, body: Fine, who: Acting) -> Ruling:
        """What it shows is allowed. Later checks and replays honour that."""
        return ruling(actions.fine(judge, number, body.scope, who.name))

    @routes.get("/rulings")
    def rulings(
        judge: InScope, agent: AnyAgent = None, undone_too: bool = False
    ) -> dict[Literal["rulings"], list[Ruling]]:
        """What people have confirmed, dismissed or called fine. `heeded` is false until its defect has followed."""
        return {"rulings": ruled.rulings(judge, agent, undone_too)}

    @routes.post("/rulings/{number}/undo")
    def undo(judge: InScope, number: int, who: Acting) -> Ruling:
        """Its findings are again what the checks said."""
        return ruling(actions.undo(judge, number, who.name))

    return routes
