"""Judging a trial's replays, each on no more than the gate needs of it, and on nothing twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.checking.checker import Checker
from judge.checking.pool import in_order
from judge.checking.replays import Brief, Reading, read
from judge.checking.results import Unchecked
from judge.records.evidence import WHOLE, Outcome, Plan
from judge.records.subjects import Rule, Subject
from judge.replay import outcomes
from judge.replay.play import Order
from judge.store.tables.repair import ReplayRow
from judge.text import digest

Item = tuple[Order, ReplayRow]


@dataclass(frozen=True)
class _Task:
    """Replays with the same one share a request."""

    case: str
    stamps: frozenset[str]


class Judging:
    def __init__(self, checker: Checker, plan: Plan, rule: Rule, base: str, expecting: Mapping[str, Subject]) -> None:
        """`expecting` has the cases of the suite that are a subject of their own."""
        self._checker, self._rule, self._base, self._expecting = checker, rule, base, expecting
        self._errands = plan.has_model and plan.passed_exam
        self._own_cases = {*plan.cases}
        # The baseline's replays are shared, but what a defect demands of its own cases is not.
        self._whole = {False: f"{WHOLE} {self._errands}", True: f"{WHOLE} {self._errands} {rule.subject}"}
        self._readings: dict[tuple[_Task, str], Reading] = {}

    def standing(self, row: ReplayRow) -> Outcome | None:
        """Its outcome, less the boundaries that have changed or gone since. None if the defect's is not judged."""
        if not row.outcome or row.status != "judged" or self._lacks(row, whole=False):
            return None
        return self._kept(row).model_copy(update={"partial": bool(self._lacks(row, whole=True))})

    def judge(self, items: Sequence[Item], whole: bool) -> list[Unchecked | None]:
        """Bring each row's outcome and stamps up to date, or say why not."""
        groups: defaultdict[_Task, list[Item]] = defaultdict(list)
        for order, row in items:
            groups[_Task(row.case_digest, self._lacks(row, whole))].append((order, row))
        done = in_order(lambda task: self._judge(task, groups[task]), list(groups), self._checker.workers)
        problems = {id(row): problem for found in done for row, problem in found}
        return [problems[id(row)] for _, row in items]

    def _lacks(self, row: ReplayRow, whole: bool) -> frozenset[str]:
        stamps, case = self._checker.stamps, row.case_digest
        needed = {*stamps.values(), self._whole[case in self._own_cases]}
        if case in self._expecting:
            # Its assertions may rest on any boundary, so it is judged on all at once.
            return frozenset(needed if needed.difference(row.stamps) else ())
        if not whole and case in self._own_cases and str(self._rule.subject) in stamps:
            needed = {stamps[str(self._rule.subject)]}
        return frozenset(needed.difference(row.stamps))

    def _kept(self, row: ReplayRow) -> Outcome:
        assert row.outcome
        holding = {name for name, stamp in self._checker.stamps.items() if stamp in row.stamps}
        holding.update(map(str, self._expecting.values()))
        return row.outcome.model_copy(update={"broke": row.outcome.broke & holding})

    def _judge(self, task: _Task, items: Sequence[Item]) -> list[tuple[ReplayRow, Unchecked | None]]:
        case, is_own = items[0][0].case, task.case in self._own_cases
        checker = self._checker.only({name for name, stamp in self._checker.stamps.items() if stamp in task.stamps})
        is_whole, subject = self._whole[is_own] in task.stamps, self._expecting.get(task.case)
        changes = outcomes.real_changes(case) if is_own else None
        # One reply has no errand, but the same answer says which of its effects the rule demands.
        is_asked = is_whole and self._errands and (case.is_whole or is_own)
        brief = Brief(self._base, len(case.history.turns), is_asked, self._rule, changes)
        played = [outcomes.played_out(order, row.reply) for order, row in items]
        keys = [(task, digest(one.prompt, [turn.model_dump() for turn in one.turns])) for one in played]
        new = {key: one for key, one in zip(keys, played, strict=True) if key not in self._readings}
        readings = {key: self._readings[key] for key in keys if key not in new}
        readings |= zip(new, read(checker, brief, list(new.values())), strict=True)
        found: list[tuple[ReplayRow, Unchecked | None]] = []
        for (_, row), conversation, key in zip(items, played, keys, strict=True):
            kept = self._kept(row)
            outcome = outcomes.judged(
                kept.model_copy(update={"broke": frozenset()}) if subject else kept, case, readings[key]
            )
            if subject and isinstance(outcome, Outcome):
                outcome = outcomes.graded(outcome, subject, case, conversation, checker, readings[key])
            if isinstance(outcome, Outcome):
                if is_own and is_whole:
                    demanded = outcome.demanded | outcomes.demanded(self._rule, case, checker.facts)
                    demanded |= frozenset() if is_asked else outcomes.perhaps_demanded(self._rule, case, outcome)
                    outcome = outcome.model_copy(update={"demanded": demanded})
                current = {*self._checker.stamps.values(), *self._whole.values()}
                row.outcome, row.stamps = outcome, sorted(current.intersection(row.stamps) | task.stamps)
                self._readings[key] = readings[key]
            found.append((row, outcome if isinstance(outcome, Unchecked) else None))
        return found
