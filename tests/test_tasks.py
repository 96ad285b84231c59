import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

import ctxkit as ck
from ctxkit.models.requests import FatalModelError
from ctxkit.models.tasks import Failure, each, try_each


def take_notes(email, model):
    if email is None:
        raise ValueError("no email")
    return model.summarize(email, 40)


def test_an_executor_changes_neither_results_nor_record(meeting):
    alone, pooled = ck.OfflineModel(), ck.OfflineModel()
    with ThreadPoolExecutor(3) as pool:
        assert each(take_notes, meeting.data, alone) == each(take_notes, meeting.data, pooled, pool)
    assert alone.calls == pooled.calls and len(alone.calls) == 24


def test_a_failure_keeps_the_finished_tasks(meeting):
    model = ck.OfflineModel()
    first, failed, last = try_each(take_notes, [meeting.data[0], None, meeting.data[1]], model)
    assert isinstance(failed, Failure) and [call.reply for call in model.calls] == [first, last]


@pytest.mark.parametrize("run_tasks, items", [(each, ["Hello.", None]), (try_each, [None, None])])
def test_a_failure_is_raised_unless_asked_for_and_always_if_all_fail(run_tasks, items):
    with pytest.raises(ValueError, match="no email"):
        run_tasks(take_notes, items, ck.OfflineModel())


def test_the_garbage_collector_is_left_as_it_was_even_by_nested_tasks_that_fail():
    def outer(n, model):
        during.append(gc.get_threshold())
        each(take_notes, ["Hello.", None], model)

    before, during = gc.get_threshold(), []
    with pytest.raises(ValueError):
        each(outer, [1], ck.OfflineModel())
    assert during[0] > before == gc.get_threshold()


def test_a_fatal_error_stops_the_rest():
    def task(n, model):
        started.append(n)
        if n == 1:
            raise FatalModelError("over the cap")

    started = []
    with pytest.raises(FatalModelError):
        try_each(task, range(5), ck.OfflineModel())
    assert started == [0, 1]
