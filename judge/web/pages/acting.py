"""The forms for decisions, findings, versions and rounds."""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.people import answers, controls, decisions, prompts, rulings
from judge.views import diary
from judge.web.pages.visit import Visiting

routes = APIRouter(include_in_schema=False)


@routes.post("/decisions/{number}/answer")
def answer(visit: Visiting, number: int) -> Response:
    return visit.act(
        "answered", lambda: decisions.answer(visit.judge, number, visit.field("text"), visit.who.name, visit.seen)
    )


@routes.post("/decisions/{number}/correct")
def correct_answer(visit: Visiting, number: int) -> Response:
    text = visit.field("text")
    return visit.act("answer-corrected", lambda: answers.correct(visit.judge, number, text, visit.who.name, visit.seen))


@routes.post("/decisions/{number}/withdraw")
def withdraw_answer(visit: Visiting, number: int) -> Response:
    return visit.act("answer-withdrawn", lambda: answers.withdraw(visit.judge, number, visit.who.name, visit.seen))


@routes.post("/decisions/{number}/approve")
def approve(visit: Visiting, number: int) -> Response:
    return visit.act("approved", lambda: decisions.approve(visit.judge, number, visit.who.name, visit.seen))


@routes.post("/decisions/{number}/reject")
def reject(visit: Visiting, number: int) -> Response:
    return visit.act("rejected", lambda: decisions.reject(visit.judge, number, visit.who.name, visit.seen))


@routes.post("/findings/{number}/confirm")
def confirm(visit: Visiting, number: int) -> Response:
    return visit.act("confirmed", lambda: rulings.confirm(visit.judge, number, visit.who.name))


@routes.post("/findings/{number}/false-alarm")
def false_alarm(visit: Visiting, number: int) -> Response:
    return visit.act("false-alarm", lambda: rulings.false_alarm(visit.judge, number, visit.who.name))


@routes.post("/findings/{number}/fine")
def fine(visit: Visiting, number: int) -> Response:
    return visit.act("fine", lambda: rulings.fine(visit.judge, number, visit.field("scope"), visit.who.name))


@routes.post("/rulings/{number}/undo")
def undo(visit: Visiting, number: int) -> Response:
    return visit.act("undone", lambda: rulings.undo(visit.judge, number, visit.who.name))


@routes.post("/diary/{number}/restore")
def restore(visit: Visiting, number: int) -> Response:
    return visit.act("restored", lambda: prompts.restore(visit.judge, number, visit.who.name, visit.seen), "/diary")


@routes.post("/defects/{number}/repair")
def repair(visit: Visiting, number: int) -> Response:
    return visit.act("repair", lambda: controls.ask_repair(visit.judge, number, visit.who.name))


@routes.post("/defects/{number}/link")
def link(visit: Visiting, number: int) -> Response:
    """The defect's page shows no edit, so its button only leads to the page that does."""
    if visit.seen is None:
        prompts.look(visit.judge, number)  # At every tap, since the prompt may have been edited in between.
        return visit.go(f"/defects/{number}/link")
    return visit.act(
        "linked", lambda: prompts.link(visit.judge, number, visit.who.name, visit.seen), f"/defects/{number}"
    )


@routes.get("/defects/{number}/link")
def show_edit(visit: Visiting, number: int) -> Response:
    view, why_not = diary.latest(visit.judge, number), diary.why_no_fix(visit.judge, number)
    return visit.show("link.html", "defects", view=view, why_not=why_not, number=number)


@routes.post("/pause")
def pause(visit: Visiting) -> Response:
    return visit.act("paused", lambda: controls.pause(visit.judge, visit.agent, visit.who.name))


@routes.post("/resume")
def resume(visit: Visiting) -> Response:
    return visit.act("resumed", lambda: controls.resume(visit.judge, visit.agent, visit.who.name))


@routes.post("/retry")
def retry(visit: Visiting) -> Response:
    return visit.act("retried", lambda: controls.retry(visit.judge, visit.agent, visit.who.name))
