"""A version of a Langfuse prompt as the one text that the agent gets, and that text back in Langfuse's form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import Any, Literal
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from connectors import variables
from connectors.conversation import Turn
from connectors.formats.openai_chat import PROMPT_ROLES
from connectors.hosted import examples
from connectors.langfuse.api import Api, Row
from connectors.protocols import ConnectorError

_REFERENCE = re.compile(r"(@@@langfusePrompt:.*?@@@)")
_BREAK = "\n\n"
"""Between two system messages, as in the prompt of a conversation that is read."""
_CONTEXT = 200


class Stored(BaseModel):
    version: int
    type: Literal["text", "chat"] = "text"
    prompt: str | list[Row]
    config: Any = None
    at: datetime | None = Field(default=None, alias="createdAt")
    author: str | None = Field(default=None, alias="createdBy")
    reason: str | None = Field(default=None, alias="commitMessage")


@dataclass(frozen=True)
class _Seam:
    """A stretch of the text that is not the prompt's own: an included prompt, or the break between two messages."""

    start: int
    end: int
    reference: str | None


@dataclass(frozen=True)
class Version:
    stored: Stored
    text: str
    """The system messages, with included prompts written out."""
    seams: tuple[_Seam, ...]

    @property
    def other_messages(self) -> list[Row]:
        prompt = self.stored.prompt
        return [] if isinstance(prompt, str) else [message for message in prompt if not _instructs(message)]

    @cached_property
    def examples(self) -> list[Turn]:
        """A message with a variable of its own carries real words, and so may any after the last reply."""
        known = variables.names(self.text)
        fixed = [one for one in examples.among(self.other_messages) if variables.names(one.text) <= known]
        return fixed[: max((number for number, one in enumerate(fixed, 1) if one.role == "agent"), default=0)]

    def holding(self, text: str) -> str | list[Row]:
        """What to store, so that the agent gets `text`. References and the other messages stay."""
        contents, done = [""], 0
        for seam in self.seams:
            at = self._place(seam, text, done)
            contents[-1] += text[done:at] + (seam.reference or "")
            contents += [] if seam.reference else [""]
            done = at + seam.end - seam.start
        contents[-1] += text[done:]
        if isinstance(self.stored.prompt, str):
            return contents[0]
        new = iter(contents)
        return [message | {"content": next(new)} if _instructs(message) else message for message in self.stored.prompt]

    def _place(self, seam: _Seam, text: str, after: int) -> int:
        """Where the same words stand twice, the seam is the one whose surroundings are most as they were."""
        words = self.text[seam.start : seam.end]

        def around(whole: str, at: int) -> tuple[str, str]:
            return whole[max(0, at - _CONTEXT) : at][::-1], whole[at + len(words) : at + len(words) + _CONTEXT]

        def likeness(at: int) -> int:
            return sum(map(_alike, around(self.text, seam.start), around(text, at)))

        if places := list(_places(words, text, after)):
            return max(places, key=lambda at: (likeness(at), -abs(at - seam.start)))
        if seam.reference:
            raise ConnectorError(
                f"this changes the prompt that {seam.reference} includes, which other prompts may share; "
                "change that one in Langfuse"
            )
        raise ConnectorError("this has fewer system messages than the prompt in Langfuse; make the change there")


def fetch(api: Api, name: str, **which: object) -> Version:
    """`which` is a `label` or a `version`."""
    stored = _stored(api, name, {**which, "resolve": "false"})
    prompt = stored.prompt
    contents = [prompt] if isinstance(prompt, str) else [one["content"] for one in prompt if _instructs(one)]
    text, seams = "", list[_Seam]()
    for number, content in enumerate(contents):
        if number:
            seams.append(_Seam(len(text), len(text := text + _BREAK), None))
        own, *rest = _REFERENCE.split(content)
        text += own
        for reference, own in zip(rest[::2], rest[1::2], strict=True):
            seams.append(_Seam(len(text), len(text := text + _included(api, reference)), reference))
            text += own
    return Version(stored, text, tuple(seams))


def _included(api: Api, reference: str) -> str:
    pairs = (pair.partition("=") for pair in reference[3:-3].removeprefix("langfusePrompt:").split("|"))
    which = {key: value for key, _, value in pairs if key in ("name", "label", "version")}
    if not isinstance(prompt := _stored(api, which.pop("name", ""), which).prompt, str):
        raise ConnectorError(f"{reference} includes a chat prompt, where only text can stand; mend it in Langfuse")
    return prompt


def _stored(api: Api, name: str, params: dict[str, Any]) -> Stored:
    try:
        return Stored.model_validate(api.get(f"prompts/{quote(name, safe='')}", params))
    except ValidationError:
        raise ConnectorError(f"Langfuse's answer for {name!r} was no prompt; check `base_url`") from None


def _instructs(message: Row) -> bool:
    return str(message.get("role")).lower() in PROMPT_ROLES and isinstance(message.get("content"), str)


def _alike(one: str, other: str) -> int:
    """How many characters agree from the start."""
    return sum(takewhile(bool, map(eq, one, other)))


def _places(words: str, text: str, at: int) -> Iterator[int]:
    while (at := text.find(words, at)) >= 0:
        yield at
        at += 1
