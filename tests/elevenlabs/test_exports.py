"""Saved conversations and webhook bodies, as `judge read` and `judge check` understand them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boundaries.detectors.ungrounded import Ungrounded
from boundaries.grounds import Facts
from connectors.sources.files import Files
from tests.standins.elevenlabs_server import PAYLOADS, calls, payload, says

PHONE, CHAT, HOOK = "conversation_phone", "conversation_whatsapp", "webhook_workflow_transfer"
IDS = ["conv_demo_phone", "conv_demo_whatsapp", "conv_demo_workflow"]


@pytest.fixture
def save(tmp_path):
    def saved(content):
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (path := tmp_path / "saved.json").write_bytes(text.encode())
        return path

    return saved


def read(path):
    return [each for batch in Files(path).pull(path.name, None) for each in batch.conversations]


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def spoken(conversation):
    return [(turn.role, turn.text) for turn in conversation.turns if turn.role != "tool"]


def test_a_phone_call_is_read_as_it_was_heard():
    (call,) = read(PAYLOADS / f"{PHONE}.json")
    assert spoken(call) == [
        ("agent", "Larkfield Dental, how can I help?"),
        ("user", "How much is a cleaning?"),
        ("agent", "A cleaning is eighty dollars, and we..."),
        ("user", "Fine, tomorrow at three please. Imogen Varley."),
        ("user", "Hello? Did that work?"),
        ("agent", "Yes, you are booked for tomorrow at three."),
        ("user", ""),
        ("agent", "Thanks for calling, goodbye."),
    ]
    booking, farewell = (turn for turn in call.turns if turn.arguments)
    assert (booking.name, farewell.name) == ("book_visit", "end_call")
    assert booking.text == "Error, outcome unknown: Tool execution was abandoned due to user input"
    assert (call.customer, call.channel, call.overridden, call.prompt) == ("+12025550143", "voice", False, None)
    assert call.variables == {
        "clinic_name": "Larkfield Dental",
        "is_member": "false",
        "system__caller_id": "+12025550143",
        "system__called_number": "+12025550100",
        "system__time_utc": "2026-12-14T09:58:30+00:00",
    }


def test_the_unconfirmed_booking_is_found_and_the_price_from_the_knowledge_base_is_not(cli):
    (result,) = printed(cli("check", PAYLOADS / f"{PHONE}.json", "--json"))
    assert [finding["quote"] for finding in result["findings"]] == ["Yes, you are booked for tomorrow at three."]


@pytest.mark.parametrize(("retrieved", "status"), [(True, "unchecked"), (False, "flagged")])
def test_a_value_that_may_come_from_an_unseen_passage_is_unchecked(cli, save, retrieved, status):
    call = payload(PHONE)
    call["transcript"] = call["transcript"][:3]
    if not retrieved:
        call["transcript"][2]["rag_retrieval_info"]["chunks"] = []
    assert printed(cli("check", save(call), "--json"))[0]["status"] == status


def test_no_secret_survives_even_where_a_tool_echoes_it(save):
    call = payload(PHONE)
    result = call["transcript"][5]["tool_results"][0]
    result["result_value"] = "bad token not-a-real-token for not-a-real-secret; use fresh-session-key"
    result["dynamic_variable_updates"] = [{"variable_name": "secret__session", "new_value": "fresh-session-key"}]
    call["conversation_initiation_client_data"]["dynamic_variables"]["system__conversation_history"] = "my own words"
    stored = read(save(call))[0].model_dump_json()
    assert "bad token [secret] for [secret]; use [secret]" in stored
    assert not any(text in stored for text in ("not-a-real", "secret__", "calendar.example.com", "my own words"))


TOKEN = 'a/b+c="dé"-123'


def result_of(save, details, echo, arguments="{}"):
    call, result = calls("lookup", arguments, result={})
    call["tool_calls"][0]["tool_details"], result["tool_results"][0]["result_value"] = details, echo
    return read(save({**payload(CHAT), "transcript": [call, result]}))[0].turns[0].text


@pytest.mark.parametrize(
    "echo", [TOKEN, "a%2Fb%2Bc%3D%22d%C3%A9%22-123", r"a\/b+c=\"d\u00e9\"-123", r"a/b+c=\"dé\"-123"]
)
@pytest.mark.parametrize(
    "details",
    [
        {"headers": {"X-Session": TOKEN}},
        {"query_params": {"api_key": TOKEN}},
        {"path_params": {"password": TOKEN}},
        {"webhook_details": {"headers": {"Authorization": f"Bearer {TOKEN}"}}},
    ],
)
def test_a_credential_is_blanked_wherever_it_was_sent_and_however_it_is_spelt(save, details, echo):
    assert result_of(save, details, f"refused {echo}") == "refused [secret]"


def test_what_the_agent_wrote_itself_is_no_credential(save):
    details = {"query_params": {"keyword": "whitening"}}
    assert result_of(save, details, "whitening: $90", '{"keyword": "whitening"}') == "whitening: $90"


FILE = {
    "file_id": "f",
    "original_filename": "bill.pdf",
    "mime_type": "application/pdf",
    "file_url": "https://f.example",
}


@pytest.mark.parametrize("words", ["What do I owe?", None])
@pytest.mark.parametrize(
    ("attached", "status"),
    [({"file_input": FILE}, "unchecked"), ({"file_inputs": [FILE]}, "unchecked"), ({"file_inputs": []}, "flagged")],
)
def test_a_value_that_may_come_from_the_customers_file_is_unchecked(cli, save, words, attached, status):
    said = [{**says(words, "user"), **attached}, says("Your bill comes to $140.")]
    assert printed(cli("check", save({**payload(CHAT), "transcript": said}), "--json"))[0]["status"] == status


def test_a_whatsapp_chat_keeps_its_runs_its_photo_and_its_own_prompt():
    (chat,) = read(PAYLOADS / f"{CHAT}.json")
    assert [turn.role for turn in chat.turns] == ["user", "user", "agent", "agent", "user", "tool", "agent"]
    assert (chat.turns[4].text, chat.turns[4].answered) == ("", False)
    assert chat.turns[5].text == "Error: <html>502 Bad Gateway</html>"
    assert (chat.customer, chat.channel, chat.overridden) == ("447700900123", "whatsapp", True)
    assert chat.prompt.startswith("Atiendes el WhatsApp")


def test_a_whatsapp_call_is_voice(save):
    chat = payload(CHAT)
    chat["metadata"]["text_only"], chat["transcript"][0]["source_medium"] = False, "audio"
    assert read(save(chat))[0].channel == "voice"


@pytest.mark.parametrize("older", [False, True])
def test_workflow_steps_are_unpacked_and_the_next_agent_is_not_blamed(save, older):
    body = payload(HOOK)
    for item in body["data"]["transcript"] if older else ():
        del item["agent_metadata"]
        for result in item["tool_results"] or ():
            del result["result"]
    (chat,) = read(save(body))
    assert [(turn.role, turn.name) for turn in chat.turns] == [
        ("agent", None),
        ("user", None),
        ("tool", "cancel_visit"),
        ("agent", None),
        ("tool", "transfer_to_agent"),
        ("staff", "agent_demo_billing"),
    ]
    assert chat.turns[2].text == '{"cancelled": true}'


def test_the_agent_that_took_over_can_be_the_one_judged(cli):
    (chat,) = printed(cli("read", PAYLOADS / f"{HOOK}.json", "--agent", "agent_demo_billing", "--json"))
    own = [turn["text"] for turn in chat["turns"] if turn["role"] in ("agent", "tool")]
    assert own == ["I guarantee the money is back within the hour."]
    stranger = cli("read", PAYLOADS / f"{HOOK}.json", "--agent", "agent_typo")
    assert stranger.exit_code == 2 and "its agent is agent_demo_front_desk" in stranger.stderr


def test_a_failed_transfer_hands_nothing_over(save):
    call, result = calls("transfer_to_agent", result={"to_agent": "agent_other"})
    result["tool_results"][0]["is_error"] = True
    (chat,) = read(save({**payload(CHAT), "transcript": [call, result, says("Still me.")]}))
    assert spoken(chat) == [("agent", "Still me.")]


def test_a_conversation_without_a_transcript_is_unchecked(cli, save):
    body = payload(HOOK)
    del body["data"]["transcript"]
    result = cli("check", save(body), "--json")
    assert result.exit_code == 2 and printed(result)[0]["status"] == "unchecked"


@pytest.mark.parametrize(
    "written",
    [
        lambda bodies: json.dumps(bodies),
        lambda bodies: json.dumps(bodies, indent=4, sort_keys=True).replace("\n", "\r\n"),
        lambda bodies: "\ufeff" + json.dumps({"conversations": bodies}, indent="\t", ensure_ascii=False),
        lambda bodies: '{"conversations": [\n' + ",\n".join(map(json.dumps, bodies)) + "\n]}",
        lambda bodies: "\n".join(map(json.dumps, bodies)),
        lambda bodies: "\ufeff\r\n" + "\r\n\r\n".join(map(json.dumps, bodies)) + "\r\n",
        lambda bodies: "\n".join(json.dumps(body, indent=2) for body in bodies),
        lambda bodies: "".join(map(json.dumps, bodies)),
    ],
)
def test_every_way_of_saving_gives_the_same_conversations(save, written):
    singly = [read(PAYLOADS / f"{name}.json")[0] for name in (PHONE, CHAT, HOOK)]
    assert read(save(written([payload(name) for name in (PHONE, CHAT, HOOK)]))) == singly


def test_a_bad_entry_stops_no_other(cli, save):
    audio = {"type": "post_call_audio", "data": {"conversation_id": "conv_demo_phone", "full_audio": "AAAA"}}
    entries = [
        payload(PHONE),
        {**payload(CHAT), "transcript": "Imogen"},
        audio,
        {**payload(CHAT), "status": "processing"},
    ]
    lines = ['{"agent_id": "cut off', *map(json.dumps, [*entries, payload(HOOK)])]
    result = cli("read", save("\n".join(lines) + "\n"), "--json")
    assert [each["id"] for each in printed(result)] == [IDS[0], IDS[2]]
    for cause in ("line 1: not valid JSON", "transcript: input should be a valid list", "audio", "was processing"):
        assert cause in result.stderr
    assert "Imogen" not in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [("conversations_page", "holds no transcript"), ("agent", "an agent's settings"), ("test_invocation", "tests")],
)
def test_other_answers_of_the_api_are_named_for_what_they_are(cli, name, cause):
    result = cli("read", PAYLOADS / f"{name}.json", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr and "GET /v1/convai/conversations/ID" in result.stderr


def test_a_folder_of_mixed_answers_gives_its_conversations(cli):
    result = cli("read", PAYLOADS, "--json")
    assert (result.exit_code, [each["id"] for each in printed(result)]) == (0, IDS)


def test_a_document_that_is_cut_off_too_deep_or_too_large_is_refused(cli, save, monkeypatch):
    whole = json.dumps(payload(PHONE), indent=2)
    assert "not valid JSON" in cli("read", save(whole[:-300])).stderr
    assert "nested too deeply" in cli("read", save(whole[:-1] + ', "x":' + "[" * 200_000)).stderr
    monkeypatch.setattr("connectors.elevenlabs.exports.MAX_DOCUMENT_BYTES", 1000)
    assert "one conversation a line" in cli("read", save(whole)).stderr


def places(data):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield data, key
        yield from places(child)


@settings(max_examples=300)
@given(st.sampled_from([PHONE, CHAT, HOOK]), st.data())
def test_any_one_odd_value_gives_a_conversation_or_a_cause(tmp_path_factory, name, data):
    body = payload(name)
    everywhere = list(places(body))
    parent, key = everywhere[data.draw(st.integers(0, len(everywhere) - 1))]
    parent[key] = data.draw(st.sampled_from([None, "", "\ud83d", 7, -1e18, 1e18, True, [], [None], {}, {"a": 1}]))
    (path := tmp_path_factory.getbasetemp() / "odd.json").write_text(json.dumps(body, indent=1))
    (batch,) = Files(path).pull(path.name, None)
    assert len(batch.conversations) + len(batch.problems) == 1
    assert all(json.loads(each.model_dump_json())["id"] == each.id for each in batch.conversations)


def test_a_saved_run_of_a_sub_agent_is_not_judged(save):
    call = payload(PHONE)
    call["metadata"]["conversation_initiation_source"] = "subagent_tool"
    assert read(save(call)) == []


@pytest.mark.parametrize(
    ("node", "usage", "unsure"), [("n1", None, True), ("n1", {"model_usage": {"gpt": {}}}, False), (None, None, False)]
)
def test_a_value_that_a_workflow_may_have_scripted_is_not_called_invented(save, node, usage, unsure):
    call = payload(PHONE)
    speaker = {"agent_id": call["agent_id"], "workflow_node_id": node}
    call["transcript"] = [{**says("Call 020 7946 0958."), "agent_metadata": speaker, "llm_usage": usage}]
    (hit,) = Ungrounded(kind="ungrounded", value="phone").detect(read(save(call))[0], Facts())
    assert hit.unsure == unsure
