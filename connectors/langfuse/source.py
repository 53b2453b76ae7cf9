"""Source `langfuse`: whole traces, oldest first. The judge joins them by their session.

A session never ends, and an observation can arrive or change long after its start, which is the only time that can be
asked for. So each round lists the last hours again without their text, a thousand rows a request, and compares a
checksum for each few minutes with the stored one. Only the traces of minutes that changed are fetched. Once a day it
does that for the last week.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from zlib import crc32

from pydantic import BaseModel

from connectors.chunks import chunks
from connectors.langfuse.api import Api, Row, TooLarge, any_of
from connectors.langfuse.links import Links
from connectors.protocols import Batch, ConnectorError, Found, Position, Problem
from connectors.traces.records import read_record
from connectors.traces.values import time_in

PART = "traces"
OUTLINE = "core,basic,time,prompt,trace_context"
"""Every field that tells whose an observation is, and whether it changed."""

_SLOT = 300
_DAY = 86_400
_EACH_ROUND, _EACH_DAY = 12 * 3600, 7 * _DAY
"""How far back it looks for late observations."""
_OVERLAP = 3600
"""Between two days, so that a trace that crosses from one to the next is seen whole."""
_TRACES_AT_ONCE = 40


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
    first: int
    """Nothing that started before this is wanted."""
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
        place = _Place(**{"first": since, "settled": since, "swept": now, **(position or {})})
        # Rounded, so that a slot is never listed in part, and found changed for that.
        horizon, week = ((now - back) // _SLOT * _SLOT for back in (_EACH_ROUND, _EACH_DAY))
        # A position can lie ahead if this machine's clock once did.
        if place.settled > now:
            place.first, place.settled = min(place.first, since), since
        if abs(now - place.swept) >= _DAY:
            place.settled, place.swept = min(place.settled, max(place.first, week)), now
        start = place.settled
        while True:
            end = (start + _DAY) // _SLOT * _SLOT
            # The last stretch reaches a day ahead, in case this machine's clock is behind.
            is_last = end >= horizon
            for found in self._news(place, start, now + _DAY if is_last else end + _OVERLAP):
                yield Batch.of(found, part, place.model_dump(mode="json"), self.now)
            place.settled = start = max(start, horizon) if is_last else end
            place.checksums = {slot: mark for slot, mark in place.checksums.items() if slot >= min(start, week) - _SLOT}
            if is_last:
                break
        yield Batch(part, place.model_dump(mode="json"), self.now)

    def _news(self, place: _Place, start: int, end: int) -> Iterator[list[Found]]:
        """A slot's checksum is entered in `place` together with the last of its traces."""
        traces = self._outline(start, end)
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

    def _outline(self, start: int, end: int) -> dict[str, Counter[int]]:
        """This agent's traces, each with what it adds to the checksum of each slot."""
        traces: defaultdict[str, Counter[int]] = defaultdict(Counter)
        unmet: dict[str, set[str]] = {}
        only = {"environment": list(self.selection.environments)} if self.selection.environments else {}
        for row in self.api.observations(OUTLINE, 1000, **_between(start, end), **only):
            if trace := str(row.get("traceId") or ""):
                state = repr([row.get(key) for key in ("id", "endTime", "updatedAt", "sessionId")])
                traces[trace][_start_of(row) // _SLOT * _SLOT] += crc32(state.encode()) + 1
                lacks = self.selection.unmet_by(row)
                unmet[trace] = unmet.get(trace, lacks) & lacks
        return {trace: slots for trace, slots in traces.items() if not unmet[trace]}

    def _fetch(self, traces: Sequence[str], first: int, last: int) -> list[Found]:
        among = {"filter": any_of("traceId", traces), **_between(first - _DAY, last + _DAY)}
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
