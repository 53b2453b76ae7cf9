"""What the tests of Vapi and Retell share."""

import json
from datetime import UTC, datetime, timedelta

from pydantic import TypeAdapter

from connectors.conversation import Conversation, Turn
from connectors.formats.detection import pieces_of
from connectors.formats.reader import Hints, LogFile
from connectors.protocols import Problem
from judge.kinds.kind import Context
from judge.kinds.registry import AnyPlatform, AnySource

NOW = datetime(2026, 9, 14, 12, tzinfo=UTC)
EARLIER = NOW - timedelta(hours=1)
_SOURCE, _PLATFORM = TypeAdapter(AnySource), TypeAdapter(AnyPlatform)


def platform(server, openai=None, **keys):
    keys |= {"model_base_url": openai.url} if openai else {}
    return _PLATFORM.validate_python(server.keys | keys).open(Context("desk", lambda: NOW))


def pull(server, positions=None, now=NOW, **keys):
    """The conversations by their ids, and the problems. `positions` is brought up to date."""
    positions, batches = {} if positions is None else positions, []
    with _SOURCE.validate_python(server.keys | keys).open(Context("desk", lambda: now)) as source:
        for part in source.parts():
            batches += source.pull(part, positions.get(part))
            positions[part] = batches[-1].position
    found = {one.id: one for batch in batches for one in batch.conversations}
    return found, [str(problem) for batch in batches for problem in batch.problems]


def read_file(path, text, **hints):
    path.write_bytes(text.encode())
    with path.open("rb") as stream:
        found = [one for piece in pieces_of(LogFile(stream, path, Hints(**hints)), True) for one in piece.found]
    lost = [str(one) for one in found if isinstance(one, Problem) and one.effect in ("lost", "told")]
    return [one for one in found if isinstance(one, Conversation)], lost


def said(conversation):
    return [(turn.name if turn.role == "tool" else turn.role, turn.text) for turn in conversation.turns]


def asking(words="Is Monday free?", **more):
    return Conversation(id="c", turns=(Turn(role="user", text=words),), **more)


def respelled(value, spell):
    if isinstance(value, dict):
        return {spell(key): respelled(item, spell) for key, item in value.items()}
    return [respelled(item, spell) for item in value] if isinstance(value, list) else value


def saved_forms(record, page):
    line = json.dumps(record)
    return [
        line,
        "\ufeff" + json.dumps(record, indent=2).replace("\n", "\r\n"),
        json.dumps([record], indent=1),
        json.dumps({page: [record], "has_more": False}),
        f"\n{line}\r\n\r\n",
        json.dumps([{"headers": {}, "body": record}]),
    ]


def doctor(cli, folder, openai):
    """Runs `judge init`, and gives what `judge doctor` says of each agent's repair."""
    config = folder / "config.toml"
    config.unlink(missing_ok=True)
    assert cli("init", "--config", config).exit_code == 0
    text = config.read_text().replace("platform = { ", f'platform = {{ model_base_url = "{openai.url}", ')
    config.write_text(f'{text}[model]\nname = "judge"\nbase_url = "{openai.url}"\n')
    openai.on |= {"doctor": lambda request: {"ready": True}, "agent": lambda request: "Hello."}
    checks = [one for one in json.loads(cli("doctor", "--config", config, "--json").stdout)["checks"] if one["agent"]]
    assert [one for one in checks if one["state"] == "failed"] == []
    return {one["agent"]: one["message"] for one in checks if one["subject"] == "repair"}
