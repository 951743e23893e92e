"""HTML for a notebook's cell. Every argument but the picture is text, and is escaped here."""

from collections.abc import Mapping, Sequence

from vsqa_ml import limits
from vsqa_ml.drawing.shapes import as_text

_OPEN_LINES = 8
_MOST_LINES = 200


def card(title: str, subtitle: str, lists: Mapping[str, Sequence[str]], svg: str) -> str:
    """Titled lists beside a picture. It has no script and no style sheet, which notebook viewers would strip."""
    text = f"<p><b>{_text(title)}</b><br>{_text(subtitle)}</p>"
    text += "".join(_section(name, lines) for name, lines in lists.items() if lines)
    picture = svg.replace("<svg ", '<svg style="max-width:100%;height:auto;max-height:480px" ', 1)
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:8px 24px;align-items:flex-start">'
        f'<div style="flex:1 1 22em;min-width:0">{text}</div><div style="flex:0 1 auto">{picture}</div></div>'
    )


def _section(name: str, lines: Sequence[str]) -> str:
    shown = [*lines[:_MOST_LINES], *[f"… and {len(lines) - _MOST_LINES:,} more"] * (len(lines) > _MOST_LINES)]
    items = "".join(f"<li>{_text(line)}</li>" for line in shown)
    is_open = " open" * (len(lines) <= _OPEN_LINES)
    return f"<details{is_open}><summary>{_text(name)} ({len(lines):,})</summary><ul>{items}</ul></details>"


def _text(text: str) -> str:
    """A notebook would typeset what lies between two dollar signs, unless an element parts them."""
    return as_text(text, limits.STORY_CHARACTERS).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
