"""The people of the config, and which agents each may see and decide for."""

from collections import Counter
from contextlib import suppress
from email.utils import parseaddr
from enum import StrEnum, auto
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ValidationError, model_validator

from boundaries.settings import AnyCase, Settings, Texts
from judge.kinds.fields import Address


class Role(StrEnum):
    ADMIN = auto()
    OWNER = auto()
    VIEWER = auto()


def mailbox(address: str) -> str:
    """The same for every way to write it."""
    return parseaddr(address)[1].lower()


class Person(Settings):
    email: Annotated[Address, AfterValidator(mailbox)]
    role: Annotated[Role, AnyCase]
    agents: Texts = ()

    @model_validator(mode="after")
    def _has_agents(self) -> Self:
        if self.role is not Role.ADMIN and not self.agents:
            raise ValueError(f'agents: missing; list those of this {self.role}, as in agents = ["reception"]')
        return self

    def sees(self, agent: str) -> bool:
        return self.role is Role.ADMIN or agent in self.agents

    def decides_for(self, agent: str) -> bool:
        return self.role is not Role.VIEWER and self.sees(agent)


def readable(config: dict[str, Any]) -> set[Person]:
    """Those of a config that has a mistake somewhere. Someone who is there twice is left out."""
    tables = next((value for key, value in config.items() if key.lower() == "people"), None)
    people = []
    for table in tables if isinstance(tables, list) else ():
        with suppress(ValidationError):
            people.append(Person.model_validate(table))
    times = Counter(person.email for person in people)
    return {person for person in people if times[person.email] == 1}
