"""Whatever stands in a field of a vendor's record, reading it gives turns or a problem, and no crash."""

import random

from connectors.message import Message
from connectors.traces.assembly import assemble
from connectors.traces.records import read_record
from connectors.traces.values import EPOCH
from tests.traces import test_gemini, test_inboxes, test_shapes, test_voice

ODD = [None, "", "x", "\ud83d", "²", 0, -1, 1.5, 10**30, float("inf"), True, [], [None], [[]], {}, {"a": 1}, [{}]]
RECORDS = [
    *(record for name in test_shapes.EXPECTED for record in test_shapes.records_in(name)),
    *test_voice.session("a"),
    {"items": test_voice.LIVEKIT},
    {"id": "s", "events": [{"author": "a", "actions": {"transferToAgent": "b"}, "content": test_gemini.ASK}]},
    {"history": [test_gemini.ASK, {"lc": 1, "id": ["AIMessage"], "kwargs": {"content": "Hi"}}]},
    test_inboxes.woot(1, "incoming", "Hi", test_inboxes.ANN, attachments=[{"file_type": "audio"}]),
    test_inboxes.hook(
        "messages.edited",
        {"key": {"id": "1", "remoteJid": "1"}, "timestampMs": 1, "editedMessage": {"conversation": "Hi"}},
    ),
]


def spoiled(value, chance):
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.15:
        return chance.choice(ODD)
    copy, key = value.copy(), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoiled(value[key], chance)
    return copy


def test_no_value_breaks_a_reader():
    chance = random.Random(1)
    for _ in range(1000):
        for found in read_record(spoiled(chance.choice(RECORDS), chance), "here", EPOCH):
            assert "validation error" not in getattr(found, "message", "")
            if isinstance(found, Message):
                stored = Message.model_validate_json(found.model_dump_json())
                assert not stored.spans or assemble(stored.spans).conversation.id
