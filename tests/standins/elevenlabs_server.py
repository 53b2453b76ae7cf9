"""ElevenLabs' Agents API on loopback, with its traps.

It has only the routes that the judge has any business with. Any other request fails the test, and so does one that
could reach a customer, run a real tool or change a shared one.
"""

import json
import re
import threading
from copy import deepcopy
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.standins.elevenlabs_spec import check_reply, check_request
from tests.standins.loopback import Loopback, Response

KEY, AGENT, MAIN = "sk_not_a_real_key", "agent_demo_front_desk", "agtbrch_demo_main"
PAYLOADS = Path(__file__).parents[1] / "elevenlabs" / "payloads"
OWNER = {"is_creator": True, "creator_name": "Owner", "creator_email": "owner@aurora.example", "role": "admin"}
STUB = {"result_type": "testing_tool_result", "status": "success", "reason": "Skipping tool call in test mode"}
TODAY = "the day of the test"
LISTED_KINDS = ("webhook", "client")
ROUTES = {
    "GET /conversations": "list_conversations",
    "GET /conversations/{conversation_id}": "get_conversation",
    "GET /agents": "list_agents",
    "GET /agents/{agent_id}": "get_agent",
    "PATCH /agents/{agent_id}": "patch_agent",
    "GET /agents/{agent_id}/versions/{version_id}": "get_version",
    "GET /agents/{agent_id}/branches": "list_branches",
    "POST /agents/{agent_id}/branches": "create_branch",
    "GET /agents/{agent_id}/branches/{branch_id}": "get_branch",
    "PATCH /agents/{agent_id}/branches/{branch_id}": "patch_branch",
    "POST /agents/{agent_id}/run-tests": "run_tests",
    "GET /agent-testing": "list_tests",
    "POST /agent-testing/create": "create_test",
    "DELETE /agent-testing/{test_id}": "delete_test",
    "GET /test-invocations/{test_invocation_id}": "get_invocation",
    "POST /test-invocations/{id}/cancel": "cancel_invocation",
    "GET /tools": "list_tools",
    "POST /tools": "create_tool",
    "GET /tools/{tool_id}": "get_tool",
    "DELETE /tools/{tool_id}": "delete_tool",
    "GET /tools/{tool_id}/executions": "list_executions",
    "GET /knowledge-base": "list_documents",
    "GET /knowledge-base/{documentation_id}/content": "get_document",
}


def payload(name):
    return json.loads((PAYLOADS / f"{name}.json").read_text())


def error(status, code):
    return Response(status, {"detail": {"type": "error", "code": code, "message": "Imogen Varley asked this"}})


def says(text, role="agent"):
    return {"role": role, "message": text, "time_in_call_secs": 0}


def calls(name, arguments="{}", result=STUB, type="webhook"):
    """Two items: a call and its result, by default the stub that answers in a test."""
    call = {"request_id": "req_1", "tool_name": name, "tool_has_been_called": result is not STUB}
    answer = {**call, "type": "webhook", "result_value": json.dumps(result), "is_error": False}
    return [
        {**says(None), "tool_calls": [{**call, "type": type, "params_as_json": arguments}]},
        {**says(None), "tool_results": [{**answer, "type": "system", "result": STUB} if result is STUB else answer]},
    ]


def merged(old, new):
    """Objects merge, and everything else is replaced."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return deepcopy(new)
    return {**deepcopy(old), **{key: merged(old.get(key), value) for key, value in new.items()}}


def in_prompt(**settings):
    return {"conversation_config": {"agent": {"prompt": settings}}}


class ElevenLabsServer(Loopback):
    def __init__(self):
        super().__init__()
        first = payload("agent")
        self.versions = {first["version_id"]: first}
        self.commits = {}
        """What each version's metadata has, besides the defaults."""
        self.branches, self.tips = {MAIN: self._branch(MAIN, "Main", "", 100)}, {MAIN: first["version_id"]}
        self.conversations, self.tests, self.invocations, self.executions = {}, {}, {}, []
        self.documents, self.folders = {"doc_demo_prices": "A cleaning is $80."}, {}
        self.tools = {"tool_demo_book": first["conversation_config"]["agent"]["prompt"]["tools"][0]}
        self.made_tools, self.offered = [], {}
        """The ids of the tools made through the API, and the shared tools of the running test by their names."""
        self.agents = [(AGENT, "Front desk", False)]
        self.answer = lambda prompt, history: "Happy to help."
        self.page_size, self.inclusive, self.pending_polls, self.credits = 100, False, 1, 3
        self.run_says, self.ignored_in_a_branch = {}, ()
        self.requests, self.tested, self.on = [], [], {}
        """`on[name]` runs in place of a route, and is given a function that runs the route itself."""
        self.shown = []
        """For each test, the agent's settings as its model met them, and the workflow node that it began at."""
        self.last_ids = []
        """The ids in the path of the latest request, without the agent's."""
        self._ids, self._lock = count(1), threading.RLock()

    @property
    def main(self):
        return self.versions[self.tips[MAIN]]

    @property
    def prompt(self):
        return self.main["conversation_config"]["agent"]["prompt"]["prompt"]

    @property
    def open_branches(self):
        return [branch for branch in self.branches.values() if not branch["is_archived"] and branch["id"] != MAIN]

    @property
    def writes(self):
        return [name for name, _, _ in self.requests if not name.startswith(("get", "list"))]

    def asked(self, wanted):
        return [(query, body) for name, query, body in self.requests if name == wanted]

    def commit(self, changes, branch=MAIN, parent=None):
        old = self.versions[parent or self.tips[branch]]
        version = {**merged(old, changes), "version_id": f"agtvrsn_{next(self._ids)}", "branch_id": branch}
        version["workflow"] = changes.get("workflow", old["workflow"])
        settings = version["conversation_config"]["agent"]["prompt"]
        if settings["tool_ids"] != old["conversation_config"]["agent"]["prompt"]["tool_ids"]:
            named = [self.tools.get(id) or {} for id in settings["tool_ids"]]
            listed = [deepcopy(tool) for tool in named if tool.get("type") in LISTED_KINDS]
            settings["tools"] = [*listed, *(tool for tool in settings["tools"] if tool["type"] not in LISTED_KINDS)]
        self.commits[version["version_id"]] = {"parents": {"in_branch_parent_id": old["version_id"]}}
        self.versions[version["version_id"]], self.tips[branch] = version, version["version_id"]
        return version

    def add_branch(self, branch, share=0, name=None, description="", changes=None, parent=None):
        self.branches[branch] = self._branch(branch, name or branch, description, share)
        return self.commit(changes or {}, branch, parent or self.tips[MAIN])

    def lead_a_number_to(self, branch):
        number = {"provider": "twilio", "phone_number": "+12025550100", "label": "Desk", "phone_number_id": "phnum_1"}
        assigned = {"agent_id": AGENT, "agent_name": "Front desk", "branch_id": branch}
        self.main["phone_numbers"] = [{**number, "assigned_agent": assigned}]

    def add_conversation(self, at, *said, **more):
        """Plain strings take turns, the customer first."""
        turns = [says(t, ("user", "agent")[n % 2]) if isinstance(t, str) else t for n, t in enumerate(said)]
        started = int(at.timestamp())
        conversation = {
            **dict.fromkeys(("has_audio", "has_user_audio", "has_response_audio", "has_auxiliary_audio"), False),
            "agent_id": AGENT,
            "conversation_id": f"conv_{next(self._ids)}",
            "status": "done",
            "branch_id": MAIN,
            "version_id": self.tips[MAIN],
            "transcript": turns,
            "metadata": {"start_time_unix_secs": started, "call_duration_secs": 60, "cost_fiat": None},
            **more,
        }
        self.conversations[conversation["conversation_id"]] = conversation
        return conversation

    def route(self, method, path, headers, body):
        url = urlsplit(path)
        query = dict(parse_qsl(url.query))
        for route, name in ROUTES.items():
            pattern = re.sub(r"\{\w+\}", "([^/]+)", route.replace(" ", " /v1/convai"))
            if found := re.fullmatch(pattern, f"{method} {url.path}"):
                with self._lock:
                    return self._answer(route, name, list(map(unquote, found.groups())), query, body, headers)
        raise AssertionError(f"{method} {url.path} could reach a customer, a real tool or the live agent")

    def _answer(self, route, name, ids, query, body, headers):
        self.requests.append((name, query, body))
        self.last_ids = ids
        check_request(*route.split(), query, body)
        if headers["xi-api-key"] != KEY:
            return Response(401, {"detail": {"status": "invalid_api_key", "message": "Invalid API key"}})
        # Every agent of the account has the same settings.
        if "{agent_id}" in route and ids.pop(0) not in [id for id, _, _ in self.agents]:
            return error(404, "agent_not_found")

        def itself():
            reply = getattr(self, f"_{name}")(*ids, query=query, body=body)
            if isinstance(reply, Response):
                return reply
            check_reply(*route.split(), reply)
            return Response(body=deepcopy(reply))

        return self.on[name](itself) if name in self.on else itself()

    def _page(self, key, rows, query):
        assert int(query.get("page_size", 30)) <= 100
        start = int(query.get("cursor", 0))
        end = start + min(int(query.get("page_size", 30)), self.page_size)
        return {key: rows[start:end], "has_more": end < len(rows), "next_cursor": str(end) if end < len(rows) else None}

    def _list_conversations(self, query, body):
        after, before = int(query["call_start_after_unix"]), int(query["call_start_before_unix"])
        rows = []
        for each in self.conversations.values():
            started = each["metadata"]["start_time_unix_secs"]
            visited = [each["agent_id"], *(agent["agent_id"] for agent in each.get("visited_agents", ()))]
            wanted = query.get("agent_id") == each["agent_id"] or query.get("visited_agent_ids") in visited
            if wanted and (after <= started <= before if self.inclusive else after < started < before):
                row = {key: each.get(key) for key in ("agent_id", "conversation_id", "status", "branch_id")}
                row["conversation_initiation_source"] = each["metadata"].get("conversation_initiation_source")
                counts = {"call_duration_secs": 60, "message_count": len(each["transcript"])}
                rows.append({**row, **counts, "start_time_unix_secs": started, "call_successful": "success"})
        return self._page("conversations", sorted(rows, key=lambda row: -row["start_time_unix_secs"]), query)

    def _get_conversation(self, name, query, body):
        if not (found := self.conversations.get(name)):
            return error(404, "conversation_not_found")
        return found if found["status"] in ("done", "failed") else {**found, "transcript": []}

    def _list_agents(self, query, body):
        rest = {"voice_id": "v", "tags": [], "created_at_unix_secs": 1, "access_info": OWNER}
        rows = [{"agent_id": id, "name": name, "archived": archived, **rest} for id, name, archived in self.agents]
        return self._page("agents", rows, query)

    def _get_agent(self, query, body):
        version = query.get("version_id") or self.tips[query.get("branch_id", MAIN)]
        return self.versions.get(version) or error(404, "version_not_found")

    def _get_version(self, id, query, body):
        if id not in self.versions:
            return error(404, "version_not_found")
        named = {"id": id, "agent_id": AGENT, "branch_id": self.versions[id]["branch_id"], "seq_no_in_branch": 1}
        return {**named, "version_description": "", "time_committed_secs": 1, "parents": {}, **self.commits.get(id, {})}

    def _patch_agent(self, query, body):
        assert query.get("branch_id"), "with no branch, a write goes to the live agent"
        assert not self.branches[query["branch_id"]]["is_archived"]
        assert not self.branches[query["branch_id"]]["draft_exists"], "the commit discarded someone's draft"
        assert '"tools":' not in json.dumps(body), "sending tools can delete the shared ones"
        assert body.get("procedures", {}).keys() == self.main.get("procedures", {}).keys(), "pending edits went live"
        changes = {key: value for key, value in body.items() if key != "version_description"}
        return self.commit(changes, query["branch_id"])

    def _branch(self, id, name, description, share):
        named = {"id": id, "name": name, "agent_id": AGENT, "description": description, "access_info": OWNER}
        state = {"is_archived": False, "current_live_percentage": share, "draft_exists": False}
        return {**named, **state, "created_at": 1, "last_committed_at": 1}

    def _has_customers(self, branch):
        dialled = [number["assigned_agent"]["branch_id"] for number in self.main["phone_numbers"]]
        return self.branches[branch]["current_live_percentage"] or branch in dialled

    def _list_branches(self, query, body):
        return {"results": [self.branches[MAIN], *self.open_branches]}

    def _get_branch(self, branch, query, body):
        return self.branches.get(branch) or error(404, "branch_not_found")

    def _create_branch(self, query, body):
        assert re.fullmatch(r"[A-Za-z0-9()\[\]{}/.-]{1,140}", body["name"])
        assert body["name"] not in [branch["name"] for branch in self.branches.values()]
        assert '"tools":' not in json.dumps(body), "sending tools can delete the shared ones"
        taken = {"conversation_config", "platform_settings", "workflow"} - set(self.ignored_in_a_branch)
        branch, changes = f"agtbrch_{next(self._ids)}", {key: body[key] for key in taken & body.keys()}
        version = self.add_branch(branch, 0, body["name"], body["description"], changes, body["parent_version_id"])
        return {"created_branch_id": branch, "created_version_id": version["version_id"]}

    def _patch_branch(self, branch, query, body):
        assert not self._has_customers(branch), "customers use this branch"
        self.branches[branch] |= body
        return self.branches[branch]

    def _list_tests(self, query, body):
        rest = {"created_at_unix_secs": 1, "last_updated_at_unix_secs": 1, "type": "llm"}
        rows = [{"id": id, "name": test["name"], **rest} for id, test in self.tests.items()]
        return self._page("tests", [row for row in rows if query.get("search", "") in row["name"]], query)

    def _create_test(self, query, body):
        assert body.get("type") == "llm", "a simulation runs the real tools"
        last = body["chat_history"][-1]
        assert body["success_condition"].strip() and (last["role"] == "user" or last.get("tool_results"))
        assert len(body["chat_history"]) <= 200
        assert not any(name.startswith("system__") for name in body["dynamic_variables"])
        self.tests[test := f"test_{next(self._ids)}"] = body
        return {"id": test}

    def _delete_test(self, test, query, body):
        return {} if self.tests.pop(test, None) else error(404, "test_not_found")

    def _run_tests(self, query, body):
        branch = body.get("branch_id")
        assert branch not in (None, MAIN) and not self._has_customers(branch), "a live branch"
        version, (order,) = self.versions[self.tips[branch]], body["tests"]
        _assert_reaches_nothing([version, [tool for id, tool in self.tools.items() if id in json.dumps(version)]])
        self.offered = {tool["name"]: tool for id, tool in self.tools.items() if f'"{id}"' in json.dumps(version)}
        test, agent = self.tests[order["test_id"]], version["conversation_config"]["agent"]
        needed = set(re.findall(r"\{\{(?!system__)(\w+)\}\}", json.dumps(agent)))
        assert needed <= test["dynamic_variables"].keys(), "a variable with no value fails the conversation"
        self.tested.append(test)
        self.shown.append(_as_shown(version, test, order.get("workflow_node_id")))
        reply = self.answer(agent["prompt"]["prompt"], test["chat_history"])
        invocation = f"suite_{next(self._ids)}"
        run = {
            "test_run_id": "trun_1",
            "test_invocation_id": invocation,
            "test_id": order["test_id"],
            "agent_id": AGENT,
            "branch_id": branch,
            "version_id": version["version_id"],
            "status": "passed",
            "agent_responses": [says(reply)] if isinstance(reply, str) else reply,
            "credits_used": self.credits,
            **self.run_says,
        }
        pending = {**run, "status": "pending", "agent_responses": None, "credits_used": None}
        self.invocations[invocation] = [*[pending] * self.pending_polls, run]
        return self._get_invocation(invocation, query, body)

    def _get_invocation(self, invocation, query, body):
        states = self.invocations[invocation]
        return {"id": invocation, "test_runs": [states.pop(0) if len(states) > 1 else states[0]]}

    def _cancel_invocation(self, invocation, query, body):
        del self.invocations[invocation]
        return {}

    def _get_tool(self, tool, query, body):
        if tool not in self.tools:
            return error(404, "tool_not_found")
        rest = {"access_info": OWNER, "usage_stats": {"avg_latency_secs": 1}}
        return {"id": tool, "tool_config": self.tools[tool], **rest}

    def _list_tools(self, query, body):
        wanted = [id for id, tool in self.tools.items() if tool["type"] == query.get("types", tool["type"])]
        return self._page("tools", [self._get_tool(id, query, body) for id in wanted], query)

    def _create_tool(self, query, body):
        assert body["tool_config"]["type"] == "client", "any other kind can reach something"
        self.tools[tool := f"tool_{next(self._ids)}"] = body["tool_config"]
        self.made_tools.append(tool)
        return self._get_tool(tool, query, body)

    def _delete_tool(self, tool, query, body):
        assert tool in self.made_tools and not query, "it is the owner's tool, or is taken off the owner's agents"
        # Assumes the worst: an archived branch counts as a user too.
        if any(f'"{tool}"' in json.dumps(self.versions[tip]) for tip in self.tips.values()):
            return error(409, "tool_in_use")
        return {} if self.tools.pop(tool, None) else error(404, "tool_not_found")

    def _list_executions(self, tool, query, body):
        rest = {"id": "e", "tool_id": tool, "tool_request_id": "r", "conversation_id": "c", "agent_id": AGENT}
        rows = [{**rest, "branch_id": branch, "timestamp": 1, "latency_secs": 1} for branch in self.executions]
        return self._page("executions", [row for row in rows if row["branch_id"] == query["branch_id"]], query)

    def _list_documents(self, query, body):
        return self._page("documents", self.folders[query["ancestor_folder_id"]], query)

    def _get_document(self, document, query, body):
        if document not in self.documents:
            return error(404, "document_not_found")
        return Response(body=self.documents[document].encode(), headers={"Content-Type": "text/html"})


def _as_shown(version, test, node):
    """A test has its own clock, and no caller."""
    assert node is None or node in version["workflow"]["nodes"]
    values = {**test["dynamic_variables"], "system__time": TODAY, "system__time_utc": TODAY}
    settings = version["conversation_config"]["agent"]["prompt"]
    prompt = settings["prompt"] + f"\n{TODAY}" * bool(settings.get("timezone"))
    texts = {"prompt": prompt, "workflow": json.dumps(version["workflow"])}
    filled = {key: re.sub(r"\{\{(\w+)\}\}", lambda name: str(values.get(name[1], "")), texts[key]) for key in texts}
    return {**filled, "node": node}


def _assert_reaches_nothing(settings):
    """Assumes the worst of each part that nobody has seen stubbed. The one custom LLM allowed only writes text."""
    live_parts = re.findall(
        r'"(?:\w*mcp_server_ids": \["|transfer_to_\w+": \{|voicemail_detection": \{|subagent_config": \{'
        r'|procedures": \{"|post_call_webhook_id": "|conversation_initiation_client_data_webhook": \{'
        r'|custom_llm": \{"url": "(?!https://text-only)|type": "(?:tool|phone_number|standalone_agent|mcp|smb)"'
        r'|type": "start_procedure"|system_tool_type": "transfer)',
        json.dumps(settings),
    )
    assert not live_parts, f"the test could reach a real tool or a customer through {live_parts}"
