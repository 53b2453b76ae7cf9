"""Shares of the caps, so that no one defect can use them up."""

from sqlmodel import Session, col, or_, select

from judge.config import Caps
from judge.job import Job
from judge.models.purse import CAP
from judge.store import queries
from judge.store.tables.repair import AttemptRow, ReplayRow

_KEPT_FOR_CHECKS, _ONE_DEFECT = 0.25, 0.5
LESSER_DEFECTS = 0.75
"""Of the replays' caps. The rest is for the suite, and for a critical defect that appears later in the day."""


def leave_room_for_checks(job: Job, caps: Caps) -> None:
    with job.begin() as db:
        job.save_spend(db)
        spent = queries.spent_today(db, job.agent, job.now()).tokens
    job.meter.limit(job.meter.used + caps.tokens_per_day * (1 - _KEPT_FOR_CHECKS) - spent, "tokens_per_day")
    job.meter.purse.usable = 1 - _KEPT_FOR_CHECKS


def used_up(db: Session, job: Job, defect_id: int, caps: Caps) -> str | None:
    """The cap of which the defect's attempts of the last day have had their share."""
    day = job.now() - queries.DAY, job.now() + queries.DAY
    played = select(ReplayRow.attempt_id).join(AttemptRow).where(AttemptRow.defect_id == defect_id)
    replays = db.exec(played.where(col(ReplayRow.at).between(*day))).all()
    recent = or_(col(AttemptRow.started_at).between(*day), col(AttemptRow.id).in_(set(replays)))
    attempts = db.exec(select(AttemptRow).filter_by(defect_id=defect_id).where(recent)).all()
    purse = job.meter.purse
    if sum(purse.count(one.billed) for one in attempts) > purse.share(_ONE_DEFECT):
        return CAP
    spent = {
        "replays_per_day": len(replays),
        "tokens_per_day": sum(one.tokens - (one.agent_tokens or 0) for one in attempts),
        "agent_tokens_per_day": sum(one.agent_tokens or 0 for one in attempts),
        "agent_requests_per_day": sum(one.agent_requests or 0 for one in attempts),
        "credits_per_day": sum(one.credits for one in attempts),
    }
    return next((cap for cap, used in spent.items() if used > getattr(caps, cap) * _ONE_DEFECT), None)
