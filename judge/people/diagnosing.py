"""What a person does with diagnoses: having a trace diagnosed, saving its test, and ruling on a proposed cause."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import select

from boundaries.settings import validate
from connectors.protocols import ConnectorError, Problem
from judge.agent import Judge, metered
from judge.diagnosis import service
from judge.diagnosis.causes import proposals, subcategories
from judge.diagnosis.engine import Outcome
from judge.diagnosis.taxonomy import MEANINGS
from judge.diagnosis.trace import Trace
from judge.errors import Invalid, JudgeError, NotFound
from judge.intake.live_prompts import live_prompts
from judge.intake.reading import Reading
from judge.kinds.files import FilesSettings
from judge.people import activity, cases
from judge.records.cases import Entry, freeze
from judge.replay.suite import catalog
from judge.replay.suite.offering import with_tools
from judge.store import queries, secrets
from judge.store.tables.diagnosis import SubcategoryRow
from judge.store.tables.suite import SuiteCaseRow
from judge.text import free_name, one_line

_NAME = "the trace"


def _refuse(problem: Problem) -> None:
    """A diagnosis of what is left of a trace would mislead, so a part that cannot be read refuses the whole."""
    if problem.effect == "lost":
        raise Invalid(str(problem))


def read(judge: Judge, content: bytes, wanted: str = "") -> Trace:
    """Anything that `judge diagnose` reads with no options. `wanted` is a conversation's id."""
    if not content.strip():
        raise Invalid("there is no trace; paste one, choose a file, or try a sample")
    known = prompts(judge)
    with TemporaryDirectory(dir=judge.store.folder) as folder:
        path = Path(folder) / _NAME
        path.write_bytes(content)
        source = validate(FilesSettings, {"kind": "files", "path": path}, _NAME).files
        try:
            traces = service.short_traces(path, _NAME, known) or map(Trace, Reading(source, _refuse, known))
            return without_secrets(judge, chosen(traces, wanted or None, _NAME, "give the id of one")[0])
        except (ConnectorError, Invalid) as error:
            raise Invalid(str(error).replace(str(path), _NAME)) from None


def prompts(judge: Judge) -> list[str]:
    """Every agent's, which show where a trace has its secrets."""
    with judge.store.begin() as db:
        known = [entry.prompt for agent in judge.config.agents for entry in queries.diary(db, agent.name)]
    return known + live_prompts(judge.config)


def without_secrets(judge: Judge, trace: Trace) -> Trace:
    return replace(trace, conversation=secrets.remover(judge.store, [], prompts(judge))(trace.conversation))


def chosen(traces: Iterable[Trace], wanted: str | None, name: object, how_to_choose: str) -> list[Trace]:
    """The first few with the `wanted` id, or else the only one."""
    found = list(islice((trace for trace in traces if wanted in (None, trace.conversation.id)), 6))
    if not found:
        raise Invalid(f"{name} has no conversation {one_line(wanted or '', 80)!r}; give no id to see those it has")
    if len(found) > 1 and wanted is None:
        ids = ", ".join(one_line(trace.conversation.id, 80) for trace in found[:5]) + ", …" * (len(found) > 5)
        raise Invalid(f"{name} holds several conversations; {how_to_choose}: {ids}")
    return found


def diagnose(judge: Judge, trace: Trace, agent: str | None, with_model: bool) -> Outcome:
    """The model's tokens count against the agent's caps."""
    if not with_model:
        return service.diagnose(trace)
    with metered(judge, judge.config.agent(agent)) as (_, models):
        return service.diagnose(trace, models)


def regression_test(judge: Judge, agent: str | None, trace: Trace, outcome: Outcome) -> Entry:
    """The fix stays out, as the suite's first patch may go live unread."""
    test, name = outcome.diagnosis.regression_test, judge.config.agent(agent).name
    if not test or not outcome.fault:
        raise JudgeError("no fault was found, so there is no regression test to save")
    case = freeze(trace.conversation, outcome.fault.turn, test.assertions)
    if not any(turn.role == "user" for turn in case.history.turns):
        raise JudgeError("no request comes before the failed step, so it cannot be replayed; add the user's words")
    title = free_name(f"{outcome.fault.category} {test.expected_tool or ''}", (), 70, "case")
    with judge.store.begin() as db:
        return Entry(title, with_tools(db, name, case, trace.conversation), case.history.started_at or judge.clock())


def save(judge: Judge, agent: str | None, trace: Trace, outcome: Outcome, by: str) -> str:
    """The case's name in the suite."""
    test, name = regression_test(judge, agent, trace, outcome), judge.config.agent(agent).name
    with judge.store.begin() as db:
        is_new = not db.exec(select(SuiteCaseRow).filter_by(agent=name, case_digest=test.case.id)).first()
        row = catalog.add(db, name, test.case, name=test.name, origin="diagnosis", by=by, at=judge.clock())
        cases.put_back(db, judge, row, by)
        if is_new:
            activity.enter(db, name, judge.clock(), by, "added", f"case {row.name}")
        return row.name


def decide(
    judge: Judge, agent: str | None, proposal: str, accept: bool, by: str, name: str = "", meaning: str = ""
) -> str:
    """The subcategory's name. A rejected cluster is not proposed again."""
    agent = judge.config.agent(agent).name
    with judge.store.begin() as db:
        cluster = next((one for one in proposals(db, agent) if one.name == proposal.strip().lower()), None)
        if not cluster:
            raise NotFound(f"{agent} has no proposal {proposal!r}; `judge causes` lists them")
        slug = re.sub(r"\W+", "_", (name or cluster.name).lower()).strip("_")[:60]
        if not slug or slug in MEANINGS or any(row.name == slug for row in subcategories(db, agent)):
            raise JudgeError(f"the name {slug!r} is empty or taken; give another with --name")
        db.add(
            SubcategoryRow(
                agent=agent,
                name=slug,
                meaning=one_line(meaning) or f"A failure to do with: {cluster.name.replace('_', ', ')}.",
                words=cluster.words,
                state="accepted" if accept else "rejected",
                decided_by=by,
                decided_at=judge.clock(),
            )
        )
        activity.enter(db, agent, judge.clock(), by, "accepted" if accept else "rejected", f"cause {slug}")
    return slug
