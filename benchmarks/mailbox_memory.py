"""Peak memory of `judge read` and `judge round` on a large synthetic mbox.

python benchmarks/mailbox_memory.py [--megabytes 500] [--commands read round]

A thread has four mails that quote each other, in text and HTML. One thread in five has a 200 kB attachment,
and one in a thousand has one of 25 MB. The newest mail of a thread comes first, as in Gmail's exports.
"""

import argparse
import base64
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from typing import BinaryIO

AGENT = "assistant@aurora.example"
WORDS = ("visit", "morning", "please", "thanks", "cleaning", "week", "could", "we", "you", "the", "move", "question")
CONFIG = f"""
[[agents]]
name = "mail"
publish = "never"
sources = [{{ kind = "files", path = "all.mbox", agent = "{AGENT}" }}]
"""


def thread(number: int, chance: random.Random) -> Iterator[tuple[str, str]]:
    """The headers and the text of each mail."""
    customer, quoted = f"customer{number}@mail.example", ""
    for turn in range(4):
        sender, to = (AGENT, customer) if turn % 2 else (customer, AGENT)
        at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number + turn)
        references = " ".join(f"<{number}.{earlier}@mail.example>" for earlier in range(turn))
        text = "\n".join(" ".join(chance.choices(WORDS, k=10)) for _ in range(8)) + quoted
        yield (
            f"From - {at.ctime()}\nFrom: {sender}\nTo: {to}\nSubject: {'Re: ' * bool(turn)}Visit\n"
            f"Date: {format_datetime(at)}\nMessage-ID: <{number}.{turn}@mail.example>\nReferences: {references}\n",
            text,
        )
        quoted = f"\n\nOn {at:%d %b %Y at %H:%M}, <{sender}> wrote:\n> " + text.replace("\n", "\n> ")


def write_mail(file: BinaryIO, headers: str, text: str, attached_bytes: int) -> None:
    file.write(
        f"{headers}Content-Type: multipart/mixed; boundary=outer\n\n--outer\n"
        f"Content-Type: multipart/alternative; boundary=inner\n\n--inner\nContent-Type: text/plain\n\n{text}\n"
        f"--inner\nContent-Type: text/html\n\n<pre>{text}</pre>\n--inner--\n".encode()
    )
    if attached_bytes:
        file.write(b"--outer\nContent-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n")
        # Line by line, since a child process starts with its parent's peak.
        file.writelines([base64.encodebytes(bytes(57))] * (attached_bytes // 57))
    file.write(b"--outer--\n\n")


def write_mailbox(path: Path, megabytes: int) -> int:
    chance, threads = random.Random(1), 0
    with path.open("wb") as file:
        while file.tell() < megabytes * 1_000_000:
            attached = 25_000_000 if threads % 1000 == 999 else 200_000 if threads % 5 == 0 else 0
            for place, (headers, text) in enumerate(reversed(list(thread(threads, chance)))):
                write_mail(file, headers, text, 0 if place else attached)
            threads += 1
    return threads


def measure(arguments: list[str], folder: Path) -> tuple[float, float, str]:
    """Peak resident megabytes and seconds of CPU, as the kernel counts them, and what was printed."""
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen([Path(sys.executable).with_name("judge"), *arguments], cwd=folder, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"judge {arguments[0]} failed")
        output.seek(0)
        summary = f"{sum(1 for _ in output):,} conversations" if arguments[0] == "read" else output.readline().strip()
    return usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime, summary


def main() -> None:
    commands = {"read": ["all.mbox", "--agent", AGENT, "--json"], "round": ["--config", "config.toml"]}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--commands", nargs="+", choices=commands, default=list(commands))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config.toml").write_text(CONFIG)
        threads = write_mailbox(folder / "all.mbox", options.megabytes)
        print(f"{(folder / 'all.mbox').stat().st_size / 1e6:.0f} MB, {4 * threads:,} mails in {threads:,} threads")
        for command in options.commands:
            start = time.monotonic()
            peak, cpu, summary = measure([command, *commands[command]], folder)
            elapsed = time.monotonic() - start
            print(f"judge {command}: peak {peak:.0f} MB, {cpu:.0f} s of CPU, {elapsed:.0f} s in all; {summary}")


if __name__ == "__main__":
    main()
