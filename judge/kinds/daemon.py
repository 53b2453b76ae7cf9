"""The tables of the config that all agents share: `[judge]`, `[model]`, `[email]` and `[web]`."""

import re
from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator
from sqlalchemy import URL

from boundaries.settings import (
    OneOrMore,
    Settings,
    SettingsError,
    Text,
    choose_from,
)
from judge.kinds import database
from judge.kinds.endpoint import Endpoint
from judge.kinds.fields import Address, Duration, LocalPath, Url, Variable, Zone
from judge.wording import ENGLISH, languages


def _network(written: str) -> str:
    try:
        return str(ip_network(written, strict=False))
    except ValueError:
        raise ValueError(f'cannot be {written!r}; write an address or a network, such as "10.0.0.0/8"') from None


def _language(written: str) -> str:
    known = {language.lower(): language for language in languages()}
    if not (language := known.get(written.lower().replace("-", "_"))):
        raise ValueError(f"cannot be {written!r}; {choose_from(written, known.values())}")
    return language


REMIND_AFTER = timedelta(days=3)
Network = Annotated[Text, AfterValidator(_network)]
Language = Annotated[Text, AfterValidator(_language)]


class JudgeSettings(Settings):
    data_dir: LocalPath = Field(Path("data"), validate_default=True)
    database_url: Annotated[Text, AfterValidator(database.without_password)] | None = None
    database_url_env: Variable | None = None
    keep_transcripts: Duration | None = None
    every: Duration = timedelta(hours=1)
    agents_at_once: Annotated[int, Field(ge=1, le=64)] = 8
    stalled_after: Duration = timedelta(minutes=30)
    timezone: Zone | None = None
    language: Language = ENGLISH

    @property
    def database(self) -> URL | None:
        """None for SQLite. The environment comes before the file."""
        url = database.from_variable(self.database_url_env or database.VARIABLE)
        if not url and self.database_url:
            return database.postgres_url(self.database_url)
        if not url and self.database_url_env:
            raise SettingsError(f"judge.database_url_env: {self.database_url_env} is not set; put the URL in it")
        return url


class ModelSettings(Endpoint):
    name: Text
    screening: Text | None = None
    review: Text | None = None
    patching: Text | None = None
    max_characters: Annotated[int, Field(ge=4000)] = 200_000
    mask: bool = False


class EmailSettings(Settings):
    sender: Address = Field(alias="from")
    to: Annotated[tuple[Address, ...], OneOrMore, Field(max_length=50)] = ()
    remind_after: Duration = REMIND_AFTER
    digest: Duration | None = None
    weekly_report: bool = False


class WebSettings(Settings):
    host: Text = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8740
    url: Url | None = None
    """Where people reach the dashboard, if that is through a proxy."""
    proxies: Annotated[tuple[Network, ...], OneOrMore] = ()
    """Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""

    @model_validator(mode="after")
    def _plain_prefix(self) -> Self:
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", self.prefix, re.ASCII) or "#" in (self.url or ""):
            raise ValueError('url: its path must be plain letters and digits, as in "https://example.com/judge"')
        return self

    @property
    def prefix(self) -> str:
        return urlsplit(self.url or "").path.rstrip("/")

    @property
    def is_https(self) -> bool:
        return urlsplit(self.url or "").scheme == "https"

    def link(self, path: str = "/") -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        own = f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
        return (self.url or own).rstrip("/") + path
