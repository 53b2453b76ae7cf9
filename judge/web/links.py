"""Signing in by a link. Opening it only shows a button, so a mail scanner does not use it up."""

import uuid
from datetime import timedelta

import structlog
from fastapi import APIRouter, BackgroundTasks, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from connectors.protocols import ConnectorError, Letter
from judge.errors import JudgeError
from judge.kinds.people import Person
from judge.notices.delivery import mailer_for
from judge.web.access import ASK_FOR_LINK, LINK
from judge.web.guesses import Guesses
from judge.web.keys import SIGN_IN_COOKIE, Keys
from judge.web.pages.render import render, with_query
from judge.web.paths import local, safe_next
from judge.web.sign_in import Typed, form_page, keep_signed_in, refusal_page, start_sign_in
from judge.wording import say, speaking

log = structlog.get_logger()

MAILED_FOR, PRINTED_FOR = timedelta(minutes=15), timedelta(days=1)
MAILS_AT_ONCE = 3
_MINUTES = MAILED_FOR // timedelta(minutes=1)
_SPENT = "This link was already used, or is too old. Ask for a new one."


def link_for(keys: Keys, person: Person, span: timedelta, next: str = "/") -> str:
    """Its address is the config's, as anyone can send a Host header."""
    path = with_query(LINK, key=keys.new_link(person, span), next=None if next == "/" else next)
    return keys.judge.config.web.link(path)


def router(keys: Keys) -> APIRouter:
    routes = APIRouter(include_in_schema=False)
    # The wait is no longer than a link lasts, so a stranger who uses up the mails locks nobody out.
    mailed = Guesses(MAILS_AT_ONCE, MAILED_FOR)

    @routes.post(ASK_FOR_LINK)
    async def ask(request: Request, later: BackgroundTasks, email: Typed = "", next: Typed = "/") -> Response:
        """The answer is the same for any address, and does not wait for the mail."""
        now, next = keys.judge.clock(), safe_next(next)
        try:
            keys.guesses.missed(keys.within_limit(request, "mail", "links were asked for"), now)
        except HTTPException as refusal:
            return refusal_page(request, keys, refusal, next=next)
        if (person := keys.judge.config.person(email)) and not mailed.wait(person.email, now):
            mailed.missed(person.email, now)
            later.add_task(_mail, keys, person, next)
        return render(request, "sign_in_mailed.html", next=next, minutes=_MINUTES, most=MAILS_AT_ONCE)

    @routes.api_route(LINK, methods=["GET", "HEAD"])
    def show(request: Request, key: str = "", next: str = "/") -> Response:
        try:
            if person := keys.link_of(key):
                page: Response = render(request, "sign_in_link.html", email=person.email, key=key, next=safe_next(next))
            else:
                page = spent(request, next)
        except HTTPException as refusal:
            page = refusal_page(request, keys, refusal, next=safe_next(next))
        page.headers["Referrer-Policy"] = "no-referrer"
        return page

    @routes.post(LINK)
    def use(request: Request, key: Typed = "", next: Typed = "/") -> Response:
        if not (person := keys.use_link(key)):
            return spent(request, next)
        log.info("signed in", person=person.email)
        cookie = start_sign_in(request, keys, person.email, person.email)
        return keep_signed_in(request, keys, RedirectResponse(local(request, safe_next(next)), 303), cookie)

    def spent(request: Request, next: str) -> Response:
        """A second tap, or the same mail opened again, finds its reader signed in."""
        if keys.signed_in(request.cookies.get(SIGN_IN_COOKIE, "")):
            return RedirectResponse(local(request, safe_next(next)), 303)
        return form_page(request, keys, 410, error=_SPENT, next=safe_next(next))

    return routes


def _worded(link: str) -> tuple[str, str]:
    lines = [
        say("Open this link to sign in to Boundary Judge:"),
        f"\n{link}\n",
        say("It works once, within {minutes} minutes. Do not forward it.", minutes=_MINUTES),
        say("If you did not ask for it, you need do nothing."),
    ]
    return say("Sign in to Boundary Judge"), "\n".join(lines) + "\n"


def _mail(keys: Keys, person: Person, next: str) -> None:
    """Not through the outbox, which would store the link and wait for a round."""
    config = keys.judge.config
    if not config.email or person in keys.judge.edits.in_doubt:
        return
    try:
        link, now = link_for(keys, person, MAILED_FOR, next), keys.judge.clock()
        languages = {config.language_of(agent) for agent in person.agents}
        with speaking(languages.pop() if len(languages) == 1 else config.judge.language):
            subject, text = _worded(link)
        sent = mailer_for(config).send(
            Letter(uuid.uuid4().hex, config.email.sender, (person.email,), subject, text, now)
        )
        log.info("sign-in link mailed", person=person.email, to=sent)
    except (ConnectorError, JudgeError) as error:
        log.error("sign-in link not mailed", person=person.email, problem=str(error))
