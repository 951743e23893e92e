"""Blocks and things on hidden coordinates, and what is true of them there."""

from dataclasses import dataclass, field
from typing import NamedTuple

LEFT, RIGHT, ABOVE, BELOW, NEAR, FAR, TOUCH = RELATIONS = ("left", "right", "above", "below", "near", "far", "touch")
DIRECTIONS = RELATIONS[:4]
OPPOSITE = {LEFT: RIGHT, RIGHT: LEFT, ABOVE: BELOW, BELOW: ABOVE, NEAR: FAR, FAR: NEAR}
CONVERSE = {**OPPOSITE, NEAR: NEAR, FAR: FAR, TOUCH: TOUCH}
STEPS = {LEFT: (-1, 0), RIGHT: (1, 0), ABOVE: (0, 1), BELOW: (0, -1)}

LAST_CELL = 8  # a block's cells run from 0 to this, both ways
BLOCK_PITCH = 12  # leaves a gap, so that things of different blocks never touch
NEAR_UP_TO = 3
FAR_FROM = 6

Cell = tuple[int, int]
Relations = tuple[str, ...]


class Traits(NamedTuple):
    """What a thing looks like. None stands for a trait that is left unsaid."""

    shape: str | None = None
    colour: str | None = None
    size: str | None = None

    def only(self, *names: str) -> "Traits":
        return Traits(
            self.shape if "shape" in names else None,
            self.colour if "colour" in names else None,
            self.size if "size" in names else None,
        )


@dataclass(eq=False, slots=True)
class Block:
    number: int  # blocks and things share one numbering, blocks first
    name: str
    x: int  # of its bottom left cell
    y: int
    neighbour: "Block | None" = None  # the earlier block that it was put beside
    things: list["Thing"] = field(default_factory=list)
    stack: list["Thing"] = field(default_factory=list)  # from the bottom up
    row: list["Thing"] = field(default_factory=list)  # from left to right


@dataclass(eq=False, slots=True)
class Thing:
    number: int
    block: Block
    traits: Traits
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return self.x - self.block.x, self.y - self.block.y

    @property
    def edges(self) -> list[str]:
        """The sides on which it touches its block, the horizontal edge first."""
        x, y = self.cell
        sides = ((ABOVE, y == LAST_CELL), (BELOW, y == 0), (LEFT, x == 0), (RIGHT, x == LAST_CELL))
        return [side for side, touched in sides if touched]

    @property
    def twins(self) -> list["Thing"]:
        """The other things of its block that look the same."""
        return [other for other in self.block.things if other is not self and other.traits == self.traits]


Entity = Block | Thing


@dataclass(frozen=True, slots=True)
class Scene:
    blocks: list[Block]
    things: list[Thing]


def true_relations(subject: Entity, anchor: Entity) -> list[str]:
    """How `subject` really stands to `anchor`. Blocks have directions only."""
    subject_span = LAST_CELL if isinstance(subject, Block) else 0
    anchor_span = LAST_CELL if isinstance(anchor, Block) else 0
    distance = abs(subject.x - anchor.x) + abs(subject.y - anchor.y)
    both_things = not subject_span and not anchor_span
    holding = (
        subject.x + subject_span < anchor.x,
        subject.x > anchor.x + anchor_span,
        subject.y > anchor.y + anchor_span,
        subject.y + subject_span < anchor.y,
        both_things and 0 < distance <= NEAR_UP_TO,
        both_things and distance >= FAR_FROM,
        both_things and distance == 1,
    )
    return [relation for relation, holds in zip(RELATIONS, holding, strict=True) if holds]
