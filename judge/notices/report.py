"""The report in words, and its weekly mail. The page, the text and the mail all show these same blocks."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date
from sqlmodel import Session, col, select

from judge.clock import written
from judge.config import Config
from judge.notices import outbox
from judge.records.notices import Bar, Block, Chart, Figure, Figures, Heading, Item, Notice, Paragraph, Tone
from judge.records.report import Fix, Outcome, Period, Report
from judge.store.tables.core import RoundRow
from judge.tracking.report import work_out
from judge.wording import number, say, say_count, spoken

_LISTED, _GREEN_FROM = 20, 0.9


def mail_weekly(db: Session, config: Config, agent: str, now: datetime) -> None:
    """Of Monday to Sunday, in the first round after. A week that ended before the judge began has none."""
    if not config.email or not config.email.weekly_report:
        return
    today = now.astimezone(config.zone).date()
    until = today - timedelta(days=today.isoweekday())
    began = db.exec(select(RoundRow.started_at).filter_by(agent=agent).order_by(col(RoundRow.id)).limit(1)).first()
    if began and began.astimezone(config.zone).date() <= until and not outbox.has(db, agent, "report", until):
        # It has a mail to itself, since other news quotes customers and would be forwarded with it.
        outbox.gather(db, config, agent, now)
        outbox.add(db, agent, worded(work_out(db, config, agent, until - timedelta(days=6), until, now)))
        outbox.gather(db, config, agent, now)


def worded(report: Report) -> Notice:
    """In the language that is being spoken."""
    period, zone = report.period, ZoneInfo(report.timezone)
    days = say("{first} to {last}", first=written(period.since, zone), last=written(period.until, zone))
    gaps, is_good = list(_gaps(report, zone)), (period.share or 0) >= _GREEN_FROM
    blocks: list[Block] = [
        Paragraph(_summary(period)),
        Figures(
            [
                Figure(say("Checked"), number(period.checked), say("of {count:,}", count=period.conversations)),
                Figure(say("No defect"), _share(period), _compared(report.before), "good" if is_good else "plain"),
                Figure(
                    say("With a defect"),
                    number(period.with_defect),
                    say("of {count:,}", count=period.conversations),
                    "bad" if period.with_defect else "plain",
                ),
            ]
        ),
        Heading(say("Share with no defect, week by week")),
        Chart([_bar(week) for week in report.weeks], (say("No defect"), say("With a defect"), say("Not known"))),
        Paragraph(say("Each week is named by its first day. A week with nothing checked is left empty."), small=True),
        *_section(
            say("What was found"),
            list(_found(report)),
            say("No rule was seen to be broken.")
            if period.checked
            else say("Nothing was checked, so nothing is known."),
        ),
        *_section(
            say("What was fixed, and whether it held"),
            [_fix(one, zone) for one in report.fixed],
            say("No fix was made."),
        ),
        *_section(say("What waits"), list(_waiting(report, zone)), say("Nothing waits.")),
        *_section(say("What could not be checked"), gaps, say("Everything that came in was checked.")),
        Paragraph(
            say(
                "A defect is a confirmed breach of one of the agent's rules. A conversation that was not fully checked "
                "never counts as free of defects. Fixes and what waits are as they stood on {time}.",
                time=written(report.made_at, zone),
            ),
            small=True,
        ),
    ]
    title, headline = say("report, {days}", days=days), say("How {agent} did", agent=report.agent)
    return Notice("report", str(period.until), title, "plain", say("Report, {days}", days=days), headline, blocks)


def _summary(period: Period) -> str:
    if not period.conversations:
        return say("No conversation came in.")
    had = say_count("It had {count:,} conversation.", "It had {count:,} conversations.", period.conversations)
    clean = say_count("{count:,} passed every check.", "{count:,} passed every check.", period.clean)
    return f"{had} {clean if period.checked else say('None was checked.')}"


def _short(day: date) -> str:
    return format_date(day, say("d MMM"), spoken())


def _share(period: Period) -> str:
    """Rounded down, so that 100% means all."""
    if period.share is None:
        return "–"
    tenths = 1000 * period.clean // period.conversations
    if 990 < tenths < 1000:
        return say("{share:.1%}", share=tenths / 1000)
    return say("{share:.0%}", share=tenths // 10 / 100)


def _compared(before: Period) -> str:
    return say("(no earlier figure)") if before.share is None else say("(it was {share} before)", share=_share(before))


def _bar(week: Period) -> Bar:
    if week.share is None:
        note = say("nothing checked") if week.conversations else say("no conversations")
        return Bar(_short(week.since), _share(week), note, ())
    counts = (week.clean, week.with_defect, week.in_doubt + week.unchecked)
    note = say("{some:,} of {all:,}", some=week.clean, all=week.conversations)
    return Bar(_short(week.since), _share(week), note, [count / week.conversations for count in counts])


def _section(heading: str, items: Sequence[Item], empty: str) -> Iterator[Block]:
    yield Heading(heading)
    yield from items[:_LISTED] if items else [Paragraph(empty)]
    if more := len(items[_LISTED:]):
        yield Paragraph(say("And {count} more.", count=more), small=True)


def _found(report: Report) -> Iterator[Item]:
    tags = {"critical": say("Critical"), "serious": say("Serious"), "minor": say("Minor"), None: say("Earlier")}
    for one in report.found:
        where = say_count("{count:,} conversation", "{count:,} conversations", one.conversations)
        note = say_count(
            "This rule was broken once, in {where}.",
            "This rule was broken {count:,} times, in {where}.",
            one.times,
            where=where,
        )
        yield Item(tags[one.severity], "bad" if one.severity in ("critical", "serious") else "plain", one.rule, note)


def _fix(fix: Fix, zone: ZoneInfo) -> Item:
    words: dict[Outcome, tuple[str, Tone, str]] = {
        Outcome.HELD: (say("Held"), "good", say("Later conversations show that the defect is gone.")),
        Outcome.HOLDING: (say("Holding"), "good", say("The rule has been kept since, and is still being watched.")),
        Outcome.UNTRIED: (say("Too early"), "plain", say("No checked conversation has put it to the test yet.")),
        Outcome.CAME_BACK: (say("Came back"), "bad", say("The defect has been seen again since.")),
        Outcome.NOT_LIVE: (say("Not live"), "bad", say("The agent still runs without the fix.")),
        Outcome.REMOVED: (say("Removed"), "bad", say("The fix has since been taken out.")),
        Outcome.CLOSED: (say("Closed"), "plain", say("It is no longer followed.")),
    }
    tag, tone, news = words[fix.outcome]
    return Item(tag, tone, fix.rule, say("Fixed on {day}. {news}", day=_day(fix.at, zone), news=news))


def _waiting(report: Report, zone: ZoneInfo) -> Iterator[Item]:
    words = {
        "approval": (say("Decision"), say("A tested fix waits for the owner.")),
        "answer": (say("Question"), say("A question waits for the owner.")),
        "review": (say("In review"), say("A tested fix waits to be merged.")),
        "proposal": (say("Proposal"), say("The owner can accept it or turn it down.")),
        "fix": (say("Open"), say("The defect has no working fix yet.")),
    }
    for one in report.waiting:
        tag, note = words[one.waits_for]
        since = " " + say("Since {day}.", day=_day(one.since, zone)) if one.since else ""
        yield Item(tag, "plain" if one.waits_for == "fix" else "waiting", one.rule, note + since)


def _gaps(report: Report, zone: ZoneInfo) -> Iterator[Item]:
    period, last = report.period, report.last_round
    if not last or last.astimezone(zone).date() < period.until - timedelta(days=1):
        since = say("The last check was on {day}.", day=_day(last, zone)) if last else say("No check has run yet.")
        yield Item(say("Stopped"), "bad", say("Conversations may be missing from this report."), since)
    elif report.has_outage:
        note = say("A part of the judge is not working.")
        yield Item(say("Outage"), "bad", say("Conversations may be missing from this report."), note)
    elif not period.conversations:
        note = say("If the agent had customers, their conversations did not reach the judge.")
        yield Item(say("Silent"), "bad", say("No conversation came in."), note)
    for count, tag, note in (
        (
            period.conversations - period.checked,
            say("Not checked"),
            say("The check is still to come, or could not be finished."),
        ),
        (period.in_doubt, say("In doubt"), say("A rule may have been broken, and nothing has settled that.")),
    ):
        if count:
            yield Item(tag, "waiting", say_count("{count:,} conversation", "{count:,} conversations", count), note)
    if report.unreadable:
        what = say_count("{count:,} file or record", "{count:,} files or records", report.unreadable)
        yield Item(say("Unreadable"), "waiting", what, say("Any conversations there are missing from these figures."))
    for rule in report.not_judged:
        yield Item(say("Not judged"), "plain", rule, say("This rule cannot be judged as things are set up."))


def _day(at: datetime, zone: ZoneInfo) -> str:
    return written(at.astimezone(zone).date(), zone)
