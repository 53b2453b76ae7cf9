"""Vapi's API as its SDK has it: lists with no cursor, newest first, and a PATCH that replaces `model` whole."""

import json
import operator
from copy import deepcopy
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit

from tests.standins.loopback import Loopback, Response

KEY, TOOL_SECRET, SERVER_SECRET = "vapi-private-key", "tool-header-7f3a9c", "server-secret-51d0e2"
ASSISTANT, TOOL, SQUAD = (f"00000000-0000-4000-8000-00000000000{n}" for n in (1, 2, 3))
_COMPARE = {"Gt": operator.gt, "Ge": operator.ge, "Lt": operator.lt, "Le": operator.le}
_TIMES = {field + how for field in ("createdAt", "updatedAt") for how in _COMPARE}
_FILTERS = {"call": {"id", "assistantId", "phoneNumberId"}, "chat": {"assistantId", "squadId", "sessionId"}}
_READ_ONLY = {"id", "orgId", "createdAt", "updatedAt", "latestVersion", "isServerUrlSecretSet"}
_MADE = datetime(2026, 1, 5, tzinfo=UTC)


def stamp(at):
    return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stored(id, at=_MADE, **fields):
    return {"id": id, "orgId": "org", "createdAt": stamp(at), "updatedAt": stamp(at), **fields}


def entries(*said):
    """Strings take turns, the customer first. A tuple is a tool's name, arguments and result."""
    found, speakers = [], ["user", "bot"]
    for number, one in enumerate(said):
        if isinstance(one, tuple):
            call = {"id": f"t{number}", "type": "function", "function": {"name": one[0], "arguments": one[1]}}
            found.append({"role": "tool_calls", "message": "", "toolCalls": [call]})
            found.append({"role": "tool_call_result", "toolCallId": f"t{number}", "name": one[0], "result": one[2]})
        elif isinstance(one, str):
            found.append({"role": speakers[0], "message": one})
            speakers.reverse()
        else:
            found.append(one)
    return [{"secondsFromStart": second, **entry} for second, entry in enumerate(found)]


class VapiServer(Loopback):
    def __init__(self, prompt="You answer the phone."):
        super().__init__()
        day = {"type": "object", "properties": {"day": {"type": "string"}}}
        hook = {"url": "https://hooks.example/vapi", "headers": {"Authorization": f"Bearer {TOOL_SECRET}"}}
        inline = {"type": "function", "function": {"name": "find_visit", "parameters": day}, "server": hook}
        model = {"provider": "openai", "model": "gpt-4.1", "temperature": 0.3, "toolIds": [TOOL], "tools": [inline]}
        self.assistant = stored(
            ASSISTANT,
            name="Front desk",
            latestVersion="v1",
            firstMessage="Studio Aurora, hello.",
            model=model | {"messages": [{"role": "system", "content": prompt}]},
            server={"url": "https://hooks.example/vapi", "headers": {"X-Vapi-Secret": SERVER_SECRET}},
        )
        book = {"name": "book_visit", "description": "Books a visit.", "parameters": day}
        tool = stored(TOOL, type="function", function=book, server=hook)
        self.held = {"assistant": [self.assistant], "tool": [tool], "squad": [], "call": [], "chat": []}
        self.allocation, self.has_splits, self.kept_since = None, False, None
        self.writes = []

    @property
    def prompt(self):
        return self.assistant["model"]["messages"][0]["content"]

    def edit(self, prompt):
        self.assistant["model"]["messages"][0]["content"] = prompt

    @property
    def settings(self):
        """All but the prompt and the marks of its version."""
        model = self.assistant["model"] | {"messages": self.assistant["model"]["messages"][1:]}
        return self.assistant | {"model": model, "updatedAt": 0, "latestVersion": 0}, self.held["tool"]

    def add_call(self, at, *said, variables=None, **more):
        prompt = self.prompt
        for name, value in (variables or {}).items():
            prompt, more["assistantOverrides"] = prompt.replace(f"{{{{{name}}}}}", value), {"variableValues": variables}
        messages = entries({"role": "system", "message": prompt}, *said)
        call = stored(f"call-{len(self.held['call'])}", at, type="inboundPhoneCall", status="ended")
        call |= {"assistantId": ASSISTANT, "startedAt": stamp(at), "artifact": {"messages": messages}, **more}
        self.held["call"].append(call)
        return call

    def add_chat(self, at, question, answer, **more):
        chat = stored(f"chat-{len(self.held['chat'])}", at, assistantId=ASSISTANT, input=question, **more)
        self.held["chat"].append(chat | {"output": [{"role": "assistant", "content": answer}]})

    def add_squad(self, **member):
        self.held["squad"].append(stored(SQUAD, name="Whole desk", members=[{"assistantId": ASSISTANT, **member}]))

    def route(self, method, path, headers, body):
        if headers["Authorization"] != f"Bearer {KEY}":
            return _refusal(401, "Invalid Key")
        url = urlsplit(path)
        query, (kind, _, name) = dict(parse_qsl(url.query)), url.path[1:].partition("/")
        assert method == "GET" or (method, kind) == ("PATCH", "assistant"), "this could run a tool or reach a customer"
        if (kind, name) == ("traffic-allocations", "latest"):
            assert query == {"assistantId": ASSISTANT}
            return Response(body={"allocation": self.allocation}) if self.has_splits else _refusal(403, "No access")
        if not name:
            return self._list(kind, query)
        if not (found := next((one for one in self.held[kind] if one["id"] == name), None)):
            return _refusal(404, "Not Found")
        return self._patch(found, body) if method == "PATCH" else Response(body=found)

    def _list(self, kind, query):
        limit = int(query.pop("limit", 100))
        if limit > 1000 or query.keys() - _TIMES - _FILTERS.get(kind, set()):
            return _refusal(400, "property should not exist")
        rows = self.held[kind]
        for key, value in query.items():
            if key not in _TIMES:
                rows = [row for row in rows if row.get(key) == value]
            elif kind == "call" and self.kept_since and value < stamp(self.kept_since):
                return _refusal(400, "Your subscription plan only covers the last 14 days of call history.")
            else:
                rows = [row for row in rows if _COMPARE[key[-2:]](row[key[:-2]], value)]
        page = sorted(rows, key=lambda row: row["createdAt"], reverse=True)[:limit]
        about = {"itemsPerPage": limit, "totalItems": len(rows), "currentPage": 1}
        return Response(body={"results": page, "metadata": about} if kind == "chat" else page)

    def _patch(self, assistant, body):
        if body.keys() & _READ_ONLY or not {"provider", "model"} <= body.get("model", {}).keys():
            return _refusal(400, "model.provider must be one of the following values")
        self.writes.append(json.dumps(body))
        assistant.update(deepcopy(body), latestVersion=f"v{len(self.writes) + 1}", updatedAt=stamp(datetime.now(UTC)))
        return Response(body=assistant)


def _refusal(status, message):
    return Response(status, {"message": message, "statusCode": status})
