"""Platform `prompt-file`: the live prompt is a file, and replays go to the agent's own model."""

import codecs
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from connectors import variables
from connectors.conversation import Conversation, Turn
from connectors.disk import replace_file
from connectors.formats.openai_chat import FormatError, read_messages, write_messages
from connectors.models.chat import Chat
from connectors.protocols import ConnectorError, ModelError, Platform, Reply

_MAX_TOOL_HOPS = 4


@dataclass(frozen=True)
class PromptFile(Platform):
    path: Path
    chat: Chat
    sampling: Mapping[str, Any]
    """The live agent's own request settings, such as its temperature."""

    @property
    def fingerprint(self) -> str:
        return json.dumps([self.chat.host, self.chat.model, self.sampling], sort_keys=True)

    def read(self) -> str:
        try:
            return self.path.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise ConnectorError(f"{self.path}: {error.strerror}; check the platform's `path`") from None
        except UnicodeDecodeError:
            raise ConnectorError(f"{self.path}: not UTF-8 text; save the prompt as UTF-8") from None

    def write(self, prompt: str) -> None:
        try:
            # The owner's line ends stay, so that their own diff shows the patch alone.
            old = self.path.read_bytes()
            mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
            replace_file(self.path, mark + prompt.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode())
        except OSError as error:
            remedy = "the judge must be able to write in the prompt's folder"
            raise ConnectorError(f"{self.path}: {error.strerror}; {remedy}") from None

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        filled = variables.fill(prompt, history.variables)
        settings = {**self.sampling, **({"tools": history.tools} if history.tools else {})}
        unused = [turn for turn in recorded if turn.answered]
        reply: list[Turn] = []
        tokens = 0
        for _ in range(_MAX_TOOL_HOPS):
            done = self.chat.complete({**settings, "messages": write_messages(filled, [*history.turns, *reply])})
            tokens += done.tokens
            try:
                _, turns = read_messages([{"content": None, **done.message, "role": "assistant"}])
            except FormatError as error:
                raise ModelError(f"the agent's reply cannot be read: {error}", tokens) from None
            if done.finish_reason in ("length", "content_filter") and not turns[0].text:
                raise ModelError("the agent's reply was cut off before its first word", tokens)
            reply += [_with_result(turn, unused) if turn.role == "tool" else turn for turn in turns]
            if reply[-1].role == "agent" or not all(turn.answered for turn in reply):
                break
        return Reply(tuple(reply), tokens)


def _with_result(call: Turn, unused: list[Turn]) -> Turn:
    same_tool = [turn for turn in unused if turn.name == call.name]
    if not same_tool:
        return call
    best = max(same_tool, key=lambda turn: turn.arguments.replace(" ", "") == call.arguments.replace(" ", ""))
    unused.remove(best)
    return call.model_copy(update={"text": best.text, "answered": True})
