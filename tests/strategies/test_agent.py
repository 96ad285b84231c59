import json
import tempfile
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.calls import ModelError, Reply
from ctxkit.display.figure import figure
from ctxkit.repair import problems
from ctxkit.strategies.agents import is_cleared, reattach_recent

OFF = {"compact": False, "pin": False}
DAWN, CIVIL = "the 06:00 flight for €79", "the 09:40 flight for €148"


@pytest.fixture(scope="module")
def trip():
    return ck.scenario("trip")


def user(text):
    return {"role": "user", "content": text}


def use_tool(name, arguments, n):
    call = {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    result = {"role": "tool", "tool_call_id": f"c{n}", "content": f"A long text on {arguments}. " * 9}
    return [{"role": "assistant", "content": None, "tool_calls": [call]}, result]


def replies(run):
    return [call for call in run.calls if call.task == "reply"]


def test_each_email_was_found_before_it_was_read(trip):
    assert not problems(trip.data)
    calls = [(n, m["tool_calls"][0]["function"]) for n, m in enumerate(trip.data) if "tool_calls" in m]
    assert len(calls) == 100
    for n, call in calls:
        arguments = json.loads(call["arguments"])
        if call["name"] == "read_email":
            assert any(f"- {arguments['id']} from" in (m["content"] or "") for m in trip.data[:n]), arguments


@pytest.mark.parametrize(
    "said, booked",
    [
        ("", DAWN),
        ("No flights before 9 am.", CIVIL),
        ("She prefers to avoid flying earlier than 9:00 AM.", CIVIL),
        ("Flights only after 9 am.", CIVIL),
        ("flight before 9 am", DAWN),
        ("No problem. Book a flight before 9 am.", DAWN),
        ("No meetings before 9 am.", DAWN),
        ("No flights before 9 am. Actually, no flights before 11 am.", "the 11:15 flight for €186"),
        ("No flights before 9 pm.", "no flight"),
    ],
)
def test_the_booking_step_goes_by_its_context_alone(trip, said, booked):
    assert trip.score([user(said)]) == {"booked": booked}


def test_the_dawn_flight_is_booked_exactly_when_the_judge_finds_the_constraint_gone(trip):
    settings = [{"pin": False, "threshold": 7_500, "summary_tokens": size} for size in (200, 1_000, 4_500)]
    runs = [ck.run(ck.manage_agent, trip, **knobs) for knobs in [*settings, {}]] + [ck.run(ck.truncate, trip)]
    gone = [not ck.holds(run.calls[-1].prompt, trip.facts[0]) for run in runs]
    assert [run.score["booked"] for run in runs] == [DAWN if lost else CIVIL for lost in gone]
    assert gone[-1] and not gone[0]


def test_with_every_switch_off_nothing_changes(trip):
    assert ck.run(ck.manage_agent, trip, **OFF).context == list(trip.data)


@pytest.mark.parametrize("switch", ["compact", "clear", "notes", "subagents"])
def test_each_technique_alone_keeps_the_afternoon_in_the_window(trip, switch):
    run = ck.run(ck.manage_agent, trip, **OFF | {switch: True})
    assert not any(call.unread or problems(call.messages) for call in run.calls if call.task != "code")


def test_pinned_messages_stay_word_for_word_and_the_summarizer_never_reads_them(trip):
    run = ck.run(ck.manage_agent, trip, threshold=2_000)
    said = [message for message in trip.data if message["role"] == "user"]
    assert ck.pinned(run.context) == said
    compactions = [call for call in run.calls if call.step == "compact"]
    assert compactions and not any(m["content"] in call.prompt for m in said for call in compactions)


def test_clearing_leaves_one_line_and_calls_no_model(trip):
    run = ck.run(ck.manage_agent, trip, **OFF, clear=True, keep=5)
    results = [message for message in run.context if message["role"] == "tool"]
    assert len(results) == 100 and not any("\n" in result["content"] for result in results[:-4])
    assert not any(map(is_cleared, results[-4:]))
    assert {call.task for call in run.calls} == {"reply", "code"}


def test_notes_are_read_from_the_file_when_asked_for(trip):
    state, model = {}, ck.OfflineModel()
    context = ck.manage_agent(trip.data[:50], "", model, state, notes=True, compact=False)
    path = state["notes"].path
    assert "MKT-318" in path.read_text("utf-8") and "MKT-318" not in str(context)
    path.write_text(path.read_text("utf-8").replace("MKT-318", "OPS-555"), "utf-8")
    asked = ck.manage_agent([*context, user("which cost code?")], "", model, state, notes=True, compact=False)
    assert "OPS-555" in str(asked)


class Failing(ck.OfflineModel):
    def complete(self, request):
        raise ModelError("down")


class Silent(ck.OfflineModel):
    def complete(self, request):
        return Reply(" ")


def test_no_notes_are_left_behind_even_after_a_failure(trip, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    seen = []

    def watched(messages, question, model, state):
        seen.extend(tmp_path.iterdir())
        return ck.manage_agent(messages, question, model, state, notes=True)

    run = ck.run(watched, replace(trip, data=trip.data[:30]))
    assert run.calls and seen and not list(tmp_path.iterdir())
    with pytest.raises(ModelError):
        ck.run(watched, trip, Failing())
    assert not list(tmp_path.iterdir())


def test_an_empty_summary_does_not_replace_the_history(trip):
    assert ck.manage_agent(trip.data, "", Silent(), {}) == list(trip.data)


@pytest.mark.parametrize("pin", [False, True])
def test_a_sub_agent_starts_fresh_is_paid_for_and_hands_back_only_a_report(trip, pin):
    run = ck.run(ck.manage_agent, trip, compact=False, subagents=True, pin=pin)
    work = [call for call in run.calls if call.lane == "sub-agent 2" and call.task != "code"]
    assert "MKT-318" not in work[0].prompt and "Check Berlin" in work[0].prompt
    assert ck.holds(work[0].prompt, trip.facts[0]) == pin
    assert work[-1].step == "report" and work[-1].reply in [message["content"] for message in run.context]
    assert "Email trip-17" in work[-1].prompt and "Email trip-17" not in str(run.context)
    main = sum(call.tokens_in + call.tokens_out for call in run.calls if call.lane == "main")
    assert len(replies(run)) == 101 and run.tokens > main + 50_000
    [caps] = [trace for trace in figure({"": run})["data"] if trace["name"] == "sub-agent"]
    assert list(caps["x"]) == [call.turn for call in replies(run) if call.lane != "main"]


def test_reattaching_takes_the_newest_different_reads_that_fit():
    reads = [use_tool("read_email", {"id": f"trip-{id}"}, n) for n, id in enumerate([1, 2, 3, 3])]
    before = [user("go"), *(m for step in reads for m in step), *use_tool("hotels", {"city": "Berlin"}, 9)]
    assert reattach_recent(before, before[:1], 2, 1_000) == [before[0], *reads[1], *reads[3]]
    assert reattach_recent(before, before[:1], 2, ck.count_tokens(reads[3])) == [before[0], *reads[3]]


def test_a_threshold_below_the_system_prompt_does_not_summarize_at_every_step(trip):
    run = ck.run(ck.manage_agent, trip, threshold=10)
    assert sum(call.step == "compact" for call in run.calls) < 30


@given(
    st.lists(st.lists(st.sampled_from(["read", "start_task", "finish_task"]), max_size=3), max_size=14),
    st.fixed_dictionaries(
        {name: st.booleans() for name in ("compact", "pin", "clear", "notes", "subagents")}
        | {"keep": st.integers(1, 3), "threshold": st.integers(1, 400), "reattach": st.integers(0, 2)}
    ),
)
def test_any_mix_of_techniques_keeps_any_history_valid(steps, knobs):
    system = {"role": "system", "content": "Be brief."}
    context, state, newest = [system], {}, user("Start.")
    for n, tools in enumerate([[], *steps]):  # parallel calls, repeated ids, and users who interrupt
        calls = [{"id": f"c{i}", "function": {"name": t, "arguments": "{}"}} for i, t in enumerate(tools)]
        new = [{"role": "assistant", "content": None, "tool_calls": calls}] if calls else [user(f"Say {n}.")]
        new += [
            {"role": "tool", "tool_call_id": c["id"], "content": f"Row {n}\n{'It is $5. ' * 9}"}
            for c in calls
        ]
        newest = newest if calls else new[0]
        given_, copy = context + new, deepcopy(context + new)
        context = ck.manage_agent(given_, "", ck.OfflineModel(), state, summary_tokens=20, **knobs)
        assert given_ == copy and not problems(context) and context[0] == system
        assert newest in context + state.get("main", [])


@pytest.mark.parametrize("knob", [{"threshold": 0}, {"keep": 0}, {"reattach": -1}, {"pin": "9 am"}])
def test_a_bad_knob_is_named(trip, knob):
    with pytest.raises(ValueError, match=f"{next(iter(knob))}="):
        ck.run(ck.manage_agent, trip, **knob)


def test_mail_is_refused():
    with pytest.raises(TypeError, match="chat messages"):
        ck.run(ck.manage_agent, "meeting")
