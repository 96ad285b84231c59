from collections import Counter

import ctxkit as ck
from ctxkit.strategies.subscriptions import DEAR


def test_a_deep_dive_costs_several_times_its_email_and_odd_mail_scores_nothing(lesson):
    deep_dive = lesson["model"].calls[0]
    assert deep_dive.tokens_in + deep_dive.tokens_out > 3 * ck.count_tokens(lesson["offer"].text)
    offer, odd = ck.OfflineModel().classify([lesson["offer"], lesson["odd"]], lesson["CATEGORY"])
    assert offer > 0.5 and odd == 0 and lesson["odd"].id in lesson["truth"]().subscription_ids
    assert ck.run(ck.everything, lesson["inbox"]).survival < 0.5


def test_the_threshold_trades_recall_for_precision_and_cost(lesson):
    table = lesson["table"].set_index("threshold")
    for rising in (-table.recall, table.precision[::2], -table["deep dive"]):
        assert rising.is_monotonic_increasing
    assert table.precision[0] == 0.4 and 0.95 < table.recall[0.25] <= table.recall[0.05] < 1
    assert 0.75 < (lesson["coarse"] + lesson["deep"]) / table["deep dive"][0] < 1


def test_whole_services_drop_out(lesson):
    assert " 0 of " in lesson["two_passes"](0.25)[0] and " 0 of " not in lesson["two_passes"](0.5)[0]
    for end in (0, 0.9):
        lesson.slide(1, threshold=end)


def test_the_report_has_each_advice_and_some_colleagues(lesson):
    report = "\n".join(lesson["report"])
    assert all(f"advice: {advice}" in report for advice in ("keep", "cancel", "downgrade"))
    colleagues = {e.sender.partition(" <")[0] for e in lesson["inbox"].data if "@larkfield" in e.sender}
    assert {name for name in colleagues if f"[{name}]" in report} == {"Priya Raman", "Hana Sato"}
    assert DEAR == 15


def test_where_facts_are_lost_and_what_batching_saves(lesson):
    def losses(run):
        return Counter(run.calls[v.call].step for v in run.verdicts if v.call is not None)

    low, high = (losses(lesson.run(2, threshold=threshold, size=10)) for threshold in (0.05, 0.9))
    assert low["coarse pass"] < low.total() / 2 < 5 and high["coarse pass"] > 0.85 * high.total()
    one, ten, forty = (lesson.run(2, threshold=0.25, size=size) for size in (1, 10, 40))
    assert one.tokens - ten.tokens > 5 * (ten.tokens - forty.tokens) and one.survival == forty.survival


def test_every_setting_costs_more_than_one_prompt_seven_windows_long(lesson):
    whole = ck.run(ck.everything, lesson["inbox"], limit=100_000).tokens
    assert round(whole / lesson["inbox"].limit) == 7 and lesson.run(2, threshold=0.9, size=40).tokens > whole


def test_exercises(lesson):
    assert lesson["table"].set_index("threshold").recall[0.25] < 197 / 200
    lesson.check_exercises(
        "def recall_and_precision(p, r): return len(p & r) / len(p), len(p & r) / len(r)",
        "narrow = CATEGORY",
        "def worth_a_look(email): return '$' in email.text",
    )
