"""Rewording and retiring an accepted correction's boundary. Its cases go with it, and nothing minds being repeated."""

from collections.abc import Mapping

from sqlmodel import Session, col, select

from boundaries import loader
from boundaries.settings import choose_from
from judge.agent import Judge
from judge.checking.corrections import PREFIX, accepted
from judge.config import AgentSettings
from judge.errors import Invalid, JudgeError, NotFound
from judge.people import activity, cases, marks
from judge.people.corrections import records
from judge.people.corrections.accepting import keeps
from judge.people.corrections.draft import Draft, as_typed
from judge.people.corrections.records import Deed
from judge.records.subjects import Subject
from judge.store import frozen, queries
from judge.store.tables.corrections import AcceptedRuleRow, CorrectionRow
from judge.store.tables.suite import SuiteCaseRow
from judge.tracking import following
from judge.tracking.overtaken import withdraw


def reword(
    judge: Judge, agent: str | None, name: str, fields: Mapping[str, object], by: str, seen: str | None = None
) -> None:
    """`fields` are some of rule, instead and severity. A patch that was tested against the old words is withdrawn."""
    settings = judge.config.agent(agent)
    if not fields:
        raise Invalid("there is nothing to change; give a rule, a severity, or what to do instead")
    given = as_typed(Draft, fields, "the boundary").model_dump(include=set(fields))
    if given.get("rule") == "":
        raise Invalid("the rule is empty; say what the agent must do, or retire the boundary")
    with cases.between_rounds(judge, settings.name) as db:
        rule = _find(db, settings, name)
        if not (changes := {key: value for key, value in given.items() if value != (getattr(rule, key) or "")}):
            return
        if rule.retired_at:
            raise JudgeError(f"{rule.boundary} is retired; bring it back first")
        marks.require(seen, marks.of_rule(rule), "the rule")
        overridden = {key.lower() for key in settings.overrides.get(rule.boundary, {})}
        for key in overridden & changes.keys():
            raise JudgeError(f"the config's `overrides` set the {key} of {rule.boundary}; change it there")
        if changes.get("instead") and rule.fix == "owner":
            raise Invalid(f"{rule.boundary} is always yours to decide, so no fix is tried; leave `instead` empty")
        before = keeps(rule.rule)
        rule.sqlmodel_update({key: value or None for key, value in changes.items()})
        for row in _cases(db, rule):
            row.instead = rule.instead
            if "rule" in changes and not row.retired_at:
                case, _ = frozen.load_one(db, row.agent, row.case_digest)
                expect = tuple(keeps(rule.rule) if one == before else one for one in case.expect)
                cases.replace(db, judge, row, case.but(expect=expect), by)
        if changes.keys() != {"severity"}:
            for subject in (Subject(rule.boundary), *(row.subject for row in _cases(db, rule) if "instead" in changes)):
                if defect := queries.defect_of(db, rule.agent, subject):
                    withdraw(db, defect)
        _record(db, judge, rule, Deed.REWORDED, by, changes)


def retire(judge: Judge, agent: str | None, name: str, by: str) -> None:
    """It is no longer checked, its cases are no longer run, and their defects are closed."""
    settings = judge.config.agent(agent)
    with cases.between_rounds(judge, settings.name) as db:
        if (rule := _find(db, settings, name)).retired_at:
            return
        # An override of a boundary that is not there would stop every round.
        if rule.boundary in settings.overrides:
            raise JudgeError(f"the config's `overrides` name {rule.boundary}; have it taken out there first")
        rule.retired_at = judge.clock()
        for row in _cases(db, rule):
            cases.take_out(db, judge, row, by, rule.retired_at)
        if defect := queries.defect_of(db, rule.agent, Subject(rule.boundary)):
            following.retire(db, defect, rule.retired_at)
        _record(db, judge, rule, Deed.RETIRED, by, {})


def bring_back(judge: Judge, agent: str | None, name: str, by: str) -> None:
    """With the cases that were retired with it, and no other."""
    settings = judge.config.agent(agent)
    with cases.between_rounds(judge, settings.name) as db:
        if not (rule := _find(db, settings, name)).retired_at:
            return
        if len(judge.config.written_for(settings)) + len(accepted(db, rule.agent)) >= loader.MAX_BOUNDARIES:
            raise JudgeError(f"{rule.agent} has {loader.MAX_BOUNDARIES} boundaries, the most allowed; retire one first")
        for row in _cases(db, rule):
            if row.retired_at == rule.retired_at:
                cases.put_back(db, judge, row, by)
        rule.retired_at = None
        _record(db, judge, rule, Deed.BROUGHT_BACK, by, {})


def _find(db: Session, settings: AgentSettings, name: str) -> AcceptedRuleRow:
    rules = {row.boundary: row for row in db.exec(select(AcceptedRuleRow).filter_by(agent=settings.name))}
    if not (rule := rules.get(wanted := PREFIX + name.strip().lower().removeprefix(PREFIX))):
        remedy = choose_from(wanted, rules) if rules else "it has none yet"
        raise NotFound(f"{settings.name} has no correction's boundary {name[:100]!r}; {remedy}")
    return rule


def _correction(db: Session, rule: AcceptedRuleRow) -> CorrectionRow | None:
    """None once its customer is forgotten."""
    return db.get(CorrectionRow, rule.correction_id) if rule.correction_id else None


def _cases(db: Session, rule: AcceptedRuleRow) -> list[SuiteCaseRow]:
    names = correction.cases if (correction := _correction(db, rule)) else []
    return list(db.exec(select(SuiteCaseRow).filter_by(agent=rule.agent).where(col(SuiteCaseRow.name).in_(names))))


def _record(db: Session, judge: Judge, rule: AcceptedRuleRow, deed: Deed, by: str, changes: Mapping[str, str]) -> None:
    if correction := _correction(db, rule):
        happened = records.event(judge, deed, by, ", ".join(changes))
        records.save(db, correction, happened, draft={**correction.draft, **changes})
    else:
        activity.enter(db, rule.agent, judge.clock(), by, deed, f"boundary {rule.boundary}")
