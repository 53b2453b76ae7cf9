"""One reminder of each decision that still waits."""

from datetime import datetime, tzinfo

from sqlmodel import Session

from judge.clock import written
from judge.config import REMIND_AFTER, EmailSettings
from judge.notices import outbox
from judge.notices.news import WAITING, fix_for
from judge.records.notices import Block, Link, Notice, Paragraph
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow
from judge.text import counted
from judge.tracking.figures import happened_since


def remind(db: Session, agent: str, email: EmailSettings | None, now: datetime, zone: tzinfo) -> None:
    due = now - (email.remind_after if email else REMIND_AFTER)
    for decision in queries.decisions(db, agent):
        if decision.opened_at > due or outbox.has(db, agent, "reminder", decision.id):
            continue
        defect = db.get_one(DefectRow, decision.defect_id)
        name, again = str(defect.subject), happened_since(db, [decision])[decision.id]
        since = f"it has happened {counted(again, 'more time')}" if again else "no conversation has shown it again"
        blocks: list[Block] = [
            Paragraph(decision.question),
            Paragraph(f"Since {written(decision.opened_at, zone)}, when you were asked, {since}."),
            Link("Decide now", f"/decisions/{decision.id}"),
            Paragraph("This is the only reminder.", small=True),
        ]
        what = fix_for(db.get_one(AttemptRow, decision.attempt_id)) if decision.attempt_id else f"question about {name}"
        title, headline = f"reminder: a {what} still waits", f"A {what} still waits for you."
        notice = Notice("reminder", decision.id, title, "waiting", WAITING, headline, blocks, name)
        outbox.add(db, agent, notice)
