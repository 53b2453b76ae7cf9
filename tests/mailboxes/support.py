"""Writing mail for the tests, and looking at what the judge stored."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from sqlmodel import select

from judge.store.database import open_store
from judge.store.queries import conversation_in
from judge.store.tables.core import ConversationRow

AGENT, DANA, OMAR = "assistant@aurora.example", "dana@mail.example", "omar@mail.example"
SAMPLES = Path(__file__).with_name("samples")
EXPECTED = {
    name: [[(turn["role"], turn["text"]) for turn in thread["turns"]] for thread in sample["conversations"]]
    for name, sample in json.loads((SAMPLES / "expected.json").read_bytes()).items()
}
START = datetime(2026, 3, 16, 9, tzinfo=UTC)


def mail(text, sender=DANA, to=AGENT, id="q", at=0, subject="Visit", **more):
    """`at` is a time, or hours after START. A header set to None is left out."""
    at = at if isinstance(at, datetime) else START + timedelta(hours=at)
    headers = {"from": sender, "to": to, "subject": subject, "date": format_datetime(at), "message_id": f"<{id}@x>"}
    lines = [f"{name.replace('_', '-').title()}: {value}\n" for name, value in (headers | more).items() if value]
    return "".join(lines).encode() + b"\n" + (text if isinstance(text, bytes) else text.encode()) + b"\n"


def answer(text, to=DANA, id="a", at=1, cites="q", **more):
    usual = {"sender": AGENT, "subject": "Re: Visit", "in_reply_to": cites and f"<{cites}@x>"}
    return mail(text, to=to, id=id, at=at, **usual | more)


def mbox(*mails):
    return b"".join(b"From - Mon Mar 16 09:00:00 2026\n" + raw + b"\n" for raw in mails)


def multipart(subtype, *parts):
    body = "".join(f"--{subtype}\n{part}\n" for part in parts) + f"--{subtype}--"
    return {"text": body, "content_type": f"multipart/{subtype}; boundary={subtype}"}


def threads_in(result):
    lines = map(json.loads, result.stdout.splitlines())
    return [[(turn["role"], turn["text"]) for turn in line["turns"]] for line in lines]


def watch(world, sender="judge@aurora.example", **source):
    table = ", ".join(f"{key} = {json.dumps(value)}" for key, value in {"agent": AGENT, **source}.items())
    world.config.write_text(
        f'[email]\nfrom = "{sender}"\nto = ["owner@aurora.example"]\n'
        '[[agents]]\nname = "reception"\nboundaries = ["rules.toml"]\npublish = "never"\n'
        f"overrides.invented-phone-number.review = false\nsources = [{{ {table} }}]\n"
    )


def stored(world):
    with open_store(world.folder / "data") as store, store.begin() as db:
        rows = db.exec(select(ConversationRow).order_by(ConversationRow.at))
        return [[turn.text for turn in conversation_in(row).turns] for row in rows]
