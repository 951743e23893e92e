"""The cache and the handling of bad audio, with a recogniser that reads text files. real_speech.py has the real one."""

import sys

import pytest
from ayn.samples import answers, run, spoken_items, without, write_items

from vsqa_ml.ayn.items import Speech
from vsqa_ml.ayn.whisper import Whisper
from vsqa_ml.errors import InputError

ITEMS = spoken_items(4, seed=1)


@pytest.fixture
def predict(tmp_path, ayn_models):
    (tmp_path / "audio").mkdir()
    for item in ITEMS:
        (tmp_path / item["audio"]).write_text(item["transcript"])

    def predicted(*options, own=0):
        path = write_items(tmp_path / "test.jsonl", ITEMS[:own] + without(ITEMS[own:], "transcript"))
        output = ["-o", tmp_path / "out.csv", "--cache", tmp_path / "cache"]
        return run("predict", path, "--model", ayn_models["1a"], *output, *options)

    return predicted


@pytest.fixture
def heard(monkeypatch):
    recordings = []

    def transcribe(self, content, name):
        if content == b"stop":
            raise KeyboardInterrupt
        if content == b"noise":
            raise InputError(f"{name}: damaged")
        recordings.append(content)
        return Speech((content.decode(),))

    monkeypatch.setattr(Whisper, "transcribe", transcribe)
    return recordings


def choices(folder):
    return [int(line[-1]) for line in (folder / "out.csv").read_text().splitlines()[1:]]


def test_a_stopped_run_resumes(tmp_path, predict, heard):
    (tmp_path / ITEMS[2]["audio"]).write_text("stop")
    assert predict("--whisper", "tiny").exit_code == 1
    assert len(heard) == 2 and not (tmp_path / "out.csv").exists()
    (tmp_path / ITEMS[2]["audio"]).write_text(ITEMS[2]["transcript"])
    assert predict("--whisper", "tiny").exit_code == 0
    assert len(heard) == 4 and choices(tmp_path) == answers(ITEMS)


def test_the_cache_serves_only_the_same_model_and_sound_entries(tmp_path, predict, heard):
    predict("--whisper", "tiny")
    next((tmp_path / "cache").iterdir()).write_text("{")
    predict("--whisper", "tiny")
    assert len(heard) == 5
    predict("--whisper", "base")
    predict("--whisper", "base", "--language", "ar")
    assert len(heard) == 13


def test_missing_and_damaged_audio_is_named_and_the_rest_runs(tmp_path, predict, heard):
    (tmp_path / ITEMS[0]["audio"]).unlink()
    (tmp_path / ITEMS[1]["audio"]).write_text("noise")
    result = predict("--whisper", "tiny")
    assert all(part in result.output for part in ("s1-0.wav", "s1-1.wav: damaged", "2 of 4 items could not be split"))
    assert choices(tmp_path)[2:] == answers(ITEMS)[2:]


def test_an_items_own_transcript_is_used(predict, heard):
    assert predict("--whisper", "tiny", own=3).exit_code == 0
    assert heard == [ITEMS[3]["transcript"].encode()]


def test_a_wrong_data_folder_stops_the_run(tmp_path, predict, heard):
    result = predict("--whisper", "tiny", "--data-dir", tmp_path / "elsewhere")
    assert result.exit_code == 1 and "--data-dir" in result.output


@pytest.mark.parametrize("options", [(), ("--whisper", "tiny")])
def test_the_error_says_how_to_get_speech(tmp_path, predict, monkeypatch, options):
    monkeypatch.setitem(sys.modules, "soundfile", None)
    result = predict(*options)
    assert result.exit_code == 1 and 'pip install ".[speech]"' in result.output
    assert not (tmp_path / "out.csv").exists()
