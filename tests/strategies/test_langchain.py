"""The manual's LangChain strategies, just as they are printed there, under the sliders."""

import re
from pathlib import Path

import pytest
from made_up_logs import AGENT

import ctxkit as ck
from ctxkit.repair import problems


@pytest.fixture(scope="module")
def manual():
    page = (Path(__file__).parents[2] / "docs/experiments.md").read_text("utf-8")
    names = {"ck": ck}
    for code in re.findall(r"(?s)```python\n(from langchain.*?)```", page):
        exec(code, names)
    return names


def slide(lab, name, **settings):
    for knob, value in settings.items():
        lab.controls[knob].value = value
    assert not lab.error.value
    return lab.runs[name]


def test_larger_chunks_are_fewer_and_lose_more(manual):
    small, large = (slide(manual["chunks_lab"], "langchain_chunks", size=size) for size in (200, 1_000))
    assert len(small.calls) > len(large.calls) and small.survival > large.survival > 0


def test_trimming_keeps_to_its_budget_and_keeps_more_with_more(manual):
    tight, roomy = (slide(manual["trim_lab"], "langchain_trim", budget=budget) for budget in (500, 1_000))
    assert max(call.tokens_in for call in tight.calls) <= 500 and 0 < tight.survival < roomy.survival
    assert "kept" in set(tight.fates.fate) and tight.context[0]["role"] == "system"


def test_tool_calls_pass_through_trimming(manual):
    run = ck.run(manual["langchain_trim"], ck.scenario_from(AGENT))
    assert run.survival == 1 and not problems(run.context)
