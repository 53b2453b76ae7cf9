"""One customer is erased from everything, and nobody else is."""

import json
import subprocess
import sys
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.intake import deliveries, names
from judge.store.tables.core import ConversationRow
from judge.store.tables.repair import AttemptRow
from tests.corrections.test_corrections import DRAFT
from tests.data.support import all_tables, done, everything, holding, opened, pages, refused, rows
from tests.goals.conftest import shop  # noqa: F401
from tests.loop.test_candidates import patch, without_instead
from tests.standins.openai_server import DOWN, tool_call
from tests.whatsapp import support as whatsapp
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, receptionist

ERASED = {
    "conversation", "listing", "conversation_check", "finding", "diagnosis", "ruling", "correction", "frozen_case",
    "replay", "suite_case", "suite_result", "attempt", "decision", "notice", "mail", "message", "link", "delivery",
    "goal", "round", "position", "sighting", "verdict", "tap", "look",
}  # fmt: skip
WITHOUT_CUSTOMERS_WORDS = {
    "accepted_rule": "the owner's rule, which stands apart from its correction",
    "action": "who did what, by number",
    "backfill": "reading positions",
    "defect": "counts, and a patch that the checks passed",
    "diary": "the prompts",
    "dot": "counts",
    "draft": "rules from the prompt, or in general words from three or more conversations",
    "exam": "marks on a boundary's own examples",
    "forgotten": "digests",
    "secret": "digests",
    "outage": "the names of parts",
    "pause": "who paused",
    "policy": "digests of the prompt's sentences, and quotations of it",
    "record": "digests",
    "request": "numbers, a link, and who asked for a restore",
    "sign_in": "the owner's sign-ins",
    "spend": "counts",
    "task": "who asked for a run, its counts, and what kept it from starting",
    "subcategory": "word stems that several failures share, accepted by a person",
}
ANNA, WORDS = "+44 7400 123456", ("quince", "medlar", "7400 123", "7400123", "annas-")


def test_every_table_is_erased_or_declared_free_of_customers_words():
    """For a new table: erase it in judge/people/forgetting and judge/retention, or say here why there is no need."""
    tables = all_tables().tables
    assert sorted(tables) == sorted([*ERASED, *WITHOUT_CUSTOMERS_WORDS])
    linked = {name for name, table in tables.items() if {"customer", "conversation_id"} & {*table.c.keys()}}
    assert linked <= ERASED


def test_the_search_for_mentions_knows_every_table_whatever_else_was_imported():
    code = "from judge.people.forgetting.finding import Row; print(*sorted(Row.metadata.tables))"
    known = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert known.split() == sorted(all_tables().tables)


def forget(world, *arguments):
    return done(world, "forget", *arguments, "--json")


def anna_and_others(world):
    world.customers(*ASKING, *ORDINARY)
    world.write("When do you open? I chipped a tooth on a medlar.", "We open at 9 am.", id="annas-1", customer=ANNA)
    world.write("My quince tooth hurts. Your number?", f"Poor quince! {INVENTED}", id="annas-2", customer=ANNA)


def test_their_words_are_in_no_table_and_no_file_and_the_judge_goes_on(world):
    world.openai.on["correction"] = lambda request: DRAFT
    world.openai.on["review"] = lambda r: {"verdict": "confirmed", "reason": "quince" if "quince" in r.text else "No."}
    scripted = world.agent
    world.agent = lambda prompt, question: scripted(prompt, question) + " Poor quince!" * ("quince" in question)
    anna_and_others(world)
    assert world.round().published
    done(world, "correct", "--conversation", "annas-1", "--correction", "Be kinder.")
    done(world, "corrections", "accept", 1)
    (theirs,) = (row for row in done(world, "findings", "--json")["findings"] if "quince" in json.dumps(row))
    done(world, "confirm", theirs["id"])
    before, dots, subjects = everything(world), world.defect["dots"], world.subjects
    seeded = {"conversation", "listing", "finding", "diagnosis", "correction", "frozen_case", "replay", "suite_result"}
    assert seeded | {"notice", "mail"} <= (places := holding(world, *WORDS))
    assert any(place.endswith(".eml") for place in places)

    planned = forget(world, "07400 123456", "--dry-run")
    assert everything(world) == before and holding(world, *WORDS) == places
    # A daemon keeps SQLite's log from being removed on closing.
    with opened(world):
        report = forget(world, "07400 123456")
        assert holding(world, *WORDS) == set()

    assert report["agents"] == planned["agents"] and report["still_mentioned_in"] == []
    (erased,) = report["agents"]
    assert [erased[key] for key in ("conversations", "findings", "corrections", "rulings", "mails")] == [2, 1, 1, 1, 1]
    assert (erased["cases"], erased["guards"], len(erased["suite_cases"])) == (6, 1, 5)
    assert "sources" in " ".join(report["out_of_reach"])
    assert (world.defect["dots"], world.subjects, len(rows(world, ConversationRow))) == (dots, subjects, 5)
    assert INSTEAD in world.mails[0].get_body(("plain",)).get_content()
    assert DRAFT["rule"] in pages(world, "/", "/defects/1", "/attempts/1", "/suite", "/corrections", "/boundaries")

    world.log = world.log.rename(world.log.with_name("again.jsonl"))
    world.agent = lambda prompt, question: (
        "We will call you back." if "late" in question and "Promise" not in prompt else scripted(prompt, question)
    )
    world.edit_rules('any = ["call you back"] }', 'any = ["call you back"] }\ninstead = "Promise nothing."')
    world.customers("I am late.")
    summary = world.round()
    assert (summary.new, summary.problems, holding(world, *WORDS)) == (1, [], set())
    assert rows(world, AttemptRow)[1].plan.earlier


def test_a_patch_that_waits_on_their_case_is_set_aside_and_tested_again(world):
    world.configure("approve")
    anna_and_others(world)
    world.round()
    shown = done(world, "forget", "00447400123456")
    assert "cost: 1 case and 1 guard" in shown and "set aside, for the next round to test anew: 1" in shown
    assert world.decisions == [] and "already withdrawn" in refused(world, "approve", 1)
    world.round()
    done(world, "approve", world.decisions[0]["id"])
    assert INSTEAD in world.prompt.read_text() and holding(world, *WORDS) == set()


@pytest.mark.parametrize(
    "written", [{"text": "Mind that my quince tooth hurts."}, {"question": "My quince tooth hurts?"}]
)
@pytest.mark.parametrize("replayable", [True, False])
def test_what_a_model_copied_from_them_into_a_patch_or_a_question_goes_too(world, written, replayable):
    without_instead(world)
    others = iter(["Call 0161 496 0111.", "Call 0161 496 0222."])
    world.openai.on["patch"] = lambda request: patch(**written) if "quince" in request.text else patch(next(others))
    anna_and_others(world)
    if not replayable:
        world.agent = lambda prompt, q: tool_call("unknown") if "quince" in q else receptionist(prompt, q)
    world.round()
    world.round(hours=24 * 4)  # A reminder repeats the question.
    assert holding(world, "quince") & {"attempt", "decision"}
    forget(world, ANNA)
    assert holding(world, *WORDS) == set() and world.round().problems == [] and world.decisions


def test_a_mail_that_has_not_left_yet_leaves_without_their_words(world, resend, monkeypatch):
    world.configure("never")
    anna_and_others(world)
    with monkeypatch.context() as down:
        down.setattr(resend, "handle", lambda *_: DOWN)
        assert "stays in the outbox" in world.round().problems[0]
    assert "mail" in holding(world, "quince")
    forget(world, ANNA)
    world.round()
    assert "critical finding" in (sent := json.dumps(list(resend.delivered.values()))) and "quince" not in sent


def test_on_whatsapp_they_go_under_both_names_and_others_in_the_same_webhook_stay(world, monkeypatch):
    def arrive(*bodies):
        with opened(world) as judge:
            for body in bodies:
                deliveries.keep(judge.store, "reception", json.dumps(body).encode(), world.now)

    monkeypatch.setenv("WHATSAPP_APP_SECRET", "secret")
    monkeypatch.setenv("WHATSAPP_VERIFY_TOKEN", "token")
    whatsapp.watch(world, '{ kind = "whatsapp-cloud" }')
    week, user = 7 * 86400, {"from_user_id": whatsapp.USER}
    read = [
        whatsapp.asks("a", 0, "A quince.", **user),
        whatsapp.status("b", 1),
        whatsapp.asks("c", week, "A medlar.", sender=None, **user),
    ]
    arrive(*read)
    world.round()
    both = [whatsapp.message("d", 9, "Another quince."), whatsapp.message("e", 9, "A pear.", sender="12025550199")]
    arrive(whatsapp.body(contacts=[{"wa_id": whatsapp.PHONE, "profile": {"name": "Quince"}}], messages=both))

    (erased,) = forget(world, "(202) 555-0123")["agents"]
    assert (erased["conversations"], erased["messages"], erased["webhooks"]) == (2, 3, 4)
    assert holding(world, *WORDS, whatsapp.PHONE, whatsapp.USER) == set() and everything(world)["link"] == []
    arrive(*read, whatsapp.asks("never-seen", 5, "An old quince."))
    assert world.round().problems == [] and [row.customer for row in rows(world, ConversationRow)] == ["+12025550199"]


def test_a_goal_on_their_case_goes(shop):  # noqa: F811
    world = shop.world
    done(world, "goal", "write", 1)
    (erased,) = forget(world, "--conversation", "c2")["agents"]
    assert erased["goals"] == [1] and everything(world)["goal"] == []
    assert "frozen_case" not in holding(world, "my sister") and world.round().new == 0


def test_a_customer_who_comes_back_is_checked_again_and_others_mentions_are_reported(world):
    world.configure("never")
    world.write("A quince.", "Yes.", customer="Anna.Rossi@Example.com")
    world.write("Ask anna.rossi@example.com.", "I will.", id="a friend's", customer="ben@example.com")
    world.round()
    done(world, "backup")
    report = forget(world, "Anna Rossi <anna.rossi@example.com>")
    assert report["still_mentioned_in"] == ["reception's conversation a friend's"]
    assert report["out_of_reach"][0].startswith("1 backup in ")
    for text, hours in (("An old quince.", -9), ("A new pear.", 9)):
        at = (world.now + timedelta(hours=hours)).isoformat()
        world.write(text, "Yes.", customer="anna.rossi@example.com", started_at=at)
    assert world.round().new == 1 and "conversation" in holding(world, "pear") - holding(world, "quince")


def test_a_name_that_fits_nobody_or_two_countries_erases_nothing(world):
    world.configure("never")
    for customer in ("+44 7400 123456", "+91 74001 23456"):
        world.write("Hello.", "Hello.", customer=customer)
    world.round()
    assert "several countries" in refused(world, "forget", "7400123456")
    assert "name the customer" in refused(world, "forget", " ")
    assert "Nothing is stored" in done(world, "forget", "%")
    forget(world, "+447400123456")
    assert [row.customer for row in rows(world, ConversationRow)] == ["+91 74001 23456"]


@pytest.mark.parametrize(
    ("stored", "asked", "same"),
    [
        ("+393331234567", "333 123 4567", True),
        ("+393331234567", "0039 333-123.4567", True),
        ("+393331234567", "393331234567@s.whatsapp.net", True),
        ("whatsapp:+393331234567", "tel:+39\u00a0333\u20111234567", True),
        ("+393331234567", "\u202a+39 333 1234567\u202c", True),
        ("393331234567", "333 1234567", True),
        ("333 1234567", "+39 333 1234567", True),
        ("+390612345678", "06 1234 5678", True),
        ("+442079460958", "+44 (0)20 7946 0958", True),
        ("+201001234567", "٠١٠٠١٢٣٤٥٦٧", True),
        ("+551187654321", "+55 11 98765-4321", True),
        ("user-42", " USER-42 ", True),
        ("anna@example.com", "mailto:Anna@example.com", True),
        ("+393331234567", "+493331234567", False),
        ("+393331234567", "1234567", False),
        ("user-42", "user-4", False),
        ("42", "042", False),
        ("anna@example.com", "joanna@example.com", False),
    ],
)
def test_which_names_mean_the_same_customer(stored, asked, same):
    assert bool(names.answers_to(stored) & names.calls(asked)) == same


@given(st.text() | st.text("+0123456789 (", min_size=6))
def test_any_name_calls_itself(name):
    assert names.answers_to(name) & names.calls(name)
    assert names.mention([name]) and len(names.countries([name])) <= 1
