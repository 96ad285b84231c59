import pytest
from hypothesis import given, settings, strategies as st

from ctxkit.values import figures, kind, located_terms, terms


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("15,99 €", "€15.99"),
        ("€1.200", "€1200"),
        ("€1.20", "€1.2"),
        ("1.234,56 EUR", "€1234.56"),
        ("1 200 €", "€1200"),
        ("$1,200.50", "$1200.5"),
        ("$3.499", "$3.499"),
        ("€0.075", "€0.075"),
        ("₹1,20,000", "₹120000"),
        ("¥500 or ₩500", "¥500 or ₩500"),
        ("$2 million", "$2000000"),
        ("2.5 million dollars", "$2500000"),
        ("US$40k", "$40000"),
        ("$5 monthly", "$5 monthly"),
        ("$5, $6,7 left", "$5 , $6.7 left"),
        ("option 2 € 50", "option 2 €50"),
        ("15 € 20 €", "€15 €20"),
        ("$200–250", "$200 to $250"),
        ("The team decided 12 chairs", "the team decided 12 chairs"),
        ("August the 3rd, 2026", "aug-3 2026"),
        ("Oct 12–15", "oct-12 to oct-15"),
        ("12-15 October", "oct-12 to oct-15"),
        ("Oct 30 to 2 Nov", "oct-30 to nov-2"),
        ("14 Oct 09:40", "oct-14 09:40"),
        ("15.08.2026", "aug-15 2026"),
        ("11-1 pm", "11:00 to 13:00"),
        ("12:30\u202fa.m.", "00:30"),
        ("改到上海3号", "改 到 上 海 3 号"),
        ("हिन्दी में", "हिन्दी में"),
    ],
)
def test_a_value_has_one_spelling(text, read):
    assert " ".join(terms(text)) == read


def test_figures_are_given_as_written_with_their_kinds():
    found = figures("Pay 15,99 € or ₹90 by 3 May, 9 am, for 2 seats on TK42.")
    assert {figure[0]: kind(terms(figure[0])[0]) for figure in found} == {
        "15,99 €": "amount",
        "₹90": "amount",
        "3 May": "date",
        "9 am": "time",
        "2": "number",
        "TK42": "code",
    }


PIECES = [*"0123456789$€,.:/-– '\xa0k٣", "May", "pm", " million", " to ", "000", "usd", "ſep", "İnr"]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text_is_read_and_each_term_has_its_place(text):
    located = located_terms(text)
    assert tuple(term for term, _, _ in located) == terms(text)
    assert all(term in terms(text[start:end]) for term, start, end in located)
