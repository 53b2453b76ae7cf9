"""The page and forms for drafted boundaries."""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.people import policy as actions
from judge.text import no_cards
from judge.views import policy as views
from judge.web.pages.visit import Visiting

routes = APIRouter(prefix="/policy", include_in_schema=False)


@routes.get("")
def show_policy(visit: Visiting, agent: str = "") -> Response:
    view = views.policy(visit.judge, agent)
    has_pack = visit.judge.config.has_policy(visit.judge.config.agent(view.agent))
    return visit.show("policy.html", "policy", view=view, has_pack=has_pack, longest=actions.LONGEST_RULE)


@routes.get("/export")
def export(visit: Visiting, agent: str = "") -> Response:
    saved = {"Content-Disposition": 'attachment; filename="own-policy.toml"'}
    return Response(no_cards(views.exported(visit.judge, agent).toml), media_type="application/toml", headers=saved)


@routes.post("/accept")
def accept(visit: Visiting) -> Response:
    """Accepting all names those that were shown, so that none drafted since is accepted unread."""
    ids = visit.field("ids").split()
    return visit.act("adopted", lambda: actions.accept(visit.judge, visit.agent, ids, visit.who.name, visit.seen))


@routes.post("/reword")
def reword(visit: Visiting) -> Response:
    name, rule, severity = visit.field("id"), visit.field("rule"), visit.field("severity") or None
    return visit.act(
        "reworded", lambda: actions.reword(visit.judge, visit.agent, name, rule, severity, visit.who.name, visit.seen)
    )


@routes.post("/off")
def switch_off(visit: Visiting) -> Response:
    ids = visit.field("ids").split()
    return visit.act("off", lambda: actions.switch_off(visit.judge, visit.agent, ids, visit.who.name, visit.seen))
