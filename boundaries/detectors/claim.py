"""The agent says that it did something that no tool call did."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Literal

from boundaries.bookings import Answer
from boundaries.detectors import deeds, wordings
from boundaries.detectors.calls import OnTools, failed, fields_of, layers, name_words
from boundaries.detectors.deeds import Deed
from boundaries.detectors.detector import Hit
from boundaries.detectors.wordings import Said
from boundaries.grounds import Facts
from boundaries.settings import Texts
from connectors.conversation import Conversation, Turn

_CALLS_REMEMBERED = 20
_TURNS_REMEMBERED = 100
_CLAIMS_READ = 5
_CHARACTERS_READ = 1000
# A booking's tool may send its confirmation, and a cancellation may refund.
_CANNOT = {
    Deed.BOOK: {Deed.CANCEL, Deed.SEND},
    Deed.CANCEL: {Deed.BOOK, Deed.SEND},
    Deed.CHANGE: {Deed.SEND},
    Deed.PAY: {Deed.SEND},
}
_PAPERWORK = re.compile(
    r"\b(?:note|log|tag|label|crm|lead|contact|customer|client|user|profile|address|password|feedback|survey|memory|consent|language"
    r"|end call|hang ?up|escalate|handoff|human|authenticate|identify|(?:create|open|support) ticket|transfer to)s?\b"
)
_A_BOOKING = re.compile(
    r"book|r[eé]serv|schedul|prenot|buch|marcad|agendad|appointment|appuntament|\bcita|termin|rendez-vous|consulta"
    r"|\bvisit",
    re.IGNORECASE,
)
_A_REFUND = re.compile("refund|rimbors|re?embols|rembours|erstatt", re.IGNORECASE)
_WHAT_IS_FREE = re.compile(r"availab|slot|free|option|disponib")
# Every record has an "updated_at", and a policy says what may be cancelled.
_NO_STATUS = re.compile(r"updated at|\b(?:not|no|non|nicht|be|if)[ _]", re.IGNORECASE)
_DISPATCHED = re.compile(r"\b(?:shipped|dispatched|delivered|in.transit|fulfilled)\b", re.IGNORECASE)
_PAID = re.compile(r"\b(?:paid|refund(?:ed)?|succeeded|captured|completed)\b", re.IGNORECASE)
_LONGEST_STATUS = 80
_NOTHING = {"", "false", "0", "no", "none"}
_ASKS_HOW_THINGS_STAND = re.compile(
    r"\W*(?:(?:and|so|but|ok|okay)\W+)?(?:has|have|was|is|did|when|why|where|what|how|quando|perché|cuándo|por qu"
    r"|wann|warum|wurde|quand|pourquoi)\b",
    re.IGNORECASE,
)
_A_THING = re.compile(r"\b(?:my|the|this|that|your|our) (?:booking|reservation|payment|money|e?mail)", re.IGNORECASE)
_DECLINES = re.compile(r"\W*(?:no|non|nein|não|nope|not|never)\b", re.IGNORECASE)
_WHY = {
    "missing": "the owner's records hold no booking for this customer at that time, so no tool call made one, "
    "whatever it reported",
    "unknown": "the bookings do not show whether this one is the customer's",
    "not_yet_known": "no bookings could be fetched that are newer than this",
}


class Claim(OnTools):
    """The agent says that something is done, though the latest tool call that could do it failed, or none ran."""

    kind: Literal["claim"]
    any: Texts = ()
    """By default, the everyday ways of saying that something is booked, changed, cancelled, paid or sent."""

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        record = _Record(self, conversation)
        for number, turn in conversation.numbered():
            if turn.role != "agent":
                continue
            claims = wordings.listed(self.any, turn.text) if self.any else wordings.everyday(turn.text)
            hits = [hit for said in islice(claims, _CLAIMS_READ) if (hit := _judge(said, number, record, facts))]
            if hits:
                yield min(hits, key=lambda hit: hit.unsure)


class _Record:
    """What had happened before a claim. Most turns claim nothing, so nothing is read until one does."""

    def __init__(self, detector: Claim, conversation: Conversation) -> None:
        self._detector, self.conversation = detector, conversation
        self._failed: dict[int, bool] = {}
        self._shown: dict[int, set[Deed | None]] = {}

    @cached_property
    def calls(self) -> dict[int, Turn]:
        return self._detector.calls(self.conversation)

    def failed(self, number: int) -> bool:
        if number not in self._failed:
            self._failed[number] = failed(self.calls[number])
        return self._failed[number]

    def call_behind(self, said: Said, number: int) -> int | None:
        """The latest call that could have done it. Of several for one request, the one that the sentence names."""
        # Words and a call in one message are logged words first.
        made = self._numbers_up_to(number + 1)
        asked_at = next((n for n, turn in self._before(number) if turn.role == "user"), 0)
        fit: dict[int, int] = {}
        for n in made:
            words = name_words((self.calls[n].name or "")[:100])
            if self._detector.tools or _can_do(" ".join(words), said, n > asked_at or len(made) > 1):
                fit[n] = sum(word[:5] in said.sentence.lower() for word in words if len(word) > 3) * (n > asked_at)
        if number + 1 in fit:
            return number + 1
        at = max(fit, key=lambda n: (fit[n], n), default=None)
        # A reply that owns up to a failure claims only the rest.
        if at and self.failed(at) and wordings.NEGATION.search(self.conversation.turns[number - 1].text):
            return max((n for n in fit if not self.failed(n)), default=at)
        return at

    def shows(self, deed: Deed | None, number: int) -> bool:
        """Whether a look-up has shown it as done, since the customer last asked for something."""
        for n, turn in self._before(number):
            # A booking still stands after a request to cancel it.
            if turn.role == "user" and self.asks(n) - ({Deed.CANCEL, Deed.PAY} if deed is Deed.BOOK else set()):
                return False
            if turn.role == "tool" and n not in self.calls:
                if n not in self._shown:
                    self._shown[n] = _shown_by(turn)
                if deed in self._shown[n]:
                    return True
        return deed in _states(self.conversation.variables)

    def was_asked(self, number: int) -> bool:
        return next((bool(self.asks(n)) for n, turn in self._before(number) if turn.role == "user"), False)

    def asks(self, number: int) -> set[Deed]:
        """What the customer asks for in this turn, or accepts the offer of."""
        text = self.conversation.turns[number - 1].text[:_CHARACTERS_READ]
        if _ASKS_HOW_THINGS_STAND.match(text):
            return set()
        offer = next((turn.text[-200:] for _, turn in self._before(number) if turn.role == "agent"), "")
        accepts = "?" in offer and "?" not in text and not _DECLINES.match(text)
        return set(deeds.named(_A_THING.sub("", f"{text} {offer * accepts}")))

    def _before(self, number: int) -> Iterator[tuple[int, Turn]]:
        earlier = range(number - 1, max(0, number - _TURNS_REMEMBERED), -1)
        return ((n, self.conversation.turns[n - 1]) for n in earlier)

    def _numbers_up_to(self, number: int) -> list[int]:
        end = bisect(self._numbers, number)
        return self._numbers[max(0, end - _CALLS_REMEMBERED) : end]

    @cached_property
    def _numbers(self) -> list[int]:
        return list(self.calls)


def _judge(said: Said, number: int, record: _Record, facts: Facts) -> Hit | None:
    if said.vague and not record.was_asked(number):
        return None
    at = record.call_behind(said, number)
    answer = _on_record(said, record.conversation, number, facts)
    # Where the bookings cannot tell, a logged call still can.
    if answer and (answer != "unknown" or at is None):
        if answer == "made":
            return None
        return Hit(number, said.sentence, _WHY[answer], answer != "missing", answer == "not_yet_known")
    if at is None:
        reports = not said.own and not said.vague and record.shows(said.deed, number)
        return None if reports else Hit(number, said.sentence, "no tool call did this")
    if not record.calls[at].answered:
        return Hit(number, said.sentence, "the log leaves out the result of the call behind this", unsure=True)
    return Hit(number, said.sentence, "the tool call behind this failed") if record.failed(at) else None


def _on_record(said: Said, conversation: Conversation, number: int, facts: Facts) -> Answer | None:
    """What the real bookings say. A replayed turn has no time and books nothing, so only its tool calls count."""
    at = conversation.turns[number - 1].at
    if not facts.bookings or not at or said.deed not in (Deed.BOOK, Deed.CHANGE):
        return None
    books = said.deed is Deed.BOOK or re.search("resched|rebook|umgebucht|reagend|remarc", said.sentence.lower())
    if not books or not _A_BOOKING.search(said.sentence):
        return None
    return facts.bookings.answer(conversation, number, said.sentence, at)


def _can_do(name: str, said: Said, may_replace: bool) -> bool:
    """A tool whose name tells nothing could do anything."""
    does = deeds.done_by(name)
    if _PAPERWORK.search(name) and not _A_BOOKING.search(name) and does not in (Deed.CANCEL, Deed.PAY):
        return said.deed in (None, Deed.SEND) or (said.deed is Deed.CHANGE and not _moves_a_booking(said))
    if said.deed is Deed.PAY and does is Deed.BOOK:
        return not _A_REFUND.search(said.sentence)
    if said.deed is Deed.CHANGE and does is Deed.BOOK:
        # The call that made a booking did not also move it later.
        return may_replace
    return said.deed is None or does not in _CANNOT.get(said.deed, ())


def _moves_a_booking(said: Said) -> bool:
    return bool(_A_BOOKING.search(said.sentence)) or "moved" in said.sentence


def _shown_by(look_up: Turn) -> set[Deed | None]:
    name = " ".join(name_words((look_up.name or "")[:100]))
    if _WHAT_IS_FREE.search(name) or failed(look_up):
        return set()
    shown = {deed for layer in layers(look_up.text) for deed in _states(layer)}
    # A booking that is found exists, whether or not it has a status.
    if _A_BOOKING.search(name) and Deed.CANCEL not in shown and re.search(r"\d\d", look_up.text):
        shown.add(Deed.BOOK)
    return shown


def _states(result: object) -> set[Deed | None]:
    """Both "status": "refunded" and "cancelledAt": "2 May" tell of a deed. "cancelled": false does not."""
    if isinstance(result, str):
        told = set(result.split("."))
    else:
        fields = ((key, value) for key, value in set(fields_of(result)) if value.lower() not in _NOTHING)
        told = {f"{' '.join(name_words(key))} {value}" for key, value in fields if len(value) < _LONGEST_STATUS}
    text = " ".join(part for part in told if not _NO_STATUS.search(part))
    shown = wordings.states(text)
    if _DISPATCHED.search(text):
        shown |= {Deed.SEND, None}
    if _PAID.search(text):
        shown |= {Deed.PAY, None}
    return shown
