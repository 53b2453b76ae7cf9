"""Repair, verify, and feed the failures back. Only a person starts this, and all that it leaves is a branch."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import structlog

from connectors.git.program import Git, worktree
from judge.agent import Judge
from judge.errors import JudgeError
from judge.kinds.goal import GoalSettings
from judge.people.goals import processes, snapshot, task, verifying, writing
from judge.people.goals.terms import Terms
from judge.people.goals.verifying import Problem, State, Verification, Verified
from judge.store.tables.goals import GoalRow

log = structlog.get_logger()

_TASK_FILE = "{task}"


class Coded(Verified):
    tries: int
    branch: str | None
    branch_try: int | None


def run(judge: Judge, wanted: str, by: str) -> Coded:
    defect = writing.find_defect(judge, wanted)
    settings = judge.config.agent(defect.agent).goal
    if not settings or not settings.command:
        where = f"{judge.config.path}: agents[{defect.agent}].goal"
        raise JudgeError(f"{where}: it needs a `repository` and the coding agent's `command`; add them")
    row, terms = writing.load(judge, writing.write(judge, defect, by).id)
    if edited := writing.left_out(terms):
        log.warning("uncommitted changes are not part of the goal", files=edited)
    repository, result = Git(Path(terms.repository)), None
    kept: tuple[str, int] | None = None
    with worktree(repository, terms.base) as work:
        try:
            while result is None or (result.state is State.NOT_MET and row.tries < settings.tries):
                row.tries += 1
                log.info("coding", goal=row.id, attempt=row.tries, of=settings.tries)
                failed = _code(settings.command, settings, work, task.written(judge, row, terms, result))
                with snapshot.take(work, terms.base, judge.config.judge.data_dir) as taken:
                    result = verifying.judged(judge, row, terms, taken)
                    if result.fit_to_commit:
                        kept = taken.commit(repository, _message(row, terms, result)), row.tries
                if failed and result.state is not State.MET:
                    stopped = Problem(f"the coding command {failed.how}", failed.output)
                    result = replace(result, problems=(stopped, *result.problems))
                _uncommit(work, terms.base)
        finally:
            # Work that was paid for survives an error or Ctrl-C in a later try.
            if kept:
                _leave_branch(judge, row, repository, kept[0])
    return Coded.of(row, result, tries=row.tries, branch=row.branch, branch_try=kept and kept[1])


def _code(command: Sequence[str], settings: GoalSettings, work: Git, text: str) -> processes.Failed | None:
    # The task holds customers' words, so it lies outside the worktree, and only while it is needed.
    with tempfile.TemporaryDirectory(prefix="judge-task-") as folder:
        file = Path(folder, "task.md")
        file.write_text(text, encoding="utf-8")
        if any(_TASK_FILE in word for word in command):
            return processes.run([word.replace(_TASK_FILE, str(file)) for word in command], work.folder, settings)
        return processes.run(command, work.folder, settings, file)


def _uncommit(work: Git, base: str) -> None:
    """The files stay. A fault in a commit would otherwise count against every later try."""
    work("update-ref", "--no-deref", "HEAD", base)
    work("read-tree", base)


def _message(row: GoalRow, terms: Terms, result: Verification) -> str:
    """Numbers and hashes only: even a case's name may come from a customer."""
    subject = "Repair" if result.state is State.MET else "Unverified: try to repair"
    cases = "".join(f"{pinned.hash}\n" for pinned in terms.cases)
    verdict = result.state.wording
    return f"{subject} defect {row.defect_id}\n\nGoal {row.id}, try {row.tries}, is {verdict}.\n\nCases:\n{cases}"


def _leave_branch(judge: Judge, row: GoalRow, repository: Git, commit: str) -> None:
    row.branch = f"judge-goal-{row.id}-{commit[:7]}"
    repository("branch", row.branch, commit)
    with judge.store.begin() as db:
        db.add(row)
    log.info("left a branch", branch=row.branch)
