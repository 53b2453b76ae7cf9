"""The connector, with real git over HTTP."""

import subprocess
from contextlib import contextmanager

import pytest

from connectors.git.clone import Clone
from connectors.protocols import ConnectorError, Note
from judge.kinds.git import GitSettings
from judge.kinds.kind import Context
from tests.standins.github_server import FILE, TOKEN, git
from tests.standins.loopback import Response
from tests.world import PROMPT

pytestmark = pytest.mark.slow
PATCHED, NOTE = PROMPT + "Never guess.\n", Note("one", "Patch", "Proved.")


@pytest.fixture
def opened(github, tmp_path):
    @contextmanager
    def opened(**keys):
        table = {"kind": "git", "repository": github.url, "file": FILE, "model": "m", "github_url": github.address}
        with GitSettings.model_validate(table | keys).open(Context("a", None, folder=tmp_path / "data")) as platform:
            yield platform

    return opened


def test_a_commit_changes_one_file_and_keeps_its_mode_mark_and_line_ends(github, opened):
    repository = github.repository
    (repository.checkout / FILE).chmod(0o755)
    repository.commit(b"\xef\xbb\xbfOne.\r\nTwo.")
    with opened(via="commit") as platform:
        assert platform.write_with_note(platform.read() + "\nThree.", NOTE) is None
        history = [(one.author, one.reason) for one in platform.revisions()]
    assert repository.read() == "\ufeffOne.\r\nTwo.\r\nThree."
    (change,) = git(repository.bare, "diff-tree", "-r", "main^", "main").splitlines()
    assert change.startswith(":100755 100755") and change.endswith(FILE)
    assert history[:2] == [("Boundary Judge", "Patch"), ("Owner", "Edit")] and not github.pulls


@pytest.mark.parametrize("file", [FILE, "README.md"])
def test_a_commit_that_gets_in_first_is_never_overwritten(github, opened, monkeypatch, file):
    push = Clone.push

    def overtaken(*arguments):
        monkeypatch.setattr(Clone, "push", push)
        github.repository.commit("Theirs.", file)
        push(*arguments)

    git(github.repository.bare, "config", "receive.denyNonFastForwards", "false")
    monkeypatch.setattr(Clone, "push", overtaken)
    with opened(via="commit") as platform:
        platform.read()
        if file == FILE:
            with pytest.raises(ConnectorError, match="just been changed"):
                platform.write_with_note(PATCHED, NOTE)
        else:
            platform.write_with_note(PATCHED, NOTE)
            assert github.repository.read() == PATCHED
    assert github.repository.read(file=file) == "Theirs."


def test_the_token_is_in_no_argument_file_or_error_and_no_hook_runs(github, opened, tmp_path, monkeypatch):
    hooks, commands, run = tmp_path / "hooks", [], subprocess.run
    hooks.mkdir()
    for name in ("pre-push", "reference-transaction"):
        (hooks / name).write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
        (hooks / name).chmod(0o755)
    (tmp_path / ".gitconfig").write_text(f"[core]\nhooksPath = {hooks}\n[credential]\nhelper = store\n")
    monkeypatch.setattr(subprocess, "run", lambda command, **more: commands.append(command) or run(command, **more))
    with opened() as platform:
        assert platform.write_with_note(PATCHED, NOTE).state == "open"
        github.may_write.remove("contents")
        with pytest.raises(ConnectorError, match=r"not granted to \[token\] \(Basic \[token\]\).*GITHUB_TOKEN"):
            platform.write_with_note(PATCHED, Note("two", "Patch", ""))
    assert TOKEN not in str(commands) and not (tmp_path / "ran").exists()
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]


def test_githubs_token_goes_to_another_host_only_if_it_is_named(opened):
    with opened(via="commit", github_url=None) as platform, pytest.raises(ConnectorError, match="git fetch failed"):
        platform.read()
    with opened(via="commit", github_url=None, token_env="GITHUB_TOKEN") as platform:
        assert platform.read() == PROMPT


@pytest.mark.parametrize("arrived", [False, True])
def test_a_request_whose_answer_was_lost_is_opened_once(github, opened, tmp_path, arrived):
    route = github.route

    def lossy(method, *rest):
        answer = route(method, *rest) if method == "GET" or arrived else None
        return answer if method == "GET" else Response(hang_up=True)

    github.route = lossy
    with opened() as platform, pytest.raises(ConnectorError):
        platform.write_with_note(PATCHED, NOTE)
    github.route = route
    github.repository.commit("Unrelated.", "README.md")
    (next((tmp_path / "data").glob("clones/*")) / "refs/heads/live.lock").touch()
    with opened() as platform:
        assert platform.read() == PROMPT and platform.write_with_note(PATCHED, NOTE) == platform.request(NOTE.key)
    assert len(github.pulls) == 1 and len(github.repository.branches) == 2


def test_a_request_that_the_list_did_not_show_yet_is_found_after_a_422(github, opened):
    with opened() as platform:
        first, route, stale = platform.write_with_note(PATCHED, NOTE), github.route, [Response(200, [])]
        github.route = lambda *request: stale.pop() if stale else route(*request)
        assert platform.write_with_note(PATCHED, NOTE) == first and len(github.pulls) == 1


def test_a_branch_that_someone_else_changed_is_not_offered_as_proved(github, opened):
    with opened() as platform:
        platform.write_with_note(PATCHED, NOTE)
        github.repository.commit("Theirs.", "README.md", github.pulls.pop()["head"]["ref"])
        with pytest.raises(ConnectorError, match="delete it"):
            platform.write_with_note(PATCHED, NOTE)


def test_a_merge_is_found_on_a_later_page_and_only_counts_on_the_live_branch(github, opened):
    with opened() as platform:
        platform.write_with_note(PATCHED, NOTE)
        (pull,) = github.pulls
        github.pulls += [pull | {"number": number, "state": "closed"} for number in range(2, 130)]
        github.merge(pull, "squash")
        assert (platform.request("one").state, platform.request("one").accepted) == ("accepted", PATCHED)
        pull["base"] = {"ref": "staging"}
        assert platform.request("one").state == "declined"


def test_a_spent_rate_limit_is_not_blamed_on_the_token(github, opened):
    github.rate_limited = True
    with opened() as platform, pytest.raises(ConnectorError, match="rate limit is spent"):
        platform.write_with_note(PATCHED, NOTE)
    assert list(github.repository.branches) == ["main"]


def test_a_note_mentions_nobody_and_closes_nothing(github, opened):
    active = ["@dana", "#12", "GH-12", "https://", "<img", "[skip ci]"]
    with opened() as platform:
        platform.write_with_note(PATCHED, Note("one", " ".join(active), "fixes " + " ".join(active)))
    (pull,) = github.pulls
    public = pull["title"] + pull["body"] + git(github.repository.bare, "log", "-1", pull["head"]["ref"])
    assert "dana" in public and not [word for word in active if word in public]


@pytest.mark.parametrize(("lacks", "said"), [(None, None), ("contents", "git push"), ("pull requests", "403 to POST")])
def test_trying_a_write_finds_what_the_token_lacks_and_changes_nothing(github, opened, lacks, said):
    github.may_write.discard(lacks)
    before = github.repository.branches
    with opened() as platform:
        obstacle = platform.write_obstacle()
    assert said in obstacle if lacks else obstacle is None
    assert (github.repository.branches, github.pulls) == (before, [])


def test_a_working_copy_is_never_pushed_to(github, opened):
    checkout = github.repository.checkout
    git(checkout, "config", "receive.denyCurrentBranch", "updateInstead")
    with opened(repository=str(checkout), via="commit") as platform, pytest.raises(ConnectorError, match="working"):
        platform.write(PATCHED)
    assert (checkout / FILE).read_text() == PROMPT


def test_what_is_no_prompt_is_named(github, opened):
    (github.repository.checkout / "link.md").symlink_to(FILE)
    github.repository.commit("è".encode("latin-1"), "old.md")
    wrong = {"gone.md": "there is no", "link.md": "a link", "app": "a folder", "old.md": "UTF-8"}
    for keys, said in [*(({"file": file}, said) for file, said in wrong.items()), ({"branch": "trunk"}, "`branch`")]:
        with opened(**keys) as platform, pytest.raises(ConnectorError, match=said):
            platform.read()


def test_a_push_that_gets_in_before_a_branch_is_deleted_is_kept(github, opened, monkeypatch):
    delete = Clone.delete

    def late(clone, branch, commit):
        github.repository.commit("Mine.", "README.md", branch)
        delete(clone, branch, commit)

    monkeypatch.setattr(Clone, "delete", late)
    with opened() as platform:
        platform.write_with_note(PATCHED, NOTE)
        platform.tidy(NOTE.key)
        github.pulls[0]["state"] = "closed"
        with pytest.raises(ConnectorError, match="push failed"):
            platform.tidy(NOTE.key)
    assert github.repository.read(github.pulls[0]["head"]["ref"], "README.md") == "Mine."
