"""Vapi, beyond what the contract suite asks of every source and platform."""

import json
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import pytest
from pydantic.alias_generators import to_snake

from connectors.protocols import ConnectorError, ModelError, ModelUnavailable
from connectors.vapi.templates import render
from connectors.vapi.values import flattened
from tests.hosted.parts import EARLIER, NOW, asking, doctor, platform, pull, read_file, respelled, said, saved_forms
from tests.standins.vapi_server import ASSISTANT, SERVER_SECRET, SQUAD, TOOL_SECRET

REPORT = json.loads(Path(__file__).with_name("vapi-report.json").read_text())
CALL = {**REPORT["message"]["call"], "status": "ended", "artifact": REPORT["message"]["artifact"]}
TURNS = [
    ("agent", "Larch Road Garage, how can I help?"),
    ("user", "Is my van ready?"),
    ("agent", "One moment."),
    ("get_job", "Passed its test. Ready."),
    ("agent", "Yes, it passed its test and is ready now."),
]


@pytest.mark.parametrize("spell", [str, to_snake])
@pytest.mark.parametrize("record", [REPORT, REPORT["message"], CALL], ids=["webhook", "its message", "call"])
def test_a_saved_call_reads_the_same_however_it_was_saved(tmp_path, record, spell):
    for text in saved_forms(respelled(record, spell), "results"):
        (call,), lost = read_file(tmp_path / "calls.json", text)
        assert (call.id, said(call), call.channel, lost) == (CALL["id"], TURNS, "voice", [])
        assert call.prompt == "You answer the phone for Larch Road Garage."


def test_other_webhooks_and_a_broken_line_do_not_stop_the_rest(tmp_path):
    update = {"message": {"type": "status-update", "status": "in-progress", "call": REPORT["message"]["call"]}}
    lines = ['{"message": {"type": "end-of', json.dumps(update), json.dumps(REPORT), '{"other": 1}', ""]
    (call,), lost = read_file(tmp_path / "hooks.jsonl", "\n".join(lines))
    assert said(call) == TURNS and ["line 1" in lost[0], "line 4" in lost[1]] == [True, True]


def test_a_plain_log_that_names_an_assistant_is_not_taken_for_vapis(tmp_path):
    line = {"id": "a", "org_id": "o", "assistant_id": "x", "messages": [{"role": "staff", "content": "Hello"}]}
    assert [said(one) for one in read_file(tmp_path / "a.jsonl", json.dumps(line) + "\n")[0]] == [[("staff", "Hello")]]


@pytest.mark.parametrize("entry", [{"role": "hologram"}, {"role": "bot", "audio": "x"}, {"role": "bot", "message": {}}])
def test_a_message_that_is_not_understood_is_reported_and_its_call_is_not_clean(cli, tmp_path, entry):
    call = CALL | {"artifact": {"messages": [*CALL["artifact"]["messages"], entry]}}
    (read,), lost = read_file(path := tmp_path / "call.json", json.dumps(call))
    assert said(read)[:5] == TURNS and not read.turns[-1].answered and "does not understand" in lost[0]
    assert cli("check", path).exit_code != 0


def test_chats_are_joined_by_session_and_by_chain_from_the_api_and_from_a_file(vapi, tmp_path):
    minute = timedelta(minutes=1)
    vapi.add_chat(EARLIER, "A?", "A.", sessionId="s")
    vapi.add_chat(EARLIER + minute, "C?", "C.")
    vapi.add_chat(EARLIER + 2 * minute, "B?", "B.", sessionId="s")
    vapi.add_chat(EARLIER + 3 * minute, "D?", "D.", previousChatId="chat-1")
    saved, _ = read_file(tmp_path / "chats.json", json.dumps({"results": vapi.held["chat"][::-1]}))
    for found in (pull(vapi)[0].values(), saved):
        assert {one.id: "".join(turn.text for turn in one.turns) for one in found} == {
            "s": "A?A.B?B.",
            "chat-1": "C?C.D?D.",
        }


def test_no_credential_leaves_the_connector_even_when_a_tool_echoes_it(vapi):
    vapi.assistant["model"]["tools"].append(
        {
            "type": "apiRequest",
            "name": "pay",
            "headers": {"properties": {"X-Api-Key": {"type": "string", "value": "{{crm}}"}}},
            "body": {"properties": {"sum": {"type": "number"}, "shop": {"type": "string", "value": "fixed-in-body"}}},
        }
    )
    secrets = [TOOL_SECRET, SERVER_SECRET, "crm-value-123", "twilio-auth-456", "own-token-789"]
    overrides = {"variableValues": {"crm": secrets[2], "accessToken": secrets[4], "name": "Ada Lovelace"}}
    number = {"number": "+12025550100", "twilioAuthToken": secrets[3]}
    vapi.add_call(EARLIER, "Hi", ("pay", "{}", str(secrets)), "Done", assistantOverrides=overrides, phoneNumber=number)
    (call,) = pull(vapi)[0].values()
    assert not [one for one in [*secrets, "fixed-in-body", "hooks.example"] if one in call.model_dump_json()]
    assert call.variables["name"] == "Ada Lovelace" and "sum" in json.dumps(call.tools)


def test_a_call_whose_transcript_never_comes_ends_up_unchecked_and_an_unanswered_one_does_not(vapi):
    vapi.add_call(EARLIER, artifact={})
    vapi.add_call(EARLIER, artifact={}, endedReason="customer-did-not-answer")
    positions = {}
    assert pull(vapi, positions) == ({}, [])
    found, (problem,) = pull(vapi, positions, NOW + timedelta(days=4))
    assert [(name, one.turns) for name, one in found.items()] == [("call-0", ())] and "stays unchecked" in problem


def test_a_start_beyond_what_the_plan_keeps_is_told_and_the_rest_is_read(vapi):
    vapi.kept_since = NOW - timedelta(days=14)
    vapi.add_call(EARLIER, "Hi", "Hello")
    found, (problem,) = pull(vapi, positions := {}, since="30d")
    assert list(found) == ["call-0"] and "before 2026-08-31" in problem
    assert pull(vapi, positions, since="30d") == ({}, [])


def test_another_assistants_words_are_staffs_but_in_a_squad_they_are_the_agents(vapi):
    talk = "Hi", {"role": "bot", "message": "Billing here.", "assistantId": "other"}
    vapi.add_squad()
    vapi.add_call(EARLIER, *talk)
    vapi.add_call(EARLIER, *talk, assistantId=None, squadId=SQUAD)
    assert [said(one)[1][0] for one in pull(vapi)[0].values()] == ["staff"]
    assert [said(one)[1][0] for one in pull(vapi, assistant_id=None, squad_id=SQUAD)[0].values()] == ["agent"]


def test_a_call_with_a_prompt_of_its_own_says_nothing_of_the_stored_one(vapi):
    own = {"model": {"messages": [{"role": "system", "content": "Sell."}]}}
    vapi.add_call(EARLIER, "Hi", "Hello", assistantOverrides=own)
    vapi.add_call(EARLIER, "Hi", "Hello", assistantOverrides={"firstMessage": "Hey"})
    assert {name: one.overridden for name, one in pull(vapi)[0].items()} == {"call-0": True, "call-1": False}


@pytest.mark.parametrize(
    ("template", "rendered"),
    [
        ('{{"now" | date: "%A %H:%M", "America/New_York"}}, {{date}}', "Monday 08:00, Sep 14, 2026"),
        ('{{ now | date: "%H:%M", "Asia/Tokyo" }} {{ "now" | date: "%s" | plus: 86400 | date: "%d" }}', "21:00 15"),
        ("{% if vip %}A{% else %}B{% endif %}{% for x in items %}{{x}}{% endfor %} {{customer.name}}", "B12 {{vip}}"),
        ('{{first name}} {{ {"a": 1} }} {{secret__pin}}', '{{first name}} {{ {"a": 1} }} {{secret__pin}}'),
        ("{{ customer.__class__ }}{{ customer.name.upper }}", ""),
    ],
)
def test_liquid_is_rendered_at_the_time_of_the_call(template, rendered):
    values = flattened({"vip": False, "items": [1, 2], "customer": {"name": "{{vip}}"}})
    assert render(template, values, NOW) == rendered


@pytest.mark.parametrize("template", ["{% include 'README.md' %}", "{% for i in (1..99999999) %}x{% endfor %}"])
def test_liquid_reads_no_file_and_does_not_run_on(template):
    with pytest.raises(ModelError):
        render(template, {}, NOW)


def test_a_replay_has_the_assistants_model_sampling_and_tools_and_the_calls_time(vapi, openai):
    openai.on["agent"] = lambda request: "Yes."
    with platform(vapi, openai) as live:
        case = asking(started_at=NOW - timedelta(days=1), variables={"name": "{{name}}!"})
        live.replay_described({"book_visit": "Anew."}, "{{name}} {{date}}", case, ())
    (request,) = openai.requests
    assert request.system == "{{name}}! Sep 13, 2026" and vapi.writes == []
    assert [request.body[key] for key in ("model", "temperature", "max_tokens")] == ["gpt-4.1", 0.3, 250]
    tools = {tool["function"]["name"]: tool["function"]["description"] for tool in request.body["tools"]}
    assert tools == {"find_visit": "", "book_visit": "Anew."} and "hooks.example" not in json.dumps(request.body)


@pytest.mark.parametrize(
    ("model", "why"),
    [
        ({"provider": "custom-llm", "url": "https://llm.example"}, "custom LLM"),
        ({"provider": "anthropic", "model": "claude-sonnet-4-6"}, "ANTHROPIC_API_KEY is not set"),
        ({"provider": "minimax"}, "model_base_url"),
        ({"model": "gpt-realtime"}, "speech-to-speech"),
    ],
)
def test_a_model_that_cannot_be_asked_is_an_obstacle_with_its_remedy(vapi, model, why):
    vapi.assistant["model"] |= model
    with platform(vapi) as live, pytest.raises(ModelUnavailable, match=why):
        assert why in live.obstacles().replay
        live.replay("Hello", asking(), ())


@pytest.mark.parametrize("why", ["traffic split", "pinned to version v1", "withholds a secret"])
def test_nothing_is_written_where_it_would_not_be_live_or_would_erase_a_secret(vapi, why):
    vapi.has_splits = True
    vapi.allocation = {"allocationIntent": "explicit" if "split" in why else "follow-latest"}
    vapi.add_squad(assistantVersion="v1" if "pinned" in why else None)
    if "secret" in why:
        vapi.assistant["model"]["tools"][0]["server"]["headers"]["Authorization"] = "[REDACTED]"
    with platform(vapi) as live, pytest.raises(ConnectorError, match=why):
        assert why in live.obstacles().write
        live.write("New")
    assert vapi.writes == []


@pytest.mark.parametrize(("older", "is_known"), [(0, True), (0.5, False), (100, False)])
def test_the_latest_prompt_is_not_called_live_while_a_split_sends_calls_to_another(vapi, older, is_known):
    targets = [{"assistantVersion": "v1", "percentage": older}, {"assistantVersion": "v2", "percentage": 100 - older}]
    vapi.has_splits, vapi.allocation = True, {"allocationIntent": "explicit", "targets": targets}
    vapi.assistant["latestVersion"] = "v2"
    with platform(vapi) as live, nullcontext() if is_known else pytest.raises(ConnectorError, match="calls to v1"):
        assert live.read() == vapi.prompt


def test_a_masked_secret_of_the_knowledge_base_is_not_written_over(vapi):
    vapi.assistant["model"]["knowledgeBase"] = {"server": {"url": "https://kb.example", "secret": "********"}}
    with platform(vapi) as live, pytest.raises(ConnectorError, match="withholds a secret"):
        live.write("New")
    assert vapi.writes == []


def test_the_sample_exchange_is_no_turn_and_a_replay_has_it_once(vapi, openai):
    vapi.assistant["model"]["messages"] += [{"role": "user", "content": "Cost?"}, {"role": "assistant", "content": "9"}]
    vapi.add_call(EARLIER, "Cost?", "9", "Hi", "Hello")
    vapi.add_call(EARLIER, "Cost?", "Ten")
    found = pull(vapi)[0]
    assert [[turn.text for turn in found[name].turns] for name in sorted(found)] == [["Hi", "Hello"], ["Cost?", "Ten"]]
    openai.on["agent"] = lambda request: "Yes."
    with platform(vapi, openai) as live:
        live.replay("Be brief.", asking("Hi"), ())
    assert [one["content"] for one in openai.requests[0].messages] == ["Be brief.", "Cost?", "9", "Hi"]


@pytest.mark.parametrize("chunk", [1, 50, 3000, 1 << 20])
def test_a_long_export_is_read_call_by_call_and_its_lost_end_is_told(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr("connectors.formats.arrays.CHUNK_CHARACTERS", chunk)
    calls = [CALL | {"id": name} for name in "abc"]
    about = {"page": 1, "next": None, "metadata": {"total": 3}}
    pages = [[calls], [about | {"results": calls}], [{"items": calls} | about], calls, [calls[:1], {"data": calls[1:]}]]
    for documents in [*pages, [{"calls": calls[:1], "more": False, "chats": calls[1:]}]]:
        text = "\n".join(json.dumps(one, indent=1) for one in documents)
        found, lost = read_file(tmp_path / "calls.json", text)
        assert ([(one.id, said(one)) for one in found], lost) == ([(name, TURNS) for name in "abc"], [])
        found, (problem,) = read_file(tmp_path / "calls.json", text[:-1])
        assert "not valid JSON" in problem and (chunk > 50 or len(found) >= 2)


def test_a_write_whose_answer_was_lost_is_not_made_twice(vapi):
    with platform(vapi) as one, platform(vapi) as other:
        one.read(), other.read()
        one.write("New")
        other.write("New")
    assert (vapi.prompt, len(vapi.writes)) == ("New", 1)


@pytest.mark.slow
def test_init_finds_assistants_and_squads_and_doctor_says_which_can_be_repaired(cli, tmp_path, vapi, openai):
    vapi.add_squad()
    told = doctor(cli, tmp_path, openai)
    assert "it can be repaired" in told["front-desk"] and "a squad cannot be repaired" in told["whole-desk"]
    assert len(openai.asked("agent")) == 1 and vapi.writes == []
    assert ASSISTANT in (tmp_path / "config.toml").read_text()


def test_an_older_assistants_functions_are_its_tools(vapi):
    vapi.assistant["model"]["functions"] = [{"name": "cancel_visit", "serverUrl": "https://hooks.example"}]
    with platform(vapi) as live:
        assert set(live.own_tools()) == {"cancel_visit", "find_visit", "book_visit"}
