import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.calls import ModelError, Reply
from ctxkit.experiments.accuracy import by_position, fee_list, position_experiment, wilson

FACTS = [
    ck.Fact("What is the fee?", "$200", "fee"),
    ck.Fact("When is the review?", "May 12", "review"),
    ck.Fact("Which gate?", "B7", "gate"),
]
TEXTS = ["The gate is B7.", "The fee is $200.", "The review is on May 12."]
TRIP = ck.Scenario("trip", TEXTS, "What is planned?", FACTS)


class Scripted(ck.Model):
    name = "scripted"

    def __init__(self, write):
        super().__init__()
        self.write = write

    def complete(self, request):
        if (text := self.write(request)) is None:
            raise ModelError("The server is down.")
        return Reply(text)


def answers(*replies):
    return Scripted(lambda request: replies[[fact.question for fact in FACTS].index(request.question)])


@pytest.fixture
def run():
    return ck.run(lambda texts, question, model: texts[1:], TRIP)


def test_shown_and_correct_are_separate(run):
    quiz = ck.quiz(run, answers("200 dollars", "On May 21.", "B7, I guess"))
    assert quiz.table[["shown", "correct"]].values.tolist() == [[True, True], [True, False], [False, True]]
    marks = {trace.name: list(zip(trace.x, trace.y, strict=True)) for trace in quiz.plot().data}
    assert marks == {"yes": [(1, 0), (1, 1), (2, 0), (3, 1)], "no": [(2, 1), (3, 0)]}


def test_a_quiz_shows_the_surviving_context_and_nothing_else(run):
    assert set(ck.quiz(run, Scripted(lambda request: "|".join(request.texts))).table.reply) == {
        "|".join(TEXTS[1:])
    }


@pytest.mark.parametrize(("name", "options"), [("chat", {}), ("fare", {"per_fact": True, "budget": 900})])
def test_a_model_that_repeats_its_context_gets_all_that_was_shown(name, options):
    run = ck.run(ck.truncate, name, **options)
    quiz = ck.quiz(run, Scripted(lambda request: "\n\n".join(request.texts)))
    assert quiz.shown == run.survival and quiz.table.correct[quiz.table.shown].all() and quiz.accuracy < 1


def test_a_failed_question_counts_neither_way_and_all_failing_raises(run):
    quiz = ck.quiz(run, answers("$200", None, "No idea."))
    assert quiz.accuracy == 0.5 and "1 more failed" in repr(quiz) and "server is down" in quiz.table.note[1]
    with pytest.raises(ModelError, match="server is down"):
        ck.quiz(run, answers(None, None, None))


def test_bad_input_is_named(run):
    with pytest.raises(TypeError, match=r"result of ck\.run"):
        ck.quiz("fare")
    with pytest.raises(TypeError, match="'gpt' is not a model"):
        ck.quiz(run, "gpt")
    with pytest.raises(ValueError, match=r"positions=9 .* from 2 to 5"):
        position_experiment(ck.OfflineModel(), lines=5, positions=9)


@pytest.mark.parametrize(
    ("summary", "fates"),
    [
        ("The fee is $20. The review is on May 21. Gate B7.", ["distorted", "distorted", "kept"]),
        ("Lunch is $20. There is a fee. The review is at 9 am.", ["summarized away"] * 3),
    ],
)
def test_a_value_that_the_model_changed_is_distorted(summary, fates):
    run = ck.run(
        lambda texts, question, model: model.summarize(texts), TRIP, Scripted(lambda request: summary)
    )
    assert run.fates.fate.tolist() == fates
    assert ("read “$200” and wrote “$20”" in run.fates.why[0]) == (fates[0] == "distorted")


def test_the_experiment_finds_a_blind_spot_where_there_is_one():
    def blind_in_the_middle(request):
        ends = [*request.texts[:3], *request.texts[-3:]]
        return next((line for line in ends if request.question[-5:-1] in line), ends[0])

    trials = position_experiment(Scripted(blind_in_the_middle), lines=9, trials=4)
    table = by_position(trials)
    assert table.line.tolist() == [1, 3, 5, 7, 9] and table.right.tolist() == [4, 4, 0, 4, 4]
    assert set(trials.taken_from[~trials.correct]) == {1}


@given(st.integers(2, 300), st.integers(0, 99))
def test_every_code_and_fee_in_a_list_is_different(lines, seed):
    assert len(set(fee_list(lines, seed).values())) == lines


@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_the_ends_of_wilsons_interval_are_where_the_score_test_rejects(counts):
    right, asked = counts
    for end in wilson(right, asked):
        assert (right / asked - end) ** 2 == pytest.approx(1.959964**2 * end * (1 - end) / asked, abs=1e-6)
