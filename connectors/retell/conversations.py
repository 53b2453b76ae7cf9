"""From Retell's record of a call or a chat to a conversation with no credential left in it."""

from collections.abc import Sequence

from connectors import variables
from connectors.conversation import Conversation, Event, Role, Turn
from connectors.formats.openai_chat import as_text
from connectors.hosted.credentials import hidden
from connectors.hosted.shapes import Misshapen
from connectors.hosted.turns import LOOKUP, Reading, Turns
from connectors.retell import values
from connectors.retell.agents import TRANSITION, Version
from connectors.retell.records import Entry, Session

_SPEAKERS: dict[str, tuple[Role, str | None]] = {
    "agent": ("agent", None),
    "user": ("user", None),
    "sms": ("user", None),
    "transfer_target": ("staff", None),
    "injected": ("staff", "context"),
}


def read_session(session: Session, version: Version | None = None, other_settings: object = None) -> Reading:
    """On `version` of its agent, if that is known. A chat can stay open for days, so it is read as it grows."""
    if session.call_status in ("registered", "ongoing"):
        return Reading(is_final=False)
    is_final = session.chat_status != "ongoing"
    transcript = _Transcript(session, version)
    whole = session.transcript_with_tool_calls or session.message_with_tool_calls
    if whole := whole or session.scrubbed_transcript_with_tool_calls:
        transcript.add(whole)
    elif session.transcript_object:
        transcript.add(session.transcript_object)
        transcript.lacks_calls()
    elif session.transcript:
        transcript.from_text(session.transcript)
    else:
        never_began = session.call_status in ("not_connected", "error") and not session.duration_ms
        return Reading(is_final=is_final and (never_began or session.transcript == ""))
    return Reading(transcript.conversation(other_settings), transcript.problems, is_final)


class _Transcript(Turns):
    def __init__(self, session: Session, version: Version | None) -> None:
        super().__init__(f"Retell {'chat' if session.chat_id else 'call'} {session.id}")
        self._session, self._version = session, version
        self._steps = [version.start if version else ""]
        self._moves: set[str] = set()
        self._swaps: dict[str, str] = {}
        # A chat's record does not say whether anything was looked up.
        may_look_up = session.chat_id and version and version.engine.get("knowledge_base_ids")
        if session.knowledge_base_retrieved_contents_url or may_look_up:
            self.call(LOOKUP, LOOKUP)
        self._before = session.pre_session_transcript_with_tool_calls or session.pre_session_message_with_tool_calls
        self.add(self._before)

    def add(self, entries: Sequence[object]) -> None:
        for raw in entries:
            try:
                self._add(Entry.of(raw))
            except Misshapen:
                self.unknown("a message of another shape")

    def _add(self, entry: Entry) -> None:
        match role := entry.role.strip().lower():
            case _ if role in _SPEAKERS:
                self._speak(entry, *_SPEAKERS[role])
            case "dtmf":
                self.say("user", entry.digit)
            case "tool_call_invocation" if self._is_move(entry):
                self._moves.add(entry.tool_call_id)
                self._move(entry.name.removeprefix(TRANSITION), values.arguments_of(entry.arguments))
            case "tool_call_invocation" if entry.name:
                self.call(entry.tool_call_id, entry.name, entry.arguments, entry.created_timestamp)
                self._swaps |= {entry.tool_call_id: entry.name} if entry.type == "agent_swap" else {}
            case "tool_call_result":
                if entry.tool_call_id not in self._moves:
                    self.answer(entry.tool_call_id, as_text(entry.content), failed=not entry.successful)
                if entry.successful and entry.tool_call_id in self._swaps:
                    self.hand_over(self._swaps[entry.tool_call_id])
            case "state_transition":
                self._move(entry.new_state_name, {})
            case "node_transition":
                self._steps.append(entry.new_node_id)
            case _:
                self.unknown(f"a message with the role {role!r}")

    def _speak(self, entry: Entry, role: Role, name: str | None) -> None:
        if isinstance(entry.content, str):
            self.say(role, as_text(entry.content), entry.created_timestamp, name)
        elif entry.content is not None or not entry.multimedia:
            self.unknown("a message whose content is no text")
        if entry.multimedia and role == "user":
            self.turns.append(Turn(role=role, answered=False, has_file=True, at=entry.created_timestamp))

    def _is_move(self, entry: Entry) -> bool:
        """An owner's own tool may have such a name."""
        state = entry.name.removeprefix(TRANSITION)
        return state != entry.name and (state in self._version.states if self._version else entry.type != "custom")

    def _move(self, state: str, extracted: dict[str, str]) -> None:
        if state != self._steps[-1] and not self.taker:
            self.set(extracted | {values.STATE: state, values.PREVIOUS_STATE: self._steps[-1]})
            self._steps.append(state)

    def conversation(self, other_settings: object) -> Conversation:
        session, version = self._session, self._version
        outward = session.direction == "outbound"
        own, customer = (session.from_number, session.to_number)[:: 1 if outward else -1]
        known = self._variables({"user_number": customer, "agent_number": own, "direction": session.direction})
        if session.disconnection_reason == "call_transfer":
            taker = session.transfer_destination or "a phone number"
            self.events.append(Event(kind="handoff", name=taker, after=len(self.turns)))
        conversation = Conversation(
            id=session.id,
            turns=tuple(self.turns),
            prompt=(variables.fill(version.prompt, known) or None) if version else None,
            variables=known,
            tools=self.tools(version.every_tool if version else ()),
            events=tuple(self.events),
            started_at=session.start_timestamp,
            channel="voice" if not session.chat_id else "sms" if "sms" in session.chat_type else "chat",
            customer=customer or None,
        )
        objects = [version and version.objects, session.custom_sip_headers, session.collected_dynamic_variables]
        objects += [dict(values.set_by_tools(self.turns, version.settings_of_tools())) if version else None]
        return hidden(conversation, [*objects, other_settings, {"token": session.access_token}], known)

    def _variables(self, of_the_call: dict[str, str]) -> dict[str, str]:
        session, version = self._session, self._version
        given = {name: value for name, value in of_the_call.items() if value}
        if version:
            script = [version.scripts[step] for step in dict.fromkeys(self._steps) if step in version.scripts]
            used = variables.names("\n".join([version.prompt, *script]))
            built_in = {"call_id": session.call_id, "chat_id": session.chat_id, "call_type": session.call_type}
            built_in["session_type"] = "chat" if session.chat_id else "voice"
            given |= version.engine.get("default_dynamic_variables") or {}
            # These are the final values. Only tools that run before the first word can have set them from the start.
            early = session.collected_dynamic_variables if self._before else {}
            given |= {name: value for name, value in (built_in | early).items() if name in used and value}
            given.pop(values.STATE, None)
            if session.start_timestamp:
                given |= values.clock(version, [version.prompt, *script], session.start_timestamp)
            # The facts hold only today's script.
            given |= {"system__owners_script": "\n".join(script)} if script else {}
        given |= session.retell_llm_dynamic_variables | self.opening
        return {as_text(name): as_text(value) for name, value in given.items() if value is not None}
