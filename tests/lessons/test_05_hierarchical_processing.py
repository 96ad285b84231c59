import re

import ctxkit as ck
from ctxkit import samples

START = {"threshold": 0.25, "size": 10}


def marks(lesson, run):
    """Recall and precision, as the lab prints them."""
    return tuple(map(int, re.findall(r"(\d+)%", lesson["marks"](run))))


def test_a_deep_dive_costs_several_times_its_email_and_odd_mail_scores_nothing(lesson):
    deep_dive = lesson["model"].calls[0]
    assert deep_dive.tokens_in + deep_dive.tokens_out > 3 * ck.count_tokens(lesson["offer"].text)
    offer, odd = ck.OfflineModel().classify([lesson["offer"], lesson["odd"]], ck.CATEGORY)
    assert offer > 0.5 and odd == 0 and lesson["odd"].id in lesson["relevant"]


def test_the_threshold_trades_recall_for_precision_and_cost(lesson, at):
    low, high = at(threshold=0.05), at(threshold=0.9)
    assert marks(lesson, low)[0] > marks(lesson, high)[0] and marks(lesson, low)[1] < marks(lesson, high)[1]
    assert low.tokens > high.tokens


def test_only_the_llm_has_a_threshold_with_no_mistake(lesson, at):
    if "recorded" in at().model:
        assert marks(lesson, at()) == marks(lesson, at(threshold=0.5)) == (100, 100)
    else:
        assert 72 < marks(lesson, at())[1] < 78 and marks(lesson, at(threshold=0.9))[0] < 10
        assert marks(lesson, at(threshold=0.05))[0] < 100


def test_larger_batches_save_a_little_and_lose_nothing(at):
    assert 0.9 < at(size=40).tokens / at().tokens < 1 and at(size=40).survival == at().survival


def test_the_coarse_pass_is_nearly_half_and_the_report_has_every_service(lesson):
    assert 0.44 < lesson["spent"]["coarse pass"] / lesson["run"].tokens < 0.5
    dives = sum(call.step == "deep dive" for call in lesson["run"].calls)
    all_dives = 500 * lesson["spent"]["deep dive"] / dives
    assert round(all_dives, -4) == 170_000 and 0.2 < 1 - lesson["run"].tokens / all_dives < 0.3
    report = "\n".join(lesson["report"])
    assert all(f"[{service.name}]" in report for service in samples.truth().subscriptions)
    assert all(f"advice: {advice}" in report for advice in ("keep", "cancel", "downgrade"))


def test_the_lab_runs_the_cell(lesson):
    assert lesson.edited("[coverage, *lines]", "[coverage, *lines[:1]]").runs["hierarchical"].survival < 0.2


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def recall_and_precision(p, r): return [len(p & r) / len(r), len(p & r) / len(p)]",
            "def recall_and_precision(p, r): return 1 - len(r - p) / len(r), 1 - len(p - r) / len(p)",
        ],
        wrong=[
            "def recall_and_precision(p, r): return len(p & r) / len(p), len(p & r) / len(r)",
            "def recall_and_precision(p, r): return len(p) / len(r), len(r) / len(p)",
        ],
    )
    lesson.check_exercise(
        2,
        right=["narrow = 'Subscription'", "narrow = 'An email about a subscription'"],
        wrong=["narrow = ck.CATEGORY", "narrow = 'Holidays'"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def worth_a_look(email): return 'larkfield' not in email.sender",
            "def worth_a_look(email): return not email.subject.startswith('Re:') and 'larkfield' not in email.sender",
        ],
        wrong=["def worth_a_look(email): return '$' in email.text", "def worth_a_look(email): return True"],
    )


def test_cells(lesson):
    lesson.check_cells()
