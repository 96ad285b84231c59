"""Each taught strategy, pasted into a fresh namespace, gives the built-in's result."""

import inspect
import re
from dataclasses import replace

import pytest

import ctxkit as ck

CHATS = {"compaction": "trip", "clearing": "trip", "manage_agent": "trip"}
KNOBS = {"follow_shell": {"shell": "/compress.summarize{ratio=0.2}"}}
STRATEGIES = [
    name
    for name in ck.__all__
    if inspect.isfunction(function := getattr(ck, name))
    and inspect.unwrap(function).__code__.co_varnames[1:3] == ("question", "model")
]


def sample_for(name):
    if "messages" in inspect.signature(getattr(ck, name)).parameters:
        return ck.scenario(CHATS.get(name, "chat"))
    return replace(ck.scenario("april"), limit=4_000)


@pytest.mark.parametrize("name", STRATEGIES)
def test_a_pasted_strategy_gives_the_same_result(name, embedding_model):
    built_in, fresh = getattr(ck, name), {}
    code = re.fullmatch(r"(?s)`+python\n(.*)\n`+", ck.source(built_in).data)[1]
    assert "from ctxkit" not in code, "a strategy uses only `model`, the standard library and `ck.` names"
    exec(code, fresh)
    pasted, expected = (
        ck.run(each, sample_for(name), **KNOBS.get(name, {})) for each in (fresh[name], built_in)
    )
    assert fresh[name] is not built_in
    assert [(call.prompt, call.reply) for call in pasted.calls] == [
        (c.prompt, c.reply) for c in expected.calls
    ]


def test_functions_that_are_pasted_together_call_each_other():
    code = ck.source(ck.windows, ck.sliding_window).data
    assert "ck.windows" not in code and "def windows" in code
    assert {"rolling_summary", "map_reduce", "retrieve", "layered", "compaction"} <= set(STRATEGIES)
