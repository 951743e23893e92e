"""A laid-out scene as SVG text, with a question's objects marked."""

from collections.abc import Iterator

from vsqa_ml.drawing.layout import Box, lay_out
from vsqa_ml.drawing.shapes import FAINT, INK, as_text, draw_object
from vsqa_ml.features.case import Case
from vsqa_ml.reasoning.explanation import asked_about
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.world import World

_MARK = "#d6249f"  # unlike any colour that a story can name
_PADDING = 20
_LONGEST_NOTE = 27  # in font sizes
_LONGEST_NAME = 16


def draw_case(case: Case) -> str:
    picture = Picture(case.world)
    return picture.opening + picture.ending(case)


class Picture:
    """`opening + ending(case)` is a whole SVG. The questions of one story share the opening, which is the slow part."""

    def __init__(self, world: World) -> None:
        self._scene, self._layout = world.scene, lay_out(world)
        # A large picture is shown shrunk, and its notes must stay legible.
        self._font = min(14, max(10, round(max(self._layout.width, self._layout.height) / 55)))
        self._width = max(self._layout.width, _LONGEST_NOTE * self._font)
        self._left = (self._layout.width - self._width) / 2
        notes = list(self._notes())
        self._last_line = self._layout.height + 8 + 1.5 * self._font * (len(notes) + 1)
        width, height = self._width + 2 * _PADDING, self._last_line + 10 + _PADDING
        x, y, boxes = self._left - _PADDING, -_PADDING, self._layout.boxes
        self.opening = "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
                f'viewBox="{x:g} {y:g} {width:g} {height:g}" role="img" aria-label="The scene of the story" '
                f'font-family="system-ui,sans-serif" font-size="11" text-anchor="middle" fill="{INK}" '
                'stroke-linejoin="round">',
                f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="8" fill="#fff"/>',
                *(
                    _rect(boxes[b.index], 0, 'fill="#eef2f7" stroke="#94a3b8" stroke-width="2"')
                    for b in self._scene.blocks
                ),
                *(draw_object(entity, boxes[entity.index]) for entity in self._scene.objects),
                *self._contacts(),
                *(_name_tag(block.name, boxes[block.index]) for block in self._scene.blocks),
                *(self._note(note, len(notes) - at) for at, note in enumerate(notes)),
                "",
            ]
        )

    def ending(self, case: Case) -> str:
        """A ring for each object asked about. FR's two things and CO's two options are numbered."""
        verdict, parts = case.verdict, []
        asked = (
            asked_about(case.query, case.q_type, case.labels, case.world, case.setup.conventions) if verdict.read else 0
        )
        roles = {"1": verdict.first, "2": verdict.second} if case.q_type in ("FR", "CO") else {}
        for index in bits(asked):
            box = self._layout.boxes[index]
            parts.append(_rect(box, 5, f'class="asked" rx="7" fill="none" stroke="{_MARK}" stroke-width="2"'))
            if role := ",".join(name for name, meant in roles.items() if meant >> index & 1):
                parts.append(_tag(role, box.right + 5, box.top - 5, 7, _MARK))
        if asked:
            order = {"FR": " (how 1 stands to 2)", "CO": " (options 1 and 2)"}.get(case.q_type, "")
            parts.append(self._note(f"Ringed: asked about{order}", 0, _MARK))
        return "\n".join([*parts, "</svg>\n"])

    def _contacts(self) -> Iterator[str]:
        """A dot where two boxes touch: a triangle's outline may stop short of its neighbour's."""
        broken = set(self._layout.broken)
        for fact in self._scene.facts:
            if fact.relation == "touching" and not fact.negated and fact not in broken:
                one, other = self._layout.boxes[fact.subject], self._layout.boxes[fact.anchor]
                left, top = max(one.left, other.left), max(one.top, other.top)
                right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
                if left <= right and top <= bottom:
                    x, y = Box(left, top, right, bottom).centre
                    yield f'<circle cx="{x:g}" cy="{y:g}" r="2.5" fill="#fff" stroke="{INK}"/>'

    def _notes(self) -> Iterator[str]:
        objects = self._scene.objects
        if not self._scene.entities:
            yield "No block or object was read in this story."
        if broken := sorted({fact.sentence + 1 for fact in self._layout.broken}):
            listed = ", ".join(map(str, broken[:3])) + "…" * (len(broken) > 3)
            yield f"Could not fit all of sentence{'s' * (len(broken) > 1)} {listed}"
        signs = {"size": "size (dashed)", "colour": "colour (hollow)", "shape": "shape (?)"}
        if unsaid := [sign for trait, sign in signs.items() if not all(getattr(entity, trait) for entity in objects)]:
            yield f"Unsaid: {', '.join(unsaid)}"
        if any(fact.relation == "touching" and not fact.negated for fact in self._scene.facts):
            yield "Dot: touching"

    def _note(self, text: str, lines_up: int, colour: str = FAINT) -> str:
        place = f'x="{self._left:g}" y="{self._last_line - 1.5 * self._font * lines_up:g}"'
        return f'<text {place} text-anchor="start" font-size="{self._font}" fill="{colour}">{text}</text>'


def _rect(box: Box, grown: float, style: str) -> str:
    width, height = box.right - box.left + 2 * grown, box.bottom - box.top + 2 * grown
    return f'<rect x="{box.left - grown:g}" y="{box.top - grown:g}" width="{width:g}" height="{height:g}" {style}/>'


def _name_tag(name: str, block: Box) -> str:
    return _tag(name, block.left + _reach(name), block.top, 10, "#475569")


def _reach(text: str) -> float:
    """How far a tag's text runs, each way, beyond the room for one letter."""
    return 3.5 * (min(len(text), _LONGEST_NAME) - 1)


def _tag(text: str, x: float, y: float, radius: int, colour: str) -> str:
    pill = _rect(Box(x - _reach(text), y, x + _reach(text), y), radius, f'rx="{radius}" fill="{colour}"')
    style = f'fill="#fff" font-weight="700" font-size="{radius + 2}"'
    return f'{pill}<text x="{x:g}" y="{y + radius * 0.43:g}" {style}>{as_text(text, _LONGEST_NAME)}</text>'
