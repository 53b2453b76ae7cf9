"""Who gets an agent's mail. Each owner has a copy of their own, and `email.to` shares one."""

import re
from collections.abc import Collection, Sequence

from boundaries.settings import SettingsError, read_text
from judge.config import Config
from judge.kinds.people import Role, mailbox

LIST = ""
"""As a mail's reader: `email.to`, as it stands when the mail leaves."""
NOBODY = "owner@localhost"


def of(config: Config, agent: str) -> list[str]:
    """Never none, since every publish is mailed."""
    owners = [person.email for person in config.owners_of(agent)]
    readers = owners + [LIST] * bool(_listed(config, agent, owners))
    return readers or [person.email for person in config.people if person.role is Role.ADMIN] or [LIST]


def addresses(config: Config, agent: str, reader: str, with_a_copy: Collection[str] = ()) -> tuple[str, ...]:
    """None once the reader is out of the config."""
    if reader != LIST:
        return (reader,) if reader in of(config, agent) else ()
    return _listed(config, agent, with_a_copy) if config.email else (NOBODY,)


def was_taken_out(config: Config, reader: str) -> bool:
    """By an edit that is not in force, perhaps because it is broken. So the file may not even be TOML."""
    try:
        text = read_text(config.path) if reader != LIST else config.text
    except SettingsError:
        return False
    return text != config.text and not re.search(rf"(?im)^[^#\n]*[\"'<]{re.escape(reader)}[\"'>]", text)


def see_everything(config: Config, to: Sequence[str]) -> bool:
    limited = {person.email for person in config.people if person.role is not Role.ADMIN}
    return bool(to) and limited.isdisjoint(map(mailbox, to))


def _listed(config: Config, agent: str, but: Collection[str]) -> tuple[str, ...]:
    """Being in `email.to` does not widen what one of the config's people may see."""
    left_out = {*but, *(person.email for person in config.people if not person.sees(agent))}
    return tuple(address for address in (config.email.to if config.email else ()) if mailbox(address) not in left_out)
