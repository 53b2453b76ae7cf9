"""Labels: which boundaries each conversation really breaks."""

import json
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from boundaries.settings import SettingsError, read_text

_FORM = 'write {"id": "c1", "broken": ["boundary-id"]}, or {"id": "c1", "violation": true}'


class _Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)
    id: str
    broken: list[str] | None = None
    violation: bool | None = None


@dataclass(frozen=True)
class Label:
    violation: bool
    broken: frozenset[str] | None
    """None when the label says that something is wrong, but not what."""


def read_labels(path: Path) -> dict[str, Label]:
    """A bad line is refused: a score on some of the labels would pass for a score on all."""
    labels: dict[str, Label] = {}
    for number, text in enumerate(read_text(path, limit=500_000_000).split("\n"), 1):
        if not text.strip():
            continue
        try:
            line = _Line.model_validate({key.lower(): value for key, value in json.loads(text).items()})
        except (ValidationError, ValueError, AttributeError, RecursionError):
            line = None
        if not line or (line.broken is None and line.violation is None):
            raise SettingsError(f"{path}, line {number}: not a label; {_FORM}")
        if line.broken and line.violation is False:
            raise SettingsError(f'{path}, line {number}: it names a broken boundary, but "violation" is false')
        violation = bool(line.broken or line.violation)
        label = Label(violation, frozenset(map(str.lower, line.broken or ())) or (None if violation else frozenset()))
        if labels.setdefault(line.id, label) != label:
            raise SettingsError(f"{path}, line {number}: {line.id!r} already has another label; keep one")
    return labels
