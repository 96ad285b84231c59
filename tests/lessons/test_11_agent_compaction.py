import ctxkit as ck
from ctxkit.strategies.agents import pinned

DAWN, CIVIL = "the 06:00 flight for €79", "the 09:40 flight for €148"
START = {"pin": False, "threshold": 5_000, "summary_tokens": 600}
ALONE = dict.fromkeys(["compact", "clear", "notes", "subagents"], False) | {"pin": True, "reattach": 0}


def kept_at_the_end(run):
    return sum(verdict.fate == "kept" for verdict in run.verdicts if verdict.turn == 101)


def test_the_history_overflows_halfway_and_truncation_books_the_dawn_flight(lesson):
    everything, truncate = lesson["naive"].values()
    assert 40 < next(call.turn for call in everything.calls if call.unread) < 60
    assert ck.count_tokens(lesson["trip"].data) < 15_000 < everything.tokens / 10
    assert truncate.score["booked"] == DAWN


def test_each_technique_alone(lesson):
    runs = {
        name: lesson.run(2, **ALONE | {name: True}) for name in ("compact", "clear", "notes", "subagents")
    }
    assert min(runs, key=lambda name: runs[name].tokens) == "clear"
    assert max(runs, key=lambda name: runs[name].survival) == "subagents"
    assert runs["clear"].score["booked"] == CIVIL and kept_at_the_end(runs["clear"]) <= 4
    assert runs["subagents"].tokens < ck.run(ck.everything, lesson["trip"], limit=10**6).tokens / 2
    assert sum(call.step == "report" for call in runs["subagents"].calls) == 4
    together = lesson.run(2, **ALONE | dict.fromkeys(runs, True))
    assert together.tokens < runs["subagents"].tokens and together.survival < runs["subagents"].survival

    attached = lesson.run(2, **ALONE | {"compact": True, "reattach": 3})
    assert attached.survival > runs["compact"].survival
    assert 1 < attached.tokens / runs["compact"].tokens < 1.2


def test_notes_bring_most_facts_back(lesson):
    assert lesson["recall"]["clear"] <= 4 and lesson["recall"]["notes"] >= 17


def test_compaction_keeps_the_constraint_at_every_recorded_setting_and_loses_the_rest(at):
    for threshold in 2_000, 5_000:
        assert {at(threshold=threshold, summary_tokens=n).score["booked"] for n in (50, 200, 600)} == {CIVIL}
    harshest = at(threshold=2_000, summary_tokens=50)
    assert len(harshest.written) == 9 and kept_at_the_end(harshest) <= 5


def test_pinning_is_cheap(lesson, at):
    assert ck.count_tokens(pinned(lesson["trip"].data)) < 200 and at(pin=True).tokens < 1.03 * at().tokens


def test_a_late_threshold_overflows(lesson):
    lesson.labs[0].switch.value = 1
    late = lesson.run(1, **START | {"threshold": 10_000})
    assert {call.step for call in late.calls if call.unread} == {"reply", "compact"}


def test_a_bare_instruction_keeps_it_too(lesson):
    assert lesson["bare"].score["booked"] == CIVIL and "9am" in lesson["bare"].written[-1].reply


def test_the_lab_runs_the_cell(lesson):
    lab = lesson.edited('ck.with_note(head, "summary", summary)', "head")
    assert lab.runs["compaction"].score["booked"] == DAWN


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def mask(messages, question, model):\n    for m in messages[:-6]:\n        if m['role'] == 'tool':\n            m['content'] = '[cleared]'\n    return messages",
            "def mask(ms, q, model): return [dict(m, content='[cleared]') if m['role'] == 'tool' and n < len(ms) - 6 else m for n, m in enumerate(ms)]",
        ],
        wrong=[
            "def mask(ms, q, model): return ck.fit(ms, 3_000)",
            "def mask(ms, q, model): return [m | {'content': '[cleared]'} for m in ms[:-6]] + ms[-6:]",
        ],
    )
    lesson.check_exercise(
        2,
        right=[
            "broken = {'keep': 80, 'compact': True, 'pin': True}",
            "broken = {'threshold': 5_000, 'keep': 100}",
        ],
        wrong=["broken = {'threshold': 2_000}", "broken = {'compact': False}"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def truncate_but_pin(m, q, model): return m[:2] + (ck.truncate(m[2:], q, model, 7_000) if m[2:] else [])",
            "def truncate_but_pin(m, q, model): return ck.repaired(m[:2] + m[2:][-90:])",
        ],
        wrong=[
            "def truncate_but_pin(m, q, model): return m",
            "def truncate_but_pin(m, q, model): return ck.truncate(m, q, model)",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
