"""What the API's routes share: how a body is read, and the shape of an answer."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field, field_validator

from judge.agent import Judge
from judge.errors import Invalid
from judge.views.common import LAST_PAGE, names

Number = Annotated[int, Field(ge=1, le=2**31 - 1)]
Words = Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]
PageNumber = Annotated[
    int, Query(ge=1, le=LAST_PAGE, description="Counted from 1. `more` says whether another follows.")
]
Most = Annotated[int, Query(ge=1, le=1000)]
Before = Annotated[Number | None, Query(description="Only those with a lower number.")]
AnyAgent = Annotated[Words | None, Query(description="Only this agent's.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @field_validator("*", mode="before")
    @classmethod
    def _is_text(cls, value: object) -> object:
        """JSON can spell half a character, which no database can store."""
        if isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value):
            raise ValueError("it holds half of a surrogate pair; send whole characters")
        return value


class Seen(Body):
    seen: Annotated[str, Field(max_length=20_000)] | None = None
    """The `mark` of what you read, or several with spaces. If that has changed, 409. A repeat counts as done."""


class ForAgent(Body):
    agent: Words | None = None
    """Its name, if the config has several."""


class Done(BaseModel):
    done: str
    by: str
    at: datetime


class Refusal(BaseModel):
    detail: str


_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "It was refused; `detail` says why and what to do."},
    "5XX": {"model": Refusal, "description": "The judge, or a service that it needs, failed."},
}


def section(name: str) -> APIRouter:
    return APIRouter(
        prefix="/api", tags=[name], responses=_REFUSALS, generate_unique_id_function=lambda route: route.name
    )


def one_agent(judge: Judge, body: ForAgent | None) -> str:
    first, *others = names(judge, body.agent if body else None)
    if others:
        raise Invalid(f"agent: missing; choose from {', '.join([first, *others])}")
    return first
