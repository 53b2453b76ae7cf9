from tests.contract.rigs import SourceRig
from tests.standins.vapi_server import ASSISTANT, KEY, TOOL_SECRET, VapiServer


class Rig(SourceRig):
    slow = True

    def set_up(self):
        self.server = self.serve(VapiServer())
        self.patch.setattr("connectors.vapi.api.PAGE", 4)
        self.patch.setattr("connectors.hosted.polling.BATCH", 2)
        self.secret("VAPI_API_KEY", KEY)
        self.secrets.append(TOOL_SECRET)
        self.keys = {"assistant_id": ASSISTANT, "base_url": self.server.address}

    def add(self, number, question, answer, at):
        self.server.add_call(at, question, answer)

    def begin(self, number, question, answer, at):
        call = self.server.add_call(at, question, answer)
        artifact = call.pop("artifact")
        return lambda: call.update(artifact=artifact)

    def holds(self):
        return self.server.held, self.server.writes
