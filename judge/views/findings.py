"""Findings, each inside the part of its conversation that led up to it."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from judge.agent import Judge
from judge.store import queries
from judge.store.tables.core import ConversationRow, FindingRow
from judge.views import transcripts
from judge.views.common import View, find, paged

_TURNS_BEFORE = 3


def plain(finding: FindingRow) -> View:
    """`page` is the page of its conversation that it is on, and `review` what the checks said before any ruling."""
    return finding.model_dump(exclude={"round_id", "boundary_version", "prompt_version", "overruled"}) | {
        "page": (finding.turn - 1) // transcripts.TURNS_A_PAGE + 1,
        "review": finding.overruled[1] if finding.overruled else None,
    }


def finding(judge: Judge, number: int) -> View:
    with judge.store.begin() as db:
        return plain(find(db, judge, FindingRow, number, "finding"))


def in_context(db: Session, findings: Sequence[FindingRow]) -> list[View]:
    wanted = col(ConversationRow.id).in_([finding.conversation_id for finding in findings])
    rows = {row.id: row for row in db.exec(select(ConversationRow).where(wanted))}
    conversations = {number: queries.conversation_in(row) for number, row in rows.items()}
    return [
        {
            **plain(finding),
            "conversation": conversation.id,
            "channel": conversation.channel,
            "expired": (expired := rows[finding.conversation_id].expired),
            "turns": []
            if expired
            else transcripts.turns(
                conversation, {finding.turn: [finding.quote]}, finding.turn - _TURNS_BEFORE, finding.turn
            ),
        }
        for finding in findings
        if (conversation := conversations.get(finding.conversation_id))
    ]


def latest(db: Session, agent: str, boundary: str, status: str, page: int = 1, size: int = 5) -> View:
    query = select(FindingRow).filter_by(agent=agent, boundary=boundary, status=status)
    rows, paging = paged(db, query.order_by(col(FindingRow.at).desc(), col(FindingRow.id).desc()), page, size)
    return {"items": in_context(db, rows), "status": status, **paging}
