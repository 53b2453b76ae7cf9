"""Publishing a prompt: a draft from the published version, one change to its LLM, a comparison, and the publish.

Nothing marks a draft as the judge's. One is taken up again only if it differs from the published version in nothing,
or in nothing but the wanted prompt, so that publishing it can carry nobody's work along.
"""

from dataclasses import dataclass
from functools import cached_property

from connectors.hosted.shapes import Table, dig
from connectors.protocols import ConnectorError
from connectors.retell import routing
from connectors.retell.agents import Version, agent_at, fetch
from connectors.retell.api import Api, route
from connectors.service import ignoring

_MARKS = {"version", "base_version", "is_published", "last_modification_timestamp", "assigned_tags"}
_LABELS = {"version_title", "version_description"}


def settings(version: Version) -> tuple[Table, Table]:
    """All but the prompt, and what differs between any two versions."""
    left_out = {*_MARKS, *_LABELS, "general_prompt", "response_engine", "llm_id"}
    agent, engine = (
        {key: value for key, value in part.items() if key not in left_out and value is not None}
        for part in (version.agent, version.engine)
    )
    return agent | {"engine": version.kind}, engine


@dataclass
class Publisher:
    """It sees Retell as it was when first asked, so each write has one of its own."""

    api: Api
    agent_id: str

    @cached_property
    def _base(self) -> Version | None:
        return routing.published(self.api, self.agent_id)

    @cached_property
    def _newest(self) -> Version:
        return fetch(self.api, self.agent_id, None)

    def obstacle(self, wanted: str | None = None) -> str | None:
        if not (base := self._base):
            return "the agent has no published version, and the judge publishes nobody's draft; publish it in Retell"
        for binding in routing.bindings(self.api, self.agent_id):
            if isinstance(binding.version, int):
                remedy = f"bind a number to {routing.PUBLISHED}, or apply patches yourself with `write = false`"
                return f"{binding.by} stays on version {binding.version} whatever is published; {remedy}"
            if binding.version == routing.NEWEST and not _is_plain(self._newest, base, wanted):
                remedy = "publish or delete it in Retell"
                return f"{binding.by} runs version {self._newest.number}, which has unpublished changes; {remedy}"
        if other := self._sharer(base):
            return f"the agent {other} uses the same LLM, and might change too; give each an LLM of its own"
        return None

    def _sharer(self, base: Version) -> str | None:
        for name in (row["agent_id"] for row in self.api.agents() if row["agent_id"] != self.agent_id):
            with ignoring(404):
                if dig(agent_at(self.api, name, None), "response_engine", "llm_id") == base.engine["llm_id"]:
                    return str(name)
        return None

    def publish(self, tested: Version, prompt: str) -> None:
        if (why := self.obstacle(prompt)) or not (base := self._base):
            raise ConnectorError(f"the prompt was not written, because {why}")
        if base.prompt == prompt:
            return
        if not _is_plain(tested, base, prompt):
            raise ConnectorError("the prompt was not written, because the agent was edited meanwhile")
        draft = self._draft(base, prompt)
        if draft.prompt != prompt:
            path, version = route("/update-retell-llm", draft.engine["llm_id"]), draft.engine["version"]
            self.api.send("PATCH", path, {"general_prompt": prompt}, {"version": version})
        # As late as can be, since a publish takes no precondition.
        latest, draft = routing.published(self.api, self.agent_id), fetch(self.api, self.agent_id, draft.number)
        if not latest or latest.number != base.number or (settings(draft), draft.prompt) != (settings(base), prompt):
            raise ConnectorError(f"version {draft.number} was not published, because the agent was edited meanwhile")
        note = {"version": draft.number, "version_description": "Prompt changed by Boundary Judge"}
        self.api.send("POST", route("/publish-agent-version", self.agent_id), note)

    def _draft(self, base: Version, prompt: str) -> Version:
        draft = self._newest
        if draft.is_published or not _is_plain(draft, base, prompt) or not _has_own_llm(draft, base):
            made = self.api.send("POST", route("/create-agent-version", self.agent_id), {"base_version": base.number})
            if not isinstance(number := dig(made, "version"), int):
                raise ConnectorError("the prompt was not written, because Retell named no new version")
            draft = fetch(self.api, self.agent_id, number)
        if not _has_own_llm(draft, base):
            raise ConnectorError(f"the prompt was not written, because version {draft.number} got no LLM of its own")
        return draft


def _is_plain(version: Version, base: Version, wanted: str | None) -> bool:
    return settings(version) == settings(base) and version.prompt in (base.prompt, wanted)


def _has_own_llm(draft: Version, base: Version) -> bool:
    own, live = ((one.engine.get("llm_id"), one.engine.get("version")) for one in (draft, base))
    return own != live and own[1] is not None and not draft.engine.get("is_published")
