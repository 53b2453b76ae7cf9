"""`judge init` and `judge doctor` on an ElevenLabs account."""

import json
import tomllib
from datetime import UTC, datetime

import pytest

from tests.standins.elevenlabs_server import AGENT, KEY, MAIN, error, in_prompt


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.toml"


@pytest.fixture
def init(cli, config, elevenlabs):
    return lambda url=elevenlabs.address: cli("init", "--config", config, "--elevenlabs-url", url)


@pytest.fixture
def doctor(cli, config, elevenlabs, init, openai):
    """Gives the exit code, and the agent's checks by their subject."""
    init()
    config.write_text(f'{config.read_text()}[model]\nname = "judge"\nbase_url = "{openai.url}"\n')
    openai.on["doctor"] = lambda request: {"ready": True}

    def examined():
        result = cli("doctor", "--config", config, "--json")
        assert elevenlabs.writes == [] and KEY not in result.output and list(config.parent.iterdir()) == [config]
        checks = [check for check in json.loads(result.stdout)["checks"] if check["agent"]]
        return result.exit_code, {check["subject"]: f"{check['state']}: {check['message']}" for check in checks}

    return examined


def test_init_lists_each_agent_in_use_under_a_name_of_its_own(elevenlabs, init, config):
    elevenlabs.page_size = 2
    elevenlabs.agents += [
        ("agent_old", "Old", True),
        ("agent_twin", "Front Desk!", False),
        ("agent_quoted", 'Recepción "noche"\n[x]', False),
        ("agent_emoji", "☎", False),
    ]
    result = init()
    agents = tomllib.loads(config.read_text())["agents"]
    assert {agent["name"]: agent["platform"]["agent_id"] for agent in agents} == {
        "front-desk": AGENT,
        "front-desk-agent_twin": "agent_twin",
        "recepción-noche-x": "agent_quoted",
        "agent_emoji": "agent_emoji",
    }
    for agent in agents:
        assert f"{agent['name']} (elevenlabs)" in result.stdout and agent["publish"] == "approve"
        assert agent["sources"] == [agent["platform"]] and agent["platform"]["base_url"] == elevenlabs.address
    assert elevenlabs.writes == [] and KEY not in config.read_text() + result.output


def test_the_config_that_init_wrote_judges_calls_as_it_stands(cli, elevenlabs, init, config):
    elevenlabs.add_conversation(datetime.now(UTC), "What is your number?", "Call us on 020 7946 0958.")
    assert init().exit_code == 0
    assert cli("round", "--config", config).exit_code == 0
    status = json.loads(cli("status", "--config", config, "--json").stdout)
    assert status["conversations"]["checked"] == 1 and "patch_agent" not in elevenlabs.writes


def test_an_account_without_agents_gets_the_starter_for_logs(elevenlabs, init, config):
    elevenlabs.agents = []
    assert init().exit_code == 0
    assert [agent["sources"][0]["kind"] for agent in tomllib.loads(config.read_text())["agents"]] == ["files"]


@pytest.mark.parametrize(("key", "told"), [("sk_wrong", "--elevenlabs-url"), (" ", "ELEVENLABS_API_KEY is not set")])
def test_init_writes_nothing_without_the_right_key(init, config, monkeypatch, key, told):
    monkeypatch.setenv("ELEVENLABS_API_KEY", key)
    result = init()
    assert result.exit_code == 2 and told in result.stderr and not config.exists()


@pytest.mark.parametrize("mistyped", ["{}", "http://{}x", "http://owner:hunter2@{}"])
def test_init_sends_the_key_to_no_mistyped_address(elevenlabs, init, config, mistyped):
    result = init(mistyped.format(elevenlabs.address.removeprefix("http://")))
    assert result.exit_code == 2 and "--elevenlabs-url" in result.stderr and "hunter2" not in result.stderr
    assert elevenlabs.requests == [] and not config.exists()


def test_the_doctor_tries_every_part_by_reading_alone(elevenlabs, doctor):
    for _ in range(2):
        elevenlabs.add_conversation(datetime.now(UTC), "Hello?", "Hello.")
    elevenlabs.tests["left"] = {"name": f"boundary-judge/{AGENT}/1"}
    code, checks = doctor()
    assert code == 0 and checks["facts"] == "ok: 2 texts"
    assert checks["source 1 (elevenlabs)"] == "ok: a first look found 2 conversations"
    assert checks["platform (elevenlabs)"] == f"ok: the prompt has {len(elevenlabs.prompt)} characters"
    assert checks["repair"] == "ok: it can be repaired, and proved patches wait for your approval"


def test_the_doctor_says_why_an_agent_is_only_watched(elevenlabs, doctor):
    elevenlabs.commit(in_prompt(llm="custom-llm", custom_llm={"url": "https://brain.example.com"}))
    code, checks = doctor()
    assert code == 0 and "only watched" in checks["repair"] and "allow_custom_llm" in checks["repair"]


def test_the_doctor_says_why_a_patch_could_not_be_published(elevenlabs, doctor):
    elevenlabs.branches[MAIN]["draft_exists"] = True
    assert "tested, but not published, because main has a draft" in doctor()[1]["repair"]


@pytest.mark.parametrize(
    ("route", "failing"),
    [
        ("list_conversations", ["source 1 (elevenlabs)"]),
        ("get_conversation", ["source 1 (elevenlabs)"]),
        ("get_document", ["facts"]),
        ("get_agent", ["facts", "source 1 (elevenlabs)", "platform (elevenlabs)"]),
    ],
)
def test_the_doctor_names_the_part_that_the_key_may_not_read(elevenlabs, doctor, route, failing):
    elevenlabs.add_conversation(datetime.now(UTC), "Hello?", "Hello.")
    elevenlabs.on[route] = lambda run: error(403, "missing_permissions")
    code, checks = doctor()
    failed = {subject: text for subject, text in checks.items() if text.startswith("failed")}
    assert code == 2 and list(failed) == failing and all("403" in text and "key" in text for text in failed.values())
