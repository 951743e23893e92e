import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, jaccard_score

from vsqa_ml.data.task import Question
from vsqa_ml.evaluation.metrics import agreement, final_scores, most_frequent, scores_of
from vsqa_ml.evaluation.resampling import scores_with_intervals
from vsqa_ml.evaluation.tables import score_table

YN, FR, CO = (Question(q_type, "?") for q_type in ("YN", "FR", "CO"))
FB = Question("FB", "?", ("A", "B"))
quick = settings(derandomize=True, deadline=None, max_examples=40)
label_sets = st.frozensets(st.integers(0, 7), max_size=4)
answer_pairs = st.lists(st.tuples(label_sets, label_sets), min_size=1, max_size=12)


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ({2, 5}, [2], (0, 0.5)),
        ({2, 5}, [5, 2, 2], (1, 1)),
        ({2, 5}, [5, 6], (0, 1 / 3)),
        (set(), [], (1, 1)),
        (set(), ["A"], (0, 0)),
        (set(), None, (0, 0)),
    ],
)
def test_answers_are_compared_as_sets(gold, predicted, expected):
    assert agreement(frozenset(gold), predicted) == expected


@quick
@given(answer_pairs)
def test_set_metrics_agree_with_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    rows = [[[int(label in answer) for label in range(8)] for answer in side] for side in (gold, predicted)]
    scores = scores_of([FR] * len(pairs), gold, predicted)["FR"]
    assert scores["exact_match"] == pytest.approx(accuracy_score(*rows))
    assert scores["jaccard"] == pytest.approx(jaccard_score(*rows, average="samples", zero_division=1))


@quick
@given(answer_pairs)
def test_scores_are_bounded_symmetric_and_blind_to_order(pairs):
    gold, predicted = zip(*pairs, strict=True)
    questions = [FR] * len(pairs)
    scores = scores_of(questions, gold, predicted)
    assert 0 <= scores["FR"]["exact_match"] <= scores["FR"]["jaccard"] <= 1
    assert scores == scores_of(questions, predicted[::-1], gold[::-1])
    assert scores_of(questions, gold, gold)["mean"] == 1


def scored(*rows):
    questions, gold, predicted = zip(*rows, strict=True)
    return scores_of(questions, list(map(frozenset, gold)), predicted)


def test_the_mean_weighs_types_equally_and_skips_absent_ones():
    scores = scored(*[(YN, ["Yes"], ["Yes"])] * 3, (FR, [2, 5], [2]))
    assert (scores["mean"], scores["CO"]) == (0.5, {"accuracy": None, "questions": 0})


def test_final_scores_weigh_datasets_equally():
    human = scored((FR, [2, 5], [2]), (CO, [0], [0]))
    auto = scored(*[(FR, [1], [1])] * 9)
    final = final_scores(human, auto)
    assert final["FR"] == {"exact_match": 0.5, "jaccard": 0.75, "questions": 10}
    assert final["CO"]["accuracy"] is None


def test_the_most_frequent_answer_keeps_to_the_candidates():
    gold = list(map(frozenset, (["No"], ["Yes"], ["No"], ["A", "C"])))
    assert most_frequent([YN, YN, YN, FB], gold, [YN, FB]) == [["No"], ["A"]]


def test_intervals_resample_whole_stories():
    gold, predicted = [frozenset({0})] * 400, [[0]] * 200 + [[1]] * 200
    apart = scores_with_intervals([CO] * 400, range(400), gold, predicted)["intervals"]
    together = scores_with_intervals([CO] * 400, [0] * 200 + [1] * 200, gold, predicted)["intervals"]
    assert apart["mean"] == pytest.approx([0.451, 0.549], abs=0.012)  # 0.5 ± 1.96 · sqrt(0.25 / 400)
    assert (together["mean"], together["YN"]) == ([0, 1], {"accuracy": None})


def test_a_table_shows_percentages_and_dashes():
    row = score_table({"Ours": scored((FR, [2, 5], [2]))}).splitlines()[1]
    assert row.split() == ["Ours", "-", "0.0", "50.0", "-", "-", "-", "0.0"]
