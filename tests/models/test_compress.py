"""The offline summarizer: what it keeps, and how its output reads."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings, strategies as st

from ctxkit import compress
from ctxkit.models.clauses import GAP, clauses
from ctxkit.models.compress import summarize
from ctxkit.text import rarity, statements
from ctxkit.tokens import count_text

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

MAIL = """From: Ada Quill <ada@mill.example>
Subject: Kiln repair

Hi all,

The kiln door is cracked and we have to replace the hinge. The repair costs $480 and takes two days.

Best,
Ada

From: Bo Lund <bo@mill.example>
Subject: Re: Kiln repair

> The quoted line mentions a zeppelin.
I can let the fitter in on March 4. The glaze delivery is waiting in the porch.

Bo Lund
https://mill.example/people/bo"""

CHAT = """Ann: Hey Raj! How are you? What did you do on the weekend?
Raj: I adopted a greyhound last week - it was so great, I am really happy.
Ann: Wow, that is so great! You must be really happy. That is wonderful for you.
Raj: Thanks! It is great. How about you?
Ann: I started a welding course in Leeds yesterday and it is really great.
Raj: That is great! You will be great at it."""

SENTENCES = [
    "The ferry leaves at 7:40 am.",
    "It costs $12.",
    "They never check tickets.",
    "We rented a tandem last week, and it was lovely.",
    "I saw the lighthouse - we walked there.",
    "Thanks",
    "会议改到星期五。",
    "🎉🎉",
    '{"id": 7}',
]
LABELS = ["", "Ann: ", "Raj: ", "[Ada: Ferry] "]
lines = st.builds(
    lambda label, said: label + " ".join(said), st.sampled_from(LABELS), st.lists(st.sampled_from(SENTENCES))
)
texts = st.lists(lines, max_size=8).map("\n".join) | st.text()


def test_text_that_fits_is_returned_as_it_is():
    assert compress(MAIL, 1_000) == MAIL


@pytest.mark.parametrize("budget", [-1, 2.5, "10"])
def test_a_bad_budget_is_named(budget):
    with pytest.raises((TypeError, ValueError), match="budget"):
        compress(MAIL, budget)


def test_mail_keeps_figures_under_their_headings():
    ada, bo = compress(MAIL, 45).splitlines()
    assert ada.startswith("[Ada: Kiln repair] ") and "The repair costs $480 and takes two days." in ada
    assert bo.startswith("[Bo") and bo.endswith("I can let the fitter in on March 4.")


def test_quotes_and_signatures_go_first():
    summary = compress(MAIL, 68)
    assert "cracked" in summary and "glaze" in summary
    assert not any(scrap in summary for scrap in ("zeppelin", "https", "Best", "Hi all"))


def test_a_conversation_keeps_news_and_drops_filler_clauses():
    raj, ann = compress(CHAT, 25).splitlines()
    assert raj.startswith("Raj: I adopted a greyhound last week.")
    assert ann == "Ann: I started a welding course in Leeds yesterday."


@pytest.mark.parametrize("text", [MAIL, CHAT])
def test_a_summary_is_stable_when_summarized_again(text):
    summary = compress(text, 60)
    assert summarize((summary,), 100) == summary
    assert summarize((summary, summary), 200) == summary


def test_a_question_pulls_in_its_sentence():
    assert "glaze" not in compress(MAIL, 25)
    assert "porch" in compress(MAIL, 25, "Where are the glazes?")


def test_a_question_matches_a_heading():
    notes = ("[Gas bill] You owe $31 this month.", "[Water bill] You owe $44 this month.")
    assert summarize(notes, 14, "What do I owe for water?") == notes[1]


@pytest.mark.parametrize(
    "sentence",
    [
        "If the roof is dry, we paint on the weekend and I order the scaffold.",
        "I don't think we sold the van and we kept the trailer.",
        "We can take the early train - I mean, unless it snows.",
        "For the trip to the coast, I want a window seat.",
        "We chose the larger tent, and it costs $210.",
    ],
)
def test_a_clause_is_not_cut_from_what_governs_it(sentence):
    assert [clause.text for clause in clauses(f"Ann: {sentence}")] == [sentence]


def test_a_figure_that_points_back_brings_its_subject():
    text = "The bakery on the corner sells rye. We saw a lamp. It costs $35. " + "So there we are. " * 9
    assert "We saw a lamp. It costs $35." in compress(text, 14)


@pytest.mark.parametrize("opening", ["It", "That", "She"])
def test_a_pronoun_cut_from_its_subject_is_marked(opening):
    text = f"The rent is $900. And then there was the other one. {opening} overturned the marmalade cauldron."
    assert compress(text, 17) == f"The rent is $900. {GAP}{opening} overturned the marmalade cauldron."


def test_a_stray_label_does_not_become_a_speaker():
    text = "Phone: 555 0100\n" + "\n".join(f"The shelf holds {n} jars." for n in range(9))
    assert {statement.label for statement in statements(text)} == {""}


def test_rarity_orders_terms():
    assert 0 == rarity("the") < rarity("marmalade") < rarity("$35")


@pytest.mark.parametrize(
    "pieces",
    [
        [f"第{n}次会议改到星期五下午。" for n in range(40)],
        [json.dumps({"order": n, "price": n + 0.5}) for n in range(40)],
        [f"Party {n} 🎉🎂!" for n in range(40)],
    ],
)
def test_other_kinds_of_text_keep_whole_pieces(pieces):
    summary = compress("\n".join(pieces), 60)
    assert 40 < count_text(summary) <= 60
    for piece in pieces:
        summary = summary.replace(piece, "")
    assert not summary.strip()


@pytest.mark.parametrize("text", ["ab" * 5_000, "🎉" * 500])
def test_one_huge_word_is_clipped(text):
    summary = compress(text, 10)
    assert summary and text.startswith(summary) and count_text(summary) <= 10


def test_the_hash_seed_changes_nothing():
    code = f"import ctxkit; print(ascii(ctxkit.compress({CHAT + MAIL!r}, 70, 'kiln hinge or welding')))"
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


@quick
@given(texts, st.integers(0, 80), st.sampled_from(["", "When is the ferry?"]))
def test_never_over_budget(text, budget, question):
    assert count_text(compress(text, budget, question)) <= budget


@quick
@given(texts, st.integers(0, 80))
def test_nothing_is_invented_or_reordered(text, budget):
    source = iter("".join(s.label + s.text for s in statements(text)).casefold())
    assert all(
        character in source for character in summarize((text,), budget).casefold() if character.isalnum()
    )
