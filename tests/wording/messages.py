"""Every message that a catalogue must hold. `python -m tests.wording.messages [LANGUAGE]` updates the files."""

import ast
import re
import sys
import tomllib
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, pofile

from judge import wording

ROOT = Path(__file__).parents[2]
KEYWORDS = {"say": 1, "say_count": 2, "in_english": 1, "in_english_count": 2}
"""With how many of their arguments are the message."""


def _calls(source):
    """Babel's own extractor would miss a call inside an f-string."""
    imported = re.search(r"from judge.wording import (\([^)]*\)|.*)", source)
    names = KEYWORDS.keys() & set(re.findall(r"\w+", imported[1] if imported else ""))
    calls = (node for node in ast.walk(ast.parse(source if names else "")) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", None)) in names:
            yield name, call.args[: KEYWORDS[name]]


@cache
def messages():
    """By message, whether it is stored."""
    found = {}
    for path in sorted((ROOT / "judge").rglob("*.py")):
        for name, texts in _calls(path.read_text()):
            assert all(isinstance(text, ast.Constant) for text in texts), f"{path}: give `{name}` a plain string"
            message = tuple(text.value for text in texts) if texts[1:] else texts[0].value
            found[message] = found.get(message, False) or name.startswith("in_english")
    for path in sorted((ROOT / "judge").rglob("*.html")):
        found |= {one: found.get(one, False) for one in re.findall(r'\bsay\("([^"]+)"', path.read_text())}
    for path in sorted((ROOT / "boundaries/packs").glob("*.toml")):
        found |= {boundary["rule"]: False for boundary in tomllib.loads(path.read_text())["boundary"]}
    return found


def update(language):
    old = wording.catalogue(language) if language in wording.languages() else Catalog(language)
    new = Catalog(language)
    new.mime_headers = old.mime_headers
    for message, is_stored in messages().items():
        known = old.get(message if isinstance(message, str) else message[0])
        new.add(message, known.string if known else None, flags=[wording.STORED] * is_stored).flags -= {"python-format"}
    pofile.write_po(body := BytesIO(), new, width=120, omit_header=True)
    header = [f"Language: {language}", f"Plural-Forms: {new.plural_forms}", "Content-Type: text/plain; charset=utf-8"]
    lines = ['msgid ""', 'msgstr ""', *(f'"{line}\\n"' for line in header), "", body.getvalue().decode().strip(), ""]
    (wording.CATALOGUES / f"{language}.po").write_text("\n".join(lines))


if __name__ == "__main__":
    for one in sys.argv[1:] or wording.languages()[1:]:
        update(one)
