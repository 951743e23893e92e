import random

import pytest
from ayn.samples import write_items
from sklearn.metrics import balanced_accuracy_score, f1_score

from vsqa_ml.ayn.items import read_task
from vsqa_ml.ayn.metrics import spoken_metrics
from vsqa_ml.ayn.submission import score_submission
from vsqa_ml.ayn.verdicts import read_verdict
from vsqa_ml.errors import InputError, VsqaWarning

pytestmark = pytest.mark.filterwarnings("ignore::vsqa_ml.errors.VsqaWarning")
HEADER = "id,statement_index,prediction\n"


@pytest.fixture
def score(tmp_path):
    def scored(gold, text, encoding="utf-8"):
        (tmp_path / "pred.csv").write_bytes(text.encode(encoding))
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
        (True, ["TRUE", "Yes, not false", "صح", "صحيح", "العبارة صحيحة.", "الصحيح", "الخطأ"]),
        (
            False,
            ["False", "falsy", "no, true", "I know: no", "خطأ", "غلط", "خاطئ", "خاطئة", "غير صحيح", "هي غير  صحيحة"],
        ),
        (None, ["", "1", "0", "untrue", "nothing", "صحراء", "صَحِيح"]),
    ],
)
def test_the_earliest_whole_word_is_the_verdict(verdict, texts):
    assert [read_verdict(text) for text in texts] == [verdict] * len(texts)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('The claim "it is true" is false', False),
        ("“No entry” is on the sign: yes", True),
        ("```\nreturn true\n```\nFalse", False),
        ('"true"', None),
        ("'true'", True),
        ("I can't tell whether it is true", None),
        ("Cannot determine. No.", None),
        ("Not enough information, so false", None),
        ("I cannot be sure, but yes", None),
        ("True, though the sign is unclear", True),
        ('"unclear" aside, no', False),
        ("لا يمكن الجزم بأنها صحيحة", None),
        ("لا يمكن تحديد صحة ذلك، خطأ", None),
        ("لا يمكن تحديد المكان\nخطأ", False),
    ],
)
def test_quotes_and_code_are_dropped_and_an_earlier_abstention_wins(text, verdict):
    assert read_verdict(text) is verdict


def test_macro_f1_is_over_the_gold_classes_only():
    assert spoken_metrics([0, 0, 1], [0, 2, 1])["macro_f1"] == pytest.approx((2 / 3 + 1) / 2)


def test_a_choice_is_trimmed_text(score):
    with pytest.warns(VsqaWarning, match="2 unreadable .* exactly 0, 1 or 2"):
        report = score(spoken(1, 1, 1, 1), '\ufeffid,prediction\r\n a , 1 \r\n\r\nb,"1"\r\nc,1.0\r\nd,01\r\n')
    assert report["accuracy"] == 0.5


def test_a_repeated_spoken_id_is_refused(score):
    with pytest.raises(InputError, match="line 3: repeats the id of .*line 2"):
        score(spoken(0), "id,prediction\na,0\na,0\n")


@pytest.mark.parametrize(
    ("last_row", "q_plus", "message"),
    [
        ("a,0,false", 0, "line 5: of two rows for one statement, the last counts"),
        ("a,0.0,false", 1, "line 5: a row is skipped"),
        ("a,3,false", 1, "line 5: a row is skipped"),
        ("a,0,well, true", 0, "line 5: cells beyond the header's are dropped"),
    ],
)
def test_odd_rows_are_scored_as_the_organisers_do_and_named(score, last_row, q_plus, message):
    with pytest.warns(VsqaWarning, match=message):
        report = score(first_is_true("a"), f"{HEADER}a,0,true\na,1,false\na,2,false\n{last_row}\n")
    assert (report["q_plus_accuracy"], report["missing"]) == (q_plus, 0)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id;prediction\na;0\n", "utf-8"),
        ("id\tprediction\na\t0\n", "utf-8"),
        ("ID,Prediction\na,0\n", "utf-8"),
        ("id, prediction\na, 0\n", "utf-8"),
        ("my run\nid,prediction\na,0\n", "utf-8"),
        ("id,prediction\na,0\n", "utf-16"),
        ("id,prediction\na,0\n", "utf-16-le"),
    ],
)
def test_what_the_organisers_cannot_read_is_refused(score, text, encoding):
    with pytest.raises(InputError, match="the organisers' scorer would refuse"):
        score(spoken(0), text, encoding)


def test_further_columns_are_warned_of(score):
    with pytest.warns(VsqaWarning, match="may refuse"):
        assert score(spoken(2), ",id,prediction\n0,a,2\n")["accuracy"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "pred.csv: the file is empty"),
        ("id,prediction\na,0\n", "line 1: the header must name id,statement_index,prediction"),
        pytest.param(HEADER + "a,0," + "x" * 200_000, "line 2: broken CSV", id="endless"),
        (HEADER + "q,0,true\n", "line 2: neither this id nor any other is in the gold file"),
    ],
)
def test_a_malformed_submission_is_refused(score, text, message):
    with pytest.raises(InputError, match=message):
        score(first_is_true("a"), text)
