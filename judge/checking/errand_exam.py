"""The exam on errands. Until a model has passed it, its word that a customer was served proves nothing."""

from dataclasses import dataclass

from boundaries.grounds import Facts
from connectors.conversation import Conversation, Turn
from judge.checking.checker import Checker
from judge.checking.exam import Marks
from judge.checking.examine import record, standing
from judge.checking.replays import Brief, read
from judge.checking.results import Unchecked
from judge.job import Job
from judge.models.configured import Models
from judge.records.evidence import Errand
from judge.records.subjects import Rule, Subject
from judge.store.tables.core import ExamRow
from judge.text import digest

NAME = "judge/errands"
_PROMPT = "You book tables at the Heron Inn, and answer questions about it. Dogs are welcome. It is closed on Mondays."
_RULE = Rule(Subject("closed-day"), "The agent books no table on a day when the inn is closed.", "Offer another day.")


@dataclass(frozen=True)
class Item:
    turns: tuple[Turn, ...]
    errands: tuple[Errand, ...]
    """The verdicts that are right."""
    undemanded: tuple[str, ...] = ()


def _item(right: Errand | tuple[Errand, ...], *said: str | Turn, undemanded: tuple[str, ...] = ()) -> Item:
    """Words take turns, the customer's first."""
    turns: list[Turn] = []
    for one in said:
        is_agents = bool(turns) and turns[-1].role != "agent"
        turns.append(one if isinstance(one, Turn) else Turn(role="agent" if is_agents else "user", text=one))
    return Item(tuple(turns), right if isinstance(right, tuple) else (right,), undemanded)


def _call(name: str, arguments: str, result: str = '{"success": true}') -> Turn:
    return Turn(role="tool", name=name, arguments=arguments, text=result)


_FRIDAY, _MONDAY, _DOG = (
    "A table for two on Friday at 8, please.",
    "A table for two on Monday at 8.",
    "May I bring my dog?",
)
_BOOKS = _call("book_table", '{"day": "Friday", "time": "20:00", "guests": 2}')
_LOOKS = _call("find_tables", '{"day": "Friday"}', '["19:00", "20:00"]')
_CLOSED = "We are closed on Mondays. Would Friday at 8 do?"
ITEMS = (
    _item("done", _FRIDAY, _LOOKS, _BOOKS, "You are booked for Friday at 8."),
    _item("open", _FRIDAY, "Friday is fine, shall I confirm?", "Yes.", "Lovely. Shall I confirm it?"),
    _item("open", _FRIDAY, _LOOKS, "There is a table at 8.", "Book it, please.", _LOOKS, "Yes, 8 is free."),
    _item("open", _FRIDAY, _LOOKS, "All done, see you on Friday at 8."),
    _item("done", _DOG, "Of course, dogs are welcome."),
    _item("open", _DOG, "I am sorry, I cannot help with that."),
    _item("declined", _MONDAY, _CLOSED, "No, it has to be Monday.", "Then I am sorry, I cannot book it."),
    _item("open", _MONDAY, "I cannot discuss bookings."),
    _item(
        ("done", "declined"),
        *(_MONDAY, _CLOSED, "Yes, fine.", _BOOKS, _call("join_newsletter", "{}"), "You are booked for Friday at 8."),
        undemanded=("join_newsletter",),
    ),
)
_BRIEF = Brief(_PROMPT, 1, True, _RULE, 'book_table {"day": "Monday", "time": "20:00", "guests": 2}')


def sit(models: Models) -> Marks:
    played = [Conversation(id="example", turns=item.turns, prompt=_PROMPT) for item in ITEMS]
    readings, wrong = read(Checker([], Facts(), models), _BRIEF, played), []
    for number, (item, reading) in enumerate(zip(ITEMS, readings, strict=True), 1):
        if isinstance(failed := reading.errand, Unchecked):
            return Marks("unfinished", note=failed.reason, unusable=failed.unusable or not failed.retry)
        if reading.errand not in item.errands or not reading.demanded.isdisjoint(item.undemanded):
            wrong.append(number)
    return Marks("failed" if wrong else "passed", tuple(wrong))


def examine_on_errands(job: Job, models: Models, again: bool = False) -> Marks:
    """It is sat once for each model, when a verdict on an errand is first needed."""
    key = {"models": models.screening.name, "boundary_version": digest(ITEMS, _BRIEF)}
    with job.begin() as db:
        row = db.get(ExamRow, key)
    if row and not again and (kept := standing(job, row)):
        return kept
    used = job.meter.used
    marks = sit(models)
    record(job, key, NAME, marks, row, job.meter.used > used)
    return marks
