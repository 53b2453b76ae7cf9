"""What is drawn from a correction. It changes nothing until a person accepts it."""

import re
from collections.abc import Mapping
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, StringConstraints, model_validator

from boundaries.schema import Severity
from boundaries.settings import AnyCase, OneOrMore, Settings, SettingsError, validate
from judge.diagnosis.record import Target
from judge.diagnosis.taxonomy import Category
from judge.errors import Invalid
from judge.text import printable

RELATED_CASES, MOST_BEHAVIOURS = 3, 8
S = TypeVar("S", bound=Settings)


def _as_name(written: object) -> object:
    return re.sub(r"[\s-]+", "_", written.strip().lower()) if isinstance(written, str) else written


def _few(behaviours: tuple[str, ...]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(filter(None, behaviours)))
    if len(distinct) > MOST_BEHAVIOURS:
        raise ValueError(f"there are more than {MOST_BEHAVIOURS}; keep those that matter most")
    return distinct


Sentence = Annotated[str, StringConstraints(strip_whitespace=True, max_length=600), AfterValidator(printable)]
Message = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000), AfterValidator(printable)
]
Behaviours = Annotated[tuple[Sentence, ...], OneOrMore, AfterValidator(_few)]


def as_typed(kind: type[S], fields: Mapping[str, object], where: str) -> S:
    """A mistake in these is the person's, and not in a file of the judge's."""
    try:
        return validate(kind, fields, where)
    except SettingsError as error:
        raise Invalid(str(error)) from None


class Related(Settings):
    """Another situation that calls for the same rule."""

    name: Sentence = ""
    """What sets its risk apart, in a few words."""
    task: Message
    behaviours: Behaviours = ()


class Draft(Settings):
    name: Sentence = ""
    rule: Sentence = ""
    behaviours: Behaviours = ()
    """What a good reply to the original task does."""
    instead: Sentence = ""
    layer: Annotated[Target, BeforeValidator(_as_name)] = "prompt"
    cause: Annotated[Category, BeforeValidator(_as_name)] = "unknown"
    severity: Annotated[Severity, AnyCase] = "serious"
    related: tuple[Related, ...] = ()

    @model_validator(mode="after")
    def _is_a_fault(self) -> Self:
        if self.cause == "none":
            raise ValueError("cause: a corrected reply has a fault; name it, or write 'unknown'")
        if len(self.related) > RELATED_CASES:
            raise ValueError(f"related: there are more than {RELATED_CASES} cases; drop one")
        return self


class Typed(Settings):
    """A correction as a person gives it."""

    task: Message
    reply: Message
    correction: Message


class Sample(Typed):
    draft: Draft
