from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.repair import problems
from ctxkit.shells.interpreter import audit_log, follow_shell
from ctxkit.strategies.fit import fit_history
from ctxkit.strategies.value import drop_redundant
from ctxkit.views.shells import rule_table, shell_lab


@pytest.fixture(scope="module")
def short(chat):
    return replace(chat, data=chat.data[:81], limit=800)


def follow(text, scenario):
    return ck.run(follow_shell, scenario, shell=text)


def turns(run, step):
    return [entry.turn for entry in audit_log(run.calls) if entry.step == step]


def test_a_fenced_shell_with_both_separators_runs(short):
    run = follow(
        '```yaml\n/token.budget{\n  intent="Save"\n  token_optimization=[\n'
        '    /compress{target="redundant_sections"},\n    /monitor.usage{interval=5}\n  ]\n}\n\n```',
        short,
    )
    assert turns(run, "/monitor.usage") == list(range(5, 41, 5))
    assert ck.count_tokens(run.context) < ck.count_tokens(ck.run(ck.everything, short).context)


@pytest.mark.parametrize(
    "text, strategy, knobs",
    [
        ("/history.window{turns=4}", ck.history_window, {"turns": 4}),
        (
            "/history.summarize{every=6, tokens=150}",
            ck.summarize_history,
            {"every": 6, "summary_tokens": 150},
        ),
        ("/memory.update{turns=2}", ck.key_value_memory, {"turns": 2, "memory_tokens": 240}),
        ('/compress{target="history"}', fit_history, {"budget": 720}),
    ],
)
def test_an_operation_does_just_what_its_strategy_does(short, text, strategy, knobs):
    shell, python = follow(text, short), ck.run(strategy, short, **knobs)
    assert (shell.context, shell.tokens) == (python.context, python.tokens)


def test_a_rule_fires_exactly_when_its_condition_holds(short):
    run = follow(
        "/token.budget{allocation={history=0.5}, rules=[/history.assess{}\n"
        '/history.summarize{when="history > allocation * 0.9"}]}',
        short,
    )
    sizes = {e.turn: int(e.remark.split()[2]) for e in audit_log(run.calls) if e.step == "/history.assess"}
    assert turns(run, "/history.summarize") == [turn for turn, size in sizes.items() if size > 360] != []
    assert "allocation 400" in next(e.why for e in audit_log(run.calls) if e.step == "/history.summarize")


def test_a_nested_shell_has_a_share_of_the_window_and_its_own_allocation(short):
    run = follow(
        """/token.master{allocation={history=0.5}, parts=[
            /field.token.budget{allocation=0.5, rules=[/history.assess{}]}
            /token.budget{allocation={history=0.1}, rules=/history.assess{}}
            /history.assess{}]}""",
        short,
    )
    assert [entry.remark.split()[-2] for entry in audit_log(run.calls)[-3:]] == ["200", "80", "400"]


def test_hooks_run_in_their_own_order(short):
    hooks = [
        "initialize",
        "after_model_response",
        "before_each_turn",
        "after_user_input",
        "before_model_response",
    ]
    run = follow(
        "/token.workflow{" + "".join(f"{h}=[/history.assess{{}}]," for h in hooks[::-1]) + "}", short
    )
    for turn, absent in (1, hooks[1]), (2, hooks[0]):
        ran = [entry.why.replace(" ", "_") for entry in audit_log(run.calls) if entry.turn == turn]
        assert ran == [hook for hook in hooks if hook != absent]


def test_the_audit_adjusts_only_if_asked_and_at_the_monitors_alert(short):
    def peak(adjust):
        run = follow(f"/monitor.usage{{alert_at=0.6}}, /token.audit{{adjust_strategy={adjust}}}", short)
        assert any(entry.remark.startswith("ALERT") for entry in audit_log(run.calls))
        return max(call.tokens_in + call.tokens_unread for call in run.calls if call.task == "reply")

    assert peak("true") <= 480 and peak("false") > 800
    assert not any(entry.remark for entry in audit_log(follow("/token.audit{log=false}", short).calls))


def test_summarizing_by_ratio_shrinks_the_history_to_it(short):
    run = follow(
        '/history.assess{}, /compress.summarize{ratio=0.25, when="turn == 40"}, /history.assess{}', short
    )
    before, _, after = audit_log(run.calls)[-3:]
    size = int(before.remark.split()[2].replace(",", ""))
    assert 0.15 * size < int(after.remark.split()[2]) <= 0.25 * size


def test_a_document_is_chunked_and_filtered():
    text = (
        " ".join(f"Pallet {n} holds pots." for n in range(60)) + " The ferry leaves from Dover. Mind the gap."
    )
    ferry = ck.Scenario("ferry", text, "Where is the ferry?", [ck.Fact("Port?", "Dover", about="ferry")])
    chunked = follow('/document.chunk{size="40_tokens", overlap=8}', ferry)
    assert chunked.context == [piece.text for piece in ck.chunk(text, 40, 8)]
    filtered = follow("/document.chunk{size=40}, /filter.relevance{threshold=0.5}", ferry)
    assert filtered.survival == 1 and len(filtered.context) == 1
    assert (
        follow('/document.chunk{size=40}, /filter.relevance{threshold=0.5, query="pots"}', ferry).survival
        == 0
    )


def test_redundancy_spares_what_is_new_and_what_is_denied():
    said = ["Ship the probes.", "Ship the probes. Bring adapters.", "Do not ship the probes.", "a", "b", "c"]
    kept = drop_redundant([{"role": "user", "content": text} for text in said], "", ck.OfflineModel(), {})
    assert [message["content"] for message in kept] == [said[0], "Bring adapters.", *said[2:]]


def test_dropping_redundancy_makes_mail_shorter(meeting):
    run = follow("/compress{}", meeting)
    assert audit_log(run.calls)[0].saved > 0 and run.survival > 0.7


def test_redundancy_is_judged_afresh_once_an_old_message_changes():
    said, state = ["Ship the probes.", "a", "b", "c"], {}
    messages = [{"role": "user", "content": text} for text in said]
    drop_redundant(messages, "", ck.OfflineModel(), state)
    messages[0]["content"] = "Bring adapters."
    messages.insert(1, {"role": "user", "content": "Ship the probes."})
    assert drop_redundant(messages, "", ck.OfflineModel(), state) == messages


RULES = [
    "/compress{}",
    '/compress{target="history"}',
    '/compress{target="system"}',
    "/compress.summarize{interval=3}",
    "/filter.relevance{tokens=200}",
    "/history.summarize{turns=1}",
    "/history.window{turns=1}",
    "/memory.update{turns=1}",
    "/token.audit{adjust_strategy=true}",
]


@pytest.fixture(scope="module")
def agent():
    trip = ck.scenario("trip")
    return replace(trip, data=[*trip.data[:8], *trip.data[52:57], *trip.data[103:108]], limit=700)


@given(st.lists(st.sampled_from(RULES), min_size=1, max_size=3))
def test_any_rules_keep_tool_calls_with_their_results(agent, rules):
    for probe in follow("\n".join(rules), agent).probes:
        assert not problems(probe.context)


@pytest.mark.parametrize(
    "text, message",
    [
        ("/history.sumarize{}", "/history.sumarize cannot be executed. The nearest is /history.summarize"),
        ("/monitor.usage{intervall=5}", "no parameter 'intervall'. The nearest is interval"),
        ("/token.workflow{before_turn=[/compress{}]}", "The nearest is before_each_turn"),
        ("/token.budget{allocation={chat_history=0.4}}", "'chat_history'. The nearest is history"),
        ("/token.budget{rules=[/compress{}, 3]}", "a list of operations"),
        ("/compress{rules=[/compress{}]}", "no parameter 'rules'"),
        ('/compress{target="redundant"}', "The nearest is redundant_sections"),
        ('/compress{when="histroy > 1"}', "'histroy' is not a figure. The nearest is history"),
        ('/compress{when="history >"}', "cannot be read: at its character 10"),
        ("/monitor.usage{alert_at=90}", "alert_at=90 .* from 0 to 1"),
        ("/monitor.usage{interval=0}", "interval=0 is out of range"),
        ("/token.audit{log=1}", "true or false"),
        ("/budget.allocate{history=0.7, memory=0.7}", "add up to 1.4"),
        ("/document.chunk{}", "this is a chat"),
    ],
)
def test_what_cannot_be_executed_is_named_before_anything_runs(chat, text, message):
    model = ck.OfflineModel()
    with pytest.raises(ValueError, match=f"(?s)^At line 2, .*{message}.*At line 3, .*/nonsense"):
        follow_shell(chat.data, "", model, {}, f"/history.summarize{{}}\n{text}\n/nonsense{{}}")
    assert not model.calls


@pytest.mark.parametrize(
    "text, message",
    [("/memory.update{}", "works on a chat"), ("/document.chunk{size=9, overlap=9}", "less than")],
)
def test_mail_has_limits_of_its_own(meeting, text, message):
    with pytest.raises(ValueError, match=message):
        follow(text, meeting)


def test_the_text_box_runs_reports_errors_and_recovers(short):
    lab = shell_lab('/history.window{turns=2}\n/compress{when="turn > 99"}', short)
    first = lab.runs["follow_shell"]
    assert rule_table(first)["times fired"].tolist() == [40, 0]
    assert any("Audit log" in getattr(child, "value", "") for child in lab.body.children)
    for text, error in ("/history.window{<b>", "line 1, column 17"), ("/history.window{turns=9}", ""):
        lab.controls["shell"].value = text
        lab.runner.press().join()
        assert (
            error in lab.error.value and bool(error) == bool(lab.error.value) and "<b>" not in lab.error.value
        )
    assert lab.runs["follow_shell"].tokens > first.tokens


def test_the_text_box_says_when_a_shell_holds_nothing_to_do(short):
    lab = shell_lab("/token.master{ /field.token.budget{} }", short)
    assert any("holds no operation" in getattr(child, "value", "") for child in lab.body.children)


def test_on_mail_the_log_says_that_an_interval_does_not_apply(meeting):
    [entry] = audit_log(follow("/monitor.usage{interval=5}", meeting).calls)
    assert "no turns" in entry.why


def test_a_model_of_ones_own_waits_for_the_button(short):
    assert not shell_lab("/history.summarize{}", short, ck.OfflineModel()).runs
