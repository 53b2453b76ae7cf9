"""Which mails are turns, whose they are, and which belong together."""

from itertools import permutations

import pytest

from tests.mailboxes.support import AGENT, DANA, OMAR, answer, mail, mbox, threads_in

PAIR = [[("user", "Hello"), ("agent", "Welcome")]]


def test_the_order_in_the_file_does_not_matter(read):
    mails = [mail("Hello"), answer("Welcome", at=0), mail("Bye", id="b", at=900, subject="Other", references="<a@x>")]
    for order in permutations(mails):
        assert read(*order) == [[*PAIR[0], ("user", "Bye")]]


def test_mails_join_through_one_that_is_missing(read):
    assert read(mail("Hello", subject="One", references="<lost@x>"), answer("Welcome", cites="lost")) == PAIR


@pytest.mark.parametrize(
    "subject",
    [
        "RE: re: Visit",
        "R: RIF: Visit",
        "AW: WG: visit",
        "RES: ENC: Visit",
        "Re : TR : Visit",
        "Re[2]: [EXTERNAL] Visit",
    ],
)
def test_a_replaced_message_id_falls_back_to_the_customer_and_the_subject(read, subject):
    assert read(mail("Hello"), answer("Welcome", cites="replaced", subject=subject)) == PAIR


def test_an_encoded_subject_is_the_same_subject(read):
    encoded = "Re: =?ISO-8859-1?Q?Pi=F9?=\n =?utf-8?B?IGJhc3Nv?="
    assert read(mail("Hello", subject="Più basso"), answer("Welcome", cites=None, subject=encoded)) == PAIR


def test_a_subject_joins_no_other_customer_and_no_other_month(read):
    mails = mail("One"), mail("Two", OMAR, id="o"), mail("Three", id="later", at=24 * 30)
    assert len(read(*mails)) == 3
    assert len(read(*mails, options=["--silence", "40d"])) == 2


def test_gmails_thread_id_joins_only_one_customers_mail(read):
    gmail = {"x_gm_thrid": "186"}
    mails = mail("Hello", **gmail), answer("Welcome", cites=None, subject="New", **gmail)
    assert read(*mails, mail("Hi", OMAR, id="o", at=5, **gmail)) == [*PAIR, [("user", "Hi")]]


def test_mail_with_no_id_is_told_apart_by_its_content(read):
    one, other = (mail(text, message_id=None) for text in ("One", "Two"))
    assert read(one, other, one) == [[("user", "One"), ("user", "Two")]]


def test_using_the_agents_message_id_again_hides_nothing(read):
    assert read(answer("Welcome"), mail("Hello", id="a")) == PAIR


@pytest.mark.parametrize("sender", ["Assistant+t42@Aurora.Example", f"Aurora, Studio <{AGENT}>", f'"Open <{AGENT}>'])
def test_spellings_of_the_agents_address(read, sender):
    assert read(mail("Hello"), answer("Welcome", sender=sender)) == PAIR


def test_the_agent_may_be_given_by_name(read_file):
    content = mbox(mail("Hello"), answer("Welcome", sender=f"=?utf-8?Q?Studio_Aur=C3=B2ra?= <{AGENT}>"))
    assert threads_in(read_file(content, agent="studio auròra")) == PAIR


def test_the_agents_address_as_a_display_name_is_not_the_agent(read):
    assert read(mail("Hello", f'"{AGENT}" <{DANA}>'), answer("Welcome")) == PAIR


def test_a_web_form_is_its_customers_turn(read):
    form = {"sender": AGENT, "auto_submitted": "auto-generated"}
    forms = mail("Hello", reply_to=DANA, **form), mail("Hi", id="o", at=5, reply_to=OMAR, **form)
    assert read(*forms, answer("Welcome", cites=None, reply_to="desk@elsewhere.example")) == [*PAIR, [("user", "Hi")]]


def test_staff_are_not_the_agent(read):
    colleague, named = answer("One", sender="eva@aurora.example"), answer("Two", id="b", sender="eva@home.example")
    neighbour = mail("Hello", "porter@aurora.example")
    (thread,) = read(neighbour, colleague, named, options=["--staff", "@home.example"])
    assert [role for role, _ in thread] == ["user", "staff", "staff"]


@pytest.mark.parametrize(
    "mark",
    [
        {"auto_submitted": "Auto-Replied; owner-email=x"},
        {"x_autoreply": "yes"},
        {"precedence": "bulk"},
        {"precedence": "auto_reply"},
        {"x_failed_recipients": DANA},
        {"return_path": "<>"},
        {"subject": "Automatische Antwort: Visit"},
        {"x_gmail_labels": "Spam,Unread"},
    ],
)
def test_machine_mail_is_skipped_unless_the_agent_wrote_it(read, mark):
    assert read(mail("Hello"), answer("Welcome", **mark), mail("Away", id="m", at=2, **mark)) == PAIR


def test_a_customers_mail_through_a_group_address_is_no_machine_mail(read):
    assert read(mail("Hello", precedence="list", x_auto_response_suppress="All"), answer("Welcome")) == PAIR


@pytest.mark.parametrize(
    "mark",
    [
        {"x_gmail_labels": "Archiviati,Bozze"},
        {"x_gmail_labels": "=?UTF-8?Q?Wichtig,Entw=C3=BCrfe?="},
        {"x_gmail_labels": "Brouillon"},
        {"x_unsent": "1"},
        {"x_mozilla_draft_info": "internal/draft"},
    ],
)
def test_a_draft_is_no_turn(read, mark):
    assert read(mail("Hello"), answer("Welcome", x_gmail_labels="Draft ideas"), answer("No", id="d", **mark)) == PAIR


def test_the_judges_own_mail_is_not_the_agents(world, read):
    world.first_round()
    own = world.mails[0]
    own.replace_header("From", AGENT)
    assert read(mail("Hello"), answer("Welcome"), own.as_bytes()) == PAIR
