"""The model and its settings, as a prompt's `config` or a generation gives them."""

import math
import re
from contextlib import suppress
from typing import Any

from connectors.traces.values import camel, decoded, first, label

# The SDKs record these defaults for a request that set nothing, and some models refuse them.
_NUMBERS = {"temperature": 1, "top_p": 1, "frequency_penalty": 0, "presence_penalty": 0}
_COUNTS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
_WORDS = ("reasoning_effort", "verbosity")
_PROVIDERS = {"openai": r"gpt-(?!oss)|chatgpt-|o\d|ft:", "anthropic": "claude-", "google": "gemini-", "xai": "grok-"}


def provider_of(model: str) -> str:
    """Langfuse records only the model's name."""
    return next((name for name, start in _PROVIDERS.items() if re.match(start, model)), f"the provider of {model}")


def model_in(config: object) -> str:
    return label(camel(decoded(config)), "model", "modelname")


def sampling_in(config: object) -> dict[str, Any]:
    """By their names in Chat Completions. A `config` is free-form, so whatever else it holds is left out."""
    given = camel(decoded(config))
    given = camel(first(given, "modelparameters", "modelparams")) | given
    sampling: dict[str, Any] = {name: word for name in _WORDS if (word := label(given, name.replace("_", "")))}
    for name in (*_NUMBERS, *_COUNTS):
        with suppress(KeyError, TypeError, ValueError):
            number = float(given[name.replace("_", "")])
            if math.isfinite(number) and number != _NUMBERS.get(name):
                sampling |= {"max_tokens": int(number)} if name in _COUNTS else {name: number}
    if isinstance(shape := decoded(given.get("responseformat")), dict) and "type" in shape:
        sampling["response_format"] = shape
    return sampling
