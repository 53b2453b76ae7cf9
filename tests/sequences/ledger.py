"""What may be published, kept from what people did and what the test copy was asked. It reads none of the store."""

from collections import defaultdict
from dataclasses import dataclass

from connectors.protocols import ConnectorError
from tests.sequences.business import CURES, USELESS, changed, is_cured

FEWEST_REPLAYS = 60
_PATCHES = {*USELESS, *(text for texts in CURES.values() for text in texts)}


@dataclass(frozen=True)
class Approval:
    decision: int
    boundary: str
    prompt: str
    diff: str

    def covers(self, live, prompt):
        added, removed = changed(live, prompt)
        lines = {f"+ {line}" for line in added} | {f"- {line}" for line in removed}
        return prompt == self.prompt and lines <= set(self.diff.splitlines())


@dataclass(frozen=True)
class Restore:
    prompt: str
    over: str | None
    """The live prompt that its preview showed, if there was one."""

    def covers(self, live, prompt):
        return prompt == self.prompt and self.over in (None, live)


class Ledger:
    def __init__(self, world, is_auto):
        self.world, self.is_auto = world, is_auto
        self.paused = self.failing = False
        self.word = None
        """What a person is asking for at this moment."""
        self.unwritten, self.written = set(), set()
        self.overruled, self.fixes = set(), defaultdict(list)
        self.possible = [world.prompt.read_text()]
        """The prompts since the judge last had to look. It cannot know of a hand edit before it does."""
        self.wrongs = []

    def before_write(self, prompt):
        live = self.world.prompt.read_text()
        if self.failing:
            self.unwritten |= {self.word} if isinstance(self.word, Approval) else set()
            raise ConnectorError("the disk is full")
        words = [self.word] if self.word else [] if self.paused else self.unwritten
        word = next((word for word in words if word.covers(live, prompt)), None)
        if isinstance(word, Approval):
            self.fixes[word.boundary].append(changed(live, prompt))
            self.written.add(word.decision)
        elif not word and (boundary := self._proved(live, prompt)):
            self.fixes[boundary].append(changed(live, prompt))
        elif not word:
            self.wrongs.append(changed(live, prompt))
        self.unwritten.clear()
        self.looked(prompt)

    def _proved(self, live, prompt):
        added, removed = changed(live, prompt)
        replays = sum(request.system.strip() == prompt.strip() for request in self.world.openai.asked("agent"))
        if not self.is_auto or self.paused or len(added) != 1 or removed - _PATCHES or replays < FEWEST_REPLAYS:
            return None
        cured = (name for name in CURES if is_cured(prompt, name) and not is_cured(live, name))
        return next((name for name in cured if name not in self.overruled), None)

    def looked(self, prompt):
        self.possible = [prompt]
        self.overruled |= {name for name, fixes in self.fixes.items() if fixes and not self._has_fix(prompt, name)}

    def rejected(self, decision, boundary):
        self.overruled.add(boundary)
        self.unwritten = {word for word in self.unwritten if word.decision != decision}

    def may_be_solved(self, boundary):
        return any(self._has_fix(prompt, boundary) for prompt in self.possible)

    def _has_fix(self, prompt, boundary):
        lines = set(prompt.splitlines())
        return is_cured(prompt, boundary) or any(new <= lines and not old & lines for new, old in self.fixes[boundary])
