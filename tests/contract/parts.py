"""What the rigs of several platforms share."""

from tests.contract.rigs import PlatformRig
from tests.standins.openai_server import OpenAIServer, tool_call


class AsksOpenAI(PlatformRig):
    """For a platform whose replays go straight to the agent's model."""

    def serve_model(self):
        # It can echo what it is sent, but not another vendor's key.
        self.model = self.serve(OpenAIServer(), knows_every_secret=False)
        self.secret("OPENAI_API_KEY", "sk-not-a-real-key")
        return self.model.url

    def answer(self, script):
        def agent(request):
            said = script(request.system, request.messages[-1]["content"])
            return said if isinstance(said, str) else tool_call(*said)

        self.model.on["agent"] = agent


class KeepsAFile(PlatformRig):
    """For a platform whose live prompt is `app/prompt.md`."""

    def make_file(self):
        self.file = self.folder / "app" / "prompt.md"
        self.file.parent.mkdir()
        self.file.touch(0o640)
        self.file.with_name("tools.json").write_text("[]")
        return "app/prompt.md"

    def prompt(self):
        return self.file.read_bytes().decode()

    def edit(self, prompt):
        self.file.write_bytes(prompt.encode())

    def holds(self):
        files = self.file.parent.iterdir()
        return {path: (path.stat().st_mode, path == self.file or path.read_bytes()) for path in files}


def own_reply(script, request):
    """The answer of an owner's test endpoint or script."""
    said = script(request["prompt"], request["messages"][-1]["content"])
    return {"reply": said if isinstance(said, str) else tool_call(*said).fields}
