"""Failures that a person can act on. They are shown as a message, never as a traceback."""


class JudgeError(Exception):
    """Says what went wrong, where, and how to mend it."""


class Busy(JudgeError):
    """Another process holds the agent's lock."""


class Stopping(Exception):
    """The daemon was asked to stop, and the round has reached a safe point."""
