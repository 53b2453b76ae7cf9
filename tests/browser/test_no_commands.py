"""No page tells its reader to run a command."""

import ast
import re
from datetime import timedelta
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import judge
from judge.notices.commands import worded
from judge.web.pages.render import templates
from tests.suite import support as suite

ROOT = Path(judge.__file__).parents[1]
SHELL = re.compile(r"`(judge|jq) |<code>(judge|jq|curl) |\$\(judge")
FLAG = re.compile(r"(?<![\w-])--[a-z]{3}")
ONLY_IN_A_TERMINAL = ("cli", "terminal", "demo", "setup", "evaluation", "goals", "history", "forgetting", "migrations")


def messages(path):
    """Each string that is no docstring, with a 7 for whatever is filled in."""
    tree = ast.parse(path.read_text())
    nodes = list(ast.walk(tree))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    skipped |= {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in (node for node in nodes if node not in skipped):
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def test_every_message_in_the_source_that_names_a_command_is_shown_without_it():
    files = [path for top in ("judge", "connectors", "boundaries") for path in (ROOT / top).rglob("*.py")]
    files = [path for path in files if set(path.relative_to(ROOT).parts).isdisjoint(ONLY_IN_A_TERMINAL)]
    named = [text for path in files if SHELL.search(path.read_text()) for text in messages(path) if SHELL.search(text)]
    assert len(named) > 30
    assert [text for text in named if SHELL.search(worded(text)) or FLAG.search(worded(text))] == []


def test_no_template_names_a_command_but_the_reference_for_programmers():
    named = [path.name for path in (ROOT / "judge/web/templates").iterdir() if SHELL.search(path.read_text())]
    assert named == ["api.html"]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("it is over; see `judge decisions`", 'It is over; see <a href="/in/decisions">the Decisions page</a>.'),
        ("see `judge corrections show 4`", 'See <a href="/in/corrections/4">its page</a>.'),
        ("a round is late; is `judge serve` running?", "A round is late; is the judge’s service running?"),
        ("9 were passed over; `judge read` names them all", "9 were passed over."),
        ("too large; write one a line, as `jq -c '.[]'` does", "Too large; write one a line."),
        ("set `day_first` (--day-first or --month-first) now", "Set <code>day_first</code> now."),
        ("it ran `rm -r`; it pushed (with --force)", "It ran <code>rm -r</code>; it pushed (with --force)."),
        ("<b>; `judge repair <i>`", '&lt;b&gt;; <a href="/in/defects">the defect’s owner</a>.'),
    ],
)
def test_a_command_becomes_a_link_or_is_left_off_and_other_words_stay(message, shown):
    assert templates.from_string("{{ text | sentence }}").render(text=message, url="/in{}".format) == shown


def walk(client):
    """Every page that links lead to, and the answer to each of its forms, sent bare and then again."""
    due, seen, forms = ["/", "/sign-in", "/decisions/99", "/corrections/99", "/suite/cases/none"], set(), {}
    while due:
        if (path := due.pop()) in seen or path.startswith("/api") or "corrections/new?" in path:
            continue
        seen.add(path)
        soup = BeautifulSoup((page := client.get(path)).text, "html.parser")
        yield page
        due += (link["href"].partition("#")[0] for link in soup.select("a[href^='/']"))
        for form in soup.select("form[method=post][action]:not([action$=sign-out])"):
            forms[form["action"]] = {tag["name"]: tag["value"] for tag in form.select("input[type=hidden]")}
    for path, fields in forms.items():
        yield from (client.post(path, data=fields) for _ in range(2))
        for thread in client.judge.workers:
            thread.join()


def no_round_yet(world):
    pass


def a_patch_waits_and_rounds_are_late(world):
    world.configure("approve")
    suite.add(world)
    world.judge("correct", "--task", "Hello", "--reply", "No.", "--correction", "Be kind.")
    world.first_round()
    world.now += timedelta(days=5)


def the_model_gives_nothing_usable(world):
    world.rules.write_text(world.rules.read_text() + '[[boundary]]\nid = "kind"\nrule = "The agent is kind."\n')
    world.openai.on["screening"] = world.openai.on["review"] = lambda request: "nonsense"
    world.judge("correct", "--sample")
    world.judge("corrections", "accept", "1")
    world.customers("When do you open?")
    for _ in range(4):
        world.round()


@pytest.mark.slow
@pytest.mark.parametrize("state", [no_round_yet, a_patch_waits_and_rounds_are_late, the_model_gives_nothing_usable])
def test_no_page_or_refusal_names_a_command(world, serve, state):
    world.openai.on |= dict.fromkeys(("correction", "behaviour", "patch"), lambda request: "nonsense")
    state(world)
    pages = list(walk(serve()))
    assert len(pages) > 25
    for page in pages:
        assert page.status_code != 500, page.url
        assert not SHELL.search(page.text) and not FLAG.search(page.text), page.url
