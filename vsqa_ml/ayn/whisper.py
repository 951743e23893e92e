"""Audio in, words and pauses out. The only module that needs the `speech` extra."""

import io
import re
import warnings
from functools import cached_property
from typing import Any

import numpy as np
from scipy.signal import resample_poly

from vsqa_ml.ayn.items import Speech
from vsqa_ml.ayn.pauses import SAMPLE_RATE, find_silences, place_pauses
from vsqa_ml.ayn.pretrained import fingerprint, first_line, library, quiet_transformers
from vsqa_ml.data.reading import brief
from vsqa_ml.errors import InputError, ModelError

_LONGEST_SECONDS = 120
_HIGHEST_RATE = 384_000
_MOST_TOKENS = 224  # in each 30 seconds; it ends the loops that Whisper falls into


class Whisper:
    """`name` is a model on the Hugging Face hub, or a folder. Without a `language`, Whisper detects it."""

    def __init__(self, name: str, language: str | None = None) -> None:
        self.name, self.language = name, language

    @cached_property
    def identity(self) -> str:
        """All that a transcript depends on beside the audio."""
        return f"{fingerprint(self.name)} {self.language}"

    def transcribe(self, content: bytes, name: str) -> Speech:
        """An InputError is about this recording alone; any other error would meet every recording."""
        samples = decode_audio(content, name)
        if not self._hears_speech(samples):
            raise InputError(f"{name}: holds no speech")  # Whisper would make words up
        settings: dict[str, Any] = {"num_beams": 1, "max_new_tokens": _MOST_TOKENS}
        if getattr(self._pipeline.model.generation_config, "is_multilingual", False):
            settings |= {"task": "transcribe", "language": self.language}
        try:
            heard = self._pipeline(samples, return_timestamps="word", generate_kwargs=settings)
        except (RuntimeError, ValueError, IndexError) as error:
            raise InputError(f"{name}: Whisper failed on it: {first_line(error)}") from None
        timed_words = [(chunk["text"], chunk["timestamp"][0] or 0.0) for chunk in heard["chunks"]]
        return place_pauses(timed_words, find_silences(samples))

    def _hears_speech(self, samples: np.ndarray) -> bool:
        """Whisper's own no-speech probability cannot tell hiss from a short or late answer; Silero VAD can."""
        detector = self._detector
        loud = library("torch", "speech").from_numpy(samples / np.abs(samples).max())
        return bool(library("silero_vad", "speech").get_speech_timestamps(loud, detector, sampling_rate=SAMPLE_RATE))

    @cached_property
    def _detector(self) -> Any:
        torch = library("torch", "speech")
        threads = torch.get_num_threads()
        with warnings.catch_warnings(action="ignore"):  # of the torch functions that it loads with
            detector = library("silero_vad", "speech").load_silero_vad()
        torch.set_num_threads(threads)  # importing it sets one thread for the whole process
        return detector

    @cached_property
    def _pipeline(self) -> Any:
        transformers = quiet_transformers("speech")
        try:
            pipeline = transformers.pipeline(
                "automatic-speech-recognition", model=self.name, device="cpu", dtype="float32", trust_remote_code=False
            )
        except Exception as error:  # the hub, the weights and the configuration each have errors of their own
            raise ModelError(f"{self.name}: cannot be loaded as a Whisper model: {first_line(error)}") from None
        settings = getattr(pipeline.model, "generation_config", None)
        if not getattr(settings, "alignment_heads", None):
            raise ModelError(
                f"{self.name}: not a Whisper model that can time its words; "
                "its generation_config.json needs the alignment_heads of the model it was trained from"
            )
        if self.language not in (None, "en") and not getattr(settings, "is_multilingual", False):
            raise ModelError(f"{self.name}: knows only English, not {brief(self.language)}")
        return pipeline


def decode_audio(content: bytes, name: str) -> np.ndarray:
    """One channel at Whisper's rate."""
    soundfile = library("soundfile", "speech")
    try:
        with soundfile.SoundFile(io.BytesIO(content)) as sound:
            rate = sound.samplerate
            if rate > _HIGHEST_RATE or sound.frames > _LONGEST_SECONDS * rate:
                raise InputError(f"{name}: over the limit of {_LONGEST_SECONDS} seconds or {_HIGHEST_RATE} Hz")
            if _is_cut_short(sound.extra_info):
                raise InputError(f"{name}: damaged: the recording is cut short")
            samples = sound.read(sound.frames, dtype="float32", always_2d=True).mean(axis=1)
    except soundfile.SoundFileError:
        raise InputError(f"{name}: damaged, or not WAV, FLAC, Ogg or MP3 audio") from None
    if len(samples) < rate / 10 or not np.isfinite(samples).all() or np.ptp(samples) == 0:
        raise InputError(f"{name}: holds no sound")
    return resample_poly(samples, SAMPLE_RATE, rate).astype(np.float32)


def _is_cut_short(log: str) -> bool:
    """libsndfile reads what is left of a WAV file and only logs the loss. One written to a pipe claims gigabytes."""
    sizes = re.search(r"^data : (\d+) \(should be (\d+)\)", log, re.MULTILINE)
    return sizes is not None and int(sizes[2]) < int(sizes[1]) < 2**30
