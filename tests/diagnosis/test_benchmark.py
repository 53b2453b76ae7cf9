"""The benchmark maps a labelled message to the step that a diagnosis names."""

import json

from benchmarks import diagnosis

CALL = {"id": "1", "function": {"name": "refund", "arguments": "{}"}}
MESSAGES = [
    {"role": "system", "content": "Be kind."},
    {"role": "user", "content": "Refund it."},
    {"role": "assistant", "content": "One moment.", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "1", "content": "Error: card expired"},
    {"role": "assistant", "content": "All done."},
]


def test_a_message_counts_as_each_turn_that_it_became():
    assert [list(diagnosis.steps_of(MESSAGES, index)) for index in range(1, 5)] == [[1], [2, 3], [3], [4]]


def test_a_right_diagnosis_scores(tmp_path):
    critical = {"message_index": 4, "category": "Misinterpretation of Tool Output"}
    (tmp_path / "conversations.jsonl").write_text(json.dumps({"id": "a", "messages": MESSAGES}))
    (tmp_path / "labels.jsonl").write_text(json.dumps({"task_failed": True, "critical": critical, "failures": []}))
    lines = list(diagnosis.agentrx(list(diagnosis.runs(tmp_path))))
    assert len(lines) == 4 and all(" in 1 of 1" in line for line in lines)
