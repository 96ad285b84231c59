from itertools import pairwise

import pytest
from hypothesis import example, given, settings, strategies as st

import ctxkit as ck
from ctxkit.calls import as_items
from ctxkit.strategies.chunking import Ruler, ruler_for
from ctxkit.tokens import count_text

FAMILY = "👨‍👩‍👧‍👦"
PIECES = [
    *["The fee is $200. ", "word", " word", "It's", "'ll", "12345", ".", "!", "/", "}", "<|endoftext|>"],
    *[" ", "  ", "\n", "\n\n", "\r\n", "\t", "\xa0", "\u3000", "\x1c", "\x85", "\0", "\ud83d", "\ude00"],
    *["我们今天开会。", "龘", "𠀀", "สวัสดี", "नमस्ते", "e\u0301", "🦩", FAMILY, "🇵🇹"],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=60).map("".join)
ways = st.sampled_from(["sentence", "token"])
seeded = settings(derandomize=True, deadline=None, max_examples=300)


def check_invariants(text, chunks, size, overlap):
    assert chunks[0].start == 0 and chunks[-1].end == len(text)
    for piece in chunks:
        assert piece.text == text[piece.start : piece.end] and 0 < count_text(piece.text) <= size
    for left, right in pairwise(chunks):
        assert left.start < right.start <= left.end < right.end
        shared = text[right.start : left.end]
        assert count_text(shared) <= overlap or (overlap and len(shared) == 1)
        if overlap and size >= 8:  # any two characters fit in eight tokens
            assert shared


@seeded
@given(texts.filter(bool), st.integers(4, 40), st.integers(0, 39), ways)
@example("🇵🇹" * 7 + "\n\n /.\r\n" + FAMILY + "Ae\u0301" + "\x85" * 7 + "\xa0\xa0🇵🇹🦩", 8, 5, "sentence")
@example("𠀀" + FAMILY * 2, 9, 2, "sentence")
@example("a " + "龘" * 40, 8, 1, "sentence")
def test_the_invariants_hold_on_any_text(text, size, overlap, by):
    check_invariants(text, ck.chunk(text, size, overlap % size, by), size, overlap % size)


@seeded
@given(texts, st.integers(0, 200), st.integers(0, 60))
@example("a   b", 0, 4)
@example("a.\n/b c", 3, 4)
def test_the_ruler_counts_any_stretch_exactly(text, start, length):
    start %= len(text) + 1
    end = min(len(text), start + length)
    assert Ruler(text).count(start, end) == count_text(text[start:end])


@pytest.mark.parametrize("by", ["sentence", "token"])
@pytest.mark.parametrize(
    "unit", ["Same again. ", "我们今天开会。", "龘", "🦩", "x", "aB3", " ", "\n"], ids=ascii
)
def test_repeated_and_unbroken_text_really_overlaps(unit, by):
    text = unit * (20_000 if unit.isspace() else 3_000)
    chunks = ck.chunk(text, 60, 12, by)
    check_invariants(text, chunks, 60, 12)
    assert len(chunks) > 2
    assert all(count_text(text[b.start : a.end]) >= 6 for a, b in pairwise(chunks))


@pytest.mark.parametrize("symbol", [FAMILY, "🇵🇹", "👍🏽", "e\u0301"], ids=ascii)
def test_what_is_drawn_as_one_symbol_stays_whole(symbol):
    for piece in ck.chunk(symbol * 200, 47, 15):
        assert piece.text == symbol * (len(piece.text) // len(symbol))


@pytest.mark.parametrize(
    ("sentence", "stop"), [("Dr. Lee paid $4.50 on Aug. 3. ", "3."), ("我们开会。", "。")]
)
def test_chunks_hold_whole_sentences_unless_cut_by_token(sentence, stop):
    for piece in ck.chunk(sentence * 50, 50, 20):
        assert piece.text.lstrip().startswith(sentence[:4]) and piece.text.rstrip().endswith(stop)
    assert not all(piece.text.rstrip().endswith(stop) for piece in ck.chunk(sentence * 50, 50, by="token"))


def test_fixed_size_chunks_are_full():
    chunks = ck.chunk("one two three four five. " * 100, 25, 5, by="token")
    assert {count_text(piece.text) for piece in chunks[:-1]} == {25}


def test_a_long_sentence_is_cut_and_overlapped_between_words():
    chunks = ck.chunk("antidisestablishmentarianism " * 50, 40, 10)
    assert {word for piece in chunks for word in piece.text.split()} == {"antidisestablishmentarianism"}


@pytest.mark.parametrize("text", ["Short.", "It goes on. " * 900], ids=["short", "long"])
def test_what_fits_is_one_chunk_and_one_item(text):
    chunks = ck.chunk(text, count_text(text), 1)
    assert as_items(chunks) == [ck.Chunk(text, 0, len(text))] and str(chunks[0]) == text


def test_empty_text_gives_no_chunks():
    assert ck.chunk("", 10, 2) == []


def test_a_text_is_measured_once_and_few_are_kept():
    first = ruler_for("Measured once. " * 9)
    assert ruler_for("".join(["Measured once. "] * 9)) is first
    for n in range(10):
        ruler_for(f"Another {n}")
    assert ruler_for("Measured once. " * 9) is not first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("text", 0), "size=0"),
        (("text", 10, 10), "overlap=10.*less than size=10"),
        (("text", 10, 0.15), "overlap=0.15"),
        (("text", 10, 0, "line"), "'sentence' or 'token'"),
        (("a 🦩", 1), "size=1.*at least 3.*🦩"),
        ((b"text", 10), "Expected a text"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        ck.chunk(*arguments)
