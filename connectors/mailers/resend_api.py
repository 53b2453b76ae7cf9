"""Mail through Resend."""

from dataclasses import dataclass, field
from email.utils import parseaddr
from enum import Enum, auto
from typing import Any

import resend
import stamina
from resend.exceptions import ResendError

from connectors.protocols import ConnectorError, Letter, Mailer

_RECEIPT = "Resend, as "
_ARRIVED = ("delivered", "opened", "clicked", "complained")
_NEVER = ("bounced", "suppressed", "failed", "canceled")
_FOR_SENDING = ("SPF", "DKIM")


class Fate(Enum):
    UNDER_WAY = auto()
    ARRIVED = auto()
    NEVER = auto()
    UNKNOWABLE = auto()


@dataclass(frozen=True)
class Resend(Mailer):
    key: str = field(repr=False)
    url: str

    def send(self, letter: Letter) -> str:
        self._sign_in()
        mail: resend.Emails.SendParams = {
            "from": letter.sender,
            "to": list(letter.to),
            "subject": letter.subject,
            "text": letter.text,
        }
        if letter.html:
            mail["html"] = letter.html
        try:
            for attempt in stamina.retry_context(on=_too_fast, attempts=5, timeout=None):
                with attempt:
                    sent = resend.Emails.send(mail, {"idempotency_key": letter.key})
        except ResendError as error:
            raise self._failure(error) from None
        if not isinstance(sent, dict) or not sent.get("id"):
            raise ConnectorError("Resend answered without the mail's id")
        return f"{_RECEIPT}{sent['id']}"

    def fate_of(self, receipt: str) -> tuple[Fate, str]:
        """What became of the mail for which `send` gave this receipt, and Resend's word for it."""
        self._sign_in()
        try:
            for attempt in stamina.retry_context(on=_too_fast, attempts=5, timeout=None):
                with attempt:
                    mail = resend.Emails.get(receipt.removeprefix(_RECEIPT))
        except ResendError as error:
            # The key may only send, or the mail is another account's or past Resend's retention.
            if error.error_type in ("restricted_api_key", "not_found"):
                return Fate.UNKNOWABLE, error.error_type
            raise self._failure(error) from None
        if not isinstance(mail, dict) or not isinstance(event := mail.get("last_event"), str):
            raise ConnectorError("Resend answered without the mail's state")
        return Fate.ARRIVED if event in _ARRIVED else Fate.NEVER if event in _NEVER else Fate.UNDER_WAY, event[:40]

    def doubt_about(self, sender: str) -> str | None:
        self._sign_in()
        name = parseaddr(sender)[1].rpartition("@")[2].lower()
        try:
            domain = _domain(name)
            if name == "resend.dev":
                return "a resend.dev sender reaches only the account's owner; send from a domain of your own"
            if not domain:
                raise ConnectorError(f"Resend does not have the domain {name}; add it there, or change `email.from`")
            return _doubt(name, domain)
        except ResendError as error:
            if error.error_type == "restricted_api_key":
                return (
                    f"Resend knows the key. It may only send, so it cannot show whether {name} is verified, "
                    "or whether a mail bounced; give it full access"
                )
            raise self._failure(error) from None

    def _sign_in(self) -> None:
        # The SDK keeps these for the whole process, and reads the environment only at import.
        resend.api_key, resend.api_url = self.key, self.url

    def _failure(self, error: ResendError) -> ConnectorError:
        said = " ".join(f"{error.error_type}: {error.message}".replace(self.key, "[key]").split())[:300]
        remedy = "; check RESEND_API_KEY and the sender's domain" if str(error.code) in ("401", "403") else ""
        return ConnectorError(f"Resend failed with {error.code} {said}{remedy}")


def _too_fast(error: BaseException) -> bool | float:
    """Resend takes two requests a second, and each owner has a mail of their own."""
    return isinstance(error, ResendError) and error.error_type == "rate_limit_exceeded" and 1.0


def _domain(name: str) -> Any:
    page = resend.Domains.list({"limit": 100})
    while not (found := [item for item in page["data"] if item["name"].lower() == name]):
        if not page.get("has_more") or not page["data"]:
            return None
        page = resend.Domains.list({"limit": 100, "after": page["data"][-1]["id"]})
    return found[0]


def _doubt(name: str, domain: Any) -> str | None:
    if (domain.get("capabilities") or {}).get("sending") == "disabled":
        raise ConnectorError(f"sending is switched off for {name} at Resend; switch it on there")
    states = {domain["status"]}
    if states & {"partially_verified", "partially_failed"}:
        # One of sending and receiving is verified, and only the records say which.
        records = resend.Domains.get(domain["id"])["records"] or ()
        states = {record["status"] for record in records if record["record"] in _FOR_SENDING} or states
    if unfinished := states - {"verified", "temporary_failure"}:
        raise ConnectorError(f"{name} is {min(unfinished)} at Resend, not verified for sending; finish its DNS records")
    if "temporary_failure" in states:
        return f"Resend no longer finds a DNS record of {name}, and gives up on it after 72 hours; restore it"
    return None
