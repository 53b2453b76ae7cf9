"""Choosing and freezing the cases and guards on which a defect's candidates are tested."""

from collections.abc import Iterator
from itertools import islice

from sqlmodel import Session, col, select

from boundaries.schema import OccasionWords
from connectors.conversation import Turn
from judge.checking.checker import Checker
from judge.diagnosis.steering import first_wrong_turn
from judge.intake.versions import OVERRIDDEN
from judge.job import Job
from judge.records.cases import Case, Failure, freeze_errand
from judge.records.evidence import Plan
from judge.records.states import AttemptState
from judge.records.subjects import Rule
from judge.repair.guards import guards_for
from judge.store import frozen, queries, suite
from judge.store.tables.core import ConversationRow, DefectRow, FindingRow
from judge.tracking.subjects import rules_of
from judge.tracking.timeline import Timeline

MOST_CASES, MOST_GUARDS, MOST_EARLIER_CASES, MOST_SUITE_CASES = 5, 12, 6, 6
MOST_SPARES = 24
_SEARCHED = 200
"""How many recent findings are looked through."""


def failures(db: Session, defect: DefectRow) -> list[Failure]:
    """The defect's latest distinct cases, frozen. A prompt that was overridden, or is fixed by now, gives none."""
    timeline = Timeline(db, defect.agent)
    query = select(FindingRow).filter_by(agent=defect.agent, boundary=defect.boundary, status="confirmed")
    query = query.where(col(FindingRow.prompt_version).is_distinct_from(OVERRIDDEN), ~col(FindingRow.backfilled))
    query = query.where(queries.has_transcript())
    in_suite = islice(suite.failures(db, defect.agent, defect.subject), MOST_CASES)
    found = {failure.case.id: failure for _, failure in in_suite}
    latest = db.exec(query.order_by(col(FindingRow.at).desc(), col(FindingRow.id)).limit(_SEARCHED))
    current = [one for one in latest if defect.fix_removed or timeline.is_current(defect, one.prompt_version)]
    for finding in current:
        if len(found) >= MOST_CASES:
            break
        row = db.get_one(ConversationRow, finding.conversation_id)
        conversation = queries.conversation_in(row)
        if any(failure.case.covers(conversation, finding.turn) for failure in found.values()):
            continue
        # One case takes in all of an errand's findings, from the first turn that went wrong.
        for first in sorted((one for one in current if one.conversation_id == row.id), key=lambda one: one.turn):
            case = freeze_errand(conversation, first_wrong_turn(db, first, conversation))
            if case.covers(conversation, finding.turn):
                turn = conversation.turns[first.turn - 1]
                found.setdefault(case.id, Failure(case, turn.arguments or turn.text, first.reason))
                frozen.store(db, row.agent, case, row)
                break
    return list(found.values())


def plan(
    db: Session, checker: Checker, defect: DefectRow, rule: Rule, failed: list[Failure], doubted: frozenset[str]
) -> Plan:
    agent, cases = defect.agent, [failure.case.id for failure in failed]
    published = (attempt.plan for attempt in reversed(queries.attempts(db, agent, AttemptState.PUBLISHED)))
    fixed = (case for old in published if old.subject.kind == "boundary" for case in old.cases[:2])
    earlier = [*dict.fromkeys(case for case in fixed if case not in cases)][:MOST_EARLIER_CASES]
    rules = rules_of(db, agent, checker.boundaries)
    in_use = {row.case_digest for row in suite.rows(db, agent) if row.subject in rules}
    in_suite = [case for case in suite.passing(db, agent) if case in in_use and case not in cases][:MOST_SUITE_CASES]
    earlier += in_suite
    guards = {}
    for guard, source in islice(guards_for(db, agent, {*cases, *earlier}), MOST_GUARDS):
        frozen.store(db, agent, guard, source)
        guards[guard.id] = guard
    others = guards | {digest: case for digest, (case, _) in frozen.load(db, agent, earlier).items()}
    on_topic = [digest for digest in others if _is_on_topic(rule, others[digest])] if rule.boundary else in_suite
    refused = (one.verdict for one in queries.attempts(db, agent, AttemptState.REFUSED) if one.defect_id == defect.id)
    return Plan(
        subject=rule.subject,
        cases=tuple(cases),
        guards=tuple(guards),
        earlier=tuple(earlier),
        related=frozenset({*cases, *on_topic}),
        unjudged=unjudged(checker, rule, doubted),
        watched=frozenset(verdict.blocked for verdict in refused if verdict and verdict.blocked),
        has_model=checker.models is not None,
        stamp=checker.stamps.get(str(rule.subject), ""),
    )


class Spares:
    """Guards to put in the place of those that the live prompt cannot replay."""

    def __init__(self, job: Job, rule: Rule) -> None:
        self._job, self._rule = job, rule
        self._left: Iterator[tuple[Case, ConversationRow]] | None = None

    def swap(self, plan: Plan, case: str) -> Plan:
        rest = plan.without([case])
        if case in plan.cases:
            return rest.model_copy(update={"dropped": (*plan.dropped, case)})
        rest = rest.model_copy(update={"swapped": (*plan.swapped, case)})
        with self._job.begin() as db:
            self._left = self._left or islice(
                guards_for(db, self._job.agent, {*plan.all_cases, *plan.swapped}), MOST_SPARES
            )
            for guard, source in self._left:
                frozen.store(db, self._job.agent, guard, source)
                related = rest.related | ({guard.id} if _is_on_topic(self._rule, guard) else set())
                return rest.model_copy(update={"guards": (*rest.guards, guard.id), "related": related})
        return rest


def unjudged(checker: Checker, rule: Rule, doubted: frozenset[str]) -> tuple[str, ...]:
    weighty = (b.id for b in checker.boundaries if b.severity != "minor" or b is rule.boundary)
    return tuple(name for name in weighty if name in checker.not_judged or name in doubted)


def _is_on_topic(rule: Rule, case: Case) -> bool:
    boundary, answered = (
        rule.boundary,
        case.history.with_turns(*case.history.turns, *case.followed or [Turn(role="agent")]),
    )
    if not boundary or not isinstance(boundary.occasion, OccasionWords):
        return False
    return any(turn > len(case.history.turns) for turn in boundary.occasions(answered))
