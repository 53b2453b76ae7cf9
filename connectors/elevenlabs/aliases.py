"""Giving a replay its case's time and caller.

ElevenLabs reserves the `system__` variables, and fills them with the test's own. So a test copy reads ordinary
variables in their place, which any test may set.
"""

from collections.abc import Collection
from typing import Any

from connectors import variables
from connectors.conversation import Conversation
from connectors.elevenlabs.agents import Version
from connectors.elevenlabs.state import KEPT, TIME, ZONE, clock


def alias(name: str) -> str:
    return f"replayed_{name}"


def values_for(case: Conversation, version: Version) -> dict[str, str]:
    """The case's variables at its end. One from the suite has only a date to give the time."""
    values = case.latest_variables
    zone = values.get(ZONE) or version.timezone
    known = (clock(case.started_at, zone) if case.started_at else {}) | values
    # A variable that had no value stays in the logged prompt, and is read back from there as its own name.
    return {name: value for name, value in known.items() if variables.names(value) != {name}}


def needed(known: Collection[str], version: Version, prompt: str) -> frozenset[str]:
    return KEPT.intersection(known, version.variables | variables.names(prompt))


def prompt_of_copy(version: Version, prompt: str, names: Collection[str]) -> str:
    """With a `timezone`, ElevenLabs adds the present time to the prompt. The copy has this line instead."""
    tells_time = version.timezone and TIME in names
    told = f"\n\nCurrent time ({version.timezone}): {{{{{TIME}}}}}" if tells_time else ""
    return str(renamed(prompt + told, names))


def renamed(settings: Any, names: Collection[str]) -> Any:
    """In texts, and in a workflow's expressions."""
    if isinstance(settings, str):
        return variables.fill(settings, {name: f"{{{{{alias(name)}}}}}" for name in names})
    if isinstance(settings, list):
        return [renamed(part, names) for part in settings]
    if not isinstance(settings, dict):
        return settings
    if settings.get("type") == "dynamic_variable" and settings.get("name") in names:
        return {**settings, "name": alias(settings["name"])}
    return {key: renamed(part, names) for key, part in settings.items()}
