"""Source `resend`: the mail that an account sent and received, read together and newest first."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from connectors.email.body import Part, best_of, is_informative, tidy
from connectors.email.live import Progress, batches
from connectors.email.mail import Mail, header_table, people_in, time_in
from connectors.email.office import Found, Names, Office
from connectors.protocols import Batch, ConnectorError, Position, Problem
from connectors.service import Refused, Service

_SENT, _RECEIVED = "/emails", "/emails/receiving"
_BATCH = 10
_OVERLAP = timedelta(hours=1)
"""A mail can enter the list after a newer one."""
_NOT_YET = ("queued", "scheduled")
_NEVER = ("canceled", "failed", "suppressed")

T = TypeVar("T", bound=BaseModel)


class _Attachment(BaseModel):
    content_type: str | None = None
    content_id: str | None = None
    size: int | None = None


class _Email(BaseModel):
    id: str
    created_at: str
    sender: str | None = Field(None, alias="from")
    to: list[str] | None = None
    cc: list[str] | None = None
    bcc: list[str] | None = None
    reply_to: list[str] | None = None
    subject: str | None = None
    message_id: str | None = None
    last_event: str | None = None
    text: str | None = None
    html: str | None = None
    headers: dict[str, Any] | None = None
    attachments: list[_Attachment] | None = None


class _Page(BaseModel):
    data: list[Any]
    has_more: bool = False


class _List(BaseModel):
    recent: dict[str, datetime] = {}
    """The newest mails that were listed, back to the overlap."""
    waiting: dict[str, datetime] = {}


class _Progress(Progress):
    lists: dict[str, _List] = Field(default_factory=dict)


@dataclass(frozen=True)
class ResendMail:
    service: Service
    office: Office
    inboxes: Sequence[str]
    since: datetime
    now: datetime
    per_round: int
    pause: float
    """Seconds before each request. The live agent sends under the same rate limit."""
    sleep: Callable[[float], None] = time.sleep

    def parts(self) -> Sequence[str]:
        return ["mail"]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        progress = _Progress.model_validate(position or {"since": self.since})
        faults = [fault for route in (_SENT, _RECEIVED) for fault in self._list(route, progress)]
        unread = [(at, route, id) for route, known in progress.lists.items() for id, at in known.waiting.items()]
        newest = sorted(unread, reverse=True)[: self.per_round]

        def groups() -> Iterator[Found]:
            for start in range(0, len(newest) or 1, _BATCH):
                mails = newest[start : start + _BATCH]
                found = [item for _, route, id in mails for item in self._read(route, id, progress.lists[route])]
                yield found if start else [*faults, *found]

        no_agent_mail = self.office.no_agent_mail("Resend")
        yield from batches(part, groups(), progress, self.now, no_agent_mail, left=len(unread) - len(newest))

    def _list(self, route: str, progress: _Progress) -> Iterator[Problem]:
        """Add what is new to the mails that wait."""
        known = progress.lists.setdefault(route, _List())
        floor = max([progress.since, *(at - _OVERLAP for at in known.recent.values())])
        for item in self._items(route):
            if not (email := _valid(_Email, item)) or not (at := time_in(email.created_at)):
                yield Problem(f"Resend {route}", "lists a mail in an unknown form; please report this", "told")
            elif at < floor:
                break
            elif email.id not in known.recent:
                known.recent[email.id] = at
                if self._is_wanted(route, email):
                    known.waiting[email.id] = at
                progress.has_mail = True
        top = max(known.recent.values(), default=floor)
        known.recent = {id: at for id, at in known.recent.items() if at >= top - _OVERLAP}

    def _items(self, route: str) -> Iterator[Any]:
        cursor: dict[str, str] = {}
        used: set[str] = set()
        while page := _valid(_Page, self._get(route, {"limit": 100, **cursor})):
            yield from page.data
            if not page.has_more or not page.data:
                return
            last = page.data[-1].get("id") if isinstance(page.data[-1], dict) else None
            if not isinstance(last, str) or last in used:
                break
            used.add(last)
            cursor = {"after": last}
        raise ConnectorError(f"Resend's answer to GET {route} is not the next page of a list; check `base_url`")

    def _is_wanted(self, route: str, email: _Email) -> bool:
        """An account also sends receipts and newsletters, and their text is never fetched."""
        if route == _SENT:
            return any(map(self.office.is_inside, people_in(email.sender or "")))
        recipients = people_in(", ".join([*(email.to or ()), *(email.cc or ()), *(email.bcc or ())]))
        return not self.inboxes or any(person in Names(self.inboxes) for person in recipients)

    def _read(self, route: str, id: str, known: _List) -> Found:
        where = f"Resend, mail {id}"
        try:
            email = _valid(_Email, self._get(f"{route}/{quote(id, safe='')}"))
        except Refused as refusal:
            if refusal.status == 404:
                del known.waiting[id]
                return [Problem(where, "was deleted before it could be read")]
            if refusal.status in (401, 403, 429):
                raise
            email = None
        if not email:
            return [Problem(where, "Resend did not give this mail; it is asked for again next round", "told")]
        if email.last_event in _NOT_YET:
            return []
        at = known.waiting.pop(id)
        return [] if email.last_event in _NEVER else self.office.read(_mail(email, at), where)

    def _get(self, path: str, params: Mapping[str, Any] | None = None) -> Any:
        self.sleep(self.pause)
        return self.service.get(path, params)


def _valid(kind: type[T], answer: object) -> T | None:
    try:
        return kind.model_validate(answer)
    except ValidationError:
        return None


def _mail(email: _Email, at: datetime) -> Mail:
    fields = {
        "from": email.sender,
        "to": email.to,
        "cc": email.cc,
        "bcc": email.bcc,
        "reply-to": email.reply_to,
        "subject": email.subject,
        "message-id": email.message_id,
        # Resend's clock times both sides, so a customer's wrong one cannot put an answer before its question.
        "date": at.isoformat(),
    }
    pairs = [*fields.items(), *(email.headers or {}).items(), ("message-id", f"<{email.id}@resend.invalid>")]
    headers = header_table(
        (name, tidy(", ".join(map(str, value)) if isinstance(value, list) else str(value)))
        for name, value in pairs
        if value
    )
    versions = (Part(tidy(email.text or "")), Part(tidy(email.html or ""), is_html=True))
    has_file = any(
        is_informative(one.content_type or "", bool(one.content_id), one.size) for one in email.attachments or ()
    )
    return Mail(headers, best_of([(version,) for version in versions if version.text.strip()]), at, has_file)
