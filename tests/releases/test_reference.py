"""docs/reference/json.md has every key that a command or a route gives, and no other."""

import re
from datetime import datetime
from pathlib import Path

import pytest
from pydantic import TypeAdapter, create_model

from judge.diagnosis.record import Diagnosis
from judge.evaluation.scores import Evaluation
from judge.people.dry_run import Forecast
from judge.people.forgetting.forget import Forgotten
from judge.people.goals import loop, task, verifying
from judge.people.history.backfill import Backfilled
from judge.people.history.importing import Imported
from judge.records.report import Report
from judge.setup.doctor import Check
from judge.views import (
    activity,
    causes,
    corrections,
    decisions,
    diagnoses,
    diary,
    findings,
    policy,
    rulings,
    runs,
    status,
    suite,
)
from tests.releases.support import commands

PAGES = [(Path(__file__).parents[2] / "docs/reference" / name).read_text() for name in ("json.md", "records.md")]
PAGE = "".join(PAGES)


def under(**keys):
    return create_model("Under", **keys)


RECORDS = {
    "status": status.Status,
    "report": Report,
    "decisions": under(decisions=list[decisions.Waiting]),
    "actions": under(actions=list[activity.Action]),
    "findings": under(findings=list[findings.ListedFinding]),
    "rulings": under(rulings=list[rulings.Ruling]),
    "causes": causes.Causes,
    "diary": under(entries=list[diary.DiaryEntry]),
    "diary import": under(agents=list[Imported]),
    "round": under(dry_run=bool, agents=list[Forecast]),
    "backfill": under(since=datetime, agents=list[Backfilled]),
    "doctor": under(ok=bool, checks=list[Check]),
    "diagnose": Diagnosis,
    "diagnoses": under(diagnoses=list[diagnoses.LatestDiagnosis]),
    **dict.fromkeys(("corrections", "corrections list"), under(corrections=list[corrections.Correction])),
    **{f"corrections {verb}": corrections.Correction for verb in ("show", "draft", "edit", "accept")},
    "correct": corrections.Correction,
    **{f"policy {verb}": policy.Policy for verb in ("list", "accept", "reword", "off")},
    "policy export": policy.Exported,
    "cases list": under(cases=list[suite.SuiteCase]),
    "test": runs.Tested,
    "goal write": task.Goal,
    "goal verify": verifying.VerifiedWorktree,
    "goal run": loop.Coded,
    "forget": Forgotten,
    "eval": Evaluation,
}
LINES = {
    "read": "trace.json",
    "check": "logs/desk.jsonl",
    "boundaries list": "booking",
    "boundaries test": "rules.toml",
    "exam": "-b rules.toml --model judge --base-url http://model.invalid/v1",
}
"""Those that print a line for each thing, with arguments that bring out every key."""
TRACE = """{"user_request": "Hi", "final_answer": "Bye", "steps": [
    {"type": "tool_call", "tool": "search", "arguments": {}}, {"type": "error", "message": "It timed out."}]}"""


def entries(block):
    """Each name with its keys as written. `a/b|c` names `a/b` and `a/c`."""
    for line in block.replace("\n  ", " ").splitlines():
        names, keys = line.split(" = ")
        for name in names.split(", "):
            stem, ends = re.fullmatch(r"(.*[ /])?(.*)", name).groups("")
            yield from ((stem + end, keys) for end in ends.split("|"))


COMMANDS, READS, WRITES, SHARED = (dict(entries(block)) for block in re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL))


def listed(written):
    """As paths, such as `.dots.from`."""
    paths, within, last = set(), [""], ""
    for token in re.findall(r"[+:]?\w+|[{}]", written):
        if token == "{":
            within.append(last)
        elif token == "}":
            within.pop()
        elif token[0] in "+:":
            paths |= {(within[-1] if token[0] == "+" else last) + path for path in listed(SHARED[token[1:]])}
        else:
            paths.add(last := f"{within[-1]}.{token}")
    return paths


def declared(schema, definitions):
    if not isinstance(schema, dict):
        return set()
    if "$ref" in schema:
        return declared(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    keys = schema.get("properties", {})
    if only := schema.get("propertyNames", {}).get("const"):
        keys, schema = {only: schema["additionalProperties"]}, {}
    own = {f".{key}{path}" for key, inner in keys.items() for path in ("", *declared(inner, definitions))}
    inside = [
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("anyOf", ()),
        *schema.get("oneOf", ()),
    ]
    return own.union(*(declared(inner, definitions) for inner in inside))


def printed(value):
    if isinstance(value, list):
        return set().union(*map(printed, value))
    return (
        {f".{key}{path}" for key in value for path in ("", *printed(value[key]))} if isinstance(value, dict) else set()
    )


def test_every_command_that_prints_json_is_there():
    with_json = {name.removeprefix("judge ") for name, takes in commands().items() if "--json" in takes}
    assert with_json - {"boundaries show"} == set(COMMANDS) == {*RECORDS, *LINES}
    assert "`boundaries show`" in PAGE and all(len(page.split()) < 1000 for page in PAGES)


@pytest.mark.parametrize("command", RECORDS)
def test_a_command_has_its_records_keys(command):
    schema = TypeAdapter(RECORDS[command]).json_schema(mode="serialization")
    assert listed(COMMANDS[command]) == declared(schema, schema.get("$defs"))


def test_the_commands_that_print_lines_have_their_keys(site):
    (site.folder / "trace.json").write_text(TRACE)
    for command, arguments in LINES.items():
        _, *lines = site.ask(f"judge {command} {arguments} --json")
        assert listed(COMMANDS[command]) == printed(lines), command


def test_every_route_has_its_records_keys(site):
    spec, seen = site.http.get("/api/openapi.json").json(), set()
    for path, item in spec["paths"].items():
        name = re.sub(r"{\w+}", "N", path.removeprefix("/api/"))
        for method, operation in item.items():
            schema = next(iter(operation["responses"].values()))["content"]["application/json"]["schema"]
            written = (READS if method == "get" else WRITES)[name]
            assert listed(written) == declared(schema, spec["components"]["schemas"]), (method, path)
            seen.add(name)
    assert seen == {*READS, *WRITES}
