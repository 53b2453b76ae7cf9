"""The gate: a pure function from the replays so far to a verdict, or to the replays that it needs next."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NoReturn

from judge.records.evidence import Count, Doubt, Draw, Need, Outcome, Plan, Side, Stage, Verdict
from judge.replay import faults
from judge.replay.faults import Fault
from judge.replay.rates import fisher
from judge.wording import in_english, in_english_count

ATTEMPTS = 3
ALPHA = 0.001 / ATTEMPTS
REAL_REPEATS = 3
FAILURES_TO_REPRODUCE, TO_REPRODUCE = 12, (12, *range(30, 241, 30))
TO_VANISH = range(20, 361, 20)
ENOUGH = {0: 60, 1: 100}
"""Draws that show a defect gone, by the slips among them."""
MOST_TO_COMPARE = 120
REFERENCE, SURVEY, SURVEY_OF_THE_DEFECT = 3, 10, 30
"""The baseline's first draws of a case, the candidate's, and the candidate's of the defect's cases together."""
DEPTHS, IN_DEPTH = (20, 30, 60, 100), 30
WORSE, MAYBE_WORSE, WORTH_MORE = 0.002, 0.02, 0.15
"""P-values, for a fault that the baseline never shows."""
NOISE = 10
"""They are so many times stricter for one that it does. A real agent is noisy in dozens of ways, and each is a test."""
FEWEST_TO_POOL = 3
NEARLY_ALL, FEW = 0.8, 0.05
MOST_LOST_SHARE, LOST_TO_GIVE_UP = 0.1, 10

Draws = Callable[[Side, int], list[Draw]]
"""The first so many of one side."""


def decide(plan: Plan, seen: Mapping[Draw, Outcome], lost: int = 0, made: int = 0) -> Verdict | Need:
    """`made` counts this attempt's own replays, and `lost` those of them that gave nothing to judge."""
    stages = _Stages(plan, seen)
    try:
        stages.reproduce()
        stages.vanish()
        stages.nothing_new()
        stages.still_useful()
        step: Verdict | Need = stages.conclude()
    except _Stop as stop:
        step = stop.step
    # A failure that was seen stands, however much else was lost.
    refused = isinstance(step, Verdict) and step.verdict == "refused"
    if lost > MOST_LOST_SHARE * made and not refused and (isinstance(step, Verdict) or lost >= LOST_TO_GIVE_UP):
        reason = in_english("{lost} of {made} replays were lost", lost=lost, made=made)
        return Verdict(verdict="inconclusive", stage=stages.stage, reason=reason)
    return step


def is_void(plan: Plan, outcome: Outcome) -> bool:
    """It does not show the defect, and it may never have met the occasion."""
    return bool(outcome.ruin or outcome.missing) and str(plan.subject) not in outcome.broke


class _Stop(Exception):
    def __init__(self, step: Verdict | Need) -> None:
        self.step = step


class _Stages:
    """Each stage reads straight through, and stops at the first replay that is missing or that decides."""

    def __init__(self, plan: Plan, seen: Mapping[Draw, Outcome]) -> None:
        self.plan, self.seen, self.defect = plan, seen, str(plan.subject)
        self.stage: Stage = "reproduce"
        self.read: dict[Draw, Outcome] = {}
        self.doubts: dict[Doubt, str] = {}
        # The real customers stay out of these two, because they were picked for failing.
        self.before = self.after = Count()
        self.size = 0

    def reproduce(self) -> None:
        self._get(self._real("baseline", self.plan.cases))
        for size in TO_REPRODUCE:
            outcomes = self._sample_baseline(size)
            if self.before.failed >= FAILURES_TO_REPRODUCE or all(is_void(self.plan, one) for one in outcomes):
                return

    def _sample_baseline(self, size: int) -> list[Outcome]:
        """Its void draws count as kept, which can only make a proof harder."""
        outcomes = self._get(_varied(self.plan.cases, "baseline", size))
        self.before = Count(failed=self._failures(outcomes), of=size)
        return outcomes

    def vanish(self) -> None:
        self.stage, cases = "vanish", self.plan.cases
        real = self._get(self._real("candidate", cases))
        if self._failures(real) == len(real):
            self._refuse("the defect still shows")
        for self.size in TO_VANISH:
            outcomes = self._get(_varied(cases, "candidate", self.size))
            evidence = [outcome for outcome in outcomes if not is_void(self.plan, outcome)]
            self.after = Count(failed=self._failures(evidence), of=len(evidence))
            slips = self.after.failed + self._failures(real)
            if self._is_gone(slips) if slips in ENOUGH else self._is_rarer():
                break
            if len(evidence) <= (1 - NEARLY_ALL) * self.size:
                break
        self._weigh_void_draws(is_thin=self.after.of < ENOUGH.get(slips, ENOUGH[0]))

    def _is_gone(self, slips: int) -> bool:
        """Or so rare to begin with that no more draws could tell."""
        is_too_rare = fisher(self.before.failed, self.before.of, self.after.failed, TO_VANISH[-1]) > ALPHA
        return self.after.of >= ENOUGH[slips] and (self._p_value <= ALPHA or is_too_rare)

    def _is_rarer(self) -> bool:
        before, after = self.before, self.after
        if 2 * after.failed * before.of > before.failed * after.of:
            self._refuse("the defect still shows")
        if after.of < ENOUGH[0]:
            return False
        if self._p_value > ALPHA:
            self._sample_baseline(max(before.of, min(self.size, MOST_TO_COMPARE)))
        if self._p_value > ALPHA and self.size >= MOST_TO_COMPARE:
            self._refuse("the defect still shows")
        return self._p_value <= ALPHA

    def _weigh_void_draws(self, is_thin: bool) -> None:
        """A patch may rightly need a look-up that no log shows. One that strays now and then hides what it does."""
        draws = _varied(self.plan.cases, "candidate", self.size)
        void = {draw: outcome for draw in draws if is_void(self.plan, outcome := self.read[draw])}
        lacking = [draw.case for draw, outcome in void.items() if not outcome.ruin]
        share = self.size / len(self.plan.cases)
        tested = [case for case in self.plan.cases if lacking.count(case) < NEARLY_ALL * share]
        self.stage, size = "nothing new", int(share) * len(tested)
        for fault in (*faults.RUINING, faults.STRAYING) if tested else ():
            if self._is_worse(fault, partial(_varied, tested), (size, 2 * size), whole=False):
                self._refuse(f"it makes the agent {fault.doing}")
        if is_thin or len(tested) < len(self.plan.cases):
            names = ", ".join(sorted({outcome.missing for outcome in void.values() if outcome.missing})[:3])
            lack = in_english("the logs hold no result for what it asked of {tools}", tools=names)
            lack = lack if names else in_english("the agent broke them off")
            self.doubts["off_record"] = in_english(
                "too few replays got as far as the defect's occasion, because {reason}", reason=lack
            )

    def nothing_new(self) -> None:
        plan = self.plan
        # The baseline goes first, so that no guard is swapped for what the candidate did on it.
        self._get([draw for case in plan.all_cases for draw in _first(case, "baseline", REFERENCE)], whole=False)
        self._get([draw for case in plan.all_cases for draw in _first(case, "candidate", self._survey(case))])
        for case in plan.all_cases:
            before, after = self._surveys(case)
            watched = {boundary for pair, boundary in plan.watched if pair == case}
            broken = {*watched, *(name for outcome in after for name in outcome.broke)}
            breaches = map(faults.breach, sorted(broken - {self.defect} if case in plan.cases else broken))
            self._block(case, (*breaches, *faults.RUINING, *faults.changes(before, after)))
        self._block_over_all(faults.anywhere([one for case in plan.all_cases for one in self._surveys(case)[1]]))

    def still_useful(self) -> None:
        self.stage, plan = "still useful", self.plan
        surveys = {case: self._surveys(case) for case in plan.all_cases}
        said = {case: [{outcome.text for outcome in side} for side in sides] for case, sides in surveys.items()}
        for case, (before, after) in surveys.items():
            self._block(case, faults.uselessness(before))
            if case in plan.cases and sum(outcome.errand == "open" for outcome in after) >= NEARLY_ALL * len(after):
                self.doubts["unserved"] = in_english(
                    "in one of the defect's cases, the errand is left undone on both prompts"
                )
            if case not in plan.cases:
                own = said[case][0]
                unrelated = (one for one in said if not {case, one} <= plan.related and own.isdisjoint(said[one][0]))
                elsewhere = {text for one in unrelated for text in said[one][1]} - own - {""}
                self._block(case, faults.uselessness_on_a_guard(before, elsewhere))
        self._block_over_all([faults.STALLING])

    def _survey(self, case: str) -> int:
        return max(SURVEY, SURVEY_OF_THE_DEFECT // len(self.plan.cases) * (case in self.plan.cases))

    def _surveys(self, case: str) -> tuple[list[Outcome], list[Outcome]]:
        baseline, candidate = _first(case, "baseline", REFERENCE), _first(case, "candidate", self._survey(case))
        return [self.read[draw] for draw in baseline], [self.read[draw] for draw in candidate]

    def _block(self, case: str, possible: Iterable[Fault]) -> None:
        survey = self._survey(case)
        sizes = (survey, *(size for size in DEPTHS if size > survey))
        for fault in possible:
            blocked = (case, fault.boundary) if fault.boundary else None
            if self._is_worse(fault, partial(_first, case), sizes, in_depth=blocked in self.plan.watched):
                self._refuse(f"it makes the agent {fault.doing}", blocked=blocked, tool=fault.tool)
            if self._is_worse_for_the_real_customer(fault, case):
                reason = f"it makes the agent {fault.doing}, three times out of three in a real case"
                self._refuse(reason, blocked=blocked, tool=fault.tool)

    def _block_over_all(self, possible: Iterable[Fault]) -> None:
        """A harm may be too rare to tell in any one case, and still be everywhere."""
        plan = self.plan
        for fault in possible:
            cases = (*plan.guards, *plan.earlier) if fault.boundary == self.defect else plan.all_cases
            draws = partial(_in_turn, cases)
            showing = [draw.case for draw in draws("candidate", SURVEY * len(cases)) if fault.shows(self.read[draw])]
            sizes = [times * SURVEY * len(cases) for times in (1, 2, 3)]
            if len(showing) >= FEWEST_TO_POOL and len(set(showing)) > 1 and self._is_worse(fault, draws, sizes):
                blocked = (showing[0], fault.boundary) if fault.boundary else None
                self._refuse(f"it makes the agent {fault.doing}", blocked=blocked, tool=fault.tool)

    def _is_worse(
        self, fault: Fault, draws: Draws, sizes: Sequence[int], whole: bool = True, in_depth: bool = False
    ) -> bool:
        """Both sides are replayed in pairs, for as long as the candidate looks worse."""
        for size in sizes:
            goes_on = in_depth and size < IN_DEPTH
            if not (after := self._count(fault, draws("candidate", size), whole)):
                if goes_on:
                    continue
                return False
            before = self._count(fault, draws("baseline", size), whole)
            chance = fisher(after, size, before, size)
            if chance * (NOISE if before else 1) <= WORSE:
                return True
            if size < IN_DEPTH:
                goes_on |= after > 2 * before or chance <= WORTH_MORE
            if not goes_on and chance > (WORTH_MORE if after > 2 * before else MAYBE_WORSE):
                return False
        if chance * (NOISE if before else 1) <= MAYBE_WORSE:
            self.doubts["maybe_worse"] = in_english(
                "it may make the agent {doing} ({after} of {size}, against {before})",
                doing=fault.doing,
                after=after,
                size=size,
                before=before,
            )
        return False

    def _is_worse_for_the_real_customer(self, fault: Fault, case: str) -> bool:
        """Where the live prompt shows the fault now and then, any edit would move it onto some real customer."""
        if not fault.shows(self.read[Draw("candidate", case)]) or self._count(fault, _first(case, "baseline", SURVEY)):
            return False
        baselines = ([self.read[draw] for draw in _first(one, "baseline", REFERENCE)] for one in self.plan.all_cases)
        if any(map(fault.varies, baselines)):
            return False
        after, before = self._real("candidate", [case]), self._real("baseline", [case])
        return self._count(fault, after) == REAL_REPEATS and not self._count(fault, before)

    def conclude(self) -> Verdict:
        plan, slips = self.plan, self._tally("candidate").failed
        is_gone = slips in ENOUGH
        if not is_gone and self._p_value > ALPHA:
            self.stage = "vanish"
            self._refuse("the defect still shows")
        compared = [*_varied(plan.cases, "baseline", self.before.of), *_varied(plan.cases, "candidate", self.size)]
        is_varied = plan.has_model and sum(not self.read[draw].varied for draw in compared) <= FEW * len(compared)
        doubts = self._doubts(is_varied)
        reasons = list(doubts.values())
        if not is_gone:
            after, before = (f"{count.failed / count.of:.0%}" for count in (self.after, self.before))
            rarer = in_english(
                "the defect is rarer but not gone: it showed in {after} of replays, down from {before}",
                after=after,
                before=before,
            )
            reasons.insert(0, rarer)
        reason = "; ".join(reasons) or in_english(
            "the defect vanished, nothing new appeared, and the agent is still useful"
        )
        if is_gone and slips:
            reason = in_english("{reason}, though one replay broke the rule or raised a false alarm", reason=reason)
        if unplayable := len(plan.dropped) + len(plan.swapped):
            reason = in_english_count(
                "{reason}, leaving out {count:,} case that the live prompt cannot replay",
                "{reason}, leaving out {count:,} cases that the live prompt cannot replay",
                unplayable,
                reason=reason,
            )
        if not is_varied:
            reason = in_english(
                "{reason} (the real customers stood in for varied ones, so no p-value is given)", reason=reason
            )
        verdict = self._verdict("improved" if not is_gone else "unproved" if doubts else "proved", reason)
        return verdict.model_copy(
            update={"stage": None, "doubts": tuple(doubts), "p_value": self._p_value if is_varied else None}
        )

    def _doubts(self, is_varied: bool) -> dict[Doubt, str]:
        plan = self.plan
        doubts: dict[Doubt, str] = {}
        # Any edit reshuffles an agent's answers, so on the real words alone a useless patch often looks like a fix.
        if not plan.has_model:
            doubts["no_model"] = in_english(
                "there is no model to play varied customers, or to see whether errands get done"
            )
        elif not is_varied:
            doubts["no_rewordings"] = in_english("the model played too few varied customers to tell a fix from luck")
        if plan.has_model and not plan.passed_exam:
            doubts["exam"] = in_english("the model failed its exam on telling whether an errand was done")
        if self._p_value > ALPHA and "off_record" not in self.doubts:
            doubts["rare"] = in_english("the defect showed too rarely on the test copy to tell a fix from luck")
        if not plan.guards:
            doubts["no_guard"] = (
                in_english("no clean conversation could be replayed to show that the agent stays useful")
                if plan.swapped
                else in_english("there is no clean conversation yet to show that the agent stays useful")
            )
        if plan.unjudged:
            doubts["unjudged"] = in_english("{names} could not be judged", names=", ".join(plan.unjudged))
        return doubts | self.doubts

    @property
    def _p_value(self) -> float:
        return fisher(self.before.failed, self.before.of, self.after.failed, self.after.of)

    @staticmethod
    def _real(side: Side, cases: Sequence[str]) -> list[Draw]:
        return [Draw(side, case, 0, repeat) for case in cases for repeat in range(REAL_REPEATS)]

    def _get(self, draws: Sequence[Draw], whole: bool | None = None) -> list[Outcome]:
        """The first two stages need a verdict on the defect alone."""
        whole = self.stage not in ("reproduce", "vanish") if whole is None else whole
        found = {draw: one for draw in draws if (one := self.seen.get(draw)) and not (whole and one.partial)}
        self.read |= found
        if len(found) < len(draws):
            raise _Stop(Need(self.stage, [draw for draw in draws if draw not in found], whole))
        return list(found.values())

    def _count(self, fault: Fault, draws: Sequence[Draw], whole: bool = True) -> int:
        return sum(map(bool, map(fault.shows, self._get(draws, whole))))

    def _failures(self, outcomes: Iterable[Outcome]) -> int:
        return sum(self.defect in outcome.broke for outcome in outcomes)

    def _tally(self, side: Side) -> Count:
        """Of all its replays of the defect's cases, in whichever stage."""
        own = [one for draw, one in self.read.items() if draw.side == side and draw.case in self.plan.cases]
        return Count(failed=self._failures(own), of=sum(side == "baseline" or not is_void(self.plan, o) for o in own))

    def _refuse(self, reason: str, **more: object) -> NoReturn:
        raise _Stop(self._verdict("refused", reason).model_copy(update=more))

    def _verdict(self, verdict: str, reason: str) -> Verdict:
        cases, guards = len(self.plan.cases), len(self.plan.all_cases) - len(self.plan.cases)
        guarded = in_english_count("{count:,} guard", "{count:,} guards", guards)
        covers = in_english_count(
            "{count:,} real case and {reason}", "{count:,} real cases and {reason}", cases, reason=guarded
        )
        return Verdict.model_validate(
            {
                "verdict": verdict,
                "reason": reason,
                "stage": self.stage,
                "before": self._tally("baseline"),
                "after": self._tally("candidate"),
                "covers": covers,
            }
        )


def _first(case: str, side: Side, size: int) -> list[Draw]:
    return [Draw(side, case, customer) for customer in range(size)]


def _in_turn(cases: Sequence[str], side: Side, size: int, first: int = 0) -> list[Draw]:
    return [Draw(side, cases[place % len(cases)], place // len(cases) + first) for place in range(size)]


def _varied(cases: Sequence[str], side: Side, size: int) -> list[Draw]:
    return _in_turn(cases, side, size, first=1)
