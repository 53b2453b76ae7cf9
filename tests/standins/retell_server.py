"""Retell's API as its SDK has it: frozen published versions, and drafts that fork their LLM."""

from copy import deepcopy
from urllib.parse import parse_qsl, urlsplit

from tests.standins.loopback import Loopback, Response

KEY, TOOL_SECRET, AGENT, NUMBER = "key_retell_0000", "tool-header-7f3a9c", "agent_desk", "+12025550100"
_TRANSCRIPTS = {"transcript", "transcript_object", "transcript_with_tool_calls", "message_with_tool_calls"}
_MARKS = {"version", "base_version", "version_description", "general_prompt", "response_engine"}
_NOT_FOUND = Response(404, {"status": "error", "message": "Not Found"})
_FROZEN = Response(400, {"status": "error", "message": "Cannot update published LLM"})


def entries(*said):
    """Strings take turns, the customer first. A tuple is a tool's name, arguments and result."""
    found, speakers = [], ["user", "agent"]
    for number, one in enumerate(said):
        if isinstance(one, tuple):
            call = {"tool_call_id": f"t{number}"}
            found.append({"role": "tool_call_invocation", **call, "name": one[0], "arguments": one[1]})
            found.append({"role": "tool_call_result", **call, "content": one[2], "successful": True})
        elif isinstance(one, str):
            found.append({"role": speakers[0], "content": one, "words": []})
            speakers.reverse()
        else:
            found.append(one)
    return found


def custom_tool(name, **more):
    day = {"type": "object", "properties": {"day": {"type": "string"}}}
    hook = {"url": "https://hooks.example/retell", "headers": {"Authorization": f"Bearer {TOOL_SECRET}"}}
    return {"type": "custom", "name": name, "description": "", "parameters": day, **hook, **more}


class RetellServer(Loopback):
    def __init__(self, prompt="You answer the phone."):
        super().__init__()
        engine = {"type": "retell-llm", "llm_id": "llm_desk", "version": 0}
        marks = {"version": 0, "is_published": True, "last_modification_timestamp": 0}
        self.versions = [{"agent_id": AGENT, "agent_name": "Front desk", "response_engine": engine, **marks}]
        model = {"type": "cascading", "primary": {"model": "gpt-4.1"}, "temperature": 0.3}
        tools = [custom_tool("find_visit"), custom_tool("book_visit")]
        self.llms = [{"llm_id": "llm_desk", "general_prompt": prompt, "model_config": model, **marks}]
        self.llms[0]["general_tools"] = tools
        self.binding = {"agent_id": AGENT, "weight": 1, "agent_version": "latest_published"}
        self.numbers = [{"phone_number": NUMBER, "inbound_agents": [self.binding]}]
        self.others, self.flows, self.tags, self.channel = [], [], {}, "voice"
        self.held, self.writes, self.page_size = {"call": [], "chat": []}, [], 1000
        self.after_write = lambda: None
        """It may give the answer instead."""

    @property
    def live(self):
        return self._version("latest_published")

    @property
    def llm(self):
        return self.llms[self.live["response_engine"]["version"]]

    @property
    def prompt(self):
        return self.llm["general_prompt"]

    @property
    def settings(self):
        """All that is live but the prompt and the marks of its version."""
        parts = ({key: value for key, value in one.items() if key not in _MARKS} for one in (self.live, self.llm))
        return *parts, self.numbers, self.tags

    def draft(self, base=None, **changes):
        base = self.live if base is None else self.versions[base]
        llm = deepcopy(self.llms[base["response_engine"]["version"]])
        self.llms.append(llm | {"version": len(self.llms), "is_published": False} | changes)
        engine = base["response_engine"] | {"version": len(self.llms) - 1}
        marks = {"version": len(self.versions), "base_version": base["version"], "is_published": False}
        self.versions.append(deepcopy(base) | marks | {"response_engine": engine})
        return self.versions[-1]

    def publish(self, version):
        version["is_published"] = self.llms[version["response_engine"]["version"]]["is_published"] = True

    def edit(self, prompt):
        self.publish(self.draft(general_prompt=prompt))

    def add_call(self, at, *said, variables=None, **more):
        call = {"call_id": f"call_{len(self.held['call'])}", "agent_id": AGENT, "agent_version": self.live["version"]}
        call |= {"call_type": "web_call", "call_status": "ended", "start_timestamp": int(at.timestamp() * 1000)}
        call |= {"transcript_with_tool_calls": entries(*said), "retell_llm_dynamic_variables": variables, **more}
        self.held["call"].append(call)
        return call

    def add_chat(self, at, *said, **more):
        chat = {"chat_id": f"chat_{len(self.held['chat'])}", "agent_id": AGENT, "version": self.live["version"]}
        chat |= {"chat_status": "ended", "start_timestamp": int(at.timestamp() * 1000)}
        self.held["chat"].append(chat | {"message_with_tool_calls": entries(*said), **more})
        return self.held["chat"][-1]

    def route(self, method, path, headers, body):
        if headers["Authorization"] != f"Bearer {KEY}":
            return Response(401, {"status": "error", "message": "API key is missing or invalid."})
        url = urlsplit(path)
        query, (action, _, name) = dict(parse_qsl(url.query)), url.path.rpartition("/")
        match method, action, name:
            case "POST", "/v3", "list-calls" | "list-chats":
                return self._conversations(name[5:-1], body)
            case "POST", "/v2", "list-agents":
                row = {"channel": self.channel, "tags": self.tags}
                rows = [
                    {key: one[key] for key in ("agent_id", "agent_name")} for one in (self.versions[0], *self.others)
                ]
                return self._page([one | row for one in rows], query)
            case "GET", "/v2", "list-phone-numbers":
                return self._page(self.numbers, query)
            case "GET", _, _:
                found = self._one(action, name, query.get("version", "latest"))
                return Response(body=found) if found else _NOT_FOUND
        self.writes.append((action, body))
        answer = self._write(method, action, name, query, body)
        return self.after_write() or answer

    def _one(self, action, name, version):
        match action:
            case "/get-agent" | "/get-chat-agent" if ("chat" in action) != (self.channel == "chat"):
                return None
            case "/get-agent" | "/get-chat-agent":
                return self._version(version) if name == AGENT else _with(self.others, "agent_id", name)
            case "/get-retell-llm":
                return self.llms[-1 if version == "latest" else int(version)]
            case "/get-conversation-flow":
                return _with(self.flows, "conversation_flow_id", name)
        kind = {"/v2/get-call": "call", "/get-chat": "chat"}[action]
        return _with(self.held[kind], f"{kind}_id", name)

    def _version(self, wanted):
        found = (one for one in self.versions[::-1] if one["is_published"] or wanted != "latest_published")
        return next((one for one in found if wanted in ("latest", "latest_published", str(one["version"]))), None)

    def _write(self, method, action, name, query, body):
        match method, action, name:
            case "POST", "/create-agent-version", "agent_desk":
                return Response(201, self.draft(body["base_version"]))
            case "PATCH", "/update-retell-llm", "llm_desk":
                if (llm := self.llms[int(query.get("version", -1))])["is_published"]:
                    return _FROZEN
                llm.update(body)
                return Response(body=llm)
            case "POST", "/publish-agent-version", "agent_desk":
                version = self.versions[body["version"]]
                assert not version["is_published"], "published twice"
                self.publish(version)
                return Response(body=b"")
        raise AssertionError(f"{method} {action} could run a tool or reach a customer")

    def _conversations(self, kind, body):
        assert body.keys() <= {"filter_criteria", "limit", "sort_order", "pagination_key"}
        (agent,), start = body["filter_criteria"]["agent"], body["filter_criteria"]["start_timestamp"]
        assert (start["type"], start["op"]) == ("number", "ge")
        rows = (one for one in self.held[kind] if one["agent_id"] == agent["agent_id"])
        rows = [one for one in rows if one["start_timestamp"] >= start["value"]]
        rows.sort(key=lambda one: one["start_timestamp"], reverse=body.get("sort_order") != "ascending")
        return self._page([{key: one[key] for key in one.keys() - _TRANSCRIPTS} for one in rows], body)

    def _page(self, rows, asked):
        start = int(asked.get("pagination_key", 0))
        end = start + min(self.page_size, int(asked.get("limit", 50)))
        return Response(body={"items": rows[start:end], "has_more": end < len(rows), "pagination_key": str(end)})


def _with(rows, key, value):
    return next((row for row in rows if row[key] == value), None)
