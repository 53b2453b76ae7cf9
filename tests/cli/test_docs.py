"""The examples in the docs work, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from judge.config import read_config

ROOT = Path(__file__).parents[2]


def example(page, language, path):
    path.write_text(re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1])
    return path


def test_the_example_log_is_flagged(cli, tmp_path):
    assert "invented-phone-number" in cli("check", example("logs.md", "json", tmp_path / "log.jsonl")).stdout


def test_the_example_boundaries_pass_their_test(cli, tmp_path):
    result = cli("boundaries", "test", example("boundaries.md", "toml", tmp_path / "rules.toml"))
    assert result.exit_code == 0 and "passed" in result.stdout


@pytest.mark.parametrize("page", ["elevenlabs.md", "whatsapp.md", "email.md", "own-data.md"])
def test_a_channels_example_config_loads(page, tmp_path):
    agents = read_config(example(page, "toml", tmp_path / "config.toml")).agents
    assert "auto" not in {agent.publish for agent in agents}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_and_commands_exist(page, cli):
    text = page.read_text()
    assert [link for link in re.findall(r"\]\((?!http)([^)#]+)", text) if not (page.parent / link).exists()] == []
    assert [name for name in re.findall(r"`judge ([a-z]+)", text) if cli(name, "--help").exit_code] == []


def test_the_example_case_is_imported(world, tmp_path):
    result = world.judge("cases", "import", example("suite.md", "json", tmp_path / "case.json"))
    assert result.stdout == "flight-not-hotel: added\n"
