"""Bookings of kind `ical`. The libraries load only when a calendar is read."""

from datetime import timedelta
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from boundaries.bookings import Booking, Bookings, Extent
from boundaries.settings import Text
from connectors.ical.feed import Copy, feed_url, from_file, from_url
from connectors.protocols import ConnectorError
from connectors.service import secret
from judge.kinds.fields import Duration, LocalPath, Variable
from judge.kinds.kind import BookingsSettings, Context


def _feed(written: str) -> str:
    feed_url(written)
    return written


def _no_url(written: object) -> object:
    if "://" in str(written):
        raise ValueError("is a URL; put it in the variable that `url_env` names")
    return written


class IcalSettings(BookingsSettings):
    path: Annotated[LocalPath, BeforeValidator(_no_url)] | None = None
    url: Annotated[Text, AfterValidator(_feed)] | None = Field(None, repr=False)
    url_env: Variable | None = None
    delay: Duration = timedelta(hours=6)
    """How long a new booking may take to show in the calendar."""
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if [self.path, self.url, self.url_env].count(None) != 2:
            raise ValueError("needs one of `url_env`, a variable that holds the calendar's URL, `url` and `path`")
        return self

    def fetch(self, zone: ZoneInfo, context: Context) -> Bookings:
        from connectors.ical.events import read_diary

        now = context.clock()
        diary = read_diary(self._copy(context), zone, now)
        made = (Booking(e.guests, e.start, e.notes, e.changed_at, e.cancelled) for e in diary.events)
        return Bookings(made, zone, now, Extent(min(diary.written_at, now - self.delay), diary.first, diary.last))

    def _copy(self, context: Context) -> Copy:
        if self.path:
            return from_file(self.path)
        try:
            url = feed_url(self.url or secret(self.url_env or "", "the calendar's URL"))
        except ValueError as error:
            raise ConnectorError(f"{self.url_env} {error}") from None
        return from_url(url, self.timeout, context.clock())
