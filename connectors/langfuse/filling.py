"""Langfuse keeps no values of variables, so they are read back out of the prompt that a conversation ran on."""

from collections.abc import Iterable

from connectors import variables
from connectors.conversation import Conversation
from connectors.protocols import ConnectorError

Values = dict[str, str]


def values_for(prompt: str, history: Conversation, templates: Iterable[str]) -> Values:
    """What fills `prompt` in a replay. `templates` are the stored versions, and are looked at only if needed."""
    if not history.prompt or not (needed := variables.names(prompt)):
        return history.variables
    fitting = [found for template in templates if (found := _readings(template, history.prompt))]
    # A variable can swallow the lines that another version has, so the tightest fit is the one that ran.
    readings: list[Values] = min(fitting, key=lambda found: sum(map(len, found[0].values())), default=[{}])
    first, *others = (history.variables | _filled(reading) for reading in readings)
    if any(variables.fill(prompt, other) != variables.fill(prompt, first) for other in others):
        raise ConnectorError(
            "the logged prompt can be split into its variables in more than one way; put fixed words between them"
        )
    if lacking := sorted(needed - first.keys() - readings[0].keys()):
        raise ConnectorError(
            f"the value of {{{{{lacking[0]}}}}} cannot be recovered, since the logged prompt fits no recent version; "
            "have the application send the compiled prompt as it is"
        )
    return first


def is_filled(template: str, text: str) -> bool:
    """A template of nothing but variables would fit any text."""
    return bool("".join(variables.split(template)[::2]).strip() and _readings(template, text))


def _filled(reading: Values) -> Values:
    return {name: value for name, value in reading.items() if variables.split(value) != ["", name, ""]}


def _readings(template: str, logged: str) -> list[Values]:
    """With each value as short as can be, and as long. Any other reading lies between these two."""
    pieces, logged = variables.split(template.strip()), logged.strip()
    literals, names = pieces[::2], pieces[1::2]
    backwards = _between([literal[::-1] for literal in reversed(literals)], logged[::-1])
    splits = _between(literals, logged), backwards and [value[::-1] for value in reversed(backwards)]
    readings = ((dict(zip(names, values, strict=True)), values) for values in splits if values is not None)
    # A variable that stands twice has one value.
    return [reading for reading, values in readings if [reading[name] for name in names] == values]


def _between(literals: list[str], text: str) -> list[str] | None:
    first, *rest = literals
    if not rest:
        return [] if text == first else None
    at, end, values = len(first), len(text) - len(rest[-1]), []
    if at > end or not (text.startswith(first) and text.endswith(rest[-1])):
        return None
    for literal in rest[:-1]:
        if (found := text.find(literal, at, end)) < 0:
            return None
        values.append(text[at:found])
        at = found + len(literal)
    return [*values, text[at:end]]
