"""A program that follows the release's docs keeps working."""

import pytest

from tests.releases.support import RELEASE, commands, recorded, routes, series, shape

pytestmark = pytest.mark.slow


def test_every_command_takes_what_it_took_and_needs_no_more():
    today = commands()
    for command, took in recorded("commands").items():
        assert command in today
        for name, kind in took.items():
            then, now = (one.removesuffix(", required") for one in (kind, today[command].get(name, "")))
            # The last argument may come to take several values, since one is still taken as before.
            is_last = name == max((one for one in today[command] if one.startswith("argument")), default=None)
            assert now == then or (is_last and (then, now) == ("a value", "values")), (command, name)
        needed = {name for name, kind in today[command].items() if "required" in kind}
        assert needed <= {name for name, kind in took.items() if "required" in kind}, command


def test_every_route_takes_what_it_took_and_every_metric_is_there(site):
    today = routes(site.http.get("/api/openapi.json").json())
    for route, took in recorded("routes").items():
        assert route in today
        assert {name.rstrip("!") for name in took} <= {name.rstrip("!") for name in today[route]}, route
        assert {name for name in today[route] if name.endswith("!")} <= set(took), route
    assert set(recorded("metrics")["series"]) <= series(site.http.get("/metrics").text)


def test_every_key_of_the_config_and_of_a_boundary_file_is_still_read(cli):
    result = cli("boundaries", "list", "--config", RELEASE / "every-key" / "config.toml")
    assert result.exit_code == 0, result.output
    assert "every-key" in result.stdout


@pytest.mark.parametrize("story", recorded("shapes"))
def test_what_acts_or_computes_ends_as_it_did_and_prints_the_same_keys(site, story, monkeypatch):
    if story == "one agent":
        site.keep_only("desk")
        site.another_customer()
        monkeypatch.delenv("RESEND_API_KEY")
    if story == "goal run":
        site.hire_a_coder()
    if story == "edited prompt":
        (site.folder / "prompts" / "desk.md").write_text("Be brief.\n")
    for request, status, keys in recorded("shapes")[story]:
        ended, *printed = site.ask(request)
        assert ended == status, (request, printed)
        assert set(keys) - set().union(*map(shape, printed)) == set(), request
