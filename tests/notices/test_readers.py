"""An agent's mail goes to its own owners, each in a copy of their own."""

import pytest

from boundaries.settings import SettingsError
from judge.agent import Judge
from judge.config import read_config
from judge.people.decisions import approve
from judge.round import round_for
from judge.wording import retold, speaking
from tests.data.support import opened
from tests.notices.conftest import SLACK, edit, notice, person
from tests.standins.resend_server import error

ANNA, BEN, CARL, OPS = (f"{name}@aurora.example" for name in ("anna", "ben", "carl", "owner"))
TO = f'to = ["{OPS}"]\n'
DOWN = error(500, "application_error", "Oops")


def sent(resend):
    return [(mail["subject"].split()[0], *mail["to"]) for mail in resend.delivered.values()]


def test_owners_get_their_own_agents_mail_and_the_list_gets_all(desk, resend):
    desk.configure(person("anna", "reception"), person("ben", "shop"), person("vera", "shop", "viewer"))
    assert desk.tell(notice()) == desk.tell(notice(), agent="shop") == desk.tell() == []
    assert sent(resend) == [("[reception]", ANNA), ("[reception]", OPS), ("[shop]", BEN), ("[shop]", OPS)]


def test_an_owner_who_is_also_on_the_list_gets_one_copy_and_none_about_another_agent(desk, resend):
    desk.configure(person("anna", "reception"), person("ben", "shop"))
    edit(desk.world, TO, f'to = ["Anna <Anna@Aurora.example>", "{BEN}", "{OPS}"]\n')
    desk.tell(notice())
    assert sent(resend) == [("[reception]", ANNA), ("[reception]", OPS)]


def test_without_the_list_an_agent_that_has_no_owner_is_mailed_to_the_admins(desk, resend):
    desk.configure(person("anna", "reception"), person("carl", "shop", "admin"))
    edit(desk.world, TO)
    desk.tell(notice())
    desk.tell(notice(), agent="shop")
    assert sent(resend) == [("[reception]", ANNA), ("[shop]", CARL)]


@pytest.mark.parametrize("to", ["", "to = []\n", f'to = "{ANNA}"\n'])
def test_a_config_in_which_an_agents_mail_would_reach_nobody_is_refused(desk, to):
    desk.configure(person("anna", "reception"), person("vera", "shop", "viewer"))
    edit(desk.world, TO, to)
    with pytest.raises(SettingsError, match="nobody would get the mail of 'shop'"):
        read_config(desk.world.config)


def test_someone_who_left_gets_nothing_that_was_queued_and_their_successor_does(desk, resend):
    desk.configure(person("anna", "reception"), person("ben", "reception"))
    resend.fail_with = DOWN
    desk.tell(notice("published"))
    resend.fail_with = None
    edit(desk.world, ANNA, CARL)
    assert desk.is_held and desk.tell() == desk.tell() == []
    assert sorted(to for _, to in sent(resend)) == [BEN, CARL, OPS] and not desk.is_held


def test_nor_does_an_owner_whom_a_broken_edit_took_out(desk):
    world = desk.world
    desk.configure(person("anna", "reception"), person("joanna", "reception"))
    judge = Judge(read_config(world.config), desk.store, lambda: world.now)
    edit(world, f'email = "{ANNA}"', f'[broken\n# email = "{ANNA}"')
    round_for(judge, judge.config.agent("reception"))
    assert sorted(mail["To"] for mail in world.mails) == [f"jo{ANNA}", OPS]


def test_mail_that_was_queued_for_the_list_goes_once_to_the_owners_who_replace_it(desk, resend):
    desk.configure()
    resend.fail_with = DOWN
    desk.tell(notice("published"))
    resend.fail_with = None
    desk.configure(person("anna", "reception"), person("ben", "shop"))
    edit(desk.world, TO)
    assert desk.tell() == desk.tell() == [] and sent(resend) == [("[reception]", ANNA)]


def test_one_owners_bounce_is_sent_again_to_them_alone_and_says_who_was_told(desk, resend):
    desk.configure(person("anna", "reception"), person("ben", "reception"))
    resend.bouncing = {ANNA}
    desk.tell(notice("published"))
    (problem,) = desk.tell()
    assert f"a mail to {ANNA} (it has reached {BEN}, `email.to`) is being sent again" in problem
    assert [to for _, to in sent(resend)] == [ANNA, BEN, OPS, ANNA] and not desk.is_held


def test_publishing_waits_while_no_owner_has_heard_even_if_the_list_has(desk, resend):
    desk.configure(person("anna", "reception"))
    resend.bouncing = {ANNA}
    desk.tell(notice("published"))
    assert desk.tell() and desk.is_held


def test_a_mail_that_meets_resends_rate_limit_does_not_wait_for_the_next_round(desk, resend, monkeypatch):
    desk.configure()
    refusals, handle = [error(429, "rate_limit_exceeded", "Slow down")], resend.handle
    monkeypatch.setattr(resend, "handle", lambda *request: refusals.pop() if refusals else handle(*request))
    assert desk.tell(notice()) == [] and len(resend.delivered) == 1


def test_a_broken_config_is_named_only_to_those_who_see_every_agent(desk, slack):
    world = desk.world
    desk.configure(person("anna", "reception"), person("ben", "shop"), SLACK)
    edit(world, TO, TO + 'digest = "1s"\n')
    judge = Judge(read_config(world.config), desk.store, lambda: world.now)
    round_for(judge, judge.config.agent("reception"))
    desk.tell()
    edit(world, 'name = "shop"\n', 'name = "shop"\ncolour = 1\n')
    round_for(judge, judge.config.agent("reception"))
    mails = {mail["To"]: "".join(part.get_content() for part in mail.iter_parts()) for mail in world.mails}
    assert "agents[shop]" in mails[OPS] and mails.keys() == {ANNA, OPS}
    for shown in (mails[ANNA], str(slack.taken)):
        assert shown.count("a broken edit") >= 2 and "shop" not in shown and "colour" not in shown


@pytest.mark.slow
def test_a_publish_that_one_owner_approves_is_mailed_to_the_others_too(world):
    world.configure("approve", agent=person("anna", "reception") + person("ben", "reception"))
    world.first_round()
    with opened(world) as judge:
        approve(judge.seen_by(judge.config.person(ANNA)), 1, ANNA)
    assert sorted(mail["To"] for mail in world.mails if "] published" in mail["Subject"]) == [ANNA, BEN, OPS]


def test_trouble_with_the_mail_can_be_told_in_italian(desk, resend):
    desk.configure(person("anna", "reception"))
    resend.bouncing = {ANNA}
    desk.tell(notice("published"))
    with speaking("it"):
        assert list(map(retold, desk.tell())) == [
            f"un'email per {ANNA} (già arrivata a `email.to`) viene inviata di nuovo: non è mai arrivata, "
            "e Resend indica `bounced`; controlla l'indirizzo e gli indirizzi bloccati su Resend"
        ]
