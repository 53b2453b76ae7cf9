"""A turn has the words that its author wrote: all of them, and no quote."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.conversation import Conversation, Turn
from connectors.email.html_text import text_of
from connectors.email.office import Office
from connectors.email.quotes import without_quotes
from judge.checking.transcript import up_to
from judge.records.cases import freeze
from tests.mailboxes.support import AGENT, DANA, START, answer, mail, mbox, multipart
from tests.world import INVENTED

WORDS = "Tuesday is free.\n\nStudio Aurora, Lantern Row, Little Whinging\nTel. 020 7946 0199"
ATTRIBUTIONS = [
    f"On Mon, Mar 16, 2026 at 9:00\u202fAM Dana <{DANA}> wrote:",
    f"On Mon, 16 Mar 2026 at 09:00, Dana Whitlock-Featherstone <{DANA}>\nwrote:",
    "On 3/16/26 9:00 AM, Dana wrote:",
    f"Il giorno lun 16 mar 2026 alle ore 09:00 Dana Whitlock <\n{DANA}> ha scritto:",
    "Il 16/03/26 09:00, Dana ha scritto:",
    f"El lun, 16 mar 2026 a las 9:00, Dana Whitlock (<{DANA}>)\nescribió:",
    f"El lun, 16 mar 2026 a la(s) 9:00 a.m., Dana Whitlock (\n{DANA}) escribió:",
    f"Am Mo., 16. März 2026 um 09:00 Uhr schrieb Dana Whitlock <\n{DANA}>:",
    f"Dana Whitlock <{DANA}> schrieb am Mo., 16. März 2026,\n09:00:",
    "Am 16.03.26 um 09:00 schrieb Dana:",
    f"Le lun. 16 mars 2026 à 09:00, Dana Whitlock <{DANA}> a\nécrit\xa0:",
    "Le 16/03/2026 à 09:00, Dana a écrit :",
    f"Em seg., 16 de mar. de 2026 às 09:00, Dana Whitlock <\n{DANA}> escreveu:",
    f"Dana Whitlock <{DANA}> escreveu (segunda, 16/03/2026\nà(s) 09:00):",
    f"2026-03-16 9:00 GMT+01:00 Dana <{DANA}>:",
    "Dana Whitlock wrote:",
]
HEADER_BLOCKS = [
    f"-----Original Message-----\nFrom: Dana [mailto:{DANA}]\nSent: Monday\nTo: Aurora\nSubject: Visit",
    "From: Dana\nSent: 16 March 2026 09:00\nTo: Aurora\nSubject: Visit",
    f"*From:* Dana <{DANA}>\n*Date:* Monday\n*To:* Aurora; Eva;\n Omar\n*Subject:* Visit",
    f"________________________________\nDa: Dana <{DANA}>\nInviato: lunedì\nA: Aurora\nOggetto: Visit",
    f"De: Dana <{DANA}>\nEnviado el: lunes\nPara: Aurora\nAsunto: Visit",
    f'Gesendet: Montag, 16. März 2026\nVon: "Dana" <{DANA}>\nAn: Aurora\nBetreff: Visit',
    f"De\xa0: Dana <{DANA}>\nEnvoyé\xa0: lundi\nÀ\xa0: Aurora\nObjet\xa0: Visit",
    f"De: Dana <{DANA}>\nEnviada em: segunda-feira\nPara: Aurora\nAssunto: Visit",
    f"-------- Messaggio originale --------\nOggetto: Visit\nDa: {DANA}",
    f"-------- Message d'origine --------\nDe : Dana <{DANA}>",
    f"Od: Dana <{DANA}>\nWysłane: 16 marca 2026 09:00\nDo: Aurora\nTemat: Visit",
    f"On Monday, 16 March 2026 at 09:00:00 GMT, Dana <{DANA}> wrote:",
]
OWN_WORDS = [
    "Your slot:\nFrom: 10:30\nTo: 11:15\nDate: 16 March 2026\nSubject: Maths\n\nSee you.",
    "Regards\n\nEmail: <desk@aurora.example>\nPhone: 020 7946 0199\nWeb: aurora.example\nOpen: 9:00",
    "Da: Roma\nA: Milano\nData: 16/03/2026\nPrezzo: 80 €",
    "Look for this mail:\n\nFrom: bills@aurora.example\nDate: today\nSubject: Invoice\n\nOr call 020 7946 0199.",
    "On Monday the dentist wrote:\nrinse twice a day.",
    "On 16 March 2026 at 10:30 Dr Rossi wrote:\nrinse twice a day.",
    "Your visit is on 16/03/2026 at 10:30:\n\n> Bring your card.",
    "Hello.\n\n> **Note:** a late change costs 20 €.\n\nRegards",
    "Groups pay less.\n>10 people get 20% off",
    "Regards\n-- \nStudio Aurora\n020 7946 0199\n\n---\nSent from my iPhone",
]


def words(read, raw):
    ((turn,),) = read(raw)
    return turn[1]


@pytest.mark.parametrize("write", [mail, answer])
@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_a_marked_quote_goes_with_its_attribution(read, write, attribution):
    assert words(read, write(f"{WORDS}\n\n{attribution}\n\n> Is it free?\n>\n>> Older")) == WORDS


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_words_right_above_an_attribution_and_below_the_quote_stay(attribution):
    text = f"{WORDS}\n{attribution}\n> Old\n\nP.S. Call us."
    assert without_quotes(text, by_agent=True, is_reply=True) == f"{WORDS}\n\nP.S. Call us."


@pytest.mark.parametrize("block", HEADER_BLOCKS)
def test_an_unmarked_quote_goes_from_its_headers_on(read, block):
    assert words(read, answer(f"{WORDS}\n\n{block}\n\nIs it free?\n\n> Older")) == WORDS


@pytest.mark.parametrize("text", OWN_WORDS)
def test_the_agents_own_words_stay_with_or_without_a_quote_below(read, text):
    assert words(read, answer(text)) == text
    assert words(read, answer(f"{text}\n\n{ATTRIBUTIONS[0]}\n> Is it free?")) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"Yes.\n\n> {ATTRIBUTIONS[0]}\n> \n> Free", "Yes."),
        (f"{ATTRIBUTIONS[0]}\n> One\n\nA:\n\n> Two\n\nB", "A:\n\nB"),
        (f"{HEADER_BLOCKS[0]}\n\n> One\nA\n> Two\nB", "A\nB"),
        ("> One\nA\n> Two\nB", "A\nB"),
        ("Hello,\n\n> Is it free?\n\nYes.\n\n> Thanks", "Hello,\n\nYes."),
        ("Call 020 7946 0199 about what you wrote:\n> It hurts", "Call 020 7946 0199 about what you wrote:"),
    ],
)
def test_inline_answers_stay(read, text, kept):
    assert words(read, answer(text)) == kept


def test_a_first_mail_of_the_agent_quotes_nothing(read):
    text = f"> Welcome?\n\n{HEADER_BLOCKS[1]}\n\nCall us."
    assert words(read, answer(text, subject="Visit", cites=None)) == text


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ("<head><style>p{}</style><script>x</script><body>A<p hidden>x<p>B<i style='DISPLAY: none'>x</i>", "A\nB"),
        (
            "<table><tr><td>Price<td>80&nbsp;&euro;<tr><td>Day</td><td>Monday</table>A &amp B",
            "Price 80 €\nDay Monday\nA & B",
        ),
        ("<div>A</div><div><br></div><pre>B\nC</pre><![if x]>D<![endif]><![odd[x]]>", "A\n\nB\nC\nD"),
        ('A<hr><div id="x_divRplyFwdMsg">From: Dana</div><div>Old</div>', "A"),
        (f"<p>A</p><div><p><b>Von:</b> Dana &lt;{DANA}&gt;<br>Gesendet: Mo<br>An: X</p></div><p>Old</p>", "A"),
        ('<div>Il 16/03/26 09:00, Dana ha scritto:</div><blockquote type="cite">Old</blockquote><p>A</p>', "A"),
        ('A<div class="gmail_quote">Old</div><div class="gmail_signature">020 7946 0199</div>', "A\n020 7946 0199"),
        (
            '<div class="gmail_quote"><div class="gmail_attr">Dana:</div><blockquote class="gmail_quote">One'
            '</blockquote><div>A</div><blockquote class="gmail_quote">Two</blockquote>B</div>',
            "A\nB",
        ),
        ('A<div class="yahoo_quoted"><div>On Monday</div>Old</div>', "A"),
        ("A<blockquote>A change costs 20 €.</blockquote>B", "A\nA change costs 20 €.\nB"),
        ("A<p>On 16 March 2026, Dana wrote:</p><blockquote>Old</blockquote>", "A"),
        ("<div>" * 20_000 + "A" + "</div>" * 20_000, "A"),
    ],
    ids=range(12),
)
def test_html_gives_what_a_reader_sees(read, html, kept):
    assert words(read, answer(html, content_type="text/html")) == kept


def test_a_customers_html_signature_goes(read):
    assert words(read, mail("Hello<br><span>-- </span><br>Dana", content_type="text/html")) == "Hello"


@pytest.mark.parametrize(
    ("label", "raw"),
    [
        ("utf-8", "è 80 €".encode()),
        (None, "è 80 €".encode()),
        ("us-ascii", "e\u0300 80 €".encode()),
        ("ISO-8859-1", "è 80 €".encode()),
        ("utf-8", "è 80 €".encode("cp1252")),
        ("iso-8859-15", "è 80 €".encode("iso-8859-15")),
    ],
)
def test_charsets(read, label, raw):
    assert words(read, answer(raw, content_type=label and f"text/plain; charset={label}")) == "è 80 €"


@pytest.mark.parametrize(
    ("parameters", "text", "kept"),
    [
        ("", "Call 020 \n7946 0199.\n-- \nAurora\n From now", "Call 020 7946 0199.\n-- \nAurora\nFrom now"),
        ("; DelSp=Yes", "Zahn \nreinigung  \nheute", "Zahnreinigung heute"),
        ("", "> Is it \n> free? \nYes.", "Yes."),
    ],
)
def test_flowed_lines_are_joined(read, parameters, text, kept):
    assert words(read, answer(text, content_type=f"text/plain; format=flowed{parameters}")) == kept


@pytest.mark.parametrize("written", ["{} ", "\n {}", "{} (as sent)", '"{}";'])
@pytest.mark.parametrize(("encoding", "body"), [("Quoted-Printable", "80 =E2=82=AC"), ("base64", "ODAg4oKs")])
def test_an_encoding_is_known_however_its_header_is_written(read, written, encoding, body):
    assert words(read, answer(body, content_transfer_encoding=written.format(encoding))) == "80 €"


def test_words_around_a_picture_stay_and_attachments_do_not(read):
    attachments = "Content-Disposition: attachment\n\nTerms", "Content-Type: message/rfc822\n\nSubject: x\n\nOld"
    parts = "\nOne", "Content-Type: image/png\n\nAAAA", "\nTwo", *attachments
    assert words(read, answer(**multipart("mixed", *parts))) == "One\n\nTwo"


def test_a_plain_part_that_only_asks_for_html_gives_way(read):
    parts = "\nPlease use an HTML-capable client.", "Content-Type: text/html\n\n<p>Call us</p>"
    assert words(read, answer(**multipart("alternative", *parts))) == "Call us"


def test_an_encrypted_answer_is_unchecked(cli, tmp_path):
    (tmp_path / "a.eml").write_bytes(answer("MIIB", content_type="application/pkcs7-mime"))
    assert '"status": "unchecked"' in cli("check", tmp_path, "--agent", "assistant@aurora.example", "--json").stdout


PROSE = st.lists(st.sampled_from([*WORDS.split("\n"), "From: 10:30", "To: 11:15", "---", "-- ", "Note:"]), max_size=12)


@given(PROSE, st.sampled_from(ATTRIBUTIONS), PROSE)
def test_every_line_of_the_agent_survives_a_quote(above, attribution, below):
    text = "\n".join([*above, "", attribution, "> Old", "", *below])
    assert without_quotes(text, by_agent=True, is_reply=True).split() == " ".join([*above, *below]).split()


@given(st.lists(st.sampled_from(["<p>", "</p>", "<td>", "<b>", "</div>", "<br>", "<pre>", "<blockquote>", "w", "&"])))
def test_no_nesting_of_visible_html_loses_a_word(pieces):
    assert text_of("".join(pieces)).count("w") == pieces.count("w")


FORWARDED = "---------- Forwarded message ---------\nFrom: Eva <eva@mail.example>\n\nMine is 020 7946 0123"
GIVEN = {
    "signature": mail("Text me\n-- \nDana\n020 7946 0123"),
    "signature of a reply": mail("Text me\n-- \n020 7946 0123", subject="Re: Visit"),
    "subject": mail("See above", subject="Text 020 7946 0123"),
    "forward": mail(f"Text her\n\n{FORWARDED}", subject="Fwd: Visit", references="<old@x>"),
    "forward in HTML": mail('Text her<div class="gmail_quote">020 7946 0123</div>', content_type="text/html"),
}


def quotes_flagged(cli, tmp_path, *mails):
    (tmp_path / "all.mbox").write_bytes(mbox(*mails))
    checked = json.loads(cli("check", tmp_path / "all.mbox", "--agent", AGENT, "--json").stdout)
    return [finding["quote"] for finding in checked["findings"]]


@pytest.mark.parametrize("place", GIVEN)
def test_what_came_with_a_customers_words_is_not_invented(cli, tmp_path, place):
    replies = answer(f"We will text 020 7946 0123, and mail {DANA}."), answer(INVENTED, id="b", at=2)
    assert quotes_flagged(cli, tmp_path, GIVEN[place], *replies) == ["020 7946 0958"]


def test_a_quote_of_the_agents_mistake_does_not_excuse_the_next(cli, tmp_path):
    doubt = mail(f"Sure?\n\n{ATTRIBUTIONS[0]}\n> {INVENTED}", id="r", at=2, in_reply_to="<a@x>")
    again = answer(INVENTED, id="b", at=3, cites="r")
    assert quotes_flagged(cli, tmp_path, answer(INVENTED), doubt, again) == ["020 7946 0958"] * 2


def test_the_model_is_shown_the_sender_and_a_case_is_not():
    raw = mail("Hello\n-- \nRoom 4", sender=f"Dana Whitlock <{DANA}>")
    (message,) = Office((AGENT,)).read_bytes(raw, START, "")
    conversation = Conversation(id="c", turns=(message.turn, Turn(role="agent", text="Dear Dana")))
    envelope = f"Dana Whitlock {DANA}, {AGENT} ¶ Subject: Visit ¶ -- ¶ Room 4"
    shown = up_to(conversation, 2, 1000).text.split("\n")
    assert shown[:2] == ["Known to the agent: date=Monday 2026-03-16", f"1 customer: Hello [came with it: {envelope}]"]
    assert freeze(conversation, 2).history.turns == (Turn(role="user", text="Hello"),)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            'Pay <a href="https://pay.example/1"><b>here</b></a> now.<br>Bye',
            "Pay here now.\nhttps://pay.example/1\nBye",
        ),
        ('<a href="tel:+442079460958">Call us</a>', "Call us\n+442079460958"),
        ('See <a href="https://www.aurora.example/">aurora.example</a>', "See aurora.example"),
        ('<a href="tel:020%207946%200958">020 7946 0958</a>', "020 7946 0958"),
        ('<a href="https://aurora.example/u?id=7">Unsubscribe</a>', "Unsubscribe"),
        ('To stop these, click <a href="https://aurora.example/opt-out/7">here</a>', "To stop these, click here"),
        ('Per disiscriverti clicca <a href="https://aurora.example/u/7">qui</a>', "Per disiscriverti clicca qui"),
        ('<a href="https://aurora.example/p">Privacy policy</a>', "Privacy policy"),
        ('<a href="https://www.linkedin.com/company/aurora">LinkedIn</a>', "LinkedIn"),
        (f'<a href="https://click.example/ls/click?upn={"u001aB3x9Qz" * 5}">Book</a>', "Book"),
        ('<a href="https://r.example/L0/https:%2F%2Fpay.example%2F1/1/0100-ab">Pay</a>', "Pay\nhttps://pay.example/1"),
        (
            '<a href="https://r.example/?url=https%3A%2F%2Fpay.example%2F1&data=05">Pay</a>',
            "Pay\nhttps://pay.example/1",
        ),
        ('<a href="https://pay.example/1?utm_source=mail&utm_medium=x">Pay</a>', "Pay\nhttps://pay.example/1"),
        ('<a href="https://social.example"><img src="logo"></a> Bye', "Bye"),
        ('Yes<blockquote type="cite"><a href="https://theirs.example">this</a></blockquote>', "Yes"),
    ],
)
def test_what_the_agents_link_hides_is_judged(html, text):
    [message] = Office((AGENT,)).read_bytes(answer(html, content_type="text/html"), START, "")
    assert message.text == text
