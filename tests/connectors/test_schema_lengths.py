"""Only a local model is held to the length of a list, since some hosted ones refuse such a schema."""

from types import SimpleNamespace

import pytest

from connectors.models.chat import Completion
from connectors.models.json_model import JsonModel
from connectors.protocols import Question


@pytest.mark.parametrize(("host", "is_held"), [("127.0.0.1", True), ("models.example", False)])
def test_a_lists_length_is_sent_only_to_this_machine(host, is_held):
    sent = []

    def complete(request):
        sent.append(request["response_format"]["json_schema"]["schema"]["properties"]["all"])
        return Completion(message={"content": "{}"}, finish_reason="stop", tokens=1, usage=(), tokens_read=None)

    chat = SimpleNamespace(host=host, model="m", is_openai=False, complete=complete)
    lengths = {"minItems": 2, "maxItems": 2}
    JsonModel(chat, {}).ask(Question("p", "", "", {"properties": {"all": {"type": "array", **lengths}}}))
    assert sent == [{"type": "array", **(lengths if is_held else {})}]
