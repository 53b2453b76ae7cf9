"""OpenTelemetry attributes, typed as in OTLP or plain as SDKs print them."""

from collections.abc import Iterator
from typing import Any

from connectors.traces.values import Table, first, label, listed, table

_KEPT_WHOLE = ("value", "arguments", "result", "parameters", "json_schema", "content")


def read_attributes(value: object) -> Table:
    """By their dotted names."""
    return dict(_flattened("", value)) if isinstance(value, dict) else table(_pairs(value))


def untyped(value: object) -> Any:
    typed = table(value)
    if "arrayvalue" in typed:
        return [untyped(item) for item in listed(table(typed["arrayvalue"]).get("values"))]
    if "kvlistvalue" in typed:
        return _pairs(table(typed["kvlistvalue"]).get("values"))
    if (number := label(typed, "intvalue")).removeprefix("-").isdecimal():
        return int(number)
    return first(typed, "stringvalue", "boolvalue", "doublevalue") if isinstance(value, dict) else value


def _pairs(pairs: object) -> Table:
    return {label(pair, "key"): untyped(pair.get("value")) for pair in map(table, listed(pairs))}


def _flattened(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict) and not name.endswith(_KEPT_WHOLE):
        for key, item in table(value).items():
            yield from _flattened(f"{name}.{key}".lstrip("."), item)
    elif isinstance(value, list) and name.startswith(("llm.", "retrieval.")):
        for number, item in enumerate(value):
            yield from _flattened(f"{name}.{number}", item)
    else:
        yield name, value


def indexed(attributes: Table, prefix: str) -> list[Table]:
    """The attributes `prefix.N.key`, as one table of keys for each N, in the order of the numbers."""
    found: dict[int, Table] = {}
    for name, value in attributes.items():
        if name.startswith(f"{prefix}."):
            number, _, key = name[len(prefix) + 1 :].partition(".")
            if number.isdecimal():
                found.setdefault(int(number), {})[key] = value
    return [found[number] for number in sorted(found)]


def under(attributes: Table, prefix: str) -> Table:
    return {name[len(prefix) + 1 :]: value for name, value in attributes.items() if name.startswith(f"{prefix}.")}
