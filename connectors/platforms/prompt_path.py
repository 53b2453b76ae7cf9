"""A live prompt that is kept in a file."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from connectors.disk import replace_file, why_unwritten
from connectors.protocols import ConnectorError


@dataclass(frozen=True)
class PromptPath:
    path: Path

    def read(self) -> str:
        try:
            return self.path.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise ConnectorError(f"{self.path}: {error.strerror}; check the platform's `path`") from None
        except UnicodeDecodeError:
            raise ConnectorError(f"{self.path}: not UTF-8 text; save the prompt as UTF-8") from None

    def write(self, prompt: str) -> None:
        try:
            # The owner's line ends stay, so that their own diff shows the patch alone.
            old = self.path.read_bytes()
            mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
            replace_file(self.path, mark + prompt.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode())
        except OSError as error:
            remedy = "the judge must be able to write in the prompt's folder"
            raise ConnectorError(why_unwritten(self.path, error, remedy)) from None
