from collections import Counter

from ctxkit.views.summary_tree import tree

import ctxkit as ck
from ctxkit.strategies.windows import fact_check


def links(run):
    """Each link's distance, and whether one call read it together."""
    at = run.scenario.positions
    found = [v for v in run.verdicts if v.fact.parts]
    return sorted((at[v.fact.sources[-1]] - at[v.fact.sources[0]], v.together) for v in found)


def together(run):
    return [distance for distance, met in links(run) if met]


def fate(run, fact):
    return next(verdict.fate for verdict in run.verdicts if verdict.fact == fact)


def test_overlap_brings_near_links_together_and_changes_few_facts(lesson):
    assert lesson["dates"].sources == ("meeting-3", "meeting-5")
    half, none = lesson.run(1, size=4, overlap=2), lesson.run(1, size=4, overlap=0)
    distances = [distance for distance, _ in links(half)]
    assert (len(distances), distances[0], distances[-1]) == (8, 1, 14)
    assert together(half) == [d for d in distances if d <= 2]
    assert [v.together for v in half.verdicts if v.fact.sources == ("meeting-10", "meeting-13")] == [False]
    assert (len(together(half)), len(together(none))) == (4, 1)
    assert none.tokens < half.tokens * 2 / 3 and abs(half.survival - none.survival) < 0.15
    whole = ck.run(ck.everything, lesson["meeting"])
    assert whole.survival == 1 and 0.2 < whole.tokens / half.tokens < 0.3


def test_all_links_take_a_window_of_15_which_keeps_fewer_facts(lesson):
    assert len(together(lesson.run(1, size=14, overlap=13))) == 7
    wide = lesson.run(1, size=15, overlap=14)
    assert len(together(wide)) == 8 and wide.survival < lesson.run(1, size=4, overlap=2).survival


def test_what_the_real_notes_invented_dropped_and_cut_off(lesson):
    real = lesson["real"]
    run = real.recorded
    first, second, third, synthesis, answer = run.calls
    assert (len(run.scenario.data), run.knobs["size"], run.knobs["overlap"]) == (10, 4, 1)
    assert all("between May 12 and 14" in call.reply for call in (first, synthesis, answer))
    assert "may 12" in first.prompt and "14" not in first.prompt
    assert "both suggestions are out" in third.prompt and "Chicago" not in third.reply
    assert "May 14" in second.prompt and "May 14" not in second.reply and second.reply in second.prompt
    assert len(run.verdicts) == 5 and len(real.dropped) == 4
    assert {"May 27", "condensation"} < {fact.answer for fact in real.dropped}
    assert "room at Alder Street Library" in third.reply and synthesis.reply.endswith("room at")
    assert "cut off" in synthesis.note


def test_the_project_link_meets_only_through_long_notes(lesson):
    brief, full = lesson["brief"], lesson["full"]
    assert ck.run(ck.everything, lesson["project"]).calls[-1].unread
    assert brief.verdicts[0].fact.sources == ("project-1", "project-15", "project-30")
    assert (brief.verdicts[0].fate, brief.verdicts[0].call) == ("summarized away", 0)
    assert full.verdicts[0].fate == "kept" and not full.verdicts[0].together and full.tokens > brief.tokens


def test_the_tree_is_sentences_tens_and_groups_of_groups(lesson):
    budget = lesson["budget"]
    assert [len(nodes) for nodes in tree(lesson["top"]).values()] == [300, 300, 30, 3, 1]
    assert len(ck.windows(budget.data, 4, 2)) == 149 and len(budget.facts) == 40
    assert 18_000 < sum(ck.count_tokens(str(email)) for email in budget.data) < 22_000


def test_the_ceiling_is_stale_at_any_length_and_length_matters_more_than_depth(lesson):
    top, ceiling = lesson["top"], lesson["ceiling"]
    assert (ceiling.old, ceiling.answer) == (("$640,000", "$598,000"), "$612,000")
    assert lesson.labs[1].settings["fact"] == ceiling.question
    assert fate(top, ceiling) == "stale" and top.calls[top.verdicts[0].call].step == "sentence"
    long = ck.run(ck.progressive_summary, top.scenario, summary_tokens=1_500)
    deep = ck.run(ck.progressive_summary, top.scenario, group=2)
    assert fate(long, ceiling) != "kept" and long.survival > top.survival + 0.15
    assert abs(deep.survival - top.survival) < 0.08 and 1.7 < deep.tokens / top.tokens < 2.3
    assert len(tree(deep)) - 2 == 3 * (len(tree(top)) - 2)


def test_the_tree_lab_works_for_other_facts_and_at_both_ends(lesson):
    for question in list(lesson["facts"])[::-3]:
        lesson.slide(2, fact=question)
    for group, tokens in (2, 100), (2, 1_500), (30, 1_500), (30, 100):
        lesson.slide(2, group=group, summary_tokens=tokens)


def test_the_tree_is_dearest_keeps_fewest_and_is_a_tenth_the_size(lesson):
    top = lesson["top"]
    for other in lesson["newest"], lesson["flat"]:
        assert top.tokens > other.tokens and top.survival < other.survival
        assert 8 < sum(ck.count_tokens(str(t)) for t in other.context) / ck.count_tokens(top.context[0]) < 13


def test_a_fact_check_recovers_the_campaign_with_its_history(lesson):
    campaign = lesson["campaign"]
    assert "campaign" not in lesson["top"].context[0]
    found = fact_check(lesson["budget"].data, campaign.question, ck.OfflineModel(), k=3)
    shown = " ".join(email.body for email in found)
    assert campaign.answer in shown and any(old in shown for old in campaign.old)


def test_originals_bring_facts_back_and_revised_ones_need_the_most(lesson):
    one, five, ten = (lesson.run(3, k=k) for k in (1, 5, 10))
    assert 0.5 < one.survival < five.survival and five.survival > 0.8
    kept = Counter(bool(v.fact.old) for v in one.verdicts if v.fate == "kept")
    assert kept[True] / 10 < kept[False] / 30 and any(v.fate == "stale" for v in one.verdicts)
    assert (fate(five, lesson["ceiling"]), fate(ten, lesson["ceiling"])) == ("stale", "kept")
    assert any(v.fate != "kept" for v in five.verdicts if v.fact.parts)
    assert ck.run(fact_check, five.scenario, per_fact=True, k=5).survival > five.survival - 0.03


def test_the_newest_matches_do_worse_over_all_questions(lesson):
    names = dict(lesson.names)
    exec(lesson.text(-1).split("```python")[1].split("```")[0], names)
    newest, best = (ck.run(s, "budget", per_fact=True) for s in (names["newest_matches"], fact_check))
    assert newest.survival < best.survival


def test_exercises(lesson):
    lesson.check_exercises(
        "def meet(first, last, size, overlap): return last - first <= overlap",
        "starved = {'group': 2}",
        "newest_matches = lambda emails, question, model, k: fact_check(emails, question, model, k)",
    )
