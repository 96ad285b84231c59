import subprocess
import sys

import pytest

import ctxkit as ck

FEE = ck.Fact("Change fee?", "$200", about="change fee", sources="m2")
FILLER = "We talked about the weather for a long while and then we went home. " * 5


@pytest.fixture
def thread(emails):
    return ck.Scenario(
        "thread", emails(FILLER, "The change fee is $200.", FILLER), "Fee?", [FEE], limit=1_000
    )


def fate(strategy, scenario, **knobs):
    """The first fact's fate, and the step that is blamed."""
    run = ck.run(strategy, scenario, **knobs)
    verdict = run.verdicts[0]
    assert run.why(verdict).endswith(".")
    return verdict.fate, None if verdict.call is None else run.calls[verdict.call].step


def test_kept(thread):
    assert fate(ck.everything, thread) == ("kept", None)


def test_what_lies_past_the_window_is_truncated(thread):
    assert fate(ck.everything, thread, limit=100) == ("truncated", "answer")


def test_a_learners_own_code_is_blamed_for_what_it_drops(thread):
    def newest(emails, question, model):
        return emails[-1:]

    def long_ones(emails, question, model):
        return [email for email in reversed(emails) if len(email.body) > 99]

    def head_of_text(emails, question, model):
        return "\n\n".join(map(str, emails))[:200]

    assert fate(newest, thread) == ("truncated", "newest")
    assert fate(long_ones, thread) == ("filtered out", "long_ones")
    assert fate(head_of_text, thread) == ("truncated", "head_of_text")


def test_the_last_call_to_see_a_fact_is_blamed(thread):
    def squeeze(emails, question, model):
        return model.summarize(model.summarize(emails, 100, step="first"), 2, step="second")

    def discard(emails, question, model):
        model.summarize(emails, 100)
        return "nothing"

    assert fate(squeeze, thread) == ("summarized away", "second")
    assert fate(discard, thread)[1] == "discard"


def test_a_recorded_step_names_its_own_fate_and_costs_nothing(thread):
    def search(emails, question, model):
        model.record("search", emails, emails[:1], loss="not retrieved")
        return emails[:1]

    assert fate(search, thread) == ("not retrieved", "search")
    assert ck.run(search, thread).calls[0].tokens_in == 0


def test_a_value_cut_from_its_subject_is_split(thread):
    def halves(emails, question, model):
        text = str(emails[1])
        return [model.summarize(piece) for piece in (text[:-8], text[-8:])]

    assert fate(halves, thread)[0] == "split across chunks"


def test_stale_and_distorted(emails):
    seats = ck.Fact("Seats?", "18", about="seats", old="12", sources=["m1", "m2"])
    revised = ck.Scenario(
        "revised", emails("The room seats 12.", "It seats 18 after all."), "Seats?", [seats]
    )
    assert fate(lambda data, question, model: data[:1], revised)[0] == "stale"
    assert fate(lambda data, question, model: [], revised)[0] == "truncated"
    assert fate(ck.everything, revised)[0] == "kept"

    early = ck.Fact("Early?", "9 am", about="flights", qualifiers="no", sources="m1")
    qualified = ck.Scenario("qualified", emails("No flights before 9 am."), "When?", [early])
    assert fate(lambda data, question, model: "flights before 9 am", qualified)[0] == "distorted"


def test_overlap_is_what_puts_a_link_in_one_call(meeting):
    def together(overlap):
        run = ck.run(ck.sliding_window, meeting, size=4, overlap=overlap)
        return next(v.together for v in run.verdicts if v.fact.sources == ("meeting-3", "meeting-5"))

    assert together(2) and not together(0)


CASES = [
    *[
        (strategy, "inbox")
        for strategy in (ck.everything, ck.truncate, ck.sliding_window, ck.rolling_summary)
    ],
    *[
        (s, "chat")
        for s in (
            ck.everything,
            ck.truncate,
            ck.history_window,
            ck.summarize_history,
            ck.key_value_memory,
            ck.layered,
        )
    ],
]


@pytest.mark.parametrize("strategy, name", CASES)
@pytest.mark.parametrize("limit", [None, 700])
def test_calls_respect_the_window_and_are_counted_as_sent(strategy, name, limit):
    run = ck.run(strategy, name, limit=limit)
    for call in run.calls:
        assert call.tokens_in <= run.limit
        assert sum(call.parts.values()) == call.tokens_in
        assert call.tokens_in == (0 if call.task == "code" else ck.count_tokens(call.messages))


@pytest.mark.parametrize("strategy, name", CASES)
def test_fates_agree_with_the_recorded_text(strategy, name):
    run = ck.run(strategy, name)
    assert run.survival == (run.fates.fate == "kept").mean()
    for verdict in run.verdicts[::3]:
        answering = [call for call in run.calls if call.turn == verdict.turn][-1]
        shown = all(
            any(ck.holds(b.text, part) for b in answering.read)
            for part in verdict.fact.parts or [verdict.fact]
        )
        assert shown == (verdict.fate == "kept")
        if not shown:
            call = run.calls[verdict.call]
            assert any(ck.holds(block.text, verdict.part) for block in [*call.read, *call.unread])


def test_per_fact_asks_each_question_and_judges_it_alone(meeting):
    def every_other(emails, question, model):
        asked.append(question)
        return emails if len(asked) % 2 else []

    asked = []
    run = ck.run(every_other, meeting, per_fact=True)
    assert asked == [fact.question for fact in meeting.facts]
    assert [verdict.fate == "kept" for verdict in run.verdicts] == [True, False] * 8


def test_a_chat_is_replayed_with_the_last_result_and_fresh_state(chat):
    seen = []

    def last_three(messages, question, model, state):
        state["turn"] = state.get("turn", 0) + 1
        seen.append((state["turn"], len(messages), question == messages[-1]["content"]))
        return messages[-3:]

    for _ in range(2):
        seen.clear()
        run = ck.run(last_three, chat)
        assert seen[:3] == [(1, 2, True), (2, 4, True), (3, 5, True)] and seen[-1] == (200, 5, True)
    assert list(run.fates.turn.unique()) == [50, 100, 150, 200]
    assert {run.calls[v.call].step for v in run.verdicts if v.call is not None} == {"last_three"}


def test_a_strategy_cannot_change_the_scenario_or_the_record(chat):
    def vandal(messages, question, model):
        for message in messages[:-1]:
            message["content"] = ""
        return messages[-2:]

    run = ck.run(vandal, chat)
    assert chat.data == ck.scenario("chat").data
    assert next(call for call in run.calls if call.task == "reply").messages[-1] == chat.data[1]
    assert all(verdict.call is not None for verdict in run.verdicts if verdict.fate != "kept")


@pytest.mark.parametrize(
    "attempt, message",
    [
        (lambda: ck.run(ck.sliding_window, "meeting", size=0), "size=0.*at least 1"),
        (lambda: ck.run(ck.sliding_window, "meeting", size=2.5), "size=2.5.*whole number"),
        (lambda: ck.run(ck.sliding_window, "meeting", size=4, overlap=4), "overlap=4.*0 to 3.*size=4"),
        (lambda: ck.run(ck.rolling_summary, "meeting", overlap=-1), "overlap=-1.*at least 0"),
        (lambda: ck.run(ck.rolling_summary, "meeting", every=0), "every=0.*at least 1"),
        (lambda: ck.run(ck.summarize_history, "chat", every=True), "every=True"),
        (lambda: ck.run(ck.history_window, "chat", turns=0), "turns=0"),
        (lambda: ck.run(ck.history_window, "meeting"), "chat messages.*Email"),
        (lambda: ck.run(ck.truncate, "meeting", keep="middle"), "'middle'.*'newest'"),
        (lambda: ck.run(ck.sliding_window, "meeting", sise=3), "no knob 'sise'.*size, overlap"),
        (lambda: ck.run(ck.everything, "meeting", limit=20), "limit=20.*at least"),
        (lambda: ck.run(ck.everything, "meeting", model="gpt"), "'gpt' is not a model"),
        (lambda: ck.run(lambda data: data, "meeting"), r"\(data, question, model\)"),
        (lambda: ck.run(lambda data, question, model: None, "meeting"), "returned None"),
        (lambda: ck.scenario("inbx"), "'inbx'.*inbox, april"),
        (lambda: ck.Scenario("mine", [], "Fee?", [FEE]), "'mine' is empty.*at least one email"),
    ],
)
def test_bad_input_names_the_value_and_what_is_allowed(attempt, message):
    with pytest.raises((ValueError, TypeError), match=message):
        attempt()


def test_importing_and_running_load_no_heavy_library():
    code = "import ctxkit as ck, sys; ck.run(ck.truncate, 'booking').survival; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "ctxkit" in loaded
    assert not {"plotly", "ipywidgets", "anywidget", "openai", "pandas", "onnxruntime"} & set(loaded)


def test_changing_a_chat_s_messages_in_place_leaves_the_scenario_as_it_was():
    trip = ck.scenario("trip")
    before = repr(trip.data)
    for message in trip.data:
        message["content"] = "[cleared]"
        for call in message.get("tool_calls", ()):
            call["function"]["name"] = "other"
    assert repr(trip.data) == before
