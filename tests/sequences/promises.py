"""What must hold after every step."""

import json
import re

from bs4 import BeautifulSoup

from judge.web.pages.words import DEFECT, DOTS

DISAGREE, UNFIXED, UNASKED = "the faces disagree", "solved without its fix", "published unasked"
_COARSE = {"waiting": "waiting", "pending": "waiting", "solved": "solved", "dismissed": "dismissed"}


def hold(world, client, ledger):
    assert not ledger.wrongs, f"{UNASKED}: {ledger.wrongs}"
    status = world.report("status")
    served = json.loads(read(client, "/api/status").text.replace('Z"', '+00:00"'))
    assert status == served, f"{DISAGREE}: {status} {served}"
    for defect in status["defects"]:
        assert defect["state"] != "solved" or ledger.may_be_solved(defect["boundary"]), f"{UNFIXED}: {defect}"

    listed = [one for query in ("", "?solved=1") for one in read(client, f"/api/defects{query}").json()["items"]]
    told = {one["id"]: (one["state"], one["findings"], one["greens"], one["dots"]) for one in status["defects"]}
    assert set(told) == {one["id"] for one in listed}, DISAGREE
    for one in listed:
        *figures, dots = told[one["id"]]
        shown = [mark["dot"] for mark in one["dots"] for _ in range(mark["rounds"])]
        assert figures == [_COARSE.get(one["state"], "open"), one["confirmed"], one["greens"]], DISAGREE
        assert shown == (dots[-len(shown) :] if one["earlier_dots"] else dots), DISAGREE

    home = _page(client, "/")
    still_open = [one for one in listed if not one["solved_at"]]
    closed = [one for one in listed if one["solved_at"]]
    assert _cards(home) == {one["id"]: _as_on_a_page(one) for one in still_open}, DISAGREE
    if closed:
        assert _cards(_page(client, "/defects?solved=1")) == {one["id"]: _as_on_a_page(one) for one in closed}, DISAGREE
    assert not (still_open and "All clear" in home.h1.text), DISAGREE

    waiting = {one["id"]: one["defect"] for one in read(client, "/api/waiting").json()["decisions"]}
    assert set(waiting) == {_number(link) for link in home.select("a.whole[href^='/decisions/']")}, DISAGREE
    assert set(waiting.values()) == {one["id"] for one in listed if one["state"] == "waiting"}, DISAGREE
    for one in read(client, "/api/decisions?closed=1").json()["items"]:
        is_live = one["state"] == "approved" and not one["unwritten"]
        assert is_live == (one["id"] in ledger.written), f"{DISAGREE} with the platform: {one}"


def read(client, path):
    return client.get(path).raise_for_status()


def _page(client, path):
    return BeautifulSoup(read(client, path).text, "html.parser")


def _number(link):
    return int(link["href"].rpartition("/")[2])


def _as_on_a_page(defect):
    dots = [DOTS["unchecked" if mark["unchecked"] else mark["dot"]] for mark in defect["dots"]]
    return DEFECT[defect["state"]].text, defect["confirmed"], dots


def _cards(page):
    cards = {}
    for link in page.select("a.whole[href^='/defects/']"):
        card = link.find_parent("li")
        seen = re.search(r"· seen (\d+) time", card.text)
        dots = [dot.text.strip() for dot in card.select(".dots .unseen")]
        cards[_number(link)] = card.select_one(".pill").text, int(seen[1]) if seen else 0, dots
    return cards
