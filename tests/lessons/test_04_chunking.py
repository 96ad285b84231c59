import re

import ctxkit as ck
from ctxkit.strategies.mail_chunks import as_text
from ctxkit.views.chunks import extra_tokens


def finding(lesson, number, **settings):
    return re.sub(r"<.*?>", "", lesson.slide(number, **settings).body.children[0].value.split("</p>")[0])


def costs(lesson, size, percent):
    """Extra tokens, sentences cut and facts cut: for fixed-size chunks, then for sentence-aware ones."""
    said = "".join(line.value for line in lesson.slide(2, size=size, overlap_percent=percent).body.children)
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
    assert all(facts < 5 for _, _, facts in costs(lesson, 50, 50))


def test_larger_chunks_keep_fewer_facts_for_fewer_tokens(lesson):
    small, middle, large = runs = lesson["runs"]
    assert 0.5 > small.survival > middle.survival > large.survival
    assert small.tokens > middle.tokens > large.tokens
    assert all(
        v.fate == "kept" or run.calls[v.call].task == "summarize" for run in runs for v in run.verdicts
    )


def test_the_schedules_are_one_piece_too_large_for_the_window(lesson):
    longest = max(re.split(r"(?m)^(?=\d+\.\d+ )", lesson["contract"]), key=len)
    assert "\nSchedule B" in longest and ck.count_tokens(longest) > lesson["document"].limit


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=["def extra(share): return 1 / (1 - share) - 1", "extra = lambda s: s / (1 - s)"],
        wrong=["def extra(share): return share", "def extra(share): return 1 / (1 - share)"],
    )
    lesson.check_exercise(
        2,
        right=[
            "tricky = '''\n    Subject: Oslo\n\n    ''' + 'How are you all? ' * 40 + 'The fee is $90.'",
            "tricky = 'We go to Oslo. ' + 'It will be cold. ' * 30 + 'It costs $90.'",
        ],
        wrong=["tricky = 'The fee for Oslo is $90.'", "tricky = 'Hello. ' * 99"],
    )
    lesson.check_exercise(
        3,
        right=[
            "import re\ndef by_clause(text): return re.split(r'(?<=\\n)(?=\\d+\\.\\d+\\s)', text)",
            "import re\ndef by_clause(text): return [p for p in re.split(r'^(?=\\d+\\.\\d)', text, flags=re.M) if p]",
        ],
        wrong=[
            "def by_clause(text): return text.splitlines(True)",
            "import re\ndef by_clause(text): return re.split(r'(?=\\d+\\.\\d+ )', text)",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
