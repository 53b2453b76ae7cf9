from tests.contract.parts import AsksOpenAI
from tests.standins.retell_server import AGENT, KEY, TOOL_SECRET, RetellServer


class Rig(AsksOpenAI):
    slow = True

    def set_up(self):
        self.server = self.serve(RetellServer())
        self.secret("RETELL_API_KEY", KEY)
        self.secrets.append(TOOL_SECRET)
        self.keys = {"agent_id": AGENT, "base_url": self.server.address, "model_base_url": self.serve_model()}

    def prompt(self):
        return self.server.prompt

    def edit(self, prompt):
        self.server.edit(prompt)

    def holds(self):
        return self.server.settings, self.server.held

    def change_model(self):
        self.server.publish(self.server.draft(model_config={"primary": {"model": "gpt-4.1-mini"}}))

    def leftovers(self):
        return [version for version in self.server.versions if not version["is_published"]]
