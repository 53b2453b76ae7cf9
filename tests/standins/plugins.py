"""Kinds as another package would add them, and a way to install them as it would."""

from contextlib import nullcontext

from connectors.message import Message
from connectors.protocols import Batch, ConnectorError, ModelError, Obstacles, Platform, Reply
from judge.kinds.fields import LocalPath
from judge.kinds.kind import PlatformSettings, SourceSettings
from tests.world import receptionist


def install(folder, monkeypatch, group, **kinds):
    info = folder / "site" / f"{group}_plugin-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {group}-plugin\nVersion: 1.0\n")
    points = "".join(f"{kind} = {target}\n" for kind, target in kinds.items())
    (info / "entry_points.txt").write_text(f"[boundary_judge.{group}]\n{points}")
    monkeypatch.syspath_prepend(info.parent)


class Inbox(SourceSettings):
    """A file of single messages, which is down while the file is missing. So is its knowledge."""

    path: LocalPath
    knowledge: LocalPath | None = None

    def open(self, context):
        return nullcontext(self)

    def facts(self, context):
        return [_read(self.knowledge)] if self.knowledge else []

    def parts(self):
        return ["inbox"]

    def pull(self, part, position):
        lines = _read(self.path).splitlines()
        messages = [Message.model_validate_json(line) for line in lines[position["read"] if position else 0 :]]
        if messages:
            yield Batch(part, {"read": len(lines)}, messages[-1].at, messages=messages)


def _read(path):
    if not path.exists():
        raise ConnectorError(f"{path.name} is down; try later")
    return path.read_text()


class Metered(PlatformSettings):
    """Charges ten credits a replay, even for one that fails."""

    path: LocalPath
    obstacle: str | None = None
    failing: bool = False

    @property
    def place(self):
        return str(self.path)

    def open(self, context):
        return nullcontext(_Metered(self))


class _Metered(Platform):
    fingerprint = "metered"

    def __init__(self, settings):
        self.settings = settings

    def read(self):
        return self.settings.path.read_text()

    def write(self, prompt):
        self.settings.path.write_text(prompt)

    def obstacles(self):
        return Obstacles(replay=self.settings.obstacle)

    def replay(self, prompt, history, recorded):
        if self.settings.failing:
            raise ModelError("the test failed to run", credits=10)
        said = receptionist(prompt, history.turns[-1].text)
        return Reply((history.turns[-1].model_copy(update={"role": "agent", "text": said}),), credits=10)
