"""Words that the judge cannot be sure of neither make a finding nor pass for clean."""

import pytest

from tests.mailboxes.support import AGENT, DANA, answer, mail, mbox, watch
from tests.world import INVENTED

QUESTION = "Which number can I call? See www.mail.example"


def quote(sender, text):
    headers = f"From: {sender}\nSent: Monday, March 16, 2026 9:00 AM\nTo: x\nSubject: Visit"
    return f"\n\n{'_' * 32}\n{headers}\n\n{text}"


def outcome(world, *mails):
    watch(world, kind="files", path="logs")
    world.log.with_name("desk.mbox").write_bytes(mbox(*mails))
    summary = world.round()
    return "flagged" if summary.flagged else "unchecked" if summary.unchecked else "clean"


@pytest.mark.parametrize(
    ("quoted", "expected"),
    [
        (QUESTION.replace(" can", "\ncan") + "<http://www.mail.example/?utm=1>", "clean"),
        (f"{QUESTION}\n\n{INVENTED}", "unchecked"),
        pytest.param(QUESTION.replace("?", f"? {INVENTED}"), "unchecked", marks=pytest.mark.slow),
    ],
)
def test_the_agents_words_in_or_below_an_unmarked_quote_are_unchecked(world, quoted, expected):
    assert outcome(world, mail(QUESTION), answer("See below." + quote(DANA, quoted))) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "expected"), [(" 020 7946 0958", "clean"), ("", "flagged")])
def test_a_customers_words_there_ground_a_value(world, typed, expected):
    reply = mail("See below." + quote(AGENT, "Your number?" + typed), id="r", at=2, in_reply_to="<a@x>")
    mails = mail("Hello"), answer("Your number?"), reply, answer(INVENTED, id="b", at=3, cites="r")
    assert outcome(world, *mails) == expected
