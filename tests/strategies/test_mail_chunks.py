import re
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given, settings, strategies as st

import ctxkit as ck
from ctxkit.strategies.mail_chunks import as_text, by_email, by_thread
from ctxkit.text import sentences
from ctxkit.tokens import count_text
from ctxkit.views.chunks import CUT, SHARED, WHOLE, cut_facts, cut_sentences, draw_chunks, extra_tokens

BOOKING = ck.scenario("booking")
MAIL = BOOKING.data
TEXT = "Lunch is at <b>noon</b>. The ferry costs $12 each way. Bring a coat."
FERRY = ck.Fact("What does the ferry cost?", "$12", "ferry")


def halves(end, start):
    return [ck.Chunk(TEXT[:end], 0, end), ck.Chunk(TEXT[start:], start, len(TEXT))]


def test_an_email_is_a_chunk():
    assert [str(piece).strip() for piece in by_email(MAIL)] == [str(email).strip() for email in MAIL]
    assert by_email([]) == by_thread([]) == []


def test_threads_are_gathered_in_order():
    other = replace(MAIL[1], thread="other")
    assert by_thread([MAIL[0], other, MAIL[2]]) == [[MAIL[0], MAIL[2]], [other]]


def test_the_light_overlap_skips_greetings_quotations_and_other_threads():
    first = replace(MAIL[0], body="Hi Al,\n\n> Old words.\n\nIs Friday good? I hope so.")
    other = replace(MAIL[1], thread="other", subject="Soup")
    chunks = by_email([first, other, MAIL[2]], light=True)
    assert chunks[1].lead == "Subject: Soup\n\n"
    assert str(chunks[2]).startswith(
        f"Subject: {MAIL[2].subject}\nPrevious message: Is Friday good?\n\nFrom:"
    )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab /.\n龘🦩", max_size=150), max_size=4), st.integers(70, 120), st.booleans())
def test_long_emails_stay_within_the_size_with_their_lead_and_lose_nothing(bodies, size, light):
    emails = [replace(MAIL[0], body=body) for body in bodies]
    text, chunks = as_text(emails), by_email(emails, size, light)
    assert "".join(piece.text for piece in chunks) == text
    assert all(text[c.start : c.end] == c.text and count_text(str(c)) <= size for c in chunks)


@pytest.mark.parametrize("split", [by_email, by_thread])
def test_text_in_place_of_emails_is_refused(split):
    with pytest.raises(TypeError, match="Expected emails, but got 'Hello'"):
        split(["Hello"])


def test_a_size_too_small_for_the_lead_is_refused():
    with pytest.raises(ValueError, match=r"size=5.*light overlap"):
        by_email(MAIL, 5, light=True)


def test_a_cut_between_a_value_and_its_subject_is_found_and_overlap_mends_it():
    at = TEXT.index(" $12")
    cut, mended = halves(at, at), halves(at, TEXT.index("The"))
    assert cut_facts(TEXT, cut, [FERRY]) == [FERRY] and cut_sentences(TEXT, cut) == 1
    assert not cut_facts(TEXT, mended, [FERRY]) and not cut_sentences(TEXT, mended)
    assert extra_tokens(TEXT, cut) == 0 < extra_tokens(TEXT, mended)


@pytest.mark.parametrize(("size", "overlap"), [(15, 0), (20, 8), (40, 0), (60, 9), (150, 0)])
def test_the_quick_counts_agree_with_reading_every_chunk(size, overlap):
    text = as_text(MAIL)
    chunks = ck.chunk(text, size, overlap, by="token")
    facts = [fact for fact in BOOKING.facts if not fact.parts]
    assert set(cut_facts(text, chunks, facts)) == {
        fact for fact in facts if not any(ck.holds(piece.text, fact) for piece in chunks)
    }
    text = " ".join(f"Crate {n} holds {'very ' * (n % 9)}ripe pears." for n in range(90))
    chunks = ck.chunk(text, size, overlap, by="token")
    assert cut_sentences(text, chunks) == sum(all(s not in c.text for c in chunks) for s in sentences(text))


def test_the_view_shows_the_text_once_escaped_with_overlaps_and_facts_marked():
    def marked(chunks, style):
        body = draw_chunks(TEXT, chunks, [FERRY]).split("<pre")[1]
        assert "<b>" not in body
        spans = re.findall(r"<span style='([^']*)'>([^<]*)", body)
        return "".join(unescape(text) for css, text in spans if style in css and "select" not in css)

    at = TEXT.index(" $12")
    cut, mended = halves(at, at), halves(at, TEXT.index("The"))
    assert marked(mended, "") == TEXT
    assert marked(mended, SHARED) == "The ferry costs" and not marked(cut, SHARED)
    assert marked(cut, CUT) == marked(mended, WHOLE) == "The ferry costs $12 each way. "
    assert "Chunks: <b>0</b>" in draw_chunks("", [])
