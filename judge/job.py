"""One stretch of work on one agent: where it stores, what it has spent, and what went wrong."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import structlog
from sqlalchemy import bindparam
from sqlmodel import Session, update

from boundaries.schema import Boundary
from judge.clock import Clock
from judge.errors import Stopping
from judge.kinds.prices import Prices
from judge.models.meter import Meter
from judge.records.bills import KINDS, UNREPORTED, tokens_in
from judge.store.database import Store
from judge.store.tables.core import SpendRow

log = structlog.get_logger()

# Built once, since it runs for each verdict, and building a query takes longer than running it.
_SAME_SPEND: dict[str, object] = {name: bindparam(f"own_{name}") for name in ("id", "agent", "purpose", "model")}
_ADD_SPEND = (
    update(SpendRow)
    .filter_by(**_SAME_SPEND)
    .values({name: getattr(SpendRow, name) + bindparam(f"own_{name}") for name in ("tokens", *KINDS, UNREPORTED)})
)

Progress = Callable[[int, int], None]
"""Is told how many are done, of how many."""


def unwatched(done: int, of: int) -> None:
    pass


@dataclass(frozen=True)
class Job:
    agent: str
    store: Store
    now: Clock
    meter: Meter = field(default_factory=Meter)
    stopping: threading.Event = field(default_factory=threading.Event)
    pulse: Callable[[], None] = field(default=lambda: None)
    """Records that the work goes on."""
    problems: list[str] = field(default_factory=list)
    """What could not be done."""
    failing: dict[str, str] = field(default_factory=dict)
    """The problems that stop a whole part, by that part."""
    worked: set[str] = field(default_factory=set)
    """Of the parts that not every round tries, those that were seen to work."""
    edited: Callable[[Boundary | None], str | None] = field(default=lambda _: None)
    """Reads the config again, and says how it, or this boundary, has changed since the work began."""
    _spend_rows: dict[tuple[str, str], tuple[int, datetime]] = field(default_factory=dict)

    @property
    def prices(self) -> Prices:
        return self.meter.purse.prices

    def begin(self) -> AbstractContextManager[Session]:
        return self.store.begin()

    def problem(self, message: object, part: str | None = None) -> None:
        if part:
            self.failing.setdefault(part, str(message))
        if str(message) not in self.problems:
            self.problems.append(str(message))
            log.warning("problem", problem=str(message))

    def safe_point(self) -> None:
        self.pulse()
        if self.stopping.is_set():
            raise Stopping

    def save_spend(self, db: Session) -> None:
        """In one row a minute for each purpose, since every cap and page adds up the day's rows."""
        for (purpose, model), bill in self.meter.take_unsaved().items():
            counts = {"tokens": tokens_in(bill)} | {kind: bill[model, kind] for kind in (*KINDS, UNREPORTED)}
            number, at = self._spend_rows.get((purpose, model), (0, None))
            own = {"agent": self.agent, "purpose": purpose, "model": model}
            if at and abs(self.now() - at) < timedelta(minutes=1):
                given = {f"own_{name}": value for name, value in {**own, **counts, "id": number}.items()}
                if db.connection().execute(_ADD_SPEND, given).rowcount:
                    continue
            db.add(row := SpendRow(agent=self.agent, at=self.now(), purpose=purpose, model=model, **counts))
            db.flush()
            self._spend_rows[purpose, model] = row.id, row.at
