from dataclasses import replace

import pytest

import ctxkit as ck
from ctxkit.strategies.boundaries import whole_records

FIXES = ["keep_what_fits", "by_meaning", "follow_references", "track_coverage"]


@pytest.fixture
def run(lesson):
    def with_fixes(*fixes, trip=lesson["trip"], **knobs):
        return ck.run(whole_records, trip, **{fix: fix in fixes for fix in FIXES}, **knobs)

    return with_fixes


def chunks(run):
    extractions = [call for call in run.calls if call.task == "extract"]
    return [[run.scenario.positions[b.source] + 1 for b in call.read if b.source] for call in extractions]


def test_every_value_is_found_and_all_are_lost_at_the_reduce(lesson):
    bug = lesson["bug"]
    assert chunks(bug) == [list(range(1, 9)), list(range(9, 21))]
    assert [(v.fate, bug.calls[v.call].step) for v in bug.verdicts] == [("split across chunks", "reduce")] * 3
    assert "could not find" in bug.context[0]


def test_overlap_fails_until_one_chunk_is_nearly_the_thread(run):
    assert [run(overlap=overlap).survival for overlap in range(9)] == [0] * 6 + [1] * 3
    assert "Alder House" in run(overlap=4).calls[1].reply and run(overlap=4).tokens > run().tokens
    assert len(chunks(run(overlap=6))[1]) == 18


def test_each_fix_works_alone_at_its_price(run):
    whole, meaning, references, coverage = runs = [run(fix) for fix in FIXES]
    assert all(each.survival == 1 for each in runs)
    assert whole.tokens < run().tokens == pytest.approx(meaning.tokens, rel=0.03)
    assert meaning.tokens < references.tokens
    assert chunks(coverage) == [*chunks(run()), [3, 7, 14]]
    assert run("keep_what_fits", "track_coverage").tokens == whole.tokens


def test_splitting_by_meaning_gathers_the_three_messages(lesson):
    assert {3, 7, 14} <= set(lesson["grouped"][0])


def test_smaller_windows_defeat_the_fixes_in_turn(run):
    assert [run(fix, limit=1_800).survival for fix in FIXES] == [0, 1, 1, 1]
    assert [run(fix, limit=800).survival for fix in FIXES] == [0, 0, 0, 1]
    hopeless = run(*FIXES, limit=400)
    assert hopeless.survival == 0 and "messages 3, 7, 14" in hopeless.context[-1]


def test_the_labs_show_those_runs(lesson):
    def shown(number, **settings):
        return lesson.slide(number, **settings).body.children[0].value

    assert "(0 of 3)" in shown(1, overlap=4) and "(3 of 3)" in shown(1, overlap=6)
    assert "(0 of 3)" in shown(2) and "(3 of 3)" in shown(2, track_coverage=True)
    assert "For a person" in shown(2, limit=400)


def test_a_missing_fee_goes_to_a_person(lesson):
    [note] = lesson["for_a_person"]
    assert "Not found: change fee" in note


def test_coverage_survives_the_rewording(lesson, run):
    emails = list(lesson["trip"].data)
    emails[13] = replace(emails[13], body="I read what Carla sent. The change fee is $200.")
    assert run("track_coverage", trip=replace(lesson["trip"], data=emails)).survival == 1


def test_the_lab_runs_the_cell(lesson):
    lab = lesson.edited("split_by_count(thread, size", "split_by_count(thread, 20")
    assert "(3 of 3)" in lab.body.children[0].value


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def overlap_needed(parts, start): return 0 if max(parts) < start else max(0, start - min(parts))",
            "def overlap_needed(parts, start): return next(n for n in range(start) if max(parts) < start or min(parts) >= start - n)",
        ],
        wrong=[
            "def overlap_needed(parts, start): return start - min(parts)",
            "def overlap_needed(parts, start): return max(parts) - min(parts)",
        ],
    )
    lesson.check_exercise(
        2,
        right=["body = 'The change fee is $200.'", "body = 'Carla says it is a $200 change fee.'"],
        wrong=["body = 'The attachment says that the change fee is $200.'", "body = 'No idea.'"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def join(records):\n    out = dict.fromkeys(records[0])\n    for r in records:\n        for f, v in r.items():\n            if v and out[f] not in (None, v):\n                return None\n            out[f] = v or out[f]\n    return out",
            "def join(records):\n    pairs = {(f, v) for r in records for f, v in r.items() if v}\n    return dict.fromkeys(records[0]) | dict(pairs) if len(dict(pairs)) == len(pairs) else None",
        ],
        wrong=[
            "def join(records): return {f: v for r in records for f, v in r.items() if v}",
            "def join(records): return records[0]",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
