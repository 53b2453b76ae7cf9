"""The API for the inbox of corrections. Each action answers with the correction as it then is."""

from typing import Self

from fastapi import APIRouter
from pydantic import model_validator

from boundaries.schema import Severity
from judge.errors import Invalid
from judge.people.corrections import accepting, amending, inbox
from judge.people.corrections.draft import Draft, Message, Sentence
from judge.views import corrections as views
from judge.views.common import Page
from judge.views.corrections import Correction
from judge.web.access import Acting, InScope
from judge.web.api.common import Body, Done, ForAgent, Number, PageNumber, Seen, Words, one_agent, section


class NewCorrection(ForAgent):
    correction: Message
    """What was wrong, or what the agent should have done."""
    conversation: Words | None = None
    """The source's id for a stored conversation. Without it, give `task` and `reply`."""
    turn: Number | None = None
    """Counted from 1. By default, the agent's last."""
    task: Message | None = None
    reply: Message | None = None
    draft: Draft | None = None
    """Fields that the model is not to write."""

    @model_validator(mode="after")
    def _is_stored_or_typed(self) -> Self:
        if (self.task or self.reply) if self.conversation else (self.turn or not (self.task and self.reply)):
            raise ValueError("give either `conversation` and `turn`, or `task` and `reply`")
        return self


class AsRead(Body):
    revision: Number | None = None
    """With it, nothing is done if the correction has changed since you read it."""


class Edit(AsRead):
    draft: Draft
    """Only the fields that change."""


class Rejection(Body):
    reason: Sentence = ""


class Rewording(ForAgent, Seen):
    rule: Sentence | None = None
    instead: Sentence | None = None
    severity: Severity | None = None


def _given(draft: Draft | None) -> inbox.Fields:
    return draft.model_dump(mode="json", exclude_unset=True) if draft else {}


def router() -> APIRouter:
    routes = section("Corrections")

    @routes.get("/corrections")
    def corrections(judge: InScope, closed: bool = False, page: PageNumber = 1) -> Page[Correction]:
        """The open ones, or those accepted and rejected."""
        return views.corrections(judge, closed, page)

    @routes.get("/corrections/{number}")
    def correction(judge: InScope, number: int) -> Correction:
        """With its draft and its history."""
        return views.correction(judge, number)

    @routes.post("/corrections", status_code=201)
    def correct(judge: InScope, body: NewCorrection, who: Acting) -> Correction:
        """Corrects a stored turn, or a reply that you type. With a model, this waits for its draft of a rule."""
        agent, fields = one_agent(judge, body), _given(body.draft)
        if body.conversation:
            number = inbox.add_stored(judge, agent, body.conversation, body.turn, body.correction, who.name, fields)
        else:
            number = inbox.add(judge, agent, body.task or "", body.reply or "", body.correction, who.name, fields)
        return views.correction(judge, number)

    @routes.patch("/corrections/{number}")
    def edit_correction(judge: InScope, number: int, body: Edit, who: Acting) -> Correction:
        """Changes its draft."""
        if not (fields := _given(body.draft)):
            raise Invalid("draft: there is nothing to change; give a field, such as `rule`")
        inbox.edit(judge, number, fields, who.name, body.revision)
        return views.correction(judge, number)

    @routes.post("/corrections/{number}/redraft")
    def redraft_correction(judge: InScope, number: int, who: Acting) -> Correction:
        """The model writes again what no person typed."""
        inbox.redraft(judge, number, who.name)
        return views.correction(judge, number)

    @routes.post("/corrections/{number}/accept")
    def accept_correction(judge: InScope, number: int, who: Acting, body: AsRead | None = None) -> Correction:
        """Its rule becomes a boundary, and its cases join the suite. 423 during a round."""
        accepting.accept(judge, number, who.name, body.revision if body else None)
        return views.correction(judge, number)

    @routes.post("/corrections/{number}/reject")
    def reject_correction(judge: InScope, number: int, who: Acting, body: Rejection | None = None) -> Correction:
        """Closes it, and changes nothing else."""
        inbox.reject(judge, number, who.name, body.reason if body else "")
        return views.correction(judge, number)

    @routes.patch("/boundaries/correction/{name}")
    def reword_correction(judge: InScope, name: str, body: Rewording, who: Acting) -> Done:
        """Changes an accepted correction's boundary. 423 during a round."""
        fields = body.model_dump(exclude={"agent", "seen"}, exclude_none=True)
        amending.reword(judge, one_agent(judge, body), name, fields, who.name, body.seen)
        return Done(done="reworded", by=who.name, at=judge.clock())

    @routes.post("/boundaries/correction/{name}/retire")
    def retire_correction(judge: InScope, name: str, who: Acting, body: ForAgent | None = None) -> Done:
        """Retires the boundary with its cases, and closes their defects. 423 during a round."""
        amending.retire(judge, one_agent(judge, body), name, who.name)
        return Done(done="retired", by=who.name, at=judge.clock())

    @routes.post("/boundaries/correction/{name}/bring-back")
    def bring_back_correction(judge: InScope, name: str, who: Acting, body: ForAgent | None = None) -> Done:
        """With the cases that were retired with it. 423 during a round."""
        amending.bring_back(judge, one_agent(judge, body), name, who.name)
        return Done(done="brought back", by=who.name, at=judge.clock())

    return routes
