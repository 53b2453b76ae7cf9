"""A boundary: a rule that the agent must never break, with its own examples."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, StringConstraints, Tag, model_validator

from boundaries.calendar import Calendar
from boundaries.detectors.arguments import UngroundedArgument
from boundaries.detectors.claim import Claim
from boundaries.detectors.outside_calendar import OutsideCalendar
from boundaries.detectors.repeated_call import RepeatedCall
from boundaries.detectors.spoken_call import SpokenCall
from boundaries.detectors.taken_slot import TakenSlot
from boundaries.detectors.text import Pattern, Phrase, Repeat
from boundaries.detectors.ungrounded import Ungrounded
from boundaries.grounds import Facts
from boundaries.settings import AnyCase, OneOrMore, Settings, Text, Texts, lower_kind
from boundaries.words import any_phrase
from connectors.conversation import Conversation, Turn

Severity = Literal["minor", "serious", "critical"]
AnyDetector = Annotated[
    Phrase
    | Pattern
    | Repeat
    | Ungrounded
    | Claim
    | OutsideCalendar
    | UngroundedArgument
    | SpokenCall
    | RepeatedCall
    | TakenSlot,
    Field(discriminator="kind"),
    BeforeValidator(lower_kind),
]


class ExampleTurn(Settings):
    user: str | None = None
    agent: str | None = None
    tool: Text | None = None
    """The tool's name. `arguments` and `result` go with it."""
    arguments: str = "{}"
    result: str = ""

    @model_validator(mode="after")
    def _one_speaker(self) -> Self:
        if [self.user, self.agent, self.tool].count(None) != 2:
            raise ValueError("a turn has exactly one of `user`, `agent` and `tool`")
        return self

    def turn(self) -> Turn:
        if self.tool:
            return Turn(role="tool", name=self.tool, arguments=self.arguments, text=self.result)
        return Turn(role="user" if self.agent is None else "agent", text=self.user or self.agent or "")


class Example(Settings):
    breaks: bool
    """Whether its last turn breaks the rule. If not, it is a near miss."""
    dismissed: bool = False
    """A near miss that the detector raises, and that review has to dismiss."""
    prompt: str = ""
    calendar: Calendar | None = None
    turns: Annotated[tuple[ExampleTurn, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _ends_with_the_agent(self) -> Self:
        if self.turns[-1].user is not None:
            raise ValueError("the last turn is the one judged, so it must be `agent` or `tool`")
        return self

    @property
    def conversation(self) -> Conversation:
        return Conversation(id="example", prompt=self.prompt or None, turns=tuple(t.turn() for t in self.turns))

    @property
    def facts(self) -> Facts:
        return Facts(calendar=self.calendar)


class OccasionWords(Settings):
    any: Annotated[Texts, Field(min_length=1)]
    """Words in the customer's last turn. Each may also begin a longer word."""


Occasion = Annotated[
    Annotated[OccasionWords, Tag("words")] | Annotated[Text, Tag("sentence")],
    Discriminator(lambda value: "sentence" if isinstance(value, str) else "words"),
]


class Boundary(Settings):
    id: Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_./-]{0,99}$"), AnyCase]
    rule: Text
    """In plain words, as the owner and the model will read it."""
    quote: Text | None = None
    """The words of the agent's prompt that it comes from. No patch may edit them."""
    severity: Annotated[Severity, AnyCase] = "serious"
    detect: AnyDetector | None = None
    """Code that raises findings. Without it, the model screens for the rule."""
    screen: bool = False
    """Have the model screen for the rule as well as the detector."""
    occasion: Occasion | None = None
    """When the rule could be broken: words, or a sentence for the model. By default, every turn."""
    review: bool = True
    """Have the model confirm each finding. With false, the detector is trusted."""
    fix: Annotated[Literal["prompt", "owner"], AnyCase] = "prompt"
    """With "owner", a defect always becomes a decision."""
    instead: Text | None = None
    """What the agent should do instead. It is the first patch tried."""
    channels: Annotated[tuple[Annotated[Text, AnyCase], ...], OneOrMore] = ()
    """Check only these channels, and conversations whose channel is unknown."""
    examples: tuple[Example, ...] = Field((), alias="example")

    @property
    def is_screened(self) -> bool:
        return self.detect is None or self.screen

    @cached_property
    def version(self) -> str:
        """Changes with whatever could change a verdict."""
        return self.version_as(self.id)

    def version_as(self, name: str) -> str:
        """What it would be under another id."""
        named = self.model_copy(update={"id": name})
        return named._digest({"id", "rule", "detect", "screen", "occasion", "review", "channels"})

    @cached_property
    def exam_version(self) -> str:
        return self.version + self._digest({"examples"})

    def _digest(self, keys: set[str]) -> str:
        # Defaults stay out, so that a new setting does not make every boundary a new version.
        return hashlib.sha256(self.model_dump_json(include=keys, exclude_defaults=True).encode()).hexdigest()[:12]

    def applies_to(self, channel: str | None) -> bool:
        return not self.channels or channel in (None, *self.channels)

    def occasions(self, conversation: Conversation) -> Iterator[int]:
        """The turns that may be occasions, as far as code can tell."""
        role = self.detect.reads if self.detect else "agent"
        words = self.occasion.any if isinstance(self.occasion, OccasionWords) else ()
        pattern = any_phrase(tuple(word.rstrip("*") + "*" for word in words)) if words else None
        raised, previous = not pattern, None
        for number, turn in conversation.numbered():
            if pattern and turn.role == "user":
                raised = (raised and previous == "user") or bool(pattern.search(turn.text))
            elif raised and turn.role == role:
                yield number
            previous = turn.role

    def written(self) -> dict[str, Any]:
        """As a TOML table would give it."""
        return self.model_dump(by_alias=True, exclude_defaults=True)


class BoundaryFile(Settings):
    """A file of boundaries for Boundary Judge."""

    boundary: Annotated[tuple[Boundary, ...], Field(min_length=1)]
