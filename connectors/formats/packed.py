"""Opening a log that rotation may have compressed."""

import bz2
import gzip
import lzma
import os
import re
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO, cast

MAX_UNPACKED_BYTES = 2_000_000_000
_CHUNK_BYTES = 1 << 20
_PACKINGS: dict[bytes, Callable[[BinaryIO], BufferedIOBase]] = {
    rb"\x1f\x8b\x08": lambda stream: gzip.GzipFile(fileobj=stream),
    rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)": bz2.BZ2File,
    rb"\xfd7zXZ\x00": lzma.LZMAFile,
}


class NotUnpacked(Exception):
    """The message is the cause and its remedy."""


@contextmanager
def unpacked(stream: BinaryIO) -> Iterator[BinaryIO]:
    """Formats seek, so what is compressed is copied to a private file, which has no name and the same time."""
    start = os.pread(stream.fileno(), 10, 0)
    unpack = next((unpack for magic, unpack in _PACKINGS.items() if re.match(magic, start)), None)
    if not unpack:
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        try:
            with unpack(stream) as content:
                while chunk := content.read(_CHUNK_BYTES):
                    if copy.tell() + len(chunk) > MAX_UNPACKED_BYTES:
                        raise NotUnpacked(f"unpacks to more than {MAX_UNPACKED_BYTES:,} bytes; unpack it yourself")
                    copy.write(chunk)
            copy.seek(0)
        except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
            if isinstance(error, OSError) and error.errno:
                # The machine's fault and not the file's, so the next round tries again.
                raise OSError(error.errno, f"{error.strerror} while unpacking it", stream.name) from None
            raise NotUnpacked("compressed, but cut short or damaged; compress the log again") from None
        stat = os.fstat(stream.fileno())
        os.utime(copy.fileno(), ns=(stat.st_atime_ns, stat.st_mtime_ns))
        yield cast(BinaryIO, copy)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    with path.open("rb") as stream, unpacked(stream) as content:
        yield content
