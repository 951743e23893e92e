"""Silences in a recording, and the words that they fall between."""

from collections.abc import Sequence

import numpy as np

from vsqa_ml.ayn.items import Speech

SAMPLE_RATE = 16_000
_FRAME = 0.02  # seconds, as are the next two
_SHORTEST_PAUSE = 0.16  # a stop consonant is shorter
_FURTHEST_WORD = 0.6


def find_silences(samples: np.ndarray) -> list[tuple[float, float]]:
    """The start and end, in seconds, of each quiet stretch that has sound on both sides."""
    size = int(_FRAME * SAMPLE_RATE)
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    if not len(frames):
        return []
    decibels = 10 * np.log10(frames.var(axis=1) + 1e-10)
    # A room's noise is far above a synthesiser's, so quiet is judged against the recording's own range.
    floor, speech = np.percentile(decibels, [5, 95])
    quiet = decibels < max(floor + 0.25 * (speech - floor), speech - 35)
    edges = np.flatnonzero(np.diff(quiet, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [
        (start * _FRAME, end * _FRAME)
        for start, end in edges
        if start > 0 and end < len(frames) and (end - start) * _FRAME >= _SHORTEST_PAUSE
    ]


def place_pauses(timed_words: Sequence[tuple[str, float]], silences: Sequence[tuple[float, float]]) -> Speech:
    """Whisper stretches a word over the silence after it, so a pause goes before the word that starts at its end."""
    pauses: dict[int, float] = {}
    for start, end in silences:
        distances = [(abs(time - end), index) for index, (_, time) in enumerate(timed_words)]
        distance, index = min(distances, default=(0.0, 0))
        if index and distance <= _FURTHEST_WORD:
            pauses[index] = round(pauses.get(index, 0.0) + end - start, 2)
    cuts = sorted(pauses)
    spans = zip([0, *cuts], [*cuts, len(timed_words)], strict=True)
    runs = tuple(" ".join(word.strip() for word, _ in timed_words[start:end]) for start, end in spans)
    return Speech(runs, tuple(pauses[cut] for cut in cuts))
