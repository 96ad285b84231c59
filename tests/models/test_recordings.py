import re
from dataclasses import replace

import pytest
import record

import ctxkit as ck
from benchmarks.models import rows
from ctxkit.calls import FatalModelError
from ctxkit.experiments.advice import LLM_GAP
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


WORKED_OUT = {  # figures that a reply's prompt has only in words or in parts; model-labelled
    "answer": {"14", "26", "31", "32"},  # counts of the services in a report
    "remember": {"1", "2", "3", "4", "12", "14", "18"},  # "a dollar", "three of twelve"
    "summarize": {"1", "100", "127"},  # "tomorrow" on April 30; 50 minutes "and the same again"; €96 plus €31
}


def test_no_reply_holds_a_figure_from_outside_its_prompt_unless_it_is_marked_as_invented():
    def figures(text):
        return {digits.lstrip("0") for digits in re.findall(r"\d+", f"{text} {text.replace(',', '')}")}

    calls = [call for run in record.grids(ck.RecordedModel()) for call in run.written]
    for call in (call for call in calls if call.task != "classify"):
        reply = re.sub(r'"(from_items|none)": ?\[[^]]*]|(?<=\d),(?=\d)', "", call.reply)
        outside = figures(reply) - figures(call.prompt) - WORKED_OUT.get(call.task, set()) - {""}
        assert outside <= figures(call.note if "Invented" in call.note else ""), call.reply


def test_the_manuals_table_and_the_gap_that_advice_names_are_as_measured():
    page = (RECORDINGS.parents[1] / "docs/real-models.md").read_text("utf-8")
    assert "\n".join(rows()) in page
    jobs = (ck.rolling_summary, "inbox"), (ck.summarize_history, "chat"), (ck.compaction, "trip")
    gaps = [ck.run(*job, ck.RecordedModel()).survival - ck.run(*job).survival for job in jobs]
    assert LLM_GAP - 3 <= 100 * max(gaps) <= LLM_GAP
