"""What is said of a change: to the owner while it waits for review, and to whoever can read the platform."""

from sqlmodel import Session

from judge.kinds.prices import Prices
from judge.notices import outbox
from judge.notices.news import fix_for, tested, to_undo
from judge.records.notices import Block, Diff, Heading, Link, Notice, Paragraph
from judge.records.subjects import Rule
from judge.store.tables.core import DiaryRow
from judge.store.tables.repair import AttemptRow
from judge.store.tables.requests import RequestRow
from judge.text import diff
from judge.wording import retold, say

_VERDICTS = {
    "proved": "Proved: the defect vanished, nothing new appeared, and the agent is still useful.",
    "improved": "Improved: the defect is rarer, but not gone. A person approved it in the judge.",
    "unproved": "Unproved: nothing failed, but the evidence is thin. A person approved it in the judge.",
}


def proof(attempt: AttemptRow) -> tuple[str, str]:
    """A title and a text that may be public: counts and fixed words, since a reason or a case's name can quote."""
    assert attempt.verdict
    verdict, subject = attempt.verdict, attempt.plan.subject
    name = subject.name if subject.kind == "boundary" else "a case of the suite"
    figures = [f"- Before: {verdict.before} replays failed.", f"- After: {verdict.after} replays failed."]
    if verdict.p_value is not None:
        figures.append(f"- Luck alone would do this well with p = {verdict.p_value:.2g}.")
    if verdict.covers:
        figures.append(f"- It covers {verdict.covers}. A guard is a conversation that already went well.")
    paragraphs = [
        f"Boundary Judge tested this patch for {name} on a copy of the agent.",
        _VERDICTS[verdict.verdict],
        "\n".join(figures),
        "The test holds for this exact prompt, and does not cover the agent as a whole. "
        f"The conversations and replays stay in the judge, under attempt {attempt.id}.",
    ]
    return f"Patch the prompt for {name}", "\n\n".join(paragraphs)


def going_back(version: DiaryRow) -> tuple[str, str]:
    text = f"A person asked Boundary Judge for the prompt of {version.at:%Y-%m-%d}. It was not tested again."
    return f"Restore the prompt to version {version.id}", text


def _unchanged(row: RequestRow) -> str:
    return say("{agent}'s prompt is unchanged until the request is merged.", agent=row.agent)


def _review(row: RequestRow) -> Link:
    return Link(say("Review it"), str(row.url), outside=True)


def fix_waits(db: Session, prices: Prices, row: RequestRow, rule: Rule, attempt: AttemptRow, boundaries: int) -> None:
    fix = fix_for(attempt)
    steps: list[Block] = [
        Heading(say("To decide")),
        Paragraph(say("Merge the request to make the fix live, or close it to reject the fix.")),
        Paragraph(say("If the prompt changes first, the judge closes the request and tests again."), small=True),
    ]
    blocks = [
        Paragraph(_unchanged(row)),
        *tested(db, prices, rule, attempt, boundaries, say("What would change"), _review(row), steps),
    ]
    title = say("waiting for you: merge a {fix}", fix=fix)
    headline = say("A tested {fix} waits for review.", fix=fix)
    outbox.add(
        db,
        row.agent,
        Notice("pending", row.id, title, "waiting", say("Waiting for you"), headline, blocks, str(rule.subject)),
    )


def restore_waits(db: Session, row: RequestRow) -> None:
    base, wanted = db.get_one(DiaryRow, row.base_id), db.get_one(DiaryRow, row.restores_id)
    blocks: list[Block] = [
        Paragraph(say("{person} asked for it.", person=row.asked_by) + f" {_unchanged(row)}"),
        _review(row),
        Heading(say("What would change")),
        Diff(diff(base.prompt, wanted.prompt)),
    ]
    title = say("waiting for you: merge a restore")
    headline = say("The return to version {version} waits for review.", version=wanted.id)
    outbox.add(db, row.agent, Notice("pending", row.id, title, "waiting", say("Waiting for you"), headline, blocks))


def still_waits(db: Session, row: RequestRow) -> None:
    blocks: list[Block] = [
        Paragraph(_unchanged(row)),
        _review(row),
        Paragraph(say("This is the only reminder."), small=True),
    ]
    if row.attempt_id:
        attempt = db.get_one(AttemptRow, row.attempt_id)
        headline, name = say("A tested {fix} waits for review.", fix=fix_for(attempt)), str(attempt.plan.subject)
    else:
        headline, name = say("The return to version {version} waits for review.", version=row.restores_id), None
    title = say("reminder: a request still waits to be merged")
    outbox.add(
        db,
        row.agent,
        Notice("reminder", f"request {row.id}", title, "waiting", say("Waiting for you"), headline, blocks, name),
    )


def not_restored(db: Session, row: RequestRow, why: str) -> None:
    blocks: list[Block] = [
        Paragraph(say("The judge gave up its request, because {why}.", why=retold(why))),
        Link(say("Restore it again"), f"/diary/{row.restores_id}"),
    ]
    title = say("the prompt was not restored")
    headline = say("{agent} did not return to version {version}.", agent=row.agent, version=row.restores_id)
    outbox.add(
        db, row.agent, Notice("given_up", f"request {row.id}", title, "plain", say("Not restored"), headline, blocks)
    )


def accepted(db: Session, row: RequestRow, attempt: AttemptRow, base: DiaryRow, entry: DiaryRow) -> None:
    fix, name = fix_for(attempt), str(attempt.plan.subject)
    edited = "" if entry.prompt == attempt.candidate else say("It came with other edits, which were not tested.") + " "
    blocks = [
        Paragraph(edited + say("It counts as the fix, and the next conversations show whether it holds.")),
        Heading(say("What changed")),
        Diff(diff(base.prompt, entry.prompt)),
        Link(say("See it in the diary"), f"/diary/{entry.id}"),
        *to_undo(base.id),
    ]
    title = say("merged a {fix}, with edits", fix=fix) if edited else say("merged a {fix}", fix=fix)
    headline = say("A {fix} is now live in {agent}'s prompt.", fix=fix, agent=row.agent)
    outbox.add(
        db, row.agent, Notice("published", f"request {row.id}", title, "good", say("Merged"), headline, blocks, name)
    )
