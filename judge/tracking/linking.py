"""Whether a person's latest edit of the prompt can be a defect's fix."""

from collections.abc import Sequence
from itertools import takewhile

from sqlmodel import Session, select

from judge.errors import JudgeError
from judge.records.patch import Change, contains
from judge.store import queries
from judge.store.tables.core import DefectRow, FindingRow


def latest_edit(db: Session, defect: DefectRow) -> Change:
    """Raises JudgeError if it cannot."""
    entries = [entry for entry in queries.diary(db, defect.agent) if not entry.imported_before]
    *earlier, live = entries
    if not earlier or live.attempt_id or (change := Change.between(earlier[-1].prompt, live.prompt)) == Change():
        raise JudgeError("the prompt's latest change is not a person's edit; edit the prompt first")
    if defect.fix_entry_id == live.id and not defect.fix_removed:
        raise JudgeError(f"defect {defect.id} has happened again on that edit; edit the prompt first")
    unfixed = [entry.prompt for entry in takewhile(lambda entry: defect.id not in entry.fixed, entries)][-1:]
    if defect.fix and defect.fix_removed and only_removes(defect.fix, earlier[-1].prompt, live.prompt, unfixed):
        raise JudgeError("the latest edit only removes the fix, so it cannot be one; edit the prompt or ask for a fix")
    seen = select(FindingRow.id).filter_by(agent=defect.agent, boundary=defect.boundary, status="confirmed")
    is_a_return = any(entry.version == live.version for entry in earlier)
    if is_a_return and db.exec(seen.filter_by(prompt_version=live.version).limit(1)).first():
        raise JudgeError("the latest edit goes back to a prompt that had this defect; edit the prompt or ask for a fix")
    return change


def only_removes(fix: Change, before: str, after: str, unfixed: Sequence[str]) -> bool:
    """It goes back to an `unfixed` prompt, or it says nothing new and takes out only the fix, or a part of it."""
    if any(after.split() == prompt.split() for prompt in unfixed):
        return True
    change = Change.between(before, after)
    known = (before, *unfixed, *fix.removed)
    rests = [" ".join(_without(line, fix.added).split()) for line in change.removed]
    says_nothing_new = all(any(contains(text, line) for text in (*known, *rests)) for line in change.added)
    return says_nothing_new and all(
        contains(after, rest) or any(contains(text, rest) for text in fix.added) for rest in rests
    )


def _without(line: str, passages: Sequence[str]) -> str:
    for passage in passages:
        line = line.replace(passage, "")
    return line
