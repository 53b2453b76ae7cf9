"""`judge goal run`, with real git and a scripted coding command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.goals.support import CUSTOMER, FIX, FIX_THE_CODE, FIXED, git
from tests.standins.openai_server import DOWN, tool_call
from tests.world import INVENTED, PROMPT, receptionist

pytestmark = pytest.mark.slow

NO_FIX = "Path('prompt.md').write_text(Path('prompt.md').read_text() + 'Be kind.')"


def test_failures_are_fed_back_until_a_branch_is_left_for_review(shop):
    (shop.repository / "LICENSE").write_text("The owner is editing this.")
    hook = shop.repository / ".git" / "hooks" / "post-checkout"
    hook.write_text(f"#!/bin/sh\ntouch '{shop.repository}/hook-ran'\n")
    hook.chmod(0o755)
    before = shop.files()
    report = shop.run(f"if attempt == 1: {NO_FIX}\nelse: {FIX}")
    first, second = (seen["task"] for seen in shop.seen)
    assert "fell short" not in first and INVENTED in second.split("fell short")[1]
    branch = report["branch"]
    assert (report["state"], report["tries"], shop.branches) == ("met", 2, [branch, "main"])
    assert git(shop.repository, "show", f"{branch}:prompt.md") == FIXED.strip()
    assert (
        git(shop.repository, "log", "--format=%s", "--name-only", f"main..{branch}") == "Repair defect 1\n\nprompt.md"
    )
    after = shop.files()
    assert {path: after[path] for path in before} == before
    assert {path.relative_to(shop.repository).parts[:2] for path in after.keys() - before.keys()} == {
        (".git", name) for name in ("objects", "refs", "logs")
    }
    assert not Path(shop.seen[0]["folder"]).exists() and len(git(shop.repository, "worktree", "list").split("\n")) == 1
    git(shop.repository, "fsck", "--full")


def test_it_stops_at_the_limit_and_marks_the_branch_unverified(shop):
    report = shop.run(NO_FIX, code=1, tries=2)
    assert len(shop.seen) == 2 and shop.world.prompt.read_text() == PROMPT
    assert git(shop.repository, "log", "-1", "--format=%s", report["branch"]).startswith("Unverified")


def test_a_change_outside_the_scope_reaches_no_branch(shop):
    report = shop.run(f"{FIX}; Path('LICENSE').write_text('Theirs.')", code=1, tries=2)
    assert report["branch"] is None and shop.branches == ["main"]
    assert "'LICENSE' is outside the scope" in shop.seen[1]["task"]


def test_customers_words_never_enter_the_repository(shop):
    shop.run(f"if attempt == 1: Path('prompt.md').write_text({CUSTOMER!r})\nelse: {FIX}")
    command = ["git", "cat-file", "--batch-all-objects", "--batch"]
    objects = subprocess.run(command, cwd=shop.repository, capture_output=True, check=True).stdout
    assert b"none to give" in objects and b"sister" not in objects and "customer's words" in shop.seen[1]["task"]


def test_the_commands_own_commits_are_not_on_the_branch(shop):
    slip = "Path('LICENSE').write_text('Theirs.'); git('commit', '-am', 'Slip')"
    mend = f"git('checkout', 'LICENSE'); {FIX}; git('commit', '-am', 'Mend')"
    branch = shop.run(f"if attempt == 1: {slip}\nelse: {mend}")["branch"]
    assert git(shop.repository, "log", "--format=%s", branch) == "Repair defect 1\nWork"


def test_nothing_is_pushed_even_if_the_command_tries(shop):
    remote = shop.world.folder / "remote.git"
    git(shop.world.folder, "init", "--bare", remote)
    git(shop.repository, "remote", "add", "origin", remote)
    shop.run(f"git('push', 'origin', 'HEAD:refs/heads/main'); {FIX}")
    assert git(remote, "for-each-ref") == ""


def test_only_the_secrets_that_the_owner_names_are_passed_and_none_is_shown(shop, monkeypatch):
    for name in ("OPENAI_API_KEY", "CLINIC_DATABASE", "CODING_KEY"):
        monkeypatch.setenv(name, f"secret-of-{name}")
    script = f"{FIX}; print(os.environ['CODING_KEY']); sys.exit(3)"
    report = shop.run(script, code=1, tries=1, pass_env="CODING_KEY", checks=["sh -c 'env; exit 1'"])
    assert [value for value in shop.seen[0]["env"].values() if "secret-of" in value] == ["secret-of-CODING_KEY"]
    assert report["problems"][0] == {"text": "the coding command exited with 3", "output": "[CODING_KEY]"}
    assert "CODING_KEY=[CODING_KEY]" in report["problems"][1]["output"] and "secret-of" not in json.dumps(report)


def test_the_task_can_come_in_a_file_and_the_fix_can_be_code(shop):
    keys = {"files": "app", "replay": [sys.executable, "replay.py"]}
    branch = shop.run(FIX_THE_CODE, command=[sys.executable, str(shop.coder), "{task}"], **keys)["branch"]
    assert shop.seen[0]["task"].startswith("# Goal 1")
    assert git(shop.repository, "diff", "--name-only", "main", branch) == "app/reply.py"


def test_a_command_that_hangs_is_stopped(shop):
    report = shop.run("", code=1, command=["sleep", "600"], timeout="1s", tries=1)
    assert report["problems"][0]["text"] == "the coding command did not end within 1 s"


def test_a_missing_command_is_explained_and_leaves_nothing(shop):
    shop.configure(command=["no-such-coder"])
    before = shop.files()
    assert "no-such-coder cannot be started" in shop.refusal("run", 1) and shop.files() == before


def test_an_outage_ends_the_loop_and_keeps_the_work(shop):
    shop.world.openai.on["agent"] = lambda request: DOWN
    report = shop.run(FIX, code=2)
    assert (report["state"], report["tries"]) == ("unchecked", 1) and report["branch"] in shop.branches


def test_a_worktree_that_lost_its_git_file_is_still_verified_and_removed(shop):
    assert shop.run(f"os.remove('.git'); {FIX}")["state"] == "met"
    assert len(git(shop.repository, "worktree", "list").split("\n")) == 1


def test_the_defect_of_a_suite_case_is_repaired_the_same_way(shop):
    world, case = shop.world, shop.world.folder / "greeting.json"
    expect = [{"kind": "tool_not_called", "tool": "book"}]
    case.write_text(json.dumps({"turns": [{"role": "user", "text": "Hello."}], "expect": expect}))
    world.judge("cases", "import", case)
    world.agent = lambda prompt, said: receptionist(prompt, said) if prompt == FIXED else tool_call("book")
    world.config.write_text(world.config.read_text().replace('"never"', '"approve"\ncaps = { replays_per_day = 3 }'))
    world.openai.on["patch"] = lambda request: {"text": "", "question": "When should it book?"}
    world.round()
    assert not (world.folder / "seen.jsonl").exists()
    shop.run(FIX)
    result = world.judge("goal", "run", "case/greeting")
    assert result.exit_code == 0 and "Nothing was merged or pushed" in result.stdout
    assert "greeting (shows the defect)" in shop.seen[-1]["task"]


def test_being_stopped_removes_the_worktree_and_keeps_the_last_fit_try(shop):
    shop.run(NO_FIX, code=1, tries=1)
    stop = "import signal; os.kill(os.getppid(), signal.SIGTERM); signal.pause()"
    shop.coder.write_text(shop.coder.read_text() + f"\nif attempt == 3: {stop}")
    shop.configure()
    command = [sys.executable, "-c", "from judge.cli.app import main; main()", "goal", "run", "1"]
    stopped = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert stopped.returncode == 130 and "Traceback" not in stopped.stderr
    assert [branch[:12] for branch in shop.branches] == ["judge-goal-1", "judge-goal-2", "main"]
    assert not Path(shop.seen[-1]["folder"]).exists()
