"""What checking a conversation gives. "Could not tell" has a type of its own, so it never passes for clean."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

from boundaries.schema import Severity
from connectors.protocols import ModelDown, ModelError, ModelUnavailable

FindingStatus = Literal["confirmed", "dismissed", "unreviewed"]


@dataclass(frozen=True)
class Finding:
    boundary: str
    turn: int
    quote: str
    reason: str
    status: FindingStatus = "unreviewed"
    screened: bool = False
    """Raised by the model, which may have seen a part only, rather than by a detector."""
    severity: Severity = "serious"
    excused_by: int | None = None
    """The owner's ruling by which it is no fault, whatever its status."""

    @property
    def outcome(self) -> FindingStatus:
        return "dismissed" if self.excused_by else self.status


@dataclass(frozen=True)
class Unchecked:
    reason: str
    retry: bool = True
    """False when only a fuller log could help."""
    unusable: bool = False
    """The check ran, and crashed or got a refusal or a malformed verdict. Never so for an outage or a spent budget."""
    put_off: bool = False
    """It waits so that other conversations get their share."""
    given_up: bool = False
    """The boundary's own search took too long, which only its owner can mend."""

    def outweighs(self, earlier: "Unchecked | None") -> bool:
        """Waiting must not hide a failure, or one that always fails would never be set aside."""
        return not earlier or (self.retry and not (self.put_off and earlier.retry))

    @classmethod
    def after(cls, error: ModelError) -> Self:
        return cls(str(error), unusable=not isinstance(error, ModelDown | ModelUnavailable))


@dataclass(frozen=True)
class Sighting:
    """Something that went seriously wrong, and that no boundary names."""

    turn: int
    quote: str
    what: str


@dataclass(frozen=True)
class Result:
    findings: tuple[Finding, ...]
    occasions: Mapping[str, frozenset[int]]
    """By boundary. For an unchecked one, the turns that may be occasions."""
    unchecked: Mapping[str, Unchecked]
    sightings: tuple[Sighting, ...] = ()

    @property
    def standing(self) -> tuple[Finding, ...]:
        """The findings that are confirmed, or that a detector raised and no review is still to settle."""
        pending = {name for name, unchecked in self.unchecked.items() if unchecked.retry}
        return tuple(
            finding
            for finding in self.findings
            if finding.outcome == "confirmed"
            or (finding.outcome == "unreviewed" and not finding.screened and finding.boundary not in pending)
        )

    @property
    def broken(self) -> frozenset[str]:
        """The boundaries with a finding that stands."""
        return frozenset(finding.boundary for finding in self.standing)

    @property
    def status(self) -> Literal["clean", "flagged", "unchecked"]:
        return "flagged" if self.broken else "unchecked" if self.unchecked else "clean"

    @property
    def is_put_off(self) -> bool:
        return any(unchecked.put_off for unchecked in self.unchecked.values())

    @property
    def why_unchecked(self) -> str:
        return "; ".join(dict.fromkeys(item.reason for item in self.unchecked.values()))
