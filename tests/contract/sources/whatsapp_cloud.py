import json
from dataclasses import replace
from types import SimpleNamespace

from tests.contract.rigs import FAULTS, SourceRig
from tests.whatsapp.support import START, asks, body, message


class Rig(SourceRig):
    cannot = dict.fromkeys(FAULTS, "it asks no server: Meta's webhooks are already in the judge's own store")
    many = 12

    def set_up(self):
        self.received = []
        self.secret("WHATSAPP_APP_SECRET", "app-secret")
        self.secret("WHATSAPP_VERIFY_TOKEN", "verify-token")

    def context(self):
        return replace(super().context(), deliveries=lambda after, most: self.received[after : after + most])

    def _receive(self, hook):
        self.received.append(SimpleNamespace(id=len(self.received) + 1, at=self.now, body=json.dumps(hook).encode()))

    def add(self, number, question, answer, at):
        self.begin(number, question, answer, at)()

    def begin(self, number, question, answer, at):
        second, phone = int(at.timestamp()) - START, f"4477009000{number:02}"
        self._receive(asks(f"q{number}", second, question, sender=phone))
        echo = message(f"a{number}", second, answer, sender=None, to=phone)
        return lambda: self._receive(body("standby", standby={"message_echoes": [echo]}))

    def holds(self):
        return self.received
