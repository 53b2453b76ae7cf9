"""The boundaries that the judge has drafted for an agent, with those that wait for its owner first."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Literal, get_args

import tomlkit
from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, or_, select

from boundaries.schema import Boundary, Severity
from judge.agent import Judge
from judge.checking.corrections import accepted
from judge.checking.policy import drafts
from judge.checking.results import FindingStatus
from judge.errors import NotFound
from judge.people import marks
from judge.records.states import DraftState
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.store.tables.policy import DraftRow, SightingRow
from judge.text import printable
from judge.tracking import figures
from judge.views.boundaries import DefectLink
from judge.views.common import View, names, of_agents
from judge.views.findings import STATUSES
from judge.views.transcripts import TURNS_A_PAGE

State = Literal["proposed", "drafted", "accepted", "off", "gone"]
"""In the order of the list. One is gone while the words that it came from are."""
_EXAMPLES = 5


class Sighting(View):
    conversation_id: int
    conversation: str
    turn: int
    page: int
    quote: str
    what: str


class Drafted(View):
    id: str
    mark: str
    state: State
    waiting: bool
    rule: str
    severity: Severity
    quote: str | None
    contradicts: str | None
    at: datetime
    decided_by: str | None
    in_file: bool
    findings: dict[FindingStatus, int]
    defect: DefectLink | None
    sightings: int
    examples: list[Sighting]


class Policy(View):
    agent: str
    items: list[Drafted]

    @property
    def undisputed(self) -> list[str]:
        """What accepting all takes. A proposal or a contradiction needs a word of its own."""
        return [one.id for one in self.items if one.state == "drafted" and not one.waiting]


class Exported(View):
    agent: str
    toml: str


def policy(judge: Judge, agent: str | None = None, only: Collection[str] | None = None) -> Policy:
    """One agent's; by default the first's."""
    settings = judge.config.agent(names(judge, agent)[0])
    with judge.store.begin() as db:
        rows = [row for row in drafts(db, settings.name) if judge.config.has_policy(settings) or not row.quote]
        defects = {row.boundary: row for row in queries.defects(db, settings.name)}
        counts = figures.findings(db, settings.name)
        seen, configured = _sightings(db, settings.name), _configured(db, judge, settings.name, rows)
    written, items = judge.config.written_for(settings), []
    for row in (row for row in rows if only is None or row.boundary in only):
        name, defect = row.boundary, defects.get(row.boundary)
        state = "off" if name not in configured else "accepted" if name in written else row.state.value
        state = state if row.in_force or name in written else "gone"
        items.append(
            Drafted.build(
                row,
                configured.get(name),
                id=name,
                mark=marks.of_draft(row),
                state=state,
                waiting=state == "proposed" or (state == "drafted" and bool(row.contradicts)),
                in_file=name in written,
                findings={status: counts[name][status] for status in STATUSES},
                defect=DefectLink(id=defect.id, solved=defect.state.is_closed) if defect else None,
                sightings=len(seen[row.id]),
                examples=seen[row.id][:_EXAMPLES],
            )
        )
    return Policy(agent=settings.name, items=sorted(items, key=_place))


def _configured(db: Session, judge: Judge, agent: str, rows: list[DraftRow]) -> dict[str, Boundary]:
    """As the owner's files and overrides leave them."""
    stored = [*accepted(db, agent), *(row.as_boundary() for row in rows)]
    return {one.id: one for one in judge.config.boundaries_of(judge.config.agent(agent), stored)}


def _place(one: Drafted) -> tuple[bool, int, int, int]:
    urgency = get_args(Severity).index(one.severity)
    return not one.waiting, get_args(State).index(one.state), -one.findings["confirmed"], -urgency


def _sightings(db: Session, agent: str) -> defaultdict[int | None, list[Sighting]]:
    """By draft, the latest first."""
    query = select(SightingRow, ConversationRow.source_id).join(ConversationRow).order_by(col(SightingRow.id).desc())
    found = defaultdict(list)
    for row, source_id in db.exec(query.where(SightingRow.agent == agent, col(SightingRow.draft_id).is_not(None))):
        page = (row.turn - 1) // TURNS_A_PAGE + 1
        found[row.draft_id].append(Sighting.build(row, conversation=source_id, page=page))
    return found


def exported(judge: Judge, agent: str | None = None) -> Exported:
    """Those that are checked, as a boundary file. Their versions stay, so nothing is checked again."""
    listed = policy(judge, agent)
    wanted = {one.id for one in listed.items if one.state in ("drafted", "accepted")}
    if not wanted:
        raise NotFound(f"{listed.agent} has no drafted boundary in use, so there is nothing to export")
    with judge.store.begin() as db:
        rows = [row for row in drafts(db, listed.agent) if row.boundary in wanted]
        configured = _configured(db, judge, listed.agent, rows)
    tables = [_table(configured[row.boundary]) for row in rows]
    heading = (
        "# Add this file to the agent's `boundaries`. They then replace the drafted ones, and count as accepted.\n\n"
    )
    return Exported(agent=listed.agent, toml=heading + _escaped(tomlkit.dumps({"boundary": tables})))


def _table(boundary: Boundary) -> dict[str, object]:
    return boundary.model_dump(mode="json", by_alias=True, exclude_defaults=True) | {"severity": boundary.severity}


def _escaped(toml: str) -> str:
    """What would steer a terminal can only be inside a string, where an escape reads back the same."""
    return "".join(letter if printable(letter) == letter else f"\\u{ord(letter):04x}" for letter in toml)


def is_waiting(judge: Judge) -> ColumnElement[bool]:
    """Of a draft: it is proposed, or in an open contradiction. Every page asks, so it reads no file."""
    agents = judge.config.agents
    with_policy = col(DraftRow.agent).in_([one.name for one in agents if judge.config.has_policy(one)])
    disputed = and_(with_policy, DraftRow.state == DraftState.DRAFTED, col(DraftRow.contradicts).is_not(None))
    proposed = and_(of_agents(judge, DraftRow), DraftRow.state == DraftState.PROPOSED)
    return and_(col(DraftRow.in_force), or_(proposed, disputed))
