"""Tell: gather the round's notices, and send what the outbox holds."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context

from connectors.protocols import OutOfCredit
from judge.checking.checker import Checker
from judge.config import Config
from judge.errors import Busy
from judge.job import Job
from judge.notices import delivery, digest, news, outages, outbox, reminders, report, set_aside, worse
from judge.notices.channels import posting
from judge.records.parts import Part
from judge.wording import speaking


def tell_of_round(job: Job, config: Config, checker: Checker, aside: str = "") -> None:
    """First, the news that only time brings. A fault in it must not hold back the mail of a publish.

    `aside` is the mistake in a broken config, where the round's problems had to leave it out.
    """
    try:
        with job.begin() as db:
            outages.note_round(db, job, config)
            if aside:
                outbox.put_aside(db, job.agent, "outage", aside)
        with job.begin() as db:
            news.not_live(db, job.agent, config.zone)
            set_aside.report(db, job.agent, job.now())
            set_aside.report_slow_patterns(db, job.agent, checker)
            worse.warn(db, job.agent, checker, job.now(), config.zone)
            reminders.remind(db, job.agent, config.email, job.now(), config.zone)
            digest.sum_up(db, job, config)
        with job.begin() as db:
            report.mail_weekly(db, config, job.agent, job.now())
    finally:
        tell(job, config)


def tell_of_no_round(job: Job, config: Config, problem: str) -> None:
    """For a round that could not open the agent."""
    with suppress(Busy), job.store.lock(job.agent), speaking(config.language_of(job.agent)):
        with job.begin() as db:
            outages.note(db, job, {Part.SETUP: problem}, config.zone, works=lambda _: False)
        tell(job, config)


def tell(job: Job, config: Config) -> None:
    with job.begin() as db:
        if isinstance(job.meter.stopped, OutOfCredit):
            job.save_spend(db)
            news.out_of_credit(db, job.agent, str(job.meter.stopped))
        outbox.gather(db, config, job.agent, job.now())
        posting.drop_unwanted(db, config, job.agent)
    channels = config.channels_of(job.agent).values()
    # Side by side, so that none waits for another that is slow.
    with ThreadPoolExecutor(len(channels) or 1, "channel") as pool:
        posts = [pool.submit(copy_context().run, posting.post_queued, job, config, one) for one in channels]
        delivery.send(job, config)
    for posted in posts:
        posted.result()
