"""What a defect's diagnosis means for its repair. Nothing here passes on a word from a conversation."""

from collections.abc import Iterable

from sqlmodel import Session, select

from boundaries.words import words
from connectors.conversation import Conversation
from judge.diagnosis import fixes, origins
from judge.diagnosis.model import SURE
from judge.diagnosis.record import Diagnosis
from judge.diagnosis.terms import sentences
from judge.records.cases import freeze_errand
from judge.records.subjects import Rule
from judge.store.tables.core import FindingRow
from judge.store.tables.diagnosis import DiagnosisRow
from judge.wording import in_english

_FEWEST_WORDS, _WORDS_COMPARED, _MOST_SENTENCES = 3, 20, 3


def current(db: Session, defect_id: int) -> Diagnosis | None:
    if not (row := fixes.latest(db, defect_id)):
        return None
    return _wordless(Diagnosis(**row.body)) if row.simulated else Diagnosis(**row.body)


def _wordless(diagnosis: Diagnosis) -> Diagnosis:
    """A patch that had seen a simulated customer's words could be fitted to them."""
    fix, test = diagnosis.recommended_fix, diagnosis.regression_test
    kept = {
        "recommended_fix": fix and fix.model_copy(update={"after": ""}),
        "regression_test": test and test.model_copy(update={"input": "", "assertions": ()}),
    }
    return diagnosis.model_copy(update={"root_cause": "", "evidence": (), **kept})


def first_wrong_turn(db: Session, finding: FindingRow, conversation: Conversation) -> int:
    """Where a replay of the finding starts. In doubt it is the earlier turn, as a late start refuses a true fix."""
    flagged = finding.turn
    suspects = {*origins.earlier(conversation, flagged, finding.quote), *origins.proposal(conversation, flagged)}
    # A stored diagnosis counts in turns. One made before a late message renumbered them is left out.
    body = db.exec(select(DiagnosisRow.body).filter_by(finding_id=finding.id, turn=flagged)).first()
    if body and (step := Diagnosis(**body).failed_step):
        # A step may be the customer's, where the fault is an event that followed it.
        suspects.update([n for n, turn in conversation.numbered(step - 1) if turn.role in ("agent", "tool")][:1])
    # From an opening greeting there would be no customer's words to vary, and so no proof.
    asked = next((n for n, turn in conversation.numbered() if turn.role == "user"), flagged)
    # A replay from an earlier errand of the thread would end before it got to the finding.
    reaching = (
        n
        for n in sorted(suspects)
        if asked < n < flagged and freeze_errand(conversation, n).covers(conversation, flagged)
    )
    return next(reaching, flagged)


def beyond_the_prompt(diagnosis: Diagnosis | None) -> str | None:
    """The question for the owner, if the diagnosis is sure that no prompt can fix it."""
    fix = diagnosis.recommended_fix if diagnosis else None
    if not diagnosis or not fix or fix.target not in fixes.NEEDS_A_PERSON or diagnosis.confidence < SURE:
        return None
    return in_english(
        "No prompt can fix this: the diagnosis is {category}, and it needs {reason}. `judge diagnoses` shows it. "
        "What should the agent say or do until then?",
        category=diagnosis.failure_category,
        reason=fixes.NEEDS_A_PERSON[fix.target],
    )


def is_settled_by(rule: Rule, diagnosis: Diagnosis | None) -> bool:
    """An `instead` text is the owner's policy for a missing fact or decision, so it is tried before they are asked."""
    fix = diagnosis.recommended_fix if diagnosis else None
    return bool(rule.instead and fix and fix.target in ("knowledge", "product_decision"))


def tools_named(diagnosis: Diagnosis | None, declared: set[str]) -> dict[str, list[str]]:
    test = diagnosis.regression_test if diagnosis else None
    named = {"to_call": (test.expected_tool or "",), "not_to_call": test.forbidden_tools} if test else {}
    return {role: kept for role, names in named.items() if (kept := sorted(declared.intersection(names)))}


def sentences_broken(prompt: str, diagnosis: Diagnosis | None, texts: Iterable[str]) -> list[str]:
    """The prompt's sentences that the diagnosis or these texts quote. They only choose: the words are the prompt's."""
    fix = diagnosis.recommended_fix if diagnosis else None
    replaced = fix.before if fix and fix.target == "prompt" else ""
    quoting = [f" {' '.join(words(text))} " for text in (*texts, replaced, diagnosis.root_cause if diagnosis else "")]

    def is_quoted(sentence: str) -> bool:
        opening = words(sentence)[:_WORDS_COMPARED]
        whole = len(opening) >= _FEWEST_WORDS and any(f" {' '.join(opening)} " in text for text in quoting)
        return whole or (prompt.count(replaced) == 1 and replaced in sentence)

    return list(filter(is_quoted, sentences(prompt, most=5000)))[:_MOST_SENTENCES]
