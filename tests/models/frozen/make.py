"""How the frozen format-1 model was made. Its files stand for users' old models: never remake them once released."""

from pathlib import Path

import vsqa_ml
from vsqa_ml.data.writing import write_json

HERE = Path(__file__).parent
LEXICON = ["mé khuếch = bên trái"]  # no release will learn this phrase by itself
STORY = (
    "Có hai khối là A và B. Khối A ở phía trên khối B. "
    "Khối A có một hình tròn màu đỏ và một hình vuông màu vàng. "
    "Hình tròn màu đỏ ở mé khuếch hình vuông màu vàng. "
    "Khối B có một hình tam giác màu đen."
)
CIRCLE, SQUARE, TRIANGLE = "hình tròn màu đỏ", "hình vuông màu vàng", "hình tam giác màu đen"
BLOCKS, REST = ["A", "B"], ["cả hai", "không cái nào"]
# The answers follow from the story, so a better reader must still give them.
QUESTIONS = [
    ("YN", f"Có phải {SQUARE} ở bên phải {CIRCLE} không?", [], ["Yes"]),
    ("YN", f"Có phải {TRIANGLE} ở phía trên {CIRCLE} không?", [], ["No"]),
    ("FR", f"Vị trí của {CIRCLE} so với {SQUARE} là gì?", [], [0]),
    ("FR", f"Vị trí của {TRIANGLE} so với {SQUARE} là gì?", [], [3]),
    ("FB", f"Khối nào có một {TRIANGLE}?", BLOCKS, ["B"]),
    ("FB", "Khối nào có một hình tròn màu đen?", BLOCKS, []),
    ("CO", f"Vật nào ở bên trái {SQUARE}, {CIRCLE} hay {TRIANGLE}?", [CIRCLE, TRIANGLE, *REST], [0]),
    ("CO", f"Vật nào ở phía trên {TRIANGLE}, {CIRCLE} hay {SQUARE}?", [CIRCLE, SQUARE, *REST], [2]),
]


def main() -> None:
    training = vsqa_ml.generate(80, seed=1)
    # Stories that no reader can follow leave the trees something to learn, so that the file has trees to load.
    for entry in training["data"][:20]:
        entry["story"] = ["Chuyện này đã thất lạc."]
    model = vsqa_ml.SpatialQA(lexicon=LEXICON, conventions=()).fit(training)
    records = [
        {"q_type": q_type, "question": text, "candidate_answers": listed} for q_type, text, listed, _ in QUESTIONS
    ]
    document, answers = {"data": [{"story": [STORY], "questions": records}]}, [answer for *_, answer in QUESTIONS]
    if (given := model.predict(document)) != answers:
        raise SystemExit(f"the model answers {given}, not {answers}")
    model.save(HERE / "format1.joblib")
    write_json(HERE / "questions.json", document)
    write_json(HERE / "answers.json", answers)


if __name__ == "__main__":
    main()
