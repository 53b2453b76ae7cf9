"""Variables as they stood at each turn. ElevenLabs' record holds their last values, and tools' results the changes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from itertools import pairwise
from zoneinfo import ZoneInfo

from connectors.conversation import Turn
from connectors.elevenlabs.payloads import Result, dig
from connectors.formats.openai_chat import as_text

SECRET, SYSTEM = "secret__", "system__"
TIME, TIME_UTC, ZONE = "system__time", "system__time_utc", "system__timezone"
KEPT = frozenset({"system__caller_id", "system__called_number", TIME, TIME_UTC, ZONE})
"""The other system variables count up during a call or hold the agent's own words, which must ground nothing."""
NODE = "system__workflow_node"
"""Our own name for the step of the workflow that the conversation is at."""


def is_kept(name: str) -> bool:
    return name in KEPT or not name.lower().startswith((SECRET, SYSTEM))


def updates(result: Result | None) -> Iterator[tuple[str, object, object]]:
    """Each variable that a tool or a workflow node set, with its old value and its new one."""
    if not result:
        return
    logged = [(as_text(update.get("variable_name")), update) for update in result.dynamic_variable_updates]
    yield from ((name, update.get("old_value"), update.get("new_value")) for name, update in logged)
    assigned = dig(result.parsed, "updates") if result.kind == "update_state_success" else None
    if isinstance(assigned, dict):
        yield from ((name, None, value) for name, value in assigned.items() if name not in dict(logged))


def set_by(result: Result | None) -> dict[str, str]:
    return {name: as_text(new) for name, _, new in updates(result) if is_kept(name)}


def setting(turn: Turn, values: dict[str, str]) -> Turn:
    return turn.model_copy(update={"sets": tuple((dict(turn.sets) | values).items())}) if values else turn


def clock(at: datetime, zone_name: str) -> dict[str, str]:
    """As ElevenLabs spells the time."""
    zone: tzinfo = UTC
    with suppress(LookupError, ValueError, OSError):
        zone = ZoneInfo(zone_name)
    local = at.astimezone(zone)
    return {TIME: f"{local:%A, %H:%M %d %B %Y}", TIME_UTC: at.astimezone(UTC).isoformat()}


def with_clock(turns: Sequence[Turn], start: datetime, zone: str, shown: Collection[str]) -> Iterator[Turn]:
    """Moves the time on before the agent acts in a new minute. `shown` are the variables that it can see."""
    minute = start.replace(second=0)
    for turn, following in pairwise(turns):
        at = following.at if following.role != "user" else None
        if at and at.replace(second=0) != minute:
            minute = at.replace(second=0)
            yield setting(turn, {name: value for name, value in clock(at, zone).items() if name in shown})
        else:
            yield turn
    yield from turns[-1:]
