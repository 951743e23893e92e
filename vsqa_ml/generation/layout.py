"""Drawing a scene: where the blocks are, what is in them and where."""

from dataclasses import dataclass, replace

from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.vocabulary import EVERYDAY
from vsqa_ml.generation.world import (
    BLOCK_PITCH,
    DIRECTIONS,
    LAST_CELL,
    RIGHT,
    STEPS,
    Block,
    Cell,
    Scene,
    Thing,
    Traits,
)

SHAPES = ("square", "circle", "triangle")
COLOURS = ("blue", "yellow", "black")
SIZES = ("small", "medium", "large")
RARE_SHAPES = ("rectangle", "oval", "rhombus", "star", "hexagon", "pentagon", "trapezoid")
RARE_COLOURS = ("red", "green", "white", "purple", "orange", "pink", "brown", "grey")
CENTRE = (LAST_CELL // 2, LAST_CELL // 2)


@dataclass(frozen=True, slots=True)
class _Palette:
    shapes: tuple[str, ...]
    colours: tuple[str, ...]
    sizes: tuple[str | None, ...]


def draw_scene(dice: Dice, loose: bool = False) -> Scene:
    blocks = _blocks(dice)
    palette = _palette(dice)
    if loose and dice.chance(0.15):
        palette = replace(palette, shapes=tuple(dice.shuffled(EVERYDAY)[:4]))
    things: list[Thing] = []
    for block in blocks:
        count = dice.weighted({1: 2, 2: 5, 3: 7, 4: 4, 5: 2})
        formation = dice.weighted({"none": 15, "stack": 3, "row": 2}) if count > 1 else "none"
        lined_up = _formation_cells(dice, formation, min(count, dice.between(2, 4)))
        cells = list(lined_up)
        while len(cells) < count:
            if (cell := _free_cell(dice, cells[len(lined_up) :])) not in cells:
                cells.append(cell)
        for (x, y), traits in zip(cells, _looks(dice, palette, count, len(lined_up)), strict=True):
            things.append(Thing(len(blocks) + len(things), block, traits, block.x + x, block.y + y))
            block.things.append(things[-1])
        (block.stack if formation == "stack" else block.row).extend(block.things[: len(lined_up)])
    return Scene(blocks, things)


def _blocks(dice: Dice) -> list[Block]:
    names = dice.weighted({"ABCD": 30, "XYZT": 1, "MNPQ": 1})[: dice.weighted({1: 1, 2: 4, 3: 17, 4: 3})]
    line = STEPS[dice.one_of(RIGHT, RIGHT, *DIRECTIONS)] if dice.chance(0.4) else None
    blocks = [Block(0, names[0], 0, 0)]
    while len(blocks) < len(names):
        neighbour = blocks[-1] if line else dice.pick(blocks)
        across, up = line or STEPS[dice.pick(DIRECTIONS)]
        if not line and dice.chance(0.1):
            across, up = dice.one_of(-1, 1), dice.one_of(-1, 1)
        x, y = neighbour.x + across * BLOCK_PITCH, neighbour.y + up * BLOCK_PITCH
        if all((block.x, block.y) != (x, y) for block in blocks):
            blocks.append(Block(len(blocks), names[len(blocks)], x, y, neighbour))
    return blocks


def _palette(dice: Dice) -> _Palette:
    shapes: tuple[str, ...] = (*dice.two(SHAPES), *dice.two(RARE_SHAPES)) if dice.chance(0.12) else SHAPES
    if "rectangle" in shapes and "square" in shapes:  # a square is a rectangle too
        shapes = tuple(shape for shape in shapes if shape != "square")
    colours = (*dice.two(COLOURS), *dice.two(RARE_COLOURS)) if dice.chance(0.18) else COLOURS
    sizes: dict[tuple[str | None, ...], int] = {SIZES: 16, (None,): 2, (*SIZES, None): 2}
    return _Palette(shapes, colours, dice.weighted(sizes))


def _formation_cells(dice: Dice, formation: str, count: int) -> list[Cell]:
    """A stack or a row touches no edge but the bottom one, which its description can mention."""
    if formation == "stack":
        x, y = dice.between(1, LAST_CELL - 1), dice.one_of(0, 0, 2)
        return [(x, y + level) for level in range(count)]
    if formation == "row":
        y = dice.between(0, LAST_CELL - 3)
        return [(1 + 2 * place, y) for place in range(count)]
    return []


def _free_cell(dice: Dice, others: list[Cell]) -> Cell:
    x, y = dice.between(1, LAST_CELL - 1), dice.between(1, LAST_CELL - 1)
    if others and dice.chance(0.3):
        (x, y), (across, up), gap = dice.pick(others), STEPS[dice.pick(DIRECTIONS)], dice.between(1, 2)
        return min(max(x + across * gap, 1), LAST_CELL - 1), min(max(y + up * gap, 1), LAST_CELL - 1)
    side, end = dice.one_of(0, LAST_CELL), dice.one_of(0, LAST_CELL)
    kind = dice.weighted({"inside": 32, "side": 6, "end": 7, "corner": 3, "centre": 1})
    return {"inside": (x, y), "side": (side, y), "end": (x, end), "corner": (side, end), "centre": CENTRE}[kind]


def _looks(dice: Dice, palette: _Palette, count: int, lined_up: int) -> list[Traits]:
    """Traits for one block. Things can be told apart, but for those of a tower and one closing pair of twins."""
    model = _any_traits(dice, palette)
    looks: list[Traits] = []
    if lined_up and dice.chance(0.45):
        looks = [model._replace(colour=dice.pick(palette.colours)) for _ in range(lined_up)]
    with_twins = count - lined_up >= 2 and dice.chance(0.14)
    shared = dice.one_of((), (), (), ("shape",), ("shape",), ("colour",), ("shape", "size"), ("shape", "colour"))
    while len(looks) < count - with_twins:
        traits = _any_traits(dice, palette)
        if dice.chance(0.85):
            traits = traits._replace(**{name: getattr(model, name) for name in shared})
        if not any(confusable(traits, other) for other in looks):
            looks.append(traits)
    return [*looks, looks[-1]] if with_twins else looks


def _any_traits(dice: Dice, palette: _Palette) -> Traits:
    return Traits(dice.pick(palette.shapes), dice.pick(palette.colours), dice.pick(palette.sizes))


def confusable(one: Traits, other: Traits) -> bool:
    same_size = one.size == other.size or None in (one.size, other.size)
    return one.shape == other.shape and one.colour == other.colour and same_size
