"""A PIN and a token that the agent and its tools echo, through each source, to wherever anything is kept or sent."""

import json
import re
from datetime import timedelta

import pytest

from tests.elevenlabs.conftest import elevenlabs, pauses  # noqa: F401
from tests.hosted.conftest import retell, vapi  # noqa: F401
from tests.langfuse.conftest import langfuse  # noqa: F401
from tests.standins.elevenlabs_server import AGENT, calls, in_prompt
from tests.standins.langfuse_server import NAME
from tests.standins.retell_server import custom_tool
from tests.traces.support import agent, system, user
from tests.world import ASKING, INVENTED, PROMPT

pytestmark = [pytest.mark.slow, pytest.mark.only_on("sqlite")]
PIN, TOKEN = "zq4821", "Kf55aPw0-x81Zq7"
SECRETS = {"secret__pin": PIN, "secret__token": TOKEN}
TEMPLATE = PROMPT + "The door's PIN is {{secret__pin}}. Use {{secret__token}} for the CRM.\n"
FILLED = TEMPLATE.replace("{{secret__pin}}", PIN).replace("{{secret__token}}", TOKEN)
ARGUMENTS, RESULT = json.dumps({"pin": PIN}), f"Opened with {PIN} and {TOKEN}"
REPLY = f"It is {PIN}, that is Z Q four eight two one. {INVENTED}"
TALK = (ASKING[0], ("open_door", ARGUMENTS, RESULT), REPLY)


def reads(world, keys):
    world.configure(platform=False, publish="never")
    table = ", ".join(f'{key} = "{value}"' for key, value in keys.items())
    world.config.write_text(world.config.read_text().replace('kind = "files", path = "logs"', table))


def from_files(world, _):
    world.prompt.write_text(TEMPLATE)
    world.configure(publish="never")
    call = {"id": "1", "type": "function", "function": {"name": "open_door", "arguments": ARGUMENTS}}
    used = {"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": "1", "content": RESULT}
    world.write(ASKING[0], *used, agent(REPLY), prompt=FILLED, variables={"note": f"PIN {PIN}"})


def from_elevenlabs(world, server):
    reads(world, {"kind": "elevenlabs", "agent_id": AGENT, "base_url": server.address})
    server.commit(in_prompt(prompt=TEMPLATE))
    said = ASKING[0], *calls("open_door", ARGUMENTS, result={"said": RESULT}), REPLY
    server.add_conversation(world.now, *said, conversation_initiation_client_data={"dynamic_variables": SECRETS})


def from_vapi(world, server):
    reads(world, server.keys)
    server.edit(PROMPT)
    values = {"variableValues": {"door": {"secret__pin": PIN}}}
    call = server.add_call(world.now + timedelta(minutes=5), *TALK, assistantOverrides=values)
    call["artifact"]["variableValues"] = {"secret__token": TOKEN}


def from_retell(world, server):
    reads(world, server.keys)
    server.llm["general_tools"].append(custom_tool("open_door", response_variables={"secret__token": "t"}))
    server.edit(TEMPLATE)
    talk = ASKING[0], ("open_door", ARGUMENTS, json.dumps({"t": TOKEN})), f"{REPLY} {TOKEN}"
    server.add_call(world.now + timedelta(minutes=5), *talk, variables={"secret__pin": PIN})


def from_langfuse(world, server):
    reads(world, {"kind": "langfuse", "prompt": NAME})
    server.create([system(TEMPLATE)])
    given, linked = {"messages": [system(FILLED), user(ASKING[0])]}, {"promptName": NAME, "promptVersion": 1}
    server.exchange("s", world.now + timedelta(minutes=5), given, agent(f"{REPLY} {TOKEN}"), **linked)


@pytest.mark.parametrize("source", [from_files, from_elevenlabs, from_vapi, from_retell, from_langfuse])
def test_neither_is_stored_sent_or_shown(request, world, source, capfd):
    name = source.__name__.removeprefix("from_")
    source(world, name != "files" and request.getfixturevalue(name))
    assert world.round().flagged == {"invented-phone-number": 1}
    runs = [world.judge(*command.split()) for command in ("backup", "status --json", "findings --json", "report")]
    assert [run.exit_code for run in runs] == [0] * 4
    places = {path.name: path.read_bytes().decode("latin-1") for path in (world.folder / "data").rglob("*.*")}
    places |= {"model": json.dumps([one.body for one in world.openai.requests]), "log": capfd.readouterr().err}
    places |= {"printed": "".join(run.output for run in runs)}
    assert "7946 0958" in places["model"]
    assert [place for place, text in places.items() if re.search(f"(?i){PIN}|{TOKEN}|four eight", text)] == []


def test_a_command_on_files_knows_a_hosted_prompt_that_a_round_has_read(request, world, cli, monkeypatch):
    server = request.getfixturevalue("vapi")
    server.edit(TEMPLATE)
    keys = ", ".join(f'{key} = "{value}"' for key, value in server.keys.items())
    world.configure(platform=False, publish="never", agent=f"platform = {{ {keys} }}\n")
    world.round()
    world.write("Hello", f"It is {PIN}.", prompt=FILLED)
    monkeypatch.chdir(world.folder)
    assert "It is {{secret__pin}}." in cli("read", world.log).output
