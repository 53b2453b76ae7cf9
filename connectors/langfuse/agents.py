"""Langfuse knows no agents. They are told apart by their latest traces: by the prompt, or else by the name."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from connectors.langfuse.api import Api
from connectors.langfuse.source import OUTLINE, Selection, trace_name

_ROWS = 3000


def list_agents(api: Api) -> Iterator[tuple[str, str]]:
    """Each as the key that selects it, `prompt` or `name`, and that key's value."""
    names: dict[str, str] = {}
    linked: defaultdict[str, set[str]] = defaultdict(set)
    for row in islice(api.observations(OUTLINE, 1000), _ROWS):
        if not Selection().unmet_by(row):
            trace = str(row.get("traceId"))
            names[trace] = names.get(trace) or trace_name(row)
            if row.get("type") == "GENERATION":
                linked[trace].update(filter(None, [row.get("promptName")]))
    by_name: defaultdict[str, set[str]] = defaultdict(set)
    for trace, prompts in linked.items():
        by_name[names[trace]] |= prompts
    # One name can cover several agents, as "LangGraph" does. Prompts that share a trace are one agent's.
    mixed = {names[trace] for trace, prompts in linked.items() if len(prompts) > 1}
    agents = {("name", name) for name, prompts in by_name.items() if name and (name in mixed or not prompts)}
    agents |= {("prompt", prompt) for name, prompts in by_name.items() if name not in mixed for prompt in prompts}
    return iter(sorted(agents))
