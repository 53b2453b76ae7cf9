"""What was typed into the search for conversations: words, phrases, and phone numbers in any notation."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import phonenumbers
from sqlalchemy import ColumnElement
from sqlmodel import col, or_

from connectors.conversation import Conversation
from judge.errors import Invalid
from judge.intake.listings import folded
from judge.store.numbers import NUMBER, digits_of
from judge.store.tables.search import ListingRow
from judge.text import no_cards, no_cards_in, one_line
from judge.views.transcripts import Marked, marked

_MOST_TERMS, _LONGEST_SEARCH = 8, 200
_BEFORE = r"(?:whatsapp:|tel[:.]|sms:|(?:https?://)?wa\.me/)?[(\[<+ ]*"
_AFTER = r"(?:@s\.whatsapp\.net|@c\.us)?[)\]>.,;:!?]*"
_PHONE = re.compile(rf"(?<!\S)({_BEFORE}{NUMBER.pattern}{_AFTER})(?!\S)")
_WITH_A_TRUNK_DIGIT = 11


@dataclass(frozen=True)
class Term:
    words: str
    numbers: tuple[str, ...] = ()
    """If it may be a phone number, the ways in which a listing could have it."""

    @property
    def condition(self) -> ColumnElement[bool]:
        as_number = (col(ListingRow.numbers).contains(form) for form in self.numbers)
        return or_(*as_number, col(ListingRow.words).contains(self.words, autoescape=True))

    def found_in(self, text: str) -> Iterator[tuple[int, str]]:
        """Where, and as it is written there."""
        for found in NUMBER.finditer(text) if self.numbers else ():
            if any(form in f" {digits_of(found[0])}" for form in self.numbers):
                yield found.start(), found[0]
        if (place := folded(text).find(self.words)) >= 0:
            yield place, self.words


def terms_of(search: str) -> list[Term]:
    pieces = folded(search[: _LONGEST_SEARCH + 1]).replace("“", '"').replace("”", '"').split('"')
    # A number that was copied from a phone comes between marks of direction.
    pieces = [" ".join(re.sub("[\u200e\u200f\ufffd]", "", piece).split()) for piece in pieces]
    typed = pieces[1::2]
    for piece in pieces[::2]:
        parts = _PHONE.split(piece)
        typed += parts[1::2] + " ".join(parts[::2]).split()
    if len(search) > _LONGEST_SEARCH or len(typed) > _MOST_TERMS:
        raise Invalid(f"search for at most {_MOST_TERMS} words and {_LONGEST_SEARCH} characters, or put them in quotes")
    return [Term(words, _forms(words) if _PHONE.fullmatch(words) else ()) for words in typed if words]


def _forms(written: str) -> tuple[str, ...]:
    """A number with its country also finds the same one without, but not the same one in another country."""
    # North America dials 011 for abroad. Numbers of Turin or Leeds begin so too, but are shorter.
    digits = re.sub(r"^011(?=\d{10})", "00", digits_of(written))
    has_country = "+" in written or digits.startswith("00")
    forms = [digits.removeprefix("00")] if has_country else [digits.lstrip("0") or digits]
    if not has_country and len(forms[0]) == _WITH_A_TRUNK_DIGIT:
        forms.append(forms[0][1:])
    with suppress(phonenumbers.NumberParseException):
        number = phonenumbers.parse("+" + digits.removeprefix("00"))
        if has_country or phonenumbers.is_valid_number(number):
            at_home = digits_of(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL))
            own = number.national_number
            forms += [f"{number.country_code}{own}", f"0{own}", f" {own}", f" {at_home}"]
    return tuple(dict.fromkeys(forms))


def excerpt(conversation: Conversation, terms: list[Term]) -> Marked:
    """Around the first match, or else the customer's opening."""
    conversation = conversation.with_turns(*no_cards_in(conversation.turns))
    spoken = [turn for turn in conversation.turns if turn.role != "tool" and turn.text.strip()]
    calls = [f"{turn.name} {turn.arguments} → {turn.text}" for turn in conversation.turns if turn.role == "tool"]
    numbers = [term for term in terms if term.numbers]
    for texts, wanted in (([turn.text for turn in spoken], terms), (calls, numbers)):
        for text in (no_cards(" ".join(text.split())) for text in texts if wanted):
            if found := [match for term in wanted for match in term.found_in(text)]:
                start = max(0, min(found)[0] - 50)
                return marked(one_line("…" * bool(start) + text[start:], 160), [words for _, words in found])
    opening = next((turn for turn in spoken if turn.role == "user"), spoken[0] if spoken else None)
    return marked(one_line(opening.text, 160), ()) if opening else []
