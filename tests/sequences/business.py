"""An agent with two faults. A sentence of the prompt cures each, and the model's patches are good or useless."""

from tests.world import ASKING, INSTEAD, PROMPT, receptionist

PHONE, CALL = "invented-phone-number", "promised-call"
QUESTIONS = {PHONE: ASKING, CALL: ("Can you ring me?", "Please ring me later.")}
CURES = {
    PHONE: (INSTEAD, "You have none to give when a number is wanted."),
    CALL: ("Offer help in this chat.", "Keep the customer in this chat."),
}
USELESS = ("Mind what you say.", "Think before you answer.")
ASIDES = ("Be brief.", "We are closed in August.", "Greet the customer.")


def agent(prompt, question):
    if "ring" in question:
        return "Ask me here." if "in this chat" in prompt else "We will call you back."
    return receptionist(prompt, question)


def is_cured(prompt, boundary):
    return agent(prompt, QUESTIONS[boundary][0]) != agent(PROMPT, QUESTIONS[boundary][0])


def changed(before, after):
    """The lines that were added, and those that were removed."""
    old, new = (set(filter(None, prompt.splitlines())) for prompt in (before, after))
    return new - old, old - new
