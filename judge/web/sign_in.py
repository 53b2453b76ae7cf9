"""Signing in and out."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response

from judge.text import one_line
from judge.web.access import NAME_LENGTH, SIGN_IN
from judge.web.keys import BROWSER_COOKIE, SIGN_IN_COOKIE, SIGNED_IN_FOR, Keys
from judge.web.pages.render import render
from judge.web.paths import local, safe_next

Typed = Annotated[str, Form()]


def router(keys: Keys) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get(SIGN_IN)
    def form(request: Request, next: str = "/") -> Response:
        return render(request, "sign_in.html", next=safe_next(next))

    @routes.post(SIGN_IN)
    async def sign_in(request: Request, token: Typed = "", name: Typed = "", next: Typed = "/") -> Response:
        name, next = one_line(name, NAME_LENGTH), safe_next(next)
        try:
            keys.try_token(request, token, "form")
        except HTTPException as refusal:
            error = refusal.detail.capitalize().replace("`", "") + "."
            page = render(request, "sign_in.html", refusal.status_code, error=error, name=name, next=next)
            page.headers.update(refusal.headers or {})
            return page
        if earlier := request.cookies.get(SIGN_IN_COOKIE):
            await run_in_threadpool(keys.sign_out, earlier)
        cookie = await run_in_threadpool(keys.sign_in, name or "the owner")
        answer = RedirectResponse(local(request, next), 303)
        _keep(request, answer, SIGN_IN_COOKIE, cookie, SIGNED_IN_FOR)
        _keep(request, answer, BROWSER_COOKIE, keys.browser_mark(), timedelta(days=365))
        return answer

    @routes.post("/sign-out")
    def sign_out(request: Request) -> Response:
        keys.sign_out(request.cookies.get(SIGN_IN_COOKIE, ""))
        answer = RedirectResponse(local(request, SIGN_IN), 303)
        _keep(request, answer, SIGN_IN_COOKIE, "", timedelta())
        return answer

    return routes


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
