"""What a verdict covers. It is told from what is on record, so that it holds for an old verdict too."""

from collections.abc import Iterator, Sequence

from sqlmodel import Session, col, select

from judge.notices.replays import stored_cases
from judge.store.tables.core import RoundRow
from judge.store.tables.repair import AttemptRow, ReplayRow
from judge.wording import retold, say, say_count

_NAMED = 20


def coverage(db: Session, attempt: AttemptRow, boundaries: int | None = None) -> Iterator[str]:
    """`boundaries` is how many there are now, for a test from before their names were kept."""
    plan, verdict = attempt.plan, attempt.verdict
    if not verdict or not verdict.covers or verdict.verdict in ("refused", "inconclusive"):
        return
    whole = [case.is_whole for case, _ in stored_cases(db, attempt.agent, plan.all_cases).values()]
    yield say(
        "It covers {cases}{how_far}. A guard is a conversation that already went well.",
        cases=retold(verdict.covers),
        how_far=_how_far(whole),
    )
    rows = db.exec(select(ReplayRow).filter_by(attempt_id=attempt.id, baseline=None, status="judged")).all()
    if rows:
        simulated = sum(map(_is_simulated, rows))
        yield say(
            "The new prompt has {replays} on record: {real:,} in the real "
            "customers' own words, and {simulated:,} with a simulated customer.",
            replays=say_count("{count:,} replay", "{count:,} replays", len(rows)),
            real=len(rows) - simulated,
            simulated=simulated,
        )
    if names := _boundaries(db, attempt, rows):
        more = " " + say("and {count} more", count=len(names) - _NAMED) if names[_NAMED:] else ""
        yield say("Boundaries judged: {names}.", names=", ".join(names[:_NAMED]) + more)
    elif boundaries:
        yield say("Boundaries judged: {names}.", names=boundaries)
    if whole:
        was_judged = any(whole) and plan.has_model and plan.passed_exam
        yield (
            say("Whether the customer's errand got done was judged too.")
            if was_judged
            else say("Whether the customer's errand got done was not judged.")
        )
    yield say("It does not cover the agent as a whole.")


def _how_far(whole: Sequence[bool]) -> str:
    if not any(whole):
        return say(", each tested on a single reply") * bool(whole)
    if single := whole.count(False):
        return say(", played to the end of the errand but for {count} tested on a single reply", count=single)
    return say(", played to the end of the errand")


def _is_simulated(row: ReplayRow) -> bool:
    return bool(row.outcome and row.outcome.varied) or any(one.synthetic for one in row.reply if one.role == "user")


def _boundaries(db: Session, attempt: AttemptRow, rows: Sequence[ReplayRow]) -> list[str]:
    """Those in force at its last replay, its own first."""
    noted = select(RoundRow.versions).filter_by(agent=attempt.agent).where(col(RoundRow.versions).is_not(None))
    noted = noted.where(RoundRow.started_at <= max((row.at for row in rows), default=attempt.started_at))
    versions = db.exec(noted.order_by(col(RoundRow.id).desc()).limit(1)).first()
    judged = [name for name in versions or () if name not in attempt.plan.unjudged]
    return sorted(judged, key=lambda name: name != attempt.plan.subject.name)
