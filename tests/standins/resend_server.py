"""A stand-in for Resend's `POST /emails`, with its rules on keys, and its own schema where that is at hand."""

import json
from pathlib import Path

import jsonschema

from tests.standins.loopback import Loopback, Response

SPEC = Path(__file__).parents[3] / "shared" / "reference" / "resend-openapi.json"
KEY = "re_test_0123456789"


def error(status, name, message):
    return Response(status, {"statusCode": status, "name": name, "message": message})


def check_against_spec(body):
    components = json.loads(SPEC.read_bytes())["components"]
    jsonschema.validate(body, {"$ref": "#/components/schemas/SendEmailRequest", "components": components})
    assert body.keys() <= components["schemas"]["SendEmailRequest"]["properties"].keys()


class ResendServer(Loopback):
    def __init__(self):
        super().__init__()
        self.delivered = {}
        self.calls = 0
        self.fail_with = None
        self.lose_reply = False

    def handle(self, path, headers, body):
        self.calls += 1
        key = headers["Idempotency-Key"]
        assert path == "/emails" and headers["User-Agent"] and 1 <= len(key) <= 256
        assert body["from"] and body["subject"] and 1 <= len(body["to"]) <= 50
        if headers["Authorization"] != f"Bearer {KEY}":
            return error(403, "invalid_api_key", f"{headers['Authorization']} is invalid")
        if self.fail_with:
            return self.fail_with
        if self.delivered.setdefault(key, body) != body:
            return error(409, "invalid_idempotent_request", "The key was used with another body")
        return Response(body={"id": f"mail-{list(self.delivered).index(key)}"}, hang_up=self.lose_reply)
