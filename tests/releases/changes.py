"""Where today's code differs from the release on purpose. Give each entry its reason."""

from judge.records.parts import named

TABLES = {}
"""Old name: new name."""


def subject(boundary, case):
    return boundary or f"case/{case}"


def plan(old, new):
    rest, about = dict(new["plan"]), new["plan"]["subject"]
    del rest["subject"]
    return old["plan"] == rest | {"boundary": "case/" * (about["kind"] == "case") + about["name"]}


def conditions(old, new):
    is_unread = old["state"] in ("testing", "passed", "publishing") and not old["approved_by"]
    return new["conditions"] == ("" if is_unread else old["bench"])


def outcome(old, new):
    was, now = old["outcome"], new["outcome"]
    if not was:
        return now == was
    now = now | {"reworded": now["varied"], "refusal": now["errand"] == "open"}
    return was.items() <= now.items()


def rendered(new):
    return new["body"]["rendered"]


COLUMNS = {
    # A subject is typed.
    ("defect", "boundary"): lambda old, new: old["boundary"] == subject(new["boundary"], new["case_name"]),
    ("suite_case", "defect"): lambda old, new: old["defect"] == subject(new["boundary"], new["name"]),
    ("attempt", "plan"): plan,
    # A defect has one state.
    ("defect", "dismissed"): lambda old, new: old["dismissed"] == (new["state"] == "dismissed"),
    ("defect", "unfixed"): lambda old, new: old["unfixed"] == (new["state"] == "open"),
    # A digest cannot say which rule has changed, so the next round notes each one's version.
    ("round", "rules"): lambda old, new: bool(old["rules"]) == new["checked"],
    # Single replies prove too little, so a patch that no person has approved is tested again.
    ("attempt", "bench"): conditions,
    # An outcome is of a whole conversation, with a varied customer and an errand.
    ("replay", "outcome"): outcome,
    # An outage is stored under a key.
    ("outage", "part"): lambda old, new: old["part"] == named(new["part"]),
    # A notice is one record.
    ("notice", "boundary"): lambda old, new: old["boundary"] == new["body"]["subject"],
    ("notice", "subject"): lambda old, new: old["subject"] == f"[{new['agent']}] {new['body']['title']}",
    ("notice", "text"): lambda old, new: old["text"] == rendered(new)["whole"][0],
    ("notice", "html"): lambda old, new: old["html"] == rendered(new)["whole"][1],
    ("notice", "unquoted"): lambda old, new: (old["unquoted"] or rendered(new)["whole"]) == rendered(new)["unquoted"],
}
"""(old table, old column): a function of the old row and the new one, which says whether the value was kept.

A column that was only renamed needs no entry.
"""

REWORDED = set()
"""Ends of key paths, such as ".options[].label", whose text is for people and may change. The key must stay."""

REORDERED = {"GET /api/defects[].items", "GET /api/home[].defects.items"}
"""Lists that hold the same items. Within a severity, defects that are unfixed and frequent now come first."""

RECOUNTED = {".defects[].findings"}
"""The status summed a defect's dots, and now gives the `confirmed` that the release's pages gave."""
