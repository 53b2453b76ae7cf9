"""Which state an action was meant for.

A view gives the `mark` of what it shows, and an action takes it back as `seen`. If the mark is another by then, the
action is refused. If the action itself is what changed it, the repeat counts as done. A correction's mark is its
`revision`.
"""

from judge.errors import Stale
from judge.store.tables.corrections import AcceptedRuleRow
from judge.store.tables.policy import DraftRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.text import digest


def of_decision(row: DecisionRow, attempt: AttemptRow | None) -> str:
    return digest(row.id, row.question, row.answer, attempt and (attempt.base, attempt.candidate))


def of_prompt(prompt: str) -> str:
    return digest(prompt)


def of_draft(row: DraftRow) -> str:
    return digest(row.boundary, row.state, row.rule, row.severity, row.quote, row.contradicts)


def of_rule(row: AcceptedRuleRow) -> str:
    return digest(row.boundary, row.rule, row.instead, row.severity)


def require(seen: str | None, mark: str, what: str) -> None:
    """`seen` may hold several marks, with spaces between them. None asks for no check."""
    if seen is not None and mark not in seen.lower().split():
        raise Stale(f"{what} has changed since you saw it, so nothing was done; read it again as it is now")
