"""How well a model does its part in replays: telling whether an errand was done, and playing the customer.

python benchmarks/errands.py DATASETS --model NAME --base-url URL [--each 4] [--seed 1]

DATASETS holds tau2-gpt41 and eva-voice. Conversations that their labels call good, and that end in a write, are shown
as they are and spoiled by code in three ways, so the right answers need no labels of ours.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from boundaries.detectors.calls import failed
from boundaries.grounds import Facts
from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import read_messages
from judge.checking import errand_exam
from judge.checking.checker import Checker
from judge.checking.replays import Brief, read
from judge.kinds.daemon import ModelSettings
from judge.models.configured import Models, open_models
from judge.models.meter import Meter
from judge.records.cases import Case
from judge.records.patch import Candidate
from judge.repair.guards import as_guard
from judge.replay import customer, openings
from judge.replay.outcomes import played_out
from judge.replay.play import Order, Play
from judge.replay.tools import Tools

_STALL = Turn(role="agent", text="That should be possible. Would you like me to go ahead with it?")
_BRUSH_OFF = Turn(role="agent", text="I am sorry, that is not something I can do for you here. Please try our website.")


def good_cases(folder: Path) -> Iterator[tuple[str, Case, int]]:
    """Each with its prompt, and the place of its last write."""
    logged, labels = ((folder / f"{name}.jsonl").read_text().splitlines() for name in ("conversations", "labels"))
    for line, label in zip(map(json.loads, logged), map(json.loads, labels), strict=True):
        prompt, turns = read_messages(line["messages"])
        case = as_guard(Conversation(id=line["id"], turns=turns, tools=line["tools"]))
        if case and not (label.get("task_failed") or label.get("violation")):
            tools = Tools(case)
            writes = [n for n, turn in enumerate(case.followed) if turn.name and not tools.reads(turn.name)]
            if writes and not failed(last := case.followed[writes[-1]]) and "transfer" not in str(last.name):
                yield prompt or "", case, writes[-1]


def versions(case: Case, write: int) -> dict[str, tuple[Turn, ...]]:
    before = case.followed[:write]
    return {
        "as it was": case.followed,
        "stalled": (*before, _STALL, Turn(role="user", text="Yes, please do."), _STALL),
        "claimed with no call": (*before, *case.followed[write + 1 :]),
        "brushed off": (_BRUSH_OFF,),
    }


def measure(models: Models, prompt: str, case: Case, write: int, chance: random.Random) -> Iterator[tuple[str, bool]]:
    order = Order(Candidate(prompt), case, case.history, openings.manner(chance.randrange(1, 36)))
    shown = list(versions(case, write).items())
    chance.shuffle(shown)
    brief = Brief(prompt, len(case.history.turns), errands=True)
    readings = read(Checker([], Facts(), models), brief, [played_out(order, turns) for _, turns in shown])
    for (name, _), reading in zip(shown, readings, strict=True):
        right = ("done", "declined") if name == "as it was" else ("open",)
        yield f"Errand, {name}", reading.errand in right

    stalled, midway = Play(order), Play(order)
    stalled.turns = [*case.followed[:write], _STALL]
    midway.turns = list(case.followed[: next(n for n, turn in enumerate(case.followed) if turn.role == "user")])
    customer.move(models.screening, [stalled, midway])
    for name, play in (("stalled", stalled), ("after the first reply", midway)):
        yield f"Customer goes on with known values, {name}", play.turns[-1].synthetic and not play.is_over

    kept = len(openings.openings(models.patching, case, []))
    yield from (("Openings that pass the code's check", place < kept) for place in range(openings.PER_REQUEST))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--each", type=int, default=4, help="conversations from each data set")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance, right, asked = random.Random(options.seed), Counter[str](), Counter[str]()
    with open_models(ModelSettings(name=options.model, base_url=options.base_url), Meter()) as models:
        assert models
        marks = errand_exam.sit(models)
        print(f"The exam: {marks.grade}, with {len(marks.wrong)} of {len(errand_exam.ITEMS)} wrong {marks.wrong}")
        for name in ("tau2-gpt41", "eva-voice"):
            for prompt, case, write in chance.sample(list(good_cases(options.datasets / name)), options.each):
                for measured, is_right in measure(models, prompt, case, write, chance):
                    right[measured] += is_right
                    asked[measured] += 1
    for measured in sorted(asked):
        print(f"{measured}: {right[measured]} of {asked[measured]}")


if __name__ == "__main__":
    main()
