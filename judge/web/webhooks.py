"""The receiver for WhatsApp's Cloud API. It stores a signed body, answers, and leaves the reading to the round."""

import asyncio

import structlog
from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from starlette.requests import ClientDisconnect

from connectors.protocols import ConnectorError
from connectors.whatsapp.webhooks import is_signed
from judge.agent import Judge
from judge.errors import JudgeError
from judge.intake import deliveries
from judge.kinds.whatsapp import CloudSettings
from judge.web.access import WEBHOOKS
from judge.web.keys import same

log = structlog.get_logger()

MAX_BODY_BYTES = 5_000_000
_BODY_SECONDS = 30
_PATH = WEBHOOKS + "{agent:path}"


def router(judge: Judge) -> APIRouter:
    routes = APIRouter(default_response_class=PlainTextResponse)

    def sources_of(agent: str) -> list[CloudSettings]:
        own = (source for one in judge.config.agents if one.name == agent for source in one.sources)
        if not (sources := [source for source in own if isinstance(source, CloudSettings)]):
            raise HTTPException(404, "no agent of this name has a whatsapp-cloud source")
        return sources

    @routes.get(_PATH)
    async def verify(agent: str, request: Request) -> PlainTextResponse:
        mode, given, challenge = (
            request.query_params.get(f"hub.{key}", "") for key in ("mode", "verify_token", "challenge")
        )
        try:
            tokens = [source.verify_token() for source in sources_of(agent)]
        except ConnectorError as error:
            raise _not_ready(agent, error) from None
        if mode != "subscribe" or not any(same(given, token) for token in tokens):
            raise _refused(agent, 403, "the verify token does not match")
        return PlainTextResponse(challenge, headers={"X-Content-Type-Options": "nosniff"})

    @routes.post(_PATH)
    async def receive(agent: str, request: Request) -> str:
        try:
            secrets = [source.app_secret() for source in sources_of(agent)]
            if not (signature := request.headers.get("X-Hub-Signature-256")):
                raise _refused(agent, 403, "X-Hub-Signature-256 is missing; forward it with the body")
            body = await _body(agent, request)
            if not any(is_signed(body, signature, secret) for secret in secrets):
                raise _refused(agent, 403, "the signature does not match; check the app secret")
            await run_in_threadpool(deliveries.keep, judge.store, agent, body, judge.clock())
        except (ConnectorError, JudgeError) as error:
            raise _not_ready(agent, error) from None
        return "stored"

    return routes


async def _body(agent: str, request: Request) -> bytes:
    body, stated = bytearray(), int(request.headers.get("Content-Length", 0))
    too_large = f"the body is larger than {MAX_BODY_BYTES:,} bytes"
    if stated > MAX_BODY_BYTES:
        raise _refused(agent, 413, too_large)
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise _refused(agent, 413, too_large)
    except (TimeoutError, ClientDisconnect):
        raise _refused(agent, 408, "the body did not arrive whole") from None
    return bytes(body)


def _refused(agent: str, status: int, reason: str) -> HTTPException:
    log.warning("webhook refused", agent=agent, reason=reason)
    return HTTPException(status, reason)


def _not_ready(agent: str, error: Exception) -> HTTPException:
    """Meta tries again for a week. The cause is for the owner, so only the log has it."""
    log.error("webhook not stored", agent=agent, problem=str(error))
    return HTTPException(503, "the judge cannot take this now; its log says why")
