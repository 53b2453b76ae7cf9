"""The same defect in several agents: patches that wait for one rule, worded alike, and that the judge can write."""

from collections import Counter, defaultdict

from sqlmodel import Session, col, select

from judge.agent import Judge
from judge.records.states import DecisionState
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import DecisionRow
from judge.views.common import View, rules


class Group(View):
    boundary: str
    rule: str
    decisions: list[int]
    agents: list[str]


def groups(db: Session, judge: Judge, least: int = 2) -> list[Group]:
    able = [agent.name for agent in judge.config.agents if agent.writes and agent.publish != "never"]
    if len(able) < least:
        return []
    query = select(DecisionRow.id, DecisionRow.agent, DefectRow.boundary).join(DefectRow)
    query = query.where(DecisionRow.state == DecisionState.OPEN, col(DecisionRow.attempt_id).is_not(None))
    rows = db.exec(query.where(col(DecisionRow.agent).in_(able)).order_by(col(DecisionRow.id))).all()
    counts = Counter(boundary for _, _, boundary in rows)
    shared = [(number, agent, boundary) for number, agent, boundary in rows if boundary and counts[boundary] >= least]
    # Two agents' own files may give one name to different rules.
    wording = rules(db, judge, (agent for _, agent, _ in shared))
    found: defaultdict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for number, agent, boundary in shared:
        if rule := wording.get((agent, boundary)):
            found[boundary, rule][number] = agent
    return [
        Group(boundary=boundary, rule=rule, decisions=list(members), agents=list(members.values()))
        for (boundary, rule), members in found.items()
        if len(members) >= least
    ]


def by_decision(db: Session, judge: Judge) -> dict[int, list[int]]:
    return {number: group.decisions for group in groups(db, judge) for number in group.decisions}
