import copy
from pathlib import Path

import joblib
import pytest

import vsqa_ml
from vsqa_ml.data.reading import read_json
from vsqa_ml.evaluation import baseline, datasets


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def few(generated):
    return {"data": generated["data"][:3]}


@pytest.fixture
def unanswered(plain):
    document = copy.deepcopy(plain)
    for record in document["data"][0]["questions"]:
        del record["answer"]
    return document


def means(result):
    rows = [line.split() for line in result.stdout.splitlines()[1:]]
    return {" ".join(row[:-7]): float(row[-1]) for row in rows}


def written():
    return sorted(path.as_posix() for folder in ("models", "predictions") for path in Path(folder).glob("*"))


def test_both_datasets_give_scores_models_cards_and_predictions(vsqa, saved, few, plain, unanswered):
    files = {"human_train": few, "Auto_Train": few, "auto_dev": plain}
    for name, document in (files | {"human_public_test": unanswered, "auto_public_test": unanswered}).items():
        saved(document, f"dữ liệu/{name}.json")
    Path("dữ liệu/._auto_public_test.json").write_bytes(b"\x00\x05\x16\x07")  # as macOS leaves them
    table = means(vsqa("baseline", "dữ liệu"))
    assert list(table) == [name + row for name in ("Human", "Auto", "Final") for row in ("", ", most frequent answer")]
    assert table["Final"] == pytest.approx((table["Human"] + table["Auto"]) / 2, abs=0.1)
    assert table["Auto"] == 100 > table["Auto, most frequent answer"]
    assert len(written()) == 6
    for name, method in (("human", "stories held out in 3 folds"), ("auto", "auto_dev.json")):
        card = read_json(f"models/{name}.card.json")
        assert joblib.load(f"models/{name}.joblib").card_ == card
        assert (card["scores"]["method"], card["data"][0]["stories"]) == (method, 3)
        assert read_json(f"predictions/{name}_public_test.json") == plain


def test_one_dataset_alone_answers_every_test_file(vsqa, saved, few, unanswered, monkeypatch):
    monkeypatch.setattr(baseline, "_FEW_STORIES", 3)
    saved(few, "data/auto_train.json")
    saved(unanswered, "data/human_test.json")
    result = vsqa("baseline", "data")
    assert list(means(result)) == ["Auto", "Auto, most frequent answer"]
    assert "the auto model answers it" in result.stderr and "a fifth of the stories" in result.stderr
    assert written() == ["models/auto.card.json", "models/auto.joblib", "predictions/human_test.json"]


def test_one_story_gives_a_model_but_no_scores(vsqa, saved, plain):
    saved(plain, "data/human_train.json")
    assert vsqa("baseline", "data").exit_code == 0
    assert vsqa_ml.load("models/human.joblib").card_["scores"]["mean"] is None


def test_without_data_the_scores_are_called_synthetic(vsqa, monkeypatch):
    monkeypatch.setattr(datasets, "_SYNTHETIC_STORIES", 9)
    assert "These scores are synthetic" in vsqa("baseline").stdout
    assert written() == ["models/synthetic.card.json", "models/synthetic.joblib"]


@pytest.mark.parametrize(
    ("arguments", "faulty", "cause"),
    [
        (["absent"], {}, "absent: not a folder"),
        (["."], {}, "has neither human_train.json nor auto_train.json"),
        (["data"], {"auto_train.json": {"data": []}}, "auto_train.json: has no gold answers"),
        (["data"], {"human_dev.json": {"data": []}}, "human_dev.json: has no gold answers"),
        (["data"], {"other_test.json": []}, "other_test.json: not a ViSpatialQA file"),
        (["data", "--predictions", "data"], {"human_test.json": {"data": []}}, "would overwrite"),
    ],
)
def test_a_fault_in_any_file_stops_the_run_before_training(vsqa, saved, few, arguments, faulty, cause):
    for name, document in {"human_train.json": few, **faulty}.items():
        saved(document, f"data/{name}")
    result = vsqa("baseline", *arguments)
    assert (result.exit_code, len(result.stderr.splitlines()), written()) == (1, 1, [])
    assert cause in result.stderr
