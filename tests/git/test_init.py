"""`judge init` offers the prompts that it finds in git, and a token that is set for other reasons does no harm."""

import re
import tomllib

import pytest

from connectors.git.finding import REPOSITORIES, looks_like_a_prompt
from judge.clock import now
from judge.config import read_config
from judge.kinds.kind import Context
from tests.standins.github_server import FILE, TOKEN, git
from tests.standins.loopback import Response

slow = pytest.mark.slow


@pytest.fixture
def init(cli, github, tmp_path, monkeypatch):
    """Gives the result, the agent, and the platforms that are offered. Each of those loads once it is uncommented."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_API_URL", github.address)

    def run(*options):
        result = cli("init", "--config", config := tmp_path / "config.toml", *options)
        assert result.exit_code == 0, result.stderr
        text = config.read_text()
        assert TOKEN not in text + result.stdout + result.stderr
        lines = re.findall(r"^# (platform = .*)", text.partition("Found in git")[2], re.MULTILINE)
        for line in lines:
            (taken := tmp_path / "taken.toml").write_text(re.sub(r"(?m)^platform = .*", "", text) + line)
            assert not read_config(taken).agents[0].platform.mistake()
        return result, tomllib.loads(text)["agents"][0], [tomllib.loads(line)["platform"] for line in lines]

    return run


@pytest.mark.parametrize(
    ("path", "is_one"),
    [
        *((path, True) for path in ("prompt.md", "app/SystemPrompt.TXT", "prompts/it/desk.j2", "bot/system.md")),
        *((path, False) for path in ("prompts.py", "prompts/README.md", ".github/prompts/review.prompt.md")),
        *((path, False) for path in ("tests/prompt.md", "docs/prompts.md", "promptly.md", "ecosystem.md")),
    ],
)
def test_a_prompt_is_known_by_its_name(path, is_one):
    assert looks_like_a_prompt(path) == is_one


@pytest.mark.parametrize("is_an_app", [False, pytest.param(True, marks=slow)])
def test_a_tokens_prompts_are_offered_in_few_requests_and_none_is_taken_unasked(init, github, is_an_app):
    github.is_an_app = is_an_app
    github.others = {"acme/empty": 409, "acme/closed": 403, "acme/bot": ['prompts/"a".txt', "prompts/b\nc.md"]}
    github.others |= {f"acme/site{number}": ["README.md"] for number in range(200)}
    result, agent, offered = init()
    assert [one["file"] for one in offered] == [FILE, 'prompts/"a".txt'] and offered[0]["repository"] == github.url
    assert FILE in result.stdout and "platform" not in agent and len(github.asked) <= REPOSITORIES + 2


@slow
def test_the_only_prompt_is_taken_once_its_model_is_named(init, github, tmp_path):
    _, agent, offered = init("--agent-model", "ours")
    assert (agent["platform"]["file"], agent["platform"]["model"], offered) == (FILE, "ours", [])
    with read_config(tmp_path / "config.toml").agents[0].platform.open(Context("agent", now)) as platform:
        assert platform.read() == github.repository.read()


@slow
@pytest.mark.parametrize("answer", [Response(401), Response(403), Response(500), Response(hang_up=True), Response()])
def test_a_token_that_fails_costs_two_requests_at_most_and_changes_nothing(init, github, tmp_path, monkeypatch, answer):
    asked = []
    github.route = lambda *request: asked.append(request) or answer
    init()
    written = (tmp_path / "config.toml").read_text()
    (tmp_path / "config.toml").unlink()
    monkeypatch.delenv("GITHUB_TOKEN")
    init()
    assert (tmp_path / "config.toml").read_text() == written and 1 <= len(asked) <= 2


@slow
@pytest.mark.parametrize(
    ("remote", "keys"),
    [
        (f"https://me:{TOKEN}@github.com/acme/agent.git", {"repository": "https://github.com/acme/agent.git"}),
        ("git@git.example.com:acme/agent.git", {"via": "commit", "branch": "live", "file": FILE}),
        (None, {"kind": "prompt-file", "path": f"checkout/{FILE}"}),
    ],
)
def test_a_checkouts_prompt_is_offered_with_no_request(init, github, monkeypatch, remote, keys):
    checkout = github.repository.checkout
    if remote:
        git(checkout, "remote", "add", "origin", remote)
        git(checkout, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/live")
    monkeypatch.chdir(checkout / "app")
    [offer] = init()[2]
    assert keys.items() <= offer.items() and not github.asked


@slow
def test_a_named_prompt_stays_a_file_and_its_repository_is_offered(init, github):
    git(github.repository.checkout, "remote", "add", "origin", "git@github.com:acme/agent.git")
    _, agent, [offer] = init("--prompt", github.repository.checkout / FILE, "--agent-model", "m")
    assert (agent["platform"]["kind"], offer["kind"], offer["model"], github.asked) == ("prompt-file", "git", "m", [])
