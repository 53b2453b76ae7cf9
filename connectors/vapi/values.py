"""Vapi's variables are any JSON, and a conversation's are texts."""

from collections.abc import Iterator, Mapping

from connectors.formats.openai_chat import as_text

NOT_TEXT = "system__json_values"
"""Names those that were no text, since `false` and `"false"` take different branches of a template."""
_DEEPEST = 5


def flattened(values: Mapping[str, object]) -> dict[str, str]:
    """With names such as `customer.number`."""
    leaves = dict(_leaves(values, ""))
    typed = "\n".join(name for name, value in leaves.items() if not isinstance(value, str))
    return {name: as_text(value) for name, value in leaves.items()} | ({NOT_TEXT: typed} if typed else {})


def _leaves(values: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if isinstance(value, dict) and prefix.count(".") < _DEEPEST:
            yield from _leaves(value, f"{prefix}{key}.")
        elif value is not None:
            yield as_text(prefix + key), value
