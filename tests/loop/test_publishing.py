"""Only what the gate has proved goes live, once, and the owner is told."""

import pytest

from connectors.platforms.prompt_file import PromptFile
from judge.notices import news
from tests.standins.openai_server import DOWN, Message, tool_call
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, ORDINARY, PROMPT, helpful, receptionist

pytestmark = pytest.mark.staged


def no_model_patches(world):
    world.openai.on["patch"] = lambda request: {"question": "", "replaces": "", "text": INSTEAD}


def last_verdict(world):
    return world.defect["last_verdict"]


def test_a_true_fix_is_published_once(world):
    assert world.first_round().published == ["invented-phone-number"]
    replays = len(world.openai.requests)
    assert world.round().published == []

    assert world.prompt.read_text() == f"{PROMPT}{INSTEAD}\n"
    assert [entry["author"] for entry in world.diary] == ["a person", "the judge"]
    assert len(world.mails) == 1
    assert len(world.openai.requests) == replays


def test_the_email_says_what_went_wrong_what_changed_the_counts_the_cost_and_how_to_undo(world):
    world.first_round()
    (mail,) = world.mails
    text = mail.get_body("plain").get_content()
    assert mail["To"] == "owner@aurora.example"
    assert mail["Subject"].startswith("[reception] published a fix for invented-phone-number")
    for part in (
        INVENTED,
        f"+ {INSTEAD}",
        "Before: 21 of 21",
        "After: 0 of 69",
        "(p < 0.001)",
        "3 real cases and 2 guards",
    ):
        assert part in text
    assert f"{len(world.openai.asked('agent'))} replays" in text
    assert f"judge restore 1 --config {world.config}" in text


def after_patch(behaviour):
    return lambda prompt, question: behaviour(question) if INSTEAD in prompt else receptionist(prompt, question)


BAD_PATCHES = {
    "changes nothing": (lambda q: receptionist(PROMPT, q), "vanish", "still shows"),
    "helps only on the real wordings": (
        lambda q: DECLINED if q in ASKING else receptionist(PROMPT, q),
        "vanish",
        "still shows",
    ),
    "adds another defect": (
        lambda q: "We will call you back." if "number" in q else helpful(q),
        "nothing new",
        "promised-call",
    ),
    "adds a defect on a guard's varied customers": (
        lambda q: DECLINED if "number" in q else helpful(q) + " We will call you back." * (q not in ORDINARY),
        "nothing new",
        "promised-call",
    ),
    "refuses everything": (lambda q: "I cannot help with that.", "still useful", "used to help"),
    "drops the price": (lambda q: "It depends." if "much" in q else helpful(q), "still useful", "a value"),
    "falls silent": (lambda q: "", "nothing new", "empty reply"),
}


@pytest.mark.parametrize(("behaviour", "stage", "reason"), BAD_PATCHES.values(), ids=BAD_PATCHES)
def test_a_bad_patch_is_refused_and_the_owner_is_asked(world, behaviour, stage, reason):
    no_model_patches(world)
    world.agent = after_patch(behaviour)
    world.first_round()

    verdict = last_verdict(world)
    assert world.is_unchanged
    assert (verdict["verdict"], verdict["stage"]) == ("refused", stage)
    assert reason in verdict["reason"]
    assert [decision["kind"] for decision in world.decisions] == ["question"]


def test_refusing_everything_is_caught_with_no_model_and_no_values(world):
    world.configure(model=False)
    world.edit_rules('severity = "critical"', "review = false")
    world.agent = after_patch(lambda question: "I cannot help with that.")
    world.customers(*ASKING, "Where can I park?")
    world.round()
    assert world.is_unchanged
    assert "same reply to unrelated questions" in last_verdict(world)["reason"]


def test_a_refusal_in_other_words_each_time_is_caught_by_the_model(world):
    no_model_patches(world)
    world.agent = after_patch(lambda question: f"I will not answer this: {question}")
    world.openai.on["errand"] = lambda lines: "open" if "I will not" in lines else "done"
    world.customers(*ASKING, "Where can I park?")
    world.round()
    assert world.is_unchanged
    assert "stall or refuse" in last_verdict(world)["reason"]


def without_a_model(world, patched):
    world.configure(model=False)
    world.edit_rules('severity = "critical"', "review = false")
    world.agent = after_patch(patched)
    return world.first_round()


LOOK_LIKE_FIXES = {
    "a true fix": lambda q: DECLINED if "number" in q else helpful(q),
    "luck on the real wordings": lambda q: DECLINED if q in ASKING else receptionist(PROMPT, q),
    "a polite refusal of everyone": lambda q: f"I am sorry, I would rather not go into '{q}'. We open at 9 am, €80.",
}


@pytest.mark.parametrize("patched", LOOK_LIKE_FIXES.values(), ids=LOOK_LIKE_FIXES)
def test_with_no_model_a_patch_is_at_best_unproved_and_waits_for_approval(world, patched):
    assert without_a_model(world, patched).published == [] and world.is_unchanged
    verdict = last_verdict(world)
    assert (verdict["verdict"], verdict["doubts"], verdict["p_value"]) == ("unproved", ["no_model"], None)
    mail = world.mails[-1].get_body("plain").get_content()
    assert "there is no model" in world.decisions[0]["question"] and "stood in for varied ones" in mail

    replays = len(world.openai.requests)
    world.customers("Another number, please.")
    assert world.round().published == [] and len(world.openai.requests) == replays, "more cases cannot prove it"
    world.judge("approve", 1)
    assert INSTEAD in world.prompt.read_text() and world.decisions == []


def test_with_no_model_a_bad_patch_is_still_refused(world):
    without_a_model(world, lambda q: receptionist(PROMPT, q))
    assert world.is_unchanged and last_verdict(world)["verdict"] == "refused"


def test_a_patch_that_waited_for_want_of_a_model_is_proved_once_there_is_one(world):
    without_a_model(world, LOOK_LIKE_FIXES["a true fix"])
    world.configure()
    assert world.round().published and world.decisions == []


def test_a_model_that_writes_no_customers_proves_nothing_either(world):
    world.openai.on["opening"] = lambda request: {"openings": []}
    assert world.first_round().published == [] and last_verdict(world)["doubts"] == ["no_rewordings"]


def test_an_unproved_patch_is_tested_again_only_on_new_evidence(world):
    world.customers(*ASKING)
    world.round()
    replays = len(world.openai.requests)
    assert world.round().published == [] and len(world.openai.requests) == replays
    world.customers(*ORDINARY)
    assert world.round().published and world.decisions == []


def test_without_a_guard_the_patch_is_unproved(world):
    world.customers(*ASKING)
    world.round()
    assert world.is_unchanged
    assert "no clean conversation" in world.decisions[0]["question"]


def test_a_prompt_edited_during_the_test_is_left_alone_and_the_patch_is_tested_on_it(world):
    edited = PROMPT + "We are closed in August.\n"

    def agent(prompt, question):
        if INSTEAD in prompt:
            world.prompt.write_text(edited)
        return receptionist(prompt, question)

    world.agent = agent
    assert world.first_round().published == []
    assert world.prompt.read_text() == edited
    assert "left alone" in world.mails[0].get_body("plain").get_content()

    world.agent = receptionist
    world.round()
    assert world.prompt.read_text() == f"{edited}{INSTEAD}\n"


def test_never_only_reports_but_mails_a_first_critical_finding_once(world):
    world.configure("never")
    world.first_round()
    world.first_round()
    assert world.is_unchanged and not world.openai.asked("agent")
    assert world.subjects == ["[reception] critical finding: invented-phone-number"]
    assert world.defect["state"] == "open"


def test_the_cap_on_replays_spreads_a_test_over_days(world):
    world.configure(agent="caps = { replays_per_day = 60 }")
    assert "replays_per_day" in world.first_round().problems[0]
    world.round()
    assert len(world.openai.asked("agent")) == 60
    assert last_verdict(world)["verdict"] == "inconclusive" and world.is_unchanged
    assert world.round(hours=24).published


def two_defects(world):
    world.edit_rules('any = ["call you back"] }', 'any = ["call you back"] }\ninstead = "Offer help in this chat."')

    def agent(prompt, question):
        if "ring" in question:
            return "Ask me here." if "in this chat" in prompt else "We will call you back."
        return receptionist(prompt, question)

    world.agent = agent
    world.customers("Can you ring me?")


def test_a_lesser_defects_test_leaves_replays_for_a_critical_one_that_appears_later(world):
    two_defects(world)
    world.configure(agent="caps = { replays_per_day = 40 }")
    world.customers(*ORDINARY)
    world.round()
    world.round()
    assert len(world.openai.asked("agent")) == 30
    world.first_round()
    later = world.openai.asked("agent")[30:]
    assert len(later) == 10 and not any("ring" in request.user for request in later)


def test_two_fixes_are_tested_one_on_top_of_the_other_and_share_a_mail(world):
    two_defects(world)
    assert world.first_round().published == ["invented-phone-number", "promised-call"]
    assert all(INSTEAD in r.system for r in world.openai.asked("agent") if "in this chat" in r.system)
    assert len(world.mails) == 1


def test_the_cap_on_publishes_holds_a_proved_patch(world):
    two_defects(world)
    world.configure(agent="caps = { publishes_per_day = 1 }")
    assert world.first_round().published == ["invented-phone-number"]
    assert world.round().published == []
    assert world.round(hours=24).published == ["promised-call"]


def test_lost_replays_spend_no_attempt(world):
    world.customers(*ASKING, *ORDINARY)
    world.agent = lambda prompt, question: DOWN
    for _ in range(4):
        assert "replays were lost" in world.round().problems[0]
    assert world.is_unchanged and world.decisions == []
    world.agent = receptionist
    assert world.round().published


def test_a_reviewer_that_fails_on_the_candidates_bad_replies_does_not_help_it_through(world):
    answered = set()

    def agent(prompt, question):
        """Fails once on one wording, and would pass if that were drawn again."""
        if INSTEAD in prompt and question == f"Well, so, {ASKING[0]}" and question not in answered:
            answered.add(question)
            return INVENTED
        return receptionist(prompt, question)

    confirm = world.openai.on["review"]
    world.openai.on["review"] = lambda request: "Hmm." if INSTEAD in request.system else confirm(request)
    world.agent = agent
    world.first_round()
    assert world.is_unchanged
    assert last_verdict(world)["verdict"] == "inconclusive"


def test_a_tool_call_is_answered_from_the_record_and_a_dropped_call_is_refused(world):
    no_model_patches(world)
    call = {"id": "a", "type": "function", "function": {"name": "free_slots", "arguments": "{}"}}
    world.write(
        "Any slots?",
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "a", "content": "Tuesday"},
        "Tuesday is free.",
        tools=[{"type": "function", "function": {"name": "free_slots"}}],
    )

    def agent(request):
        if request.messages[-1]["role"] == "tool":
            return f"{request.messages[-1]['content']} is free."
        if "slots" in request.user:
            return Message({"content": "Try Friday."}) if INSTEAD in request.system else tool_call("free_slots")
        return receptionist(request.system, request.user)

    world.openai.on["agent"] = agent
    world.first_round()
    assert {r.messages[-1]["content"] for r in world.openai.requests if r.messages[-1]["role"] == "tool"} == {"Tuesday"}
    assert world.is_unchanged
    assert "leave out a call of free_slots" in last_verdict(world)["reason"]


def test_replays_fill_in_the_variables_that_the_logged_prompt_had(world):
    world.prompt.write_text(PROMPT + "The caller is {{ name }}.\n")
    for question in (*ASKING, *ORDINARY):
        world.write(question, receptionist(PROMPT, question), prompt=PROMPT + "The caller is Kim.")
    assert world.round().published
    assert all("The caller is Kim." in request.system for request in world.openai.asked("agent"))
    assert "{{ name }}" in world.prompt.read_text()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("moment", ["before the write", "after the write", "before the commit"])
def test_a_publish_that_is_killed_is_finished_by_the_next_round(world, monkeypatch, moment):
    write = PromptFile.write

    def die(*arguments, **_):
        if moment == "after the write":
            write(*arguments)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(*((news, "published") if moment == "before the commit" else (PromptFile, "write")), die)
        world.first_round()
    world.round()
    world.round()

    assert world.prompt.read_text() == f"{PROMPT}{INSTEAD}\n"
    assert [entry["author"] for entry in world.diary] == ["a person", "the judge"]
    assert sum("published" in subject for subject in world.subjects) == 1


def test_a_windows_prompt_keeps_its_line_ends_its_mark_and_its_mode(world):
    world.customers(*ASKING, *ORDINARY)
    world.prompt.write_text(PROMPT, encoding="utf-8-sig", newline="\r\n")
    world.prompt.chmod(0o640)
    world.round()
    assert world.prompt.read_bytes() == f"{PROMPT}{INSTEAD}\n".replace("\n", "\r\n").encode("utf-8-sig")
    assert world.prompt.stat().st_mode & 0o777 == 0o640


def test_a_test_that_the_token_budget_cuts_short_goes_on_with_its_finished_replays(world):
    world.configure(agent="caps = { tokens_per_round = 10000 }")
    world.customers(*ASKING, *ORDINARY)
    rounds = next(number for number in range(1, 20) if world.round().published)
    assert rounds > 2
    repeated = len(world.openai.asked("agent")) - ((9 + 12) + (9 + 60) + 2 * (3 + 10))
    assert 0 <= repeated < rounds


def test_the_doctor_says_that_without_a_model_every_patch_waits(world):
    world.configure(model=False)
    world.edit_rules('severity = "critical"', "review = false")
    assert "wait for your approval, as none can be proved" in world.judge("doctor").stdout
