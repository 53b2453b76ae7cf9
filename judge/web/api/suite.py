"""The API for the suite."""

from fastapi import APIRouter

from judge.people import cases
from judge.people.corrections.draft import Behaviours, Message
from judge.views import suite
from judge.views.case import FullCase, case
from judge.web.access import Acting, InScope
from judge.web.api.common import AnyAgent, Done, ForAgent, PageNumber, one_agent, section


class CaseEdit(ForAgent):
    task: Message | None = None
    """The customer's last message."""
    behaviours: Behaviours | None = None
    """What a good reply does, in place of those that it has."""
    drop: tuple[int, ...] = ()
    """Assertions to leave out, counted from 1."""


def router() -> APIRouter:
    routes = section("Suite")

    @routes.get("/suite")
    def read_suite(
        judge: InScope, agent: AnyAgent = None, page: PageNumber = 1, runs_page: PageNumber = 1
    ) -> suite.Suite:
        """One agent's cases, with their record on each version, and its runs."""
        return suite.suite(judge, agent, page, runs_page)

    @routes.get("/suite/runs/{number}")
    def read_run(judge: InScope, number: int, page: PageNumber = 1) -> suite.FullRun:
        """Each case's replies in one run."""
        return suite.run(judge, number, page)

    @routes.get("/suite/cases/{name}")
    def read_case(judge: InScope, name: str, agent: AnyAgent = None) -> FullCase:
        """Its turns, tools and recorded results, and what it expects."""
        return case(judge, one_agent(judge, ForAgent(agent=agent)), name)

    @routes.patch("/suite/cases/{name}")
    def edit_case(judge: InScope, name: str, body: CaseEdit, who: Acting) -> FullCase:
        """Retires it, and answers with the case that takes its place. 423 during a round."""
        agent = one_agent(judge, body)
        return case(judge, agent, cases.edit(judge, agent, name, who.name, body.task, body.behaviours, body.drop))

    @routes.post("/suite/cases/{name}/bring-back")
    def bring_back_case(judge: InScope, name: str, who: Acting, body: ForAgent | None = None) -> Done:
        """A retired case is run again. 423 during a round."""
        cases.bring_back(judge, one_agent(judge, body), name, who.name)
        return Done(done="brought back", by=who.name, at=judge.clock())

    @routes.post("/suite/cases/{name}/retire")
    def retire_case(judge: InScope, name: str, who: Acting, body: ForAgent | None = None) -> Done:
        """It is no longer run, and a defect of its own is closed. 423 during a round."""
        cases.retire(judge, one_agent(judge, body), name, who.name)
        return Done(done="retired", by=who.name, at=judge.clock())

    return routes
