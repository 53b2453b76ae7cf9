"""The files in deploy/, as far as they can be tried without starting a service or a container."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from judge.config import read_config
from judge.web.server import listening
from tests.programs import program
from tests.serving.support import JUDGE, judge_of, several_agents

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
UNIT = (DEPLOY / "boundary-judge.service").read_text()
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


@pytest.fixture
def analyze(tmp_path):
    (unit := tmp_path / "boundary-judge.service").write_text(UNIT.replace("/opt/boundary-judge/bin/judge", str(JUDGE)))
    command = program("/usr/bin/systemd-analyze")
    return lambda *words: subprocess.run([command, *words, unit], capture_output=True, text=True)


def test_systemd_accepts_every_line_of_the_unit(analyze):
    result = analyze("verify")
    assert result.returncode == 0 and "boundary-judge" not in result.stderr


def test_the_units_exposure_is_two_at_most(analyze):
    assert float(re.search(r"Overall exposure level.*: ([\d.]+)", analyze("security", "--offline=true").stdout)[1]) <= 2


def test_the_unit_the_image_and_compose_agree_with_the_config():
    config = read_config(DEPLOY / "config.toml")
    data, judge = config.judge.data_dir, yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]["judge"]
    assert data == Path("/var/lib", re.search("^StateDirectory=(.*)", UNIT, re.MULTILINE)[1])
    assert f"VOLUME {data}\n" in DOCKERFILE and f"data:{data}" in judge["volumes"]
    assert f"EXPOSE {config.web.port}\n" in DOCKERFILE and judge["ports"] == ["127.0.0.1:8740:8740"]
    assert judge["read_only"] and re.search("^USER [1-9]", DOCKERFILE, re.MULTILINE)


def test_the_image_is_built_from_files_that_exist_and_are_let_in():
    copied = {name for line in re.findall(r"^COPY (?!--)(.*) \S+$", DOCKERFILE, re.MULTILINE) for name in line.split()}
    let_in = set(re.findall("^!(.*)", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.MULTILINE))
    assert copied == let_in and all((ROOT / name).exists() for name in copied)


def test_the_images_health_check_follows_healthz(world):
    several_agents(world, 1)
    _, *check = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", DOCKERFILE, re.DOTALL)[1])
    with judge_of(world) as judge, listening(judge) as address:
        command = [sys.executable, *(word.replace("http://127.0.0.1:8740", address) for word in check)]
        assert address in command[-1] and subprocess.run(command, capture_output=True).returncode == 1
        world.round()
        assert subprocess.run(command).returncode == 0
