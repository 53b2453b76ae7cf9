"""Saved ElevenLabs conversations and post-call webhook bodies: one document, a list, or one a line."""

import os
import re
from collections.abc import Iterator

from pydantic import ValidationError

from connectors.elevenlabs.conversations import read_conversation
from connectors.elevenlabs.payloads import Detail, dig, first_fault, is_delegated, is_final
from connectors.formats.lines import is_one_a_line, json_values, read_documents, read_lines
from connectors.formats.reader import Hints, LogFile, Piece
from connectors.protocols import Found, Problem

MAX_DOCUMENT_BYTES = 64_000_000

_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*[\[{]")
_OWN_KEY = re.compile(
    rb'"(?:time_in_call_secs|start_time_unix_secs|conversation_config|conversation_initiation_client_data|test_runs)"\s*:'
    rb'|"type"\s*:\s*"(?:post_call_transcription|post_call_audio|call_initiation_failure)"'
)
_CONVERSATION_KEYS = (b'"agent_id"', b'"conversation_id"', b'"transcript"')
_SAVE = "save the answer of GET /v1/convai/conversations/ID, or use a source of kind `elevenlabs`"


def recognises(head: bytes) -> bool:
    return bool(_JSON.match(head) and (_OWN_KEY.search(head) or all(key in head for key in _CONVERSATION_KEYS)))


def read(file: LogFile) -> Iterator[Piece]:
    def read_line(text: str, where: str) -> list[Found]:
        return [found for value in json_values(text) for found in _read_value(value, where, file.hints)]

    def read_document(value: object, where: str) -> Iterator[Piece]:
        return (Piece([found]) for found in _read_value(value, where, file.hints))

    if is_one_a_line(file):
        yield from read_lines(file, read_line)
    elif file.stream.seek(0, os.SEEK_END) > MAX_DOCUMENT_BYTES:
        message = f"larger than {MAX_DOCUMENT_BYTES:,} bytes; write one conversation a line, as `jq -c '.[]'` does"
        yield Piece([Problem(str(file.path), message)])
    else:
        yield from read_documents(file, read_document)


def _read_value(value: object, where: str, hints: Hints) -> Iterator[Found]:
    rows = dig(value, "conversations")
    if isinstance(rows, list) and not any(isinstance(row, dict) and "transcript" in row for row in rows):
        yield Problem(where, f"a page of ElevenLabs' list of conversations, which holds no transcript; {_SAVE}", "none")
    elif isinstance(listed := rows or value, list):
        for number, entry in enumerate(listed, 1):
            yield _read_entry(entry, f"{where}, entry {number}", hints)
    else:
        yield _read_entry(value, where, hints)


def _read_entry(entry: object, where: str, hints: Hints) -> Found:
    for key, what in (("conversation_config", "an agent's settings"), ("test_runs", "the result of agent tests")):
        if dig(entry, key) is not None:
            return Problem(where, f"{what} from ElevenLabs, not a conversation; {_SAVE}", "none")
    event = dig(entry, "type") if dig(entry, "data") else None
    if event in ("post_call_audio", "call_initiation_failure"):
        return Problem(where, f"skipped, because a {event} event holds no transcript", "none")
    try:
        detail = Detail.model_validate(dig(entry, "data") or entry)
        if is_delegated(detail.metadata):
            return Problem(where, "skipped, because it is a sub-agent's run, which no customer took part in", "none")
        agents = [speaker.agent_id for speaker in detail.speakers]
        # A source's `agent` may also hold names that are meant for other formats.
        wanted = [name for name in hints.agent if name in agents or name.startswith("agent_")] or [detail.agent_id]
        if (agent := next((name for name in wanted if name in agents), None)) is None:
            return Problem(where, f"skipped, because its agent is {detail.agent_id}, which `agent` lacks", "none")
        if not is_final(detail.status):
            return Problem(where, f"saved while it was {detail.status[:20]}; save it again once it is done", "later")
        return read_conversation(detail, agent)
    except ValidationError as error:
        return Problem(where, f"not an ElevenLabs conversation ({first_fault(error)}); {_SAVE}")
