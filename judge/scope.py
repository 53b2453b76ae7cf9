"""What exists for one person. Every view and action finds its agents in the config, so theirs holds no others."""

from dataclasses import dataclass

from judge.config import Config
from judge.kinds.people import Person

FOR_AN_ADMIN = "the config needs an admin's attention, and publishing may wait for that"


@dataclass
class Scope:
    person: Person
    _last: tuple[Config, Config] | None = None

    def config(self, whole: Config) -> Config:
        if not self._last or self._last[0] is not whole:
            narrowed = {
                "agents": tuple(agent for agent in whole.agents if self.person.sees(agent.name)),
                "people": (self.person,),
                # The zone follows all the calendars, and a page must agree with the mail.
                "judge": whole.judge.model_copy(update={"timezone": str(whole.zone)}),
            }
            self._last = whole, whole.model_copy(update=narrowed)
        return self._last[1]

    def told(self, problem: str, whole: Config) -> str:
        """A problem that cites the config file may quote any part of it."""
        return FOR_AN_ADMIN if str(whole.path) in problem else problem
