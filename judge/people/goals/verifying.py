"""Whether a worktree meets a goal: first its files, then the owner's checks, then the suite."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import Any, Self

from pydantic import computed_field

from connectors import variables
from connectors.conversation import Record
from connectors.git.program import LINK, SUBMODULE, Git, environment
from connectors.platforms.own_agent import OwnAgent
from connectors.platforms.prompt_path import PromptPath
from connectors.platforms.script import exchange
from connectors.protocols import ConnectorError, ModelError, ModelUnavailable
from judge.agent import Agent, Judge
from judge.errors import JudgeError
from judge.intake.facts import with_fetched_facts
from judge.people.access import opened
from judge.people.goals import processes, snapshot, writing
from judge.people.goals.privacy import CustomersWords
from judge.people.goals.snapshot import Snapshot
from judge.people.goals.terms import Terms
from judge.records.cases import Entry
from judge.records.patch import Candidate, contains
from judge.records.results import WORDING, CaseResult
from judge.replay.runner import Runner, platform_of
from judge.replay.suite.running import SuiteRun
from judge.store import frozen, suite
from judge.store.tables.goals import GoalRow

MOST_FILE_BYTES, _MOST_PROBLEMS, _REPLAY_SECONDS = 2_000_000, 30, 120


class State(StrEnum):
    MET = auto()
    NOT_MET = auto()
    UNCHECKED = auto()

    @property
    def wording(self) -> str:
        return f"met: it {WORDING['review']}" if self is State.MET else self.replace("_", " ")


@dataclass(frozen=True)
class Problem:
    text: str
    output: str = ""


@dataclass(frozen=True)
class Verification:
    state: State
    problems: tuple[Problem, ...] = ()
    cases: tuple[CaseResult, ...] = ()
    fit_to_commit: bool = True
    """Something changed, all of it within the scope, and none of it is a customer's."""


class VerifiedCase(CaseResult):
    @computed_field(alias="passed")
    def passes(self) -> int:
        return self.passed


class Verified(Record):
    goal: int
    state: State
    verdict: str
    problems: tuple[Problem, ...]
    cases: tuple[VerifiedCase, ...]

    @classmethod
    def of(cls, row: GoalRow, result: Verification, **more: object) -> Self:
        cases = [dict(case) for case in result.cases]
        return cls(
            goal=row.id, state=result.state, verdict=result.state.wording, problems=result.problems, cases=cases, **more
        )


class VerifiedWorktree(Verified):
    worktree: str


def verify(judge: Judge, number: int | None, folder: Path | None) -> VerifiedWorktree:
    """By default the latest goal, in the current folder if that is a worktree of its repository, else in that."""
    row, terms = writing.load(judge, number)
    repository, top = Git(Path(terms.repository)), Git(folder or Path.cwd()).top()
    work = Git(top) if top and Git(top).shared() == repository.shared() else None
    if folder and not work:
        raise JudgeError(f"{folder} is not a worktree of {terms.repository}; make one with `git worktree add`")
    with snapshot.take(work or repository, terms.base, judge.config.judge.data_dir) as taken:
        return VerifiedWorktree.of(row, judged(judge, row, terms, taken), worktree=str(taken.git.folder))


def judged(judge: Judge, row: GoalRow, terms: Terms, taken: Snapshot) -> Verification:
    entries, tampered = _entries(judge, row, terms)
    # Nothing of the worktree's is run until its files have passed.
    faults = tampered or list(_out_of_scope(terms, taken)) or list(_disclosures(judge, row, terms, taken, entries))
    if faults:
        more = [f"and {len(faults) - _MOST_PROBLEMS:,} more"] * (len(faults) > _MOST_PROBLEMS)
        result = Verification(State.NOT_MET, tuple(map(Problem, faults[:_MOST_PROBLEMS] + more)), fit_to_commit=False)
    else:
        with taken.copy() as folder:
            result = _tested(judge, row, terms, folder, entries)
    row.state = result.state
    with judge.store.begin() as db:
        db.add(row)
    return result


def _entries(judge: Judge, row: GoalRow, terms: Terms) -> tuple[list[Entry], list[str]]:
    """The goal's cases, even if retired since, and those that the suite has gained."""
    with judge.store.begin() as db:
        entries, broken = suite.entries(db, row.agent)
        in_suite, pinned = {entry.case.id: entry for entry in entries}, []
        for wanted in terms.cases:
            try:
                case, _ = frozen.load_one(db, row.agent, wanted.hash)
                pinned.append(in_suite.pop(case.id, Entry(wanted.name, case, case.history.started_at or row.at)))
            except JudgeError as error:
                broken[wanted.name] = str(error)
    return [*pinned, *in_suite.values()], [f"{name}: {problem}" for name, problem in broken.items()]


def _out_of_scope(terms: Terms, taken: Snapshot) -> Iterator[str]:
    links = {change.path for change in taken.changes if change.mode in (LINK, SUBMODULE)}
    for path in dict.fromkeys(change.path for change in taken.changes):
        if path in terms.locked:
            yield f"{path!r} holds a frozen case or the judge's own settings, and was changed; put it back"
        elif not terms.allows(path):
            yield f"{path!r} is outside the scope, and was changed; put it back"
        elif path in links:
            yield f"{path!r} is a symbolic link or a repository; make it a plain file"
    if taken.is_empty:
        yield "no file differs from the goal's commit"


def _disclosures(judge: Judge, row: GoalRow, terms: Terms, taken: Snapshot, entries: list[Entry]) -> Iterator[str]:
    git, customers = taken.git, CustomersWords(entry.case for entry in entries)
    facts = judge.config.facts_of(judge.config.agent(row.agent)).texts
    earlier = {terms.prompt, *(change.path for change in taken.changes)} & set(git.modes(terms.base))
    owners = [terms.rule, terms.instead or "", *facts, *(git.text(f"{terms.base}:{path}") for path in earlier)]
    known = customers.found_in("\n".join(owners))
    faults = {}
    for change in (change for change in taken.changes if not change.removes):
        if int(git("cat-file", "-s", change.blob)) > MOST_FILE_BYTES:
            faults[change.path] = f"is larger than {MOST_FILE_BYTES:,} bytes; shorten it"
        elif customers.found_in(f"{change.path}\n{git.text(change.blob)}") - known:
            faults[change.path] = "holds a customer's words or details, now or in a commit; use invented ones"
    yield from (f"{path!r} {fault}" for path, fault in faults.items())
    if customers.found_in(taken.messages) - known:
        yield "a commit message holds a customer's words or details; reword it"


def _tested(judge: Judge, row: GoalRow, terms: Terms, folder: Path, entries: list[Entry]) -> Verification:
    agent = judge.config.agent(row.agent)
    settings = writing.settings_of(judge.config, agent)
    try:
        prompt = PromptPath(folder / terms.prompt).read() if terms.prompt else None
    except ConnectorError:
        return Verification(State.NOT_MET, (Problem(f"{terms.prompt!r} is gone, or is not UTF-8 text; put it back"),))
    problems = list(map(Problem, _weakenings(terms, prompt or "")))
    for check in terms.checks:
        if failed := processes.run(check, folder, settings):
            problems.append(Problem(f"the check `{shlex.join(check)}` {failed.how}", failed.output))
    if problems:
        return Verification(State.NOT_MET, tuple(problems))
    try:
        with opened(judge, agent) as parts:
            return _suite(parts, terms, folder, prompt, entries, environment(settings.pass_env))
    except (ConnectorError, JudgeError) as error:
        return Verification(State.UNCHECKED, (Problem(str(error)),))


def _weakenings(terms: Terms, prompt: str) -> Iterator[str]:
    if set(variables.names(prompt)) != set(terms.variables):
        yield f"{terms.prompt!r} has another set of {{{{variables}}}}; keep the same ones"
    for passage in (passage for passage in terms.passages if not contains(prompt, passage)):
        yield f"{terms.prompt!r} has lost the protected passage {passage!r}; put it back"


def _suite(
    agent: Agent, terms: Terms, folder: Path, prompt: str | None, entries: list[Entry], env: dict[str, str]
) -> Verification:
    versions = {boundary.id: boundary.version for boundary in agent.checker.boundaries}
    for name in (name for name, version in terms.versions.items() if versions.get(name) != version):
        raise JudgeError(f"the boundary {name} has changed since the goal was written; write a new goal")
    platform = agent.platform
    if terms.replay:
        seconds = getattr(agent.settings.platform, "timeout", _REPLAY_SECONDS)
        ask = partial(_ask_script, terms.replay, folder, seconds, env)
        platform = OwnAgent("the replay script", ask, PromptPath(folder / terms.prompt) if terms.prompt else None, "")
        try:
            prompt = platform.read() if prompt is None else prompt
        except ConnectorError as error:
            return Verification(State.NOT_MET, (Problem(str(error)),))
    checker = with_fetched_facts(agent.job, agent.settings, agent.checker)
    runner = Runner(agent.job, agent.settings, platform_of(agent.job.agent, platform), checker)
    run = SuiteRun(runner, terms.repeats)
    with runner.tidily():
        # The results are not kept: they say nothing of the live agent.
        cases = tuple(run.run(entry, Candidate(prompt or "")) for entry in entries)
    return _concluded(terms, cases)


def _ask_script(
    command: Sequence[str], folder: Path, seconds: float, env: dict[str, str], request: Mapping[str, Any]
) -> object:
    try:
        return exchange(command, folder, seconds, request, env)
    except ModelUnavailable as error:  # A script that cannot be started is no outage.
        raise ModelError(str(error)) from None


def _concluded(terms: Terms, cases: tuple[CaseResult, ...]) -> Verification:
    # A script that gives no reply is part of the work under test. A model that gives none is an outage.
    crashed = terms.replay and any(one.status == "lost" and not one.reply for case in cases for one in case.tries)
    if crashed or any(case.status == "failed" for case in cases):
        return Verification(State.NOT_MET, (Problem("the suite does not pass"),), cases)
    own = {pinned.hash for pinned in terms.cases if pinned.own}
    if any(case.status in ("lost", "unjudged") for case in cases):
        return Verification(State.UNCHECKED, (Problem("not every case got a verdict"),), cases)
    if not any(case.status == "passed" and case.hash in own for case in cases):
        return Verification(State.UNCHECKED, (Problem("all of the defect's own cases are set aside"),), cases)
    return Verification(State.MET, (), cases)
