"""A notice as a message to a Slack incoming webhook. Only the judge's own links are markup."""

import json
import re
import threading
from dataclasses import dataclass, replace
from datetime import datetime
from html import escape
from time import monotonic, sleep
from typing import Any
from urllib.parse import quote

from connectors.mailers import hook
from judge.config import Config
from judge.kinds.channels import ChannelSettings
from judge.notices import render
from judge.notices.channels.channel import Channel, Post
from judge.records.notices import Block, Link, Notice
from judge.text import one_line, printable

SECONDS_APART = 1.0
_HEADER, _SECTION, _BLOCKS = 150, 3000, 50
_ALL_TEXT = 9000
"""Slack also refuses blocks that are too long together, at a size that it does not state."""
_EMPTY = ("no_text", "invalid_payload", "missing_text_or_fallback_or_attachments")
_CAUSE = re.compile(r"(invalid|no|channel|action|posting|team|user|too|rollup|rate)_[a-z_]{1,40}")

_turns = threading.Lock()
_last_turn: dict[str, float] = {}


@dataclass(frozen=True)
class Slack(Channel):
    settings: ChannelSettings
    config: Config

    def send(self, post: Post, now: datetime) -> None:
        if (reply := self._post(message(post, self.config), now)).status != 200:
            raise self._refusal(reply)

    def check(self, now: datetime) -> str:
        reply = self._post({}, now)
        if reply.status != 400 or reply.start not in _EMPTY:
            raise self._refusal(reply)
        return "Slack knows the URL, and nothing was posted"

    def _post(self, body: object, now: datetime) -> hook.Reply:
        # Agents' rounds run side by side, and may share a channel.
        with _turns:
            turn = _last_turn[self.settings.name] = max(
                monotonic(), _last_turn.get(self.settings.name, 0) + SECONDS_APART
            )
        sleep(max(0, turn - monotonic()))
        return hook.post(self.settings.url_env, json.dumps(body).encode(), {}, now)

    def _refusal(self, reply: hook.Reply) -> hook.NotTaken:
        said = f"it answered {reply.status}" + f" {reply.start}" * bool(_CAUSE.fullmatch(reply.start))
        if reply.status in (408, 429) or reply.status >= 500:
            return hook.NotTaken(said, False, reply.retry_after)
        return hook.NotTaken(f"{said}; put the URL of a working incoming webhook in {self.settings.url_env}", True)


def message(post: Post, config: Config) -> dict[str, Any]:
    notice, room, blocks = post.notice, _ALL_TEXT, []
    parts = (
        [render.part(notice, config)[0]] if notice.rendered else [notice.headline, *render.blocks_for(notice, config)]
    )
    for part in parts:
        if isinstance(part, Link):
            blocks.append(_link(part, config))
        elif room > 0 and (text := part if isinstance(part, str) else _words(part, notice, config)):
            shown = _plain(text, min(_SECTION, max(room, _HEADER)))
            blocks.append({"type": "section", "text": shown})
            room -= len(shown["text"])
    if room <= 0 or len(blocks) >= _BLOCKS:
        blocks[_BLOCKS - 2 :] = []
        blocks.append(_link(Link("…", "/"), config))
    header = {"type": "header", "text": _plain(one_line(f"[{post.agent}] {notice.title}"), _HEADER)}
    return {
        # Slack makes links of bare addresses in the fallback, so it has only the agent's name and our own words.
        "text": _plain(f"[{post.agent}] {notice.label}", _HEADER)["text"],
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
        "blocks": [header, *blocks],
    }


def _words(block: Block, notice: Notice, config: Config) -> str:
    """As in the text of a mail."""
    return render.part(replace(notice, headline="", blocks=[block]), config)[0].strip("\n")


def _link(link: Link, config: Config) -> dict[str, Any]:
    address = escape(quote(render.address_of(link, config), safe="%/:?#[]&=+"), quote=False)
    label = _plain(f"{link.label} ({link.note})" if link.note else link.label, 300)
    return {"type": "section", "text": label, "fields": [{"type": "mrkdwn", "text": f"<{address}>", "verbatim": True}]}


def _plain(text: str, limit: int) -> dict[str, Any]:
    """Measured as it is sent, with an emoji as two."""
    units = escape(printable(text), quote=False).encode("utf-16-le", "replace")
    shown = units.decode("utf-16-le")
    if len(units) > 2 * limit:
        shown = re.sub(r"&\w*$", "", units[: 2 * (limit - 1)].decode("utf-16-le", "ignore")) + "…"
    return {"type": "plain_text", "text": shown, "emoji": False}
