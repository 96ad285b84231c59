from typing import Annotated, Literal

import pytest

import ctxkit as ck


def mine(
    emails, question, model, keep: Annotated[int, ck.Knob("Kept", 1, 5)] = 2, end: Literal["a", "b"] = "a"
):
    return emails[-keep:]


@pytest.mark.parametrize("knobs", [{"keep": 0}, {"keep": 1.5}, {"keep": True}, {"keep": "3"}, {"end": "c"}])
def test_run_checks_a_learner_s_knobs_by_their_annotations(knobs):
    with pytest.raises(ValueError, match=f"{next(iter(knobs))}=.* use"):
        ck.run(mine, "meeting", **knobs)


def test_a_call_may_go_past_the_end_of_the_slider():
    assert len(ck.run(mine, "meeting", keep=20).context) == 20


def test_a_direct_call_is_checked_by_position_and_by_name(meeting):
    with pytest.raises(ValueError, match="every=0 is out of range: use a whole number of at least 1"):
        ck.rolling_summary(meeting.data, "", ck.OfflineModel(), 4, 0, 0)
    with pytest.raises(ValueError, match=r"threshold=1\.5 is out of range: use a number from 0 to 1"):
        ck.hierarchical(meeting.data, "", ck.OfflineModel(), threshold=1.5)


def test_a_knob_named_like_an_option_of_run_works_until_the_two_clash():
    def newest(emails, question, model, limit=3):
        return emails[-limit:]

    assert len(ck.run(newest, "meeting").context) == 3
    with pytest.raises(ValueError, match="rename that knob of newest"):
        ck.run(newest, "meeting", limit=5)
