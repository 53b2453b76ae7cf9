"""A notice as it is stored: blocks that name no channel, address or markup. A channel renders them when it sends."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from connectors.conversation import Role
from judge.wording import spoken

Tone = Literal["good", "bad", "waiting", "plain"]
Kind = Literal[
    "worse",
    "published",
    "ready",
    "waiting",
    "pending",
    "question",
    "proposal",
    "stalled",
    "given_up",
    "restored",
    "out_of_credit",
    "outage",
    "not_live",
    "set_aside",
    "critical",
    "recovered",
    "reminder",
    "digest",
    "report",
]
"""In the order in which they stand in a mail. The first gives the subject."""


@dataclass(frozen=True)
class Heading:
    text: str
    kind: Literal["heading"] = "heading"


@dataclass(frozen=True)
class Paragraph:
    text: str
    small: bool = False
    personal: bool = False
    """It goes when the notice's exchange does."""
    quoted: bool = False
    """A technical message, which may be a vendor's and in another language."""
    kind: Literal["paragraph"] = "paragraph"


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    note: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Figures:
    """Side by side, as before and after."""

    figures: Sequence[Figure]
    kind: Literal["figures"] = "figures"


@dataclass(frozen=True)
class Exchange:
    customer: str
    said: str
    quote: str
    why: str
    conversation_id: int | None = None
    case_digest: str | None = None
    kind: Literal["exchange"] = "exchange"


@dataclass(frozen=True)
class Said:
    role: Role | Literal["gap"]
    who: str
    text: str
    result: str = ""
    """Of a tool call."""


@dataclass(frozen=True)
class Passage:
    title: str
    tone: Tone
    lines: Sequence[Said]
    notes: Sequence[str]


@dataclass(frozen=True)
class Comparison:
    """How a case's conversation began, and how it went on under each prompt."""

    passages: Sequence[Passage]
    case_digest: str
    title: str = "One conversation, before and after"
    kind: Literal["comparison"] = "comparison"


@dataclass(frozen=True)
class Diff:
    text: str
    kind: Literal["diff"] = "diff"


@dataclass(frozen=True)
class Link:
    """To a page of the dashboard, which only shows. Acting takes a sign-in and a form."""

    label: str
    path: str
    button: bool = True
    note: str = ""
    outside: bool = False
    """The path is a whole address, of a request on the agent's platform."""
    kind: Literal["link"] = "link"


@dataclass(frozen=True)
class Command:
    """What follows `judge`, without the config. It is left out where people have a dashboard to go to."""

    arguments: str
    lead: str = ""
    """The words before it, which go with it."""
    kind: Literal["command"] = "command"


@dataclass(frozen=True)
class Item:
    """One entry of a list."""

    tag: str
    tone: Tone
    text: str
    note: str
    kind: Literal["item"] = "item"


@dataclass(frozen=True)
class Bar:
    label: str
    value: str
    note: str
    parts: Sequence[float]
    """Shares that add up to one, in the legend's order. A gap has none."""


@dataclass(frozen=True)
class Chart:
    bars: Sequence[Bar]
    legend: Sequence[str]
    kind: Literal["chart"] = "chart"


Block = Heading | Paragraph | Item | Chart | Figures | Exchange | Comparison | Diff | Link | Command


@dataclass(frozen=True)
class Rendered:
    """Format 0001 kept a notice only as finished mail: its text and HTML, with its quotation and without."""

    whole: tuple[str, str]
    unquoted: tuple[str, str]


@dataclass(frozen=True)
class Notice:
    kind: Kind
    about: int | str
    """There is only ever one notice of a kind about the same thing."""
    title: str
    tone: Tone
    label: str
    headline: str
    blocks: Sequence[Annotated[Block, Field(discriminator="kind")]]
    subject: str | None = None
    """Of the defect that it is about."""
    rendered: Rendered | None = None
    language: str = field(default_factory=spoken)
