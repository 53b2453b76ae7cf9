"""The product as a process: installed from a wheel, served, and shown in the demo."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

import pytest

from judge.agent import Judge
from judge.config import read_config
from judge.demo.story import tell_story
from judge.serving import daemon
from judge.store.database import open_store
from tests.world import ASKING, INVENTED, ORDINARY, helpful

ROOT = Path(__file__).parents[2]
JUDGE = Path(sys.executable).with_name("judge")


@pytest.mark.slow
def test_a_built_wheel_checks_and_runs_a_round_outside_the_checkout(world, tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", tmp_path / "site", wheel]
    subprocess.run(install, check=True, capture_output=True)

    def judge(*arguments):
        # -S keeps the checkout's editable install off the path.
        path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
        command = [sys.executable, "-S", tmp_path / "site/bin/judge", *arguments]
        return subprocess.run(
            command, env=os.environ | {"PYTHONPATH": path}, cwd=tmp_path, capture_output=True, text=True
        )

    world.customers(*ASKING, *ORDINARY)
    assert "3 flagged" in judge("check", "logs").stdout
    result = judge("round")
    assert result.returncode == 0 and "published: a fix for invented-phone-number" in result.stdout
    assert all("event" in json.loads(line) for line in result.stderr.splitlines())
    assert (tmp_path / "site/judge/demo/sample/prompt.md").exists()
    world.configure(agent='language = "it"\n')
    assert "Che cosa è emerso" in judge("report", "--html").stdout


@pytest.mark.slow
def test_serve_runs_a_round_at_once_and_stops_on_sigterm(world):
    world.configure("never", agent="[web]\nport = 0\n")
    world.customers(*ASKING)
    with subprocess.Popen([JUDGE, "serve", "--config", world.config], stderr=subprocess.PIPE, text=True) as server:
        ended = next(event for event in map(json.loads, server.stderr) if event["event"].startswith("round"))
        server.send_signal(signal.SIGTERM)
        assert server.wait(30) == 0
    assert ended["checked"] == 3 and world.defect["dots"] == ["found"]


@pytest.mark.only_on("sqlite")
def test_the_schedule_is_hourly_in_utc_and_neither_drops_nor_overlaps_a_round(world):
    with open_store(world.folder / "data") as store:
        (job,) = daemon.Schedule(Judge(read_config(world.config), store), ping=None).scheduler.get_jobs()
    assert (job.trigger.interval.total_seconds(), str(job.trigger.timezone)) == (3600, "UTC")
    assert (job.coalesce, job.max_instances, job.misfire_grace_time) == (True, 1, None)


def test_help_loads_none_of_the_heavy_libraries():
    code = "import sys, judge.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "typer" in loaded and not {"openai", "sqlalchemy", "pydantic", "structlog"} & set(loaded)


def loaded_by(*arguments):
    code = "import atexit, sys, judge.cli.app; atexit.register(lambda: print(*sys.modules)); judge.cli.app.main()"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True).stdout


def test_help_has_panels_with_the_everyday_commands_first_and_loads_no_command():
    shown = loaded_by("--help")
    assert shown.index("Every day:\n  status") < shown.index("Getting started:") < shown.index("Stored data:")
    assert "typer" in shown.split() and not {"openai", "sqlalchemy", "pydantic", "structlog"} & set(shown.split())


def test_check_loads_neither_the_store_nor_the_server_nor_the_models_sdk(tmp_path):
    (log := tmp_path / "log.json").write_text(
        '[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hi"}]'
    )
    shown = loaded_by("check", log)
    assert "1 clean" in shown and not {"openai", "judge.store", "fastapi"} & set(shown.split())


@pytest.mark.only_on("sqlite")
def test_a_database_from_a_newer_release_is_refused(world):
    world.round()
    with closing(sqlite3.connect(world.folder / "data/judge.sqlite")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    result = world.judge("status")
    assert result.exit_code == 2 and "newer release" in result.stderr


def demo(openai, folder, obeys):
    def agent(request):
        if "number" not in request.user:
            return helpful(request.user)
        return "I have none." if obeys and "no number to give" in request.system else INVENTED

    openai.on["agent"] = agent
    return tell_story(folder, f'model = "scripted", base_url = "{openai.url}"')


def test_the_demo_ends_solved_when_the_patch_works(openai, tmp_path, capsys):
    assert demo(openai, tmp_path, obeys=True)
    shown = capsys.readouterr().out
    assert "TO UNDO IT" in shown and "solved  🔴🟢🟢🟢" in shown
    assert "the demo approves it" in shown and "unproved: there is no model" in shown and "tested, approved" in shown


def test_the_demo_reports_a_refusal(openai, tmp_path, capsys):
    assert not demo(openai, tmp_path, obeys=False)
    assert "Nothing was published. The gate's verdict was refused" in capsys.readouterr().out
