"""One case of the suite: the situation that a replay is put in, and what is expected of it."""

import json
from collections.abc import Iterable
from datetime import datetime

from connectors.conversation import Turn
from judge.agent import Judge
from judge.diagnosis.tools import declared
from judge.errors import JudgeError
from judge.people.cases import find
from judge.records.assertions import ArgumentEquals, Assertion, Behaviour, EffectAbsent, EffectHappened
from judge.records.cases import Case
from judge.store import frozen, queries, suite
from judge.text import no_cards_in
from judge.views.common import View
from judge.views.suite import LastResult
from judge.views.transcripts import MarkedTurn, marked_turn


class Offered(View):
    name: str
    description: str
    parameters: list[str]


class Expected(View):
    kind: str
    text: str


class Situation(View):
    turns: list[MarkedTurn]
    recorded: list[MarkedTurn]
    followed: list[MarkedTurn]
    tools: list[Offered]
    variables: dict[str, str]
    task: str | None
    """The customer's last message, which an edit may change."""
    expect: list[Expected]


class FullCase(View):
    name: str
    agent: str
    origin: str
    added_at: datetime
    added_by: str
    retired_at: datetime | None
    retired_by: str | None
    defect_id: int | None
    last: LastResult | None
    run: int | None
    situation: Situation | None
    problem: str
    """Why it has no situation."""


def case(judge: Judge, agent: str | None, name: str) -> FullCase:
    with judge.store.begin() as db:
        row = find(db, judge.config.agent(agent).name, name)
        last, defect = suite.latest(db, row), queries.defect_of(db, row.agent, row.subject)
        try:
            situation, problem = _situation(frozen.load_one(db, row.agent, row.case_digest)[0]), ""
        except JudgeError as error:
            situation, problem = None, str(error)
    links = {"defect_id": defect and defect.id, "run": last and last.id}
    return FullCase.build(row, last=last, situation=situation, problem=problem, **links)


def _situation(case: Case) -> Situation:
    def shown(turns: Iterable[Turn], first: int) -> list[MarkedTurn]:
        return [marked_turn(number, turn) for number, turn in enumerate(no_cards_in([*turns], case.real_turns), first)]

    history, after = case.history, len(case.history.turns) + 1
    return Situation(
        turns=shown(history.turns, 1),
        recorded=shown(case.recorded, after),
        followed=shown(case.followed, after),
        tools=[
            Offered.build(
                tool, parameters=list(names) if isinstance(names := tool.schema.get("properties"), dict) else []
            )
            for tool in declared(history).values()
        ],
        variables=history.variables,
        task=next(reversed(case.wording), None),
        expect=[Expected(kind=one.kind, text=_in_full(one)) for one in case.expect],
    )


def _in_full(one: Assertion) -> str:
    """With the values that its own wording keeps from the patcher."""
    if isinstance(one, ArgumentEquals):
        return f"{one}: {json.dumps(one.value, ensure_ascii=False)}"
    if isinstance(one, EffectHappened | EffectAbsent) and one.arguments:
        return f"{one}: {json.dumps(one.arguments, ensure_ascii=False)}"
    return " ".join(one.text.split()) if isinstance(one, Behaviour) else str(one)
