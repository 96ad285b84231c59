from itertools import pairwise

import ctxkit as ck


def test_the_history_outgrows_the_budget_and_no_request_does(lesson):
    requests = [entry["request"] for entry in lesson["log"]]
    assert ck.count_tokens(lesson["history"]) > 6_000 >= max(entry["tokens"] for entry in lesson["log"])
    assert not any(map(ck.problems, requests)) and len(lesson["questions"]) * 5 == 200
    assert 0 < sum(new[: len(old)] != old for old, new in pairwise(requests)) < len(requests) / 8


def test_with_caching_a_small_budget_costs_more(lesson):
    small, usual = (ck.run(ck.fit_history, lesson["replay"], budget=budget) for budget in (2_000, 6_000))
    assert ck.cost(small, "gpt-6-luna", caching=False) < ck.cost(usual, "gpt-6-luna", caching=False)
    assert (
        ck.cost(small, "gpt-6-luna")
        > ck.cost(usual, "gpt-6-luna")
        > 0.75 * ck.cost(lesson["whole"], "gpt-6-luna")
    )
    assert "Fitted to 2,000" in lesson.slide(1, budget=2_000).body.children[0].value


def test_sixty_tools_outweigh_the_request(lesson):
    assert len(lesson["catalogue"]) == 60
    assert ck.count_tokens(lesson["ask"], lesson["catalogue"]) > 50 * ck.count_tokens(lesson["ask"])


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def tools_for(request, k=3): return [catalogue[h.position] for h in ck.Index([t['function']['name'] for t in catalogue], 'keywords', neighbours=False).search(request, k=k)]",
            "def tools_for(request, k=3): return sorted(catalogue, key=lambda t: -sum(w in request.lower() for w in t['function']['name'].split('_')))[:k]",
        ],
        wrong=[
            "def tools_for(request, k=3): return catalogue[:k]",
            "def tools_for(request, k=3): return catalogue",
        ],
    )
    lesson.check_exercise(
        2,
        right=[
            "def cuts(r): return len([n for n in range(1, len(r)) if r[n][: len(r[n - 1])] != r[n - 1]])",
            "def cuts(r): return sum(len(b) < len(a) or any(x != y for x, y in zip(a, b)) for a, b in pairwise(r))",
        ],
        wrong=[
            "def cuts(r): return sum(len(b) <= len(a) for a, b in pairwise(r))",
            "def cuts(r): return sum(a[0] != b[0] for a, b in pairwise(r))",
        ],
    )
    lesson.check_exercise(3, right=["tight = 300", "tight = 400"], wrong=["tight = 6_000", "tight = 100"])


def test_cells(lesson):
    lesson.check_cells()
