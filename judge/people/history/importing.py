"""Rebuilding the diary back in time. The live entry stays last, and no entry changes its number or its prompt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from sqlmodel import Session

from connectors.git import commits
from connectors.protocols import ConnectorError, Revision
from judge.agent import Judge
from judge.config import AgentSettings
from judge.errors import JudgeError
from judge.intake import logged
from judge.job import Job
from judge.people.access import opened
from judge.records.states import AttemptState
from judge.store import queries
from judge.store.tables.core import DiaryRow
from judge.text import digest, one_line
from judge.tracking import diary

MOST = 1000
"""Versions from one place, the newest first."""


@dataclass
class Imported:
    agent: str
    added: dict[str, int] = field(default_factory=dict)
    """New versions, by where they were found."""
    explained: int = 0
    """Versions that the judge had seen, which now have their author, time and reason."""
    never_live: int = 0
    """Newer than the live prompt."""
    personal: int = 0
    """Logged prompts that a single customer met."""
    problems: list[str] = field(default_factory=list)


def import_diary(judge: Judge, settings: AgentSettings, git_file: Path | None = None) -> Imported:
    if git_file and not (git_file.is_file() and commits.is_tracked(git_file)):
        raise JudgeError(f"{git_file} is not a file in a git repository; give --git the prompt's file in a checkout")
    file = git_file or getattr(settings.platform, "path", None)
    result = Imported(settings.name)
    with opened(judge, settings) as agent:
        places: dict[str, Callable[[], Iterable[Revision]]] = {}
        if agent.platform:
            _observe(agent.job, agent.platform.read())
            places["the platform"] = agent.platform.revisions
        if isinstance(file, Path) and commits.is_tracked(file):
            places["git"] = partial(commits.revisions, file)
        # Last, since a log knows neither the author nor the reason.
        places["logs"] = partial(_in_logs, agent.job, result)
        for place, newest_first in places.items():
            try:
                found = list(islice(newest_first(), MOST + 1))
            except (ConnectorError, JudgeError) as error:
                result.problems.append(f"{place}: {error}")
                continue
            if len(found) > MOST:
                result.problems.append(f"{place}: only the newest {MOST:,} versions were read")
            with judge.store.begin() as db:
                result.added[place] = _merge(db, settings, _changes(found[:MOST]), result)
    return result


def _observe(job: Job, live: str) -> None:
    with job.begin() as db:
        if queries.attempts(db, job.agent, AttemptState.PUBLISHING):
            raise JudgeError(f"a publish is still open for {job.agent}; run `judge round` first")
        diary.observe(db, job.agent, live, job.now())


def _in_logs(job: Job, result: Imported) -> list[Revision]:
    with job.begin() as db:
        found, result.personal = logged.revisions(db, job.agent, [e.prompt for e in queries.diary(db, job.agent)])
    return found


def _changes(newest_first: Sequence[Revision]) -> list[Revision]:
    """Oldest first, without those that left the prompt as it was. Their order counts for more than their clocks."""
    changes: list[Revision] = []
    for revision in reversed(newest_first):
        if revision.prompt.strip() and not (changes and _same(changes[-1].prompt, revision.prompt)):
            changes.append(replace(revision, at=max(revision.at, changes[-1].at)) if changes else revision)
    return changes


def _same(one: str, other: str) -> bool:
    return one.split() == other.split()


def _merge(db: Session, settings: AgentSettings, changes: Sequence[Revision], result: Imported) -> int:
    entries, added = list(queries.diary(db, settings.name)), 0
    known = {entry.origin for entry in entries}
    for number, revision in enumerate(changes):
        if revision.origin in known:
            continue
        place = next((n for n in range(len(entries), 0, -1) if entries[n - 1].at <= revision.at), 0)
        before, after = entries[place - 1] if place else None, entries[place] if place < len(entries) else None
        is_superseded = after and any(later.at <= after.at for later in changes[number + 1 : number + 2])
        if before and _same(before.prompt, revision.prompt):
            result.explained += _explain(before, revision)
        elif after and _same(after.prompt, revision.prompt) and not is_superseded:
            result.explained += _explain(after, revision)
        elif after or (not settings.platform and all(entry.origin for entry in entries)):
            entry = DiaryRow(
                agent=settings.name,
                at=revision.at,
                version=digest(revision.prompt),
                prompt=revision.prompt,
                origin=revision.origin,
                imported_before=(after.imported_before or after.id) if after else None,
                **_account(revision),
            )
            db.add(entry)
            db.flush()
            entries.insert(place, entry)
            added += 1
        else:
            result.never_live += 1
    return added


def _explain(entry: DiaryRow, revision: Revision) -> bool:
    """Only where the diary knew no more than that the prompt had changed."""
    is_bare = not entry.explained and not entry.origin
    if revision.origin.startswith(logged.ORIGIN) or not (is_bare or (entry.origin or "").startswith(logged.ORIGIN)):
        return False
    entry.sqlmodel_update(_account(revision) | {"at": min(entry.at, revision.at), "origin": revision.origin})
    entry.explained = True
    return True


def _account(revision: Revision) -> dict[str, Any]:
    unexplained = "as found in the logs" if revision.origin.startswith(logged.ORIGIN) else "no reason was given"
    return {
        "author": one_line(revision.author, 120) or diary.PERSON,
        "reason": one_line(revision.reason) or unexplained,
    }
