"""Forgetting a customer: erasing them from every agent's tables, and keeping them from being read in again."""

from collections.abc import Mapping, Sequence, Set
from contextlib import nullcontext
from datetime import datetime

from sqlmodel import delete, select, union

from connectors.conversation import Record
from judge.agent import Judge
from judge.errors import JudgeError
from judge.intake import forgotten, names
from judge.people import activity
from judge.people.access import patience
from judge.people.forgetting import finding
from judge.people.forgetting.erasing import Erased, erase
from judge.store import backups
from judge.store.database import explained
from judge.store.tables.access import TapRow
from judge.store.tables.core import ConversationRow
from judge.store.tables.messages import DeliveryRow, MessageRow
from judge.store.tables.privacy import ForgottenRow
from judge.store.tables.repair import CaseRow
from judge.text import counted

_OUT_OF_REACH = (
    "the sources that the conversations came from, and the agent's platform",
    "mail that was sent, and what the models' providers keep",
    "exported cases, goals' task files, copies of backups, and the judge's own logs",
)


class Forgotten(Record):
    dry_run: bool
    agents: list[Erased]
    still_mentioned_in: list[str]
    out_of_reach: list[str]


def forget(
    judge: Judge,
    customer: str | None,
    conversations: Sequence[str],
    by: str,
    agent: str | None = None,
    dry: bool = False,
) -> Forgotten:
    """`agent` says whose `conversations` are meant. A dry run reports the same, and changes nothing."""
    if not (customer and names.plain(customer)) and not conversations:
        raise JudgeError("name the customer by id, phone number or address, or give --conversation")
    agents = _agents(judge)
    known_as, keys = _identify(judge, agents, customer) if customer else (set(), set())
    owners = [judge.config.agent(agent).name] if agent else agents
    keys |= _conversation_keys(judge, owners, conversations)
    # First, so that no round reads them in behind our back.
    if not dry:
        _keep_out(judge, dict.fromkeys(keys, judge.clock()))
    erased, mentions = {}, []
    for name in agents:
        erased[name], left = _erase(judge, name, keys, known_as, by, dry)
        mentions += left
    kept = sorted((judge.store.folder / backups.FOLDER).glob("*.sqlite"))
    out_of_reach = [f"{counted(len(kept), 'backup')} in {kept[0].parent}"] if kept else []
    out_of_reach += filter(None, [*_OUT_OF_REACH, None if dry else _scrub(judge)])
    touched = [result for result in erased.values() if not result.is_empty]
    return Forgotten(dry_run=dry, agents=touched, still_mentioned_in=mentions, out_of_reach=out_of_reach)


def forget_again(judge: Judge, earlier: Mapping[str, datetime]) -> int:
    """After a restore, erase those whom the backup still knew. Returns how many conversations that was."""
    with judge.store.begin() as db:
        known = dict(db.exec(select(ForgottenRow.key, ForgottenRow.at)).all())
    if not (since := {key: at for key, at in earlier.items() if known.get(key) != at}):
        return 0
    _keep_out(judge, since)
    erased = [_erase(judge, agent, since.keys(), set(), "a restore", dry=False)[0] for agent in _agents(judge)]
    _scrub(judge)
    return sum(result.conversations for result in erased)


def _agents(judge: Judge) -> list[str]:
    """With those that have left the config, but not the database."""
    stored = union(*(select(table.agent) for table in (ConversationRow, MessageRow, DeliveryRow, CaseRow)))
    with judge.store.begin() as db:
        return sorted({*db.scalars(stored), *(agent.name for agent in judge.config.agents)})


def _identify(judge: Judge, agents: Sequence[str], customer: str) -> tuple[set[str], set[str]]:
    """Every name that they go by, and the keys of those."""
    with judge.store.begin() as db:
        found = [finding.find(db, agent, forgotten.name_keys(names.calls(customer))) for agent in agents]
    stored = {name for one in found for name in one.names}
    if len(names.countries(stored)) > 1:
        numbers = ", ".join(sorted({names.plain(name) for name in stored}))
        raise JudgeError(f"that number fits customers in several countries ({numbers}); write it with its + code")
    known_as = {customer, *stored, *(name for one in found for name in one.aliases)}
    # Once the country is known, the same digits in another are someone else's.
    forms = (form for name in known_as for form in names.calls(name, in_any_country=not names.countries(stored)))
    return known_as, forgotten.name_keys(forms)


def _conversation_keys(judge: Judge, agents: Sequence[str], wanted: Sequence[str]) -> set[str]:
    keys = set()
    with judge.store.begin() as db:
        for source_id in map(str.strip, wanted):
            having = set(db.exec(select(ConversationRow.agent).filter_by(source_id=source_id))) & set(agents)
            if len(having) > 1:
                raise JudgeError(f"{' and '.join(sorted(having))} each have a conversation {source_id!r}; give --agent")
            keys |= {forgotten.conversation_key(agent, source_id) for agent in having or agents}
    return keys


def _keep_out(judge: Judge, keys: Mapping[str, datetime]) -> None:
    with judge.store.begin() as db:
        for key, at in keys.items():
            db.merge(ForgottenRow(key=key, at=at))
        db.exec(delete(TapRow))  # Where a form led can be named after a case.


def _erase(
    judge: Judge, agent: str, keys: Set[str], known_as: Set[str], by: str, dry: bool
) -> tuple[Erased, list[str]]:
    with nullcontext() if dry else judge.store.lock(agent, patience(judge, agent)):
        with judge.store.begin() as db:
            found = finding.find(db, agent, keys)
            mention = names.mention(known_as | found.names)
            erased = erase(db, judge, agent, keys, found, mention, files=not dry)
            left = list(finding.mentions(db, mention, agent)) if dry else []
            if dry:
                db.rollback()
            elif erased.conversations:
                activity.enter(db, agent, judge.clock(), by, "forgot a customer")
        # Apart, because on SQLite a long search after a write would hold up the webhooks.
        with judge.store.begin() as db:
            return erased, left if dry else list(finding.mentions(db, mention, agent))


def _scrub(judge: Judge) -> str | None:
    with explained(judge.store.backend):
        return judge.store.backend.scrub()
