"""The credentials in a vendor's objects. No shape keeps them, but a tool's result or a variable can echo one."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from connectors import variables
from connectors.hosted.shapes import dig, folded, pairs
from connectors.nested import rewritten
from connectors.secret_values import is_secret, spellings

T = TypeVar("T")

_NAME = re.compile(
    r"(api|access|secret|private|auth|-)key$|(auth|authorization|cookie|password|secret|signature|token)$"
)
_SHORTEST = 8


def hidden(record: T, objects: object, values: Mapping[str, str] | None = None) -> T:
    """`record` without the credentials of `objects`, whose headers may be filled from the variables in `values`."""
    found = {part for secret in _credentials(objects, values or {}) for part in (secret, secret.rpartition(" ")[2])}
    forms = {form for secret in found if len(secret) >= _SHORTEST for form in spellings(secret)}
    if not forms:
        return record
    pattern = re.compile("|".join(map(re.escape, sorted(forms, key=len, reverse=True))))
    return rewritten(record, lambda text, key: text if key in ("id", "role") else pattern.sub("[secret]", text))


def _credentials(objects: object, values: Mapping[str, str]) -> Iterator[str]:
    for key, value in pairs([objects, dict(values)]):
        # A header may be written as a schema with a fixed value. `secret__` variables are withheld by name, later.
        if _NAME.search(folded(key)) and not is_secret(key):
            text = dig(value, "value") or dig(value, "default") or dig(value, "const") or value
            if isinstance(text, str):
                names = variables.names(text)
                yield from (values.get(name, "") for name in names) if names else [text]
