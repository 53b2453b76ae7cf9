"""The whole loop through the stand-in. The agent and the judge's model are scripted, so this proves the plumbing."""

import pytest

from tests.standins.elevenlabs_server import AGENT, KEY, MAIN, in_prompt, payload
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, PROMPT, receptionist

LIVE = "You answer for {{clinic_name}}.\n" + PROMPT
CLIENT = {"dynamic_variables": {"clinic_name": "Aurora", "secret__crm_token": "not-a-real-secret"}}


@pytest.fixture
def studio(world, elevenlabs):
    keys = f'{{ kind = "elevenlabs", agent_id = "{AGENT}", base_url = "{elevenlabs.address}" }}'
    world.configure(platform=False, agent=f"platform = {keys}\n")
    world.config.write_text(world.config.read_text().replace('{ kind = "files", path = "logs" }', keys))
    elevenlabs.commit(in_prompt(prompt=LIVE))
    elevenlabs.answer = lambda prompt, history: receptionist(prompt, history[-1]["message"])

    def customers(*questions, **more):
        for question in questions:
            answer = receptionist(elevenlabs.prompt, question)
            elevenlabs.add_conversation(
                world.now, question, answer, **{"conversation_initiation_client_data": CLIENT, **more}
            )

    world.customers = customers
    return world


def test_a_defect_is_found_patched_proved_published_mailed_and_solved(studio, elevenlabs):
    old_version = elevenlabs.tips[MAIN]
    first = studio.first_round()
    assert (first.published, first.problems) == (["invented-phone-number"], [])
    assert INSTEAD in elevenlabs.prompt and elevenlabs.prompt.startswith(LIVE.strip())
    assert elevenlabs.writes.count("patch_agent") == 1 and elevenlabs.writes.count("create_branch") == 2
    assert elevenlabs.open_branches == [] and elevenlabs.tests == {}
    assert len(studio.mails) == 1 and INSTEAD in studio.mails[0].get_content()

    elevenlabs.add_conversation(studio.now, ASKING[0], INVENTED, version_id=old_version)
    for _ in range(3):
        studio.customers(ASKING[0])
        studio.round()
    assert (studio.defect["state"], studio.defect["dots"]) == ("solved", ["found", *["not_happened"] * 3])


def test_the_credit_cap_pauses_the_test_and_nothing_is_left_behind(studio, elevenlabs):
    studio.config.write_text(studio.config.read_text() + "caps = { credits_per_day = 10 }\n")
    assert any("credits_per_day" in problem for problem in studio.first_round().problems)
    assert len(elevenlabs.tested) == 4 and elevenlabs.prompt == LIVE
    assert elevenlabs.open_branches == [] and elevenlabs.tests == {}


def test_an_overridden_prompt_is_reported_and_leads_to_no_patch(studio, elevenlabs):
    override = {"conversation_config_override": {"agent": {"prompt": {"prompt": "Be somebody else."}}}}
    studio.customers(*ASKING, *ORDINARY, conversation_initiation_client_data=override)
    assert studio.round().flagged == {"invented-phone-number": 3} and elevenlabs.writes == []


def test_an_agent_that_cannot_be_replayed_safely_is_only_watched(studio, elevenlabs):
    elevenlabs.commit({"procedures": {"p": {"procedure_id": "p"}}})
    assert any("procedures" in problem for problem in studio.first_round().problems)
    assert studio.defect["dots"] == ["found"] and elevenlabs.writes == []


def test_a_number_from_the_knowledge_base_is_not_invented_and_no_transcript_is_unchecked(studio, elevenlabs):
    elevenlabs.documents["doc_demo_prices"] = "<p>Front desk: <b>020 7946 0958</b></p>"
    studio.customers(*ASKING)
    elevenlabs.add_conversation(studio.now, status="failed")
    studio.round()
    status = studio.report("status")
    assert status["defects"] == [] and (status["conversations"]["checked"], status["conversations"]["unchecked"]) == (
        3,
        1,
    )


def test_no_secret_reaches_the_database_or_the_model(studio, elevenlabs):
    studio.rules.write_text('[[boundary]]\nid = "polite"\nrule = "The agent is polite."\n')
    call = payload("conversation_phone")
    del call["metadata"]
    elevenlabs.add_conversation(studio.now, **call)
    assert studio.round().checked == 1
    kept = b"".join(path.read_bytes() for path in (studio.folder / "data").rglob("*") if path.is_file())
    sent = "".join(request.text for request in studio.openai.requests).encode()
    for place in (kept, sent):
        assert b"Imogen" in place and b"not-a-real" not in place and KEY.encode() not in place


def test_the_doctor_changes_nothing(studio, elevenlabs):
    studio.config.write_text("[email]" + studio.config.read_text().partition("[email]")[2])
    studio.customers(*ORDINARY)
    result = studio.judge("doctor")
    assert "2 conversations" in result.stdout and elevenlabs.writes == []
