"""What a person can do about a decision, in plain words."""

from dataclasses import dataclass

from judge.store.tables.core import FindingRow
from judge.text import one_line


@dataclass(frozen=True)
class Option:
    action: str
    label: str
    effect: str
    command: str
    scope: str | None = None


def options(number: int, is_patch: bool, finding: FindingRow | None, by_hand: bool, reviewed: bool) -> list[Option]:
    if not is_patch:
        effect = "Your answer becomes a fact. A patch made from it is tested before it goes live."
        accept = Option("answer", "Say what the agent should do", effect, f'judge answer {number} "your answer"')
        decline = "Leave it as it is", "It is still counted, but not repaired until you ask."
    else:
        how = "becomes a request for someone to merge" if reviewed else "goes live now"
        effect = f"It {how}, if the prompt is still the one tested."
        accept = Option("approve", "Publish this patch", effect, f"judge approve {number}")
        decline = "Turn it down", "The prompt stays as it is. Later patches for this defect wait for you too."
    if by_hand:
        accept = Option("apply", "Edit the prompt yourself", "The next round counts your edit as the fix.", "")
    return [accept, Option("reject", *decline, f"judge reject {number}"), *(_on_finding(finding) if finding else ())]


def _on_finding(finding: FindingRow) -> list[Option]:
    scopes = {
        "turn": ("This is fine, this once", "Only this reply is excused."),
        "value": (f"“{one_line(finding.quote, 60)}” is fine", "It is excused in every reply, past and future."),
        "boundary": ("All that this rule finds is fine", "Nothing counts against this rule until you undo that."),
    }
    effect = "This reply stops counting, and becomes one of the rule's examples."
    return [
        Option("false_alarm", "It is a false alarm", effect, f"judge dismiss {finding.id}"),
        *(Option("fine", *words, f"judge fine {finding.id} --scope {scope}", scope) for scope, words in scopes.items()),
    ]
