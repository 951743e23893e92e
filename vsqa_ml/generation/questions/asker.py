"""What all question types need: the story's knowledge, and ways to name a thing or a kind of thing."""

from collections.abc import Sequence
from typing import NamedTuple

from vsqa_ml.generation.logic import DK, NO, YES, Knowledge, fits
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import at_edge, predicate
from vsqa_ml.generation.world import DIRECTIONS, Block, Thing, Traits

_FULL = ("shape", "colour", "size")
_KINDS = (*[("shape",), ("colour",), ("shape", "colour")] * 2, ("size",), ("shape", "size"), ("colour", "size"))
_NAMES = (("shape",), *[("shape", "colour"), ("colour", "size")] * 2, ("shape", "size"), ("colour",), _FULL, _FULL)


class Question(NamedTuple):
    text: str
    answer: Sequence[str | int]
    reasoning: Sequence[str]
    options: Sequence[str] = ()


class Kind(NamedTuple):
    """A description and all the things that it fits."""

    traits: Traits
    block: Block | None
    members: list[Thing]


class Asker:
    def __init__(self, teller: Narrator) -> None:
        self.dice, self.scene, self.style = teller.dice, teller.scene, teller.style
        self.knowledge = Knowledge(teller.scene, teller.facts)
        self.stated = set(teller.facts)
        self.worth_asking = teller.worth_asking
        self._labels = teller.labels
        self._kinds: dict[tuple[Traits, Block | None], Kind | None] = {}
        self._clauses = {thing: self._twin_clause(thing) for thing in self.scene.things if thing.twins}
        self.nameable = [t for t in self.scene.things if not t.twins or t in self._labels or self._clauses[t]]
        self._inferred = [
            (one, other)
            for one in self.nameable
            for other in one.block.things
            if other in self.nameable and not teller.are_related(one, other) and self.knowledge.relations(one, other)
        ]

    def kind(self, traits: Traits, block: Block | None = None) -> Kind | None:
        """None where an unsaid size leaves its members in doubt."""
        if (traits, block) not in self._kinds:
            things = (block or self.scene).things
            values = [fits(thing, traits) for thing in things]
            members = [thing for thing, value in zip(things, values, strict=True) if value == YES]
            self._kinds[traits, block] = None if DK in values else Kind(traits, block, members)
        return self._kinds[traits, block]

    def kind_of(self, thing: Thing, in_block: float = 0.0) -> Kind:
        """Some kind that `thing` belongs to; `in_block` is the chance of limiting it to the thing's block."""
        block = thing.block if len(self.scene.blocks) > 1 and self.dice.chance(in_block) else None
        while True:
            traits = thing.traits.only(*self.dice.pick(_KINDS))
            if any(traits) and (kind := self.kind(traits, block)):
                return kind

    def any_traits(self) -> Traits:
        """Traits seen in the story, though perhaps on no one thing."""
        one, other = self.dice.two(self.scene.things)
        mixed = one.traits._replace(colour=other.traits.colour) if self.dice.chance(0.4) else one.traits
        traits = mixed.only(*self.dice.pick((*_KINDS, _FULL)))
        return traits if any(traits) else mixed

    def pair(self) -> tuple[Thing, Thing]:
        """Two nameable things, favouring those of one block, and among them those related only by inference."""
        if self.worth_asking and self.dice.chance(0.2):
            return self.dice.pick(self.worth_asking)
        if self._inferred and self.dice.chance(0.2):
            return self.dice.pick(self._inferred)
        subject, anchor = self.dice.two(self.nameable)
        if self.dice.chance(0.4):
            mates = [thing for thing in self.nameable if thing.block is subject.block and thing is not subject]
            anchor = self.dice.pick(mates or [anchor])
        return subject, anchor

    def describe(self, kind: Kind) -> str:
        """hình tròn màu đen trong khối A"""
        return self.style.noun(kind.traits) + (self.within(kind.block) if kind.block else "")

    def within(self, block: Block) -> str:
        return f" {self.style.word('in')} {self.style.block(block)}"

    def name(self, thing: Thing, nested: float = 0.15, with_block: bool = False) -> str:
        """A phrase that fits `thing` alone: vật nhỏ màu đen trong khối A; hình tròn nằm bên trái một hình vuông."""
        style, several_blocks = self.style, len(self.scene.blocks) > 1
        if thing.twins:
            elsewhere = any(t.block is not thing.block and fits(t, thing.traits) != NO for t in self.scene.things)
            where = self.within(thing.block) if elsewhere or with_block else ""
            if thing in self._labels:
                return f"{style.noun(thing.traits)} {self._labels[thing]}{where}"
            return f"{style.noun(thing.traits)}{where} {self._clauses[thing]}"
        if not with_block and self.dice.chance(nested):
            kind = self.kind_of(thing)
            if len(kind.members) > 1 and (clause := self._clause(thing, kind.members)):
                return f"{style.noun(kind.traits)} {clause}"
        with_block = several_blocks and (with_block or self.dice.chance(0.25))
        for traits in (thing.traits.only(*self.dice.pick(_NAMES)), thing.traits):
            if not with_block and self._fits_alone(thing, traits, self.scene.things):
                return style.noun(traits)
            if self._fits_alone(thing, traits, thing.block.things):
                break
        return style.noun(traits) + self.within(thing.block)

    def names(self, first: Thing, second: Thing) -> tuple[str, str]:
        """Names for a coordination, in which a block named only at the end would seem to hold both."""
        last = self.name(second)
        return self.name(first, with_block=first.block is not second.block and self.ends_in_block(last, second)), last

    def ends_in_block(self, name: str, thing: Thing) -> bool:
        return name.endswith(f" {self.style.letter(thing.block)}")

    @staticmethod
    def _fits_alone(thing: Thing, traits: Traits, among: list[Thing]) -> bool:
        return all(other is thing or fits(other, traits) == NO for other in among)

    def _twin_clause(self, thing: Thing) -> str | None:
        """None unless the story tells this twin from the others."""
        return None if thing in self._labels else self._clause(thing, thing.twins)

    def _clause(self, thing: Thing, rivals: list[Thing]) -> str | None:
        """A relative clause that follows for `thing` and for no rival: mà chạm vào cạnh trái của một khối."""
        rivals = [rival for rival in rivals if rival is not thing]
        knowledge, style, link = self.knowledge, self.style, self.dice.one_of("", "", "", "mà ")
        for side in DIRECTIONS:
            if (thing, side, False) in self.stated and all((rival, side, False) not in self.stated for rival in rivals):
                return link + at_edge(style, side, self.dice.one_of(None, style.habit("block")))
        for anchor in self.dice.shuffled(thing.block.things):
            relations = knowledge.relations(thing, anchor)
            if relations and anchor not in rivals:
                relation, kind = self.dice.pick(relations), self.kind_of(anchor)
                if all(knowledge.truth(rival, relation, other) != YES for rival in rivals for other in kind.members):
                    noun = ("một " if len(kind.members) > 1 else "") + style.noun(kind.traits)
                    return link + predicate(style, (relation,), noun, may_split=False)
        return None
