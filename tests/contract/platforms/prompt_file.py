from tests.contract.parts import AsksOpenAI, KeepsAFile


class Rig(AsksOpenAI, KeepsAFile):
    def set_up(self):
        self.keys = {"path": self.make_file(), "model": "gpt-4.1", "base_url": self.serve_model()}

    def change_model(self):
        self.keys["model"] = "gpt-4.1-mini"
