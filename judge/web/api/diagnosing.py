"""The API for diagnoses, and the causes that they are counted under."""

import json
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Query
from pydantic import BaseModel, model_validator

from judge.diagnosis import service
from judge.diagnosis.record import Diagnosis
from judge.errors import Invalid, JudgeError
from judge.people import diagnosing
from judge.views import causes
from judge.web.access import Acting, InScope
from judge.web.api.common import Done, ForAgent, Words, one_agent, section


class Asked(ForAgent):
    trace: dict[str, Any] | list[Any] | str | None = None
    """Anything that `judge diagnose` reads: as JSON, or a file's text."""
    sample: Words | None = None
    """A shipped trace, in place of `trace`."""
    id: Words = ""
    """Which conversation, if the trace holds several."""
    with_model: bool = False
    """Ask the config's model too. Its tokens count against the agent's caps."""
    save: bool = False
    """Add the regression test to the agent's suite."""

    @model_validator(mode="after")
    def _names_one_trace(self) -> Self:
        if (self.trace is None) == (self.sample is None):
            raise ValueError("give either `trace` or `sample`")
        return self


class Diagnosed(BaseModel):
    diagnosis: Diagnosis
    problem: str | None
    saved_as: str | None


class OnProposal(ForAgent):
    accept: bool
    name: Words = ""
    """In place of the proposed one."""
    meaning: Words = ""


def router() -> APIRouter:
    routes = section("Diagnosis")

    @routes.get("/diagnose/samples")
    def read_samples() -> dict[Literal["samples"], list[str]]:
        """The names of the shipped traces."""
        return {"samples": list(service.SAMPLES)}

    @routes.post("/diagnose")
    def diagnose(judge: InScope, body: Asked, who: Acting) -> Diagnosed:
        """Where the agent in one trace first went wrong, and what to change."""
        agent = one_agent(judge, body) if body.save or body.with_model else None
        text = body.trace if isinstance(body.trace, str) else json.dumps(body.trace)
        try:
            trace = (
                diagnosing.read(judge, text.encode(), body.id) if body.sample is None else service.sample(body.sample)
            )
        except JudgeError as error:
            raise Invalid(str(error)) from None
        outcome = diagnosing.diagnose(judge, trace, agent, body.with_model)
        saved = diagnosing.save(judge, agent, trace, outcome, who.name) if body.save else None
        return Diagnosed(diagnosis=outcome.diagnosis, problem=outcome.problem, saved_as=saved)

    @routes.get("/causes")
    def read_causes(judge: InScope, weeks: Annotated[int, Query(ge=1, le=520)] = 8) -> causes.Causes:
        """Failures and corrections by cause, week by week, with the subcategories that are proposed."""
        return causes.causes(judge, weeks)

    @routes.post("/causes/{proposal}")
    def decide_cause(judge: InScope, proposal: str, body: OnProposal, who: Acting) -> Done:
        """Accepts or rejects a proposed subcategory."""
        name = diagnosing.decide(
            judge, one_agent(judge, body), proposal, body.accept, who.name, body.name, body.meaning
        )
        return Done(done=f"{'accepted' if body.accept else 'rejected'} {name}", by=who.name, at=judge.clock())

    return routes
