from tests.contract.rigs import SourceRig
from tests.standins.langfuse_server import PUBLIC, SECRET, LangfuseServer
from tests.traces.support import agent, user


class Rig(SourceRig):
    def set_up(self):
        self.server = self.serve(LangfuseServer())
        self.server.page_size = 7
        self.patch.setattr("connectors.langfuse.source._TRACES_AT_ONCE", 2)
        self.secret("LANGFUSE_PUBLIC_KEY", PUBLIC)
        self.secret("LANGFUSE_SECRET_KEY", SECRET)
        self.keys = {"base_url": self.server.address, "since": "1d"}

    def add(self, number, question, answer, at):
        return self.server.exchange(f"s{number}", at, [user(question)], agent(answer))

    def begin(self, number, question, answer, at):
        generation = self.add(number, question, answer, at)
        whole = dict(generation)
        generation.update(output=None, endTime=None)
        return lambda: generation.update(whole)

    def holds(self):
        return self.server.rows, self.server.prompts
