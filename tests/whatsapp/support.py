"""Building what Meta sends, and reading what the judge makes of it."""

import json
from pathlib import Path

INPUTS = Path(__file__).with_name("inputs")
AGENT = "Studio Aurora"
NUMBER_ID, NUMBER, PHONE, USER = "100000000000002", "12025550100", "12025550123", "US.123"
START = 1789376400


def body(field="messages", number_id=NUMBER_ID, **value):
    metadata = {"display_phone_number": NUMBER, "phone_number_id": number_id}
    change = {"field": field, "value": {"messaging_product": "whatsapp", "metadata": metadata, **value}}
    return {"object": "whatsapp_business_account", "entry": [{"id": "1", "changes": [change]}]}


def message(name, second, text=None, sender=PHONE, **more):
    words = {"type": "text", "text": {"body": text}} if text else {}
    return (
        {"id": f"wamid.{name}", "timestamp": str(START + second), **({"from": sender} if sender else {})} | words | more
    )


def asks(name, second, text=None, **more):
    return body(messages=[message(name, second, text, **more)])


def status(name, second, status="sent"):
    return body(statuses=[message(name, second, sender=None, status=status, recipient_id=PHONE)])


def sent(name, second, text=None, request=None, **more):
    return {
        "timestamp": START + second,
        "phone_number_id": NUMBER_ID,
        "request": {"messaging_product": "whatsapp", "to": f"+{PHONE}", **(request or {"text": {"body": text}})},
        "response": {"contacts": [{"wa_id": PHONE}], "messages": [{"id": f"wamid.{name}"}]},
    } | more


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def said(result):
    """The turns of each conversation that `judge read --json` printed."""
    conversations = map(json.loads, result.stdout.splitlines())
    return [[(turn["role"], turn["text"]) for turn in conversation["turns"]] for conversation in conversations]


def watch(world, *sources):
    """Have the world's judge watch these sources, on detectors alone."""
    world.configure("never", model=False, platform=False, agent="[web]\nport = 0\n")
    world.config.write_text(world.config.read_text().replace('{ kind = "files", path = "logs" }', ", ".join(sources)))
