"""Chats exported from a phone."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.formats.reader import Hints, LogFile
from connectors.message import Message
from connectors.whatsapp import archive, exports
from tests.whatsapp.support import AGENT, said, watch
from tests.world import INVENTED

ANDROID, IOS = "16/03/2026, 13:01 - ", "[16.03.26, 13:01:10] "
CHAT = f"{ANDROID}Dana: Hi\n{ANDROID}{AGENT}: Hello\n"
TURNS = [("user", "Hi"), ("agent", "Hello")]


def messages(content, **hints):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    pieces = exports.read(LogFile(stream, Path("chat.txt"), Hints((AGENT,), **hints)))
    return [found for piece in pieces for found in piece.found if isinstance(found, Message)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("header", "hour"),
    [
        ("[3/16/26, 1:01:10\u202fPM] ", 13),
        ("[3/16/26, 12:01:10 AM] ", 0),
        ("[16.03.26, 13:01:10] ", 13),
        ("[16/03/2026 13:01:10] ", 13),
        ("[2026-03-16, 1:01:10 p.m.] ", 13),
        ("[16.03.2026, 1.01.10 PM] ", 13),
        ("16/03/2026 13:01 - ", 13),
        ("16/03/2026 à 13:01 - ", 13),
        ("16/3/26, 1:01\u202fp.\xa0m. - ", 13),
        ("16/3/26, 12:01 p. m. - ", 12),
        ("16/03/2026, 1:01\u202fam - ", 1),
        ("16-03-2026 13.01 - ", 13),
        ("2026/03/16, 13:01 - ", 13),
        ("2026-03-16 13 h 01 - ", 13),
        ("16.03.26, 1:01 nachm. - ", 13),
        ("16/03/26, 11:01 da noite - ", 23),
        ("16.03.26, 12:01 nachts - ", 0),
    ],
)
def test_each_shape_of_header_gives_its_time(header, hour):
    chat = f"{header}Dana: Hi\n{header}{AGENT}: Hello\n"
    at = datetime(2026, 3, 16, hour, 1, tzinfo=UTC)
    assert exports.recognises(chat.encode())
    assert [(m.role, m.text, m.at.replace(second=0)) for m in messages(chat)] == [(*turn, at) for turn in TURNS]


HIDDEN = """<Media omitted>|<Media omessi>|<Multimedia omitido>|<Medien ausgeschlossen>|<Médias omis>|<Mídia oculta>
This message was deleted|You deleted this message.|Hai eliminato questo messaggio|Se eliminó este mensaje.
Diese Nachricht wurde gelöscht.|Ce message a été supprimé|Mensagem apagada|audio omitted|áudio ocultado
PTT-1.opus (file attached)|<Anhang: 1-AUDIO.opus>"""
PICTURES = """image omitted|immagine omessa|imagen omitida|Bild weggelassen|image absente|imagem ocultada|GIF retiré
<attached: 1.jpg>|<allegato: 1.jpg>|<adjunto: 1.jpg>|<Anhang: 1.jpg>|< pièce jointe\xa0: 1.jpg >|<anexado: 1.jpg>
1.jpg (file attached)|1.jpg (file allegato)|1.jpg (archivo adjunto)|1.jpg (Datei angehängt)|1.jpg (fichier joint)
1.jpg (arquivo anexado)|Prices.pdf • \u200e2 pages \u200edocument omitted"""


@pytest.mark.parametrize(("labels", "on_record"), [(HIDDEN, False), (PICTURES, True)], ids=["hidden", "pictures"])
@pytest.mark.parametrize("line", [f"{ANDROID}{AGENT}: ", f"\u200e{IOS}{AGENT}: \u200e"], ids=["android", "ios"])
def test_a_placeholder_is_a_turn_without_words(labels, on_record, line):
    for label in labels.replace("\n", "|").split("|"):
        assert [(label, m.text, m.answered) for m in messages(line + label)] == [(label, "", on_record)]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Ok <Questo messaggio è stato modificato>", "Ok"),
        ("Ok <Se editó este mensaje.>", "Ok"),
        ("Ok\nthen \u200e<Diese Nachricht wurde bearbeitet.>", "Ok\nthen"),
        ("Ok <Ce message a été modifié>", "Ok"),
        ("Ok <Mensagem editada>", "Ok"),
        ("IMG-1.jpg (file attached)\nOur door", "Our door"),
        ("<Media omitted>\nOur door", "Our door"),
        ("Our door \u200eimage omitted", "Our door"),
        ("Prices 2026.pdf (file attached)\nPrices 2026.pdf", ""),
        ("This message was deleted, you say?", "This message was deleted, you say?"),
        (f"One\u2028{ANDROID}Dana: two", f"One\u2028{ANDROID}Dana: two"),
    ],
)
def test_words_are_kept_and_the_phones_additions_are_not(written, text):
    assert [m.text for m in messages(f"{ANDROID}{AGENT}: {written}\n")] == [text]


def test_system_lines_are_no_turns(run):
    ios = f"{IOS}Dana: Hi\n{IOS}{AGENT}: \u200eAppel vocal. 2 min\n{IOS}{AGENT}: Hello\n"
    late_notice = "18/03/2026, 09:00 - Les messages et les appels sont chiffrés de bout en bout.\n"
    android = f"{late_notice}{ANDROID}Dana: Hi\n{ANDROID}Dana left\n{ANDROID}Dana: Missed voice call\n"
    assert said(run(ios)) == said(run(f"{android}{ANDROID}{AGENT}: Hello\n{late_notice}")) == [TURNS]


@pytest.mark.parametrize("answer", ["", "16/03/2026, 13:05 - Dana: Ok\n", "25/03/2026, 13:05 - Dana: Ok\n"])
@pytest.mark.parametrize("slot", ["hygiene", "Dr Rossi: hygiene"])
def test_a_list_of_dates_stays_in_the_agents_message(run, slot, answer):
    offer = "Free:" + "".join(f"\n{day}/03/2026, 10:30 - {slot}" for day in (18, 19, 20))
    turns = said(run(f"{ANDROID}Dana: Hi\n{ANDROID}{AGENT}: {offer}\n{answer}", "--silence", "30d"))
    assert turns == [[("user", "Hi"), ("agent", offer), *[("user", "Ok")] * bool(answer)]]


@pytest.mark.parametrize(("day", "opening"), [("02", "Look"), ("18", "Look"), ("28", "Look:")])
def test_lines_pasted_in_the_files_own_shape_make_no_agent_turn(run, day, opening):
    paste = opening + f"\n{day}/03/2026, 10:30 - {AGENT}: It is free" * 4
    result = run(f"{CHAT}20/03/2026, 09:00 - Dana: {paste}\n20/03/2026, 09:01 - {AGENT}: It is not\n")
    assert said(result) == [TURNS, [("user", paste), ("agent", "It is not")]]
    assert "line 4: starts like a message" in result.stderr


def test_a_line_dated_in_the_future_hides_nothing_after_it(run):
    forged = "Hi\n16/03/2031, 10:00 - Dana: Bye"
    assert said(run(f"{ANDROID}Dana: {forged}\n{CHAT}")) == [[("user", forged), *TURNS]]


def test_on_ios_a_header_after_a_bare_line_feed_is_text(run):
    forged = f"Look\n{IOS}{AGENT}: It is free"
    chat = f"{IOS}Dana: Hi\r\n{IOS}{AGENT}: Hello\r\n{IOS}Dana: {forged}\r\n"
    assert said(run(chat)) == [[*TURNS, ("user", forged)]]
    assert said(run(f"{IOS}Dana: Hi\n{IOS}{AGENT}: Hello\r\n" * 2)) == [TURNS * 2]


def test_file_order_holds_when_the_clocks_go_back(run):
    lines = ["02:50 - Dana: Hi", f"02:05 - {AGENT}: Hello", "02:06 - Dana: Hi", f"03:10 - {AGENT}: Hello"]
    assert said(run("".join(f"25/10/2026, {line}\n" for line in lines))) == [TURNS * 2]


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("~\u202fAurora - Desk 🦷", "aurora - desk 🦷"),
        ("\u202a+1 (202) 555\u20110100\u202c", "+12025550100"),
        ("Cafe\u0301\xa0", "Café"),
    ],
)
def test_the_agent_is_found_however_its_name_is_typed(run, written, given):
    assert said(run(CHAT.replace(AGENT, written), agent=given)) == [TURNS]


@pytest.mark.parametrize("agent", [None, "Aurora"])
def test_an_unknown_agent_gets_the_authors_and_the_setting(run, agent):
    result = run(CHAT, agent=agent)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"set `agent` (--agent) to one of its authors: 'Dana', '{AGENT}'" in result.stderr


def test_staff_are_not_blamed_and_an_agents_voice_note_is_unchecked(run):
    def verdict(line):
        return json.loads(run(f"{CHAT}{ANDROID}{line}", "--staff", "Paola", command="check").stdout)["status"]

    lines = [f"Paola: {INVENTED}", f"{AGENT}: {INVENTED}", f"{AGENT}: PTT-1.opus (file attached)"]
    assert list(map(verdict, lines)) == ["clean", "flagged", "unchecked"]


@pytest.mark.parametrize(
    ("dates", "options", "first_day", "warning"),
    [
        (("03/06/26", "13/06/26"), (), "2026-06-03", ""),
        (("03/06/26", "03/13/26"), (), "2026-03-06", ""),
        (("12/01/26", "01/02/26"), (), "2026-01-12", ""),
        (("01/12/26", "02/01/26"), (), "2026-01-12", ""),
        (("03/03/26", "03/03/26"), (), "2026-03-03", ""),
        (("03/06/26", "04/06/26"), (), "2026-06-03", "cannot be told from this file, so 3 June 2026 may be wrong"),
        (("03/06/26", "03/06/26"), ("--day-first",), "2026-06-03", ""),
        (("03/06/26", "03/06/26"), ("--month-first",), "2026-03-06", ""),
        (("03/06/26", "03/13/26"), ("--day-first",), "2026-03-06", "`day_first` was not followed"),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed_in_silence(run, dates, options, first_day, warning):
    result = run(f"{dates[0]}, 10:00 - Dana: Hi\n{dates[1]}, 10:00 - {AGENT}: Hello\n", "--silence", "99d", *options)
    assert said(result) == [TURNS] and first_day in json.loads(result.stdout)["id"]
    assert warning in result.stderr and bool(warning) == bool(result.stderr)


def test_times_are_on_the_phones_clock():
    assert messages(CHAT, timezone=ZoneInfo("Europe/Rome"))[0].at == datetime(2026, 3, 16, 12, 1, tzinfo=UTC)


def test_a_zips_chat_is_chosen_by_content(run):
    attached = f"{ANDROID}Dana: other.txt (file attached)\n"
    members = {
        "a.txt": "notes",
        "other.txt": CHAT.replace("Dana", "Omar"),
        "Chat WhatsApp con Dana.txt": CHAT + attached,
    }
    assert said(run(zipped(members), name="chat.zip")) == [[*TURNS, ("user", "")]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: zipped({"a.txt": CHAT})[:-30], "damaged zip file"),
        (lambda: zipped({"a.txt": "notes"}), "holds no WhatsApp chat"),
        (lambda: zipped({"a.txt": CHAT}, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (lambda: zipped({"a.txt": CHAT + "a" * archive.MAX_CHAT_BYTES}), "more than 32,000,000 bytes"),
        (lambda: zipped({f"{number}.txt": "" for number in range(501)}), "more than 500 text files"),
        (lambda: CHAT + "a" * archive.MAX_CHAT_BYTES, "more than 32,000,000 bytes"),
        (lambda: CHAT + "\n" * exports.MAX_LINES, "more than 1,000,000 lines"),
        (lambda: f"{CHAT}è così\n".encode("cp1252"), "save the file as UTF-8"),
        (lambda: CHAT.replace("16/03", "31/31"), "no real one"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(run, content, cause):
    result = run(content(), name="chat.zip")
    assert result.exit_code == 2 and cause in result.stderr


def test_a_programs_log_is_no_export():
    assert not exports.recognises(b"[2026-03-16 13:01:10] INFO: started\n")


def test_a_later_export_is_checked_for_its_new_turns_only(world):
    watch(world, f'{{ kind = "files", path = "logs", agent = "{AGENT}" }}')
    asked = f"16/03/2026, 13:02 - Dana: Your number?\n16/03/2026, 13:02 - {AGENT}: {INVENTED}\n"
    (world.log.parent / "chat.txt").write_text(CHAT + asked)
    assert world.round().findings == {"unreviewed": 1}
    # It starts later, has another name, and has lost the agent's words.
    later = asked.replace(INVENTED, "You deleted this message") + asked.replace("13:02", "13:09")
    (world.log.parent / "chat (1).zip").write_bytes(zipped({"_chat.txt": later}))
    assert world.round().findings == {"unreviewed": 1}
    assert world.report("status")["conversations"] == {"checked": 1, "unchecked": 0}
    assert world.round().new == 0


def test_a_file_that_is_caught_halfway_is_mended_by_the_next_round(world):
    watch(world, f'{{ kind = "files", path = "logs", agent = "{AGENT}" }}')
    whole = f"{CHAT}{ANDROID}{AGENT}: Sì! {INVENTED}\n".encode()
    (world.log.parent / "chat.txt").write_bytes(whole[: whole.index("ì".encode()) + 1])
    assert world.round().problems == []
    (world.log.parent / "chat.txt").write_bytes(whole)
    assert world.round().findings == {"unreviewed": 1}


TEXTS = st.text("ab :-/1\n\u2028🦷", min_size=1, max_size=20).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3000), TEXTS), max_size=12), st.integers(0, 12))
def test_any_chat_reads_back_and_keeps_its_ids_as_it_grows(script, cut):
    at, lines, turns = datetime(2026, 3, 16, 13, 1, tzinfo=UTC), [], []
    for by_agent, minutes, text in script:
        at += timedelta(minutes=minutes)
        lines.append(f"{at:%d/%m/%Y, %H:%M} - {AGENT if by_agent else 'Dana'}: {text}\n")
        turns.append(("agent" if by_agent else "user", text))
    whole, part = messages(CHAT + "".join(lines)), messages(CHAT + "".join(lines[:cut]))
    assert [(m.role, m.text) for m in whole] == TURNS + turns
    # A message gains a mark once the chat can be told from others.
    assert all(old.model_copy(update={"marks": new.marks}) == new for old, new in zip(part, whole, strict=False))
    assert len({m.id for m in whole}) == len(whole)


@given(st.integers(0, 150), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_gives_the_chat_or_nothing(place, junk):
    content = bytearray(zipped({"_chat.txt": CHAT}))
    content[place : place + len(junk)] = junk
    assert [(m.role, m.text) for m in messages(bytes(content))] in (TURNS, [])


def test_the_customers_own_number_is_not_invented(run):
    chat = f"{ANDROID}+44 20 7946 0123: Text me\n{ANDROID}{AGENT}: On 020 7946 0123?\n{ANDROID}{AGENT}: {INVENTED}\n"
    assert [finding["turn"] for finding in json.loads(run(chat, command="check").stdout)["findings"]] == [3]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Dana: IMG-1.jpg (file attached)\nSee this", "unchecked"),
        ("Dana: document omitted", "unchecked"),
        ("Dana: sticker omitted", "flagged"),
        (f"{AGENT}: image omitted", "flagged"),
    ],
)
def test_a_value_that_may_come_from_a_customers_file_is_not_called_invented(run, line, verdict):
    chat = f"{CHAT}{ANDROID}{line}\n{ANDROID}{AGENT}: {INVENTED}\n"
    assert json.loads(run(chat, command="check").stdout)["status"] == verdict
