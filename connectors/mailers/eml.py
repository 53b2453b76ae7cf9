"""Mail written as `.eml` files, for when there is no Resend key."""

from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import default
from pathlib import Path

from connectors.disk import replace_file, why_unwritten
from connectors.protocols import ConnectorError, Letter, Mailer


@dataclass(frozen=True)
class EmlFolder(Mailer):
    folder: Path

    def send(self, letter: Letter) -> str:
        # Long lines stay whole, so that the file also reads well in a terminal.
        message = EmailMessage(default.clone(max_line_length=998))
        message["From"] = letter.sender
        message["To"] = ", ".join(letter.to)
        message["Subject"] = letter.subject
        message["Date"] = letter.at
        message["Message-ID"] = f"<{letter.key}@boundary-judge.invalid>"
        message.set_content(letter.text)
        if letter.html:
            message.add_alternative(letter.html, subtype="html")
        path = self.folder / f"{letter.at:%Y%m%d-%H%M%S}-{letter.key[:8]}.eml"
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            replace_file(path, message.as_bytes())
        except OSError as error:
            raise ConnectorError(why_unwritten(path, error, "make `data_dir` writable")) from None
        return str(path)
