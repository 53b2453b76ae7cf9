"""`judge init` and `judge doctor`."""

import json
import tomllib

import pytest

from tests.standins.loopback import Loopback, Response
from tests.standins.resend_server import KEY, error
from tests.world import ASKING


def test_a_first_config_works_as_it_stands(cli, tmp_path):
    config = tmp_path / "new folder" / "config.toml"
    assert cli("init", "--config", config).exit_code == 0
    assert [agent["publish"] for agent in tomllib.loads(config.read_text())["agents"]] == ["approve"]
    assert cli("doctor", "--config", config).exit_code == cli("round", "--config", config).exit_code == 0


def test_init_takes_paths_from_where_it_runs_and_uses_a_key_that_is_set(cli, world, monkeypatch):
    monkeypatch.chdir(world.folder)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    options = "--logs", "logs", "--prompt", "prompt.md", "--agent-model", 'our "own"', "--to", "a@aurora.example"
    assert cli("init", "--config", "etc/judge.toml", *options).exit_code == 0
    text = (world.folder / "etc/judge.toml").read_text()
    config = tomllib.loads(text)
    assert config["agents"][0]["platform"] == {"kind": "prompt-file", "path": "../prompt.md", "model": 'our "own"'}
    assert config["model"] and config["email"]["to"] == ["a@aurora.example"] and "sk-secret" not in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--to", "nobody"], "is not one address"),
        (["--logs", "absent"], "absent: no such file or folder"),
        (["--agent-model", "m"], "go together"),
    ],
)
def test_init_writes_nothing_that_would_not_work(cli, tmp_path, options, message):
    result = cli("init", "--config", tmp_path / "config.toml", *options)
    assert result.exit_code == 2 and message in result.stderr and not list(tmp_path.iterdir())


def test_init_leaves_an_existing_config_alone(world):
    before = world.config.read_text()
    result = world.judge("init")
    assert result.exit_code == 2 and "already exists" in result.stderr and world.config.read_text() == before


@pytest.fixture
def doctor(world):
    world.openai.on["doctor"] = lambda request: {"ready": True}

    def run():
        result = world.judge("doctor", "--json")
        report = json.loads(result.stdout)
        assert result.exit_code == (0 if report["ok"] else 2)
        return {check["subject"]: (check["state"], check["message"]) for check in report["checks"]}

    return run


def test_doctor_tries_everything_and_changes_nothing(world, doctor):
    world.customers(*ASKING)
    before = {path: path.stat().st_mtime_ns for path in world.folder.rglob("*")}
    checks = doctor()
    assert checks["source 1 (files)"] == ("ok", "a first look found 3 conversations")
    assert checks["repair"] == ("ok", "it can be repaired, and proved patches are published unasked")
    assert checks["mail"][0] == "note" and len(world.openai.asked("doctor")) == len(world.openai.asked("agent")) == 1
    assert {path: path.stat().st_mtime_ns for path in world.folder.rglob("*")} == before


def test_doctor_names_every_failure_in_one_run(world, doctor):
    world.openai.on["doctor"] = lambda request: Response(401, {"error": {"message": "Incorrect key"}})
    world.log.write_text("{broken\n")
    world.prompt.unlink()
    world.rules.write_text("[[boundary]]\nid = 'x'\n")
    (world.folder / "data").write_text("a file")
    failed = {subject: message for subject, (state, message) in doctor().items() if state == "failed"}
    assert list(failed) == ["data folder", "model judge", "boundaries", "source 1 (files)", "platform (prompt-file)"]
    assert all("; " in message for message in failed.values()) and "OPENAI_API_KEY" in failed["model judge"]


@pytest.mark.parametrize(
    ("keys", "why"),
    [({"platform": False}, "`platform`"), ({"publish": "never"}, "publish ="), ({"model": False}, "[model]")],
)
def test_doctor_says_why_an_agent_is_only_watched(world, doctor, keys, why):
    world.configure(**keys)
    state, message = doctor()["repair"]
    assert state == "note" and message.startswith("only watched") and why in message


def test_doctor_says_when_a_boundary_cannot_work(world, doctor):
    for calendar, state in (("", "note"), ('calendar = { timezone = "UTC", hours.mon = "09:00-18:00" }', "ok")):
        world.configure(agent=calendar)
        world.config.write_text(world.config.read_text().replace('["rules.toml"]', '["booking"]'))
        found, message = doctor()["boundaries"]
        assert found == state and ("booking-outside-calendar needs the agent's `calendar`" in message) != bool(calendar)


class Domains(Loopback):
    def __init__(self, answer):
        super().__init__()
        self.answer = answer

    def route(self, method, path, headers, body):
        assert (method, path, headers["Authorization"]) == ("GET", "/domains?limit=100", f"Bearer {KEY}")
        return self.answer


def domains(**states):
    listed = [{"name": f"{name}.example", "status": status} for name, status in states.items()]
    return Response(body={"object": "list", "has_more": False, "data": listed})


@pytest.mark.parametrize(
    ("answer", "state", "message"),
    [
        (domains(aurora="verified"), "ok", "may send as judge@aurora.example"),
        (domains(aurora="pending"), "failed", "finish its DNS records"),
        (domains(other="verified"), "failed", "does not have the domain aurora.example"),
        (error(401, "restricted_api_key", "Only for sending"), "note", "cannot show whether"),
        (error(403, "invalid_api_key", f"{KEY} is invalid"), "failed", "check RESEND_API_KEY"),
    ],
)
def test_doctor_checks_the_sender_without_sending(doctor, monkeypatch, answer, state, message):
    with Domains(answer) as resend:
        monkeypatch.setenv("RESEND_API_KEY", KEY)
        monkeypatch.setenv("RESEND_API_URL", resend.address)
        found = doctor()["mail"]
    assert found[0] == state and message in found[1] and KEY not in found[1]
