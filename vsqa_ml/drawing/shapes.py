"""One object as SVG."""

import re
from html import escape

from vsqa_ml.drawing.frames import WIDTHS
from vsqa_ml.drawing.layout import Box
from vsqa_ml.reading.scene import Entity

INK, FAINT = "#1f2937", "#64748b"

COLOURS = {
    "blue": "#3b82f6",
    "green": "#22a559",
    "black": "#1f2430",
    "yellow": "#facc15",
    "red": "#e23b3b",
    "white": "#ffffff",
    "orange": "#fb923c",
    "purple": "#9356d9",
    "pink": "#f9a8d4",
    "brown": "#92592d",
    "grey": "#9ca3af",
}

# Paths in a box of 100 by 100.
OUTLINES = {
    "square": "M0 0H100V100H0Z",
    "circle": "M0 50A50 50 0 0 1 100 50A50 50 0 0 1 0 50Z",
    "triangle": "M50 0L100 100H0Z",
    "rectangle": "M0 20H100V80H0Z",
    "oval": "M0 50A50 32 0 0 1 100 50A50 32 0 0 1 0 50Z",
    "diamond": "M50 0L100 50 50 100 0 50Z",
    "star": "M50 0L62 38H100L69 62 81 100 50 76 19 100 31 62 0 38H38Z",
    "heart": "M50 100C20 74 0 54 0 28 0-4 40-10 50 20 60-10 100-4 100 28 100 54 80 74 50 100Z",
    "pentagon": "M50 0L100 38 81 100H19L0 38Z",
    "hexagon": "M50 0L100 25V75L50 100 0 75V25Z",
    "octagon": "M29 0H71L100 29V71L71 100H29L0 71V29Z",
    "trapezium": "M25 0H75L100 100H0Z",
    "parallelogram": "M30 0H100L70 100H0Z",
    "semicircle": "M0 75A50 50 0 0 1 100 75Z",
    "cross": "M34 0H66V34H100V66H66V100H34V66H0V34H34Z",
    "arrow": "M0 32H52V0L100 50 52 100V68H0Z",
    "cylinder": "M0 15A50 15 0 0 1 100 15V85A50 15 0 0 1 0 85ZM100 15A50 15 0 0 1 0 15",
}
_ANY_SHAPE = "M30 0H70Q100 0 100 30V70Q100 100 70 100H30Q0 100 0 70V30Q0 0 30 0Z"
_DARK = ("blue", "green", "black", "red", "purple", "brown")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_text(text: str, longest: int = 200) -> str:
    return escape(_NOT_XML.sub("\ufffd", text if len(text) <= longest else text[: longest - 1] + "…"))


def draw_object(entity: Entity, box: Box) -> str:
    """An unsaid colour is hollow, an unsaid size dashed, and an unsaid shape a question mark."""
    scale, (x, y) = (box.right - box.left) / 100, box.centre
    dashes = "" if entity.size in WIDTHS else f' stroke-dasharray="{4 / scale:.3g}"'
    stroke = "#94a3b8" if dashes and entity.colour == "black" else INK
    parts = [
        f"<title>{as_text(str(entity))}</title>",
        f'<path d="{OUTLINES.get(entity.shape, _ANY_SHAPE)}" fill="{COLOURS.get(entity.colour, "transparent")}" '
        f'stroke="{stroke}" stroke-width="{1.4 / scale:.3g}"{dashes} '
        f'transform="translate({box.left:g} {box.top:g}) scale({scale:g})"/>',
    ]
    if inside := "?" * (entity.shape not in OUTLINES) + str(entity.ordinal or ""):
        baseline = y + 4 + 15 * scale * (entity.shape == "triangle")
        parts.append(
            f'<text x="{x:g}" y="{baseline:g}" fill="{"#fff" if entity.colour in _DARK else INK}">{inside}</text>'
        )
    # A user's lexicon may name traits that have no drawing; those are written out.
    traits = ((entity.size, WIDTHS), (entity.colour, COLOURS), (entity.shape, OUTLINES))
    if words := " ".join(value for value, drawn in traits if value and value not in drawn):
        parts.append(f'<text x="{x:g}" y="{box.bottom + 10:g}" font-size="9">{as_text(words, 20)}</text>')
    return f"<g>{''.join(parts)}</g>"
