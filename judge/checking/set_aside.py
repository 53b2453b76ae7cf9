"""Setting aside a conversation whose own check fails round after round."""

from collections.abc import Sequence
from dataclasses import replace

import structlog
from sqlalchemy import ColumnElement
from sqlmodel import col, select

from connectors.conversation import Conversation
from judge.checking.checker import Checker
from judge.checking.results import Finding, Result, Unchecked
from judge.checking.review import review
from judge.job import Job
from judge.store import queries
from judge.store.tables.core import ConversationRow

log = structlog.get_logger()

FAILURES = 3
_RECENT = 20

Tried = tuple[ConversationRow, Conversation, Result]


def is_set_aside() -> ColumnElement[bool]:
    unchecked = col(ConversationRow.status) == "unchecked"
    return unchecked & (col(ConversationRow.failures) >= FAILURES) & ~col(ConversationRow.expired)


def count_failures(job: Job, checker: Checker, page: Sequence[Tried]) -> list[Tried]:
    """The same page, in which a conversation that has failed often enough is no longer to be tried again."""
    failed = {name for _, _, result in page for name in _own_failures(result)}
    # An outage can look like a bad answer too. Only a model that can still judge another is known to be up.
    to_blame = bool(failed) and not job.stopping.is_set() and _can_check(checker.only(failed), _another(job, page))
    counted_page = []
    for row, conversation, result in page:
        if not any(unchecked.retry for unchecked in result.unchecked.values()):
            row.failures = 0
        elif to_blame and _own_failures(result):
            row.failures += 1
            if row.failures >= FAILURES:
                log.warning("set aside", conversation=row.source_id, reason=result.why_unchecked)
                result = replace(result, unchecked=dict.fromkeys(result.unchecked, _for_good(result)))
        counted_page.append((row, conversation, result))
    return counted_page


def _own_failures(result: Result) -> list[str]:
    """The boundaries that wait, unless one of them waits for something else, such as an outage's end."""
    waiting = {
        name: unchecked for name, unchecked in result.unchecked.items() if unchecked.retry and not unchecked.put_off
    }
    return list(waiting) if all(unchecked.unusable for unchecked in waiting.values()) else []


def _for_good(result: Result) -> Unchecked:
    return Unchecked(f"set aside until `judge retry`, since it kept failing: {result.why_unchecked}", retry=False)


def _another(job: Job, page: Sequence[Tried]) -> Conversation | None:
    """One that was checked, and in which the agent speaks."""
    query = select(ConversationRow).filter_by(agent=job.agent, status="checked", expired=False)
    with job.begin() as db:
        stored = db.exec(query.order_by(col(ConversationRow.at).desc()).limit(_RECENT)).all()
    others = [*(one for _, one, result in page if not result.unchecked), *map(queries.conversation_in, stored)]
    spoken = (other for other in others if any(turn.role == "agent" and turn.text for turn in other.turns))
    return min(spoken, key=lambda other: sum(len(turn.text) for turn in other.turns), default=None)


def _can_check(checker: Checker, other: Conversation | None) -> bool:
    """Screen and review it now, since a clean conversation may never have needed the model."""
    if not other:
        return False
    number, turn = next((n, turn) for n, turn in other.numbered() if turn.role == "agent" and turn.text)
    try:
        if any(unchecked.retry for unchecked in checker.check(other).unchecked.values()):
            return False
        reviewed = next((boundary for boundary in checker.boundaries if boundary.review), None)
        if not reviewed or not (models := checker.models):
            return True
        suspected = Finding(reviewed.id, number, turn.text, "a detector raised it")
        return isinstance(review(models, reviewed, suspected, other, checker.facts), Finding)
    except Exception:  # The bug that crashes one crashes all, and the log has it already.
        return False
