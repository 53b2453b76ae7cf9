"""Taking the values of `secret__` variables out of what was read. Each becomes its `{{name}}` again.

A replay's prompt has the same placeholder, so a call that passes it on still matches the recorded one.
"""

import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from connectors import echoes
from connectors.conversation import Conversation
from connectors.message import Message
from connectors.nested import rewritten
from connectors.protocols import Batch
from connectors.secret_values import SECRET, Named, assigned, filled_in, is_secret, spellings

T = TypeVar("T")

_HEAD, _FEW = 8, 100
_WORDS = {"prompt", "text", "arguments", "envelope", "detail", "quote", "reason", "words", "html", "said", "why"}
_WORDS |= {"sets", "error", "message", "quoted", "unread"}
_IDS = {"id", "source_id", "customer", "conversation", "links", "near", "trace", "parent", "group"}
_SCHEME = re.compile(r"^(?:Bearer|Basic|Token) +", re.IGNORECASE)
_START = re.compile(r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))\S")


class Mark(NamedTuple):
    head: int
    length: int
    digest: str
    name: str


class Secrets:
    """Knows a value again in a record that does not show where it came from, also by its mark alone."""

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self._known: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By their first characters: each spelling, and its variable."""
        self._marks: defaultdict[int, dict[tuple[int, str], str]] = defaultdict(dict)
        self._new: list[Mark] = []
        for mark in marks:
            self._marks[mark.head][mark.length, mark.digest] = mark.name

    def out_of(self, record: T, prompts: Sequence[str] = ()) -> T:
        """`prompts` are the agent's own versions, oldest first."""
        if not isinstance(record, Batch):
            return self.hide(record, self.learn(record, prompts), prompts)
        # All of it is searched first, since an echo may come before the prompt that gives it away.
        kinds = ("conversations", "messages", "problems")
        learned = {kind: [(one, self.learn(one, prompts)) for one in getattr(record, kind)] for kind in kinds}
        by_link: defaultdict[str, list[Named]] = defaultdict(list)
        for message, own in learned["messages"]:
            for link in (message.conversation, *message.links) if own else ():
                by_link[link] += own
        # A short value is known throughout its thread, and no further.
        learned["messages"] = [
            (one, list({pair: None for link in (one.conversation, *one.links) for pair in by_link[link]}))
            for one, _ in learned["messages"]
        ]
        clean: dict[str, Any] = {kind: [self.hide(*pair, prompts) for pair in pairs] for kind, pairs in learned.items()}
        return cast(T, replace(record, **clean))

    def learn(self, record: object, prompts: Sequence[str] = ()) -> list[Named]:
        """The values that this record gives away."""
        found: list[Named] = []
        if isinstance(record, Message):
            # A trace may name the version that it ran on, which no diary need have.
            prompts = [*prompts, *dict.fromkeys(span.template for span in record.spans if span.template)]

        def search(text: str, key: str) -> str:
            found.extend([(key, text)] if is_secret(key) else assigned(text))
            if key == "prompt" and prompts:
                found.extend(_filled_in(text, tuple(reversed(prompts))))
            for name, form in self._recognised(text):
                self.remember(name, [form])
            return text

        rewritten(record, search)
        if isinstance(record, Conversation):
            found += (pair for turn in record.turns for pair in turn.sets if is_secret(pair[0]))
        found += [(name, _SCHEME.sub("", value.strip())) for name, value in found]
        found = [(name, value) for name, value in dict.fromkeys(found) if "{{" + SECRET not in value.lower()]
        for name, value in found:
            # A word such as "undefined" is no one's secret in another conversation.
            if len(value) >= (2 * _HEAD if value.replace(" ", "").isalpha() else _HEAD):
                self._mark(name, forms := _forms(value))
                self.remember(name, forms)
        return found

    def remember(self, name: str, forms: Iterable[str]) -> None:
        for form in forms:
            self._known[form[:_HEAD]][form] = name

    def new_marks(self) -> list[Mark]:
        """Those that were made since the last call."""
        marks, self._new = self._new, []
        return marks

    def _mark(self, name: str, forms: Iterable[str]) -> None:
        for mark in (Mark(_head(form), len(form), _digest(form), name) for form in forms):
            if (mark.length, mark.digest) not in self._marks[mark.head]:
                self._marks[mark.head][mark.length, mark.digest] = name
                self._new.append(mark)

    def _recognised(self, text: str) -> Iterator[Named]:
        for at in (start.start() for start in _START.finditer(text)) if self._marks else ():
            if marks := self._marks.get(_head(text[at : at + _HEAD])):
                for form in {text[at : at + length] for length, _ in marks}:
                    if name := marks.get((len(form), _digest(form))):
                        yield name, form

    def hide(self, record: T, own: Sequence[Named] = (), prompts: Sequence[str] = ()) -> T:
        """`own` values go even if they are too short to be told from other words elsewhere."""
        if not self._known and not own:
            return record
        longest_first = sorted(own, key=lambda pair: -len(pair[1]))
        variables = record.variables if isinstance(record, Conversation) else {}

        def clean(text: str, key: str) -> str:
            if is_secret(key):
                return f"{{{{{key}}}}}"
            # A value that is replaced here keeps the name that its own record gives it.
            for name, value in longest_first if key in _WORDS or variables.get(key) == text else ():
                # A price that the owner wrote into the prompt may have the same digits, and grounds the agent's.
                in_figures = key == "prompt" and not any(echoes.has(prompt, value) for prompt in prompts)
                text = echoes.without(text, value, f"{{{{{name}}}}}", in_figures)
            for form, name in self._within(text):
                # Two ids must still differ.
                text = text.replace(form, f"secret-{_digest(form)[:12]}" if key in _IDS else f"{{{{{name}}}}}")
            return text

        hidden = rewritten(record, clean)
        if isinstance(hidden, Conversation):
            kept = {name: value for name, value in hidden.variables.items() if not is_secret(name)}
            return cast(T, hidden.model_copy(update={"variables": kept}))
        return hidden

    def _within(self, text: str) -> list[tuple[str, str]]:
        """Longest first. With many values, it looks up each place instead of searching for each value."""
        heads = self._known.keys()
        if len(heads) > _FEW:
            present = {head for at in range(len(text)) if (head := text[at : at + _HEAD]) in heads}
        else:
            present = {head for head in heads if head in text}
        forms = (pair for head in present for pair in self._known[head].items() if pair[0] in text)
        return sorted(forms, key=lambda pair: (-len(pair[0]), pair))


def _forms(value: str) -> list[str]:
    """The search index has it in lower case."""
    return sorted(spellings(value) | {value.casefold()})


def _head(text: str) -> int:
    return zlib.crc32(text[:_HEAD].encode(errors="replace")) & 0xFFFF


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@lru_cache(maxsize=32)
def _filled_in(logged: str, templates: tuple[str, ...]) -> tuple[Named, ...]:
    return tuple(filled_in(logged, templates))


def may_hold_a_secret(prompt: str) -> bool:
    """For a filled prompt with no template to compare: it speaks of credentials, or has a word that is no language."""
    words = re.findall(r"[^\W_]{6,}", prompt)
    is_random = (not word.isalpha() or len(word) > 20 or re.search(r"[a-z][A-Z]", word) for word in words)
    return any(is_random) or bool(
        re.search(r"token|secret|passw|bearer|credential|auth|key|\bpin\b|[-_][^\W_]{1,40}[-_]", prompt, re.I)
    )
