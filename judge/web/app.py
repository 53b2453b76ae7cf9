"""What `judge serve` offers over HTTP. Every route needs a sign-in, but for those that `access.is_open` names."""

from dataclasses import replace

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from judge.agent import Judge
from judge.web import failures, links, monitoring, sign_in, webhooks
from judge.web.access import RequireToken, refuse_forgery
from judge.web.api import routes as api
from judge.web.cards import NoCards
from judge.web.envelope import Envelope
from judge.web.keys import Keys
from judge.web.pages import acting, amending, approving, correcting, diagnosing, policy, reading, report, running
from judge.web.pages.render import STATIC
from judge.web.token import web_token


class _App(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        # Outermost, so that the answer to a crash gets the headers too.
        return Envelope(NoCards(super().build_middleware_stack()), self.state.web)


def build(judge: Judge) -> FastAPI:
    judge = replace(judge, patience=0)

    def reread() -> None:
        judge.reread()

    keys = Keys(judge, web_token(judge.store.folder))
    keys.reread()
    app = _App(openapi_url=None, redirect_slashes=False, dependencies=[Depends(refuse_forgery)])
    app.state.web = judge.config.web
    app.add_middleware(RequireToken, keys=keys)
    failures.explain(app)
    app.mount("/static", StaticFiles(directory=STATIC))
    # Only these get the whole judge. All others take `InScope`.
    for routes in (sign_in.router(keys), links.router(keys), webhooks.router(judge), monitoring.router(judge)):
        app.include_router(routes, dependencies=[Depends(reread)])
    app.include_router(api.router())
    for pages in (reading, report, acting, approving, running, correcting, amending, policy):
        app.include_router(pages.routes)
    app.include_router(diagnosing.router())
    return app
