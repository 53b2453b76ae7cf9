"""Diagnosing one trace on request."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from boundaries.settings import SettingsError, choose_from, read_text
from connectors.formats.openai_chat import FormatError
from connectors.traces.short import is_short, read_short
from connectors.traces.values import table
from connectors.withholding import Secrets
from judge.diagnosis import engine, model
from judge.diagnosis.engine import Outcome
from judge.diagnosis.trace import Trace
from judge.errors import JudgeError
from judge.models.configured import Models

MAX_TURNS = 1000
SAMPLES = {path.stem: path for path in sorted((Path(__file__).parent / "samples").glob("*.json"))}


def from_short(document: object, where: object = "the trace", prompts: Sequence[str] = ()) -> Trace:
    try:
        short = read_short(document)
    except FormatError as error:
        raise JudgeError(f"{where}: {error}") from None
    final_answer = len(table(document).get("steps") or ()) + 1
    conversation, _ = Secrets().out_of((short.conversation, table(document).get("variables")), prompts)
    return Trace(conversation, steps=short.steps, event_steps=short.event_steps, final_answer=final_answer)


def short_traces(path: Path, where: object = None, prompts: Sequence[str] = ()) -> list[Trace]:
    """The readers number turns. The short form has numbers of its own, so it is read here."""
    documents: Any = []
    with suppress(SettingsError, ValueError, RecursionError):
        text = read_text(path, 50_000_000)
        try:
            documents = json.loads(text)
        except ValueError:
            documents = [json.loads(line) for line in text.split("\n") if line.strip()]
    documents = documents if isinstance(documents, list) else [documents]
    return (
        [from_short(document, where or path, prompts) for document in documents]
        if all(map(is_short, documents))
        else []
    )


def sample(name: str) -> Trace:
    if name not in SAMPLES:
        raise JudgeError(f"there is no sample {name!r}; {choose_from(name, SAMPLES)}")
    return from_short(json.loads(SAMPLES[name].read_text(encoding="utf-8")))


def diagnose(trace: Trace, models: Models | None = None) -> Outcome:
    conversation = trace.conversation
    if max(len(conversation.turns), len(conversation.events), len(conversation.tools)) > MAX_TURNS:
        raise JudgeError(
            f"the trace has more than {MAX_TURNS:,} turns, events or tools; cut it to the part that failed"
        )
    found = engine.faults(trace)
    if not models:
        return engine.conclude(trace, found)
    return model.diagnose(models.review, trace, found, models.max_characters)
