import ctxkit as ck

START = {"size": 4, "overlap": 2}


def links(run):
    """Each link's distance, and whether one call read it together."""
    at = run.scenario.positions
    return sorted(
        (at[v.fact.sources[-1]] - at[v.fact.sources[0]], v.together) for v in run.verdicts if v.fact.parts
    )


def together(run):
    return [distance for distance, met in links(run) if met]


def test_overlap_brings_near_links_together_and_changes_few_facts(at):
    half, none = at(), at(overlap=0)
    distances = [distance for distance, _ in links(half)]
    assert (len(distances), distances[0], distances[-1]) == (8, 1, 14)
    assert together(half) == [d for d in distances if d <= 2]
    assert [v.together for v in half.verdicts if v.fact.sources == ("meeting-10", "meeting-13")] == [False]
    assert (len(together(half)), len(together(none))) == (4, 1)
    assert none.tokens < half.tokens * 2 / 3 and abs(half.survival - none.survival) < 0.1


def test_a_window_of_16_reads_seven_links_and_keeps_fewer_facts(at):
    assert len(together(at(size=16))) == 7 and at(size=16).survival < at().survival


def test_with_no_overlap_the_call_that_reads_marcus_never_hears_of_may_12(lesson):
    run = ck.run(ck.sliding_window, "meeting", lesson["large"], overlap=0)
    assert "Yakima" in run.calls[1].prompt and "may 12" not in run.calls[1].prompt.lower()
    assert "the one day I'm in Yakima" in run.calls[1].prompt


def test_the_project_link_meets_only_through_long_notes(lesson):
    brief, full = lesson["brief"], lesson["full"]
    assert brief.verdicts[0].fact.sources == ("project-1", "project-15", "project-30")
    assert (brief.verdicts[0].fate, brief.verdicts[0].part.sources) == ("summarized away", ("project-15",))
    assert full.verdicts[0].fate == "kept" and not full.verdicts[0].together and full.tokens > brief.tokens


def test_length_matters_more_than_depth_and_old_figures_climb(lesson):
    top, deep = (lesson.run(2, group=group, summary_tokens=350) for group in (10, 2))
    long = lesson.run(2, group=10, summary_tokens=1_500)
    assert long.survival > top.survival + 0.15 and any(v.fate == "stale" for v in long.verdicts)
    assert abs(deep.survival - top.survival) < 0.08 and 1.7 < deep.tokens / top.tokens < 2.3
    assert "campaign" not in top.context[0]


def test_a_fact_check_recovers_the_campaign_with_its_history(lesson):
    campaign = lesson["campaign"]
    shown = " ".join(map(str, ck.fact_check(lesson["budget"].data, campaign.question, lesson["offline"])))
    assert campaign.answer in shown and any(old in shown for old in campaign.old)
    assert 0.5 < lesson["recovered"][1] < 0.8 < lesson["recovered"][5]


def test_the_newest_matches_do_worse_over_all_questions(lesson):
    names = dict(lesson.names)
    exec(lesson.text(-1).split("```python")[1].split("```")[0], names)
    newest, best = (ck.run(s, "budget", per_fact=True) for s in (names["newest_matches"], ck.fact_check))
    assert newest.survival < best.survival


def test_the_lab_runs_the_cell(lesson):
    assert len(lesson.edited("size, overlap)", "12)").runs["sliding_window"].written) == 4


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def meet(first, last, size, overlap): return any(s <= first and last < s + size for s in range(1, last + 1, size - overlap))",
            "def meet(first, last, size, overlap): return (first - 1) // (size - overlap) * (size - overlap) + size >= last",
        ],
        wrong=[
            "def meet(first, last, size, overlap): return last - first <= overlap",
            "def meet(first, last, size, overlap): return last - first < size",
        ],
    )
    lesson.check_exercise(
        2,
        right=[
            "starved = {'sentence_tokens': 20, 'summary_tokens': 1_500}",
            "starved = {'sentence_tokens': 10}",
        ],
        wrong=["starved = {'group': 2}", "starved = {'sentence_tokens': 20, 'summary_tokens': 100}"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def newest_matches(emails, question, model, k=3): return ck.fact_check(emails, question, model, 10)[-k:]",
            "def newest_matches(emails, question, model, k=3): return sorted(ck.retrieve(emails, question, model, 10, 'keywords'), key=lambda e: e.date)[-k:]",
        ],
        wrong=[
            "newest_matches = lambda emails, question, model, k: ck.fact_check(emails, question, model, k)",
            "def newest_matches(emails, question, model, k=3): return ck.fact_check(emails, question, model, 10)[::-1][:k]",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
