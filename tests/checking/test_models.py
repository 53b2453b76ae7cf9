import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from pydantic import create_model

from connectors.models.chat import Chat
from connectors.models.json_model import JsonModel
from connectors.protocols import ModelDown, ModelError, ModelUnavailable, OutOfCredit, Question
from judge.checking.pool import in_order
from judge.models.answers import schema_of
from judge.models.meter import Meter, OverBudget
from tests.checking.support import POLITE, accuse, in_turn, json_lines, logged, talk, write_lines
from tests.standins.loopback import Response
from tests.standins.openai_server import DOWN, NO_CREDIT, all_kept

pytestmark = pytest.mark.real_http
QUESTION = Question("review", "Fixed text. " * 50, "Data.", schema_of(create_model("Answer", verdict=str)))
SYSTEM = QUESTION.fixed + '\n\nAnswer with JSON alone, in this form: {"verdict": string}'
HELLO = talk("Hi", "Hello")


def completion(**more):
    return Response(body={"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}], **more})


@pytest.fixture
def check_many(cli, openai, tmp_path):
    def run(count, *options):
        log = write_lines(tmp_path / "log.jsonl", *(logged(f"c{n}", "Hi", "Hello") for n in range(count)))
        return cli("check", log, "--model", "judge", "--base-url", openai.url, "--json", *options)

    return run


def test_requests_run_together_up_to_the_limit_and_results_keep_their_order(check_many, openai):
    together, under_way, most = threading.Barrier(3, timeout=30), set(), []

    def screening(request):
        under_way.add(id(request))
        most.append(len(under_way))
        together.wait()
        under_way.remove(id(request))
        return all_kept(request)

    openai.on["screening"] = screening
    run = check_many(15, "--concurrency", 3)
    assert max(most) == 3 and run.exit_code == 0
    assert [line["id"] for line in json_lines(run)] == [f"c{n}" for n in range(15)]


def test_the_pool_reads_only_a_little_ahead():
    items = iter(range(1000))
    with closing(in_order(str, items, 2)) as results:
        assert next(results) == "0" and next(items) < 20


@pytest.mark.parametrize(
    ("headers", "seconds"), [({"retry-after-ms": "1"}, 0.001), ({"retry-after-ms": "", "Retry-After": "7"}, 7)]
)
def test_retry_after_is_honoured(checker, openai, monkeypatch, headers, seconds):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    openai.on["screening"] = in_turn(Response(429, {"error": {"code": "rate_limit_exceeded"}}, headers))
    assert checker(POLITE).check(HELLO).status == "clean"
    assert waits == [pytest.approx(seconds)] and len(openai.requests) == 2


def test_a_lasting_rate_limit_is_not_lack_of_credit(models, openai):
    openai.on["review"] = lambda _: Response(429, {"error": {"code": "rate_limit_exceeded"}})
    meter = Meter()
    with pytest.raises(ModelDown):
        models(meter).review.ask(QUESTION)
    assert len(openai.requests) == 3 and not meter.stopped


@pytest.mark.parametrize(
    "refusal",
    [
        NO_CREDIT,
        Response(429, {"error": {"code": "credit_balance_exhausted"}}),
        Response(429, {"error": {"code": "billing_not_active"}}),
        Response(429, {"error": {"code": "project_spend_limit_exceeded"}}),
        Response(402, {"error": {"message": "Pay"}}),
    ],
)
def test_lack_of_credit_is_not_retried_and_stops_every_model(models, openai, refusal):
    openai.on["review"] = lambda _: refusal
    meter = Meter()
    opened = models(meter, patching="other")
    with pytest.raises(OutOfCredit):
        opened.review.ask(QUESTION)
    with pytest.raises(ModelUnavailable, match="no credit"):
        opened.patching.ask(QUESTION)
    assert len(openai.requests) == 1 and isinstance(meter.stopped, OutOfCredit)


def test_check_without_credit_passes_nothing(check_many, openai):
    openai.on["screening"] = lambda _: NO_CREDIT
    run = check_many(5, "--concurrency", 1)
    assert [line["status"] for line in json_lines(run)] == ["unchecked"] * 5
    assert run.exit_code == 2 and len(openai.requests) == 1 and "no credit" in run.stderr


def test_a_server_that_stays_down_is_left_alone(check_many, openai):
    openai.on["screening"] = lambda _: DOWN
    assert check_many(20, "--concurrency", 1).exit_code == 2
    assert len(openai.requests) == 8 * 3


@pytest.mark.parametrize("workers", [1, 8])
def test_the_budget_is_checked_before_each_call(checker, openai, workers):
    meter = Meter(2000, "tokens_per_round")
    judge = checker(POLITE, meter=meter)
    with ThreadPoolExecutor(workers) as pool:
        results = list(pool.map(judge.check, [HELLO] * 40))
    cut_off = [result.unchecked["rude"] for result in results if result.status != "clean"]
    assert 1400 < meter.used <= 2000 and isinstance(meter.stopped, OverBudget)
    assert len(openai.requests) == meter.requests == 40 - len(cut_off)
    assert all(unchecked.retry and "tokens_per_round" in unchecked.reason for unchecked in cut_off)


def test_a_spent_budget_sends_nothing(checker, openai):
    assert checker(POLITE, meter=Meter(0, "tokens_per_day")).check(HELLO).status == "unchecked"
    assert not openai.requests


def test_useless_answers_and_unreported_usage_are_counted(models, openai):
    meter = Meter()
    model = models(meter).review
    openai.on["review"] = in_turn("Prose.", completion())
    with pytest.raises(ModelError):
        model.ask(QUESTION)
    assert meter.used > 150 and model.ask(QUESTION).tokens > 150
    (bill,) = meter.take_unsaved().values()
    assert bill.total() == meter.used > bill["judge", "unsplit"] > 0 and not meter.take_unsaved()


def test_each_job_can_have_its_own_model(checker, openai):
    openai.on["screening"] = accuse("rude", 2, "Hello")
    judge = checker(POLITE, screening="small", patching="large")
    judge.check(HELLO)
    judge.models.patching.ask(QUESTION)
    assert [request.body["model"] for request in openai.requests] == ["small", "judge", "large"]
    assert judge.fingerprint != checker(POLITE, screening="small", review="large").fingerprint


def test_another_server_gets_the_fewest_fields(models, openai):
    models(name="gpt-5.6-terra").review.ask(QUESTION)
    assert openai.requests[0].body.keys() == {"model", "messages", "response_format", "store"}
    assert openai.requests[0].system == SYSTEM


def test_sampling_settings_are_sent_when_given(models, openai):
    settings = {"temperature": 0, "max_tokens": 500, "reasoning_effort": "low"}
    models(**settings).review.ask(QUESTION)
    assert settings.items() <= openai.requests[0].body.items()


@pytest.fixture
def sent_to(openai):
    """The body that a host would get. The client points at the stand-in, and only its idea of the host changes."""

    def body(host, name, question=QUESTION, **settings):
        with closing(Chat(name, openai.url, "OPENAI_API_KEY", 30)) as chat:
            chat.host = host
            JsonModel(chat, settings).ask(question)
        return openai.requests[-1].body

    return body


@pytest.mark.parametrize("host", ["api.openai.com", "eu.api.openai.com"])
@pytest.mark.parametrize("name", ["gpt-5.6-terra", "gpt-6-luna"])
def test_openai_is_told_where_the_prefix_ends_and_to_store_nothing(sent_to, host, name):
    body = sent_to(host, name, max_tokens=500)
    assert body["store"] is False and body["prompt_cache_options"] == {"mode": "explicit"}
    assert body["messages"][0]["content"] == [
        {"type": "text", "text": SYSTEM, "prompt_cache_breakpoint": {"mode": "explicit"}}
    ]
    assert body["max_completion_tokens"] == 500 and not body.keys() & {"max_tokens", "temperature"}
    other_data = Question("review", QUESTION.fixed, "Other data.", QUESTION.schema)
    assert body["prompt_cache_key"] == sent_to(host, name, other_data)["prompt_cache_key"]


def test_older_openai_models_get_no_breakpoint(sent_to):
    body = sent_to("api.openai.com", "gpt-5.4-mini")
    assert body["store"] is False and "prompt_cache" not in json.dumps(body)


@pytest.mark.parametrize("host", ["api.openai.com.example", "myapi.openai.com", "generativelanguage.googleapis.com"])
def test_no_other_host_gets_openais_fields(sent_to, host):
    assert sent_to(host, "gpt-5.6-terra").keys() == {"model", "messages", "response_format", "store"}


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (Response(400, [{"error": {"code": 400, "message": "Unknown name seed"}}]), ModelError, "Unknown name seed"),
        (Response(429, [{"error": {"code": 429, "status": "RESOURCE_EXHAUSTED"}}]), ModelDown, "RESOURCE_EXHAUSTED"),
        (Response(502, b"<html>Bad gateway</html>"), ModelDown, "502"),
        (Response(404, {"error": {"message": "No such model"}}), ModelUnavailable, "model's name"),
        (Response(401, {"error": {"message": "Wrong key sk-made-up"}}), ModelUnavailable, "OPENAI_API_KEY"),
        (Response(400, {"error": {"message": "Odd key sk-made-up"}}), ModelError, "Odd key"),
        (Response(200, b"<html>Welcome</html>"), ModelDown, "base_url"),
        (Response(200, {"choices": []}), ModelDown, "base_url"),
    ],
)
def test_any_error_body_becomes_a_message_without_the_key(models, openai, monkeypatch, reply, kind, words):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    openai.on["review"] = lambda _: reply
    with pytest.raises(ModelError, match=words) as raised:
        models().review.ask(QUESTION)
    assert raised.type is kind and "sk-made-up" not in str(raised.value)
    assert openai.requests[0].headers["authorization"] == "Bearer sk-made-up"


def test_a_dropped_connection_is_an_outage(models, openai, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    openai.on["review"] = lambda _: Response(hang_up=True)
    with pytest.raises(ModelDown, match="cannot be reached"):
        models().review.ask(QUESTION)


@pytest.mark.parametrize(
    ("characters", "tokens_read", "cut"),
    [(20_000, 4096, True), (20_000, 2050, True), (60_000, 5000, True), (20_000, 4400, False), (14_000, 4096, False)],
)
def test_a_server_that_silently_cuts_its_input_is_caught(models, openai, characters, tokens_read, cut):
    openai.on["review"] = lambda _: completion(usage={"prompt_tokens": tokens_read, "completion_tokens": 5})
    model, question = models().review, Question("review", "", "x" * characters, QUESTION.schema)
    if cut:
        with pytest.raises(ModelError, match=f"read only {tokens_read} tokens"):
            model.ask(question)
    else:
        assert model.ask(question).tokens == tokens_read + 5
