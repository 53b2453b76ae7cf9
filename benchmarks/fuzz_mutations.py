"""Ways to spoil a sample: its bytes, its words, or the structure of its JSON or TOML."""

import io
import json
import re
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time
from random import Random
from typing import Any

LONGEST_REPEAT = 30_000
# The encoders recurse, so deep nesting and long numbers go in as marks and are spelled out afterwards.
_MARKS = {f"<deep {depth}>": "[" * depth + "]" * depth for depth in (140, 220, 400, 900, 3000)}
_MARKS |= {"<long>": "9" * 5000, "<huge>": "1e999"}
TIMES = [
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "0001-01-01", "9999-12-31", "9999-12-31T23:59"),
    *("1969-12-31T23:59:59Z", "2026-02-30", "2026-03-29T02:30:00", "31/12/9999", "01/01/0001", "29/02", "24:00"),
    *("Fri, 31 Dec 9999 23:59:59 -2359", "Mon, 1 Jan 99999999999999999999 00:00 +9999", "23:59:60", "12 pm"),
]
NUMBERS = ["0", "-1", "00", "13", "31", "60", "99", "9999", "1e999", "nan", "inf", "²", "٣", "①", "9" * 20, "9" * 5000]
WORDS = [
    *"\0\ud83d\udc00\ufeff\u200e\u202f\u2028\x85\x1c\u0301İıſßK½😬\r\n\t \"'\\,;:.-+*?@€$%<>()[]{}=&#/~_|",
    *("\r\n", "\n\n", "\n> ", "\n-- \n", "\nFrom ", "\nOn Monday, Dana wrote:\n", "=?utf-16?b?2D0=?=", "=?\0?q?a?="),
    *("<blockquote>", '<div class="gmail_quote">', "<!--", "<![", "<a ", "</", "<pre>", "&#", "&#xd83d;", "\\ud83d"),
    *(" hundred ", " million ", " twenty ", " double ", " and ", " to ", " at ", " dot ", " half past ", " euro "),
    *(" mille ", " e mezza ", " alle ", " tomorrow ", " next Monday ", " March ", "k", "+39 ", "www.", "http://["),
    *("{99999999999999999999}", "(?i)", "x" * 300, *TIMES, *NUMBERS),
]
VALUES = [
    *(None, True, False, 0, -1, 0.5, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400, 1e308, 253402300799, -62135596800),
    *(float("nan"), float("inf"), "", " ", "\0", "\ud83d", [], {}, [None], [[]], [{}], {"": None}, {"\ud83d": "\0"}),
    *('{"a": NaN}', '{"a": 1e999}', '{"\\ud83d": "\\ud83d"}', '["\\ud83d"]', date.min, date.max, *TIMES, *_MARKS),
    *("\x1c", "~nobody-here/a", "x" * 300, "a{99999999999999999999}", "(" * 1500 + ")" * 1500, *NUMBERS),
    *(f'{{"a": {spelled}}}' for spelled in _MARKS.values()),
]
_ENDINGS = ("\ud83d", "\0", "İ", "\x1c", "\n", " ", "²", " 1e999", "9" * 400)
_EXTREMES = (-1, 10**12, 2**63, 10**400, 1e308, float("nan"), float("inf"))
_STRUCTURAL = re.compile(r"(?i)role|type|kind|object|key|time|status|field")


def mutate(content: bytes, suffix: str, random: Random) -> bytes:
    if suffix == ".zip" and random.random() < 0.5:
        return _in_zip(content, random)
    if random.random() < 0.75:
        with suppress(ValueError, RecursionError):
            return _in_structure(content.decode(), suffix, random)
    for _ in range(random.randint(1, 3)):
        if suffix == ".zip" or random.random() < 0.15:
            at = random.randrange(len(content) + 1)
            content = content[:at] + random.choice((b"\0", b"\xff", random.randbytes(1))) + content[at + 1 :]
        else:
            content = reword(content.decode("latin-1"), random, as_bytes=True).encode("latin-1")
    return content


def in_words(content: bytes, random: Random) -> bytes:
    """A line of a chat log that stays valid, so that the detectors get to read it."""
    line = json.loads(content)
    for message in random.choices(line["messages"] + line["messages"][-1:], k=random.randint(1, 4)):
        # The detectors are linear, but a text of nothing but numbers is slow enough to pass for a blow-up.
        message["content"] = reword(message["content"] or "", random)[: LONGEST_REPEAT // 5]
    return json.dumps(line).encode() + b"\n"


def reword(text: str, random: Random, as_bytes: bool = False) -> str:
    """With `as_bytes`, a character of `text` stands for a byte, so a cut may fall within a letter."""
    word, number = random.choice(WORDS), random.choice(NUMBERS + TIMES[:5])
    if as_bytes:
        word, number = (new.encode(errors="surrogatepass").decode("latin-1") for new in (word, number))
    start = random.randint(0, len(text))
    end = start + random.choice((0, 1, 1, 2, 3, 5, 12, 80))
    match random.randrange(12):
        case 0:
            word = ""
        case 1:
            end = len(text)
        case 2 | 9:
            unit = random.choice((word, text[start:end], text[start:end] + word)) or " "
            word = unit * (random.choice((40, 1500, LONGEST_REPEAT)) // len(unit))
        case 3 | 4 | 5 if digits := list(re.finditer(r"[0-9]+", text)):
            (start, end), word = random.choice(digits).span(), number
        case 6 | 7:
            lines = text.splitlines(keepends=True) or [""]
            at = random.randrange(len(lines))
            lines[at : at + random.randrange(2)] = random.choices(lines, k=random.randrange(2))
            return "".join(lines)
        case 8 if words := list(re.finditer(r"[\w-]+", text)):
            start, end = random.choice(words).span()
    return text[:start] + word + text[end:]


def _in_zip(content: bytes, random: Random) -> bytes:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as old:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
            for member in old.infolist():
                new.writestr(member, mutate(old.read(member), ".txt", random))
        return packed.getvalue()
    return content


def _in_structure(text: str, suffix: str, random: Random) -> bytes:
    if suffix == ".toml":
        text = "\n".join(f"{_toml(key)} = {_toml(item)}" for key, item in _spoil(tomllib.loads(text), random).items())
    else:
        documents = [json.loads(part) for part in (text.splitlines() if suffix == ".jsonl" else [text])]
        indent = None if suffix == ".jsonl" else random.choice((None, 1))
        text = "".join(json.dumps(one, indent=indent, default=str) + "\n" for one in _spoil(documents, random))
    for mark, spelled in _MARKS.items():
        text = text.replace(f'"{mark}"', spelled)
    return text.encode(errors="replace")


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _spoil(root: Any, random: Random) -> Any:
    places = list(_places(root))
    if random.random() < 0.2:
        return _throughout(root, random.choice(_ENDINGS), random.choice(_EXTREMES), random)
    for parent, key in random.sample(places, min(len(places), random.choice((1, 1, 2, 3, 6)))):
        old, (other, other_key) = parent[key], random.choice(places)
        match random.randrange(10):
            case 0 if isinstance(parent, dict):
                parent[random.choice((reword(key, random), str(other_key)))], parent[key] = old, None
            case 1:
                parent[key] = random.choice(([old], [old, old], {str(other_key): old}, json.dumps(old, default=str)))
            case 2:
                parent[key] = json.loads(json.dumps(other[other_key], default=str))
            case 3 | 4 if isinstance(old, str) and old.startswith(("[", "{")):
                parent[key] = mutate(old.encode(errors="replace"), ".json", random).decode(errors="replace")
            case 3 | 4 | 5 if isinstance(old, str):
                parent[key] = reword(old, random)
            case _:
                parent[key] = random.choice(VALUES)
    return root


def _throughout(root: Any, word: str, number: object, random: Random) -> Any:
    """One fault in many places, since a value often matters only if it stands in two."""
    for parent, key in list(_places(root)):
        old = parent[key]
        if isinstance(old, str) and old.startswith(("[", "{")):
            with suppress(ValueError):
                parent[key] = json.dumps(_throughout(json.loads(old), word, number, random))
        elif isinstance(old, str) and not _STRUCTURAL.search(str(key)) and random.random() < 0.7:
            parent[key] = old + word
        elif type(old) in (int, float) and random.random() < 0.5:
            parent[key] = number
    return root


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_toml(key)} = {_toml(item)}" for key, item in value.items() if item is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return str(value) if isinstance(value, float | date | time) else json.dumps(value, ensure_ascii=False)
