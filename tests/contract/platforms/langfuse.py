from tests.contract.parts import AsksOpenAI
from tests.standins.langfuse_server import NAME, PUBLIC, SECRET, LangfuseServer

OTHERS = [{"type": "placeholder", "name": "history"}, {"role": "user", "content": "{{question}}"}]


class Rig(AsksOpenAI):
    def set_up(self):
        self.server = self.serve(LangfuseServer())
        self.secret("LANGFUSE_PUBLIC_KEY", PUBLIC)
        self.secret("LANGFUSE_SECRET_KEY", SECRET)
        self.keys = {"prompt": NAME, "base_url": self.server.address, "model_base_url": self.serve_model()}
        self.server.create(OTHERS, labels=["production", "staging"], config={"model": "gpt-4.1"}, tags=["desk"])

    def prompt(self):
        return self.server.find()["prompt"][0]["content"]

    def edit(self, prompt):
        self.server.create([{"role": "system", "content": prompt}, *OTHERS], config=self.server.find()["config"])

    def holds(self):
        live = self.server.find()
        return live["prompt"][1:], live["config"], live["tags"], self.server.find(label="staging")

    def change_model(self):
        self.server.create(self.server.find()["prompt"], config={"model": "gpt-4.1-mini"})
