"""The prompts in the config's files, which show where a log has its secrets before any round has read them."""

from contextlib import suppress

from boundaries.settings import SettingsError, read_text
from judge.config import Config


def live_prompts(config: Config) -> list[str]:
    prompts = []
    for path in filter(None, (getattr(agent.platform, "path", None) for agent in config.agents)):
        with suppress(SettingsError):
            prompts.append(read_text(path))
    return prompts


def known_prompts(config: Config) -> list[str]:
    """With those of a hosted platform or a repository, as the rounds have stored them."""
    live = live_prompts(config)
    if len(live) == sum(bool(agent.platform) for agent in config.agents):
        return live
    # The database takes a while to load, which other runs are spared.
    from judge.store import queries
    from judge.store.database import existing_store

    with existing_store(config.judge.data_dir, config.judge.database) as store:
        if not store:
            return live
        with store.begin() as db:
            return [entry.prompt for agent in config.agents for entry in queries.diary(db, agent.name)] + live
