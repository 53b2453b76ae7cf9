"""The report as a page to print, and as a file to send."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import BeforeValidator

from judge.records.notices import Notice
from judge.text import free_name, printable
from judge.views.common import names
from judge.views.report import in_words, report
from judge.web.pages.render import STATIC, templates
from judge.web.pages.visit import Visiting

routes = APIRouter(include_in_schema=False)

Day = Annotated[date | None, BeforeValidator(lambda typed: typed or None)]


@routes.get("/report")
def show_report(visit: Visiting, agent: str = "", days: int = 7, until: Day = None, save: bool = False) -> Response:
    view = report(visit.judge, agent or names(visit.judge)[0], days, until)
    if not save:
        return visit.show("report.html", "report", view=view, notice=in_words(view), days=days)
    name = f"{free_name(view.agent, (), 60, 'report')}-{view.period.until}.html"
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(as_file(in_words(view)), headers=saved_as, media_type="text/html")


def as_file(notice: Notice) -> bytes:
    style = (STATIC / "report.css").read_text(encoding="utf-8")
    return printable(templates.get_template("report_file.html").render(notice=notice, style=style)).encode()
