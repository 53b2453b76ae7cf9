"""Writing an assistant's prompt. A PATCH replaces `model` whole, and has no precondition."""

import re
from copy import deepcopy

from connectors.hosted.shapes import Table, dig, listed, pairs
from connectors.protocols import ConnectorError
from connectors.service import ignoring
from connectors.vapi.api import Api, route
from connectors.vapi.assistants import prompt_of, system_entry

_MARKS = ("updatedAt", "latestVersion", "modelDeprecations")
_MASKED = re.compile(r"(?i)(bearer )?(\W?redacted\W?|[\w-]{0,8}[*•]{4,}[\w-]{0,8})")
_FOLLOW = "let the assistant's traffic follow the latest"


def _split(api: Api, assistant: Table) -> Table | None:
    # Accounts without traffic splits are refused the route.
    with ignoring(403, 404):
        split = dig(api.get(route("traffic-allocations", "latest"), {"assistantId": assistant["id"]}), "allocation")
        return split if split and split.get("allocationIntent") != "follow-latest" else None
    return None


def why_not_live(api: Api, assistant: Table) -> str | None:
    """The API gives only the latest version, and an edit of that must not count while calls meet another."""
    used = (one.get("assistantVersion") for one in listed(_split(api, assistant), "targets") if one.get("percentage"))
    if older := ", ".join(str(version) for version in used if version != assistant.get("latestVersion")):
        return f"a traffic split sends calls to {older}, and Vapi gives only the latest version's prompt; {_FOLLOW}"
    return None


def why_no_write(api: Api, assistant: Table) -> str | None:
    if not system_entry(assistant):
        return "the assistant's `model.messages` has no system message; save its prompt in Vapi's dashboard"
    for key, value in pairs(assistant["model"] | {"messages": None}):
        if (key.endswith("SecretSet") and value) or (isinstance(value, str) and _MASKED.fullmatch(value)):
            return "Vapi withholds a secret in `model`, which a write would erase; use a credential or a library tool"
    if _split(api, assistant):
        return f"a traffic split keeps calls on fixed versions; {_FOLLOW}"
    for squad in api.every("squad"):
        for member in squad.get("members") or ():
            if member.get("assistantId") == assistant["id"] and (version := member.get("assistantVersion")):
                return f"the squad {squad['id']} is pinned to version {version}; let that member use the latest"
    return None


def publish(api: Api, tested: Table, prompt: str) -> None:
    if why := why_no_write(api, tested):
        raise ConnectorError(f"the prompt was not written, because {why}")
    # The last request before the write, so that an edit has the least time to slip between them.
    live = api.one("assistant", tested["id"])
    if prompt_of(live) == prompt:
        return
    if live.get("model") != tested.get("model"):
        raise ConnectorError("the prompt was not written, because the assistant was edited meanwhile")
    wanted = deepcopy(live)
    (system_entry(wanted) or {})["content"] = prompt
    api.send("PATCH", route("assistant", live["id"]), {"model": wanted["model"]})
    now = api.one("assistant", live["id"])
    if changed := sorted(key for key in {*now, *wanted} if key not in _MARKS and now.get(key) != wanted.get(key)):
        raise ConnectorError(
            f"after the write, the assistant's {', '.join(changed)} read back changed; check it in Vapi"
        )
