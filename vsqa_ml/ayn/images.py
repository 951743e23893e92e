"""An image file's bytes as the picture that a viewer shows."""

import io
import warnings
from typing import Any

import numpy as np

from vsqa_ml.ayn.pretrained import library
from vsqa_ml.errors import InputError

IMAGE_BYTES = 64 * 2**20
_MOST_PIXELS = 80_000_000
_MOST_ELONGATION = 100  # a model that scales the short side up would turn a thin strip into gigabytes
_KEPT_SIDE = 1024  # more than any model looks at, and little enough to hold a batch in memory
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")


def decode_image(content: bytes, name: str) -> Any:
    """Upright and in RGB, with white behind what is transparent. Of an animation, the first frame."""
    pillow, operations = library("PIL.Image", "vision"), library("PIL.ImageOps", "vision")
    too_large = InputError(
        f"{name}: over the limit of {_MOST_PIXELS // 10**6} megapixels, or of sides {_MOST_ELONGATION} to 1"
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of sizes that are checked here
            image = pillow.open(io.BytesIO(content), formats=_FORMATS)
            if image.width * image.height > _MOST_PIXELS or max(image.size) > _MOST_ELONGATION * min(image.size):
                raise too_large
            image.draft(None, (_KEPT_SIDE, _KEPT_SIDE))
            image = operations.exif_transpose(image)
            if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
                image = pillow.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGBA")
    except (InputError, pillow.DecompressionBombError):
        raise too_large from None
    except Exception:  # each of Pillow's decoders has errors of its own
        raise InputError(f"{name}: damaged, or not a JPEG, PNG, GIF, WebP, BMP or TIFF image") from None
    image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    return pillow.alpha_composite(pillow.new("RGBA", image.size, "white"), image).convert("RGB")
