"""The whole loop through the stand-in. The agent and the judge's model are scripted, so this proves the plumbing."""

import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from tests.elevenlabs.parts import LIVE, language_prompt
from tests.standins.elevenlabs_server import KEY, MAIN, in_prompt, payload
from tests.standins.loopback import Response
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY

pytestmark = pytest.mark.slow


def test_a_defect_is_found_patched_proved_published_mailed_and_solved(studio, elevenlabs):
    old_version = elevenlabs.tips[MAIN]
    first = studio.first_round()
    assert (first.published, first.problems) == (["invented-phone-number"], [])
    assert INSTEAD in elevenlabs.prompt and elevenlabs.prompt.startswith(LIVE.strip())
    assert elevenlabs.writes.count("patch_agent") == 1 and elevenlabs.writes.count("create_branch") == 2
    assert elevenlabs.open_branches == [] and elevenlabs.tests == {}
    assert len(studio.mails) == 1 and INSTEAD in studio.mails[0].get_body("plain").get_content()

    elevenlabs.add_conversation(studio.now, ASKING[0], INVENTED, version_id=old_version)
    for _ in range(3):
        studio.customers(ASKING[0])
        studio.round()
    assert (studio.defect["state"], studio.defect["dots"]) == ("solved", ["found", *["not_happened"] * 3])


def test_the_credit_cap_pauses_the_test_and_nothing_is_left_behind(studio, elevenlabs):
    # With two at once, one more request may be under way when the cap is reached.
    studio.config.write_text(studio.config.read_text().replace("platform = { ", "platform = { concurrency = 1, "))
    studio.config.write_text(studio.config.read_text() + "caps = { credits_per_day = 10 }\n")
    assert any("credits_per_day" in problem for problem in studio.first_round().problems)
    assert len(elevenlabs.tested) == 4 and elevenlabs.prompt == LIVE
    assert elevenlabs.open_branches == [] and elevenlabs.tests == {}

    writes = elevenlabs.writes
    assert any("credits_per_day" in problem for problem in studio.round().problems) and elevenlabs.writes == writes
    studio.round(hours=24)
    assert len(elevenlabs.tested) == 8


@pytest.mark.parametrize("step", ["run_tests", "create_branch", "create_test", "patch_agent"])
def test_the_round_after_a_kill_cleans_up_and_publishes_once(studio, elevenlabs, step):
    studio.config.write_text(studio.config.read_text().replace("platform = { ", "platform = { concurrency = 1, "))
    studio.customers(*ASKING, *ORDINARY)

    def kill(run):
        run()
        process.kill()
        return Response(hang_up=True)

    elevenlabs.on[step] = kill
    with subprocess.Popen([Path(sys.executable).with_name("judge"), "round", "--config", studio.config]) as process:
        assert process.wait() == -9
    assert elevenlabs.open_branches and bool(elevenlabs.tests) == (step in ("create_test", "run_tests"))

    elevenlabs.on.clear()
    second = studio.round()
    assert (second.published, second.problems) == (["invented-phone-number"], [])
    assert elevenlabs.open_branches == [] and elevenlabs.tests == {} and elevenlabs.writes.count("patch_agent") == 1


@pytest.fixture
def waiting(studio):
    studio.config.write_text(studio.config.read_text().replace('"auto"', '"approve"'))
    assert studio.first_round().waiting == 1
    return studio


def test_an_approved_patch_is_published(waiting, elevenlabs):
    assert elevenlabs.prompt == LIVE and elevenlabs.open_branches == []
    assert waiting.judge("approve", 1).exit_code == 0 and INSTEAD in elevenlabs.prompt


def test_an_approval_publishes_nothing_on_settings_that_were_not_tested(waiting, elevenlabs):
    elevenlabs.commit(in_prompt(temperature=1))
    assert "a setting has changed" in waiting.judge("approve", 1).stderr
    tested = len(elevenlabs.tested)
    assert waiting.round().waiting == 1 and len(elevenlabs.tested) > tested and elevenlabs.prompt == LIVE


@pytest.mark.parametrize("kept", [False, True])
def test_a_draft_holds_an_approved_patch_and_voids_it_by_going_live(waiting, elevenlabs, kept):
    elevenlabs.branches[MAIN]["draft_exists"] = True
    assert "main has a draft" in waiting.judge("approve", 1).stderr
    assert any("main has a draft" in problem for problem in waiting.round().problems)
    elevenlabs.branches[MAIN]["draft_exists"] = False
    if kept:
        elevenlabs.commit(in_prompt(temperature=1))
    waiting.round()
    assert elevenlabs.writes.count("patch_agent") == (0 if kept else 1)


def test_a_mistake_under_a_languages_own_prompt_leads_to_no_patch(studio, elevenlabs):
    elevenlabs.commit(language_prompt("es", "Atiendes la clínica."))
    studio.customers(*ASKING, *ORDINARY)
    for conversation in elevenlabs.conversations.values():
        conversation["metadata"]["main_language"] = "es"
    assert studio.round().flagged == {"invented-phone-number": 3} and elevenlabs.writes == []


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


@pytest.mark.only_on("sqlite")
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


def test_calls_that_stay_on_the_old_version_show_that_the_fix_is_not_live(studio, elevenlabs):
    old_version = elevenlabs.tips[MAIN]
    assert studio.first_round().published
    for _ in range(2):
        elevenlabs.add_conversation(studio.now + timedelta(minutes=5), ASKING[0], INVENTED, version_id=old_version)
        studio.round()
    assert studio.defect["dots"] == ["found", "no_occasion", "no_occasion"] and studio.defect["not_live_since"]
    assert sum("is not live" in subject for subject in studio.subjects) == 1
