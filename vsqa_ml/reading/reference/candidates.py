"""What a noun in the singular may refer to, each with the features that speak for or against it."""

from collections.abc import Iterator
from typing import NamedTuple

from vsqa_ml.reading.meaning import EVERYDAY, Noun
from vsqa_ml.reading.reference.discourse import Discourse, Entities, Referent, compare
from vsqa_ml.reading.reference.plan import Referring
from vsqa_ml.reading.scene import SIZES

_WEIGHED = 8  # entities for one noun
_VAGUE = ("pronoun", "pointer", "zero", "vague", "rest", "twin", "part")


class Candidate(NamedTuple):
    features: tuple[str, ...]
    entities: Entities = ()
    new: int = 0  # how many more are made
    is_block: bool = False
    is_general: bool = False  # it tells what the block's objects are like, and picks out none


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
        return ("outside its named block",) if self.is_placed else ("elsewhere", f"{self.determiner} elsewhere")

    def offered(self, entities: Entities) -> tuple[str, ...]:
        """The reasons that the sentence itself gives for this antecedent."""
        link = self.referring.link
        offers = link.antecedents if link else ()
        return tuple(f"{self.determiner} is {why}" for why, nouns in offers if self.state.of(nouns) == entities)

    def new(self, count: int, is_block: bool) -> Candidate:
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
        alike = [e for e in self.state.entities if not e.is_block and compare(e, self.noun)[1:] == (0, 0)]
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
        features = (
            f"{said} noun means nothing",
            f"{self.determiner} means nothing",
            f"{self.referring.role} means nothing",
        )
        return Candidate(features + (f"linked {said} noun means nothing",) * self.referring.is_linked)


def singular(context: Context) -> Iterator[Candidate]:
    state, noun = context.state, context.noun
    for is_block in context.sorts:
        pool = _pool(context, is_block)
        fitting = [index for index, (_, clashes, _) in pool.items() if not clashes]
        here = [index for index in fitting if is_block or state.entities[index].block == context.block] or fitting
        by_recency = sorted(here, key=lambda index: context.recency.get(index, 99))
        for index, (shared, clashes, added) in pool.items():
            entity = state.entities[index]
            features = context.kind_features("old" if entity.is_singled_out else "member", is_block)
            features += (
                context.place_features(entity)
                + ("corrected trait" if state.is_correcting else "wrong trait",) * clashes
            )
            features += ("wrong colour",) * (
                clashes and not state.is_correcting and noun.colour not in ("", entity.colour)
            )
            features += _salience(context, index, by_recency)
            if added:
                features += (f"adds traits to {'a shape' if entity.shape else 'a shapeless object'}",) * bool(shared)
                features += ("shares no trait",) * (not shared and any(entity[1:4]) and entity.is_singled_out)
            features += tuple(_specific(context, index, here))
            yield Candidate(features, (index,))
        if context.is_settled_by(pool):
            return
        if context.determiner not in ("pronoun", "zero") and (noun.head or not is_block):
            yield context.new(1, is_block)
    yield context.nothing()


def _pool(context: Context, is_block: bool) -> dict[int, tuple[int, int, int]]:
    """The entities that nearly fit. Of look-alikes that nothing has singled out, the first stands for all.

    Where something at hand fits a definite noun, nothing else is worth weighing.
    """
    noun, pool, seen = context.noun, {}, set()
    for index, entity in enumerate(context.state.entities):
        if entity.is_block != is_block or index in context.opposed or (noun.name and entity.name):
            continue
        shared, clashes, added = fit = compare(entity, noun)
        if entity.block not in (context.block, -1, *context.homes):  # only a description or a fresh mention reaches it
            if clashes or (noun.number and noun.shape) or not (shared or context.recency.get(index, 99) < 3):
                continue
        if clashes and (clashes > 1 or noun.number or not shared):
            continue
        if not entity.is_singled_out and not noun.ordinal and context.determiner != "turn":
            if entity in seen:
                continue
            seen.add(entity)
        pool[index] = fit
    if len(pool) > _WEIGHED and not noun.ordinal:  # in a crowd, time must not grow with the square of its size
        likeliest = sorted(pool, key=lambda index: (pool[index][1:], context.recency.get(index, 99), -index))
        pool = {index: pool[index] for index in sorted(likeliest[:_WEIGHED])}
    if noun.shape and context.determiner in ("definite", "pointer", "ordinal") and not context.referring.restriction:
        near = {
            index: fit
            for index, fit in pool.items()
            if not fit[1] and context.state.entities[index].block == context.block
        }
        return near or pool
    return pool


def _salience(context: Context, index: int, by_recency: list[int]) -> tuple[str, ...]:
    state, determiner = context.state, context.determiner
    rank = min(by_recency.index(index), 2) if index in by_recency else 0
    if determiner not in _VAGUE and context.noun.shape:
        return (f"{determiner} is {rank} less recent",) if rank else ()
    subjects = (mention.entities for mention in reversed(state.mentions) if mention.is_subject)
    subject = next((entities for entities in subjects if entities[0] not in context.opposed), ())
    latest = next((group.members for group in reversed(state.groups) if group.origin != "pair"), ())
    age = context.recency.get(index)
    is_alone = age is not None and len(state.mentions[-1 - age].entities) == 1
    opening = "inner" if state.found else "opening elliptical" if "elliptical" in context.noun.marks else "opening"
    return (
        f"{determiner} is {rank} less recent",
        f"{determiner} is {min(age, 4) if age is not None else 5} mentions back",
        *context.offered((index,)),
        *[f"{determiner} is the last subject", f"{opening} {determiner} is the last subject"] * (subject == (index,)),
        *[f"{determiner} is in the last group"] * (index in latest),
        *[f"{determiner} is one of many"] * (not is_alone),
        *[f"{determiner} is the block in focus"] * (index == state.focus),
    )


def _specific(context: Context, index: int, rivals: list[int]) -> Iterator[str]:
    """What only some determiners ask of their referent."""
    state, noun, entity = context.state, context.noun, context.state.entities[index]
    if noun.ordinal or context.determiner == "turn":
        yield from _in_series(context, index, rivals)
    if noun.degree in SIZES:
        yield _by_degree(state, noun, index, rivals)
    if noun.name and entity.is_singled_out:
        yield f"name {'fits' if ord(noun.name[0]) - ord('A') == state.peers(-1).index(index) else 'defies'} the order"
    if entity.is_block and not noun.name:
        empty = state.empty_blocks()
        use = "a home" if context.referring.is_home else context.referring.role
        turn = (
            "first empty"
            if index in empty[:1]
            else "empty"
            if index in empty
            else "current"
            if index == state.focus
            else "past"
        )
        yield from (f"{turn} block as {use}", f"{context.determiner} block is {turn.removeprefix('first ')}")
    if context.determiner in ("rest", "twin"):
        yield from _complements(context, index)
    if entity.is_assumed and noun.number:
        yield "introduces what was assumed"
    if not entity.is_singled_out and noun.shape and index in context.listed:
        yield "member of its own list"
    if not entity.is_singled_out and not entity.shape:
        yield "fills a vacancy"
    if context.referring.restriction and entity.is_singled_out:
        yield f"restricted {context.determiner} old"


def _in_series(context: Context, index: int, rivals: list[int]) -> Iterator[str]:
    """ "hình thứ hai" and "cái sau" count within a group, or among look-alikes."""
    state, noun = context.state, context.noun
    ordinal = noun.ordinal or (1 if noun.anaphor == "former" else -1)
    if state.entities[index].ordinal == ordinal and noun.has_traits:
        yield "has that number"
        return
    if state.entities[index].is_block and noun.ordinal:
        yield from _among_blocks(state, index, noun.ordinal)
        return
    if compare(state.entities[index], noun)[2]:  # "hình thứ hai màu đen" tells its colour, and counts the others too
        rivals = [at for at in state.peers(state.entities[index].block) if noun.shape in ("", state.entities[at].shape)]
    groups = [
        group
        for group in reversed(state.groups)
        if all(member in rivals or member in context.opposed for member in group.members)
    ]
    groups = [
        group for group in groups if len(group.members) >= abs(ordinal) and (noun.ordinal or len(group.members) == 2)
    ]
    alike = sorted(
        {*rivals, *(each for each in context.opposed if _is_alike(state.entities[each], state.entities[index], noun))}
    )
    series = [(f"{min(age, 2)} groups back, a {group.origin}", group.members) for age, group in enumerate(groups)]
    series.append(("among look-alikes" if noun.has_traits else "among all", tuple(alike)))
    at = ordinal - (ordinal > 0)
    reason = next((why for why, members in series if len(members) >= abs(ordinal) and members[at] == index), None)
    yield f"{context.determiner} counts {reason}" if reason else "out of order"
    if state.entities[index].ordinal not in (0, ordinal) and noun.has_traits and ordinal > 0:
        yield "has another number"


def _among_blocks(state: Discourse, index: int, ordinal: int) -> Iterator[str]:
    """ "khối thứ hai" may count by letter, by first mention, or by the order in which the blocks are described."""
    blocks = [at for at in state.peers(-1) if state.entities[at].is_block]
    empty = state.empty_blocks()
    orders = {
        "by letter": sorted(blocks, key=lambda at: state.entities[at].name or "~"),
        "by mention": blocks,
        "by turn": [at for at in blocks if at not in empty] + empty,
    }
    at = ordinal - (ordinal > 0)
    reasons = [
        f"block counts {why}" for why, order in orders.items() if len(order) >= abs(ordinal) and order[at] == index
    ]
    yield from reasons or ["out of order"]


def _is_alike(entity: Referent, model: Referent, noun: Noun) -> bool:
    return (entity.is_block, entity.block) == (model.is_block, model.block) and not compare(entity, noun)[1]


def _by_degree(state: Discourse, noun: Noun, index: int, rivals: list[int]) -> str:
    def beats(one: int, other: int) -> bool:
        one, other = (one, other) if noun.degree == "large" else (other, one)
        first, second = state.entities[one].size, state.entities[other].size
        is_sized = first in SIZES and second in SIZES
        return SIZES.index(first) > SIZES.index(second) if is_sized else state.knows("larger", one, other)

    groups = (group.members for group in reversed(state.groups) if index in group.members and group.origin != "pair")
    peers = [each for each in (rivals if noun.shape else next(groups, rivals)) if each != index]
    if any(beats(peer, index) for peer in peers):
        return "loses by degree"
    return "wins by degree" if any(beats(index, peer) for peer in peers) else "open by degree"


def _complements(context: Context, index: int) -> Iterator[str]:
    """ "cái kia" is what a group has left once the others have been spoken of."""
    state, age = context.state, context.recency.get(index, 99)
    groups = [group.members for group in reversed(state.groups) if index in group.members and group.origin != "pair"]
    for members in groups[:1]:
        others = [member for member in members if member != index]
        if all(context.recency.get(other, 99) < age or other in context.opposed for other in others):
            yield f"{context.determiner} completes its group"
    entity = state.entities[index]
    if not entity.is_singled_out and any(
        e.narrowed < entity.narrowed for e in state.entities if e.block == entity.block and not e.is_singled_out
    ):
        yield "rest was picked before"
    if any(state.entities[other].shape == entity.shape for other in context.opposed):
        yield f"{context.determiner} is like what it is set against"
    if age < 99 and len(state.mentions[-1 - age].entities) == 1 and state.mentions[-1 - age].sentence == state.sentence:
        yield f"{context.determiner} was just named"
