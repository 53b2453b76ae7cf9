"""Repair: which defects get a patch and which a question, and which earlier attempts still hold."""

from collections.abc import Iterator, Mapping

from sqlmodel import Session, col, select

from judge.checking.checker import Checker
from judge.checking.exam import Marks
from judge.checking.examine import untrusted
from judge.config import AgentSettings
from judge.job import Job
from judge.records.states import UNDER_WAY, AttemptState
from judge.records.subjects import Rule
from judge.repair import decisions, planning, shares
from judge.repair.attempts import baseline_of, try_patches
from judge.repair.publish import notice_applied
from judge.replay.runner import Runner
from judge.store import queries
from judge.store.tables.core import DefectRow, FindingRow
from judge.store.tables.repair import AttemptRow
from judge.text import digest
from judge.tracking.overtaken import overtake
from judge.tracking.subjects import rules_of
from judge.tracking.timeline import Timeline
from judge.wording import in_english

_URGENCY = {"critical": 0, "serious": 1, "minor": 2}
_AFTER_A_FAILED_EXAM = in_english(
    "The model failed this boundary's exam, so its verdicts are not trusted. "
    "Is this a real fault, and if so, what should the agent do instead?"
)
_THE_OWNERS_RULE = in_english("This rule is yours to settle. What should the agent say or do here?")


def to_repair(job: Job, checker: Checker, marks: Mapping[str, Marks]) -> dict[int, Rule]:
    """The defects that a patch may fix, most urgent first. Those that need the owner become decisions."""
    wanted = {}
    with job.begin() as db:
        rules = rules_of(db, job.agent, checker.judged.values())
        asked = {decision.defect_id for decision in queries.decisions(db, job.agent) if not decision.attempt_id}
        rejected = queries.attempts(db, job.agent, AttemptState.REJECTED)
        for defect in sorted(queries.defects(db, job.agent), key=lambda defect: _URGENCY[defect.severity]):
            rule, grade = rules.get(defect.subject), marks.get(defect.boundary or "")
            if not rule or not defect.is_open or defect.id in asked or defect.repair == "declined":
                continue
            if defect.repair == "again" and any(
                a.defect_id == defect.id and a.id > defect.counted_from for a in rejected
            ):
                defect.repair = "if_serious"
            if defect.fix_removed and defect.repair == "if_serious" and not _is_seen_without_fix(db, defect):
                continue  # Whoever took the fix out has not asked for another.
            unanswered = (answer := queries.answer_about(db, defect)) is None
            if not unanswered and answer not in checker.facts.texts:
                continue  # It came during this round, whose checks would take its values for invented.
            if grade and grade.grade == "unfinished":
                job.problem(
                    in_english(
                        "{name}: the model has not finished its exam ({reason}); repair waits",
                        name=rule.subject,
                        reason=grade.note,
                    )
                )
            elif defect.repair == "again":
                wanted[defect.id] = rule
            elif unanswered and grade and grade.grade == "failed":
                decisions.ask_owner(db, defect, rule, _AFTER_A_FAILED_EXAM, job.now())
            elif unanswered and rule.fix == "owner":
                decisions.ask_owner(db, defect, rule, _THE_OWNERS_RULE, job.now())
            elif defect.severity != "minor" or defect.repair == "asked":
                wanted[defect.id] = rule
    return wanted


def _is_seen_without_fix(db: Session, defect: DefectRow) -> bool:
    """In a real conversation. That the suite fails again tells nobody anything new."""
    seen = select(FindingRow.id).filter_by(agent=defect.agent, boundary=defect.boundary, in_dot=True)
    return db.exec(seen.where(col(FindingRow.round_id) > defect.watched_from).limit(1)).first() is not None


def repair(
    runner: Runner, settings: AgentSettings, defects: Mapping[int, Rule], marks: Mapping[str, Marks]
) -> Iterator[AttemptRow]:
    """Yield each attempt that has passed. The next is tested only afterwards, on top of whatever is live by then."""
    job, doubted = runner.job, untrusted(marks)
    with job.begin() as db:
        if queries.attempts(db, job.agent, AttemptState.PUBLISHING):
            return  # Until it is settled, nobody knows which prompt a patch would go on.
    live = runner.platform.read()
    with job.begin() as db:
        notice_applied(db, job, live)
        for attempt in queries.attempts(db, job.agent, *UNDER_WAY):
            _bring_up_to_date(db, runner, attempt, live, doubted)
        held = {attempt.defect_id for attempt in queries.attempts(db, job.agent, AttemptState.PASSED)}
        begun = {attempt.defect_id for attempt in queries.attempts(db, job.agent, AttemptState.TESTING)}
        critical = {defect.id for defect in queries.defects(db, job.agent) if defect.severity == "critical"}
    if defects and (obstacle := runner.obstacle):
        job.problem(in_english("no patch is tested, because {reason}", reason=obstacle))
        defects = {}
    if defects:
        shares.leave_room_for_checks(job, settings.caps)
    # A trial that has begun goes first, as a publish before it would waste its replays.
    for defect_id in sorted(
        dict.fromkeys([*defects, *sorted(held)]), key=lambda n: (n not in critical, n not in held, n not in begun)
    ):
        passed = _held(job, defect_id, critical)
        if not passed and defect_id in defects:
            runner.usable = 1 if defect_id in critical else shares.LESSER_DEFECTS
            passed = try_patches(runner, settings, defect_id, defects[defect_id], doubted)
        if passed:
            yield passed


def _held(job: Job, defect_id: int, critical: set[int]) -> AttemptRow | None:
    """A patch that passed in an earlier round, unless a critical defect's has gone ahead of it."""
    with job.begin() as db:
        under_way, live = (
            queries.attempts(db, job.agent, *UNDER_WAY, AttemptState.PUBLISHING),
            Timeline(db, job.agent).live,
        )
    if defect_id not in critical and any(attempt.defect_id in critical for attempt in under_way):
        return None
    own = (attempt for attempt in under_way if attempt.defect_id == defect_id)
    return next((one for one in own if one.state is AttemptState.PASSED and digest(one.base) == live), None)


def _bring_up_to_date(db: Session, runner: Runner, attempt: AttemptRow, live: str, doubted: frozenset[str]) -> None:
    checker, defect = runner.checker, db.get_one(DefectRow, attempt.defect_id)
    rule = rules_of(db, attempt.agent, checker.judged.values()).get(defect.subject)
    if not rule or not defect.is_open or attempt.base != live:
        overtake(db, attempt)
    elif decisions.still_stands(db, runner, attempt):
        if _has_new_evidence(db, checker, defect, rule, attempt, doubted):
            overtake(db, attempt)
    elif attempt.baseline != baseline_of(runner, live) or attempt.plan.stamp != checker.stamps.get(
        str(rule.subject), ""
    ):
        overtake(db, attempt)
    else:
        # Only other boundaries have changed, so its replies stand, and are judged again on those alone.
        attempt.conditions = runner.conditions
        attempt.plan = attempt.plan.model_copy(update={"unjudged": planning.unjudged(checker, rule, doubted)})
        if attempt.state is not AttemptState.TESTING:
            attempt.verdict, attempt.since = None, runner.job.now()
            overtake(db, attempt, AttemptState.TESTING)


def _has_new_evidence(
    db: Session, checker: Checker, defect: DefectRow, rule: Rule, attempt: AttemptRow, doubted: frozenset[str]
) -> bool:
    """Whether each doubt about an unproved patch might now be lifted."""
    doubts = attempt.verdict.doubts if attempt.state is AttemptState.WAITING and attempt.verdict else ()
    if not doubts or not set(doubts) <= {"rare", "no_guard", "unjudged"}:
        return False
    new = planning.plan(db, checker, defect, rule, planning.failures(db, defect), doubted)
    more_cases = not set(new.cases) <= {*attempt.plan.cases, *attempt.plan.dropped}
    # Where no guard could be replayed, each round's new ones would be paid for to no end.
    more_guards = bool(new.guards) and not attempt.plan.swapped
    lifted = {"rare": more_cases, "no_guard": more_guards, "unjudged": not new.unjudged}
    return all(lifted[doubt] for doubt in doubts)
