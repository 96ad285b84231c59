import ctxkit as ck


def test_twenty_chunks_give_the_report(lesson):
    mail, report = lesson["mail"], "\n".join(lesson["report"])
    assert (
        len(lesson["lists"]) == 20 and 2.5 < ck.count_tokens("".join(map(str, mail.data))) / mail.limit < 3.5
    )
    facts = [fact for fact in mail.facts if fact.about[0] in ("FlixNest", "SongCrate")]
    assert len(facts) == 4 and all(ck.holds(report, fact) for fact in facts)


def test_the_promotional_rate_is_lost_without_notes(lesson):
    bare, noted = (lesson.run(1, notes=notes, size=10) for notes in (False, True))
    for detail in ("January 2", "$19.99"):
        assert detail in lesson["pixelforge"](noted) and detail not in lesson["pixelforge"](bare)
    assert noted.survival > bare.survival and 1.04 < noted.tokens / bare.tokens < 1.15


def test_chunks_past_the_window_show_in_coverage(lesson):
    assert not lesson.run(1, size=60).context[0].gaps
    assert "never read" in lesson.run(1, size=70).calls[-1].prompt


def test_code_reduces_better_and_cheaper(lesson):
    code, model = lesson.slide(2, summary_tokens=1_000).runs.values()
    assert 800 < code.calls[-1].tokens_in < 1_400
    assert model.survival < code.survival - 0.1 and model.tokens > code.tokens
    assert lesson.slide(2, summary_tokens=3_000).runs["model"].survival > code.survival - 0.05
    for end in (200, 4_000):
        lesson.slide(2, summary_tokens=end)


def test_the_three_faults_are_caught(lesson):
    claims = lesson["unsupported"](lesson["summary"], lesson["records"])
    assert [claim[:2] for claim in claims] == [
        ("SongCrate", "$15.99"),
        ("Pixelforge", "August 9"),
        ("", "$19.50"),
    ]


def test_what_the_real_map_dropped_distorted_and_invented(lesson):
    real = lesson["real"]
    run, emails = real.recorded, "".join(map(str, real.recorded.scenario.data))
    assert (len(run.scenario.data), len(run.verdicts)) == (6, 12)
    assert [fact.about[0] for fact in real.dropped] == ["ToonHarbor", "ToonHarbor", "Backstop Drive"]
    earmark, backstop, _, paywren, *_ = run.context
    assert paywren.startswith("[Paywren] price: 9.99") and "ToonHarbor" not in "".join(run.context)
    assert "renews: 2026-06-28" in backstop and "Renews: Jul 28" in emails
    assert "price: 0.00; renews: 2026-05-12" in earmark and "0.00" not in emails
    assert run.answer == "You pay for the Earmark Audio plan."


def test_the_tree(lesson):
    wide, narrow = lesson["levels"](100_000, 20), lesson["levels"](100_000, 2)
    assert wide == [100_000, 5_000, 250, 13, 1]
    assert [len(lesson["levels"](lists, 20)) - 1 for lists in (10_000, 100_000, 2_000_000)] == [4, 4, 5]
    assert len(narrow) - 1 == 17 and round(sum(narrow) / 100_000, 2) == 2
    lesson.slide(3, emails=200, fan_in=40)


def test_exercises(lesson):
    lesson.check_exercises("period = 'How often'", "def rearranged(records): return records")
