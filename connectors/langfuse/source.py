"""Source `langfuse`: whole traces, oldest first. The judge joins them by their session.

A session never ends, and an observation can arrive or change long after its start, which is the only time that can be
asked for. So each round lists the last hours again without their text, a thousand rows a request, and compares a
checksum for each few minutes with the stored one. Only the traces of minutes that changed are fetched. Once a day it
does that for the last week, and goes over all before it by whole days.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from pydantic import BaseModel

from connectors.chunks import chunks
from connectors.langfuse.api import Api, Row, TooLarge, any_of
from connectors.langfuse.links import Links
from connectors.protocols import Batch, ConnectorError, Found, Position, Problem
from connectors.service import ignoring
from connectors.sweep import DAY, Sweep, day_of, mark_of, put_off
from connectors.traces.records import read_record
from connectors.traces.values import time_in

PART = "traces"
OUTLINE = "core,basic,time,prompt,trace_context"
"""Every field that tells whose an observation is, and whether it changed."""

_SLOT = 300
_EACH_ROUND, _EACH_DAY = 12 * 3600, 7 * DAY
"""How far back it looks for late observations."""
_OVERLAP = 3600
"""Between two days, so that a trace that crosses from one to the next is seen whole."""
_TRACES_AT_ONCE, _OLD_ROWS_PER_ROUND = 40, 5000


@dataclass(frozen=True)
class Selection:
    """Which of a project's traces are this agent's. Each condition holds if any observation of the trace meets it."""

    names: Sequence[str] = ()
    tags: Sequence[str] = ()
    environments: Sequence[str] = ()
    prompts: Sequence[str] = ()

    def unmet_by(self, row: Row) -> set[str]:
        environment = str(row.get("environment") or "default")
        # Langfuse traces its own evaluators and experiments, which no customer met.
        is_internal = environment.startswith("langfuse-") or environment == "sdk-experiment"
        met = {
            "name": not self.names or trace_name(row) in self.names,
            "tag": not self.tags or any(tag in self.tags for tag in row.get("tags") or ()),
            "environment": environment in self.environments if self.environments else not is_internal,
            "prompt": not self.prompts or row.get("promptName") in self.prompts,
        }
        return {condition for condition, holds in met.items() if not holds}


def trace_name(row: Row) -> str:
    """A trace that was given no name has its root's."""
    is_root = row.get("isRootObservation") or not row.get("parentObservationId")
    return str(row.get("traceName") or (is_root and row.get("name")) or "")


class _Place(BaseModel):
    past: Sweep
    """What lies before `kept_from`."""
    kept_from: int
    settled: int
    """Where the next listing starts."""
    swept: int
    """When it last went back a week."""
    checksums: dict[int, int] = {}
    """By the starts of their slots."""


@dataclass(frozen=True)
class Traces:
    api: Api
    selection: Selection
    since: datetime
    now: datetime

    @cached_property
    def _links(self) -> Links:
        return Links(self.api)

    def parts(self) -> Sequence[str]:
        return [PART]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        now = int(self.now.timestamp())
        since = int(self.since.timestamp())
        past = Sweep(first=since, began=now)
        place = _Place(**{"past": past, "kept_from": since, "settled": since, "swept": now, **(position or {})})
        # Rounded, so that a slot is never listed in part, and found changed for that.
        horizon, week = ((now - back) // _SLOT * _SLOT for back in (_EACH_ROUND, _EACH_DAY))
        # A position can lie ahead if this machine's clock once did.
        if place.settled > now:
            place.past.first, place.settled = min(place.past.first, since), since
            place.kept_from = min(place.kept_from, since)
        if abs(now - place.swept) >= DAY:
            place.settled, place.swept = min(place.settled, max(place.kept_from, week)), now
        start = place.settled
        while True:
            end = (start + DAY) // _SLOT * _SLOT
            # The last stretch reaches a day ahead, in case this machine's clock is behind.
            is_last = end >= horizon
            for found in self._news(place, start, now + DAY if is_last else end + _OVERLAP):
                yield Batch.of(found, part, place.model_dump(mode="json"), self.now)
            place.settled = start = max(start, horizon) if is_last else end
            place.kept_from = max(place.kept_from, min(start, week))
            for slot in [slot for slot in place.checksums if slot + _SLOT <= place.kept_from]:
                place.past.note(max(slot, place.past.first), place.checksums.pop(slot))
            if is_last:
                break
        # Stored first, so that a failure in the past holds up nothing new.
        yield Batch(part, place.model_dump(mode="json"), self.now)
        try:
            for found in self._late(place, now):
                yield Batch.of(found, part, place.model_dump(mode="json"), self.now)
        except ConnectorError as error:
            yield Batch.of([put_off(error)], part, place.model_dump(mode="json"), self.now)

    def _late(self, place: _Place, now: int) -> Iterator[list[Found]]:
        past, before = place.past, place.past.model_copy()
        for stretch in past.stretches(place.kept_from, now, _OLD_ROWS_PER_ROUND):
            traces: dict[str, Counter[int]] = {}
            # A plan may give no access this far back.
            with ignoring(400, 403):
                start = max(past.first, stretch.start - _OVERLAP)
                traces, stretch.listed = self._outline(int(start), int(stretch.end) + _OVERLAP)
            for slot, mark in (entry for slots in traces.values() for entry in slots.items()):
                stretch.add(max(slot, past.first), mark)
            changed = past.changed(stretch)
            wanted = (trace for trace, slots in traces.items() if not changed.isdisjoint(map(day_of, slots)))
            for some in chunks(wanted, _TRACES_AT_ONCE):
                slots_met = [slot for trace in some for slot in traces[trace]]
                yield self._fetch(some, min(slots_met), max(slots_met))
        if past != before:
            yield []

    def _news(self, place: _Place, start: int, end: int) -> Iterator[list[Found]]:
        """A slot's checksum is entered in `place` together with the last of its traces."""
        traces, _ = self._outline(start, end)
        checksums: Counter[int] = Counter()
        for slots in traces.values():
            checksums.update(slots)
        changed = {slot for slot, mark in checksums.items() if place.checksums.get(slot) != mark}
        wanted = sorted((min(slots), trace) for trace, slots in traces.items() if not changed.isdisjoint(slots))
        waiting = Counter(slot for _, trace in wanted for slot in traces[trace])
        for some in chunks((trace for _, trace in wanted), _TRACES_AT_ONCE):
            slots_met = [slot for trace in some for slot in traces[trace]]
            found = self._fetch(some, min(slots_met), max(slots_met))
            waiting.subtract(slots_met)
            place.checksums |= {slot: checksums[slot] for slot in slots_met if not waiting[slot]}
            yield found

    def _outline(self, start: int, end: int) -> tuple[dict[str, Counter[int]], int]:
        """This agent's traces, each with what it adds to the checksum of each slot, and how many rows were listed."""
        traces: defaultdict[str, Counter[int]] = defaultdict(Counter)
        unmet: dict[str, set[str]] = {}
        listed = 0
        only = {"environment": list(self.selection.environments)} if self.selection.environments else {}
        for row in self.api.observations(OUTLINE, 1000, **_between(start, end), **only):
            listed += 1
            if trace := str(row.get("traceId") or ""):
                state = (row.get(key) for key in ("id", "endTime", "updatedAt", "sessionId"))
                traces[trace][_start_of(row) // _SLOT * _SLOT] += mark_of(*state)
                lacks = self.selection.unmet_by(row)
                unmet[trace] = unmet.get(trace, lacks) & lacks
        return {trace: slots for trace, slots in traces.items() if not unmet[trace]}, listed

    def _fetch(self, traces: Sequence[str], first: int, last: int) -> list[Found]:
        among = {"filter": any_of("traceId", traces), **_between(first - DAY, last + DAY)}
        rows: defaultdict[str, list[Row]] = defaultdict(list)
        found: list[Found] = []
        try:
            for row in self.api.observations("core,basic,io,prompt", 250, **among):
                rows[str(row.get("traceId"))].append(row)
        except TooLarge:
            if len(traces) > 1:
                return [item for trace in traces for item in self._fetch([trace], first, last)]
            # Without its text it still takes its place in the session, which is then unchecked.
            rows = defaultdict(list, {traces[0]: list(self.api.observations("core,basic", 1000, **among))})
            found.append(Problem(_where(traces[0]), "stays unchecked, as it is too large for Langfuse to send", "told"))
        for trace in (trace for trace in traces if trace in rows):
            # In one order, since spans are named by their content and must not be stored twice.
            in_order = sorted(rows.pop(trace), key=lambda row: (str(row.get("startTime")), str(row.get("id"))))
            found += (self._links.followed(one, in_order) for one in read_record(in_order, _where(trace), self.now))
        return found


def _start_of(row: Row) -> int:
    try:
        if start := time_in(row, "startTime"):
            return int(start.timestamp())
    except ValueError:
        pass
    raise ConnectorError("Langfuse listed an observation with no start time; check `base_url`")


def _between(start: int, end: int) -> dict[str, str]:
    first, last = (datetime.fromtimestamp(max(at, 0), UTC).strftime("%Y-%m-%dT%H:%M:%SZ") for at in (start, end))
    return {"fromStartTime": first, "toStartTime": last}


def _where(trace: str) -> str:
    return f"Langfuse trace {trace}"
