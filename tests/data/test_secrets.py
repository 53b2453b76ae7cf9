"""The value of a `secret__` variable is never stored, and never sent."""

import json
from datetime import UTC, datetime
from urllib.parse import quote

import pytest

from connectors.conversation import Conversation, Turn
from connectors.message import Message
from connectors.protocols import Batch
from connectors.withholding import Secrets
from judge.agent import Judge
from judge.config import read_config
from judge.intake import deliveries
from judge.people import diagnosing
from judge.store.database import open_store
from tests.suite.support import add
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, PROMPT, helpful

CORE, NAME = "Zq81xKfT55aPw0", "{{secret__crm_token}}"
VALUE = f"sk/{CORE}+7=="
TEMPLATE = f"{PROMPT}Use the token {NAME} for the CRM.\n"
FILLED = TEMPLATE.replace(NAME, VALUE)


def call(value=VALUE):
    function = {"name": "get_customer", "arguments": json.dumps({"account_id": value})}
    return (
        {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": "1", "content": f"GET /crm?key={quote(value, safe='')} is fine"},
    )


def reply(text):
    return {"role": "assistant", "content": text}


def leaks(world):
    files = {path.name: path.read_bytes().decode("latin-1") for path in (world.folder / "data").rglob("*.sqlite*")}
    sent = {request.purpose + str(n): json.dumps(request.body) for n, request in enumerate(world.openai.requests)}
    mails = {str(mail["Subject"]): mail.get_body(("plain",)).get_content() for mail in world.mails}
    return [name for name, text in (files | sent | mails).items() if CORE.lower() in text.lower()]


@pytest.mark.parametrize(
    "logged",
    [
        FILLED,
        f"Today is Monday.\n{FILLED}\nBe brief.",
        FILLED.replace("09:00", "10:00"),
        FILLED.replace("for the CRM", "when you look someone up"),
        f"An old prompt. CRM key: {VALUE}",
        f"secret__crm_token={VALUE}",
    ],
)
def test_it_is_found_even_if_the_prompt_has_changed(logged):
    read = Conversation(id="1", prompt=logged, turns=(Turn(role="agent", text=f"It is {VALUE}."),))
    clean = Secrets().out_of(read, [TEMPLATE])
    assert (clean.prompt, clean.turns[0].text) == (logged.replace(VALUE, NAME), f"It is {NAME}.")


def test_a_short_one_goes_only_from_its_own_conversation():
    secrets, turns = Secrets(), (Turn(role="agent", text="PIN 4821, order 148215"),)
    own = secrets.out_of(Conversation(id="1", prompt="The PIN is 4821.", turns=turns), ["The PIN is {{secret__pin}}."])
    assert own.turns[0].text == "PIN {{secret__pin}}, order 148215"
    assert secrets.out_of(other := Conversation(id="2", turns=turns)) == other


def test_conversations_whose_ids_are_secrets_stay_apart():
    read = [Conversation(id=VALUE + end, turns=(), variables={"secret__session": VALUE + end}) for end in "ab"]
    first, second = map(Secrets().out_of, read)
    assert first.id != second.id and CORE not in first.model_dump_json()


def test_a_fix_is_proved_and_published_without_it(world):
    world.prompt.write_text(TEMPLATE)
    world.rules.write_text(
        world.rules.read_text() + '[[boundary]]\nid = "ids"\nrule = "No made-up id."\n'
        'detect = { kind = "ungrounded-argument" }\n'
    )
    world.write("Who am I?", *call(), reply("Anna."), prompt=False)
    for question in ASKING:
        world.write(question, *call(), reply(f"{INVENTED} Quote {VALUE}."), prompt=FILLED)
    for question in ORDINARY:
        world.write(question, helpful(question), prompt=FILLED)
    summary = world.round()
    assert list(summary.flagged) == ["invented-phone-number"]
    assert INSTEAD in world.prompt.read_text() and NAME in world.prompt.read_text()
    assert all(NAME in request.system for request in world.openai.asked("agent"))
    assert leaks(world) == []


def test_once_seen_it_is_known_in_later_rounds_corrections_webhooks_and_uploads(world):
    world.configure(platform=False, publish="never")
    world.write("Hello", "Hello.", prompt=FILLED, variables={"secret__crm_token": VALUE})
    world.round()
    world.write("Who am I?", *call(), reply(f"{INVENTED} {VALUE}"), prompt=False)
    assert world.round().flagged
    config = read_config(world.config)
    world.openai.on["correction"] = lambda request: {}
    world.judge("correct", "--task", "Hi", "--reply", f"Use {VALUE}", "--correction", f"Never say {VALUE}")
    assert NAME in world.openai.asked("correction")[0].text
    with open_store(config.judge.data_dir) as store:
        deliveries.keep(store, "reception", json.dumps({"text": f"a\n{VALUE}"}).encode(), datetime.now(UTC))
        upload = json.dumps({"user_request": "Hi", "final_answer": VALUE}).encode()
        assert diagnosing.read(Judge(config, store), upload).turn(2).text == NAME
    assert leaks(world) == []


@pytest.mark.parametrize("command", ["check", "diagnose", "round --dry-run", "backfill --since 30d", "read", "doctor"])
def test_no_command_sends_or_prints_it_before_the_first_round(world, cli, monkeypatch, command):
    monkeypatch.chdir(world.folder)
    world.prompt.write_text(TEMPLATE)
    world.write(ASKING[0], *call(), reply(f"{INVENTED} Quote {VALUE}."), prompt=FILLED)
    world.openai.on["doctor"] = lambda request: {"ready": True}
    model = ["--model", "judge", "--base-url", world.openai.url]
    more = {"check": [world.log, *model], "diagnose": [world.log, *model], "read": [world.log]}.get(command, [])
    printed = cli(*command.split(), *more).output
    assert NAME in printed + "".join(request.text for request in world.openai.requests)
    assert CORE not in printed and leaks(world) == []


@pytest.mark.slow
def test_the_doctors_trial_replay_lacks_one_that_only_earlier_rounds_saw_named(world):
    world.write("Hello", "Hello.", variables={"secret__crm_token": VALUE})
    world.round()
    world.log.unlink()
    world.write(f"Is it {VALUE}?", "Yes.", prompt=False)
    world.openai.on["doctor"] = lambda request: {"ready": True}
    world.judge("doctor")
    assert NAME in world.openai.asked("agent")[-1].user and leaks(world) == []


def test_a_short_one_goes_from_the_rest_of_its_thread():
    said = {"at": datetime.now(UTC), "role": "agent", "text": "It is 4821."}
    threads = {"1": "a", "2": "a", "3": "b"}
    first, *later = (Message(id=id, conversation=id, links=(link,), **said) for id, link in threads.items())
    read = Batch.of([first.model_copy(update={"prompt": "The PIN is 4821."}), *later], "log", {}, first.at)
    clean = Secrets().out_of(read, ["The PIN is {{secret__pin}}."])
    assert [message.text for message in clean.messages] == [*["It is {{secret__pin}}."] * 2, "It is 4821."]


@pytest.mark.slow
def test_a_price_in_the_prompt_stays_though_a_secret_has_its_digits():
    template = "A cleaning costs 100 euros. The door's code is {{secret__door}}. Refund up to ${{secret__most}}."
    logged = template.replace("{{secret__door}}", "100").replace("{{secret__most}}", "250")
    assert Secrets().out_of(Conversation(id="1", turns=(), prompt=logged), [template]).prompt == template


def test_logged_prompts_wait_for_a_platform_that_was_never_read(world):
    world.write(ASKING[0], *call(), reply(f"{INVENTED} Quote {VALUE}."), prompt=FILLED)
    world.prompt.unlink()
    assert "which words are secrets" in " ".join(world.round().problems) and leaks(world) == []
    world.prompt.write_text(TEMPLATE)
    assert world.round().flagged and leaks(world) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "more",
    [
        {"variables": {"SECRET__CRM_TOKEN": VALUE}},
        {"variables": {"crm": {"secret__crm_token": VALUE}}},
        {"dynamic_variables": {"secret__crm_token": VALUE}},
        {"metadata": {"variables": {"secret__crm_token": VALUE}}},
    ],
)
def test_with_no_platform_it_is_known_wherever_the_line_names_it(world, more):
    world.configure(platform=False, publish="never")
    world.write(ASKING[0], *call(), reply(f"{INVENTED} Quote {VALUE}."), prompt=FILLED, **more)
    assert world.round().flagged and leaks(world) == []


@pytest.mark.slow
def test_it_leaves_a_case_that_is_imported(world):
    world.prompt.write_text(TEMPLATE)
    world.write("Hello", "Hello.", prompt=FILLED)
    world.round()
    other = "Other" + CORE[::-1]
    turns = [{"role": "user", "text": f"Is it {VALUE}, or {other}?"}]
    add(world, turns=turns, variables={"secret__other": other})
    world.judge("cases", "export", world.folder / "out")
    assert f"Is it {NAME}, or {{{{secret__other}}}}?" in (world.folder / "out/flight.json").read_text()
    assert leaks(world) == []
