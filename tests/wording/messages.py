"""Every message that a catalogue must hold. `python -m tests.wording.messages [LANGUAGE]` updates the files."""

import re
import sys
import tomllib
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from judge import wording

ROOT = Path(__file__).parents[2]
KEYWORDS = {"say": None, "say_count": (1, 2), "in_english": None, "in_english_count": (1, 2)}


@cache
def messages():
    """By message, whether it is stored."""
    found = {}
    for path in sorted((ROOT / "judge").rglob("*.py")):
        if b"from judge.wording import" in (source := path.read_bytes()):
            for _, name, texts, _ in extract.extract_python(BytesIO(source), KEYWORDS, (), {}):
                texts = texts if isinstance(texts, tuple) else (texts,)
                message = texts[:2] if KEYWORDS[name] else texts[0]
                assert all(texts[: 2 if KEYWORDS[name] else 1]), f"{path}: give `{name}` its message as a literal"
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
