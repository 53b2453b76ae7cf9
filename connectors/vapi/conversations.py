"""From Vapi's record of a call, or of a run of chats, to a conversation with no credential left in it."""

import re
from collections.abc import Sequence
from datetime import datetime

from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import as_text
from connectors.hosted import examples
from connectors.hosted.credentials import hidden
from connectors.hosted.shapes import Misshapen, dig
from connectors.hosted.turns import LOOKUP, Reading, Turns
from connectors.vapi.assistants import Setup, prompt_of
from connectors.vapi.records import Call, Chat, Entry, Run
from connectors.vapi.values import flattened

_NEVER_CONNECTED = re.compile(r"did-not-answer|busy|call\.start\.|failed-to-connect|microphone|not-receive-customer")


def read_call(call: Call, setup: Setup | None = None) -> Reading:
    if call.status != "ended":
        return Reading(is_final=False)
    transcript, artifact = _Transcript(call, "call", setup), call.artifact
    if entries := artifact.messages or call.messages or artifact.messages_open_ai_formatted:
        transcript.add(entries)
    elif text := artifact.transcript or call.transcript:
        transcript.from_text(text)
    else:
        return Reading(is_final=bool(_NEVER_CONNECTED.search(call.ended_reason)))
    return transcript.reading(call.id, call.started_at or call.created_at, "voice")


def read_chats(chats: Sequence[Chat], setup: Setup | None = None) -> Reading:
    """Those of one session, or of one chain, oldest first."""
    first = chats[0]
    transcript = _Transcript(first, "chat", setup)
    if first.previous_chat_id and not first.messages:
        transcript.turns.append(Turn(role="user", answered=False))
    transcript.add(_before(first))
    for chat in chats:
        transcript.add([*_asked(chat), *chat.output], chat.created_at)
    reading = transcript.reading(first.session_id or first.id, first.created_at, "chat")
    return Reading(reading.conversation, reading.problems, is_final=bool(chats[-1].output))


def _asked(chat: Chat) -> list[object]:
    return [{"role": "user", "content": chat.input}] if isinstance(chat.input, str) else chat.input


def _before(chat: Chat) -> list[object]:
    """`messages` may end with the chat's own exchange."""

    def words(entries: Sequence[object]) -> list[object]:
        return [(dig(entry, "role"), dig(entry, "content") or dig(entry, "message")) for entry in entries]

    for own in ([*_asked(chat), *chat.output], _asked(chat)):
        if own and words(chat.messages[-len(own) :]) == words(own):
            return chat.messages[: -len(own)]
    return chat.messages


class _Transcript(Turns):
    def __init__(self, run: Run, kind: str, stored: Setup | None) -> None:
        super().__init__(f"Vapi {kind} {run.id}")
        self._run, self._stored, self._prompts = run, stored, list[str]()
        self._is_squad = bool(run.squad_id or run.squad)
        own = [*([run.assistant] if not stored else stored.assistants), run.assistant_overrides]
        self._setup = Setup(own, stored.shared_tools if stored else ())
        if self._setup.looks_up:
            self.call(LOOKUP, LOOKUP)

    def add(self, entries: Sequence[object], at: datetime | None = None) -> None:
        for raw in entries:
            try:
                entry = Entry.of(raw)
            except Misshapen:
                self.unknown("a message of another shape")
            else:
                self._add(entry, entry.time or at)

    def _add(self, entry: Entry, at: datetime | None) -> None:
        own = self._run.assistant_id
        if entry.assistant_id and own and not self._is_squad:
            self.hand_over(entry.assistant_id if entry.assistant_id != own else None)
        match entry.role.strip().lower():
            case "system" | "developer":
                # Each member of a squad brings its prompt. Otherwise a later one is the owner's server speaking.
                if self._is_squad or all(turn.name == LOOKUP for turn in self.turns):
                    self._prompts.append(self._words(entry))
                else:
                    self.say("staff", self._words(entry), at, "context")
            case "user":
                self.say("user", self._words(entry), at)
            case "bot" | "assistant" | "tool_calls":
                self.say("agent", self._words(entry), at)
                for call in entry.tool_calls:
                    self.call(call.id, call.function.name, call.function.arguments, at)
                if not entry.tool_calls and entry.message is None and entry.content is None and not entry.refusal:
                    self.unknown("a message with neither words nor calls")
            case "tool_call_result" | "tool":
                result = entry.result or entry.error or as_text(entry.content) or entry.message or ""
                self.answer(entry.tool_call_id, result, entry.name, failed=bool(entry.error))
            case role:
                self.unknown(f"a message with the role {role!r}")

    def _words(self, entry: Entry) -> str:
        content = entry.message or entry.content or entry.refusal
        texts = [dig(part, "text") for part in content] if isinstance(content, list) else [content]
        if not all(isinstance(text, str) for text in texts):
            self.unknown("content that is no text")
        return "\n".join(as_text(text) for text in texts if isinstance(text, str))

    def reading(self, name: str, started_at: datetime | None, channel: str) -> Reading:
        self._leave_out_examples()
        if all(turn.name == LOOKUP for turn in self.turns):
            return Reading()
        run, own_prompt = self._run, prompt_of(self._run.assistant_overrides)
        values = self._variables(started_at)
        conversation = Conversation(
            id=name,
            turns=tuple(self.turns),
            prompt="\n\n".join(dict.fromkeys(self._prompts)) or None,
            overridden=bool(own_prompt or (run.assistant and not run.assistant_id and self._stored)),
            variables=values,
            tools=self.tools(self._setup.tools),
            events=tuple(self.events),
            started_at=started_at,
            channel=channel,
            customer=as_text(dig(run.customer, "number") or dig(run.customer, "email")) or None,
        )
        objects = [self._setup.objects, run.assistant, run.squad, run.squad_overrides, run.phone_number]
        objects += [run.artifact.variable_values] if isinstance(run, Call) else []
        return Reading(hidden(conversation, objects, values), self.problems)

    def _leave_out_examples(self) -> None:
        own = examples.among(self._setup.other_messages)
        first = int(self._setup.looks_up)
        # A lone message may be a greeting that was spoken.
        if len(own) > 1 and examples.places(own, [turn.identity for turn in self.turns[first : first + len(own)]]):
            del self.turns[first : first + len(own)]
            self.events = [one.model_copy(update={"after": max(0, one.after - len(own))}) for one in self.events]

    def _variables(self, started_at: datetime | None) -> dict[str, str]:
        """As they began. The artifact's are the final ones, and hold the whole call and its number's credentials."""
        run, template = self._run, self._stored.prompt if self._stored else ""
        given = {"customer": {key: value for key, value in run.customer.items() if isinstance(value, str)}}
        given["phoneNumber"] = {key: dig(run.phone_number, key) for key in ("number", "name")}
        if isinstance(run, Call) and "call." in template:
            given["call"] = {"id": run.id, "type": run.type}
        if "transport." in template:
            given["transport"] = {"conversationType": "voice" if isinstance(run, Call) else "chat"}
        for overrides in (run.squad_overrides, run.assistant_overrides):
            given |= values if isinstance(values := dig(overrides, "variableValues"), dict) else {}
        flat = flattened(given)
        if started_at and "{{" in template:
            from connectors.vapi.templates import shown  # Reading a file does not need Liquid.

            flat |= shown(template, flat, started_at)
        return flat
