import json

import numpy as np
import pandas as pd
import pytest

from vsqa_ml.errors import InputError
from vsqa_ml.mrc.documents import load_document
from vsqa_ml.mrc.layouts import sources_in


def columns(answers):
    return {key: [answer[key] for answer in answers] for key in ("text", "answer_start")}


@pytest.fixture
def rows(sample):
    """The sample as Hugging Face lays it out."""
    return [
        {
            "id": record["id"],
            "title": article["title"],
            "context": paragraph["context"],
            "question": record["question"],
            "answers": columns(record["answers"]),
            "is_impossible": record.get("is_impossible", False),
            "plausible_answers": columns(record["plausible_answers"]) if "plausible_answers" in record else None,
        }
        for article in sample["data"]
        for paragraph in article["paragraphs"]
        for record in paragraph["qas"]
    ]


def content(source):
    document = load_document(source)
    return [(item.id, item.article, item.passage, item.question) for item in document.items], document.labels()


def with_arrays(rows):
    def arrays(cell):
        return {"text": np.array(cell["text"], object), "answer_start": np.array(cell["answer_start"], np.int32)}

    return pd.DataFrame([{**row, "answers": arrays(row["answers"])} for row in rows])


def with_json_cells(rows):
    return pd.DataFrame([{**row, "answers": json.dumps(row["answers"])} for row in rows])


def with_flat_answers(rows):
    flat = pd.DataFrame(rows).drop(columns="answers")
    return flat.assign(**{f"answers.{key}": [row["answers"][key] for row in rows] for key in ("text", "answer_start")})


@pytest.mark.parametrize(
    ("name", "spell"),
    [
        ("lines.jsonl", lambda rows: "\n".join(map(json.dumps, rows))),
        ("lines.json", lambda rows: pd.DataFrame(rows).to_json(orient="records", lines=True)),
        ("list.json", json.dumps),
        ("data.json", lambda rows: json.dumps({"data": rows})),
        ("columns.json", lambda rows: pd.DataFrame(rows).to_json()),
        ("pandas.csv", lambda rows: pd.DataFrame(rows).to_csv()),
        ("datasets.csv", lambda rows: with_arrays(rows).to_csv(index=False)),
        ("semicolons.CSV", lambda rows: with_json_cells(rows).to_csv(index=False, sep=";")),
        ("flattened.tsv", lambda rows: with_flat_answers(rows).to_csv(index=False, sep="\t")),
    ],
)
def test_a_flat_file_reads_as_the_nested_one(sample, rows, tmp_path, name, spell):
    (tmp_path / name).write_bytes(spell(rows).encode())
    assert content(tmp_path / name) == content(sample)


@pytest.mark.parametrize("shape", [list, with_arrays, lambda rows: pd.DataFrame(rows).to_dict("list")])
def test_rows_in_python_are_one_document(sample, rows, shape):
    [source] = sources_in(shape(rows))
    assert content(source) == content(sample)
    assert len(sources_in([shape(rows), sample])) == 2


def test_json_lines_of_one_line(rows, tmp_path):
    (tmp_path / "one.jsonl").write_text(json.dumps(rows[0]), encoding="utf-8")
    assert content(tmp_path / "one.jsonl") == content(rows[:1])


def table(tmp_path, text):
    (tmp_path / "typed.csv").write_text(text, encoding="utf-8")
    return tmp_path / "typed.csv"


def test_a_typed_table_needs_no_ids_or_offsets(tmp_path):
    items, labels = content(table(tmp_path, "Context,Question,Answer\nXây năm 1957.,Năm nào?,1957\nỞ Huế.,Ai?,\n"))
    assert [item[0] for item in items] == ["1", "2"]
    assert [(label.answers, label.span) for label in labels] == [(("1957",), (8, 12)), ((), None)]


def test_answers_as_numpy_prints_them_stay_apart(tmp_path):
    path = table(tmp_path, "context,question,answers.text,answers.answer_start\nỞ Huế.,Đâu?,['Huế' 'Ở Huế'],[2 0]\n")
    [label] = load_document(path).labels()
    assert (label.answers, label.repaired) == (("Huế", "Ở Huế"), 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,passage,question\n1,Huế,Ai?", "line 1: the header must name context,question"),
        ("context,question\n,Ai?", 'line 2: "context" must hold text'),
        ("context,question,answers\nHuế,Ai?,{'text': ['Hu", 'line 2: "answers" is broken or cut short'),
        ("context,question,answers\nHuế,Ai?,{'text': print(1)}", 'line 2: "answers" is broken or cut short'),
    ],
)
def test_a_bad_table_is_refused_by_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load_document(table(tmp_path, text))
