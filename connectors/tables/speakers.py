"""Who wrote a row: by a usual word such as "assistant" or "inbound", or by a name that the owner gave."""

from collections.abc import Sequence
from typing import Literal

from connectors.conversation import Role
from connectors.formats.reader import Hints
from connectors.tables.columns import SPEAKER_FIELDS, Columns, folded

Speaker = Role | Literal["system"]

_WORDS: dict[Speaker, str] = {
    "user": "user customer human client caller visitor contact guest patient enduser in inbound incoming received"
    " cliente utente usuario kunde nutzer benutzer utilisateur",
    "agent": "agent assistant ai bot chatbot model out outbound outboundapi outboundreply outgoing sent agente"
    " assistente asistente assistent ia ki",
    "staff": "staff operator humanagent admin employee operatore operador mitarbeiter conseiller atendente",
    "tool": "tool function",
    "system": "system developer",
}
USUAL = {word: speaker for speaker, words in _WORDS.items() for word in words.split()}
_FROM_US: dict[str, Speaker] = dict.fromkeys(("1", "true", "t", "yes", "vero", "wahr", "vrai", "verdadero"), "agent")
_FROM_US |= dict.fromkeys(("0", "false", "f", "no", "falso", "falsch", "faux"), "user")
_NAMES_SHOWN = 8
_SETTING = "`agent` (--agent on the command line)"


class Speakers:
    """Have it `meet` a table's rows first. Who a stranger is depends on who else speaks there."""

    def __init__(self, columns: Columns, hints: Hints) -> None:
        self._columns, self._agent = columns, hints.agent
        self._named: dict[str, Speaker] = {_key(name): "agent" for name in hints.agent}
        self._named |= {_key(name): "staff" for name in hints.staff}
        self._met: set[Speaker] = set()
        self._strangers: dict[str, None] = {}

    def meet(self, row: Sequence[object]) -> None:
        if known := self._known(row):
            self._met.add(known)
        elif len(self._strangers) < _NAMES_SHOWN and (name := self._name(row)):
            self._strangers[repr(name)] = None

    def doubt(self) -> str | None:
        """Without this, a misspelt name would make everyone a customer, and every conversation clean."""
        if "agent" in self._met or not self._strangers:
            return None
        cause = f"{self._agent[0]!r} never speaks here" if self._agent else "the agent's name is not known"
        return f"{cause}; set {_SETTING} to one of {', '.join(self._strangers)}"

    def of(self, row: Sequence[object]) -> Speaker:
        if known := self._known(row):
            return known
        if not (name := self._name(row)):
            raise ValueError("it does not say who spoke; fill that in")
        # Where customers go by a word, a name is more likely a colleague's, or a second agent's.
        if not self._agent and "user" in self._met:
            raise ValueError(f"{name!r} may be the agent or a colleague; give the name as {_SETTING} or as `staff`")
        return "user"

    def _name(self, row: Sequence[object]) -> str:
        names = (self._columns.text(row, field) for field in ("sender", "role", "direction"))
        return next(filter(None, names), "")[:40]

    def _known(self, row: Sequence[object]) -> Speaker | None:
        # A table that names no speaker is a log of what the agent sent.
        if self._columns.is_exchange or not self._columns.has(*SPEAKER_FIELDS):
            return "agent"
        role, direction, sender = (_key(self._columns.text(row, field)) for field in SPEAKER_FIELDS)
        side = self._named.get(role) or USUAL.get(role) or USUAL.get(direction) or _FROM_US.get(direction)
        named = self._named.get(sender)
        # A customer may have the agent's name, and the agent's tools may run under it.
        if named == "agent" and side:
            return side
        if side == "agent" and USUAL.get(sender) == "staff":
            return named or "staff"
        return named or side or USUAL.get(sender)


def _key(name: str) -> str:
    return folded(name.removeprefix("whatsapp:")) or name
