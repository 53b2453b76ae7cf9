"""Stand-ins for a Slack incoming webhook and for a receiver of Standard Webhooks, each with its own refusals."""

import hashlib
import hmac
import json
from base64 import b64decode, b64encode

from tests.standins.loopback import Loopback, Response

TOKEN = "q7VtHiddenPartOfTheUrl"
SIGNING_KEY = "whsec_" + b64encode(b"thirty-two bytes that sign posts").decode()


class _Hook(Loopback):
    def __init__(self):
        super().__init__()
        self.url = f"{self.address}/services/T01/B02/{TOKEN}"
        self.taken, self.tries = [], []
        self.answers = []
        """To give in place of the true ones. With `hang_up`, the post is taken all the same."""
        self.meanwhile = lambda: None

    def respond(self, method, path, headers, sent):
        self.tries.append((headers, sent))
        return super().respond(method, path, headers, sent)

    def handle(self, path, headers, body):
        self.meanwhile()
        assert headers["Content-Type"] == "application/json"
        if not self.url.endswith(path):
            return Response(404, b"no_service")
        answer = self.answers.pop(0) if self.answers else None
        if answer and not answer.hang_up:
            return answer
        if refusal := self.refusal(headers, body):
            return refusal
        self.taken.append(body)
        return answer or Response(body=b"ok")


def text_objects(message):
    return [text for block in message["blocks"] for text in (block["text"], *block.get("fields", ()))]


class SlackServer(_Hook):
    def refusal(self, headers, body):
        blocks = body.get("blocks", [])
        if not blocks and not body.get("text"):
            return Response(400, b"no_text")
        return None if len(blocks) <= 50 and all(map(self._is_valid, blocks)) else Response(400, b"invalid_blocks")

    @staticmethod
    def _is_valid(block):
        longest, types = {"header": (150, ["plain_text"]), "section": (3000, ["plain_text", "mrkdwn"])}[block["type"]]
        fields = block.get("fields", [])
        fit = len(fields) <= 10 and all(1 <= len(field["text"]) <= 2000 for field in fields)
        return fit and block["text"]["type"] in types and 1 <= len(block["text"]["text"]) <= longest


class WebhookServer(_Hook):
    def __init__(self, now):
        super().__init__()
        self.now = now

    def refusal(self, headers, body):
        id, timestamp, sent = headers["webhook-id"], headers["webhook-timestamp"], self.tries[-1][1]
        signed = hmac.new(
            b64decode(SIGNING_KEY[6:]), b".".join([id.encode(), timestamp.encode(), sent]), hashlib.sha256
        )
        is_signed = f"v1,{b64encode(signed.digest()).decode()}" in headers["webhook-signature"].split(" ")
        is_fresh = abs(int(timestamp) - self.now().timestamp()) <= 300
        return None if is_signed and is_fresh and "." not in id else Response(401, json.dumps(self.url).encode())
