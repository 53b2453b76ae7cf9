"""The news that an owner is sent. Each is rendered in the transaction that makes it true, and only once."""

import shlex
from dataclasses import dataclass
from functools import cache
from textwrap import indent

from jinja2 import Environment, PackageLoader, StrictUndefined
from sqlmodel import Session, col, func, select

from boundaries.schema import Boundary
from judge.agent import Agent
from judge.repair.evidence import Verdict
from judge.store import queries
from judge.store.tables import (
    AttemptRow,
    ConversationRow,
    DecisionRow,
    DefectRow,
    DiaryRow,
    FindingRow,
    NoticeRow,
    ReplayRow,
    SpendRow,
)
from judge.suite import evidence
from judge.text import counted, diff, one_line

KINDS = ("published", "ready", "waiting", "question", "given_up", "restored", "out_of_credit", "critical")
"""In the order in which they stand in a mail."""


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


def sample(db: Session, agent: str, boundary: str) -> Sample | None:
    for status in ("confirmed", "unreviewed"):
        query = select(FindingRow).filter_by(agent=agent, boundary=boundary, status=status)
        if finding := db.exec(query.order_by(col(FindingRow.at).desc()).limit(1)).first():
            conversation = queries.conversation_in(db.get_one(ConversationRow, finding.conversation_id))
            turn = conversation.turns[finding.turn - 1]
            said = f"calls {turn.name} {turn.arguments}" if turn.role == "tool" else turn.text
            start = max(0, said.find(finding.quote) - 150)
            return Sample(
                conversation=one_line(conversation.id, 80),
                customer=one_line(conversation.last_customer_text(finding.turn), 200),
                said=one_line("…" * bool(start) + said[start:]),
                quote=one_line(finding.quote, 120),
                reason=one_line(finding.reason).rstrip("."),
                status=status,
                count=db.exec(select(func.count()).select_from(query.subquery())).one(),
            )
    for name, failure in evidence.failures(db, agent, boundary, on_live=False):
        history = failure.case.history
        return Sample(
            conversation=f"{name}, a case of the suite",
            customer=one_line(history.last_customer_text(len(history.turns) + 1), 200),
            said=one_line(failure.reply),
            quote=one_line(failure.reply, 120),
            reason=one_line(failure.reason).rstrip("."),
            status="confirmed",
            count=1,
        )
    return None


def first_critical(db: Session, agent: Agent, boundary: Boundary) -> None:
    _add(db, agent, "critical", boundary.id, f"critical finding: {boundary.id}", boundary.id)


def question(db: Session, agent: Agent, defect: DefectRow, decision: DecisionRow) -> None:
    subject = f"waiting for you: a question about {defect.boundary}"
    _add(db, agent, "question", decision.id, subject, defect.boundary, decision=decision)


def waiting(db: Session, agent: Agent, attempt: AttemptRow, decision: DecisionRow, why: str) -> None:
    name = attempt.plan["boundary"]
    subject = f"waiting for you: approve a fix for {name}"
    _add(db, agent, "waiting", decision.id, subject, name, decision=decision, why=why, **_tested(db, attempt))


def ready(db: Session, agent: Agent, attempt: AttemptRow, decision: DecisionRow, caution: str | None) -> None:
    name = attempt.plan["boundary"]
    subject = f"ready to apply: a fix for {name}"
    _add(db, agent, "ready", decision.id, subject, name, decision=decision, caution=caution, **_tested(db, attempt))


def published(db: Session, agent: Agent, attempt: AttemptRow, undo: int) -> None:
    name = attempt.plan["boundary"]
    _add(db, agent, "published", attempt.id, f"published a fix for {name}", name, undo=undo, **_tested(db, attempt))


def given_up(db: Session, agent: Agent, attempt: AttemptRow, edited: bool) -> None:
    name = attempt.plan["boundary"]
    _add(db, agent, "given_up", attempt.id, f"a fix for {name} was not published", name, edited=edited)


def restored(db: Session, agent: Agent, before: DiaryRow, entry: DiaryRow) -> None:
    change = diff(before.prompt, entry.prompt)
    _add(db, agent, "restored", entry.id, "the prompt was restored", None, entry=entry, undo=before.id, change=change)


def out_of_credit(db: Session, agent: Agent, problem: str) -> None:
    # The last call that was paid for names this outage, so that it is told once and the next one again.
    paid = select(func.max(SpendRow.id)).where(SpendRow.agent == agent.name, SpendRow.purpose != "replay")
    agent.save_spend(db)
    _add(db, agent, "out_of_credit", db.exec(paid).one(), "checking has stopped: no credit", None, problem=problem)


def _tested(db: Session, attempt: AttemptRow) -> dict[str, object]:
    since = select(func.max(AttemptRow.id)).filter_by(defect_id=attempt.defect_id)
    since = since.where(col(AttemptRow.state).in_(["published", "applied"]))
    earlier = db.exec(since.where(AttemptRow.id != attempt.id)).one() or 0
    tried = db.exec(select(AttemptRow).where(AttemptRow.defect_id == attempt.defect_id, AttemptRow.id > earlier)).all()
    replays = select(func.count()).where(col(ReplayRow.attempt_id).in_([row.id for row in tried]))
    return {
        "attempt": attempt,
        "verdict": Verdict(**attempt.verdict or {}),
        "change": diff(attempt.base, attempt.candidate),
        "refused": sum(row.state == "refused" for row in tried),
        "replays": db.exec(replays).one(),
        "tokens": sum(row.tokens for row in tried),
        "credits": sum(row.credits for row in tried),
    }


def _add(
    db: Session, agent: Agent, kind: str, about: object, subject: str, boundary: str | None, **values: object
) -> None:
    key = f"{kind}:{about}"
    if db.exec(select(NoticeRow.id).filter_by(agent=agent.name, key=key)).first():
        return
    rules = {rule.id: one_line(rule.rule, 600) for rule in (*agent.checker.boundaries, *agent.rules.values())}
    text = (
        _templates()
        .get_template(f"{kind}.txt")
        .render(
            agent=one_line(agent.name),
            config=f"--config {shlex.quote(str(agent.judge.config.path))}",
            boundary=boundary,
            rule=rules.get(boundary or "", ""),
            sample=sample(db, agent.name, boundary) if boundary else None,
            boundary_count=len(agent.checker.judged),
            **values,
        )
    )
    subject = one_line(f"[{agent.name}] {subject}", 200)
    db.add(NoticeRow(agent=agent.name, key=key, kind=kind, boundary=boundary, subject=subject, text=text))


@cache
def _templates() -> Environment:
    # The mails are plain text, so there is nothing to escape.
    templates = Environment(
        loader=PackageLoader("judge.mail"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    templates.filters["indented"] = lambda text: indent(text, "  ")
    templates.globals["counted"] = counted
    return templates
