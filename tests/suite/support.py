"""Cases as a person writes them, and a travel agent that picks its tool by the descriptions."""

import json

from tests.standins.openai_server import tool_call

FLIGHT = "Find me a flight to Lisbon."
CALLS_FLIGHTS = [{"kind": "tool_called", "tool": "flight_search"}, {"kind": "tool_not_called", "tool": "hotel_search"}]
ASKS = [{"kind": "must_ask_clarification"}]


def tools(flights="Search for travel options."):
    described = {"flight_search": flights, "hotel_search": "Search for travel options."}
    return [{"type": "function", "function": {"name": name, "description": text}} for name, text in described.items()]


def traveller(request):
    if "flight" not in request.user:
        return "Happy to help."
    described = json.dumps([tool["function"]["description"] for tool in request.body["tools"]])
    is_clear = "flights" in described + request.system
    return tool_call("flight_search" if is_clear else "hotel_search", '{"to": "Lisbon", "party": {"adults": 2}}')


def write(world, name="flight", asked=FLIGHT, expect=CALLS_FLIGHTS, **more):
    path = world.folder / "cases" / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"turns": [{"role": "user", "text": asked}], "tools": tools(), "expect": expect} | more))
    return path


def add(world, *arguments, **more):
    result = world.judge("cases", "import", write(world, *arguments, **more))
    assert result.exit_code == 0, result.stderr


def run(world, *arguments):
    result = world.judge("test", "--json", *arguments)
    assert result.stdout, result.stderr
    return result.exit_code, json.loads(result.stdout)


def listed(world):
    return {case["name"]: case for case in json.loads(world.judge("cases", "list", "--json").stdout)["cases"]}


def file(world, name, text):
    (world.folder / name).write_text(text)
    return world.folder / name
