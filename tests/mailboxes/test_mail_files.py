"""mbox, Maildir and single mails, as people export them and as servers keep writing them."""

import tracemalloc
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.email import mime, office
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.sources.files import Files
from tests.mailboxes.support import (
    AGENT,
    DANA,
    EXPECTED,
    SAMPLES,
    START,
    answer,
    mail,
    mbox,
    multipart,
    stored,
    threads_in,
    watch,
)
from tests.world import INVENTED

PAIR = [[("user", "Hello"), ("agent", "Welcome")]]
SAVED = {
    "LF": lambda raw: raw,
    "CRLF": lambda raw: raw.replace(b"\n", b"\r\n"),
    "CR": lambda raw: raw.replace(b"\n", b"\r"),
    "BOM and blank lines": lambda raw: b"\xef\xbb\xbf\n\n" + raw + b"\n\n",
    "no last line end": lambda raw: raw.rstrip(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_is_read_rightly(read_file, name, saved):
    result = read_file(SAVED[saved]((SAMPLES / name).read_bytes().replace(b"\r\n", b"\n")))
    assert (threads_in(result), result.exit_code) == (EXPECTED[name], 0)


@pytest.mark.parametrize(
    "separator",
    [
        "From 1860000000000000001@xxx Mon Mar 16 08:00:00 +0000 2026",
        "From dana@mail.example  Mon Mar  2 08:00:00 2026",
        "From dana@mail.example Mon, 16 Mar 2026 08:00:00 +0100",
        "From dana@mail.example",
        "From ",
    ],
)
def test_separators_of_other_programs(read_file, separator):
    line = separator.encode() + b"\n"
    assert threads_in(read_file(line + mail("Hello") + line + answer("Welcome"))) == PAIR


def test_a_body_line_that_looks_like_a_separator_stays(read):
    text = "From Monday 16 March 2026 at 10:30\nPrice: 80\n\nFrom Tuesday\nRoom: 2"
    assert read(answer(text)) == [[("agent", text)]]


def test_a_single_mail_has_nothing_escaped_or_split(read_file):
    text = "From - Mon Mar 16 09:00:00 2026\nPrice: 80"
    assert threads_in(read_file(answer(text))) == [[("agent", text)]]


def test_a_maildir_without_new_is_read_with_its_sent_folder_and_no_drafts(cli, tmp_path):
    files = {
        "cur/1.host:2,S": mail("Hello"),
        ".Sent/cur/2.host:2,S": answer("Welcome"),
        ".Sent/cur/3.host:2,DS": answer("Flagged as a draft", id="d1"),
        ".INBOX.Bozze/cur/4.host:2,S": answer("In the drafts folder", id="d2"),
        ".Junk/new/5.host": mail("Cheap pills", id="s"),
        "tmp/6.host": mail("Half", id="t"),
        "dovecot-uidlist": b"3 V1 N2\n",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    result = cli("read", tmp_path, "--agent", AGENT, "--json")
    assert (threads_in(result), result.exit_code) == (PAIR, 0)


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("Drafts.mbox", mbox(answer("Unsent", id="d"))),
        ("Bozze.mbox/mbox", mbox(answer("Unsent", id="d"))),
        ("Entwürfe/1.eml", answer("Unsent", id="d")),
        ("Later", mbox(answer("Unsent", id="d", x_status="FT"))),
    ],
    ids=range(4),
)
def test_exported_drafts_are_no_turns(cli, tmp_path, name, draft):
    (tmp_path / "all.mbox").write_bytes(mbox(mail("Hello"), answer("Welcome")))
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(draft)
    assert threads_in(cli("read", tmp_path, "--agent", AGENT, "--json")) == PAIR


def test_a_fast_clock_puts_no_question_after_its_answer(read):
    assert read(mail("Hello", at=5, received="by mx; Mon, 16 Mar 2026 09:00:00 +0000"), answer("Welcome")) == PAIR


def test_a_public_mail_domain_makes_nobody_a_colleague(read_file):
    question = mail("Hello", sender="dana@gmail.com", to="info@aurora.example")
    content = mbox(question, answer("Welcome", sender="aurora@gmail.com", to="dana@gmail.com"))
    assert threads_in(read_file(content, agent="aurora@gmail.com")) == PAIR


def test_a_mail_that_came_through_an_alias_joins_its_folders_threads(cli, tmp_path):
    (tmp_path / "1.eml").write_bytes(mail("Hello", to="info@aurora.example"))
    (tmp_path / "2.EML").write_bytes(answer("Welcome"))
    assert threads_in(cli("read", tmp_path, "--agent", AGENT, "--json")) == PAIR


@pytest.mark.parametrize("content", [mbox(mail("Hello"), answer("Welcome")), answer("Welcome")])
@pytest.mark.parametrize("agent", [None, "asistant@aurora.example"])
def test_an_unknown_agent_gets_the_cause_the_setting_and_the_choices(read_file, content, agent):
    result = read_file(content, agent=agent)
    assert (result.stdout, result.exit_code) == ("", 2)
    assert all(word in result.stderr for word in (agent or "not given", "--agent", AGENT, DANA))


def test_a_mailbox_with_no_mail_of_the_agent_says_how_to_get_some(read_file):
    assert "Bcc an archive address" in read_file(mbox(mail("Hello"))).stderr


def test_a_growing_thread_is_checked_once_wherever_the_writer_stood(world):
    watch(world, kind="files", path="all.mbox")
    said = ["Your number?", INVENTED, "Thanks", "You are very welcome."]
    last = answer(**multipart("alternative", f"\n{said[3]}"), id="a2", at=3, cites="q2")
    content = mbox(mail(said[0]), answer(said[1]), mail(said[2], id="q2", at=2), last)
    cuts = [content.index(text) + 3 for text in (b"Your", b"From: " + AGENT.encode(), b"Thanks", b"very")]
    findings = 0
    for cut in [*cuts[:3], content.rindex(b"From - ") + 40, cuts[3], len(content)]:
        (world.folder / "all.mbox").write_bytes(content[:cut])
        summary = world.round()
        findings += sum(summary.findings.values())
        assert summary.problems == [] and not {"Tha", "You are ver"} & set(stored(world)[0])
    assert (stored(world), findings) == ([said], 1)


def test_no_cut_of_a_growing_mailbox_gives_words_that_were_not_written(tmp_path):
    path = tmp_path / "all.mbox"
    first = mbox(mail("Hello"))
    content = first + mbox(answer("Call 020 7946 0958"))
    files = Files(path, Hints((AGENT,)))
    path.write_bytes(first)
    position = list(files.pull(path.name, None))[-1].position
    for cut in range(len(first) + 1, len(content) + 1):
        path.write_bytes(content[:cut])
        said = {message.text for batch in files.pull(path.name, position) for message in batch.messages}
        assert said <= {"Hello", "Call 020 7946 0958"}, content[:cut]
    assert len(said) == 2


def test_a_last_mail_with_no_line_end_is_read_once_the_file_stands_still(world):
    watch(world, kind="files", path="all.mbox")
    (world.folder / "all.mbox").write_bytes(mbox(mail("Hello"), mail("Anyone?", id="q2")))
    world.round()
    with (world.folder / "all.mbox").open("ab") as file:
        file.write(mbox(answer("Welcome")).rstrip())
    world.round()
    assert stored(world) == [["Hello", "Anyone?"]]
    world.round()
    assert stored(world) == [["Hello", "Anyone?", "Welcome"]]


def test_a_mail_that_grows_while_it_is_read_is_left_for_the_next_run(tmp_path):
    path = tmp_path / "all.mbox"
    path.write_bytes(mbox(*(mail("Hello", id=n) for n in range(201))) + mbox(answer("Call 020"))[:-2])
    batches = Files(path, Hints((AGENT,))).pull(path.name, None)
    next(batches)
    with path.open("ab") as file:
        file.write(b" 79")
    (last,) = batches
    assert [message.role for message in last.messages] == ["user"]
    assert [problem.effect for problem in last.problems] == ["later"]


def test_a_mail_past_the_size_limit_keeps_its_words_and_is_named(read_file, monkeypatch):
    monkeypatch.setattr(mime, "MAX_MAIL_BYTES", 100_000)
    large = answer(**multipart("mixed", "\nWelcome", "Content-Type: image/png\n\n" + "AAAA\n" * 60_000))
    result = read_file(mbox(large, mail("Hello")))
    assert threads_in(result) == PAIR and "line 1: has more than 100,000 bytes" in result.stderr


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (answer("word " * 200_001, id="b", at=2), "1,000,000 characters"),
        (answer("<b>" * 200_001, id="b", at=2, content_type="text/html"), "200,000 HTML tags"),
        (answer("Content-Type: message/rfc822\n\n" * 3000, id="b", content_type="message/rfc822"), "not readable"),
    ],
    ids=["text", "tags", "nesting"],
)
def test_a_mail_past_a_limit_is_unchecked_and_stops_no_other(read_file, bad, cause):
    result = read_file(mbox(mail("Hello"), bad, answer("Welcome")))
    assert threads_in(result)[0][:2] == PAIR[0] and cause in result.stderr and result.exit_code == 2


def test_memory_does_not_grow_with_the_mailbox(tmp_path):
    attached = multipart("mixed", "\nHello", "Content-Type: image/png\n\n" + ("A" * 999 + "\n") * 100)
    path = tmp_path / "all.mbox"
    path.write_bytes(mbox(*(mail(**attached, id=n) for n in range(100))))
    tracemalloc.start()
    count = sum(len(batch.messages) for batch in Files(path, Hints((AGENT,))).pull(path.name, None))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 100 and peak < path.stat().st_size / 3


@pytest.mark.parametrize(
    ("headers", "hour"),
    [
        ({"date": "Mon, 16 Mar 2026 10:00:00 +0100"}, 9),
        ({"date": "Mon, 16 Mar 2026 10:00:00 -0000"}, 10),
        ({"date": "16 Mar 2026 10:00"}, 15),
        ({"date": "2026-03-16T10:00:00+02:00"}, 8),
        ({"date": "lunedi", "received": "by mx (a; b); Mon, 16 Mar 2026 14:00:00 +0100"}, 13),
        ({"date": "Thu, 1 Jan 1970 00:00:00 +0000"}, 9),
        ({"date": None}, 9),
    ],
)
def test_the_time_of_a_mail(headers, hour):
    zone = datetime.fromisoformat("2026-01-01T00:00-05:00").tzinfo
    (message,) = office.Office((AGENT,), timezone=zone).read_bytes(mail("Hello", at=99, **headers), START, "")
    assert message.at == datetime(2026, 3, 16, hour, tzinfo=UTC)


FRAGMENTS = [
    '"',
    "<",
    ">",
    "@",
    "a",
    "[",
    "(",
    ")",
    ",",
    ":",
    ";",
    " ",
    "é",
    "\0",
    "=?x?Q?=F9?=",
    "=?utf-8?B?A?=",
    "\\",
]
BROKEN = st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join)
NAMES = ["sender", "to", "cc", "reply_to", "subject", "date", "message_id", "references", "content_transfer_encoding"]


@given(st.dictionaries(st.sampled_from(NAMES), BROKEN), BROKEN)
def test_no_broken_header_loses_a_mail(headers, charset):
    raw = mail("Hello", content_type=f"text/plain; charset={charset}", **headers)
    (message,) = office.Office((AGENT,)).read_bytes(raw, START, "")
    assert Message.model_validate_json(message.model_dump_json()).text == "Hello"
