"""What every page's route needs: the judge, the visitor, the frame around the page, and a way to carry out a form."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import RedirectResponse, Response

from boundaries.settings import SettingsError
from connectors.protocols import ConnectorError
from judge.agent import Judge
from judge.errors import JudgeError
from judge.store.tables.requests import RequestRow
from judge.text import digest
from judge.views.common import LAST_PAGE, names
from judge.views.decisions import waiting_counts
from judge.views.health import ailing
from judge.web.access import Acting, InScope, Visitor
from judge.web.pages import taps
from judge.web.pages.refusals import sent
from judge.web.pages.render import render, with_query
from judge.web.pages.words import DONE
from judge.web.paths import local, route_path, safe_next

PageNumber = Annotated[int, Query(ge=1, le=LAST_PAGE)]
REFUSALS = (JudgeError, ConnectorError, SettingsError)
_REQUESTED = "/?done=requested"
"""Where a change that waits for review has its link."""


@dataclass(frozen=True)
class Visit:
    request: Request
    judge: Judge
    who: Visitor
    form: dict[str, str]

    def field(self, name: str) -> str:
        return self.form.get(name, "")

    @property
    def seen(self) -> str | None:
        return self.form.get("seen")

    @property
    def agent(self) -> str | None:
        return self.field("agent") or None

    def show(self, template: str, section: str, code: int = 200, **context: Any) -> Response:
        request, judge, path = self.request, self.judge, route_path(self.request)
        query = {key: value for key, value in request.query_params.items() if key != "done"}
        frame = {
            "section": section,
            "who": self.who,
            "once": secrets.token_hex(8),
            "refusal": getattr(request.state, "refusal", None),
            "here": with_query(path, **query),
            "changed": lambda **changes: local(request, with_query(path, **query | changes)),
            "done": DONE.get(request.query_params.get("done", "")),
            "agents": names(judge),
            "reviewed": [agent.name for agent in judge.config.agents if agent.is_reviewed],
            "has_model": judge.config.model is not None,
            "waiting": waiting_counts(judge),
            "ailing": ailing(judge),
            "now": judge.clock(),
            "zone": judge.config.zone,
        }
        return render(request, template, code, **frame, **context)

    def go(self, path: str, done: str = "") -> Response:
        path, _, anchor = path.partition("#")
        told = f"{'&' if '?' in path else '?'}done={done}" if done else ""
        return RedirectResponse(local(self.request, path + told + f"#{anchor}" * bool(anchor)), 303)

    def act(self, done: str, work: Callable[[], object], to: str | None = None) -> Response:
        """Go on to the path that `work` returns, to `to`, or back. `refusals` answers whatever it raises."""

        def carry_out() -> str:
            result = work()
            if isinstance(result, RequestRow):
                return _REQUESTED
            return result if isinstance(result, str) else ""

        path = self.once(carry_out) or to or safe_next(self.field("back"))
        return self.go(path, "" if path == _REQUESTED else done)

    def once(self, work: Callable[[], str], *apart: object) -> str:
        """A form that is sent twice is carried out once, and leads to the same page. `apart` tells it from its like."""
        if not self.field("once"):
            return work()
        return taps.once(self.judge, digest(route_path(self.request), self.who.name, self.form, *apart), work)


async def _visit(request: Request, judge: InScope, who: Acting) -> Visit:
    return Visit(request, judge, who, await sent(request) if request.method == "POST" else {})


Visiting = Annotated[Visit, Depends(_visit)]
