"""Which column of a table holds what: as the owner maps them, or else by the names that are usual."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from connectors.formats.openai_chat import as_text

Usual = Mapping[str, str]
"""For each field, the names that its column goes by, the likeliest first."""

_DATE = "date day data fecha datum giorno dia"
_PHONE = "phone phonenumber customerphone mobile waid telefono telefon telephone telefone"
_EMAIL = "email customeremail emailaddress mail"
_CONVERSATION = "conversation conversationid convid sessionid session threadid thread chatid callid ticketid"
MESSAGES: Usual = {
    "conversation": f"{_CONVERSATION} chat dialogid dialogueid conversazione conversacion konversation conversa",
    "text": "text messagetext content body messagebody message msg utterance testo messaggio texto mensaje nachricht"
    " texte mensagem inhalt",
    "question": "question usermessage customermessage userinput userquery query input domanda pregunta frage pergunta",
    "answer": "answer botresponse botmessage agentmessage assistantmessage response reply output"
    " botreply airesponse agentresponse assistantresponse risposta respuesta antwort reponse resposta",
    "role": "role senderrole sendertype authorrole authortype speaker ruolo rol rolle papel",
    "direction": "direction fromme isfromme isbot isagent outgoing direzione direccion richtung",
    "sender": "sender from author sendername who fromnumber mittente remitente absender expediteur remetente autore"
    " autor auteur von sentby username user",
    "recipient": "recipient to recipientid recipientphone tonumber tophone destinatario empfanger destinataire",
    "time": "timestamp datetime sentat createdat time at ts created sent datesent datecreated receivedat insertedat"
    " dataora ora hora uhrzeit zeit zeitstempel heure horodatage",
    "date": _DATE,
    "id": "wamid wamessageid whatsappmessageid messagesid messageid msgid sid id",
    "customer": f"customer customerid userid contact contactid {_PHONE} {_EMAIL} cliente kunde client",
    "channel": "channel canale canal kanal",
    "tool": "tool toolname",
    "arguments": "arguments toolarguments args",
    "prompt": "systemprompt",
}
SPEAKER_FIELDS = ("role", "direction", "sender")
BOOKINGS: Usual = {
    "start": "start startsat startat starttime starts appointmentat scheduledat slot datetime time at",
    "date": _DATE,
    "phone": _PHONE,
    "email": _EMAIL,
    "customer": "customer customerid userid contact",
    "conversation": _CONVERSATION,
}
_A_BARE_CLOCK = re.compile(r"\d\d?[:.h]\d\d(?![./-]\d{4})(?:[:.]\d\d)?(?!\d)|\d\d? ?[ap]\.?m", re.IGNORECASE)


def folded(name: str) -> str:
    """Without case, accents, spaces or marks: "Sent At" is `sent_at`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:200]).casefold()))


def is_bare_clock(value: object) -> bool:
    return not isinstance(value, date) and bool(_A_BARE_CLOCK.match(str(value).strip()))


def check_fields(mapping: Mapping[str, str], usual: Usual) -> None:
    if unknown := [field for field in mapping if field.lower() not in usual]:
        raise ValueError(f'{unknown[0]!r} is no field; write field = "column", with a field of {", ".join(usual)}')


@dataclass(frozen=True)
class Columns:
    places: Mapping[str, int]

    @classmethod
    def find(cls, header: Sequence[str], mapping: Mapping[str, str], usual: Usual) -> "Columns":
        check_fields(mapping, usual)
        names = {folded(name): place for place, name in reversed(list(enumerate(header)))}
        places = {}
        for field, name in mapping.items():
            if folded(name) not in names:
                raise ValueError(f"`columns` names {name!r}, but {listed(header)}")
            places[field.lower()] = names[folded(name)]
        for field, candidates in usual.items():
            free = [names[name] for name in candidates.split() if name in names and names[name] not in places.values()]
            if free:
                places.setdefault(field, free[0])
        return cls(places)

    def has(self, *fields: str) -> bool:
        """Any of them."""
        return not self.places.keys().isdisjoint(fields)

    @property
    def is_exchange(self) -> bool:
        """Each row holds a question and its answer."""
        return self.has("question") and self.has("answer") and not self.has("text")

    def renamed(self, old: str, new: str) -> "Columns":
        return Columns({new if field == old else field: place for field, place in self.places.items()})

    def value(self, row: Sequence[object], field: str) -> object:
        place = self.places.get(field, len(row))
        return row[place] if place < len(row) else None

    def text(self, row: Sequence[object], field: str) -> str:
        value = self.value(row, field)
        if isinstance(value, bytes):
            value = value.decode(errors="replace")
        elif isinstance(value, dict | list):
            value = as_text(value)
        return "" if value is None else str(value).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip()

    def when(self, row: Sequence[object], field: str) -> object:
        """A time, joined to its date if that has a column of its own. None for empty cells."""
        day, clock = self.value(row, "date"), self.value(row, field)
        written = "" if clock is None else str(clock).strip()
        if day and is_bare_clock(clock):
            return f"{day.date() if isinstance(day, datetime) else day} {written}"
        return clock if written else day if str(day or "").strip() else None


def listed(header: Sequence[str]) -> str:
    return "the columns are " + ", ".join(repr(name[:40]) for name in header[:30] if name.strip())
