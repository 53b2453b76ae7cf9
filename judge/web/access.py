"""Who may come in. `RequireToken` stands before every route, so a new one is closed unless `is_open` names it.

A route gets its judge as `judge: InScope`, which holds only the visitor's agents. To act, it takes `who: Acting`,
records `who.name`, and puts `who.csrf_field` in each form. The role and the CSRF field have been checked by then.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import quote, urlencode

import structlog
from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup
from starlette.types import ASGIApp, Receive, Scope, Send

from judge.agent import Judge
from judge.errors import JudgeError
from judge.kinds.people import Person, Role
from judge.text import one_line
from judge.web.failures import answer_to
from judge.web.keys import CHALLENGE, SIGN_IN_COOKIE, Keys, same
from judge.web.pages.refusals import sent
from judge.web.paths import local, route_path

log = structlog.get_logger()

SIGN_IN, SIGN_IN_AGAIN, WEBHOOKS = "/sign-in", "/sign-in/again", "/webhooks/whatsapp/"
ASK_FOR_LINK, LINK, SIGN_OUT = "/sign-in/mail", "/sign-in/link", "/sign-out"
CSRF_FIELD, CSRF_HEADER, NAME_HEADER = "csrf", "X-CSRF-Token", "X-Judge-By"
NAME_LENGTH = 60
_READS = ("GET", "HEAD")
_OF_THE_WHOLE_JUDGE = ("/metrics",)
_ONLY_A_FORM = re.compile(r"/diagnose(/.*)?|/corrections/new|/defects/[^/]*/link")


@dataclass(frozen=True)
class Visitor:
    name: str
    csrf: str = field(default="", repr=False)
    """Empty with a Bearer header, which no other site can make a browser send."""
    person: Person | None = None
    """None for whoever holds the token, who is an admin."""

    @property
    def email(self) -> str | None:
        return self.person.email if self.person else None

    @property
    def role(self) -> Role:
        return self.person.role if self.person else Role.ADMIN

    @property
    def acts(self) -> bool:
        return self.role is not Role.VIEWER

    def refused(self, method: str, path: str) -> str | None:
        """Why their role forbids it. Pages ask too, and leave out such a form."""
        if path in _OF_THE_WHOLE_JUDGE and self.role is not Role.ADMIN:
            return "this concerns the whole judge, so it is for an admin"
        if not self.acts and path != SIGN_OUT and (method not in _READS or _ONLY_A_FORM.fullmatch(path)):
            return "you can read here, but not change anything; ask one of the agent's owners"
        return None

    @property
    def csrf_field(self) -> Markup:
        return Markup('<input type="hidden" name="{}" value="{}">').format(CSRF_FIELD, self.csrf)


def is_open(path: str) -> bool:
    """The webhooks check a signature of their own, and the static files are the same for everyone."""
    return path in ("/healthz", SIGN_IN, SIGN_IN_AGAIN, ASK_FOR_LINK, LINK) or path.startswith((WEBHOOKS, "/static/"))


def visitor_of(request: Request) -> Visitor | None:
    """None on an open page."""
    return getattr(request.state, "visitor", None)


async def visitor(request: Request) -> Visitor:
    if who := visitor_of(request):
        return who
    raise HTTPException(401, "sign in, or send the token as `Authorization: Bearer ...`", CHALLENGE)


async def _in_scope(request: Request) -> Judge:
    judge: Judge = request.state.judge
    return judge


Acting = Annotated[Visitor, Depends(visitor)]
InScope = Annotated[Judge, Depends(_in_scope)]


async def refuse_forgery(request: Request) -> None:
    """A dependency of the whole app."""
    if request.method in _READS:
        return
    # This covers the sign-in form too, which has no sign-in yet to tie a field to.
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise HTTPException(403, "this was sent from another site; open the dashboard and do it there")
    if (who := visitor_of(request)) and _is_a_form(request):
        await sent(request)
    if who and who.csrf:
        given = request.headers.get(CSRF_HEADER) or (await request.form()).get(CSRF_FIELD)
        if not isinstance(given, str) or not same(given, who.csrf):
            raise HTTPException(403, "this form is out of date, so nothing was done; send it again")


@dataclass(frozen=True)
class RequireToken:
    """Middleware and not a dependency, so that nothing a stranger sends is parsed, and mounts are covered too."""

    app: ASGIApp
    keys: Keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refusal = None if is_open(route_path(request)) else await self._refusal(request)
        await (refusal or self.app)(scope, receive, send)

    async def _refusal(self, request: Request) -> Response | None:
        try:
            request.state.visitor = await self._identify(request)
            if not request.state.visitor and _is_a_form(request):
                return _keep_the_form(request)
            if not request.state.visitor and _wants_a_page(request):
                return RedirectResponse(_sign_in_first(request), 303)
            who = await visitor(request)
            if reason := who.refused(request.method, route_path(request)):
                raise HTTPException(403, reason)
            request.state.judge = self.keys.judge.seen_by(who.person)
        except HTTPException as error:
            return answer_to(request, error)
        except JudgeError as error:
            log.error("sign-in not checked", problem=str(error))
            if _is_a_form(request):
                return _keep_the_form(request)
            return answer_to(request, HTTPException(503, "the judge cannot reach its database; its log says why"))
        return None

    async def _identify(self, request: Request) -> Visitor | None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        # Any other scheme is a proxy's own password.
        if scheme.lower() == "bearer":
            self.keys.try_token(request, token, "bearer")
            name = request.headers.get(NAME_HEADER, "").encode("latin-1").decode(errors="replace")
            await run_in_threadpool(self.keys.reread)
            return Visitor(self._typed(one_line(name, NAME_LENGTH) or "the API"))
        cookie = request.cookies.get(SIGN_IN_COOKIE)
        if cookie and (known := await run_in_threadpool(self.keys.signed_in, cookie)):
            name = known.person.email if known.person else self._typed(known.name)
            return Visitor(name, self.keys.csrf(cookie), known.person)
        return None

    def _typed(self, name: str) -> str:
        """On the record, a person's address alone means that they were signed in."""
        return f"the token, as {name}" if self.keys.judge.config.person(name) else name


def _wants_a_page(request: Request) -> bool:
    path = route_path(request)
    return "text/html" in request.headers.get("Accept", "") or not (path.startswith("/api/") or path == "/metrics")


def _is_a_form(request: Request) -> bool:
    is_ours = request.method == "POST" and not route_path(request).startswith(("/api/", SIGN_OUT))
    return is_ours and "form" in request.headers.get("Content-Type", "")


def _keep_the_form(request: Request) -> Response:
    """307 has the browser post it to the sign-in page, which hands it back afterwards and never carries it out."""
    return RedirectResponse(local(request, f"{SIGN_IN_AGAIN}?{urlencode({'form': route_path(request)})}"), 307)


def _sign_in_first(request: Request) -> str:
    """Only a page that was read is returned to."""
    query = request.scope["query_string"].decode("latin-1")
    wanted = quote(route_path(request)) + f"?{query}" * bool(query) if request.method in _READS else "/"
    return local(request, SIGN_IN) + f"?{urlencode({'next': wanted})}" * (wanted != "/")
