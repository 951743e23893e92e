import zipfile
from pathlib import Path

import pytest

from vsqa_ml import limits
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.mrc.documents import load_document
from vsqa_ml.mrc.scoring import evaluate, question_scores, read_results, write_results

DEV = Path(__file__).resolve().parents[3] / "shared" / "data" / "mrc" / "viquad_dev.json"


@pytest.mark.parametrize(
    ("prediction", "golds", "scores"),
    [
        ("Hà Nội", ["Hà Nội"], (1, 1, 1)),
        ("hà  nội.", ["Hà Nội"], (1, 1, 0)),
        ("“Hà Nội”", ["Hà Nội"], (0, 0, 0)),  # only ASCII punctuation is deleted
        ("ở Hà Nội", ["Huế", "thành phố Hà Nội"], (4 / 7, 0, 0)),
        ("xa xa xa", ["xa"], (0.5, 0, 0)),
        ("", [], (1, 1, 1)),
        ("", ["Huế"], (0, 0, 0)),
        ("Huế", [], (0, 0, 0)),
        (None, [], (0, 0, 0)),
        ("", [".", "Huế"], (0, 0, 0)),  # a gold answer without tokens is dropped
        ("", ["."], (1, 1, 1)),
    ],
)
def test_scores_of_one_question(prediction, golds, scores):
    assert question_scores(prediction, golds) == pytest.approx(scores)


def test_groups_missing_ids_and_the_score_of_answering_nothing(document):
    impossible = {"is_impossible": True}
    gold = load_document(document("Ở Hà Nội.", {"answers": [{"text": "Hà Nội"}]}, impossible, impossible))
    report = evaluate(gold, {"q1": "Nội", "q2": "", "q9": ""})
    f1 = [report[group]["f1"] for group in ("overall", "answerable", "unanswerable", "answering_nothing")]
    assert f1 == pytest.approx([5 / 9, 2 / 3, 1 / 2, 2 / 3])
    assert (report["missing_ids"], report["unknown_ids"]) == (["q3"], ["q9"])


def test_another_unicode_form_is_wrong_with_a_warning(document):
    gold = load_document(document("Ở Huế.", {"answers": [{"text": "Huế"}]}))
    with pytest.warns(VsqaWarning, match="another Unicode form"):
        assert evaluate(gold, {"q1": "Hue\u0302\u0301"})["overall"]["f1"] == 0


def test_a_question_with_only_empty_gold_answers_is_unanswerable(document):
    report = evaluate(load_document(document("Ở Huế.", {"answers": [{"text": "."}]})), {"q1": ""})
    assert (report["unanswerable"]["questions"], report["overall"]["f1"]) == (1, 1)


def test_segmented_answers_against_plain_gold_get_a_warning(document):
    gold = load_document(document("Ở Hà Nội.", {"answers": [{"text": "Hà Nội"}]}))
    with pytest.warns(VsqaWarning, match="on one side"):
        assert evaluate(gold, {"q1": "Hà_Nội"})["overall"]["f1"] == 0


@pytest.mark.parametrize(("results", "f1"), [({"a": "Huế", "a#2": "Vinh"}, 1), ({"a": "Huế"}, 0.5)])
def test_every_question_under_a_repeated_id_is_scored(document, results, f1):
    questions = [{"id": "a", "answers": [{"text": text}]} for text in ("Huế", "Vinh")]
    with pytest.warns(VsqaWarning, match="already used"):
        report = evaluate(load_document(document("Huế và Vinh.", *questions)), results)
    assert (report["overall"]["questions"], report["overall"]["f1"]) == (2, f1)
    assert report["missing_ids"] == report["unknown_ids"] == []


@pytest.mark.skipif(not DEV.exists(), reason="needs the UIT-ViQuAD slice")
def test_gold_answers_score_full_marks_on_real_data():
    gold = load_document(DEV)
    results = {item.id: (*label.answers, "")[0] for item, label in zip(gold.items, gold.labels(), strict=True)}
    report = evaluate(gold, results)
    assert report["overall"]["f1"] == 1
    assert report["answering_nothing"]["f1"] == pytest.approx(0.357, abs=0.0005)


@pytest.mark.parametrize(("name", "zipped"), [("results.zip", True), ("R.ZIP", True), ("results.json", False)])
def test_results_round_trip_by_extension(tmp_path, name, zipped):
    write_results(tmp_path / name, {"1": "Huế", "2": ""})
    assert zipfile.is_zipfile(tmp_path / name) == zipped
    assert read_results(tmp_path / name) == {"1": "Huế", "2": ""}


@pytest.fixture
def archive(tmp_path):
    def write(members):
        with zipfile.ZipFile(tmp_path / "results.zip", "w", zipfile.ZIP_DEFLATED) as file:
            for name, content in members.items():
                file.writestr(name, content)
        return tmp_path / "results.zip"

    return write


def test_what_macos_adds_to_an_archive_is_ignored(archive):
    assert read_results(archive({"results.json": '{"1": ""}', "._results.json": "", "notes.txt": ""})) == {"1": ""}


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({}, "holds no .json file"),
        ({"out/results.json": "{}"}, "'out/results.json' is inside a folder"),
        ({"a.json": "{}", "b.json": "{}"}, "holds 2 .json files"),
        ({"results.json": "{"}, "results.zip:results.json: broken JSON at line 1"),
        ({"results.json": "[]"}, "expected an object from question ids to answers"),
        ({"results.json": '{"1": null}'}, "the answer to '1' must be a string"),
        ({"results.json": '{"1": "a", "1": "b"}'}, "the key '1' appears twice"),
        ({"results.json": '{"data": []}'}, "are the arguments swapped"),
    ],
)
def test_bad_results_are_refused(archive, members, message):
    with pytest.raises(InputError, match=message):
        read_results(archive(members))


def test_a_cut_short_archive_is_refused(archive):
    path = archive({"results.json": "{}"})
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        read_results(path)


def test_a_member_over_the_size_limit_is_refused(archive, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read_results(archive({"results.json": " " * 2000}))
