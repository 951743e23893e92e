"""A noun as one reading of the story sees it, and the features that all its candidates share."""

from collections.abc import Iterator
from typing import NamedTuple

from vsqa_ml.reading.meaning import EVERYDAY
from vsqa_ml.reading.reference.discourse import Discourse, Entities, Referent, compare, fits
from vsqa_ml.reading.reference.plan import Referring


class Candidate(NamedTuple):
    features: tuple[str, ...]
    entities: Entities = ()
    new: int = 0  # how many more are made
    is_block: bool = False
    is_general: bool = False  # it tells what the block's objects are like, and picks out none
    homes: Entities = ()  # of the new ones, where the story has moved on without naming a block


class Context:
    """A noun as one reading of the story sees it."""

    def __init__(self, state: Discourse, referring: Referring) -> None:
        self.state, self.referring = state, referring
        self.noun, self.determiner = referring.noun, referring.determiner
        self.opposed = state.of(referring.opposed)
        self.listed = state.of(referring.siblings)
        self.holders = state.of(referring.homes)
        self.homes = tuple([home for home in dict.fromkeys(map(state.home_of, self.holders)) if home >= 0])
        if referring.link and "respectively" in referring.link.marks and len(self.homes) == len(referring.siblings):
            self.homes = (self.homes[referring.siblings.index(referring.at)],)  # "chúng lần lượt chứa X và Y"
        self.is_placed = any(state.entities[holder].is_block for holder in self.holders)
        beside = (state.entities[index].block for index in self.opposed if not state.entities[index].is_block)
        self.block = self.homes[0] if self.homes else next(beside, state.focus)
        last = len(state.mentions) - 1
        self.recency = {index: last - at for at, mention in enumerate(state.mentions) for index in mention.entities}

    @property
    def sorts(self) -> tuple[bool, ...]:
        """Whether it is a block; both answers for a noun that could be either."""
        if self.noun.head not in ("", "thing"):
            return (True,)
        return (
            (False,)
            if self.noun.has_traits or (self.noun.head and "elliptical" not in self.noun.marks)
            else (False, True)
        )

    def is_settled_by(self, pool: dict[int, tuple[int, int, int]]) -> bool:
        """A definite noun that an object at hand fits in full makes no new one."""
        exact = (self.state.entities[index].block == self.block for index, fit in pool.items() if fit[1:] == (0, 0))
        return (
            self.determiner in ("definite", "pointer")
            and bool(self.noun.shape)
            and not self.referring.restriction
            and any(exact)
        )

    def kind_features(self, state: str, is_block: bool) -> tuple[str, ...]:
        sort, wanted = "block" if is_block else "object", self.referring.sort
        choice = f"{self.determiner} {state}"
        features: tuple[str, ...] = (choice, f"{choice} {self.referring.role}", f"{choice} {sort}")
        if is_block and "storey" in self.noun.marks and any(each.block >= 0 for each in self.state.arrangements):
            features += ("storey of blocks among towers",)
        if len(self.sorts) > 1 and self.state.mentions:
            last = self.state.entities[self.state.mentions[-1].entities[0]]
            features += (f"{sort} after {'a block' if last.is_block else 'an object'}",)
        return (*features, f"{sort} where {wanted} is expected") if wanted and wanted != sort else features

    def place_features(self, entity: Referent) -> tuple[str, ...]:
        if entity.is_block or entity.block == self.block or entity.block in self.homes or entity.block < 0:
            return ()
        if (link := self.referring.link) and (
            link.place.form in ("same", "swap") or {"larger", "smaller"} & {*link.place.relations}
        ):
            return ()  # likeness reaches across blocks
        if self.referring.is_assigned and not entity.is_housed:
            return ("rehoused",)
        return ("outside its named block",) if self.is_placed else ("elsewhere", f"{self.determiner} elsewhere")

    def offered(self, entities: Entities) -> tuple[str, ...]:
        """The reasons that the sentence itself gives for this antecedent."""
        link = self.referring.link
        offers = link.antecedents if link else ()
        return tuple(f"{self.determiner} is {why}" for why, nouns in offers if self.state.of(nouns) == entities)

    def newcomers(self, count: int, is_block: bool) -> Iterator[Candidate]:
        """In the block at hand, or in one that is still empty: "Còn trên cùng, một hình tròn ..."."""
        yield (new := self._new(count, is_block))
        state, ways = self.state, self.referring.bearing
        is_tied = any((is_block, self.holders, self.opposed, self.listed, self.determiner == "definite"))
        if is_tied or self.block < 0 or not state.peers(self.block):
            return
        is_opening = all(state.entities[index].is_block for found in state.found.values() for index in found)
        features = (*new.features, "new in the next block", *["next block within a sentence"] * (not is_opening))
        for block in state.empty_blocks()[:2]:
            way = "that" if all(_lies(state, way, block, self.block) for way in ways) else "another"
            yield new._replace(features=(*features, *[f"next block lies {way} way"] * bool(ways)), homes=(block,))

    def _new(self, count: int, is_block: bool) -> Candidate:
        features = self.kind_features("new", is_block)
        if not is_block and (not self.noun.shape or self.noun.marks & EVERYDAY):
            features += (f"new {self._novelty()}",) * min(count, 2)
            features += (f"{self._novelty()} {'among' if self.state.has_shapes else 'without'} shapes",)
        if not is_block and self.determiner == "definite":
            features += tuple(self._assumed())
        if is_block and not self.noun.name and any(entity.name for entity in self.state.entities):
            features += (f"unnamed {self.determiner} block among named ones",)
        if is_block and self.is_placed and not self.referring.restriction:
            features += ("block inside a block",)
        peers = [
            self.state.entities[i]
            for i in self.state.peers(-1 if is_block else self.block)
            if i not in self.opposed or i in self.listed
        ]
        waiting = [e for e in peers if not e.is_singled_out and e.is_block == is_block and not compare(e, self.noun)[1]]
        if waiting:
            awaited = "a member" if all(entity.shape for entity in waiting) else "a vacancy"
            features += (
                f"new while {awaited} waits",
                f"{self.determiner} {'shape' if self.noun.shape else 'thing'} while {awaited} waits",
            )
        features += ("new in several blocks",) * (len(self.homes) > 1 and not self.noun.has_traits)
        return Candidate(features, (), count, is_block)

    def _assumed(self) -> Iterator[str]:
        """A writer may bring a thing in as if it were known, but then describes it, and it is like nothing known."""
        alike = [e for e in self.state.entities if not e.is_block and fits(e, self.noun)]
        yield from ["assumed like others"] * any(entity.is_assumed for entity in self.state.entities)
        yield f"assumed with {sum(map(bool, self.noun.traits))} traits"
        yield from ["assumed though one fits"] * bool(alike) + ["assumed in an empty block"] * (
            not self.state.peers(self.block)
        )

    def _novelty(self) -> str:
        if not self.noun.shape:
            return "object without a shape" if self.noun.has_traits else "object without traits"
        if "shaped" in self.noun.marks:
            return "unknown shape"
        return "guessed object" if "guessed" in self.noun.marks else "everyday object"

    def nothing(self) -> Candidate:
        said = "guessed" if self.noun.marks & EVERYDAY else "described" if self.noun.has_traits else "bare"
        features: tuple[str, ...] = (
            f"{said} noun means nothing",
            f"{self.determiner} means nothing",
            f"{self.referring.role} means nothing",
        )
        features += ("census of several blocks",) * (self.is_total and not self.noun.has_traits)
        return Candidate(features + (f"linked {said} noun means nothing",) * self.referring.is_linked)

    @property
    def is_total(self) -> bool:
        """ "hai khối có tổng cộng năm hình": which block has how many is still to be told."""
        return "total" in self.noun.marks and len(self.homes) != 1


def _lies(state: Discourse, way: str, block: int, other: int) -> bool:
    return state.knows(way, block, other) or any(each[:3:2] == (block, way) for each in state.positions)
