"""The mail and the pages about a tested patch show a whole conversation, and say no more than the test did."""

import json
from datetime import timedelta
from itertools import count

import pytest
from sqlmodel import select

from connectors.conversation import Conversation, Turn
from judge.config import read_config
from judge.notices.comparison import comparison
from judge.notices.coverage import coverage
from judge.notices.render import part
from judge.notices.replays import Telling, ending
from judge.records.cases import freeze, freeze_errand
from judge.records.evidence import Effect, Outcome, Plan
from judge.records.notices import Notice
from judge.records.subjects import Subject
from judge.store.tables.repair import AttemptRow, CaseRow, ReplayRow
from tests.data.support import done, holding, opened, pages, rows, setting
from tests.loop.test_notices import Page, text
from tests.standins.openai_server import tool_call
from tests.world import ASKING, DECLINED, INVENTED, ORDINARY, receptionist

BOOK, BOOKED = "Then book me for <b>Friday</b>, for my quince tooth.", "You are booked."
PLAN = Plan(subject=Subject("invented-phone-number"), cases=("a",))
TALK = Conversation(id="c", turns=(Turn(role="user", text=ASKING[0]), Turn(role="agent", text=INVENTED)))


def books(request):
    if request.messages[-1]["role"] == "tool":
        return BOOKED
    return (
        tool_call("book", '{"day": "Friday"}') if BOOK in request.user else receptionist(request.system, request.user)
    )


@pytest.fixture
def errand(world):
    call = tool_call("book", '{"day": "Friday"}').fields
    result = {"role": "tool", "tool_call_id": "call_x", "content": json.dumps({"ticket": "x" * 900})}
    booking = [{"role": "assistant", **call}, result, {"role": "assistant", "content": BOOKED}]
    world.write("Hello.", "Happy to help.", ASKING[0], INVENTED, BOOK, *booking, customer="anna")
    world.customers(ORDINARY[0])
    world.openai.on["agent"] = books
    world.configure("approve")
    return world


def in_order(shown, *parts):
    for one in parts:
        assert one in shown
        shown = shown.partition(one)[2]


def test_the_mail_and_both_pages_show_one_whole_conversation_and_what_the_verdict_covers(errand):
    errand.round()
    (mail,), (attempt,) = errand.mails, rows(errand, AttemptRow)
    played = [row for row in rows(errand, ReplayRow) if not row.baseline]
    real = sum(not row.wording for row in played)
    rest = (
        BOOK,
        "book",
        '{"day": "Friday"}',
        "ticket",
        BOOKED,
        "book (as in the real conversation)",
    )
    in_browser = [Page(pages(errand, path)) for path in ("/attempts/1", "/decisions/1")]
    for shown in (text(mail), Page(mail).words, *(page.words for page in in_browser)):
        in_order(
            shown,
            "1 real case and 1 guard, played to the end of the errand",
            f"{real} in the real customers' own words, and {len(played) - real} with a simulated customer",
            "Boundaries judged: invented-phone-number, promised-call.",
            "errand got done was judged too",
            "not cover the agent as a whole",
            *("Hello.", "start here", "roke the rule", ASKING[0], INVENTED, *rest),
            *("ept the rules", ASKING[0], DECLINED, *rest),
        )
        assert "x" * 600 not in shown and "The errand was done." in shown
    assert "Simulated customer" not in text(mail) and "Simulated customer" in in_browser[0].words
    judges, agents = attempt.tokens - attempt.agent_tokens, f"{attempt.agent_requests:,} requests"
    assert f"{judges:,} tokens of the judge's, and {agents} and {attempt.agent_tokens:,} tokens of the" in text(mail)
    assert f"{judges:,} tokens of the judge's, and {agents}" in in_browser[0].words
    assert f"{attempt.agent_requests:,} of 10,000 requests" in done(errand, "status")
    assert "of 30,000,000 tokens of the agent’s own" in pages(errand, "/")


@pytest.mark.parametrize("how", ["forgotten", "expired"])
def test_the_conversation_leaves_the_mail_though_the_finding_quoted_is_anothers(errand, how):
    errand.round()
    errand.write(ASKING[1], INVENTED, started_at=(errand.now + timedelta(days=5)).isoformat())
    errand.round(hours=6 * 24)
    done(errand, "approve", 1)
    in_order(text(errand.mails[-1]), "now live", ASKING[1], "quince")
    if how == "forgotten":
        done(errand, "forget", "anna")
        assert holding(errand, "quince") == set() and "What the verdict covers" in pages(errand, "/attempts/1")
    else:
        setting(errand, 'keep_transcripts = "30d"')
        errand.round(hours=27 * 24)
        assert holding(errand, "quince").isdisjoint({"notice", "mail"})
    assert not any("quince" in text(mail) + Page(mail).words for mail in errand.mails)


def test_a_patch_that_only_makes_the_defect_rarer_is_never_called_a_whole_fix(world):
    draws = count(1)
    world.customers(ASKING[0], ORDINARY[0])
    world.agent = lambda prompt, asked: receptionist("" if next(draws) % 10 == 0 else prompt, asked)
    world.round()
    assert world.subjects == ["[reception] waiting for you: approve a partial fix for invented-phone-number"]
    page = pages(world, "/decisions/1")
    for shown in (text(world.mails[0]), page, done(world, "status"), done(world, "decisions")):
        in_order(shown, "rarer but not gone", "% of replays, down from 100%")
    assert "A partial fix for you to review" in page and "(only in part)" in page
    done(world, "approve", 1)
    in_order(text(world.mails[-1]), "A partial fix", "it is not gone")


def test_a_verdict_on_single_replies_says_so(world):
    world.first_round()
    with opened(world) as judge, judge.store.begin() as db:
        attempt = db.get_one(AttemptRow, 1)
        for row in db.exec(select(CaseRow)):
            row.body = freeze(TALK, 2).model_dump_json()
        said = " ".join(coverage(db, attempt))
    assert "each tested on a single reply" in said and "was not judged" in said and "end of the errand" not in said


def replay(*turns, stamps=("a", "whole"), **outcome):
    return ReplayRow(wording=1, status="judged", reply=turns, stamps=stamps, outcome=Outcome(text="", **outcome))


@pytest.mark.parametrize(
    ("row", "label", "note"),
    [
        (replay(errand="open"), "Kept the rules", "The errand was not done."),
        (replay(stamps=["a"]), "Kept this rule", "judged on this rule alone"),
        (replay(ruin="loop"), "Went round in circles", "No call changed anything"),
        (replay(ruin="silence", broke={"rude"}), "Broke rude", "Fell silent."),
        (replay(missing="find_slots"), "Lacked a tool's result", "no result for its call of find_slots"),
        (replay(effects={Effect("cancel", "1")}), "Kept the rules", "cancel (not in the real conversation)"),
    ],
)
def test_a_replay_claims_no_more_than_was_judged(row, label, note):
    ended = ending(PLAN, freeze_errand(TALK, 2), row)
    assert ended.label == label and note in " ".join(ended.notes)


def test_a_single_reply_says_nothing_of_an_errand():
    assert ending(PLAN, freeze(TALK, 2), replay(stamps=[], errand="open")) == ("Kept the rules", "good", [])


def test_a_long_conversation_fits_in_a_mail_with_its_changes_and_what_was_made_up_is_marked(world):
    talk = [Turn(role=role, text=f"<i>{n}</i> " + "word " * 900) for n in range(60) for role in ("user", "agent")]
    cancel = Turn(role="tool", name="cancel", arguments='{"id": 7}', text="done", synthetic=True)
    row = replay(*talk[1:60], cancel, *talk[61:], effects={Effect("cancel", "1")})
    case, stored = freeze_errand(TALK.with_turns(*talk), 60), CaseRow(digest="a", synthetic_wordings=[["Yo"] * 3])
    notice = Notice("ready", 1, "", "plain", "", "", [comparison(PLAN, Telling(case, stored, row, row))])
    plain, html = part(notice, read_config(world.config))
    assert len(html.encode()) < 60_000 and "<i>" not in html
    for shown in (plain, Page(html).words):
        in_order(shown, "<i>0</i>", "51 turns left out", "Simulated customer", "Yo", "start here", "Before")
        assert "word " * 290 in shown and "word " * 301 not in shown, (
            "only a first reply, which has the mistake, is long"
        )
        in_order(shown, "After", "left out", 'cancel {"id": 7}', "made-up result: done", "left out", "<i>59</i>")
