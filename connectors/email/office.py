"""Who wrote a mail, what they said in it, and which thread it belongs to."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property

from connectors.conversation import Role, clock_of
from connectors.email import mime, unwanted
from connectors.email.html_text import text_of
from connectors.email.mail import Mail, Person, people_in
from connectors.email.quotes import unmarked_quote, without_quotes, without_signature
from connectors.email.writers import is_a_programs, is_typed
from connectors.message import Message
from connectors.protocols import Problem

SILENCE = timedelta(days=7)
MAX_TEXT_CHARACTERS = 1_000_000
MAX_HTML_CHARACTERS = 10_000_000
MAX_TAGS = 200_000
MAX_TEXT_LINES = 50_000
MAX_ENVELOPE_CHARACTERS = 8000

# Sharing one of these domains with the agent makes nobody a colleague.
_PUBLIC = re.compile(
    r"@(?:gmail|googlemail|outlook|hotmail|live|yahoo|icloud|aol|proton|protonmail|gmx|web|libero|orange|uol)"
    r"\.(?:com?\.)?\w+"
)

Found = Sequence[Message | Problem]


class Names:
    """Addresses, display names, and domains written as `@example.com`."""

    def __init__(self, written: Sequence[str]) -> None:
        self.addresses = {person.address for name in written for person in people_in(name)}
        self._others = {" ".join(name.casefold().split()) for name in written}

    def __contains__(self, person: Person) -> bool:
        is_named = "@" not in person.name and person.name.casefold() in self._others
        return is_named or person.address in self.addresses or _domain(person.address) in self._others


@dataclass(frozen=True)
class Office:
    """The business's side of the mail."""

    agent: tuple[str, ...]
    staff: tuple[str, ...] = ()
    silence: timedelta = SILENCE
    timezone: tzinfo = UTC
    sent_by_judge: Callable[[str, str], bool] = lambda subject, text: False
    start: datetime | None = None
    """The source leaves out older mail, though the agent had it."""

    @cached_property
    def agents(self) -> Names:
        return Names(self.agent)

    @cached_property
    def colleagues(self) -> Names:
        return Names(self.staff)

    def _may_answer_unread_mail(self, mail: Mail, role: Role) -> bool:
        """A customer may answer after any time, but an agent within the day."""
        if not self.start or not mail.references or mail.is_forward:
            return False
        return role != "agent" or mail.time(self.timezone) < self.start + timedelta(days=1)

    def read_bytes(self, raw: bytes, arrived: datetime, where: str, labels: Sequence[str] = ()) -> Found:
        try:
            mail, too_long, _ = mime.parse(raw, arrived)
            found = self.read(mail, where, labels)
        except Exception as error:  # The standard parser fails in many ways on broken or deeply nested mail.
            return [Problem(where, f"not readable as a mail ({type(error).__name__}); export it again, or remove it")]
        if not too_long or not found:
            return found
        limits = f"{mime.MAX_MAIL_BYTES:,} bytes, {mime.MAX_LINES:,} lines or {mime.MAX_PARTS:,} parts"
        message = f"has more than {limits}, so only its start was read; remove its attachments"
        return [*found, Problem(where, message, "told" if mail.parts else "lost")]

    def read(self, mail: Mail, where: str, labels: Sequence[str] = ()) -> Found:
        """The mail as a message, or nothing if it is no turn."""
        is_form = self._is_form(mail)
        role = "user" if is_form else self._role(mail)
        if unwanted.is_draft(mail, labels) or self._is_the_judges(mail):
            return []
        if role != "agent" and (unwanted.is_spam(mail, labels) or (not is_form and unwanted.is_automatic(mail))):
            return []
        try:
            return [self._message(mail, role, _shown(mail, role))]
        except _TooLong:
            limits = f"{MAX_TEXT_CHARACTERS:,} characters, {MAX_TEXT_LINES:,} lines or {MAX_TAGS:,} HTML tags"
            return [self._message(mail, role, None), Problem(where, f"its text has more than {limits}; shorten it")]

    def is_named_in(self, mail: Mail) -> bool:
        return any(person in self.agents for person in mail.people("from", "to", "cc", "bcc", "delivered-to"))

    def no_agent_mail(self, where: str) -> Problem:
        cause = f"holds no recent mail from {', '.join(self.agent)}, so there is nothing to judge"
        remedy = "check `agent`; if its replies are kept elsewhere, read them too, or have it Bcc an archive address"
        return Problem(where, f"{cause}; {remedy}", "told")

    def _role(self, mail: Mail) -> Role:
        if mail.sender in self.agents:
            return "staff" if is_typed(mail) or self._is_delegated(mail) else "agent"
        if mail.sender in self.colleagues:
            return "staff"
        # From the agent's domain, a colleague writes to someone outside, and a customer to the agent.
        domain = _domain(mail.sender.address)
        if domain not in map(_domain, self.agents.addresses) or _PUBLIC.fullmatch(domain):
            return "user"
        to = mail.people("to")
        writes_out = any(_domain(person.address) != domain for person in to)
        return "staff" if writes_out and not any(person in self.agents for person in to) else "user"

    def _is_delegated(self, mail: Mail) -> bool:
        """Whoever sends on a shared mailbox's behalf is named as its Sender."""
        senders = () if is_a_programs(mail) else mail.people("sender")
        return any(person in self.colleagues and person not in self.agents for person in senders)

    def _is_form(self, mail: Mail) -> bool:
        """A web form sends from the business to itself, and names the customer in Reply-To."""
        if not self.is_inside(mail.sender) or not self._outsiders(mail, "reply-to"):
            return False
        return bool(mail.people("to")) and not self._outsiders(mail, "to", "cc", "bcc")

    def _is_the_judges(self, mail: Mail) -> bool:
        if (mail.id or "").endswith("@boundary-judge.invalid") or "x-boundary-judge" in mail.headers:
            return True
        return bool(mail.parts) and self.sent_by_judge(mail.subject, mail.parts[0].text)

    def is_inside(self, person: Person) -> bool:
        return person in self.agents or person in self.colleagues

    def _outsiders(self, mail: Mail, *headers: str) -> list[str]:
        return [person.address for person in mail.people(*headers) if not self.is_inside(person)]

    def _message(self, mail: Mail, role: Role, shown: str | None) -> Message:
        text, aside = (None, "") if shown is None else _words(mail, role, shown)
        headers = ("reply-to", "from") if role == "user" else ("to", "cc", "bcc")
        customer = next(iter(self._outsiders(mail, *headers)), None)
        name = mail.id or _digest(*map(mail.header, ("from", "to", "date", "subject")), text or "")
        # Gmail also groups by subject alone, which would join the customers of one web form.
        gmail = [f"gmail {thread} {customer}"] if (thread := mail.header("x-gm-thrid")) else []
        return Message(
            # With the sender, so that nobody can replace the agent's mail by using its Message-ID again.
            id=f"mail {name} {mail.sender.address}",
            at=(at := mail.time(self.timezone)),
            clock=clock_of(at),
            role=role,
            text=text or "",
            answered=text is not None,
            envelope="" if role == "agent" else _envelope(mail, aside),
            quoted=_quoted(mail, text) if text is not None and mail.is_reply and not mail.is_forward else "",
            has_file=mail.has_file,
            follows=self._may_answer_unread_mail(mail, role),
            order=len(mail.references),
            conversation=name,
            links=(*(f"mail {cited}" for cited in (name, *mail.references)), *gmail),
            near=(f"mail {customer} {mail.topic}",) if customer else (),
            silence=self.silence,
            channel="email",
            customer=customer,
        )


class _TooLong(Exception):
    pass


def _shown(mail: Mail, role: Role) -> str | None:
    """None when the mail shows no words, as when it is encrypted or only an attachment."""
    html = [part.text for part in mail.parts if part.is_html]
    if sum(map(len, html)) > MAX_HTML_CHARACTERS or sum(text.count("<") for text in html) > MAX_TAGS:
        raise _TooLong
    texts = [text_of(part.text, links=role == "agent") if part.is_html else part.text for part in mail.parts]
    if sum(map(len, texts)) > MAX_TEXT_CHARACTERS or sum(text.count("\n") for text in texts) > MAX_TEXT_LINES:
        raise _TooLong
    text = "\n\n".join(text.strip("\n") for text in texts)
    return None if not text.strip() or text.lstrip().startswith("-----BEGIN PGP MESSAGE-----") else text


def _words(mail: Mail, role: Role, shown: str) -> tuple[str, str]:
    """What its author said, and what else they sent. A reply's quote is neither: it repeats the agent's mistakes."""
    unquoted = without_quotes(shown, by_agent=role == "agent", is_reply=mail.is_reply)
    # An agent's signature stays, since invented phone numbers turn up there.
    text = without_signature(unquoted) if role == "user" else unquoted
    if role == "agent" or (mail.is_reply and not mail.is_forward):
        return text, unquoted.removeprefix(text)
    return text, _besides(_whole(mail), text)


def _quoted(mail: Mail, text: str) -> str:
    return _besides(unmarked_quote(_whole(mail)), text)


def _whole(mail: Mail) -> str:
    return "\n".join(text_of(part.text, quotes=True) if part.is_html else part.text for part in mail.parts)


def _besides(whole: str, text: str) -> str:
    said = {line.strip() for line in text.split("\n")}
    return "\n".join(line for line in whole.split("\n") if line.strip() not in said)


def _envelope(mail: Mail, aside: str) -> str:
    people = ", ".join(" ".join(person).strip() for person in mail.people("from", "reply-to", "to", "cc"))
    return f"{people}\nSubject: {mail.subject}\n{aside.strip()}".strip()[:MAX_ENVELOPE_CHARACTERS]


def _domain(address: str) -> str:
    return "@" + address.rpartition("@")[2]


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
