"""The first guard against a query that writes. The database's own read-only mode is the second."""

import re

_NOT_CODE = re.compile(
    r"""(?P<comment>--[^\n]*|/\*(?![!M]).*?(?:\*/|\Z))|'[^']*'|"[^"]*"|`[^`]*`""",
    re.DOTALL,
)
# Inside a SELECT, these are the only ways to write or to lock without calling a function.
_WRITES = re.compile(r"(?<![\w.])(?:insert(?!\s*\()|update|delete|merge|into|for\s+(?:key\s+)?share)\b", re.IGNORECASE)


def one_select(query: str) -> str:
    """The query without its comments and its last semicolon. Raises ValueError unless it is a single SELECT."""
    bare = _NOT_CODE.sub(lambda found: " " if found["comment"] else found[0], query).strip().rstrip("; \t\r\n")
    code = _NOT_CODE.sub(" ", bare)
    if ";" in code or not re.match(r"[\s(]*(?:select|with)\b", code, re.IGNORECASE):
        raise ValueError("must be one SELECT, because the judge only reads")
    if found := _WRITES.search(code):
        raise ValueError(f"holds {found[0].upper()}, but the judge only reads; if that is a column, put it in quotes")
    return bare
