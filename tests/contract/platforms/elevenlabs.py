from tests.contract.rigs import PlatformRig
from tests.standins.elevenlabs_server import AGENT, KEY, MAIN, ElevenLabsServer, calls, in_prompt, merged


class Rig(PlatformRig):
    def set_up(self):
        self.server = self.serve(ElevenLabsServer())
        self.server.pending_polls = 0
        self.secret("ELEVENLABS_API_KEY", KEY)
        self.keys = {"agent_id": AGENT, "base_url": self.server.address}
        self.tool = self.server.tools["tool_demo_book"]["name"]

    def prompt(self):
        return self.server.prompt

    def edit(self, prompt):
        self.server.commit(in_prompt(prompt=prompt))

    def holds(self):
        server = self.server
        settings = merged(server.main, {**in_prompt(prompt=None), "version_id": None})
        own_tools = {id: tool for id, tool in server.tools.items() if id not in server.made_tools}
        return settings, own_tools, server.branches[MAIN], server.documents, server.conversations, server.executions

    def change_model(self):
        self.server.commit(in_prompt(llm="gpt-4.1-mini"))

    def answer(self, script):
        def agent(prompt, history):
            results = history[-1].get("tool_results")
            said = script(prompt, results[-1]["result_value"] if results else history[-1]["message"])
            return said if isinstance(said, str) else calls(*said)

        self.server.answer = agent

    def leftovers(self):
        return [*self.server.open_branches, *self.server.tests]
