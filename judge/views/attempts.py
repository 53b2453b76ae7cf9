"""Attempts at a fix: the diff, the gate's stages, and the replays before and after."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Literal, get_args

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from judge.agent import Judge
from judge.notices.coverage import coverage
from judge.notices.replays import stored_cases, telling
from judge.people.access import find
from judge.records.evidence import Stage, Verdict
from judge.records.money import Money
from judge.records.states import AttemptState, DecisionState, Origin
from judge.replay.trial import BASELINE_KEPT
from judge.store.tables.core import DefectRow, DiaryRow
from judge.store.tables.repair import AttemptRow, DecisionRow, ReplayRow
from judge.store.tables.requests import RequestRow
from judge.tracking.figures import Cost, cost_of, money_of
from judge.views.common import Numbered, Page, View, of_agents, page_of, paged
from judge.views.diffs import Line, diff
from judge.views.replays import Pair, pair

Place = tuple[str, int, int]
"""A case, a customer and a repeat."""


class StageResult(View):
    stage: Stage
    result: Literal["passed", "partial", "doubtful", "failed", "stopped", "not_run"]


class Attempt(Numbered):
    defect_id: int
    boundary: str
    started_at: datetime
    state: AttemptState
    origin: Origin
    diff: list[Line]
    verdict: Verdict | None
    stages: list[StageResult]
    tokens: int
    agent_tokens: int | None
    agent_requests: int | None
    credits: int
    approved_by: str | None
    version: int | None
    decision: int | None
    request: str | None


class ShownAttempt(Attempt):
    cost: Cost
    money: Money
    coverage: list[str]
    example: Pair | None


class Pairs(Page[Pair]):
    total: int
    failing: int


class FullAttempt(ShownAttempt):
    replays: Pairs


def attempts(judge: Judge, agent: str | None = None, defect: int | None = None, page: int = 1) -> Page[Attempt]:
    with judge.store.begin() as db:
        own = [] if defect is None else [AttemptRow.defect_id == find(db, judge, DefectRow, defect).id]
        return newest_first(db, of_agents(judge, AttemptRow, agent), *own, page=page)


def newest_first(db: Session, *where: ColumnElement[bool] | bool, page: int = 1) -> Page[Attempt]:
    rows = paged(db, select(AttemptRow).where(*where).order_by(col(AttemptRow.id).desc()), page, 10)
    return Page[Attempt].build(rows, items=summaries(db, rows.items))


def summaries(db: Session, rows: Sequence[AttemptRow]) -> list[Attempt]:
    ids = [row.id for row in rows]
    entries = select(DiaryRow.attempt_id, DiaryRow.id).where(col(DiaryRow.attempt_id).in_(ids))
    waiting = select(DecisionRow.attempt_id, DecisionRow.id).filter_by(state=DecisionState.OPEN)
    asked = select(RequestRow.attempt_id, RequestRow.url).where(col(RequestRow.attempt_id).in_(ids))
    requests = dict(db.exec(asked.order_by(col(RequestRow.id))).all())
    versions = dict(db.exec(entries).all())
    decisions = dict(db.exec(waiting.where(col(DecisionRow.attempt_id).in_(ids))).all())
    return [
        Attempt.build(
            row,
            boundary=str(row.plan.subject),
            # With no candidate, the patch did not fit the prompt.
            diff=diff(row.base, row.candidate) if row.candidate else diff("", row.patch.text),
            stages=_stages(row.verdict) if row.verdict else [],
            version=versions.get(row.id),
            decision=decisions.get(row.id),
            request=requests.get(row.id),
        )
        for row in rows
    ]


def _stages(verdict: Verdict) -> list[StageResult]:
    """A test that was paused does not say how far it came."""
    stages = get_args(Stage)
    if verdict.verdict in ("proved", "improved", "unproved"):
        doubted = {"rare": "reproduce", "unjudged": "nothing new", "maybe_worse": "nothing new"}
        doubted |= dict.fromkeys(("no_guard", "exam", "unserved"), "still useful")
        short = {doubted.get(doubt, "vanish"): "doubtful" for doubt in verdict.doubts}
        short |= {"vanish": "partial"} if verdict.verdict == "improved" else {}
        return [StageResult(stage=stage, result=short.get(stage, "passed")) for stage in stages]
    if not verdict.stage:
        return []
    results = ["passed"] * stages.index(verdict.stage) + ["failed" if verdict.verdict == "refused" else "stopped"]
    return [StageResult(stage=s, result=result) for s, result in zip_longest(stages, results, fillvalue="not_run")]


def attempt(judge: Judge, number: int, failures_only: bool = False, page: int = 1) -> FullAttempt:
    with judge.store.begin() as db:
        row = find(db, judge, AttemptRow, number)
        order = {case: place for place, case in enumerate(row.plan.all_cases)}
        pairs = _pairs(db, row, list(order))
        # Those that the patch was replayed on come first, and of them those that it failed.
        places = sorted(
            pairs, key=lambda p: (not _broke(pairs[p]["after"]), not pairs[p]["after"], p[1], p[2], order[p[0]])
        )
        failing = [place for place in places if _broke(pairs[place]["before"] + pairs[place]["after"])]
        shown = page_of(failing if failures_only else places, page)
        cases = stored_cases(db, row.agent, {place[0] for place in shown.items})
        items = [pair(row.plan, cases.get(place[0]), **pairs[place]) for place in shown.items]
        replays = Pairs.build(shown, items=items, total=len(places), failing=len(failing))
        return FullAttempt.build(with_example(db, judge, row), replays=replays)


def with_example(db: Session, judge: Judge, row: AttemptRow) -> ShownAttempt:
    found = telling(db, row)
    example = found and pair(row.plan, (found.case, found.stored), [found.before], [found.after])
    return ShownAttempt.build(
        *summaries(db, [row]),
        cost=cost_of(db, [row]),
        money=money_of(judge.config.prices, [row]),
        coverage=list(coverage(db, row)),
        example=example,
    )


def _pairs(db: Session, row: AttemptRow, cases: list[str]) -> dict[Place, dict[str, list[ReplayRow]]]:
    """With the baseline's replays that it shared with earlier attempts."""
    own = col(ReplayRow.attempt_id) == row.id
    last = select(func.max(ReplayRow.id)).where(own).correlate(None).scalar_subquery()
    shared = select(ReplayRow).filter_by(agent=row.agent, baseline=row.baseline, status="judged")
    shared = shared.where(~own, col(ReplayRow.id) < last, ReplayRow.at > row.started_at - BASELINE_KEPT)
    pairs: dict[Place, dict[str, list[ReplayRow]]] = defaultdict(lambda: {"before": [], "after": []})
    for query in (shared, select(ReplayRow).where(own)):
        for replay in db.exec(query.where(col(ReplayRow.case_digest).in_(cases)).order_by(col(ReplayRow.id))):
            side = "before" if replay.baseline else "after"
            pairs[replay.case_digest, replay.wording, replay.repeat][side].append(replay)
    return pairs


def _broke(replays: list[ReplayRow]) -> bool:
    return any(replay.outcome and (replay.outcome.broke or replay.outcome.ruin) for replay in replays)
