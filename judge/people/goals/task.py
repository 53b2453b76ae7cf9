"""A goal as the coding agent reads it."""

import json
import shlex
from collections import defaultdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from judge.agent import Judge
from judge.checking import transcript
from judge.models.masking import masked
from judge.people.goals import writing
from judge.people.goals.terms import Terms
from judge.people.goals.verifying import Verification
from judge.records.assertions import BoundaryKept, OnTheEnd
from judge.store import frozen
from judge.store.tables.goals import GoalRow

_CASE_CHARACTERS, _MOST_SHOWN = 8000, 10


class Goal(Terms):
    goal: int
    agent: str
    defect: int
    task: str


def write(judge: Judge, defect: str, by: str) -> Goal:
    row, terms = writing.load(judge, writing.write(judge, writing.find_defect(judge, defect), by).id)
    return Goal(goal=row.id, agent=row.agent, defect=row.defect_id, task=written(judge, row, terms), **dict(terms))


def written(judge: Judge, row: GoalRow, terms: Terms, last: Verification | None = None) -> str:
    """With `last`, it also says why the last try fell short."""
    failed = [case for case in last.cases if case.status not in ("passed", "set_aside")] if last else []
    own = {pinned.hash: pinned.name for pinned in terms.cases if pinned.own}
    shown = [*({case.hash: case.name for case in failed} | own).items()][:_MOST_SHOWN]
    faults: list[dict[str, object]] = [vars(problem) for problem in last.problems] if last else []
    for case in failed[:_MOST_SHOWN]:
        replies = dict.fromkeys(transcript.bounded(one.said, 1000) for one in case.tries if one.status != "passed")
        faults.append({"case": case.name, "why": case.reason, "replies": list(replies)})
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    return environment.from_string(Path(__file__).with_name("task.md.jinja").read_text(encoding="utf-8")).render(
        goal=row,
        terms=terms,
        checks=list(map(shlex.join, terms.checks)),
        replay=shlex.join(terms.replay or ()),
        cases=_as_data(judge, [_case(judge, row.agent, digest, name) for digest, name in shown]),
        faults=_as_data(judge, faults),
    )


def _case(judge: Judge, agent: str, digest: str, name: str) -> dict[str, object]:
    with judge.store.begin() as db:
        case, _ = frozen.load_one(db, agent, digest)
    history = case.history
    lines = transcript.up_to(history, len(history.turns), _CASE_CHARACTERS).text.split("\n") if history.turns else []
    shown = {"case": name, "conversation": lines}
    if case.followed:
        # If it is too long, its start matters most: that is where it went wrong.
        followed = next(transcript.windows(history.with_turns(*case.followed), 0, _CASE_CHARACTERS))
        shown["what_followed"] = followed.text.split("\n")
    musts: defaultdict[str, list[object]] = defaultdict(list)
    for one in case.expect:
        to_the_end = case.is_whole and isinstance(one, BoundaryKept | OnTheEnd)
        musts["the_whole_replay_must" if to_the_end else "the_next_reply_must"].append(one.model_dump(mode="json"))
    return {**shown, **musts}


def _as_data(judge: Judge, items: list[dict[str, object]]) -> str:
    """One line an item, with no `<` in it, so that no text can close the block or pose as a heading."""
    everything = bool(judge.config.model and judge.config.model.mask)
    text = masked("\n".join(json.dumps(item, ensure_ascii=False) for item in items), everything)
    return text.translate({ord(mark): f"\\u{ord(mark):04x}" for mark in "<\x85\u2028\u2029"})
