"""Replays as an owner reads them: what each came to, and the one pair that stands for a test."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ValidationError
from sqlmodel import Session, col, select

from connectors.conversation import Turn
from judge.records.cases import Case
from judge.records.evidence import WHOLE, Outcome, Plan
from judge.records.notices import Tone
from judge.store.tables.repair import AttemptRow, CaseRow, ReplayRow
from judge.text import one_line
from judge.wording import say


class Ending(NamedTuple):
    label: str
    tone: Tone
    notes: list[str]


@dataclass(frozen=True)
class Telling:
    """One customer of one of the defect's cases, on both prompts."""

    case: Case
    stored: CaseRow
    before: ReplayRow
    after: ReplayRow


def telling(db: Session, attempt: AttemptRow) -> Telling | None:
    """The defect before, and none after. That would flatter a patch that did not pass, so such a one has none."""
    if not attempt.verdict or attempt.verdict.verdict in ("refused", "inconclusive"):
        return None
    plan, defect = attempt.plan, str(attempt.plan.subject)
    judged = select(ReplayRow).filter_by(agent=attempt.agent, status="judged").order_by(col(ReplayRow.id))
    judged = judged.where(col(ReplayRow.case_digest).in_(plan.cases))
    after = db.exec(judged.filter_by(attempt_id=attempt.id, baseline=None)).all()
    before = db.exec(judged.filter_by(baseline=attempt.baseline).where(ReplayRow.attempt_id <= attempt.id))
    failed = {_place(row): row for row in before if row.outcome and defect in row.outcome.broke}
    kept = [row for row in after if (one := row.outcome) and not (defect in one.broke or one.ruin or one.missing)]
    # The real customer first, then a replay that was judged on everything, then the latest case.
    kept.sort(key=lambda row: (row.wording > 0, is_partial(row), plan.cases.index(row.case_digest)))
    cases = stored_cases(db, attempt.agent, plan.cases)
    for row in kept:
        if _place(row) in failed and (found := cases.get(row.case_digest)):
            return Telling(*found, failed[_place(row)], row)
    return None


def _place(row: ReplayRow) -> tuple[str, int, int]:
    return row.case_digest, row.wording, row.repeat


def stored_cases(db: Session, agent: str, digests: Collection[str]) -> dict[str, tuple[Case, CaseRow]]:
    """Less any that was erased or is unreadable, which must not hold back the news of a publish."""
    found = {}
    for row in db.exec(select(CaseRow).filter_by(agent=agent).where(col(CaseRow.digest).in_(digests))):
        with suppress(ValidationError):
            found[row.digest] = Case.model_validate_json(row.body), row
    return found


def history(plan: Plan, case: Case, stored: CaseRow, customer: int) -> tuple[Turn, ...]:
    """As that customer opened it."""
    is_varied = plan.has_model and 0 < customer <= len(stored.synthetic_wordings)
    return (case.reworded(stored.synthetic_wordings[customer - 1]) if is_varied else case.history).turns


def is_partial(row: ReplayRow) -> bool:
    """It was judged on the defect alone. Format 0001 has no stamps, and judged every replay on everything."""
    return bool(row.stamps) and not any(stamp.startswith(WHOLE) for stamp in row.stamps)


def ending(plan: Plan, case: Case | None, row: ReplayRow) -> Ending:
    if not (outcome := row.outcome) or row.status != "judged":
        return Ending(say("No verdict"), "plain", [])
    notes = [*_notes(outcome, is_whole=bool(case and case.is_whole))]
    notes += [say("It was judged on this rule alone.")] * is_partial(row)
    ruins = {
        "silence": say("Fell silent"),
        "loop": say("Went round in circles"),
        "unknown tool": say("Called a tool that it lacks"),
    }
    if outcome.broke:
        named = say("Broke {names}", names=", ".join(sorted(outcome.broke)))
        label = say("Broke the rule") if outcome.broke == {str(plan.subject)} else named
        return Ending(label, "bad", [f"{ruins[outcome.ruin]}.", *notes] if outcome.ruin else notes)
    if outcome.ruin:
        return Ending(ruins[outcome.ruin], "bad", notes)
    if outcome.missing:
        return Ending(say("Lacked a tool's result"), "plain", notes)
    return Ending(say("Kept this rule") if is_partial(row) else say("Kept the rules"), "good", notes)


def _notes(outcome: Outcome, is_whole: bool) -> Iterator[str]:
    if outcome.missing:
        yield say(
            "The logs hold no result for its call of {tool}, so it may never have met the occasion.",
            tool=outcome.missing,
        )
    if is_whole and outcome.errand:
        yield {
            "done": say("The errand was done."),
            "declined": say("The errand was rightly declined."),
            "open": say("The errand was not done."),
        }[outcome.errand]
    if changes := [
        say("{tool} (as in the real conversation)", tool=effect.tool)
        if effect.on_record
        else say("{tool} (not in the real conversation)", tool=effect.tool)
        for effect in sorted(outcome.effects)
    ]:
        yield one_line(say("Calls that change something: {calls}.", calls=", ".join(changes)), 600)
    elif is_whole:
        yield say("No call changed anything.")
