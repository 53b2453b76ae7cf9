"""What a publish keeps, and what a replay sends."""

import random
from contextlib import ExitStack

import pytest

from connectors import variables
from connectors.conversation import Conversation, Turn
from connectors.langfuse.filling import values_for
from connectors.protocols import ConnectorError, ModelUnavailable
from judge.kinds.kind import Context
from judge.kinds.langfuse import LangfusePlatformSettings
from tests.contract.rigs import NOW
from tests.standins.langfuse_server import NAME
from tests.traces.support import TOOL, agent, system, user

TONE = "@@@langfusePrompt:name=shared/tone|label=production@@@"
CONFIG = {"model": "gpt-4.1", "temperature": 0.2, "owner": "desk"}


@pytest.fixture
def opened(langfuse, openai):
    def opened(**keys):
        settings = LangfusePlatformSettings(**{"kind": "langfuse", "prompt": NAME, "model_base_url": openai.url} | keys)
        return stack.enter_context(settings.open(Context("a", lambda: NOW)))

    openai.on["agent"] = lambda request: "Yes."
    with ExitStack() as stack:
        yield opened


def case(logged=None, said="Hi"):
    return Conversation(id="c", turns=(Turn(role="user", text=said),), prompt=logged)


def test_a_publish_keeps_references_placeholders_and_the_other_messages(langfuse, opened):
    langfuse.create("Be kind.", "shared/tone")
    rest = [{"type": "placeholder", "name": "history"}, system("No prices."), user("{{question}}")]
    langfuse.create([system(f"Be kind. Always.\n\n{TONE}\nBook visits."), *rest], config=CONFIG, tags=["desk"])
    langfuse.create([system("A draft.")], labels=["staging"])
    platform = opened()
    old = platform.read()
    assert old == "Be kind. Always.\n\nBe kind.\nBook visits.\n\nNo prices."
    platform.write(new := f"New.\n\n{old}\n\nNo numbers.")
    live = langfuse.find()
    rest[1] = system("No prices.\n\nNo numbers.")
    assert live["prompt"] == [system(f"New.\n\nBe kind. Always.\n\n{TONE}\nBook visits."), *rest]
    assert (platform.read(), live["config"], live["tags"]) == (new, CONFIG, ["desk"])
    assert langfuse.find(label="staging")["prompt"] == [system("A draft.")]


def test_a_change_to_an_included_prompt_is_neither_tested_nor_written(langfuse, opened, openai):
    langfuse.create("Be kind.", "shared/tone")
    langfuse.create(f"Book visits. {TONE}", config=CONFIG)
    for attempt in (lambda text: opened().replay(text, case(), ()), opened().write):
        with pytest.raises(ConnectorError, match="shared/tone"):
            attempt("Book visits. Be very kind.")
    assert (len(langfuse.prompts[NAME]), openai.requests) == (1, [])


def test_a_write_whose_answer_was_lost_makes_no_second_version(langfuse, opened):
    langfuse.create("Old.")
    langfuse.loses_answers = True
    with pytest.raises(ConnectorError):
        opened().write("New.")
    opened().write("New.")
    assert [version["prompt"] for version in langfuse.prompts[NAME]] == ["Old.", "New."]


def test_an_edit_since_the_read_and_a_refused_label_stop_the_write(langfuse, opened):
    langfuse.create("Old.")
    (platform := opened()).read()
    langfuse.create("The owner's.")
    with pytest.raises(ConnectorError, match="edited"):
        platform.write("New.")
    langfuse.forbidden.add("production")
    with pytest.raises(ConnectorError, match="protected"):
        opened().write("New.")
    assert langfuse.find(label="latest")["prompt"] == "The owner's."


def test_revisions_pass_deleted_versions_and_leave_out_drafts(langfuse, opened):
    for text in ("One.", "Two.", "Three."):
        langfuse.create(text, message=f"Say {text}")
    langfuse.create("Draft.", labels=[])
    del langfuse.prompts[NAME][1]
    assert [(one.prompt, one.reason) for one in opened().revisions()] == [
        ("Three.", "Say Three."),
        ("One.", "Say One."),
    ]


@pytest.mark.parametrize(
    ("config", "keys", "sent"),
    [
        (CONFIG | {"tools": [TOOL]}, {}, {"model": "gpt-4.1", "temperature": 0.2, "tools": [TOOL]}),
        (CONFIG, {"model": "mine", "temperature": 0}, {"model": "mine", "temperature": 0}),
        ({}, {}, {"model": "gpt-4o", "temperature": 0.5}),
    ],
)
def test_the_model_is_the_settings_then_the_configs_then_the_generations(langfuse, opened, openai, config, keys, sent):
    langfuse.create("Book.", config=config)
    recorded = {"temperature": "0.5", "max_tokens": "Infinity", "top_p": 1}
    langfuse.exchange("s", NOW, None, None, promptName=NAME, model="gpt-4o", modelParameters=recorded)
    opened(**keys).replay("Book.", case(), ())
    assert {key: value for key, value in openai.requests[0].body.items() if key not in ("messages", "store")} == sent


@pytest.mark.parametrize(("config", "remedy"), [({}, "`model`"), ({"model": "llama-3"}, "`model_base_url`")])
def test_nothing_is_sent_to_a_model_that_is_not_the_agents(langfuse, opened, config, remedy):
    langfuse.create("Book.", config=config)
    with pytest.raises(ModelUnavailable, match=remedy):
        opened(model_base_url=None).replay("Book.", case(), ())


def test_a_replay_has_the_sample_exchange_and_not_the_frame_of_the_question(langfuse, opened, openai):
    langfuse.create([system("At {{shop}}."), user("Cost?"), agent("9 at {{shop}}"), user("{{q}}")], config=CONFIG)
    opened().replay("At {{shop}}!", case("At Ours."), ())
    assert [one["content"] for one in openai.requests[0].messages] == ["At Ours!", "Cost?", "9 at Ours", "Hi"]


def test_variables_come_whole_from_the_version_that_ran(langfuse, opened, openai):
    langfuse.create("Notes: {{notes}}\nBe brief.")
    langfuse.create("Notes: {{notes}}", config=CONFIG)
    opened().replay("Know this: {{notes}}!", case("Notes: - one\n- two\nBe brief."), ())
    assert openai.requests[0].system == "Know this: - one\n- two!"


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        (case("Greet Anna Maria Rossi."), "more than one way"),
        (case("Something else."), "cannot be recovered"),
        (case(said="Greet Anna Rossi."), "as the system message"),
    ],
)
def test_a_conversation_that_cannot_be_filled_for_sure_is_not_replayed(langfuse, opened, openai, history, cause):
    langfuse.create("Greet {{first}} {{last}}.", config=CONFIG)
    with pytest.raises(ConnectorError, match=cause):
        opened().replay("Greet {{last}}, {{first}}.", history, ())
    assert not openai.requests


def test_recovered_values_are_the_true_ones_or_are_refused():
    chance, recovered = random.Random(1), 0
    for _ in range(300):
        a, b, c, *true = ("".join(chance.choices("xy:-", k=chance.randint(1, 4))) for _ in range(6))
        template, patched = f"<{{{{a}}}}{a}{{{{b}}}}{b}{{{{c}}}}{c}", "{{c}}|{{b}}|{{a}}"
        values = dict(zip("abc", true, strict=True))
        try:
            found = values_for(patched, case(variables.fill(template, values)), [template])
        except ConnectorError:
            continue
        recovered += 1
        assert found == values
    assert 50 < recovered < 300
