"""ViMRC's metrics, and the results file that they are computed on."""

import string
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any
from unicodedata import normalize

from vsqa_ml.data.archives import read_member
from vsqa_ml.data.reading import PathLike, brief, parse_json
from vsqa_ml.data.writing import json_bytes, write_json, write_zip
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.mrc.documents import Document

METRICS = ("f1", "exact_match", "character_exact_match")
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def tokens(text: str) -> list[str]:
    """What the scorer compares: lower case, without ASCII punctuation, split on white space."""
    return text.lower().translate(_NO_PUNCTUATION).split()


def token_f1(predicted: Sequence[str], gold: Sequence[str]) -> float:
    if not predicted or not gold:
        return float(not predicted and not gold)
    return 2 * (Counter(predicted) & Counter(gold)).total() / (len(predicted) + len(gold))


def counted(answers: Sequence[str]) -> list[str]:
    """As in SQuAD's scorer, a gold answer without tokens is dropped; with none left, the right answer is ""."""
    return [answer for answer in answers if tokens(answer)]


def question_scores(prediction: str | None, answers: Sequence[str]) -> tuple[float, float, float]:
    """The `METRICS`, each the best over the gold answers. A missing prediction is wrong, even where "" is right."""
    if prediction is None:
        return 0.0, 0.0, 0.0
    answers = counted(answers) or [""]
    predicted, golds = tokens(prediction), [tokens(answer) for answer in answers]
    return max(token_f1(predicted, gold) for gold in golds), float(predicted in golds), float(prediction in answers)


def summarise(predictions: Sequence[str | None], golds: Sequence[Sequence[str]]) -> dict[str, Any]:
    """Mean scores as fractions, which are None for a group with no questions."""
    golds = [counted(gold) for gold in golds]
    rows = [question_scores(prediction, gold) for prediction, gold in zip(predictions, golds, strict=True)]
    return {
        "overall": _means(rows),
        "answerable": _means([row for row, gold in zip(rows, golds, strict=True) if gold]),
        "unanswerable": _means([row for row, gold in zip(rows, golds, strict=True) if not gold]),
        "answering_nothing": _means([question_scores("", gold) for gold in golds]),
    }


def evaluate(gold: Document, results: Mapping[str, str]) -> dict[str, Any]:
    """A question under a repeated id takes that id's answer, as in SQuAD's scorer, unless it has its own."""
    predictions = [results.get(item.id, results.get(item.stated_id)) for item in gold.items]
    golds, ids = [label.answers for label in gold.labels()], {item.id for item in gold.items}
    if unlike := sum(map(_differ_in_unicode_form, predictions, golds)):
        message = f"{gold.name}: answers that lose marks for being in another Unicode form (NFC or NFD): {unlike:,}"
        warnings.warn(message, VsqaWarning, stacklevel=2)
    if unlike := sum(map(_differ_in_segmenting, predictions, golds)):
        message = f'{gold.name}: answers that lose marks for "Hà_Nội" on one side and "Hà Nội" on the other: {unlike:,}'
        warnings.warn(message, VsqaWarning, stacklevel=2)
    return {
        **summarise(predictions, golds),
        "missing_ids": [item.id for item, answer in zip(gold.items, predictions, strict=True) if answer is None],
        "unknown_ids": [key for key in results if key not in ids],
    }


def _differ_in_unicode_form(prediction: str | None, answers: Sequence[str]) -> bool:
    """The task's scorer is not known to normalise, so ours only warns."""
    if not prediction:
        return False
    composed = question_scores(normalize("NFC", prediction), [normalize("NFC", answer) for answer in answers])
    return composed > question_scores(prediction, answers)


def _differ_in_segmenting(prediction: str | None, answers: Sequence[str]) -> bool:
    if not prediction or not answers or ("_" in prediction) == ("_" in "".join(answers)):
        return False
    spaced = question_scores(prediction.replace("_", " "), [answer.replace("_", " ") for answer in answers])
    return spaced[1] > question_scores(prediction, answers)[1]


def _means(rows: Sequence[tuple[float, ...]]) -> dict[str, Any]:
    means = {name: fmean(row[column] for row in rows) if rows else None for column, name in enumerate(METRICS)}
    return {"questions": len(rows), **means}


def read_results(path: PathLike) -> dict[str, str]:
    name, text = read_member(path, ".json")
    results = parse_json(text, name)
    if not isinstance(results, dict):
        raise InputError(f"{name}: expected an object from question ids to answers, not {brief(results)}")
    if isinstance(results.get("data"), list):
        raise InputError(f"{name}: a task file, not an object from ids to answers; are the arguments swapped?")
    for key, answer in results.items():
        if not isinstance(answer, str):
            raise InputError(f'{name}: the answer to {brief(key)} must be a string ("" for none), not {brief(answer)}')
    return results


def write_results(path: PathLike, results: Mapping[str, str]) -> None:
    """A submission if the path ends in .zip, else plain JSON."""
    if Path(path).suffix.lower() == ".zip":
        write_zip(path, {"results.json": json_bytes(results)})
    else:
        write_json(path, results)
