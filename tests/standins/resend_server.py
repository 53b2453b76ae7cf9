"""A stand-in for Resend's sending and reading, with its rules on keys, and its own schema where that is at hand."""

import json
import uuid
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import jsonschema

from tests.standins.loopback import Loopback, Response

SPEC = Path(__file__).parents[3] / "shared" / "reference" / "resend-openapi.json"
KEY = "re_test_0123456789"


def error(status, name, message):
    return Response(status, {"statusCode": status, "name": name, "message": message})


@cache
def spec():
    return json.loads(SPEC.read_bytes())


def check_reading(route, query, body):
    if not SPEC.exists():
        return
    operation, components = spec()["paths"][route]["get"], spec()["components"]
    parameters = [components["parameters"].get(p.get("$ref", "").split("/")[-1], p) for p in operation["parameters"]]
    assert query.keys() <= {parameter["name"] for parameter in parameters if parameter["in"] == "query"}
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
    jsonschema.Draft202012Validator({**schema, "components": components}).validate(body)


def check_against_spec(body):
    components = spec()["components"]
    jsonschema.validate(body, {"$ref": "#/components/schemas/SendEmailRequest", "components": components})
    assert body.keys() <= components["schemas"]["SendEmailRequest"]["properties"].keys()


class ResendServer(Loopback):
    def __init__(self):
        super().__init__()
        self.delivered = {}
        self.calls = 0
        self.fail_with = None
        self.lose_reply = False
        self.sent, self.received = [], []
        self.reads = []
        self.page_size = 100
        self.fate = "delivered"
        """The last event of each mail that is accepted from now on."""
        self.bouncing = set()
        self.sending_only = False
        self.domains = []
        self._ids = {}
        self.faults = {}
        """Answers to give in place of the true one, by path."""

    def add_sent(self, at, sender, to, subject, text, **more):
        # This list writes its times as PostgreSQL does, and has no headers.
        fields = {"created_at": f"{at.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}+00", "last_event": "delivered", **more}
        return self._add(self.sent, sender, to, subject, text, fields)

    def add_received(self, at, sender, to, subject, text, **more):
        unset = dict.fromkeys(("html", "headers", "cc", "bcc", "reply_to"))
        fields = {"created_at": f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z", **unset, **more}
        return self._add(self.received, sender, to, subject, text, fields)

    def add_domain(self, name, status, sending="verified", receiving="verified", can_send="enabled"):
        states = {"SPF": sending, "DKIM": sending, "Receiving": receiving}
        records = [{"record": record, "status": state} for record, state in states.items()]
        capabilities = {"sending": can_send, "receiving": "enabled"}
        domain = {"id": str(uuid.uuid4()), "name": name, "status": status, "capabilities": capabilities}
        self.domains.append({**domain, "created_at": "2026-03-17 10:30:00+00", "records": records})

    def _add(self, mails, sender, to, subject, text, fields):
        id = str(uuid.uuid4())
        mail = {"id": id, "message_id": f"<{id}@mx.example>", "from": sender, "to": [to], "subject": subject}
        mails.append({"object": "email", **mail, "text": text, **fields})
        return mails[-1]

    def route(self, method, path, headers, body):
        if method != "GET":
            return super().route(method, path, headers, body)
        assert headers["User-Agent"]
        path, query = urlsplit(path).path, dict(parse_qsl(urlsplit(path).query))
        self.reads.append(path)
        if self.sending_only or headers["Authorization"] != f"Bearer {KEY}":
            return error(401, "restricted_api_key", f"{headers['Authorization']} may only send emails")
        if self.faults.get(path):
            return self.faults[path].pop(0)
        if path.startswith("/domains"):
            one = next((domain for domain in self.domains if path.endswith(domain["id"])), None)
            return Response(body=one or self._page(self.domains, query))
        base, mails = ("/emails/receiving", self.received) if "/receiving" in path else ("/emails", self.sent)
        found = self._page(mails, query) if path == base else next((m for m in mails if path.endswith(m["id"])), None)
        if not found:
            return error(404, "not_found", "Email not found")
        check_reading(base if path == base else base + "/{email_id}", query, found)
        return Response(body=found)

    def _page(self, mails, query):
        assert 1 <= int(query.get("limit", 20)) <= 100
        newest = sorted(mails, key=lambda mail: datetime.fromisoformat(mail["created_at"]), reverse=True)
        start = [mail["id"] for mail in newest].index(query["after"]) + 1 if "after" in query else 0
        end = start + min(int(query.get("limit", 20)), self.page_size)
        unlisted = ("text", "html", "headers", "records")
        data = [{k: v for k, v in mail.items() if k not in unlisted} for mail in newest[start:end]]
        return {"object": "list", "has_more": end < len(newest), "data": data}

    def handle(self, path, headers, body):
        self.calls += 1
        key = headers["Idempotency-Key"]
        assert path == "/emails" and headers["User-Agent"] and 1 <= len(key) <= 256
        assert body["from"] and body["subject"] and 1 <= len(body["to"]) <= 50
        if headers["Authorization"] != f"Bearer {KEY}":
            return error(403, "invalid_api_key", f"{headers['Authorization']} is invalid")
        if self.fail_with:
            return self.fail_with
        if key not in self.delivered:
            sent = body["from"], body["to"][0], body["subject"], body.get("text", "")
            fate = "bounced" if self.bouncing & set(body["to"]) else self.fate
            mail = self.add_sent(datetime.now(UTC), *sent, html=body.get("html", ""), last_event=fate)
            self._ids[key] = mail["id"]
        if self.delivered.setdefault(key, body) != body:
            return error(409, "invalid_idempotent_request", "The key was used with another body")
        return Response(body={"id": self._ids[key]}, hang_up=self.lose_reply)
