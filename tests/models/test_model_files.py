import hashlib
import json
import os
import pickle
import pickletools
import zlib

import joblib
import pytest

import vsqa_ml
from vsqa_ml import ModelError, SpatialQA, limits


class Stored:
    """Pickles as a SpatialQA with the given stored fields."""

    def __init__(self, fields):
        self.fields = fields

    def __reduce__(self):
        return SpatialQA, (), self.fields


def state_of(model):
    return json.loads(zlib.decompress(model.__getstate__()["content"]))


def storing(state):
    content = zlib.compress(json.dumps(state).encode())
    return Stored({"format": 1, "sha256": hashlib.sha256(content).hexdigest(), "content": content})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mô hình.joblib"


@pytest.mark.parametrize("load", [vsqa_ml.load, joblib.load])
@pytest.mark.parametrize("save", [SpatialQA.save, joblib.dump, lambda *both: joblib.dump(*both, compress=3)])
def test_a_saved_model_gives_the_same_probabilities(surface_model, plain, path, save, load):
    save(surface_model, path)
    assert load(path).predict_proba(plain) == surface_model.predict_proba(plain)
    assert load(path).card_ == surface_model.card_


def test_the_file_names_one_class_and_holds_only_builtins(spatial_model_path):
    opcodes = list(pickletools.genops(spatial_model_path.read_bytes()))
    assert sum("GLOBAL" in opcode.name for opcode, _, _ in opcodes) == 1
    texts = [argument for _, argument, _ in opcodes if isinstance(argument, str)]
    assert texts[:3] == ["vsqa_ml.models.spatial", "SpatialQA", "format"]


def test_trees_are_kept_without_the_lines_that_crash_or_date_them(surface_model):
    trees = state_of(surface_model)["heads"]["FR"]["trees"]
    assert "Tree=0" in trees and "tree_sizes=" not in trees and trees.endswith("end of trees\n")


def test_the_lexicon_travels_inside_the_model(plain, tmp_path, path):
    lexicon = tmp_path / "lexicon.txt"
    lexicon.write_text("# của tôi\r\nmé khuếch = bên trái\r\n", encoding="utf-16")
    SpatialQA(lexicon=lexicon).fit(plain).save(path)
    lexicon.unlink()
    story = "Khối A có một hình tròn ở mé khuếch một hình vuông."
    assert vsqa_ml.load(path).answer(story, "Hình vuông ở đâu so với hình tròn?").value == [1]


def test_a_custom_group_must_come_from_the_caller(plain, plain_answers, path):
    def length(case):
        return {"characters": len(case.question)}

    SpatialQA(["evidence", length]).fit(plain).save(path)
    with pytest.raises(ModelError, match="needs the custom feature group 'length'"):
        vsqa_ml.load(path).predict(plain)
    with pytest.raises(ModelError, match="joblib: this model needs the custom feature group 'length'"):
        vsqa_ml.load(path, features=["evidence"])
    assert vsqa_ml.load(path, features=[length]).predict(plain) == plain_answers
    assert joblib.load(path).predict(plain, features=[length]) == plain_answers


def test_an_untrained_model_keeps_its_parameters():
    model = pickle.loads(pickle.dumps(SpatialQA(["evidence"], ["mé tả = bên trái"], [], seed=4)))
    assert (model.features, model.lexicon, model.conventions, model.seed) == (
        ["evidence"],
        ("mé tả = bên trái",),
        [],
        4,
    )


def test_a_cut_or_lengthened_file_is_refused(spatial_model_path, path):
    content = spatial_model_path.read_bytes()
    sizes = [*range(0, len(content), len(content) // 50), len(content) - 1]
    for damaged in [*(content[:size] for size in sizes), content + b"\n", content.replace(b"\n", b"\r\n")]:
        path.write_bytes(damaged)
        with pytest.raises(ModelError, match="mô hình.joblib: "):
            vsqa_ml.load(path)


def test_no_changed_byte_gives_another_model(spatial_model, spatial_model_path, path):
    content, refused = spatial_model_path.read_bytes(), 0
    positions = [*range(200), *range(200, len(content), len(content) // 50), *range(len(content) - 5, len(content))]
    for position in positions:
        path.write_bytes(content[:position] + bytes([content[position] ^ 1]) + content[position + 1 :])
        try:
            assert vsqa_ml.load(path).__getstate__() == spatial_model.__getstate__()
        except ModelError:
            refused += 1
    assert refused >= len(positions) - 5  # all but the pickle's own framing


def test_nothing_that_a_foreign_file_names_is_run(tmp_path, path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    joblib.dump(MakesAFolder(), path)
    with pytest.raises(ModelError, match="mkdir', which was not run"):
        vsqa_ml.load(path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "foreign", [{"format": 1}, list(range(1000)), None, SpatialQA, Stored({}), Stored(None), storing({"heads": {}})]
)
def test_other_pickles_are_refused(path, foreign):
    joblib.dump(foreign, path)
    with pytest.raises(ModelError, match="not a vsqa-ml model"):
        vsqa_ml.load(path)


def test_another_tasks_model_is_named(request):
    with pytest.raises(ModelError, match="a model for another task, made by 'vsqa-ml mrc train'"):
        vsqa_ml.load(request.config.rootpath / "tests" / "mrc" / "format1.joblib")


@pytest.mark.parametrize("load", [vsqa_ml.load, joblib.load])
def test_a_model_of_a_later_release_asks_for_an_upgrade(spatial_model, path, load):
    for later in (
        Stored({"format": spatial_model.FORMAT + 1}),
        storing(state_of(spatial_model) | {"conventions": ["x"]}),
    ):
        joblib.dump(later, path)
        with pytest.raises(ModelError, match="upgrade vsqa-ml"):
            load(path)


def test_a_small_file_may_not_unpack_past_the_limit(path, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", 10_000)
    joblib.dump(storing({"padding": " " * 20_000}), path)
    with pytest.raises(ModelError, match="more than the limit"):
        vsqa_ml.load(path)


@pytest.mark.parametrize("suffix", [".z", ".gz", ".bz2", ".xz", ".lzma"])
def test_a_packed_file_opens_under_the_same_rules(spatial_model, tmp_path, monkeypatch, suffix):
    path = str(tmp_path / f"model.joblib{suffix}")
    joblib.dump(spatial_model, path)
    assert vsqa_ml.load(path).card_ == spatial_model.card_
    os.truncate(path, os.path.getsize(path) - 9)
    with pytest.raises(ModelError, match="cut short"):
        vsqa_ml.load(path)
    joblib.dump(os.getcwd, path)
    with pytest.raises(ModelError, match="getcwd', which was not run"):
        vsqa_ml.load(path)
    joblib.dump(" " * 20_000, path)
    monkeypatch.setattr(limits, "MODEL_BYTES", 10_000)
    with pytest.raises(ModelError, match="more than the limit"):
        vsqa_ml.load(path)
