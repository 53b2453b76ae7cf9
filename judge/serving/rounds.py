"""Each agent's rounds, apart from the others': a bounded number at once, and never two for one agent."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import structlog

log = structlog.get_logger()


class Rounds:
    def __init__(self, agents: Sequence[str], run: Callable[[str], None], at_once: int) -> None:
        self._agents, self._run = agents, run
        self._pool = ThreadPoolExecutor(at_once, "round")
        self._lock = threading.Lock()
        self._wanted: set[str] = set()
        self._under_way: set[str] = set()
        self._closed = False

    def request(self) -> None:
        """A round takes all that is new since the last, so the requests that an agent misses fold into one."""
        with self._lock:
            for agent in self._agents:
                if agent not in self._wanted and agent not in self._under_way and not self._closed:
                    self._pool.submit(self._work, agent)
                self._wanted.add(agent)

    def close(self) -> None:
        """Start no more, and wait for those under way."""
        with self._lock:
            self._closed = True
        self._pool.shutdown(cancel_futures=True)

    def _work(self, agent: str) -> None:
        with self._lock:
            self._wanted.remove(agent)
            self._under_way.add(agent)
        try:
            self._run(agent)
        except Exception:
            log.exception("round crashed", agent=agent)
        finally:
            with self._lock:
                self._under_way.remove(agent)
                # At the back of the line, so that a slow agent cannot keep a thread to itself.
                if agent in self._wanted and not self._closed:
                    self._pool.submit(self._work, agent)
