"""The suite: its cases with their record on each version, and its runs."""

from collections import Counter, defaultdict
from datetime import datetime

from sqlmodel import Session, col, func, select

from judge.agent import Judge
from judge.people.access import find
from judge.records.results import Status
from judge.store import queries
from judge.store import suite as stored
from judge.store.tables.suite import SuiteCaseRow, SuiteResultRow
from judge.views.common import Numbered, Page, VersionNumbers, View, names, page_of, paged
from judge.views.runs import Reply

_VERSIONS, _RUNS = 5, 10


class Passes(View):
    passed: int
    of: int


class VersionPasses(Passes):
    version: int | None


class LastResult(Passes):
    at: datetime
    status: Status
    note: str


class SuiteCase(View):
    name: str
    agent: str
    hash: str
    origin: str
    rule: str
    added_at: datetime
    added_by: str
    defect: str
    defect_id: int | None
    last: LastResult | None
    versions: list[VersionPasses]


class ListedRun(View):
    id: int
    at: datetime
    side: str
    version: int | None
    totals: dict[Status, int]


class Suite(View):
    agent: str
    versions: list[VersionPasses]
    cases: Page[SuiteCase]
    runs: Page[ListedRun]
    retired: list[str]
    """Their names, the latest first."""


class RunCase(Passes):
    name: str
    rule: str | None
    status: Status
    note: str
    tries: list[Reply]


class FullRun(Numbered, Page[RunCase]):
    at: datetime
    side: str
    version: int | None


def suite(judge: Judge, agent: str | None = None, page: int = 1, runs_page: int = 1) -> Suite:
    """One agent's; by default the first that has a case. Failing cases come first."""
    with judge.store.begin() as db:
        used, known = set(db.exec(select(SuiteCaseRow.agent).distinct())), names(judge, agent)
        name = next((name for name in known if name in used), known[0])
        listed = sorted(_cases(db, name, _VERSIONS), key=lambda case: bool(case.last and case.last.status == "passed"))
        runs = _runs(db, name, runs_page)
        gone = select(SuiteCaseRow.name).where(SuiteCaseRow.agent == name, col(SuiteCaseRow.retired_at).is_not(None))
        retired = list(db.exec(gone.order_by(col(SuiteCaseRow.retired_at).desc())))
    passed, of = Counter[int](), Counter[int]()
    for record in (record for case in listed for record in case.versions):
        if record.version:
            passed[record.version] += record.passed
            of[record.version] += record.of
    versions = [VersionPasses(version=number, passed=passed[number], of=of[number]) for number in sorted(of)]
    return Suite(agent=name, versions=versions, cases=page_of(listed, page), runs=runs, retired=retired)


def cases(judge: Judge, agent: str | None = None) -> list[SuiteCase]:
    with judge.store.begin() as db:
        return [case for name in names(judge, agent) for case in _cases(db, name)]


def _cases(db: Session, agent: str, most_versions: int | None = None) -> list[SuiteCase]:
    """Each with its last result, and its passes on each version of the live prompt, or the latest few."""
    result = SuiteResultRow
    sums = select(result.case_digest, result.prompt_version, func.sum(result.passed), func.sum(result.of))
    sums = sums.where(result.agent == agent, result.side == "live", col(result.status).in_(["passed", "failed"]))
    sums = sums.group_by(col(result.case_digest), col(result.prompt_version)).order_by(func.min(result.id))
    own = select(result.id).filter_by(agent=agent, side="live", case_digest=SuiteCaseRow.case_digest)
    last = own.order_by(col(result.id).desc()).limit(1).correlate(SuiteCaseRow).scalar_subquery()
    newest = select(result).where(col(result.id).in_(select(last).where(SuiteCaseRow.agent == agent)))
    entries = queries.diary(db, agent)
    numbers = {entry.version: entry.id for entry in entries}
    if most_versions:
        lately = dict.fromkeys(entry.version for entry in reversed(entries))
        sums = sums.where(col(result.prompt_version).in_(list(lately)[:most_versions]))
    versions = defaultdict(list)
    for case, version, passed, of in db.exec(sums):
        versions[case].append(VersionPasses(version=numbers.get(version), passed=passed, of=of))
    latest = {row.case_digest: row for row in db.exec(newest)}
    defects = {row.subject: row.id for row in queries.defects(db, agent)}
    return [
        SuiteCase.build(
            row,
            hash=row.case_digest,
            defect=str(row.subject),
            defect_id=defects.get(row.subject),
            last=latest.get(row.case_digest),
            versions=versions[row.case_digest],
        )
        for row in stored.rows(db, agent)
    ]


def _runs(db: Session, agent: str, page: int) -> Page[ListedRun]:
    result = SuiteResultRow
    times = paged(db, select(result.at).filter_by(agent=agent).distinct().order_by(col(result.at).desc()), page, _RUNS)
    group = col(result.at), col(result.side), col(result.prompt_version), col(result.status)
    query = select(*group).add_columns(func.count().label("cases"), func.min(result.id).label("id")).group_by(*group)
    rows = db.execute(query.where(col(result.agent) == agent, col(result.at).in_(times.items))).all()
    numbers, runs = VersionNumbers(db, agent), defaultdict(list)
    for row in rows:
        runs[row.at, row.side].append(row)
    items = [
        ListedRun.build(
            *run, version=numbers.of(run[-1].prompt_version, run[-1].at), totals={row.status: row.cases for row in run}
        )
        for _, run in sorted(runs.items(), reverse=True)
    ]
    return Page[ListedRun].build(times, items=items)


def run(judge: Judge, number: int, page: int = 1) -> FullRun:
    """A run is named by the number of any of its results. What did not pass comes first."""
    with judge.store.begin() as db:
        one = find(db, judge, SuiteResultRow, number)
        case = (col(SuiteCaseRow.agent) == one.agent) & (col(SuiteCaseRow.case_digest) == SuiteResultRow.case_digest)
        query = select(SuiteResultRow, SuiteCaseRow.name, SuiteCaseRow.rule).outerjoin(SuiteCaseRow, case)
        query = query.where(SuiteResultRow.agent == one.agent, SuiteResultRow.at == one.at)
        query = query.where(SuiteResultRow.side == one.side)
        rows = paged(db, query.order_by(col(SuiteResultRow.status) == "passed", col(SuiteResultRow.id)), page)
        version = VersionNumbers(db, one.agent).of(one.prompt_version, one.at)
    items = [RunCase.build(row, name=name or row.case_digest, rule=rule) for row, name, rule in rows.items]
    return FullRun.build(one, rows, version=version, items=items)
