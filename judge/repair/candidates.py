"""Which patch to try next, or what to ask the owner when there is none."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.checking.checker import Checker
from judge.diagnosis import steering, tools
from judge.diagnosis.record import Diagnosis
from judge.models.configured import Models
from judge.records.cases import Failure
from judge.records.patch import Change, Patch, contains
from judge.records.states import AttemptState, Origin
from judge.records.subjects import Rule
from judge.repair import language, translating
from judge.repair.patcher import Brief, OwnerQuestion, outline, propose
from judge.replay.gate import ATTEMPTS
from judge.store.tables.repair import AttemptRow
from judge.wording import in_english

MOST_FIXES = 3
_MODELS = (Origin.MODEL, Origin.MODEL_WITH_CONVERSATIONS)
_NO_VERDICT = (AttemptState.SUPERSEDED, AttemptState.INCONCLUSIVE, AttemptState.STALLED)


@dataclass(frozen=True)
class Proposal:
    origin: Origin
    patch: Patch


@dataclass(frozen=True)
class Situation:
    rule: Rule
    base: str
    failures: Sequence[Failure]
    history: Sequence[AttemptRow]
    """All of the defect's attempts, oldest first."""
    counted_from: int
    fixes: int
    answer: str | None
    diagnosis: Diagnosis | None = None
    removed: Change | None = None
    """The fix, if it was taken out of the prompt."""
    asked_again: bool = False

    @property
    def current_fix(self) -> str:
        """The text of the judge's last fix, if the prompt still has it."""
        published = [attempt.patch.text for attempt in self.history if attempt.state is AttemptState.PUBLISHED]
        return published[-1] if published and published[-1] in self.base else ""

    @property
    def concluded(self) -> list[AttemptRow]:
        counted = (attempt for attempt in self.history if attempt.id > self.counted_from)
        return [a for a in counted if a.base == self.base and a.state in (AttemptState.REFUSED, AttemptState.REJECTED)]

    @property
    def settled(self) -> list[AttemptRow]:
        return [a for a in self.history if a.state in (AttemptState.PUBLISHED, AttemptState.REJECTED)]

    def is_new(self, patch: Patch) -> bool:
        return not any(patch.text.split() == a.patch.text.split() for a in (*self.concluded, *self.settled))


def next_candidate(situation: Situation, checker: Checker) -> Proposal | OwnerQuestion:
    """Raises ModelError when the model is needed and gives no usable answer."""
    again = _removed_fix(situation)
    if again and situation.asked_again:
        return again
    if situation.fixes >= MOST_FIXES:
        return OwnerQuestion(
            in_english(
                "It has come back after {fixes} fixes. What should the agent say or do instead?", fixes=situation.fixes
            )
        )
    if len(situation.concluded) >= ATTEMPTS:
        return OwnerQuestion(
            in_english(
                "{patches} patches were tried, and none will do. What should the agent say or do instead?",
                patches=ATTEMPTS,
            )
        )
    if unfinished := _unfinished(situation):
        return unfinished
    question = None if situation.answer else steering.beyond_the_prompt(situation.diagnosis)
    if question and not steering.is_settled_by(situation.rule, situation.diagnosis):
        return OwnerQuestion(question)
    # A model can work an answer into the prompt. Without one, the answer goes in as written.
    own = {
        Origin.ANSWER: None if checker.models else situation.answer,
        Origin.INSTEAD: None if situation.answer else situation.rule.instead,
    }
    for origin, written in own.items():
        text = written and _in_the_prompts_language(written, situation, checker.models)
        if text and not contains(situation.base, text) and situation.is_new(Patch(text=text)):
            return Proposal(origin, Patch(text=text, translates=written if written and text != written else ""))
    if question:
        return OwnerQuestion(question)
    if checker.models:
        # The last attempt is the one that may read the conversations.
        for origin in _MODELS[len(situation.concluded) == ATTEMPTS - 1 :]:
            shown, diagnosis = (
                (situation.failures, situation.diagnosis) if origin is Origin.MODEL_WITH_CONVERSATIONS else ((), None)
            )
            patch = propose(checker.models.patching, _brief(situation, checker), shown, diagnosis)
            if isinstance(patch, OwnerQuestion):
                return patch
            if situation.is_new(patch):
                return Proposal(origin, patch)
    return again or OwnerQuestion(in_english("There is no patch left to try. What should the agent say or do instead?"))


def _removed_fix(situation: Situation) -> Proposal | None:
    """The same fix, unless it has been refused or rejected on this prompt since it was asked for."""
    fix = situation.removed
    if not fix:
        return None
    live = (a for a in reversed(situation.history) if a.state in (AttemptState.PUBLISHED, AttemptState.APPLIED))
    own = Proposal(Origin.EDIT, Patch(text="\n".join(fix.added), replaces="\n".join(fix.removed)))
    same = next((Proposal(a.origin, a.patch) for a in live if fix.kept_in(a.candidate)), own)
    if any(attempt.patch.text == same.patch.text for attempt in situation.concluded):
        return None
    # The passage that it replaced may have gone with it.
    return same if same.patch.apply(situation.base) else Proposal(same.origin, Patch(text=same.patch.text))


def _in_the_prompts_language(text: str, situation: Situation, models: Models | None) -> str | None:
    """None if a shipped text has had its turn, in whatever wording."""
    if text not in translating.shipped():
        return text
    base = situation.base
    # It comes first, so any verdict on this prompt means that it was tried or passed over.
    if situation.concluded or contains(base, text) or any(a.origin is Origin.INSTEAD for a in situation.settled):
        return None
    if not models or translating.is_english(base):
        return text
    tried = (a for a in reversed(situation.history) if a.patch.translates == text)
    bought = next((a.patch.text for a in tried if language.of(a.base) == language.of(base)), None)
    return bought or translating.translate(models.patching, text, base)


def _unfinished(situation: Situation) -> Proposal | None:
    """A model's patch that got no lasting verdict is tested again before another is paid for."""
    last = situation.history[-1] if situation.history else None
    if not last or last.id <= situation.counted_from or last.state not in _NO_VERDICT:
        return None
    patch = last.patch
    usable = last.origin in _MODELS and patch.apply(situation.base) and situation.is_new(patch)
    return Proposal(last.origin, patch) if usable else None


def _brief(situation: Situation, checker: Checker) -> Brief:
    failures, diagnosis = situation.failures, situation.diagnosis
    declared = {name for failure in failures for name in tools.declared(failure.case.history)}
    boundary = situation.rule.boundary
    quoting = [(boundary and boundary.quote) or situation.rule.text, *(failure.reason for failure in failures)]
    return Brief(
        prompt=situation.base,
        rule=situation.rule,
        facts=checker.facts,
        current_fix=situation.current_fix,
        earlier=[
            (_text_of(attempt), fate)
            for attempt in situation.history
            if (fate := _fate(attempt, declared, situation.removed))
        ][-6:],
        failures=[outline(failure, declared) for failure in failures],
        broken=steering.sentences_broken(situation.base, diagnosis, quoting),
        cause=diagnosis.failure_category if diagnosis else None,
        diagnosed_tools=steering.tools_named(diagnosis, declared),
    )


def _text_of(attempt: AttemptRow) -> str:
    """A patch written from conversations may carry a customer's words, until a person has approved it."""
    is_safe = attempt.origin is not Origin.MODEL_WITH_CONVERSATIONS or attempt.state is AttemptState.PUBLISHED
    return attempt.patch.text if is_safe else "(not shown)"


def _fate(attempt: AttemptRow, declared: set[str], removed: Change | None) -> str | None:
    if attempt.state is AttemptState.PUBLISHED and removed and removed.kept_in(attempt.candidate):
        return "published, but the owner took it out"
    reason, tool = (attempt.verdict.reason, attempt.verdict.tool) if attempt.verdict else ("", None)
    # A name that only the logs have may be one that a customer made the agent call.
    reason = reason.replace(tool, "a tool") if tool and tool not in declared else reason
    return {
        AttemptState.PUBLISHED: "published, but the defect came back",
        AttemptState.REJECTED: "the owner rejected it",
        AttemptState.REFUSED: f"refused: {reason}",
    }.get(attempt.state)
