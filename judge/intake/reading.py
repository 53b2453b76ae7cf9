"""A path's conversations, for the commands that have no database to remember what they have seen."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from connectors.conversation import Conversation
from connectors.message import Message
from connectors.protocols import ConnectorError, Position, Problem
from connectors.sources.files import Files
from connectors.withholding import Secrets
from judge.intake import identity, times
from judge.intake.identity import Traits
from judge.text import one_line

if TYPE_CHECKING:
    from sqlmodel import Session

Place = tuple[str, int]
_NAMESAKES = 20
_KEPT_TURNS, _KEPT_CHARACTERS = 20_000, 8_000_000


class Reading:
    """A thread that was logged again as it grew is given once. `warn` hears of what cannot be read."""

    def __init__(self, source: Files, warn: Callable[[Problem], object], prompts: Sequence[str] = ()) -> None:
        self._source, self._warn, self._secrets = source, warn, Secrets()
        self._without_secrets = partial(self._secrets.out_of, prompts=prompts)
        self.count = self.lost = self.left = 0
        self.is_textless = False
        """The conversation that was given last is a trace with nothing to show."""
        self._scratch: Session | None = None
        self._parts: dict[str, None] = {}
        self._kept: list[tuple[Place, Conversation]] | None = []
        """Everything, while the log is small enough. A larger one is read a second time."""
        self._turns = self._characters = 0
        self._outdated: set[Place] = set()
        self._seen: dict[str, list[tuple[Place, array[int], Traits]]] = {}
        """By id, or for those with none, by their ending."""
        self._positions: dict[str, Position] = {}

    def __iter__(self) -> Iterator[Conversation]:
        with ExitStack() as stack:
            self._positions = self._source.follow({})
            for part in self._positions:
                self._survey(part, stack)
            for conversation in self._conversations():
                self.count += 1
                yield self._secrets.hide(times.with_own_zone(conversation))
        if not self.count:
            form = "" if self.lost else '; a line of a log is {"id": ..., "messages": [...]}'
            raise ConnectorError(f"{self._source.path}: no conversation found{form}")

    def _survey(self, part: str, stack: ExitStack) -> None:
        numbers = count()
        try:
            for batch in map(self._without_secrets, self._source.pull(part, self._positions[part])):
                for problem in batch.problems:
                    self._report(problem)
                for conversation in batch.conversations:
                    self._compare(place := (part, next(numbers)), conversation)
                    self._keep(place, conversation)
                if batch.messages:
                    self._file(batch.messages, stack)
        except ConnectorError as error:
            self._report(Problem(part, str(error)))

    def _report(self, problem: Problem) -> None:
        self.lost += problem.effect == "lost"
        self.left += problem.effect == "later"
        self._warn(problem)

    def _compare(self, place: Place, conversation: Conversation) -> None:
        """Note the conversations that stand elsewhere in a fuller or later form. It keeps only hashes."""
        self._parts[place[0]] = None
        turns = array("q", (hash(identity.said(turn)) for turn in conversation.turns))
        traits, names = (
            identity.traits_of(conversation),
            dict.fromkeys([conversation.id, identity.name_of(conversation)]),
        )
        endings = identity.endings("", conversation) if conversation.nameless else []
        earlier = [seen for name in (*names, *reversed(endings[:-1])) for seen in reversed(self._seen.get(name, ()))]
        for other, old, its in earlier:
            shared = identity.shared_turns(old, turns)
            if shared == min(len(old), len(turns)) and identity.is_same(conversation, traits, its, shared, len(old)):
                if other not in self._outdated:
                    self._outdated.add(other if len(old) <= len(turns) else place)
                    break
                if conversation.nameless and len(old) == len(turns):
                    self._outdated.add(place)
                    break
        for name in {*names, *endings[-1:]} if place not in self._outdated else ():
            current = [seen for seen in self._seen.get(name, ()) if seen[0] not in self._outdated]
            self._seen[name] = [*current[-_NAMESAKES:], (place, turns, traits)]

    def _keep(self, place: Place, conversation: Conversation) -> None:
        if self._kept is None:
            return
        self._kept.append((place, conversation))
        self._turns += len(conversation.turns) + 1
        self._characters += len(conversation.model_dump_json())
        if self._turns > _KEPT_TURNS or self._characters > _KEPT_CHARACTERS:
            self._kept = None

    def _file(self, messages: Sequence[Message], stack: ExitStack) -> None:
        from judge.intake import threads
        from judge.intake.scratch import scratch_database

        self._scratch = self._scratch or stack.enter_context(scratch_database())
        threads.file(self._scratch, "", messages)

    def _conversations(self) -> Iterator[Conversation]:
        placed = self._read_again() if self._kept is None else self._kept
        yield from (conversation for place, conversation in placed if place not in self._outdated)
        if self._scratch:
            yield from self._threads(self._scratch)

    def _read_again(self) -> Iterator[tuple[Place, Conversation]]:
        for part in self._parts:
            found = (
                item
                for batch in map(self._without_secrets, self._source.pull(part, self._positions[part]))
                for item in batch.conversations
            )
            yield from (((part, number), item) for number, item in enumerate(found))

    def _threads(self, db: "Session") -> Iterator[Conversation]:
        from judge.intake import threads, traces

        for thread in threads.load(db, "", traces.ready(db, "")):
            conversation, trace = thread.conversation, thread.trace
            for note in trace.notes if trace else ():
                self._warn(Problem(one_line(conversation.id), note, "none"))
            if conversation.turns:
                self.is_textless = bool(trace and not trace.has_text)
                yield conversation
