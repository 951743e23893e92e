"""Results are dicts that also suit a notebook."""

import copy
import json
import pickle

import pytest

import vsqa_ml


@pytest.fixture
def one_wrong(plain_answers):
    return [["No"], *plain_answers[1:]]


def test_an_evaluation(plain, one_wrong):
    plain["data"][0]["questions"][0]["reasoning_type"] = "Converse"
    scores = vsqa_ml.evaluate(plain, one_wrong)
    assert repr(scores) == "<Evaluation: mean 75.0 (YN 0.0, FR 100.0, FB 100.0, CO 100.0) on 4 questions>"
    frame = scores.to_frame().set_index(["part", "metric"])
    assert frame.loc["all", "mean"].to_dict() == {"questions": 4, "score": 0.75, "low": 0.75, "high": 0.75}
    assert frame["score"].tolist() == [0, 1, 1, 1, 1, 1, 0.75, 0]


def test_a_comparison(plain, plain_answers, one_wrong):
    result = vsqa_ml.compare(plain, one_wrong, plain_answers)
    assert repr(result).startswith("<Comparison: a 75.0, b 100.0, p = 1.0000;")
    assert result.to_frame()["difference"].tolist() == [1, 0, 0, 0, 0, 0, 0.25]


def test_findings(plain):
    found = vsqa_ml.check(plain)
    assert repr(found).startswith("<Findings: 1 stories, 4 questions, 4 answered; 100.0% of sentences")
    values = dict(found.to_frame().to_numpy())
    assert (values["types.FR"], values["leaks"]) == (1, 0)
    assert repr(vsqa_ml.check(plain, against=plain)) == "<Findings: 1 stories, 4 questions, 0 faults>"


def test_they_stay_dicts(plain, tmp_path):
    for result in (
        vsqa_ml.evaluate(plain, plain),
        vsqa_ml.compare(plain, plain, plain),
        vsqa_ml.check(plain),
        vsqa_ml.report(plain, tmp_path / "page.html"),
    ):
        assert json.loads(json.dumps(result)) == pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result
        assert str(result) == f"{result}" == str(dict(result))
        result.clear()
        assert repr(result) == "{}"
