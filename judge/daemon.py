"""The daemon: a round at the start, then one every `every`, never two at once; and the web server beside them."""

import logging
import signal
from datetime import UTC

import structlog
from apscheduler.schedulers.background import BackgroundScheduler

from judge.agent import Judge
from judge.round import run_round
from judge.store import deliveries
from judge.web.server import listening
from judge.web.webhooks import receivers

log = structlog.get_logger()


def schedule(judge: Judge) -> BackgroundScheduler:
    # APScheduler's own lines are not JSON, and say no more than that a long round made it skip a beat.
    logging.getLogger("apscheduler").setLevel(logging.CRITICAL)
    scheduler = BackgroundScheduler(timezone=UTC)
    # A round takes all that is new since the last, so missed ones fold into one, however late.
    scheduler.add_job(
        _round,
        "interval",
        args=[judge],
        seconds=judge.config.judge.every.total_seconds(),
        next_run_time=judge.clock(),
        coalesce=True,
        max_instances=1,
        misfire_grace_time=None,
    )
    return scheduler


def _round(judge: Judge) -> None:
    try:
        for summary in run_round(judge):
            log.info("round ended", **vars(summary))
        for agent, sources in receivers(judge).items():
            deliveries.prune(judge.store, agent, [source.identity for source in sources], judge.clock())
    except Exception:
        log.exception("round crashed")


def serve(judge: Judge) -> None:
    """Run until SIGTERM or Ctrl-C, which end the round at its next safe point."""
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: judge.stopping.set())
    scheduler = schedule(judge)
    # Webhooks are still taken while the last round winds down.
    with listening(judge) as address:
        agents = [agent.name for agent in judge.config.agents]
        log.info("serving", address=address, every=str(judge.config.judge.every), agents=agents)
        scheduler.start()
        judge.stopping.wait()
        scheduler.shutdown(wait=True)
    log.info("stopped")
