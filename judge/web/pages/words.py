"""The owner's words for the judge's states."""

from typing import NamedTuple, get_args

from boundaries.schema import Severity
from judge.diagnosis.taxonomy import MEANINGS
from judge.people.corrections.records import CorrectionState
from judge.records.states import AttemptState, DecisionState, Origin
from judge.store.tables.tasks import TaskKind, TaskState
from judge.views.health import State
from judge.views.standing import Standing
from judge.views.suite import FullRun, ListedRun


class Label(NamedTuple):
    text: str
    tone: str = ""


class Runnable(NamedTuple):
    title: str
    about: str
    button: str
    path: str
    results: str


FOR_YOU, FOR_AN_OWNER = Label("Waiting for you", "info"), Label("Waiting for an owner", "info")
DOTS = {
    "found": "Found",
    "happened_again": "Happened again",
    "waiting_for_you": "Waiting for you",
    "not_happened": "Did not happen",
    "no_occasion": "Nothing to learn",
    "unchecked": "Unchecked",
}
DEFECT = {
    Standing.FOUND: Label("Not fixed yet", "bad"),
    Standing.RETURNED: Label("Happened again", "warn"),
    Standing.TAKEN_BACK: Label("Fix removed", "warn"),
    Standing.NOT_LIVE: Label("Fix is not live", "bad"),
    Standing.WAITING: FOR_YOU,
    Standing.PENDING: Label("Waiting to be merged", "info"),
    Standing.STALLED: Label("Repair has stopped", "warn"),
    Standing.FIXED: Label("Fix is live, watching"),
    Standing.UNCHECKED: Label("Cannot tell yet", "warn"),
    Standing.QUIET: Label("Quiet, not solved"),
    Standing.DECLINED: Label("Left as it is"),
    Standing.DISMISSED: Label("Dismissed"),
    Standing.SOLVED: Label("Solved", "good"),
}
HEALTH = {
    State.IDLE: Label("Watching", "good"),
    State.WORKING: Label("In a round", "info"),
    "partial": Label("Some unchecked", "warn"),
    "silent": Label("Nothing to read", "warn"),
    State.BROKEN: Label("Has a problem", "bad"),
    State.STOPPED: Label("Not running", "bad"),
}
PUBLISH = {
    "auto": "Proved fixes go live by themselves.",
    "approve": "Every fix waits for your approval.",
    "never": "It is only watched. Nothing is published.",
}
FINDING = {
    "confirmed": Label("Confirmed", "bad"),
    "unreviewed": Label("Needs a look", "info"),
    "dismissed": Label("Dismissed"),
}
APPROVAL = {
    "published": Label("Published", "good"),
    "requested": Label("Waiting to be merged", "info"),
    "refused": Label("Not published", "warn"),
    "failed": Label("Failed", "bad"),
}
DECISION = {
    DecisionState.OPEN: FOR_YOU,
    DecisionState.ANSWERED: Label("Answered", "good"),
    DecisionState.APPROVED: Label("Approved", "good"),
    DecisionState.REJECTED: Label("Turned down"),
    DecisionState.WITHDRAWN: Label("Withdrawn"),
    DecisionState.RETRACTED: Label("Answer withdrawn"),
}
UNWRITTEN = Label("Approved, not live", "warn")
ATTEMPT = {
    AttemptState.TESTING: Label("Being tested", "info"),
    AttemptState.REFUSED: Label("Refused", "bad"),
    AttemptState.INCONCLUSIVE: Label("Inconclusive", "warn"),
    AttemptState.STALLED: Label("Stopped, with no verdict", "warn"),
    AttemptState.PASSED: Label("Passed, held back", "info"),
    AttemptState.WAITING: FOR_YOU,
    AttemptState.PUBLISHING: Label("Being published", "info"),
    AttemptState.PENDING: Label("Waiting to be merged", "info"),
    AttemptState.PUBLISHED: Label("Published", "good"),
    AttemptState.APPLIED: Label("Applied by a person", "good"),
    AttemptState.REJECTED: Label("Rejected"),
    AttemptState.SUPERSEDED: Label("Overtaken"),
}
ORIGINS = {
    Origin.INSTEAD: "From the rule’s own wording",
    Origin.ANSWER: "From your answer",
    Origin.EDIT: "From your own earlier edit",
    Origin.MODEL: "Written by a model that saw no customer’s words",
    Origin.MODEL_WITH_CONVERSATIONS: "Written by a model that read the conversations",
}
VERDICTS = {
    "proved": "Proved",
    "improved": "Improved",
    "unproved": "Not proved",
    "refused": "Refused",
    "inconclusive": "No verdict",
}
STAGES = {
    "patch checks": "Safe edit",
    "reproduce": "Fault replayed",
    "vanish": "Fault gone",
    "nothing new": "Nothing new broke",
    "still useful": "Still useful",
}
STAGE_RESULTS = {
    "passed": ("not_happened", "passed"),
    "partial": ("happened_again", "only in part"),
    "doubtful": ("happened_again", "thin evidence"),
    "failed": ("found", "failed"),
    "stopped": ("unchecked", "stopped"),
    "not_run": ("no_occasion", "not run"),
}
CASE_KINDS = {"cases": "Where it went wrong", "guards": "Where it already did well", "earlier": "From an earlier fix"}
SPEND = {
    "tokens": "tokens of the judge’s",
    "replays": "replays",
    "credits": "credits",
    "agent_requests": "requests of the agent’s own",
    "agent_tokens": "tokens of the agent’s own",
}
EXAM = {
    "passed": Label("Exam passed", "good"),
    "failed": Label("Exam failed", "bad"),
    "unfinished": Label("Exam still to come", "warn"),
    "unexamined": Label("No examples to examine"),
    "not_needed": Label("Needs no exam"),
    "no_model": Label("No model to review it", "warn"),
}
RESULT = {
    "failed": Label("Failed", "bad"),
    "lost": Label("Without a reply", "warn"),
    "unjudged": Label("Not judged", "warn"),
    "passed": Label("Passed", "good"),
    "set_aside": Label("Set aside"),
}
CORRECTION = {
    CorrectionState.OPEN: Label("Draft", "info"),
    CorrectionState.ACCEPTED: Label("Accepted", "good"),
    CorrectionState.REJECTED: Label("Rejected"),
}
TASKS = {
    TaskKind.ROUND: Runnable(
        "A round", "Checks the new conversations, and repairs what it can.", "Run a round now", "/rounds", "/"
    ),
    TaskKind.SUITE: Runnable(
        "The test suite",
        "Replays every case on the live prompt. It publishes nothing, and counts towards the daily caps.",
        "Run the suite",
        "/tasks/suite",
        "/suite",
    ),
    TaskKind.EXAM: Runnable(
        "The model’s exam",
        "Tests the model on each rule’s examples. The new marks replace the old.",
        "Set the exam again",
        "/tasks/exam",
        "/boundaries",
    ),
}
TASK = {
    TaskState.WAITING: Label("Waiting to start", "info"),
    TaskState.RUNNING: Label("Running", "info"),
    TaskState.DONE: Label("Ended"),
    TaskState.STOPPED: Label("Did not finish", "warn"),
}
CASE_ORIGINS = {
    "fix": "Added with a fix",
    "correction": "Made from a correction",
    "diagnosis": "Saved from a diagnosis",
    "import": "Imported",
}
DRAFTS = {
    "drafted": (
        "Not accepted yet",
        "These are checked already. Until you accept one, its fixes wait for your approval.",
    ),
    "accepted": ("Accepted", "These are checked and repaired like rules that you wrote."),
    "off": ("Switched off", "These are not checked."),
    "gone": ("Gone", "The words that these came from are gone, so they are not checked."),
}
SPEAKERS = {"user": "Customer", "agent": "Agent", "staff": "Staff", "tool": "Tool", "event": "Event"}
TARGETS = {
    "prompt": "the prompt",
    "tool_description": "a tool’s description",
    "tool_schema": "a tool’s parameters",
    "knowledge": "what the agent knows",
    "code": "the code behind the agent",
    "product_decision": "a decision of yours",
}
SEVERITIES = get_args(Severity)
CAUSES = {name: name.replace("_", " ") for name in MEANINGS if name != "none"}
SUBJECTS = {
    "decision": "/decisions",
    "defect": "/defects",
    "version": "/diary",
    "finding": "/findings",
    "correction": "/corrections",
}

# An address names one of these, and never carries the text: a link could otherwise make the page say anything.
DONE = {
    "answered": "Your answer is saved. The next round writes a fix from it, and tests that first.",
    "answer-corrected": "Your answer is corrected. Whatever was being tested on the old text starts again.",
    "answer-withdrawn": "Your answer is withdrawn. The judge asks again if it still needs one.",
    "approved": "Approved. The fix is live.",
    "rejected": "Turned down. Any later fix for this defect waits for your approval.",
    "restored": "Restored. Customers now meet that prompt.",
    "requested": "A request is open. The prompt changes once someone merges it.",
    "confirmed": "Confirmed. It counts as a real fault.",
    "false-alarm": "Marked a false alarm. It is now one of the rule’s examples.",
    "fine": "Remembered as fine. You can undo it under Decisions.",
    "undone": "Undone. What the checks said counts again.",
    "repair": "Noted. The next round tries a fix.",
    "linked": "Your edit now counts as the fix.",
    "paused": "Publishing is paused. Checks and tests go on.",
    "resumed": "Publishing has resumed.",
    "retried": "What was set aside is queued, and the next round tries it again.",
    "corrected": "The correction is saved. Read the draft, then accept it.",
    "saved": "The draft is saved.",
    "accepted": "Accepted. The next round checks this rule.",
    "dropped": "Rejected. It adds no rule and no test.",
    "adopted": "Accepted. This publishes no fix that already waits.",
    "reworded": "Saved and accepted. The next round checks it in your words.",
    "off": "Switched off. Its questions and fixes are withdrawn, at the latest when a running round ends.",
    "case-edited": "Saved. This is the case as it now stands, and the next round runs it.",
    "case-retired": "Retired. A defect of its own is closed, and its results are kept.",
    "rule-edited": "Saved. The next round checks the rule in these words.",
    "rule-retired": "Retired, with its cases. Their defects are closed, and no fix for them waits any longer.",
    "brought-back": "It is back, and counts again from the next round.",
    "case": "The test is in the suite, and the next round runs it.",
}


def tested(run: ListedRun | FullRun) -> str:
    if run.side == "candidate":
        return "a candidate prompt"
    return f"version {run.version}" if run.version else "the live prompt"
