"""Vapi's prompts are Liquid templates. They are rendered with no access to files, within limits, at a given time."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.parser import parse  # type: ignore[import-untyped]
from liquid import Environment
from liquid.exceptions import LiquidError

from connectors import variables
from connectors.protocols import ModelError
from connectors.secret_values import is_secret
from connectors.vapi.values import NOT_TEXT

_CLOCK = {
    "now": "%b %-d, %Y, %-I:%M %p UTC",
    "date": "%b %-d, %Y",
    "time": "%-I:%M %p",
    "month": "%B",
    "day": "%-d",
    "year": "%Y",
}


class _Sandbox(Environment):
    loop_iteration_limit = 10_000
    local_namespace_limit = 1_000_000
    output_stream_limit = 2_000_000
    # As LiquidJS has them.
    suppress_blank_control_flow_blocks = False
    logical_not_operator = True


def render(template: str, values: Mapping[str, str], now: datetime) -> str:
    if "{{" not in template and "{%" not in template:
        return template
    now = now.astimezone(UTC)
    liquid = _Sandbox(strict_filters=False)
    liquid.add_filter(
        "date", lambda value, form="%A, %B %-d, %Y at %-I:%M %P %z", zone=0: _date(value, form, zone, now)
    )
    liquid.add_filter("json", lambda value: json.dumps(value, ensure_ascii=False, default=str))
    scope: dict[str, Any] = {name: now.strftime(form) for name, form in _CLOCK.items()} | _nested(values)
    scope |= {name: f"{{{{{name}}}}}" for name in variables.names(template) if is_secret(name)}
    try:
        return liquid.from_string(_without_prose(template, liquid)).render(scope)
    except LiquidError as error:
        raise ModelError(
            f"the prompt is no Liquid that can be rendered ({type(error).__name__}); check its tags"
        ) from None


def shown(template: str, values: Mapping[str, str], now: datetime) -> Iterator[tuple[str, str]]:
    """What the clock and the filters put into the prompt, so that a judge of a replay sees it too."""
    for name in sorted(variables.names(template) - values.keys()):
        with suppress(ModelError):
            if ("|" in name or name in _CLOCK) and (text := render(f"{{{{{name}}}}}", values, now)):
                yield name, text


def _without_prose(template: str, liquid: Environment) -> str:
    """Owners write `{{first name}}` or JSON between braces, which must not cost the whole prompt."""

    def kept(found: re.Match[str]) -> str:
        try:
            liquid.from_string(found[0])
        except LiquidError:
            return f"{{% raw %}}{found[0]}{{% endraw %}}"
        return found[0]

    return re.sub(r"(?s)\{%-?\s*raw\b.*?endraw\s*-?%\}|\{\{.{0,2000}?\}\}", kept, template)


def _nested(values: Mapping[str, str]) -> dict[str, Any]:
    scope: dict[str, Any] = {}
    typed = values.get(NOT_TEXT, "").split("\n")
    for name, text in values.items():
        *path, last = name.split(".")
        table = scope
        for key in path:
            table = inner if isinstance(inner := table.setdefault(key, {}), dict) else {}
        table[last] = text
        with suppress(ValueError):
            table[last] = json.loads(text) if name in typed else text
    return scope


def _date(value: object, form: object, zone: object, now: datetime) -> str:
    """LiquidJS's, which takes a zone's name or its minutes behind UTC."""
    text = str(value)
    try:
        if text in ("now", "today"):
            moment = now
        elif re.fullmatch(r"\d+(\.\d+)?", text):
            moment = datetime.fromtimestamp(float(text), UTC)
        else:
            moment = parse(text, default=now.replace(hour=0, minute=0, second=0, microsecond=0))
        where: tzinfo = timezone(-timedelta(minutes=zone)) if isinstance(zone, int) else ZoneInfo(str(zone))
        return moment.astimezone(where).strftime(str(form).replace("%s", str(int(moment.timestamp()))))
    except (ValueError, OverflowError, KeyError, OSError):
        return text
