"""A transcript for each spoken item: its own, one from the cache, or a new one."""

import os
import warnings
from dataclasses import asdict, replace
from pathlib import Path

from vsqa_ml.ayn.items import SPOKEN, Item, Speech, Task
from vsqa_ml.ayn.pretrained import cache_folder, cache_key, install_hint
from vsqa_ml.ayn.whisper import Whisper
from vsqa_ml.data.reading import PathLike, read_bytes, read_json
from vsqa_ml.data.writing import write_json
from vsqa_ml.errors import InputError, VsqaError, VsqaWarning
from vsqa_ml.progress import track

_AUDIO_BYTES = 128 * 2**20
_CACHE_FORMAT = 2  # raise it when the same audio and model would give other words or pauses


def with_transcripts(task: Task, whisper: Whisper | None = None, cache: PathLike | None = None) -> Task:
    """An item whose audio is missing or damaged is named in a warning, and stays without a transcript."""
    waiting = [index for index, item in enumerate(task.items) if item.speech is None]
    if task.subtask != SPOKEN or not waiting:
        return task
    if whisper is None and (len(waiting) == len(task.items) or any(_has_audio(task.items[i]) for i in waiting)):
        raise InputError(
            f"{task.items[waiting[0]].place}: no 'transcript'; to transcribe the audio, name a model with "
            f"--whisper (for the libraries, {install_hint('speech')})"
        )
    if len(waiting) == len(task.items) and not any(map(_has_audio, task.items)):
        raise InputError(f"{_absence(task.items[0])}, nor has any other item; name the data folder with --data-dir")
    items = list(task.items)
    for index in track(waiting, "Transcribing"):
        item = items[index]
        if whisper and item.audio and _has_audio(item):
            items[index] = replace(item, speech=_transcript(item.audio, whisper, cache_folder(cache, "transcripts")))
        else:
            warnings.warn(_absence(item), VsqaWarning, stacklevel=2)
    if not any(item.speech for item in items):
        raise VsqaError(f"{items[0].place}: neither this item's audio nor any other's could be transcribed")
    return replace(task, items=tuple(items))


def _has_audio(item: Item) -> bool:
    return item.audio is not None and os.path.isfile(item.audio)


def _absence(item: Item) -> str:
    return f"{item.place}: has no audio file" + (f" at {item.audio}" if item.audio else "")


def _transcript(audio: Path, whisper: Whisper, cache: Path) -> Speech | None:
    try:
        content = read_bytes(audio, _AUDIO_BYTES)
        key = cache_key(f"{_CACHE_FORMAT} {whisper.identity}", content)
        entry = cache / f"{key}.json"
        if cached := _read_entry(entry):
            return cached
        speech = whisper.transcribe(content, str(audio))
    except InputError as error:
        warnings.warn(str(error), VsqaWarning, stacklevel=2)
        return None
    write_json(entry, asdict(speech))  # one file each, at once: a stopped run loses one recording's work
    return speech


def _read_entry(path: Path) -> Speech | None:
    """A damaged entry is as good as none."""
    try:
        fields = read_json(path)
        return Speech(tuple(map(str, fields["runs"])), tuple(map(float, fields["pauses"])))
    except (KeyError, TypeError, ValueError):
        return None
