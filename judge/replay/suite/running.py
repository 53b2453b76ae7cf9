"""Running the suite's cases on the live prompt and on a candidate, and keeping their results."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import get_args

from sqlmodel import col, select

from boundaries.settings import choose_from
from connectors.conversation import Conversation
from connectors.protocols import ModelUnavailable
from judge.checking.checker import Checker
from judge.checking.errand_exam import NAME, examine_on_errands
from judge.checking.examine import examine
from judge.checking.replays import Brief, read
from judge.checking.results import Unchecked
from judge.errors import JudgeError
from judge.job import Progress, unwatched
from judge.records.cases import Case, Entry
from judge.records.patch import Candidate
from judge.records.results import CaseResult, Run, Side, Status, Try
from judge.replay.grading import Grade, asks_for_errand, grade, kept_boundaries, named_tools, why_not_graded
from judge.replay.outcomes import observed, played_out
from judge.replay.play import Order, Play
from judge.replay.runner import Paused, Runner
from judge.replay.suite.dates import day_gone_by
from judge.store import queries, suite
from judge.store.tables.core import ConversationRow
from judge.store.tables.suite import SuiteResultRow
from judge.text import digest
from judge.wording import in_english

_CONVERSATIONS_SEARCHED = 20


def conditions(runner: Runner, case: Case, history: Conversation) -> str:
    """A digest of all but the prompt that a case's result depends on. No other boundary than its own does."""
    return digest(
        runner.setup, [runner.checker.stamps.get(name) for name in kept_boundaries(case.expect)], history.tools
    )


class SuiteRun:
    def __init__(self, runner: Runner, repeats: int) -> None:
        self._runner, self._job, self._repeats = runner, runner.job, repeats
        self.at, self.live = runner.job.now(), Candidate(runner.platform.read())
        self._logged_at, self._logged = self.at, dict[str, str]()
        # By time, because a source may store its newest conversations first.
        order = col(ConversationRow.at).desc(), col(ConversationRow.id).desc()
        newest = select(ConversationRow).filter_by(agent=self._job.agent).order_by(*order)
        with self._job.begin() as db:
            for row in db.exec(newest.limit(_CONVERSATIONS_SEARCHED)):
                if not self._logged and not (logged := queries.conversation_in(row)).overridden:
                    described = {name: text for name, text in logged.descriptions.items() if text}
                    self._logged_at, self._logged = row.at, described

    def conditions(self, entry: Entry) -> str:
        return conditions(self._runner, entry.case, self._history(entry))

    def compare(
        self, entries: Sequence[Entry], candidate: Candidate | None, keep: bool, progress: Progress = unwatched
    ) -> Run:
        """Run each case on the live prompt, and on the candidate. `keep` stores the results of the suite's own."""
        with self._job.begin() as db:
            kept = {row.case_digest for row in suite.rows(db, self._job.agent) if keep}

        def side(tested: Candidate) -> Side:
            results: list[CaseResult] = []
            progress(0, len(entries))
            for entry in entries:
                results.append(self.run(entry, tested, entry.case.id in kept))
                progress(len(results), len(entries))
            return Side(prompt_version=tested.version, cases=tuple(results))

        with self._runner.tidily():
            self._check(candidate or self.live, entries)
            return Run(agent=self._job.agent, at=self.at, live=side(self.live), candidate=candidate and side(candidate))

    def run(self, entry: Entry, candidate: Candidate, keep: bool = False) -> CaseResult:
        self._job.safe_point()
        checker = self._runner.checker.only(kept_boundaries(entry.case.expect))
        tries: list[Try] = []
        if not (worst := self._why_not(entry, checker)):
            order = Order(candidate, entry.case, self._history(entry))
            missing = []
            try:
                while left := self._repeats - len(tries):
                    plays = self._runner.run([order] * min(left, self._runner.room(left)))
                    cut_short = [play for play in plays if isinstance(play.error, ModelUnavailable)]
                    tries += _tries(checker, order, [play for play in plays if play not in cut_short])
                    if cut_short:
                        raise Paused(str(cut_short[0].error))
            except Paused as pause:
                missing = [Try(status="lost", reason=str(pause))]
            with self._job.begin() as db:
                self._job.save_spend(db)
            worst = min(tries + missing, key=lambda one: get_args(Status).index(one.status))
        result = CaseResult(
            name=entry.name, hash=entry.case.id, status=worst.status, reason=worst.reason, tries=tuple(tries)
        )
        if keep:
            row = stored_result(self._job.agent, self.at, candidate, self.conditions(entry), result)
            row.side, row.tracked = ("live", False) if candidate is self.live else ("candidate", True)
            with self._job.begin() as db:
                db.add(row)
        return result

    def _check(self, candidate: Candidate, entries: Sequence[Entry]) -> None:
        """A description that reaches no replay would test the live one, and pass for the new one."""
        if not candidate.descriptions:
            return
        tools, lacks = self._runner.platform.own_tools(), "the test copy has no"
        if tools is None:
            lacks = "no case has a"
            tools = {name: None for entry in entries for name in entry.case.history.descriptions}
        for name in candidate.descriptions:
            if name not in tools:
                remedy = choose_from(name, tools) if tools else "there are no tools to describe"
                raise JudgeError(f"{lacks} tool named {name!r}; {remedy}")
            if tools[name]:
                raise JudgeError(f"{name} cannot be described anew, because {tools[name]}; leave it out")

    def _history(self, entry: Entry) -> Conversation:
        """With its tools described as the logs now show them, or an owner's better description would never count."""
        history = entry.case.history
        return history.with_descriptions(self._logged) if self._logged_at > entry.since else history

    def _why_not(self, entry: Entry, checker: Checker) -> Try | None:
        if day := day_gone_by(entry.case, entry.since.date(), self.at.date()):
            remedy = "edit it to move the date, or retire it"
            return Try(status="set_aside", reason=f"it depends on {day}, which is past; {remedy}")
        if reason := why_not_graded(entry.case.expect, checker):
            return Try(status="unjudged", reason=reason)
        if (named := named_tools(entry.case.expect)) and (tools := self._runner.platform.own_tools()) is not None:
            # Otherwise the call could never come, whatever the prompt: a false pass, or a false defect.
            for name in (name for name in named if name not in tools):
                remedy = "mend the name, or retire the case"
                return Try(status="unjudged", reason=f"the test copy has no tool named {name!r}; {remedy}")
        sat = examine(self._job, checker)
        if checker.models and asks_for_errand(entry.case.expect):
            sat[NAME] = examine_on_errands(self._job, checker.models)
        for name, marks in sat.items():
            if marks.grade in ("failed", "unfinished"):
                reason = in_english("the model has not passed the exam on {name}", name=name)
                return Try(status="unjudged" if marks.wrong else "lost", reason=reason)
        return None


def stored_result(
    agent: str, at: datetime, candidate: Candidate, conditions: str, result: CaseResult
) -> SuiteResultRow:
    return SuiteResultRow(
        agent=agent,
        at=at,
        case_digest=result.hash,
        side="live",
        prompt_version=candidate.version,
        conditions=conditions,
        status=result.status,
        passed=result.passed,
        of=len(result.tries),
        note=result.reason,
        tries=result.tries,
    )


def _tries(checker: Checker, order: Order, plays: Sequence[Play]) -> Iterator[Try]:
    case, ended = order.case, [play for play in plays if not play.error]
    yield from (Try(status="lost", reason=str(play.error)) for play in plays if play.error)
    played = [played_out(order, play.turns) for play in ended]
    brief = Brief(order.candidate.prompt, len(case.history.turns), asks_for_errand(case.expect))
    for play, conversation, reading in zip(ended, played, read(checker, brief, played), strict=True):
        graded = grade(case, conversation, checker, reading, observed(play, checker.facts))
        if isinstance(graded, Grade) and graded.is_unfinished and not play.is_faithful:
            graded = Unchecked(in_english("the model failed to play the customer to the end"), retry=False)
        one = partial(Try, reason=graded.reason, reply=tuple(play.turns), seconds=round(play.seconds, 3))
        if isinstance(graded, Unchecked):
            yield one(status="lost" if graded.retry else "unjudged")
        else:
            yield one(status="passed" if graded.passed else "failed", missed=graded.missed, turn=graded.turn)
