import re
from dataclasses import replace

import pytest
import record

import ctxkit as ck
from ctxkit.calls import FatalModelError
from ctxkit.models.recorded import RECORDINGS


@pytest.mark.parametrize("size", record.WORK)
def test_a_recording_holds_just_the_requests_that_the_course_makes(size):
    name, work = record.WORK[size]
    recorded = ck.RecordedModel(name)
    live = ck.Model()
    live.name = recorded.model
    live.complete = lambda request: pytest.fail(
        f"A prompt to {request.task} has changed: see scripts/record.py."
    )
    recorder = record.Recorder(live, RECORDINGS / f"{name}.json")
    work(recorder)
    assert recorder.used == recorded.replies.keys()
    assert re.fullmatch(r".*, recorded \d{4}-\d\d-\d\d", recorded.name)


def test_the_recorder_asks_only_for_what_is_missing(tmp_path):
    live, asked = ck.OfflineModel(), []
    live.complete = lambda request: asked.append(request.texts[0]) or ck.OfflineModel().complete(request)
    for texts in ("We fly in May.", "It is $5."), ("It is $5.", "Gate B7 is open."):
        recorder = record.Recorder(live, tmp_path / f"{live.name}.json")
        replies = [recorder.summarize(text) for text in texts]
        recorder.drop_unused()
    assert asked == ["We fly in May.", "It is $5.", "Gate B7 is open."]
    recorded = ck.RecordedModel(live.name, tmp_path)
    assert [recorded.summarize(text) for text in texts] == replies and len(recorded.replies) == 2


def test_other_knobs_data_or_prompts_are_never_filled_in(monkeypatch, meeting):
    model = ck.RecordedModel()
    assert ck.run(ck.sliding_window, meeting, model).survival > 0.8
    with pytest.raises(FatalModelError, match="This setting was not recorded"):
        ck.run(ck.sliding_window, meeting, model, note_tokens=121)
    with pytest.raises(FatalModelError, match="not recorded"):
        ck.run(ck.sliding_window, replace(meeting, data=meeting.data[1:]), model)
    assert "not recorded" in ck.explore(ck.map_reduce, meeting, model).error.value
    monkeypatch.setattr("ctxkit.model.SUMMARIZE", "Be brief.")
    with pytest.raises(FatalModelError, match="not recorded"):
        ck.run(ck.sliding_window, meeting, model)


def test_unknown_names_list_the_choices():
    with pytest.raises(ValueError, match=r"no recording of 'gpt'.*large"):
        ck.RecordedModel("gpt")
