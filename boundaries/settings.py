"""Reading what people type in TOML, with errors that name the file, the key and the remedy."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, ValidationError, model_validator
from pydantic_core import ErrorDetails

MAX_FILE_BYTES = 5_000_000


class SettingsError(Exception):
    """A file that a person wrote needs mending."""


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)
OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value, str | list[str])
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Texts = Annotated[tuple[Text, ...], OneOrMore]


def choose_from(wrong: str, choices: Iterable[str]) -> str:
    options = sorted(choices)
    close = difflib.get_close_matches(wrong.lower(), options, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(options)}"


class Settings(BaseModel):
    """A TOML table. An unknown key is refused, because a typo would silently switch something off."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = {field.alias or name for name, field in cls.model_fields.items()}
        for key in table:
            if key.lower() not in known:
                secret = any(word in key.lower() for word in ("api_key", "password", "secret"))
                remedy = "secrets come from the environment" if secret else choose_from(key, known)
                raise ValueError(f"unknown key {key!r}; {remedy}")
        return {key.lower(): value for key, value in table.items()}


def lower_kind(table: object) -> object:
    """For a table whose `kind` picks its type, which happens before the type reads it."""
    if not isinstance(table, dict):
        return table
    return {key.lower(): _lower(value) if key.lower() == "kind" else value for key, value in table.items()}


def expanded(path: Path) -> Path:
    """With its `~` filled in. Raises ValueError for what can name no file."""
    if "\0" in str(path):
        raise ValueError(f"{str(path)!r} holds a NUL character; take it out")
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(
            f"{path.parts[0]!r} is nobody's home folder; write ~/ for your own, or the whole path"
        ) from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    try:
        if path.stat().st_size > limit:
            raise SettingsError(f"{path}: larger than {limit:,} bytes; split or shorten it")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}; check the path") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path))
        repr(table)  # Errors quote values, and dotted keys and hexadecimal numbers get past the parser's own limits.
        return table
    except tomllib.TOMLDecodeError as error:
        remedy = 'put text in straight quotes ("like this"), and give each key once'
        raise SettingsError(f"{path}: not valid TOML: {error}; {remedy}") from None
    except RecursionError:
        raise SettingsError(f"{path}: nested too deeply; flatten it") from None
    except ValueError:
        raise SettingsError(f"{path}: holds a number that is too long; shorten it, or put it in quotes") from None


T = TypeVar("T", bound=BaseModel)


def validate(kind: type[T], table: Mapping[str, Any], where: object, **context: object) -> T:
    try:
        return kind.model_validate(table, context=context)
    except ValidationError as error:
        # A list whose only item is wrong is also reported as too short, which misleads.
        details = [item for item in error.errors() if item["type"] != "too_short"] or error.errors()
        raise SettingsError("\n".join(f"{where}: {_describe(item, table)}" for item in details)) from None


def _describe(error: ErrorDetails, table: Any) -> str:
    key = ""
    for step in error["loc"]:
        if isinstance(step, int) and isinstance(table, list):
            table = table[step]
            label = table.get("id") or table.get("name") if isinstance(table, dict) else None
            key += f"[{label or step + 1}]"
        elif isinstance(table, dict):
            table = {name.lower(): value for name, value in table.items()}
            # Other steps are the tags of a union, which the user never typed.
            if str(step).lower() in table or (error["type"] == "missing" and step == error["loc"][-1]):
                key, table = f"{key}.{step}", table.get(str(step).lower())
    context = error.get("ctx", {})
    problem = {
        "missing": "missing; add it",
        "too_short": "empty; give at least one",
        "string_too_short": "empty; fill it in",
        "tuple_type": f"must be a list: [...], or [[{key.lstrip('.')}]] for tables",
        "model_type": "must be a table: { key = value }",
        "literal_error": f"cannot be {error['input']!r}; write {context.get('expected')}",
        "union_tag_invalid": f"unknown kind {context.get('tag')!r}; choose from {context.get('expected_tags')}",
        "union_tag_not_found": 'needs a kind: { kind = "...", ... }',
        "value_error": str(context.get("error")),
    }.get(error["type"], error["msg"].replace("Input should", "must"))
    return f"{key.lstrip('.')}: {problem}" if key else problem
