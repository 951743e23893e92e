import copy

import pytest

from vsqa_ml import InputError, VsqaWarning, evaluate


def questions(document):
    return document["data"][0]["questions"]


def answered(document, *answers):
    document = copy.deepcopy(document)
    for record, answer in zip(questions(document), answers, strict=True):
        record["answer"] = answer
    return document


def test_scores_are_the_official_ones(plain):
    scores = evaluate(plain, answered(plain, ["Yes"], [1, 5], ["A", "B"], [3]))
    assert scores["YN"] == {"accuracy": 1, "questions": 1}
    assert scores["FR"] == scores["FB"] == {"exact_match": 0, "jaccard": 0.5, "questions": 1}
    assert (scores["CO"]["accuracy"], scores["mean"], scores["missing"]) == (0, 0.25, 0)


def test_predictions_may_be_spelled_another_way(plain):
    predictions = answered(plain, "YES", ["1"], ["b "], 1)
    predictions["data"][0]["story"] = " ".join(plain["data"][0]["story"])
    questions(predictions)[2].update(q_type="fb", candidate_answers=["b", "a"])
    assert evaluate(plain, predictions)["mean"] == 1


def test_a_missing_answer_is_wrong_even_where_gold_is_empty(plain):
    gold = answered(plain, ["Yes"], [1], [], [1])
    with pytest.warns(VsqaWarning, match="2 answers are missing and count as wrong, first at .*story 1, question 2"):
        scores = evaluate(gold, answered(plain, ["Yes"], [], None, [1]))
    assert (scores["mean"], scores["FB"]["jaccard"], scores["missing"]) == (0.5, 0, 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document: document["data"].clear(), "0 stories against 1"),
        (lambda document: document["data"][0]["story"].pop(), "story 1: .*the story's text differs"),
        (lambda document: questions(document).pop(), "story 1: .*3 questions against 4"),
        (lambda document: questions(document).reverse(), "story 1, question 1: does not correspond"),
        (lambda document: questions(document)[2]["candidate_answers"].append("C"), "question 3: .*candidate answers"),
        (lambda document: questions(document)[3]["candidate_answers"].reverse(), "question 4: .*candidate answers"),
        (lambda document: questions(document)[1].update(answer=[9]), "question 2: the label 9"),
    ],
)
def test_predictions_for_other_questions_are_refused(plain, saved, change, cause):
    gold = saved(plain, "gold.json")
    change(plain)
    with pytest.raises(InputError, match=rf"pred\.json: .*{cause}"):
        evaluate(gold, saved(plain, "pred.json"))


@pytest.mark.parametrize("answers", [(None,) * 4, ([],) * 4, (["Yes"], None, ["B"], [1])])
def test_swapped_arguments_are_suspected(plain, answers):
    with pytest.raises(InputError, match="are the arguments swapped"):
        evaluate(answered(plain, *answers), plain)


def test_reasoning_types_are_merged_however_they_are_written(plain):
    for record, written in zip(questions(plain), (["Converse ", "edge"], " converse,Edge, edge", "", 3), strict=True):
        record["reasoning_type"] = written
    half = {"exact_match": 0.5, "questions": 2}
    assert evaluate(plain, answered(plain, ["No"], [1], [], [1]))["reasoning_types"] == {"Converse": half, "edge": half}


@pytest.mark.parametrize(
    ("written", "counts"),
    [
        (["Transitvity", "Transitivity", "transitivity", "Transitivty"], {"Transitivity": 4}),
        (["Lists/Sets", "lists/set", "Negation", "Negation Lists/Sets"], {"Lists/Sets": 3, "Negation": 2}),
        (["symmetry", "asymmetry", "reasoning A", "reasoning B"], None),
        (["transitivity 2", "transitivity 3", "converse", "inverse"], None),
    ],
)
def test_a_misspelt_reasoning_type_joins_the_right_one_and_others_stay_apart(plain, written, counts):
    for record, name in zip(questions(plain), written, strict=True):
        record["reasoning_type"] = name
    found = evaluate(plain, plain)["reasoning_types"]
    assert {name: row["questions"] for name, row in found.items()} == (counts or dict.fromkeys(written, 1))
