from functools import partial

import pytest

import ctxkit as ck
from ctxkit.experiments.contest import compress_all

small = partial(ck.challenge, inboxes=2, size=60, seed=1)


def overruns_at_the_end(emails, question, model):
    return [compress_all(emails, question, model), *emails]


def overruns_on_the_way(emails, question, model):
    model.summarize(emails)
    return compress_all(emails, question, model)


def widens_its_window(emails, question, model):
    model.limit = 10**6
    return emails


@pytest.mark.parametrize("strategy", [overruns_at_the_end, overruns_on_the_way, widens_its_window])
def test_a_strategy_that_overruns_the_budget_has_no_place(strategy):
    standings = small(strategy)
    assert not standings.won and standings.lead is None and "overran 2,000 tokens" in repr(standings)
    last = standings.table.iloc[-1]
    assert last.strategy == "yours" and last.survival > 0.6 and standings.table.place.isna().sum() == 1


def test_a_strategy_that_fails_is_told_why():
    assert "failed with ZeroDivisionError" in repr(small(lambda emails, question, model: 1 / 0))


def test_the_lead_is_over_the_best_rival_and_a_copy_of_it_does_not_win():
    behind = small(ck.truncate)
    survival = behind.table.set_index("strategy").survival
    assert behind.lead == pytest.approx(survival["yours"] - survival.max()) and "behind" in behind.verdict
    assert not small(compress_all).won


def test_inboxes_are_new_each_time_unless_a_seed_is_given():
    first, second = (small(ck.truncate, seed=None) for _ in range(2))
    assert not first.table.equals(second.table) and small(ck.truncate, seed=first.seed).table.equals(
        first.table
    )
