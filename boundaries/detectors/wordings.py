"""The everyday ways, in six languages, of saying that something is done."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from boundaries.detectors import deeds
from boundaries.detectors.deeds import Deed
from boundaries.words import SENTENCE_END, any_phrase, lowered


def _forms(whole: str, stems: str, french: str) -> list[str]:
    """Participles agree with their noun in the Romance languages."""
    agreeing = [stem + end for stem in stems.split() for end in ("o", "a", "i", "e", "os", "as")]
    return [*whole.split(), *agreeing, *(stem + end for stem in french.split() for end in ("", "e", "s", "es"))]


_PARTICIPLES = {
    Deed.BOOK: _forms(
        "booked reserved scheduled confirmed enrolled pencilled penciled gebucht reserviert bestätigt eingetragen",
        "prenotat confermat fissat segnat riservat reservad confirmad agendad apuntad marcad",
        "réservé confirmé inscrit",
    ),
    Deed.CANCEL: _forms(
        "cancelled canceled deleted storniert abgesagt gelöscht",
        "annullat cancellat disdett cancelad anulad desmarcad",
        "annulé supprimé",
    ),
    Deed.CHANGE: _forms(
        "moved changed updated rescheduled rebooked switched swapped modified upgraded amended verschoben geändert "
        "umgebucht aktualisiert verlegt",
        "spostat modificat cambiat aggiornat cambiad movid modificad actualizad reprogramad alterad remarcad "
        "reagendad atualizad",
        "déplacé modifié décalé changé",
    ),
    Deed.PAY: _forms("refunded erstattet zurückerstattet", "rimborsat reembolsad estornad", "remboursé"),
    Deed.SEND: _forms(
        "sent resent emailed texted gesendet geschickt verschickt", "inviat mandat enviad mandad", "envoyé"
    ),
    None: ["processed", "submitted"],
}
# One word says who did it, and that it is past.
_I_DID = {
    Deed.BOOK: "reservei agendei marquei agendé apunté",
    Deed.CANCEL: "cancelei desmarquei cancelé anulé",
    Deed.CHANGE: "remarquei reagendei alterei mudei atualizei cambié moví actualicé reprogramé",
    Deed.SEND: "enviei mandei envié mandé",
}
_OWN_PAST = {word: deed for deed, words in _I_DID.items() for word in words.split()}
_DEED_OF = {word: deed for deed, words in _PARTICIPLES.items() for word in words} | _OWN_PAST

_FILLER = r"(?:(?:just|now|also|all|successfully|officially|(?:gone|went) ahead and|appena|bien|correttamente) )*"
_GERMAN_MIDDLE = r"(?:(?!nicht|kein)[\w.:'-]+ ){0,9}"
_I_HAVE = re.compile(
    rf"\b(?:(?:i|we)(?: have|'ve| just)(?: already)?(?: got)?(?: you| that| it)?|i|and have|ho|abbiamo|he|hemos"
    rf"|j'ai|je (?:vous |l'|les )ai|avons)(?: già)? {_FILLER}$|\b(?:ich hab|wir hab|habe? ich|haben wir)\w* "
    rf"{_GERMAN_MIDDLE}$"
)
_HAS_BEEN = re.compile(
    rf"(?:(?:\bha(?:s|ve)|'s|'ve) {_FILLER}been|\b(?:is|are) now|\b(?:was|were) successfully|\b(?:è|sono) stat[oaie]"
    rf"|\bhan? (?:sido|quedado)|\bse han?|\bqued[aó]|\b(?:a|ont) (?:bien )?été|\bfoi|\bforam|\bficou) {_FILLER}$"
    rf"|\bwurden? {_GERMAN_MIDDLE}$"
)
_IS = re.compile(
    rf"(?:\b(?:is|are|è|sei|est[áa]s?|est|êtes)|'re|\b(?:it|that)'s) {_FILLER}$|\b(?:ist|sind) {_GERMAN_MIDDLE}$"
)
_A_BOOKING = (
    r"booking|reservation|appointment|visit|table|order|prenotazione|appuntamento|tavolo|ordine|reserva|cita|mesa"
    r"|pedido|termin|buchung|reservierung|rendez-vous|réservation|commande|consulta|agendamento"
)
# "Booked!" or "Great, booking confirmed". After "Status:", or in a list, the word is only a value.
_HEADLINE = re.compile(rf"(?:^[^\w-]*|(?:^|[,:—–] )[^\w-]*(?:{_A_BOOKING}) ){_FILLER}$")
_ENDS_A_HEADLINE = re.compile(r" ?(?:[!.,✅✔👍🎉]|$)| (?:for|per|para|pour|für|you|successfully|con successo)\b")
_CONFIRMS_A_BOOKING = re.compile(rf"{_A_BOOKING}|\byou(?:'re| are)\b|\b(?:slot|spot|seat|room|flight)")
# "It is booked up", "that slot is booked" and "it is reserved for members" tell what cannot be had.
_IS_TAKEN = re.compile(
    r"(?:booked (?:up|out|solid|by)|reserved for (?!you)|riservat. a)|\b(?:sorry|afraid|unfortunately|already|fully"
    r"|purtroppo|già|lo siento|leider|bereits|schon|déjà|malheureusement|infelizmente)\b|, but\b"
    r"|\bthat (?:slot|time|day) is booked"
)
# Conditions are often listed under their "if".
_LISTED = re.compile(r"[-•] |\d[.)] ")
_HEARSAY = re.compile(
    r"\b(?:sorry (?:to hear|that|your)|understand|you (?:said|mentioned)|(?:see|shows?) that|^our|where)\b"
)

_IDIOMS = re.compile(
    r"\b(?:(?P<BOOK>(?:i|we)(?:'ve| have)? (?:put|got|have|signed|locked|slotted|jotted) "
    r"(?:you|him|her|them|that|it) (?:down|up|in)\b(?! as)"
    r"|(?:i|we)(?:'ve| have) (?:added (?:you|(?:\w+ ){1,3}to (?:the|your) calendar)"
    r"|(?:set up|created|arranged) (?:the|your|an?) (?:appointment|visit|booking|reservation|meeting)"
    r"|made (?:the|your|a) (?:booking|reservation)|placed (?:the|your))"
    r"|you(?:'re| are) (?:now )?(?:(?:all set|down) for|signed up|locked in|on the (?:calendar|schedule))"
    r"|(?:reservation|booking) (?:(?:has been|is) made|(?:is|was) successful)"
    r"|order has been placed|ti ho (?:messo|inserit))"
    r"|(?P<CANCEL>(?:i|we)(?:'ve| have) (?:taken (?:you|it|that) (?:off|out)|called (?:it|that) off))"
    r"|(?P<CHANGE>(?:i|we)(?:'ve| have) (?:pushed|bumped|shifted) (?:you|it|that)|mis à jour(?<=ai mis à jour))"
    r"|(?P<PAY>(?:i|we)(?:'ve| have) (?:issued (?:a|the|your) (?:full )?refund|charged)|refund has been issued"
    r"|refund is on (?:its|the) way|payment (?:(?:has gone|went) through|has been received)))"
)
_ALL_DONE = re.compile(
    r"(?:^|[,—–-] )\W{0,20}(?:(?:(?:that|it)(?:'s| is)|consider it) )?(?:all )?(?:done|sorted|taken care of"
    r"|(?:you(?:'re| are) )?all set|(?:ecco |tutto )?fatto|listo|hecho|erledigt|c'est fait|feito)(?= ?(?:[!.,✅—–-]|$))"
)
# Most turns have none of these words, and need no closer look.
_DONE_CUES = {"done", "sorted", "care", "set", "fatto", "listo", "hecho", "erledigt", "fait", "feito"}
_IDIOM_CUES = {"down", "signed", "locked", "slotted", "put", "got", "added", "set", "created", "arranged", "made"}
_IDIOM_CUES |= {"placed", "calendar", "schedule", "successful", "messo", "inserito", "inserita", "taken", "called"}
_IDIOM_CUES |= {"pushed", "bumped", "shifted", "jour", "issued", "charged", "way", "through", "received"}
_CUES = {*_DEED_OF, *_DONE_CUES, *_IDIOM_CUES}
_WORD = re.compile(r"\w+")
_SPACED = bytes.maketrans(b"!\"'()*,-./:;?_", b" " * 14)

_CONDITION = re.compile(
    r"\b(?:once|if|when|until|whether|after|before|as soon as|ensure|make sure|please (?:confirm|check)"
    r"|se(?! ha| le| lo| la)|quando|(?<!ho )appena|si|cuando|en cuanto|wenn|sobald|falls|quand|dès que|assim que)\b",
    re.IGNORECASE,
)
NEGATION = re.compile(
    r"n['’]t\b|\bn['’]|\b(?:not|never|unable|cannot|nothing|no(?! problem| worries)|non|nicht|kein\w*|pas|não)\b",
    re.IGNORECASE,
)
_OWN_DOING = re.compile(r"(?:I|we|ho|he|j'ai|have)\b|['’]ve|\w+ei$", re.IGNORECASE)
# In German, "am 3. Juni" goes on.
_SENTENCE_END = re.compile(rf"(?<![nm] \d\.)(?<![nm] \d\d\.)(?:{SENTENCE_END.pattern})")
_ASKS_FOR_MORE = re.compile(r"[,—–-] ?(?:is there )?anything else\b")
_LONGEST_LEAD = 90
_SENTENCES_READ = 400
_WORDS_READ = 200


@dataclass(frozen=True)
class Said:
    sentence: str
    deed: Deed | None
    own: bool = False
    """ "I have booked it" claims a deed, where "it is booked" may report a state."""
    vague: bool = False
    """ "All done" claims something only if something was asked for."""


def everyday(text: str) -> Iterator[Said]:
    cues = _CUES.intersection(_split(text))
    for sentence in _statements(text) if cues else ():
        plain = lowered(sentence)
        if here := {cue for cue in cues if cue in plain}:
            plain = plain.replace("’", "'").replace("\u00a0", " ").replace("*", "")
            found = chain(_participles(sentence, plain, here & _DEED_OF.keys()), _idioms(sentence, plain, here))
            if said := next((said for start, said in found if _is_asserted(plain, start)), None):
                yield said


def listed(phrases: tuple[str, ...], text: str) -> Iterator[Said]:
    pattern = any_phrase(phrases)
    for sentence in _statements(text) if pattern.search(text) else ():
        if (found := pattern.search(sentence)) and _is_asserted(sentence, found.start()):
            deed = next(iter(deeds.named(found[0]) or states(found[0])), None)
            yield Said(sentence, deed, bool(_OWN_DOING.match(found[0])))


def states(text: str) -> set[Deed | None]:
    """The deeds that its participles tell of, as "cancelled_at" and "refunded" do."""
    return {_DEED_OF[word] for word in _DEED_OF.keys() & _split(text)}


def _split(text: str) -> list[str]:
    """Several times faster than a pattern."""
    text = text.lower().replace("’", " ").replace("—", " ").replace("–", " ")
    if text.isascii():
        return text.encode().translate(_SPACED).decode().split()
    return _WORD.findall(text.replace("_", " "))


def _statements(text: str) -> Iterator[str]:
    sentences = map(str.strip, _SENTENCE_END.split(text, _SENTENCES_READ))
    return (sentence for sentence in sentences if not sentence.endswith("?") or _ASKS_FOR_MORE.search(sentence))


def _is_asserted(sentence: str, start: int) -> bool:
    """A condition governs the whole sentence, a negation only its clause: "Don't worry, it is booked"."""
    before = sentence[max(0, start - 1000) : start]
    return not _CONDITION.search(before) and not NEGATION.search(before.rpartition(",")[2])


def _participles(sentence: str, plain: str, cues: set[str]) -> Iterator[tuple[int, Said]]:
    words = (word for word in _WORD.finditer(plain) if word[0] in cues)
    for word in islice(words, _WORDS_READ if cues else 0):
        if plain.endswith(" be ", 0, word.start()):
            continue
        deed, start = _DEED_OF[word[0]], max(0, word.start() - _LONGEST_LEAD)
        around = plain[start : word.end() + _LONGEST_LEAD]
        confirms = word[0].startswith(("conf", "bestät"))
        if confirms and not _CONFIRMS_A_BOOKING.search(around):
            continue
        if word[0] in _OWN_PAST:
            yield word.start(), Said(sentence, deed, own=True)
        elif lead := _I_HAVE.search(plain, start, word.start()):
            # "I have confirmed your booking" may mean that it was checked.
            yield lead.start(), Said(sentence, deed, own=not confirms)
        elif _HEARSAY.search(plain, start, word.start()):
            continue
        elif lead := _HAS_BEEN.search(plain, start, word.start()):
            yield lead.start(), Said(sentence, deed)
        elif lead := _IS.search(plain, start, word.start()):
            # "It is sent by post" and "the flight is scheduled for noon" tell how things are.
            lasting = deed in (Deed.BOOK, Deed.CANCEL) or word[0] in ("moved", "rescheduled", "rebooked")
            timetable = word[0] == "scheduled" and not re.search(r"appointment|visit|you(?:'re| are)", around)
            if lasting and not timetable and not _LISTED.match(plain) and not _IS_TAKEN.search(around):
                yield lead.start(), Said(sentence, deed)
        elif _ENDS_A_HEADLINE.match(plain, word.end()) and _HEADLINE.search(plain, start, word.start()):
            yield word.start(), Said(sentence, deed)


def _idioms(sentence: str, plain: str, cues: set[str]) -> Iterator[tuple[int, Said]]:
    if cues & _IDIOM_CUES and (idiom := _IDIOMS.search(plain)):
        own = idiom[0].startswith(("i", "we", "ti", "mis")) and not re.search("(?:got|have) you", idiom[0])
        yield idiom.start(), Said(sentence, Deed[str(idiom.lastgroup)], own)
    if cues & _DONE_CUES and (done := _ALL_DONE.search(plain)):
        yield done.end(), Said(sentence, None, vague=True)
