"""The news that an owner is sent. Each is stored in the transaction that makes it true, and only once."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo

from sqlmodel import Session, col, func, select

from judge.clock import written
from judge.kinds.prices import Prices
from judge.notices import outbox
from judge.notices.comparison import comparison
from judge.notices.coverage import coverage
from judge.notices.replays import telling
from judge.notices.samples import Sample, sample
from judge.records.evidence import Count
from judge.records.notices import (
    Block,
    Command,
    Diff,
    Exchange,
    Figure,
    Figures,
    Heading,
    Link,
    Notice,
    Paragraph,
    Tone,
)
from judge.records.states import AttemptState
from judge.records.subjects import Rule
from judge.store import queries
from judge.store.tables.core import DiaryRow, SpendRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.text import diff, one_line
from judge.tracking.figures import cost_of, money_of
from judge.wording import retold, say, say_count, translated


def first_critical(db: Session, agent: str, rule: Rule) -> None:
    name, latest = str(rule.subject), sample(db, agent, rule.subject)
    page = f"/conversations/{latest.conversation_id}" if latest and latest.conversation_id else "/suite"
    blocks = [
        Paragraph(say("The customer may need a word from you.")),
        *went_wrong(db, agent, rule),
        Link(say("Read the conversation"), page),
        Paragraph(say("Later findings are not mailed one by one. The dashboard follows them."), small=True),
        Command("status", say("In a terminal:")),
    ]
    headline = say("This is the first critical finding for {name} in {agent}'s conversations.", name=name, agent=agent)
    title = say("critical finding: {name}", name=name)
    outbox.add(db, agent, Notice("critical", name, title, "bad", say("Critical"), headline, blocks, name))


def question(db: Session, rule: Rule, decision: DecisionRow) -> None:
    agent, name, words = decision.agent, str(rule.subject), say("your answer")
    blocks = [
        Paragraph(retold(decision.question)),
        Link(say("Answer the question"), f"/decisions/{decision.id}"),
        Paragraph(say("Your answer becomes a fact that the next patch may use, and that patch is still tested.")),
        *went_wrong(db, agent, rule),
        Command(f'answer {decision.id} "{words}"', say("In a terminal, to answer or to leave things as they are:")),
        Command(f"reject {decision.id}"),
    ]
    title = say("waiting for you: a question about {name}", name=name)
    headline = say("A question about {agent} waits for you.", agent=agent)
    outbox.add(
        db, agent, Notice("question", decision.id, title, "waiting", say("Waiting for you"), headline, blocks, name)
    )


def waiting(
    db: Session, prices: Prices, rule: Rule, attempt: AttemptRow, boundaries: int, decision: DecisionRow, why: str
) -> None:
    agent, name, fix = attempt.agent, str(attempt.plan.subject), fix_for(attempt)
    link = Link(say("Approve or reject it"), f"/decisions/{decision.id}")
    steps: list[Block] = [
        Command(f"approve {decision.id}", say("To decide in a terminal:")),
        Command(f"reject {decision.id}"),
    ]
    blocks = [
        Paragraph(say("{agent}'s prompt is unchanged. The fix waits because {why}.", agent=agent, why=retold(why))),
        *tested(db, prices, rule, attempt, boundaries, say("What would change"), link, steps),
    ]
    title = say("waiting for you: approve a {fix}", fix=fix)
    headline = say("A tested {fix} waits for you.", fix=fix)
    outbox.add(
        db, agent, Notice("waiting", decision.id, title, "waiting", say("Waiting for you"), headline, blocks, name)
    )


def ready(
    db: Session,
    prices: Prices,
    rule: Rule,
    attempt: AttemptRow,
    boundaries: int,
    decision: DecisionRow,
    caution: str | None,
) -> None:
    agent, name, fix = attempt.agent, str(attempt.plan.subject), fix_for(attempt)
    care = " " + say("Read it with care, because {why}.", why=retold(caution)) if caution else ""
    link = Link(say("See the fix"), f"/decisions/{decision.id}")
    steps: list[Block] = [
        Heading(say("To apply it")),
        Paragraph(
            say("Put the lines marked + in the prompt word for word, without the mark, and take out any marked -.")
        ),
        Paragraph(say("It counts as the fix once the judge sees the new prompt."), small=True),
        Link(say("Turn it down"), link.path, button=False),
        Command(f"reject {decision.id}"),
    ]
    blocks = [
        Paragraph(say("The judge cannot write {agent}'s prompt, so that is unchanged.", agent=agent) + care),
        *tested(db, prices, rule, attempt, boundaries, say("What would change"), link, steps),
    ]
    title = say("ready to apply: a {fix}", fix=fix)
    headline = say("A tested {fix} is ready to apply.", fix=fix)
    outbox.add(
        db, agent, Notice("ready", decision.id, title, "waiting", say("Waiting for you"), headline, blocks, name)
    )


def published(db: Session, prices: Prices, rule: Rule, attempt: AttemptRow, boundaries: int, undo: int) -> None:
    agent, name, fix = attempt.agent, str(attempt.plan.subject), fix_for(attempt)
    approval = say("It was approved by {person}.", person=attempt.approved_by) + " " if attempt.approved_by else ""
    outlook = (
        say("The defect should now be rarer, but it is not gone.")
        if _only_improves(attempt)
        else say("It needs nothing from you.")
    )
    link = Link(say("See the fix and its test"), f"/attempts/{attempt.id}")
    blocks = [
        Paragraph(approval + outlook),
        *tested(db, prices, rule, attempt, boundaries, say("What changed"), link, to_undo(undo)),
    ]
    title = say("published a {fix}", fix=fix)
    headline = say("A {fix} is now live in {agent}'s prompt.", fix=fix, agent=agent)
    outbox.add(db, agent, Notice("published", attempt.id, title, "good", say("✓ Published"), headline, blocks, name))


def fix_for(attempt: AttemptRow) -> str:
    name = attempt.plan.subject
    return say("partial fix for {name}", name=name) if _only_improves(attempt) else say("fix for {name}", name=name)


def _only_improves(attempt: AttemptRow) -> bool:
    return bool(attempt.verdict and attempt.verdict.verdict == "improved")


def given_up(db: Session, attempt: AttemptRow, edited: bool) -> None:
    agent, name = attempt.agent, str(attempt.plan.subject)
    cause = (
        say(
            "Someone edited {agent}'s prompt or settings after the test began, and their edit was left alone. "
            "The fix will be tested again on the new prompt.",
            agent=agent,
        )
        if edited
        else say(
            "{agent}'s prompt is unchanged: either the write did not hold, "
            "or the `publish` setting no longer allows it.",
            agent=agent,
        )
    )
    blocks: list[Block] = [Paragraph(cause), Link(say("See the fix"), f"/attempts/{attempt.id}")]
    title = say("a {fix} was not published", fix=fix_for(attempt))
    headline = say("A tested {fix} was not published.", fix=fix_for(attempt))
    outbox.add(db, agent, Notice("given_up", attempt.id, title, "plain", say("Not published"), headline, blocks, name))


def stalled(db: Session, prices: Prices, attempt: AttemptRow, since: int, what_next: str) -> None:
    """`since` is the first attempt that this trouble held up, so that it is told once."""
    assert attempt.verdict
    name = str(attempt.plan.subject)
    blocks: list[Block] = [
        Paragraph(say("{agent}'s prompt is unchanged, and the defect is still there.", agent=attempt.agent)),
        Paragraph(say("If the cause below is not yours to mend, pass it on to whoever runs the judge.")),
        detail(attempt.verdict.reason),
        Paragraph(say("Now {what_next}.", what_next=retold(what_next))),
        Link(say("See the test"), f"/attempts/{attempt.id}"),
        Paragraph(say("So far it has cost {cost}.", cost=_cost(db, prices, attempt)), small=True),
    ]
    if attempt.verdict.lasting:
        blocks.insert(3, Paragraph(say("You can also edit the prompt yourself.")))
    title = say("a fix for {name} cannot be tested", name=name)
    headline = say("The test of a fix for {name} is getting nowhere.", name=name)
    outbox.add(db, attempt.agent, Notice("stalled", since, title, "bad", say("Needs you"), headline, blocks, name))


def not_live(db: Session, agent: str, zone: tzinfo) -> None:
    for defect in queries.defects(db, agent):
        if not (since := defect.not_live_since):
            continue
        name = str(defect.subject)
        blocks: list[Block] = [
            Paragraph(
                say(
                    "The stored prompt has the fix, but the conversations since {time} "
                    "show a prompt without it. Customers can still meet the defect.",
                    time=written(since, zone),
                )
            ),
            Paragraph(say("Restart or redeploy the agent, and check that it reads the prompt that the judge does.")),
            Link(say("See the defect"), f"/defects/{defect.id}"),
            Paragraph(say("The defect gets no green until a conversation shows the fix."), small=True),
        ]
        title = say("the fix for {name} is not live", name=name)
        headline = say("{agent} still runs on a prompt without the fix.", agent=agent)
        about = f"{defect.id} {defect.fix_entry_id} {since}"
        outbox.add(db, agent, Notice("not_live", about, title, "bad", say("Needs you"), headline, blocks, name))


def restored(db: Session, agent: str, before: DiaryRow, entry: DiaryRow) -> None:
    blocks = [
        Paragraph(say("If this took out a fix, that defect's next patch waits for approval.")),
        Heading(say("What changed")),
        Diff(diff(before.prompt, entry.prompt)),
        Link(say("See it in the diary"), f"/diary/{entry.id}"),
        *to_undo(before.id),
    ]
    title = say("the prompt was restored")
    headline = say(
        "{agent}'s prompt was {restored} by {person}.", agent=agent, restored=retold(entry.reason), person=entry.author
    )
    outbox.add(db, agent, Notice("restored", entry.id, title, "plain", say("Restored"), headline, blocks))


def out_of_credit(db: Session, agent: str, problem: str) -> None:
    # The last call that was paid for names this outage, so that it is told once and the next one again.
    paid = select(func.max(SpendRow.id)).where(SpendRow.agent == agent, SpendRow.purpose != "replay")
    blocks: list[Block] = [
        Paragraph(say("Add credit to the account with the model's provider, or raise its limit.")),
        detail(problem),
        Paragraph(say("Conversations that need the model stay queued, and are checked once there is credit again.")),
        Link(say("See what is unchecked"), "/"),
        Paragraph(say("The next mail about it comes when it works again."), small=True),
    ]
    title = say("checking has stopped: no credit")
    headline = say("The judge's model cannot be called for {agent}.", agent=agent)
    outbox.add(
        db, agent, Notice("out_of_credit", str(db.exec(paid).one()), title, "bad", say("Needs you"), headline, blocks)
    )


def detail(problem: str) -> Paragraph:
    """The words around it must do without it, since the reader may not understand it."""
    return Paragraph(one_line(retold(problem), 600), quoted=True)


def went_wrong(db: Session, agent: str, rule: Rule) -> Iterator[Block]:
    latest = sample(db, agent, rule.subject)
    yield from _exchange(latest)
    yield from _rule(rule, latest)


def _exchange(latest: Sample | None) -> Iterator[Block]:
    if latest:
        yield Heading(say("What went wrong"))
        why = latest.reason and f"{retold(latest.reason)}."
        yield Exchange(latest.customer, latest.said, latest.quote, why, latest.conversation_id, latest.case_digest)


def _rule(rule: Rule, latest: Sample | None) -> Iterator[Block]:
    yield Heading(say("The rule"))
    yield Paragraph(one_line(translated(rule.text), 600))
    if latest:
        how = (
            say_count("Broken {count:,} time.", "Broken {count:,} times.", latest.count)
            if latest.status == "confirmed"
            else say_count(
                "Suspected, but not reviewed, {count:,} time.",
                "Suspected, but not reviewed, {count:,} times.",
                latest.count,
            )
        )
        where = say("The latest, shown above, is from conversation {name}.", name=latest.conversation)
        yield Paragraph(f"{how} {where}", small=True, personal=True)


def to_undo(version: int) -> Iterator[Block]:
    yield Heading(say("To undo it"))
    yield Link(say("Restore version {version} from the diary", version=version), f"/diary/{version}", button=False)
    yield Command(f"restore {version}")


def tested(
    db: Session,
    prices: Prices,
    rule: Rule,
    attempt: AttemptRow,
    boundaries: int,
    heading: str,
    link: Link,
    steps: Iterable[Block],
) -> Iterator[Block]:
    """The mistake, the change and the result come first, to fit on a phone's first screen. What is long comes last."""
    assert attempt.verdict
    verdict, latest, pair = attempt.verdict, sample(db, attempt.agent, rule.subject), telling(db, attempt)
    if latest and pair and latest.case_digest not in (None, pair.stored.digest):
        latest = None  # A notice's row names one case, by which its words are found and erased.
    tone: Tone = "good" if verdict.verdict == "proved" else "plain"
    after = Figure(say("After"), out_of(verdict.after), say("replays failed"), tone)
    yield from _exchange(latest)
    yield Heading(heading)
    yield Diff(diff(attempt.base, attempt.candidate))
    yield Figures([Figure(say("Before"), out_of(verdict.before), after.note, "bad"), after])
    yield link
    yield from _rule(rule, latest)
    yield Heading(say("The test, on a copy"))
    chance = "" if verdict.p_value is None else f" ({_chance(verdict.p_value)})"
    words = {"proved": say("Proved"), "improved": say("Improved"), "unproved": say("Unproved")}
    yield Paragraph(f"{words[verdict.verdict]}: {retold(verdict.reason)}{chance}.", small=True)
    yield Paragraph(say("It cost {cost}.", cost=_cost(db, prices, attempt)), small=True)
    yield Heading(say("What the verdict covers"))
    yield Paragraph(" ".join(coverage(db, attempt, boundaries)), small=True)
    yield from steps
    if pair:
        yield comparison(attempt.plan, pair)
        yield Link(say("Read every replay in full"), f"/attempts/{attempt.id}", button=False)


def _chance(p_value: float) -> str:
    return say("p = {chance:.2g}", chance=p_value) if p_value >= 0.001 else say("p < {chance:.3f}", chance=0.001)


def out_of(count: Count) -> str:
    return say("{failed} of {all}", failed=count.failed, all=count.of)


def _cost(db: Session, prices: Prices, attempt: AttemptRow) -> str:
    since = select(func.max(AttemptRow.id)).filter_by(defect_id=attempt.defect_id)
    since = since.where(col(AttemptRow.state).in_([AttemptState.PUBLISHED, AttemptState.APPLIED]))
    earlier = db.exec(since.where(AttemptRow.id != attempt.id)).one() or 0
    tried = db.exec(select(AttemptRow).where(AttemptRow.defect_id == attempt.defect_id, AttemptRow.id > earlier)).all()
    own, whole = (money_of(prices, some).after(cost_of(db, some)) for some in ([attempt], tried))
    refused = sum(row.state is AttemptState.REFUSED for row in tried if row.id != attempt.id)
    if len(tried) < 2:
        return own
    others = (
        say_count(
            "{count:,} earlier attempt that the gate refused",
            "{count:,} earlier attempts that the gate refused",
            refused,
        )
        if refused == len(tried) - 1
        else say_count("{count:,} earlier attempt", "{count:,} earlier attempts", len(tried) - 1)
    )
    return say("{own}. With {others}, the fix has cost {all}", own=own, others=others, all=whole)
