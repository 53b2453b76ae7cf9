"""Telling the owner of a fix that made things worse. Only they may take it back."""

from datetime import datetime, tzinfo

from sqlmodel import Session

from judge.checking.checker import Checker
from judge.clock import written
from judge.notices import outbox
from judge.notices.news import to_undo, went_wrong
from judge.records.evidence import Count
from judge.records.notices import Diff, Figure, Figures, Heading, Link, Notice, Paragraph
from judge.records.subjects import Rule
from judge.store import queries
from judge.text import diff
from judge.tracking.setbacks import Setback, setbacks


def warn(db: Session, agent: str, checker: Checker, now: datetime, zone: tzinfo) -> None:
    for setback in setbacks(db, agent, checker.versions, now):
        told = (f"{fix.id} {setback.boundary}" for fix in setback.fixes)
        if not any(outbox.has(db, agent, "worse", about) for about in told):
            outbox.add(db, agent, _notice(db, agent, Rule.of(checker.judged[setback.boundary]), setback, zone))


def _notice(db: Session, agent: str, rule: Rule, setback: Setback, zone: tzinfo) -> Notice:
    name, first, last = setback.boundary, setback.fixes[0], setback.fixes[-1]
    defect = queries.defect_of(db, agent, rule.subject)
    how = "happens more often" if setback.before.failed else "has appeared"
    fixes = ", then ".join(f"version {fix.id} ({fix.reason})" for fix in setback.fixes)
    blocks = [
        Paragraph("Nothing was rolled back. That is yours to decide."),
        Figures([_figure("Before the fix", setback.before), _figure("Since", setback.after)]),
        Paragraph("Counted in real conversations in which the rule could be broken.", small=True),
        Link("Look at the evidence", f"/defects/{defect.id}" if defect else f"/diary/{first.id}"),
        *went_wrong(db, agent, rule),
        Heading("What had changed"),
        Diff(diff(setback.base.prompt, last.prompt)),
        Paragraph(f"That was {fixes}, from {written(first.at, zone)}.", small=True),
        Paragraph("Chance is unlikely to explain the rise, but a change in what customers ask could.", small=True),
        *to_undo(setback.base.id),
    ]
    title, headline = (
        f"a fix made things worse: {name}",
        f"Since a fix to {agent}'s prompt, the defect {name} {how}.",
    )
    return Notice("worse", f"{first.id} {name}", title, "bad", "Worse since a fix", headline, blocks, name)


def _figure(label: str, rate: Count) -> Figure:
    share = rate.failed / rate.of
    value = f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}"
    return Figure(label, value, f"({rate}) broke the rule", "bad" if label == "Since" else "plain")
