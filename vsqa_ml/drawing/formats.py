"""Pictures and figures as files, in the format that their names say. All but a scene's SVG needs matplotlib."""

import io
import mimetypes
import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.writing import write_bytes, write_text
from vsqa_ml.errors import InputError, VsqaError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("svg", "pdf", "png", "eps", "ps", "jpg", "jpeg", "tif", "tiff", "webp")
_DPI = 300
_MOST_PIXELS = 6000  # of a side
# Without a date and random ids, the same figure gives the same file. Publishers refuse Type 3 fonts.
_UNDATED: dict[str, Any] = {"pdf": {"metadata": {"CreationDate": None}}, "svg": {"metadata": {"Date": None}}}
_SETTINGS: Any = {"pdf.fonttype": 42, "ps.fonttype": 42, "svg.hashsalt": "vsqa-ml"}


def require_matplotlib(purpose: str) -> None:
    if not find_spec("matplotlib"):
        raise VsqaError(f"{purpose} needs matplotlib: pip install 'vsqa-ml[figures]'")


def figure_format(path: PathLike) -> str:
    """Call it before the work, too: it refuses what cannot be written. A name without a suffix gets SVG."""
    suffix = _suffix(path) or "svg"
    if suffix not in _FORMATS:
        raise InputError(f"{path}: cannot be drawn as .{suffix}; end the name in .svg, .pdf, .png, .eps or .jpg")
    require_matplotlib(f"{path}: drawing this file")
    return suffix


def picture_format(path: PathLike) -> str:
    """A scene is SVG text, unless its name is that of another kind of image."""
    suffix, kind = _suffix(path), mimetypes.guess_type(os.fspath(path))[0] or ""
    is_other_image = suffix != "svg" and (suffix in _FORMATS or kind.startswith("image/"))
    return figure_format(path) if is_other_image else "svg"


def write_picture(path: PathLike, svg: str) -> None:
    if picture_format(path) == "svg":
        write_text(path, svg)
    else:
        from vsqa_ml.drawing.painting import painted

        write_figure(path, painted(svg))


def write_figure(path: PathLike, figure: "Figure") -> None:
    kind, buffer = figure_format(path), io.BytesIO()
    import matplotlib

    with matplotlib.rc_context(_SETTINGS):
        dpi = min(_DPI, _MOST_PIXELS / max(figure.get_size_inches()))
        figure.savefig(buffer, format=kind, dpi=dpi, **_UNDATED.get(kind, {}))
    write_bytes(path, buffer.getvalue())


def _suffix(path: PathLike) -> str:
    return os.path.splitext(path)[1][1:].lower()
