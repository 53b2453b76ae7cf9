import imaplib
import uuid

from tests.contract.rigs import SourceRig
from tests.mailboxes import support
from tests.standins.dovecot import PASSWORD, Dovecot

SENT = "Già spedite"


class Rig(SourceRig):
    cannot = dict.fromkeys(("rate limit", "hang-up"), "an IMAP server does both by closing the line, as in an outage")
    slow = True
    many = 3

    def set_up(self):
        self.dovecot, self.user = self.enter_context(Dovecot()), f"{uuid.uuid4().hex}@aurora.example"
        self.box = self.enter_context(self.dovecot.client(self.user))
        self.box.folder.create(SENT)
        self.patch.setattr("connectors.email.imap._BATCH", 2)
        self.secret("IMAP_PASSWORD", PASSWORD)
        server = {"host": "127.0.0.1", "port": self.dovecot.port, "ca_file": str(self.dovecot.ca_file)}
        self.keys = {"agent": support.AGENT, "user": self.user, **server}
        send = imaplib.IMAP4.send

        def over_a_bad_line(client, data):
            if client is not self.box.client and self.is_refused():
                raise ConnectionResetError
            send(client, data)

        self.patch.setattr(imaplib.IMAP4, "send", over_a_bad_line)

    def fail(self, fault, *when):
        if fault == "wrong key":
            self.secret("IMAP_PASSWORD", "a-wrong-password")
        else:
            super().fail(fault, *when)

    def add(self, number, question, answer, at):
        self.begin(number, question, answer, at)()

    def begin(self, number, question, answer, at):
        customer, plain = f"customer{number}@mail.example", {"content_type": "text/plain; charset=utf-8", "at": at}
        self.box.append(support.mail(question, customer, id=f"q{number}", **plain), "INBOX", at)
        reply = support.answer(answer, customer, id=f"a{number}", cites=f"q{number}", **plain)
        return lambda: self.box.append(reply, SENT, at)

    def holds(self):
        return self.dovecot.files(self.user)
