"""A stand-in for Langfuse's observations and prompts, with the parameters, fields and rules that its SDK describes."""

import json
import re
from base64 import b64decode, b64encode
from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import parse_qs, unquote, urlsplit

from tests.standins.loopback import Loopback, Response

PUBLIC, SECRET, NAME = "pk-lf-not-real", "sk-lf-not-real", "desk/reception"
GROUPS = {
    "core": "id traceId startTime endTime projectId parentObservationId type",
    "basic": "name level statusMessage version environment bookmarked public userId sessionId isRootObservation",
    "time": "completionStartTime createdAt updatedAt",
    "io": "input output",
    "model": "model internalModelId modelParameters",
    "prompt": "promptId promptName promptVersion",
    "trace_context": "tags release traceName",
}
REFERENCE = re.compile(r"@@@langfusePrompt:name=(.+?)\|(label|version)=(.+?)@@@")


def stamp(at):
    return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class LangfuseServer(Loopback):
    def __init__(self):
        super().__init__()
        self.rows, self.prompts, self.asked = [], {}, []
        self.page_size, self.most_bytes, self.empty_pages = 1000, 5_000_000, False
        self.forbidden, self.loses_answers = set(), False
        """Labels that the key may not move. Protecting one does not stop a project key, and shows in no answer."""
        self._ids = count(1)

    def observe(self, trace, kind, at, given=None, gave=None, **more):
        texts = {"input": given and json.dumps(given), "output": gave and json.dumps(gave)}
        times = {"startTime": stamp(at), "endTime": stamp(at + timedelta(milliseconds=500)), "updatedAt": stamp(at)}
        row = {"id": f"o{next(self._ids)}", "traceId": trace, "projectId": "p", "type": kind, "environment": "default"}
        self.rows.append(row | times | texts | more)
        return self.rows[-1]

    def exchange(self, session, at, given, gave, name="chat", **generation):
        """One trace. Only its root names the session and the trace, and only its generation links a prompt."""
        trace = f"t{next(self._ids)}"
        shared = {key: generation.pop(key) for key in ("environment",) if key in generation}
        own = {"name": name, "traceName": name, "sessionId": session, "tags": generation.pop("tags", [])}
        root = self.observe(trace, "SPAN", at, **own, **shared)
        return self.observe(
            trace, "GENERATION", at, given, gave, parentObservationId=root["id"], **generation, **shared
        )

    def create(self, prompt, name=NAME, labels=("production",), config=None, tags=None, message=None):
        versions = self.prompts.setdefault(name, [])
        labels, tags = [*labels, "latest"], (versions[-1]["tags"] if versions else []) if tags is None else tags
        for version in versions:
            version.update(labels=[label for label in version["labels"] if label not in labels], tags=tags)
        number = versions[-1]["version"] + 1 if versions else 1
        about = {"createdAt": stamp(datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=number)), "createdBy": "API"}
        kind = "text" if isinstance(prompt, str) else "chat"
        own = {"name": name, "version": number, "type": kind, "prompt": prompt, "config": config or {}}
        versions.append(own | about | {"labels": labels, "tags": tags, "commitMessage": message})
        return versions[-1]

    def find(self, name=NAME, label="production", version=None):
        versions = self.prompts.get(name, [])
        return next((v for v in versions if (v["version"] == int(version) if version else label in v["labels"])), None)

    def resolved(self, prompt):
        if isinstance(prompt, list):
            return [one | {"content": self.resolved(one["content"])} if "content" in one else one for one in prompt]
        return REFERENCE.sub(lambda tag: self.resolved(self.find(tag[1], **{tag[2]: tag[3]})["prompt"]), prompt)

    def route(self, method, path, headers, body):
        if headers.get("Authorization") != "Basic " + b64encode(f"{PUBLIC}:{SECRET}".encode()).decode():
            return Response(401, {"message": "Invalid credentials. Confirm that you've configured the correct host."})
        url = urlsplit(path)
        query = {key: values if key == "environment" else values[0] for key, values in parse_qs(url.query).items()}
        self.asked.append((method, url.path, query))
        match method, url.path.split("/")[1:]:
            case "GET", ["api", "public", "v2", "observations"]:
                return self._observations(**query)
            case "GET", ["api", "public", "v2", "prompts", name]:
                return self._prompt(unquote(name), **query)
            case "POST", ["api", "public", "v2", "prompts"]:
                return self._create(body)
        return Response(404, b"<html>Not found</html>")

    def _observations(self, fields="core,basic", limit="50", cursor=None, **query):
        assert int(limit) <= 1000 and query.keys() <= {"fromStartTime", "toStartTime", "environment", "type", "filter"}
        rows = sorted((row for row in self.rows if _passes(row, query)), key=_order, reverse=True)
        after, was_empty = json.loads(b64decode(cursor)) if cursor else (None, False)
        rows = [row for row in rows if not after or _order(row) < after]
        is_empty = self.empty_pages and not was_empty
        page = [] if is_empty else rows[: min(int(limit), self.page_size)]
        keys = [key for group in ("core", *fields.split(",")) for key in GROUPS[group].split()]
        data = [{key: row.get(key) for key in keys} for row in page]
        if len(json.dumps(data)) > self.most_bytes:
            return Response(413, {"message": "Response too large"})
        onward = b64encode(json.dumps([_order(page[-1]) if page else after, is_empty]).encode()).decode()
        return Response(body={"data": data, "meta": {"cursor": onward} if len(page) < len(rows) else {}})

    def _prompt(self, name, resolve="true", **which):
        assert len(which) <= 1
        if not (found := self.find(name, **which)):
            return Response(404, {"message": "Prompt not found", "error": "LangfuseNotFoundError"})
        return Response(body=found if resolve == "false" else found | {"prompt": self.resolved(found["prompt"])})

    def _create(self, body):
        assert body.keys() <= {"name", "type", "prompt", "config", "labels", "tags", "commitMessage"}
        assert body["type"] == self.prompts[body["name"]][-1]["type"] and "latest" not in body["labels"]
        assert isinstance(body["prompt"], str if body["type"] == "text" else list)
        if self.forbidden & set(body["labels"]):
            return Response(403, {"message": "Forbidden"})
        more = body.get("config"), body.get("tags"), body.get("commitMessage")
        return Response(
            201, self.create(body["prompt"], body["name"], body["labels"], *more), hang_up=self.loses_answers
        )


def _order(row):
    return [row["startTime"], row["traceId"], row["id"]]


def _passes(row, query):
    start, conditions = datetime.fromisoformat(row["startTime"]), json.loads(query.get("filter", "[]"))
    assert all((one["type"], one["operator"]) == ("stringOptions", "any of") for one in conditions)
    return (
        datetime.fromisoformat(query.get("fromStartTime", "2020-01-01T00:00Z")) <= start
        and start < datetime.fromisoformat(query.get("toStartTime", "2200-01-01T00:00Z"))
        and row["environment"] in query.get("environment", [row["environment"]])
        and row["type"] == query.get("type", row["type"])
        and all(row.get(one["column"]) in one["value"] for one in conditions)
    )
