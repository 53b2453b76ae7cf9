"""The API for what the dashboard shows, and for what the commands print with `--json`."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from judge.checking.results import FindingStatus
from judge.records.report import Report
from judge.views import attempts, boundaries, conversations, decisions, defect, defects, diary, home
from judge.views.activity import Action, actions
from judge.views.common import Page
from judge.views.report import report
from judge.views.status import Status, status
from judge.web.access import InScope
from judge.web.api.common import AnyAgent, Before, Most, Number, PageNumber, Words, section

Day = Annotated[date | None, Query(ge=date(2000, 1, 1), le=date(3000, 1, 1), description="The chart's last day.")]


def router() -> APIRouter:
    routes = section("Views")

    @routes.get("/status")
    def read_status(judge: InScope) -> Status:
        """What `judge status --json` prints: every defect with all its dots."""
        return status(judge)

    @routes.get("/report")
    def read_report(judge: InScope, agent: AnyAgent = None, days: int = 7, until: date | None = None) -> Report:
        """What `judge report --json` prints: one agent's figures for so many days, up to `until` or today."""
        return report(judge, agent, days, until)

    @routes.get("/waiting")
    def read_waiting(judge: InScope) -> dict[Literal["decisions"], list[decisions.Waiting]]:
        """What `judge decisions --json` prints: each open decision, with its options."""
        return {"decisions": decisions.waiting(judge)}

    @routes.get("/actions")
    def read_actions(
        judge: InScope, agent: AnyAgent = None, before: Before = None, most: Most = 50
    ) -> dict[Literal["actions"], list[Action]]:
        """Who did what and when, the latest first."""
        return {"actions": actions(judge, agent, before, most).items}

    @routes.get("/home")
    def read_home(judge: InScope) -> home.Home:
        """What waits, the open defects, and each agent's health."""
        return home.home(judge)

    @routes.get("/defects")
    def read_defects(judge: InScope, chosen: Annotated[defects.Choice, Query()]) -> defects.Defects:
        """The open ones, worst first, or the closed ones, newest first."""
        return defects.defects(judge, chosen)

    @routes.get("/defects/{number}")
    def read_defect(
        judge: InScope, number: int, status: FindingStatus | None = None, page: PageNumber = 1, until: Day = None
    ) -> defect.FullDefect:
        """With its rates, diagnosis and attempts. `status` and `page` choose its findings."""
        return defect.defect(judge, number, status, page, until)

    @routes.get("/attempts")
    def read_attempts(
        judge: InScope, agent: AnyAgent = None, defect: Number | None = None, page: PageNumber = 1
    ) -> Page[attempts.Attempt]:
        """Every patch that was tried, refused ones too."""
        return attempts.attempts(judge, agent, defect, page)

    @routes.get("/attempts/{number}")
    def read_attempt(
        judge: InScope, number: int, failures_only: bool = False, page: PageNumber = 1
    ) -> attempts.FullAttempt:
        """With its diff, the gate's stages and its replays."""
        return attempts.attempt(judge, number, failures_only, page)

    @routes.get("/diary")
    def read_diary(judge: InScope, agent: AnyAgent = None, page: PageNumber = 1) -> Page[diary.Version]:
        """The versions of the prompts, newest first."""
        return diary.diary(judge, agent, page)

    @routes.get("/diary/{version}")
    def read_version(judge: InScope, version: int) -> diary.FullVersion:
        """With its whole prompt, and what restoring it would change."""
        return diary.version(judge, version)

    @routes.get("/decisions")
    def read_decisions(judge: InScope, closed: bool = False, page: PageNumber = 1) -> Page[decisions.Decision]:
        """The open ones, longest waiting first, or the closed ones."""
        return decisions.decisions(judge, closed, page)

    @routes.get("/decisions/{number}")
    def read_decision(judge: InScope, number: int) -> decisions.FullDecision:
        """With its evidence."""
        return decisions.decision(judge, number)

    @routes.get("/conversations")
    def read_conversations(
        judge: InScope, search: Words = "", agent: AnyAgent = None, show: Words = "", page: PageNumber = 1
    ) -> Page[conversations.ListedConversation]:
        """Newest first. Each word of `search` must occur; `show` narrows them, as `flagged` does."""
        return conversations.conversations(judge, search, agent, show, page)

    @routes.get("/conversations/{number}")
    def read_conversation(judge: InScope, number: int, page: PageNumber = 1) -> conversations.FullConversation:
        """With its turns and findings."""
        return conversations.conversation(judge, number, page)

    @routes.get("/boundaries")
    def read_boundaries(judge: InScope, agent: AnyAgent = None) -> boundaries.Boundaries:
        """One agent's, with their exam results."""
        return boundaries.boundaries(judge, agent)

    return routes
