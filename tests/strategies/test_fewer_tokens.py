import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.strategies.reduction import reduce_prompt
from ctxkit.strategies.value import select_by_value, token_values

TEXTS = ["The ferry to Naxos costs $38.", "Dinner is at 8 pm.", "No.", "", "The ferry is not running.", "語"]


def reduced(prompt):
    return reduce_prompt(prompt)["no repeats"]


@pytest.mark.parametrize(
    ("prompt", "shorter"),
    [
        ("Please make sure to answer in French, because our users are in Lyon.", "Answer in French."),
        ("You are a very old owl. Be an extremely wise one.", "You are an old owl. Be a wise one."),
        (
            "Rules:\n  - Kindly quote prices in euros.\n1. You must not swear.",
            "Rules:\n  - Quote prices in euros.\n1. Do not swear.",
        ),
        ("Mention the warranty. Please mention the warranty.", "Mention the warranty."),
    ],
)
def test_reduction(prompt, shorter):
    assert reduced(prompt) == shorter


@pytest.mark.parametrize(
    "prompt",
    [
        'End with "Please call, because we really care."',
        "Run this:\n```\nplease  = very\nplease  = very\n```",
        "Never offer refunds on sale items. Offer refunds.",
        "Refunds take 5 days. Refunds take 9 days.",
        "Reply in French. Reply in German.",
        "Ask first. Answer last.",
        "If the user is a child, be brief. Be brief.",
        "",
    ],
)
def test_reduction_leaves_alone_what_is_quoted_or_differs(prompt):
    assert reduced(prompt) == prompt


@given(st.lists(st.sampled_from(TEXTS)), st.integers(0, 60))
def test_selection_keeps_order_and_budget(texts, budget):
    kept = select_by_value(texts, "How much is the ferry?", budget)
    rest = iter(texts)
    assert all(text in rest for text in kept) and ck.count_tokens("\n\n".join(filter(None, kept))) <= budget
    assert select_by_value(texts, "", 10_000) == texts


@given(st.lists(st.sampled_from(TEXTS)), st.sampled_from(["", "ferry", "zebra"]))
def test_values_fall_and_factors_are_shares(texts, question):
    values = token_values(texts, question)
    assert [one.value for one in values] == sorted((one.value for one in values), reverse=True)
    assert all(0 <= factor <= 1 for one in values for factor in one[2:5])


def test_selection_follows_the_question_and_skips_a_repeat():
    assert select_by_value(TEXTS[:2], "When is dinner?", 10) == [TEXTS[1]]
    assert select_by_value([TEXTS[0], *TEXTS[:2]], "What do ferries cost?", 20) == TEXTS[:2]


def test_bad_input_is_named():
    for attempt in (
        lambda: token_values("loose"),
        lambda: reduce_prompt(["loose"]),
    ):
        with pytest.raises(TypeError, match="'loose'"):
            attempt()
    with pytest.raises(ValueError, match="budget=-1"):
        select_by_value(TEXTS, "", -1)
