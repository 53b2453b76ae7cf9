from tests.contract.rigs import SourceRig
from tests.standins.retell_server import AGENT, KEY, TOOL_SECRET, RetellServer


class Rig(SourceRig):
    slow = True

    def set_up(self):
        self.server = self.serve(RetellServer())
        self.server.page_size = 2
        self.patch.setattr("connectors.hosted.polling.BATCH", 2)
        self.secret("RETELL_API_KEY", KEY)
        self.secrets.append(TOOL_SECRET)
        self.keys = {"agent_id": AGENT, "base_url": self.server.address}

    def add(self, number, question, answer, at):
        (self.server.add_chat if number == 3 else self.server.add_call)(at, question, answer)

    def begin(self, number, question, answer, at):
        call = self.server.add_call(at, question, answer, call_status="ongoing")
        return lambda: call.update(call_status="ended")

    def holds(self):
        return self.server.held, self.server.versions, self.server.llms, self.server.writes
