import json
from pathlib import Path

import pytest

from vsqa_ml.mrc.model import ReadingModel


@pytest.fixture(scope="session")
def sample_path():
    return Path(__file__).with_name("sample.json")


@pytest.fixture
def sample(sample_path):
    return json.loads(sample_path.read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def model(sample_path):
    return ReadingModel().fit(sample_path)


@pytest.fixture
def document():
    """Builds a file of one passage. Each question is its text, or the fields to set."""

    def build(passage, *questions):
        fields = [{"question": question} if isinstance(question, str) else question for question in questions]
        records = [{"id": f"q{number}", "question": "Ai?", **own} for number, own in enumerate(fields, 1)]
        return {"data": [{"paragraphs": [{"context": passage, "qas": records}]}]}

    return build
