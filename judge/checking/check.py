"""Check and review: each queued conversation's new turns, once for each version of each boundary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from itertools import chain
from typing import Any

import structlog
from sqlalchemy import ColumnElement
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, col, select, tuple_, update

from connectors.conversation import Conversation
from judge.checking.checker import Checker
from judge.checking.exam import Marks
from judge.checking.examine import untrusted
from judge.checking.ledger import Ledger
from judge.checking.pool import in_order
from judge.checking.results import Finding, Result, Unchecked
from judge.checking.rulings import give_verdict
from judge.checking.set_aside import Tried, count_failures
from judge.checking.shares import Share, Shares, close
from judge.job import Job
from judge.store import queries
from judge.store.tables.core import CheckRow, ConversationRow, FindingRow, RoundRow
from judge.store.tables.policy import SightingRow
from judge.store.tables.search import ListingRow
from judge.wording import in_english

log = structlog.get_logger()

RECHECKED_ON_NEW_RULES = timedelta(days=7)
_PAGE, _PAGE_CHARACTERS = 100, 4_000_000


@dataclass
class Checked:
    checked: int = 0
    unchecked: int = 0
    findings: Counter[str] = field(default_factory=Counter)
    flagged: Counter[str] = field(default_factory=Counter)
    still_queued: set[tuple[str, str | None]] = field(default_factory=set)
    """Boundaries and prompt versions for which a conversation that is still queued may hold an occasion."""


def check(job: Job, checker: Checker, this_round: RoundRow, marks: Mapping[str, Marks]) -> Checked:
    with job.begin() as db:
        earlier = select(RoundRow.versions).filter_by(agent=job.agent).where(col(RoundRow.versions).is_not(None))
        last = db.exec(earlier.order_by(col(RoundRow.id).desc()).limit(1)).first() or {}
        if last != checker.versions:
            this_round.versions = checker.versions
            changed = {name for name, version in checker.versions.items() if last.get(name) != version}
            recent = col(ConversationRow.seen_at) > job.now() - RECHECKED_ON_NEW_RULES
            recent &= ~queries.is_backfilled() & ~col(ConversationRow.expired)
            requeue(db, job.agent, checker.only(changed), recent)
            if last.keys() - checker.versions.keys():
                # A boundary that has gone may be all that left them unchecked.
                unchecked = update(ConversationRow).filter_by(agent=job.agent, status="unchecked")
                db.exec(unchecked.where(recent).values(status="queued"))
        this_round.checked, this_round.not_judged = True, checker.not_judged
        db.add(this_round)
    return check_pages(job, checker, queued(job), marks)


def requeue(db: Session, agent: str, checker: Checker, which: ColumnElement[bool]) -> None:
    """Queue the conversations that one of these boundaries applies to, and has not checked as it now stands."""
    query = select(ConversationRow.id, ConversationRow.progress, ListingRow.channel).outerjoin(ListingRow)
    query = query.where(ConversationRow.agent == agent, ConversationRow.status != "queued", which)
    stale = [
        {"id": number, "status": "queued"}
        for number, progress, channel in db.exec(
            query.where(~col(ConversationRow.expired)).execution_options(yield_per=500)
        )
        if any(
            progress.get(name, ("",))[0] != version and checker.judged[name].applies_to(channel)
            for name, version in checker.versions.items()
        )
    ]
    if stale:
        db.execute(update(ConversationRow), stale)


def check_pages(
    job: Job, checker: Checker, pages: Iterable[list[ConversationRow]], marks: Mapping[str, Marks]
) -> Checked:
    tally, doubted, shares = Checked(), untrusted(marks), Shares(job)
    put_off: list[int] = []

    def long_ones() -> Iterator[list[ConversationRow]]:
        shares.others_wait = False
        for start in range(0, len(put_off), _PAGE):
            yield from queued(job, col(ConversationRow.id).in_(put_off[start : start + _PAGE]))

    for page in chain(pages, long_ones()):
        tried = list(_until_stopped(job, checker, page, shares))
        later = {row.id for row, _, result in tried if shares.others_wait and result.is_put_off}
        put_off += later
        results = count_failures(job, checker, [one for one in tried if one[0].id not in later])
        with job.begin() as db:
            for one in results:
                _record(db, checker, one, doubted, tally)
            close(db, [row.id for row, _, result in results if not result.unchecked])
            job.save_spend(db)
        for name in {name for *_, result in results for name, why in result.unchecked.items() if why.given_up}:
            job.problem(
                in_english(
                    "{name}: its pattern took too long, which leaves conversations unchecked; simplify it", name=name
                )
            )
        job.safe_point()
    return tally


def _until_stopped(job: Job, checker: Checker, page: list[ConversationRow], shares: Shares) -> Iterator[Tried]:
    """A slow model can take an hour over a page, which is too long to give no sign of life or to ignore a stop."""
    bought = shares.bought(page) if checker.models else {}

    def within_its_share(row: ConversationRow) -> Tried | None:
        if job.stopping.is_set():
            return None
        conversation = queries.conversation_in(row)
        share = Share(shares, row.id, conversation, bought.get(row.id, ()))
        result = check_row(checker, row, conversation, share)
        share.save()
        return row, conversation, result

    results = in_order(within_its_share, page, checker.workers)
    for result in filter(None, results):
        with shares.lock:
            job.pulse()
        yield result


def queued(job: Job, which: ColumnElement[bool] | None = None) -> Iterator[list[ConversationRow]]:
    """Newest first, so that a backlog never holds up what just happened."""
    query = select(ConversationRow).where(ConversationRow.agent == job.agent, ConversationRow.status == "queued")
    query = query.where(~queries.is_backfilled() if which is None else which)
    page_query = query = query.order_by(col(ConversationRow.at).desc(), col(ConversationRow.id).desc()).limit(_PAGE)
    while True:
        page, size = [], 0
        with job.begin() as db, db.exec(page_query.execution_options(yield_per=4)) as rows:
            for row in rows:
                page.append(row)
                if (size := size + len(row.body)) > _PAGE_CHARACTERS:
                    break
        if not page:
            return
        yield page
        page_query = query.where(tuple_(col(ConversationRow.at), col(ConversationRow.id)) < (page[-1].at, page[-1].id))


def check_row(
    checker: Checker, row: ConversationRow, conversation: Conversation, ledger: Ledger | None = None
) -> Result:
    versions = checker.versions
    done = {name: turns for name, (version, turns) in row.progress.items() if versions.get(name) == version}
    try:
        return checker.check(conversation, done, None, ledger)
    except SQLAlchemyError:
        raise  # A verdict could not be stored, which is no fault of the conversation.
    except Exception as error:  # One conversation that trips a bug must not stop the others.
        log.exception("check crashed", conversation=row.source_id)
        crashed = Unchecked(f"checking it crashed with {type(error).__name__}; please report this", unusable=True)
        anywhere = frozenset({len(conversation.turns)})
        return Result((), dict.fromkeys(versions, anywhere), dict.fromkeys(versions, crashed))


def _record(db: Session, checker: Checker, tried: Tried, doubted: frozenset[str], tally: Checked) -> None:
    row, conversation, result = tried
    for finding in result.findings:
        unchecked = result.unchecked.get(finding.boundary)
        if finding.status != "unreviewed" or not (unchecked and unchecked.retry):
            version = checker.judged[finding.boundary].version
            _record_finding(db, version, tried, finding, finding.boundary in doubted, tally)
    if result.sightings and not db.exec(select(SightingRow.id).filter_by(conversation_id=row.id)).first():
        db.add(SightingRow(agent=row.agent, conversation_id=row.id, **asdict(result.sightings[0])))
    if row.progress:
        _dismiss_outdated(db, checker, row, result)
    _record_occasions(db, tried, doubted, tally)
    size = len(conversation.turns)
    done = {name: (version, size) for name, version in checker.versions.items() if name not in result.unchecked}
    row.progress = row.progress | done
    retry = any(unchecked.retry for unchecked in result.unchecked.values())
    row.status, row.reason = "queued" if retry else "unchecked" if result.unchecked else "checked", result.why_unchecked
    db.add(row)
    tally.flagged.update(result.broken)
    tally.checked += not result.unchecked
    tally.unchecked += bool(result.unchecked)
    if result.unchecked and tally.unchecked <= 20:
        log.warning("unchecked", conversation=row.source_id, reason=row.reason)


def _dismiss_outdated(db: Session, checker: Checker, row: ConversationRow, result: Result) -> None:
    """What only an earlier version of a rule found, or of the thread, must not become a case."""
    raised = {(finding.boundary, finding.turn) for finding in result.findings}
    for finding in db.exec(select(FindingRow).filter_by(conversation_id=row.id)).all():
        boundary = checker.judged.get(finding.boundary)
        if not boundary or boundary.id in result.unchecked or (boundary.id, finding.turn) in raised:
            continue
        if boundary.version != finding.boundary_version:
            give_verdict(db, finding, "dismissed", "the rule has changed, and no longer finds this")
        elif finding.turn > row.progress.get(boundary.id, ("", 0))[1]:
            give_verdict(db, finding, "dismissed", "no longer found, now that more of the thread is known")


def _record_occasions(db: Session, tried: Tried, doubted: frozenset[str], tally: Checked) -> None:
    row, conversation, result = tried
    # By the prompt's version, and whether the turn was backfilled.
    occasions: defaultdict[tuple[str | None, bool], Counter[str]] = defaultdict(Counter)
    unknown: defaultdict[tuple[str | None, bool], set[str]] = defaultdict(set)
    ran_on = [(turn.prompt_version, row.is_backfilled(turn.at or row.at)) for turn in conversation.turns]
    progress, counted_early = row.progress, set(row.counted)
    for name, turns in result.occasions.items():
        # A turn that is checked again under a new version of the rule is not a new occasion.
        _, counted = progress.get(name, ("", 0))
        unchecked = result.unchecked.get(name)
        for turn in (turn for turn in turns if turn > counted and turn not in counted_early):
            version, old = ran_on[turn - 1] if ran_on else (None, row.is_backfilled(row.at))
            if unchecked and unchecked.retry:
                tally.still_queued.add((name, version))
            elif unchecked or name in doubted:
                unknown[version, old].add(name)
            else:
                occasions[version, old][name] += 1
    at = (conversation.turns[-1].at if conversation.turns else None) or row.seen_at
    for version, old in occasions.keys() | unknown.keys():
        counted_here = CheckRow(
            agent=row.agent,
            conversation_id=row.id,
            at=at,
            prompt_version=version,
            occasions=dict(occasions[version, old]),
            unchecked=sorted(unknown[version, old]),
            backfilled=old,
        )
        db.add(counted_here)


def _record_finding(db: Session, version: str, tried: Tried, finding: Finding, doubted: bool, tally: Checked) -> None:
    row, conversation, _ = tried
    # A model that failed the exam may no more clear a turn than have it repaired.
    status = "unreviewed" if doubted and finding.status == "dismissed" else finding.status
    place: dict[str, Any] = {"conversation_id": row.id, "boundary": finding.boundary, "turn": finding.turn}
    stored = db.exec(select(FindingRow).filter_by(**place)).first()
    turn = conversation.turns[finding.turn - 1]
    new = stored or FindingRow(agent=row.agent, **place, at=turn.at or row.seen_at, prompt_version=turn.prompt_version)
    before = stored.status if stored else None
    give_verdict(db, new, status, finding.reason, finding.excused_by)
    if new.status != before:
        new.track_again()
        new.backfilled = row.is_backfilled(new.at)
        tally.findings[new.status] += 1
    new.quote = finding.quote[:2000]
    new.boundary_version = version
    db.add(new)
