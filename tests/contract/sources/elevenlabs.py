from tests.contract.rigs import SourceRig
from tests.standins.elevenlabs_server import AGENT, KEY, ElevenLabsServer


class Rig(SourceRig):
    def set_up(self):
        self.server = self.serve(ElevenLabsServer())
        self.server.page_size = 2
        self.patch.setattr("connectors.hosted.polling.BATCH", 2)
        self.secret("ELEVENLABS_API_KEY", KEY)
        self.keys = {"agent_id": AGENT, "base_url": self.server.address}

    def add(self, number, question, answer, at):
        self.server.add_conversation(at, question, answer)

    def begin(self, number, question, answer, at):
        call = self.server.add_conversation(at, question, answer, status="processing")
        return lambda: call.update(status="done")

    def holds(self):
        return self.server.conversations, self.server.versions, self.server.branches, self.server.writes
