"""The examples in the docs work, and their links lead somewhere."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
import typer

from judge.cli.app import app
from judge.config import read_config
from tests.world import ASKING, ORDINARY

ROOT = Path(__file__).parents[2]
INDEX = ROOT / "docs/README.md"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md", *sorted(INDEX.parent.rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def commands(block):
    lines = [shlex.split(line.partition(" > ")[0], comments=True) for line in block.splitlines()]
    return [line[1:] for line in lines if line[:1] == ["judge"]]


def links(page):
    """Each file that the page links or shows, with the anchor if there is one."""
    for first, second in re.findall(r'\]\((?!http)([^)]+)\)|src="([^"]+)"', page.read_text()):
        name, _, anchor = (first or second).partition("#")
        yield (page.parent / (name or page.name)).resolve(), anchor


def example(page, language, path):
    path.write_text(blocks(page, language)[0])
    return path


def test_the_example_log_is_flagged(cli, tmp_path):
    assert "invented-phone-number" in cli("check", example("connect/logs.md", "json", tmp_path / "log.jsonl")).stdout


def test_the_example_boundaries_pass_their_test(cli, tmp_path):
    result = cli("boundaries", "test", example("concepts/boundaries.md", "toml", tmp_path / "rules.toml"))
    assert result.exit_code == 0 and "passed" in result.stdout


@pytest.mark.parametrize(
    "page",
    ["connect/elevenlabs.md", "connect/whatsapp.md", "connect/email.md", "connect/own-data.md", "connect/git.md"],
)
def test_a_channels_example_config_loads(page, tmp_path):
    agents = read_config(example(page, "toml", tmp_path / "config.toml")).agents
    assert "auto" not in {agent.publish for agent in agents}


@pytest.mark.parametrize(
    "page", ["operate/deployment.md", "operate/cost.md", "operate/data.md", "operate/mail.md", "concepts/suite.md"]
)
def test_a_piece_of_config_loads(page, world):
    config = world.config.read_text()
    world.config.write_text(config[config.index("[[agents]]") :] + blocks(page, "toml")[0])
    assert read_config(world.config).agents[0].name == "reception"


def test_the_caps_shown_are_the_defaults(world):
    shown = tomllib.loads(blocks("operate/cost.md", "toml")[0])["agents"]["caps"]
    assert shown == read_config(world.config).agents[0].caps.model_dump(exclude_none=True)


def test_the_stages_of_going_live_follow_each_other(world, cli, monkeypatch):
    export, watch, approve = map(commands, blocks("start/going-live.md", "sh"))
    monkeypatch.chdir(world.folder)
    world.customers(*ASKING, *ORDINARY)
    world.config.unlink()
    world.openai.on["doctor"] = lambda request: {"ready": True}
    assert [cli(*command).exit_code for command in (*export, watch[0])] == [0, 1, 0]
    for publish, stage in (("never", watch[1:]), ("approve", approve)):
        world.configure(publish)
        assert [command for command in stage if cli(*command).exit_code] == []
    assert len(world.diary) == 3 and world.is_unchanged


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_page_is_in_the_index():
    listed = {target for target, _ in links(INDEX)}
    assert [page for page in PAGES if page.resolve() not in listed] == [ROOT / "README.md", INDEX]


def test_every_command_is_in_the_reference():
    named = re.findall(r"`judge ([a-z]+)", (ROOT / "docs/reference/commands.md").read_text())
    assert set(named) == set(typer.main.get_command(app).commands)


@each_page
def test_commands_and_their_options_exist(page):
    inline = "\n".join(re.findall(r"`(judge [a-z][^`]*)`", page.read_text()))
    for words in commands("\n".join([inline, *blocks(page, "sh")])):
        command = typer.main.get_command(app).commands[words[0]]
        if words[1:] and words[1] in getattr(command, "commands", ()):
            command = command.commands[words[1]]
        known = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= known | {"--help"}, words


def test_the_example_case_is_imported(world, tmp_path):
    result = world.judge("cases", "import", example("concepts/suite.md", "json", tmp_path / "case.json"))
    assert result.stdout == "flight-not-hotel: added\n"
