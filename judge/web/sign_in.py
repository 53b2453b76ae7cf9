"""Signing in and out."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

import structlog
from fastapi import APIRouter, Form, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response

from judge.errors import Unavailable
from judge.text import one_line
from judge.web.access import NAME_LENGTH, SIGN_IN, SIGN_IN_AGAIN, SIGN_OUT
from judge.web.keys import BROWSER_COOKIE, CHALLENGE, SIGN_IN_COOKIE, SIGNED_IN_FOR, Keys
from judge.web.pages.refusals import Refused
from judge.web.pages.render import render
from judge.web.paths import local, route_path, safe_next

log = structlog.get_logger()

Typed = Annotated[str, Form()]
_SIGNED_IN_AGAIN = "your sign-in had ended, so nothing was done; you can send it again now"
_NOT_YET = "You are not signed in yet. Open your link in this browser first."
_NO_DATABASE = "The judge cannot reach its database. Try again in a moment."


def router(keys: Keys) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get(SIGN_IN)
    def form(request: Request, next: str = "/") -> Response:
        return form_page(request, keys, next=safe_next(next))

    async def enter(
        request: Request, token: str, name: str, onward: Callable[[str], Response], **kept: str
    ) -> Response:
        name = one_line(name, NAME_LENGTH)
        try:
            keys.try_token(request, token, "form")
            cookie = await run_in_threadpool(start_sign_in, request, keys, name or "the owner")
        except HTTPException as refusal:
            return refusal_page(request, keys, refusal, name=name, **kept)
        except Unavailable as error:
            log.error("not signed in", problem=str(error))
            return form_page(request, keys, 503, error=_NO_DATABASE, name=name, **kept)
        return keep_signed_in(request, keys, onward(cookie), cookie)

    @routes.post(SIGN_IN)
    async def sign_in(request: Request, token: Typed = "", name: Typed = "", next: Typed = "/") -> Response:
        next = safe_next(next)
        return await enter(request, token, name, lambda _: RedirectResponse(local(request, next), 303), next=next)

    @routes.post(SIGN_IN_AGAIN)
    async def again(
        request: Request, form: str = "/", token: Typed = "", name: Typed = "", kept: Typed = ""
    ) -> Response:
        """First a form arrives whose sign-in has ended, and then the token, with that form `kept` in one field."""
        if not kept:
            posted = [(key, value) for key, value in (await request.form()).items() if isinstance(value, str)]
            page = form_page(request, keys, 401, kept=urlencode(posted))
            page.headers.update(CHALLENGE)
            return page

        def hand_back(cookie: str) -> Response:
            fields = dict(parse_qsl(kept, keep_blank_values=True))
            return Refused(request, safe_next(form), fields, 200, _SIGNED_IN_AGAIN, cookie=f"{SIGN_IN_COOKIE}={cookie}")

        if token:
            return await enter(request, token, name, hand_back, kept=kept)
        # A person has opened their link in another tab.
        if await run_in_threadpool(keys.signed_in, cookie := request.cookies.get(SIGN_IN_COOKIE, "")):
            return hand_back(cookie)
        return form_page(request, keys, 401, error=_NOT_YET, kept=kept)

    @routes.post(SIGN_OUT)
    def sign_out(request: Request) -> Response:
        keys.sign_out(request.cookies.get(SIGN_IN_COOKIE, ""))
        answer = RedirectResponse(local(request, SIGN_IN), 303)
        _keep(request, answer, SIGN_IN_COOKIE, "", timedelta())
        return answer

    return routes


def form_page(request: Request, keys: Keys, status: int = 200, **context: str) -> Response:
    config = keys.judge.config
    # With no action, the browser carries a link's anchor through to the page that follows.
    action = None if route_path(request) in (SIGN_IN, SIGN_IN_AGAIN) else SIGN_IN
    ways = {"has_people": bool(config.people), "mails": bool(config.email), "action": action}
    return render(request, "sign_in.html", status, **ways, **context)


def refusal_page(request: Request, keys: Keys, refusal: HTTPException, **context: str) -> Response:
    error = refusal.detail.capitalize().replace("`", "") + "."
    page = form_page(request, keys, refusal.status_code, error=error, **context)
    page.headers.update(refusal.headers or {})
    return page


def start_sign_in(request: Request, keys: Keys, name: str, email: str | None = None) -> str:
    """It ends the one that this browser had, and gives the new cookie."""
    if earlier := request.cookies.get(SIGN_IN_COOKIE):
        keys.sign_out(earlier)
    return keys.sign_in(name, email)


def keep_signed_in(request: Request, keys: Keys, answer: Response, cookie: str) -> Response:
    _keep(request, answer, SIGN_IN_COOKIE, cookie, SIGNED_IN_FOR)
    _keep(request, answer, BROWSER_COOKIE, keys.browser_mark(), timedelta(days=365))
    return answer


def _keep(request: Request, answer: Response, name: str, value: str, span: timedelta) -> None:
    # Lax, since Strict would ask for the token again at every link in a mail.
    answer.set_cookie(
        name,
        value,
        max_age=int(span.total_seconds()),
        path=local(request, "") or "/",
        secure=request.scope["scheme"] == "https",
        httponly=True,
        samesite="lax",
    )
