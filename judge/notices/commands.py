"""Messages are written once, for the terminal, and many are stored. Pages and notices word their commands anew.

A command that a page stands for becomes that page's name. Advice that only a terminal can follow is left off.
"""

import re
from typing import NamedTuple

from judge.wording import in_english, translated


class Place(NamedTuple):
    words: str
    path: str = ""
    """`{}` takes the number that the command names."""


# Those that a notice can name are in the catalogues.
_PLACES = {
    "answer": Place("answer", "/decisions"),
    "approve": Place("approve", "/decisions"),
    "cases list": Place("the test suite", "/suite"),
    "cases retire": Place(in_english("retire"), "/suite"),
    "correct": Place("“Correct a reply”", "/corrections/new"),
    "corrections": Place("the Corrections page", "/corrections"),
    "corrections edit": Place("the draft’s form", "/corrections/{}"),
    "corrections show": Place("its page", "/corrections/{}"),
    "decisions": Place("the Decisions page", "/decisions"),
    "diagnoses": Place(in_english("the defect’s page"), "/defects"),
    "diary": Place("the diary", "/diary"),
    "exam": Place("the Boundaries page", "/boundaries"),
    "exam --again": Place(in_english("you set the exam again"), "/tasks"),
    "findings": Place("the Conversations page", "/conversations"),
    "policy list": Place("the Policy page", "/policy"),
    "reject": Place("reject", "/decisions"),
    "repair": Place(in_english("the defect’s owner"), "/defects/{}"),
    "resume": Place("“Resume publishing”", "/"),
    "retry": Place("you choose “Try again”", "/"),
    "round": Place("a round", "/tasks"),
    "rulings": Place("the Decisions page", "/decisions?tab=rulings"),
    "serve": Place("the judge’s service"),
    "status": Place("the Defects page", "/defects"),
    "test": Place("the suite", "/tasks"),
    "undo": Place("“Undo”", "/decisions?tab=rulings"),
}
_COMMAND = re.compile(r"(`(?:judge|jq) [^`]*`)")
# By name, since a reason may well quote a flag that the agent used.
_FLAG = re.compile(r"(?<![\w-])--(?:agent|day-first|elevenlabs-url|name|rule)\b")
_ADVICE = re.compile(r"( \([^()]*\)|; |, (?=or |as |which ))")


def _place(command: str) -> Place | None:
    program, *words = command.strip("`").split()
    names = (" ".join(words[:length]) for length in (2, 1) if program == "judge")
    if not (place := next((_PLACES[name] for name in names if name in _PLACES), None)):
        return None
    number = next((word for word in words if word.isdecimal()), "")
    return place._replace(path=place.path.format(number) if number else place.path.removesuffix("/{}"))


def _needs_a_terminal(advice: str) -> bool:
    return bool(_FLAG.search(_COMMAND.sub("", advice))) or not all(map(_place, _COMMAND.findall(advice)))


def names_one(message: str) -> bool:
    return bool(_COMMAND.search(message))


def pieces(message: str) -> list[Place]:
    """The message in order. Its own words are places with no path."""
    kept, *rest = _ADVICE.split(message)
    for joint, words in zip(rest[::2], rest[1::2], strict=True):
        if not _needs_a_terminal(joint + words):
            kept += joint + words
        elif joint.endswith(")") and not _needs_a_terminal(words):
            kept += words
    first, *rest = _COMMAND.split(kept)
    found = [Place(first)]
    for command, after in zip(rest[::2], rest[1::2], strict=True):
        words, path = _place(command) or Place(in_english("whoever runs the judge"))
        words = translated(words)
        opens = found[-1].words.endswith(". ") or found == [Place("")]
        found += [Place(words[0].upper() + words[1:] if opens else words, path), Place(after)]
    return found


def worded(message: str) -> str:
    """With no links, for a text that is cut short or is a link itself."""
    return "".join(piece.words for piece in pieces(message))
