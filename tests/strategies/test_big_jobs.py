import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given, settings, strategies as st

import ctxkit as ck
from ctxkit.calls import ModelError, Reply
from ctxkit.jobs import Job, working
from ctxkit.samples.catalog import marks, subscriptions
from ctxkit.samples.mailbag import Subscription
from ctxkit.strategies.boundaries import whole_records
from ctxkit.strategies.map_reduce import levels, map_records, summarize_tree, tree_reduce
from ctxkit.strategies.records import as_lines, merge, unsupported
from ctxkit.strategies.subscriptions import BILLING, triage

MAIL = subscriptions()
JOBS = [(ck.map_reduce, {"reduce": "model", "fan_in": 5}), (ck.hierarchical, {"threshold": 0.8})]
seeded = settings(derandomize=True, deadline=None)


class Flaky(ck.OfflineModel):
    def __init__(self, task):
        super().__init__()
        self.task = task

    def complete(self, request):
        if request.task == self.task and MAIL.data[0].text in request.texts:
            raise ModelError("the server is down")
        return super().complete(request)


def assert_same_as_alone(executor):
    for strategy, knobs in [*JOBS, (whole_records, {"limit": 800}), (ck.sliding_window, {})]:
        mail = MAIL if (strategy, knobs) in JOBS else "booking"
        alone, shared = ck.run(strategy, mail, **knobs), ck.run(strategy, mail, executor=executor, **knobs)
        assert shared.calls == alone.calls and shared.context == alone.context


def process_id(item, model):
    if item == "die":
        os._exit(1)
    return os.getpid()


def test_threads_and_processes_give_the_same_result_and_record():
    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool,
    ):
        assert_same_as_alone(threads)
        assert_same_as_alone(pool)


def test_dask_gives_the_same_result_and_record(tmp_path):
    distributed = pytest.importorskip("dask.distributed", exc_type=ImportError)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor = client.get_executor(pure=False)
        workers = set(ck.OfflineModel().fork(executor=executor).each(process_id, range(8)))
        assert workers <= set(client.run(os.getpid).values()) - {os.getpid()}
        assert_same_as_alone(executor)
        coverage = ck.run(ck.map_reduce, MAIL, Flaky("extract"), executor=executor).context[0]
        assert coverage.counts["failed"] == 10


def test_a_worker_that_dies_leaves_the_finished_tasks():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        done, lost = ck.OfflineModel().fork(executor=pool).each(process_id, ["live", "die"], keep_going=True)
    assert isinstance(done, int) and isinstance(lost, Exception)


def test_a_failed_map_task_shows_in_coverage_and_the_rest_are_kept():
    run = ck.run(ck.map_reduce, MAIL, Flaky("extract"))
    coverage = run.context[0]
    assert coverage.gaps == list(MAIL.data[:10]) and coverage.errors == ["ModelError: the server is down"]
    assert "Of 200 messages: 10 failed" in run.calls[-1].prompt and run.survival > 0.7


@pytest.mark.parametrize("strategy", [ck.map_reduce, ck.hierarchical])
def test_a_job_whose_every_call_fails_raises(strategy):
    with pytest.raises(ModelError, match=r"Every call failed.*the server is down"):
        strategy(MAIL.data[:1], "", Flaky("extract"))


def test_a_retry_that_fails_leaves_its_gap():
    coverage = ck.run(ck.map_reduce, MAIL, Flaky("extract"), size=1).context[0]
    assert map_records([coverage.gaps], BILLING, Flaky("extract"), coverage) == [[]]
    assert coverage.gaps == [MAIL.data[0]] and len(coverage.errors) == 2


@pytest.mark.parametrize("options", [{"model": Flaky("classify")}, {"size": 200}])
def test_mail_that_got_no_coarse_score_is_read_closely(options):
    usual = ck.run(ck.hierarchical, MAIL, threshold=1).context[0]
    coverage = ck.run(ck.hierarchical, MAIL, threshold=1, **options).context[0]
    assert len(coverage.having("record")) > len(usual.having("record")) + 5 and not coverage.gaps


def test_a_coarse_model_of_its_own_is_in_the_record():
    class Lenient(ck.Model):
        def complete(self, request):
            return Reply(f'{{"scores": {[1] * 10}}}')

    run = ck.run(ck.hierarchical, MAIL, coarse_model=Lenient())
    assert [call.step for call in run.calls[:220]] == ["coarse pass"] * 20 + ["deep dive"] * 200


def test_another_job_needs_only_a_category_a_schema_and_a_report():
    job = {"category": "A hotel", "schema": {"hotel": "The name of the hotel", "rate": "The price a night"}}
    assert "[Alder House Hotel] rate: $189" in str(
        ck.run(ck.hierarchical, "booking", report=as_lines, **job).context
    )
    with pytest.raises(ValueError, match="report of your own"):
        ck.run(ck.hierarchical, "booking", **job)


@pytest.mark.parametrize(
    "strategy, knobs, message",
    [
        (ck.map_reduce, {"fan_in": 1}, "fan_in=1"),
        (ck.map_reduce, {"size": 0}, "size=0"),
        (ck.map_reduce, {"reduce": "magic"}, "'code' or 'model'"),
        (ck.map_reduce, {"schema": {}}, "not a schema"),
        (ck.map_reduce, {"limit": 100}, "limit=100"),
        (ck.map_reduce, {"limit": 180}, "room for one whole item"),
        (ck.hierarchical, {"threshold": 1.5}, "from 0 to 1"),
        (ck.hierarchical, {"category": " "}, "describe in words"),
    ],
)
def test_bad_input(strategy, knobs, message):
    with pytest.raises(ValueError, match=message):
        ck.run(strategy, MAIL, **knobs)


@pytest.mark.parametrize("knobs", [{"executor": 4}, {"coarse_model": "small"}])
def test_a_number_or_name_in_place_of_an_object_is_refused(knobs):
    with pytest.raises(TypeError, match=r"is not an? (executor|model)"):
        ck.run(ck.hierarchical, MAIL, **knobs)


@pytest.mark.parametrize("strategy", [ck.map_reduce, ck.hierarchical, ck.retrieve, ck.progressive_summary])
def test_one_text_is_not_taken_for_a_list_of_characters(strategy):
    with pytest.raises(TypeError, match="the one text"):
        strategy("You paid $5.", "What did I pay?", ck.OfflineModel())


@pytest.mark.parametrize("strategy, knobs", [*JOBS, (ck.map_reduce, {})])
def test_no_mail_makes_no_model_call(strategy, knobs):
    model = ck.OfflineModel()
    assert not any(strategy([], "", model, **knobs)[1:]) and all(call.task == "code" for call in model.calls)


@seeded
@given(st.integers(1, 500), st.integers(2, 30))
def test_a_tree_keeps_order_and_makes_the_calls_that_levels_foretells(count, fan_in):
    def join(group):
        sizes.append(len(group))
        return [n for part in group for n in part]

    sizes = []
    assert tree_reduce([[n] for n in range(count)], join, fan_in) == list(range(count))
    assert len(sizes) == sum(levels(count, fan_in)[1:]) and max(sizes, default=0) <= fan_in


@seeded
@given(
    st.lists(
        st.fixed_dictionaries({"n": st.sampled_from(["a", "A ", "b", None]), "v": st.none() | st.integers()})
    )
)
def test_merging_in_parts_is_merging_at_once(records):
    assert merge(merge(records[:3]) + merge(records[3:])) == merge(records)


def test_a_tree_of_summaries_that_never_shrink_ends():
    class Wordy(ck.Model):
        def complete(self, request):
            return Reply("word " * 100)

    assert summarize_tree(["word " * 100] * 9, 20, Wordy().fork(300)).startswith("word")
    with pytest.raises(ValueError, match="No two summaries"):
        summarize_tree(["word " * 100] * 9, 20, Wordy().fork(200))
    with pytest.raises(ValueError, match="No two summaries fit"):
        summarize_tree(["word " * 100] * 9, 20, Wordy().fork(120))


def test_claims_are_checked_against_the_right_record():
    records = [
        {"name": "Acme", "price": 15.9, "renews": "2026-08-03", "status": "paid"},
        {"name": "Acme Two", "price": "$100", "renews": None, "status": "cancelled"},
    ]
    assert not unsupported(
        "1. ACME costs $15.90 and Acme Two $100. It is cancelled.\nOn Aug 3, Acme renews.", records
    )
    claims = unsupported("Acme costs $100. It is cancelled.\nAcme Two is $10.\nZed is $15.90.", records)
    assert [c[:2] for c in claims] == [
        ("Acme", "$100"),
        ("Acme", "cancelled"),
        ("Acme Two", "$10"),
        ("", "$15.90"),
    ]


@pytest.mark.parametrize(
    "history, period, status",
    [
        ([(6, "paid")], "monthly", "still paying"),
        ([(1, "paid")], "monthly", "stopped"),
        ([(1, "paid")], "yearly", "still paying"),
        ([(5, "paid"), (6, "cancelled")], "monthly", "stopped"),
        ([(6, "paid"), (2, "cancelled"), (1, "paid")], "monthly", "still paying"),
        ([(6, "cancelled")], None, "stopped"),
        ([(6, "trial")], "monthly", None),
        ([(6, "paid")], None, None),
    ],
)
def test_still_paying_is_a_recent_charge_and_no_cancellation_since(history, period, status):
    record = dict.fromkeys(BILLING) | {"service": "Acme", "price": "$5", "period": period, "renews": "soon"}
    lines = triage([record | {"sent": date(2026, n, 1), "status": s} for n, s in history], date(2026, 7, 1))
    assert [line.split(";")[0] for line in lines] == ([f"[Acme] status: {status}"] if status else [])


def test_a_charge_is_recent_by_the_newest_email_and_unknown_with_no_date():
    receipt = next(email for email in MAIL.data if "Pixelforge" in email.sender)
    later = replace(receipt, id="later", subject="Hi", body="Lunch?", date=receipt.date + timedelta(400))
    undated = replace(receipt, id="undated", date=None)
    for emails, status in (
        ([receipt], "still paying"),
        ([receipt, later], "stopped"),
        ([undated], "unknown"),
        ([receipt, undated], "still paying"),
    ):
        assert ck.hierarchical(emails, "", ck.OfflineModel())[1].startswith(f"[Pixelforge] status: {status}")


def test_the_list_is_marked_against_the_truth():
    services = [Subscription(name, 5, "month", True, None) for name in ("Ant", "Bee", "Cat", "Dog")]
    context = ["[Ant] status: still paying", "[Bee] stopped", "Cat and Dogma", "[Eel] stopped"]
    assert marks(services, context) == {"services": 4, "found": 3, "status right": 1, "listed wrongly": 1}


def test_a_job_reports_progress_and_can_be_stopped():
    def stop(label, done, total):
        job.stopped = label == "calls (deep dive)"

    model, job = ck.OfflineModel(), Job(report=stop)
    with pytest.raises(KeyboardInterrupt), working(job):
        ck.hierarchical(MAIL.data, "", model)
    assert [call.step for call in model.calls] == ["coarse pass"] * 20 + ["deep dive"]
