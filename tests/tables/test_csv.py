"""CSV gives the same conversations however it was saved, or a message that names the cause."""

import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.tables.csv_records import records
from connectors.tables.moments import moment
from tests.tables.support import stored
from tests.whatsapp.support import said
from tests.world import INVENTED

HEADER = "conversation_id,timestamp,role,text\n"
ROWS = "a,2026-03-17 10:30:00,user,Caffè?\na,2026-03-17 10:30:05,assistant,Yes\n"
CLEAN = HEADER + ROWS
MEANT = [[("user", "Caffè?"), ("agent", "Yes")]]


@pytest.fixture
def read(cli, tmp_path):
    def read(content, *options):
        (path := tmp_path / "log.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("read", path, "--json", *options)

    return read


SAVED = {
    "clean": CLEAN,
    "excel": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "title and gaps": "Chats of March,,,\n,,,\n" + CLEAN + ",,,\n\n",
    "no last line end": CLEAN.strip(),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "pasted together": CLEAN.replace("?\n", "?\n" + HEADER),
    "newest first": HEADER + "".join(reversed(ROWS.splitlines(keepends=True))),
    "capitals": "Session ID,Sent At,Speaker,Message\n" + ROWS.replace("user", "Customer").replace("assistant", "BOT"),
    "italian": "Data;Ora;Ruolo;Testo\n17/03/26;10.30;cliente;Caffè?\n17/03/26;10.31;assistente;Yes\n",
    "booleans": "phone,from_me,body\n3331234567,FALSO,Caffè?\n3331234567,VERO,Yes\n",
    "names beside a word": "chat_id,sender,text\n1,Maria,Caffè?\n1,bot,Yes\n",
    "question and answer": "question,answer\nCaffè?,Yes\n",
    "message and response": "user,message,response\nMaria,Caffè?,Yes\n",
}


@pytest.mark.parametrize("form", SAVED)
def test_it_reads_alike_however_it_was_saved(read, form):
    result = read(SAVED[form])
    assert (said(result), result.stderr, result.exit_code) == (MEANT, "", 0)


@pytest.mark.parametrize(
    "content", ["id,role,text\n1,user,A\n1,bot,B\n2,user,C\n2,bot,D\n", "question,answer\nA,B\nC,D\n"]
)
def test_customers_are_kept_apart_without_a_conversation_column(read, content):
    assert said(read(content)) == [[("user", "A"), ("agent", "B")], [("user", "C"), ("agent", "D")]]


def test_columns_are_mapped_on_the_command_line(read, cli, tmp_path):
    assert "--column text=NAME" in read(f"Nr,Lato,Parole\n1,user,Number?\n1,bot,{INVENTED}\n").stderr
    options = ("--column", "conversation=nr", "--column", "role=Lato", "--column", "text=Parole")
    result = cli("check", tmp_path / "log.csv", *options)
    assert result.exit_code == 1 and "invented-phone-number" in result.stdout
    assert "'Words', but the columns are 'conversation_id'" in read(CLEAN, "--column", "text=Words").stderr
    assert "'txt' is no field" in read(CLEAN, "--column", "txt=text").stderr


def test_an_ambiguous_date_needs_the_setting_or_a_telling_row(read):
    content = HEADER + "a,03/04/2026 10:00,user,first\na,04/03/2026 10:00,user,second\n"
    result = read(content)
    assert result.exit_code == 2 and "line 2: '03/04/2026 10:00'" in result.stderr and "`day_first`" in result.stderr
    assert said(read(content, "--month-first")) == [[("user", "first"), ("user", "second")]]
    assert said(read(content + "b,25/04/2026 10:00,user,third\n"))[0] == [("user", "second"), ("user", "first")]


def test_names_need_the_agents(read):
    content = "chat,from,text\n1,Maria,Hi\n1,Aria,Hello\n1,Luca,Sorry\n"
    for result in (read(content), read(content, "--agent", "Arya")):
        assert result.exit_code == 2 and "(--agent on the command line) to one of 'Maria', 'Aria'" in result.stderr
    assert said(read(content, "--agent", "ARIA", "--staff", "Luca")) == [
        [("user", "Hi"), ("agent", "Hello"), ("staff", "Sorry")]
    ]


def test_neither_a_namesake_nor_an_operator_is_the_agent(read):
    content = "chat,direction,from,text\n1,in,Aria,Hi\n1,out,Aria,Hello\n1,out,Operator,Sorry\n"
    assert said(read(content, "--agent", "Aria")) == [[("user", "Hi"), ("agent", "Hello"), ("staff", "Sorry")]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"b,soon,user,Hi\n", "'soon' is not a date"),
        (b"b,2026-03-17,user,Hi, there\n", "more cells than the header"),
        (b"b,2026-03-17,user,Caff\xe8\n", "CSV UTF-8"),
        (b"b,2026-03-17,Luca,Hi\n", "may be the agent or a colleague"),
        (b'b,2026-03-17,user,"Hi\nb,2026-03-17,bot,"Well, hello"\n', "is not closed"),
        (b"b,2026-03-17,user," + b"x" * 2_000_001 + b"\n", "longer than 2,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_is_named_and_stops_no_other(read, row, cause):
    result = read(HEADER.encode() + row + ROWS.encode())
    assert (said(result), result.exit_code) == (MEANT, 2)
    assert "line 2: " in result.stderr and cause in result.stderr


def test_a_quote_that_swallows_the_rest_is_a_loss(read):
    result = read(CLEAN + 'b,2026-03-17,user,"Hi\n' + ROWS)
    assert result.exit_code == 2 and "spoils 3 line(s)" in result.stderr


def test_a_file_that_is_read_while_it_is_written_gives_each_row_once(world):
    world.configure("never", model=False, platform=False)
    content = CLEAN + f'a,2026-03-17 10:31:00,assistant,"Well,\n{INVENTED}"\n'
    found = 0
    for end in (len(HEADER) + 9, len(CLEAN) - 8, len(CLEAN) - 2, len(content) - 9, len(content), len(content)):
        world.log.with_name("log.csv").write_text(content[:end])
        summary = world.round()
        assert summary.problems == []
        found += summary.findings.get("unreviewed", 0)
    assert (found, stored(world)) == (1, [["Caffè?", "Yes", f"Well,\n{INVENTED}"]])


@pytest.mark.parametrize("name", ["a", "7"])
def test_exports_that_overlap_give_each_row_once(cli, tmp_path, name):
    content = CLEAN.replace("\na,", f"\n{name},")
    (tmp_path / "monday.csv").write_text(content)
    (tmp_path / "tuesday.csv").write_text(content + f"{name},2026-03-17 10:31:00,user,Thanks\n")
    assert said(cli("read", tmp_path, "--json")) == [[*MEANT[0], ("user", "Thanks")]]


@pytest.mark.parametrize("later", ["2026-03-17 11", "2026-03-18 10"])
def test_exports_that_each_count_from_one_stay_apart(cli, tmp_path, later):
    content = CLEAN.replace("\na,", "\n1,")
    (tmp_path / "rome.csv").write_text(content)
    (tmp_path / "milan.csv").write_text(content.replace("2026-03-17 10", later))
    assert said(cli("read", tmp_path, "--json")) == MEANT * 2


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-17T16:30:00+01:00",
        "2026-03-17 15:30:00 UTC",
        "3/17/26 3:30 PM",
        "17.03.2026 15:30",
        "17/03/2026 15.30",
        "17-Mar-26 15:30",
        "Tue, 17 Mar 2026 10:30:00 -0500",
        "March 17, 2026 at 3:30\u202fPM",
        "17 de marzo de 2026, 3:30 p. m.",
        "46098,6458333",
        "1773761400000",
    ],
)
def test_a_time_is_read_as_people_and_spreadsheets_write_it(written):
    assert moment(written, UTC, None) == datetime(2026, 3, 17, 15, 30, tzinfo=UTC)


@given(st.lists(st.lists(st.text('aè,;"\r\n').map("x{}".format), min_size=1, max_size=3), max_size=5))
def test_records_come_back_as_written_with_their_offsets(rows):
    text, ends = io.StringIO(newline=""), []
    for row in rows:
        csv.writer(text).writerow(row)
        ends.append(len(text.getvalue().encode()))
    found = [(record.cells, record.end, record.fault) for record in records(io.BytesIO(text.getvalue().encode()), ",")]
    assert found == [(row, end, None) for row, end in zip(rows, ends, strict=True)]


@pytest.mark.parametrize("last", ["text", pytest.param("time", marks=pytest.mark.slow)])
def test_a_half_written_row_is_not_read_when_its_file_is_first_seen(world, last):
    world.configure("never", model=False, platform=False)
    cells = [("conversation", "role", "time", "text"), ("a", "assistant", "2026-03-17 11:00:05", INVENTED)]
    text = "".join(",".join(row if last == "text" else (*row[:2], row[3], row[2])) + "\n" for row in cells)
    (path := world.log.with_suffix(".csv")).write_text(text[:-4])
    assert (summary := world.round()).new == 0 and not summary.problems
    path.write_text(text)
    assert world.round().flagged and stored(world) == [[INVENTED]]


@pytest.mark.slow
@pytest.mark.parametrize(("hours", "read_in"), [(1, [0, 1]), (25, [1, 0])])
def test_a_last_row_with_no_line_end_is_read_once_its_file_has_stood_still(world, hours, read_in):
    world.configure("never", model=False, platform=False)
    world.log.with_suffix(".csv").write_text(f"conversation,role,text\na,assistant,{INVENTED}")
    assert [world.round(hours).new for _ in read_in] == read_in


def test_a_last_row_waits_for_its_end_while_the_file_grows(world):
    world.configure("never", model=False, platform=False)
    (path := world.log.with_suffix(".csv")).write_text(CLEAN)
    world.round()
    more = f"b,2026-03-17 11:00:00,user,Your number?\nb,2026-03-17 11:00:05,assistant,{INVENTED}"
    path.write_text(CLEAN + more[:-12])
    assert not world.round().flagged and "line 5: incomplete" in world.judge("status").stdout
    path.write_text(CLEAN + more)
    assert [bool(world.round().flagged) for _ in range(2)] == [False, True]
