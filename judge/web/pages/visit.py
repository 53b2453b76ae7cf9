"""What every page's route needs: the judge, the visitor, the frame around the page, and a way to carry out a form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import RedirectResponse, Response

from boundaries.settings import SettingsError
from connectors.protocols import ConnectorError
from judge.agent import Judge
from judge.errors import Busy, JudgeError, Unavailable
from judge.text import printable
from judge.views.common import LAST_PAGE, names
from judge.views.decisions import waiting_counts
from judge.views.health import State, health
from judge.web.access import CSRF_FIELD, Acting, Visitor
from judge.web.failures import status_of
from judge.web.pages.render import render, with_query
from judge.web.pages.words import DONE
from judge.web.paths import local, route_path, safe_next

PageNumber = Annotated[int, Query(ge=1, le=LAST_PAGE)]
REFUSALS = (JudgeError, ConnectorError, SettingsError)
_TYPED = ("text", "task", "reply", "correction", "rule", "instead", "behaviours", "reason")


@dataclass(frozen=True)
class Visit:
    request: Request
    judge: Judge
    who: Visitor
    form: dict[str, str]

    def field(self, name: str) -> str:
        return self.form.get(name, "")

    @property
    def agent(self) -> str | None:
        return self.field("agent") or None

    def show(self, template: str, section: str, code: int = 200, **context: Any) -> Response:
        request, judge, path = self.request, self.judge, route_path(self.request)
        query = {key: value for key, value in request.query_params.items() if key != "done"}
        frame = {
            "section": section,
            "who": self.who,
            "here": with_query(path, **query),
            "changed": lambda **changes: local(request, with_query(path, **query | changes)),
            "done": DONE.get(request.query_params.get("done", "")),
            "agents": names(judge),
            "has_model": judge.config.model is not None,
            "waiting": waiting_counts(judge),
            "ailing": [known.agent for known in health(judge) if known.state in (State.BROKEN, State.STOPPED)],
            "now": judge.clock(),
            "zone": judge.config.zone,
        }
        return render(request, template, code, **frame, **context)

    def go(self, path: str, done: str = "") -> Response:
        path, _, anchor = path.partition("#")
        told = f"{'&' if '?' in path else '?'}done={done}" if done else ""
        return RedirectResponse(local(self.request, path + told + f"#{anchor}" * bool(anchor)), 303)

    def act(self, done: str, work: Callable[[], object], to: str | None = None) -> Response:
        """Go on to the path that `work` returns, to `to`, or back. A refusal loses nothing that was typed."""
        back = safe_next(self.field("back"))
        try:
            result = work()
        except REFUSALS as error:
            return self.show(
                "refused.html",
                "",
                status_of(error),
                message=str(error),
                busy=isinstance(error, Busy),
                again=isinstance(error, Busy | Unavailable | ConnectorError),
                fields={name: value for name, value in self.form.items() if name != CSRF_FIELD},
                typed=[self.form[name] for name in _TYPED if self.field(name).strip()],
                back=back,
            )
        return self.go(result if isinstance(result, str) else to or back, done)


async def _visit(request: Request, who: Acting) -> Visit:
    posted = (await request.form()).items() if request.method == "POST" else ()
    form = {name: printable(value) for name, value in posted if isinstance(value, str)}
    return Visit(request, request.app.state.judge, who, form)


Visiting = Annotated[Visit, Depends(_visit)]
