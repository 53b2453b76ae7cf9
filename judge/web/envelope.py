"""What holds for every request: the proxy's prefix, limits on the body, and the headers of the answer."""

import asyncio
from dataclasses import dataclass

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge.kinds.daemon import WebSettings
from judge.web.access import ASK_FOR_LINK, LINK, SIGN_IN, WEBHOOKS
from judge.web.paths import route_path

SIGN_IN_BYTES, BODY_BYTES, TRACE_BYTES = 10_000, 1_000_000, 20_000_000
BODY_SECONDS = 60
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


@dataclass(frozen=True)
class Envelope:
    app: ASGIApp
    web: WebSettings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        prefix, path = self.web.prefix, scope["path"]
        # Some proxies strip the prefix and some pass it on.
        path = path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path
        scope.update(root_path=prefix, path=prefix + (path or "/"))
        if self.web.is_https:
            scope["scheme"] = "https"
        request = Request(scope)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-cache" if path.startswith("/static/") else "no-store")
                if scope["scheme"] == "https":
                    headers["Strict-Transport-Security"] = "max-age=31536000"
            await send(message)

        # The webhooks have limits of their own, and log what they refuse.
        await self.app(scope, receive if path.startswith(WEBHOOKS) else _bounded(request, receive), with_headers)


def _limit(path: str) -> int:
    if path in (SIGN_IN, ASK_FOR_LINK, LINK):
        return SIGN_IN_BYTES
    return TRACE_BYTES if path.removeprefix("/api").startswith("/diagnose") else BODY_BYTES


def _bounded(request: Request, receive: Receive) -> Receive:
    limit, stated = _limit(route_path(request)), int(request.headers.get("Content-Length", 0))
    deadline, arrived, whole = asyncio.get_running_loop().time() + BODY_SECONDS, 0, False

    def refuse_past(size: int) -> None:
        if size > limit:
            raise HTTPException(413, f"this is larger than {limit:,} bytes; send less")

    async def bounded() -> Message:
        nonlocal arrived, whole
        refuse_past(stated)
        try:
            async with asyncio.timeout_at(None if whole else deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"this did not arrive within {BODY_SECONDS} seconds; send it again") from None
        arrived, whole = arrived + len(message.get("body", b"")), not message.get("more_body")
        refuse_past(arrived)
        return message

    return bounded
