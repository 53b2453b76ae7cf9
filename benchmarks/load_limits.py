"""Input past the stated limits, given to a `judge` whose address space is capped."""

import json
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from business import Figure, run_judge

CAP = 512 * 2**20
SECONDS = 10
_START = b'{"id":"c","messages":[{"role":"user","content":'

Writer = Callable[[Path, int], object]


def _filled(head: bytes, filler: bytes, tail: bytes = b"\n") -> Writer:
    def write(path: Path, megabytes: int) -> None:
        with path.open("wb") as file:
            file.writelines([head, *[filler * (1_000_000 // len(filler))] * megabytes, tail])

    return write


def _many_messages(path: Path, _: int) -> None:
    path.write_text(json.dumps({"id": "c", "messages": [{"role": "user", "content": "Hi"}] * 400_000}) + "\n")


def _deep(path: Path, _: int) -> None:
    path.write_bytes(_START + b"[" * 1_000_000 + b"]" * 1_000_000 + b"}]}\n")


def _packed(path: Path, megabytes: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("_chat.txt", "w") as chat:
        for _ in range(megabytes):
            chat.write(b"[17/03/2026, 10:30:00] Ann: Hello there\n" * 25_000)


_MAIL = b"From: ann@example.com\nTo: desk@example.com\nDate: Tue, 17 Mar 2026 10:30:00 +0000\nSubject: Hi\n\n"
# The file's name, how to write it, and words that the refusal must have.
INPUTS: tuple[tuple[str, Writer, str], ...] = (
    ("one-line.jsonl", _filled(_START + b'"', b"word ", b'"}]}\n'), "16,000,000"),
    ("many-messages.jsonl", _many_messages, "20,000"),
    ("deep.jsonl", _deep, "deep"),
    ("one-row.csv", _filled(b'conversation_id,role,text\nc,user,"', b"word ", b'"\n'), "2,000,000"),
    ("one-mail.eml", _filled(_MAIL, b"A line of a letter that never ends.\n"), "40,000,000"),
    ("packed-chat.zip", _packed, "32"),
    ("config.toml", _filled(b"", b"# a comment\n"), "5"),
)


def limits(folder: Path, url: str, scale: float) -> Iterator[Figure]:
    """At full size, each of the long files is larger than the cap."""
    for name, write, words in INPUTS:
        write(path := folder / name, max(45, round(600 * scale)))
        command = ("round", "--config") if path.suffix == ".toml" else ("check", "--agent", "desk@example.com")
        cost = run_judge(*command, path, cap=CAP)
        said = (cost.log + cost.output).replace(str(folder), "")
        refused = cost.code == 2 and words in said and "Traceback" not in said
        outcome = "refused" if refused else f"not refused as it should be ({said[-300:]!r})"
        size = path.stat().st_size / 1e6
        text = f"{name}, {size:.0f} MB: {outcome} in {cost.cpu:.1f} s of CPU and {cost.megabytes:.0f} MB"
        yield Figure(f"{text} ({SECONDS} s, under a cap of {CAP // 2**20} MiB)", refused and cost.cpu <= SECONDS)
        path.unlink()
