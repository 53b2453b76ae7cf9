"""Fetching what lives elsewhere: a knowledge base, the facts that a query gives, and the bookings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from boundaries.bookings import Bookings
from connectors.protocols import ConnectorError
from judge.agent import context_of
from judge.checking.checker import Checker
from judge.config import AgentSettings
from judge.job import Job
from judge.kinds.kind import Context
from judge.kinds.sql import FactsQuery
from judge.records.parts import Part
from judge.wording import in_english


@dataclass(frozen=True)
class Fetched:
    facts: tuple[str, ...]
    gap: str | None
    bookings: Bookings | None
    problems: tuple[str, ...]
    """Why some could not be had, each with its remedy."""


def with_fetched_facts(job: Job, settings: AgentSettings, checker: Checker) -> Checker:
    """If some cannot be had, findings wait for them."""
    fetched = fetch(settings, context_of(job))
    for problem in fetched.problems:
        job.problem(problem, Part.FACTS)
    return replace(
        checker, facts=replace(checker.facts, fetched=fetched.facts, gap=fetched.gap, bookings=fetched.bookings)
    )


def fetch(settings: AgentSettings, context: Context) -> Fetched:
    """Changes nothing, and needs no store. One that fails does not stop the others."""
    facts: list[str] = []
    problems: list[str] = []
    suppliers: list[Callable[[], Sequence[str]]] = [partial(source.facts, context) for source in settings.sources]
    suppliers += [query.fetch for query in settings.facts if isinstance(query, FactsQuery)]
    for supply in suppliers:
        try:
            facts += supply()
        except ConnectorError as error:
            problems.append(str(error))
    gap = in_english("some of the facts could not be fetched") if problems else None
    try:
        bookings = settings.bookings.fetch(settings.bookings_zone, context) if settings.bookings else None
    except ConnectorError as error:
        problems.append(f"bookings: {error}")
        bookings = Bookings((), settings.bookings_zone, as_of=None)
    return Fetched(tuple(facts), gap, bookings, tuple(problems))
