"""An attempt's trial: it has the replays run and judged that the gate asks for, and stores each one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta

import structlog
from sqlmodel import col, or_, select

from connectors.protocols import ModelDown, ModelError, ModelUnavailable
from judge.records.evidence import Draw, Need, Plan, Verdict
from judge.records.patch import Candidate
from judge.records.subjects import Rule
from judge.replay import gate, outcomes
from judge.replay.judging import Judging
from judge.replay.openings import manner, openings
from judge.replay.play import Order, Play
from judge.replay.runner import Paused, Runner
from judge.store import frozen, suite
from judge.store.tables.repair import AttemptRow, ReplayRow
from judge.wording import in_english

log = structlog.get_logger()

BASELINE_KEPT = timedelta(days=7)
"""Hosted models drift, so an older baseline is replayed again."""
_FRUITLESS_REQUESTS, _REFUSALS_TO_RUIN = 2, 3
_MISSES_TO_SWAP, _ERRORS_TO_SWAP = 2, 4

Swap = Callable[[Plan, str], Plan]
"""Gives the plan without one case, and with another guard if that was one."""


class Trial:
    def __init__(self, runner: Runner, attempt: AttemptRow, rule: Rule, swap: Swap) -> None:
        self._runner, self._job, self._attempt, self._swap = runner, runner.job, attempt, swap
        self._rows: dict[Draw, ReplayRow] = {}
        """The replays that were played to their end, judged or not."""
        self._own: list[ReplayRow] = []
        self._unjudged: list[str] = []
        """Why, for each request that gave no verdict."""
        self._refused: Counter[Draw] = Counter()
        self._cleared: Counter[str] = Counter()
        """How many of a guard's lost replays have turned out not to be its own fault."""
        self._out_of_openings: set[str] = set()
        self._metered, self._billed = self._job.meter.used, self._job.meter.bill
        recent = col(ReplayRow.at) > attempt.started_at - BASELINE_KEPT
        useful = or_(ReplayRow.attempt_id == attempt.id, (col(ReplayRow.baseline) == attempt.baseline) & recent)
        with self._job.begin() as db:
            self._cases = frozen.load(db, attempt.agent, attempt.plan.all_cases)
            expecting = {row.case_digest: row.subject for row in suite.rows(db, attempt.agent) if not row.boundary}
            rows = db.exec(select(ReplayRow).filter_by(agent=attempt.agent).where(useful).order_by(col(ReplayRow.id)))
            self._judging = Judging(runner.checker, attempt.plan, rule, attempt.base, expecting)
            for row in rows:
                self._take(row)

    def run(self) -> Verdict:
        """Raises Paused. The trial then goes on next round, with the replays that it has."""
        seen = {draw: outcome for draw, row in self._rows.items() if (outcome := self._judging.standing(row))}
        while True:
            self._swap_unplayable()
            plan = self._attempt.plan
            own = [row for row in self._own if row.case_digest in plan.all_cases]
            lost = [row for row in own if row.status == "lost"]
            step = gate.decide(plan, seen, len(lost) + len(self._unjudged), len(own))
            if not isinstance(step, Need):
                break
            log.info("testing", stage=step.stage, replays_done=len(own), still_needed=len(step.draws))
            for draw in self._advance(step):
                if draw in self._rows and (outcome := self._judging.standing(self._rows[draw])):
                    seen[draw] = outcome
                else:
                    seen.pop(draw, None)
        if step.verdict == "inconclusive":
            lasting = [row.problem for row in lost if row.lasting]
            is_lasting = len(lasting) > (len(lost) + len(self._unjudged)) / 2
            problems = lasting if is_lasting else [*(row.problem for row in lost), *self._unjudged]
            reason = in_english("{doing}, the last because {reason}", doing=step.reason, reason=problems[-1])
            return step.model_copy(update={"reason": reason, "lasting": is_lasting})
        return step

    def _advance(self, need: Need) -> Sequence[Draw]:
        """The next few. A replay that has no verdict is judged again, as drawing again would drop the suspect ones."""
        self._job.safe_point()
        if self._job.meter.stopped:
            raise Paused(str(self._job.meter.stopped))
        wanted = sorted(need.draws, key=lambda draw: self._attempt.plan.all_cases.index(draw.case))
        draws = [draw for draw in wanted if draw in self._rows][: self._runner.at_once]
        rows, plays = [self._rows[draw] for draw in draws], []
        if not draws:
            draws = wanted[: self._runner.room()]
            for draw in draws:
                self._ensure_opening(draw)
            plays = self._runner.run(list(map(self._order, draws)))
            played = zip(draws, plays, strict=True)
            rows = [self._row(draw, play) for draw, play in played if not isinstance(play.error, ModelUnavailable)]
        self._judge([draw for draw in draws if draw in self._rows], need.whole)
        self._save(rows, plays)
        for error in (play.error for play in plays if isinstance(play.error, ModelUnavailable)):
            raise Paused(str(error))
        return draws

    def _judge(self, draws: Sequence[Draw], whole: bool) -> None:
        rows = [self._rows[draw] for draw in draws]
        failures: dict[str, str] = {}
        verdicts = self._judging.judge(list(zip(map(self._order, draws), rows, strict=True)), whole)
        for draw, row, unchecked in zip(draws, rows, verdicts, strict=True):
            row.problem = unchecked.reason if unchecked else ""
            if not unchecked:
                row.status = "judged"
            elif not unchecked.retry:
                row.status, row.lasting = "lost", True
                del self._rows[draw]
            elif not self._job.meter.stopped:
                failures[draw.case] = unchecked.reason
        self._unjudged += failures.values()

    def _save(self, rows: Sequence[ReplayRow], plays: Sequence[Play]) -> None:
        attempt, used, tokens = self._attempt, self._job.meter.used, sum(play.tokens for play in plays)
        attempt.bill = attempt.billed + (self._job.meter.bill - self._billed)
        attempt.tokens += tokens + used - self._metered
        attempt.agent_tokens = (attempt.agent_tokens or 0) + tokens
        attempt.agent_requests = (attempt.agent_requests or 0) + sum(play.requests for play in plays)
        attempt.credits += sum(play.credits for play in plays)
        self._metered, self._billed = used, self._job.meter.bill
        with self._job.begin() as db:
            db.add_all([*rows, attempt])
            self._job.save_spend(db)

    def _order(self, draw: Draw) -> Order:
        case, row = self._cases[draw.case]
        candidate = Candidate(self._attempt.base if draw.side == "baseline" else self._attempt.candidate)
        if not draw.customer or not self._runner.checker.models:
            return Order(candidate, case, case.history)
        opening = row.synthetic_wordings[draw.customer - 1 : draw.customer]
        return Order(candidate, case, case.reworded(opening[0]) if opening else case.history, manner(draw.customer))

    def _ensure_opening(self, draw: Draw) -> None:
        (case, row), models = self._cases[draw.case], self._runner.checker.models
        fruitless = 0
        while models and case.wording and draw.case not in self._out_of_openings:
            if len(row.synthetic_wordings) >= draw.customer:
                return
            try:
                fresh = openings(models.patching, case, row.synthetic_wordings)
            except ModelError as error:
                # The proof rests on the defect's varied customers. On a guard, the real opening will do.
                if draw.case in self._attempt.plan.cases or isinstance(error, ModelDown | ModelUnavailable):
                    raise Paused(in_english("no varied customers could be written: {reason}", reason=error)) from None
                fresh = []
            if (fruitless := 0 if fresh else fruitless + 1) >= _FRUITLESS_REQUESTS:
                self._out_of_openings.add(draw.case)
            with self._job.begin() as db:
                row.synthetic_wordings = [*row.synthetic_wordings, *fresh]
                db.add(row)

    def _row(self, draw: Draw, play: Play) -> ReplayRow:
        attempt = self._attempt
        # A customer whose words the platform always refuses must not hold up the rest for ever.
        if play.error and draw.customer and not isinstance(play.error, ModelDown):
            self._refused[draw] += 1
            if self._refused[draw] >= _REFUSALS_TO_RUIN:
                play.error, play.ruin = None, "silence"
        row = ReplayRow(
            agent=attempt.agent,
            attempt_id=attempt.id,
            at=self._job.now(),
            baseline=attempt.baseline if draw.side == "baseline" else None,
            case_digest=draw.case,
            wording=draw.customer,
            repeat=draw.repeat,
            reply=tuple(play.turns),
            status="lost" if play.error else "unjudged",
            problem=str(play.error or ""),
            outcome=None if play.error else outcomes.observed(play, self._runner.checker.facts),
        )
        self._take(row)
        return row

    def _take(self, row: ReplayRow) -> None:
        self._own += [row] * (row.attempt_id == self._attempt.id)
        if row.outcome and row.status != "lost":
            draw = Draw("baseline" if row.baseline else "candidate", row.case_digest, row.wording, row.repeat)
            self._rows[draw] = row

    def _swap_unplayable(self) -> None:
        """What the live prompt itself cannot replay says nothing of a patch, and must not hold one up."""
        attempt = self._attempt
        lost: defaultdict[str, list[ReplayRow]] = defaultdict(list)
        for row in (row for row in self._own if row.status == "lost"):
            lost[row.case_digest].append(row)
        # Once the patch has met a case, taking that out could hide what the patch did.
        met = {row.case_digest for row in self._own if not row.baseline}
        while case := next(
            (c for c in attempt.plan.all_cases if c not in met and self._is_unplayable(c, lost[c])), None
        ):
            log.info("swapping a case", case=case)
            attempt.plan = self._swap(attempt.plan, case)
            with self._job.begin() as db:
                self._cases = frozen.load(db, attempt.agent, attempt.plan.all_cases)
                db.add(attempt)

    def _is_unplayable(self, case: str, lost: Sequence[ReplayRow]) -> bool:
        plan = self._attempt.plan
        is_own = case in plan.cases
        firsts = (Draw("baseline", case, *((0, n) if is_own else (n, 0))) for n in range(gate.REFERENCE))
        rows = [row for draw in firsts if (row := self._rows.get(draw))]
        played = [row.outcome for row in rows if row.outcome and row.status == "judged"]
        misses = sum(gate.is_void(plan, one) and one.errand != "done" for one in played)
        misses += sum(row.lasting for row in lost)
        if is_own:
            return len(plan.cases) > 1 and misses >= gate.REAL_REPEATS and all(gate.is_void(plan, o) for o in played)
        if misses >= _MISSES_TO_SWAP:
            return True
        if rows or len(lost) < self._cleared[case] + _ERRORS_TO_SWAP:
            return False
        # An outage would fail every guard alike, so this one has to fail between two replays that do not.
        self._cleared[case] = len(lost)
        return [*map(self._is_answered, (plan.cases[0], case, plan.cases[0]))] == [True, False, True]

    def _is_answered(self, case: str) -> bool:
        self._runner.room()
        (play,) = plays = self._runner.run([self._order(Draw("baseline", case))])
        self._save((), plays)
        if isinstance(play.error, ModelUnavailable):
            raise Paused(str(play.error))
        return not play.error
