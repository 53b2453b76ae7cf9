"""Run the suite: each case on its schedule, and at once when the prompt or its conditions have changed."""

import structlog

from connectors.protocols import ConnectorError
from judge.config import SuiteSettings
from judge.errors import JudgeError
from judge.records.cases import Entry
from judge.replay.runner import Runner
from judge.replay.suite.running import SuiteRun
from judge.store import suite
from judge.store.tables.suite import SuiteResultRow
from judge.tracking import diary
from judge.tracking.subjects import rules_of
from judge.wording import in_english

log = structlog.get_logger()


def run_due_cases(runner: Runner, settings: SuiteSettings) -> None:
    """Trouble here never holds up the rest of the round."""
    job = runner.job
    with job.begin() as db:
        entries, broken = suite.entries(db, job.agent)
        rows = suite.rows(db, job.agent)
        rules = rules_of(db, job.agent, runner.checker.boundaries)
        unused = {row.name for row in rows if row.subject not in rules}
        entries = [entry for entry in entries if entry.name not in unused]
        last = {row.name: suite.latest(db, row) for row in rows}
        judged = {row.name: result.id for row in rows if (result := suite.latest(db, row, "passed", "failed"))}
    # The longest without a verdict first, or a cap that the suite outgrows would always cut off the same cases.
    entries.sort(key=lambda entry: judged.get(entry.name, 0))
    for name, problem in broken.items():
        job.problem(in_english("{name}: {reason}, or `judge cases retire` it", name=name, reason=problem))
    try:
        if entries:
            _run(runner, settings, entries, last)
    except (ConnectorError, JudgeError) as error:
        job.problem(error)


def _run(runner: Runner, settings: SuiteSettings, entries: list[Entry], last: dict[str, SuiteResultRow | None]) -> None:
    job, run = runner.job, SuiteRun(runner, settings.repeats)

    def is_due(entry: Entry) -> bool:
        result = last[entry.name]
        # `abs`, because the clock may be set back.
        if not result or result.status == "lost" or abs(run.at - result.at) >= settings.every:
            return True
        return (result.prompt_version, result.conditions) != (run.live.version, run.conditions(entry))

    if not (due := list(filter(is_due, entries))):
        return
    with job.begin() as db:
        diary.observe(db, job.agent, run.live.prompt, run.at)
    with runner.tidily():
        for entry in due:
            result = run.run(entry, run.live, keep=True)
            log.info("case", name=entry.name, result=result.status, passed=f"{result.passed} of {len(result.tries)}")
            if result.status in ("lost", "unjudged"):
                job.problem(in_english("a case of the suite got no verdict: {reason}", reason=result.reason))
