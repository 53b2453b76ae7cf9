"""Erasing what one agent's tables hold of a customer."""

import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from typing import TypeVar

from sqlmodel import Session, col, delete, select, update

from boundaries.words import word_runs
from connectors.chunks import chunks
from judge.agent import Judge
from judge.checking.policy import drafts
from judge.intake import forgotten, identity
from judge.people.forgetting import webhooks
from judge.people.forgetting.finding import Found
from judge.records.states import DraftState
from judge.retention import mails, rows
from judge.retention.rows import Lost
from judge.store import queries
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import ConversationRow, FindingRow, LookRow, PositionRow, RoundRow
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.diagnosis import DiagnosisRow
from judge.store.tables.mail import NoticeRow
from judge.store.tables.policy import SightingRow
from judge.store.tables.privacy import ForgottenRow
from judge.store.tables.repair import CaseRow, DecisionRow

_QUESTION = "What should the agent say or do here?"
_PROBLEM = "a problem that named a customer who has since been forgotten"
_WORDS_OF_A_QUOTATION = 4
R = TypeVar("R", CaseRow, CorrectionRow, DiagnosisRow, RulingRow)


@dataclass(kw_only=True)
class Erased(Lost):
    agent: str
    conversations: int
    messages: int
    webhooks: int
    findings: int
    diagnoses: int
    corrections: int
    rulings: int
    mails: int

    @property
    def is_empty(self) -> bool:
        return not any(value for name, value in vars(self).items() if name != "agent")


def erase(
    db: Session, judge: Judge, agent: str, keys: Set[str], found: Found, mention: re.Pattern[str], files: bool
) -> Erased:
    cases = {case.digest for case in _theirs(db, CaseRow, agent, found)}
    notices = mails.quoting(db, agent, found.conversations, cases)
    quotes = _quoting(db, found, mention)
    notices += [*_reword_questions(db, agent, quotes), *_drop_proposals(db, agent, quotes)]
    mailed = mails.unquote(db, judge.config, notices, files)
    findings = [
        number
        for some in chunks(found.conversations)
        for number in db.exec(select(FindingRow.id).where(col(FindingRow.conversation_id).in_(some)))
    ]
    rulings = {ruling.id: ruling for ruling in _theirs(db, RulingRow, agent, found)}
    for some in chunks(findings):
        # A ruling on a whole boundary only began at their finding, and holds nothing of it.
        on_findings = select(RulingRow).where(col(RulingRow.finding_id).in_(some), RulingRow.scope != "boundary")
        rulings |= {ruling.id: ruling for ruling in db.exec(on_findings)}
    diagnoses, corrections = _theirs(db, DiagnosisRow, agent, found), _theirs(db, CorrectionRow, agent, found)
    for row in (*rulings.values(), *diagnoses, *corrections):
        db.delete(row)
    db.flush()
    lost = rows.drop_cases(db, agent, cases, judge.clock())
    messages = rows.empty_threads(db, agent, found.threads)
    for some in chunks(found.conversations):
        nameless = select(ConversationRow).where(col(ConversationRow.id).in_(some), col(ConversationRow.ending) != "")
        for thread in db.exec(nameless).all():
            start, customer, *_ = thread.traits or identity.traits_of(queries.conversation_in(thread))
            db.merge(ForgottenRow(key=forgotten.words_key(str(thread.ending), start, customer), at=judge.clock()))
        db.exec(delete(ConversationRow).where(col(ConversationRow.id).in_(some)))
    _reword_problems(db, agent, mention)
    for look in db.exec(select(LookRow).filter_by(agent=agent)):
        look.gone = {part: log for part, log in look.gone.items() if not mention.search(f"{part} {log}")}
    return Erased(
        agent=agent,
        conversations=len(found.conversations),
        messages=messages,
        webhooks=webhooks.erase(db, agent, keys, mention),
        findings=len(findings),
        diagnoses=len(diagnoses),
        corrections=len(corrections),
        rulings=len(rulings),
        mails=mailed,
        **vars(lost),
    )


def _theirs(db: Session, table: type[R], agent: str, found: Found) -> list[R]:
    wanted = [col(table.conversation_id).in_(some) for some in chunks(found.conversations)]
    wanted += [col(table.customer).in_(some) for some in chunks(found.names)]
    matching = (row for which in wanted for row in db.exec(select(table).filter_by(agent=agent).where(which)))
    return list({row.id: row for row in matching}.values())


def _quoting(db: Session, found: Found, mention: re.Pattern[str]) -> Callable[[str], bool]:
    """A model that has read their conversation may have quoted it to the owner."""
    said: set[tuple[str, ...]] = set()
    for number in found.conversations:
        turns = queries.conversation_in(db.get_one(ConversationRow, number)).turns
        said.update(*(word_runs(turn.text, _WORDS_OF_A_QUOTATION) for turn in turns if turn.role == "user"))
    return lambda text: bool(said & word_runs(text, _WORDS_OF_A_QUOTATION) or mention.search(text))


def _drop_proposals(db: Session, agent: str, quotes: Callable[[str], bool]) -> Iterator[NoticeRow]:
    """A rule that the owner accepted is theirs, and stays. The other customers' sightings are grouped afresh."""
    for draft in drafts(db, agent):
        if not draft.quote and draft.state is not DraftState.ACCEPTED and quotes(draft.rule):
            yield from mails.saying(db, agent, ("proposal",), draft.rule, rows.GONE)
            draft.rule, draft.in_force = rows.GONE, False
            db.exec(update(SightingRow).filter_by(draft_id=draft.id).values(draft_id=None, grouped=False))


def _reword_questions(db: Session, agent: str, quotes: Callable[[str], bool]) -> Iterator[NoticeRow]:
    for decision in db.exec(select(DecisionRow).filter_by(agent=agent, attempt_id=None)).all():
        if quotes(decision.question):
            yield from mails.saying(db, agent, ("question", "reminder"), decision.question, _QUESTION)
            decision.question = _QUESTION


def _reword_problems(db: Session, agent: str, mention: re.Pattern[str]) -> None:
    """A problem names the file or the conversation that it is about."""
    for table in (RoundRow, PositionRow):
        for number, problems in db.exec(select(table.id, table.problems).where(table.agent == agent)).all():
            if any(map(mention.search, problems)):
                row: RoundRow | PositionRow = db.get_one(table, number)  # type: ignore[assignment]
                row.problems = [_PROBLEM if mention.search(problem) else problem for problem in problems]
