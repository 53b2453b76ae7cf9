from tests.contract.parts import KeepsAFile, own_reply
from tests.standins.loopback import Loopback, Response


class Rig(KeepsAFile):
    def set_up(self):
        self.server = self.serve(Loopback())
        self.secret("REPLAY_KEY", "replay-key")
        self.keys = {"path": self.make_file(), "url": f"{self.server.address}/replay", "api_key_env": "REPLAY_KEY"}

    def change_model(self):
        self.keys["version"] = "2"

    def answer(self, script):
        self.server.handle = lambda path, headers, body: Response(body=own_reply(script, body))
