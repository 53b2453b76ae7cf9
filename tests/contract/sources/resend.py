from tests.contract.rigs import SourceRig
from tests.mailboxes.support import AGENT
from tests.standins.resend_server import KEY, ResendServer


class Rig(SourceRig):
    cannot = dict.fromkeys(("backdated",), "Resend dates a mail when it takes it in, and lists them in that order")

    many = 3

    def set_up(self):
        self.server = self.serve(ResendServer())
        self.server.page_size = 2
        self.patch.setattr("connectors.email.resend_mail._BATCH", 2)
        self.secret("RESEND_API_KEY", KEY)
        self.keys = {"agent": AGENT, "base_url": self.server.address, "requests_per_second": 1e6}

    def add(self, number, question, answer, at):
        customer = f"customer{number}@mail.example"
        self.server.add_received(at, customer, AGENT, "Visit", question)
        return self.server.add_sent(at, AGENT, customer, "Re: Visit", answer)

    def begin(self, number, question, answer, at):
        reply = self.add(number, question, answer, at)
        reply["last_event"] = "queued"
        return lambda: reply.update(last_event="delivered")

    def holds(self):
        return self.server.sent, self.server.received, self.server.delivered
