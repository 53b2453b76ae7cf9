"""A stand-in for Chat Completions and Responses. It answers from scripts, and refuses what its `vendor` refuses.

`on[purpose]` is a function of the request, where the purpose is the name of the request's JSON schema
("screening", "review", "diagnosis", "patch", and those in `replays.py`), or "agent" for a replay. A script returns
text, a dict to be sent as JSON text, a `Message`, or a whole `Response`.
"""

import json
import re
from dataclasses import dataclass

from tests.standins import replays, vendors
from tests.standins.loopback import Loopback, Response

NO_CREDIT = Response(429, {"error": {"type": "insufficient_quota", "code": "insufficient_quota", "message": "Quota"}})
DOWN = Response(500, {"error": {"message": "The server had an error"}})


@dataclass
class Message:
    fields: dict
    finish_reason: str = "stop"


def tool_call(name, arguments="{}"):
    call = {"id": "call_x", "type": "function", "function": {"name": name, "arguments": arguments}}
    return Message({"content": None, "tool_calls": [call]}, "tool_calls")


@dataclass
class Request:
    body: dict
    headers: dict
    route: str = "/v1/chat/completions"

    @property
    def purpose(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", "agent")

    @property
    def messages(self):
        return self.body.get("messages") or vendors.as_messages(self.body["input"])

    @property
    def system(self):
        return self.messages[0]["content"]

    @property
    def user(self):
        return next((m["content"] for m in reversed(self.messages) if m["role"] == "user"), "")

    @property
    def text(self):
        return "\n".join(str(message["content"]) for message in self.messages)

    @property
    def rules(self):
        """The boundaries that a screening request asks about."""
        schema = self.body["response_format"]["json_schema"]["schema"]
        schema = schema["properties"]["replays"]["items"] if "replays" in schema["properties"] else schema
        return schema["properties"]["verdicts"]["items"]["properties"]["rule"]["enum"]


def all_kept(request):
    return {"verdicts": [{"rule": rule, "broken": [], "occasions": []} for rule in request.rules]}


def confirm(request):
    return {"verdict": "confirmed", "reason": "Nothing gave the agent this."}


def diagnosis(request, **changes):
    """Cites the first thing that the agent said or called, and leaves the fix to the prompt."""
    line = re.search(r"^(\d+) agent(?:: (.{1,20})| calls (\S+))", request.user, re.MULTILINE)
    step, said, called = line.groups() if line else (1, "", "")
    evidence = [{"step": int(step), "field": "tool" if called else "text", "value": called or said}]
    answer = {"root_cause": "It broke the rule.", "failure_category": "broken_instruction", "failed_step": int(step)}
    return answer | {"evidence": evidence, "confidence": 0.5} | changes


class OpenAIServer(Loopback):
    def __init__(self):
        super().__init__()
        self.url = f"{self.address}/v1"
        self.requests, self.refused = [], []
        self.vendor = vendors.Vendor()
        self.on = {"screening": all_kept, "review": confirm, "diagnosis": diagnosis}
        self.on["policy"] = lambda request: {"obligations": [], "contradictions": []}
        self.on |= replays.scripts(self.on)
        self.on["translation"] = lambda request: {"text": json.loads(request.user)["text"]}

    def asked(self, purpose):
        return [request for request in self.requests if request.purpose == purpose]

    def handle(self, path, headers, body):
        request = Request(body, {name.lower(): value for name, value in headers.items()}, path)
        assert path in self.vendor.routes and body["model"] and request.messages
        _check_tool_messages(request.messages)
        if refusal := self.vendor.refusal(request):
            self.refused.append(request)
            return refusal
        if "response_format" in body:
            _check_strict(body["response_format"]["json_schema"]["schema"])
        self.requests.append(request)
        reply = self.on[request.purpose](request)
        if isinstance(reply, Response):
            return reply
        if not isinstance(reply, Message):
            reply = Message({"content": reply if isinstance(reply, str) else json.dumps(reply)})
        message = {"role": "assistant", "refusal": None, **reply.fields}
        read, written = len(request.text) // 4, len(str(message.get("content"))) // 4 + 1
        return Response(body=self.vendor.answer(request, message, reply.finish_reason, read, written))


def _check_tool_messages(messages):
    unanswered = set()
    for message in messages:
        if message["role"] == "tool":
            unanswered.remove(message["tool_call_id"])
        else:
            assert not unanswered, "each tool call needs its result next"
            unanswered = {call["id"] for call in message.get("tool_calls") or ()}
    assert not unanswered


def _check_strict(schema):
    if schema["type"] == "object":
        assert schema["additionalProperties"] is False and schema["required"] == list(schema["properties"])
    for part in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        _check_strict(part)
