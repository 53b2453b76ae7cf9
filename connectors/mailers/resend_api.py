"""Mail through Resend."""

from dataclasses import dataclass, field

import resend
from resend.exceptions import ResendError

from connectors.protocols import ConnectorError, Letter


@dataclass(frozen=True)
class Resend:
    key: str = field(repr=False)
    url: str

    def send(self, letter: Letter) -> str:
        # The SDK keeps these for the whole process, and reads the environment only at import.
        resend.api_key, resend.api_url = self.key, self.url
        try:
            sent = resend.Emails.send(
                {"from": letter.sender, "to": list(letter.to), "subject": letter.subject, "text": letter.text},
                {"idempotency_key": letter.key},
            )
        except ResendError as error:
            said = " ".join(str(error.message).replace(self.key, "[key]").split())[:300]
            remedy = "; check RESEND_API_KEY and the sender's domain" if str(error.code) in ("401", "403") else ""
            raise ConnectorError(f"Resend failed with {error.code} {error.error_type}: {said}{remedy}") from None
        if not isinstance(sent, dict) or not sent.get("id"):
            raise ConnectorError("Resend answered without the mail's id")
        return f"Resend, as {sent['id']}"
