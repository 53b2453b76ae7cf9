"""Making PostgreSQL keep and return the same values as SQLite."""

import re
from typing import Any

from psycopg import Connection
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader

# Its text cannot hold NUL. A code point that Unicode sets aside for such use stands in, with a digit after it.
_MARK = "\ufdd0"
_ESCAPED = re.compile(f"{_MARK}([01])")


class _TextIn(Dumper):
    def dump(self, obj: str) -> bytes:
        return obj.replace(_MARK, f"{_MARK}1").replace("\0", f"{_MARK}0").encode()


class _TextOut(Loader):
    def load(self, data: Buffer) -> str:
        return _ESCAPED.sub(lambda found: _MARK if found[1] == "1" else "\0", str(data, "utf-8"))


class _NumberOut(Loader):
    """A sum of big integers would be a Decimal, which JSON cannot print."""

    def load(self, data: Buffer) -> int | float:
        written = bytes(data)
        return int(written) if written.lstrip(b"-").isdigit() else float(written)


def adapt(connection: Connection[Any]) -> None:
    connection.adapters.register_dumper(str, _TextIn)
    for kind in ("text", "varchar"):
        connection.adapters.register_loader(kind, _TextOut)
    connection.adapters.register_loader("numeric", _NumberOut)
