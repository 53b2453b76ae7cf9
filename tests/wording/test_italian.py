"""An agent whose language is Italian leaves no English in its notices, but for what people and vendors wrote."""

import re
from dataclasses import replace
from datetime import UTC
from itertools import product
from typing import get_args

import pytest
from bs4 import BeautifulSoup
from sqlmodel import select

from boundaries import loader
from boundaries.settings import SettingsError
from connectors.models.refusals import refusal
from judge import wording
from judge.checking.exam import _detected
from judge.config import read_config
from judge.job import Job
from judge.notices import news, outages, outbox, proposals, render, requests, set_aside, worse
from judge.records.evidence import Count, Verdict
from judge.records.notices import Kind
from judge.records.parts import Part
from judge.records.subjects import Rule
from judge.repair.stalling import what_next
from judge.store import queries
from judge.store.database import open_store
from judge.store.tables.core import ConversationRow
from judge.store.tables.mail import NoticeRow
from judge.store.tables.policy import DraftRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.store.tables.requests import RequestRow
from judge.tracking.setbacks import Setback
from judge.wording import retold, speaking
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, ORDINARY, PROMPT

PACKS = ("core", "booking", "messaging", "persona", "voice", "policy")
THEIR_OWN = (*ASKING, *ORDINARY, *PROMPT.splitlines(), INVENTED, DECLINED, INSTEAD, "The agent promises no call.")


def words(text):
    return set(re.findall(r"[^\W\d]{2,}", re.sub(r"{[^}]*}|`[^`]*`", " ", str(text)).lower()))


def english_in(text):
    """Words of the English messages that no Italian one has."""
    catalogue = [message for message in wording.catalogue("it") if message.id]
    english = words([message.id for message in catalogue]) - words([message.string for message in catalogue])
    for own in THEIR_OWN:
        text = text.replace(own, " ")
    return words(re.sub(r"judge \w+ .*|http\S+|\S+-\S+", " ", text)) & english


def test_an_agent_speaks_the_judges_language_unless_it_has_its_own(world):
    plain = world.config.read_text()
    for text, language in [
        (plain, "en"),
        ('[judge]\nlanguage = "IT"\n' + plain, "it"),
        ('[judge]\nlanguage = "it"\n' + plain + 'language = "en"\n', "en"),
    ]:
        world.config.write_text(text)
        assert read_config(world.config).language_of("reception") == language
    world.config.write_text(plain + 'language = "klingon"\n')
    with pytest.raises(SettingsError, match="language: cannot be 'klingon'; choose from en, it"):
        read_config(world.config)


def test_a_stored_reason_is_retold_clause_by_clause():
    stored = (
        "Publish this patch? It waits because it is unproved: too few replays got as far as the defect's occasion, "
        "because the agent broke them off; it may make the agent break promised-call (3 of 30, against 0), "
        "leaving out 1,200 cases that the live prompt cannot replay."
    )

    with speaking("it"):
        assert retold(stored) == (
            "Vuoi pubblicare questa modifica? È in attesa perché non è dimostrata: troppo poche simulazioni sono "
            "arrivate al punto in cui il difetto si presenta, perché l'agente le ha interrotte; potrebbe portare "
            "l'agente a violare promised-call (3 su 30, contro 0), esclusi 1.200 casi che il prompt attuale non "
            "riesce a simulare."
        )
    assert retold(stored) == stored


@pytest.mark.parametrize("own", ["fixes the tone of {greeting}", "error: it is slow, because of load; retry", ""])
def test_anyone_elses_words_stay_as_they_are(own):
    with speaking("it"):
        assert retold(own) == wording.translated(own) == own


def test_what_detectors_and_connectors_write_is_retold(tmp_path):
    detected = (_detected(one, case) for one in loader.load(PACKS, tmp_path) if one.detect for case in one.examples)
    reasons = {finding.reason.rstrip(".") for finding in detected if finding}
    reasons |= {str(refusal(status, "x", "api.example", "KEY")) for status in (401, 402, 500)}

    with speaking("it"):
        assert len(reasons) > 12 and [reason for reason in reasons if retold(reason) == reason] == []


@pytest.mark.slow
def test_every_kind_of_notice_is_wholly_italian(world):
    world.configure(publish="approve", model=False, agent='language = "it"\n')
    world.config.write_text(world.config.read_text().replace("[email]", '[email]\ndigest = "1d"\nweekly_report = true'))
    world.edit_rules('severity = "critical"', 'severity = "critical"\nreview = false')
    world.first_round()
    world.round(hours=8 * 24)
    assert "It waits because" in world.decisions[0]["question"]
    world.judge("approve", 1)
    world.judge("restore", 1)
    config = read_config(world.config)
    with open_store(config.judge.data_dir, config.judge.database) as store, store.begin() as db:
        with speaking("it"):
            _the_rarer_ones(db, Job("reception", store, lambda: world.now), config)
        outbox.gather(db, config, "reception", world.now)
        notices = [row.body for row in db.exec(select(NoticeRow))]

    assert {notice.kind for notice in notices} == set(get_args(Kind))
    for notice in notices:
        text, html = render.part(notice, config)
        # Tags that mark a quotation must not split the words around them.
        shown = BeautifulSoup(html.replace("</p>", "\n</p>").replace("</div>", "\n</div>"), "html.parser").get_text()
        assert english_in(f"{notice.title}\n{text}\n{shown}") == set(), text
    assert english_in("\n".join(world.subjects)) == set()
    assert english_in(render.part(replace(notices[0], language="en"), config)[0]) >= {"customer", "why"}


def _the_rarer_ones(db, job, config):
    agent, attempt, decision = job.agent, db.get_one(AttemptRow, 1), db.get_one(DecisionRow, 1)
    rule, (first, fix, _) = Rule.of(config.boundaries_of(config.agents[0])[0]), queries.diary(db, agent)
    news.ready(db, config.prices, rule, attempt, 2, decision, attempt.verdict.reason)
    news.question(db, rule, decision)
    news.given_up(db, attempt, edited=True)
    news.out_of_credit(db, agent, str(refusal(402, "", "api.example", "KEY")))
    request = RequestRow(id=1, agent=agent, url="https://git.example/1", base_id=2, restores_id=1, asked_by="Anna")
    requests.fix_waits(db, config.prices, request, rule, attempt, 2)
    request.id = 2
    requests.restore_waits(db, request)
    requests.not_restored(db, request, "the platform no longer has it")
    requests.accepted(db, request, attempt, first, fix)
    proposals.discovered(db, DraftRow(id=1, agent=agent, boundary="nuova-regola", rule="Sii gentile."), 3)
    proposals.contradiction(db, agent, "Dai del tu.", "Dai del lei.")
    for works in (False, False, False, True):
        failing = {} if works else dict.fromkeys(list(Part)[:5], "`replays_per_day` is spent")
        outages.note(db, job, failing, UTC, lambda _, works=works: works)
    queries.defects(db, agent)[0].not_live_since = job.now()
    news.not_live(db, agent, UTC)
    row = db.get_one(ConversationRow, 5)
    row.status, row.failures = "unchecked", 99
    set_aside.report(db, agent, job.now())
    setback = Setback(
        boundary=rule.subject.name, base=first, fixes=[fix], before=Count(of=50), after=Count(failed=9, of=99)
    )
    outbox.add(db, agent, worse._notice(db, agent, rule, setback, UTC))
    attempt.verdict = Verdict(verdict="inconclusive", reason="10 of 20 replays were lost", lasting=True)
    news.stalled(db, config.prices, attempt, 1, what_next(attempt))


@pytest.mark.slow
def test_the_model_is_asked_for_its_reasons_in_the_agents_language(world):
    world.configure(publish="never", agent='language = "it"\n')

    world.first_round()

    assert {'Write "reason" in Italian.' in request.text for request in world.openai.asked("review")} == {True}


def test_a_stored_sentence_inside_another_is_retold_as_its_own():
    stored = [one.id for one in wording.catalogue("it") if wording.STORED in one.flags and isinstance(one.id, str)]
    # Those that open with a placeholder could swallow the start of the sentence around them.
    inners = [message for message in stored if message.startswith("{") and not re.search("{(doing|mail)}", message)]
    outers = ["it is unproved: {reason}", "every replay was lost: {reason}", "model calls were stopped: {reason}"]

    def filled(message, word):
        return word(message, **dict.fromkeys(re.findall(r"{(\w+)}", message), "x"))

    with speaking("it"):
        for outer, inner in product(outers, (one for one in inners if not one.startswith("{reason}"))):
            told = retold(outer.format(reason=filled(inner, wording.in_english)))
            assert told == wording.say(outer, reason=filled(inner, wording.say))
    assert "{names} could not be judged" in inners


@pytest.mark.slow
def test_the_judges_own_question_is_asked_in_italian(world):
    world.configure(model=False, agent='language = "it"\n')
    world.edit_rules('severity = "critical"', 'severity = "critical"\nreview = false\nfix = "owner"')
    world.first_round()

    text = world.mails[0].get_body(["plain"]).get_content()
    assert "Su questa regola decidi tu." in text and english_in(text) == set()


@pytest.mark.slow
def test_a_digest_says_in_italian_why_the_suite_got_no_verdict(world):
    world.first_round()
    world.configure(agent='language = "it"\ncaps = { tokens_per_round = 100 }\n')
    world.config.write_text(world.config.read_text().replace("[email]", '[email]\ndigest = "1d"'))
    world.customers(ASKING[0])
    world.round(hours=48)

    text = world.mails[-1].get_body(["plain"]).get_content()
    assert "non è stato possibile simulare un cliente" in text and english_in(text) == set()
