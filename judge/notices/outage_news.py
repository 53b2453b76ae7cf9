"""What the owner reads of an outage: what has stopped, what to do about it, and that it is over."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo

from judge.clock import written
from judge.notices.news import detail
from judge.records.notices import Block, Command, Heading, Link, Notice, Paragraph
from judge.records.parts import Part, named
from judge.store.tables.mail import OutageRow
from judge.text import one_line
from judge.wording import retold, say, say_count

_LISTED = 5


def began(agent: str, outages: Sequence[OutageRow], problems: Mapping[str, str], zone: tzinfo) -> Notice:
    outages = sorted(outages, key=lambda outage: Part.of(outage.part).only_tells)
    first = outages[0]
    blocks: list[Block] = [Paragraph(say("It has not worked since {time}.", time=written(first.since, zone)))]
    for outage in outages[:_LISTED]:
        blocks += [
            Heading(say("Trouble with {part}", part=_name(outage))),
            *map(Paragraph, _meanwhile_and_remedy(Part.of(outage.part))),
            detail(problems[outage.part]),
        ]
    if others := len(outages[_LISTED:]):
        blocks.append(Paragraph(say_count("And {count:,} other part.", "And {count:,} other parts.", others)))
    blocks += [
        Link(say("Open the dashboard"), "/"),
        Paragraph(say("The next mail about it comes when it works again."), small=True),
        Command("doctor", say("To test each part:")),
    ]
    if Part.of(first.part).only_tells:
        title = say("notices do not arrive: trouble with {part}", part=_name(first))
        headline = say("Some notices about {agent} do not arrive.", agent=agent)
    else:
        title = say("the judge cannot work: trouble with {part}", part=_name(first))
        headline = say("The judge cannot do its work for {agent}.", agent=agent)
    return Notice("outage", _about(first), title, "bad", say("Needs you"), headline, blocks)


def ended(agent: str, outages: Sequence[OutageRow], zone: tzinfo) -> Notice:
    blocks: list[Block] = [
        Paragraph(say("The trouble with {part} began on {time}.", part=_name(one), time=written(one.since, zone)))
        for one in outages[:_LISTED]
    ]
    blocks += [Paragraph(say("What had to wait is taken up again.")), Link(say("Open the dashboard"), "/")]
    title = say("working again: {part}", part=_name(outages[0]))
    headline = say("An outage of the judge for {agent} is over.", agent=agent)
    return Notice("recovered", _about(outages[0]), title, "good", say("Recovered"), headline, blocks)


def _about(outage: OutageRow) -> str:
    return f"{outage.since.isoformat()} {outage.part}"


def _name(outage: OutageRow) -> str:
    return one_line(retold(named(outage.part)), 80)


def _meanwhile_and_remedy(part: Part) -> tuple[str, str]:
    unread = say("Its conversations are not read, and no defect turns green.")
    queued = say("Conversations that need the model stay queued.")
    model = say("Ask whoever runs the judge to check the model's key and name, and whether its provider is down.")
    return {
        Part.SETUP: (
            say("Nothing is read, checked or fixed."),
            say("Ask whoever runs the judge to mend the file or setting that is named below."),
        ),
        Part.CONFIG: (
            say("Checks go on with the last good config, and nothing is published."),
            say("Ask whoever runs the judge to mend the latest edit, or to take it back."),
        ),
        Part.ROUND: (
            say("Rounds end early, so conversations may go unchecked."),
            say("Pass this notice on to whoever runs the judge."),
        ),
        Part.MODEL: (queued, model),
        Part.CREDIT: (queued, say("Add credit to the account with the model's provider, or raise its limit.")),
        Part.REPLAYS: (
            say("Conversations are still checked, but no fix is tested and the suite does not run."),
            say("Check that the account behind the agent has credit, and that its key is still valid."),
        ),
        Part.PLATFORM: (
            say("Conversations are still checked, but no fix is tested or published."),
            say("Check that the agent and its prompt are still there, and that the judge may still reach them."),
        ),
        Part.POLICY: (say("What is new in the prompt is not checked until then."), model),
        Part.FACTS: (
            say("Findings that depend on them wait, and no fix is tested."),
            say("Check that the file, sheet or calendar with the facts is still there, and still shared."),
        ),
        Part.SOURCE: (
            unread,
            say("Check that the conversations are still saved in the same place, and that the judge may read them."),
        ),
        Part.UNREAD: (unread, say("Export these files again, or take them out of the folder.")),
        Part.MAIL: (
            say("Mails wait in the outbox, and publishing may wait for them."),
            say("Ask whoever runs the judge to check the addresses, and the account that sends the mail."),
        ),
        Part.CHANNEL: (
            say("Its notices are late or lost, but each is still mailed."),
            say("Ask whoever runs the judge to check that the channel still exists, and that its address is right."),
        ),
    }[part]
