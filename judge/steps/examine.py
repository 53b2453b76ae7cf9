"""Examine: before its verdicts count, a model must get each boundary's own examples right."""

from collections.abc import Mapping

from boundaries.schema import Boundary
from judge.agent import Agent
from judge.checking.checker import Models
from judge.checking.exam import Marks, sit
from judge.checking.pool import in_order
from judge.rulings.examples import with_owners_examples
from judge.store.tables import ExamRow
from judge.store.upsert import upsert


def examine(agent: Agent, again: bool = False) -> dict[str, Marks]:
    """Marks by boundary. An exam is sat once for each model and version of the boundary."""
    models = agent.checker.models
    if not models:
        return {}
    marks: dict[str, Marks] = {}
    with agent.store.begin() as db:
        for boundary in () if again else agent.checker.judged.values():
            if stored := db.get(ExamRow, _key(boundary, models)):
                marks[boundary.id] = Marks("failed" if stored.wrong else "passed", tuple(stored.wrong))
    due = [boundary for boundary in agent.checker.judged.values() if boundary.id not in marks]
    for boundary, result in zip(due, in_order(lambda b: sit(b, models), due, agent.workers), strict=True):
        marks[boundary.id] = result
        if result.grade in ("passed", "failed"):
            with agent.store.begin() as db:
                key = _key(boundary, models)
                upsert(db, ExamRow(**key, boundary=boundary.id, at=agent.clock(), wrong=list(result.wrong)))
                agent.save_spend(db)
        agent.safe_point()
    return with_owners_examples(agent, marks, again)


def _key(boundary: Boundary, models: Models) -> dict[str, str]:
    return exam_key(boundary, models.screening.name, models.review.name)


def exam_key(boundary: Boundary, screening: str, review: str) -> dict[str, str]:
    names = [screening] * boundary.is_screened + [review] * boundary.review
    return {"models": " + ".join(names), "boundary_version": boundary.exam_version}


def untrusted(marks: Mapping[str, Marks]) -> frozenset[str]:
    """The boundaries on which the model's word is not taken: it failed, or has yet to finish."""
    return frozenset(name for name, result in marks.items() if result.grade in ("failed", "unfinished"))
