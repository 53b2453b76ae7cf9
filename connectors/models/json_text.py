"""Asking for JSON in words, and finding it in an answer, for servers that do not hold a model to the schema."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json

_MOST_CHOICES = 10
"""A longer list, as of rules or categories, stands in the instructions with its meanings."""
_END_OF_THOUGHT = re.compile(r"</(?:think|thinking|thought)>", re.IGNORECASE)
_THOUGHT = re.compile(r"<(?:think|thinking|thought)>", re.IGNORECASE)
_FENCED = re.compile(r"([^`{]*(?:`[^`{]+)*)```(?:json)?(.*)```([^{]*)", re.DOTALL | re.IGNORECASE)


def with_keys(instructions: str, schema: Mapping[str, Any]) -> str:
    """Instructions that name every key of the schema. Those that already do stay as short as they are."""
    form = _form(schema)
    if all(key in instructions for key in re.findall(r'"\w+":', form)):
        return instructions
    return f"{instructions}\n\nAnswer with JSON alone, in this form: {form}"


def _form(schema: Mapping[str, Any]) -> str:
    """Such as {"verdict": "yes"|"no", "turns": [integer]}."""
    if 0 < len(schema.get("enum", ())) <= _MOST_CHOICES:
        return "|".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"])
    if "properties" in schema:
        return "{" + ", ".join(f'"{key}": {_form(part)}' for key, part in schema["properties"].items()) + "}"
    return f"[{_form(schema['items'])}]" if "items" in schema else str(schema.get("type"))


def answer_in(text: str, asked: str) -> dict[str, Any] | None:
    """The one object that follows the model's thoughts, bare or fenced. Nothing is fished out of a sentence.

    A model may quote a customer. So where words stand beside the object, or a customer could have ended the thoughts,
    it counts only if the question, `asked`, holds no object like it.
    """
    ends = [found.end() for found in _END_OF_THOUGHT.finditer(text)]
    for start in (0, *ends[-1:], *ends[:1]):
        rest, beside = text[start:].strip(), ""
        if fenced := _FENCED.fullmatch(rest):
            rest, beside = fenced[2], fenced[1] + fenced[3]
        if _THOUGHT.search(beside) or _END_OF_THOUGHT.search(beside) or (content := _object(rest)) is None:
            continue
        may_quote = beside or (start and _END_OF_THOUGHT.search(asked))
        return None if may_quote and all(_is_a_key(key, asked) for key in content) else content
    return None


def _object(text: str) -> dict[str, Any] | None:
    try:
        content = from_json(text)
    except ValueError:
        return None
    return content if isinstance(content, dict) else None


def _is_a_key(key: str, text: str) -> bool:
    return bool(re.search(rf"""{re.escape(key)}\\*["'”’]?[\s¶]*:""", text, re.IGNORECASE))
