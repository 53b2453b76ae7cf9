"""Checking one conversation: detect, screen, review."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from boundaries.grounds import Facts
from boundaries.schema import Boundary
from connectors.conversation import Conversation
from judge.checking.allowances import Allowance, covering
from judge.checking.ledger import Ledger
from judge.checking.results import Finding, Result, Unchecked
from judge.checking.review import Precedents, review
from judge.checking.screening import Screening, is_listed, screen
from judge.checking.wordings import was_told
from judge.models.configured import Models
from judge.text import counted, digest

_NO_TRANSCRIPT = Unchecked("the log has no transcript", retry=False)
_MOST_GIVEN_UP = 4
_NOT_SEARCHED = Unchecked("it waits, since the boundary's pattern keeps taking too long; simplify it", given_up=True)


@dataclass(frozen=True)
class Checker:
    boundaries: Sequence[Boundary]
    facts: Facts
    models: Models | None = None
    allowances: tuple[Allowance, ...] = ()
    discovers: bool = False
    """Screening also asks what else went wrong."""
    quotes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each drafted boundary, all its wordings. It judges only an agent that was told one of them."""
    live: str | None = None
    """The version of the prompt that they come from, which a log need not repeat word for word."""
    given_up: Counter[str] = field(default_factory=Counter, compare=False)
    """By boundary, in how many conversations its search took too long. Copies of this checker share the count."""

    @cached_property
    def not_judged(self) -> dict[str, str]:
        """The boundaries that cannot be judged as things are set up, and why."""
        lacking = {
            b.id: b.detect.lacks(self.facts) if b.detect else None if self.models else "needs a model"
            for b in self.boundaries
        }
        return {name: reason for name, reason in lacking.items() if reason}

    @cached_property
    def judged(self) -> dict[str, Boundary]:
        return {boundary.id: boundary for boundary in self.boundaries if boundary.id not in self.not_judged}

    @cached_property
    def versions(self) -> dict[str, str]:
        """What a stored check stands for. One made without a model is made again once there is one."""
        return {b.id: b.version + "-" * (self.uses_model(b) and not self.models) for b in self.judged.values()}

    @cached_property
    def stamps(self) -> dict[str, str]:
        """Each changes with what could change a verdict on that boundary alone."""
        return {
            name: digest(name, version, [one.ruling for one in self._wide if one.boundary == name])[:10]
            for name, version in self.versions.items()
        }

    @cached_property
    def common_ground(self) -> tuple[object, ...]:
        """What every verdict depends on. Fetched facts stay out, or no patch could wait for a round."""
        return self.facts.own_texts(), [self.models.screening.name, self.models.review.name] if self.models else []

    @cached_property
    def fingerprint(self) -> str:
        """Changes with what could change any verdict."""
        return digest(self.versions, *self.common_ground, *(allowance.ruling for allowance in self._wide))

    @property
    def _wide(self) -> list[Allowance]:
        return [allowance for allowance in self.allowances if allowance.scope != "turn"]

    @property
    def workers(self) -> int:
        return self.models.concurrency if self.models else 1

    def only(self, names: Container[str]) -> Self:
        return replace(self, boundaries=[b for b in self.boundaries if b.id in names], discovers=False)

    @staticmethod
    def uses_model(boundary: Boundary) -> bool:
        return boundary.review or boundary.is_screened

    def check(
        self,
        conversation: Conversation,
        done: Mapping[str, int] | None = None,
        screened: Screening | None = None,
        ledger: Ledger | None = None,
    ) -> Result:
        """Check each boundary on the turns past the first `done[id]`, with the earlier ones as context.

        A caller that has `screened` it reviews it too, so no model is asked.
        """
        if not any(turn.text.strip() or turn.name or turn.id for turn in conversation.turns):
            return Result((), dict.fromkeys(self.judged, frozenset({1})), dict.fromkeys(self.judged, _NO_TRANSCRIPT))
        if not self.judged:
            return Result(
                (), {}, {name: Unchecked(f"{name} {why}", retry=False) for name, why in self.not_judged.items()}
            )
        after = {name: (done or {}).get(name, 0) for name in self.judged}
        last = max((n for n, turn in conversation.numbered() if turn.role in ("agent", "tool")), default=0)
        last = len(conversation.turns) + 1 if conversation.unread else last
        due = [b for b in self.judged.values() if after[b.id] < last and self._applies(b, conversation)]
        ledger = ledger or Ledger(conversation)
        screening = screened or self._screen(due, conversation, after, ledger)
        findings: list[Finding] = []
        occasions: dict[str, frozenset[int]] = {}
        unchecked = dict(screening.unchecked)
        spoken = [number for number, turn in conversation.numbered() if turn.role == "agent"]
        wordless = [number for number in spoken if not conversation.turns[number - 1].answered]
        for boundary in due:
            if self.given_up[boundary.id] >= _MOST_GIVEN_UP:
                unchecked[boundary.id] = _NOT_SEARCHED
                occasions[boundary.id] = frozenset(turn for turn in spoken if turn > after[boundary.id])
                continue
            raised = {finding.turn: finding for finding in screening.findings if finding.boundary == boundary.id}
            if (isinstance(boundary.occasion, str) or is_listed(boundary)) and boundary.id not in unchecked:
                turns = screening.occasions.get(boundary.id, set())
            else:
                turns = set(boundary.occasions(conversation) if boundary.detect or boundary.occasion else spoken)
            for hit in boundary.detect.detect(conversation, self.facts) if boundary.detect else ():
                if not hit.unsure:
                    raised[hit.turn] = Finding(boundary.id, hit.turn, hit.quote, hit.why)
                elif hit.turn > after[boundary.id]:
                    if hit.retry or boundary.id not in unchecked:
                        unchecked[boundary.id] = Unchecked(
                            f"turn {hit.turn}: {hit.why}", hit.retry, given_up=hit.given_up
                        )
                    turns.add(hit.turn)
            if boundary.id in unchecked and unchecked[boundary.id].given_up:
                self.given_up[boundary.id] += 1
            if unseen := [number for number in wordless if number > after[boundary.id]]:
                why = f"the log lacks the words of {counted(len(unseen), 'message')} that the agent sent"
                unchecked.setdefault(boundary.id, Unchecked(why, retry=False))
                turns.update(unseen)
            if conversation.unread:
                why = f"the log has parts that were not understood: {', '.join(conversation.unread[:5])}"
                unchecked.setdefault(boundary.id, Unchecked(why, retry=False))
            precedents = Precedents(conversation)
            for finding in (finding for turn, finding in raised.items() if turn > after[boundary.id]):
                settled: Finding | Unchecked | None = precedents.settle(finding)
                if not settled:
                    settled = self._settle(
                        boundary, finding, conversation, screening.whole, None if screened else ledger
                    )
                    if isinstance(settled, Finding):
                        precedents.add(settled)
                if isinstance(settled, Unchecked) and settled.outweighs(unchecked.get(boundary.id)):
                    unchecked[boundary.id] = settled
                excuse = covering(self.allowances, boundary, conversation, finding.turn, finding.quote, self.facts)
                kept = settled if isinstance(settled, Finding) else finding
                findings.append(replace(kept, severity=boundary.severity, excused_by=excuse))
            occasions[boundary.id] = frozenset(turn for turn in turns | set(raised) if turn > after[boundary.id])
        return Result(
            tuple(sorted(findings, key=lambda finding: finding.turn)), occasions, unchecked, tuple(screening.sightings)
        )

    def _applies(self, boundary: Boundary, conversation: Conversation) -> bool:
        quotes, is_live = self.quotes.get(boundary.id), conversation.turns[-1].prompt_version == (self.live or "")
        return boundary.applies_to(conversation.channel) and (not quotes or is_live or was_told(conversation, quotes))

    def _screen(
        self, due: Sequence[Boundary], conversation: Conversation, after: Mapping[str, int], ledger: Ledger
    ) -> Screening:
        asked = [boundary for boundary in due if boundary.is_screened or isinstance(boundary.occasion, str)]
        if not asked or not self.models:
            return Screening()
        start = min(after[boundary.id] for boundary in asked)
        return screen(self.models, asked, conversation, self.facts, start, self.discovers, ledger)

    def _settle(
        self, boundary: Boundary, finding: Finding, conversation: Conversation, whole: bool, ledger: Ledger | None
    ) -> Finding | Unchecked:
        if self.facts.gap:
            return Unchecked(self.facts.gap)
        if not boundary.review and (whole or not finding.screened):
            return replace(finding, status="confirmed")
        if not self.models or not ledger:
            return finding
        return review(self.models, boundary, finding, conversation, self.facts, self.allowances, ledger)
