"""Unit vectors for images and captions, made in batches and cached by content."""

import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from vsqa_ml.ayn.encoder import Encoder
from vsqa_ml.ayn.images import IMAGE_BYTES, decode_image
from vsqa_ml.ayn.pretrained import cache_folder, cache_key, fingerprint
from vsqa_ml.data.reading import PathLike, read_bytes
from vsqa_ml.data.writing import encode, write_bytes
from vsqa_ml.errors import InputError, VsqaWarning
from vsqa_ml.progress import track

Source = TypeVar("Source", Path, str)

_CACHE_FORMAT = 1  # raise it when the same content and model would give another vector
_BATCH = 16


class Embeddings:
    """A run that finds everything in the cache never loads the model."""

    def __init__(self, model: str, cache: PathLike | None = None) -> None:
        self._encoder, self._maker = Encoder(model), f"{_CACHE_FORMAT} {fingerprint(model)}"
        self._cache = cache_folder(cache, "embeddings")

    def of_images(self, paths: Iterable[Path]) -> dict[Path, np.ndarray]:
        """A file that cannot be read is named in a warning, and left out."""
        return self._vectors(
            "images", paths, lambda path: read_bytes(path, IMAGE_BYTES), decode_image, self._encoder.embed_images
        )

    def of_captions(self, captions: Iterable[str]) -> dict[str, np.ndarray]:
        return self._vectors("captions", captions, encode, lambda text, _: text.decode(), self._encoder.embed_texts)

    def _vectors(
        self,
        kind: str,
        sources: Iterable[Source],
        read: Callable[[Source], bytes],
        decode: Callable[[bytes, str], Any],
        embed: Callable[[Sequence[Any]], np.ndarray],
    ) -> dict[Source, np.ndarray]:
        distinct = list(dict.fromkeys(sources))
        entries: dict[Source, Path] = {}
        vectors: dict[Path, np.ndarray] = {}
        waiting: dict[Path, Any] = {}
        for count, source in enumerate(track(distinct, f"Embedding {kind}"), 1):
            try:
                content = read(source)
                entry = self._cache / f"{cache_key(f'{self._maker} {kind}', content)}.npy"
                if (cached := _read_entry(entry)) is not None:
                    vectors[entry] = cached
                else:
                    waiting[entry] = decode(content, str(source))
                entries[source] = entry
            except InputError as error:
                warnings.warn(str(error), VsqaWarning, stacklevel=2)
            if waiting and (len(waiting) == _BATCH or count == len(distinct)):
                for entry, vector in zip(waiting, embed(list(waiting.values())), strict=True):
                    vectors[entry] = vector / np.linalg.norm(vector)
                    _write_entry(entry, vectors[entry])
                waiting.clear()
        return {source: vectors[entry] for source, entry in entries.items()}


def _write_entry(path: Path, vector: np.ndarray) -> None:
    buffer = io.BytesIO()
    np.save(buffer, vector)
    write_bytes(path, buffer.getvalue())


def _read_entry(path: Path) -> np.ndarray | None:
    """A damaged entry is as good as none."""
    try:
        vector = np.load(path)
        return vector if np.isclose(np.linalg.norm(vector), 1, atol=1e-3) else None
    except (OSError, EOFError, ValueError):
        return None
