import sys

from tests.contract.parts import KeepsAFile, own_reply
from tests.standins.loopback import Loopback, Response

# It hands each request to this process, where the test's script is. If that fails, it prints the key and exits with 1.
RELAY = """
import http.client, os, sys
print(os.environ["AGENT_KEY"], file=sys.stderr)
line = http.client.HTTPConnection(sys.argv[1].removeprefix("http://"))
line.request("POST", "/", sys.stdin.buffer.read())
answer = line.getresponse()
sys.stdout.buffer.write(answer.read())
sys.exit(answer.status != 200)
"""


class Rig(KeepsAFile):
    cannot = dict.fromkeys(("rate limit", "wrong key"), "a script only exits with an error, as in an outage")
    slow = True

    def set_up(self):
        self.server = self.serve(Loopback())
        self.secret("AGENT_KEY", "the-agents-own-key")
        self.keys = {"path": self.make_file(), "command": [sys.executable, "-S", "-c", RELAY, self.server.address]}

    def change_model(self):
        self.keys["version"] = "2"

    def answer(self, script):
        self.server.handle = lambda path, headers, body: Response(body=own_reply(script, body))
