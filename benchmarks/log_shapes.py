"""CPU time and peak memory of `judge read` on each vendor's log, at a usual size and at ten times that.

python -m benchmarks.log_shapes [--conversations 100] [--shapes NAME ...]

A conversation has five questions and five answers.
"""

import argparse
import csv
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.mailbox_memory import measure

Records = Iterator[dict[str, Any]]
START = 1_790_000_000


def talk(chat: int) -> Iterator[tuple[int, bool, str]]:
    """Each message's number, whether it is the agent's, and its words."""
    for turn in range(10):
        yield 10 * chat + turn + 1, bool(turn % 2), f"Message {turn} of chat {chat}, about a visit next week. " * 4


def gemini(chat: int) -> Records:
    contents: list[object] = []
    for _, ours, text in talk(chat):
        content = {"role": "model" if ours else "user", "parts": [{"text": text}]}
        if ours:
            reply = {"candidates": [{"content": content}]}
            yield {"session_id": f"s{chat}", "request": {"contents": contents[:]}, "response": reply}
        contents.append(content)


def memory(chat: int) -> Records:
    for number, ours, text in talk(chat):
        message = {"type": "ai" if ours else "human", "content": text, "additional_kwargs": {}}
        yield {"id": number, "session_id": f"s{chat}", "message": message}


def evolution(chat: int) -> Records:
    for number, ours, text in talk(chat):
        key = {"remoteJid": f"1202555{chat:05}@s.whatsapp.net", "fromMe": ours, "id": f"3A{number}"}
        data = {"key": key, "message": {"conversation": text}, "messageTimestamp": START + number}
        yield {"event": "send.message" if ours else "messages.upsert", "instance": "shop", "data": data}


def chatwoot(chat: int) -> Records:
    for number, ours, text in talk(chat):
        about = {"event": "message_created", "id": number, "created_at": START + number, "conversation": {"id": chat}}
        yield about | {"message_type": "outgoing" if ours else "incoming", "private": False, "content": text}


def items(chat: int) -> Records:
    for number, ours, text in talk(chat):
        content = [{"type": "audio", "transcript": text}]
        yield {"id": f"item_{number:020}", "type": "message", "role": ("user", "assistant")[ours], "content": content}


def realtime(chat: int) -> Records:
    yield {"type": "session.created", "event_id": "e", "session": {"id": f"s{chat}"}}
    yield from ({"type": "conversation.item.done", "event_id": "e", "item": item} for item in items(chat))


def livekit(chat: int) -> Records:
    yield {"job_id": f"j{chat}", "chat_history": {"items": list(items(chat))}}


SHAPES: dict[str, Callable[[int], Records]] = {
    "gemini.jsonl": gemini,
    "memory.json": memory,
    "memory.csv": memory,
    "evolution.jsonl": evolution,
    "chatwoot.json": chatwoot,
    "realtime.jsonl": realtime,
    "livekit.jsonl": livekit,
}


def write(path: Path, records: Records) -> None:
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            file.write("id,session_id,message\r\n")
            csv.writer(file).writerows((row["id"], row["session_id"], json.dumps(row["message"])) for row in records)
        elif path.suffix == ".json":
            file.writelines(("," if number else "[") + json.dumps(row, indent=1) for number, row in enumerate(records))
            file.write("]")
        else:
            file.writelines(json.dumps(record) + "\n" for record in records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--conversations", type=int, default=100)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in options.shapes:
            for size in (options.conversations, 10 * options.conversations):
                write(Path(folder, name), (record for chat in range(size) for record in SHAPES[name](chat)))
                peak, cpu, summary = measure(["read", name, "--json"], Path(folder))
                print(f"{name}: {summary}, peak {peak:.0f} MB, {cpu:.1f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
