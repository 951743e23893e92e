"""What the speech and vision models share: libraries that are imported late, and results cached by content."""

import hashlib
import os
from importlib import import_module
from pathlib import Path
from typing import Any

from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.writing import encode
from vsqa_ml.errors import VsqaError


def install_hint(extra: str) -> str:
    return f'run pip install ".[{extra}]" in a clone of vsqa-ml'


def library(name: str, extra: str) -> Any:
    try:
        return import_module(name)
    except (ImportError, OSError) as error:
        raise VsqaError(f"this needs the {extra} extra ({first_line(error)}); {install_hint(extra)}") from None


def quiet_transformers(extra: str) -> Any:
    library("torch", extra)
    transformers = library("transformers", extra)
    transformers.logging.set_verbosity_error()  # it repeats advice for its own developers at every call
    transformers.logging.disable_progress_bar()
    return transformers


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]


def fingerprint(model: str) -> str:
    """A hub model's name, or the state of a folder's files: a folder may be trained further under one name."""
    files = sorted(Path(model).glob("*")) if os.path.isdir(model) else []
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return repr(stamps or model)


def cache_folder(chosen: PathLike | None, kind: str) -> Path:
    return Path(chosen or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "vsqa-ml", kind))


def cache_key(maker: str, content: bytes) -> str:
    """`maker` names all that the result depends on beside the content."""
    return hashlib.sha256(encode(f"{maker} ") + content).hexdigest()
