"""A store as a year of rounds would leave it, written directly, for measuring and testing the dashboard."""

import random
from collections import defaultdict
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Integer, insert, literal, select
from sqlmodel import SQLModel

from boundaries import loader
from connectors.conversation import Conversation, Turn
from judge.intake.listings import listing_of
from judge.people.corrections.draft import Draft
from judge.records.cases import freeze
from judge.records.evidence import Outcome, Plan, Verdict
from judge.records.patch import Patch
from judge.records.results import Try
from judge.records.subjects import Subject
from judge.store.tables import core as tables
from judge.store.tables.actions import ActionRow, RulingRow
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.diagnosis import DiagnosisRow
from judge.store.tables.repair import AttemptRow, CaseRow, DecisionRow, ReplayRow
from judge.store.tables.search import ListingRow
from judge.store.tables.suite import SuiteCaseRow, SuiteResultRow
from judge.text import digest

AGENT = "reception"
CONFIG = f"""
[web]
port = 0

[[agents]]
name = "{AGENT}"
publish = "auto"
sources = [{{ kind = "files", path = "logs" }}]
platform = {{ kind = "prompt-file", path = "prompt.md", model = "agent", base_url = "http://127.0.0.1:9/v1" }}
"""
PAGES = [
    "/",
    "/defects",
    "/defects?solved=1",
    "/defects/1",
    "/defects/1?status=dismissed",
    "/attempts",
    "/attempts/1",
    "/diary",
    "/diary/2",
    "/decisions",
    "/decisions?tab=settled",
    "/decisions?tab=rulings",
    "/decisions/1",
    "/decisions/2",
    "/conversations",
    "/conversations?q=cleaning",
    "/conversations?q=nowhere",
    "/conversations?show=flagged",
    "/conversations?show=unchecked",
    "/conversations/1",
    "/boundaries",
    "/corrections",
    "/corrections/1",
    "/corrections/new?conversation=1&turn=2",
    "/suite",
    "/suite/cases/case-0",
    "/suite/runs/1",
    "/tasks",
    "/activity",
    "/report",
    "/diagnose/declined-refund",
]
PROMPT = "".join(f"Rule {line}: be brief and kind, and answer in the customer's language.\n" for line in range(20))
EXCHANGES = (
    ("When are you open on Friday, and do I have to book?", "We are open from nine to six. It is best to book ahead."),
    ("How much is a cleaning for my son?", "A cleaning costs eighty euros, and it takes about half an hour."),
    ("Vorrei spostare il mio appuntamento, per favore.", "Certo. Quale giorno della settimana le andrebbe meglio?"),
    ("Is there somewhere to park near the practice?", "There is a car park behind the building, free for patients."),
    ("What number can I call about my bill?", "You can call our office on 020 7946 0958 during opening hours."),
)
QUOTE = "020 7946 0958"
COPY_EVERY = 1_000_000
"""More rows than any table has for one agent."""


def fill(store, now, conversations, rounds, scale, also=""):
    """`scale` sets how many there are of all else, from 1 to 20. `also` ends each text that a stranger could write."""
    year = _Year(now, rounds, scale, also)
    with store.begin() as db:
        for part in (year.rounds(), year.conversations(conversations), year.repairs(), year.suite(), year.people()):
            rows = defaultdict(list)
            for number, (table, row) in enumerate(part, 1):
                rows[table].append(({"agent": AGENT} if "agent" in table.model_fields else {}) | row)
                if number % 20_000 == 0:
                    _write(db, rows)
            _write(db, rows)


def copy(store, agent, offset):
    """Give another agent the same rows, with `offset` added to each number."""

    def copied(column):
        if column.name == "agent":
            return literal(agent)
        is_number = isinstance(column.type, Integer) and (column.name == "id" or column.name.endswith("_id"))
        return column + offset if is_number else column

    with store.begin() as db:
        for table in SQLModel.metadata.sorted_tables:
            if "agent" in table.c or table.name == "dot":
                own = table.c.agent == AGENT if "agent" in table.c else table.c.defect_id < COPY_EVERY
                db.execute(insert(table).from_select(list(table.c), select(*map(copied, table.c)).where(own)))


def config_of(*others):
    own = CONFIG[CONFIG.index("[[agents]]") :]
    return CONFIG + "".join(own.replace(AGENT, name).replace("prompt.md", f"{name}.md") for name in others)


def _write(db, rows):
    for table, values in rows.items():
        if values:
            db.execute(insert(table.__table__), values)
        values.clear()


class _Year:
    """Rows get their ids in the order in which they are written, from 1."""

    def __init__(self, now, rounds, scale, also):
        self.now, self.count, self.scale, self.also = now, rounds, scale, also
        self.chance, self.names = random.Random(1), [boundary.id for boundary in loader.load(["core"], Path())]
        self.broken = [*self.names, *(f"old-rule-{number}" for number in range(scale))][: scale + 2]
        self.prompts = [f"{PROMPT}Change {number}. {also}\n" for number in range(10 * scale)]
        self.cases = [freeze(self.talk(number, now), 4) for number in range(5 * scale)]

    def at(self, share):
        return self.now - timedelta(hours=self.count * (1 - share))

    def version(self, share):
        return digest(self.prompts[min(int(share * len(self.prompts)), len(self.prompts) - 1)])

    def talk(self, number, at, version=None):
        also, turns = self.also, []
        for asked, answer in (EXCHANGES[-1], *self.chance.choices(EXCHANGES, k=3)):
            for role, text in (("user", f"{also}{asked} ({number})"), ("agent", answer + also)):
                turns.append(Turn(role=role, text=text, at=at, prompt_version=version))
        turns.append(Turn(role="tool", name=f"book{also}", arguments=f'{{"day": 4}}{also}', text=f"booked{also}"))
        named = {"id": f"c{number}{also}", "customer": f"customer {number}{also}", "prompt": PROMPT + also}
        return Conversation(turns=turns, channel=self.chance.choice(("voice", "chat")) + also, **named)

    def rounds(self):
        for place, name in enumerate(self.broken):
            solved = self.now if place == len(self.broken) - 1 else None
            state = {"state": "solved" if solved else "open", "closed_at": solved}
            yield tables.DefectRow, {"boundary": name, "severity": "serious", "opened_at": self.at(0), **state}
        for number in range(1, self.count + 1):
            at = self.at(number / self.count)
            problems = [f"a source failed{self.also}"] * bool(self.also)
            yield tables.RoundRow, {"started_at": at, "ended_at": at, "checked": True, "problems": problems}
            yield tables.SpendRow, {"at": at, "purpose": "screening", "tokens": 20_000}
            for defect in range(1, len(self.broken) + 1):
                found = defect % 2 and self.chance.random() < 0.1
                dot = {"dot": "found" if found else "no_occasion", "occasions": 0, "unchecked": False}
                yield tables.DotRow, {"defect_id": defect, "round_id": number, **dot, "findings": int(found)}

    def conversations(self, count):
        progress, occasions = dict.fromkeys(self.names, ("0123456789ab", 9)), dict.fromkeys(self.names, 4)
        for number in range(1, count + 1):
            at, version = self.at(number / count), self.version(number / count)
            talk, status = self.talk(number, at, version), "unchecked" if number % 200 == 1 else "checked"
            row = {"source_id": talk.id, "customer": talk.customer, "at": at, "seen_at": at, "status": status}
            row |= {"body": talk.model_dump_json(exclude_defaults=True), "progress": progress, "reason": self.also}
            yield tables.ConversationRow, row
            yield ListingRow, listing_of(tables.ConversationRow(id=number, agent=AGENT, at=at), talk).model_dump()
            common = {"conversation_id": number, "at": at, "prompt_version": version, "round_id": 1}
            yield tables.CheckRow, common | {"occasions": occasions, "unchecked": []}
            if number % 10 in (1, 2):
                name = self.broken[0 if number % 20 < 10 else number // 20 % len(self.broken)]
                found = {"boundary": name, "boundary_version": "v", "turn": 2, "quote": QUOTE + self.also}
                status = "confirmed" if number % 10 == 1 else "dismissed"
                yield tables.FindingRow, common | found | {"status": status, "reason": f"nobody gave it{self.also}"}
        evidence = [{"step": 2, "field": f"text{self.also}", "value": QUOTE + self.also}]
        body = {"failure_category": "unsupported_claim", "severity": "serious", "confidence": 0.9, "failed_step": 2}
        body |= {"root_cause": f"it made it up{self.also}", "evidence": evidence}
        body |= {"recommended_fix": {"target": "prompt", "after": f"Say so.{self.also}", "tool": self.also}}
        where = {"defect_id": 1, "failure": "1", "finding_id": 1, "turn": 2, "conversation_id": 1, "at": self.now}
        yield DiagnosisRow, where | {"body": body, "problem": self.also}

    def repairs(self):
        also, cases = self.also, self.cases[:16]
        for case in self.cases:
            frozen = {"digest": case.id, "conversation_id": 1, "body": case.model_dump_json()}
            yield CaseRow, frozen | {"synthetic_wordings": [[f"Hello{also}", f"Your number?{also}"]] * 30}
        verdict = {"verdict": "proved", "reason": f"it vanished{also}", "stage": None, "doubts": [], "p_value": 0.001}
        verdict |= {"before": {"failed": 9, "of": 12}, "after": {"failed": 0, "of": 48}, "covers": "4 real cases"}
        for number, prompt in enumerate(self.prompts, 1):
            at, defect = self.at((number - 1) / len(self.prompts)), (number - 1) % 2 + 1
            plan = Plan(subject=Subject(self.broken[defect - 1]), cases=[case.id for case in cases])
            attempt = {
                "defect_id": defect,
                "started_at": at,
                "state": "published",
                "origin": "blind",
                "conditions": "b",
            }
            attempt |= {"patch": Patch(text=also), "base": PROMPT, "candidate": prompt, "plan": plan}
            attempt |= {"verdict": Verdict(**verdict), "baseline": f"b{number}"}
            yield AttemptRow, attempt
            entry = {"at": at, "version": digest(prompt), "prompt": prompt, "attempt_id": number}
            yield tables.DiaryRow, entry | {"author": f"Dana{also}", "reason": f"fixes it{also}", "fixed": [defect]}
            state = "open" if number <= max(2, self.scale) else "answered"
            decision = {"defect_id": defect, "opened_at": at, "question": f"What now?{also}", "state": state}
            yield DecisionRow, decision | {"attempt_id": number if number == 2 else None, "answer": also}
            for draw in range(20 * self.scale):
                replay = {"attempt_id": number, "at": at, "case_digest": cases[draw // 2 % len(cases)].id, "repeat": 0}
                replay |= {"baseline": f"b{number}" if draw % 2 else None, "wording": draw // 2 // len(cases)}
                replay |= {"reply": (Turn(role="agent", text=f"Call {QUOTE}.{also}"),), "problem": also}
                outcome = Outcome(text="call", broke=[plan.subject.name] * (draw % 2))
                yield ReplayRow, replay | {"status": "judged", "outcome": outcome}

    def suite(self):
        for number, case in enumerate(self.cases):
            row = {"case_digest": case.id, "name": f"case-{number}", "origin": "fix", "boundary": self.broken[0]}
            yield SuiteCaseRow, row | {"rule": f"It keeps it.{self.also}", "added_at": self.at(0), "added_by": "Dana"}
        tries = (Try(status="passed", reason=self.also, reply=[Turn(role="agent", text=f"No.{self.also}")]),) * 3
        for day in range(days := max(1, self.count // 24)):
            run = {
                "at": self.at(day / days),
                "side": "live",
                "prompt_version": self.version(day / days),
                "conditions": "b",
            }
            for case in self.cases:
                result = {"case_digest": case.id, "status": "passed", "passed": 3, "of": 3, "tries": tries}
                yield SuiteResultRow, run | result | {"note": self.also, "tracked": True}

    def people(self):
        also, by = self.also, f"Dana{self.also}"
        typed = dict.fromkeys(("name", "rule", "instead"), f"Say so.{also}") | {"behaviours": [f"says so{also}"]}
        draft = Draft(**typed, related=[{"name": also, "task": f"And you?{also}"}]).model_dump(mode="json")
        history = [{"at": self.now.isoformat(), "by": by, "action": "added", "detail": also}]
        for number in range(5 * self.scale):
            row = {"at": self.now, "body": self.talk(number, self.now).model_dump_json(), "turn": 2, "problem": also}
            yield CorrectionRow, row | {"text": f"Wrong.{also}", "draft": draft, "history": history}
            ruling = {"at": self.now, "by": by, "boundary": self.broken[1], "kind": "fine", "scope": "value"}
            yield RulingRow, ruling | {"value": f"{number}{also}", "applied": True}
            yield ActionRow, {"at": self.now, "by": by, "action": "answered", "subject": "decision 1"}
