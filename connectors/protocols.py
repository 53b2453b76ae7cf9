"""The four seams between the judge and the outside world: source, platform, model and mailer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol, Self

from connectors.conversation import Conversation, Turn
from connectors.message import Message


class ConnectorError(Exception):
    """Something outside failed. The message is for a person, and holds no secret."""


@dataclass(frozen=True)
class Usage:
    """One request's tokens as its server counted them, by the price that they go at. No token is in two."""

    model: str
    input: int = 0
    cached_input: int = 0
    cache_write: int = 0
    output: int = 0

    @property
    def tokens(self) -> int:
        return self.input + self.cached_input + self.cache_write + self.output


class NotLive(ConnectorError):
    """The platform gives only the `latest` prompt, and some customers meet an older one."""

    def __init__(self, message: str, latest: str) -> None:
        super().__init__(message)
        self.latest = latest


class ModelError(ConnectorError):
    """The model gave no usable answer. It may still have charged `tokens`, or a platform's `credits`."""

    def __init__(self, message: str, tokens: int = 0, credits: int = 0, usage: tuple[Usage, ...] = ()) -> None:
        super().__init__(message)
        self.tokens, self.credits, self.usage = tokens, credits, usage


class NoReply(ModelError):
    """The agent's model answered, but with no word and no call."""


class ModelDown(ModelError):
    """The server timed out, is overloaded or cannot be reached. It may pass."""


class ModelUnavailable(ModelError):
    """No other request would fare better for now: the key or the name is wrong, or the budget is spent."""


class OutOfCredit(ModelUnavailable):
    """The account cannot pay."""


@dataclass(frozen=True)
class Problem:
    """Something that a source could not read as it stands."""

    where: str
    message: str
    effect: Literal["lost", "later", "told", "passed", "none"] = "lost"
    """A conversation stays unchecked, or is read later. Or none is missed: the round tells it, the status notes
    what was passed over, or only the log has it."""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


Found = Conversation | Message | Problem
Position = dict[str, Any]


@dataclass(frozen=True)
class Batch:
    """What comes next in one part of a source, such as one file of a folder."""

    part: str
    position: Position
    """Where to go on from once this batch is stored."""
    written_at: datetime
    """The latest that these turns can have happened."""
    conversations: Sequence[Conversation] = ()
    messages: Sequence[Message] = ()
    problems: Sequence[Problem] = ()
    from_start: bool = False
    """The part is being read anew, so its earlier problems no longer hold."""
    written_after: datetime | None = None
    """The earliest that these turns can have happened, if the source can tell."""
    is_backlog: bool = False
    """They were already there at the last pull, which had taken its share."""

    @classmethod
    def of(cls, found: Sequence[Found], part: str, position: Position, at: datetime, from_start: bool = False) -> Self:
        conversations = [item for item in found if isinstance(item, Conversation)]
        messages = [item for item in found if isinstance(item, Message)]
        problems = [item for item in found if isinstance(item, Problem)]
        return cls(part, position, at, conversations, messages, problems, from_start)


class Source(Protocol):
    def parts(self) -> Sequence[str]:
        """The parts that exist now. Raises ConnectorError when the source is down."""

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        """Yield what follows `position`, changing nothing. Yielding anything twice does no harm."""


@dataclass(frozen=True)
class Reply:
    """What the agent did next: its words and tool calls, in order."""

    turns: tuple[Turn, ...]
    tokens: int = 0
    credits: int = 0
    usage: tuple[Usage, ...] = ()
    """How `tokens` divide. Without it, their cost in money is unknown."""


@dataclass(frozen=True)
class Obstacles:
    """Why a platform cannot be used as it is set up now. Each is a cause and its remedy."""

    replay: str | None = None
    write: str | None = None


@dataclass(frozen=True)
class Revision:
    """A prompt as it once was."""

    origin: str
    """Names it for good, as a commit's hash does."""
    at: datetime
    prompt: str
    author: str
    reason: str


@dataclass(frozen=True)
class Note:
    """Why a prompt is changed. It may be shown in public, so it holds nothing from a conversation."""

    key: str
    """Submitting the same key twice opens one request."""
    title: str
    text: str


@dataclass(frozen=True)
class Request:
    """A change that goes live only if someone accepts it on the platform, as with a pull request."""

    url: str
    state: Literal["open", "accepted", "declined"]
    accepted_at: datetime | None = None
    accepted: str | None = None
    """The prompt that this made live, if that is known. A reviewer may have edited it."""


class Platform(Protocol):
    """Each method raises ConnectorError when the platform fails. Replays run in several threads at once."""

    @property
    def fingerprint(self) -> str:
        """Changes with anything but the prompt that shapes replies, such as the model or its temperature."""

    def read(self) -> str:
        """The live prompt."""

    def write(self, prompt: str) -> None:
        """Make `prompt` live, and change nothing else."""

    def write_with_note(self, prompt: str, note: Note) -> Request | None:
        """The judge writes through this. None if `prompt` is live now, and a request if the kind `is_reviewed`."""
        self.write(prompt)
        return None

    def finish_write(self, prompt: str) -> None:
        """A write of `prompt` was cut off, and it is live all the same. Take any step that is left."""
        return

    def request(self, key: str) -> Request | None:
        """How the request with this note's key stands, if one was opened."""
        return None

    def withdraw(self, key: str, why: str) -> None:
        """Close that request, if it is open."""
        return

    def tidy(self, key: str) -> None:
        """That request has ended. Remove what the judge made for it, but nothing that anyone else has touched."""
        return

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        """The agent's next reply under `prompt`, on a test copy.

        No tool runs. A call is left unanswered, and the judge asks again with its result in `history`. A test copy
        that cannot stop at a call may answer it with a result from `recorded` that has the same name and arguments.
        Raises ConnectorError when there is no reply to judge, and ModelUnavailable when no other replay would have one.
        """

    def replay_described(
        self, descriptions: Mapping[str, str], prompt: str, history: Conversation, recorded: Sequence[Turn]
    ) -> Reply:
        """A replay in which the named tools are described anew. The live tools stay as they are."""
        return self.replay(prompt, history.with_descriptions(descriptions), recorded)

    def own_tools(self) -> Mapping[str, str | None] | None:
        """The tools that its replays offer, each with the reason if it cannot be described anew.

        None if a replay offers the tools of its history.
        """
        return None

    def revisions(self) -> Iterator[Revision]:
        """The versions that the platform itself keeps, newest first."""
        return iter(())

    def obstacles(self) -> Obstacles:
        """Finds out without changing anything."""
        return Obstacles()

    def write_obstacle(self) -> str | None:
        """For `judge doctor`, so it may take more trouble than a round should. It changes nothing either."""
        return self.obstacles().write

    def clean_up(self) -> None:
        """Remove what replays have left on the platform, those of a process that died included."""
        return


@dataclass(frozen=True)
class Question:
    purpose: str
    fixed: str
    """Instructions and whatever else repeats between requests. It goes first, so that it caches."""
    data: str
    schema: Mapping[str, Any]


@dataclass(frozen=True)
class Answer:
    content: Mapping[str, Any]
    tokens: int
    usage: tuple[Usage, ...] = ()


class Model(Protocol):
    @property
    def name(self) -> str: ...

    def ask(self, question: Question) -> Answer:
        """A JSON object, which the caller still has to validate. Anything else raises ModelError."""


@dataclass(frozen=True)
class Letter:
    key: str
    """Sending the same key twice delivers once."""
    sender: str
    to: tuple[str, ...]
    subject: str
    text: str
    at: datetime
    html: str = ""


class Mailer(Protocol):
    def send(self, letter: Letter) -> str:
        """Deliver the letter and say where it went, or raise ConnectorError."""

    def doubt_about(self, sender: str) -> str | None:
        """Without sending: None if mail from `sender` will do, else what is unsure. Raises ConnectorError if not."""
        return None
