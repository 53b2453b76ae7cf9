"""What a calendar says of "you are booked"."""

import os
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from connectors.protocols import ConnectorError
from tests.ical.support import AT_THREE, EMAIL, HERS, NOW, PHONE, SAID, answer, calendar, event

HOST = "ORGANIZER;CN=Aurora:mailto:desk@aurora.example"
WEEKLY = "DTSTART;TZID=Europe/Rome:20251007T150000", "RRULE:FREQ=WEEKLY;BYDAY=TU", HERS
EARLIER, LATER = "LAST-MODIFIED:20260310T090000Z", "LAST-MODIFIED:20260316T120000Z"
THAT_ONE = "RECURRENCE-ID;TZID=Europe/Rome:20260317T150000"


@pytest.fixture
def ask(tmp_path):
    def run(content, saved=None, **more):
        (path := tmp_path / "bookings.ics").write_bytes(content)
        os.utime(path, (0, (saved or more.get("now", NOW)).timestamp()))
        return answer(path=path, **more)

    return run


def custom_zone(offset, rule="FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10"):
    part = f"DTSTART:16010101T030000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nRRULE:{rule}"
    return f"BEGIN:VTIMEZONE\nTZID:Customized Time Zone\nBEGIN:STANDARD\n{part}\nEND:STANDARD\nEND:VTIMEZONE"


@pytest.mark.parametrize(
    "start",
    [
        AT_THREE,
        "DTSTART:20260317T150000",
        "DTSTART;TZID=America/New_York:20260317T100000",
        'DTSTART;TZID="W. Europe Standard Time":20260317T150000',
        "DTSTART;VALUE=DATE:20260317",
        "DTSTART;TZID=Tokyo Standard Time:20260317T000000\nX-MICROSOFT-CDO-ALLDAYEVENT:TRUE",
    ],
)
def test_a_start_is_read_in_its_own_zone(ask, start):
    content = calendar(event(start, HERS))
    assert (ask(content), ask(content, claim="You are booked for 18 March at 3 pm.")) == ("made", "missing")


def test_two_feeds_may_give_one_name_to_different_zones(ask):
    booked = event("DTSTART;TZID=Customized Time Zone:20260317T150000", HERS)
    assert [ask(calendar(custom_zone(offset), booked)) for offset in ("+0100", "-0500")] == ["made", "missing"]
    assert ask(calendar(booked, custom_zone("+0100"))) == "made"


@pytest.mark.parametrize(
    ("customer", "lines"),
    [
        (EMAIL, f"{HOST}\nATTENDEE;CUTYPE=INDIVIDUAL;CN=Maria;X-NUM-GUESTS=0:MAILTO:Mar\n ia@Example.com"),
        (EMAIL, "ORGANIZER:mailto:maria@example.com"),
        (EMAIL, "ATTENDEE;EMAIL=maria@example.com:urn:uuid:1"),
        (EMAIL, r"DESCRIPTION:Who:\nAurora - Organizer\ndesk@aurora.example\nMaria\nmaria@example.com\nWhere:"),
        (PHONE, f"{HOST}\nATTENDEE;CN=Maria:mailto:393331234567@sms.cal.com"),
        (PHONE, f"{HOST}\nATTENDEE:tel:+39-333-123-4567"),
        (PHONE, "DESCRIPTION:Event Name: Visit\\n\\nPhone Number: +39 333 12\n\t3 4567\\n\\nNeed to make changes?"),
        (PHONE, "DESCRIPTION:<b>Booked by</b><br>Maria<br>333\u00a0123\u00a04567<br>"),
        (PHONE, "LOCATION:+39 333 123 4567"),
        (PHONE, "SUMMARY;LANGUAGE=it:Maria (3331234567)"),
    ],
)
def test_the_customer_is_found_wherever_the_event_names_them(ask, customer, lines):
    assert ask(calendar(event(AT_THREE, lines)), customer=customer) == "made"


@pytest.mark.parametrize(
    ("customer", "lines", "expected"),
    [
        (EMAIL, f"{HOST}\nATTENDEE:mailto:omar@example.com", "missing"),
        (PHONE, f"{HOST}\nATTENDEE:mailto:omar@example.com", "unknown"),
        (EMAIL, f"{HOST}\nATTENDEE:mailto:393331234567@sms.cal.com", "unknown"),
        (EMAIL, f"{HOST}\nATTENDEE:mailto:dentist@aurora.example\nSUMMARY:Maria", "unknown"),
        (EMAIL, f"{HOST}\nATTENDEE;CUTYPE=ROOM:mailto:room@resource.example", "unknown"),
        (EMAIL, "ORGANIZER:mailto:x@group.calendar.google.com\nATTENDEE:mailto:dentist@aurora.example", "unknown"),
        (PHONE, "SUMMARY:Maria\nDESCRIPTION:To cancel call 02 8765 4321", "unknown"),
        (PHONE, "SUMMARY:Busy", "unknown"),
    ],
)
def test_only_another_guest_shows_that_a_slot_is_not_theirs(ask, customer, lines, expected):
    assert ask(calendar(event(AT_THREE, lines)), customer=customer) == expected


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([WEEKLY], "made"),
        ([(AT_THREE, "RRULE:", HERS)], "made"),
        ([(WEEKLY[0], "RRULE:FREQ=WEEKLY;UNTIL=20260317", HERS)], "made"),
        ([(WEEKLY[0], "RRULE:FREQ=WEEKLY;UNTIL=20260316", HERS)], "missing"),
        ([(WEEKLY[0], "RRULE:FREQ=WEEKLY;COUNT=3", HERS)], "missing"),
        ([("DTSTART:20260303T150000", "RDATE:20260317T150000", HERS)], "made"),
        ([(*WEEKLY, "EXDATE;TZID=Europe/Rome:20260310T150000,20260317T150000", EARLIER)], "missing"),
        ([(*WEEKLY, "EXDATE:20260317T140000Z", LATER)], "unknown"),
        ([WEEKLY, (THAT_ONE, "DTSTART:20260318T140000Z", HERS, EARLIER)], "missing"),
        ([WEEKLY, (THAT_ONE, "DTSTART:20260318T140000Z", HERS, LATER)], "unknown"),
        ([WEEKLY, (THAT_ONE, AT_THREE, HERS, "STATUS:CANCELLED", EARLIER)], "missing"),
        ([(THAT_ONE, AT_THREE, HERS)], "made"),
        ([(AT_THREE, HERS, "STATUS:CANCELLED", EARLIER)], "missing"),
        ([(AT_THREE, HERS, "SUMMARY:Canceled: Maria and Aurora", EARLIER)], "missing"),
        ([(AT_THREE, HERS, "STATUS:CANCELLED", LATER)], "made"),
        ([("DTSTART:20260317T150000Z", HERS, "CREATED:20260316T120000Z", LATER)], "missing"),
        ([("DTSTART:20260317T150000Z", HERS, "CREATED:20260316T090000Z", LATER)], "unknown"),
    ],
)
def test_a_claim_is_held_against_the_calendar_as_it_stood_then(ask, events, expected):
    assert ask(calendar(*(event(*lines) for lines in events))) == expected


@pytest.mark.parametrize(
    "lines",
    [
        "DTSTART:tomorrow",
        "SUMMARY:No start",
        "DTSTART:00010101T000000Z",
        "DTSTART;TZID=Mars/Olympus:20260317T090000",
        *(
            f"DTSTART:20260101T090000Z\nRRULE:FREQ={rule}"
            for rule in ("SECONDLY", "secondly", "DAILY;INTERVAL=0", "DAILY;BYMONTH=2;BYMONTHDAY=30", "OFTEN")
        ),
    ],
)
def test_an_unreadable_event_accuses_nobody_and_hides_no_other(ask, lines):
    assert ask(calendar(event(lines, HERS))) == ask(calendar(event(lines))) == "unknown"
    assert ask(calendar(event(lines), event(AT_THREE, HERS, uid="b"))) == "made"


def test_a_calendar_that_may_be_older_than_the_claim_decides_nothing(ask):
    soon, before = SAID + timedelta(hours=1), SAID - timedelta(minutes=1)
    assert ask(calendar()) == ask(calendar(stamp=None), now=soon, delay="30m") == "missing"
    assert ask(calendar(stamp=None), now=soon) == "not_yet_known"
    assert ask(calendar(event(AT_THREE, HERS)), now=soon) == "made"
    assert ask(calendar(stamp=None), saved=before) == "not_yet_known"
    stamped_ahead = event("DTSTART:20270101T090000Z", stamp="20270101T090000Z")
    assert ask(calendar(stamped_ahead, stamp="20260201T090000Z")) == "not_yet_known"


def test_what_a_feed_may_have_left_out_is_not_called_invented(ask):
    assert ask(calendar(), claim="You are booked for 17 November at 3 pm.") == "unknown"
    assert ask(calendar(stamp=None), now=SAID + timedelta(days=5)) == "unknown"
    upcoming_only = calendar().replace(b"20260105", b"20260320")
    assert ask(upcoming_only, claim="You are booked for today at 11 am.") == "unknown"
    assert ask(upcoming_only) == "missing"


@pytest.mark.parametrize(
    "saved",
    [
        lambda raw: b"\xef\xbb\xbf" + raw,
        lambda raw: b"\xef\xbb\xbf\r\n" + raw,
        lambda raw: raw.replace(b"\r\n", b"\n"),
        lambda raw: raw.replace(b"\r\n", b"\r"),
        lambda raw: b"\n" + raw.replace(b"\r\n", b" \r\n\r\n"),
        lambda raw: raw.replace(b"Phone", b"Citt\xc3\r\n \xa0"),
        lambda raw: raw.replace(b"Phone", b"Citt\xe0"),
        lambda raw: raw.replace(b"BEGIN:VEVENT", b"begin:vevent").replace(b"DTSTART", b"dtstart"),
        lambda raw: calendar() + raw,
        lambda raw: raw + b"X-COMMENT:Cached\r\n",
        lambda raw: raw.replace(b"123 4567", b"123\r\n  4567").replace(b"\r\n", b"\n\n"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(ask, saved):
    assert ask(saved(calendar(event(AT_THREE, HERS)))) == "made"


def test_limits_are_named(ask, monkeypatch):
    with pytest.raises(ConnectorError, match="time zone that does not change yearly"):
        ask(calendar(custom_zone("+0100", "FREQ=SECONDLY")))
    for limit in ("events.MAX_BOOKINGS", "events.MAX_EXPANDING_SECONDS", "feed.MAX_BYTES"):
        with monkeypatch.context() as patch, pytest.raises(ConnectorError, match=r" 0 .*a calendar of their own"):
            patch.setattr(f"connectors.ical.{limit}", 0)
            ask(calendar(event(*WEEKLY)))


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_feed_that_breaks_off_anywhere_never_accuses(ask, data):
    whole = calendar(custom_zone("+0100"), event("DTSTART:20260301T090000Z", uid="b"), event(AT_THREE, HERS))
    # It may be followed by a second try, as in a download that was resumed badly.
    content = whole[: data.draw(st.integers(0, len(whole)))] + data.draw(st.sampled_from([b"", whole]))
    with suppress(ConnectorError):
        assert ask(content) == "made"
