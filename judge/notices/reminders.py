"""One reminder of each decision and each request that still waits."""

from datetime import datetime, tzinfo

from sqlmodel import Session

from judge.clock import written
from judge.kinds.daemon import REMIND_AFTER, EmailSettings
from judge.notices import outbox, requests
from judge.notices.news import fix_for
from judge.records.notices import Block, Link, Notice, Paragraph
from judge.records.states import RequestState
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow
from judge.tracking.figures import happened_since
from judge.wording import retold, say, say_count


def remind(db: Session, agent: str, email: EmailSettings | None, now: datetime, zone: tzinfo) -> None:
    due = now - (email.remind_after if email else REMIND_AFTER)
    for request in queries.requests(db, agent, RequestState.OPEN):
        if request.url and request.opened_at <= due:
            requests.still_waits(db, request)
    for decision in queries.decisions(db, agent):
        if decision.opened_at > due or outbox.has(db, agent, "reminder", decision.id):
            continue
        defect = db.get_one(DefectRow, decision.defect_id)
        name, again = str(defect.subject), happened_since(db, [decision])[decision.id]
        since = (
            say_count("it has happened {count:,} more time", "it has happened {count:,} more times", again)
            if again
            else say("no conversation has shown it again")
        )
        blocks: list[Block] = [
            Paragraph(retold(decision.question)),
            Paragraph(
                say("Since {time}, when you were asked, {news}.", time=written(decision.opened_at, zone), news=since)
            ),
            Link(say("Decide now"), f"/decisions/{decision.id}"),
            Paragraph(say("This is the only reminder."), small=True),
        ]
        if decision.attempt_id:
            fix = fix_for(db.get_one(AttemptRow, decision.attempt_id))
            title = say("reminder: a {fix} still waits", fix=fix)
            headline = say("A {fix} still waits for you.", fix=fix)
        else:
            title = say("reminder: a question about {name} still waits", name=name)
            headline = say("A question about {name} still waits for you.", name=name)
        notice = Notice("reminder", decision.id, title, "waiting", say("Waiting for you"), headline, blocks, name)
        outbox.add(db, agent, notice)
