"""Telling the owner of a fix that made things worse. Only they may take it back."""

from datetime import datetime, tzinfo

from sqlmodel import Session

from judge.checking.checker import Checker
from judge.clock import written
from judge.notices import outbox
from judge.notices.news import out_of, to_undo, went_wrong
from judge.records.evidence import Count
from judge.records.notices import Diff, Figure, Figures, Heading, Link, Notice, Paragraph, Tone
from judge.records.subjects import Rule
from judge.store import queries
from judge.text import diff
from judge.tracking.setbacks import Setback, setbacks
from judge.wording import retold, say


def warn(db: Session, agent: str, checker: Checker, now: datetime, zone: tzinfo) -> None:
    for setback in setbacks(db, agent, checker.versions, now):
        told = (f"{fix.id} {setback.boundary}" for fix in setback.fixes)
        if not any(outbox.has(db, agent, "worse", about) for about in told):
            outbox.add(db, agent, _notice(db, agent, Rule.of(checker.judged[setback.boundary]), setback, zone))


def _notice(db: Session, agent: str, rule: Rule, setback: Setback, zone: tzinfo) -> Notice:
    name, first, last = setback.boundary, setback.fixes[0], setback.fixes[-1]
    defect = queries.defect_of(db, agent, rule.subject)
    fixes = (say(", then") + " ").join(
        say("version {version} ({why})", version=fix.id, why=retold(fix.reason)) for fix in setback.fixes
    )
    blocks = [
        Paragraph(say("Nothing was rolled back. That is yours to decide.")),
        Figures([_figure(say("Before the fix"), setback.before, "plain"), _figure(say("Since"), setback.after, "bad")]),
        Paragraph(say("Counted in real conversations in which the rule could be broken."), small=True),
        Link(say("Look at the evidence"), f"/defects/{defect.id}" if defect else f"/diary/{first.id}"),
        *went_wrong(db, agent, rule),
        Heading(say("What had changed")),
        Diff(diff(setback.base.prompt, last.prompt)),
        Paragraph(say("That was {fixes}, from {time}.", fixes=fixes, time=written(first.at, zone)), small=True),
        Paragraph(say("Chance is unlikely to explain the rise, but a change in what customers ask could."), small=True),
        *to_undo(setback.base.id),
    ]
    title = say("a fix made things worse: {name}", name=name)
    headline = (
        say("Since a fix to {agent}'s prompt, the defect {name} happens more often.", agent=agent, name=name)
        if setback.before.failed
        else say("Since a fix to {agent}'s prompt, the defect {name} has appeared.", agent=agent, name=name)
    )
    return Notice("worse", f"{first.id} {name}", title, "bad", say("Worse since a fix"), headline, blocks, name)


def _figure(label: str, rate: Count, tone: Tone) -> Figure:
    share = rate.failed / rate.of
    value = say("{share:.1%}", share=share) if 0 < share < 0.1 else say("{share:.0%}", share=share)
    return Figure(label, value, say("({some}) broke the rule", some=out_of(rate)), tone)
