"""Planted features: one that knows better overrules the rules, and a useless one costs nothing."""

from random import Random

import pytest

import vsqa_ml
from vsqa_ml import SpatialQA
from vsqa_ml.data.task import load_task

SINGLE = ("YN", "CO")


def spoiled(stories, seed):
    """A quarter of the answers are another question's, which no rule can foresee."""
    task, random, pools = load_task(vsqa_ml.generate(stories, seed)), Random(seed), {}
    asked = [((q.q_type, q.labels), sorted(gold, key=str)) for q, gold in zip(task.questions, task.gold(), strict=True)]
    for kind, answer in asked:
        pools.setdefault(kind, []).append(answer)
    return load_task(task.filled([random.choice(pools[k]) if random.random() < 0.25 else a for k, a in asked]))


TRAIN, TEST = spoiled(75, 1), spoiled(30, 2)  # 150 questions a type
GOLD = {
    key: gold
    for task in (TRAIN, TEST)
    for key, gold in zip([(s.text, q.text) for s in task.stories for q in s.questions], task.gold(), strict=True)
}


def by_label(case):
    return {"gold": [label in GOLD[case.story, case.question] for label in case.labels]}


def as_number(case):
    """One number for the question, which says nothing until it is matched with a label."""
    return {"gold": case.labels.index(*GOLD[case.story, case.question])} if case.q_type in SINGLE else {}


def useless(case):
    random = Random(case.story + case.question)
    return {f"{n}": [random.random() for _ in case.labels] if n % 2 else random.random() for n in range(6)}


def trained(*groups):
    return SpatialQA(["evidence", *groups], conventions=(), learn_wording=False).fit(TRAIN)


@pytest.fixture(scope="module")
def usual():
    return trained()


def test_the_gold_answer_overrules_the_rules(usual):
    model = trained(by_label)
    assert usual.score(TEST) < 0.9 and model.score(TEST) >= 0.99
    assert "by_label.gold" in model.feature_importances_.index[:2]


def test_so_does_one_number_for_the_whole_question():
    scores = vsqa_ml.evaluate(TEST, trained(as_number).predict(TEST))
    assert min(scores[q_type]["accuracy"] for q_type in SINGLE) >= 0.98


def test_useless_features_change_no_answer(usual):
    assert trained(useless).predict(TEST) == usual.predict(TEST)
