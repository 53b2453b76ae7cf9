"""One conversation before and after a patch, cut to the size of a mail."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from connectors.conversation import Turn
from judge.notices.replays import Telling, ending, history
from judge.records.evidence import Plan
from judge.records.notices import Comparison, Passage, Said
from judge.store.tables.repair import ReplayRow
from judge.text import no_cards, no_cards_in, one_line
from judge.wording import say, say_count

# Gmail hides what follows the first 102 kB.
_EARLIER_TURNS, _REPLAYED_TURNS = 8, 24
_WORDS, _WORDS_OF_A_FIRST_REPLY, _ARGUMENTS, _RESULT = 600, 3000, 700, 120


def comparison(plan: Plan, pair: Telling) -> Comparison:
    earlier = history(plan, pair.case, pair.stored, pair.after.wording)
    # The first turns say what the customer wants, and the last ones lead to the mistake.
    kept = sorted(range(len(earlier)), key=lambda place: (place > 1, -place))[:_EARLIER_TURNS]
    start = (
        say("Both replays start here. No tool was really called.")
        if earlier
        else say("Both replays start at the beginning. No tool was really called.")
    )
    passages = [
        Passage(say("How it began") * bool(earlier), "plain", [*_lines(earlier, pair, kept)], [start]),
        _replay(say("Before"), plan, pair, pair.before),
        _replay(say("After"), plan, pair, pair.after),
    ]
    return Comparison(passages, pair.stored.digest, say("One conversation, before and after"))


def _replay(side: str, plan: Plan, pair: Telling, row: ReplayRow) -> Passage:
    turns, end = row.reply, ending(plan, pair.case, row)
    changing = {effect.tool for effect in row.outcome.effects} if row.outcome else set()
    # What it changed stays, then its start, where the mistake was, and its end.
    places = sorted(range(len(turns)), key=lambda n: (turns[n].name not in changing, min(n, 2 * (len(turns) - 1 - n))))
    title = f"{side}: {end.label[0].lower()}{end.label[1:]}"
    first = next((place for place, turn in enumerate(turns) if turn.role == "agent"), None)
    return Passage(title, end.tone, [*_lines(turns, pair, places[:_REPLAYED_TURNS], first)], end.notes)


def _lines(turns: Sequence[Turn], pair: Telling, kept: Collection[int], first: int | None = None) -> Iterator[Said]:
    turns = no_cards_in(turns, pair.case.real_turns)
    for is_kept, places in groupby(range(len(turns)), kept.__contains__):
        if is_kept:
            yield from (_said(turns[place], _WORDS_OF_A_FIRST_REPLY if place == first else _WORDS) for place in places)
        else:
            yield Said("gap", "", say_count("{count:,} turn left out", "{count:,} turns left out", len([*places])))


def _said(turn: Turn, most: int) -> Said:
    if turn.role != "tool":
        speakers = {"user": say("Customer"), "agent": say("Agent"), "staff": say("Staff")}
        who = say("Simulated customer") if turn.synthetic else speakers[turn.role]
        words = no_cards(one_line(turn.text, len(turn.text)))
        # A long turn ends in the question that the next one answers.
        shown = words if len(words) <= most else f"{words[: most // 2]} […] {words[-most // 2 :]}"
        return Said(turn.role, who, shown or say("(no words)"))
    marks = [say("made-up result:")] * turn.synthetic + [say("failed:")] * turn.failed
    result = " ".join([*marks, one_line(turn.text, _RESULT)])
    call = one_line(f"{turn.name} {turn.arguments}", _ARGUMENTS)
    return Said("tool", say("Tool call"), call, result if turn.answered else say("(no result on record)"))
