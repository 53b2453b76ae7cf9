"""How often a boundary was broken for each occasion: day by day, and by the conditions of the conversation."""

from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from sqlalchemy import literal
from sqlmodel import Session, col, select

from judge.intake.versions import OVERRIDDEN
from judge.store.tables.core import CheckRow, DefectRow, FindingRow
from judge.store.tables.search import ListingRow
from judge.views.common import VersionNumbers, View

DAYS = 60
MOST_CHECKS = 10_000
"""A busier agent's period is cut short, which keeps the page quick and the figures exact."""
_FEWEST_DAYS, _HOURS_IN_A_BAND, _MOST_VALUES = 7, 4, 6
_CONDITIONS = ("channel", "language", "hour", "version")

Tally = dict[str, Counter[Any]]


class Rate(View):
    broken: int
    occasions: int
    rate: float | None


class DayRate(Rate):
    day: date


class ConditionRate(Rate):
    value: str | None


class Rates(View):
    days: list[DayRate]
    conditions: dict[str, list[ConditionRate]]
    earlier: date | None
    later: date | None


def rates(db: Session, defect: DefectRow, until: date, today: date, zone: tzinfo) -> Rates:
    end = datetime.combine(until + timedelta(days=1), time(), zone)
    start = end - timedelta(days=DAYS)
    times = select(CheckRow.at).where(CheckRow.agent == defect.agent, CheckRow.at < end)
    if cut := db.exec(times.order_by(col(CheckRow.at).desc()).offset(MOST_CHECKS).limit(1)).first():
        start = max(start, cut + timedelta(microseconds=1))
    has_earlier = db.exec(times.where(CheckRow.at < start).limit(1)).first() is not None
    count = col(CheckRow.occasions)[defect.boundary or ""].as_integer()
    occasions = _tally(db, CheckRow, count, defect.agent, start, end, zone)
    own = FindingRow.boundary == defect.boundary, FindingRow.status == "confirmed"
    broken = _tally(db, FindingRow, literal(1), defect.agent, start, end, zone, *own)

    def rate(key: str, value: object) -> Rate:
        # A rule can be broken where no occasion was counted, and that was an occasion too.
        failed, of = broken[key][value], max(occasions[key][value], broken[key][value])
        return Rate(broken=failed, occasions=of, rate=failed / of if of else None)

    first = start.astimezone(zone).date()
    if not has_earlier:
        first = max(first, min([until - timedelta(_FEWEST_DAYS - 1), *occasions["day"], *broken["day"]]))
    days = [first + timedelta(days=number) for number in range((until - first).days + 1)]
    conditions = {}
    for key in _CONDITIONS:
        values = sorted({*occasions[key], *broken[key]}, key=lambda v: (-broken[key][v], -occasions[key][v], str(v)))
        if key == "version":
            values.sort(key=lambda version: -version if isinstance(version, int) else 0)
        elif key == "hour":
            values.sort()
        conditions[key] = [ConditionRate.build(rate(key, v), value=_named(key, v)) for v in values[:_MOST_VALUES]]
    return Rates(
        days=[DayRate.build(rate("day", day), day=day) for day in days],
        conditions=conditions,
        earlier=first - timedelta(days=1) if has_earlier else None,
        later=min(until + timedelta(DAYS), today) if until < today else None,
    )


def _tally(
    db: Session,
    table: type[CheckRow] | type[FindingRow],
    count: Any,
    agent: str,
    start: datetime,
    end: datetime,
    zone: tzinfo,
    *where: Any,
) -> Tally:
    query = select(table.at, table.prompt_version).add_columns(col(ListingRow.channel), col(ListingRow.language), count)
    query = query.outerjoin(ListingRow, col(ListingRow.conversation_id) == table.conversation_id)
    tally: Tally = defaultdict(Counter)
    query = query.where(col(table.agent) == agent, col(table.at) >= start, col(table.at) < end, count > 0, *where)
    alike: Counter[tuple[Any, ...]] = Counter()
    numbers = VersionNumbers(db, agent)
    for at, digest, channel, language, number in db.connection().execute(query).all():
        local, version = at.astimezone(zone), digest if digest == OVERRIDDEN else numbers.of(digest, at)
        alike[local.date(), channel, language, local.hour // _HOURS_IN_A_BAND * _HOURS_IN_A_BAND, version] += number
    for values, number in alike.items():
        for key, value in zip(("day", *_CONDITIONS), values, strict=True):
            tally[key][value] += number
    return tally


def _named(key: str, value: Any) -> str | None:
    """None when it is not known."""
    if key == "hour":
        return f"{value:02}:00–{value + _HOURS_IN_A_BAND:02}:00"
    if key == "version" and value:
        return "Its own prompt" if value == OVERRIDDEN else f"Version {value}"
    return str(value) if value else None
