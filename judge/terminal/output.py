"""Printing for a person or a program. Customers' words pass through here, so nothing may steer the terminal."""

import json
from collections.abc import Iterable
from datetime import date, datetime

import typer
from pydantic import BaseModel

from judge.text import no_cards, printable


def say(text: object = "") -> None:
    print(printable(no_cards(str(text))))


def warn(text: object) -> None:
    typer.echo(printable(no_cards(str(text))), err=True)


def say_json(value: object) -> None:
    print(json.dumps(no_cards(json.loads(json.dumps(value, default=_plain)))))


def show(as_json: bool, record: object, lines: Iterable[str], empty: str = "") -> None:
    """The record for a program, or else its lines for a person."""
    if as_json:
        say_json(record)
    elif text := "\n".join(lines) or empty:
        say(text)


def utc(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M} UTC"


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(by_alias=True)
    return value.isoformat() if isinstance(value, date) else vars(value)
