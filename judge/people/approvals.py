"""Approving several patches in one action. Each goes its own way, as if it had been approved alone."""

from collections.abc import Sequence
from typing import Literal

import structlog

from boundaries.settings import SettingsError
from connectors.conversation import Record
from connectors.protocols import ConnectorError
from judge.agent import Judge
from judge.errors import JudgeError, NotFound, Unavailable
from judge.people import decisions
from judge.people.access import agent_of
from judge.store.tables.repair import DecisionRow

log = structlog.get_logger()

MOST = 200


class Approval(Record):
    decision: int
    agent: str | None = None
    result: Literal["published", "requested", "refused", "failed"]
    detail: str | None = None
    """Why it is not live."""
    url: str | None = None
    """Where it waits for review."""

    @property
    def is_done(self) -> bool:
        return self.result in ("published", "requested")


def approve_each(judge: Judge, numbers: Sequence[int], by: str, seen: str | None) -> list[Approval]:
    """`seen` holds the marks of them all. Raises NotFound only if there is none of them."""
    approvals = [_approve(judge, number, by, seen) for number in dict.fromkeys(numbers)]
    if approvals and all(one.result == "refused" and not one.agent for one in approvals):
        raise NotFound(approvals[0].detail)
    return approvals


def _approve(judge: Judge, number: int, by: str, seen: str | None) -> Approval:
    agent = None
    try:
        agent = agent_of(judge, DecisionRow, number).name
        request = decisions.approve(judge, number, by, seen)
    except (ConnectorError, SettingsError, Unavailable) as error:
        return Approval(decision=number, agent=agent, result="failed", detail=judge.told(str(error)))
    except JudgeError as error:
        return Approval(decision=number, agent=agent, result="refused", detail=judge.told(str(error)))
    except Exception as error:
        log.exception("approval crashed", decision=number)
        detail = f"it crashed with {type(error).__name__}; please report this"
        return Approval(decision=number, agent=agent, result="failed", detail=detail)
    if request:
        return Approval(decision=number, agent=agent, result="requested", url=request.url)
    return Approval(decision=number, agent=agent, result="published")
