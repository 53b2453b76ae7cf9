"""The report over HTTP, and the language of the sign-in mail."""

import pytest

from judge.web import links
from judge.web.keys import Keys
from tests.web.support import TOKEN, person

SECOND = """[[agents]]
name = "sportello"
language = "it"
publish = "never"
sources = [{ kind = "files", path = "logs" }]
"""


@pytest.fixture
def two_agents(world):
    people = person("anna@aurora.example", "owner", "sportello") + person("ben@aurora.example", "admin")
    world.configure(agent=SECOND + people)


@pytest.mark.slow
def test_the_page_the_file_and_the_api_give_the_chosen_agents_report_in_its_language(two_agents, api):
    chosen = {"agent": "sportello", "days": 30}

    page, file = (api.get("/report", params=chosen | more) for more in ({"until": ""}, {"save": "true"}))

    assert api.get("/api/report", params=chosen).json()["language"] == "it"
    assert all("Non è ancora stato fatto nessun controllo." in one.text for one in (page, file))
    assert file.headers["Content-Disposition"].startswith('attachment; filename="sportello-20')
    assert "<style>" in file.text and "/static/" not in file.text and "reception" not in file.text
    assert "choose from reception, sportello" in api.get("/api/report").text
    assert {api.get(path, params=chosen | {"days": 999}).status_code for path in ("/report", "/api/report")} == {422}


@pytest.mark.slow
def test_a_sign_in_mail_is_in_the_language_of_its_readers_agents(two_agents, world, stranger):
    for reader in stranger.judge.config.people:
        links._mail(Keys(stranger.judge, TOKEN), reader, "/")

    assert {mail["To"]: mail["Subject"] for mail in world.mails} == {
        "anna@aurora.example": "Accedi a Boundary Judge",
        "ben@aurora.example": "Sign in to Boundary Judge",
    }
