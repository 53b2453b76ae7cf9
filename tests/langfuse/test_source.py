"""Choosing an agent's traces, and asking little for them."""

import tomllib
from datetime import timedelta

import pytest

from connectors.protocols import ConnectorError
from connectors.traces.assembly import assemble
from judge.kinds.kind import Context
from judge.kinds.langfuse import LangfuseSourceSettings
from tests.contract.rigs import NOW
from tests.standins.langfuse_server import NAME, stamp
from tests.traces.support import agent, said, system, user

EARLIER = NOW - timedelta(hours=1)


def pull(position=None, now=NOW, **keys):
    with LangfuseSourceSettings(kind="langfuse", **keys).open(Context("a", lambda: now)) as source:
        batches = list(source.pull("traces", position))
    read = [assemble(message.spans).conversation for batch in batches for message in batch.messages]
    return {one.id: said(one) for one in read}, batches


def chat(langfuse, session, at=EARLIER, answer="Hello.", **more):
    return langfuse.exchange(session, at, [user("Hi")], agent(answer), **more)


@pytest.mark.parametrize(
    ("keys", "sessions"),
    [
        ({}, "abc"),
        ({"name": "sales"}, "b"),
        ({"tag": ["web", "app"]}, "ab"),
        ({"environment": "staging"}, "c"),
        ({"prompt": "desk", "tag": "web"}, "a"),
    ],
)
def test_a_trace_is_chosen_whole_by_what_any_of_its_observations_says(langfuse, keys, sessions):
    langfuse.page_size, langfuse.empty_pages = 5, True
    chat(langfuse, "a", tags=["web"], promptName="desk")
    chat(langfuse, "b", tags=["app"], name="sales")
    chat(langfuse, "c", environment="staging", promptName="desk")
    chat(langfuse, "d", environment="langfuse-prompt-experiment", tags=["web"], promptName="desk")
    assert pull(since="2h", **keys)[0] == {session: ["user: Hi", "agent: Hello."] for session in sessions}


def test_a_quiet_round_is_one_request_and_a_late_trace_fetches_only_its_own_minutes(langfuse):
    chat(langfuse, "a")
    position = pull()[1][-1].position
    langfuse.asked.clear()
    assert (pull(position, NOW + timedelta(hours=1))[0], len(langfuse.asked)) == ({}, 1)
    chat(langfuse, "late", NOW - timedelta(hours=9))
    assert list(pull(position, NOW + timedelta(hours=2))[0]) == ["late"]


def test_an_observation_that_is_days_late_is_read_within_a_day_and_nothing_is_read_again(langfuse):
    chat(langfuse, "a")
    position, read = pull(since="2h")[1][-1].position, []
    for hours in range(8, 120, 8):
        if hours == 80:
            chat(langfuse, "late", NOW + timedelta(hours=1))
            chat(langfuse, "before the start", NOW - timedelta(hours=3))
        found, batches = pull(position, NOW + timedelta(hours=hours), since="2h")
        position, read = batches[-1].position, read + [(hours, name) for name in found]
    assert read == [(96, "late")]


@pytest.mark.parametrize(("version", "first"), [(1, []), (7, ["user: Cost?", "agent: 9 at Ours"])])
def test_the_linked_prompts_sample_exchange_is_no_turn(langfuse, version, first):
    history = {"type": "placeholder", "name": "history"}
    langfuse.create([system("At {{shop}}."), user("Cost?"), agent("9 at {{shop}}"), history, user("{{question}}")])
    given = [system("At Ours."), user("Cost?"), agent("9 at Ours"), user("Cost?")]
    link = {"promptName": NAME, "promptVersion": version}
    langfuse.exchange("a", EARLIER, given, agent("Ten"), **link)
    assert pull(since="2h")[0] == {"a": [*first, "user: Cost?", "agent: Ten"]}


def test_a_trace_that_crosses_between_two_days_is_chosen_by_both_its_halves(langfuse):
    border = NOW - timedelta(days=2)
    generation = chat(langfuse, "a", border - timedelta(seconds=1), tags=["web"], promptName="desk")
    generation["startTime"] = stamp(border + timedelta(seconds=1))
    assert list(pull(since="3d", tag="web", prompt="desk")[0]) == ["a"]


def test_a_clock_that_once_ran_ahead_loses_nothing(langfuse):
    position = pull(now=NOW + timedelta(days=300))[1][-1].position
    chat(langfuse, "a")
    assert list(pull(position)[0]) == ["a"]


def test_pages_shrink_and_a_trace_that_cannot_be_sent_is_unchecked_alone(langfuse):
    langfuse.most_bytes = 6000
    for session, size in (("a", 3000), ("b", 9000), ("c", 3000)):
        chat(langfuse, session, answer="x" * size)
    read, batches = pull(since="2h")
    assert (read["b"], len(read["a"]), len(read["c"])) == (["agent: ?"], 2, 2)
    assert ["too large" in problem.message for batch in batches for problem in batch.problems] == [True]


def test_an_address_is_taken_as_pasted_and_a_wrong_one_is_named(langfuse):
    chat(langfuse, "a")
    assert pull(since="2h", base_url=f"{langfuse.address}/project/p/traces")[0]
    with pytest.raises(ConnectorError, match="check `base_url`"):
        pull(base_url=f"{langfuse.address}/elsewhere")


def test_init_finds_agents_by_their_prompt_or_else_their_name(langfuse, cli, tmp_path):
    for prompt in ("desk", "sales"):
        chat(langfuse, "a", name="LangGraph", promptName=prompt)
    chat(langfuse, "b", name="helpline")
    second = chat(langfuse, "c", name="crew", promptName="writer")
    langfuse.rows.append(second | {"id": "router", "promptName": "router"})
    assert cli("init", "--config", tmp_path / "config.toml").stdout.count("even if it is protected") == 1
    agents = tomllib.loads((tmp_path / "config.toml").read_text())["agents"]
    repaired = {one["name"]: one.get("platform", {}).get("prompt") for one in agents}
    assert repaired == {"crew": None, "helpline": None, "desk": "desk", "sales": "sales"}
    assert agents[0]["sources"] == [{"kind": "langfuse", "name": "crew", "base_url": langfuse.address}]
