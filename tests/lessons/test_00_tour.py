from collections import Counter
from statistics import mean

START = {"size": 16, "overlap": 0, "every": 4}


def links(run):
    return sum(bool(verdict.together) for verdict in run.verdicts)


def test_everything_truncates_most_and_leaves_a_few_stale(lesson):
    counts = Counter(verdict.fate for verdict in lesson["naive"].verdicts)
    assert counts["truncated"] > counts.total() / 2 and 2 <= counts["stale"] < 15


def test_the_larger_window_is_cheaper_and_loses_more(at):
    assert at(size=24).tokens < at().tokens and at(size=24).survival < at().survival


def test_overlap_costs_a_third_and_buys_two_links(at):
    assert 1.28 < at(overlap=4).tokens / at().tokens < 1.38
    assert (links(at()), links(at(overlap=4))) == (4, 6)


def test_folding_after_every_window_only_costs_more(at):
    assert at(every=1).tokens > at().tokens and at(every=1).survival <= at().survival


def test_with_small_windows_the_llm_loses_facts_in_the_fold(lesson):
    lesson.labs[0].switch.value = 0
    run = lesson.run(1, **START | {"size": 8})
    lost = Counter(run.calls[v.call].step for v in run.verdicts if v.call is not None)
    assert lost["notes"] <= 2 < lost["summary"] and run.survival < lesson.run(1, size=16).survival


def test_side_by_side(lesson):
    cut, summarized = lesson["truncated_inbox"], lesson["summarized_inbox"]
    assert summarized.survival > 2.3 * cut.survival and summarized.tokens > 10 * cut.tokens
    _, truncate, rolling = lesson.slide(2, limit=8_000).runs.values()

    def early(run):
        return mean(v.fate == "kept" for v in run.verdicts if run.scenario.position(v.fact) < 350)

    assert early(truncate) < 0.05 and early(rolling) > 0.25
    everything, _, same = lesson.slide(2, limit=64_000).runs.values()
    assert everything.survival == 1 and everything.tokens < summarized.tokens < rolling.tokens
    assert same.survival == rolling.survival


def test_the_lab_runs_the_cell(lesson):
    lab = lesson.edited("*notes]", "notes[-1]]")
    assert "offline" in lab.notice.value and lab.runs["rolling_summary"].model == "offline model"


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def count_windows(count, size, overlap): return max(1, -(-(count - overlap) // (size - overlap)))",
            "def count_windows(count, size, overlap): return len(range(0, max(1, count - overlap), size - overlap))",
        ],
        wrong=[
            "def count_windows(count, size, overlap): return count // (size - overlap)",
            "def count_windows(count, size, overlap): return -(-count // size)",
        ],
    )
    lesson.check_exercise(
        2,
        right=["broken = {'size': 4, 'every': 60}", "broken = {'size': 12, 'every': 40, 'overlap': 0}"],
        wrong=["broken = {'size': 4, 'every': 1}", "broken = {'size': 200}"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def latest_per_sender(emails, question, model): return [e for e in emails if e is {x.sender: x for x in emails}[e.sender]]",
            "def latest_per_sender(emails, question, model): return sorted({e.sender: e for e in emails}.values(), key=emails.index)",
        ],
        wrong=[
            "def latest_per_sender(emails, question, model): return list({e.sender: e for e in emails}.values())",
            "def latest_per_sender(emails, question, model): return sorted({e.sender: e for e in emails[::-1]}.values(), key=emails.index)",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
