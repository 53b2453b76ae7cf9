"""Platform `langfuse`: the live prompt is the version that has a label. Replays go to the agent's own model."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from threading import RLock
from typing import Any

from connectors import variables
from connectors.conversation import Conversation, Turn
from connectors.hosted import examples
from connectors.hosted.direct import Choice, Direct
from connectors.langfuse.api import Api, Row, any_of
from connectors.langfuse.filling import is_filled, values_for
from connectors.langfuse.prompts import Version, fetch
from connectors.langfuse.sampling import model_in, provider_of, sampling_in
from connectors.langfuse.source import Selection
from connectors.protocols import ConnectorError, Obstacles, Platform, Reply, Revision
from connectors.service import Refused, ignoring
from connectors.traces.tools import read_tools
from connectors.traces.values import table

_TEMPLATES = 20
_GENERATIONS = 50


class Langfuse(Platform):
    def __init__(self, api: Api, name: str, label: str, direct: Direct, own: Mapping[str, Any]) -> None:
        """`own` has the model and settings that the owner gave, which go before what Langfuse holds."""
        self._api, self._name, self._label, self._direct, self._own = api, name, label, direct, own
        self._seen: Version | None = None
        self._templates: list[str] = []
        self._lock = RLock()

    @property
    def fingerprint(self) -> str:
        live = self._live()
        return json.dumps(
            [self._direct.fingerprint(self._choice()), live.other_messages, _tools_of(live)], sort_keys=True
        )

    def read(self) -> str:
        try:
            live = fetch(self._api, self._name, label=self._label)
        except Refused as refusal:
            if refusal.status != 404:
                raise
            raise ConnectorError(
                f"Langfuse has no prompt {self._name!r} with the label {self._label!r}, or lacks one that it includes; "
                "check `prompt` and `label`"
            ) from None
        if isinstance(live.stored.prompt, list) and len(live.other_messages) == len(live.stored.prompt):
            raise ConnectorError(f"the Langfuse prompt {self._name!r} has no system message to repair; give it one")
        with self._lock:
            self._seen, self._templates = live, self._templates if live == self._seen else []
        return live.text

    def write(self, prompt: str) -> None:
        """One request makes the version and moves the label, so a crash leaves both or neither."""
        seen = self._seen
        if self.read() == prompt:
            return
        live = self._live()
        if seen and (seen.text, seen.stored.config) != (live.text, live.stored.config):
            raise ConnectorError("the prompt was edited in Langfuse a moment ago, so nothing was written")
        # Tags carry over by themselves, and `config` does not.
        body = {
            "name": self._name,
            "type": live.stored.type,
            "prompt": live.holding(prompt),
            "config": {} if live.stored.config is None else live.stored.config,
            "labels": [] if self._label == "latest" else [self._label],
            "commitMessage": f"Boundary Judge, from version {live.stored.version}",
        }
        try:
            self._api.post("prompts", body)
        except Refused as refusal:
            if refusal.status != 403:
                raise
            raise ConnectorError(
                f"Langfuse does not let this key move the label {self._label!r}, which may be protected; "
                "use a key that may, or set `write = false` and apply patches yourself"
            ) from None

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        live = self._live()
        live.holding(prompt)  # What could not be published must not be proved.
        if any(turn.role == "user" and is_filled(live.text, turn.text) for turn in history.turns[:1]):
            raise ConnectorError("the application sends the prompt as a user's message; send it as the system message")
        filled = partial(variables.fill, variables=values_for(prompt, history, self._recent()))
        history = examples.before(history, live.examples, filled)
        return self._direct.reply(self._choice(), filled(prompt), history, history.tools or _tools_of(live))

    def obstacles(self) -> Obstacles:
        return Obstacles(self._direct.obstacle(self._choice()))

    def revisions(self) -> Iterator[Revision]:
        for version in self._versions():
            if (stored := version.stored).at and version.text:
                origin = f"Langfuse {self._name} version {stored.version}"
                yield Revision(origin, stored.at, version.text, stored.author or "", stored.reason or "")

    def _live(self) -> Version:
        """As it was last read."""
        with self._lock:
            while self._seen is None:
                self.read()
            return self._seen

    def _versions(self) -> Iterator[Version]:
        """From the live one back. Those after it are drafts, and any may have been deleted."""
        yield (live := self._live())
        for number in range(live.stored.version - 1, 0, -1):
            with ignoring(404):
                yield fetch(self._api, self._name, version=number)

    def _recent(self) -> Iterator[str]:
        with self._lock:
            self._templates = texts = self._templates or [one.text for one in islice(self._versions(), _TEMPLATES)]
        yield from texts

    def _choice(self) -> Choice:
        config = self._live().stored.config
        name, sampling = self._own.get("model") or model_in(config), sampling_in(config)
        if not name:
            name, sampling = model_in(self._generation), sampling_in(self._generation) | sampling
        own = {key: value for key, value in self._own.items() if key != "model"}
        return Choice(provider_of(name), name, sampling | own)

    @cached_property
    def _generation(self) -> Row:
        """The latest that linked the prompt, experiments aside."""
        only = {"type": "GENERATION", "filter": any_of("promptName", [self._name])}
        rows = islice(self._api.observations("core,basic,model", _GENERATIONS, **only), _GENERATIONS)
        return next((row for row in rows if row.get("model") and not Selection().unmet_by(row)), {})


def _tools_of(version: Version) -> tuple[Row, ...]:
    """For traces that do not record the tools on offer."""
    return read_tools(table(version.stored.config).get("tools"))
