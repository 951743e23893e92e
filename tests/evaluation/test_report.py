import json
import os
import re
import select
import shutil
import subprocess

import pytest
from click.testing import CliRunner

import vsqa_ml
from vsqa_ml.cli.app import app
from vsqa_ml.data.task import Question
from vsqa_ml.evaluation.report import report
from vsqa_ml.evaluation.report.calibration import calibration
from vsqa_ml.evaluation.report.confusion import cells_of

HOSTILE = '</script><script>window.ran=1</script><img src=x onerror="window.ran=1"><!--<script> $style'
STORY = "Có hai khối A và B. Khối A có một hình tròn đen ở bên trái một hình vuông vàng. Khối B có một tam giác xanh."
LEFT = "Hình tròn có ở bên trái hình vuông không?"
# Long enough that the markup after it does not make it foreign text.
WHICH = "Khối nào có một hình tròn màu đen ở bên trái một hình vuông màu vàng và không có tam giác màu xanh nào?"


def asked(q_type, question, answer, candidates=()):
    return {"q_type": q_type, "question": question, "candidate_answers": list(candidates), "answer": answer}


# One right answer and twelve wrong in the first story; two wrong in the second, which is not all understood.
PLAIN = [asked("YN", LEFT, ["Yes"]), asked("FR", "Hình tròn ở đâu so với hình vuông?", [1, 4])]
ODD = [
    asked("FB", f"{WHICH} {HOSTILE}", [HOSTILE], ["A", HOSTILE]),
    asked("FR", "Bao giờ tạnh mưa?", [0, 1]),
]
DOCUMENT = {
    "data": [
        {"story": [STORY], "questions": PLAIN + [asked("YN", LEFT, ["No"])] * 11},
        {"story": [f"{STORY} Trời mưa {HOSTILE}."], "questions": ODD},
    ]
}


def content_of(path):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', path.read_text(encoding="utf-8"))[1])


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.json").write_text(json.dumps(DOCUMENT), encoding="utf-8")
    return tmp_path / "gold.json"


def test_the_command_reports_the_scores_that_evaluate_gives(gold, tmp_path):
    result = CliRunner().invoke(app, ["report", str(gold), "-o", str(tmp_path / "page.html"), "--json"])
    assert result.exit_code == 0, result.output
    CliRunner().invoke(app, ["predict", str(gold), "-o", str(tmp_path / "predicted.json")])
    expected, content = vsqa_ml.evaluate(gold, tmp_path / "predicted.json"), content_of(tmp_path / "page.html")
    assert json.loads(result.stdout) == content["scores"] == {key: expected[key] for key in content["scores"]}
    assert content["confusion"]["YN"]["counts"] == [[1, 0, 0], [11, 0, 0], [0, 0, 0]]
    assert not content["isTrainingData"]


def test_a_model_with_a_custom_group_on_its_own_training_data(tmp_path):
    def length(case):
        return {"characters": len(case.question)}

    document = vsqa_ml.generate(12, seed=1)
    model = vsqa_ml.SpatialQA(features=[length], conventions=[]).fit(document)
    scores, content = report(document, tmp_path / "page.html", model), content_of(tmp_path / "page.html")
    assert scores["mean"] == model.score(document)
    assert content["isTrainingData"] and content["stories"]


def test_errors_keep_their_place_across_chunks(tmp_path):
    entries = [{"story": [STORY], "questions": [asked("YN", LEFT, ["Yes"])] * (n % 3)} for n in range(260)]
    entries[257]["questions"] = [asked("YN", LEFT, ["Yes"]), asked("YN", LEFT, ["DK"])]
    report({"data": entries}, tmp_path / "page.html")
    (story,) = content_of(tmp_path / "page.html")["stories"]
    assert [(story["number"], error["number"], error["gold"]) for error in story["errors"]] == [(258, 2, "DK")]


@pytest.mark.parametrize(
    ("document", "output", "message"),
    [
        (DOCUMENT, "gold.json", "would overwrite"),
        ({"data": []}, "page.html", "has no gold answers"),
        ({"data": [{"story": [STORY], "questions": [asked("YN", LEFT, None)]}]}, "page.html", "has no gold answers"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(gold, tmp_path, document, output, message):
    gold.write_text(json.dumps(document), encoding="utf-8")
    result = CliRunner().invoke(app, ["report", str(gold), "-o", str(tmp_path / output)])
    assert (result.exit_code, result.output.count("\n")) == (1, 1) and message in result.output
    with pytest.raises(vsqa_ml.InputError, match=message):
        report(gold, tmp_path / output)
    assert list(tmp_path.iterdir()) == [gold] and json.loads(gold.read_text(encoding="utf-8")) == document


def test_a_model_of_the_wrong_kind_is_refused(tmp_path):
    with pytest.raises(vsqa_ml.InputError, match="expected a SpatialQA or the path of one, not dict"):
        report(DOCUMENT, tmp_path / "page.html", {})


def test_confusion_between_sets():
    relations, blocks = Question("FR", ""), Question("FB", "", ("A", "B", "C"))
    assert cells_of(relations, frozenset({0, 2}), [1, 2]) == [(2, 2), (0, 1)]
    assert cells_of(relations, frozenset({2, 5}), [2]) == [(2, 2), (5, 8)]
    assert cells_of(relations, frozenset({2}), [2, 5]) == [(2, 2), (8, 5)]
    assert cells_of(blocks, frozenset("AB"), ["B", "C"]) == [(0, 1), (0, 0), (1, 0)]


def test_calibration():
    found = calibration([1.0, 0.9, 0.55, 0.55], [True, False, True, True])
    assert [(each["low"], each["questions"], each["accuracy"]) for each in found["bins"]] == [
        (0.5, 2, 1),
        (0.9, 2, 0.5),
    ]
    assert found["error"] == pytest.approx(0.45)


class Browser:
    """Chromium's DevTools protocol over a pipe, which needs no driver and opens no port."""

    def __init__(self, process):
        self.process, self.unparsed, self.events, self.session = process, b"", [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unparsed:
            assert select.select([self.process.stdout], [], [], 60)[0], "Chromium does not answer"
            assert (received := os.read(self.process.stdout.fileno(), 2**20)), "Chromium has exited"
            self.unparsed += received
        message, _, self.unparsed = self.unparsed.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.process.stdin.write(
            json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0"
        )
        self.process.stdin.flush()
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def run(self, script):
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in result, result
        return result["result"].get("value")

    def open(self, path):
        self.call("Page.navigate", url=path.as_uri())
        while not self.run("location.protocol === 'file:' && document.readyState === 'complete'"):
            self.receive()

    def click(self, selector):
        self.run(f"document.querySelector({selector!r}).click()")

    def enter(self, selector, value, event):
        field = f"document.querySelector({selector!r})"
        self.run(f"{field}.value = {value!r}; {field}.dispatchEvent(new Event({event!r}))")

    def texts(self, selector):
        return self.run(f"[...document.querySelectorAll({selector!r})].map((element) => element.textContent)")


@pytest.fixture
def browser(tmp_path):
    if not (chromium := shutil.which("chromium")) or os.name != "posix":
        pytest.skip("needs chromium on PATH")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--remote-debugging-pipe", *["--no-sandbox"] * (os.geteuid() == 0)]
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", chromium, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


def test_the_page_in_a_browser(gold, tmp_path, browser):
    page, name = tmp_path / "page.html", "<img src=x onerror=alert(1)>.json"
    report(gold.rename(tmp_path / name), page)
    browser.open(page)
    assert browser.texts("h1") == [f"Report on {name}"]
    assert browser.texts("#scores strong")[1:] == ["8.3", "0.0", "0.0", "–"]
    assert browser.texts("#calibration .tick") and len(browser.texts("#importance .card")) == 4
    assert browser.texts("#count") == ["14 of 14"] and len(browser.texts(".error svg")) == 10
    assert len(browser.texts(".error:first-child svg .asked")) == 2

    browser.click("#next")
    assert browser.texts(".error .type") == ["YN", "YN", "FB", "FR"]
    assert browser.texts(".error h3")[2] == f"{WHICH} {HOSTILE}"
    assert browser.texts(".error .gold b")[2] == HOSTILE
    assert "onerror=" in browser.texts(".error .story")[-1]
    assert browser.run("[document.images.length, document.scripts.length, 'ran' in window]") == [0, 2, False]

    browser.click("#types [value=FR]")
    assert browser.texts(".error .cause") == ["read and wrong", "not read"]
    assert browser.texts("#causes small") == ["2", "1", "0", "1"]
    browser.click("#causes [value='not read']")
    assert browser.texts(".error .place") == ["story 2, question 2"]
    browser.click("#types [value=YN]")
    assert browser.texts("#errors") == ["No error fits these filters."]

    browser.click("#confusion-YN td button")
    assert browser.texts("#count") == ["11 of 14"] and set(browser.texts(".error .gold b")) == {"No"}
    browser.click("#cell")
    browser.enter("#search", "TRỜI MƯA", "input")
    assert browser.texts(".error .cause") == ["partly read", "not read"]
    browser.enter("#order", "unsure", "change")
    assert browser.texts(".error .cause") == ["not read", "partly read"]

    methods = [event.get("method") for event in browser.events]
    assert methods.count("Network.requestWillBeSent") == 1, "the page loads nothing but itself"
    assert not {"Runtime.exceptionThrown", "Log.entryAdded"} & set(methods)


def test_any_systems_answers_are_analysed(vsqa, saved, tmp_path):
    def answered(*answers):
        return {"data": [{"story": [STORY], "questions": [asked("YN", LEFT, answer) for answer in answers]}]}

    gold = saved(answered(["Yes"], ["Yes"], ["No"], ["No"], ["Yes"]), "gold.json")
    theirs = saved(answered(["Yes"], ["No"], ["Yes"], ["DK"], None), "theirs.json")
    result = vsqa("report", gold, "--predictions", theirs, "-o", tmp_path / "page.html", "--json")
    content = content_of(tmp_path / "page.html")
    assert json.loads(result.stdout)["mean"] == content["scores"]["mean"] == 0.2
    assert [(e["number"], e["given"], e["ours"], e["cause"]) for e in content["stories"][0]["errors"]] == [
        (2, "No", "Yes", "model is right"),
        (3, "Yes", "Yes", "same error"),
        (4, "DK", "Yes", "other error"),
        (5, "no answer", "Yes", "no answer"),
    ]
    assert content["confusion"]["YN"]["counts"][:2] == [[1, 1, 0, 1], [1, 0, 1, 0]]
    assert (content["system"], content["calibration"], content["importance"]) == ("theirs.json", None, None)
    assert report(gold, tmp_path / "page.html", predictions=[["No"]] * 5)["mean"] == 0.4
    assert "would overwrite" in vsqa("report", gold, "--predictions", theirs, "-o", theirs).stderr
