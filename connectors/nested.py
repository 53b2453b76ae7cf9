"""Rewriting every text in a record, however deep it lies."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")
Rewrite = Callable[[str, str], str]
"""Takes a text, and the name of the field or key that it stands under."""
_LONG_NUMBER = 10**7


def rewritten(value: T, rewrite: Rewrite) -> T:
    result: T = _under("", value, rewrite)
    return result


def _under(name: str, value: Any, rewrite: Rewrite) -> Any:
    if type(value) is str:
        return rewrite(value, name)
    if type(value) is int and value >= _LONG_NUMBER:
        return value if (text := rewrite(str(value), name)) == str(value) else text
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, dict):
        return {_under("", key, rewrite): _under(str(key), item, rewrite) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_under(name, item, rewrite) for item in value)
    if isinstance(value, BaseModel):
        old = {key: getattr(value, key) for key in type(value).model_fields}
        # Not a copy, which would keep what the record has cached, such as a case's hash.
        return value if (new := _fields(old, rewrite)) == old else value.model_construct(value.model_fields_set, **new)
    if is_dataclass(value) and not isinstance(value, type):
        old = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
        return value if (new := _fields(old, rewrite)) == old else replace(value, **new)
    return value


def _fields(values: dict[str, Any], rewrite: Rewrite) -> dict[str, Any]:
    return {key: _under(key, item, rewrite) for key, item in values.items()}


def texts_under(record: object, key: str) -> set[str]:
    found = set()

    def note(text: str, under: str) -> str:
        if under == key:
            found.add(text)
        return text

    rewritten(record, note)
    return found
