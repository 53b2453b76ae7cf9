"""Which version of the prompt a conversation ran on."""

from bisect import bisect_right
from collections import defaultdict
from datetime import datetime
from functools import cache
from itertools import accumulate, pairwise

from sqlmodel import Session, col, func, select

from connectors import variables
from judge.records.patch import Change, contains
from judge.store import queries
from judge.store.tables.core import DiaryRow, RoundRow

OVERRIDDEN = "overridden"
"""In place of a version, for a conversation that ran on a prompt of its own."""
_BETWEEN = " to "
_RECENT = 5


class Versions:
    def __init__(self, db: Session, agent: str, now: datetime) -> None:
        self._entries = entries = queries.diary(db, agent)
        self._prompts = {entry.version: entry.prompt for entry in entries}
        self._since = {entry.id: entry.at if entry.at <= now else _live_by(db, agent, now) for entry in entries}
        self._from = _steady([self._since[entry.id] for entry in entries])
        # An edit is entered when it is noticed. It was made at some time since the round before.
        unseen = {entry.id: _looked_before(db, entry) for entry in entries[1:][-_RECENT:] if not entry.explained}
        starts = [unseen.get(entry.id) or at for entry, at in zip(entries, self._from, strict=True)]
        self._maybe_from = [*accumulate(starts, max)]
        self._added: defaultdict[int, set[str]] = defaultdict(set)
        self._removed: defaultdict[int, set[str]] = defaultdict(set)
        # A version that is imported between two others takes nothing from what marks the later one.
        steps = [*pairwise(entries), *pairwise(entry for entry in entries if not entry.imported_before)]
        for old, new in {(old.id, new.id): (old, new) for old, new in steps}.values():
            change = Change.between(old.prompt, new.prompt)
            # A fix marks each later version that keeps it, or a small edit would pass the old prompt off as fixed.
            for marked in (one for one in entries if one is new or (new.fixed and one.place > new.place)):
                self._added[marked.id].update(line for line in change.added if contains(marked.prompt, line))
                self._removed[marked.id].update(line for line in change.removed if not _has(marked.prompt, line))

    def prompt(self, version: str | None) -> str | None:
        return self._prompts.get(version or "")

    def live_since(self, version: str | None) -> datetime | None:
        """When it was first known to be live."""
        return next((at for entry, at in zip(self._entries, self._from, strict=True) if entry.version == version), None)

    def live_between(self, earliest: datetime | None, latest: datetime) -> str | None:
        """The version that was live all that time. If there were several, a range: see `range_in`."""
        first = max(bisect_right(self._from, min(earliest, latest)) - 1, 0) if earliest else 0
        some = self._entries[first : max(bisect_right(self._maybe_from, latest), first + 1)]
        if len({entry.version for entry in some}) > 1:
            return f"{some[0].id}{_BETWEEN}{some[-1].id}"
        return some[0].version if some else None

    def ran_on(
        self, logged: str | None, at: datetime, template: str | None = None
    ) -> tuple[str | None, dict[str, str]]:
        """The version behind a conversation, and the variables that its logged prompt gives away."""
        has = cache(lambda line: _has(logged or "", line))

        def fits(entry: DiaryRow) -> bool:
            return not logged or (all(map(has, self._added[entry.id])) and not any(map(has, self._removed[entry.id])))

        exact = None
        for entry in reversed(self._entries) if logged else ():
            if (values := variables.match(entry.prompt, logged or "")) is not None:
                # A variable can swallow a line that this version took out.
                if not values or fits(entry):
                    return entry.version, values
                exact = exact or (entry.version, values)
        if exact:
            return exact
        if named := next((one for one in reversed(self._entries) if one.prompt == template and fits(one)), None):
            return named.version, {}
        # It ran on a version that the diary lacks, such as a draft, however much that is like the live one.
        if template and (not logged or variables.match(template, logged) is not None):
            return None, {}
        # Applications add text around the prompt, so a version is ruled out only by the lines that it changed.
        for entry in reversed(self._entries):
            if fits(entry) and (self._since[entry.id] <= at or entry is self._entries[0]):
                return entry.version, {}
        return None, {}


def range_in(version: str | None) -> list[int]:
    """The ids of the first and the last diary entry that a turn may have run on. Empty if its version is known."""
    return [int(number) for number in version.split(_BETWEEN)] if version and _BETWEEN in version else []


def _steady(times: list[datetime]) -> list[datetime]:
    """No version was live later than the one after it."""
    return [*accumulate(reversed(times), min)][::-1]


def _looked_before(db: Session, entry: DiaryRow) -> datetime | None:
    ended = select(RoundRow.started_at).where(RoundRow.agent == entry.agent, col(RoundRow.ended_at) < entry.at)
    return db.exec(ended.order_by(col(RoundRow.id).desc()).limit(1)).first()


def _has(prompt: str, line: str) -> bool:
    return variables.match(f"{{{{a}}}}{line}{{{{b}}}}", prompt) is not None


def _live_by(db: Session, agent: str, now: datetime) -> datetime:
    """An entry made while the clock ran ahead was live by the first round after that."""
    ahead = select(func.max(RoundRow.id)).where(RoundRow.agent == agent, RoundRow.started_at > now).scalar_subquery()
    after = select(RoundRow.started_at).where(RoundRow.agent == agent, col(RoundRow.id) > ahead)
    return db.exec(after.order_by(col(RoundRow.id)).limit(1)).first() or now
