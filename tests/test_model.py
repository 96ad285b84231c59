import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

import ctxkit as ck
from ctxkit.calls import FatalModelError


def take_notes(email, model):
    if email is None:
        raise ValueError("no email")
    return model.summarize(email, 40)


def test_an_executor_changes_neither_results_nor_record(meeting):
    with ThreadPoolExecutor(3) as pool:
        alone, pooled = ck.OfflineModel(), ck.OfflineModel().fork(executor=pool)
        assert alone.each(take_notes, meeting.data) == pooled.each(pooled.summarize, meeting.data, 40)
    assert alone.calls == pooled.calls and len(alone.calls) == 24


def test_a_failure_keeps_the_finished_tasks(meeting):
    model = ck.OfflineModel()
    first, failed, last = model.each(take_notes, [meeting.data[0], None, meeting.data[1]], keep_going=True)
    assert isinstance(failed, ValueError) and [call.reply for call in model.calls] == [first, last]


@pytest.mark.parametrize("keep_going, items", [(False, ["Hello.", None]), (True, [None, None])])
def test_a_failure_is_raised_unless_asked_for_and_always_if_all_fail(keep_going, items):
    with pytest.raises(ValueError, match="no email"):
        ck.OfflineModel().each(take_notes, items, keep_going=keep_going)


def test_the_garbage_collector_is_left_as_it_was_even_by_nested_tasks_that_fail():
    def outer(n, model):
        during.append(gc.get_threshold())
        model.each(take_notes, ["Hello.", None])

    before, during = gc.get_threshold(), []
    with pytest.raises(ValueError):
        ck.OfflineModel().each(outer, [1])
    assert during[0] > before == gc.get_threshold()


def test_a_fatal_error_stops_the_rest():
    def task(n, model):
        started.append(n)
        if n == 1:
            raise FatalModelError("over the cap")

    started = []
    with pytest.raises(FatalModelError):
        ck.OfflineModel().each(task, range(5), keep_going=True)
    assert started == [0, 1]
