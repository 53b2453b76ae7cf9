"""Arguments that the tool's own schema rules out."""

import re
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker
from referencing import Registry

from boundaries.detectors.calls import parsed
from judge.diagnosis.fault import Fault
from judge.diagnosis.record import Fix
from judge.diagnosis.tools import Tool
from judge.diagnosis.trace import Trace
from judge.text import one_line

_REFUSED = re.compile(
    r"(?:invalid|missing|unknown|unexpected|required|malformed)\W+(?:\w+\W+){0,2}(?:argument|param|field|format)"
    r"|validation ?error",
    re.IGNORECASE,
)


def _without_patterns(schema: Any) -> Any:
    """A schema's own regular expression could run for ever. What depends on one goes too, or it would misjudge."""
    if isinstance(schema, list):
        return [_without_patterns(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: _without_patterns(value) for key, value in schema.items()}
    dropped = {"pattern"} if isinstance(schema.get("pattern"), str) else set()
    dropped |= {"patternProperties", "additionalProperties"} if "patternProperties" in schema else set()
    dropped |= {key for key in ("not", "oneOf", "if") if kept.get(key) != schema.get(key)}
    dropped |= {"unevaluatedProperties"} if dropped or kept != schema else set()
    return {key: value for key, value in kept.items() if key not in dropped}


def check(trace: Trace) -> Iterator[Fault]:
    for number in trace.own("tool"):
        tool, call = trace.tool(number), trace.turn(number)
        arguments = parsed(call.arguments)
        if trace.was_retried(number) or not call.arguments.strip():
            continue
        if arguments is None and (tool.schema or number in trace.failures) and call.arguments.lstrip().startswith("{"):
            yield _fault(trace, number, "", "its arguments are not valid JSON")
        elif isinstance(arguments, dict) and (error := _violation(tool, arguments)):
            yield _fault(trace, number, *error)
        elif number in trace.failures and _REFUSED.search(call.text[:500]):
            why = f"the tool refused its arguments: {one_line(call.text, 160)}"
            fix = Fix(target="tool_schema", tool=tool.name, after=f"Declare all that {tool.name} demands of a call.")
            yield _fault(trace, number, "", why, fix if tool.schema else None)


def _violation(tool: Tool, arguments: dict[str, Any]) -> tuple[str, str] | None:
    # An empty registry fetches no `$ref`. Many models write null for an argument that they leave out.
    try:
        validator = Draft202012Validator(
            _without_patterns(tool.schema), registry=Registry(), format_checker=FormatChecker(["date"])
        )
        error = next(validator.iter_errors({key: value for key, value in arguments.items() if value is not None}), None)
    except Exception:  # A malformed schema fails in any way, and says nothing about the call.
        return None
    if not error:
        return None
    path = ".".join(map(str, error.absolute_path))
    return path, f"{path or 'the call'} breaks its schema: {one_line(error.message, 160)}"


def _fault(trace: Trace, number: int, path: str, why: str, fix: Fix | None = None) -> Fault:
    tool = trace.tool(number)
    field = f"arguments.{path}" if path in trace.arguments(number) else "arguments"
    evidence = [trace.cite(number, field), *([trace.cite(number, "result")] if number in trace.failures else [])]
    accepted = trace.turn(number).answered and number not in trace.failures
    return Fault(
        number,
        "wrong_arguments",
        0.7 if fix else 0.95,
        f"The agent called {tool.name}, but {why}.",
        evidence,
        severity="minor" if accepted else "serious",
        fix=fix,
        expected=tool.name if tool.name.strip() else None,
    )
