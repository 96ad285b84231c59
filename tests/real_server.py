"""Tests against SmolLM2-135M-Instruct under llama-server. Run them with scripts/local_model/test.sh.

The file's name keeps it out of a plain `pytest`. So small a model writes poorly: this tests the client.
"""

import os
import threading
from dataclasses import replace
from itertools import takewhile

import nbformat
import pytest

import ctxkit as ck
from ctxkit.calls import ModelError
from ctxkit.paths import LESSONS

NAME = "SmolLM2-135M-Instruct"


def bounded(schema):
    """The same JSON Schema with one item in each list and short strings."""
    if not isinstance(schema, dict):
        return schema
    kind = schema.get("type", "")
    bounds = {"minItems": 1, "maxItems": 1} if kind == "array" else {}
    bounds |= {"maxLength": 30} if "string" in kind else {}
    return {key: bounded(value) for key, value in schema.items()} | bounds


class Brief(ck.OpenAIModel):
    """Left alone, so small a model repeats a record until its budget runs out."""

    def complete(self, request):
        return super().complete(replace(request, schema=bounded(request.schema)))


@pytest.fixture
def connect(tmp_path, monkeypatch):
    monkeypatch.setenv("CTXKIT_CACHE", str(tmp_path))
    url = os.environ["CTXKIT_TEST_SERVER"]
    return lambda **more: Brief(NAME, url, timeout=900, reasoning_tokens=0, **more)


def test_map_reduce_gets_records_in_its_schema_and_a_second_run_is_free(connect):
    mail = ck.scenario("subscriptions")
    model, mail = connect(), replace(mail, data=mail.data[-3:])
    knobs = {"size": 1, "schema": {"service": "Its name.", "price": "The amount."}, "notes": False}
    run = ck.run(ck.map_reduce, mail, model, **knobs)
    maps = [call for call in run.calls if call.task == "extract"]
    assert len(maps) == 3 and not any(call.note for call in maps)
    assert any("price" in line for line in run.context[1:]) and run.answer and run.model == NAME
    assert model.spent.tokens == run.tokens

    again = connect()
    assert ck.run(ck.map_reduce, mail, again, **knobs).context[1:] == run.context[1:]
    assert again.spent.tokens == 0


def test_history_is_replaced_by_the_servers_summary(connect):
    model, chat = connect(), ck.scenario_from(ck.scenario("chat").data[:20], limit=2_000)
    run = ck.run(ck.summarize_history, chat, model, every=4, turns=1, summary_tokens=40)
    summaries = run.written
    assert len(summaries) == 2 and all(0 < ck.count_tokens(call.reply) <= 40 for call in summaries)
    assert summaries[0].reply in summaries[1].prompt
    assert any(summaries[1].reply in message["content"] for message in run.context)
    assert model.spent.tokens == sum(call.tokens_in + call.tokens_out for call in summaries)
    assert summaries[0].tokens_in != ck.count_tokens(summaries[0].messages)  # the server's count, not ours


def test_a_quiz_is_answered(connect):
    fee = ck.Fact("What is the change fee?", "$125", "fee")
    run = ck.run(ck.everything, ck.Scenario("fee", "The change fee is $125.", "What is the fee?", [fee]))
    assert ck.quiz(run, connect(), budget=20).accuracy == 1


def test_embeddings_come_from_the_server(connect):
    model = connect(embeddings=NAME)
    vectors = model.embedder.embed(["The flight is late.", "Pay the rent.", "The flight is late."])
    assert vectors.shape == (3, 576) and model.spent.tokens > 0
    assert vectors[0] @ vectors[2] == pytest.approx(1, abs=0.01) and vectors[0] @ vectors[1] < 0.99


def test_a_prompt_past_the_servers_window_is_named_as_such(connect):
    model = connect()
    with pytest.raises(ModelError, match="too long for the model's window: lower limit="):
        model.summarize("word " * 9_000)
    assert model.spent.tokens == 0


def test_stop_ends_the_requests(connect):
    model, begun = connect(concurrency=1), threading.Event()

    def one_by_one(emails, question, model):
        return [(model.summarize(email, 10), begun.set())[0] for email in emails]

    lab = ck.explore(one_by_one, "meeting", model)
    begun.clear()  # the estimate's dry run has set it
    work = lab.runner.press()
    assert begun.wait(600)
    lab.runner.press()
    work.join(30)
    assert not work.is_alive() and lab.runner.status.value == "Stopped."
    assert 0 < model.spent.tokens < ck.run(one_by_one, "meeting").tokens / 2


def test_lesson_15s_loop_runs_on_a_real_server_with_one_line_changed():
    cells = nbformat.read(LESSONS / "15-in-your-own-application.ipynb", 4).cells
    names = {}
    for cell in takewhile(lambda cell: "agent(questions, budget=" not in cell.source, cells):
        if cell.cell_type == "code":
            exec(cell.source, names)
    server = os.environ["CTXKIT_TEST_SERVER"]
    exec(f"client, model_name = OpenAI(base_url={server!r}, api_key='none'), {NAME!r}", names)
    history, log = names["agent"](["Say hello.", "Say goodbye."], budget=1_500, most_steps=2)
    assert [m["role"] for m in history].count("assistant") == len(log) >= 2
    assert all(entry["tokens"] > 0 and not ck.problems(entry["request"]) for entry in log)
