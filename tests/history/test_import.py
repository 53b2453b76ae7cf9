"""The diary grows backwards, and what is live, numbered or fixed stays as it is."""

import json
import os
import subprocess
from datetime import UTC, datetime

from tests.standins.elevenlabs_server import AGENT, KEY, OWNER, ElevenLabsServer, in_prompt
from tests.world import ASKING, INSTEAD, INVENTED, PROMPT

OLDEST, OLDER = "You are a receptionist.\nBe brief.\n", "You are a receptionist.\nBe warm.\n"


def git(world, *arguments, when="2025-01-01T00:00:00Z", by="Front desk"):
    who = {
        f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in (("NAME", by), ("DATE", when))
    }
    env = {"PATH": os.environ["PATH"], "EMAIL": "desk@aurora.example", "GIT_CONFIG_NOSYSTEM": "1", **who}
    subprocess.run(["git", *arguments], cwd=world.folder, env=env, check=True, capture_output=True)


def commit(world, prompt, reason, file="prompt.md", **more):
    git(world, "init")
    (world.folder / file).write_bytes(prompt.encode())
    git(world, "add", file)
    git(world, "commit", "-m", reason, **more)


def imported(world, *arguments):
    result = world.judge("diary", "import", "--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["agents"][0]


def told(world, *keys):
    return [tuple(entry[key] for key in keys) for entry in world.diary]


def with_history(world):
    commit(world, OLDEST, "Start", when="2025-01-01T09:00:00Z")
    commit(world, OLDER, "Più calore", when="2025-02-01T09:00:00+01:00", by="Marketing")
    commit(world, PROMPT, "Name the studio", when="2025-03-01T09:00:00Z")


def test_git_gives_authors_times_and_reasons_once(world):
    with_history(world)
    world.first_round()
    assert imported(world)["added"]["git"] == 2
    diary = world.diary
    assert told(world, "version", "author", "reason") == [
        (3, "Front desk", "Start"),
        (4, "Marketing", "Più calore"),
        (1, "Front desk", "Name the studio"),
        (2, "the judge", "fixes invented-phone-number"),
    ]
    assert diary[1]["at"] == "2025-02-01T08:00:00+00:00" and "+ Be warm." in diary[1]["diff"]
    git(world, "commit", "-am", "Keep the patch", when="2099-01-01T00:00:00Z")
    assert "0 versions added" in world.judge("diary", "import").stdout and world.diary == diary


def test_the_fix_still_stands_and_the_mails_undo_still_works(world):
    with_history(world)
    world.first_round()
    imported(world)
    world.write(ASKING[0], INVENTED, prompt=OLDER)
    world.customers(ASKING[0])
    world.round()
    assert world.defect["dots"] == ["found", "not_happened"] and len(world.diary) == 4
    world.edit_rules(INSTEAD, "You have none to give, and no number is to be guessed.")
    world.write(ASKING[1], INVENTED)
    world.round()
    assert not any("taken back" in decision["question"] for decision in world.decisions)
    assert world.judge("restore", 1).exit_code == 0 and world.is_unchanged
    assert world.judge("restore", 3).exit_code == 0 and world.prompt.read_text() == OLDEST


def test_an_edit_between_two_rounds_takes_its_place_and_link_sees_the_whole_change(world):
    world.configure("never")
    world.now = datetime(2025, 1, 1, tzinfo=UTC)
    world.write(ASKING[0], INVENTED)
    world.round()
    commit(world, PROMPT + INSTEAD, "Give no number", when="2025-02-01T00:00:00Z")
    commit(world, f"{PROMPT}{INSTEAD}\nSmile.", "Smile", when="2025-03-01T00:00:00Z")
    imported(world)
    assert told(world, "version", "reason") == [(1, "as first seen"), (3, "Give no number"), (2, "Smile")]
    world.judge("link", 1)
    world.write(ASKING[0], INVENTED, prompt=PROMPT + "Smile.")
    world.round()
    assert "happened_again" not in world.defect["dots"]


def test_renames_line_ends_and_a_return_within_one_second(world):
    world.prompt.unlink()
    commit(world, PROMPT.replace("\n", "\r\n"), "One", file="old [1].txt")
    git(world, "mv", "old [1].txt", "prompt.md")
    git(world, "commit", "-m", "Rename")
    commit(world, OLDER, "Two")
    commit(world, PROMPT, "Three")
    for _ in range(2):
        imported(world)
        assert told(world, "reason", "prompt") == [("One", PROMPT), ("Two", OLDER), ("Three", PROMPT)]


def test_a_commit_that_is_not_live_yet_never_becomes_the_last_entry(world):
    commit(world, OLDER, "Draft", file="draft.md", when="2099-01-01T00:00:00Z")
    assert imported(world, "--git", world.folder / "draft.md")["never_live"] == 1
    assert told(world, "prompt") == [(PROMPT,)]


def test_logs_give_what_several_customers_met_with_its_variables_put_back(world):
    greeting = "The customer is called {{name}}.\n"
    world.configure("never")
    world.prompt.write_text(PROMPT + greeting)
    for name, day in (("Kim", 3), ("Lee", 2)):
        filled = greeting.replace("{{name}}", name)
        world.write("Hi", "Hello", prompt=OLDER + filled, started_at=f"2025-01-0{day}T00:00:00Z")
        world.write("Hi", "Hello", prompt=f"Today is Monday.\n{PROMPT}{filled}")
    world.write("Hi", "Hello", prompt=OLDEST + "Noor owes us 40 euros.", started_at="2025-01-01T00:00:00Z")
    world.round()
    result = imported(world)
    assert (result["added"]["logs"], result["personal"], imported(world)["added"]["logs"]) == (1, 1, 0)
    assert told(world, "prompt") == [(OLDER + greeting,), (PROMPT + greeting,)]
    assert world.diary[0]["at"] == "2025-01-02T00:00:00+00:00"


def test_elevenlabs_versions_are_followed_back_and_nothing_is_written(world, monkeypatch):
    monkeypatch.setenv("ELEVENLABS_API_KEY", KEY)
    with ElevenLabsServer() as server:
        keys = f'{{ kind = "elevenlabs", agent_id = "{AGENT}", base_url = "{server.address}" }}'
        world.configure(platform=False, agent=f"platform = {keys}\n")
        first = server.main["version_id"]
        changes = {"Warmer": in_prompt(prompt=OLDER), "Model": in_prompt(temperature=1), "": in_prompt(prompt=PROMPT)}
        for day, (reason, change) in enumerate(changes.items(), 1):
            about = {"version_description": reason, "time_committed_secs": day * 86400, "access_info": OWNER}
            version = server.commit(change)["version_id"]
            server.commits[version] |= about
        server.add_branch("agtbrch_trial", changes=in_prompt(prompt="A trial"))
        del server.versions[first]
        for _ in range(2):
            imported(world)
            assert told(world, "at", "author", "reason", "prompt") == [
                ("1970-01-02T00:00:00+00:00", "Owner", "Warmer", OLDER),
                ("1970-01-04T00:00:00+00:00", "Owner", "no reason was given", PROMPT),
            ]
        assert not server.writes


def test_a_file_outside_git_is_refused(world):
    result = world.judge("diary", "import", "--git", world.folder / "none.md")
    assert result.exit_code == 2 and "is not a file in a git repository" in result.stderr


def test_the_config_may_stand_before_the_subcommand(world, cli):
    assert cli("diary", "--config", world.config, "import").exit_code == 0 and len(world.diary) == 1
