import copy
import json
from random import Random

import numpy as np
import pytest
from scipy.stats import permutation_test

import vsqa_ml


def yes_no(rights, size=4):
    """One story for each number, with that many of its questions answered Yes."""
    questions = [
        [{"q_type": "YN", "question": f"Câu {at}?", "answer": ["Yes" if at < right else "No"]} for at in range(size)]
        for right in rights
    ]
    return {"data": [{"story": f"Truyện {number}.", "questions": own} for number, own in enumerate(questions)]}


def test_identical_files_give_p_of_one():
    result = vsqa_ml.compare(yes_no([4] * 30), yes_no([1, 2, 3] * 10), yes_no([1, 2, 3] * 10))
    assert result["mean"] == {"a": 0.5, "b": 0.5, "difference": 0, "interval": [0, 0], "p": 1}
    assert result["FR"]["jaccard"]["p"] is None
    assert result["different_answers"] == 0


def test_the_unit_is_the_story():
    """Fifty questions won in a single story are one piece of evidence."""
    gold = yes_no([50] * 10, 50)
    result = vsqa_ml.compare(gold, yes_no([0] + [50] * 9, 50), gold)
    assert result["mean"]["difference"] == pytest.approx(0.1)
    assert result["mean"]["p"] == 1


@pytest.mark.parametrize(("stories", "tolerance"), [(10, 1e-9), (60, 0.02)])
def test_p_agrees_with_scipy(stories, tolerance):
    random = Random(stories)
    a, b = ([random.randint(least, 4) for _ in range(stories)] for least in (0, 1))
    expected = permutation_test((np.subtract(b, a),), np.sum, permutation_type="samples", random_state=0).pvalue
    result = vsqa_ml.compare(yes_no([4] * stories), yes_no(a), yes_no(b))
    assert result["YN"]["accuracy"]["p"] == pytest.approx(expected, abs=tolerance)


def test_the_interval_is_paired():
    """Stories vary widely, but B gains exactly one question in each."""
    result = vsqa_ml.compare(yes_no([4] * 40), yes_no([0, 3] * 20), yes_no([1, 4] * 20))
    assert result["mean"]["interval"] == pytest.approx([0.25, 0.25])
    assert 0 < result["mean"]["p"] < 0.001


def test_scores_are_those_of_evaluate_and_swapping_mirrors_them():
    gold = vsqa_ml.generate(20, seed=2)
    worse = copy.deepcopy(gold)
    for entry in worse["data"][:15]:
        for record in entry["questions"]:
            record["answer"] = {"FR": [0], "FB": []}.get(record["q_type"], record["answer"])
    forth, back = vsqa_ml.compare(gold, worse, gold), vsqa_ml.compare(gold, gold, worse)
    scores = vsqa_ml.evaluate(gold, worse)
    assert (forth["mean"]["a"], forth["FR"]["jaccard"]["a"]) == (scores["mean"], scores["FR"]["jaccard"])
    assert (forth["mean"]["difference"], forth["mean"]["p"]) == (-back["mean"]["difference"], back["mean"]["p"])
    assert forth["mean"]["interval"][0] < forth["mean"]["difference"] < forth["mean"]["interval"][1]
    assert forth["CO"]["accuracy"]["p"] == 1


def test_the_command(vsqa, saved):
    gold, weak = saved(yes_no([4] * 8), "gold.json"), saved(yes_no([1] * 8), "weak.json")
    assert f"{gold} has the better mean" in vsqa("compare", gold, weak, gold).stdout
    assert "could be equal" in vsqa("compare", gold, weak, weak).stdout
    assert json.loads(vsqa("compare", gold, weak, gold, "--json").stdout)["mean"]["p"] == 2 / 2**8
    refused = vsqa("compare", gold, weak, saved(yes_no([1] * 7), "short.json"))
    assert refused.exit_code == 1
    assert "7 stories against 8" in refused.output
