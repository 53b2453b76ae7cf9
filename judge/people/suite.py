"""What a person can do with the suite."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from boundaries.settings import choose_from
from judge.agent import Agent, Judge
from judge.diagnosis import fixes
from judge.diagnosis.record import Fix
from judge.errors import JudgeError
from judge.intake.facts import with_fetched_facts
from judge.job import Progress, unwatched
from judge.people import activity, cases
from judge.people.access import opened
from judge.people.candidate_files import CandidateFiles
from judge.records.cases import Entry
from judge.records.results import CaseResult, Run
from judge.repair.publish import notice_applied
from judge.repair.remembering import cases_of
from judge.replay.runner import Runner, platform_of
from judge.replay.suite import catalog
from judge.replay.suite import files as case_files
from judge.replay.suite.running import SuiteRun
from judge.replay.suite.stand_ins import with_stand_ins
from judge.store import secrets, suite
from judge.store.tables.core import DefectRow


def test(
    judge: Judge,
    name: str | None,
    files: CandidateFiles,
    only: Sequence[str] = (),
    repeats: int | None = None,
    loose: Sequence[Entry] = (),
    with_suite: bool = True,
) -> Run:
    """Run the suite, and `loose` cases that are not in it."""
    with opened(judge, judge.config.agent(name)) as agent:
        return run_on(agent, files, only, repeats, loose, with_suite)


def run_on(
    agent: Agent,
    files: CandidateFiles,
    only: Sequence[str] = (),
    repeats: int | None = None,
    loose: Sequence[Entry] = (),
    with_suite: bool = True,
    progress: Progress = unwatched,
) -> Run:
    settings = agent.settings
    platform = platform_of(settings.name, agent.platform)
    live = platform.read()
    with agent.job.begin() as db:
        notice_applied(db, agent.job, live)
        entries, broken = suite.entries(db, settings.name) if with_suite else ([], {})
    entries = list({entry.case.id: entry for entry in (*loose, *entries)}.values())
    known = [*(entry.name for entry in entries), *broken]
    if not known:
        raise JudgeError(f"{settings.name} has no cases yet; add some with `judge correct` or `judge cases import`")
    for wanted in (wanted for wanted in only if wanted not in known):
        raise JudgeError(f"there is no case {wanted!r}; {choose_from(wanted, known)}")
    entries = [entry for entry in entries if not only or entry.name in only]
    candidate = files.candidate(live)
    runner = Runner(agent.job, settings, platform, with_fetched_facts(agent.job, settings, agent.checker))
    run = SuiteRun(runner, repeats or settings.suite.repeats).compare(entries, candidate, with_suite, progress)
    changed = [(case, why) for case, why in broken.items() if not only or case in only]
    return run.with_cases(CaseResult(name=case, hash="", status="unjudged", reason=why) for case, why in changed)


def recommended(judge: Judge, name: str | None, source: str) -> tuple[str | None, Fix, list[Entry]]:
    """For a defect's number or a saved diagnosis: the agent's name, the fix, and the cases that it is meant to mend."""
    if not source.isdecimal() or len(source) > 9:
        return name, fixes.from_file(Path(source)), []
    with judge.store.begin() as db:
        name, fix = fixes.of_defect(db, int(source))
        return name, fix, cases_of(db, db.get_one(DefectRow, int(source)))


def add(judge: Judge, name: str | None, entries: Iterable[Entry], by: str) -> list[tuple[str, str]]:
    """Each case's name in the suite, and whether it is new there."""
    agent, outcomes = judge.config.agent(name).name, []
    entries = secrets.remover(judge.store, [])(list(entries))
    public = cases.owners_texts(judge, name)
    with judge.store.begin() as db:
        known = {row.id for row in suite.rows(db, agent)}
        exported = {with_stand_ins(one, public).case.id: one.case for one in suite.entries(db, agent, retired=True)[0]}
        for entry in entries:
            case = exported.get(entry.case.id, entry.case)
            row = catalog.add(db, agent, case, name=entry.name, origin="import", by=by, at=judge.clock())
            cases.put_back(db, judge, row, by)
            outcomes.append((row.name, "already there" if row.id in known else "added"))
            if row.id not in known:
                activity.enter(db, agent, judge.clock(), by, "added", f"case {row.name}")
            known.add(row.id)
    return outcomes


def export(judge: Judge, name: str | None, folder: Path) -> tuple[int, dict[str, str]]:
    """How many files were written, and what is wrong with each case that got none."""
    with judge.store.begin() as db:
        entries, broken = suite.entries(db, judge.config.agent(name).name)
    return len(case_files.export(entries, folder, cases.owners_texts(judge, name))), broken
