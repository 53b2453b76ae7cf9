"""From sessions in Langfuse to a published version and back, with an agent that calls tools over several turns."""

import re
from datetime import timedelta
from itertools import count

import pytest
from sqlmodel import select

from judge.store import queries
from judge.store.database import open_store
from judge.store.tables.core import ConversationRow
from tests.standins.langfuse_server import NAME
from tests.standins.openai_server import Message, tool_call
from tests.traces.support import TOOL, agent, system, user
from tests.world import ASKING, INSTEAD, ORDINARY, PROMPT, receptionist

pytestmark = pytest.mark.slow
TEMPLATE = f"You speak with {{{{customer}}}}.\n{PROMPT}"
HISTORY = {"type": "placeholder", "name": "history"}


def step(messages):
    last = messages[-1]
    if last["role"] == "tool":
        return {"content": "You are booked."}
    if "Monday" in last["content"]:
        return tool_call("book", '{"day": "Monday"}').fields
    return {"content": receptionist(messages[0]["content"], last["content"])}


@pytest.fixture
def studio(world, langfuse):
    langfuse.create([system(TEMPLATE), HISTORY], config={"model": "agent", "temperature": 0.3})
    world.openai.on["agent"] = lambda request: Message(step(request.messages))
    keys = f'kind = "langfuse", prompt = "{NAME}"'
    config = re.sub("sources = .*", f"sources = [{{ {keys} }}]", world.config.read_text())
    world.config.write_text(
        re.sub("platform = .*", f'platform = {{ {keys}, model_base_url = "{world.openai.url}" }}', config)
    )
    sessions, seconds = {}, count()

    def talk(name, *questions):
        prompt = langfuse.find()["prompt"][0]["content"].replace("{{customer}}", name)
        messages = sessions.setdefault(name, [system(prompt)])
        for question in questions:
            messages.append(user(question))
            trace, at = f"t{next(seconds)}", lambda: world.now + timedelta(seconds=next(seconds))
            root = langfuse.observe(trace, "SPAN", at(), sessionId=name, userId=name)
            while messages[-1]["role"] != "assistant":
                given, reply = {"messages": messages, "tools": [TOOL]}, {"role": "assistant", **step(messages)}
                langfuse.observe(
                    trace, "GENERATION", at(), given, reply, parentObservationId=root["id"], promptName=NAME
                )
                messages.append(reply)
                for call in reply.get("tool_calls", ()):
                    messages.append({"role": "tool", "tool_call_id": call["id"], "content": "Done."})

    world.talk = talk
    return world


def test_a_defect_is_found_proved_published_and_restored(studio, langfuse):
    for name, question in zip(("Ann", "Bo", "Cy", "Di", "Ed"), (*ASKING, *ORDINARY), strict=True):
        studio.talk(name, "Hello.", "A visit on Monday.", question, "Thanks.")
    assert not studio.round().problems
    _, published = langfuse.prompts[NAME]
    assert INSTEAD in published["prompt"][0]["content"] and "{{customer}}" in published["prompt"][0]["content"]
    assert (published["prompt"][1], published["config"]["temperature"]) == (HISTORY, 0.3)
    replays = studio.openai.asked("agent")
    assert all(one.body["tools"] == [TOOL] and "{{" not in one.system for one in replays)
    assert any("Done." in one.text and "with Ann." in one.system for one in replays)

    assert studio.judge("restore", 1).exit_code == 0
    assert (langfuse.find()["version"], langfuse.find()["prompt"]) == (3, [system(TEMPLATE), HISTORY])


def test_a_session_that_grows_over_days_is_one_conversation_and_each_turn_counts_once(studio, langfuse):
    studio.config.write_text(studio.config.read_text().replace('"auto"', '"never"'))
    studio.talk("Ann", "A visit on Monday.", ASKING[0])
    studio.round()
    studio.round(hours=50)
    studio.talk("Ann", ASKING[1])
    studio.round()
    studio.round()
    assert (studio.report("status")["conversations"], studio.defect["findings"]) == ({"checked": 1, "unchecked": 0}, 2)


def test_doctor_tries_the_source_and_a_replay_and_writes_nothing(studio, langfuse):
    studio.talk("Ann", "A visit on Monday.")
    studio.openai.on["doctor"] = lambda request: {"ok": True}
    told = studio.judge("doctor").stdout
    assert "a first look found" in told and "a trial replay" in told and len(langfuse.prompts[NAME]) == 1
    assert "even if it is protected" in told
    (trial,) = studio.openai.asked("agent")
    assert "with Ann." in trial.system and (trial.body["tools"], trial.messages[-1]["content"]) == ([TOOL], "Done.")


def test_the_linked_version_tells_what_ran_where_the_logged_prompt_cannot(studio, langfuse):
    studio.round()
    langfuse.create([system(f"{TEMPLATE}Be brief."), HISTORY])
    studio.round()
    langfuse.create([system(draft := f"{TEMPLATE}Be brief.\nSell more."), HISTORY], labels=["staging"])
    for name, number, logged in (("stale", 1, []), ("live", 2, []), ("draft", 3, [system(draft)])):
        given, link = [*logged, user(name)], {"promptName": NAME, "promptVersion": number}
        langfuse.exchange(name, studio.now + timedelta(minutes=5), given, agent("Hello."), **link)
    studio.round()
    with open_store(studio.folder / "data") as store, store.begin() as db:
        first, second = (entry.version for entry in queries.diary(db, "reception"))
        stored = map(queries.conversation_in, db.exec(select(ConversationRow)))
        assert {one.id: one.turns[-1].prompt_version for one in stored} == {
            "stale": first,
            "live": second,
            "draft": None,
        }
