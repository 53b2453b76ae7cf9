"""The news that an owner is sent. Each is stored in the transaction that makes it true, and only once."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo

from sqlmodel import Session, col, func, select

from judge.clock import written
from judge.notices import outbox
from judge.notices.comparison import comparison
from judge.notices.coverage import coverage
from judge.notices.replays import telling
from judge.notices.samples import Sample, sample
from judge.records.notices import Block, Command, Diff, Exchange, Figure, Figures, Heading, Link, Notice, Paragraph
from judge.records.states import AttemptState
from judge.records.subjects import Rule
from judge.store import queries
from judge.store.tables.core import DiaryRow, SpendRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.text import counted, diff, one_line
from judge.tracking.figures import cost_of

WAITING = "Waiting for you"


def first_critical(db: Session, agent: str, rule: Rule) -> None:
    name, latest = str(rule.subject), sample(db, agent, rule.subject)
    page = f"/conversations/{latest.conversation_id}" if latest and latest.conversation_id else "/suite"
    blocks = [
        Paragraph("The customer may need a word from you."),
        *went_wrong(db, agent, rule),
        Link("Read the conversation", page),
        Paragraph("Later findings are not mailed one by one. The dashboard follows them, and so does:", small=True),
        Command("status"),
    ]
    headline = f"This is the first critical finding for {name} in {agent}'s conversations."
    outbox.add(
        db, agent, Notice("critical", name, f"critical finding: {name}", "bad", "Critical", headline, blocks, name)
    )


def question(db: Session, rule: Rule, decision: DecisionRow) -> None:
    agent, name = decision.agent, str(rule.subject)
    blocks = [
        Paragraph(decision.question),
        Link("Answer the question", f"/decisions/{decision.id}"),
        *went_wrong(db, agent, rule),
        Heading("To answer"),
        Paragraph("Your answer becomes a fact that the next patch may use, and that patch is still tested."),
        Paragraph("In a terminal, to answer or to leave things as they are:", small=True),
        Command(f'answer {decision.id} "your answer"'),
        Command(f"reject {decision.id}"),
    ]
    title, headline = f"waiting for you: a question about {name}", f"A question about {agent} waits for you."
    outbox.add(db, agent, Notice("question", decision.id, title, "waiting", WAITING, headline, blocks, name))


def waiting(db: Session, rule: Rule, attempt: AttemptRow, boundaries: int, decision: DecisionRow, why: str) -> None:
    agent, name, fix = attempt.agent, str(attempt.plan.subject), fix_for(attempt)
    link = Link("Approve or reject it", f"/decisions/{decision.id}")
    steps: list[Block] = [
        Heading("To decide in a terminal"),
        Command(f"approve {decision.id}"),
        Command(f"reject {decision.id}"),
    ]
    blocks = [
        Paragraph(f"{agent}'s prompt is unchanged. The fix waits because {why}."),
        *tested(db, rule, attempt, boundaries, "What would change", link, steps),
    ]
    title, headline = f"waiting for you: approve a {fix}", f"A tested {fix} waits for you."
    outbox.add(db, agent, Notice("waiting", decision.id, title, "waiting", WAITING, headline, blocks, name))


def ready(
    db: Session, rule: Rule, attempt: AttemptRow, boundaries: int, decision: DecisionRow, caution: str | None
) -> None:
    agent, name, fix = attempt.agent, str(attempt.plan.subject), fix_for(attempt)
    care = f" Read it with care, because {caution}." if caution else ""
    link = Link("See the fix", f"/decisions/{decision.id}")
    steps: list[Block] = [
        Heading("To apply it"),
        Paragraph("Put the lines marked + in the prompt word for word, without the mark, and take out any marked -."),
        Paragraph("It counts as the fix once the judge sees the new prompt. To turn it down:", small=True),
        Command(f"reject {decision.id}"),
    ]
    blocks = [
        Paragraph(f"The judge cannot write {agent}'s prompt, so that is unchanged.{care}"),
        *tested(db, rule, attempt, boundaries, "What would change", link, steps),
    ]
    title, headline = f"ready to apply: a {fix}", f"A tested {fix} is ready to apply."
    outbox.add(db, agent, Notice("ready", decision.id, title, "waiting", WAITING, headline, blocks, name))


def published(db: Session, rule: Rule, attempt: AttemptRow, boundaries: int, undo: int) -> None:
    agent, name, fix = attempt.agent, str(attempt.plan.subject), fix_for(attempt)
    approval = f"It was approved by {attempt.approved_by}. " if attempt.approved_by else ""
    outlook = (
        "The defect should now be rarer, but it is not gone."
        if _only_improves(attempt)
        else "It needs nothing from you."
    )
    link = Link("See the fix and its test", f"/attempts/{attempt.id}")
    blocks = [
        Paragraph(approval + outlook),
        *tested(db, rule, attempt, boundaries, "What changed", link, to_undo(undo)),
    ]
    title, headline = f"published a {fix}", f"A {fix} is now live in {agent}'s prompt."
    outbox.add(db, agent, Notice("published", attempt.id, title, "good", "✓ Published", headline, blocks, name))


def fix_for(attempt: AttemptRow) -> str:
    return f"{'partial ' * _only_improves(attempt)}fix for {attempt.plan.subject}"


def _only_improves(attempt: AttemptRow) -> bool:
    return bool(attempt.verdict and attempt.verdict.verdict == "improved")


def given_up(db: Session, attempt: AttemptRow, edited: bool) -> None:
    agent, name = attempt.agent, str(attempt.plan.subject)
    cause = (
        f"Someone edited {agent}'s prompt or settings after the test began, and their edit was left alone. "
        "The fix will be tested again on the new prompt."
        if edited
        else f"{agent}'s prompt is unchanged: either the write did not hold, "
        "or the `publish` setting no longer allows it."
    )
    blocks: list[Block] = [Paragraph(cause), Link("See the fix", f"/attempts/{attempt.id}")]
    title, headline = f"a {fix_for(attempt)} was not published", f"A tested {fix_for(attempt)} was not published."
    outbox.add(db, agent, Notice("given_up", attempt.id, title, "plain", "Not published", headline, blocks, name))


def stalled(db: Session, attempt: AttemptRow, since: int, what_next: str) -> None:
    """`since` is the first attempt that this trouble held up, so that it is told once."""
    assert attempt.verdict
    name = str(attempt.plan.subject)
    blocks: list[Block] = [
        Paragraph(f"{attempt.agent}'s prompt is unchanged, and the defect is still there."),
        Paragraph(f"The cause: {attempt.verdict.reason}."),
        Paragraph(f"Now {what_next}."),
        Link("See the test", f"/attempts/{attempt.id}"),
        Paragraph(f"So far it has cost {_cost(db, attempt)}.", small=True),
    ]
    if attempt.verdict.lasting:
        blocks.insert(2, Paragraph("You can also edit the prompt yourself."))
    title, headline = f"a fix for {name} cannot be tested", f"The test of a fix for {name} is getting nowhere."
    outbox.add(db, attempt.agent, Notice("stalled", since, title, "bad", "Needs you", headline, blocks, name))


def not_live(db: Session, agent: str, zone: tzinfo) -> None:
    for defect in queries.defects(db, agent):
        if not (since := defect.not_live_since):
            continue
        name = str(defect.subject)
        blocks: list[Block] = [
            Paragraph(
                f"The stored prompt has the fix, but the conversations since {written(since, zone)} "
                "show a prompt without it. Customers can still meet the defect."
            ),
            Paragraph("Restart or redeploy the agent, and check that it reads the prompt that the judge does."),
            Link("See the defect", f"/defects/{defect.id}"),
            Paragraph("The defect gets no green until a conversation shows the fix.", small=True),
        ]
        title, headline = f"the fix for {name} is not live", f"{agent} still runs on a prompt without the fix."
        about = f"{defect.id} {defect.fix_entry_id} {since}"
        outbox.add(db, agent, Notice("not_live", about, title, "bad", "Needs you", headline, blocks, name))


def restored(db: Session, agent: str, before: DiaryRow, entry: DiaryRow) -> None:
    blocks = [
        Paragraph("If this took out a fix, that defect's next patch waits for approval."),
        Heading("What changed"),
        Diff(diff(before.prompt, entry.prompt)),
        Link("See it in the diary", f"/diary/{entry.id}"),
        *to_undo(before.id),
    ]
    headline = f"{agent}'s prompt was {entry.reason} by {entry.author}."
    outbox.add(
        db, agent, Notice("restored", entry.id, "the prompt was restored", "plain", "Restored", headline, blocks)
    )


def out_of_credit(db: Session, agent: str, problem: str) -> None:
    # The last call that was paid for names this outage, so that it is told once and the next one again.
    paid = select(func.max(SpendRow.id)).where(SpendRow.agent == agent, SpendRow.purpose != "replay")
    blocks: list[Block] = [
        Paragraph(f"The cause: {problem}."),
        Paragraph("Conversations that need the model stay queued, and are checked once there is credit again."),
        Link("See what is unchecked", "/"),
        Paragraph("The next mail about it comes when it works again.", small=True),
    ]
    title, headline = "checking has stopped: no credit", f"The judge's model cannot be called for {agent}."
    outbox.add(
        db, agent, Notice("out_of_credit", str(db.exec(paid).one()), title, "bad", "Needs you", headline, blocks)
    )


def went_wrong(db: Session, agent: str, rule: Rule) -> Iterator[Block]:
    latest = sample(db, agent, rule.subject)
    yield from _exchange(latest)
    yield from _rule(rule, latest)


def _exchange(latest: Sample | None) -> Iterator[Block]:
    if latest:
        yield Heading("What went wrong")
        why = latest.reason and f"{latest.reason}."
        yield Exchange(latest.customer, latest.said, latest.quote, why, latest.conversation_id, latest.case_digest)


def _rule(rule: Rule, latest: Sample | None) -> Iterator[Block]:
    yield Heading("The rule")
    yield Paragraph(one_line(rule.text, 600))
    if latest:
        how = "Broken" if latest.status == "confirmed" else "Suspected, but not reviewed,"
        where = f"The latest, shown above, is from conversation {latest.conversation}."
        yield Paragraph(f"{how} {counted(latest.count, 'time')}. {where}", small=True, personal=True)


def to_undo(version: int) -> Iterator[Block]:
    yield Heading("To undo it")
    yield Link(f"Restore version {version} from the diary", f"/diary/{version}", button=False)
    yield Command(f"restore {version}")


def tested(
    db: Session, rule: Rule, attempt: AttemptRow, boundaries: int, heading: str, link: Link, steps: Iterable[Block]
) -> Iterator[Block]:
    """The mistake, the change and the result come first, to fit on a phone's first screen. What is long comes last."""
    assert attempt.verdict
    verdict, latest, pair = attempt.verdict, sample(db, attempt.agent, rule.subject), telling(db, attempt)
    if latest and pair and latest.case_digest not in (None, pair.stored.digest):
        latest = None  # A notice's row names one case, by which its words are found and erased.
    after = Figure("After", str(verdict.after), "replays failed", "good" if verdict.verdict == "proved" else "plain")
    yield from _exchange(latest)
    yield Heading(heading)
    yield Diff(diff(attempt.base, attempt.candidate))
    yield Figures([Figure("Before", str(verdict.before), after.note, "bad"), after])
    yield link
    yield from _rule(rule, latest)
    yield Heading("The test, on a copy")
    chance = f" (p = {verdict.p_value:.2g})" if verdict.p_value is not None else ""
    yield Paragraph(f"{verdict.verdict.capitalize()}: {verdict.reason}{chance}.", small=True)
    yield Paragraph(f"It cost {_cost(db, attempt)}.", small=True)
    yield Heading("What the verdict covers")
    yield Paragraph(" ".join(coverage(db, attempt, boundaries)), small=True)
    yield from steps
    if pair:
        yield comparison(attempt.plan, pair)
        yield Link("Read every replay in full", f"/attempts/{attempt.id}", button=False)


def _cost(db: Session, attempt: AttemptRow) -> str:
    since = select(func.max(AttemptRow.id)).filter_by(defect_id=attempt.defect_id)
    since = since.where(col(AttemptRow.state).in_([AttemptState.PUBLISHED, AttemptState.APPLIED]))
    earlier = db.exec(since.where(AttemptRow.id != attempt.id)).one() or 0
    tried = db.exec(select(AttemptRow).where(AttemptRow.defect_id == attempt.defect_id, AttemptRow.id > earlier)).all()
    own, refused = (
        cost_of(db, [attempt]),
        sum(row.state is AttemptState.REFUSED for row in tried if row.id != attempt.id),
    )
    if len(tried) < 2:
        return str(own)
    others = counted(len(tried) - 1, "earlier attempt")
    how = " that the gate refused" if refused == len(tried) - 1 else ""
    return f"{own}. With {others}{how}, the fix has cost {cost_of(db, tried)}"
