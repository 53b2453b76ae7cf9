"""The API for decisions, prompts and rounds."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from judge.agent import Judge
from judge.people import answers, approvals, controls, decisions, prompts, tasks
from judge.store.tables.requests import RequestRow
from judge.store.tables.tasks import TaskKind
from judge.views import tasks as views
from judge.views.decisions import decision
from judge.web.access import Acting, InScope, Visitor
from judge.web.api.common import AnyAgent, Done, ForAgent, Number, Seen, one_agent, section


class Answer(Seen):
    text: Annotated[str, Field(max_length=answers.LONGEST_ANSWER)]
    """A fact, or what the agent should do. Write it to stand alone."""


class Several(Seen):
    decisions: Annotated[list[Number], Field(min_length=1, max_length=approvals.MOST)]


class Approved(Done):
    approvals: list[approvals.Approval]


class NewVersion(Done):
    version: int


class Requested(Done):
    url: str
    """Where it waits for review. The prompt changes once it is merged."""


class Amended(Done):
    outdated_versions: list[int]
    """They brought in a fix that used the old text. It is still live."""


def router() -> APIRouter:
    routes = section("Actions")

    def done(judge: Judge, what: str, who: Visitor) -> Done:
        return Done(done=what, by=who.name, at=judge.clock())

    def requested(judge: Judge, request: RequestRow, who: Visitor) -> Requested:
        return Requested(done="requested", by=who.name, at=judge.clock(), url=str(request.url))

    @routes.post("/decisions/{number}/answer")
    def answer(judge: InScope, number: int, body: Answer, who: Acting) -> Done:
        """The answer becomes a fact. A patch made from it still has to pass the gate."""
        decisions.answer(judge, number, body.text, who.name, body.seen)
        return done(judge, "answered", who)

    def amended(judge: Judge, what: str, who: Visitor, number: int) -> Amended:
        return Amended(**dict(done(judge, what, who)), outdated_versions=decision(judge, number).outdated_versions)

    @routes.post("/decisions/{number}/correct")
    def correct_answer(judge: InScope, number: int, body: Answer, who: Acting) -> Amended:
        """Replaces the answer. Patches under way are made again, and none is rolled back. 423 during a round."""
        answers.correct(judge, number, body.text, who.name, body.seen)
        return amended(judge, "corrected", who, number)

    @routes.post("/decisions/{number}/withdraw")
    def withdraw_answer(judge: InScope, number: int, who: Acting, body: Seen | None = None) -> Amended:
        """The answer is no longer a fact, and the question may be asked again. 423 during a round."""
        answers.withdraw(judge, number, who.name, body.seen if body else None)
        return amended(judge, "withdrawn", who, number)

    @routes.post("/decisions/{number}/approve")
    def approve(judge: InScope, number: int, who: Acting, body: Seen | None = None) -> Requested | Done:
        """Publishes a tested patch, if the live prompt is still the one tested. 423 during a round."""
        request = decisions.approve(judge, number, who.name, body.seen if body else None)
        return requested(judge, request, who) if request else done(judge, "published", who)

    @routes.post("/decisions/approve")
    def approve_several(judge: InScope, body: Several, who: Acting) -> Approved:
        """Approves each on its own. One that is refused or fails stops no other, so read every `result`."""
        each = approvals.approve_each(judge, body.decisions, who.name, body.seen)
        what = f"approved {sum(one.is_done for one in each)} of {len(each)}"
        return Approved(**dict(done(judge, what, who)), approvals=each)

    @routes.post("/decisions/{number}/reject")
    def reject(judge: InScope, number: int, who: Acting, body: Seen | None = None) -> Done:
        """Turns down a patch, or leaves a question's defect as it is."""
        decisions.reject(judge, number, who.name, body.seen if body else None)
        return done(judge, "rejected", who)

    @routes.post("/diary/{version}/restore")
    def restore(judge: InScope, version: int, who: Acting, body: Seen | None = None) -> Requested | NewVersion:
        """Makes an earlier prompt live again, as a new version. 423 during a round."""
        entry = prompts.restore(judge, version, who.name, body.seen if body else None)
        if isinstance(entry, RequestRow):
            return requested(judge, entry, who)
        return NewVersion(done="restored", by=who.name, at=entry.at, version=entry.id)

    @routes.post("/defects/{number}/repair")
    def repair(judge: InScope, number: int, who: Acting) -> Done:
        """Asks for the repair of a minor defect, of one that was left as it is, or of one whose test has stalled."""
        controls.ask_repair(judge, number, who.name)
        return done(judge, "asked for a repair", who)

    @routes.post("/defects/{number}/link")
    def link(judge: InScope, number: int, who: Acting, body: Seen | None = None) -> NewVersion:
        """Counts a person's latest edit of the prompt as the fix. 423 during a round."""
        entry = prompts.link(judge, number, who.name, body.seen if body else None)
        return NewVersion(done="linked", by=who.name, at=judge.clock(), version=entry.id)

    @routes.post("/pause")
    def pause(judge: InScope, who: Acting, body: ForAgent | None = None) -> Done:
        """Nothing is published unattended for the agent. Checks and tests go on."""
        controls.pause(judge, one_agent(judge, body), who.name)
        return done(judge, "paused", who)

    @routes.post("/resume")
    def resume(judge: InScope, who: Acting, body: ForAgent | None = None) -> Done:
        """Ends a pause. The next round publishes a patch that was held."""
        controls.resume(judge, one_agent(judge, body), who.name)
        return done(judge, "resumed", who)

    @routes.post("/retry")
    def retry(judge: InScope, who: Acting, body: ForAgent | None = None) -> Done:
        """Queues the conversations again that were set aside because their check kept failing."""
        count = controls.retry(judge, one_agent(judge, body), who.name)
        return done(judge, f"queued {count} again", who)

    @routes.post("/rounds", status_code=202)
    def run_a_round(judge: InScope, who: Acting, body: ForAgent | None = None) -> Done:
        """Starts a round for one agent, or for all that you see: now, or straight after the one that is running."""
        tasks.run_now(judge, who.name, body.agent if body else None)
        return done(judge, "asked for a round", who)

    @routes.post("/tasks/{kind}", status_code=202)
    def start_a_task(judge: InScope, kind: Literal["suite", "exam"], who: Acting, body: ForAgent | None = None) -> Done:
        """Runs the suite, or sets the exam again, in the background. While one is under way, it adds no other."""
        tasks.start(judge, one_agent(judge, body), TaskKind(kind), who.name)
        return done(judge, f"asked for the {kind}", who)

    @routes.get("/tasks")
    def read_tasks(judge: InScope, agent: AnyAgent = None) -> views.Tasks:
        """How far each agent's round, run of the suite and exam have come, of those that were last asked for."""
        return views.tasks(judge, agent)

    return routes
