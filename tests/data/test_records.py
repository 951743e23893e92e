"""Frames, lists and JSON Lines mean what the task file means."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import vsqa_ml
from vsqa_ml import InputError
from vsqa_ml.data.task import load_task, load_tasks


def rows_of(document):
    return [{"story": entry["story"], **record} for entry in document["data"] for record in entry["questions"]]


def lines_of(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def through_parquet(frame):
    """Parquet wants one type in a column, so labels become text."""
    return pd.read_parquet(io.BytesIO(frame.to_parquet()))


def with_text_labels(document):
    for entry in document["data"]:
        for record in entry["questions"]:
            record["answer"] = list(map(str, record["answer"]))
    return document


HELD_AS = {
    "stories": lambda document: document["data"],
    "a generator of stories": lambda document: iter(document["data"]),
    "rows": rows_of,
    "a frame of questions": lambda document: pd.DataFrame(rows_of(document), index=[7] * 240),
    "a frame of stories": lambda document: pd.DataFrame(document["data"]),
    "questions from Parquet": lambda document: through_parquet(pd.DataFrame(rows_of(with_text_labels(document)))),
    "stories from Parquet": lambda document: through_parquet(pd.DataFrame(with_text_labels(document)["data"])),
    "a document from Parquet": lambda document: {
        "data": through_parquet(pd.DataFrame(with_text_labels(document)["data"])).to_dict("records")
    },
    "a frame from CSV": lambda document: pd.read_csv(io.StringIO(pd.DataFrame(rows_of(document)).to_csv())),
}


@pytest.mark.parametrize("way", HELD_AS)
def test_data_means_the_same_however_it_is_held(generated, way):
    expected = load_task(generated).digest()
    assert load_task(HELD_AS[way](generated)).digest() == expected


@pytest.mark.parametrize("records", [lambda document: document["data"], rows_of])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n\ufeff"])
def test_json_lines_hold_stories_or_questions(tmp_path, generated, records, ending):
    (tmp_path / "task").write_bytes(lines_of(records(generated)).replace("\n", ending).encode())
    assert load_task(tmp_path / "task").digest() == load_task(generated).digest()


def test_one_line_is_json_lines_too(tmp_path, plain):
    (tmp_path / "task").write_text(lines_of(plain["data"]), encoding="utf-8")
    assert load_task(tmp_path / "task").digest() == load_task(plain).digest()


def test_a_broken_line_is_named(tmp_path, generated):
    (tmp_path / "task").write_text(lines_of(generated["data"][:2]) + '{"story": "A', encoding="utf-8")
    with pytest.raises(InputError, match=r"task, line 3: broken JSON at column \d+: the file is cut short"):
        load_task(tmp_path / "task")


def test_shuffled_rows_are_answered_in_their_order(generated, spatial_model):
    frame = pd.DataFrame(rows_of({"data": generated["data"][:3]})).assign(answer=pd.NA)
    answers = pd.Series(spatial_model.predict({"data": generated["data"][:3]}))
    shuffled = frame.sample(frac=1, random_state=0)
    assert spatial_model.predict(shuffled) == answers[shuffled.index].tolist()


@pytest.mark.parametrize("q_type", ["YN", "FR", "FB", "CO"])
def test_question_rows_with_their_y_are_a_labelled_document(generated, q_type):
    X, y, _ = vsqa_ml.question_rows(generated, q_type)
    whole = load_task(generated)
    expected = [answer for answer, asked in zip(whole.gold(), whole.questions, strict=True) if asked.q_type == q_type]
    assert load_task(X.assign(answer=y)).gold() == expected
    assert vsqa_ml.evaluate(X.assign(answer=y), y)["mean"] == 1


def test_a_list_is_one_task_of_stories_or_several_tasks(plain, saved):
    assert [len(task.stories) for task in load_tasks(plain["data"] * 2)] == [2]
    assert [len(task.stories) for task in load_tasks([plain, saved(plain), plain["data"] * 2])] == [1, 1, 2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda frame: frame.rename(columns={"q_type": "qtype"}), "frame: row 1: has no 'q_type'.* 'qtype'"),
        (lambda frame: frame.assign(question=["Ai?", "Ai?", np.nan, "Ai?"]), 'frame: row 3: "question" must be'),
        (lambda frame: frame.assign(candidate_answers="['A' 'B']"), "frame: row 3: .* must list the block names"),
        (lambda frame: frame[:0], "frame: not a ViSpatialQA file"),
        (lambda frame: frame.to_numpy(), "document: not a ViSpatialQA file"),
    ],
)
def test_a_faulty_frame_is_refused_with_its_row(plain, change, cause):
    with pytest.raises(InputError, match=cause):
        load_task(change(pd.DataFrame(rows_of(plain))))


def test_evaluate_and_compare_take_what_predict_returns(plain, plain_answers):
    one_wrong = [["No"], *plain_answers[1:]]
    assert vsqa_ml.evaluate(plain, one_wrong) == vsqa_ml.evaluate(plain, load_task(plain).filled(one_wrong))
    assert vsqa_ml.evaluate(plain, pd.Series(one_wrong))["mean"] == 0.75
    assert vsqa_ml.evaluate(plain, pd.DataFrame(rows_of(plain)).assign(answer=one_wrong))["mean"] == 0.75
    assert vsqa_ml.compare(plain, one_wrong, plain_answers)["mean"]["difference"] == 0.25


def test_rows_answer_a_file_that_tells_one_story_twice(plain):
    twice = {"data": plain["data"] * 2}
    assert vsqa_ml.evaluate(twice, rows_of(twice))["mean"] == 1


def test_predictions_of_another_length_or_kind_are_refused(plain, plain_answers):
    with pytest.raises(InputError, match="predictions: 3 answers for the 4 questions of document"):
        vsqa_ml.evaluate(plain, plain_answers[:3])
    with pytest.raises(InputError, match="holds probabilities"):
        vsqa_ml.evaluate(plain, [{"Yes": 0.5, "No": 0.5}] * 4)


@pytest.mark.parametrize("records", [lambda document: document["data"], rows_of])
def test_an_answered_file_keeps_its_shape(tmp_path, saved, plain, plain_answers, records):
    answered = records(plain)
    blank = records(load_task(plain).filled([None] * 4))
    (tmp_path / "lines").write_text(lines_of(blank), encoding="utf-8")
    load_task(tmp_path / "lines").write(tmp_path / "out", plain_answers)
    assert (tmp_path / "out").read_text(encoding="utf-8") == lines_of(answered)
    load_task(saved(blank)).write(tmp_path / "out", plain_answers)
    assert json.loads((tmp_path / "out").read_bytes()) == answered
    load_task(tmp_path / "lines").write(tmp_path / "out.json", plain_answers)
    assert json.loads((tmp_path / "out.json").read_bytes()) == {"data": plain["data"]}


def test_one_row_of_a_frame_is_one_question(plain):
    row = pd.DataFrame(rows_of(plain)).iloc[1]
    assert load_task(row).digest() == load_task(rows_of(plain)[1:2]).digest()


def test_a_csv_file_and_an_open_file_are_named_as_such(tmp_path, saved, plain):
    pd.DataFrame(rows_of(plain)).to_csv(tmp_path / "rows.csv", index=False)
    with pytest.raises(InputError, match="it begins with 'story,.*as CSV or plain text would"):
        load_task(tmp_path / "rows.csv")
    with open(saved(plain), "rb") as file, pytest.raises(InputError, match="is an open file; give its path"):
        load_task(file)
