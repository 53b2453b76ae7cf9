"""Mail through Resend."""

from dataclasses import dataclass, field
from email.utils import parseaddr

import resend
from resend.exceptions import ResendError

from connectors.protocols import ConnectorError, Letter, Mailer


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
            sent = resend.Emails.send(mail, {"idempotency_key": letter.key})
        except ResendError as error:
            raise self._failure(error) from None
        if not isinstance(sent, dict) or not sent.get("id"):
            raise ConnectorError("Resend answered without the mail's id")
        return f"Resend, as {sent['id']}"

    def doubt_about(self, sender: str) -> str | None:
        self._sign_in()
        domain = parseaddr(sender)[1].rpartition("@")[2].lower()
        try:
            states = {item["name"].lower(): item["status"] for item in resend.Domains.list()["data"]}
        except ResendError as error:
            if error.error_type == "restricted_api_key":
                return f"Resend knows the key. It may only send, so it cannot show whether {domain} is verified"
            raise self._failure(error) from None
        if domain == "resend.dev":
            return "a resend.dev sender reaches only the account's owner; send from a domain of your own"
        if domain not in states:
            raise ConnectorError(f"Resend does not have the domain {domain}; add it there, or change `email.from`")
        if states[domain] != "verified":
            raise ConnectorError(f"{domain} is {states[domain]} at Resend, not verified; finish its DNS records")
        return None

    def _sign_in(self) -> None:
        # The SDK keeps these for the whole process, and reads the environment only at import.
        resend.api_key, resend.api_url = self.key, self.url

    def _failure(self, error: ResendError) -> ConnectorError:
        said = " ".join(f"{error.error_type}: {error.message}".replace(self.key, "[key]").split())[:300]
        remedy = "; check RESEND_API_KEY and the sender's domain" if str(error.code) in ("401", "403") else ""
        return ConnectorError(f"Resend failed with {error.code} {said}{remedy}")
