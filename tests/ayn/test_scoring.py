import random

import pytest
from ayn.samples import write_items
from sklearn.metrics import balanced_accuracy_score, f1_score

from vsqa_ml.ayn.items import read_task
from vsqa_ml.ayn.metrics import spoken_metrics
from vsqa_ml.ayn.submission import read_verdict, score_submission
from vsqa_ml.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::vsqa_ml.errors.VsqaWarning")
HEADER = "id,statement_index,prediction\n"


@pytest.fixture
def score(tmp_path):
    def scored(gold, text):
        (tmp_path / "pred.csv").write_bytes(text.encode())
        return score_submission(read_task(write_items(tmp_path / "gold.jsonl", gold)), tmp_path / "pred.csv")

    return scored


def spoken(*labels):
    return [{"id": name, "label": label} for name, label in zip("abcdefg", labels, strict=False)]


def first_is_true(names):
    return [{"id": name, "labels": [True, False, False], "statements": ["x", "y", "z"]} for name in names]


def test_spoken_metrics_on_a_worked_example(score):
    # Class 0: 2 of 4 found, 2 claimed. Class 1: 1 of 2 found, 2 claimed. Class 2: 1 of 1 found, 1 claimed.
    report = score(spoken(0, 0, 0, 0, 1, 1, 2), "id,prediction\na,0\nb,0\nc,1\nd,3\ne,1\ng,2\nz,0\n")
    assert report == pytest.approx(
        {
            "subtask": "1a",
            "items": 7,
            "accuracy": 4 / 7,
            "mean_recall": (2 / 4 + 1 / 2 + 1) / 3,
            "macro_f1": (4 / 6 + 2 / 4 + 1) / 3,
            "missing": 1,
            "unreadable": 1,
            "unknown_ids": 1,
        }
    )


def test_spoken_metrics_agree_with_scikit_learn():
    draw = random.Random(0)
    labels, choices = draw.choices([0, 0, 1, 2], k=90), draw.choices([0, 1, 2, 2], k=90)
    metrics = spoken_metrics(labels, choices)
    assert metrics["mean_recall"] == pytest.approx(balanced_accuracy_score(labels, choices))
    assert metrics["macro_f1"] == pytest.approx(f1_score(labels, choices, average="macro"))


def test_statement_metrics_on_a_worked_example(score):
    verdicts = {
        "a": "true false false",  # all right
        "b": "true true false",  # Q+ and one Q-
        "c": "true true true",  # Q+ alone
        "d": "false false false",  # both Q-
        "e": "false true true",  # nothing
        "f": "true 0",  # Q+, then an unreadable and a missing verdict
        "g": "false true false",  # one Q-
    }
    rows = [f"{name},{index},{word}\n" for name, said in verdicts.items() for index, word in enumerate(said.split())]
    assert score(first_is_true(verdicts), HEADER + "".join(rows)) == pytest.approx(
        {
            "subtask": "1c",
            "items": 7,
            "combined_accuracy": 1 / 7,
            "q_plus_accuracy": 4 / 7,
            "q_minus_accuracy": 6 / 14,
            "q_minus_both": 2 / 7,
            "hallucination_rate": 3 / 7,
            "cfhr_2": 3 / 4,
            "cfhr_3": 5 / 6,
            "missing": 1,
            "unreadable": 1,
            "unknown_ids": 0,
        }
    )


def test_unreadable_verdicts_get_a_perfect_instability_and_are_counted(score):
    report = score(first_is_true("a"), HEADER + "a,0,1\na,1,0\na,2,0\n")
    assert (report["cfhr_2"], report["cfhr_3"], report["combined_accuracy"], report["unreadable"]) == (0, 0, 0, 3)


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        (True, ["TRUE", "Yes, not false", "صح", "صحيح", "العبارة صحيحة.", "الصحيح", "صَحِيحٌ"]),
        (False, ["False", "no, true", "I know: no", "خطأ", "غلط", "خاطئ", "خاطئة", "غير صحيح", "هي غير  صحيحة"]),
        (None, ["", "1", "0", "untrue", "nothing", "صحراء"]),
    ],
)
def test_the_earliest_whole_word_is_the_verdict(verdict, texts):
    assert [read_verdict(text) for text in texts] == [verdict] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffID;Prediction\r\na;0.0\r\n;\r\nb;2.0\r\n",
        "prediction\tid\tnote\n2\tb\tx\n0\ta\n",
        '\nid, prediction,\n"a", 0,\nb, "2",',
    ],
)
def test_spreadsheet_forms_score_the_same(score, text):
    assert score(spoken(0, 2), text)["accuracy"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "pred.csv: the file is empty"),
        ("id,prediction\na,0\n", "line 1: the header must name id,statement_index,prediction"),
        (HEADER + "a,0,true\na,0.0,false\n", "line 3: repeats the id and statement_index of .*line 2"),
        (HEADER + "a,3,true\n", "line 2: statement_index must be 0, 1 or 2"),
        (HEADER + ",0,true\n", "line 2: no id"),
        (HEADER + "a,0,well, true\n", "line 2: 4 cells under a header of 3"),
        (HEADER + 'a,0,"true\n', "line 2: broken CSV"),
        (HEADER + "q,0,true\n", "line 2: neither this id nor any other is in the gold file"),
    ],
)
def test_a_malformed_submission_is_refused(score, text, message):
    with pytest.raises(InputError, match=message):
        score(first_is_true("a"), text)
