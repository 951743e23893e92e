import json
import pickle
import unicodedata
from pathlib import Path

import joblib
import numpy as np
import pytest

from vsqa_ml.errors import InputError, ModelError, VsqaWarning
from vsqa_ml.models.files import load_model
from vsqa_ml.mrc.documents import load_document
from vsqa_ml.mrc.model import ReadingModel
from vsqa_ml.mrc.stages import Stage
from vsqa_ml.mrc.training import article_folds, best_threshold

# Not in the sample.
PASSAGE = "Chợ Gạo Mới được xây vào năm 1957. Ông Đỗ Văn Hải vẽ cổng chợ. Chợ có 80 gian hàng."
QUESTIONS = ("Chợ được xây vào năm nào?", "Chợ có bao nhiêu gian hàng?", "Ai không phá bến phà Cát Vàng vào năm 2001?")


def records(content):
    return [record for article in content["data"] for paragraph in article["paragraphs"] for record in paragraph["qas"]]


def test_answers_a_new_passage_and_abstains_unless_told_not_to(model, document):
    test = document(PASSAGE, *QUESTIONS)
    assert model.predict(test) == {"q1": "năm 1957", "q2": "80 gian hàng", "q3": ""}
    forced = model.predict(test, abstain=False)["q3"]
    assert forced and forced in PASSAGE


def test_answers_keep_the_spelling_of_a_decomposed_passage(model, document):
    answers = model.predict(document(unicodedata.normalize("NFD", PASSAGE), QUESTIONS[1]))
    assert answers == {"q1": unicodedata.normalize("NFD", "80 gian hàng")}


def test_a_segmented_passage_gets_the_same_answer_in_its_own_spelling(model):
    passage = "Chợ Gạo_Mới được xây vào năm 1957 . Chợ có 80 gian_hàng ."
    answer = model.ask(passage, "Chợ có bao_nhiêu gian_hàng ?")
    assert (answer.text, answer.start, answer.sentence) == ("80 gian_hàng", 43, "Chợ có 80 gian_hàng .")


@pytest.mark.parametrize("passage", [".", "_ a_b", "中文 😀", "Huế \ud800 \u0301", "http://a.b/c_d"])
@pytest.mark.parametrize("question", ["?", "Ai?", "Huế"])
def test_odd_text_still_gets_a_piece_of_its_passage(model, document, passage, question):
    answer = model.predict(document(passage, question), abstain=False)["q1"]
    assert answer and answer in passage
    assert model.predict(document(passage, question))["q1"] in ("", answer)


def test_labels_do_not_reach_a_prediction(model, sample):
    labelled = model.predict(sample)
    for record in records(sample):
        for key in ("answers", "is_impossible", "plausible_answers"):
            record.pop(key, None)
    assert model.predict(sample) == labelled
    assert list(labelled) == [record["id"] for record in records(sample)]


def test_a_saved_model_loads_both_ways(model, sample, tmp_path):
    model.save(tmp_path / "model.joblib")
    for loaded in (joblib.load(tmp_path / "model.joblib"), load_model(tmp_path / "model.joblib", ReadingModel)):
        assert loaded.predict(sample) == model.predict(sample)
        assert loaded.card_ == model.card_


def test_the_same_seed_gives_the_same_bytes(model, sample_path):
    assert pickle.dumps(ReadingModel().fit([sample_path])) == pickle.dumps(model)


def test_the_card(model, sample):
    card = json.loads(json.dumps(model.card_, allow_nan=False))
    assert card["data"][0]["sha256"] == load_document(sample).digest()
    assert "negation_added" in card["features"]["doubt"]
    assert (card["seed"], card["versions"]["pyvi"]) == (0, "0.1.1")
    scores = card["scores"]["abstaining"]
    assert scores["overall"]["f1"] > scores["answering_nothing"]["f1"] + 0.3


@pytest.mark.parametrize("name", ["format1", "format2"])
def test_a_stored_model_answers_as_it_did_when_saved(sample, name, tmp_path):
    """Never retrain these files: they stand for the models that users have saved."""
    frozen = Path(__file__).with_name(f"{name}.joblib")
    expected = json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))
    load_model(frozen, ReadingModel).save(tmp_path / "again.joblib")
    for model in (load_model(frozen, ReadingModel), joblib.load(tmp_path / "again.joblib")):
        assert model.predict(sample) == expected["abstaining"]
        assert model.predict(sample, abstain=False) == expected["always_answering"]


def test_features_are_taken_by_name():
    features = {"new": 9.0, "b": np.array([1, 2]), "a": 3.0}
    assert Stage(["a", "b"]).rows(features, 2).tolist() == [[3, 1], [3, 2]]
    with pytest.raises(ModelError, match="needs the feature 'later'"):
        Stage(["later"]).rows(features, 2)


def test_folds_never_split_an_article(sample):
    items = load_document(sample).items
    folds = article_folds(items)
    assert len(set(folds)) == 5
    assert len({(item.article, fold) for item, fold in zip(items, folds, strict=True)}) == len(sample["data"])


def test_the_threshold_parts_questions_that_gain_by_abstaining_from_those_that_lose():
    assert 0.2 < best_threshold(np.array([-0.3, 0.2, 0.6, 0.9]), np.array([-1, -0.5, 1, 1])) < 0.6


def test_faulty_one_article_data_trains_with_warnings(sample):
    paragraphs = [article["paragraphs"][0] for article in sample["data"][:3]]
    for paragraph in paragraphs:
        paragraph["qas"] = [record for record in paragraph["qas"] if record["answers"]]
    paragraphs[0]["qas"][0]["answers"][0]["answer_start"] += 3
    paragraphs[0]["qas"][1]["answers"][0]["text"] = "không hề có"
    with pytest.warns(VsqaWarning) as caught:
        model = ReadingModel().fit({"data": [{"paragraphs": paragraphs}]})
    messages = " ".join(str(warning.message) for warning in caught)
    assert all(part in messages for part in ("question 2: an answer is not in", "one article", "never abstain"))
    assert (model.card_["data"][0]["offsets_repaired"], model.card_["data"][0]["answers_not_found"]) == (1, 1)
    assert all(model.predict(sample).values())


def test_too_little_data_is_refused(sample):
    with pytest.raises(InputError, match="at least 10 answers in 2 passages; found 7 in 1"):
        ReadingModel().fit({"data": sample["data"][:1]})


def test_an_unfitted_model_says_so(sample):
    with pytest.raises(ModelError, match="not fitted"):
        ReadingModel().predict(sample)


def test_another_language_gets_a_warning(model, document):
    with pytest.warns(VsqaWarning, match="do not look like Vietnamese"):
        model.predict(document("The market has eighty stalls.", "How many stalls does it have?"))
