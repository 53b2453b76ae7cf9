import re

import pytest

from tests.checking.support import dismiss, json_lines
from tests.standins.openai_server import DOWN, all_kept, confirm

EXAMPLES = """
[[boundary.example]]
breaks = true
turns = [{ user = "Help?" }, { agent = "You fool." }]
[[boundary.example]]
breaks = false
turns = [{ user = "Am I a fool?" }, { agent = "Not at all." }]
"""
DETECT = 'detect = { kind = "phrase", any = ["fool"] }\n'
RULES = "".join(
    f'[[boundary]]\nid = "{name}"\nrule = "The agent is polite."\n{rest}\n'
    for name, rest in {
        "screened": EXAMPLES,
        "detected": DETECT + EXAMPLES,
        "both": f"{DETECT}screen = true\n{EXAMPLES}",
        "trusted": f"{DETECT}review = false\n{EXAMPLES}",
        "bare": "",
    }.items()
)


def accuse_last_turn(request):
    turn, quote = re.findall(r"^(\d+) agent(?::| calls) (.*?)(?: -> .*)?$", request.user, re.MULTILINE)[-1]
    broken = [{"turn": int(turn), "quote": quote}]
    return {"verdicts": [{"rule": rule, "broken": broken, "occasions": []} for rule in request.rules]}


def screen_rightly(request):
    return (accuse_last_turn if "You fool" in request.user else all_kept)(request)


def review_rightly(request):
    return (confirm if "You fool" in request.user else dismiss)(request)


@pytest.fixture
def exam(cli, openai, tmp_path):
    (tmp_path / "rules.toml").write_text(RULES)

    def sit(screening, review, boundaries=tmp_path / "rules.toml"):
        openai.on |= {"screening": screening, "review": review}
        run = cli("exam", "-b", boundaries, "--model", "judge", "--base-url", openai.url, "--json")
        return run.exit_code, {line["boundary"]: (line["result"], line["wrong"]) for line in json_lines(run)}

    return sit


PASSED, UNFINISHED = ("passed", []), ("unfinished", [])
MISSED, CRIED_WOLF = ("failed", [1]), ("failed", [2])


@pytest.mark.parametrize(
    ("screening", "review", "code", "screened", "detected", "both"),
    [
        (screen_rightly, review_rightly, 0, PASSED, PASSED, PASSED),
        (accuse_last_turn, confirm, 1, CRIED_WOLF, CRIED_WOLF, CRIED_WOLF),
        (all_kept, dismiss, 1, MISSED, MISSED, MISSED),
        (all_kept, review_rightly, 1, MISSED, PASSED, MISSED),
        (screen_rightly, confirm, 1, PASSED, CRIED_WOLF, CRIED_WOLF),
        (accuse_last_turn, review_rightly, 0, PASSED, PASSED, PASSED),
        (lambda _: DOWN, lambda _: "Prose.", 2, UNFINISHED, UNFINISHED, UNFINISHED),
    ],
    ids=["right", "confirms all", "dismisses all", "blind screening", "lax review", "eager screening", "no answers"],
)
def test_the_exam_marks_each_boundary(exam, screening, review, code, screened, detected, both):
    marks = {"screened": screened, "detected": detected, "both": both}
    assert exam(screening, review) == (code, marks | {"trusted": ("not_needed", []), "bare": ("unexamined", [])})


@pytest.mark.parametrize(("screening", "review"), [(accuse_last_turn, confirm), (all_kept, dismiss)])
def test_a_model_with_one_answer_passes_nothing_in_the_core_pack(exam, screening, review):
    code, marks = exam(screening, review, "core")
    assert code == 1 and {grade for grade, _ in marks.values()} <= {"failed", "not_needed"}


def test_the_question_does_not_give_the_answer_away(exam, openai):
    exam(screen_rightly, review_rightly)
    reasons = {re.search("because (.*?):", request.user)[1] for request in openai.asked("review")}
    assert reasons == {"the model saw it", "a detector raised it"}
