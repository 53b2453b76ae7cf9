"""Pulling each finished conversation once, whatever the list and the network do."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from connectors.elevenlabs.agents import list_agents
from connectors.protocols import ConnectorError, OutOfCredit
from judge.kinds.elevenlabs import ElevenLabsSourceSettings
from judge.kinds.kind import Context
from tests.elevenlabs.parts import PHONE_NODE, STEP, chain, language_prompt
from tests.standins.elevenlabs_server import AGENT, KEY, MAIN, error, in_prompt, payload, says
from tests.standins.loopback import Response

pytestmark = pytest.mark.real_http
NOW = datetime(2026, 12, 14, 12, tzinfo=UTC)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Poller:
    """Keeps positions as the pull step does."""

    def __init__(self, server, **keys):
        keys = {"kind": "elevenlabs", "agent_id": AGENT, "base_url": server.address, **keys}
        self.settings, self.now, self.positions = ElevenLabsSourceSettings(**keys), NOW, {}
        self.context = Context("reception", lambda: self.now)

    def pull(self, after=timedelta()):
        self.now += after
        self.got, self.problems, self.failure = [], [], None
        try:
            with self.settings.open(self.context) as source:
                for part in source.parts():
                    for batch in source.pull(part, self.positions.get(part)):
                        self.positions[part] = json.loads(json.dumps(batch.position))
                        self.got += batch.conversations
                        self.problems += map(str, batch.problems)
        except ConnectorError as failure:
            self.failure = failure
        return [conversation.id for conversation in self.got]

    def facts(self):
        return self.settings.facts(self.context)


@pytest.fixture
def poller(elevenlabs):
    return Poller(elevenlabs)


def add(server, ago, **more):
    return server.add_conversation(NOW - ago, "Hello?", "Hello.", **more)["conversation_id"]


@pytest.mark.parametrize("inclusive", [False, True])
def test_each_conversation_comes_once_across_pages_and_rounds(elevenlabs, poller, inclusive):
    elevenlabs.page_size, elevenlabs.inclusive = 2, inclusive
    add(elevenlabs, 8 * DAY)
    first = [add(elevenlabs, ago) for ago in (MINUTE, MINUTE, MINUTE, 3 * HOUR + MINUTE, 7 * DAY)]
    assert poller.pull() == first
    same_second, listed_late = add(elevenlabs, MINUTE), add(elevenlabs, 2 * HOUR)
    assert poller.pull(HOUR) == [same_second, listed_late]
    assert poller.pull(HOUR) == [] and not poller.failure
    assert len(elevenlabs.asked("get_conversation")) == 7 and elevenlabs.writes == []


def test_since_reaches_further_back(elevenlabs):
    old = add(elevenlabs, 20 * DAY)
    assert Poller(elevenlabs, since="30d").pull() == [old]


def test_the_sample_page_is_handled_row_by_row(elevenlabs, poller):
    for row in payload("conversations_page")["conversations"]:
        at = datetime.fromtimestamp(row["start_time_unix_secs"], UTC)
        known = {key: row[key] for key in ("conversation_id", "status", "branch_id", "version_id")}
        elevenlabs.add_conversation(at, *["Hello?", "Hello."] * (row["status"] != "failed"), **known)
    assert poller.pull() == ["conv_demo_phone", "conv_demo_failed", "conv_demo_other_branch"]
    assert poller.got[1].turns == ()
    newer = add(elevenlabs, -DAY)
    assert poller.pull(DAY) == [newer]
    for conversation in elevenlabs.conversations.values():
        conversation["status"] = "done"
    assert poller.pull(DAY) == ["conv_demo_ringing", "conv_demo_processing", "conv_demo_open_chat"]
    assert poller.pull(HOUR) == []


def test_a_stuck_or_deleted_conversation_ends_as_unchecked_with_a_warning(elevenlabs, poller):
    stuck, deleted = (add(elevenlabs, MINUTE, status="in-progress") for _ in range(2))
    assert poller.pull() == []
    del elevenlabs.conversations[deleted]
    assert poller.pull(DAY) == [deleted] and "deleted" in poller.problems[0]
    assert poller.pull(3 * DAY) == [stuck] and "has not finished in 3 days" in poller.problems[0]
    assert poller.got[0].turns == () and poller.pull(HOUR) == []


def test_a_backlog_never_holds_up_new_conversations(elevenlabs, poller, monkeypatch):
    monkeypatch.setattr("connectors.elevenlabs.source.OLD_PER_ROUND", 2)
    today = [add(elevenlabs, hours * HOUR) for hours in (1, 5, 9)]
    old = [add(elevenlabs, days * DAY) for days in (2, 3, 3, 4, 5, 6)]
    assert poller.pull() == [*today, *old[:3]]
    new = add(elevenlabs, -MINUTE)
    assert poller.pull(HOUR) == [new, *old[3:5]]
    assert poller.pull(HOUR) == old[5:]
    assert poller.pull(HOUR) == []


def test_an_outage_between_pages_loses_nothing(elevenlabs, poller):
    elevenlabs.page_size = 2
    everything = [add(elevenlabs, days * DAY) for days in range(1, 6)]
    elevenlabs.on["list_conversations"] = lambda run: (
        error(503, "busy") if "cursor" in elevenlabs.requests[-1][1] else run()
    )
    assert poller.pull() == everything[:2] and "503" in str(poller.failure)
    elevenlabs.on.clear()
    assert poller.pull(HOUR)[-3:] == everything[2:]


@pytest.mark.parametrize("fault", [error(500, "oops"), Response(hang_up=True), Response(body=b"<html>Proxy</html>")])
def test_one_that_cannot_be_fetched_stops_no_other_and_is_tried_again(elevenlabs, poller, fault):
    first, second = add(elevenlabs, MINUTE), add(elevenlabs, HOUR)
    elevenlabs.on["get_conversation"] = lambda run: fault if (sent := run()).body["conversation_id"] == first else sent
    assert poller.pull() == [second] and poller.failure and first in poller.problems[0]
    elevenlabs.on.clear()
    assert poller.pull(HOUR) == [first] and not poller.failure


def test_a_service_that_keeps_failing_is_left_alone_until_the_next_round(elevenlabs, poller):
    everything = {add(elevenlabs, hours * HOUR) for hours in range(1, 12)}
    elevenlabs.on["get_conversation"] = lambda run: error(403, "missing_permissions")
    assert poller.pull() == [] and len(elevenlabs.asked("get_conversation")) == 5
    elevenlabs.on.clear()
    assert set(poller.pull(HOUR)) == everything


def test_a_misshapen_conversation_is_unchecked(elevenlabs, poller):
    name = add(elevenlabs, MINUTE)
    elevenlabs.on["get_conversation"] = lambda run: Response(body={**run().body, "transcript": [7]})
    assert poller.pull() == [name] and poller.got[0].turns == () and "transcript.0" in poller.problems[0]


def test_a_cursor_that_leads_nowhere_ends_the_listing(elevenlabs, poller):
    elevenlabs.on["list_conversations"] = lambda run: Response(
        body={**run().body, "has_more": True, "next_cursor": "0"}
    )
    assert poller.pull() == [] and "no new cursor" in str(poller.failure)


def test_a_conversation_carries_the_prompt_of_its_own_version(elevenlabs, poller):
    elevenlabs.conversations = {each["conversation_id"]: each for each in map(payload, ["conversation_phone"])}
    elevenlabs.commit(in_prompt(prompt="A newer prompt."))
    add(elevenlabs, MINUTE)
    add(elevenlabs, 2 * MINUTE, version_id="agtvrsn_gone")
    add(elevenlabs, 3 * MINUTE, version_id=None, branch_id=None)
    poller.pull()
    old = "You answer for Larkfield Dental. It is now 2026-12-14T09:58:30+00:00.\nUse book_visit to book a visit."
    assert [each.prompt for each in poller.got] == ["A newer prompt.", None, None, old]
    assert poller.got[3].tools[0]["function"] == {"name": "book_visit", "description": "Books one visit."}
    assert not any(each.overridden for each in poller.got)


@pytest.mark.parametrize("state", [{"current_live_percentage": 20}, {}, {"is_archived": True}, None])
def test_customers_of_any_branch_are_read_and_only_main_can_lead_to_a_patch(elevenlabs, poller, state):
    version = elevenlabs.add_branch("agtbrch_other", changes=in_prompt(prompt="An experiment."))
    if state is None:
        del elevenlabs.branches["agtbrch_other"]
    else:
        elevenlabs.branches["agtbrch_other"] |= state
    call = add(elevenlabs, MINUTE, branch_id="agtbrch_other", version_id=version["version_id"])
    assert poller.pull() == [call]
    assert (poller.got[0].prompt, poller.got[0].overridden) == ("An experiment.", True)


def test_a_test_copy_is_read_only_if_a_person_has_led_customers_to_it(elevenlabs, poller):
    for name in ("open", "archived", "dialled", "split"):
        elevenlabs.add_branch(name, share=20 * (name == "split"), name=f"boundary-judge/{name}")
        add(elevenlabs, MINUTE, branch_id=name, conversation_id=name)
    elevenlabs.branches["archived"]["is_archived"] = True
    elevenlabs.lead_a_number_to("dialled")
    assert poller.pull() == ["dialled", "split"]


@pytest.mark.parametrize("listed_as_such", [True, False])
def test_a_run_as_another_agents_tool_is_no_conversation(elevenlabs, poller, listed_as_such):
    customer, run = add(elevenlabs, MINUTE), elevenlabs.conversations[add(elevenlabs, HOUR)]
    metadata = {**run["metadata"], "conversation_initiation_source": "subagent_tool"}
    if listed_as_such:
        run |= {"metadata": metadata, "status": "in-progress"}
    else:
        delegated = Response(body={**run, "metadata": metadata})
        elevenlabs.on["get_conversation"] = lambda get: get() if elevenlabs.last_ids == [customer] else delegated
    assert poller.pull() == [customer] and poller.pull(4 * DAY) == []


def test_a_language_with_its_own_prompt_counts_as_overridden(elevenlabs, poller):
    elevenlabs.commit(language_prompt("es", "Atiendes la clínica."))
    for ago, language in ((MINUTE, "es"), (HOUR, "en")):
        elevenlabs.conversations[add(elevenlabs, ago)]["metadata"]["main_language"] = language
    poller.pull()
    assert [(each.prompt[:8], each.overridden) for each in poller.got] == [("Atiendes", True), ("You answ", False)]


@pytest.mark.parametrize(
    ("node", "said", "overridden"), [("n1", "Hello.", False), ("n2", "Hello.", True), ("n2", None, False)]
)
def test_so_do_words_from_a_workflow_step_that_replaces_the_prompt(elevenlabs, poller, node, said, overridden):
    elevenlabs.commit(chain(STEP, {**STEP, **in_prompt(prompt="Handle refunds.")}))
    reply = {**says(said), "agent_metadata": {"agent_id": AGENT, "workflow_node_id": node}}
    elevenlabs.add_conversation(NOW - HOUR, "Hello?", reply)
    poller.pull()
    assert poller.got[0].overridden == overridden


def test_other_prompts_and_transfer_numbers_are_facts_and_an_editors_example_is_not(elevenlabs, poller):
    elevenlabs.commit(chain({**STEP, **in_prompt(prompt="Refunds take 5 days.")}, PHONE_NODE))
    elevenlabs.commit(language_prompt("es", "Abrimos a las 9."))
    example = {"dynamic_variable_placeholders": {"phone_number": "+12025550111"}}
    elevenlabs.commit({"conversation_config": {"agent": {"dynamic_variables": example}}})
    facts = set(poller.facts())
    assert {"Be brief.", "Refunds take 5 days.", "Abrimos a las 9.", "+12025550199"} <= facts
    assert "+12025550111" not in facts


def test_a_conversation_that_the_agent_joined_by_transfer_is_read_from_its_side(elevenlabs, poller):
    ours = {"agent_id": AGENT, "branch_id": MAIN}
    before = {"role": "agent", "message": "Call 020 7946 0958.", "time_in_call_secs": 1}
    after = {**before, "message": "Front desk.", "agent_metadata": {**ours, "version_id": elevenlabs.tips[MAIN]}}
    other = {"agent_id": "agent_switchboard", "branch_id": "agtbrch_theirs", "version_id": "agtvrsn_theirs"}
    elevenlabs.add_conversation(NOW - HOUR, "Hello?", before, after, visited_agents=[ours], **other)
    add(elevenlabs, MINUTE, **other)
    assert len(poller.pull()) == 1
    assert [turn.role for turn in poller.got[0].turns] == ["user", "staff", "agent"]
    assert poller.got[0].prompt.startswith("You answer for") and not poller.got[0].overridden


def test_documents_folders_and_the_greeting_are_facts(elevenlabs, poller):
    documents = [{"type": "text", "name": "A", "id": "doc_demo_prices"}, {"type": "folder", "name": "B", "id": "dir"}]
    elevenlabs.commit(in_prompt(knowledge_base=documents))
    elevenlabs.folders["dir"] = [{"id": "inner", "type": "folder"}, {"id": "doc_hours", "type": "url"}]
    elevenlabs.documents["doc_hours"] = "<table><tr><td>X-ray &amp; check</td><td>&euro;45</td><td>30</td></tr></table>"
    assert poller.facts() == ["{{clinic_name}}, how can I help?", "A cleaning is $80.", "X-ray & check €45 30"]
    del elevenlabs.documents["doc_hours"]
    with pytest.raises(ConnectorError, match=r"doc_hours.*knowledge_base = false"):
        poller.facts()
    assert Poller(elevenlabs, knowledge_base=False).facts() == ["{{clinic_name}}, how can I help?"]


@pytest.mark.parametrize("limit", ["MAX_DOCUMENTS", "MAX_CHARACTERS"])
def test_too_large_a_knowledge_base_is_refused(poller, monkeypatch, limit):
    monkeypatch.setattr(f"connectors.elevenlabs.knowledge.{limit}", 0)
    with pytest.raises(ConnectorError, match="has more than 0"):
        poller.facts()


@pytest.mark.parametrize(
    ("keys", "attached", "gap"), [({}, True, False), ({}, False, True), ({"knowledge_base": False}, True, True)]
)
def test_only_a_document_that_is_not_among_the_facts_leaves_a_gap(elevenlabs, keys, attached, gap):
    elevenlabs.conversations["conv_demo_phone"] = payload("conversation_phone")
    if not attached:
        elevenlabs.commit(in_prompt(knowledge_base=[]))
    (poller := Poller(elevenlabs, **keys)).pull()
    assert any(not turn.answered for turn in poller.got[0].turns) == gap


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (Response(401, {"detail": {"status": "quota_exceeded", "message": "Imogen"}}), "out of credits"),
        (Response(400, {"detail": {"code": "bad_request", "status": "quota_exceeded"}}), "out of credits"),
        (error(402, "insufficient_credits"), "out of credits"),
        (error(401, "invalid_api_key"), "data residency"),
        (error(429, "concurrent_limit_exceeded"), "concurrent_limit_exceeded"),
        (Response(422, {"detail": [{"loc": ["body"], "msg": "bad", "input": "Imogen"}]}), "422"),
        (Response(400, {"detail": "Imogen"}), "400"),
        (Response(502, b"<html>Imogen</html>"), "502"),
    ],
)
def test_an_error_names_its_cause_and_echoes_nothing(elevenlabs, poller, answer, told):
    elevenlabs.on["get_agent"] = lambda run: answer
    poller.pull()
    message = str(poller.failure)
    assert told in message and "Imogen" not in message and KEY not in message
    assert isinstance(poller.failure, OutOfCredit) == (told == "out of credits")


def test_a_wrong_id_or_a_missing_key_names_the_setting(elevenlabs, poller, monkeypatch):
    (wrong := Poller(elevenlabs, agent_id="../tools")).pull()
    assert "`agent_id`" in str(wrong.failure)
    monkeypatch.delenv("ELEVENLABS_API_KEY")
    poller.pull()
    assert "ELEVENLABS_API_KEY is not set" in str(poller.failure)


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/convai/"])
def test_the_account_lists_its_agents_in_use(elevenlabs, ending):
    elevenlabs.page_size = 2
    elevenlabs.agents += [("agent_old", "Old", True), ("agent_night", "Night line", False)]
    listed = list_agents(elevenlabs.address + ending, "ELEVENLABS_API_KEY")
    assert listed == [(AGENT, "Front desk"), ("agent_night", "Night line")]
