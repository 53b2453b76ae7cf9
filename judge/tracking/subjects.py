"""All that an agent can have a defect in: its boundaries, and the cases of its suite."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from sqlmodel import Session, col, select

from boundaries.schema import Boundary
from boundaries.settings import SettingsError
from judge.checking.corrections import accepted_by_agent
from judge.config import Config
from judge.records.subjects import Rule, Subject
from judge.store import suite
from judge.store.agents import rows_of
from judge.store.tables.corrections import AcceptedRuleRow, CorrectionRow
from judge.store.tables.policy import DraftRow
from judge.store.tables.suite import SuiteCaseRow


def rule_of(db: Session, agent: str, subject: Subject, boundaries: Iterable[Boundary]) -> Rule:
    """A publish that was left open may outlive its rule."""
    return rules_of(db, agent, boundaries).get(subject, Rule(subject, str(subject)))


def rules_of(db: Session, agent: str, boundaries: Iterable[Boundary]) -> dict[Subject, Rule]:
    """A correction's cases are not in use while its boundary is switched off."""
    rules = {rule.subject: rule for rule in map(Rule.of, boundaries)}
    query = select(CorrectionRow.cases, AcceptedRuleRow.boundary, AcceptedRuleRow.fix).join(AcceptedRuleRow)
    corrected = [
        (name, Subject(boundary) in rules, fix)
        for cases, boundary, fix in db.exec(
            query.where(CorrectionRow.agent == agent, col(AcceptedRuleRow.retired_at).is_(None))
        )
        for name in cases
    ]
    off = {name for name, _, _ in corrected} - {name for name, in_use, _ in corrected if in_use}
    # Where a person said that the prompt is not what has to change, a failing case goes to the owner too.
    owners = {name for name, in_use, fix in corrected if in_use and fix == "owner"}
    return rules | {
        row.subject: Rule(row.subject, row.rule, row.instead, "owner" if row.name in owners else "prompt")
        for row in suite.rows(db, agent)
        if not row.boundary and row.name not in off
    }


def rule_texts(db: Session, config: Config, agents: Collection[str]) -> dict[str, dict[str, str]]:
    """By agent and subject, also of drafts that are no longer in use. Pages still open while a rule file is broken."""
    cases = rows_of(db, SuiteCaseRow, agents, col(SuiteCaseRow.boundary).is_(None))
    corrected, drafted = accepted_by_agent(db, agents), rows_of(db, DraftRow, agents)
    found = {name: {str(case.subject): case.rule for case in cases[name]} for name in agents}
    for name, texts in found.items():
        stored = [*corrected[name], *(row.as_boundary() for row in drafted[name])]
        with suppress(SettingsError):
            texts |= {boundary.id: boundary.rule for boundary in config.boundaries_of(config.agent(name), stored)}
    return found
