import pytest

from ctxkit.experiments.accuracy import by_position, wilson
from ctxkit.views.accuracy import PUBLISHED


def fee(run):
    return next(verdict.fate for verdict in run.verdicts if verdict.fact.answer == "$125")


@pytest.mark.parametrize("keep", ["newest", "oldest"])
def test_neither_end_saves_the_middle_and_the_list_says_so(lesson, keep):
    assert [fee(lesson.run(1, budget=b, keep=keep)) for b in (2_500, 2_800)] == ["truncated", "kept"]
    run = lesson.run(1, budget=2_000, keep=keep)
    assert "fare-25" in lesson["dropped"](run) and len(run.context) + len(run.calls[0].read) == 50
    assert ("stale" in {verdict.fate for verdict in run.verdicts}) == (keep == "oldest")


def test_the_thread_needs_the_larger_window(lesson):
    ck, fare = lesson["ck"], lesson["fare"]
    assert ck.run(ck.everything, fare).survival < ck.run(ck.everything, fare, limit=8_000).survival == 1


def test_the_published_curves(lesson):
    gpt = PUBLISHED["GPT-3.5-Turbo 16K"]
    assert (gpt[20][0], gpt[20][2], gpt[20][-1], gpt["none"]) == (75.7, 54.1, 63.1, 56.0)
    for name, row in PUBLISHED.items():
        for documents in 20, 30:
            _, crowd, _ = lesson.slide(2, model=name, documents=documents).body.children[1].figure["data"]
            assert crowd["x"][-1] == documents and len(crowd["x"]) == len(crowd["y"])
            assert max(crowd["y"]) < row["only"]
            assert (max(crowd["y"]) - min(crowd["y"]) < 6) == name.startswith(("Claude", "MPT"))


def test_the_measured_curve(lesson):
    table = by_position(lesson["trials"])
    assert table.right.tolist() == [50, 20, 29, 33, 49] and set(table.asked) == {50}
    assert table.low[1:4].max() < table.high[1:4].min()
    assert "do not overlap" in lesson.slide(3, trials_used=10).body.children[0].value
    assert "intervals overlap" in lesson.slide(3, trials_used=1).body.children[0].value
    ten = by_position(lesson["trials"].query("trial <= 10"))
    assert sorted(ten.right)[1:4] == [8, 9, 9]
    assert round(wilson(3, 3)[0], 2) == 0.44
    sizes = [reply.tokens_in for reply in lesson["smol"].replies.values() if reply.tokens_in < 1_000]
    assert len(sizes) == 250 and min(sizes) > 450 and max(sizes) < 600


def test_wrong_replies_are_real_fees(lesson):
    wrong = lesson["wrong"]
    assert wrong.reply.str.contains(r"\$\d").all() and wrong.taken_from.count() > 0.95 * len(wrong)


def test_the_quiz(lesson):
    table = lesson["quiz"].table.set_index("value")
    assert (len(table), table.shown.sum(), table.correct.sum()) == (15, 11, 5)
    assert table.correct["$125"] and not table.correct[~table.shown].any()
    assert "September 15" in table.reply["September 16"] and not table.shown["September 16"]
    assert not table.reply.str.contains("not say|not know|not mention|not stated").any()
    finding, _, rows = lesson.slide(4, only_wrong=True).body.children
    assert "<b>11 were shown</b> and <b>5 answered</b>" in finding.value
    assert rows.value.count("<tr>") == 10 and "\\n" not in rows.value


def test_a_very_long_prompt_has_twice_the_price(lesson):
    rates = lesson["rates"]
    assert rates.dollars(10**6) == pytest.approx(2 * rates.input)


def test_the_lab_runs_the_cell(lesson):
    assert len(lesson.edited("total <= room", "total <= 300").runs["truncate"].context) < 6


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def to_the_edges(r): return r[0::2] + list(reversed(r[1::2]))",
            "def to_the_edges(r): return r if len(r) < 2 else [r[0], *to_the_edges(r[2:]), r[1]]",
        ],
        wrong=[
            "def to_the_edges(r): return r[::2] + r[1::2]",
            "def to_the_edges(r): return sorted(r)[::2] + sorted(r)[1::2][::-1]",
        ],
    )
    lesson.check_exercise(
        2,
        right=["few = 2", "few = max(n for n in range(2, 50) if all_overlap(n))"],
        wrong=["few = 1", "few = 10"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def supported(reply, booking, lines): return f'Booking {booking}: {reply}' in lines",
            "def supported(reply, booking, lines): return any(booking in x and x.endswith(reply) for x in lines)",
        ],
        wrong=[
            "def supported(reply, booking, lines): return any(reply in line for line in lines)",
            "def supported(reply, booking, lines): return False",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
