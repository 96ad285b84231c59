import ctxkit as ck
from ctxkit.shells.interpreter import audit_log


def edited(lesson, number, text):
    lab = lesson.slide(number, shell=text)
    lab.refresh()
    assert not lab.error.value
    return lab.runs["follow_shell"]


def fired(run, step):
    return [entry for entry in audit_log(run.calls) if entry.step == step]


def test_a_pasted_shell_only_adds_tokens_and_an_interpreted_one_equals_the_python(lesson):
    assert ck.count_tokens(lesson["pasted"].context) > ck.count_tokens(lesson["nothing"].context)
    text, python = lesson["as_text"], lesson["as_python"]
    assert (text.context, text.tokens) == (python.context, python.tokens)


def test_dropping_redundancy_is_not_enough_and_the_audit_is(lesson):
    run = edited(lesson, 1, lesson["first"])
    size = ck.count_tokens(run.context)
    assert 0.85 < size / ck.count_tokens(lesson["nothing"].context) < 0.95 and round(size / run.limit) == 5
    assert len(fired(run, "/compress")) == 200 and fired(run, "/monitor.usage")[-1].remark.startswith("ALERT")
    assert "ALERT" not in lesson.labs[0].body.children[0].value  # the log has it, and not the headline

    audit = "0.9}\n/token.audit{log=true, adjust_strategy=true}"
    audited = edited(lesson, 1, lesson["first"].replace("0.9}", audit))
    assert not any(call.unread for call in audited.calls)
    assert audited.survival > run.survival and audited.tokens < run.tokens


def test_room_for_memory_beats_room_for_history_and_keys_beat_a_summary(lesson):
    text = lesson["budget"]
    run = edited(lesson, 2, text)
    swapped = edited(lesson, 2, text.replace("memory=0.6, history=0.2", "memory=0.2, history=0.6"))
    assert swapped.survival < run.survival
    assert len(fired(swapped, "/history.summarize")) < len(fired(run, "/history.summarize"))
    assert edited(lesson, 2, text.replace("/history.summarize", "/memory.update")).survival > run.survival


def test_the_nested_budget_stays_within_its_share(lesson):
    run = lesson["layers"]
    assert max(call.tokens_in for call in run.calls if call.task == "reply") <= 0.8 * run.limit


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "policy = '/memory.update{tokens=1100, turns=1}'",
            "policy = '/token.budget{rules=[/memory.update{tokens=1000, turns=3}]}'",
        ],
        wrong=["policy = '/history.window{turns=10}'", "policy = '/memory.update{tokens=1500, turns=20}'"],
    )
    lesson.check_exercise(
        2,
        right=[
            "broken = '/history.summarize{every=500}'",
            "broken = '/history.summarize{when=\"history > 99999\"}'",
        ],
        wrong=["broken = '/history.summarize{every=20}'", "broken = '/monitor.usage{}'"],
    )


def test_cells(lesson):
    lesson.check_cells()


def test_the_lab_runs_the_learners_interpreter(lesson):
    deaf = lesson.edited("in due:", "in due[1:]:").runs["follow_shell"]
    assert fired(deaf, "/monitor.usage") and not fired(deaf, "/compress")
