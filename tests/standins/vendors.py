"""How the vendors behind OpenAI's API differ. Set one as the stand-in's `vendor`."""

import re
from dataclasses import dataclass, field

from tests.standins.loopback import Response

CHAT, RESPONSES = "/v1/chat/completions", "/v1/responses"


def error(status, message, **more):
    return Response(status, {"error": {"message": message, **more}})


def google_error(status, name, message, *details):
    return Response(status, [{"error": {"code": status, "message": message, "status": name, "details": details}}])


def as_messages(items):
    """The input of Responses, as the scripts read it."""
    messages = []
    for item in items:
        if item.get("type") == "function_call":
            if "tool_calls" not in messages[-1]:
                messages.append({"role": "assistant", "content": None, "tool_calls": []})
            function = {"name": item["name"], "arguments": item["arguments"]}
            messages[-1]["tool_calls"].append({"id": item["call_id"], "function": function})
        elif item.get("type") == "function_call_output":
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]})
        elif item.get("type") != "reasoning":
            content = item["content"]
            messages.append(
                {"role": item["role"], "content": content if isinstance(content, str) else content[0]["text"]}
            )
    return messages


class Vendor:
    """What they all share."""

    routes = (CHAT,)

    def refusal(self, request):
        for tool in request.body.get("tools", ()):
            assert tool["type"] in ("function", "custom"), "the vendor would run a hosted tool"
            assert (tool[tool["type"]] if request.route == CHAT else tool)["name"]

    def answer(self, request, message, finish_reason, read, written):
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1,
            "model": request.body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
        }


class OpenAI(Vendor):
    """With a model that reasons unless told not to, as from GPT-5.6 on. Azure serves the same under any name."""

    routes = (CHAT, RESPONSES)

    def refusal(self, request):
        super().refusal(request)
        body = request.body
        if request.route == RESPONSES:
            assert not body.keys() & {"messages", "max_tokens", "max_completion_tokens", "reasoning_effort"}
            assert all(item["encrypted_content"] for item in body["input"] if item.get("type") == "reasoning")
        elif "max_tokens" in body:
            said = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
            return error(400, f"Unsupported parameter: {said}", param="max_tokens", code="unsupported_parameter")
        elif body.get("tools") and body.get("reasoning_effort") != "none":
            said = f"Function tools with reasoning_effort are not supported for {body['model']} in {CHAT}."
            remedy = f"To use function tools, use {RESPONSES} or set reasoning_effort to 'none'."
            return error(400, f"{said} {remedy}", param="reasoning_effort")
        return None

    def answer(self, request, message, finish_reason, read, written):
        if request.route == CHAT:
            return super().answer(request, message, finish_reason, read, written)
        output = [{"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}]
        if message.get("content"):
            content = [{"type": "output_text", "text": message["content"], "annotations": []}]
            output.append({"type": "message", "id": "msg_1", "role": "assistant", "content": content})
        for call in message.get("tool_calls", ()):
            output.append({"type": "function_call", "id": "fc_1", "call_id": call["id"], **call["function"]})
        reason = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(finish_reason)
        return {
            "object": "response",
            "status": "incomplete" if reason else "completed",
            "error": None,
            "incomplete_details": reason and {"reason": reason},
            "output": output,
            "usage": {"input_tokens": read, "output_tokens": written},
        }


@dataclass
class Gemini(Vendor):
    """It signs the first call of a step, and wants that back for every step since the customer last spoke."""

    signatures: list = field(default_factory=lambda: ["skip_thought_signature_validator"])

    def refusal(self, request):
        super().refusal(request)
        if "store" in request.body:
            return google_error(400, "INVALID_ARGUMENT", 'Invalid JSON payload received. Unknown name "store"')
        spoke = max(number for number, message in enumerate(request.messages) if message["role"] == "user")
        for call in (message["tool_calls"][0] for message in request.messages[spoke:] if "tool_calls" in message):
            if call.get("extra_content", {}).get("google", {}).get("thought_signature") not in self.signatures:
                return google_error(400, "INVALID_ARGUMENT", "Function call is missing a thought_signature")
        return None

    def answer(self, request, message, *rest):
        if calls := message.get("tool_calls"):
            self.signatures.append(signature := f"signature-{len(self.signatures)}")
            signed = calls[0] | {"extra_content": {"google": {"thought_signature": signature}}}
            message = message | {"tool_calls": [signed, *calls[1:]]}
        return super().answer(request, message, *rest)


class Anthropic(Vendor):
    """It ignores `response_format`: the model knows only the keys that the prompt names, and fences its JSON."""

    def answer(self, request, message, *rest):
        if "response_format" in request.body:
            known = re.sub(
                r'"(\w+)":', lambda key: key[0] if f'"{key[1]}"' in request.text else '"other":', message["content"]
            )
            message = message | {"content": f"```json\n{known}\n```"}
        return super().answer(request, message, *rest)


@dataclass
class Ollama(Vendor):
    """It drops what exceeds its context, and says nothing."""

    context: int = 4096
    characters_a_token: float = 4.5

    def answer(self, request, message, finish_reason, read, written):
        read = min(self.context, int(len(request.text) / self.characters_a_token))
        return super().answer(request, message, finish_reason, read, written) | {"system_fingerprint": "fp_ollama"}
