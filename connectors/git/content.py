"""A prompt as a file's bytes. The owner's byte order mark and line ends stay, so that a diff shows the patch alone."""

import codecs
import re
from difflib import SequenceMatcher

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def prompt_in(content: bytes) -> str:
    """Raises UnicodeDecodeError."""
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def saved_like(old: bytes, prompt: str) -> bytes:
    """In a file of mixed line ends, a line that stays keeps its own, and a new one gets the commoner."""
    saved, wanted = _LINE.findall(old.decode("utf-8-sig")), _LINE.findall(prompt.replace("\r\n", "\n"))
    end = "\r\n" if 2 * old.count(b"\r\n") > old.count(b"\n") else "\n"
    lines = [line.replace("\n", end) for line in wanted]
    if 0 < old.count(b"\r\n") < old.count(b"\n"):
        matcher = SequenceMatcher(None, _LINE.findall(prompt_in(old)), wanted, autojunk=False)
        for was, now, size in matcher.get_matching_blocks():
            lines[now : now + size] = saved[was : was + size]
    return codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + "".join(lines).encode()
