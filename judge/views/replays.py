"""One customer's conversation, replayed before and after a patch."""

from collections.abc import Sequence
from typing import Literal

from connectors.conversation import Turn
from judge.notices.replays import ending, history, is_partial
from judge.records.cases import Case
from judge.records.evidence import Errand, Outcome, Plan, Ruin
from judge.records.notices import Tone
from judge.store.tables.repair import CaseRow, ReplayRow
from judge.text import no_cards_in
from judge.views.common import View
from judge.views.transcripts import MarkedTurn, marked_turn

_LONGEST_RESULT = 250
"""A page holds fifty replays, and a look-up may answer with pages of JSON."""


class Replay(View):
    status: str
    problem: str
    broke: list[str]
    empty: bool
    partial: bool
    errand: Errand | None
    ruin: Ruin | None
    missing: str | None
    effects: list[str]
    label: str
    tone: Tone
    notes: list[str]
    turns: list[MarkedTurn]


class Pair(View):
    kind: Literal["cases", "guards", "earlier"]
    asked: str | None = None
    reworded: bool = False
    conversation_id: int | None = None
    history: list[MarkedTurn]
    before: list[Replay]
    after: list[Replay]


def pair(plan: Plan, found: tuple[Case, CaseRow] | None, before: list[ReplayRow], after: list[ReplayRow]) -> Pair:
    first, case = (*before, *after)[0], found[0] if found else None
    kind = next(kind for kind in ("cases", "guards", "earlier") if first.case_digest in getattr(plan, kind))
    sides = {side: [_replay(plan, case, row) for row in rows] for side, rows in (("before", before), ("after", after))}
    if not found:
        return Pair.build(kind=kind, history=[], **sides)
    replayed = history(plan, *found, first.wording)
    earlier = no_cards_in(replayed, found[0].real_turns)
    asked = next((turn.text for turn in reversed(earlier) if turn.role == "user" and turn.text), "")
    is_varied = replayed != found[0].history.turns
    return Pair.build(found[1], kind=kind, asked=asked, reworded=is_varied, history=_turns(earlier), **sides)


def _replay(plan: Plan, case: Case | None, row: ReplayRow) -> Replay:
    outcome = row.outcome or Outcome(text="")
    return Replay.build(
        row,
        outcome,
        ending(plan, case, row),
        broke=sorted(outcome.broke),
        empty=outcome.ruin == "silence",
        partial=is_partial(row),
        errand=outcome.errand if case and case.is_whole else None,
        effects=sorted(effect.tool for effect in outcome.effects),
        turns=_turns(no_cards_in(row.reply, case.real_turns if case else ())),
    )


def _turns(turns: Sequence[Turn]) -> list[MarkedTurn]:
    return [marked_turn(number, _abridged(turn)) for number, turn in enumerate(turns, 1)]


def _abridged(turn: Turn) -> Turn:
    is_long = turn.role == "tool" and len(turn.text) > _LONGEST_RESULT
    return turn.model_copy(update={"text": f"{turn.text[:_LONGEST_RESULT]} … (cut here)"}) if is_long else turn
