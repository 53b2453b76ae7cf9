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
