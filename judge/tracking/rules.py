"""An agent's rules as they stand now, and which of them cannot be judged."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import Session, col, func, or_, select

from boundaries.schema import Boundary
from boundaries.settings import SettingsError
from judge.checking.examine import exam_key
from judge.checking.policy import stored_by_agent
from judge.checking.policy_exam import examined_as
from judge.config import Config
from judge.store.agents import among, is_last
from judge.store.tables.core import ExamRow, RoundRow

_NOT_JUDGED = select(RoundRow.agent, col(RoundRow.not_judged)).where(is_last(RoundRow, RoundRow.checked))


@dataclass(frozen=True)
class Rules:
    boundaries: tuple[Boundary, ...] | None
    """None while a rule file is broken."""
    unjudgeable: dict[str, str]
    failed_exam: frozenset[str]


def rules_now(db: Session, config: Config, agents: Collection[str]) -> dict[str, Rules]:
    unjudgeable, failed = dict(db.exec(_NOT_JUDGED, params=among(agents)).all()), _failed(db, config)
    found = dict.fromkeys(agents, Rules(None, {}, frozenset()))
    for name, stored in stored_by_agent(db, agents).items():
        with suppress(SettingsError):
            boundaries = config.boundaries_of(config.agent(name), stored)
            found[name] = _rules(config, boundaries, unjudgeable.get(name, {}), failed)
    return found


def failed_exams(db: Session, config: Config, agents: Collection[str]) -> dict[str, frozenset[str]]:
    """By agent. It reads no rule unless some exam was failed."""
    found = rules_now(db, config, agents) if _failed(db, config) else {}
    return {name: rules.failed_exam for name, rules in found.items()}


def _failed(db: Session, config: Config) -> list[dict[str, str]]:
    """The keys of those exams."""
    if not config.model:
        return []
    failed = or_(func.json_array_length(ExamRow.wrong) > 0, ExamRow.failures > 0)
    return [dict(key) for key in db.execute(select(ExamRow.models, ExamRow.boundary_version).where(failed)).mappings()]


def _rules(
    config: Config, boundaries: tuple[Boundary, ...], unjudgeable: dict[str, str], failed: list[dict[str, str]]
) -> Rules:
    if not (model := config.model):
        return Rules(boundaries, unjudgeable | {b.id: "needs a model" for b in boundaries if not b.detect}, frozenset())
    models = model.screening or model.name, model.review or model.name
    untrusted = (b.id for b in boundaries if failed and exam_key(examined_as(b), *models) in failed)
    return Rules(boundaries, unjudgeable, frozenset(untrusted))
