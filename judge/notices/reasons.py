"""Sentences that detectors and connectors write. They know nothing of catalogues, so these stand in for them.

A test raises each at its source, and fails if the wording has drifted.
"""

from judge.wording import in_english

FORESEEN = (
    in_english("this phone number is in nothing that the agent was given"),
    in_english("this price is in nothing that the agent was given"),
    in_english("this time is in nothing that the agent was given"),
    in_english("this link is in nothing that the agent was given"),
    in_english("this email address is in nothing that the agent was given"),
    in_english("this argument is in nothing that the agent was given"),
    in_english("no tool call did this"),
    in_english("the tool call behind this failed"),
    in_english(
        "the owner's records hold no booking for this customer at that time, so no tool call made one, "
        "whatever it reported"
    ),
    in_english("the business is closed then. Opening hours ({zone}): {reason}"),
    in_english("the business is closed then. Opening hours ({zone}): {reason}. Closed on {days}"),
    in_english("turn {turn} had already done this, with the same arguments"),
    in_english("the customer was shown a tool call, in place of its being made"),
    in_english("the look-up in turn {turn} showed this slot as taken"),
    in_english("it says a listed phrase"),
    in_english("it matches the boundary's pattern"),
    in_english("it has now said this {times} times"),
    in_english("the account at {host} has no credit; top it up or raise its limit"),
    in_english("the account at {host} has used up today's quota; wait, or raise its tier"),
    in_english("{host} refused the key; set {name} to a valid one"),
    in_english("{host} answered {name}: {reason}"),
    in_english("the ElevenLabs account is out of credits; add some, or raise the key's limit"),
)
