"""Real audio through a real Whisper: `make test-speech`. Needs the speech extra, espeak-ng, and a 150 MB download."""

import io
import json
import subprocess

import numpy as np
import pytest
import soundfile
from ayn.samples import run, write_items

from vsqa_ml.ayn.items import Speech
from vsqa_ml.ayn.splitting import split_speech
from vsqa_ml.ayn.whisper import Whisper, decode_audio
from vsqa_ml.errors import InputError, ModelError

MODEL = "openai/whisper-tiny"
DRINKS = ("cold water", "milk", "orange juice")


def speak(path, voice, *phrases):
    text = ' <break time="500ms"/> '.join(phrases)
    subprocess.run(["espeak-ng", "-m", "-s", "140", "-v", voice, "-w", str(path), text], check=True)
    return path.read_bytes()


def encoded(samples, rate, kind="WAV"):
    buffer = io.BytesIO()
    soundfile.write(buffer, samples, rate, format=kind)
    return buffer.getvalue()


def test_from_audio_to_a_scored_submission(tmp_path, monkeypatch):
    orders = [DRINKS[turn:] + DRINKS[:turn] for turn in range(3)]
    labels = [order.index("orange juice") for order in orders]
    lessons = [
        {"id": number, "transcript": f"The options are {', '.join(orders[number % 3])}", "label": labels[number % 3]}
        for number in range(15)
    ]
    assert run("train", write_items(tmp_path / "train.jsonl", lessons), "-o", tmp_path / "model").exit_code == 0
    for number, order in enumerate(orders):
        speak(tmp_path / f"{number}.wav", "en-us", "What is in the picture?", "The options are", *order)
    (tmp_path / "3.wav").write_bytes(b"RIFF and then nothing")
    items = [{"id": number, "audio": f"{number}.wav", "label": label} for number, label in enumerate([*labels, 0, 0])]
    test, output = write_items(tmp_path / "test.jsonl", items), tmp_path / "prediction.zip"
    command = ["predict", test, "--model", tmp_path / "model", "-o", output, "--whisper", MODEL, "--cache", tmp_path]

    result = run(*command)
    assert result.exit_code == 0
    assert all(part in result.output for part in ("3.wav: damaged", "4.wav", "2 of 5 items could not be split"))
    spoken = write_items(tmp_path / "gold.jsonl", items[:3])
    assert json.loads(run("evaluate", spoken, output, "--json").stdout)["accuracy"] == 1

    first = output.read_bytes()
    monkeypatch.setattr(Whisper, "_pipeline", None)  # the second run has only the cache
    assert run(*command).exit_code == 0
    assert output.read_bytes() == first


def test_pauses_alone_part_the_options(tmp_path):
    audio = speak(tmp_path / "a.wav", "en-us", "What is in the picture", "milk", "very cold orange juice", "water")
    speech = Whisper(MODEL, "en").transcribe(audio, "a.wav")
    bare = Speech(tuple(" ".join(word.strip(".,?!") for word in run.split()) for run in speech.runs), speech.pauses)
    assert [len(option) for option in split_speech(bare)[0].options] == [1, 4, 1]


def test_arabic_is_transcribed_not_translated(tmp_path):
    audio = speak(tmp_path / "a.wav", "ar", "ماذا في الكوب", "الخيارات هي", "ماء بارد", "حليب", "عصير")
    speech = Whisper(MODEL, "ar").transcribe(audio, "a.wav")
    assert speech.pauses and any("ا" <= letter <= "ي" for letter in speech.runs[0])


SECONDS = np.arange(80_000) / 16_000
HISS = np.random.default_rng(0).normal(size=len(SECONDS))
NOISES = {
    "hiss": HISS / 50,
    "faint hiss": HISS / 2000,
    "bursts": HISS / 20 * (np.sin(12 * SECONDS) > 0),
    "hum": np.sin(314 * SECONDS) / 5 + HISS / 500,
    "beeps": np.sin(5000 * SECONDS) / 3 * (np.sin(9 * SECONDS) > 0),
}


@pytest.mark.parametrize("noise", NOISES)
def test_a_recording_without_speech_is_refused(noise):
    with pytest.raises(InputError, match="a.wav: holds no speech"):
        Whisper(MODEL).transcribe(encoded(NOISES[noise], 16_000), "a.wav")


def test_faint_speech_under_hiss_is_still_transcribed(tmp_path):
    samples = decode_audio(speak(tmp_path / "a.wav", "en-us", "What is in the picture?"), "a.wav")
    noisy = (samples + HISS[: len(samples)] * samples.std() / 10) / 50
    assert len(" ".join(Whisper(MODEL, "en").transcribe(encoded(noisy, 16_000), "a.wav").runs).split()) >= 3


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded as a Whisper model"):
        Whisper(str(tmp_path)).transcribe(speak(tmp_path / "a.wav", "en-us", "hello"), "a.wav")


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG"])
def test_stereo_at_another_rate_is_converted(kind):
    tone = np.sin(np.arange(44_100) / 20) / 2
    assert decode_audio(encoded(np.column_stack([tone, tone]), 44_100, kind), "a").shape == (16_000,)


@pytest.mark.parametrize(("seconds", "message"), [(0, "no sound"), (1, "no sound"), (121, "over the limit")])
def test_silent_and_endless_audio_is_refused(seconds, message):
    with pytest.raises(InputError, match=message):
        decode_audio(encoded(np.zeros(8000 * seconds), 8000), "a.wav")


def test_a_recording_that_was_cut_short_is_refused_but_a_piped_one_is_read(tmp_path):
    whole = speak(tmp_path / "a.wav", "en-us", "hello there")
    with pytest.raises(InputError, match="cut short"):
        decode_audio(whole[: len(whole) // 2], "a.wav")
    piped = subprocess.run(["espeak-ng", "--stdout", "hello there"], capture_output=True, check=True).stdout
    assert len(decode_audio(piped, "a.wav")) > 8000
