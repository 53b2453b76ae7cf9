from tests.contract.rigs import SourceRig
from tests.standins.twilio_server import ACCOUNT, NUMBER, TOKEN, TwilioServer


class Rig(SourceRig):
    def set_up(self):
        self.server = self.serve(TwilioServer())
        self.server.page_size = 2
        self.secret("TWILIO_AUTH_TOKEN", TOKEN)
        self.keys = {"account_sid": ACCOUNT, "number": NUMBER, "base_url": self.server.address}

    def add(self, number, question, answer, at):
        customer = f"whatsapp:+4477009000{number:02}"
        self.server.add(question, at, inbound=True, customer=customer)
        return self.server.add(answer, at, customer=customer)

    def begin(self, number, question, answer, at):
        reply = self.add(number, question, answer, at)
        self.server.messages.remove(reply)
        reply["sid"] = "SM" + "f" * 32
        return lambda: self.server.messages.append(reply)

    def holds(self):
        return self.server.messages
