"""Reading a vendor's JSON, as its API and its SDKs spell it. Whatever a shape does not name is dropped on arrival."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from connectors.formats.openai_chat import MAX_MESSAGES, as_text
from connectors.nested import rewritten
from connectors.protocols import ConnectorError

Text = Annotated[str, BeforeValidator(as_text)]
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]
"""In ISO 8601, or in seconds or milliseconds since 1970."""
Table = dict[str, Any]
Entries = Annotated[list[Any], Field(max_length=MAX_MESSAGES)]
"""Each is read on its own, so that one of a new kind does not cost the rest."""


class Misshapen(ConnectorError):
    """It is not what the vendor describes. The message holds none of its values."""


def folded(key: str) -> str:
    """The same for snake_case and camelCase."""
    return key.replace("_", "").lower()


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_spelling(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        names = _names(cls)
        return {name: value for key, value in data.items() if value is not None and (name := names.get(folded(key)))}

    @classmethod
    def of(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            problem = "must be a JSON object" if fault["type"] == "model_type" else fault["msg"].lower()
            place = ".".join(map(str, fault["loc"])) or "the top level"
            raise Misshapen(f"the record cannot be read ({place}: {problem})") from None


@cache
def _names(shape: type[Shape]) -> dict[str, str]:
    return {folded(name): name for name in shape.model_fields}


def dig(data: object, *keys: str) -> Any:
    for key in map(folded, keys):
        data = next((data[name] for name in data if folded(name) == key), None) if isinstance(data, dict) else None
    return data


def listed(data: object, *keys: str) -> list[Any]:
    return found if isinstance(found := dig(data, *keys), list) else []


def pairs(data: object) -> Iterator[tuple[str, Any]]:
    """Every key with its value, however deep."""
    waiting = [data]
    while waiting:
        if isinstance(one := waiting.pop(), dict):
            yield from one.items()
            waiting += reversed(one.values())
        elif isinstance(one, list | tuple):
            waiting += reversed(one)


def texts_under(data: object, *keys: str) -> list[str]:
    return list(dict.fromkeys(value for key, value in pairs(data) if key in keys and value and isinstance(value, str)))


def function(name: str, description: str = "", parameters: Table | None = None) -> Table:
    """A tool as a model is offered it: nothing in it can be run."""
    schema = {"type": "object", "properties": {}} | (parameters or {})
    definition = {"name": name, "description": description, "parameters": schema}
    return {"type": "function", "function": rewritten(definition, lambda text, _: as_text(text))}
