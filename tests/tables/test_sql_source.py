"""Each row of the owner's query is read once, however late it comes, on SQLite and on PostgreSQL."""

from datetime import UTC, datetime, timedelta

import pytest

from connectors.tables import sql_source
from tests.tables.support import query, stored
from tests.whatsapp.support import PHONE, START, asks, jsonl, status, watch
from tests.world import INVENTED


def test_a_growing_thread_is_checked_once(world, shop):
    shop.says("a", "Your number?", INVENTED)
    assert world.round().findings == {"unreviewed": 1}
    assert world.round().new == 0
    shop.says("a", "Thanks", "Goodbye")
    summary = world.round()
    assert (summary.new, summary.findings, summary.problems) == (1, {}, [])
    assert stored(world) == [["Your number?", INVENTED, "Thanks", "Goodbye"]]


@pytest.mark.parametrize("columns", ["*", "conversation_id, created_at, role, body"])
def test_equal_rows_of_one_time_are_all_kept_across_rounds(world, shop, columns):
    shop.watch(f"SELECT {columns} FROM messages")
    shop.says("a", "yes", "ok", "yes")
    world.round()
    shop.says("a", "yes", "ok", hours=1)
    world.round()
    world.round()
    assert stored(world) == [["yes", "ok", "yes", "yes", "ok"]]


def test_a_row_that_comes_days_late_is_read(world, shop):
    shop.says("a", "Hi", "Hello")
    world.round()
    shop.says("late", "Your number?", INVENTED, days=5)
    assert world.round().findings == {"unreviewed": 1}
    assert world.round().new == 0


@pytest.mark.parametrize("days", [pytest.param(20, marks=pytest.mark.slow), 50])
def test_a_row_of_any_age_is_read_though_it_replaces_another_or_only_gets_its_words(world, sqlite_shop, days):
    shop = sqlite_shop
    shop.watch(more='since = "60d"')
    shop.says("now", "Hi", "Hello")
    shop.says("gone", "Ciao", "Salve", days=days)
    shop.says("blank", "Your number?", None, days=days + 3)
    world.round()
    shop.run("DELETE FROM messages WHERE conversation_id = 'gone'")
    shop.run(f"UPDATE messages SET body = '{INVENTED}' WHERE body IS NULL")
    shop.says("late", "Your number?", INVENTED, days=days)
    assert world.round(hours=24).findings == {"unreviewed": 2}
    assert world.round(hours=24).new == 0


def test_a_row_from_the_future_hides_no_other(world, shop):
    shop.says("odd", "Hi", "Hello", days=-400)
    world.round()
    shop.says("a", "Ciao", "Salve")
    assert (world.round().new, len(stored(world))) == (1, 2)


def test_words_that_are_filled_in_later_are_checked_then(world, shop):
    shop.says("a", "Your number?", None)
    assert world.round().unchecked == 1
    shop.run(f"UPDATE messages SET body = '{INVENTED}' WHERE body IS NULL")
    assert world.round().findings == {"unreviewed": 1}
    assert stored(world) == [["Your number?", INVENTED]]


def test_it_starts_a_week_back_and_old_rows_wait_for_new_ones(world, shop, monkeypatch):
    for days in (40, 20, 6):
        shop.says(f"c{days}", f"{days} days ago", "Hello", days=days)
    world.round()
    assert stored(world) == [["6 days ago", "Hello"]]
    monkeypatch.setattr(sql_source, "OLD_ROWS_PER_ROUND", 2)
    shop.watch(more='since = "60d"')
    assert [world.round().new for _ in range(3)] == [1, 1, 0]


def test_a_source_that_is_down_shows_and_keeps_its_place(world, shop):
    shop.says("a", "Hi", "Hello")
    world.round()
    shop.says("b", "Ciao", "Salve")
    with shop.without("messages"):
        [problem] = world.round(hours=24 * 40).problems
        assert "messages" in problem and problem in world.judge("status").stdout
    assert world.round().problems == []
    assert stored(world) == [["Hi", "Hello"], ["Ciao", "Salve"]]


def test_a_bad_row_is_named_and_stops_no_other(world, shop):
    shop.says("a", "Hi", "Hello")
    shop.add("messages", 77, "b", world.now, None, "Who?")
    shop.add("messages", 78, "b", None, "user", "When?")
    nameless, undated = world.round().problems
    assert "row 77: it does not say who spoke" in nameless and "rows with no time are not read (1)" in undated
    assert stored(world) == [["Hi", "Hello"]]


@pytest.mark.parametrize("setting", ["", 'agent = "Arya"'])
def test_an_unknown_agent_name_reads_nothing_and_names_the_setting(world, shop, setting):
    shop.says("a", "Your number?", INVENTED, roles=("Maria", "Aria"))
    shop.watch(more=setting)
    [problem] = world.round().problems
    assert "set `agent`" in problem and "'Maria', 'Aria'" in problem and stored(world) == []
    assert world.judge("doctor").exit_code == 2
    shop.watch(more='agent = "aria"')
    assert world.round().findings == {"unreviewed": 1}


def test_columns_are_mapped_and_the_query_may_be_any_select(world, shop):
    shop.says("a", "Hi", "Hello")
    text = """WITH m AS (SELECT * FROM messages WHERE body NOT LIKE '%:x; update%') -- all of them
        SELECT conversation_id AS "Pratica", created_at AS "Ora d'invio", role AS "order", body AS "50%", 1 AS data
        FROM m ORDER BY id;"""
    shop.watch(text)
    assert "no column is known to hold the text" in world.round().problems[0]
    shop.watch(text, """columns = { conversation = "pratica", time = "ora d'invio", role = "order", text = "50%" }""")
    assert (world.round().problems, stored(world)) == ([], [["Hi", "Hello"]])


def test_rows_of_no_conversation_are_never_joined_into_one(world, shop):
    shop.says("a", "Hi")
    shop.watch("SELECT created_at, role, body FROM messages")
    assert "`conversation` or `customer`" in world.round().problems[0]


@pytest.mark.parametrize(
    "time",
    [
        "created_at::timestamp AS time",
        "created_at::date AS date, created_at::time AS time",
        "extract(epoch FROM created_at) AS time",
        "(extract(epoch FROM created_at) * 1000)::bigint AS time",
        "to_char(created_at, 'DD Mon YYYY HH24:MI:SS') AS time",
        "created_at, '{}'::jsonb AS data",
    ],
)
def test_any_type_of_time_will_do(world, postgres_shop, time):
    postgres_shop.says("old", "Long ago", days=7, hours=1)
    postgres_shop.says("a", "Hi", "Hello", days=6, hours=20)
    text = f"SELECT {time}, md5(conversation_id)::uuid AS session_id, role, body FROM messages"
    postgres_shop.watch(text, 'timezone = "Pacific/Auckland"')
    assert (world.round().problems, stored(world)) == ([], [["Hi", "Hello"]])


def test_an_ambiguous_date_names_the_setting(world, sqlite_shop):
    world.now = datetime(2026, 4, 4, tzinfo=UTC)
    sqlite_shop.add("messages", 1, "a", "03/04/2026 10:00", "user", "Hi")
    assert "set `day_first`" in world.round().problems[0]
    sqlite_shop.watch(more="day_first = true")
    assert (world.round().problems, stored(world)) == ([], [["Hi"]])


@pytest.mark.parametrize("kind", ["sql", "csv"])
@pytest.mark.parametrize("webhooks_first", [True, False])
def test_a_send_log_gives_the_webhooks_their_words(world, sqlite_shop, kind, webhooks_first):
    world.now = datetime.fromtimestamp(START, UTC) + timedelta(hours=1)
    sqlite_shop.run("CREATE TABLE sent (message_id text, sent_at int, recipient text, body text)")
    watch(world, '{ kind = "files", path = "logs" }', query("SELECT * FROM sent"))

    def webhooks():
        world.log.write_text(jsonl(asks("q", 0, "Your number?"), status("a", 0)))

    def sends():
        if kind == "sql":
            sqlite_shop.add("sent", "wamid.a", START, PHONE, INVENTED)
        else:
            world.log.with_name("sent.csv").write_text(f"wamid,timestamp,text\nwamid.a,{START},{INVENTED}\n")

    found = 0
    for arrive in (webhooks, sends) if webhooks_first else (sends, webhooks):
        arrive()
        found += world.round().findings.get("unreviewed", 0)
    assert (found, stored(world)) == (1, [["Your number?", INVENTED]])
    assert world.report("status")["conversations"] == {"checked": 1, "unchecked": 0}
