"""Training on awkward data, and the model's Python interface."""

import builtins
import copy
import unicodedata

import numpy as np
import pytest
from sklearn.base import clone

import vsqa_ml
from vsqa_ml import InputError, ModelError, SpatialQA, VsqaError, VsqaWarning
from vsqa_ml.data.task import load_task


def keeping(document, wanted, stories=8):
    data = [{**entry, "questions": list(filter(wanted, entry["questions"]))} for entry in document["data"][:stories]]
    return {"data": data}


def assert_legal(document, answers):
    for question, answer in zip(load_task(document).questions, answers, strict=True):
        assert set(answer) <= set(question.labels)
        if question.q_type == "FR":
            assert answer and not {0, 1} <= set(answer) and not {2, 3} <= set(answer)
            assert 7 not in answer or answer == [7]
        elif question.q_type != "FB":
            assert len(answer) == 1


def test_a_small_model_answers_unseen_stories(spatial_model, plain, plain_answers):
    assert spatial_model.predict(plain) == plain_answers
    assert spatial_model.score(vsqa_ml.generate(20, seed=6)) > 0.9


@pytest.mark.parametrize(
    ("wanted", "stories"),
    [
        (lambda record: True, 4),
        (lambda record: record["q_id"] == 0, 1),
        (lambda record: record["q_type"] != "FR", 8),
        (lambda record: record["q_type"] == "FB", 8),
        (lambda record: record["answer"] not in (["Yes"], [1]), 8),
        (lambda record: record["answer"] == ["No"], 8),
    ],
    ids=["32 questions", "one question", "no FR", "only FB", "labels missing", "one label"],
)
def test_scant_data_still_trains_a_model_that_follows_the_rules(generated, plain, plain_answers, wanted, stories):
    assert SpatialQA().fit(keeping(generated, wanted, stories)).predict(plain) == plain_answers


@pytest.mark.parametrize("group", ["lexical", "keywords", "tfidf", "relations", "evidence"])
def test_each_group_alone_trains_on_one_story(plain, generated, group):
    assert_legal(generated, SpatialQA([group]).fit(plain).predict(generated))


def test_trees_learn_a_perfect_feature_from_a_few_questions(generated):
    def parity(case):
        odd = len(case.question) % 2
        return {'odd, as in [1]: "yes"': [odd, 1 - odd, 0]}  # LightGBM would refuse this name

    document = keeping(generated, lambda record: record["q_type"] == "YN", stories=30)
    task = load_task(document)
    labels = [["Yes" if len(question.text) % 2 else "No"] for question in task.questions]
    assert SpatialQA([parity]).fit(task.filled(labels)).predict(document) == labels


def test_gold_that_contradicts_itself_is_accepted(generated):
    document = keeping(generated, lambda record: True)
    for entry in document["data"]:
        entry["questions"][0]["answer"], entry["questions"][2]["answer"] = ["Yes", "No"], [0, 1, 7]
    assert_legal(document, SpatialQA().fit(document).predict(document))


def test_several_files_are_pooled_and_each_is_on_the_card(plain, generated, saved):
    card = SpatialQA(["keywords"], seed=np.int64(3)).fit([saved(plain, "a.json"), generated]).card_
    assert [(data["name"], data["questions"]) for data in card["data"]] == [("a.json", 4), ("document", 240)]
    assert (card["questions"], card["seed"]) == (dict.fromkeys(["YN", "FR", "FB", "CO"], 61), 3)


@pytest.mark.parametrize("document", [[], {"data": []}, {"data": [{"story": "Có khối A.", "questions": []}]}])
def test_training_needs_questions(document):
    with pytest.raises(InputError, match="has no questions to train on"):
        SpatialQA().fit(document)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"features": ["words"]}, "unknown group 'words'"),
        ({"conventions": ["odd"]}, "unknown convention 'odd'"),
        ({"lexicon": ["mé tả"]}, "line 1"),
    ],
)
def test_a_wrong_parameter_is_named(plain, parameters, cause):
    with pytest.raises(InputError, match=cause):
        SpatialQA(**parameters).fit(plain)


def test_a_lightgbm_without_openmp_gives_the_install_hint(plain, surface_model, monkeypatch):
    real_import = builtins.__import__

    def without_openmp(name, *arguments, **options):
        if name == "lightgbm":
            raise OSError("libgomp.so.1: cannot open shared object file")
        return real_import(name, *arguments, **options)

    monkeypatch.setattr(builtins, "__import__", without_openmp)
    for use in (SpatialQA().fit, copy.deepcopy(surface_model).predict):
        with pytest.raises(VsqaError, match="apt install libgomp1.*brew install libomp"):
            use(plain)


def test_a_clone_is_untrained_and_trains_to_the_same_bytes(spatial_model, generated):
    twin = clone(spatial_model)
    with pytest.raises(ModelError, match="not trained"):
        twin.predict(generated)
    assert twin.fit(generated).__getstate__() == spatial_model.__getstate__()


def test_no_dk_changes_only_yn_answers_that_were_dk(spatial_model, generated):
    pairs = list(zip(spatial_model.predict(generated), spatial_model.predict(generated, no_dk=True), strict=True))
    assert any(free == ["DK"] for free, _ in pairs)
    assert all(forced in (["Yes"], ["No"]) if free == ["DK"] else forced == free for free, forced in pairs)


def test_untidy_text_gives_the_same_probabilities(surface_model, generated):
    def untidy(text):
        return unicodedata.normalize("NFD", text).replace(" ", "\u00a0\u200b ")

    expected = surface_model.predict_proba(generated)
    for entry in generated["data"]:
        entry["story"] = [untidy(sentence) + "." for sentence in entry["story"][0].removesuffix(".").split(". ")]
        for record in entry["questions"]:
            record["question"] = untidy(record["question"])
    assert surface_model.predict_proba(generated) == expected


def test_foreign_text_gets_a_warning_and_legal_answers(spatial_model, plain):
    plain["data"][0]["story"] = "Block A has a red circle above a yellow square."
    with pytest.warns(VsqaWarning, match="story 1: not Vietnamese"):
        assert_legal(plain, spatial_model.predict(plain))
    with pytest.warns(VsqaWarning, match="not Vietnamese"):
        spatial_model.answer("Khoi A co mot hinh tron.", "Hinh tron co o trong khoi A khong?")


def test_a_contradictory_story_finishes(spatial_model, plain):
    plain["data"][0]["story"] += ["Khối B ở bên trái khối A.", "Hình vuông màu vàng ở phía trên hình tròn màu đỏ."]
    assert_legal(plain, spatial_model.predict(plain))


def test_answer_works_out_the_type_and_the_candidates(spatial_model, plain):
    entry = plain["data"][0]
    for record in entry["questions"]:
        answer = spatial_model.answer(entry["story"], record["question"])
        assert (answer.q_type, answer.value, answer.unread) == (record["q_type"], record["answer"], [])
        assert 0.5 < answer.confidence <= 1 and answer.reasons


def test_an_unread_question_says_that_its_answer_is_a_guess(spatial_model, plain):
    answer = spatial_model.answer(plain["data"][0]["story"], "Ừ nhỉ?", "fr")
    assert answer.q_type == "FR" and "guess" in answer.unread[-1]
