"""The owner's database: source `sql`, and the queries that supply facts and bookings."""

from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, model_validator

from boundaries.bookings import Booking, Bookings
from boundaries.settings import AnyCase, Settings, Text
from connectors.protocols import ConnectorError, Source
from connectors.service import secret
from connectors.tables import lookups
from connectors.tables.columns import BOOKINGS, MESSAGES, Usual, check_fields
from connectors.tables.database import Query, one_select, parse_url, secrets_in
from connectors.tables.rows import Origin
from connectors.tables.sql_source import SqlSource
from judge.kinds.fields import Duration, Variable
from judge.kinds.files import HintKeys
from judge.kinds.kind import BookingsSettings, Context, LiveSourceSettings
from judge.text import digest


def _no_password(url: str) -> str:
    if secrets_in(parse_url(url)):
        raise ValueError("must hold no password; put the whole URL in the variable that `url_env` names")
    return url


def _fields_of(usual: Usual, mapping: dict[str, str]) -> dict[str, str]:
    check_fields(mapping, usual)
    return mapping


class QuerySettings(Settings):
    kind: Annotated[Literal["sql"], AnyCase] = "sql"
    url: Annotated[Text, AfterValidator(_no_password)] | None = None
    url_env: Variable | None = None
    query: Annotated[Text, AfterValidator(one_select)]
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60
    _folder: Path = PrivateAttr(Path())

    @model_validator(mode="after")
    def _one_url(self, info: ValidationInfo) -> Self:
        if (self.url is None) == (self.url_env is None):
            raise ValueError("needs one of `url_env`, a variable that holds the database's URL, and `url`")
        self._folder = Path((info.context or {}).get("folder", ""))
        return self

    def connect(self) -> Query:
        try:
            url = parse_url(self.url or secret(self.url_env or "", "the database's URL"))
        except ValueError as error:
            raise ConnectorError(f"{self.url_env} {error}") from None
        return Query(url, self._folder, self.query, self.timeout)


class FactsQuery(QuerySettings):
    def fetch(self) -> list[str]:
        return lookups.facts(self.connect())


class BookingsQuery(QuerySettings, BookingsSettings):
    columns: Annotated[dict[str, Text], AfterValidator(partial(_fields_of, BOOKINGS))] = Field(default_factory=dict)
    day_first: bool | None = None

    def fetch(self, zone: ZoneInfo, context: Context) -> Bookings:
        asked_at = context.clock()
        rows = lookups.bookings(self.connect(), self.columns, zone, self.day_first)
        return Bookings((Booking(*row) for row in rows), zone, asked_at)


class SqlSettings(HintKeys, QuerySettings, LiveSourceSettings):
    columns: Annotated[dict[str, Text], AfterValidator(partial(_fields_of, MESSAGES))] = Field(default_factory=dict)
    overlap: Duration = timedelta(days=1)

    @property
    def identity(self) -> str:
        """One query may be put to two databases."""
        return f"sql:{digest(super().identity, self.url_env)}"

    def open(self, context: Context) -> AbstractContextManager[Source]:
        origin = Origin(self.identity, "rows", context.clock(), is_file=False)
        return nullcontext(SqlSource(self.connect(), self.hints, origin, self.start(context), self.overlap))
