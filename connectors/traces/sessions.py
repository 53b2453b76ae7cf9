"""A whole session in one record, as LiveKit and Google's ADK save it. Each becomes a record with `messages`."""

from connectors.traces import gemini
from connectors.traces.entries import session_of
from connectors.traces.values import Table, camel, first, label, listed, table


def is_livekit(record: Table) -> bool:
    own = camel(record)
    return "items" in table(first(own, "chathistory", "history")) or {"jobid", "roomid", "events"} <= own.keys()


def from_livekit(record: Table) -> Table:
    """A report's events repeat its history, so they are read only where that was left out."""
    own = camel(record)
    items = listed(table(first(own, "chathistory", "history")).get("items"))
    if not items:
        keys = ("item", "functioncalls", "functioncalloutputs")
        items = [item for event in listed(own.get("events")) for key in keys for item in listed(camel(event).get(key))]
    start = next(filter(None, (camel(item).get("createdat") for item in items)), None)
    name = label(own, "jobid", "id") or session_of(record) or label(own, "roomid", "room", "roomname")
    return {"channel": "voice", "started_at": start} | record | {"id": name, "messages": list(filter(None, items))}


def is_adk(record: Table) -> bool:
    events = record.get("events")
    is_new = events == [] and "appname" in camel(record)
    return is_new or (isinstance(events, list) and any(gemini.event_as_chat(e) is not None for e in events[:1]))


def from_adk(record: Table) -> Table:
    start = next((table(event).get("timestamp") for event in record["events"]), None)
    about = {"id": label(record, "id"), "customer": label(camel(record), "userid"), "started_at": start}
    return about | {"messages": record["events"]}


def is_history(record: Table) -> bool:
    """A Gemini chat or request, or the history of a Realtime session."""
    return "messages" not in record and (isinstance(record.get("history"), list) or record.get("contents") is not None)


def from_history(record: Table) -> Table:
    chat = gemini.request_as_chat({"contents": record.get("history")} | record)
    messages = record["history"] if "contents" not in record else chat["messages"]
    return chat | {"id": label(record, "id") or session_of(record), "messages": messages}
