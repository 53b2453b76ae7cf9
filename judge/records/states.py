"""The lives of attempts, decisions and defects. Each has its transitions in one function."""

from enum import StrEnum, auto

from judge.errors import JudgeError


class AttemptState(StrEnum):
    TESTING = auto()
    REFUSED = auto()
    INCONCLUSIVE = auto()
    """Too many replays were lost. The next round starts another attempt."""
    STALLED = auto()
    """It got nowhere, and another attempt would only spend more."""
    PASSED = auto()
    WAITING = auto()
    PUBLISHING = auto()
    PENDING = auto()
    """It waits for review on the platform, as a pull request does."""
    PUBLISHED = auto()
    APPLIED = auto()
    """A person put the patch in themselves."""
    REJECTED = auto()
    SUPERSEDED = auto()

    def to(self, new: "AttemptState") -> "AttemptState":
        s = AttemptState
        allowed = {
            s.TESTING: (s.REFUSED, s.INCONCLUSIVE, s.STALLED, s.PASSED, s.REJECTED, s.APPLIED, s.SUPERSEDED),
            s.STALLED: (s.SUPERSEDED,),
            s.PASSED: (s.WAITING, s.PUBLISHING, s.REJECTED, s.TESTING, s.APPLIED, s.SUPERSEDED),
            s.WAITING: (s.PUBLISHING, s.REJECTED, s.TESTING, s.APPLIED, s.SUPERSEDED),
            s.PUBLISHING: (s.PUBLISHED, s.PENDING, s.PASSED, s.REJECTED, s.SUPERSEDED),
            s.PENDING: (s.PUBLISHED, s.REJECTED, s.TESTING, s.APPLIED, s.SUPERSEDED),
        }
        if new not in allowed.get(self, ()):
            raise JudgeError(f"the patch is {self} by now, so it cannot become {new}; see `judge decisions`")
        return new


UNDER_WAY = (AttemptState.TESTING, AttemptState.PASSED, AttemptState.WAITING, AttemptState.PENDING)
"""Events may still overtake these."""


class RequestState(StrEnum):
    OPEN = auto()
    WITHDRAWING = auto()
    """The judge is closing it, which must not pass for a person's rejection."""
    WITHDRAWN = auto()
    ACCEPTED = auto()
    DECLINED = auto()

    def to(self, new: "RequestState") -> "RequestState":
        if self not in (RequestState.OPEN, RequestState.WITHDRAWING) or new is RequestState.OPEN:
            raise JudgeError(f"the request is {self} by now, so it cannot become {new}")
        return new


class Origin(StrEnum):
    """Who wrote a patch, and what they saw. The values are stored, and printed by the API."""

    INSTEAD = "instead"
    ANSWER = "answer"
    EDIT = "edit"
    """A person's own fix, which was removed and is asked for again."""
    MODEL = "blind"
    MODEL_WITH_CONVERSATIONS = "informed"


class DecisionState(StrEnum):
    OPEN = auto()
    ANSWERED = auto()
    APPROVED = auto()
    REJECTED = auto()
    WITHDRAWN = auto()
    RETRACTED = auto()
    """A person took the answer back."""

    def to(self, new: "DecisionState") -> "DecisionState":
        """What the judge withdrew, it may ask again. An approval is final only once its patch is live."""
        s = DecisionState
        allowed = {
            s.OPEN: (s.ANSWERED, s.APPROVED, s.REJECTED, s.WITHDRAWN),
            s.ANSWERED: (s.RETRACTED,),
            s.APPROVED: (s.OPEN, s.WITHDRAWN),
            s.WITHDRAWN: (s.OPEN,),
        }
        if new not in allowed.get(self, ()):
            raise JudgeError(f"the decision is already {self}; `judge decisions` lists the open ones")
        return new


class DefectState(StrEnum):
    """No event sets it. `tracking/state.py` derives it from what is stored."""

    OPEN = auto()
    """It has no fix on the prompt, or has been seen since."""
    FIXED = auto()
    SOLVED = auto()
    DISMISSED = auto()
    """It was closed because nothing shows it any longer or its rule is gone, and not by a fix."""

    @property
    def is_closed(self) -> bool:
        return self in (DefectState.SOLVED, DefectState.DISMISSED)


class DraftState(StrEnum):
    """Of a boundary that the judge has drafted. A person may move it between the last two at any time."""

    PROPOSED = auto()
    """It was discovered, and is not checked."""
    DRAFTED = auto()
    """It comes from the prompt, and is checked. Its patches wait for approval."""
    ACCEPTED = auto()
    OFF = auto()
