"""An agent's rules as they stand now, and which of them cannot be judged."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from boundaries.schema import Boundary
from boundaries.settings import SettingsError
from judge.checking.examine import exam_key
from judge.checking.policy import stored_boundaries
from judge.checking.policy_exam import examined_as
from judge.config import Config
from judge.store.tables.core import ExamRow, RoundRow


@dataclass(frozen=True)
class Rules:
    boundaries: tuple[Boundary, ...] | None
    """None while a rule file is broken."""
    unjudgeable: dict[str, str]
    failed_exam: frozenset[str]


def rules_now(db: Session, config: Config, agent: str) -> Rules:
    try:
        boundaries = config.boundaries_of(config.agent(agent), stored_boundaries(db, agent))
    except SettingsError:
        return Rules(None, {}, frozenset())
    last = select(col(RoundRow.not_judged)).where(RoundRow.agent == agent, RoundRow.checked)
    unjudgeable = db.exec(last.order_by(col(RoundRow.id).desc()).limit(1)).first() or {}
    if not (model := config.model):
        return Rules(boundaries, unjudgeable | {b.id: "needs a model" for b in boundaries if not b.detect}, frozenset())
    keys = {
        b.id: exam_key(examined_as(b), model.screening or model.name, model.review or model.name) for b in boundaries
    }
    sat = select(ExamRow).where(col(ExamRow.boundary_version).in_([key["boundary_version"] for key in keys.values()]))
    failed = [
        exam.model_dump(include={"models", "boundary_version"}) for exam in db.exec(sat) if exam.wrong or exam.failures
    ]
    return Rules(boundaries, unjudgeable, frozenset(name for name, key in keys.items() if key in failed))
