"""A diagnosis beside the steps that it cites."""

from collections import defaultdict

from sqlmodel import Session

from judge.diagnosis import fixes
from judge.diagnosis.record import Diagnosis
from judge.diagnosis.taxonomy import MEANINGS
from judge.diagnosis.trace import Trace
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.views import transcripts
from judge.views.common import View
from judge.views.diffs import diff

_TURNS_BEFORE = 2


def explained(diagnosis: Diagnosis, trace: Trace | None, first: int = 1, last: int | None = None) -> View:
    fix, test = diagnosis.recommended_fix, diagnosis.regression_test
    return {
        **diagnosis.model_dump(mode="json"),
        "meaning": MEANINGS[diagnosis.failure_category],
        "fix_diff": diff(fix.before, fix.after) if fix else [],
        "expects": [str(assertion) for assertion in test.assertions] if test else [],
        "steps": _steps(diagnosis, trace, first, last) if trace else [],
    }


def _steps(diagnosis: Diagnosis, trace: Trace, first: int, last: int | None) -> list[View]:
    """Turns and events in order. The first of each step is its `anchor`."""
    cited = defaultdict(list)
    for piece in diagnosis.evidence:
        cited[piece.step].append(piece.value)
    conversation = trace.conversation
    quotes = {number: cited[trace.step(number)] for number, _ in conversation.numbered()}
    placed = [
        ((turn["number"], 0), turn | {"step": trace.step(turn["number"])})
        for turn in transcripts.turns(conversation, quotes, first, last)
    ]
    placed += [
        ((event.after, 1), {"role": "event", "step": trace.event_step(index), **event.model_dump()})
        for index, event in enumerate(conversation.events)
        if first - 1 <= event.after <= (last or len(conversation.turns))
    ]
    steps, seen = [], set()
    for _, step in sorted(placed, key=lambda pair: pair[0]):
        steps.append(step | {"anchor": step["step"] not in seen})
        seen.add(step["step"])
    return steps


def of_defect(db: Session, defect_id: int) -> View | None:
    """Its newest failure's. A failed case's reply is in no stored conversation, so it has no steps to show."""
    if not (row := fixes.latest(db, defect_id)):
        return None
    diagnosis = Diagnosis(**row.body)
    source = db.get(ConversationRow, row.conversation_id) if row.finding_id else None
    cited = [row.turn, *(piece.step for piece in diagnosis.evidence)]
    trace = Trace(queries.conversation_in(source)) if source else None
    view = explained(diagnosis, trace, min(cited) - _TURNS_BEFORE, max(cited))
    return view | row.model_dump(include={"at", "model", "problem", "subcategory", "conversation_id"})
