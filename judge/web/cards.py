"""No JSON answer holds a card number, whichever route gives it. Pages and downloads are made without them."""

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
                    body = await run_in_threadpool(_hidden, body)
                    headers["Content-Length"] = str(len(body))
                await send(held[0])
                await send({"type": "http.response.body", "body": body})

        await self.app(scope, receive, cleaned)


def _may_quote(start: Message) -> bool:
    headers = Headers(raw=start["headers"])
    # A case's file has stand-ins, which its replays need whole.
    return _JSON in headers.get("Content-Type", "") and "Content-Disposition" not in headers


def _hidden(body: bytes) -> bytes:
    return json.dumps(no_cards(json.loads(body)), ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
