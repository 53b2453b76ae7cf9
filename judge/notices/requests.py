"""What is said of a change: to the owner while it waits for review, and to whoever can read the platform."""

from sqlmodel import Session

from judge.notices import outbox
from judge.notices.news import WAITING, fix_for, tested, to_undo
from judge.records.notices import Block, Diff, Heading, Link, Notice, Paragraph
from judge.records.subjects import Rule
from judge.store.tables.core import DiaryRow
from judge.store.tables.repair import AttemptRow
from judge.store.tables.requests import RequestRow
from judge.text import diff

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


def _review(row: RequestRow) -> Link:
    return Link("Review it", str(row.url), outside=True)


def fix_waits(db: Session, row: RequestRow, rule: Rule, attempt: AttemptRow, boundaries: int) -> None:
    fix = fix_for(attempt)
    steps: list[Block] = [
        Heading("To decide"),
        Paragraph("Merge the request to make the fix live, or close it to reject the fix."),
        Paragraph("If the prompt changes first, the judge closes the request and tests again.", small=True),
    ]
    blocks = [
        Paragraph(f"{row.agent}'s prompt is unchanged until the request is merged."),
        *tested(db, rule, attempt, boundaries, "What would change", _review(row), steps),
    ]
    title, headline = f"waiting for you: merge a {fix}", f"A tested {fix} waits for review."
    outbox.add(db, row.agent, Notice("pending", row.id, title, "waiting", WAITING, headline, blocks, str(rule.subject)))


def restore_waits(db: Session, row: RequestRow) -> None:
    base, wanted = db.get_one(DiaryRow, row.base_id), db.get_one(DiaryRow, row.restores_id)
    blocks: list[Block] = [
        Paragraph(f"{row.asked_by} asked for it. {row.agent}'s prompt is unchanged until the request is merged."),
        _review(row),
        Heading("What would change"),
        Diff(diff(base.prompt, wanted.prompt)),
    ]
    title, headline = "waiting for you: merge a restore", f"The return to version {wanted.id} waits for review."
    outbox.add(db, row.agent, Notice("pending", row.id, title, "waiting", WAITING, headline, blocks))


def not_restored(db: Session, row: RequestRow, why: str) -> None:
    blocks: list[Block] = [
        Paragraph(f"The judge gave up its request, because {why}."),
        Link("Restore it again", f"/diary/{row.restores_id}"),
    ]
    title, headline = "the prompt was not restored", f"{row.agent} did not return to version {row.restores_id}."
    outbox.add(db, row.agent, Notice("given_up", f"request {row.id}", title, "plain", "Not restored", headline, blocks))


def accepted(db: Session, row: RequestRow, attempt: AttemptRow, base: DiaryRow, entry: DiaryRow) -> None:
    fix, name = fix_for(attempt), str(attempt.plan.subject)
    edited = "" if entry.prompt == attempt.candidate else "It came with other edits, which were not tested. "
    blocks = [
        Paragraph(f"{edited}It counts as the fix, and the next conversations show whether it holds."),
        Heading("What changed"),
        Diff(diff(base.prompt, entry.prompt)),
        Link("See it in the diary", f"/diary/{entry.id}"),
        *to_undo(base.id),
    ]
    title, headline = f"merged a {fix}{', with edits' * bool(edited)}", f"A {fix} is now live in {row.agent}'s prompt."
    outbox.add(db, row.agent, Notice("published", f"request {row.id}", title, "good", "Merged", headline, blocks, name))
