import pytest

import ctxkit as ck
from ctxkit.experiments.accuracy import written
from ctxkit.strategies.agents import pinned

DAWN, CIVIL = "the 06:00 flight for €79", "the 09:40 flight for €148"
ALONE = dict.fromkeys(["compact", "clear", "notes", "subagents"], False) | {"pin": True, "reattach": 0}


@pytest.fixture
def at(lesson):
    return lambda **knobs: lesson.run(1, **{"pin": False, "threshold": 5_000, "summary_tokens": 600} | knobs)


def kept_at_the_end(run):
    return sum(verdict.fate == "kept" for verdict in run.verdicts if verdict.turn == 101)


def test_the_history_overflows_halfway_and_truncation_books_the_dawn_flight(lesson):
    everything, truncate = lesson["naive"].values()
    assert 40 < next(call.turn for call in everything.calls if call.unread) < 60
    assert ck.count_tokens(lesson["trip"].data) < 15_000 < everything.tokens / 10
    assert truncate.score["booked"] == DAWN


@pytest.mark.parametrize("size", [200, 600, 1_400])
def test_compaction_loses_the_constraint(at, size):
    run = at(summary_tokens=size)
    first = next(n for n, call in enumerate(run.calls) if call.step == "compact")
    verdict = next(v for v in reversed(run.verdicts) if v.fact.answer == "9 am")
    assert (verdict.fate, run.score["booked"]) == ("summarized away", DAWN)
    assert verdict.call == first or size > 600
    assert kept_at_the_end(run) < 12


def test_the_real_compaction_drops_the_constraint_and_builds_on_its_inventions(lesson):
    real = lesson["real"]
    first, second = written(real.recorded)
    assert sum(message["role"] == "tool" for message in real.recorded.scenario.data) == 12
    assert "no flights before 9 am" in first.prompt and "flight" not in first.reply
    assert len(real.dropped) == len(real.recorded.scenario.facts) == 6
    assert "Oct 4: 8:25 Land in Amsterdam" in first.prompt and "Oct 8: 10:00 Train to Berlin" in first.prompt
    assert "Berlin, Germany: 2026-10-03" in first.reply
    assert all("9:00 AM: Arrive in Amsterdam" in call.reply for call in (first, second))
    assert "Anne Frank" in second.reply and "Anne Frank" not in first.prompt + second.prompt


def test_a_late_threshold_is_dearer_and_overflows(at):
    early, usual, late = (at(threshold=threshold) for threshold in (2_000, 5_000, 10_000))
    assert early.tokens < usual.tokens < late.tokens
    assert {call.step for call in late.calls if call.unread} == {"reply", "compact"}


def test_pinning_is_cheap_and_always_books_the_right_flight(lesson, at):
    assert ck.count_tokens(pinned(lesson["trip"].data)) < 200
    assert at(pin=True).tokens < 1.06 * at().tokens
    for threshold, size in (2_000, 200), (2_000, 1_400), (10_000, 200):
        assert at(pin=True, threshold=threshold, summary_tokens=size).score["booked"] == CIVIL


def test_each_technique_alone(lesson):
    runs = {
        name: lesson.run(2, **ALONE | {name: True}) for name in ("compact", "clear", "notes", "subagents")
    }
    assert min(runs, key=lambda name: runs[name].tokens) == "clear"
    assert max(runs, key=lambda name: runs[name].survival) == "subagents"
    assert runs["clear"].score["booked"] == CIVIL and kept_at_the_end(runs["clear"]) <= 4
    assert runs["subagents"].tokens < ck.run(ck.everything, lesson["trip"], limit=10**6).tokens / 2
    assert sum(call.step == "report" for call in runs["subagents"].calls) == 4

    attached = lesson.run(2, **ALONE | {"compact": True, "reattach": 3})
    assert attached.survival > runs["compact"].survival
    assert 1 < attached.tokens / runs["compact"].tokens < 1.2


def test_notes_bring_most_facts_back(lesson):
    assert lesson["recall"]["clear"] <= 4 and lesson["recall"]["notes"] >= 17


def test_exercises(lesson):
    lesson.check_exercises(
        "def mask(messages, question, model):\n"
        "    return [m for m in messages[:-6] if m['role'] != 'tool'] + messages[-6:]",
        "broken = {'threshold': 2_000}",
        "def truncate_but_pin(messages, question, model): return messages",
    )
