"""The reader's memory: the entities so far, their groups, and how recently each was spoken of."""

from dataclasses import dataclass, field

from vsqa_ml import limits
from vsqa_ml.errors import InputError
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.scene import TRAITS, Doubts, Entity


@dataclass(eq=False)
class Group:
    """ "ba hình tròn". `unclaimed` are the members that no phrase has singled out yet."""

    members: list[Entity]
    unclaimed: list[Entity]
    sentence: int
    noun: Noun


@dataclass
class Mention:
    """A noun with what its sentence tells about it."""

    noun: Noun
    block: int = -1
    block_is_named: bool = False
    introduced: bool = False  # follows "có"
    is_anchor: bool = False
    by_position: bool = False  # "tầng hai": its place alone tells which one it is
    beside: list[Noun] = field(default_factory=list)  # the rest of its list
    distinct: list[Entity] = field(default_factory=list)  # what it is related to, and so cannot be
    favoured: list[Entity] | None = None  # what its own place is already known to hold for


class Referents:
    """The entities so far, and how recently each was spoken of."""

    def __init__(self, doubts: Doubts) -> None:
        self.doubts = doubts
        self.entities: list[Entity] = []
        self.groups: list[Group] = []
        self.mentioned: list[list[Entity]] = []  # oldest first
        self.topics: list[list[Entity]] = []
        self.listed_blocks: set[int] = set()  # their objects were listed, so a bare noun is hardly new
        self.promises: list[tuple[int, Noun]] = []  # "toàn hình tròn": a block, and what its objects are like
        self.assumed: list[Entity] = []  # first spoken of as if already known
        self.sentence = 0
        self.guesses = 0

    def new(self, noun: Noun, block: int = -1, count: int = 1) -> list[Entity]:
        if len(self.entities) + count > limits.ENTITIES:
            raise InputError(f"the story has more blocks and objects than the limit of {limits.ENTITIES}")
        made = [Entity(len(self.entities) + n, noun.is_block, self.sentence, block=block) for n in range(count)]
        self.entities += made
        if count > 1 or not (noun.is_block or noun.has_traits):
            self.groups.append(Group(made, list(made), self.sentence, noun))
        return made

    def keep_promises(self) -> None:
        """What was said of a block's objects in general fills in what each one's own mention left out."""
        for block, noun in self.promises:
            kept = [entity for entity in self.entities if entity.block == block and fits(entity, noun)]
            fill_traits(kept or self.new(noun, block, 2), noun)

    def pointed_at(self, mention: Mention, is_block: bool) -> list[Entity]:
        """ "nó" is the last subject; mid-sentence, "hình này" is the last thing named; "chúng" is the last plural."""
        noun = mention.noun
        is_topical = noun.is_pronoun or (noun.at == 0 and self._last_two_differ() and not self.doubts.other_way())
        history = self.topics if is_topical and not noun.is_plural else self.mentioned
        latest = [entities[0] for entities in self.mentioned[-noun.number :] if len(entities) == 1]
        if (
            noun.number > 1
            and len({e for e in latest if e.is_block == is_block} - set(mention.distinct)) == noun.number
        ):
            return latest  # "X ở trên Y, và cả hai hình này ..."
        is_described = any(e.block == mention.block and e not in mention.distinct for e in self.entities)
        for source in (history, self.mentioned):
            for entities in reversed(source):
                usable = [e for e in entities if e.is_block == is_block and e not in mention.distinct]
                if usable and not is_block and usable[0].block != mention.block and is_described:
                    continue
                if len(usable) > 1 and noun.is_plural and noun.number in (0, len(usable)):
                    return usable
                if usable and not noun.is_plural and (len(entities) == 1 or not noun.pronoun):
                    return usable if noun.is_pronoun else usable[-1:]
            if noun.is_plural:
                break
        recent = [
            e for es in reversed(self.mentioned) for e in es if e.is_block == is_block and e.block == mention.block
        ]
        return [e for e in dict.fromkeys(recent) if e not in mention.distinct][
            : noun.number or None if noun.is_plural else 1
        ]

    def _last_two_differ(self) -> bool:
        return bool(self.topics) and self.topics[-1] is not self.mentioned[-1]

    def claim(self, mention: Mention, count: int) -> list[Entity]:
        """Single out members of the latest group that has enough left; a count of 0 takes all that are left."""
        noun = mention.noun
        for group in reversed(self.groups):
            if group.members[0].is_block != noun.is_block or not (noun.is_block or self.same_block(group, mention)):
                continue
            is_further = noun.extra or (group.noun in mention.beside and noun.shape and not noun.part)
            if is_further and group.noun.shape:
                continue  # "hai hình tròn và một hình tròn đen" lists three
            free = [e for e in group.unclaimed if fits(e, noun) and e not in mention.distinct]
            if free and len(free) >= count:
                free.sort(key=lambda entity: not matches(entity, noun))
                return self.take(free[: count or None], noun)
        return []

    @staticmethod
    def same_block(group: Group, mention: Mention) -> bool:
        return group.members[0].block == mention.block

    def take(self, members: list[Entity], noun: Noun) -> list[Entity]:
        for group in self.groups:
            group.unclaimed = [entity for entity in group.unclaimed if entity not in members]
        if len(members) > 1:
            self.groups.append(Group(members, list(members), self.sentence, noun))
        return members

    def by_recency(self, entities: list[Entity]) -> list[Entity]:
        """The most recently mentioned last."""
        if len(entities) < 2:
            return entities
        turns = {entity: turn for turn, mentioned in enumerate(self.mentioned) for entity in mentioned}
        return sorted(entities, key=lambda entity: turns.get(entity, -1))


def fill_traits(entities: list[Entity], noun: Noun) -> None:
    """A noun tells the traits that are not known yet; it never overwrites one."""
    for entity in entities:
        for trait in TRAITS:
            setattr(entity, trait, getattr(entity, trait) or getattr(noun, trait))


def matches(entity: Entity, noun: Noun) -> bool:
    """Every trait of the noun is known of the entity."""
    return noun.shape in ("", entity.shape) and noun.size in ("", entity.size) and noun.colour in ("", entity.colour)


def fits(entity: Entity, noun: Noun) -> bool:
    """No trait of the noun is known to be wrong."""
    return not clashes(entity, noun)


def clashes(entity: Entity, noun: Noun) -> int:
    pairs = ((entity.shape, noun.shape), (entity.colour, noun.colour), (entity.size, noun.size))
    return sum(bool(known and said and known != said) for known, said in pairs)
