"""The figures that pages, `judge status`, the API, the metrics and mail all quote. Each is worked out here alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, tzinfo

from sqlmodel import Session, col, func, select

from connectors.conversation import Record
from judge.clock import written
from judge.config import AgentSettings
from judge.kinds.prices import Prices
from judge.records.bills import Bill
from judge.records.money import Money
from judge.records.states import AttemptState
from judge.store import queries
from judge.store.tables.core import CheckRow, DefectRow, FindingRow, RoundRow, SpendRow
from judge.store.tables.repair import AttemptRow, DecisionRow, ReplayRow
from judge.wording import say, say_count


class Findings(dict[str | None, Counter[str]]):
    """By boundary and status."""

    def __missing__(self, boundary: str | None) -> Counter[str]:
        return Counter()

    def that_are(self, status: str) -> dict[str, int]:
        return {name: counts[status] for name, counts in self.items() if name and counts[status]}


def findings(db: Session, agent: str, boundary: str | None = None, since: datetime | None = None) -> Findings:
    return findings_by_agent(db, [agent], boundary, since=since)[agent]


def findings_by_agent(
    db: Session,
    agents: Collection[str],
    boundary: str | None = None,
    backfilled: bool = False,
    since: datetime | None = None,
) -> dict[str, Findings]:
    """As they stand after review and rulings. `backfilled` keeps only those, and `since` those of later rounds."""
    group = col(FindingRow.agent), col(FindingRow.boundary), col(FindingRow.status)
    query = select(*group, func.count()).where(col(FindingRow.agent).in_(agents)).group_by(*group).order_by(*group)
    query = query.where(queries.is_not_lapsed(agents))
    query = query.where(FindingRow.boundary == boundary) if boundary else query
    query = query.where(col(FindingRow.backfilled)) if backfilled else query
    if since:
        query = query.join(RoundRow).where(col(RoundRow.started_at) > since, ~col(FindingRow.backfilled))
    found = {agent: Findings() for agent in agents}
    for agent, name, status, count in db.exec(query):
        found[agent].setdefault(name, Counter())[status] = count
    return found


def doubted(db: Session, conversations: Collection[int]) -> dict[int, set[str]]:
    """By conversation, the boundaries that had an occasion with no verdict to trust, and no later one that had."""
    query = select(CheckRow.conversation_id, CheckRow.unchecked, CheckRow.occasions)
    rows = db.exec(query.where(col(CheckRow.conversation_id).in_(conversations)).order_by(col(CheckRow.id)))
    found: dict[int, set[str]] = defaultdict(set)
    for number, unchecked, occasions in rows:
        found[number] = (found[number] - occasions.keys()) | set(unchecked)
    return found


def happened_since(db: Session, decisions: Sequence[DecisionRow]) -> dict[int, int]:
    """By decision, its defect's confirmed findings since it was asked."""
    own = FindingRow.agent == DefectRow.agent, FindingRow.boundary == DefectRow.boundary
    since = select(func.count()).where(*own, FindingRow.status == "confirmed", FindingRow.at > DecisionRow.opened_at)
    query = select(DecisionRow.id, since.scalar_subquery()).join(DefectRow)
    return dict(db.exec(query.where(col(DecisionRow.id).in_([row.id for row in decisions]))).all())


class Cost(Record):
    """Its keys are those of an agent's `last_24_hours`."""

    tokens: int
    """The judge's. With no `agent_requests`, which format 0001 did not count, the agent's too."""
    replays: int
    credits: int
    agent_requests: int | None
    agent_tokens: int

    def __str__(self) -> str:
        replays = say_count("{count:,} replay", "{count:,} replays", self.replays)
        played = _both(replays, say_count("{count:,} credit", "{count:,} credits", self.credits) * bool(self.credits))
        tokens = f"{played}: {_tokens(self.tokens)}"
        if self.agent_requests is None:
            return say("{tokens}, the judge's and the agent's together", tokens=tokens)
        requests = say_count("{count:,} request", "{count:,} requests", self.agent_requests)
        if agents := _both(requests * bool(self.agent_requests), _tokens(self.agent_tokens) * bool(self.agent_tokens)):
            return say("{tokens} of the judge's, and {more} of the agent's own", tokens=tokens, more=agents)
        return say("{tokens} of the judge's", tokens=tokens)


def _tokens(count: int) -> str:
    return say_count("{count:,} token", "{count:,} tokens", count)


def _both(one: str, other: str) -> str:
    return say("{one} and {other}", one=one, other=other) if one and other else one or other


def cost_of(db: Session, attempts: Sequence[AttemptRow]) -> Cost:
    """A replay that attempts share counts once, for the one that ran it."""
    query = select(ReplayRow.attempt_id, func.count()).where(col(ReplayRow.attempt_id).in_([a.id for a in attempts]))
    replays = dict(db.exec(query.group_by(col(ReplayRow.attempt_id))).all())
    apart = all(one.agent_requests is not None for one in attempts if one.id in replays)
    agents = sum(one.agent_tokens or 0 for one in attempts) * apart
    return Cost(
        tokens=sum(one.tokens for one in attempts) - agents,
        replays=sum(replays.values()),
        credits=sum(one.credits for one in attempts),
        agent_requests=sum(one.agent_requests or 0 for one in attempts) if apart else None,
        agent_tokens=agents,
    )


def cost_since(db: Session, agent: str, since: datetime) -> Cost:
    """Of all the work: checks, drafts, attempts and the suite."""
    return Cost(**queries.spent(db, [agent], col(SpendRow.at) > since)[agent]._asdict())


class Spending(Record):
    judge: Money
    agent: Money
    """Its own model, in replays."""
    total: Money


def spending(prices: Prices, bills: queries.Bills) -> Spending:
    return Spending(judge=prices.of(bills.judge), agent=prices.of(bills.agent), total=prices.of(bills.total))


def money_of(prices: Prices, attempts: Sequence[AttemptRow]) -> Money:
    return prices.of(sum((one.billed for one in attempts), Bill()))


def money_since(db: Session, prices: Prices, agent: str, since: datetime) -> Money:
    return prices.of(queries.bills(db, [agent], col(SpendRow.at) > since)[agent].total)


class Held(Record):
    """Proved patches that wait for nothing but the daily cap on publishes."""

    attempts: list[int]
    defects: list[int]
    until: datetime | None
    """None while the cap is 0."""

    def told(self, zone: tzinfo, now: datetime | None = None) -> str:
        if self.until:
            return say("Held until {time}", time=written(self.until, zone, now))
        return say("Held until `publishes_per_day` is raised")


def holds(db: Session, agents: Iterable[AgentSettings], now: datetime) -> dict[str, Held]:
    """By agent. Few have a patch that has passed, and only those are asked about."""
    caps = {agent.name: agent.caps.publishes_per_day for agent in agents}
    passed = select(AttemptRow.agent).filter_by(state=AttemptState.PASSED).where(col(AttemptRow.agent).in_(caps))
    return {name: hold for name in set(db.exec(passed)) if (hold := held(db, name, caps[name], now))}


def held(db: Session, agent: str, cap: int, now: datetime) -> Held | None:
    passed = select(AttemptRow.id, AttemptRow.defect_id).filter_by(agent=agent, state=AttemptState.PASSED)
    if not (rows := db.exec(passed).all()) or len(published := queries.published_today(db, agent, now)) < cap:
        return None
    if queries.pause(db, agent):
        return None  # Then no time can be promised.
    until = published[-cap] + queries.DAY if cap else None
    return Held(attempts=[number for number, _ in rows], defects=[defect for _, defect in rows], until=until)
