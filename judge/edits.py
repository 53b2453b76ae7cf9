"""Following edits of the config while the judge runs. A broken one leaves the last good config in use."""

import threading
from collections.abc import Callable
from pathlib import Path

import structlog

from boundaries.settings import SettingsError, read_text, read_toml
from judge.config import AgentSettings, Config, read_config
from judge.kinds.people import Person, readable

log = structlog.get_logger()

_NEED_A_RESTART = {
    "judge": ("data_dir", "database_url", "database_url_env", "agents_at_once"),
    "web": ("host", "port", "url", "proxies"),
}


class Edits:
    """One for a process, shared by its rounds and its web server."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.last_good: Config | None = None
        """None until the file is edited."""
        self.mistake: str | None = None
        self.restart_for: list[str] = []
        """Keys whose new values are not in use."""
        self.in_doubt: frozenset[Person] = frozenset()
        """People whom a broken edit may have been meant to change or take out."""

    def reread(self, first: Config, check: Callable[[Config, AgentSettings], None]) -> None:
        """`check` raises SettingsError for a new or changed agent that could not be opened."""
        with self._lock:
            config, mistake = self.last_good or first, None
            try:
                if read_text(config.path) != config.text:
                    self._take(read_config(config.path, after=config), config, check)
            except SettingsError as error:
                mistake = str(error)
            if mistake and mistake != self.mistake:
                log.error("the config is broken, so the last good one stays in use", problem=mistake)
            self.mistake = mistake
            self.in_doubt = frozenset(config.people) - _people_in(config.path) if mistake else frozenset()

    def _take(self, new: Config, old: Config, check: Callable[[Config, AgentSettings], None]) -> None:
        for agent in new.agents:
            if agent not in old.agents or new.model != old.model:
                check(new, agent)
        tables, waiting = {}, []
        for name, keys in _NEED_A_RESTART.items():
            running, written = ({key: getattr(getattr(config, name), key) for key in keys} for config in (old, new))
            waiting += [f"{name}.{key}" for key in keys if running[key] != written[key]]
            tables[name] = getattr(new, name).model_copy(update=running)
        self.last_good, self.restart_for = new.model_copy(update=tables), waiting
        log.info("the config was read again", needs_a_restart=waiting)


def _people_in(path: Path) -> set[Person]:
    try:
        return readable(read_toml(path))
    except SettingsError:
        return set()
