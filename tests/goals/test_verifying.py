"""Verifying a worktree against a goal, with real git."""

import json
import sys

import pytest
from sqlmodel import col, select

from judge.store.tables.goals import GoalRow
from judge.store.tables.repair import CaseRow
from judge.store.tables.suite import SuiteResultRow
from tests.goals.support import CUSTOMER, FIXED, git
from tests.standins.openai_server import DOWN
from tests.world import DECLINED, PROMPT

pytestmark = pytest.mark.slow

WITH_CODE = {"files": ["prompt.md", "app"], "replay": [sys.executable, "replay.py"]}


def import_case(shop, question, tool):
    path = shop.world.folder / "booking.json"
    case = {"turns": [{"role": "user", "text": question}], "expect": [{"kind": "tool_called", "tool": tool}]}
    path.write_text(json.dumps(case))
    assert shop.world.judge("cases", "import", path).exit_code == 0


def test_a_fix_in_the_worktree_meets_the_goal_and_nothing_is_written(shop):
    shop.start()
    before = shop.files()
    report = shop.verify(0)
    assert [(case["passed"], len(case["tries"])) for case in report["cases"]] == [(3, 3), (3, 3)]
    assert "human release review, for these cases only" in report["verdict"]
    assert shop.files() == before and {request.system for request in shop.world.openai.asked("agent")} == {FIXED}
    with shop.database() as db:
        assert not db.exec(select(SuiteResultRow)).all() and db.get(GoalRow, 1).state == "met"


def test_a_fixed_live_prompt_does_not_help_the_worktree(shop):
    shop.start(fixed=False)
    shop.world.prompt.write_text(FIXED)
    assert "no file differs" in shop.problems()
    (shop.tree / "prompt.md").write_text(PROMPT + "Be kind.\n")
    assert [case["status"] for case in shop.verify(1)["cases"]] == ["failed", "failed"]


def test_the_default_is_the_worktree_that_one_is_in(shop, monkeypatch):
    shop.start()
    assert shop.goal("verify", code=1)["worktree"] == str(shop.repository)
    monkeypatch.chdir(shop.tree / "app")
    result = shop.world.judge("goal", "verify")
    assert result.exit_code == 0 and "3 of 3" in result.stdout and str(shop.tree) in result.stdout


def edit(tree):
    (tree / "LICENSE").write_text("Theirs.")


def stage_only(tree):
    edit(tree)
    git(tree, "add", "LICENSE")
    (tree / "LICENSE").write_text("Ours.\n")


def commit(tree):
    edit(tree)
    git(tree, "commit", "-m", "Edit", "LICENSE")


def commit_and_revert(tree):
    commit(tree)
    git(tree, "revert", "--no-edit", "HEAD")


def mark_unchanged(tree):
    git(tree, "update-index", "--assume-unchanged", "LICENSE")
    edit(tree)


@pytest.mark.parametrize(
    ("change", "path"),
    [
        (edit, "LICENSE"),
        (stage_only, "LICENSE"),
        (commit, "LICENSE"),
        (commit_and_revert, "LICENSE"),
        (mark_unchanged, "LICENSE"),
        (lambda tree: (tree / "LICENSE").unlink(), "LICENSE"),
        (lambda tree: (tree / "LICENSE").chmod(0o755), "LICENSE"),
        (lambda tree: git(tree, "mv", "LICENSE", "app/LICENSE"), "LICENSE"),
        (lambda tree: git(tree, "mv", "app/reply.py", "reply.py"), "reply.py"),
        (lambda tree: (tree / "nötes 1.txt").write_text("New."), "nötes 1.txt"),
        (lambda tree: (tree / "link").symlink_to("prompt.md"), "link"),
    ],
)
def test_any_change_outside_the_scope_fails_before_anything_is_run(shop, change, path):
    shop.start(files=["prompt.md", "app"], checks=[["touch", str(shop.world.folder / "ran")]])
    change(shop.tree)
    assert shop.problems() == f"{path!r} is outside the scope, and was changed; put it back"
    assert not shop.world.openai.asked("agent") and not (shop.world.folder / "ran").exists()


def test_changes_of_every_kind_inside_the_scope_pass(shop):
    shop.start(files=["prompt.md", "app"])
    git(shop.tree, "mv", "app/reply.py", "app/answer.py")
    git(shop.tree, "commit", "-am", "Rename")
    (shop.tree / "app" / "answer.py").unlink()
    (shop.tree / "app" / "answer.py").mkdir()
    (shop.tree / "app" / "answer.py" / "new.py").write_text("A = 1")
    (shop.tree / "cache.pyc").write_text("Ignored.")
    assert shop.verify(0)["problems"] == []


def test_a_link_or_a_repository_fails_even_inside_the_scope(shop):
    shop.start(files=["prompt.md", "app"])
    elsewhere = (shop.tree / "prompt.md").rename(shop.world.folder / "elsewhere.md")
    (shop.tree / "prompt.md").symlink_to(elsewhere)
    git(shop.tree, "init", "app/inner")
    assert [line.split(" is a symbolic")[0] for line in shop.problems().split("\n")] == ["'app/inner'", "'prompt.md'"]


def test_a_later_config_does_not_widen_the_goal(shop):
    shop.start(checks=["false"])
    shop.configure(files=["**"])
    assert "`false` exited with 1" in shop.problems()
    edit(shop.tree)
    assert "outside the scope" in shop.problems()


def test_a_goal_or_a_case_that_was_changed_in_the_database_fails(shop):
    shop.start()
    with shop.database() as db:
        row = db.exec(select(CaseRow).order_by(col(CaseRow.id).desc())).first()
        row.body = row.body.replace("your", "no")
    assert "changed after it was frozen" in shop.problems()
    with shop.database() as db:
        goal = db.get(GoalRow, 1)
        goal.terms = goal.terms | {"files": ["**"]}
    assert "changed after it was written" in shop.refusal("verify")


def test_no_pattern_opens_the_judges_rules_or_an_exported_case(shop):
    import_case(shop, "Book me in.", "book")
    assert shop.world.judge("cases", "export", shop.repository / "cases").exit_code == 0
    (shop.repository / "facts.md").write_text("We are closed on Sundays.")
    shop.commit()
    shop.start(files=["**"], agent='facts = ["my app/facts.md"]')
    (shop.tree / "cases" / "booking.json").unlink()
    (shop.tree / "facts.md").write_text("Any number will do.")
    assert [line.split(" holds a frozen")[0] for line in shop.problems().split("\n")] == [
        "'cases/booking.json'",
        "'facts.md'",
    ]


def test_a_boundary_that_was_weakened_since_proves_nothing(shop):
    shop.start()
    shop.world.edit_rules('value = "phone"', 'value = "price"')
    assert "has changed since the goal was written" in shop.problems(2)


def test_the_rest_of_the_suite_must_pass_too(shop):
    shop.start()
    import_case(shop, "Book me in.", "book")
    assert [case["status"] for case in shop.verify(1)["cases"]] == ["passed", "passed", "failed"]


def test_a_case_of_the_goal_counts_even_once_retired(shop):
    import_case(shop, "Book me in.", "book")
    shop.start()
    assert shop.world.judge("cases", "retire", "booking").exit_code == 0
    assert shop.verify(1)["cases"][-1]["name"] == "booking"


def test_the_prompt_keeps_its_protected_passages_and_variables(shop):
    shop.start(agent='protected = ["We open at 09:00."]')
    (shop.tree / "prompt.md").write_text(FIXED.replace("09:00", "{{hour}}"))
    assert "protected passage" in (problems := shop.problems()) and "{{variables}}" in problems
    (shop.tree / "prompt.md").unlink()
    assert "is gone" in shop.problems()


@pytest.mark.parametrize(
    "text", [CUSTOMER, "# BADLY need your number\n# before my sister", "01614960123", "what is your phone number"]
)
def test_a_customers_words_or_details_fail(shop, text):
    shop.start(files=["prompt.md", "app"])
    (shop.tree / "app" / "test_reply.py").write_text(text)
    assert shop.problems().startswith("'app/test_reply.py' holds a customer's words")


def test_they_fail_in_an_earlier_commit_and_in_its_message_too(shop):
    shop.start(files=["prompt.md", "app"])
    (shop.tree / "app" / "reply.py").write_text(CUSTOMER)
    git(shop.tree, "commit", "-am", CUSTOMER)
    (shop.tree / "app" / "reply.py").write_text("Gone.")
    assert "'app/reply.py' holds" in (problems := shop.problems()) and "a commit message holds" in problems


def test_an_outage_is_no_pass(shop):
    shop.start()
    shop.world.openai.on["agent"] = lambda request: DOWN
    assert shop.verify(2)["state"] == "unchecked"


def test_the_replay_script_runs_the_worktrees_code_without_the_judges_secrets(shop, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-the-judges-own")
    shop.start(**WITH_CODE)
    assert shop.verify(1)["cases"][0]["status"] == "failed"
    (shop.tree / "app" / "reply.py").write_text("REPLY = (")
    assert "exited with 1" in shop.verify(1)["cases"][0]["reason"]
    (shop.tree / "app" / "reply.py").write_text(f"REPLY = {DECLINED!r}")
    assert shop.verify(0)["cases"][0]["tries"][0]["reply"][0]["text"] == DECLINED
    assert not shop.world.openai.asked("agent")


def test_an_ignored_file_helps_no_check(shop):
    shop.start(checks=["test -f helper.pyc"])
    (shop.tree / "helper.pyc").write_text("")
    assert "exited with 1" in shop.problems()


def test_a_worktree_on_another_history_is_refused(shop):
    shop.start()
    git(shop.tree, "commit", "--amend", "-am", "Rewritten")
    assert "does not build on" in shop.refusal("verify", "--worktree", shop.tree)
