"""Today's code finishes what the release had begun, and repeats nothing that it had done."""

import gzip
import os

import pytest

from tests.releases.support import recorded
from tests.world import INSTEAD, INVENTED

pytestmark = pytest.mark.slow


def one_round(site):
    return {summary["agent"]: summary for summary in site.ask("judge round --json")[1]["agents"]}


def attempts(site):
    return {row["id"]: row["state"] for row in site.rows()["attempt"]}


def holding(site, words):
    return {table for table, rows in site.rows().items() if words.lower() in repr(rows).lower()}


def test_a_round_finishes_what_was_open_and_repeats_nothing(site, openai, resend):
    before = attempts(site)
    summaries = one_round(site)

    assert {(summary["new"], summary["checked"]) for summary in summaries.values()} == {(0, 0)}
    # The suite runs once more, as its results did not yet say which rules they depend on.
    # The held patch and the stopped one are tested again, on whole conversations, and no other is.
    purposes = {request.purpose for request in openai.requests}
    assert purposes == {"agent", "behaviour", "opening", "customer", "replay_screening"}
    new = {row["agent"]: row["id"] for row in site.rows()["attempt"] if row["id"] not in before}
    anew = {9: "superseded", new["travel"]: "passed", 11: "superseded", new["lab"]: "testing"}
    assert attempts(site) == before | anew | {12: "published"}
    assert {row["attempt_id"] for row in site.rows()["replay"][len(site.released["replay"]) :]} == {new["travel"]}
    assert [decision["id"] for decision in site.do("decisions --json")["decisions"]] == [5, 7]
    places = [{(row["id"], row["source"]) for row in rows["position"]} for rows in (site.released, site.rows())]
    assert places[0] == places[1]
    asked = len(openai.requests)
    one_round(site)
    assert len(openai.requests) == asked

    (tried,) = (mail for mail in site.released["mail"] if not mail["sent_at"])
    assert resend.delivered.pop(recorded("held")["mail_key"]) == {
        "from": "judge@aurora.example",
        "to": ["owner@aurora.example"],
        **{part: tried[part] for part in ("subject", "text", "html")},
    }
    (gathered,) = resend.delivered.values()
    assert gathered["subject"].startswith("[kiosk] published")
    (notice,) = (notice for notice in site.released["notice"] if not notice["mail_id"])
    assert notice["text"].partition("\n")[0] in gathered["text"]


def test_a_notice_with_no_mail_is_sent_with_its_quotation(site, resend):
    site.keep_only("kiosk")
    # With the publish given up, no other news shows the finding.
    (site.folder / "prompts" / "kiosk.md").write_text("Be brief.\n")
    site.edit_config('"auto"', '"never"')
    one_round(site)
    (mail,) = resend.delivered.values()
    for part in ("text", "html"):
        assert "What is your phone number?" in mail[part] and "020 7946 0958" in mail[part]


def test_the_waiting_patch_is_approved_and_goes_live(site, openai, resend):
    site.do("approve 5")
    (waiting,) = (attempt for attempt in site.released["attempt"] if attempt["state"] == "waiting")
    assert (site.folder / "prompts" / "desk.md").read_text() == waiting["candidate"]
    assert attempts(site)[waiting["id"]] == "published" and not openai.requests
    assert INVENTED in list(resend.delivered.values())[-1]["text"]


def proved_anew(site, number):
    """The state of the attempt that took this one's place, with the same patch."""
    rows = {row["id"]: row for row in site.rows()["attempt"]}
    old, new = rows[number], rows[max(rows)]
    assert (old["state"], old["candidate"]) == ("superseded", new["candidate"])
    return new["state"]


def test_the_held_patch_is_proved_anew_and_goes_live_when_the_pause_ends(site):
    site.keep_only("travel")
    site.do("resume")
    assert one_round(site)["travel"]["published"] == ["promised-call"]
    assert proved_anew(site, 9) == "published"


def test_the_stopped_test_starts_again_on_whole_conversations(site):
    site.keep_only("lab")
    site.edit_config("replays_per_day = 20", "replays_per_day = 2000")
    assert one_round(site)["lab"]["published"] == ["invented-phone-number"]
    assert proved_anew(site, 11) == "published"


def test_a_customer_is_erased_from_the_old_notices_and_mails_too(site):
    assert {"conversation", "frozen_case", "notice", "mail"} <= holding(site, "Priya")
    site.do("forget priya@customer.example")
    assert holding(site, "Priya") == set()
    assert [len(site.rows()[table]) for table in ("notice", "mail")] == [
        len(site.released[table]) for table in ("notice", "mail")
    ]


def test_a_log_that_is_read_again_brings_back_nothing_counted_or_forgotten(site):
    site.keep_only("reception")
    log = site.folder / "logs" / "reception.jsonl"
    assert "zoe@customer" in log.read_text()
    os.utime(log, (site.now.timestamp(),) * 2)
    summary = one_round(site)["reception"]
    assert (summary["new"], summary["checked"]) == (0, 0)
    assert holding(site, "zoe@customer") == set()


def test_nor_does_one_that_was_rotated_and_compressed_during_the_upgrade(site):
    site.keep_only("reception")
    log = site.folder / "logs" / "reception.jsonl"
    log.write_bytes(gzip.compress(log.read_bytes()))
    os.utime(log, (site.now.timestamp() + 3600,) * 2)
    summary = one_round(site)["reception"]
    assert (summary["new"], summary["checked"], summary["problems"]) == (0, 0, [])
    assert holding(site, "zoe@customer") == set()


def test_the_old_goal_is_met_by_its_fix(site):
    with (site.folder / "app" / "prompt.md").open("a") as prompt:
        prompt.write(INSTEAD)
    report = site.do("goal verify 1 --json")
    assert report["state"] == "met" and len(report["cases"]) == 5
