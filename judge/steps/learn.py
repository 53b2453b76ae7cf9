"""Learn: fetch the facts that live elsewhere, such as a knowledge base."""

from dataclasses import replace

from connectors.protocols import ConnectorError
from judge.agent import Agent


def learn(agent: Agent) -> Agent:
    """The agent, with today's facts. If some cannot be had, findings wait for them."""
    fetched: list[str] = []
    gap = None
    for source in agent.settings.sources:
        try:
            fetched += source.facts(agent.context)
        except ConnectorError as error:
            agent.problem(error)
            gap = "some of the facts could not be fetched"
    facts = replace(agent.checker.facts, fetched=tuple(fetched), gap=gap)
    return replace(agent, checker=replace(agent.checker, facts=facts))
