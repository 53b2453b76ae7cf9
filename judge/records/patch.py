"""A patch, which is a small anchored edit to a prompt, and the candidate that is tested."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from connectors.conversation import Record
from judge.text import digest


def contains(prompt: str, passage: str) -> bool:
    """Rewrapping a passage does not remove it."""
    return " ".join(passage.split()) in " ".join(prompt.split())


class Patch(Record):
    text: str
    replaces: str = ""
    """A passage that stands once in the prompt. With none, the text goes at the end.

    With no text, these are lines to delete, wherever each stands.
    """
    translates: str = ""
    """The shipped text that it puts into the prompt's language."""

    def apply(self, prompt: str, earlier: str = "") -> str | None:
        """The patched prompt, without the `earlier` fix's text. None if the anchor is not there exactly once."""
        if not self.text:
            return _without(prompt, self.replaces.splitlines())
        anchor = self.replaces or (earlier if earlier and prompt.count(earlier) == 1 else "")
        if not anchor:
            body = prompt.rstrip("\n")
            return body + ("\n\n" if "\n\n" in body else "\n") + self.text + prompt[len(body) :]
        if prompt.count(anchor) != 1:
            return None
        before, after = prompt.split(anchor)
        if earlier:
            before, after = (part.replace(f"\n{earlier}", "").replace(earlier, "") for part in (before, after))
        return before + self.text + after


def _without(prompt: str, lines: list[str]) -> str:
    for passage in (r"\s+".join(map(re.escape, line.split())) for line in lines if line.strip()):
        prompt = re.sub(rf"(?m)^[ \t]*{passage}[ \t]*(?:\n|\Z)| ?{passage}", "", prompt)
    return prompt


class Change(Record):
    """The lines that one version of a prompt added and removed."""

    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @classmethod
    def between(cls, before: str, after: str) -> "Change":
        lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=0))[2:]
        added, removed = ([line[1:] for line in lines if line[0] == mark and line[1:].strip()] for mark in "+-")
        return cls(added=tuple(added), removed=tuple(line for line in removed if not contains(after, line)))

    def kept_in(self, prompt: str) -> bool:
        return all(contains(prompt, line) for line in self.added) and not any(
            contains(prompt, line) for line in self.removed
        )


@dataclass(frozen=True)
class Candidate:
    prompt: str
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """New descriptions of tools, by their names."""

    @property
    def version(self) -> str:
        return digest(self.prompt, dict(self.descriptions)) if self.descriptions else digest(self.prompt)
