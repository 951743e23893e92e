import json
import random
from pathlib import Path

import joblib
import pytest
from ayn.samples import DATA, answers, spoken_items, statement_items, without, write_items

from vsqa_ml.ayn.items import read_task, read_tasks
from vsqa_ml.ayn.model import AynModel
from vsqa_ml.ayn.option_scores import read_option_scores
from vsqa_ml.ayn.training import Training
from vsqa_ml.errors import InputError, ModelError, VsqaWarning
from vsqa_ml.models.files import load_model

DEV = Path(__file__).parents[3] / "shared/data/ayn"


def look_alike(count, seed):
    """Items whose wording says nothing of the answer."""
    return [{**item, "statements": ["a jug", "a cup", "a pot"]} for item in statement_items(count, seed)]


def write_scores(path, items, column="clip"):
    rows = [
        f"{item['id']},{index},{21.5 + 0.01 * (index == label)}\n"
        for item, label in zip(items, answers(items), strict=True)
        for index in range(3)
    ]
    path.write_text(f"id,option_index,{column}\n" + "".join(rows))
    return path


@pytest.mark.parametrize(("subtask", "draw"), [("1a", spoken_items), ("1c", statement_items)])
def test_wording_is_learnt_and_other_fields_are_ignored(tmp_path, ayn_models, subtask, draw):
    items = draw(12, seed=1)
    blind = [{**item, "country": "Oman"} for item in without(items, "label", "labels", "image")]
    assert joblib.load(ayn_models[subtask]).predict(write_items(tmp_path / "test", blind)) == answers(items)


def test_a_format_1_model_keeps_its_answers():
    """Trained on made-up items with noisy labels, so that its trees matter. The file's labels are its answers."""
    model = load_model(DATA / "format1.joblib", AynModel)
    assert model.predict(DATA / "format1.jsonl") == read_task(DATA / "format1.jsonl").labels()


def test_a_format_1_model_of_statements_and_option_scores_keeps_its_answers():
    """Made as the other was. A fifth of the statements have no score."""
    model, items = joblib.load(DATA / "format1_scores.joblib"), DATA / "format1_scores.jsonl"
    with pytest.warns(VsqaWarning, match="lack scores"):
        assert model.predict(items, DATA / "format1_scores.csv") == read_task(items).labels()


def test_training_repeats_exactly_and_fills_the_card(ayn_models):
    saved = load_model(ayn_models["1c"], AynModel)
    again = AynModel().fit(ayn_models["1c"].with_suffix(".jsonl"))
    assert again.__getstate__() == saved.__getstate__()
    card = json.loads(json.dumps(again.card_))
    assert (card["subtask"], card["seed"], card["items"], len(card["data"][0]["sha256"])) == ("1c", 0, 30, 64)
    assert {"tfidf:letters", "contrast:length"} <= set(card["features"])
    assert card["scores"]["combined_accuracy"] == 1
    assert "lightgbm" in card["versions"]


def test_items_that_cannot_be_split_get_the_commonest_position_and_are_counted(tmp_path):
    items = [item for item in spoken_items(12) if item["label"] != 2][:4]
    mumbled = [{"id": number, "transcript": "hm hm hm", "label": 2} for number in range(5)]
    with pytest.warns(VsqaWarning, match="5 of 9 items could not be split"):
        model = AynModel().fit(write_items(tmp_path / "train", items + mumbled))
    with pytest.warns(VsqaWarning, match="1 of 1 items could not be split"):
        assert model.predict(write_items(tmp_path / "test", mumbled[:1])) == [2]
    assert model.card_["unsplit"] == 5


def test_option_scores_answer_what_wording_cannot(tmp_path):
    train, test = look_alike(20, 0), look_alike(9, 1)
    scores, path = write_scores(tmp_path / "scores.csv", train + test), write_items(tmp_path / "test", test)
    model = AynModel().fit(write_items(tmp_path / "train", train), scores)
    assert model.predict(path, scores) == answers(test)
    with pytest.warns(VsqaWarning, match="1 of 9 items lack scores"):
        assert model.predict(path, write_scores(scores, test[1:]))[1:] == answers(test[1:])
    for given, message in [
        (None, "give --option-scores"),
        (write_scores(tmp_path / "renamed.csv", test, "other"), "no column 'clip'"),
        (write_scores(tmp_path / "foreign.csv", train), "none of the task file's ids"),
    ]:
        with pytest.raises(InputError, match=message):
            model.predict(path, given)


@pytest.mark.filterwarnings("ignore::vsqa_ml.errors.VsqaWarning")
def test_option_scores_serve_items_that_cannot_be_split(tmp_path):
    items = [{**item, "transcript": "hm"} for item in spoken_items(15)]
    path, scores = write_items(tmp_path / "train", items), write_scores(tmp_path / "scores.csv", items)
    assert AynModel().fit(path, scores).predict(path, scores) == answers(items)


@pytest.mark.parametrize("cell", ["high", "#DIV/0!", "-inf", "1e99"])
def test_a_score_must_be_a_number(tmp_path, cell):
    (tmp_path / "scores.csv").write_text(f"id,option_index,clip\na,0,{cell}\na,1,0.5\n")
    with pytest.raises(InputError, match="scores.csv, line 2: 'clip' must be a finite number"):
        read_option_scores(tmp_path / "scores.csv")


def test_gaps_and_columns_of_text_are_left_out(tmp_path):
    (tmp_path / "scores.csv").write_text("id,option_index,statement,clip\na,0,A jug,NaN\na,1,A cup,0.5\na,2,,NA\n")
    with pytest.warns(VsqaWarning, match="left out, as text: 'statement'"):
        scores = read_option_scores(tmp_path / "scores.csv")
    assert (scores.names, scores.by_id) == (("clip",), {"a": [{}, {"clip": 0.5}, {}]})


@pytest.mark.parametrize("text", ["ID;Option_Index;clip\na;1,0;-0,5\n", 'id,option_index,clip\na,1,"-0,5"\n'])
def test_a_decimal_comma_is_read(tmp_path, text):
    (tmp_path / "scores.csv").write_text(text)
    assert read_option_scores(tmp_path / "scores.csv").by_id == {"a": [{}, {"clip": -0.5}, {}]}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,0,0,5", "holds a comma"),
        ('a,0,"1,234"', "decimals or thousands"),
        ("a,0,1\na,0.0,2", "line 3: repeats the id and option_index of .*line 2"),
        ("a,3,1", "option_index must be 0, 1 or 2"),
        (",0,1", "no id"),
    ],
)
def test_a_doubtful_row_of_scores_is_named(tmp_path, rows, message):
    (tmp_path / "scores.csv").write_text(f"id,option_index,clip\n{rows}\n")
    with pytest.raises(InputError, match=message):
        read_option_scores(tmp_path / "scores.csv")


def test_cross_validation_keeps_an_id_in_one_fold(tmp_path):
    """Each item has words of its own and a twin in the other file, so only a leak could beat chance."""
    draw = random.Random(0)
    items = [{**item, "statements": [f"{draw.getrandbits(32):08x}" for _ in range(3)]} for item in statement_items(45)]
    twins = [{**item, "statements": [text + "!" for text in item["statements"]]} for item in items]
    task = read_tasks([write_items(tmp_path / "one", items), write_items(tmp_path / "two", twins)])
    assert Training(task, None).cross_validate(3, 0)["combined_accuracy"] < 0.55


def test_another_language_is_warned_of(tmp_path, ayn_models):
    path = write_items(tmp_path / "test", [{"id": "a", "statements": ["طين", "صوف", "خشب"]}])
    with pytest.warns(VsqaWarning, match="no Arabic items"):
        joblib.load(ayn_models["1c"]).predict(path)


def test_too_few_items_and_an_untrained_model_are_refused(tmp_path):
    path = write_items(tmp_path / "few.jsonl", statement_items(3))
    with pytest.raises(InputError, match="few.jsonl: training needs 4 items"):
        AynModel().fit(path)
    with pytest.raises(ModelError, match="not trained"):
        AynModel().predict(path)


@pytest.mark.skipif(not DEV.is_dir(), reason="the Ayn-VQA dev split is not part of the project")
@pytest.mark.filterwarnings("ignore::vsqa_ml.errors.VsqaWarning")
@pytest.mark.parametrize(
    ("name", "folds", "metric", "floor"),
    [
        ("task1c_dev_en.jsonl", 5, "combined_accuracy", 0.58),  # under the documented mean by the spread of seeds
        ("task1a_dev_msa.jsonl", 2, "accuracy", 0.42),  # two folds are quicker than five, and harder
    ],
)
def test_cross_validation_on_the_dev_split(name, folds, metric, floor):
    assert Training(read_task(DEV / name), None).cross_validate(folds, 0)[metric] >= floor
