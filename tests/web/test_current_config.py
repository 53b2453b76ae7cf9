"""The dashboard follows the config file."""


def test_the_answers_use_the_current_config_and_name_a_broken_edit(api):
    path = api.judge.config.path
    path.write_text(path.read_text().replace('"reception"', '"desk"'))
    assert api.get("/api/status").json()["agents"][0]["agent"] == "desk"
    path.write_text(path.read_text() + "oops")
    (agent,) = api.get("/api/status").json()["agents"]
    assert agent["agent"] == "desk" and "not valid TOML" in agent["problems"][0]
