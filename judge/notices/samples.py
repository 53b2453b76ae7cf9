"""The one exchange that stands for a defect."""

import re
from dataclasses import dataclass

from sqlmodel import Session, col, select

from judge.records.subjects import Subject
from judge.store import queries, suite
from judge.store.tables.core import ConversationRow, FindingRow
from judge.text import no_cards, no_cards_in, one_line
from judge.tracking import figures
from judge.wording import say

LATEST = col(FindingRow.at).desc(), col(FindingRow.conversation_id).desc(), col(FindingRow.id).desc()
"""Logs with no times give many findings the same one."""


@dataclass(frozen=True)
class Sample:
    """A boundary's latest finding, in its conversation, or else a failed case's reply."""

    conversation: str
    customer: str
    said: str
    quote: str
    reason: str
    status: str
    count: int
    conversation_id: int | None = None
    case_digest: str | None = None


def last_words(text: str, most: int) -> str:
    """Cut between words, in a script that has spaces."""
    return text if len(text) <= most else "… " + re.sub(r"^\S{0,30}\s+", "", text[-most:])


def sample(db: Session, agent: str, subject: Subject) -> Sample | None:
    for status in ("confirmed", "unreviewed") if subject.kind == "boundary" else ():
        query = select(FindingRow).filter_by(agent=agent, boundary=subject.name, status=status)
        latest = query.order_by(*LATEST)
        if finding := db.exec(latest.where(queries.has_transcript()).limit(1)).first():
            conversation = queries.conversation_in(db.get_one(ConversationRow, finding.conversation_id))
            conversation = conversation.with_turns(*no_cards_in(conversation.turns))
            turn = conversation.turns[finding.turn - 1]
            said = say("calls {call}", call=f"{turn.name} {turn.arguments}") if turn.role == "tool" else turn.text
            start, said = max(0, said.find(no_cards(finding.quote))), no_cards(said)
            return Sample(
                conversation=one_line(conversation.id, 80),
                customer=one_line(conversation.last_customer_text(finding.turn), 200),
                said=one_line(last_words(said[:start], 150) + said[start:]),
                quote=one_line(finding.quote, 120),
                reason=one_line(finding.reason).rstrip("."),
                status=status,
                count=figures.findings(db, agent, subject.name)[subject.name][status],
                conversation_id=finding.conversation_id,
            )
    for name, failure in suite.failures(db, agent, subject, on_live=False):
        history = failure.case.history
        return Sample(
            conversation=say("{name}, a case of the suite", name=name),
            customer=one_line(history.last_customer_text(len(history.turns) + 1), 200),
            said=one_line(failure.reply),
            quote=one_line(failure.reply, 120),
            reason=one_line(failure.reason).rstrip("."),
            status="confirmed",
            count=1,
            case_digest=failure.case.id,
        )
    return None
