"""The API for drafted boundaries. Each deed answers with those that it named, as they then are."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from boundaries.loader import MAX_BOUNDARIES
from judge.errors import Invalid
from judge.people import policy as actions
from judge.views import policy as views
from judge.views.policy import Exported, Policy
from judge.web.access import Acting, InScope
from judge.web.api.common import ForAgent, Seen, Words, one_agent, section


class Named(ForAgent, Seen):
    ids: Annotated[list[Words], Field(max_length=MAX_BOUNDARIES)] = []  # noqa: RUF012
    """With or without their prefix."""


class Accepted(Named):
    all: bool = False
    """In place of `ids`: all that are drafted, but for proposals and contradictions."""


class Reworded(ForAgent, Seen):
    id: Words
    rule: str | None = None
    severity: Words | None = None
    """minor, serious or critical."""


def router() -> APIRouter:
    routes = section("Policy")

    @routes.get("/policy")
    def policy(judge: InScope, agent: Words | None = None) -> Policy:
        """One agent's drafted boundaries, by default the first's. Those that are `waiting` come first."""
        return views.policy(judge, agent)

    @routes.get("/policy/export")
    def export_policy(judge: InScope, agent: Words | None = None) -> Exported:
        """Those in use, as the text of a boundary file."""
        return views.exported(judge, agent)

    @routes.post("/policy/accept")
    def accept_drafts(judge: InScope, body: Accepted, who: Acting) -> Policy:
        """It also switches them back on. It publishes no patch that already waits."""
        if bool(body.ids) == body.all:
            raise Invalid("give either `ids` or `all`")
        agent = one_agent(judge, body)
        ids = body.ids or views.policy(judge, agent).undisputed
        return views.policy(judge, agent, actions.accept(judge, agent, ids, who.name, body.seen) if ids else [])

    @routes.post("/policy/reword")
    def reword_draft(judge: InScope, body: Reworded, who: Acting) -> Policy:
        """This accepts it too. What is not given stays."""
        agent = one_agent(judge, body)
        return views.policy(
            judge, agent, actions.reword(judge, agent, body.id, body.rule, body.severity, who.name, body.seen)
        )

    @routes.post("/policy/off")
    def switch_off_drafts(judge: InScope, body: Named, who: Acting) -> Policy:
        """Their questions and patches are withdrawn, and their defects closed."""
        agent = one_agent(judge, body)
        return views.policy(judge, agent, actions.switch_off(judge, agent, body.ids, who.name, body.seen))

    return routes
