"""Learning a dataset's own words from its labels."""

import json
import re
from random import Random

import pytest

import vsqa_ml
from vsqa_ml import SpatialQA
from vsqa_ml.data.task import load_task
from vsqa_ml.models.wording.entries import Entry, lines_of
from vsqa_ml.models.wording.usage import compounds_of

# Invented, so that no release will know them.
CHANGES = {"trái": "nghuệch", "dưới": "khoắng khuýp"}
ASKED = "Khối A có một hình tròn ở bên nghuệch một hình vuông.", "Hình tròn ở đâu so với hình vuông?"
SIDES = ["bên trái", "bên phải", "phía trên", "phía dưới"]
RULES = ["evidence"]


def reworded(stories, seed, changes=CHANGES):
    """Stories of one sentence, since the search reads each of them many times."""
    random, entries = Random(seed), []
    for _ in range(stories):
        first, second = random.sample(["hình tròn", "hình vuông", "hình tam giác"], 2)
        label = random.randrange(4)
        story = f"Khối A có một {first} ở {SIDES[label]} một {second}."
        asked = [
            ("FR", f"{a} ở đâu so với {b}?", [at]) for a, b, at in ((first, second, label), (second, first, label ^ 1))
        ]
        for at in (label, label ^ 1):
            asked.append(("YN", f"{first} có ở {SIDES[at]} {second} không?", ["Yes" if at == label else "No"]))
        records = [{"q_type": q_type, "question": text, "answer": answer} for q_type, text, answer in asked]
        entries.append({"story": [story], "questions": records})
    text = json.dumps({"data": entries}, ensure_ascii=False)
    return json.loads(re.sub(rf"\b({'|'.join(changes)})\b", lambda match: changes[match[0]], text))


@pytest.fixture(scope="module")
def training():
    return reworded(80, 11)


@pytest.fixture(scope="module")
def model(training):
    return SpatialQA(RULES).fit(training)


def test_a_new_word_and_a_new_phrase_are_learned_at_once(model, training):
    assert set(model.learned_phrases_) == {"direction left: nghuệch", "direction below: khoắng khuýp"}
    unseen = reworded(25, 12)
    assert model.score(unseen) == 1 > SpatialQA(RULES, learn_wording=False).fit(training).score(unseen)


def test_known_words_are_learned_in_a_new_sense():
    model = SpatialQA(RULES, conventions=()).fit(reworded(40, 11, {"trái": "xám"}))
    assert model.learned_phrases_ == ["direction left: xám"]


def test_a_new_word_is_tried_in_the_set_phrases_of_the_old():
    lines = lines_of(compounds_of(Entry(("nghuệch",), "direction right")))
    assert {"có nghuệch = có phải", "từ trái sang nghuệch = từ trái sang phải"} <= set(lines)


def test_the_usual_wording_teaches_nothing(spatial_model):
    assert spatial_model.learned_phrases_ == spatial_model.card_["learned_phrases"] == []


def test_shuffled_labels_teach_nothing():
    task = load_task(reworded(40, 11))
    pools = {}
    for question, gold in zip(task.questions, task.gold(), strict=True):
        pools.setdefault((question.q_type, question.labels), []).append(sorted(gold, key=str))
    for pool in pools.values():
        Random(0).shuffle(pool)
    shuffled = task.filled([pools[question.q_type, question.labels].pop() for question in task.questions])
    assert SpatialQA(RULES, conventions=()).fit(shuffled).learned_phrases_ == []


def test_the_users_lines_win(training):
    model = SpatialQA(RULES, ["nghuệch = phải"], conventions=()).fit({"data": training["data"][:25]})
    assert not any("nghuệch" in line for line in model.learned_phrases_)
    assert model.answer(*ASKED)._case.verdict.chosen == {1}


def test_a_lexicon_is_laid_over_a_trained_models(model, vsqa, tmp_path):
    model.save(path := tmp_path / "model.joblib")
    (words := tmp_path / "words.txt").write_text("direction right: nghuệch\n", encoding="utf-8")
    loaded = vsqa_ml.load(path)
    assert loaded.answer(*ASKED).value == [0]
    assert loaded.set_params(lexicon=words).answer(*ASKED).value == [1]
    assert loaded.set_params(lexicon=None).answer(*ASKED).value == [0]
    assert vsqa("ask", "--model", path, "--lexicon", words, "--story", *ASKED).stdout.startswith("[1]")
    row = {"story": ASKED[0], "question": ASKED[1], "q_type": "FR"}
    (task := tmp_path / "task.json").write_text(json.dumps([row]), encoding="utf-8")
    assert vsqa("predict", task, "--model", path, "--lexicon", words, "-o", tmp_path / "out.json").exit_code == 0
    assert load_task(tmp_path / "out.json").gold() == [{1}]


def test_the_commands_print_list_and_save_the_lines(vsqa, saved, training, model, tmp_path):
    path, words = tmp_path / "model.joblib", tmp_path / "words.txt"
    trained = vsqa("train", saved(training), "-o", path, "--save-lexicon", words)
    assert re.search(r"direction left: nghuệch  # \+\d+\.\d points", trained.stderr)
    assert json.loads(vsqa("info", path, "--json").stdout)["learned_phrases"] == model.learned_phrases_
    assert "  direction left: nghuệch  # +" in vsqa("info", path).stdout
    assert vsqa("info", path, "--save-lexicon", "-").stdout == words.read_text(encoding="utf-8")
    assert vsqa_ml.load(lexicon=words).score(training) == 1


def test_cv_learns_inside_each_fold_unless_told_not_to(vsqa, saved, training):
    path, plain = saved(training), ["--folds", 2, "--json", "--convention", "none"]
    on, off = (json.loads(vsqa("cv", path, *plain, *more).stdout) for more in ([], ["--no-learn-wording"]))
    assert all("direction left: nghuệch" in lines for lines in on["learned_phrases"])
    assert off["learned_phrases"] == [[], []] and on["mean"] > off["mean"] + 0.05
