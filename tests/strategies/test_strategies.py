from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck


@given(st.integers(0, 60), st.integers(1, 12), st.data())
def test_windows_cover_everything_and_overlap_exactly(count, size, data):
    overlap = data.draw(st.integers(0, size - 1))
    windows = ck.windows(range(count), size, overlap)
    assert {n for window in windows for n in window} == set(range(count))
    for before, after in pairwise(windows):
        assert len(before) == size
        assert len(set(before) & set(after)) == overlap < len(after)


@pytest.mark.parametrize("every, folds", [(1, 6), (2, 3), (4, 2), (7, 1)])
def test_rolling_summary_folds_every_n_windows(meeting, every, folds):
    steps = [call.step for call in ck.run(ck.rolling_summary, meeting, size=4, every=every).calls]
    assert (steps.count("notes"), steps.count("summary")) == (6, folds)


def test_synthesis_fits_the_window_however_many_notes_there_are(inbox):
    run = ck.run(ck.sliding_window, inbox, limit=2_000)
    assert not any(call.unread for call in run.calls)


@pytest.mark.parametrize("keep", ["newest", "oldest"])
def test_truncation_keeps_as_many_whole_emails_as_fit(inbox, keep):
    run = ck.run(ck.truncate, inbox, keep=keep)
    count = len(run.context)
    take = (lambda n: inbox.data[-n:]) if keep == "newest" else (lambda n: inbox.data[:n])
    assert run.context == list(take(count)) and not run.calls[-1].unread
    assert ck.run(lambda data, question, model: take(count + 1), inbox).calls[-1].unread


def test_a_window_of_one_turn_is_one_turn(chat):
    assert ck.run(ck.history_window, chat, turns=1).calls[-1].messages == [chat.data[0], chat.data[-2]]


@pytest.mark.parametrize(
    "strategy", [ck.truncate, ck.history_window, ck.summarize_history, ck.key_value_memory, ck.layered]
)
def test_the_system_prompt_and_newest_message_always_stay(chat, strategy):
    replies = [call for call in ck.run(strategy, chat).calls if call.task == "reply"]
    assert not any(call.unread for call in replies)
    assert [call.read[-1].message for call in replies] == list(chat.data[1::2])
    assert all(call.read[0].message == chat.data[0] for call in replies)


def test_history_is_summarized_every_n_turns_and_each_turn_once(chat):
    calls = [call for call in ck.run(ck.summarize_history, chat, every=10).calls if call.task == "summarize"]
    assert {after.turn - before.turn for before, after in pairwise(calls)} == {10}
    assert {sum(block.part == "history" for block in call.read) for call in calls} == {20}


def test_a_newer_value_replaces_an_older_one_in_memory():
    said = ["The hotel budget is $180.", "Lunch was nice.", "Make the hotel budget $240.", "Thanks.", "Bye."]
    messages = [
        m
        for text in said
        for m in ({"role": "user", "content": text}, {"role": "assistant", "content": "OK."})
    ]
    budget = ck.Fact("Budget?", "$240", about="hotel", old="$180", sources=["chat-0", "chat-4"])
    run = ck.run(ck.key_value_memory, ck.Scenario("chat", messages, "", [budget]), turns=1)
    assert run.survival == 1 and "$180" not in run.calls[-1].prompt
