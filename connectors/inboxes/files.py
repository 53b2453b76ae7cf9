"""Format: saved webhooks of Evolution API and Chatwoot. They may quote the ids of WhatsApp's own APIs."""

from collections.abc import Iterator

from connectors.formats.reader import LogFile, Piece
from connectors.traces import files
from connectors.whatsapp.documents import is_json_with

_MARK = (
    rb'(?i)"remoteJid\\?"\s*:|"event\\?"\s*:\s*\\?"(?:messages[._]upsert|send[._]message|message_(?:cre|upd)ated)'
    rb'|"message_type"\s*:\s*(?:"incoming"|"?[01](?:\.0)?"?,)(?=[^\0]{0,2000}"private"\s*:)'
)


def recognises(head: bytes) -> bool:
    return is_json_with(_MARK, head)


def read(file: LogFile) -> Iterator[Piece]:
    return files.read(file)
