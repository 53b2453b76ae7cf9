"""A case as it may leave the database: each card is another number, and it still replays as it did."""

import json
from collections.abc import Sequence
from dataclasses import replace

from boundaries.values.known_cards import KnownCards
from connectors.nested import rewritten
from judge.records.cases import Entry


def with_stand_ins(entry: Entry, public: Sequence[str]) -> Entry:
    """A number in `public`, the owner's texts, stays: the agent will meet it there in a replay too."""
    case, texts = entry.case, []
    # As text, since an assertion may hold a number as a number.
    expect = [one.model_dump_json() for one in case.expect]
    parts = (case.history.turns, case.history.variables, case.recorded, case.followed, expect)

    def note(text: str, _: str) -> str:
        texts.append(text)
        return text

    rewritten(parts, note)
    cards = KnownCards(texts, case.customers_words, [*public, json.dumps(case.history.tools)])
    if not cards.numbers:
        return entry
    turns, variables, recorded, followed, expect = rewritten(parts, lambda text, _: cards.with_stand_ins(text))
    history = case.history.model_copy(update={"turns": turns, "variables": variables})
    changed = case.but(history=history, recorded=recorded, followed=followed, expect=tuple(map(json.loads, expect)))
    return replace(entry, case=changed)
