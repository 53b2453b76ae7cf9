"""The samples that the fuzzer starts from, each under its target."""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from fuzz_targets import NOW, SHIPPED

from boundaries import loader
from connectors.formats.detection import format_of
from connectors.formats.openai_chat import write_messages
from judge.diagnosis import service

ROOT = Path(__file__).parents[1]
LARGEST = 20_000
Seed = tuple[str, bytes]
"""A file's suffix and its content."""

_READERS = {"jsonl": "chat", "files": "traces", "mailboxes": "mail", "csv_file": "csv"}
_SUFFIXES = (".json", ".jsonl", ".txt", ".zip", ".eml", ".mbox", ".csv", ".toml")
_AGENT = '[[agents]]\nname = "a"\npublish = "never"\n'
_SOURCES = 'sources = [{ kind = "files", path = "logs", timezone = "UTC", silence = "1h" }]\n'
_CALL = {"id": "c1", "type": "function", "function": {"name": "book", "arguments": '{"at": "2026-03-17T10:30"}'}}
_REQUEST = {"role": "user", "content": "Book me in."}
_ASKED = [_REQUEST, {"role": "assistant", "tool_calls": [_CALL]}]
_SAID = {"role": "assistant", "content": "Booked for 10:30."}
_TIMES = {"startTime": "2026-03-17T10:30:00Z", "endTime": "2026-03-17T10:30:02Z"}
# Forms of which the tests keep no file.
_RECORDS = [
    {"id": "o1", "traceId": "t", "type": "GENERATION", "projectId": "p", "input": _ASKED, "output": _SAID} | _TIMES,
    {"request": {"messages": _ASKED}, "response": {"object": "chat.completion", "choices": [{"message": _SAID}]}},
    {
        "name": "chat",
        "context": {"trace_id": "t", "span_id": "s"},
        "start_time": "2026-03-17T10:30:00Z",
        "attributes": {"openinference.span.kind": "LLM"}
        | {f"llm.input_messages.0.message.{key}": text for key, text in _REQUEST.items()}
        | {f"llm.output_messages.0.message.{key}": text for key, text in _SAID.items()},
    },
    {
        "timestamp": 1773743400,
        "request": {"messaging_product": "whatsapp", "to": "12025550100", "type": "text", "text": {"body": "Yes"}},
        "response": {"contacts": [{"wa_id": "12025550100"}], "messages": [{"id": "wamid.1"}]},
    },
]
_TABLES = [
    'conversation_id,timestamp,role,text\na,2026-03-17 10:30:00,user,"Open, today?"\na,1773743405,assistant,Yes\n',
    "Data;Ora;Ruolo;Testo\n17/03/26;10.30;cliente;Caffè?\n17/03/26;10.31;assistente;Sì\n",
    "date\tquestion\tanswer\n46098.5\tPrice?\t€60\n3/17/2026 1:05 PM\tWhen?\tAt 9\n17 March 2026\tWhere?\tHere\n",
]
_SAYINGS = [
    "Call +39 347 765 4321 or three four seven, double six, five four three two one, ext. 12.",
    "It is €1.234,50, or $2.5k, or two hundred and fifty euros: 3 x 20 € less 10%. Costa trentacinque euro e 50.",
    "Booked for Tuesday 17 March 2026 at half past ten, or 3/17 from 9-11am. Domani alle 9 e un quarto, il 17/03.",
    "Write to dana at mail dot example, see https://aurora.example/a?b=1, and give the code AB-12345.",
    "Your card is 4111 1111 1111 1111, and the IBAN is IT60 X054 2811 1010 0000 0123 456.",
]


def seeds(folders: Iterable[Path] = ()) -> dict[str, list[Seed]]:
    found: defaultdict[str, list[Seed]] = defaultdict(list, values=list(_conversations()))
    for suffix, content in dict.fromkeys((*_files(folders), *_written())):
        if target := _target(suffix, content):
            found[target].append((suffix, content))
    return found


def _files(folders: Iterable[Path]) -> Iterator[Seed]:
    for folder in (ROOT / "tests", ROOT / "judge/diagnosis/samples", *folders):
        for path in sorted(folder.rglob("*")):
            if path.suffix in _SUFFIXES and path.stem != "expected" and path.is_file():
                yield from [(path.suffix, path.read_bytes())] if path.stat().st_size <= LARGEST else []


def _written() -> Iterator[Seed]:
    yield from ((".jsonl", json.dumps(record).encode() + b"\n") for record in _RECORDS)
    # As chat messages, a call's arguments and its result are JSON within JSON.
    for name in service.SAMPLES:
        talk = service.sample(name).conversation
        yield ".jsonl", json.dumps({"messages": write_messages("", talk.turns), "tools": talk.tools}).encode() + b"\n"
    yield from ((".csv", table.encode()) for table in _TABLES)
    yield ".toml", re.sub(rb"(?m)^# (?=[\w.-]+ = )", b"", (ROOT / "config.example.toml").read_bytes())
    for pack in loader.PACKS.values():
        yield from ((".toml", one) for one in re.split(rb"(?m)^(?=\[\[boundary\]\])", pack.read_bytes())[1:])
    for page in sorted((ROOT / "docs").rglob("*.md")):
        for kind, text in re.findall(r"(?ms)^```(json|toml)\n(.*?)^```", page.read_text(encoding="utf-8")):
            # The pages show one part of a config at a time.
            if kind == "toml" and not re.search(r"\[\[(agents|boundary)\]\]", text):
                text = _AGENT + _SOURCES * ("sources" not in text) + text
            yield f".{kind}", text.encode()


def _conversations() -> Iterator[Seed]:
    talks = [write_messages(e.prompt, e.conversation.turns) for boundary in SHIPPED for e in boundary.examples]
    roles = ("system", "user", "assistant")
    said = [[{"role": role, "content": text} for role in roles] for text in _SAYINGS]
    for messages in (*talks, *said, *(talk[-1:] for talk in said)):
        yield ".jsonl", json.dumps({"started_at": NOW.isoformat(), "messages": messages}).encode() + b"\n"


def _target(suffix: str, content: bytes) -> str | None:
    if suffix == ".toml":
        with suppress(ValueError):
            return "boundaries" if "boundary" in tomllib.loads(content.decode()) else "config"
        return None
    if b'"expect"' in content or b'"user_request"' in content:
        return "cases" if b'"expect"' in content else "short"
    if not (reader := format_of(content, Path("seed"))):
        return None
    package, module = getattr(reader, "__name__", "").split(".")[-2:]
    return package if package == "elevenlabs" else _READERS.get(module, module)
