"""Adding to the inbox, and working on what is in it. Nothing here waits for a round, or changes what is checked."""

from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any

from sqlmodel import col, select

from boundaries.settings import Settings, SettingsError, read_toml, validate
from connectors.conversation import Conversation, Turn
from connectors.protocols import ConnectorError
from judge.agent import Judge, metered
from judge.errors import Invalid, JudgeError, NotFound
from judge.people import activity
from judge.people.access import find
from judge.people.corrections import drafting, records
from judge.people.corrections.draft import Draft, Message, Sample, Typed
from judge.people.corrections.records import CorrectionState, Deed, Happened
from judge.store import queries, secrets
from judge.store.tables.core import ConversationRow
from judge.store.tables.corrections import CorrectionRow

_SAMPLE = Path(__file__).with_name("sample.toml")
Fields = Mapping[str, Any]
"""Some of a draft's fields."""


class _Remark(Settings):
    correction: Message


def add(
    judge: Judge, agent: str | None, task: str, reply: str, correction: str, by: str, fields: Fields | None = None
) -> int:
    """The new correction's number. It is stored before the model is asked, so an outage loses nothing."""
    typed = validate(Typed, {"task": task, "reply": reply, "correction": correction}, "the correction")
    return _enter(judge, _typed_row(judge, agent, typed), by, fields or {}, ask=True)


def add_sample(judge: Judge, agent: str | None, by: str, fields: Fields | None = None) -> int:
    sample = validate(Sample, read_toml(_SAMPLE), _SAMPLE)
    row = _typed_row(judge, agent, sample)
    row.draft = sample.draft.model_dump(mode="json")
    return _enter(judge, row, by, fields or {}, ask=False)


def add_stored(
    judge: Judge,
    agent: str | None,
    conversation_id: str,
    turn: int | None,
    correction: str,
    by: str,
    fields: Fields | None = None,
    row_id: int | None = None,
) -> int:
    """Correct a turn of a stored conversation; by default, the agent's last. `row_id` tells namesakes apart."""
    name = judge.config.agent(agent).name
    text = validate(_Remark, {"correction": correction}, "the correction").correction
    with judge.store.begin() as db:
        query = select(ConversationRow).filter_by(agent=name, source_id=conversation_id.strip())
        query = select(ConversationRow).filter_by(agent=name, id=row_id) if row_id else query
        source = db.exec(query.order_by(col(ConversationRow.id).desc())).first()
    if not source:
        raise NotFound(f"{name} has no stored conversation {conversation_id!r}; check its id, or run a round first")
    if source.expired:
        raise JudgeError(f"the transcript of {conversation_id!r} has expired; type the task and the reply instead")
    conversation = queries.conversation_in(source)
    number = _own_turn(conversation, turn)
    rest = takewhile(lambda later: later.role != "user", conversation.turns[number:])
    body = conversation.with_turns(*conversation.turns[:number], *rest).model_dump_json(exclude_defaults=True)
    row = CorrectionRow(agent=name, at=judge.clock(), body=body, turn=number, text=text)
    row.conversation_id, row.customer = source.id, source.customer
    return _enter(judge, row, by, fields or {}, ask=True)


def _own_turn(conversation: Conversation, wanted: int | None) -> int:
    own = [n for n, turn in conversation.numbered() if turn.role == "tool" or (turn.role == "agent" and turn.answered)]
    if not own:
        raise JudgeError(f"conversation {conversation.id!r} shows no turn of the agent's; type the task and the reply")
    if wanted is not None and wanted not in own:
        nearest = ", ".join(map(str, sorted(sorted(own, key=lambda number: abs(number - wanted))[:10])))
        raise Invalid(f"turn {wanted} of {conversation.id!r} is not one of the agent's; choose from {nearest}")
    return wanted or own[-1]


def _typed_row(judge: Judge, agent: str | None, typed: Typed) -> CorrectionRow:
    typed = secrets.remover(judge.store, [])(typed)
    turns = (Turn(role="user", text=typed.task), Turn(role="agent", text=typed.reply))
    body = Conversation(id="correction", turns=turns).model_dump_json(exclude_defaults=True)
    return CorrectionRow(
        agent=judge.config.agent(agent).name, at=judge.clock(), body=body, turn=2, text=typed.correction
    )


def _enter(judge: Judge, row: CorrectionRow, by: str, fields: Fields, ask: bool) -> int:
    row.text, fields = secrets.remover(judge.store, [])((row.text, dict(fields)))
    draft = validate(Draft, {**row.draft, **fields}, "the correction")
    row.draft, row.category = draft.model_dump(mode="json"), draft.cause
    row.history = [records.event(judge, Deed.ADDED, by, ", ".join(fields)).model_dump(mode="json")]
    with judge.store.begin() as db:
        same = select(CorrectionRow).filter_by(**row.model_dump(include={"agent", "body", "turn", "text"}))
        if earlier := db.exec(same.where(CorrectionRow.state != CorrectionState.REJECTED)).first():
            raise JudgeError(f"this is correction {earlier.id} already; see `judge corrections show {earlier.id}`")
        db.add(row)
        db.flush()
        activity.enter(db, row.agent, row.at, by, "added", f"correction {row.id}")
    if ask and judge.config.model:
        redraft(judge, row.id, by)
    return row.id


def redraft(judge: Judge, number: int, by: str, revision: int | None = None) -> None:
    """Have the model write the fields that no person typed. If it cannot, the correction's `problem` says why."""
    row = records.find_open(judge, number, revision)
    settings, history = judge.config.agent(row.agent), map(Happened.model_validate, row.history)
    typed = {key for past in history if past.action in (Deed.ADDED, Deed.EDITED) for key in past.detail.split(", ")}
    settled = {key: value for key, value in row.draft.items() if key in typed}
    conversation = Conversation.model_validate_json(row.body)
    values: dict[str, Any]
    try:
        with metered(judge, settings) as (_, models):
            if not models:
                raise JudgeError(
                    f"there is no [model] to ask; type a rule with `judge corrections edit {number} --rule`"
                )
            draft = drafting.propose(models, conversation, row.turn, row.text, judge.config.facts_of(settings), settled)
        happened = records.event(judge, Deed.DRAFTED, by, f"written by {models.patching.name}")
        values = {"draft": draft.model_dump(mode="json"), "category": draft.cause, "problem": ""}
    except (ConnectorError, SettingsError) as error:
        happened, values = records.event(judge, Deed.NOT_DRAFTED, by, str(error)), {"problem": str(error)}
    with judge.store.begin() as db:
        records.save(db, row, happened, **values)


def edit(judge: Judge, number: int, fields: Fields, by: str, revision: int | None = None) -> None:
    row = records.find_open(judge, number, revision)
    if not fields:
        raise JudgeError("there is nothing to change; give a field, such as --rule")
    draft = validate(Draft, secrets.remover(judge.store, [])({**row.draft, **fields}), f"correction {number}")
    with judge.store.begin() as db:
        happened = records.event(judge, Deed.EDITED, by, ", ".join(fields))
        records.save(db, row, happened, draft=draft.model_dump(mode="json"), category=draft.cause, problem="")


def save(judge: Judge, number: int, fields: Fields, by: str, revision: int) -> int:
    """Take a whole form, and give the new revision. Only what it changes counts as typed, and survives a redraft."""
    with judge.store.begin() as db:
        stored = find(db, judge, CorrectionRow, number).draft
    if changed := {key: value for key, value in fields.items() if value != stored[key]}:
        edit(judge, number, changed, by, revision)
    return revision + bool(changed)


def edit_case(judge: Judge, number: int, place: int, fields: Fields | None, by: str) -> None:
    """Change a related case, counted from 1, or drop it with None. The place after the last one adds a case."""
    row = records.find_open(judge, number)
    related = list(row.draft["related"])
    if not 1 <= place <= len(related) + (fields is not None):
        raise JudgeError(f"correction {number} has no related case {place}; `judge corrections show {number}` has them")
    before = related[place - 1] if place <= len(related) else {}
    related[place - 1 : place] = [] if fields is None else [{**before, **fields}]
    edit(judge, number, {"related": related}, by, row.revision)


def reject(judge: Judge, number: int, by: str, reason: str = "", revision: int | None = None) -> None:
    row = records.find_open(judge, number, revision)
    with judge.store.begin() as db:
        records.save(db, row, records.event(judge, Deed.REJECTED, by, reason), state=CorrectionState.REJECTED)
