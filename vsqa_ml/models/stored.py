"""What every model pickles: one class at a fixed import path, whose state is builtins only."""

import hashlib
import io
import json
import platform
import zlib
from importlib.metadata import version
from typing import Any, ClassVar

from vsqa_ml import __version__, limits
from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.writing import write_bytes
from vsqa_ml.errors import ModelError


class StoredModel:
    """A subclass says what it keeps, as JSON values, in `_state`, and takes it back in `_restore`."""

    FORMAT: ClassVar[int] = 1

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    def _restore(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        content = zlib.compress(json.dumps(self._state()).encode("ascii"), 6)
        return {"format": self.FORMAT, "sha256": hashlib.sha256(content).hexdigest(), "content": content}

    def __setstate__(self, stored: Any) -> None:
        written = stored.get("format") if isinstance(stored, dict) else None
        if type(written) is not int or written < 1:
            raise ModelError("not a vsqa-ml model: it has no format version")
        if written > self.FORMAT:
            raise ModelError(
                f"the model has format {written}, and vsqa-ml {__version__} reads up to {self.FORMAT}; upgrade vsqa-ml"
            )
        content = stored.get("content")
        if not isinstance(content, bytes) or hashlib.sha256(content).hexdigest() != stored.get("sha256"):
            raise ModelError("the model is damaged: its checksum does not match")
        self._restore(json.loads(inflate(content)))

    def save(self, path: PathLike) -> None:
        """Write a file that `vsqa_ml.load` and `joblib.load` both open."""
        import joblib

        buffer = io.BytesIO()
        joblib.dump(self, buffer, protocol=4)
        write_bytes(path, buffer.getvalue())


def inflate(content: bytes, stream: Any = None) -> bytes:
    stream = stream or zlib.decompressobj()
    inflated = stream.decompress(content, limits.MODEL_BYTES)
    if not stream.eof:
        raise ModelError("the model is cut short, or unpacks to more than the limit")
    return inflated


def versions() -> dict[str, str]:
    """For a model's card."""
    libraries = {name: version(name) for name in ("lightgbm", "numpy", "pyvi", "scikit-learn")}
    return {"vsqa-ml": __version__, "python": platform.python_version(), **libraries}
