"""What a user would write instead: pyvi, TF-IDF, keyword counts and LightGBM, with no reading of the story.

    python plain_pipeline.py train FILE MODEL
    python plain_pipeline.py predict FILE MODEL OUT

The speed targets are ratios to this script, so it stays plain: don't tune it.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import numpy as np
from lightgbm import LGBMClassifier
from pyvi import ViTokenizer
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

KEYWORDS = (
    "trái", "phải", "trên", "dưới", "gần", "xa", "chạm", "cạnh", "không", "tất_cả", "bất_kỳ",
    "vuông", "tròn", "tam_giác", "đen", "vàng", "xanh", "nhỏ", "vừa", "lớn",
)  # fmt: skip
FR_LABELS = 8

Document = dict[str, Any]
Model = dict[str, tuple[list[TfidfVectorizer], list[LGBMClassifier]]]


class Row(NamedTuple):
    record: dict[str, Any]
    block: str | None  # FB has a row for each block
    question: str
    story: str
    counts: list[int]


def segment(text: str) -> str:
    return ViTokenizer.tokenize(text).lower()


def keyword_counts(text: str) -> list[int]:
    words = text.replace("hình_", "hình ").split()
    return [words.count(word) for word in KEYWORDS]


def text_by_block(originals: list[str], sentences: list[str]) -> dict[str | None, str]:
    """A sentence belongs to the first block that it names, or else to the last sentence's."""
    texts: dict[str | None, str] = {}
    block = None
    for original, sentence in zip(originals, sentences, strict=True):
        block = (re.findall(r"\b[A-D]\b", original) or [block])[0]
        texts[block] = f"{texts.get(block, '')} {sentence}"
    return texts


def rows_by_type(document: Document) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {q_type: [] for q_type in ("YN", "FR", "FB", "CO")}
    for entry in document["data"]:
        originals = re.split(r"(?<=\.)\s+", " ".join(entry["story"]))
        sentences = [segment(sentence) for sentence in originals]
        story, blocks = " ".join(sentences), text_by_block(originals, sentences)
        for record in entry["questions"]:
            question = segment(record["question"])
            closest = max(sentences, key=lambda sentence: len(set(sentence.split()) & set(question.split())))
            counts = [*keyword_counts(question), *keyword_counts(story), *keyword_counts(closest)]
            counts += [len(question), len(story)]
            if record["q_type"] != "FB":
                rows[record["q_type"]].append(Row(record, None, question, story, counts))
                continue
            for block in record["candidate_answers"]:
                own = keyword_counts(blocks.get(block, ""))
                shared = list(map(min, own, keyword_counts(question)))
                rows["FB"].append(Row(record, block, question, story, counts + own + shared))
    return rows


def matrix(rows: list[Row], vectorizers: list[TfidfVectorizer], fit: bool) -> Any:
    texts = [row.question for row in rows], [row.story for row in rows]
    parts = [
        vectorizer.fit_transform(own) if fit else vectorizer.transform(own)
        for vectorizer, own in zip(vectorizers, texts, strict=True)
    ]
    return sparse.hstack([*parts, np.array([row.counts for row in rows], float)]).tocsr()


def targets(q_type: str, rows: list[Row]) -> list[list[Any]]:
    """One list for each classifier."""
    if q_type == "FR":
        return [[label in row.record["answer"] for row in rows] for label in range(FR_LABELS)]
    return [[row.block in row.record["answer"] if q_type == "FB" else row.record["answer"][0] for row in rows]]


def train(document: Document) -> Model:
    model = {}
    for q_type, rows in rows_by_type(document).items():
        vectorizers = [TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\S+", min_df=2) for _ in range(2)]
        features = matrix(rows, vectorizers, fit=True)
        heads = [LGBMClassifier(verbose=-1, n_jobs=2).fit(features, own) for own in targets(q_type, rows)]
        model[q_type] = vectorizers, heads
    return model


def fill_answers(document: Document, model: Model) -> None:
    for q_type, rows in rows_by_type(document).items():
        vectorizers, heads = model[q_type]
        features = matrix(rows, vectorizers, fit=False)
        if q_type == "FR":
            by_label = np.array([np.asarray(head.predict_proba(features))[:, 1] for head in heads])
            for row, chances in zip(rows, by_label.T, strict=True):
                row.record["answer"] = np.flatnonzero(chances > 0.5).tolist() or [int(chances.argmax())]
            continue
        for row in rows:
            row.record["answer"] = []
        for row, label in zip(rows, np.asarray(heads[0].predict(features)).tolist(), strict=True):
            if q_type != "FB" or label:
                row.record["answer"].append(row.block if q_type == "FB" else label)


def main(arguments: list[str]) -> None:
    match arguments:
        case ["train", file, model]:
            joblib.dump(train(json.loads(Path(file).read_bytes())), model)
        case ["predict", file, model, output]:
            document = json.loads(Path(file).read_bytes())
            fill_answers(document, joblib.load(model))
            Path(output).write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
