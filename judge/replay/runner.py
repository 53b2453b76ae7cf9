"""The one runner of replays, for the gate, the suite and goals: a few at a time, within the caps, and paid for."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from itertools import accumulate
from math import ceil
from time import perf_counter

from connectors.conversation import Conversation, Turn
from connectors.protocols import ConnectorError, ModelError, ModelUnavailable, Platform, Reply
from judge.checking.checker import Checker
from judge.checking.pool import in_order
from judge.checking.replays import TOGETHER
from judge.config import AgentSettings
from judge.errors import JudgeError
from judge.job import Job
from judge.models.purse import CAP
from judge.records.bills import UNREPORTED, Bill, bill_of
from judge.records.parts import Part
from judge.replay import customer
from judge.replay.play import Order, Play
from judge.store import queries
from judge.store.tables.core import SpendRow
from judge.text import digest
from judge.wording import in_english

_TOKENS_A_TURN = 300
"""About what the customer's model takes, for each turn of a replay."""
_BY_REQUEST = ("agent_requests", "agent_tokens", "credits")
"""The caps that can cut a replay short."""


class Paused(Exception):
    """A cap or an outage stops the replays for now."""


def platform_of(agent: str, platform: Platform | None) -> Platform:
    if not platform:
        raise JudgeError(f"{agent} is only watched, so nothing can be replayed; give it a `platform`")
    return platform


class Runner:
    """Make one under the agent's lock, and use no other beside it: it counts what is left of the caps."""

    def __init__(self, job: Job, settings: AgentSettings, platform: Platform, checker: Checker) -> None:
        self.job, self.platform, self.checker = job, platform, checker
        self._workers = settings.platform.concurrency if settings.platform else 1
        self.at_once = max(self._workers, 2 * TOGETHER)
        with job.begin() as db:
            spent = queries.spent_today(db, job.agent, job.now())
            bills = None if job.meter.purse.per_day is None else queries.bills_today(db, job.agent, job.now())
        self._unpriced = self._why_unpriced(bills.agent) if bills else None
        self._money_before = job.meter.purse.spent
        self._caps, self._today = settings.caps, Counter(spent._asdict())
        self.usable = 1.0
        """The share of the replays' caps that the work in hand may reach."""
        self._spent, self._unsaved = Counter(agent_requests=1), Counter[str]()
        self._counting = threading.Lock()
        self._unavailable: str | None = None

    @property
    def setup(self) -> str:
        """A digest of all that a judged replay depends on, but for the prompt and the boundaries."""
        return digest(self.platform.fingerprint, *self.checker.common_ground)

    @property
    def conditions(self) -> str:
        """With the boundaries."""
        return self.conditions_with(self.checker)

    def conditions_with(self, checker: Checker) -> str:
        return digest(checker.fingerprint, self.platform.fingerprint)

    @property
    def obstacle(self) -> str | None:
        return self.checker.facts.gap or self.platform.obstacles().replay

    @contextmanager
    def tidily(self) -> Iterator[None]:
        """For replays that no round will clean up after."""
        if obstacle := self.obstacle:
            raise JudgeError(in_english("the suite cannot run, because {reason}", reason=obstacle))
        try:
            yield
        finally:
            try:
                self.platform.clean_up()
            except ConnectorError as error:
                self.job.problem(error)

    def room(self, needed: int = 1) -> int:
        """How many to run next. Raises Paused."""
        self.job.safe_point()
        if (replays := self._left("replays")) < needed:
            raise Paused(in_english("`{cap}` is spent", cap="replays_per_day"))
        if why := self._why_stopped():
            raise Paused(why)
        return min(self.at_once, replays)

    def run(self, orders: Sequence[Order]) -> list[Play]:
        """They go on side by side, so that one request plays the customers of several.

        One that a cap or an outage cuts short has ModelUnavailable as its error.
        """
        offered = self.platform.own_tools() or ()
        model = self.checker.models.screening if self.checker.models else None
        plays = [Play(order, offered) for order in orders]
        while going := self._affordable([play for play in plays if not play.is_over]):
            self._count(replays=sum(not play.requests for play in going))
            try:
                for _ in in_order(self._reply, going, self._workers):
                    self.job.pulse()
                waiting = _by_case([play for play in going if not play.is_over])
                list(in_order(partial(customer.move, model), waiting, self.checker.workers))
            finally:
                self._save()
            self.job.safe_point()
            for stop in (play.error for play in going if isinstance(play.error, ModelUnavailable)):
                for play in (play for play in plays if not play.is_over):
                    play.fail(stop)
        if any(not play.error for play in plays):
            self.job.worked.add(Part.REPLAYS)
        return plays

    def _affordable(self, plays: Sequence[Play]) -> Sequence[Play]:
        """Near a cap, fewer go on at once. Otherwise it would cut them all short, day after day."""
        requests = self._spent["agent_requests"]
        room = [self._left(name) * requests / self._spent[name] for name in _BY_REQUEST if self._spent[name]]
        room += [self.job.meter.left / _TOKENS_A_TURN] * bool(self.checker.models)
        purse = self.job.meter.purse
        if money := purse.spent - self._money_before:
            room.append(float(purse.left * requests / money))
        needs = accumulate(len(play.order.case.followed) + 1 for play in plays)
        return plays[: max(1, sum(need <= min(room) for need in needs))]

    def _reply(self, play: Play) -> None:
        started = perf_counter()
        try:
            play.reply(partial(self._ask, play))
        except ConnectorError as error:
            play.fail(error)
            # A spent cap or a stop is no outage.
            if play.error and (self._unavailable or not isinstance(error, ModelUnavailable)):
                lost = in_english("every replay was lost: {reason}", reason=self._unavailable or error)
                self.job.failing.setdefault(Part.REPLAYS, lost)
        play.seconds += perf_counter() - started

    def _ask(self, play: Play, history: Conversation, recorded: Sequence[Turn]) -> Sequence[Turn]:
        with self._counting:
            if why := self._why_stopped() or (self.job.stopping.is_set() and in_english("the round was stopped")):
                raise ModelUnavailable(why)
            self._count(agent_requests=1)
        candidate, reply = play.order.candidate, Reply(())
        try:
            if candidate.descriptions:
                reply = self.platform.replay_described(candidate.descriptions, candidate.prompt, history, recorded)
            else:
                reply = self.platform.replay(candidate.prompt, history, recorded)
            return reply.turns
        except ModelError as error:
            reply = Reply((), error.tokens, error.credits, error.usage)
            if isinstance(error, ModelUnavailable):
                self._unavailable = str(error)
            raise
        finally:
            play.requests += 1
            play.tokens += reply.tokens
            play.credits += reply.credits
            bill = bill_of("", reply.tokens, reply.usage)
            if not bill and (reply.turns or reply.credits):
                bill["", UNREPORTED] = 1
            with self._counting:
                self._count(agent_tokens=reply.tokens, credits=reply.credits)
                self.job.meter.charge("replay", bill)
                self._unpriced = self._unpriced or self._why_unpriced(bill)

    def _why_unpriced(self, bill: Bill) -> str | None:
        purse = self.job.meter.purse
        if purse.per_day is None or (money := purse.prices.of(bill)).amount is not None:
            return None
        if money.unpriced_models:
            return in_english("`{cap}` needs a price for {name} in the config", cap=CAP, name=money.unpriced_models[0])
        return in_english(
            "`{cap}` cannot count replays that report no input and output tokens, so drop that cap", cap=CAP
        )

    def _why_stopped(self) -> str | None:
        left: dict[str, int | Decimal] = {name: self._left(name) for name in _BY_REQUEST}
        left["money"] = self.job.meter.purse.left
        spent = (in_english("`{cap}` is spent", cap=f"{name}_per_day") for name, amount in left.items() if amount <= 0)
        return self._unpriced or next(spent, self._unavailable)

    def _count(self, **spent: int) -> None:
        for counter in (self._today, self._spent, self._unsaved):
            counter.update(spent)

    def _left(self, name: str) -> int:
        cap: int = getattr(self._caps, f"{name}_per_day")
        return ceil(cap * self.usable) - self._today[name]

    def _save(self) -> None:
        spent, self._unsaved = self._unsaved, Counter()
        row = SpendRow(agent=self.job.agent, at=self.job.now(), purpose="replay", replays=spent["replays"])
        row.requests, row.credits = spent["agent_requests"], spent["credits"]
        with self.job.begin() as db:
            db.add(row)
            self.job.save_spend(db)


def _by_case(plays: Sequence[Play]) -> list[list[Play]]:
    """In groups that may share a request to the model."""
    groups: defaultdict[tuple[str, str], list[Play]] = defaultdict(list)
    for play in plays:
        groups[play.order.case.id, play.order.candidate.prompt].append(play)
    return [group[start : start + TOGETHER] for group in groups.values() for start in range(0, len(group), TOGETHER)]
