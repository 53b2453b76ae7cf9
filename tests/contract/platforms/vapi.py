from tests.contract.parts import AsksOpenAI
from tests.standins.vapi_server import ASSISTANT, KEY, TOOL_SECRET, VapiServer


class Rig(AsksOpenAI):
    slow = True

    def set_up(self):
        self.server = self.serve(VapiServer())
        self.secret("VAPI_API_KEY", KEY)
        self.secrets.append(TOOL_SECRET)
        self.keys = {"assistant_id": ASSISTANT, "base_url": self.server.address, "model_base_url": self.serve_model()}

    def prompt(self):
        return self.server.prompt

    def edit(self, prompt):
        self.server.edit(prompt)

    def holds(self):
        return self.server.settings, self.server.held["call"], self.server.held["chat"]

    def change_model(self):
        self.server.assistant["model"]["model"] = "gpt-4.1-mini"
