"""No JSON answer or download holds a card number, whichever route gives it. Pages hide them as they render."""

import json
from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge.text import no_cards

_JSON = "application/json"


@dataclass(frozen=True)
class NoCards:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held: list[Message] = []

        async def cleaned(message: Message) -> None:
            if not held and not (message["type"] == "http.response.start" and _may_quote(message)):
                await send(message)
                return
            held.append(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                headers, body = MutableHeaders(scope=held[0]), b"".join(part.get("body", b"") for part in held)
                if body:
                    body = await run_in_threadpool(_hidden, body.decode(), _JSON in headers.get("Content-Type", ""))
                    headers["Content-Length"] = str(len(body))
                await send(held[0])
                await send({"type": "http.response.body", "body": body})

        await self.app(scope, receive, cleaned)


def _may_quote(start: Message) -> bool:
    headers = Headers(raw=start["headers"])
    return _JSON in headers.get("Content-Type", "") or "Content-Disposition" in headers


def _hidden(text: str, is_json: bool) -> bytes:
    if not is_json:
        return no_cards(text).encode()
    return json.dumps(no_cards(json.loads(text)), ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
