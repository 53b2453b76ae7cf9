"""How the templates write times, numbers and messages."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from judge.clock import written
from judge.notices.commands import pieces, worded
from judge.text import counted

_UNITS = ((86400, "day"), (3600, "hour"), (60, "minute"))
_DAYS_TOLD_AS_A_SPAN = 30


def _local(context: Context, at: datetime | str) -> datetime:
    return (datetime.fromisoformat(at) if isinstance(at, str) else at).astimezone(context["zone"])


@pass_context
def day(context: Context, at: date) -> str:
    return written(_local(context, at).date() if isinstance(at, datetime) else at, context["zone"], context["now"])


@pass_context
def moment(context: Context, at: datetime | str) -> str:
    return written(_local(context, at), context["zone"], context["now"])


@pass_context
def when(context: Context, at: datetime | str) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(_local(context, at).isoformat(), moment(context, at))


@pass_context
def ago(context: Context, at: datetime) -> Markup:
    """Or, for a time to come, how long until then."""
    seconds = (context["now"] - at).total_seconds()
    span = next((counted(round(abs(seconds) / size), unit) for size, unit in _UNITS if abs(seconds) >= size), None)
    text = "just now" if not span else f"{span} ago" if seconds > 0 else f"in {span}"
    if abs(seconds) > _DAYS_TOLD_AS_A_SPAN * 86400:
        text = f"on {day(context, at)}"
    return Markup('<time datetime="{}" title="{}">{}</time>').format(at.isoformat(), moment(context, at), text)


def percent(share: float) -> str:
    """Rounding never makes "sometimes" read as "never" or "always"."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


@pass_context
def coded(context: Context, text: str) -> Markup:
    """Messages put commands and settings in backticks. A command is shown as the page that does the same."""
    link = Markup('<a href="{}">{}</a>')
    return Markup().join(
        link.format(context["url"](path), words) if path else _settings(words) for words, path in pieces(text)
    )


def _settings(text: str) -> Markup:
    parts = text.split("`") if text.count("`") % 2 == 0 else [text]
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in enumerate(parts))


@pass_context
def sentence(context: Context, text: str) -> Markup:
    first, *_ = (text := text.strip()).split() or [""]
    # A name or a path keeps its case.
    opening = text[:1].upper() if first.rstrip(",:").isalpha() else text[:1]
    shown: Markup = coded(context, opening + text[1:])
    return shown + "." * (worded(text).rstrip("\"”'")[-1:] not in ".!?…")


def by_reason(reasons: dict[str, str]) -> list[tuple[str, list[str]]]:
    """Each reason once, with the names that have it."""
    return [(why, [name for name in reasons if reasons[name] == why]) for why in dict.fromkeys(reasons.values())]


ALL: dict[str, Callable[..., Any]] = {
    **{
        function.__name__: function
        for function in (day, moment, when, ago, percent, coded, sentence, counted, by_reason)
    },
    "worded": worded,
    "number": "{:,}".format,
    "spaced": lambda name: name.replace("_", " ").replace("-", " ").capitalize(),
}
