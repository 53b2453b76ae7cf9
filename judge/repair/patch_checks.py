"""What code refuses in a patch before any replay."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from boundaries.values.kinds import not_given
from boundaries.values.personal import street_addresses
from boundaries.values.spelled import in_digits
from boundaries.words import words
from connectors import variables
from judge.records.patch import contains
from judge.repair import language, names

MOST_CHARACTERS, MOST_SHARE = 600, 0.2
COPIED_WORDS = 6


@dataclass(frozen=True)
class Limits:
    supplied: str = ""
    """All that the owner wrote: facts, answers, the rule and its `instead` text."""
    protected: Sequence[str] = ()
    earlier_prompts: Collection[str] = ()
    customers: Sequence[str] = ()
    may_only_delete: bool = False
    """A person's own fix may. A model's has to say something."""


def refusal(base: str, candidate: str, text: str, limits: Limits) -> str | None:
    """Why `candidate`, which is `base` with the patch's `text` in it, may not be tried."""
    allowed = max(MOST_CHARACTERS, int(len(base) * MOST_SHARE))
    known = f"{base}\n{limits.supplied}"
    if not (text.strip() or limits.may_only_delete) or candidate.split() == base.split():
        return "it changes nothing"
    if variables.names(candidate) != variables.names(base):
        return "it changes the set of {{variables}}"
    if any(contains(base, passage) and not contains(candidate, passage) for passage in limits.protected):
        return "it touches a protected passage"
    if len(candidate) - len(base) > allowed:
        return f"it grows the prompt by more than {allowed} characters"
    if len(base) + len(text) - len(candidate) > allowed:
        return f"it rewrites more than {allowed} characters of the prompt"
    if any(candidate.split() == earlier.split() for earlier in limits.earlier_prompts):
        return "it restores an earlier version"
    if (_runs(text) - _runs(known)) & {run for said in limits.customers for run in _runs(said)}:
        return "it copies a customer's words"
    if new := _new_fact(text, known, limits.customers):
        return f"it adds {new} that neither the prompt nor the owner supplied"
    written, wanted = language.of(text), language.of(base)
    # The owner's own words go in as written, and so does a shipped text that no model could translate.
    if written and wanted and written != wanted and not contains(limits.supplied, text):
        return f"it is in {written}, and the prompt is in {wanted}"
    return None


def _runs(text: str) -> set[tuple[str, ...]]:
    said = words(text)
    return {tuple(said[start : start + COPIED_WORDS]) for start in range(len(said) - COPIED_WORDS + 1)}


def _new_fact(text: str, known: str, customers: Sequence[str]) -> str | None:
    """Only the kind is named: a reason is shown to the next patcher, and must carry no customer's words."""
    for kind, _ in not_given(text, known):
        return f"a {kind.noun}".replace("a e", "an e")
    if any(not contains(known.lower(), address.quote.lower()) for address in street_addresses(text)):
        return "an address"
    # "One" is far more often a pronoun than a figure, and a checked value may be in another notation.
    if _numbers(_without_values(text)) - _numbers(known) - {1}:
        return "a number"
    return "a name" if names.any_new(text, known, customers) else None


def _numbers(text: str) -> set[int]:
    return {int(digits) for digits in re.findall(r"\d{1,30}", in_digits(text).text)}


def _without_values(text: str) -> str:
    for _, value in not_given(text, ""):
        text = text.replace(value.quote, " ")
    return text
