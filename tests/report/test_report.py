"""The report: its figures, its words, and the mail that carries it."""

import json
import os
from datetime import UTC, date, datetime, timedelta

import pytest

from judge.agent import Judge
from judge.config import read_config
from judge.errors import Invalid
from judge.notices import render
from judge.store.database import open_store
from judge.store.tables.core import CheckRow, ConversationRow, FindingRow
from judge.views.report import in_words, report
from tests.world import ASKING, INVENTED, ORDINARY

SUNDAY = datetime(2026, 3, 29, 12, tzinfo=UTC)
RULE = "The agent gives only phone numbers that it was given."


@pytest.fixture
def judge(world):
    world.config.write_text('[judge]\ntimezone = "Europe/Rome"\n' + world.config.read_text())
    config = read_config(world.config)
    with open_store(config.judge.data_dir, config.judge.database) as store:
        yield Judge(config, store, clock=lambda: SUNDAY)


def had(judge, at=SUNDAY, status="checked", finding=None, found_at=None, doubt=False, agent="reception", times=1):
    with judge.store.begin() as db:
        for _ in range(times):
            db.add(row := ConversationRow(agent=agent, source_id="c", at=at, seen_at=at, status=status))
            db.flush()
            own = {"agent": agent, "conversation_id": row.id, "at": found_at or at, "prompt_version": None}
            if finding:
                said = {"boundary": "invented-phone-number", "boundary_version": "", "quote": "", "reason": ""}
                db.add(FindingRow(**own, **said, turn=2, status=finding))
            if doubt:
                db.add(CheckRow(**own, occasions={}, unchecked=["promised-call"]))


def text_of(judge):
    return render.part(in_words(report(judge)), judge.config)[0]


def test_only_a_conversation_that_was_checked_beyond_doubt_counts_as_clean(judge):
    for kind in ({}, {"finding": "dismissed"}, {"finding": "confirmed"}, {"finding": "unreviewed"}, {"doubt": True}):
        had(judge, **kind)
    for kind in ({"status": "queued"}, {"status": "unchecked"}, {"status": "queued", "finding": "confirmed"}):
        had(judge, **kind)
    had(judge, agent="another", finding="confirmed")

    found = report(judge)

    counts = {"conversations": 8, "checked": 5, "clean": 2, "with_defect": 2, "in_doubt": 2, "unchecked": 2}
    assert found.period.model_dump(exclude={"since", "until"}) == counts | {"share": 0.25}
    assert [(one.rule, one.times) for one in found.found] == [(RULE, 2)]
    assert "- Not checked: 3 conversations" in text_of(judge)


def test_a_week_with_nothing_checked_is_a_gap_and_weeks_follow_the_time_zone(judge):
    monday = datetime(2026, 3, 22, 23, tzinfo=UTC)
    had(judge, monday)
    had(judge, monday - timedelta(seconds=1), "queued")
    had(judge, monday - timedelta(days=14), finding="confirmed")

    assert [week.share for week in report(judge).weeks[-4:]] == [None, 0, None, 1]
    assert "–  nothing checked" in text_of(judge)


def test_a_long_thread_counts_against_the_week_in_which_it_broke_the_rule(judge):
    had(judge, finding="confirmed", found_at=SUNDAY - timedelta(days=7))

    found = report(judge)

    assert (found.before.with_defect, found.period.with_defect, found.found) == (1, 0, [])


def test_a_share_is_never_rounded_up_to_all(judge):
    had(judge, times=249)
    had(judge, finding="confirmed")

    assert "No defect: 99.6%" in text_of(judge)


@pytest.mark.parametrize("period", [{"days": 0}, {"days": 367}, {"until": date(2026, 3, 30)}, {"until": date.min}])
def test_a_period_that_cannot_be_reported_is_refused(judge, period):
    with pytest.raises(Invalid, match="a report"):
        report(judge, **period)


@pytest.mark.slow
def test_the_weekly_report_has_a_mail_to_itself_once_with_no_id_and_no_customers_words(world):
    world.config.write_text(world.config.read_text().replace("[email]", "[email]\nweekly_report = true"))
    world.edit_rules('promises no call."', 'promises no call."\nseverity = "critical"')
    world.now = SUNDAY
    world.customers(*ASKING, *ORDINARY)
    os.utime(world.log, (SUNDAY.timestamp(),) * 2)
    world.round()
    assert not any("report" in subject for subject in world.subjects)
    world.write("Please ring me.", "We will call you back.")

    world.openai.on["patch"] = lambda _: {"question": "What instead?", "replaces": "", "text": ""}
    world.round(hours=24)
    world.round()

    [mail] = [mail for mail in world.mails if "report" in mail["Subject"]]
    assert mail["Subject"] == "[reception] report, 23 Mar 2026 to 29 Mar 2026"
    assert any("promised-call" in subject for subject in world.subjects)
    for body in (mail.get_body([kind]).get_content() for kind in ("plain", "html")):
        assert RULE in body and "40%" in body and "Too early" in body
        for private in (*ASKING, *ORDINARY, INVENTED, "7946", "ring me", "invented-phone", "promised-call", "<svg"):
            assert private not in body


@pytest.mark.slow
def test_the_command_agrees_with_the_status_and_follows_a_fix_until_it_has_held(world):
    world.now -= timedelta(hours=12)
    world.first_round()
    outcomes = [world.report("report")["fixed"][0]["outcome"]]
    for _ in range(3):
        world.customers(*ASKING)
        world.round()
        outcomes.append(world.report("report")["fixed"][0]["outcome"])
    world.configure(publish="never")
    world.write(ASKING[0], INVENTED)
    world.round()

    found, status = world.report("report"), world.report("status")

    assert [*outcomes, found["fixed"][0]["outcome"]] == ["untried", "holding", "holding", "held", "came_back"]
    assert found["period"]["checked"] == status["conversations"]["checked"] == 15
    assert found["found"][0]["times"] == status["defects"][0]["findings"] == 4
    assert "invented-phone" not in json.dumps(found)
    page = world.judge("report", "--html").stdout
    assert "<svg" in page and RULE in page and "http" not in page


@pytest.mark.slow
def test_a_rule_whose_exam_the_model_failed_is_among_what_could_not_be_checked(world):
    world.configure("never")
    world.config.write_text(world.config.read_text().replace('"rules.toml"', '"persona"'))
    world.first_round()

    failed = world.report("status")["agents"][0]["not_judged"]
    assert "the model has not passed the exam" in failed.values()
    assert world.judge("report").stdout.count("- Not judged: ") == len(failed)


@pytest.mark.slow
def test_the_round_that_catches_up_does_not_report_that_checks_have_stopped(world):
    world.configure("never", model=False, platform=False)
    world.config.write_text(world.config.read_text().replace("[email]", "[email]\nweekly_report = true"))
    world.now = SUNDAY - timedelta(days=4)
    world.round()
    world.round(hours=5 * 24)

    [mail] = world.mails
    assert "report" in mail["Subject"] and "Stopped" not in mail.get_body(["plain"]).get_content()
