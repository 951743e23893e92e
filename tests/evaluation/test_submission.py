import copy
import json
import zipfile
from pathlib import Path

import pytest

import vsqa_ml

YN, FR, FB, CO = range(4)
ASKED = [
    {"q_id": 1, "q_type": "YN", "question": "Có hình tròn không?", "candidate_answers": "", "indifinite": False},
    {"q_id": 2, "q_type": "FR", "question": "Hình tròn ở đâu?", "answer": []},
    {"q_id": 3, "q_type": "FB", "question": "Khối nào có hình tròn?", "candidate_answers": ["A", " B"]},
    {"q_id": 4, "q_type": "CO", "question": "Hình nào ở trên?", "candidate_answers": ["x", "y", "cả hai", "không"]},
]
TEST = {"name": "test", "data": [{"story": ["Khối A có một hình tròn."], "questions": ASKED}]}
SUBMIT = "submit --human test.json good.json --auto test.json good.json -o out.zip"


def filled(at=None, **fields):
    document = copy.deepcopy(TEST)
    for number, answer in enumerate([["DK"], [5, 2], [], [3]]):
        document["data"][0]["questions"][number] |= {"answer": answer} | (fields if number == at else {})
    return document


def faults(document):
    return vsqa_ml.check(document, against=TEST)["faults"]


@pytest.fixture
def run(vsqa, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, document in {"test": TEST, "good": filled(), "bad": filled(CO, answer=[4], q_id=9)}.items():
        Path(f"{name}.json").write_text(json.dumps(document), encoding="utf-16")
    return lambda line, *more: vsqa(*line.split(), *more)


@pytest.mark.parametrize("blocks", [[], ["B"], [" B", "A"]])
def test_a_legal_submission_has_no_faults(blocks):
    assert faults(filled(FB, answer=blocks)) == []


@pytest.mark.parametrize(
    ("at", "fields", "message"),
    [
        (YN, {"answer": []}, "not filled"),
        (FB, {"answer": None}, "not filled"),
        (YN, {"answer": "Yes"}, "must be a list"),
        (YN, {"answer": ["yes"]}, "'yes' is not one of"),
        (YN, {"answer": ["Yes", "No"]}, "holds one label"),
        (FR, {"answer": ["2"]}, "'2' is not one of"),
        (FR, {"answer": [[2]]}, "is not one of"),
        (FR, {"answer": [2, 2]}, "repeats a label"),
        (FR, {"answer": [2, 7]}, "DK beside a relation"),
        (FR, {"answer": [1, 0]}, "left and right"),
        (FB, {"answer": ["C"]}, "'C' is not one of"),
        (CO, {"answer": [True]}, "True is not one of"),
        (CO, {"answer": [1.0]}, "1.0 is not one of"),
        (YN, {"q_id": 1.0}, "'q_id' differs"),
        (YN, {"indifinite": 0}, "'indifinite' differs"),
        (YN, {"question": "Có hình tròn  không?"}, "'question' differs"),
        (FB, {"candidate_answers": ["A", "B"]}, "'candidate_answers' differs"),
        (CO, {"confidence": 1}, "'confidence' is not in the test file"),
    ],
)
def test_each_fault_is_named_with_its_place(at, fields, message):
    [fault] = faults(filled(at, **fields))
    assert f"story 1, question {at + 1}: " in fault
    assert message in fault


def test_faults_of_structure():
    entry = filled()["data"][0]
    assert faults({"data": [entry]}) == ["document: the test file's field 'name' is missing"]
    assert "2 stories" in faults({**TEST, "data": [entry, entry]})[0]
    assert "3 questions" in faults({**TEST, "data": [{**entry, "questions": entry["questions"][1:]}]})[0]
    assert "'story' differs" in faults({**TEST, "data": [{**entry, "story": entry["story"][0]}]})[0]


def test_check_exits_with_1_on_any_fault(run):
    assert run("check good.json --against test.json").exit_code == 0
    assert run("check test.json --against good.json").exit_code == 1
    result = run("check bad.json --against test.json")
    assert result.exit_code == 1
    assert "'q_id' differs" in result.output
    assert "4 is not one of" in result.output
    assert run("check bad.json --against test.json --json").exit_code == 1


def test_submit_zips_utf8_files_at_the_root(run):
    assert run(SUBMIT, "--auto-name", "kết quả.json").exit_code == 0
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == ["human.json", "kết quả.json"]
        assert json.loads(archive.read("human.json").decode("utf-8")) == filled()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--auto", "test.json", "bad.json"], "bad.json: story 1, question 4"),
        (["--human", "test.json", "absent.json"], "cannot be read"),
        (["--auto-name", "Human.json"], "different names"),
        (["--auto-name", "folder/auto.json"], "plain file name"),
        (["--auto-name", "auto\0.json"], "plain file name"),
        (["-o", "good.json"], "would overwrite"),
    ],
)
def test_a_refused_submission_leaves_the_output_alone(run, arguments, message):
    Path("out.zip").write_bytes(b"old")
    result = run(SUBMIT, *arguments)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert message in result.output
    assert Path("out.zip").read_bytes() == b"old"


@pytest.mark.filterwarnings("ignore:.*--no-dk")
def test_swapped_datasets_get_a_warning(tmp_path):
    (tmp_path / "auto_public_test.json").write_text(json.dumps(TEST), encoding="utf-8")
    with pytest.warns(vsqa_ml.VsqaWarning, match="swapped"):
        vsqa_ml.submit((tmp_path / "auto_public_test.json", filled()), (TEST, filled()), tmp_path / "out.zip")


def test_dk_in_the_human_file_gets_a_warning_that_names_the_switch(plain, plain_answers, tmp_path, recwarn):
    unsure = [["DK"], *plain_answers[1:]]
    vsqa_ml.submit((plain, plain_answers), (plain, unsure), tmp_path / "out.zip")
    assert not recwarn
    with pytest.warns(vsqa_ml.VsqaWarning, match="1 YN answer is DK.* --no-dk"):
        vsqa_ml.submit((plain, unsure), (plain, plain_answers), tmp_path / "out.zip")
