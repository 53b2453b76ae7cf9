"""The judge's model: a question goes in, and a JSON object or a ModelError comes out."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from connectors.models.chat import Chat, Completion
from connectors.models.json_text import answer_in, with_keys
from connectors.protocols import Answer, ModelError, Question

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
# From GPT-5.6 on, a fixed prefix is cached only when its end is marked.
_NEEDS_BREAKPOINT = re.compile(r"gpt-(?:5\.[6-9]|[6-9]|\d\d)")


@dataclass(frozen=True)
class JsonModel:
    chat: Chat
    settings: Mapping[str, Any]

    @property
    def name(self) -> str:
        return self.chat.model

    def ask(self, question: Question) -> Answer:
        request = self._request(question)
        done = self.chat.complete(request)
        if done.message.get("refusal") or done.finish_reason == "content_filter":
            raise ModelError("the model refused to answer", done.tokens, usage=done.usage)
        if done.finish_reason == "length":
            raise ModelError("the model's answer was cut off", done.tokens, usage=done.usage)
        tokens, usage = done.tokens, done.usage
        if not self.chat.is_openai and _may_be_cut(request, done):
            longer = self._lengthened(request, done)
            tokens, usage = tokens + longer.tokens, usage + longer.usage
            if longer.tokens_read == done.tokens_read:
                remedy = "give the server a larger context, or lower the model's `max_characters`"
                raise ModelError(f"the server read only {done.tokens_read} tokens; {remedy}", tokens, usage=usage)
        content = answer_in(_words(done.message.get("content")), question.data)
        if content is None:
            raise ModelError("the model did not answer with a JSON object", tokens, usage=usage)
        return Answer(content, tokens, usage)

    def _lengthened(self, request: dict[str, Any], first: Completion) -> Completion:
        """A server that counts no more tokens in a longer question has cut both."""
        fixed, data = request["messages"]
        messages = [fixed, {**data, "content": data["content"] + " and so on" * 20}]
        try:
            return self.chat.complete({**request, "messages": messages, "max_tokens": 16})
        except ModelError as error:
            error.tokens, error.usage = error.tokens + first.tokens, error.usage + first.usage
            raise

    def _request(self, question: Question) -> dict[str, Any]:
        # Few fields: reasoning models refuse a temperature, and Gemini refuses what it does not know.
        # Anthropic ignores the schema, and llama.cpp never shows it to the model, so the prompt names the keys too.
        text = with_keys(question.fixed, question.schema)
        fixed: dict[str, Any] = {"role": "system", "content": text}
        # A small local model needs a list's length spelled out, which some hosted ones refuse in a strict schema.
        shape = question.schema if self.chat.host in _THIS_MACHINE else _without_lengths(question.schema)
        schema = {"name": question.purpose, "strict": True, "schema": shape}
        request = {
            **self.settings,
            "messages": [fixed, {"role": "user", "content": question.data}],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        if self.chat.is_openai and _NEEDS_BREAKPOINT.match(self.name):
            explicit = {"mode": "explicit"}
            fixed["content"] = [{"type": "text", "text": text, "prompt_cache_breakpoint": explicit}]
            request["prompt_cache_options"] = explicit
            request["prompt_cache_key"] = hashlib.sha256(question.fixed.encode()).hexdigest()[:32]
        return request


def _without_lengths(part: Any) -> Any:
    if not isinstance(part, Mapping):
        return part
    return {key: _without_lengths(value) for key, value in part.items() if key not in ("minItems", "maxItems")}


def _words(content: object) -> str:
    """Mistral gives a list of parts, with its thoughts in a part of their own."""
    if not isinstance(content, list):
        return str(content)
    return "".join(str(part.get("text")) for part in content if isinstance(part, dict) and part.get("type") == "text")


def _may_be_cut(request: dict[str, Any], done: Completion) -> bool:
    """Ollama silently drops what exceeds its context, a round number. Whole text has about 4 characters a token."""
    read = done.tokens_read
    if not read or read < 1000:
        return False
    per_token = sum(len(message["content"]) for message in request["messages"]) / read
    at_a_limit = any((read + 8) % step <= 16 for step in (1000, 1024))
    if done.by_ollama:
        return at_a_limit or per_token > 5
    return per_token > (4.2 if at_a_limit else 8)
