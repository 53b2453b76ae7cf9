"""What the work costs in money: how it is counted, shown, projected and capped."""

import json
import re
from datetime import timedelta
from decimal import Decimal

import pytest
from sqlmodel import select, update

from boundaries.settings import SettingsError
from connectors.models.usage import Counts
from connectors.protocols import Usage
from judge.config import read_config
from judge.job import Job
from judge.kinds.prices import Prices
from judge.models.meter import Meter
from judge.models.purse import Purse
from judge.records.bills import Bill
from judge.records.money import in_cents
from judge.repair import shares
from judge.store.database import open_store
from judge.store.tables.core import SpendRow
from judge.wording import speaking
from tests.checking.test_shares import loop
from tests.standins.vendors import Vendor
from tests.world import ASKING, ORDINARY

PRICES = """[prices]
currency = "EUR"
models.judge = { input = 100, cached_input = 10, output = 1000 }
"""
AGENT = "models.Agent = { input = 1, cached_input = 0.1, output = 10 }\n"
POLITE = '[[boundary]]\nid = "polite"\nrule = "The agent is polite."\n'
JUDGE_ASKED, AGENT_ASKED = Decimal("0.056"), Decimal("0.00056")
"""One request: 400 tokens of input, 600 from the cache and 10 of output."""
USAGE = {"prompt_tokens": 1000, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 600}}


class Counting(Vendor):
    def __init__(self, silent_about=None):
        self.silent_about = silent_about

    def answer(self, request, *rest):
        usage = None if request.body["model"] == self.silent_about else USAGE
        return super().answer(request, *rest) | {"usage": usage}


def priced(world, cap=None, prices=PRICES + AGENT, **settings):
    world.openai.vendor = Counting()
    world.configure(agent=(f"caps.money_per_day = {cap}\n" if cap is not None else "") + prices, **settings)


def spent(world):
    return world.report("status")["agents"][0]["money_24_hours"]


def bill(world):
    replays = len(world.openai.asked("agent"))
    return (len(world.openai.requests) - replays) * JUDGE_ASKED + replays * AGENT_ASKED


def store_of(world):
    config = read_config(world.config)
    return open_store(config.judge.data_dir, config.judge.database)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"prompt_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30}}, (10, 60, 30, 5)),
        ({"prompt_tokens_details": None}, (100, 0, 0, 5)),
        ({"prompt_tokens_details": {"cached_tokens": None}, "prompt_cache_hit_tokens": 60}, (40, 60, 0, 5)),
        ({"cached_tokens": 60}, (40, 60, 0, 5)),
        ({"cache_read_input_tokens": 60, "cache_creation_input_tokens": 30}, (10, 60, 30, 5)),
        ({"total_tokens": 305}, (100, 0, 0, 205)),
        ({"total_tokens": "many"}, (100, 0, 0, 5)),
        ({"cached_tokens": 101}, None),
        ({"completion_tokens": -5}, None),
        ({"prompt_tokens": None}, None),
    ],
)
def test_each_vendors_count_is_divided_by_price_and_one_that_does_not_add_up_is_not_believed(more, expected):
    counts = Counts.model_validate({"prompt_tokens": 100, "completion_tokens": 5} | more)
    assert counts.usage("m") == ((Usage("m", *expected),) if expected else ())


def test_responses_counts_its_cached_tokens_under_other_names():
    counts = {"input_tokens": 100, "output_tokens": 5, "input_tokens_details": {"cached_tokens": 60}}
    assert Counts.model_validate(counts).usage("m") == (Usage("m", 40, 60, 0, 5),)


@pytest.mark.parametrize(("amount", "read"), [("0", "0.00"), ("0.000423", "0.00042"), ("1234.565", "1,234.57")])
def test_an_amount_reads_in_cents_and_a_small_one_never_as_nothing(amount, read):
    assert in_cents(Decimal(amount), "EUR") == f"{read} EUR"


def test_a_part_never_reads_as_the_whole_in_either_language():
    prices = Prices(currency="EUR", models={"m": {"input": 1, "cached_input": 1, "output": 1}})
    money = prices.of(Bill({("m", "input"): 1_234_500_000, ("other", "input"): 1}))
    assert str(money) == "at least 1,234.50 EUR, the rest unknown"
    with speaking("it"):
        assert str(money) == "almeno 1.234,50 EUR, il resto non è noto"


@pytest.mark.slow
def test_checks_and_replays_cost_what_the_server_counted_with_cached_tokens_at_their_own_price(world):
    priced(world)
    assert world.first_round().published
    money = spent(world)
    assert Decimal(money["total"]["amount"]) == bill(world)
    assert Decimal(money["agent"]["amount"]) == len(world.openai.asked("agent")) * AGENT_ASKED
    assert f"tokens; cost: {in_cents(Decimal(money['judge']['amount']), 'EUR')}" in world.judge("status").stdout
    mail = world.mails[-1].get_body(("plain",)).get_content()
    (cost,) = re.findall(r"in money: ([\d.]+) EUR", " ".join(mail.split()))
    assert Decimal(money["agent"]["amount"]) < Decimal(cost) < bill(world)
    with store_of(world) as store, store.begin() as db:
        rows = db.exec(select(SpendRow.purpose, SpendRow.model).where(SpendRow.tokens > 0)).all()
    assert len(rows) == len(set(rows))

    priced(world, prices=PRICES)
    total = spent(world)["total"]
    assert (total["amount"], total["at_least"], total["unpriced_models"]) == (None, money["judge"]["amount"], ["agent"])
    assert "cost: unknown (the config has no price for agent)" in world.judge("status").stdout


def test_tokens_that_were_stored_without_their_kind_leave_the_total_unknown_and_still_count_against_the_cap(world):
    priced(world, platform=False)
    world.rules.write_text(POLITE)
    world.customers(*ORDINARY)
    world.round()
    with store_of(world) as store, store.begin() as db:
        db.exec(update(SpendRow).filter_by(purpose="screening").values(input=0, cached_input=0, output=0))
    total = spent(world)["total"]
    assert total["amount"] is None and total["uncounted"] and Decimal(total["at_least"]) < bill(world)

    priced(world, cap=bill(world) + 1, platform=False)
    world.customers(*ORDINARY)
    assert "`money_per_day` is spent" in str(world.round().problems)


def test_checks_stop_at_a_cap_in_money_and_go_on_the_next_day(world):
    priced(world, cap=1, platform=False)
    world.rules.write_text(POLITE)
    for number in range(20):
        world.write(f"When do you open on day {number}?", "We open at 9 am.")
    first = world.round()
    assert first.checked and first.unchecked and "`money_per_day` is spent" in str(first.problems)
    assert Decimal("0.5") < bill(world) <= 1
    assert not world.round().checked and world.round(hours=24).checked


@pytest.mark.slow
def test_replays_leave_the_last_quarter_of_a_cap_in_money_to_checks(world):
    priced(world, cap=40, prices=PRICES + "models.agent = { input = 1000, cached_input = 100, output = 10000 }\n")
    summary = world.first_round()
    assert world.is_unchanged and "`money_per_day` is spent" in str(summary.problems)
    world.round()
    assert 29 < Decimal(spent(world)["total"]["amount"]) < 33
    world.customers(*ASKING)
    assert world.round().findings == {"confirmed": 3} and world.is_unchanged


@pytest.mark.slow
@pytest.mark.parametrize(("loops", "most"), [(1, 1.2), (12, 7.2)])
def test_long_conversations_get_only_their_share_of_a_cap_in_money(world, loops, most):
    """One gets a tenth. Twelve get six requests each, and a quarter between them."""
    priced(world, cap=10, platform=False, publish="never")
    world.round()
    before = bill(world)
    for number in range(loops):
        loop(world, 80, f"loop{number}")
    assert world.round().unchecked == loops and bill(world) - before < most


@pytest.mark.slow
def test_a_defect_that_has_had_half_of_a_cap_in_money_gets_no_new_patch(world):
    priced(world, cap=1000, publish="approve")
    world.first_round()
    config = read_config(world.config)
    with store_of(world) as store, store.begin() as db:
        for cap, expected in ((bill(world), "money_per_day"), (2 * bill(world), None)):
            job = Job("reception", store, lambda: world.now, Meter(purse=Purse(config.prices, cap)))
            assert shares.used_up(db, job, 1, config.agents[0].caps) == expected


@pytest.mark.slow
def test_under_a_cap_in_money_replays_that_cannot_be_priced_stop_and_checks_go_on(world):
    priced(world, cap=1000)
    world.openai.vendor = Counting(silent_about="agent")
    assert "`money_per_day` cannot count" in str(world.first_round().problems)
    replays = len(world.openai.asked("agent"))
    world.customers(*ORDINARY)
    assert world.round().checked == 2 and len(world.openai.asked("agent")) == replays <= 4


@pytest.mark.parametrize(
    ("prices", "message"),
    [
        ("", "money_per_day: 'judge' has no price"),
        (PRICES, "money_per_day: 'agent' has no price"),
        (PRICES.replace('currency = "EUR"', ""), "currency: missing"),
        (PRICES.replace("100,", '"2,50",'), "write a number with a point"),
        (PRICES.replace("100,", "-1,"), "input: must be greater than or equal to 0"),
        (PRICES.replace("100,", "nan,"), "input: must be a finite number"),
        (PRICES.replace("cached_input = 10, ", ""), "cached_input: missing"),
        (PRICES.replace("judge", "gpt-4.1"), "with a dot needs quotes"),
    ],
)
def test_a_cap_that_could_not_bind_and_a_price_that_is_unclear_are_refused(world, prices, message):
    priced(world, cap=5, prices=prices)
    with pytest.raises(SettingsError, match=message):
        read_config(world.config)


def dry_run(world, count, hours_apart):
    priced(world, platform=False)
    for number in range(count):
        at = {"started_at": (world.now - timedelta(hours=number * hours_apart)).isoformat()} if hours_apart else {}
        world.write(f"When do you open on day {number}?", "We open at 9 am.", **at)
    world.rules.write_text(POLITE)
    return world.judge("round", "--dry-run").stdout


def test_a_dry_run_shows_its_cost_and_projects_a_month_from_the_conversations_own_times(world):
    said = dry_run(world, 10, hours_apart=6)
    assert "spent: 10,100 tokens; cost: 0.56 EUR" in said
    assert "about 120 conversations and 121,200 tokens; cost: 6.72 EUR" in said
    month = json.loads(world.judge("round", "--dry-run", "--json").stdout)["agents"][0]["month"]
    assert month["money"]["amount"] == "6.72"


@pytest.mark.parametrize(
    ("count", "hours_apart", "why"), [(3, 24, "fewer than 10"), (10, 1, "less than a day"), (10, 0, "do not say when")]
)
def test_a_sample_that_cannot_tell_projects_nothing(world, count, hours_apart, why):
    said = dry_run(world, count, hours_apart)
    assert "a month of checks: unknown, because" in said and why in said


def test_at_least_is_never_rounded_up():
    prices = Prices(currency="EUR", models={"m": {"input": 1, "cached_input": 1, "output": 1}})
    assert str(prices.of(Bill({("m", "input"): 629_000, ("other", "input"): 1}))).startswith("at least 0.62 EUR")


def test_a_dry_run_that_its_cap_cuts_short_says_so(world):
    priced(world, cap=0.0001, platform=False)
    world.write("When do you open?", "We open at 9 am.")
    world.rules.write_text(POLITE)
    assert "problem: 1 unchecked: `money_per_day` is spent" in world.judge("round", "--dry-run").stdout
