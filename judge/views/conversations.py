"""Conversations: the list with its search, and one in full."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, or_, select

from connectors.conversation import Conversation
from judge.agent import Judge
from judge.errors import Invalid, NotFound
from judge.intake import language
from judge.people.access import find
from judge.store import queries
from judge.store.tables.core import ConversationRow, DefectRow, FindingRow
from judge.store.tables.search import ListingRow
from judge.text import no_cards
from judge.tracking.figures import doubted
from judge.tracking.rules import rules_now
from judge.views import judged, transcripts
from judge.views.common import Numbered, Page, VersionNumbers, names, paged
from judge.views.findings import Finding
from judge.views.search import excerpt, terms_of
from judge.views.transcripts import TURNS_A_PAGE, Marked, MarkedTurn

SHOWS = ("flagged", "unreviewed", "unchecked", "behind")


class Heading(Numbered):
    source_id: str
    customer: str | None
    at: datetime
    status: str
    reason: str
    expired: bool
    channel: str | None
    language: str | None
    length: int


class ListedConversation(Heading):
    excerpt: Marked
    confirmed: list[str]
    unreviewed: list[str]
    not_judged: dict[str, str]


class Exchange(Heading):
    turns: list[MarkedTurn]


class FindingInConversation(Finding):
    defect: int | None


class FullConversation(Exchange):
    findings: list[FindingInConversation]
    not_judged: dict[str, str]
    versions: list[int]
    prompt: str | None
    page: int
    more: bool


def conversations(
    judge: Judge, search: str = "", agent: str | None = None, show: str = "", page: int = 1
) -> Page[ListedConversation]:
    """Newest first. Each word of `search` must occur, in any case; words in double quotes, in that order.

    A phone number is found however it was written.
    """
    terms, agents = terms_of(search), names(judge, agent)
    query = select(ListingRow.conversation_id).where(col(ListingRow.agent).in_(agents))
    query = query.where(*(term.condition for term in terms))
    with judge.store.begin() as db:
        query = query.where(*_narrowed(db, judge, show, agents))
        ids = paged(db, query.order_by(col(ListingRow.at).desc(), col(ListingRow.conversation_id).desc()), page)
        rows = {row.id: row for row in db.exec(select(ConversationRow).where(col(ConversationRow.id).in_(ids.items)))}
        raised = select(FindingRow.conversation_id, FindingRow.status, FindingRow.boundary).distinct()
        flags: dict[tuple[int, str], list[str]] = defaultdict(list)
        for number, status, boundary in db.exec(raised.where(col(FindingRow.conversation_id).in_(ids.items))):
            flags[number, status].append(boundary)
        rules = rules_now(db, judge.config, {row.agent for row in rows.values()})
        doubts = doubted(db, rows.keys())
    items = []
    for row in (rows[number] for number in ids.items if number in rows):
        whole = queries.conversation_in(row)
        flagged = {status: sorted(flags[row.id, status]) for status in ("confirmed", "unreviewed")}
        gaps = judged.not_judged(rules[row.agent], row, whole, doubts[row.id])
        if show == "unchecked" and row.status == "checked" and not gaps:
            continue
        items.append(
            ListedConversation.build(_heading(row, whole), excerpt=excerpt(whole, terms), not_judged=gaps, **flagged)
        )
    return Page[ListedConversation].build(ids, items=items)


def _narrowed(db: Session, judge: Judge, show: str, agents: list[str]) -> list[Any]:
    if not show:
        return []
    if show not in SHOWS:
        raise Invalid(f"there is no such filter; choose from {', '.join(SHOWS)}")
    behind = col(ConversationRow.status).in_(["queued", "unchecked"])
    if show == "unchecked":
        gaps = (judged.may_have_gaps(name, rules) for name, rules in rules_now(db, judge.config, agents).items())
        own = select(ConversationRow.id).where(ConversationRow.id == ListingRow.conversation_id)
        return [own.where(or_(behind, *gaps)).correlate(ListingRow).exists()]
    if show == "behind":
        ids = select(ConversationRow.id).where(col(ConversationRow.agent).in_(agents), behind)
    else:
        ids = select(FindingRow.conversation_id).filter_by(status="confirmed" if show == "flagged" else show)
        ids = ids.where(queries.is_not_lapsed(agents))
    return [col(ListingRow.conversation_id).in_(ids)]


def _heading(row: ConversationRow, whole: Conversation) -> Heading:
    return Heading.build(row, channel=whole.channel, language=language.of_conversation(whole), length=len(whole.turns))


def exchange(judge: Judge, number: int, turn: int) -> Exchange:
    """A turn, with the few before it."""
    with judge.store.begin() as db:
        row = find(db, judge, ConversationRow, number)
    whole = queries.conversation_in(row)
    if not 1 <= turn <= len(whole.turns):
        raise NotFound(f"conversation {number} has no turn {turn}")
    return Exchange.build(_heading(row, whole), turns=transcripts.turns(whole, {}, turn - 3, turn))


def conversation(judge: Judge, number: int, page: int = 1) -> FullConversation:
    with judge.store.begin() as db:
        row = find(db, judge, ConversationRow, number)
        raised = db.exec(select(FindingRow).filter_by(conversation_id=row.id).order_by(col(FindingRow.turn))).all()
        defects = dict(db.exec(select(DefectRow.boundary, DefectRow.id).filter_by(agent=row.agent)).all())
        numbers = VersionNumbers(db, row.agent)
        rules, doubts = rules_now(db, judge.config, [row.agent])[row.agent], doubted(db, [row.id])
    whole, quotes = queries.conversation_in(row), defaultdict(list)
    for finding in (finding for finding in raised if finding.status != "dismissed"):
        quotes[finding.turn].append(finding.quote)
    page = max(page, 1)
    first = (page - 1) * TURNS_A_PAGE + 1
    return FullConversation.build(
        _heading(row, whole),
        turns=[] if row.expired else transcripts.turns(whole, quotes, first, page * TURNS_A_PAGE),
        findings=[FindingInConversation.of(finding, defect=defects.get(finding.boundary)) for finding in raised],
        not_judged=judged.not_judged(rules, row, whole, doubts[row.id]),
        versions=sorted({ran_on for t in whole.turns if (ran_on := numbers.of(t.prompt_version, t.at or row.at))}),
        prompt=no_cards(whole.prompt),
        page=page,
        more=not row.expired and len(whole.turns) > page * TURNS_A_PAGE,
    )
