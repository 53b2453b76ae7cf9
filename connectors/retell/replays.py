"""A Retell LLM's next reply: the general prompt and the current state's, with that state's tools."""

import re
from collections.abc import Mapping
from datetime import datetime

from connectors import variables
from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import as_text
from connectors.hosted.direct import Choice, Direct, reasons
from connectors.hosted.shapes import dig
from connectors.hosted.turns import setting
from connectors.nested import rewritten
from connectors.protocols import ModelError, NoReply, Reply, Usage
from connectors.retell import values
from connectors.retell.agents import TRANSITION, Version

_MOST_MOVES = 8
_PROVIDERS = {"gpt": "openai", "claude": "anthropic", "gemini": "google", "grok": "xai"}


def choice_of(version: Version) -> Choice:
    engine, config = version.engine, version.engine.get("model_config")
    name = as_text(dig(config, "primary", "model") or engine.get("s2s_model") or engine.get("model"))
    temperature = (config.get("temperature") if config else engine.get("model_temperature")) or 0
    # Retell's claude-4.6-sonnet is Anthropic's claude-sonnet-4-6.
    if found := re.fullmatch(r"claude-([\d.]+)-([a-z]+)", name):
        name = f"claude-{found[2]}-{found[1].replace('.', '-')}"
    provider = _PROVIDERS.get(name.partition("-")[0], name or "openai")
    return Choice(provider, name, {} if reasons(name) else {"temperature": temperature})


def reply(
    direct: Direct, version: Version, prompt: str, descriptions: Mapping[str, str], history: Conversation, now: datetime
) -> Reply:
    """A change of state is Retell's own doing and no effect, so it is followed here, and kept as a variable."""
    known = dict(version.engine.get("default_dynamic_variables") or {})
    known |= values.clock(version, [prompt, *version.scripts.values()], now) | history.latest_variables
    known |= values.set_by_tools(history.turns, version.settings_of_tools())
    moved: dict[str, str] = {}
    tokens = 0
    usage: tuple[Usage, ...] = ()
    for _ in range(_MOST_MOVES):
        state = named if (named := (known | moved).get(values.STATE, "")) in version.states else version.start
        try:
            step = _ask(direct, version, prompt, descriptions, history, known | moved | {values.STATE: state})
        except ModelError as error:
            error.tokens, error.usage = error.tokens + tokens, error.usage + usage
            raise
        tokens, usage = tokens + step.tokens, usage + step.usage
        edges = {tool["function"]["name"] for tool in version.transitions(state)}
        turns: list[Turn] = []
        for turn in step.turns:
            if turn.role == "tool" and turn.name in edges:
                goal = str(turn.name).removeprefix(TRANSITION)
                moved |= values.arguments_of(turn.arguments) | {values.STATE: goal, values.PREVIOUS_STATE: state}
            else:
                turns.append(turn)
        if turns:
            return Reply((*turns[:-1], setting(turns[-1], moved) if moved else turns[-1]), tokens, usage=usage)
    raise NoReply("the agent went from state to state without a word", tokens, usage=usage)


def _ask(
    direct: Direct,
    version: Version,
    prompt: str,
    descriptions: Mapping[str, str],
    history: Conversation,
    known: Mapping[str, str],
) -> Reply:
    state = known[values.STATE]
    whole = "\n\n".join(filter(None, [prompt, version.scripts.get(state)]))
    tools = (*version.tools(state), *version.transitions(state))
    tools = history.model_copy(update={"tools": tools}).with_descriptions(descriptions).tools
    tools = rewritten(tools, lambda text, key: variables.fill(text, known) if key == "description" else text)
    return direct.reply(choice_of(version), variables.fill(whole, known), history, tools)
