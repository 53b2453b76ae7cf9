"""Old transcripts go. What they counted for stays, and is not counted again."""

from datetime import timedelta

from connectors.message import Message
from judge.store.tables.core import CheckRow, ConversationRow, FindingRow
from judge.store.tables.repair import CaseRow
from tests.data.support import done, holding, pages, refused, rows, setting
from tests.loop.test_threads import inbox  # noqa: F401
from tests.standins.openai_server import DOWN
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, ORDINARY

MONTH = 24 * 31
KEEP = 'keep_transcripts = "30d"'
OLD = "My quince tooth hurts. What is your number?"

# Four digits alone would turn up in a digest now and then.
WORDS = ("quince", "020 7946", "7946 0958", "79460958")


def counts(world):
    status = world.report("status")
    occasions = sum(sum(row.occasions.values()) for row in rows(world, CheckRow))
    return status["conversations"], status["defects"][0]["findings"], occasions, len(rows(world, FindingRow))


def read_anew(world):
    world.log = world.log.rename(world.log.with_name(f"{world.log.stem}-again.jsonl"))


def test_nothing_expires_unless_asked(world):
    world.configure("never")
    world.customers(OLD)
    world.round()
    world.round(hours=24 * 3650)
    assert "conversation" in holding(world, "quince")


def test_the_words_of_an_agent_that_left_the_config_expire_too(world):
    world.configure("never")
    setting(world, KEEP)
    world.customers(OLD)
    world.round()
    world.log.unlink()
    world.config.write_text(world.config.read_text().replace('"reception"', '"desk"'))
    world.round(hours=24 * 29)
    assert "conversation" in holding(world, "quince")
    world.round(hours=48)
    assert holding(world, *WORDS) == set()


def test_old_words_go_from_every_table_and_file_while_counts_dots_and_the_diary_stay(world):
    world.configure("never")
    setting(world, KEEP)
    world.customers(OLD, *ORDINARY)
    world.round()
    world.customers("Do you park bicycles?")
    world.round(hours=24 * 29)
    before, diary, dots, subjects = counts(world), world.diary, world.defect["dots"], world.subjects
    assert {"conversation", "finding", "listing", "diagnosis", "notice", "mail"} <= holding(world, *WORDS)

    assert world.round(hours=48).problems == []
    assert holding(world, *WORDS) == set() and "conversation" in holding(world, "bicycles")
    assert (counts(world), world.diary, world.defect["dots"][:-1]) == (before, diary, dots)
    assert world.subjects[: len(subjects)] == subjects

    shown = pages(world, "/", "/defects/1", "/conversations", "/conversations/1", "/boundaries", "/diagnose")
    assert "Its transcript has expired" in shown
    assert "has expired" in refused(world, "correct", "--conversation", "c1", "--correction", "Give no number.")
    assert "has expired" in refused(world, "dismiss", 1)
    done(world, "causes")


def test_an_expired_conversation_is_not_read_checked_or_counted_again(world):
    world.configure("never")
    setting(world, 'keep_transcripts = "1d"')
    world.write(OLD, INVENTED, id="long")
    world.write(OLD, INVENTED, "Thanks.", "Goodbye.", id="long")
    world.round()
    world.round(hours=25)
    before = counts(world)
    read_anew(world)
    world.edit_rules("The agent gives only", "The agent states only")
    summary = world.round()
    assert (summary.new, summary.checked, counts(world)) == (0, 0, before) and not holding(world, "quince")

    world.write(OLD, INVENTED, "Thanks.", "Goodbye.", ASKING[0], INVENTED, id="long")
    world.round()
    assert [finding.turn for finding in rows(world, FindingRow)] == [2, 6]
    assert counts(world)[0] == before[0] and not rows(world, ConversationRow)[0].expired


def test_an_expired_thread_stays_out_and_a_later_message_starts_a_new_conversation(world, inbox):  # noqa: F811
    def message(name, role, text, hours=0):
        at = world.now + timedelta(hours=hours)
        return Message(id=name, at=at, role=role, text=text, conversation=name, links=("anna",))

    setting(world, KEEP)
    old = message("q", "user", OLD), message("a", "agent", INVENTED, 0.1)
    inbox(*old, old[0].model_copy(update={"id": "lost", "links": (), "undelivered": True}))
    world.round()
    world.round(hours=MONTH)
    assert holding(world, *WORDS) == set()
    inbox(*old, message("q2", "user", ASKING[0]), message("a2", "agent", DECLINED, 0.1))
    assert world.round().problems == [] and holding(world, "quince") == set()
    assert [row.expired for row in rows(world, ConversationRow)] == [True, False] and counts(world)[1] == 1


def test_one_that_was_never_checked_expires_as_unchecked(world):
    world.configure("never")
    setting(world, KEEP)
    world.openai.on["review"] = lambda request: DOWN
    world.customers(OLD)
    world.round()
    world.round(hours=MONTH)
    (agent,) = world.report("status")["agents"]
    assert (agent["checked"], agent["unchecked"]) == (0, 1) and "expired before" in agent["problems"][-1]


def test_repair_takes_no_case_and_no_guard_from_what_has_expired(world):
    world.configure("never")
    setting(world, KEEP)
    world.customers(OLD, "When do you open, for quince?")
    world.round()
    world.configure()
    setting(world, KEEP)
    assert world.round(hours=MONTH).problems == [] and rows(world, CaseRow) == []
    assert world.first_round().published and len(rows(world, CaseRow)) == 3 * 2 + 2


def test_the_suite_keeps_its_cases_until_they_are_retired_and_guards_go(world):
    setting(world, KEEP)
    world.customers(OLD, *ASKING, "When do you open, for a medlar?", *ORDINARY)
    assert world.round().published and "frozen_case" in holding(world, "medlar")
    assert world.round(hours=MONTH).problems == []
    assert holding(world, "medlar") == set() and "frozen_case" in holding(world, "quince")
    assert INSTEAD in pages(world, "/attempts/1", "/suite", "/diary")
    for case in done(world, "cases", "list", "--json")["cases"]:
        done(world, "cases", "retire", case["name"])
    assert world.round().problems == [] and holding(world, "quince") == set()
