"""Finding a recommended fix, and turning it into something that the test copy can run."""

import json
from pathlib import Path

from sqlmodel import Session, col, select

from boundaries.settings import read_text, validate
from judge.diagnosis.record import Diagnosis, Fix, Target
from judge.errors import JudgeError
from judge.records.patch import Patch
from judge.store.tables.core import ConversationRow
from judge.store.tables.diagnosis import DiagnosisRow
from judge.text import one_line
from judge.wording import in_english

NEEDS_A_PERSON: dict[Target, str] = {
    "tool_schema": in_english("a change to a tool's schema"),
    "knowledge": in_english("a fact that the agent does not have"),
    "code": in_english("a change to the code behind the agent"),
    "product_decision": in_english("a product decision"),
}


def apply(fix: Fix, prompt: str) -> tuple[str | None, dict[str, str]]:
    """The new prompt, if it changes, and the new descriptions by tool."""
    if fix.target in NEEDS_A_PERSON:
        raise JudgeError(
            f"this fix needs {NEEDS_A_PERSON[fix.target]}, which the test copy cannot try "
            f"({one_line(fix.after, 200)!r}); make the change, then run `judge test`"
        )
    if not fix.after.strip():
        raise JudgeError('the fix has no text; write it in "after"')
    if fix.target == "tool_description":
        if not fix.tool:
            raise JudgeError('the fix does not say which tool it describes; name it in "tool"')
        return None, {fix.tool: fix.after}
    patched = Patch(text=fix.after, replaces=fix.before).apply(prompt)
    if patched is None:
        raise JudgeError(
            f"the fix replaces {one_line(fix.before, 80)!r}, which is not in the live prompt exactly once; "
            'mend "before", or leave it empty to add the text at the end'
        )
    return patched, {}


def latest(db: Session, defect_id: int) -> DiagnosisRow | None:
    """The diagnosis of the defect's newest failure."""
    query = select(DiagnosisRow).filter_by(defect_id=defect_id)
    expired = select(ConversationRow.id).where(ConversationRow.id == DiagnosisRow.conversation_id)
    query = query.where(col(DiagnosisRow.finding_id).is_(None) | ~expired.filter_by(expired=True).exists())
    return db.exec(query.order_by(col(DiagnosisRow.at).desc(), col(DiagnosisRow.id).desc()).limit(1)).first()


def of_defect(db: Session, defect_id: int) -> tuple[str, Fix]:
    """The agent's name, and the fix."""
    row = latest(db, defect_id) if 0 < defect_id < 2**31 else None
    if not row:
        raise JudgeError(f"defect {defect_id} has no diagnosis; `judge diagnoses` lists those that have")
    fix = Diagnosis(**row.body).recommended_fix
    if not fix:
        raise JudgeError(f"the diagnosis of defect {defect_id} recommends no fix; `judge diagnoses` shows it")
    return row.agent, fix


def from_file(path: Path) -> Fix:
    """From what `judge diagnose --json` printed, perhaps edited since."""
    try:
        saved = json.loads(read_text(path))
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or "recommended_fix" not in saved:
        raise JudgeError(f"{path} is not one diagnosis; save one with `judge diagnose TRACE --json`")
    if not saved["recommended_fix"]:
        raise JudgeError(f"the diagnosis in {path} recommends no fix, so there is nothing to try")
    return validate(Fix, saved["recommended_fix"], f"{path}: recommended_fix")
