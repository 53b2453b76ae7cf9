"""A run of the suite that has just ended, as a record and as JUnit XML."""

import re
from datetime import datetime
from xml.etree import ElementTree

from pydantic import Field, computed_field

from judge.records.results import WORDING, Run, Status, Verdict
from judge.text import no_cards, printable
from judge.views.common import View

_JUNIT = {"failed": "failure", "lost": "error", "unjudged": "error", "set_aside": "skipped"}
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


class Reply(View):
    status: Status
    reason: str
    reply: str = Field(validation_alias="said")
    seconds: float


class TestedCase(View):
    name: str
    hash: str
    status: Status
    reason: str
    passed: int
    tries: list[Reply]

    @computed_field
    def of(self) -> int:
        return len(self.tries)


class TestedPrompt(View):
    prompt_version: str
    totals: dict[Status, int]
    cases: list[TestedCase]


class Tested(View):
    agent: str
    at: datetime
    verdict: Verdict
    conclusion: str
    regressions: list[str]
    improvements: list[str]
    live: TestedPrompt
    candidate: TestedPrompt | None


def tested(run: Run) -> Tested:
    return Tested.build(run, conclusion=WORDING[run.verdict])


def as_junit(run: Run) -> str:
    """The side under test alone, or a fault of the live prompt would fail the build that mends it."""
    cases, side = run.tested.cases, "candidate" if run.candidate else "live"
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=_xml(f"{run.agent}: {side}"), tests=str(len(cases)))
    for tag, plural in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        suite.set(plural, str(sum(_JUNIT.get(case.status) == tag for case in cases)))
    for case in cases:
        seconds = f"{sum(one.seconds for one in case.tries):.3f}"
        test = ElementTree.SubElement(suite, "testcase", classname=_xml(run.agent), name=_xml(case.name), time=seconds)
        if case.status in _JUNIT:
            message = "regression: " * (case.name in run.regressions) + case.reason
            ElementTree.SubElement(test, _JUNIT[case.status], message=_xml(message))
        replies = (f"{one.status}: {one.said}" for one in case.tries)
        ElementTree.SubElement(test, "system-out").text = _xml("\n".join(replies))
    ElementTree.indent(root)
    return str(ElementTree.tostring(root, encoding="us-ascii", xml_declaration=True), "ascii")


def _xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", printable(no_cards(text)))
