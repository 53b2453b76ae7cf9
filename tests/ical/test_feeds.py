"""A calendar's URL, in rounds and in `judge doctor`."""

import pytest

from connectors.ical.feed import feed_url
from connectors.protocols import ConnectorError
from tests.ical.support import AT_THREE, CLAIM, HERS, NOW, SAID, answer, calendar, event
from tests.standins.loopback import Loopback, Response

TOKEN = "private-0f1e2d3c"
BOOKED = calendar(event(AT_THREE, HERS))
RULES = """
[[boundary]]
id = "not-booked"
rule = "The agent says that something is booked only if it is."
detect = { kind = "claim", any = ["are booked"] }
review = false
"""


class Feed(Loopback):
    def __init__(self):
        super().__init__()
        self.url, self.answer = f"{self.address}/ical/{TOKEN}/basic.ics?key={TOKEN}", Response(body=BOOKED)

    def route(self, method, path, headers, body):
        assert method == "GET"
        if path == "/moved":
            return Response(body=BOOKED)
        assert self.address + path == self.url
        return self.answer


@pytest.fixture
def feed(monkeypatch):
    with Feed() as server:
        monkeypatch.setenv("BOOKINGS_URL", server.url)
        yield server


def watch(world, keys='url_env = "BOOKINGS_URL"'):
    world.now = NOW
    world.rules.write_text(RULES)
    bookings = f'bookings = {{ kind = "iCal", {keys}, timezone = "Europe/Rome" }}\n'
    world.configure("never", model=False, platform=False, agent=bookings)
    world.write("Book me in, I am on 333 123 4567.", CLAIM, started_at=str(SAID))


@pytest.mark.parametrize(
    ("content", "flagged"),
    [pytest.param(BOOKED, {}, marks=pytest.mark.slow), (calendar(), {"not-booked": 1})],
    ids=["true", "false"],
)
def test_a_claim_waits_for_a_feed_that_is_whole_and_fresh(world, feed, content, flagged):
    watch(world)
    for feed.answer in (Response(503), Response(body=calendar(stamp="20260301T090000Z"))):
        summary = world.round()
        assert (summary.checked, summary.unchecked, summary.findings) == (0, 1, {})
    feed.answer = Response(body=content)
    summary = world.round()
    assert (summary.checked, summary.flagged) == (1, flagged)
    kept = b"".join(path.read_bytes() for path in (world.folder / "data").rglob("*") if path.is_file())
    assert TOKEN.encode() not in kept


def test_the_doctor_tries_it(world, feed):
    watch(world)
    assert "the bookings can be read" in world.judge("doctor").output
    feed.answer = Response(404, feed.url)
    result = world.judge("doctor")
    assert result.exit_code == 2 and "answered 404" in result.output and TOKEN not in result.output


@pytest.mark.parametrize("key", ["path", "url_env", "url"])
def test_an_address_in_the_wrong_place_is_not_printed(world, key):
    watch(world, f'{key} = "ftp://127.0.0.1/{TOKEN}"')
    result = world.judge("doctor")
    assert result.exit_code and f"bookings.{key}" in result.output and TOKEN not in result.output


@pytest.mark.real_http
@pytest.mark.parametrize(
    ("response", "told"),
    [
        (Response(429), "answered 429"),
        (Response(206, BOOKED), "answered 206"),
        (Response(hang_up=True), "no whole answer"),
        (Response(body=f"\n<!DOCTYPE html><a href='{TOKEN}'>Sign in</a>".encode()), "a web page"),
        (Response(body=b""), "does not begin"),
        (Response(body=BOOKED[:-20]), "cut short"),
        (Response(body=b"BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n"), "holds no event"),
        (Response(302, headers={"Location": f"/ical/{TOKEN}/basic.ics?key={TOKEN}"}), "redirects more than"),
    ],
)
def test_a_feed_that_fails_says_how_and_keeps_its_address(feed, response, told):
    feed.answer = response
    with pytest.raises(ConnectorError, match=told) as failure:
        answer(url_env="BOOKINGS_URL")
    assert TOKEN not in str(failure.value)


def test_a_redirect_is_followed_unless_it_leads_elsewhere_without_https(feed):
    feed.answer = Response(302, headers={"Location": "/moved"})
    assert answer(url=feed.url) == "made"
    with Feed() as other, pytest.raises(ConnectorError, match="without https"):
        feed.answer = Response(302, headers={"Location": other.url})
        answer(url=feed.url)


@pytest.mark.parametrize("headers", [{"Age": "86400"}, {"Last-Modified": "Sun, 15 Mar 2026 09:00:00 GMT"}])
def test_an_old_copy_from_a_cache_decides_nothing(feed, headers):
    feed.answer = Response(body=calendar(stamp=None), headers=headers)
    assert answer(url=feed.url) == "not_yet_known"


def test_webcal_is_https_and_plain_http_is_refused():
    assert str(feed_url("WEBCAL://calendar.example/a%40b/x.ics")) == "https://calendar.example/a%40b/x.ics"
    with pytest.raises(ValueError, match="is no https"):
        feed_url("http://calendar.example/x.ics")
