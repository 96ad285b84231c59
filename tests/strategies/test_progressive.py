from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.calls import Reply
from ctxkit.strategies.windows import fact_check
from ctxkit.views.threads import links_plot

FEE = ck.Fact("What is the ferry fee?", "$45", about="ferry", old="$30", sources=["m1", "m9"])


@pytest.fixture(scope="module")
def ferry(emails):
    chatter = [f"Lunch on day {n} costs ${n}.50 at the canteen." for n in range(7)]
    thread = emails("The ferry fee is $30.", *chatter, "Sorry <b>all</b>, the ferry fee is now $45.", "")
    return ck.Scenario("ferry", thread, "What does it all cost?", [FEE])


class Echo(ck.Model):
    """Its summaries never shrink."""

    def complete(self, request):
        return Reply("\n".join(request.texts))


@given(
    st.lists(st.sampled_from(["", "Yes.", "The van costs $900.", "好。" * 40]), min_size=1), st.integers(2, 6)
)
def test_the_levels_shrink_to_one(texts, group):
    run = ck.run(
        ck.progressive_summary, ck.Scenario("any", texts, "?", [FEE]), group=group, summary_tokens=60
    )
    assert ck.count_tokens(run.context[0]) <= 60 and not any(call.unread for call in run.calls)
    assert [call.step for call in run.written].count(run.written[-2].step) == 1 or not any(texts)


def test_it_ends_when_summaries_do_not_shrink(ferry):
    assert ck.run(ck.progressive_summary, ferry, Echo(), group=2).survival == 1
    with pytest.raises(ValueError, match=r"No two summaries fit"):
        ck.run(ck.progressive_summary, ferry, Echo(), limit=200)


def test_no_emails_need_no_calls():
    model = ck.OfflineModel()
    assert ck.progressive_summary([], "?", model) == "" and not model.calls


@pytest.mark.parametrize("knob, value", [("group", 1), ("sentence_tokens", 0), ("summary_tokens", 2.5)])
def test_a_bad_knob_is_named_before_any_call_is_paid_for(ferry, knob, value):
    model = ck.OfflineModel()
    with pytest.raises(ValueError, match=f"{knob}={value}"):
        ck.progressive_summary(ferry.data, "?", model, **{knob: value})
    assert not model.calls


def test_worker_processes_give_the_same_calls(ferry):
    with ProcessPoolExecutor(2) as pool:
        there = ck.run(ck.progressive_summary, ferry, group=3, executor=pool)
    assert there.calls == ck.run(ck.progressive_summary, ferry, group=3).calls


def test_a_fact_check_puts_the_correction_last(ferry):
    found = fact_check(ferry.data, "The ferry fee is $30.", ck.OfflineModel(), k=2)
    assert [email.id for email in found] == ["m1", "m9"]


def test_the_links_plot_shows_the_windows_that_were_read(meeting):
    windows, met, apart = links_plot(ck.run(ck.sliding_window, meeting, size=4, overlap=2))["data"]
    assert windows["hovertext"][:3] == ["emails 1 to 4", "emails 3 to 6", "emails 5 to 8"]
    assert (3, 5) in pairwise(met["x"]) and (6, 20) in pairwise(apart["x"])


def test_the_views_say_what_they_cannot_draw(ferry, meeting):
    with pytest.raises(ValueError, match="no links"):
        links_plot(ck.run(ck.sliding_window, ferry))
