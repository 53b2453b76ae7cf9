"""Whatever is wrong with one saved record, it is named, and the next is read."""

import json
import random
from copy import deepcopy

import pytest

from tests.hosted import test_retell, test_vapi
from tests.hosted.parts import read_file

ODD = [None, 7, -1e300, True, "", "x", "\ud83d", [], [7], [{}], {}, {"a": [None]}]
TOOL = {"type": "apiRequest", "name": "pay", "body": {"properties": {"a": {}}, "required": ["a"]}, "url": "?key=1"}
OWN = {"model": {"messages": [{"role": "system", "content": "Hi"}], "tools": [TOOL]}, "variableValues": {"a": {"b": 1}}}
CHAT = {"id": "c", "orgId": "o", "assistantId": "a", "input": "A?", "output": [{"role": "assistant", "content": "A."}]}
RECORDS = {
    "vapi call": (test_vapi.CALL, test_vapi.CALL | {"assistantOverrides": OWN, "customer": {"number": "+1"}}),
    "vapi webhook": (test_vapi.CALL, test_vapi.REPORT),
    "vapi chat": (test_vapi.CALL, CHAT | {"messages": [{"role": "user", "content": "B?"}], "assistant": OWN}),
    "retell": (test_retell.CALL, {"event": "x", "call": test_retell.CALL | {"retell_llm_dynamic_variables": {"a": 1}}}),
}


def test_half_an_emoji_in_the_first_record_or_in_a_tool_costs_nothing(tmp_path):
    tool = {"type": "function", "function": {"name": "pay", "parameters": {"description": "\ud83d"}}}
    record = {"assistant": {"model": {"tools": [tool]}}} | test_vapi.CALL
    (call,), lost = read_file(tmp_path / "call.json", json.dumps(record))
    assert lost == [] and '"pay"' in call.model_dump_json()


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.slow
@pytest.mark.parametrize(("good", "record"), RECORDS.values(), ids=RECORDS)
def test_a_value_of_any_wrong_type_costs_at_most_its_own_record(tmp_path, good, record):
    chance, lines = random.Random(1), [good]
    for _ in range(100):
        lines.append(bad := deepcopy(record))
        holder, key = chance.choice(places(bad))
        holder[key] = chance.choice(ODD)
    lines.append(good | {"id": "last", "call_id": "last"})
    found, _ = read_file(tmp_path / "calls.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    assert "last" in {json.loads(one.model_dump_json())["id"] for one in found}
