"""An agent's report. It gets forwarded, so it holds no id, no name of a boundary and no word of a customer's."""

from datetime import date, datetime
from enum import StrEnum, auto
from typing import Literal

from boundaries.schema import Severity
from connectors.conversation import Record


class Period(Record):
    """Its conversations are `clean`, `with_defect`, `in_doubt` or `unchecked`. Both of its days belong to it."""

    since: date
    until: date
    conversations: int
    checked: int
    clean: int
    with_defect: int
    in_doubt: int
    unchecked: int
    share: float | None
    """The clean ones of all, so that an outage cannot raise it. None if not one was checked."""


class Broken(Record):
    rule: str
    severity: Severity | None
    times: int
    conversations: int


class Outcome(StrEnum):
    HELD = auto()
    HOLDING = auto()
    UNTRIED = auto()
    CAME_BACK = auto()
    NOT_LIVE = auto()
    REMOVED = auto()
    CLOSED = auto()


class Fix(Record):
    rule: str
    at: datetime
    outcome: Outcome


Wait = Literal["approval", "answer", "review", "proposal", "fix"]


class Waiting(Record):
    rule: str
    waits_for: Wait
    since: datetime | None


class Report(Record):
    """Fixes, what waits, and the last four fields are as they stood at `made_at`."""

    agent: str
    language: str
    timezone: str
    made_at: datetime
    period: Period
    before: Period
    weeks: list[Period]
    found: list[Broken]
    fixed: list[Fix]
    waiting: list[Waiting]
    unreadable: int
    not_judged: list[str]
    has_outage: bool
    last_round: datetime | None
