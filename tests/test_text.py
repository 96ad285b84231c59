import pytest

from ctxkit.text import sentences, stems


@pytest.mark.parametrize(
    "parts",
    [
        ["会议改到上海。", "你来吗？", "好"],
        ["बैठक कल है।", "आप आएँगे?"],
        ["هل ستأتي؟", "نعم."],
        ["Ես եկա։", "Դու գնացիր։"],
        ["const a = `Hello ${name} you owe ${sum} today`;"],
        ["const a = b ? c : d ?? e;"],
        ['[{"a": {"b": 1}, "c": 2},', '{"a": 3}]'],
    ],
)
def test_sentences_end_by_unicode_and_never_inside_a_line_of_code(parts):
    assert sentences(" ".join(parts)) == parts


def test_names_in_code_are_words_whole_and_in_parts():
    found = " ".join(stems("parseHTTPReply(late_fee)"))
    assert found == "parsehttprepli pars http repli late_fe late fee"


def test_words_in_any_script():
    assert stems("Straße, cafe\u0301, बैठक 上海") == ["strass", "café", "बैठक", "上", "海"]


def test_stems_leave_out_grammar_but_keep_a_denial():
    assert stems("Noor's plan won't be renewing, and doesn’t") == ["noor", "plan", "not", "renew", "not"]
