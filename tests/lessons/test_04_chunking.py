import re

import ctxkit as ck
from ctxkit.strategies.mail_chunks import as_text
from ctxkit.views.chunks import extra_tokens


def finding(lesson, number, **settings):
    return re.sub(r"<.*?>", "", lesson.slide(number, **settings).body.children[0].value.split("</p>")[0])


def costs(lesson, size, percent):
    """Extra tokens, sentences cut and facts cut: for fixed-size chunks, then for sentence-aware ones."""
    said = finding(lesson, 2, size=size, overlap_percent=percent)
    rows = re.findall(r"(\d+)% extra tokens. Sentences cut: (\d+). Facts cut: (\d+)", said)
    return [tuple(map(int, row)) for row in rows]


def test_most_of_the_contract_is_never_read(lesson):
    assert ck.run(ck.everything, lesson["document"]).survival < 0.5


def test_the_first_cut_parts_the_flight_from_its_number(lesson):
    first, second = lesson["fixed"][:2]
    assert first.text.endswith("flight") and second.text.startswith(" JN 482")


def test_what_each_remedy_mends(lesson):
    def said(cut_by, size=60, overlap=0):
        return finding(lesson, 1, cut_by=cut_by, size=size, overlap=overlap)

    assert "(JN 482; QX7RLM; $200)" in said("token")
    assert "($200)" in said("token", overlap=15) and "($200)" in said("email")
    assert "($200)" in said("sentence") and "Extra tokens: 0%" in said("sentence")
    assert "Extra tokens: 0%. Sentences cut: 0. Facts cut: 0" in said("email", 200)
    assert "Facts cut: 0" in said("email, light overlap") and said("email, light overlap", 50)


def test_the_light_overlap_costs_a_fifth_and_misses_the_fee(lesson):
    ouch = str(lesson["light"][14])
    assert "Ouch" in ouch and "Gwen's ticket" in ouch and "$200" not in ouch
    assert 0.17 < extra_tokens(as_text(lesson["booking"].data), lesson["light"]) < 0.23


def test_size_and_overlap_on_the_contract(lesson):
    assert all(15 <= extra <= 18 and not cut and not facts for extra, cut, facts in costs(lesson, 1_500, 15))
    assert all(90 <= extra <= 100 for extra, _, _ in costs(lesson, 1_500, 50))
    fixed, by_sentence = costs(lesson, 1_500, 0)
    assert 17 <= fixed[1] < len(ck.chunk(lesson["contract"], 1_500, by="token")) < 26 and fixed[2] <= 1
    assert by_sentence == (0, 0, 0)
    assert all(facts >= 5 for _, _, facts in costs(lesson, 50, 0))


def test_larger_chunks_keep_fewer_facts_for_fewer_tokens(lesson):
    small, middle, large = runs = lesson["runs"]
    assert 0.5 > small.survival > middle.survival > large.survival
    assert small.tokens > middle.tokens > large.tokens
    assert {verdict.fate for run in runs for verdict in run.verdicts} == {"kept", "summarized away"}


def test_the_schedules_are_one_piece_too_large_for_the_window(lesson):
    longest = max(re.split(r"(?m)^(?=\d+\.\d+ )", lesson["contract"]), key=len)
    assert "\nSchedule B" in longest and ck.count_tokens(longest) > lesson["document"].limit


def test_exercises(lesson):
    lesson.check_exercises(
        "def extra(share): return share",
        "tricky = 'The fee for Oslo is $90.'",
        "def by_clause(text): return text.splitlines()",
    )
