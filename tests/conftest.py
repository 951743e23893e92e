"""Small generated data and one model trained on it, shared by the spatial tests."""

import copy
import json

import pytest
from click.testing import CliRunner

import vsqa_ml
from vsqa_ml.cli.app import app

PLAIN_STORY = [
    "Có hai khối là A và B.",
    "Khối A ở bên trái khối B.",
    "Khối A có một hình tròn màu đỏ và một hình vuông màu vàng.",
    "Hình tròn màu đỏ ở phía trên hình vuông màu vàng.",
    "Khối B có một hình tam giác màu đen.",
]
PLAIN_QUESTIONS = [
    ("YN", "Hình vuông màu vàng có ở phía dưới hình tròn màu đỏ không?", [], ["Yes"]),
    ("FR", "Hình tam giác màu đen ở đâu so với hình tròn màu đỏ?", [], [1]),
    ("FB", "Khối nào có một hình tam giác màu đen?", ["A", "B"], ["B"]),
    (
        "CO",
        "Vật nào ở phía trên hình vuông màu vàng, hình tam giác màu đen hay hình tròn màu đỏ?",
        ["hình tam giác màu đen", "hình tròn màu đỏ", "cả hai", "không cái nào"],
        [1],
    ),
]


@pytest.fixture
def plain():
    """One story and a question of each type, whose right answers are beyond doubt."""
    records = [
        {"q_id": number, "q_type": q_type, "question": text, "candidate_answers": candidates, "answer": answer}
        for number, (q_type, text, candidates, answer) in enumerate(PLAIN_QUESTIONS)
    ]
    return copy.deepcopy({"name": "plain", "data": [{"story": PLAIN_STORY, "questions": records}]})


@pytest.fixture
def plain_answers():
    return [answer for *_, answer in PLAIN_QUESTIONS]


@pytest.fixture(scope="session")
def _generated_text():
    return json.dumps(vsqa_ml.generate(30, seed=5))


@pytest.fixture
def generated(_generated_text):
    """30 labelled stories, which a test may change."""
    return json.loads(_generated_text)


@pytest.fixture(scope="session")
def spatial_model(_generated_text):
    return vsqa_ml.SpatialQA().fit(json.loads(_generated_text))


@pytest.fixture(scope="session")
def surface_model(_generated_text):
    """Without the rules to start from, every answer comes from trees over pyvi's words."""
    return vsqa_ml.SpatialQA(["lexical", "keywords", "tfidf"]).fit(json.loads(_generated_text))


@pytest.fixture(scope="session")
def spatial_model_path(spatial_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.joblib"
    spatial_model.save(path)
    return path


@pytest.fixture
def saved(tmp_path):
    """Writes a document as JSON, and returns its path."""

    def save(document, name="task.json"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
        return path

    return save


@pytest.fixture
def vsqa():
    """Runs the command in this process. An exception that would be a traceback fails the test."""
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
