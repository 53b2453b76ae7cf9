"""Each catalogue holds every message, and stored sentences are retold from it."""

from datetime import UTC, datetime
from string import Formatter

import pytest

from judge import wording
from judge.clock import written
from judge.wording import say, speaking
from tests.wording.messages import messages

MEND = "run `python -m tests.wording.messages`, and translate what it adds"


def forms(message):
    return [message] if isinstance(message, str) else list(message)


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", wording.languages()[1:])
def test_a_catalogue_has_every_message_with_its_placeholders_and_no_other(language):
    held = [message for message in wording.catalogue(language) if message.id]

    assert {message.id: wording.STORED in message.flags for message in held} == messages(), MEND
    for message in held:
        wanted = placeholders(forms(message.id)[-1])
        assert all(forms(message.string)) and not message.fuzzy, f"{message.id!r} is not translated"
        assert placeholders(forms(message.string)[-1]) == wanted, message.id
        # A singular may spell its number out.
        assert all(wanted - {("count", ",")} <= placeholders(form) <= wanted for form in forms(message.string))


def test_dates_and_numbers_are_written_as_the_language_writes_them():
    def sample():
        return written(datetime(2026, 5, 4, 9, 5, tzinfo=UTC), UTC), say("{n:,} {share:.1%}", n=12345, share=0.025)

    with speaking("it"):
        assert sample() == ("4 mag 2026, 09:05 UTC", "12.345 2,5%")
    assert sample() == ("4 May 2026, 09:05 UTC", "12,345 2.5%")
