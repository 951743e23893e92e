"""What the reader makes of a story: entities, and facts that each keep their sentence."""

from dataclasses import dataclass
from typing import NamedTuple

DIRECTIONS = ("left", "right", "above", "below")
RELATIONS = (*DIRECTIONS, "near", "far", "touching")  # in the order of the FR labels
OPPOSITE = {"left": "right", "right": "left", "above": "below", "below": "above"}
CONTRARY = {**OPPOSITE, "near": "far", "far": "near"}
AXIS = {"left": "across", "right": "across", "above": "upright", "below": "upright"}
GUESSED = "?"  # marks a size that is an unknown word, and may be no size at all
SIZES = ("small", "medium", "large")
TRAITS = ("shape", "colour", "size")


@dataclass(slots=True, eq=False)
class Entity:
    """A block or an object. What the story leaves unsaid is the empty string."""

    index: int
    is_block: bool
    sentence: int
    name: str = ""
    shape: str = ""
    colour: str = ""
    size: str = ""
    block: int = -1
    ordinal: int = 0

    def __str__(self) -> str:
        if self.is_block:
            return f"block {self.name}"
        words = (self.size, self.colour, self.shape or "object", f"no. {self.ordinal}" if self.ordinal else "")
        return " ".join(word for word in words if word)


class Fact(NamedTuple):
    """`subject` stands in `relation` to `anchor`; both index `Scene.entities`.

    Besides `RELATIONS`, a relation may be "edge" or "edge left" (and so on), "corner", "middle" or "at left"
    (and so on), whose anchor is the subject's block; "between", which has a `second_anchor`; "level" or "plumb" (in one
    row, in one column); "larger"; "inside" another object; or, only negated, "colour red" (and so on).
    """

    relation: str
    subject: int
    anchor: int
    sentence: int
    negated: bool = False
    second_anchor: int = -1


@dataclass(frozen=True, slots=True)
class Scene:
    sentences: tuple[str, ...]
    entities: tuple[Entity, ...]
    facts: tuple[Fact, ...]
    unread: tuple[int, ...] = ()  # sentences that gave neither an entity nor a fact
    unknown_words: tuple[tuple[str, int], ...] = ()  # each with its sentence
    guesses: int = 0  # mentions that fitted nothing exactly, or several things
    resting: tuple[Fact, ...] = ()  # what touches, if a bare "nằm trên" means resting on
    margin: float = 0.0  # by how much this reading beat the runner-up, up to a cap
    skipped: tuple[int, ...] = ()  # for each known word that no phrase could use, its sentence
    flaws: tuple[tuple[str, int], ...] = ()  # where the reading does not hang together, each with its sentence
    strain: float = 0.0  # what its unlikely choices cost the reading

    @property
    def blocks(self) -> list[Entity]:
        return [entity for entity in self.entities if entity.is_block]

    @property
    def objects(self) -> list[Entity]:
        return [entity for entity in self.entities if not entity.is_block]

    def describe(self, index: int) -> str:
        entity = self.entities[index]
        if entity.is_block:
            return str(entity)
        twins = [other for other in self.entities if other.block == entity.block and str(other) == str(entity)]
        number = f" ({twins.index(entity) + 1} of {len(twins)})" if len(twins) > 1 else ""
        return f"the {entity}{number} in {self.entities[entity.block].name}"
