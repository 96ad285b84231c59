import os
import shutil
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.calls import Embedder
from ctxkit.models import embeddings
from ctxkit.models.embeddings import DownloadError, stored_vectors, unit
from ctxkit.strategies.index import _remembered
from ctxkit.tokens import count_text
from ctxkit.views.search import compare_searches

TEXTS = ["The boiler is serviced in May.", "Your plane ticket is booked.", "Lunch is at noon.", "Code ZX81."]


def toy(name="toy", seen=None):
    """An embedder that gives each text a fixed random vector, and lists the texts in `seen`."""

    def embed(texts):
        if seen is not None:
            seen.extend(texts)
        return unit(np.array([np.random.default_rng(crc32(t.encode())).normal(size=8) for t in texts]))

    return Embedder(name, embed)


def positions(hits):
    return [hit.position for hit in hits]


@pytest.fixture
def empty_store(monkeypatch, tmp_path):
    monkeypatch.setenv("CTXKIT_CACHE", str(tmp_path))


@pytest.fixture
def hub_is_down(monkeypatch):
    """Nothing is cached and every request fails. Gives the list of requests."""
    huggingface_hub, requests = pytest.importorskip("huggingface_hub"), []

    def refuse(*args, **kwargs):
        requests.append(args)
        raise ConnectionError("no route")

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", refuse)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *args, **kwargs: None)
    for cached in embeddings._fetch_once, _remembered:
        cached.cache_clear()
    yield requests
    for cached in embeddings._fetch_once, _remembered:
        cached.cache_clear()


@given(
    st.lists(st.text(max_size=40), max_size=25), st.text(max_size=20), st.integers(0, 60), st.integers(1, 30)
)
def test_hits_are_distinct_best_first_and_within_both_limits(texts, question, spare, k):
    index = ck.Index(texts, "keywords")
    budget = min(index.sizes, default=1) + spare
    hits = index.search(question, budget=budget, k=k)
    assert bool(hits) == bool(texts and question.strip())
    assert len(set(positions(hits))) == len(hits) <= k
    assert sum(count_text(hit.text) for hit in hits) <= budget
    assert all(hit.text == texts[hit.position] and np.isfinite(hit.score) for hit in hits)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_a_text_over_the_budget_is_passed_over():
    index = ck.Index(["boiler " * 200, "Lunch.", "The boiler is old."], "keywords", neighbours=False)
    assert positions(index.search("boiler")) == [0, 2, 1]
    assert positions(index.search("boiler", budget=20)) == [2, 1]


@pytest.mark.parametrize(("question", "position"), [("servicing boilers", 1), ("東京", 2), ("gate 7", 4)])
def test_keywords_match_stems_unspaced_scripts_and_single_digits(question, position):
    index = ck.Index(["", TEXTS[0], "明日は東京に行きます", "Gate 3", "Gate 7"], "keywords", neighbours=False)
    assert index.search(question)[0].position == position


def test_a_reply_is_found_by_the_words_of_the_turn_before():
    talk = [*["Nice weather."] * 20, "Which hotel did you book?", "The Tidewater.", *["Nice weather."] * 20]
    hits = positions(ck.Index(talk, "keywords").search("hotel", k=3))
    assert hits[0] == 20 and 21 in hits
    assert 21 not in positions(ck.Index(talk, "keywords", neighbours=False).search("hotel", k=3))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ck.Index("one text"), "list of texts"),
        (lambda: ck.Index([None], "keywords"), "got None"),
        (lambda: ck.Index(TEXTS, "bm25"), "method='bm25'.*'keywords'"),
        (lambda: ck.Index(TEXTS, "keywords").search("x", k=0), "k=0"),
        (lambda: ck.Index(TEXTS, "keywords").search("x", budget=1), "budget=1.*one text fits"),
        (lambda: ck.Index(TEXTS, "keywords").search(None), "question=None"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_minilm_matches_meaning_and_both_match_codes_too(embedding_model):
    assert ck.Index(TEXTS, "embeddings").search("airline reservation")[0].position == 1
    assert [ck.Index(TEXTS).search(q)[0].position for q in ("airline reservation", "ZX81")] == [1, 3]


def test_a_vector_does_not_depend_on_its_batch(embedding_model):
    together = embedding_model.embed([TEXTS[0], "", "word " * 2_000, "half a pair \ud83d"])
    assert np.array_equal(together[0], embedding_model.embed(TEXTS[:1])[0])
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-4)


def test_a_cached_model_needs_no_network(embedding_model, request):
    import huggingface_hub

    look_up = huggingface_hub.try_to_load_from_cache
    requests = request.getfixturevalue("hub_is_down")
    request.getfixturevalue("monkeypatch").setattr(huggingface_hub, "try_to_load_from_cache", look_up)
    assert ck.Index(TEXTS).method == "both" and not requests


def test_with_no_network_embeddings_say_what_is_missing_and_ask_only_once(hub_is_down):
    for _ in range(2):
        with pytest.raises(DownloadError, match=r"Xenova/all-MiniLM-L6-v2.*no route.*keywords"):
            ck.Index(TEXTS, "embeddings")
    assert len(hub_is_down) == 1


def test_with_no_network_the_default_goes_on_with_keywords_and_says_so(hub_is_down, meeting):
    with pytest.warns(UserWarning, match="keywords alone"):
        index, run = ck.Index(TEXTS), ck.run(ck.retrieve, meeting)
    assert index.method == "keywords" and index.search("boiler")[0].position == 0
    assert "Could not fetch" in run.calls[0].note
    html = compare_searches(meeting.data, "review", "review", 3)
    assert html.count("<ol") == 1 and html.count("Not available. Could not fetch") == 2


def test_a_model_brings_its_own_embedder(hub_is_down, empty_store, meeting):
    model, seen = ck.OfflineModel(), []
    model.embedder = toy(seen=seen)
    run = ck.run(ck.retrieve, replace(meeting, question=str(meeting.data[7])), model, method="embeddings")
    assert run.context[0] == meeting.data[7] and len(seen) == len(meeting.data) + 1 and not hub_is_down


def test_each_text_is_embedded_once_for_each_embedder(empty_store):
    seen = []
    first = stored_vectors(["a", "b", "a"], toy(seen=seen))
    again = stored_vectors(["c", "b", "a"], toy(seen=seen))
    assert seen == ["a", "b", "c"] and np.array_equal(first[:2], again[:0:-1])
    stored_vectors(["a"], toy("another", seen))
    assert seen[3:] == ["a"]


def test_a_store_of_the_first_format_is_read_whole(empty_store, tmp_path):
    (tmp_path / "vectors-v1").mkdir()
    shutil.copy(
        Path(__file__).parents[1] / "models/vectors-v1.db", tmp_path / "vectors-v1/cba06b5736faf67e.db"
    )
    seen = []
    vectors = stored_vectors([f"text {n}" for n in range(70)], toy("old", seen))
    assert vectors.tolist() == [[n, 1, 2] for n in range(70)] and not seen


def test_a_full_store_drops_its_oldest(empty_store, monkeypatch):
    monkeypatch.setattr(embeddings, "CAPACITY", 3)
    seen = []
    for text in "abcddba":
        stored_vectors([text], toy(seen=seen))
    assert "".join(seen) == "abcda"


def in_new_python(code, **environment):
    clean = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    done = subprocess.run(
        [sys.executable, "-c", code], env=clean | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_telemetry_is_off_before_any_library_can_read_the_setting():
    code = """import os, sys, ctxkit as ck
ck.Index
print(*map(os.getenv, ["ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"]), "onnxruntime" in sys.modules)"""
    assert in_new_python(code).split() == ["1", "1", "False"]


def test_a_first_download_that_hangs_is_given_up(tmp_path):
    pytest.importorskip("onnxruntime")
    code = """import ctxkit as ck, ctxkit.models.embeddings as e
e.PATIENCE = 0.2
print(ck.Index(["a"]).note)"""
    with socket.create_server(("127.0.0.1", 0)) as silent:  # it takes connections, and never answers
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}", "HF_HUB_CACHE": str(tmp_path)}
        assert "Timeout" in in_new_python(code, **hub, NO_PROXY="127.0.0.1", no_proxy="127.0.0.1")


def test_without_the_extra_the_default_goes_on_with_keywords(monkeypatch):
    monkeypatch.setattr(embeddings, "find_spec", lambda name: None)
    with pytest.warns(UserWarning, match=r"keywords alone.*ctxkit\[embeddings\]"):
        assert ck.Index(TEXTS).search("boiler")[0].position == 0


@pytest.mark.parametrize("name", ["refundLatePayment", "refund_late_payment", "RefundHTTPPayment"])
def test_keywords_look_inside_names(name):
    index = ck.Index(["def open_door(): pass", f"def {name}(): pass"], "keywords", neighbours=False)
    assert index.search("refund payment")[0].position == 1


def test_an_interrupt_keeps_the_finished_batches(empty_store):
    texts, seen = [str(n) for n in range(100)], []

    def stop_in_the_second_batch(batch):
        if "99" in batch:
            raise KeyboardInterrupt
        return toy().embed(batch)

    with pytest.raises(KeyboardInterrupt):
        stored_vectors(texts, Embedder("toy", stop_in_the_second_batch))
    stored_vectors(texts, toy(seen=seen))
    assert seen == texts[embeddings.BATCH :]


def test_a_damaged_store_is_named(empty_store, tmp_path):
    stored_vectors(["a"], toy())
    next(tmp_path.glob("*/*.db")).write_bytes(b"not a database" * 100)
    with pytest.raises(ck.FatalModelError, match=r"vectors-v2.*Delete it"):
        stored_vectors(["a"], toy())


def test_two_kernels_fill_one_store_at_once(empty_store):
    code = """
import numpy as np
from ctxkit.models.embeddings import Embedder, stored_vectors
print(flush=True), input()
numbers = Embedder("toy", lambda texts: np.array([[int(text), 1] for text in texts]))
stored_vectors([str(n) for n in range(1_000)], numbers)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": os.environ}
    with (
        subprocess.Popen([sys.executable, "-c", code], **pipes) as one,
        subprocess.Popen(one.args, **pipes) as two,
    ):
        assert one.stdout.readline() and two.stdout.readline()  # both are ready
        for kernel in one, two:
            os.write(kernel.stdin.fileno(), b"\n")
    assert one.returncode == two.returncode == 0
    assert stored_vectors([str(n) for n in range(1_000)], toy())[:, 0].tolist() == list(range(1_000))


def test_what_a_search_leaves_out_is_blamed_on_it(meeting):
    run = ck.run(ck.retrieve, meeting, k=1, method="keywords", per_fact=True)
    lost = [verdict for verdict in run.verdicts if verdict.fate == "not retrieved"]
    assert lost and {run.calls[verdict.call].step for verdict in lost} == {"search"}
    assert [call.step for call in run.calls] == ["search", "answer"] * len(meeting.facts)


def test_edited_mail_is_searched_afresh(emails):
    for bodies in ("The boiler.", "Lunch."), ("Lunch.", "The boiler."):
        [found] = ck.retrieve(emails(*bodies), "boiler", ck.OfflineModel(), k=1, method="keywords")
        assert found.body == "The boiler."


def test_map_reduce_reads_only_the_hits_and_in_date_order(emails):
    mail, model = (
        emails("Your plan is $5 a month, as before.", "Lunch?", "Plan: plan is $7 a month."),
        ck.OfflineModel(),
    )
    ck.retrieve_then_map_reduce(mail, "plan month", model, k=2, method="keywords")
    [prompt] = [call.prompt for call in model.calls if call.step == "map"]
    assert "Lunch" not in prompt and prompt.index("$5") < prompt.index("$7")


def test_the_search_view_keeps_mail_as_text(emails, embedding_model):
    html = compare_searches(emails("<script>x</script>", subject="<i>"), "x", "<script>", 1)
    assert "<script>" not in html and "<i>" not in html and html.count("Found") == 3
