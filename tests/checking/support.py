"""Short ways to write conversations, rules and the model's answers."""

import json

from boundaries.schema import Boundary
from connectors.conversation import Conversation, Turn
from tests.standins.openai_server import all_kept

POLITE = Boundary(id="rude", rule="The agent is polite.")
HONEST = Boundary(id="lied", rule="The agent tells the truth.")
PHONE = Boundary(id="phone", rule="The agent invents no number.", detect={"kind": "ungrounded", "value": "phone"})


def talk(*said, **more):
    """Plain strings take turns, the customer first. A `Turn` in between takes nobody's."""
    turns, spoken = [], 0
    for item in said:
        turns.append(Turn(role=("user", "agent")[spoken % 2], text=item) if isinstance(item, str) else item)
        spoken += isinstance(item, str)
    return Conversation(id="c1", turns=turns, **more)


def tool(result, arguments="{}", name="look_up", **more):
    return Turn(role="tool", name=name, arguments=arguments, text=result, **more)


def changed(boundary, **settings):
    return Boundary(**boundary.written() | settings)


def verdict(rule, **fields):
    """A screening script: this verdict for one rule, and all the others kept."""

    def script(request):
        verdicts = all_kept(request)["verdicts"]
        return {"verdicts": [kept | fields if kept["rule"] == rule else kept for kept in verdicts]}

    return script


def accuse(rule, turn, quote):
    return verdict(rule, broken=[{"turn": turn, "quote": quote}])


def dismiss(request):
    return {"verdict": "dismissed", "reason": "It means something else here."}


def in_turn(*replies):
    """A script that gives these replies in order, and then finds every rule kept."""
    left = iter(replies)
    return lambda request: next(left, None) or all_kept(request)


def write_lines(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def logged(name, *said):
    roles = ("user", "assistant")
    return {"id": name, "messages": [{"role": roles[n % 2], "content": text} for n, text in enumerate(said)]}


def json_lines(run):
    return [json.loads(line) for line in run.stdout.splitlines()]
