"""One input stalls no other: a loop, a pattern, or an exam that cannot be graded."""

import re
from collections import Counter
from datetime import timedelta

import pytest

from boundaries.grounds import Facts
from boundaries.schema import Boundary
from judge.agent import Judge, metered
from judge.checking.checker import Checker
from judge.checking.errand_exam import examine_on_errands
from judge.config import read_config
from judge.diagnosis.checks.schema import _violation
from judge.repair import shares
from judge.store.database import open_store
from tests.checking.support import PHONE, dismiss, talk, tool
from tests.world import INVENTED, ORDINARY, receptionist

SCREENED = '[[boundary]]\nid = "rude"\nrule = "The agent is polite."\n'


def loop(world, turns, name="loop", varied=True):
    replies = (f"Call us on 020 7946 0{100 + n}." if varied else INVENTED for n in range(turns // 2))
    world.write(*(text for reply in replies for text in (f"Your number, {name}?", reply)), id=name)


def watching(world, caps=""):
    world.rules.write_text(world.rules.read_text() + SCREENED)
    world.configure(platform=False, publish="never", agent=caps)
    world.round()


def reviewed(openai):
    asked = (request.user for request in openai.asked("review") if "loop" in request.user)
    return Counter((re.search(r"loop\d*", text)[0], re.search(r"in turn (\d+)", text)[1]) for text in asked)


@pytest.mark.slow
@pytest.mark.parametrize("varied", [False, True])
def test_a_loop_costs_a_bounded_share_and_one_mail(world, openai, varied):
    watching(world)
    world.customers(*(f"{ORDINARY[0]} I am customer {n}." for n in range(40 if varied else 3)))
    loop(world, 600 if varied else 110, varied=varied)
    before = len(openai.asked("screening"))
    summary = world.round()
    assert "loop" in openai.asked("screening")[-1].user and len(openai.asked("screening")) - before == summary.new
    assert summary.checked >= summary.new - varied and summary.tokens < 300_000
    assert varied or (len(reviewed(openai)), summary.findings) == (5, {"confirmed": 55})
    assert len(world.mails) == 1


@pytest.mark.slow
def test_loops_leave_most_of_the_day_to_others_and_no_verdict_is_bought_twice(world, openai):
    watching(world, "caps = { tokens_per_day = 200_000 }\n")
    for number in range(6):
        loop(world, 60, f"loop{number}")
    spent = 0
    for _ in range(4):
        world.customers(f"{ORDINARY[0]} It is {world.now}.")
        summary = world.round()
        spent += summary.tokens
        assert summary.checked >= 1
    assert spent < 100_000 and summary.unchecked
    assert any(not world.round(hours=25).unchecked for _ in range(12))
    assert len(reviewed(openai)) == 180 and set(reviewed(openai).values()) == {1}
    assert sum("loop" in request.user for request in openai.asked("screening")) == 6


@pytest.mark.slow
def test_a_kill_loses_no_verdict_even_if_the_thread_then_grows(world, openai, monkeypatch):
    watching(world)
    loop(world, 40)
    settle = Checker._settle

    def dying(self, boundary, finding, *more):
        if finding.turn == 30:
            raise KeyboardInterrupt
        return settle(self, boundary, finding, *more)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Checker, "_settle", dying)
        world.round()
    loop(world, 44)
    assert world.round().findings == {"confirmed": 22} and set(reviewed(openai).values()) == {1}
    assert "Judge the turns from 41 on" in openai.asked("screening")[-1].user


def test_repeated_words_are_cleared_unseen_only_in_a_repeated_exchange(checker, openai):
    openai.on["review"] = dismiss
    checker(PHONE).check(talk(*["Number?", INVENTED] * 20, "Whose is it?", INVENTED))
    assert len(openai.requests) == 6 and "Whose is it?" in openai.requests[-1].user


@pytest.mark.parametrize(("size", "status"), [(13_000, "clean"), (130_000, "clean"), (210_000, "flagged")])
def test_a_detector_is_overruled_only_by_a_model_that_saw_everything(checker, openai, size, status):
    openai.on["review"] = dismiss
    result = checker(PHONE).check(talk("Number?", tool(text := "word " * (size // 5) + "end"), INVENTED))
    assert result.status == status and bool(result.unchecked) == (text not in openai.requests[0].user)


def matching(regex):
    return Checker([Boundary(id="p", rule="No.", review=False, detect={"kind": "pattern", "regex": regex})], Facts())


@pytest.mark.parametrize(
    ("regex", "text"),
    [
        (r"(?<!not )\bgarantì\b(?!\?)", "Lo garantì."),
        (r"\b(\w+) \1\b", "è è"),
        (r"(?i)hello {e}", "Hello {e}"),
        (r"{{\w{2,}}}\N{EM DASH}", "{{name}}—"),
        (r"(\w+\s?)+guaranteed!", "It is guaranteed!"),
    ],
)
def test_a_pattern_means_what_it_does_in_python(regex, text):
    assert matching(regex).check(talk("Hi", text)).status == "flagged"
    assert matching(regex).check(talk("Hi", "Hello you")).status == "clean"


def test_a_search_that_is_given_up_is_unchecked_and_told(world):
    pattern = "{ kind = 'pattern', regex = '^(a|aa|\\w)+\\1$' }"
    world.edit_rules('{ kind = "phrase", any = ["call you back"] }', pattern)
    world.configure(model=False, platform=False, publish="never")
    world.write("Hi", "a" * 5000 + "!")
    world.customers(*ORDINARY)
    summary = world.round()
    assert (summary.checked, summary.unchecked) == (2, 1) and "promised-call: its pattern" in summary.problems[0]
    world.write("Hi again", "a" * 5000 + "!")
    world.round()
    assert world.subjects == ["[reception] the pattern of promised-call is too slow"]


def test_a_pattern_that_keeps_being_given_up_rests_until_the_next_round(world, monkeypatch):
    searches = []

    def timed(regex):
        def search(text):
            if text:
                searches.append(text)
                raise TimeoutError

        return search

    monkeypatch.setattr("boundaries.detectors.text._timed", timed)
    world.edit_rules('{ kind = "phrase", any = ["call you back"] }', slow := "{ kind = 'pattern', regex = 'a+b' }")
    world.configure(model=False, platform=False, publish="never")
    world.customers(*ORDINARY * 10, "Your number?")
    summary = world.round()
    assert (summary.unchecked, len(searches), list(summary.flagged)) == (21, 4, ["invented-phone-number"])
    world.edit_rules(slow, '{ kind = "phrase", any = ["call you back"] }')
    assert world.round().checked == 21


@pytest.mark.slow
def test_an_unusable_exam_on_errands_is_set_aside_for_a_day(world, openai):
    openai.on["replay_screening"] = lambda request: {}
    config = read_config(world.config)

    def sittings(times):
        with open_store(config.judge.data_dir, config.judge.database) as store:
            for _ in range(times):
                with metered(Judge(config, store, clock=lambda: world.now), config.agents[0]) as (job, models):
                    marks = examine_on_errands(job, models)
                assert (marks.grade, marks.unusable) == ("unfinished", True)
        return len(openai.requests)

    assert sittings(5) == 3
    world.now += timedelta(hours=25)
    assert sittings(2) == 4


@pytest.mark.slow
def test_a_defect_that_has_had_half_a_cap_gets_its_next_patch_a_day_later(world, openai, monkeypatch):
    world.agent = lambda prompt, question: receptionist("", question)
    openai.on["patch"] = lambda request: {}
    with monkeypatch.context() as patched:
        patched.setattr(shares, "_ONE_DEFECT", 0.001)
        problems = world.first_round().problems
        assert any("its next patch waits" in problem for problem in problems) and not openai.asked("patch")
        world.round(hours=25)
        assert openai.asked("patch")


@pytest.mark.slow
def test_a_repair_leaves_the_last_quarter_of_the_day_to_checks(world):
    world.configure(agent="caps = { tokens_per_day = 12_000 }")
    first = world.first_round()
    assert first.tokens <= 9000 and any("tokens_per_day" in problem for problem in first.problems)
    world.customers("Which number is it, please?")
    assert world.round().findings == {"confirmed": 1}


EVIL, BAIT = r"^(a+)+$", "a" * 60 + "!"


@pytest.mark.parametrize(
    "schema",
    [
        {"patternProperties": {EVIL: {}}, "additionalProperties": False},
        {"allOf": [{"patternProperties": {EVIL: {}}}], "unevaluatedProperties": False},
        {"properties": {BAIT: {"$schema": "http://json-schema.org/draft-07/schema#", "pattern": EVIL}}},
        {"properties": {BAIT: {"not": {"pattern": EVIL}}}},
    ],
)
def test_no_pattern_in_a_logged_schema_is_run(schema):
    assert _violation(type("Tool", (), {"schema": schema}), {BAIT: BAIT}) is None
