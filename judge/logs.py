"""Logs go to standard error: readable on a terminal, JSON otherwise."""

import logging
import sys

import structlog

from judge.text import no_cards


def _without_cause(_: object, __: str, event: structlog.typing.EventDict) -> structlog.typing.EventDict:
    """Stamina logs the error that it retries after, in which a vendor may echo the key. Its type is enough."""
    if "caused_by" in event:
        event["caused_by"] = str(event["caused_by"]).partition("(")[0]
    return event


def configure(readable: bool | None = None) -> None:
    terminal = sys.stderr.isatty()
    if terminal if readable is None else readable:
        # A traceback with local variables could show a key or a customer's words.
        console = structlog.dev.ConsoleRenderer(
            colors=terminal, sort_keys=False, repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
        )
        last: list[structlog.typing.Processor] = [structlog.processors.TimeStamper("%H:%M:%S"), console]
    else:
        last = [
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ]
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            _without_cause,
            lambda _, __, event: no_cards(event),
            *last,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )
