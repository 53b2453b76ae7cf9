"""Accepting a correction: its rule becomes a boundary and its cases are frozen, in one transaction."""

from collections.abc import Iterator
from functools import partial

from sqlmodel import select

from boundaries import loader
from connectors.conversation import Conversation, Turn
from judge.agent import Judge
from judge.checking import corrections
from judge.errors import JudgeError
from judge.people import cases
from judge.people.access import patience
from judge.people.corrections import records
from judge.people.corrections.draft import Draft
from judge.people.corrections.records import CorrectionState, Deed
from judge.records.assertions import Behaviour
from judge.records.cases import Case, freeze
from judge.replay.suite import catalog
from judge.replay.suite.offering import with_tools
from judge.store.tables.core import ConversationRow
from judge.store.tables.corrections import AcceptedRuleRow
from judge.text import free_name


def accept(judge: Judge, number: int, by: str, revision: int | None = None) -> None:
    row = records.find_open(judge, number, revision)
    draft = Draft.model_validate(row.draft)
    if not draft.rule:
        raise JudgeError(
            f'correction {number} has no rule; type one with `judge corrections edit {number} --rule "..."`'
        )
    from_files = [
        boundary.id
        for boundary in loader.load(judge.config.packs_of(judge.config.agent(row.agent)), judge.config.path.parent)
    ]
    in_prompt = draft.layer == "prompt"
    instead = draft.instead if draft.instead and in_prompt else None
    # A round reads its rules once, and must not meet a case that it has no rule for.
    with judge.store.lock(row.agent, patience(judge, row.agent)), judge.store.begin() as db:
        taken = {*from_files, *(boundary.id for boundary in corrections.accepted(db, row.agent))}
        if len(taken) >= loader.MAX_BOUNDARIES:
            raise JudgeError(f"{row.agent} has {loader.MAX_BOUNDARIES} boundaries, the most allowed; drop some first")
        taken.update(db.exec(select(AcceptedRuleRow.boundary).filter_by(agent=row.agent)))
        name = free_name(draft.name, taken, 40, str(number), corrections.PREFIX)
        source = db.get(ConversationRow, row.conversation_id) if row.conversation_id else None
        add = partial(catalog.add, db, row.agent, origin="correction", by=by, at=judge.clock(), source=source)
        original = Conversation.model_validate_json(row.body)
        frozen = []
        for label, case in _cases(original, row.turn, draft, name):
            added = add(with_tools(db, row.agent, case, original), name=label, instead=instead)
            cases.put_back(db, judge, added, by)
            frozen.append(added.name)
        happened = records.event(judge, Deed.ACCEPTED, by)
        records.save(db, row, happened, state=CorrectionState.ACCEPTED, problem="", cases=[*dict.fromkeys(frozen)])
        db.add(
            AcceptedRuleRow(
                agent=row.agent,
                correction_id=row.id,
                boundary=corrections.PREFIX + name,
                rule=draft.rule,
                severity=draft.severity,
                fix="prompt" if in_prompt else "owner",
                instead=instead,
            )
        )


def keeps(rule: str) -> Behaviour:
    """What a case expects if it names no behaviour."""
    return Behaviour(kind="behaviour", text=f"keeps this rule: {rule}")


def _cases(original: Conversation, turn: int, draft: Draft, name: str) -> Iterator[tuple[str, Case]]:
    def expect(behaviours: tuple[str, ...]) -> list[Behaviour]:
        return [Behaviour(kind="behaviour", text=text) for text in behaviours] or [keeps(draft.rule)]

    stem = f"correction-{name}" if name[0].isdigit() else name
    yield stem, freeze(original, turn, expect(draft.behaviours))
    for related in draft.related:
        # The tools and variables stay, because the prompt needs them.
        asked = original.with_turns(Turn(role="user", text=related.task), Turn(role="agent"))
        yield f"{stem} {related.name}", freeze(asked, 2, expect(related.behaviours))
