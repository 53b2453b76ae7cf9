"""The credentials in a vendor's objects. No shape keeps them, but a tool's result or a variable can echo one."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar
from urllib.parse import parse_qsl

from connectors import echoes, variables
from connectors.formats.openai_chat import as_text
from connectors.hosted.shapes import dig, folded, pairs
from connectors.nested import rewritten
from connectors.secret_values import Named, is_secret

T = TypeVar("T")

_NAME = re.compile(
    r"(api|access|secret|private|auth|-)key$|(auth|authorization|cookie|password|secret|signature|token)$"
)
_RANDOM = re.compile(r"(?=.*\d)[\w+=-]{16,}")


def hidden(record: T, objects: object, values: Mapping[str, str] | None = None) -> T:
    """`record` without the credentials of `objects`, whose headers may be filled from the variables in `values`."""
    found = {
        part
        for name, secret in _credentials(objects, values or {})
        for part in (secret, secret.rpartition(" ")[2])
        if echoes.may_be_a_credential(name, part)
    }
    # Those among `values` are withheld by name, later. These were set during the call.
    named = {as_text(value) for key, value in pairs(objects) if is_secret(key) and isinstance(value, str | int)}
    if not (secrets := found | (named - set((values or {}).values()))):
        return record
    return rewritten(record, lambda text, key: text if key in ("id", "role") else echoes.blanked(text, secrets))


def _credentials(objects: object, values: Mapping[str, str]) -> Iterator[Named]:
    for key, value in pairs([objects, dict(values)]):
        if key == "headers":
            yield from ((name, text) for name, one in pairs(value) if _RANDOM.fullmatch(text := _fixed(one)))
        in_address = parse_qsl(value.partition("?")[2]) if key == "url" and isinstance(value, str) else []
        named = [(key, _fixed(value)), *(("api-key" if name == "key" else name, text) for name, text in in_address)]
        for name, text in named:
            if _NAME.search(folded(name)) and not is_secret(name):
                filled = [values.get(variable, "") for variable in variables.names(text)]
                yield from ((name, secret) for secret in filled or [text])


def _fixed(value: object) -> str:
    """A header may be written as a schema with a value."""
    text = dig(value, "value") or dig(value, "default") or dig(value, "const") or value
    return text if isinstance(text, str) else ""
