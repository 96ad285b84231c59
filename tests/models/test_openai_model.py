"""The live model, against mocks: a transport, or a server on 127.0.0.1 that the test starts."""

import json
import math
import pickle
import threading
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context

import httpx2
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import ctxkit as ck
from ctxkit import cli
from ctxkit.calls import FatalModelError, ModelError, Reply
from ctxkit.jobs import Job, working
from ctxkit.models import stores
from ctxkit.models.prices import Price
from ctxkit.models.spending import Cap, Cost

KEY, URL = "sk-test-0123456789abcdef", "https://llm.example/v1"
USAGE = {"prompt_tokens": 5_111, "completion_tokens": 7}
EACH = 5_118  # tokens that the mock bills for a call
CHEAP = Price("cheap", 0.1, 0.1)


def says(text="Noted.", ending="stop", usage=USAGE, **message):
    choice = {"finish_reason": ending, "message": {"role": "assistant", "content": text, **message}}
    return httpx2.Response(200, json={"choices": [choice], "usage": usage})


def fails(status, message="No.", **more):
    error = {"message": message, **more}
    return httpx2.Response(status, json={"error": error})


def raises(kind):
    raise kind(f"with {KEY}")


class Mock:
    """A server that answers with `reply(body)`, and keeps the bodies that it was sent."""

    def __init__(self, reply=lambda body: says()):
        self.reply, self.sent = reply, []

    def handle(self, request):
        self.sent.append(body := json.loads(request.content))
        self.last = request
        return self.reply(body)

    def model(self, name="small", url=URL, **more):
        client = httpx2.Client(transport=httpx2.MockTransport(self.handle))
        usual = {"api_key": KEY, "http_client": client, "price": CHEAP if name == "small" else None}
        return ck.OpenAIModel(name, url, **usual | more)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CTXKIT_CACHE", str(tmp_path))
    monkeypatch.setattr("ctxkit.models.server.RETRY_DELAYS", (0, 0))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    return tmp_path


@pytest.fixture
def loopback():
    """A real socket, for what a transport cannot show: the SDK's own client, and other processes."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            server.heard.append((self.path, self.headers))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(says().content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_one_argument_moves_a_strategy_to_the_server_and_records_its_usage(meeting):
    server = Mock()
    model = server.model()
    run = ck.run(ck.sliding_window, meeting, model, size=12, overlap=0)
    assert run.model == "small" and run.answer == "Noted."
    assert run.tokens == model.spent.tokens == EACH * len(server.sent) == EACH * len(run.calls)
    assert all(call.messages in [body["messages"] for body in server.sent] for call in run.calls)


def test_the_sdks_variables_apply_but_a_key_alone_sends_nothing(meeting, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    server = Mock()
    model = server.model(url=None, api_key=None)
    assert ck.run(ck.sliding_window, meeting).model == "offline model" and not server.sent
    model.summarize("Hello.")
    assert server.last.url == f"{URL}/chat/completions" and KEY in server.last.headers["authorization"]


@pytest.mark.parametrize(
    ("named", "in_environment", "gets_key"),
    [
        (None, None, True),
        ("https://api.openai.com/v1/", None, True),
        (None, URL, True),
        (URL, f"{URL}/", True),
        (URL, None, False),
        (URL, "https://gateway.example/v1", False),
        ("https://api.openai.com.llm.example/v1", None, False),
        ("http://api.openai.com/v1", None, False),
    ],
)
def test_the_environments_secrets_go_only_to_their_own_server(named, in_environment, gets_key, monkeypatch):
    secrets = {"API_KEY": KEY, "ORG_ID": "org-1", "PROJECT_ID": "proj-1", "CUSTOM_HEADERS": "X-Gate: pass-1"}
    for name, value in (secrets | {"BASE_URL": in_environment or ""}).items():
        monkeypatch.setenv(f"OPENAI_{name}", value)
    server = Mock()
    server.model(url=named, api_key=None).summarize("Hello.")
    headers = " ".join(server.last.headers.values())
    assert [secret in headers for secret in (KEY, "org-1", "proj-1", "pass-1")] == [gets_key] * 4


def test_a_server_that_wants_a_key_is_given_one_by_name(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-alone")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "authorization: Bearer for-openai-alone")
    server = Mock(lambda body: says() if KEY in server.last.headers["authorization"] else fails(401))
    with pytest.raises(FatalModelError, match=r"wants a key \(401\). Give it as api_key="):
        server.model(api_key=None).summarize("Hello.")
    assert server.last.headers["authorization"] == "Bearer none"
    assert server.model().summarize("Hello.") == "Noted."


def test_a_local_server_needs_no_key_and_is_reached_with_no_proxy(loopback, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("http_proxy", loopback.url.removesuffix("/v1"))  # a proxy is sent the whole URL
    model = ck.OpenAIModel("small", loopback.url)
    assert model.summarize("Hello.") == pickle.loads(pickle.dumps(model)).summarize("Again.") == "Noted."
    heard = [(path, headers["authorization"]) for path, headers in loopback.heard]
    assert heard == [("/v1/chat/completions", "Bearer none")] * 2


def test_extraction_sends_its_schema():
    record = {"records": [{"price": "$5", "from_items": [1]}], "none": []}
    server = Mock(lambda body: says(json.dumps(record)))
    assert server.model().extract("It is $5.", {"price": "The price."}) == [{"price": "$5"}]
    form = server.sent[0]["response_format"]["json_schema"]
    assert form["strict"] and "price" in form["schema"]["properties"]["records"]["items"]["required"]


def test_embeddings_are_ordered_of_unit_length_and_under_the_cap():
    rows = [{"index": 1, "embedding": [0, 2]}, {"index": 0, "embedding": [3, 0]}]
    server = Mock(lambda body: httpx2.Response(200, json={"data": rows, "usage": {"prompt_tokens": 4}}))
    model = server.model(embeddings="vectors")
    assert model.embedder.embed(["a", "b"]).tolist() == [[1, 0], [0, 1]] and model.spent.tokens == 4
    with pytest.raises(ModelError, match="not in OpenAI's form"):
        model.embedder.embed(["a", "b", "c"])
    with pytest.raises(FatalModelError, match="cap_tokens=5"):
        server.model(embeddings="vectors", cap_tokens=5).embedder.embed(["a", "b"])


def test_a_model_that_reasons_gets_room_to_think_and_its_reply_keeps_to_the_budget():
    server = Mock(lambda body: says("<think>Hmm.</think>\n" + "word " * 100))
    model = server.model("gpt-6-luna")
    assert model.summarize("Hello.", 10) == " ".join(["word"] * 10) and "cut off" in model.calls[0].note
    server.model(url="http://127.0.0.1:1/v1", options={"temperature": None, "seed": 1}).summarize("Hi.", 10)
    reasoning, local = (
        {k: v for k, v in body.items() if k not in ("model", "messages")} for body in server.sent
    )
    assert reasoning == {"max_completion_tokens": 4_010}
    assert local == {"max_completion_tokens": 10, "max_tokens": 10, "seed": 1}


FAULTS = [
    (lambda: fails(401, f"Wrong key: {KEY[:12]}***"), r"refused the key \(401\). Check OPENAI_API_KEY"),
    (lambda: fails(404), "Check the model's name"),
    (lambda: fails(429), "rate limit: wait"),
    (lambda: fails(429, code="insufficient_quota"), "out of credit"),
    (lambda: fails(429, type="insufficient_quota", code="credit_balance_exhausted"), "out of credit"),
    (lambda: fails(402, "Insufficient credits"), "Insufficient credits.*out of credit"),
    (lambda: fails(200, "Provider returned error", code=502), "Provider returned error"),
    (lambda: says("Half a", "error"), "broke off with an error"),
    (lambda: fails(503, f"Bearer {KEY}"), "503.*The server failed. Run again"),
    (lambda: fails(400, code="context_length_exceeded"), "lower limit="),
    (lambda: fails(400, "request exceeds the available context size"), "lower limit="),
    (lambda: fails(400, "Unsupported value: temperature"), "temperature.*options="),
    (lambda: raises(httpx2.ReadTimeout), "timed out.*Raise timeout="),
    (lambda: raises(httpx2.ConnectError), "cannot be reached"),
    (lambda: raises(httpx2.ConnectTimeout), "cannot be reached"),
    (lambda: raises(httpx2.RemoteProtocolError), "dropped the connection. Run again"),
    (lambda: says(None, refusal="I cannot."), "refused.*I cannot.*another model"),
    (lambda: says("Par", "content_filter"), "content filter"),
    (lambda: says(" "), "empty. Run again"),
    (lambda: says("", "length"), "Raise reasoning_tokens="),
    (lambda: says("<think>Hmm, and", "length"), "Raise reasoning_tokens="),
    (lambda: httpx2.Response(200, text="<html>"), "not in OpenAI's form"),
    (lambda: httpx2.Response(200, json={"choices": []}), "not in OpenAI's form"),
    (lambda: httpx2.Response(200, json=[]), "not in OpenAI's form"),
]


@pytest.mark.parametrize(("fault", "words"), FAULTS)
def test_a_fault_names_its_cause_hides_the_key_and_is_not_cached(fault, words):
    server = Mock(lambda body: fault())
    model = server.model()
    with pytest.raises(ModelError, match=words) as caught:
        model.summarize("Hello.")
    [call] = model.calls
    assert call.note == f"Failed: {caught.value}" and not call.reply
    assert KEY[:12] not in "".join(traceback.format_exception(caught.value))
    server.reply = lambda body: says()
    assert model.summarize("Hello.") == "Noted."


@pytest.mark.parametrize("text", ['{"scores": [0.', "Sure!", '{"scores": [0.5, 0.5]}'])
def test_unusable_json_is_an_error_and_is_asked_for_again(text):
    server = Mock(lambda body: says(text))
    with pytest.raises(ModelError, match="unusable"):
        server.model().classify("One item.", "bills")
    server.reply = lambda body: says('{"scores": [0.5]}')
    assert server.model().classify("One item.", "bills") == [0.5]


@pytest.mark.parametrize("silence", [httpx2.ReadTimeout, httpx2.ReadError])
def test_a_busy_server_is_tried_again_but_a_silent_one_is_not_and_counts_as_spent(silence):
    replies = [fails(429), fails(500), says()]
    assert Mock(lambda body: replies.pop(0)).model().summarize("Hello.") == "Noted."
    server = Mock(lambda body: raises(silence))
    model = server.model()
    with pytest.raises(ModelError):
        model.summarize("Slow.", 500)
    assert len(server.sent) == 1 and model.spent.tokens > 500


def test_a_cut_off_reply_and_missing_usage_are_marked():
    model = Mock(lambda body: says("The fee is", "length", usage=None)).model()
    model.summarize("Hello.")
    [call] = model.calls
    assert "cut off" in call.note and "estimates" in call.note
    assert call.tokens_in == ck.count_tokens(call.messages) < model.spent.tokens


@pytest.mark.parametrize(("strategy", "name"), [(ck.map_reduce, "booking"), (ck.summarize_history, "chat")])
def test_a_run_in_which_every_call_fails_raises(strategy, name):
    with pytest.raises(ModelError, match="The server failed"):
        ck.run(strategy, name, Mock(lambda body: fails(500)).model())


def test_an_interrupted_run_pays_only_for_what_is_missing(meeting):
    last = meeting.data[-1].body.strip()
    server = Mock(lambda body: fails(400) if last in body["messages"][-1]["content"] else says())
    with pytest.raises(ModelError):
        ck.run(ck.sliding_window, meeting, server.model(), size=4, overlap=0)
    server = Mock()
    run = ck.run(ck.sliding_window, meeting, server.model(), size=4, overlap=0)
    assert len(run.calls) - len(server.sent) == 5
    model = server.model()
    assert ck.run(ck.sliding_window, meeting, model, size=4, overlap=0).tokens == run.tokens
    assert model.spent == Cost(0, 0)


def test_the_cache_is_keyed_by_the_whole_request_and_the_server():
    server = Mock()
    for more in {}, {}, {"name": "other"}, {"url": "https://other.example/v1"}, {"options": {"seed": 1}}:
        server.model(**more).answer("Hello.", "Who?")
    server.model().answer("Hello.", "Who?", budget=9)
    assert len(server.sent) == 5


def test_the_cache_is_bounded_and_a_damaged_one_is_named(monkeypatch, cache):
    monkeypatch.setattr(stores, "MOST_REPLIES", 2)
    for key in "abc":
        stores.store(key, Reply(key))
    assert [stores.recall(key) for key in "abc"] == [None, Reply("b"), Reply("c")]
    (cache / "replies-v1.db").write_text("not a database" * 20)
    with pytest.raises(FatalModelError, match=r"replies-v1\.db cannot be used.*Delete it"):
        stores.recall("a")


def test_the_command_shows_and_clears_only_the_kits_own_files(cache, capsys):
    server = Mock()
    model = server.model()
    (cache / "mine.db").write_text("mine")
    for command, sent in (["cache"], 1), (["cache", "--clear"], 2):
        model.summarize("Hello.")
        cli.main(command)
        model.summarize("Hello.")
        assert len(server.sent) == sent and str(cache) in capsys.readouterr().out
    assert (cache / "mine.db").exists() and model.spent.tokens == 2 * EACH


def test_the_key_is_in_no_file_repr_or_pickle(cache):
    model = Mock(lambda body: says(f"Your key is {KEY}.")).model()
    texts = [model.summarize("Hello."), repr(model), repr(vars(model))]
    saved = [pickle.dumps(model), *(file.read_bytes() for file in cache.iterdir())]
    assert all(KEY not in text for text in texts) and all(KEY.encode() not in data for data in saved)


def test_a_cap_is_on_by_default_in_dollars_or_else_tokens():
    priced, local = Mock().model("gpt-6-luna").cap, Mock().model("qwen3", "http://127.0.0.1:1/v1").cap
    assert (priced.dollars, priced.tokens, local.tokens) == (1, math.inf, 1_000_000)
    assert Mock().model(price=Price("free", 0, 0)).cap.tokens == 1_000_000
    server = Mock()
    with pytest.raises(FatalModelError, match=r"cap_dollars=1\.0: .*higher cap"):
        server.model(price=Price("dear", 10_000, 10_000)).summarize("Hello.")
    assert not server.sent


@pytest.mark.parametrize("cap", [{"cap_tokens": 5_000}, {"cap_dollars": 0.005, "price": Price("p", 1, 1)}])
def test_concurrent_calls_use_the_cap_without_passing_it(cap):
    server = Mock(lambda body: says(usage={"prompt_tokens": 200, "completion_tokens": 150}))
    model = server.model(concurrency=16, **cap)
    with pytest.raises(FatalModelError, match="Stopped at cap_"):
        model.each(model.summarize, [f"Text {n}." for n in range(50)])
    assert 4_000 < model.spent.tokens == 350 * len(server.sent) <= 5_000


def test_a_sweep_in_several_processes_keeps_to_one_cap(loopback):
    model = ck.OpenAIModel("small", loopback.url, cap_tokens=40_000, concurrency=1)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool, pytest.raises(FatalModelError, match="cap_"):
        ck.sweep(ck.sliding_window, "meeting", model, executor=pool, size=[3, 4, 5, 6], overlap=[0, 1, 2])
    assert 0 < model.spent.tokens == EACH * len(loopback.heard) <= 40_000 + 2 * EACH  # the mock overbills


@given(st.integers(0, 60), st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=6))
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_cap_and_its_pickled_copy_draw_on_one_total(limit, calls):
    cap = Cap(limit, math.inf, 1)
    copies, total = [cap, pickle.loads(pickle.dumps(cap))], 0
    for n, (used, spare) in enumerate(calls):
        with suppress(FatalModelError), copies[n % 2].reserve(Cost(used + spare)) as bill:
            bill.tokens = used
        total += used if total + used + spare <= limit else 0
        assert cap.spent.tokens == total <= limit


def test_a_pickled_model_shares_the_cache_and_never_falls_back_on_another_key(monkeypatch):
    model = Mock().model(url="http://127.0.0.1:1/v1")
    model.summarize("Hello.")
    copy = pickle.loads(pickle.dumps(model))
    monkeypatch.setattr(copy.server, "_connect", lambda: pytest.fail("It looked for another key."))
    assert copy.summarize("Hello.") == "Noted." and copy.spent == model.spent
    with pytest.raises(FatalModelError, match="A copy of a model has no api_key="):
        copy.summarize("Something new.")


def test_calls_run_together_within_the_bound_even_when_nested():
    together, running, counts = threading.Barrier(3, timeout=30), [], []

    def reply(body):
        running.append(body)
        counts.append(len(running))
        together.wait()
        running.remove(body)
        return says()

    def inner(a, model):
        return model.each(model.summarize, [f"{a} {b}" for b in range(3)])

    Mock(reply).model(concurrency=3).each(inner, range(3))
    assert len(counts) == 9 and max(counts) == 3


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"name": ""}, "name='' is not a model's name"),
        ({"url": "localhost:8080"}, "'localhost:8080' is not a URL"),
        ({"url": "https://me:secret@llm.example/v1"}, "^base_url may hold no password"),
        ({"url": None, "api_key": None}, "There is no key"),
        ({"api_key": "sk-“curly”"}, "^The key holds a character"),
        ({"cap_tokens": -1}, "cap_tokens=-1 is not a cap"),
        ({"cap_tokens": math.nan}, "cap_tokens=nan is not a cap"),
        ({"concurrency": 0}, "concurrency=0 is out of range"),
        ({"timeout": 0}, "timeout=0 is out of range"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        Mock().model(**given)


def test_a_lab_shows_its_estimate_and_spends_only_on_its_button(meeting):
    server = Mock()
    lab = ck.explore(ck.sliding_window, meeting, server.model("gpt-6-luna"), size=(4, 12), overlap=0)
    for lab.controls["size"].value in 6, 12:
        dry = ck.run(ck.sliding_window, meeting, **lab.settings)
        assert f"{len(dry.calls)} calls, {dry.tokens:,} tokens, under $0.01" in lab.runner.status.value
    assert not server.sent
    lab.runner.press().join()
    assert len(server.sent) == len(lab.runs["sliding_window"].calls) and not lab.error.value
    sent, lab.controls["size"].value = len(server.sent), 4
    assert len(server.sent) == sent and "Left under the cap: $1.00" in lab.runner.status.value


def test_a_lab_that_reaches_for_a_live_model_by_itself_gets_a_button_too(meeting):
    server = Mock()
    model = server.model()
    labs = [
        ck.lab(lambda size=12: ck.run(ck.sliding_window, meeting, model, size=size), size=(4, 12)),
        ck.explore(ck.truncate, meeting, also=lambda run: ck.quiz(run, model), budget=(100, 900)),
    ]
    labs[0].controls["size"].value, labs[1].controls["budget"].value = 8, 500
    assert not server.sent
    for lab in labs:
        sent = len(server.sent)
        lab.runner.press().join()
        assert len(server.sent) > sent and not lab.error.value and lab.body.layout.display is None


def own_threads(model, size, pool):
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(lambda text: model.summarize(text, size), "ab"))


@pytest.mark.parametrize(
    "view",
    [
        lambda model, size, pool: ck.sweep(ck.sliding_window, "meeting", model, executor=pool, size=[size]),
        lambda model, size, pool: ck.run(ck.truncate, "meeting", model, limit=100 * size),
        lambda model, size, pool: model.fork(executor=pool).each(model.summarize, ["a", "b"], size),
        own_threads,
        lambda model, size, pool: pool.submit(model.summarize, "a", size).result(),
    ],
)
def test_no_executor_lets_a_slider_spend(view):
    server = Mock()
    model = server.model()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()  # its thread is now older than the lab
        lab = ck.lab(lambda size=8: view(model, size, pool), size=(4, 12))
        lab.controls["size"].value = 9
        assert not server.sent
        lab.runner.press().join()
    assert server.sent and not lab.error.value


def test_one_labs_hold_does_not_stop_work_that_was_asked_for():
    with working():
        of_a_run = Mock().model().fork()
    with ThreadPoolExecutor(1) as pool, working(Job(may_spend=False)):
        assert pool.submit(of_a_run.summarize, "Goodbye.").result() == "Noted."


def until_capped(model):
    with pytest.raises(FatalModelError, match="Stopped at cap_dollars") as caught:
        for n in range(1_000):
            model.summarize(f"Text {n}.", 20)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "more", "usage", "each"),
    [  # The last figure is what the provider bills for a call, at $10 in, $12.50 written and $50 out.
        ("gpt-6-astra", {}, {"completion_tokens": 10, "total_tokens": 3_100}, 0.151),
        ("openai/gpt-6-astra", {}, {"completion_tokens": 1_000}, 0.051),
        ("gpt-6-luna", {"options": {"model": "gpt-6-astra"}}, {"completion_tokens": 1_000}, 0.051),
        (
            "gpt-6-astra",
            {},
            {"completion_tokens": 1_000, "prompt_tokens_details": {"cache_write_tokens": 100}},
            0.05125,
        ),
    ],
)
def test_the_cap_holds_at_the_price_of_what_is_really_called(name, more, usage, each):
    server = Mock(lambda body: says(usage={"prompt_tokens": 100} | usage))
    model = server.model(name, **more)
    until_capped(model)
    assert 0.7 < model.spent.dollars == pytest.approx(each * len(server.sent)) and model.spent.dollars <= 1


def test_a_remote_model_with_no_price_counts_as_the_dearest_unless_it_is_capped_in_tokens():
    server = Mock(lambda body: says(usage={"prompt_tokens": 100, "completion_tokens": 20}))
    assert "dearest known price" in until_capped(server.model("in-house"))
    assert 0 < len(server.sent) * (100 * 150 + 20 * 600) / 1e6 <= 1
    assert server.model("in-house", cap_tokens=10**6).summarize("Hello.", 5_000) == "Noted."


@pytest.mark.parametrize("fault", [fails(429, type="insufficient_quota"), fails(402), fails(200)])
def test_an_account_with_no_credit_stops_the_run_and_costs_nothing(fault):
    server = Mock(lambda body: httpx2.Response(fault.status_code, content=fault.content))
    model = server.model(concurrency=1)
    with pytest.raises(FatalModelError, match=r"'No\.'"):
        ck.run(ck.map_reduce, "inbox", model)
    for _ in range(500):  # the next request may have set out already
        time.sleep(0.01 * (model.spent != Cost()))
    assert len(server.sent) < 5 and model.spent == Cost()


def test_half_an_emoji_is_sent_as_a_question_mark():
    server = Mock()
    assert server.model().summarize("Hello \ud83d.") == "Noted."
    assert "Hello ?." in server.sent[0]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("usage", "cut"),
    [
        ({"prompt_tokens": 2_050}, True),  # Ollama keeps half of its window
        ({"prompt_tokens": 4_096}, True),  # or all of it
        ({"prompt_tokens": 3_900}, False),  # a thriftier tokenizer
        ({"prompt_tokens": 50, "cache_read_input_tokens": 5_000}, False),
        ({}, False),
    ],
)
def test_a_prompt_that_the_server_cut_is_an_error(usage, cut):
    model = Mock(lambda body: says(usage=usage)).model()
    if cut:
        with pytest.raises(FatalModelError, match=rf"{usage['prompt_tokens']:,} of the prompt's 5,0.*OLLAMA"):
            model.summarize("word " * 5_000)
    else:
        assert model.summarize("word " * 5_000) == "Noted."


@pytest.mark.parametrize(
    "content",
    [
        "Let me see.\n</think>\n\nNoted.",
        "[THINK]Let me see.[/THINK]Noted.",
        "<thought>Let me see.</thought> Noted.",
        [
            {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]},
            {"type": "text", "text": "Noted."},
        ],
    ],
)
def test_thinking_is_not_the_answer(content):
    assert Mock(lambda body: says(content)).model().summarize("Hello.") == "Noted."


@pytest.mark.parametrize("cut_short", ["The", "", "<think>Let me", "Okay, let me weigh each point"])
def test_a_model_that_turns_out_to_think_gets_room_from_then_on(cut_short):
    server = Mock(lambda body: says() if body["max_completion_tokens"] > 1_000 else says(cut_short, "length"))
    model = server.model()
    assert [model.summarize(text) for text in "ab"] == ["Noted."] * 2 and len(server.sent) == 3


def test_a_model_that_only_rambles_gets_no_room_again():
    server = Mock(lambda body: says("word " * 200, "length"))
    model = server.model()
    assert all(ck.count_tokens(model.summarize(text)) == 150 for text in "ab")
    assert [body["max_completion_tokens"] for body in server.sent] == [150, 4_150, 150]


@pytest.mark.parametrize(
    ("parameter", "words"),
    [
        ("temperature", "`temperature` is deprecated for this model."),
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("max_completion_tokens", "Extra inputs are not permitted: max_completion_tokens"),
    ],
)
def test_a_parameter_that_is_refused_is_left_out_from_then_on(parameter, words):
    server = Mock(lambda body: fails(400, words) if parameter in body else says())
    model = server.model(url="http://127.0.0.1:1/v1")
    assert [model.summarize(text) for text in "ab"] == ["Noted."] * 2 and len(server.sent) == 3
    assert 150 in server.sent[-1].values()


def one_by_one(emails, question, model):
    return [model.summarize(email) for email in emails]


def in_own_threads(emails, question, model):
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(model.summarize, emails))


@pytest.mark.parametrize("strategy", [one_by_one, in_own_threads, ck.progressive_summary])
def test_stop_ends_a_run_while_the_server_hangs_and_nothing_more_is_sent(strategy, meeting):
    arrived, release = threading.Event(), threading.Event()
    server = Mock(lambda body: (arrived.set(), release.wait(60), says())[-1])
    lab = ck.explore(strategy, meeting, server.model(concurrency=1))
    work = lab.runner.press()
    assert arrived.wait(60)
    lab.runner.press()
    work.join(30)
    assert not work.is_alive() and lab.runner.status.value == "Stopped."
    release.set()
    assert len(server.sent) == 1


def test_a_reply_stored_by_the_first_release_is_found(cache):
    server = Mock()
    stores.store("7ea085ca2b2f6cca2fe6b334b0e11ad9", Reply("As stored.", 40, 3))
    assert server.model().summarize("Hello.") == "As stored." and not server.sent
