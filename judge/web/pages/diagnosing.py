"""The pages that diagnose a pasted or uploaded trace, and save or download its regression test."""

import secrets
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from judge.diagnosis import service
from judge.diagnosis.engine import Outcome
from judge.diagnosis.trace import Trace
from judge.errors import Invalid, NotFound
from judge.people import cases, diagnosing
from judge.text import one_line
from judge.views.common import names
from judge.views.diagnoses import explained
from judge.web.failures import status_of
from judge.web.pages.render import case_file, with_query
from judge.web.pages.visit import REFUSALS, Visit, Visiting

_MOST_KEPT, _KEPT_FOR = 8, timedelta(hours=1)
T = TypeVar("T")


class _Upload(NamedTuple):
    name: str
    content: bytes


@dataclass
class _Recent(Generic[T]):
    """Each thing is there only for the person who brought it, and nobody else's pushes it out."""

    kept: dict[tuple[str | None, str], tuple[datetime, T]] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def add(self, visit: Visit, thing: T) -> str:
        now, key = visit.judge.clock(), secrets.token_hex(12)
        with self.lock:
            self.kept[visit.who.email, key] = now, thing
            fresh = [item for item in self.kept.items() if now - item[1][0] <= _KEPT_FOR]
            own = [name for name, _ in fresh if name[0] == visit.who.email]
            self.kept = {name: kept for name, kept in fresh if name not in own[:-_MOST_KEPT]}
        return key

    def get(self, visit: Visit, key: str) -> T | None:
        found = self.kept.get((visit.who.email, key))
        return found[1] if found and visit.judge.clock() - found[0] <= _KEPT_FOR else None


def router() -> APIRouter:
    routes = APIRouter(prefix="/diagnose", include_in_schema=False)
    # What is saved must be the test that the person read, and a model would not write the same one twice.
    diagnoses = _Recent[tuple[Trace, Outcome]]()
    # No page can fill in a browser's file field, so the form names the upload by its key.
    uploads = _Recent[_Upload]()

    # Both are lost with it, so elsewhere a form that comes again is diagnosed again.
    this_process = secrets.token_hex(8)

    def diagnosed(visit: Visit, key: str) -> tuple[Trace, Outcome]:
        if key in service.SAMPLES:
            return (trace := service.sample(key)), service.diagnose(trace)
        if not (found := diagnoses.get(visit, key)):
            raise NotFound("this diagnosis is no longer kept; give the trace again")
        return found

    def form(visit: Visit, agent: str | None, upload: str, error: Exception | None = None) -> Response:
        typed: dict[str, Any] = {name: visit.field(name) for name in ("text", "wanted", "with_model")}
        kept = uploads.get(visit, upload)
        given: dict[str, Any] = {
            "agent": agent,
            "upload": upload,
            "file_name": kept and kept.name,
            "error": str(error or ""),
        }
        code = status_of(error) if error else 200
        return visit.show("diagnose.html", "diagnose", code, samples=service.SAMPLES, **typed, **given)

    @routes.get("")
    def show_form(visit: Visiting, agent: str = "", upload: str = "") -> Response:
        return form(visit, agent, upload)

    @routes.post("")
    def diagnose(visit: Visiting, file: Annotated[UploadFile | None, File()] = None) -> Response:
        judge, pasted = visit.judge, visit.field("text").encode(errors="replace")
        upload = "" if pasted.strip() else visit.field("upload")
        if file and (content := file.file.read()):
            upload = uploads.add(visit, _Upload(one_line(file.filename or "the file", 100), content))
            # Text that was left in the form would take the file's place on the next try.
            visit.form["text"] = ""
        kept = uploads.get(visit, upload)

        def work() -> str:
            if upload and not kept:
                raise Invalid("the file is no longer kept; choose it again")
            trace = diagnosing.read(judge, kept.content if kept else pasted, visit.field("wanted").strip())
            outcome = diagnosing.diagnose(judge, trace, visit.agent, bool(visit.field("with_model")))
            key = diagnoses.add(visit, (trace, outcome))
            return with_query(f"/diagnose/{key}", agent=visit.agent, upload=upload)

        try:
            return visit.go(visit.once(work, hash(kept and kept.content), this_process))
        except REFUSALS as error:
            return form(visit, visit.agent, upload, error)

    @routes.get("/{key}")
    def show_diagnosis(visit: Visiting, key: str, agent: str = "", upload: str = "") -> Response:
        trace, outcome = diagnosed(visit, key)
        given: dict[str, Any] = {
            "key": key,
            "agent": agent,
            "another": with_query("/diagnose", agent=agent, upload=upload),
        }
        return visit.show(
            "diagnosis.html", "diagnose", view=explained(outcome, trace), name=trace.conversation.id, **given
        )

    @routes.get("/{key}/file")
    def download(visit: Visiting, key: str, agent: str = "") -> Response:
        agent = names(visit.judge, agent)[0]
        test = diagnosing.regression_test(visit.judge, agent, *diagnosed(visit, key))
        return case_file(test.name, cases.as_file(visit.judge, agent, test))

    @routes.post("/{key}/save")
    def save(visit: Visiting, key: str) -> Response:
        def work() -> None:
            diagnosing.save(visit.judge, visit.agent, *diagnosed(visit, key), visit.who.name)

        return visit.act("case", work, with_query("/suite", agent=visit.agent))

    return routes
