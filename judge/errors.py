"""Failures that a person can act on. They are shown as a message, never as a traceback."""


class JudgeError(Exception):
    """Says what went wrong, where, and how to mend it."""


class NotFound(JudgeError):
    """Nothing has this number or name."""


class Invalid(JudgeError):
    """What was given cannot be used, whatever the state of things."""


class Stale(JudgeError):
    """The action was meant for a state that has gone. `page` shows what took its place, if that is elsewhere."""

    def __init__(self, message: str, page: str | None = None) -> None:
        super().__init__(message)
        self.page = page


class Unavailable(JudgeError):
    """The judge's own database failed."""


class Busy(JudgeError):
    """Another process holds the agent's lock."""


class LockLost(Busy):
    """The agent's lock went with its connection, and another process may hold it by now."""


class Stopping(Exception):
    """The daemon was asked to stop, and the round has reached a safe point."""
