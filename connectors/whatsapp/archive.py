"""Finding the chat in an export's zip file. Nothing is unpacked to disk, and no stated size is believed."""

import zipfile
import zlib
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import BinaryIO

MAX_CHAT_BYTES = 32_000_000
MAX_TEXT_FILES = 500
TOO_LARGE = f"holds more than {MAX_CHAT_BYTES:,} bytes of chat; split it at the start of a message"

_HEAD_BYTES = 65_536


def chats_in(stream: BinaryIO, is_chat: Callable[[bytes], bool]) -> dict[str, bytes]:
    """By member's name. Raises ValueError with the cause."""
    try:
        with zipfile.ZipFile(stream) as archive:
            chats = _read(archive, is_chat)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, OSError):
        raise ValueError("a damaged zip file, or one that is still being copied; export the chat again") from None
    # An attachment can be another chat's export. The real chat then names it.
    mentions = {name: b"\n".join(line for line in chats[name].split(b"\n") if b".txt" in line) for name in chats}
    return {
        name: chat
        for name, chat in chats.items()
        if (file := PurePosixPath(name).name) == "_chat.txt"
        or not any(file.encode() in lines for other, lines in mentions.items() if other != name)
    }


def _read(archive: zipfile.ZipFile, is_chat: Callable[[bytes], bool]) -> dict[str, bytes]:
    members = [member for member in archive.infolist() if member.filename.lower().endswith(".txt")]
    if len(members) > MAX_TEXT_FILES:
        raise ValueError(f"holds more than {MAX_TEXT_FILES} text files; export the chat without media")
    chats, room = {}, MAX_CHAT_BYTES
    for member in members:
        # The library unpacks other methods without a bound, and no phone uses them.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("is encrypted or packed in an unusual way; unpack it, and give the chat's .txt file")
        with archive.open(member) as content:
            if not is_chat(head := content.read(_HEAD_BYTES)):
                continue
            chats[member.filename] = chat = head + content.read(room)
        if (room := room - len(chat)) < 0:
            raise ValueError(TOO_LARGE)
    return chats
