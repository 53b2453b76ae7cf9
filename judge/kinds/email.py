"""Sources `imap` and `resend`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, Field

from boundaries.settings import AnyCase, Text, Texts
from connectors.protocols import Source
from connectors.service import Service, secret
from judge.kinds.fields import Duration, LocalPath, Seconds, Url, Variable
from judge.kinds.kind import Context, LiveSourceSettings

if TYPE_CHECKING:
    from connectors.email.office import Office


def _addresses(written: tuple[str, ...]) -> tuple[str, ...]:
    """A display name will not do for live mail, since any customer can take it."""
    for address in written:
        if address.count("@") != 1:
            raise ValueError(f'{address!r} is not one address; write "assistant@example.com", and several as a list')
    return written


def _host(host: str) -> str:
    if "/" in host or "@" in host or " " in host or host.count(":") == 1:
        raise ValueError('must be a name alone, such as "imap.example.com"; the port goes in `port`')
    return host


def _one_line(text: str) -> str:
    if not text.isprintable():
        raise ValueError("holds a line break or a control character; remove it")
    return text


Addresses = Annotated[Texts, AfterValidator(_addresses)]
PerRound = Annotated[int, Field(ge=1)]


class _MailSettings(LiveSourceSettings):
    agent: Annotated[Addresses, Field(min_length=1)]
    staff: Addresses = ()
    silence: Duration = timedelta(days=7)
    timeout: Seconds = 60
    tuning = ("timeout", "per_round", "requests_per_second", "ca_file", "port", "security")

    def office(self, context: Context) -> "Office":
        from connectors.email.office import Office

        return Office(
            self.agent,
            self.staff,
            self.silence,
            sent_by_judge=lambda *mail: _in_outbox(context, *mail),
            start=self.start(context),
        )


def _in_outbox(context: Context, subject: str, text: str) -> bool:
    """The judge's mail to the owner quotes the agent's mistakes, and may come from the agent's own address."""
    return subject.startswith("[") and any(sent.split() == text.split() for sent in context.mailed(subject))


class ImapSettings(_MailSettings):
    host: Annotated[Text, AfterValidator(_one_line), AfterValidator(_host)]
    user: Annotated[Text, AfterValidator(_one_line)]
    password_env: Variable = "IMAP_PASSWORD"
    security: Annotated[Literal["tls", "starttls"], AnyCase] = "tls"
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    ca_file: LocalPath | None = None
    folders: Texts = ()
    per_round: PerRound = 5000

    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        from connectors.email.imap import Imap
        from connectors.email.imap_session import Account, connect

        starttls = self.security == "starttls" and self.port != 993
        port = self.port or (143 if starttls else 993)
        account = Account(self.host, port, starttls, self.user, self.password_env, self.ca_file, self.timeout)
        with connect(account) as session:
            yield Imap(
                session, self.office(context), self.folders, self.start(context), context.clock(), self.per_round
            )


class ResendSettings(_MailSettings):
    inboxes: Addresses = ()
    api_key_env: Variable = "RESEND_API_KEY"
    base_url: Url = "https://api.resend.com"
    requests_per_second: Annotated[float, Field(ge=0.01)] = 1
    per_round: PerRound = 600

    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        from connectors.email.resend_mail import ResendMail

        def credentials() -> dict[str, str]:
            return {"Authorization": f"Bearer {secret(self.api_key_env, 'a Resend key with full access')}"}

        with closing(Service("Resend", self.base_url, credentials, self.timeout)) as service:
            office, start, pause = self.office(context), self.start(context), 1 / self.requests_per_second
            yield ResendMail(service, office, self.inboxes, start, context.clock(), self.per_round, pause)
