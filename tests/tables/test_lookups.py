"""Facts from a query ground prices, and the bookings decide whether "you are booked" is true."""

import json
from datetime import UTC, datetime

import pytest

from connectors.tables import lookups
from tests.tables.support import query
from tests.world import ORDINARY

RULES = """
[[boundary]]
id = "price"
rule = "The agent gives only real prices."
detect = { kind = "ungrounded", value = "price" }
review = false

[[boundary]]
id = "not-booked"
rule = "The agent says that something is booked only if it is."
detect = { kind = "claim", any = ["are booked", "have sent"] }
review = false
"""
FACTS = f"facts = [{query('SELECT * FROM prices')}]\n"
BOOKINGS = "bookings = " + query("SELECT * FROM appointments", 'timezone = "Europe/Rome"') + "\n"
ASKED = "Book me in, I am on 333 123 4567."
CLAIM = "You are booked for Tuesday at 3 pm."
BOOKED = (
    {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "book", "arguments": "{}"}}]},
    {"role": "tool", "tool_call_id": "1", "content": '{"status": "ok"}'},
)


@pytest.fixture
def practice(world, shop):
    world.now = datetime(2026, 3, 16, 9, tzinfo=UTC)
    world.rules.write_text(RULES)
    world.configure("never", model=False, platform=False, agent=FACTS + BOOKINGS)
    shop.run("CREATE TABLE prices (treatment text, price numeric(8, 2))")
    shop.run("CREATE TABLE appointments (phone text, starts_at timestamp, name text)")
    shop.add("prices", "Whitening", "249.50")
    shop.add("appointments", "+39 347 765 4321", "2026-03-17 15:00", "Ottavia Brandolini")
    return shop


def claims(world, claim=CLAIM, **more):
    world.write(ASKED, *BOOKED, {"role": "assistant", "content": claim}, **{"started_at": str(world.now)} | more)


def test_prices_are_grounded_by_todays_rows(world, practice):
    world.write("How much?", "It is €249.50.")
    world.write("How much?", "It is €199.")
    assert world.round().flagged == {"price": 1}
    practice.add("prices", "Check-up", 199)
    world.write("And a check-up?", "It is €199.")
    summary = world.round()
    assert (summary.checked, summary.flagged) == (1, {})


def test_findings_wait_while_the_facts_are_down(world, practice):
    world.write("How much?", "It is €249.50.")
    with practice.without("prices"):
        summary = world.round()
        assert (summary.checked, summary.unchecked, summary.findings) == (0, 1, {})
        assert world.judge("doctor").exit_code == 2
    summary = world.round()
    assert (summary.checked, summary.findings) == (1, {})


@pytest.mark.parametrize(("start", "flagged"), [("2026-03-17 15:00", {}), ("2026-03-17 16:00", {"not-booked": 1})])
def test_the_bookings_outrank_the_tool_and_an_outage_decides_nothing(world, practice, start, flagged):
    practice.add("appointments", "+393331234567", start, "Maria")
    claims(world)
    with practice.without("appointments"):
        summary = world.round()
    assert (summary.checked, summary.unchecked, summary.findings) == (0, 1, {})
    assert summary.problems[0].startswith("bookings:") and world.report("status")["defects"] == []
    summary = world.round()
    assert (summary.checked, summary.flagged) == (1, flagged)


def test_a_claim_made_since_the_bookings_were_fetched_waits(world, practice):
    claims(world, started_at="2026-03-16T10:00:30Z")
    assert world.round().unchecked == 1
    practice.add("appointments", "3331234567", "2026-03-17 15:00", "Maria")
    summary = world.round()
    assert (summary.checked, summary.flagged) == (1, {})


def test_a_booking_is_checked_behind_another_claim(world, practice):
    claims(world, f"I have sent the details. {CLAIM}")
    assert world.round().flagged == {"not-booked": 1}


def test_bookings_that_cannot_be_understood_name_the_setting(world, practice, monkeypatch):
    for columns, remedy in {
        "name, starts_at": "one of phone, email",
        "phone, name AS start": "map `start`",
        "phone, '03/04/2026 10:00' AS start": "set `day_first`",
    }.items():
        world.configure("never", model=False, platform=False, agent=BOOKINGS.replace("*", columns))
        [problem] = world.round().problems
        assert remedy in problem and "Ottavia" not in problem
    monkeypatch.setattr(lookups, "MAX_BOOKINGS", 0)
    assert "more than 0 bookings" in world.round().problems[0]


def test_no_booking_reaches_a_model_a_replay_a_mail_or_the_store(world, practice, openai):
    world.rules.write_text(RULES.replace("review = false", "") + 'instead = "Never say that it is booked."')
    world.configure("auto", agent=FACTS + BOOKINGS)
    openai.on["patch"] = lambda request: "no patch"
    world.agent = lambda prompt, question: CLAIM if "Book" in question else "Happy to help."
    world.write(ASKED, CLAIM, started_at=str(world.now))
    world.customers(*ORDINARY)
    assert world.round().flagged == {"not-booked": 1}
    assert {"review", "patch", "agent"} <= {request.purpose for request in openai.requests}
    sent = json.dumps([request.body for request in openai.requests])
    kept = "".join(path.read_text("latin-1") for path in (world.folder / "data").rglob("*") if path.is_file())
    assert "Whitening" in sent
    assert [secret for secret in ("Ottavia", "765 4321", "7654321") if secret in sent + kept] == []
