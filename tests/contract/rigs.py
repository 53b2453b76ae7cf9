"""What the contract suite needs from each kind: `sources/KIND.py` or `platforms/KIND.py`, with a class `Rig`.

A rig sets up its kind's stand-in, and changes it as the vendor or the owner would. It never calls the connector.
"""

from contextlib import ExitStack
from datetime import UTC, datetime
from importlib import import_module
from types import MappingProxyType

from pydantic import TypeAdapter

from judge.kinds.kind import Context
from judge.kinds.registry import AnyPlatform, AnySource
from tests.standins.loopback import Response

NOW = datetime(2026, 9, 14, 12, tzinfo=UTC)
FAULTS = {"outage": 503, "rate limit": 429, "wrong key": 401, "hang-up": None}


def rig_of(side, kind):
    return import_module(f"tests.contract.{side}.{kind.replace('-', '_')}").Rig


class _Rig(ExitStack):
    cannot = MappingProxyType({})
    """The points that cannot apply to this kind, each with the reason."""
    slow = False
    """It starts a server or programs, so it is left to `make test-slow`."""
    keys = MappingProxyType({})
    """Its table in the config, without `kind`."""

    def __init__(self, kind, folder, patch, fixture):
        super().__init__()
        self.kind, self.folder, self.patch, self.fixture = kind, folder, patch, fixture
        self.now, self.secrets = NOW, []
        self.requests, self._failing, self._fault = 0, range(0), None

    def set_up(self):
        raise NotImplementedError

    def secret(self, variable, value):
        self.patch.setenv(variable, value)
        self.secrets.append(value)

    def serve(self, server, knows_every_secret=True):
        """Starts a `Loopback`, whose requests are then counted and can be made to fail."""
        route = server.route

        def routed(method, path, headers, body):
            if not self.is_refused():
                return route(method, path, headers, body)
            status = FAULTS[self._fault]
            # Servers and proxies do echo what they were sent.
            echo = {"error": {"message": f"Refused {list(headers.values())} {self.secrets * knows_every_secret}"}}
            return Response(status or 200, echo, hang_up=not status)

        server.route = routed
        return self.enter_context(server)

    def is_refused(self):
        """Counts one request. A stand-in that is no `Loopback` asks this wherever it can fail."""
        self.requests += 1
        return self.requests in self._failing

    def fail(self, fault, after=0, times=10**9):
        self._fault, self._failing = fault, range(self.requests + after + 1, self.requests + after + 1 + times)

    def recover(self):
        self._failing = range(0)

    def context(self):
        return Context("reception", lambda: self.now)

    def open(self):
        table = {"kind": self.kind, **self.keys}
        return self._any.validate_python(table, context={"folder": self.folder}).open(self.context())


class SourceRig(_Rig):
    _any = TypeAdapter(AnySource)
    points = (*FAULTS, "late", "backdated")
    many = 5
    """So many conversations fill several pages and several batches."""

    def add(self, number, question, answer, at):
        """A finished conversation, with a customer of its own."""
        raise NotImplementedError

    def begin(self, number, question, answer, at):
        """One whose answer cannot be read yet. Gives the function that delivers it, still dated `at`."""
        raise NotImplementedError

    def holds(self):
        """All that the stand-in keeps."""
        raise NotImplementedError


class PlatformRig(_Rig):
    _any = TypeAdapter(AnyPlatform)
    points = (*FAULTS, "write")
    tool = "book_visit"
    """A tool that the live agent has."""

    def prompt(self):
        """The one that customers meet."""
        raise NotImplementedError

    def edit(self, prompt):
        """As the owner would."""
        raise NotImplementedError

    def holds(self):
        """All that is live or is the owner's, but for the prompt and the marks of its version."""
        raise NotImplementedError

    def change_model(self):
        raise NotImplementedError

    def answer(self, script):
        """The test copy says `script(prompt, the last message's text)`: words, or a tool's (name, arguments)."""
        raise NotImplementedError

    def accept(self):
        """What a person does to make a write live, where one is needed."""

    def leftovers(self):
        """What replays have made on the platform and is still there."""
        return []
