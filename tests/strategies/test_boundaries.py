from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import ctxkit as ck
from ctxkit.calls import ModelError
from ctxkit.strategies import boundaries
from ctxkit.strategies.boundaries import TRIP, fragments, whole_records

BOOKING = ck.scenario("booking")
MAIL = BOOKING.data
FIXES = ["keep_what_fits", "by_meaning", "follow_references", "track_coverage"]
ONLY_COVERAGE = {fix: fix == "track_coverage" for fix in FIXES}
WHOLE = "[Denver trip in April] flight: JN 482; hotel: Alder House Hotel; change fee: $200"


class Flaky(ck.OfflineModel):
    """Fails on message 14, so many times."""

    def __init__(self, times):
        super().__init__()
        self.failures = [ModelError("The server is busy.")] * times

    def complete(self, request):
        if self.failures and any(block.source == "booking-14" for block in request.blocks):
            raise self.failures.pop()
        return super().complete(request)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 20), st.integers(1, 25), st.integers(0, 24))
def test_no_way_of_splitting_loses_or_reorders_a_message(count, size, overlap):
    thread = MAIL[:count]
    by_count = boundaries.split_by_count(thread, size, overlap % size)
    for chunks in (
        by_count,
        boundaries.with_cited(by_count, thread),
        boundaries.split_by_meaning(thread, TRIP, size, overlap % size),
        boundaries.split_to_fit(thread, TRIP, ck.OfflineModel().fork(200 + 50 * size)),
    ):
        assert {email for chunk in chunks for email in chunk} == set(thread)
        assert all(chunk and chunk == sorted(set(chunk), key=thread.index) for chunk in chunks)


def test_references_are_to_attachments_and_quotations():
    pairs = [(MAIL.index(a) + 1, MAIL.index(b) + 1) for a, b in boundaries.cross_references(MAIL)]
    assert pairs == [(4, 3), (6, 5), (14, 3), (18, 17)]


@pytest.mark.parametrize("limit", [400, 800, 1_800, 4_000])
def test_any_mix_of_fixes_gives_the_record_or_says_that_it_did_not(limit):
    for switches in product([False, True], repeat=4):
        fixes, notes = dict(zip(FIXES, switches, strict=True)), []
        report = ck.run(whole_records, BOOKING, limit=limit, escalate=notes.append, **fixes).context
        if limit == 4_000:
            assert (report == [WHOLE]) == any(switches)
        if fixes["track_coverage"]:
            assert report == (notes if limit == 400 else [WHOLE]) and bool(notes) == (limit == 400)
        else:
            assert WHOLE in report or any("Incomplete" in line or "could not" in line for line in report)


def test_a_failed_call_is_retried():
    assert whole_records(MAIL, "", Flaky(1), **ONLY_COVERAGE) == [WHOLE]
    assert whole_records(MAIL, "", Flaky(1)) == [WHOLE]  # also when it is the thread's only call


def test_a_thread_that_fails_does_not_lose_the_others():
    other = [replace(email, id=f"copy-{n}", thread="copy") for n, email in enumerate(MAIL)]
    report = whole_records([*other, *MAIL], "", Flaky(99))
    assert report[0] == WHOLE and "20 failed" in report[1] and "is busy" in report[2]


def test_a_call_that_keeps_failing_is_escalated_with_what_was_found():
    notes = []
    report = whole_records(MAIL, "", Flaky(99), escalate=notes.append, **ONLY_COVERAGE)
    assert "12 failed" in report[0] and notes == report[1:]
    assert all(part in notes[0] for part in ["in messages 3, 7", "No verdict on messages 9, 10", "is busy"])


def test_another_schema_on_other_mail_and_threads_stay_apart():
    bodies = ["Your invoice total is $84.", "Lunch?", "Fine.", "The payment deadline is May 6."]
    bill = [
        replace(MAIL[1], id=f"b{n}", thread="b", subject="Re: Boiler", body=b) for n, b in enumerate(bodies)
    ]
    other = replace(bill[0], id="c", thread="c", subject="Roof")
    schema = {"total": "The invoice total", "deadline": "The payment deadline"}
    for fix in "keep_what_fits", "by_meaning", "track_coverage":
        fixes = {name: name == fix for name in FIXES}
        boiler, roof = whole_records([other, *bill], "", ck.OfflineModel(), schema, size=2, **fixes)[::-1]
        assert boiler == "[Re: Boiler] total: $84; deadline: May 6" and "“Roof”" in roof


def test_a_whole_record_does_not_hide_a_fragment_of_another():
    whole, repeat, other = {"a": "1", "b": "2"}, {"a": "1", "b": None}, {"a": "3", "b": None}
    assert fragments([whole, repeat, other]) == [other]


def test_mail_with_none_of_the_fields_says_so():
    assert whole_records(MAIL[14:16], "", ck.OfflineModel()) == ["No message states any of the details."]


@pytest.mark.parametrize(
    ("knobs", "message"),
    [({"size": 0}, "size=0"), ({"overlap": 12}, "overlap=12"), ({"schema": {}}, "not a schema")],
)
def test_bad_knobs_are_named(knobs, message):
    for keep in True, False:
        with pytest.raises(ValueError, match=message):
            ck.run(whole_records, BOOKING, keep_what_fits=keep, **knobs)
