"""Format: saved Cloud API webhooks and the owner's send log, in one file or apart."""

import contextlib
import json
from collections.abc import Iterator, Sequence

from connectors.formats.reader import Found, LogFile, Piece
from connectors.message import Message
from connectors.protocols import Problem
from connectors.whatsapp.content import Rank
from connectors.whatsapp.documents import each, is_json_with, read_json, table
from connectors.whatsapp.parties import SILENCE
from connectors.whatsapp.send_log import read_send
from connectors.whatsapp.webhooks import read_body

_MARK = rb'"object\\?"\s*:\s*\\?"whatsapp_business_account\\?"|"messaging_product"\s*:|"(?:message_)?id"\s*:\s*"wamid\.'


def recognises(head: bytes) -> bool:
    return is_json_with(_MARK, head)


def read(file: LogFile) -> Iterator[Piece]:
    silence = file.hints.silence or SILENCE

    def read_record(value: object, where: str) -> Sequence[Found]:
        record = table(value, "a line")
        # Request loggers keep the body under a key, and some as the text that was signed.
        # The words of a send are never taken for one.
        for body in (record, *(_parsed(item) for key, item in record.items() if key not in ("text", "prompt"))):
            if isinstance(body, dict) and "entry" in body:
                return read_body(body, where, silence)
        return read_send(record, silence, file.hints.timezone)

    def read_value(value: object, where: str) -> Sequence[Found]:
        return list(each(value if isinstance(value, list) else [value], lambda item: read_record(item, where), where))

    bare: dict[int, bool] = {}
    piece = Piece((), file.offset, file.line)
    for piece in read_json(file, read_value):
        for message in (found for found in piece.found if isinstance(found, Message) and found.role != "user"):
            key = hash(message.id)
            bare[key] = bare.get(key, True) and message.revision == Rank.STATUS and message.is_turn
        yield piece
    if count := sum(bare.values()):
        yield Piece([Problem(str(file.path), _no_text(count), "none")], piece.end, piece.line)


def _parsed(value: object) -> object:
    if isinstance(value, str) and value.startswith("{") and "whatsapp_business_account" in value:
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(value, strict=False)
    return value


def _no_text(count: int) -> str:
    messages = "1 outbound message has" if count == 1 else f"{count:,} outbound messages have"
    return (
        f"{messages} no text in this file, because Meta does not echo API sends; "
        "such a conversation cannot be checked unless the agent's send log is read with it"
    )
