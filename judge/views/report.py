"""An agent's report for a period, as figures and in words."""

from datetime import date, timedelta

from judge.agent import Judge
from judge.errors import Invalid
from judge.notices.report import worded
from judge.records.notices import Notice
from judge.records.report import Report
from judge.tracking.report import work_out
from judge.views.common import names
from judge.wording import speaking

MOST_DAYS, EARLIEST = 366, date(2000, 1, 1)


def report(judge: Judge, agent: str | None = None, days: int = 7, until: date | None = None) -> Report:
    """Of so many days, of which `until` or today is the last. The only agent needs no name."""
    config, now, (name, *others) = judge.config, judge.clock(), names(judge, agent)
    today = now.astimezone(config.zone).date()
    if others:
        raise Invalid(f"a report is about one agent; choose from {', '.join([name, *others])}")
    if not 1 <= days <= MOST_DAYS:
        raise Invalid(f"a report covers 1 to {MOST_DAYS} days, and not {days}")
    if not EARLIEST <= (until := until or today) <= today:
        raise Invalid(f"a report cannot end on {until}; give a day from {EARLIEST} to {today}")
    with judge.store.begin() as db, speaking(config.language_of(name)):
        return work_out(db, config, name, until - timedelta(days=days - 1), until, now)


def in_words(figures: Report) -> Notice:
    with speaking(figures.language):
        return worded(figures)
