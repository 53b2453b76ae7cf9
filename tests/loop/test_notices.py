"""The news that only time brings: reminders, outages, a fix that made things worse, and the digest."""

import random
import re
from html.parser import HTMLParser

import pytest

from judge.records.evidence import Count
from judge.tracking.setbacks import chance, is_worse
from tests.repeats import quick_and_slow
from tests.standins.loopback import Response
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, ORDINARY, PROMPT

pytestmark = pytest.mark.staged
CALL = "We will call you back."


def text(mail):
    return mail.get_body("plain").get_content()


def about(world, words):
    return [mail for mail in world.mails if words in mail["Subject"]]


def set_email(world, keys):
    world.config.write_text(world.config.read_text().replace("[email]\n", f"[email]\n{keys}\n"))


class Page(HTMLParser):
    def __init__(self, mail):
        super().__init__()
        self.tags, self.links, self.words = set(), [], ""
        self.feed(mail if isinstance(mail, str) else mail.get_body("html").get_content())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.words += data


def test_both_forms_of_a_publish_say_the_same_and_link_to_the_same_pages(world):
    world.configure(agent='[web]\nurl = "https://judge.aurora.example/j/"\n')
    world.first_round()
    (mail,) = world.mails
    page, pages = (
        Page(mail),
        [f"https://judge.aurora.example/j/{path}" for path in ("attempts/1", "diary/1", "attempts/1", "")],
    )
    assert page.links == pages and re.findall(r"https?:\S+", text(mail)) == pages[:-1]
    before, after = ("{failed} of {of}".format(**world.defect["last_verdict"][side]) for side in ("before", "after"))
    for part in (INSTEAD, INVENTED, before, after, "Restore version 1", "first critical finding"):
        assert part in page.words and part in text(mail)


def test_resend_gets_both_forms(world, resend):
    world.first_round()
    (mail,) = resend.delivered.values()
    assert INSTEAD in mail["text"] and INSTEAD in mail["html"] and mail["html"].startswith("<!doctype html>")


def test_markup_in_a_conversation_stays_text(world):
    world.configure("never")
    asked, said = '<img src="x.png"> &amp; <a href="y">number</a>', f"<script>1</script>{INVENTED}</div>"
    world.write(asked, said, id="<style>")
    world.round()
    page = Page(world.mails[0])
    assert asked in page.words and said in page.words and not page.tags & {"img", "script", "style"}
    assert page.links == ["http://127.0.0.1:8740/conversations/1", "http://127.0.0.1:8740/"]


def test_a_decision_is_mailed_once_and_reminded_of_once(world):
    world.configure("approve")
    world.first_round()
    world.customers(ASKING[0])
    world.round(71)
    assert len(world.mails) == 1 and "http://127.0.0.1:8740/decisions/1" in text(world.mails[0])
    world.round(1)
    world.round(500)
    assert world.subjects[1:] == ["[reception] reminder: a fix for invented-phone-number still waits"]
    assert "/decisions/1" in text(world.mails[1])


def test_a_decision_that_was_settled_gets_no_reminder(world):
    world.edit_rules('severity = "critical"', 'fix = "owner"')
    world.first_round()
    world.judge("reject", 1)
    world.round(100)
    assert not about(world, "reminder")


def moved(path):
    away = path.with_name("away")
    return lambda: path.rename(away), lambda: away.rename(path)


def model_down(world, status):
    confirm = world.openai.on["review"]
    failure = Response(status, {"error": {"message": "No"}}, headers={"x-should-retry": "false"})
    return lambda: world.openai.on.update(review=lambda _: failure), lambda: world.openai.on.update(review=confirm)


OUTAGES = {
    "source": ("the source files", lambda world: moved(world.log.parent)),
    "platform": ("the platform", lambda world: moved(world.prompt)),
    "boundary file": ("its files", lambda world: moved(world.rules)),
    "model's key": ("the model", lambda world: model_down(world, 401)),
    "model's server": ("the model", lambda world: model_down(world, 503)),
}


@pytest.mark.parametrize("name", quick_and_slow(list(OUTAGES)[:1], list(OUTAGES)[1:]))
def test_an_outage_is_told_in_its_third_round_and_the_next_one_again(world, name):
    part, switches = OUTAGES[name]
    world.configure("never")
    fail, mend = switches(world)
    for rounds, told in ((2, 0), (2, 0), (5, 1), (3, 2)):
        world.customers(ASKING[0])
        fail()
        problems = [world.round().problems for _ in range(rounds)][-1]
        mend()
        world.round()
        assert len(about(world, "cannot work")) == len(about(world, "working again")) == told
    mail = about(world, "cannot work")[-1]
    assert mail["Subject"].endswith(f"trouble with {part}")
    assert part == "the model" or problems[0] in text(mail)


def test_a_spent_cap_is_no_outage(world):
    world.configure("never", agent="caps = { tokens_per_round = 1 }\n")
    world.customers(ASKING[0])
    assert all(world.round().unchecked for _ in range(4)) and not about(world, "cannot work")


def test_a_round_that_keeps_crashing_is_an_outage(world, monkeypatch):
    monkeypatch.setattr("judge.round.track", lambda *_: 1 / 0)
    for _ in range(4):
        world.judge("round")
    (mail,) = world.mails
    assert "crashed with ZeroDivisionError" in text(mail)


@pytest.fixture
def fixed(world):
    """Before the fix, 3 of 30 questions for the number got an invented one, and no one was promised a call."""
    for _ in range(27):
        world.write(ASKING[0], DECLINED)
    assert world.first_round().published
    world.configure("never")
    return world


def chat(world, times, *said, **more):
    for _ in range(times):
        world.write(*said, **more)
    world.round()


def test_a_fix_that_raised_its_own_defects_rate_is_reported_once_and_left_live(fixed):
    chat(fixed, 6, ASKING[0], INVENTED)
    chat(fixed, 6, ASKING[0], INVENTED)
    (mail,) = about(fixed, "made things worse: invented-phone-number")
    for part in ("10% (3 of 30)", "100% (6 of 6)", "/defects/1", "judge restore 1", f"+ {INSTEAD}"):
        assert part in text(mail)
    assert INSTEAD in fixed.prompt.read_text()


def test_a_defect_that_shows_only_on_the_fixed_prompt_is_reported(fixed):
    chat(fixed, 3, ORDINARY[0], CALL)
    (mail,) = about(fixed, "made things worse: promised-call")
    assert "promised-call has appeared" in text(mail) and "(0 of 32)" in text(mail)


def test_more_failures_at_the_same_rate_are_not_worse(fixed):
    for _ in range(90):
        fixed.write(ASKING[0], DECLINED)
    chat(fixed, 10, ASKING[0], INVENTED)
    assert fixed.defect["dots"][-1] == "happened_again" and not about(fixed, "worse")


def test_one_long_conversation_is_one_occasion(fixed):
    chat(fixed, 1, *[ORDINARY[0], CALL] * 12)
    assert not about(fixed, "worse")


def test_a_fix_is_not_blamed_for_an_older_prompt_or_a_persons_later_edit(fixed):
    chat(fixed, 8, ORDINARY[0], CALL, prompt=PROMPT)
    fixed.prompt.write_text(fixed.prompt.read_text() + "Offer to call back.\n")
    chat(fixed, 30, ORDINARY[0], CALL)
    assert not about(fixed, "worse")


def test_a_fix_is_not_blamed_for_a_rule_that_got_stricter(fixed):
    fixed.round(8 * 24)
    fixed.edit_rules('"call you back"', '"no number"')
    chat(fixed, 8, ASKING[0], DECLINED)
    assert len(fixed.report("status")["defects"]) == 2 and not about(fixed, "worse")


def test_the_digest_comes_when_asked_for_and_counts_each_thing_once(world):
    set_email(world, 'digest = "1d"')
    world.first_round()
    world.round(12)
    assert not about(world, "digest")
    world.round(12)
    world.round(1)
    world.round(23)
    first, second = about(world, "digest")
    assert first["Subject"] == "[reception] digest: 3 findings in 5 checked conversations"
    assert "Version 2, by the judge" in text(first) and "fixed, with 0 of 3 greens" in text(first)
    assert re.search(
        r"Spent: \d+ replays: [\d,]+ tokens of the judge's, and \d+ requests and [\d,]+ tokens", text(first)
    )
    assert "No conversation came in" in text(second) and "Version 2" not in text(second)


def share_reported(rate_before, rate_after, trials):
    """300 occasions before a fix, then 3 in each hourly round for 14 days, tested whenever a failure comes."""
    dice, reported = random.Random(1), 0
    for _ in range(trials):
        before, failed = Count(failed=sum(dice.random() < rate_before for _ in range(300)), of=300), 0
        for hour in range(1, 14 * 24 + 1):
            failed += (new := sum(dice.random() < rate_after for _ in range(3)))
            if new and is_worse(before, Count(failed=failed, of=3 * hour)):
                reported += 1
                break
    return reported / trials


def test_testing_every_round_rarely_blames_an_unchanged_rate_and_finds_a_large_rise():
    assert chance(Count(failed=1, of=10), Count(failed=5, of=6)) == pytest.approx(61 / 8008)
    assert share_reported(0.02, 0.02, 300) <= 0.01 and share_reported(0.02, 0.1, 100) >= 0.95
