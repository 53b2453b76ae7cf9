"""A notice as JSON, signed as the Standard Webhooks specification says."""

import hmac
import json
import uuid
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from connectors.mailers import hook
from connectors.protocols import ConnectorError
from connectors.service import secret
from judge.config import Config
from judge.kinds.channels import ChannelSettings
from judge.notices import render
from judge.notices.channels.channel import Channel, Post
from judge.records.notices import Link

_FOR_GOOD = (400, 410, 413, 415, 422)
"""A 401 or a 404 may pass with a new key or the end of a deployment."""


@dataclass(frozen=True)
class Webhook(Channel):
    settings: ChannelSettings
    config: Config

    def send(self, post: Post, now: datetime) -> None:
        notice = post.notice
        links = [block for block in notice.blocks if isinstance(block, Link)]
        data = {
            "agent": post.agent,
            "subject": notice.subject,
            "title": notice.title,
            "headline": notice.headline,
            "tone": notice.tone,
            "text": render.part(notice, self.config)[0],
            "links": [{"label": link.label, "url": render.address_of(link, self.config)} for link in links],
        }
        self._post(post.key, f"notice.{notice.kind}", post.at, data, now)

    def check(self, now: datetime) -> str:
        self._post(uuid.uuid4().hex, "ping", now, {}, now)
        return "it took a signed ping"

    def _post(self, key: str, event: str, at: datetime, data: object, now: datetime) -> None:
        body = json.dumps({"type": event, "timestamp": f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}", "data": data})
        message_id, timestamp = f"msg_{key}", str(int(now.timestamp()))
        signatures = [signature(one, message_id, timestamp, body) for one in self._keys()]
        headers = {"webhook-id": message_id, "webhook-timestamp": timestamp, "webhook-signature": " ".join(signatures)}
        reply = hook.post(self.settings.url_env, body.encode(), headers, now)
        if not 200 <= reply.status < 300:
            remedy = f"; check {self.settings.url_env} and {self.settings.key_env}" * (reply.status < 429)
            raise hook.NotTaken(f"it answered {reply.status}{remedy}", reply.status in _FOR_GOOD, reply.retry_after)

    def _keys(self) -> list[bytes]:
        """Several while one replaces another."""
        variable = str(self.settings.key_env)
        written = [one.removeprefix("whsec_").rstrip("=") for one in secret(variable, "the signing key").split()]
        with suppress(ValueError):
            keys = [b64decode(one + "=" * (-len(one) % 4), validate=True) for one in written]
            if all(24 <= len(key) <= 64 for key in keys):
                return keys
        raise ConnectorError(f"{variable} is not a signing key; write whsec_ and what `openssl rand -base64 32` prints")


def signature(key: bytes, message_id: str, timestamp: str, body: str) -> str:
    return "v1," + b64encode(hmac.digest(key, f"{message_id}.{timestamp}.{body}".encode(), "sha256")).decode()
