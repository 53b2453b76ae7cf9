"""What a person does to the live prompt, under the agent's lock: restoring a version, or naming an edit as a fix."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import update

from judge.agent import Judge
from judge.config import AgentSettings
from judge.errors import JudgeError
from judge.intake.looks import look_again
from judge.notices import news
from judge.notices.tell import tell
from judge.people import activity, marks
from judge.people.access import agent_of, opened
from judge.records.states import UNDER_WAY, AttemptState, DecisionState
from judge.repair import planning
from judge.repair.pending import follow_requests
from judge.repair.publish import enter_written
from judge.repair.remembering import remember
from judge.repair.rulings import apply_rulings
from judge.repair.submitting import submit_restore
from judge.replay.runner import Runner
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow
from judge.store.tables.repair import DecisionRow
from judge.store.tables.requests import RequestRow
from judge.tracking import diary
from judge.tracking.linking import latest_edit
from judge.tracking.overtaken import overtake
from judge.wording import in_english

ONLY_WATCHED = "{} is only watched; give it a `platform` in the config"


@contextmanager
def at_the_prompt(judge: Judge, settings: AgentSettings, unwritable: str | None = None) -> Iterator[Runner]:
    """`unwritable` is what to do instead, for an action that has to write the prompt."""
    with opened(judge, settings) as agent:
        try:
            apply_rulings(agent.job, agent.checker)
            if not agent.platform:
                raise JudgeError(ONLY_WATCHED.format(settings.name))
            if unwritable and not settings.writes:
                raise JudgeError(f"the judge cannot write {settings.name}'s prompt; {unwritable}")
            runner = Runner(agent.job, settings, agent.platform, agent.checker)
            follow_requests(agent.job, settings, runner)
            yield runner
            look_again(agent.job, settings.sources)
        finally:
            # The whole config, since all the agent's readers are told, whoever acted.
            tell(agent.job, judge.seen_by(None).config)


def restore(judge: Judge, version: int, by: str, seen: str | None = None) -> DiaryRow | RequestRow:
    """A request, if it has to be reviewed first. `seen` marks the live prompt that the preview was made from."""
    settings = agent_of(judge, DiaryRow, version)
    with at_the_prompt(judge, settings, "put that version back yourself, from `judge diary --json`") as runner:
        enter_written(runner)
        platform = runner.platform
        live = platform.read()
        with judge.store.begin() as db:
            wanted = db.get_one(DiaryRow, version)
            before = diary.observe(db, settings.name, live, judge.clock())
        if wanted.prompt == live:
            if seen:
                return before
            raise JudgeError(f"the live prompt already is version {version}; `judge diary` lists the others")
        marks.require(seen, marks.of_prompt(live), "the live prompt")
        if request := submit_restore(runner, settings, live, wanted, by):
            with judge.store.begin() as db:
                activity.enter(db, settings.name, judge.clock(), by, "asked to restore", f"version {version}")
            return request
        if platform.read() != wanted.prompt:
            raise JudgeError("the prompt did not read back as written; see whether someone is editing it")
        with judge.store.begin() as db:
            for attempt in queries.attempts(db, settings.name, AttemptState.PUBLISHING):
                overtake(db, attempt)
            reason = in_english("restored to version {version}", version=version)
            entry = diary.enter(db, settings.name, wanted.prompt, judge.clock(), by, reason)
            activity.enter(db, settings.name, judge.clock(), by, "restored", f"version {version}")
            news.restored(db, settings.name, before, entry)
        return entry


def look(judge: Judge, defect_id: int) -> DiaryRow:
    """The live prompt's entry, for a person to read before they call it the defect's fix."""
    settings = agent_of(judge, DefectRow, defect_id)
    with at_the_prompt(judge, settings) as runner:
        live = runner.platform.read()
        with judge.store.begin() as db:
            return diary.observe(db, settings.name, live, judge.clock())


def link(judge: Judge, defect_id: int, by: str, seen: str | None = None) -> DiaryRow:
    """Count the latest edit of the prompt as the defect's fix. Its entry keeps its author and reason."""
    settings = agent_of(judge, DefectRow, defect_id)
    with at_the_prompt(judge, settings) as runner:
        live = runner.platform.read()
        with judge.store.begin() as db:
            entry = diary.observe(db, settings.name, live, judge.clock())
        marks.require(seen, marks.of_prompt(live), "the live prompt")
        # The diary has the edit, even if it is refused as a fix.
        with judge.store.begin() as db:
            entry, defect = db.get_one(DiaryRow, entry.id), db.get_one(DefectRow, defect_id)
            if defect.fix_entry_id == entry.id and not entry.attempt_id and not defect.is_open:
                return entry
            change = latest_edit(db, defect)
            failures = planning.failures(db, defect)
            remember(db, runner.job, defect, (failure.case.id for failure in failures))
            diary.record_fix(db, defect, entry, change, judge.clock())
            activity.enter(db, settings.name, judge.clock(), by, f"linked version {entry.id}", f"defect {defect_id}")
            for attempt in queries.attempts(db, settings.name, *UNDER_WAY):
                overtake(db, attempt)
            # Only those still open, since another person may be closing one too.
            asked = update(DecisionRow).filter_by(defect_id=defect_id, state=DecisionState.OPEN)
            db.exec(asked.values(state=DecisionState.WITHDRAWN, closed_by=by, closed_at=judge.clock()))
        return entry
