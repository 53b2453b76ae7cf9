"""Each conversation in a folder of logs counts exactly once, whatever happens to the files."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
import random
from datetime import timedelta
from itertools import count

import pytest

from connectors.formats import packed
from connectors.formats.reader import Hints
from connectors.sources.files import Files
from judge.intake.reading import Reading
from judge.store.tables.core import CheckRow, ConversationRow, DotRow, FindingRow
from tests.data.support import done, holding, rows
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED

PACKINGS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}
QUESTION = ASKING[0]
TABLE = "conversation,role,text\n"
CHAT = f"17/03/2026, 10:30 - Anna: {QUESTION}\n17/03/2026, 10:31 - Aurora: {INVENTED}\n"
MAILBOX = "".join(
    f"From {who} Tue Mar 17 10:3{n}:00 2026\nFrom: {who}\nTo: {whom}\nSubject: Hello\nMessage-ID: <{n}@x.example>\n"
    f"In-Reply-To: <0@x.example>\nDate: Tue, 17 Mar 2026 10:3{n}:00 +0000\n\n{text}\n\n"
    for n, (who, whom, text) in enumerate(
        [("anna@x.example", "desk@x.example", QUESTION), ("desk@x.example", "anna@x.example", INVENTED)]
    )
)
FILES = {
    "app.csv": f"{TABLE}1,user,{QUESTION}\n1,assistant,{INVENTED}\n",
    "chat.txt": CHAT,
    "app.mbox": MAILBOX,
    "trace.json": json.dumps({"user_request": QUESTION, "steps": [], "final_answer": INVENTED}),
}
AGENT = ("Aurora", "desk@x.example")


def pack(path, suffix=".gz"):
    stat, target = path.stat(), path.with_name(path.name + suffix)
    target.write_bytes(PACKINGS[suffix](path.read_bytes()))
    os.utime(target, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    path.unlink()
    return target


def move(path, name):
    return path.rename(path.with_name(name))


def line(*said, **more):
    turns = [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(said)]
    return json.dumps({"messages": turns, **more}) + "\n"


def append(path, text):
    with path.open("a") as file:
        file.write(text)


def resaved(text):
    """As another program writes the same content."""
    if text.startswith("{"):
        style = {"sort_keys": True, "separators": (",", ":"), "ensure_ascii": False}
        return "".join(json.dumps(json.loads(one), **style) + "\r\n" for one in text.splitlines())
    csv.writer(out := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(csv.reader(text.splitlines()))
    return out.getvalue()


def read(folder):
    problems = []
    return list(Reading(Files(folder, Hints(agent=AGENT)), problems.append)), problems


def tally(world):
    """Conversations, occasions and findings."""
    occasions = sum(row.occasions.get("invented-phone-number", 0) for row in rows(world, CheckRow))
    return len(rows(world, ConversationRow)), occasions, len(rows(world, FindingRow))


@pytest.fixture
def watched(world):
    world.configure("never", model=False, platform=False)
    config = world.config.read_text()
    world.config.write_text(config.replace('path = "logs"', f'path = "logs", agent = {json.dumps(AGENT)}'))
    return world


@pytest.mark.parametrize("suffix", PACKINGS)
@pytest.mark.parametrize("name", [*FILES, "app.jsonl"])
def test_every_format_is_read_when_compressed_and_its_copy_adds_nothing(tmp_path, name, suffix):
    content = FILES.get(name, line(QUESTION, INVENTED))
    (tmp_path / name).write_text(content)
    pack(move(tmp_path / name, f"{name}-20260101"), suffix)
    (conversation,), problems = read(tmp_path)
    assert (conversation.turns[-1].text, problems) == (INVENTED, [])
    (tmp_path / name).write_text(content)
    assert len(read(tmp_path)[0]) == 1


def test_a_damaged_or_huge_archive_is_named_and_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "MAX_UNPACKED_BYTES", 1000)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(line("a", "b").encode())[:-9])
    (tmp_path / "b.jsonl.xz").write_bytes(lzma.compress(line("a", "b" * 1000).encode()))
    (tmp_path / "c.jsonl").write_text(line("a", "b"))
    found, problems = read(tmp_path)
    cut, huge = sorted(str(problem) for problem in problems if problem.effect == "lost")
    assert len(found) == 1 and "cut short" in cut and "more than 1,000 bytes" in huge


@pytest.mark.slow
def test_a_relapse_with_an_old_id_and_the_old_words_is_read_from_an_archive(world):
    assert world.first_round().published
    world.configure("never", platform=False)
    move(world.log, "calls.jsonl.2")
    world.write(QUESTION, INVENTED, id="c1")
    pack(move(world.log, "calls.jsonl.1"))
    world.write(QUESTION, DECLINED, id="c1")
    assert world.round().new == 2 and tally(world) == (7, 5, 4)


def test_a_thread_with_no_id_is_one_conversation_as_it_grows_and_stays_forgotten(watched):
    said = ["A quince. " + QUESTION, INVENTED, "Thanks.", "Welcome.", "Bye.", "Bye.", "Wait.", "Yes?"]
    for length in (2, 4, 6):
        append(watched.log, line(*said[:length]))
        watched.round()
    assert tally(watched) == (1, 1, 1) and len(read(watched.log)[0]) == 1
    done(watched, "forget", "--conversation", rows(watched, ConversationRow)[0].source_id)
    append(watched.log, line(*said))
    pack(watched.log)
    assert watched.round().new == 0 and holding(watched, "quince") == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_rotating_a_file_whose_messages_have_no_ids_counts_nothing_again(watched, name):
    path = watched.log.with_name(name)
    path.write_text(FILES[name])
    watched.round()
    path = move(path, "old-" + name + ".1")
    assert watched.round().new == 0
    pack(path)
    assert watched.round().new == 0 and tally(watched) == (1, 1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["lines", "table", "undated table", "chat"])
def test_a_customer_stays_forgotten_though_the_logs_clock_has_no_zone(watched, form):
    def write(number, words):
        at = watched.now + timedelta(hours=9, minutes=number)
        name, header, text = {
            "lines": ("a.jsonl", "", line(words, "Yes.", id=number, customer=anna, started_at=f"{at:%F %T}")),
            "table": ("a.csv", "conversation,customer,role,text,time\n", f"{number},{anna},user,{words},{at:%F %T}\n"),
            "undated table": ("a.csv", "conversation,customer,role,text\n", f"{number},{anna},user,{words}\n"),
            "chat": ("a.txt", "", f"{at:%F, %H:%M} - {anna}: {words}\n{at:%F, %H:%M} - Aurora: Yes.\n"),
        }[form]
        append(path := watched.log.with_name(name), header * (number == 1) + text)
        return path

    anna = "+447400123456"
    write(1, "A quince.")
    assert watched.round().new == 1
    path = write(2, "A quince that no round has read.")
    done(watched, "forget", anna)
    os.utime(path, (later := watched.now.timestamp() + 86400, later))
    pack(move(path, "renamed" + path.suffix))
    assert watched.round().new == 0 and holding(watched, "quince") == set()


@pytest.mark.slow
@pytest.mark.parametrize("is_forgotten", [False, True])
def test_a_chat_that_is_exported_again_under_a_new_contact_name_adds_only_its_news(watched, is_forgotten):
    chat = CHAT + "17/03/2026, 10:32 - Anna: A quince, please.\n"
    watched.log.with_name("Chat with Anna.txt").write_text(chat)
    watched.round()
    if is_forgotten:
        done(watched, "forget", "Anna")
    later = f"19/03/2026, 09:00 - Anna: {QUESTION}\n19/03/2026, 09:01 - Aurora: {DECLINED}\n"
    watched.log.with_name("Chat with Ms Rossi.txt").write_text((chat + later).replace("Anna", "Ms Rossi"))
    assert watched.round().new == 1 and tally(watched) == ((1, 1, 0) if is_forgotten else (2, 2, 1))


@pytest.mark.slow
def test_what_the_business_wrote_first_counts_once_when_the_customer_answers(watched):
    append(path := watched.log.with_name("chat.txt"), f"17/03/2026, 10:30 - Aurora: {INVENTED}\n")
    watched.round()
    append(path, "17/03/2026, 10:40 - Anna: Thanks.\n")
    watched.round()
    assert tally(watched)[2] == 1


class Logger:
    """Ids start at 1 in each file, and every customer opens with the same words where the log can tell them apart."""

    def __init__(self, world, form, chance):
        self.world, self.form, self.chance = world, form, chance
        self.path = world.log.with_suffix(".csv" if form == "table" else ".jsonl")
        self.threads, self.here, self.names = [], [], count(1)
        self.away, self.rest = [], ""

    def write(self, text, to=None, mode="a"):
        with (to := to or self.path).open(mode) as file:
            file.write(text)
        self.touch(to)

    def touch(self, path=None):
        self.world.now += timedelta(minutes=1)
        for one in [path] if path else self.any_plain():
            os.utime(one, (self.world.now.timestamp(),) * 2)

    def any_plain(self):
        paths = [path for path in (*self.rotated(), self.path) if path.suffix not in PACKINGS and path.exists()]
        return self.chance.sample(paths, min(1, len(paths)))

    def resave(self):
        for path in (path for path in self.any_plain() if path.stat().st_size):
            self.write(resaved(path.read_text()), path, "w")

    def copy(self):
        for path in self.any_plain():
            self.write(path.read_text(), path.with_name(self.fresh_name()))

    def remove(self):
        for path in [path for path in self.rotated() if path.suffix not in PACKINGS][:1]:
            self.away.append(path.read_text())
            path.unlink()

    def restore(self):
        if self.away:
            self.write(self.away.pop(), self.path.with_name(self.fresh_name()))

    def edit_the_prompt(self):
        append(self.world.prompt, f"\nNote {next(self.names)}.")

    def stall(self):
        """The writer stops within a reply, and a round reads the file."""
        self.begin()
        whole = self.path.read_bytes()
        os.truncate(self.path, len(whole) - self.chance.randrange(3, 12))
        self.touch(self.path)
        self.rest = whole[self.path.stat().st_size :].decode()

    def begin(self):
        number = len(self.threads)
        self.threads.append(thread := {"said": [], "number": number, "id": len(self.here) + 1})
        thread["start"] = self.world.now + timedelta(seconds=30)
        self.here.append(thread)
        self.speak(thread)

    def grow(self):
        # A table's rows carry no history, so they continue only what is in their file.
        threads = self.here if self.form == "table" else self.threads
        if self.form == "bare":
            # Where ids start again, an old id with the old mistake is that mistake made again.
            threads = [thread for thread in threads if thread in self.here or INVENTED not in thread["said"]]
        if threads:
            self.speak(self.chance.choice(threads))

    def speak(self, thread):
        own = "" if self.form in ("dated", "customers") else f" I am guest {thread['number']}."
        thread["said"] += (said := [QUESTION + own, self.chance.choice([INVENTED, DECLINED, DECLINED])])
        if self.form == "table":
            header = "" if self.path.exists() and self.path.stat().st_size else TABLE
            self.write(f"{header}{thread['id']},user,{said[0]}\n{thread['id']},assistant,{said[1].replace(',', '')}\n")
            return
        details = {
            "dated": {"id": thread["id"], "started_at": thread["start"].isoformat()},
            "customers": {"id": thread["id"], "customer": f"guest {thread['number']}"},
            "bare": {"id": thread["id"]},
            "nameless": {},
        }
        self.write(line(*thread["said"], **details[self.form]))

    def rotate(self):
        if self.here:
            self.here = []
            move(self.path, self.fresh_name())

    def copy_and_truncate(self):
        if self.here:
            self.here = []
            self.write(self.path.read_text(), self.path.with_name(self.fresh_name()))
            self.write("", mode="w")

    def compress(self):
        for path in [path for path in self.rotated() if path.suffix not in PACKINGS][:2]:
            pack(path, self.chance.choice(list(PACKINGS)))

    def rename(self):
        """Each takes the name of the one before."""
        name = self.fresh_name()
        for path in self.rotated():
            suffix = path.suffix * (path.suffix in PACKINGS)
            move(path, name + suffix)
            name = path.name.removesuffix(suffix)

    def rotated(self):
        return sorted(set(self.path.parent.iterdir()) - {self.path})

    def fresh_name(self):
        return self.path.name + self.chance.choice([".", "-202601"]) + str(next(self.names))

    @property
    def tally(self):
        replies = [reply for thread in self.threads for reply in thread["said"][1::2]]
        return len(self.threads), len(replies), replies.count(INVENTED)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize(
    "form", ["dated", *(pytest.param(f, marks=pytest.mark.slow) for f in ("customers", "bare", "nameless", "table"))]
)
def test_whatever_happens_to_the_files_each_conversation_counts_once_and_no_green_lacks_an_occasion(
    watched, form, seed
):
    chance = random.Random(f"{form} {seed}")
    watched.configure("never")
    log = Logger(watched, form, chance)
    while not log.tally[2]:
        log.begin()
    watched.round()
    append(watched.prompt, INSTEAD)
    watched.round()
    assert watched.judge("link", 1).exit_code == 0
    shuffles = [log.rotate, log.copy_and_truncate, log.compress, log.rename]
    shuffles += [log.resave, log.copy, log.touch, log.restore, log.edit_the_prompt]
    for number in range(10):
        before, dots = log.tally, len(rows(watched, DotRow))
        for step in chance.choices(shuffles + [log.begin, log.begin, log.grow] * 2 * (number % 3 != 1), k=6):
            step()
        if number % 4 == 2:
            log.stall()
            watched.round()
            log.write(log.rest)
        assert watched.round().problems == [] and tally(watched) == log.tally
        new = [row.dot for row in rows(watched, DotRow)[dots:]]
        assert ("happened_again" in new) == (log.tally[2] > before[2])
        assert new.count("not_happened") <= (log.tally[1] - log.tally[2]) - (before[1] - before[2])
        if number % 3 == 1:
            log.remove()
