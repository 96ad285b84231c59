import ctxkit as ck

START = {"notes": False, "size": 10}


def test_twenty_chunks_give_the_report(lesson):
    mail, report = lesson["mail"], "\n".join(lesson["report"])
    assert (
        len(lesson["lists"]) == 20 and 2.5 < ck.count_tokens("".join(map(str, mail.data))) / mail.limit < 3.5
    )
    facts = [fact for fact in mail.facts if fact.about[0] in ("FlixNest", "SongCrate")]
    assert len(facts) == 4 and all(ck.holds(report, fact) for fact in facts)


def test_the_three_faults_are_caught(lesson):
    claims = ck.unsupported(lesson["summary"], lesson["records"])
    assert [claim[:2] for claim in claims] == [
        ("SongCrate", "$15.99"),
        ("Pixelforge", "August 9"),
        ("", "$19.50"),
    ]


def test_the_tree(lesson):
    wide, narrow = ck.levels(100_000, 20), ck.levels(100_000, 2)
    assert wide == [100_000, 5_000, 250, 13, 1]
    assert [len(ck.levels(lists, 20)) - 1 for lists in (10_000, 100_000, 2_000_000)] == [4, 4, 5]
    assert len(narrow) - 1 == 17 and round(sum(narrow) / 100_000, 2) == 2
    assert "adding 5%" in lesson.slide(2, emails=1_000_000, fan_in=20).body.children[0].value


def test_the_price_after_the_offer_is_lost_without_notes(lesson, at):
    bare, noted = at(), at(notes=True)
    assert "$389" in lesson["crisper_box"](noted) and "$389" not in lesson["crisper_box"](bare)
    assert noted.survival > bare.survival and 1 < noted.tokens / bare.tokens < 1.1


def test_chunks_past_the_window_show_in_coverage(lesson):
    lesson.labs[0].switch.value = 1
    assert not lesson.run(1, size=60).context[0].gaps
    assert "never read" in lesson.run(1, size=65).calls[-1].prompt


def test_the_llm_reduces_as_well_as_code_and_invents_no_figure(lesson):
    large, knobs = lesson["large"], {"reduce": "model", "summary_tokens": 1_000}
    code, llm = (
        ck.run(ck.map_reduce, "subscriptions", large),
        ck.run(ck.map_reduce, "subscriptions", large, **knobs),
    )
    assert llm.survival >= code.survival > 2 * ck.run(ck.map_reduce, "subscriptions", **knobs).survival
    assert llm.tokens > code.tokens and 800 < code.calls[-1].tokens_in < 1_600
    records = [r for chunk in lesson["chunks"] for r in large.extract(chunk, ck.with_notes(ck.SCHEMA))]
    assert not [claim for claim in ck.unsupported(llm.context[1], records) if not claim.value.isalpha()]


def test_the_learners_schema_drives_the_lab(lesson):
    lesson["schema"]["later"] = "The price after the promotion ends."
    lab = lesson.edited("coverage = ", "coverage = ")
    del lesson["schema"]["later"]
    assert "offline" in lab.notice.value and "later: $389" in lesson["crisper_box"](lab.runs["map_reduce"])


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=["period = 'Whether it is monthly or yearly.'", "period = 'One of: yearly, monthly'"],
        wrong=["period = 'How often'", "period = 'One of: weekly, daily.'"],
    )
    lesson.check_exercise(
        2,
        right=[
            "def rearranged(records): return list(reversed(records))",
            "def rearranged(records): return records[len(records) // 2 :] + records[: len(records) // 2]",
        ],
        wrong=["def rearranged(records): return records", "def rearranged(records): return records[:50]"],
    )


def test_cells(lesson):
    lesson.check_cells()
