"""A path's conversations, for the commands that have no database to remember what they have seen."""

from array import array
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from connectors.conversation import Conversation
from connectors.protocols import ConnectorError, Problem
from connectors.sources.files import Files
from judge.cli.common import warn

Place = tuple[str, int]
_NAMESAKES = 20


class Reading:
    """A thread that was logged again as it grew is given once. What cannot be read is named on standard error."""

    def __init__(self, path: Path) -> None:
        self._source = Files(path)
        self.count = self.lost = self.left = 0

    def __iter__(self) -> Iterator[Conversation]:
        outdated = self._outdated()
        for place, item in self._items():
            if isinstance(item, Problem):
                self.lost += item.effect == "lost"
                self.left += item.effect == "later"
                warn(item)
            elif place not in outdated:
                self.count += 1
                yield item
        if not self.count:
            form = '{"id": ..., "messages": [...]}'
            raise ConnectorError(f"{self._source.path}: no conversation found; a line is {form}")

    def _items(self) -> Iterator[tuple[Place, Conversation | Problem]]:
        for part in self._source.parts():
            try:
                numbers = count()
                for batch in self._source.pull(part, None):
                    yield from (((part, -1), problem) for problem in batch.problems)
                    yield from (((part, next(numbers)), conversation) for conversation in batch.conversations)
            except ConnectorError as error:
                yield (part, -1), Problem(part, str(error))

    def _outdated(self) -> set[Place]:
        """The places of conversations that stand elsewhere in a fuller or later form. It keeps only hashes."""
        outdated: set[Place] = set()
        seen: dict[str, list[tuple[Place, array[int]]]] = {}
        for place, item in self._items():
            if isinstance(item, Conversation):
                turns = array("q", (hash(turn.identity) for turn in item.turns))
                namesakes = seen.get(item.id, [])
                outdated |= {earlier for earlier, old in namesakes if turns[: len(old)] == old}
                if any(len(old) > len(turns) and old[: len(turns)] == turns for _, old in namesakes):
                    outdated.add(place)
                seen[item.id] = [pair for pair in (*namesakes, (place, turns)) if pair[0] not in outdated][-_NAMESAKES:]
        return outdated
