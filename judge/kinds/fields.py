"""Types of value that several tables of the config share."""

import re
import shlex
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from boundaries.settings import Text, expanded

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_SPAN = r"(\d{1,6}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?"


def _duration(written: object) -> timedelta:
    text = str(written).strip().lower()
    seconds = sum(float(amount) * _SECONDS[unit[0]] for amount, unit in re.findall(_SPAN, text))
    if not re.fullmatch(f"(?:{_SPAN})+", text) or not 1 <= seconds <= 366 * 86400:
        raise ValueError(f'cannot be {written!r}; write a span of a second to a year, such as "1h" or "30m"')
    return timedelta(seconds=seconds)


def read_since(written: object) -> datetime | timedelta:
    try:
        if not isinstance(written, date) and not re.match(r"\s*\d{4}-", str(written)):
            return _duration(written)
        day = written if isinstance(written, date) else datetime.fromisoformat(str(written).strip())
    except ValueError:
        raise ValueError(f'cannot be {written!r}; write a date such as 2026-03-17, or a span such as "30d"') from None
    moment = day if isinstance(day, datetime) else datetime.combine(day, time())
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", ""), expanded(path))


def _url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError('must be a URL such as "https://api.example.com/v1"')
    if parts.username or parts.password or parts.query:
        raise ValueError("must hold no password or query; put the key in the variable that `api_key_env` names")
    return url


def _address(address: str) -> str:
    mailbox = r"[^\s<>@,;]+@[^\s<>@,;]+"
    if not re.fullmatch(rf"{mailbox}|[^<>@\r\n]*<{mailbox}>", address):
        raise ValueError(f'{address!r} is not one address; write "owner@example.com", and several as a list')
    return address


def _zone(name: str) -> str:
    if known := next((zone for zone in available_timezones() if zone.lower() == name.lower()), None):
        return known
    raise ValueError(f'cannot be {name!r}; write a time zone such as "Europe/Rome"')


Address = Annotated[Text, AfterValidator(_address)]
Argv = Annotated[
    tuple[str, ...], BeforeValidator(lambda written: shlex.split(written) if isinstance(written, str) else written)
]
"""A program and its arguments, as a list or as one line."""
Count = Annotated[int, Field(ge=0)]
Duration = Annotated[timedelta, BeforeValidator(_duration)]
LocalPath = Annotated[Path, AfterValidator(_beside_config)]
Seconds = Annotated[float, Field(gt=0)]
Since = Annotated[datetime | timedelta, BeforeValidator(read_since)]
Url = Annotated[Text, AfterValidator(_url)]
Variable = Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]
"""The name of an environment variable."""
Zone = Annotated[Text, AfterValidator(_zone)]
