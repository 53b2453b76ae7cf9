"""A replay runs to the end of the errand, with the real customer's words while they fit."""

import json

import pytest

from connectors.conversation import Conversation, Turn
from connectors.protocols import Answer, ModelDown, ModelUnavailable
from judge.records.cases import freeze, freeze_errand
from judge.records.patch import Candidate
from judge.replay import customer
from judge.replay.play import SPARE_CALLS, Order, Play

REAL = Conversation(
    id="c",
    prompt="The secret prompt.",
    tools=({"function": {"name": "get_slots"}}, {"function": {"name": "end_call"}}),
    turns=(
        Turn(role="user", text="A visit for 2, please."),
        Turn(role="tool", name="get_slots", arguments="{}", text="the secret result"),
        Turn(role="agent", text="Call 020 7946 0958. What is your code?"),
        Turn(role="user", text="It is AB12."),
        Turn(role="agent", text="Booked."),
        Turn(role="user", text="I will call 020 7946 0958 then."),
    ),
)
CASE = freeze_errand(REAL, 2)


class Customer:
    name = "customer"

    def __init__(self, *moves):
        self.moves, self.asked = list(moves), []

    def ask(self, question):
        self.asked.append(question)
        move = self.moves.pop(0) if len(self.moves) > 1 else self.moves[0]
        if isinstance(move, Exception):
            raise move
        chosen = {"move": move} if move in ("real", "end") else {"move": "say", "customer_says": move}
        return Answer({"customers": [{"number": 1, **chosen}]}, 1)


def says(*texts):
    return lambda turns: Turn(role="agent", text=texts[min(sum(t.role == "agent" for t in turns), len(texts) - 1)])


def calls(name):
    return lambda turns: Turn(role="tool", name=name, arguments="{}", answered=False)


def played(agent, model=None, case=CASE, manner=None):
    play = Play(Order(Candidate("prompt"), case, case.history, manner))
    while not play.is_over:
        play.reply(lambda history, _: [agent(history.turns)])
        if not play.is_over:
            customer.move(model, [play])
    return play


def heard(play):
    return [(turn.text, turn.synthetic) for turn in play.turns if turn.role == "user"]


REAL_WORDS = [("It is AB12.", False), ("I will call 020 7946 0958 then.", False)]


def test_with_no_model_the_recorded_turns_are_played_in_order():
    assert heard(played(says("Hm?"))) == REAL_WORDS


def test_the_real_words_cost_nothing_while_the_agent_answers_as_it_did():
    model = Customer("end")
    play = played(says(REAL.turns[2].text, "Booked.", ""), model)
    assert heard(play) == REAL_WORDS and not model.asked and not play.ruin


def test_once_the_real_words_no_longer_fit_they_are_never_offered_again():
    model = Customer("real", "Yes, do.", "real", "end")
    play = played(says("Your code?", "Shall I?", "Done."), model)
    assert heard(play) == [("It is AB12.", False), ("Yes, do.", True)] and play.is_faithful
    assert ["real_next" in json.loads(asked.data)["replays"][0] for asked in model.asked] == [True, True, False, False]


def test_the_customer_sees_neither_the_prompt_nor_a_tools_result():
    model = Customer("end")
    played(lambda turns: calls("get_slots")(turns) if len(turns) == 1 else says("Code?")(turns), model)
    assert "secret" not in model.asked[0].fixed + model.asked[0].data


@pytest.mark.parametrize("words", ["It is ZZ99.", "Make it 5.", "Is it 020 7946 0958?", "Mail me at a@b.example", ""])
def test_a_simulated_customer_adds_no_value_not_even_one_that_the_real_one_took_from_the_agent(words):
    play = played(says("Your code?"), Customer(words, "AB12, for 2.", "end"), manner="terse")
    assert heard(play) == [("AB12, for 2.", True)] and play.is_faithful


def test_a_mask_that_stands_for_nothing_never_reaches_the_test_copy():
    play = played(says("Your code?"), Customer("It is [number 2].", "AB12, for 2.", "end"), manner="terse")
    assert heard(play) == [("AB12, for 2.", True)]


def test_a_simulated_customer_may_take_up_what_the_agent_offered():
    assert heard(played(says("Is 10:30 fine?"), Customer("10:30 is fine.", "end"))) == [("10:30 is fine.", True)]


def test_a_model_that_cannot_play_gives_way_to_the_record_and_that_is_noted():
    play = played(says("Your code?"), Customer("It is ZZ99."), manner="terse")
    assert heard(play) == REAL_WORDS and not play.is_faithful


def test_an_outage_of_the_customers_model_is_no_outcome():
    assert isinstance(played(says("Your code?"), Customer(ModelDown("down"))).error, ModelUnavailable)


def test_a_talk_that_never_ends_is_cut_off_above_the_real_ones_length():
    play = played(says("Shall I?"), Customer("Yes."))
    assert sum(turn.role == "agent" for turn in play.turns) == 8 and not play.ruin


@pytest.mark.parametrize(
    ("agent", "ruin", "turns"),
    [
        (calls("get_slots"), "loop", 2 + SPARE_CALLS),
        (calls("directory"), "unknown tool", 1),
        (says("Code?", " "), "silence", 3),
        (calls("end_call"), None, 1),
    ],
)
def test_the_agent_can_ruin_a_replay_or_end_it(agent, ruin, turns):
    play = played(agent)
    assert (play.ruin, len(play.turns)) == (ruin, turns)


def test_a_case_about_one_reply_ends_with_it():
    assert played(says("Code?"), Customer("Yes."), freeze(REAL, 2)).turns == [Turn(role="agent", text="Code?")]


def test_a_call_made_together_with_hanging_up_is_still_seen():
    play = Play(Order(Candidate("prompt"), CASE, CASE.history))
    play.reply(lambda history, _: [calls(name)(history) for name in ("end_call", "get_slots")])
    assert play.is_over and [turn.name for turn in play.turns] == ["end_call", "get_slots"]


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("At 3 pm?", "3pm is fine."),
        ("March 20?", "March 20th."),
        ("Z K three F F W?", "ZK3FFW."),
        ("?", "Give me a second."),
    ],
)
def test_a_value_in_another_spelling_is_no_new_one(heard, said):
    assert played(says(heard), Customer(said, "end")).turns[1].text == said
