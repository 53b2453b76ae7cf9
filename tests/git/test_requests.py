"""Whole rounds for an agent whose fixes are pull requests."""

import os
import re
import shutil
import signal
from copy import deepcopy
from datetime import timedelta

import pytest

from judge import round as rounds
from judge.repair import publish
from judge.store import queries
from judge.store.database import open_store
from tests.faults.test_kills import dying_at
from tests.loop.test_candidates import patch
from tests.standins.github_server import FILE, git
from tests.standins.loopback import Response
from tests.web.conftest import api, serve  # noqa: F401
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, PROMPT

FIXED = PROMPT + INSTEAD + "\n"
slow = pytest.mark.slow


@pytest.fixture
def team(world, github):
    """Its prompt is in git, and `deploy` copies that to the running agent."""

    def configure(publish="auto", keys=""):
        table = f'kind = "git", repository = "{github.repository.bare}", file = "{FILE}", model = "agent"'
        table += f', github_url = "{github.address}", base_url = "{world.openai.url}"{keys}'
        world.configure(publish, platform=False, agent=f"platform = {{ {table} }}\n")

    world.use_git, world.deploy = configure, lambda: world.prompt.write_text(github.repository.read())
    configure()
    return world


@pytest.fixture
def pull(team, github):
    assert not team.first_round().problems
    (pull,) = github.pulls
    return pull


def pending(team):
    return [one["url"] for one in team.report("status")["agents"][0]["pending"]]


def test_a_fix_waits_as_one_request_and_counts_from_its_merge(team, github, pull):
    link = pull["html_url"]
    assert github.repository.read() == PROMPT and github.repository.read(pull["head"]["ref"]) == FIXED
    github.repository.commit("Unrelated.", "README.md")
    team.customers(*ASKING)
    assert not team.round(48).published and github.pulls == github.open_pulls == [pull]
    assert (team.defect["state"], pending(team), len(team.diary)) == ("waiting", [link], 1)
    assert link in team.judge("status").stdout
    assert len([mail for mail in team.mails if link in mail.get_body(("plain",)).get_content()]) == 1

    github.merge(pull, at=(merged := team.now + timedelta(minutes=10)))
    team.deploy()
    team.customers(*ASKING)
    assert team.round().published == ["invented-phone-number"]
    entry = max(team.diary, key=lambda entry: entry["version"])
    assert entry["author"] == "the judge" and entry["at"].startswith(f"{merged:%Y-%m-%dT%H:%M:%S}")
    assert (team.defect["greens"], pending(team)) == (1, []) and "published a fix" in team.subjects[-1]
    assert list(github.repository.branches) == ["main"]


@slow
def test_a_request_that_waits_gets_one_reminder(team, github, pull):
    counts = []
    for hours in (48, 48, 96):
        team.round(hours)
        counts.append(sum("still waits to be merged" in subject for subject in team.subjects))
    assert counts == [0, 1, 1] and pull["html_url"] in team.mails[-1].get_body(("plain",)).get_content()


@slow
@pytest.mark.parametrize("then", ["nothing", "a commit", "an amendment", "a request into it", "a refusal"])
def test_a_closed_requests_branch_is_deleted_only_if_it_is_the_judges_alone(team, github, pull, then):
    team.openai.on["patch"] = lambda request: patch("Say you have none to give.")
    branch, bare = pull["head"]["ref"], github.repository.bare
    pull["state"] = "closed"
    if then in ("a commit", "an amendment"):
        github.repository.commit("Mine.", "README.md", branch)
    if then == "an amendment":
        message = git(bare, "log", "-1", "--format=format:%B", f"{branch}^")
        git(
            bare,
            "branch",
            "-f",
            branch,
            git(bare, "commit-tree", "-p", "main", "-m", message, f"{branch}^{{tree}}").strip(),
        )
    elif then == "a request into it":
        ends = {"head": {"ref": "mine", "label": "acme:mine"}, "base": pull["head"]}
        github.pulls.append(pull | ends | {"number": 2, "state": "open"})
    elif then == "a refusal":
        git(bare, "config", "receive.denyDeletes", "true")
    problems = team.round().problems
    assert (branch in github.repository.branches, pending(team)) == (then != "nothing", [])
    assert ["not deleted" in problem for problem in problems] == [True] * (then == "a refusal")


@slow
def test_its_text_is_the_proof_and_has_no_word_of_a_conversation(team, github, pull):
    public = pull["title"] + pull["body"] + git(github.repository.bare, "log", "-1", pull["head"]["ref"])
    verdict = team.defect["last_verdict"]
    assert "Proved" in pull["body"] and "Before: {failed} of {of} replays".format(**verdict["before"]) in pull["body"]
    assert not [said for said in (*ASKING, *ORDINARY, INVENTED, "7946", "@aurora") if said in public]


@slow
@pytest.mark.parametrize("how", ["squash", "rebase"])
def test_a_squash_or_a_rebase_is_a_merge(team, github, pull, how):
    github.repository.commit("Unrelated.", "README.md")
    github.merge(pull, how)
    assert team.round().published == ["invented-phone-number"] and len(github.pulls) == 1


@slow
@pytest.mark.parametrize("edited", [PROMPT + "You have none to give, if asked for a number.\n", FIXED + "Be kind.\n"])
def test_a_reviewers_edit_counts_as_the_fix_and_is_not_called_tested(team, github, pull, edited):
    github.repository.commit(edited, branch=pull["head"]["ref"])
    team.round()
    github.merge(pull, "squash")
    team.deploy()
    team.customers(*ASKING)
    assert not team.round().published and "with edits" in team.subjects[-1]
    assert (team.defect["greens"], len(github.pulls), len(team.diary)) == (1, 1, 2)


@slow
@pytest.mark.parametrize("reverted", [False, True])
def test_a_request_that_is_closed_or_reverted_is_a_rejection(team, github, pull, reverted):
    team.openai.on["patch"] = lambda request: patch("Say you have none to give.")
    if reverted:
        github.merge(pull)
        github.repository.commit(PROMPT)
    pull["state"] = "closed"
    team.customers(*ASKING)
    team.round(), team.round()
    assert (len(github.pulls), pending(team), len(team.diary)) == (1, [], 1)
    assert team.decisions and not any(INSTEAD in (one["diff"] or "") for one in team.decisions)


@slow
def test_a_request_that_is_reopened_and_merged_is_the_fix_after_all(team, github, pull):
    team.openai.on["patch"] = lambda request: patch("Say you have none to give.")
    pull["state"] = "closed"
    assert team.round().waiting == 1
    github.restore_branch(pull)
    github.merge(pull)
    team.deploy()
    for greens in (1, 2):
        team.customers(*ASKING)
        assert (team.round().waiting, team.defect["greens"]) == (0, greens)
    assert len(github.pulls) == 1 and any("the judge's patch" in entry["reason"] for entry in team.diary)


@slow
def test_a_patch_copied_in_by_hand_is_the_fix_though_its_request_is_closed(team, github, pull):
    github.repository.commit(FIXED)
    pull["state"] = "closed"
    team.deploy()
    team.customers(*ASKING)
    team.round()
    assert (team.defect["greens"], team.decisions, len(github.pulls)) == (1, [], 1)


@slow
def test_a_changed_prompt_closes_the_request_and_is_tested_again(team, github, pull):
    github.repository.commit("Be kind.\n" + PROMPT)
    team.round()
    (second,) = github.open_pulls
    assert "the prompt has changed" in pull["body"] and pending(team) == [second["html_url"]]
    assert github.repository.read(second["head"]["ref"]) == "Be kind.\n" + FIXED
    assert github.repository.branches.keys() == {"main", second["head"]["ref"]}
    assert any(request.system.startswith("Be kind.\n" + FIXED.strip()) for request in team.openai.requests)


@slow
def test_a_merge_on_top_of_an_untested_edit_is_not_called_tested(team, github, pull):
    github.repository.commit("Be kind.\n" + PROMPT)
    github.merge(pull)
    assert not team.round().published and "with edits" in team.subjects[-1] and len(github.pulls) == 1


@slow
def test_a_patch_that_passes_again_under_another_rule_keeps_its_request(team, github, pull):
    team.edit_rules("call you back", "ring you back")
    mails = len(team.mails)
    team.round()
    assert (github.pulls, github.open_pulls, len(team.mails)) == ([pull], [pull], mails)
    github.merge(pull)
    assert team.round().published


@slow
@pytest.mark.parametrize("change", ["never", "no rule"])
def test_a_request_that_is_no_longer_wanted_is_closed(team, github, pull, change):
    team.use_git("never") if change == "never" else team.edit_rules('"invented-phone-number"', '"other"\nfix = "owner"')
    team.round()
    assert (len(github.pulls), github.open_pulls, pending(team)) == (1, [], [])


@slow
def test_a_merge_during_an_outage_of_the_api_is_published_afterwards(team, github, pull):
    github.merge(pull)
    github.rate_limited = True
    team.customers(*ORDINARY)
    down = team.round()
    assert down.checked == len(ORDINARY) and "rate limit" in str(down.problems)
    github.rate_limited = False
    assert team.round().published and len(team.diary) == 2 and len(github.pulls) == 1


@slow
def test_an_approval_and_a_restore_open_requests_and_claim_nothing(team, github):
    team.use_git("approve")
    team.first_round()
    assert not github.pulls
    said = team.judge("approve", "1").stdout
    assert github.pulls[0]["html_url"] in said and "Published" not in said
    github.merge(github.pulls[0])
    team.round()
    for _ in range(2):
        said = team.judge("restore", "1", "--by", "Dana").stdout
    (back,) = github.open_pulls
    assert back["html_url"] in said and "Dana" not in str(back) and github.repository.read() == FIXED
    assert pending(team) == [back["html_url"]] and len(team.diary) == 2
    github.merge(back)
    team.round()
    entry = max(team.diary, key=lambda entry: entry["version"])
    assert (entry["author"], entry["reason"], entry["prompt"]) == ("Dana", "restored to version 1", PROMPT)


@slow
def test_the_api_and_the_pages_give_the_link(team, github, request):
    team.use_git("approve")
    team.first_round()
    client = request.getfixturevalue("api")
    done, link = client.post("/api/decisions/1/approve").json(), github.pulls[0]["html_url"]
    assert (done["done"], done["url"], client.get("/api/defects/1").json()["state"]) == ("requested", link, "pending")
    assert all(f'href="{link}"' in client.get(page).text for page in ("/", "/defects/1", "/attempts/1"))
    github.merge(github.pulls[0])
    team.round()
    page = client.post("/diary/1/restore", follow_redirects=True).text
    assert "A request is open" in page and "Restored" not in page and github.pulls[1]["html_url"] in page


@slow
def test_a_restore_that_an_edit_overtakes_is_closed_and_told(team, github, pull):
    github.merge(pull)
    team.round()
    team.judge("restore", "1")
    github.repository.commit("Be kind.\n" + FIXED)
    team.round()
    assert not github.open_pulls and "not restored" in team.subjects[-1]


@slow
def test_a_commit_is_live_at_once_with_the_proof_as_its_message(team, github):
    team.use_git(keys=', via = "commit"')
    assert team.first_round().published and github.repository.read() == FIXED
    assert re.search(r"After: 0 of \d+ replays failed", git(github.repository.bare, "log", "-1", "main"))
    assert "Restored" in team.judge("restore", "1").stdout
    assert (github.repository.read(), github.pulls) == (PROMPT, [])


@slow
def test_the_doctor_tries_it_and_leaves_nothing(team, github):
    team.openai.on["doctor"] = lambda request: {"ready": True}
    assert "a request for someone to merge" in team.judge("doctor").stdout
    github.may_write.remove("pull requests")
    assert "not published, because GitHub answered 403" in team.judge("doctor").stdout
    assert not github.pulls and list(github.repository.branches) == ["main"] and not (team.folder / "data").exists()


def killed_round(team, module, name, number):
    """The step before which a real process died, counted from its call of that function."""
    trail = team.folder / "step"
    if not (child := os.fork()):
        try:
            signal.alarm(120)  # A child that hung would keep the whole run open.
            setattr(module, name, dying_at(number, trail)(getattr(module, name)))
            team.round()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return trail.read_text()


@slow
@pytest.mark.parametrize("effect", ["POST", "PATCH"], ids=["opening", "closing"])
def test_whatever_step_is_killed_no_second_request_opens_and_nothing_is_rejected(team, github, effect):
    team.judge("pause")
    team.first_round()
    team.judge("resume")
    if effect == "PATCH":
        team.round()
        team.use_git("never")
    kept, pulls, steps = team.folder / "kept", deepcopy(github.pulls), []
    folders = team.folder / "data", github.repository.bare
    for folder in folders:
        shutil.copytree(folder, kept / folder.name)
    start = (publish, "submit_fix") if effect == "POST" else (rounds, "follow_requests")
    for number in (1, 2, 3):
        steps.append(killed_round(team, *start, number))
        assert not team.round().problems, steps
        assert (len(github.pulls), len(pending(team))) == (1, effect == "POST"), steps
        assert len(github.open_pulls) == (effect == "POST") == len(github.repository.branches) - 1
        assert sum("merge a fix" in subject for subject in team.subjects) == 1, steps
        with open_store(team.folder / "data") as store, store.begin() as db:
            assert not queries.defects(db, "reception")[0].needs_approval
        github.pulls = deepcopy(pulls)
        for folder in folders:
            shutil.rmtree(folder)
            shutil.copytree(kept / folder.name, folder)
    assert "request" in steps[0] and steps[1] == effect and "request" in steps[2]


@slow
@pytest.mark.parametrize("then", ["edited", "merged", "closed"])
def test_a_request_that_the_judge_never_heard_back_about_is_still_followed(team, github, then):
    team.openai.on["patch"] = lambda request: patch("Say you have none to give.")
    route = github.route

    def lossy(method, *rest):
        answer = route(method, *rest)
        return Response(hang_up=True) if method == "POST" else answer

    github.route = lossy
    github.respond = lambda *request, respond=github.respond: None if github.pulls else respond(*request)
    assert team.first_round().problems
    del github.route, github.respond
    (pull,) = github.pulls
    if then == "edited":
        github.repository.commit("Be kind.\n" + PROMPT)
    elif then == "merged":
        github.merge(pull)
    else:
        pull["state"] = "closed"
    published = team.round().published
    assert (pull["state"], len(github.open_pulls), bool(published)) == ("closed", then == "edited", then == "merged")
