"""Looking at everything that a judge has stored, whichever database it is in."""

import json
import os
from contextlib import contextmanager
from dataclasses import replace
from email import message_from_bytes
from email.policy import default
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import httpx
from sqlalchemy import MetaData
from sqlmodel import select

from judge.agent import Judge
from judge.config import read_config
from judge.store.database import open_store
from judge.store.tables import core
from judge.web.server import listening
from tests.web.support import BEARER, TOKEN


@contextmanager
def opened(world):
    config = read_config(world.config)
    with open_store(config.judge.data_dir, config.judge.database) as store:
        yield Judge(config, store, clock=lambda: world.now)


def all_tables():
    for module in Path(core.__file__).parent.glob("[a-z]*.py"):
        import_module(f"judge.store.tables.{module.stem}")
    return core.Row.metadata


def rows(world, table):
    with opened(world) as judge, judge.store.begin() as db:
        return db.exec(select(table).order_by(*table.__table__.primary_key)).all()


def everything(world):
    """By table, as the database itself lists them, so that a new one is never missed."""
    with opened(world) as judge, judge.store.engine.connect() as connection:
        (found := MetaData()).reflect(connection)
        return {
            name: [
                tuple(map(_comparable, row)) for row in connection.execute(table.select().order_by(*table.primary_key))
            ]
            for name, table in found.tables.items()
        }


def _comparable(value):
    return value.replace(tzinfo=None) if hasattr(value, "tzinfo") else value


def holding(world, *words):
    """The tables and the files that hold any of the words."""
    places = {name: repr(stored) for name, stored in everything(world).items()}
    for path in (path for path in (world.folder / "data").rglob("*") if path.is_file()):
        places[path.name] = path.read_bytes().decode("latin-1")
        if path.suffix == ".eml":
            parts = message_from_bytes(path.read_bytes(), policy=default).walk()
            places[path.name] += "".join(part.get_content() for part in parts if not part.is_multipart())
    return {name for name, text in places.items() if any(word.lower() in text.lower() for word in words)}


def setting(world, line):
    world.config.write_text(f"[judge]\n{line}\n{world.config.read_text()}")


def done(world, *arguments):
    result = world.judge(*arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def refused(world, *arguments):
    result = world.judge(*arguments)
    assert result.exit_code == 2, result.output
    return result.stderr


def pages(world, *paths):
    """Each must load."""
    served = world.folder / "served.toml"
    served.write_text(f"[web]\nport = 0\n{world.config.read_text()}")
    with (
        patch.dict(os.environ, JUDGE_WEB_TOKEN=TOKEN),
        opened(world) as judge,
        listening(replace(judge, first_config=read_config(served))) as address,
        httpx.Client(base_url=address, headers=BEARER, timeout=60) as client,
    ):
        return "\n".join(client.get(path).raise_for_status().text for path in paths)
