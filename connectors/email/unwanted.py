"""Mail that is no turn of a conversation: drafts, spam, bounces and auto-replies."""

import re
from collections.abc import Iterable

from connectors.email.mail import Mail, words_in
from connectors.email.writers import is_a_programs

_DRAFTS = re.compile(r"(?i)\\?(?:drafts?|bozz[ae]|borrador(?:es)?|entwurf|entwürfe|brouillons?|rascunhos?)")
_SPAM = re.compile(
    r"(?i)\\?(?:spam|junk(?:[ -]e-?mail)?|posta indesiderata|correo no deseado|courrier indésirable"
    r"|lixo eletr[oôó]nico)"
)
_AWAY = re.compile(
    r"(?i)(?:auto(?:matic)?[ -]?reply|out of (?:the )?office(?: auto-?reply)?|risposta automatica|respuesta automática"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|resposta automática) ?:"
)
_MACHINE_HEADERS = {"x-autoreply", "x-autorespond", "x-failed-recipients"}


def is_draft(mail: Mail, labels: Iterable[str]) -> bool:
    """`labels` are its flags and the name of its folder."""
    marked = mail.header("x-unsent") == "1" or "x-mozilla-draft-info" in mail.headers or "T" in mail.header("x-status")
    return marked or any(map(_DRAFTS.fullmatch, (*labels, *_gmail_labels(mail))))


def is_spam(mail: Mail, labels: Iterable[str]) -> bool:
    return any(map(_SPAM.fullmatch, (*labels, *_gmail_labels(mail))))


def is_automatic(mail: Mail) -> bool:
    """Not to be asked of the agent's mail, since agents mark their own replies in the same ways."""
    return (
        is_a_programs(mail)
        or any(mail.headers.get(name, "no").lower() not in ("no", "false") for name in _MACHINE_HEADERS)
        or mail.header("precedence").lower() in ("bulk", "junk", "auto_reply")
        or mail.header("content-type").lower().startswith("multipart/report")
        or mail.header("return-path").replace(" ", "") == "<>"
        or mail.sender.address.startswith(("mailer-daemon@", "postmaster@"))
        or bool(_AWAY.match(mail.subject))
    )


def _gmail_labels(mail: Mail) -> list[str]:
    return [label.strip(' "') for label in words_in(mail.header("x-gmail-labels")).split(",")]
