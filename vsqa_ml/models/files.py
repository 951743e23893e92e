"""Model files in. Loading runs nothing that the file names."""

import bz2
import codecs
import io
import lzma
import pickle
import pickletools
import zlib
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, read_bytes
from vsqa_ml.errors import InputError, ModelError, VsqaError
from vsqa_ml.models.stored import StoredModel, inflate

Model = TypeVar("Model", bound=StoredModel)

# Saved files name these paths, so they never move. Each has the command that trains it.
MODEL_CLASSES = {
    ("vsqa_ml.models.spatial", "SpatialQA"): "vsqa-ml train",
    ("vsqa_ml.mrc.model", "ReadingModel"): "vsqa-ml mrc train",
    ("vsqa_ml.ayn.model", "AynModel"): "vsqa-ml ayn train",
}
# The packings of `joblib.dump`, by their first bytes. Its own loader has no limit on what they unpack to.
_UNPACKERS: dict[bytes | tuple[bytes, ...], Callable[[], Any]] = {
    b"\x78": zlib.decompressobj,
    b"\x1f\x8b": lambda: zlib.decompressobj(16 + zlib.MAX_WBITS),
    b"BZh": bz2.BZ2Decompressor,
    (b"\xfd7zXZ", b"\x5d\x00"): lambda: lzma.LZMADecompressor(memlimit=_LZMA_MEMORY),
}
_LZMA_MEMORY = 128 * 2**20  # twice what its strongest preset needs
_LZ4_MARK = b"\x04\x22\x4d\x18"
_MOST_OPCODES = 200  # a model is one object with three fields


class _OneClassUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in MODEL_CLASSES:
            raise ModelError(f"not a vsqa-ml model: it asks for {f'{module}.{name}'[:80]!r}, which was not run")
        return getattr(import_module(module), name)


def load_model(path: PathLike, expected: type[Model]) -> Model:
    """Open a joblib file, plain or packed, that holds one model of the expected class."""
    try:
        content = read_bytes(path, limits.MODEL_BYTES)
    except InputError as error:
        raise ModelError(str(error)) from None
    if content.removeprefix(codecs.BOM_UTF8).lstrip()[:1] in (b"{", b"["):
        raise ModelError(f"{path}: not a vsqa-ml model but JSON; are the arguments swapped?")
    try:
        model = _unpickle(_unpacked(content))
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None
    except (VsqaError, ImportError):  # the installation is at fault, not the file
        raise
    except Exception:  # a damaged pickle raises nearly anything
        raise ModelError(f"{path}: not a vsqa-ml model, or a damaged one") from None
    return of_class(model, expected, path)


def of_class(model: StoredModel, expected: type[Model], path: PathLike) -> Model:
    if not isinstance(model, expected):
        command = MODEL_CLASSES[type(model).__module__, type(model).__name__]
        raise ModelError(f"{path}: a model for another task, made by '{command}'")
    return model


def _unpacked(content: bytes) -> bytes:
    if content.startswith(_LZ4_MARK):
        raise ModelError("packed with LZ4; save it with model.save, or as .gz or .xz")
    unpacker = next((unpacker for mark, unpacker in _UNPACKERS.items() if content.startswith(mark)), None)
    return inflate(content, unpacker()) if unpacker else content


def _unpickle(content: bytes) -> StoredModel:
    # Walking the opcodes first finds a cut-short file, and sizes that would exhaust the memory.
    names = []
    for opcode, argument, _ in pickletools.genops(content):
        names.append(opcode.name)
        if len(names) > _MOST_OPCODES or (opcode.name.endswith("PUT") and int(argument or 0) > _MOST_OPCODES):
            raise ModelError("not a vsqa-ml model: it holds other objects, which were not run")
    stream = io.BytesIO(content)
    model = _OneClassUnpickler(stream).load()
    if not isinstance(model, StoredModel) or names[-2:] != ["BUILD", "STOP"] or stream.read(1):
        raise ModelError("not a vsqa-ml model, or a damaged one")
    return model
