"""Stage 4: which entities a noun means: new ones, ones met before, or members of a group."""

from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from vsqa_ml import limits
from vsqa_ml.errors import InputError
from vsqa_ml.reading.nouns import Noun
from vsqa_ml.reading.scene import SIZES, TRAITS, Doubts, Entity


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

    def objects(self, mention: Mention) -> list[Entity]:
        noun = mention.noun
        here = [e for e in self.entities if not e.is_block and e.block == mention.block and e not in mention.distinct]
        if noun.is_pronoun or (noun.pointer and not noun.has_traits and not noun.ordinal and not noun.other):
            found = self.pointed_at(mention, is_block=False)
        elif noun.arrangement:
            found = self._members(mention, here)
        elif noun.ordinal:
            found = self._numbered(mention, here)
        elif noun.other == "rest" or (noun.other and noun.quantifier):
            found = self._rest(mention, here)
        elif (noun.number or noun.other) and not noun.pointer and noun.quantifier not in ("all", "whole"):
            found = self._indefinite(mention, here)
        elif noun.is_plural or noun.quantifier == "any":
            found = self._plural(mention, here)
        else:
            found = self._definite(mention, here)
        for entity in found:
            for trait in TRAITS:
                setattr(entity, trait, getattr(entity, trait) or getattr(noun, trait))
        self.groups.sort(key=lambda group: group.members == found)  # a group spoken of again is the latest
        return found

    def keep_promises(self) -> None:
        """What was said of a block's objects in general fills in what each one's own mention left out."""
        for block, noun in self.promises:
            kept = [entity for entity in self.entities if entity.block == block and fits(entity, noun)]
            for entity in kept or self.new(noun, block, 2):
                for trait in TRAITS:
                    setattr(entity, trait, getattr(entity, trait) or getattr(noun, trait))

    def _members(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """ "một tháp bốn tầng" has four objects; "một chồng hình vuông" only says what they will be."""
        noun = mention.noun
        known = [entity for entity in here if fits(entity, noun)]
        if noun.number > 1:
            sums_up = len(known) == noun.number
            return known if sums_up else self._claim(mention, noun.number) or self.new(noun, mention.block, noun.number)
        if noun.has_traits:
            self.promises.append((mention.block, noun))
        return []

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

    def _claim(self, mention: Mention, count: int) -> list[Entity]:
        """Single out members of the latest group that has enough left; a count of 0 takes all that are left."""
        noun = mention.noun
        for group in reversed(self.groups):
            if group.members[0].is_block != noun.is_block or not (noun.is_block or self._same_block(group, mention)):
                continue
            is_further = noun.extra or (group.noun in mention.beside and noun.shape and not noun.part)
            if is_further and group.noun.shape:
                continue  # "hai hình tròn và một hình tròn đen" lists three
            free = [e for e in group.unclaimed if fits(e, noun) and e not in mention.distinct]
            if free and len(free) >= count:
                free.sort(key=lambda entity: not matches(entity, noun))
                return self._take(free[: count or None], noun)
        return []

    @staticmethod
    def _same_block(group: Group, mention: Mention) -> bool:
        return group.members[0].block == mention.block

    def _take(self, members: list[Entity], noun: Noun) -> list[Entity]:
        for group in self.groups:
            group.unclaimed = [entity for entity in group.unclaimed if entity not in members]
        if len(members) > 1:
            self.groups.append(Group(members, list(members), self.sentence, noun))
        return members

    def _numbered(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """ "hình thứ hai", "hình vuông số 1"."""
        noun = mention.noun
        everyone = sorted(here + [e for e in mention.distinct if e.block == mention.block], key=lambda e: e.index)
        found = [entity for entity in here if entity.ordinal == noun.ordinal and matches(entity, noun)][-1:]
        series = [group.members for group in reversed(self.groups) if self._same_block(group, mention)]
        alike = [entity for entity in everyone if matches(entity, noun)]
        of_shape = [entity for entity in everyone if entity.shape == noun.shape]
        for members in (alike, of_shape, *series) if noun.shape else (*series, everyone):
            if not found and len(members) >= abs(noun.ordinal) and not (noun.number and mention.introduced):
                member = members[noun.ordinal - (noun.ordinal > 0)]
                found = [member] if fits(member, noun) and member in here else []
        found = self._take(found, noun) or self._claim(mention, 1) or self.new(noun, mention.block)
        found[0].ordinal = found[0].ordinal or max(noun.ordinal, 0)
        return found

    def _rest(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """ "cái còn lại", "các hình khác"."""
        noun = mention.noun
        others = [entity for entity in here if matches(entity, noun)]
        if noun.is_plural and mention.is_anchor and others and noun.number in (0, len(others)):
            return others
        if claimed := self._claim(mention, noun.number or int(not noun.is_plural)):
            return claimed
        if not noun.is_plural and not noun.shape:
            pairs = [g.members for g in self.groups if any(e in mention.distinct for e in g.members)]
            others = [entity for entity in others if not pairs or entity in pairs[-1]] or others
        others = self._by_recency(others)
        return others[: noun.number or (max(len(others) - 1, 1) if noun.is_plural else 1)] or self._definite(
            mention, here
        )

    def _indefinite(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """ "một hình tròn", "hai trong số đó", "một cái khác"."""
        noun, count = mention.noun, mention.noun.number or 1
        known = [entity for entity in here if matches(entity, noun)]
        if count > 1 and len(favoured := [e for e in known if e in (mention.favoured or ())]) == count:
            return favoured
        if noun.extra and (claimed := self._claim(mention, count)):
            return claimed
        if not noun.extra:
            sums_up = not mention.introduced or not noun.has_traits
            if count > 1 and len(known) == count and sums_up and not noun.other and not noun.part:
                return known
            is_bare = len(known) > count > 1 and not (noun.has_traits or noun.part or noun.other or mention.introduced)
            follows_them = noun.at > 0 and all(len(entities) == 1 for entities in self.mentioned[-count:])
            if claimed := [] if is_bare and follows_them else self._claim(mention, count):
                return claimed
            if is_bare:
                return self._plural(mention, here)  # "..., hai hình cách nhau rất xa"
            if noun.part and known:
                return self._by_recency(known)[:count]
            restates = len(known) == count and noun.has_traits and not noun.other and not mention.beside
            if restates and self.doubts.other_way():
                return known
        if mention.block < 0 and not noun.has_traits:
            return []  # "một cái tủ", before any block
        made = self.new(noun, mention.block, count)
        is_promised = any(block == mention.block for block, _ in self.promises)
        if (
            not noun.shape and noun.has_traits and noun.head != "thing" and not is_promised
        ):  # "một hình vuông đen và một cái vàng"
            for entity in made:
                entity.shape = next((es[-1].shape for es in reversed(self.mentioned) if es[-1].shape), "")
        return made

    def _plural(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """ "các hình tròn", "cả hai hình này"."""
        noun = mention.noun
        known = [entity for entity in here if matches(entity, noun)]
        if noun.number and len(known) > noun.number:
            together = [es for es in self.mentioned if len(es) == noun.number and all(e in known for e in es)]
            return together[-1] if together else self._by_recency(known)[-noun.number :]
        if known or not noun.has_traits:
            return known
        vague = [entity for entity in here if fits(entity, noun)]
        if not mention.introduced and (vague or self._elsewhere(mention)):
            return vague or self._elsewhere(mention)
        if noun.number:
            return self.new(noun, mention.block, noun.number)
        self.promises.append((mention.block, noun))
        return []

    def _definite(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """ "hình tròn nhỏ": met before, perhaps in other words; failing that, new."""
        noun = mention.noun
        known = [entity for entity in here if matches(entity, noun)]
        if noun.superlative and (sized := [entity for entity in here if fits(entity, noun) and entity.size in SIZES]):
            groups = [group.members for group in self.groups if not noun.shape and group.sentence >= self.sentence - 1]
            sized = [entity for entity in sized if groups and entity in groups[-1]] or sized
            return [(max if noun.superlative == "large" else min)(sized, key=lambda e: SIZES.index(e.size))]
        if favoured := [entity for entity in known if entity in (mention.favoured or ())]:
            return self._take(self._by_recency(favoured)[-1:], noun)
        unclaimed = {entity for group in self.groups for entity in group.unclaimed}
        is_vague = not known or not noun.has_traits or (mention.favoured is not None and len(known) > 1)
        if not noun.shape and self.groups and self.groups[-1].sentence >= self.sentence - 1:
            is_vague |= not any(entity in self.groups[-1].members for entity in known)  # "hai hình vuông, cái nhỏ ..."
        if (is_vague or unclaimed.issuperset(known)) and not noun.pointer and (claimed := self._claim(mention, 1)):
            claimed[0].size = claimed[0].size or (noun.superlative if noun.superlative in SIZES else "")
            return claimed
        if not known and noun.colour == "blue":  # "xanh" is short for "xanh lá" too
            known = [entity for entity in here if matches(entity, noun._replace(colour="green"))]
        known = known or [entity for entity in here if fits(entity, noun) and not mention.introduced]
        if known:
            self.guesses += len(known) > 1 and not noun.pointer
            known = self._by_recency(known)
            return self._take([known[-2] if len(known) > 1 and self.doubts.other_way() else known[-1]], noun)
        if not noun.has_traits or (noun.is_adjective and mention.block < 0):
            return []
        return ([] if mention.introduced else self._loosely(mention, here)) or self.new(noun, mention.block)

    def _loosely(self, mention: Mention, here: list[Entity]) -> list[Entity]:
        """A mention that fits nothing in its block: it is in another block, or has one trait wrong."""
        noun = mention.noun
        close = [e for e in here if e.shape == noun.shape and _clashes(e, noun) == 1]
        found = self._by_recency(self._elsewhere(mention) or close)[-1:]
        self.guesses += bool(here)
        expected = noun.pointer or mention.block in self.listed_blocks
        return found if found and expected != self.doubts.other_way() else []

    def _elsewhere(self, mention: Mention) -> list[Entity]:
        if mention.block_is_named:
            return []
        return [e for e in self.entities if not e.is_block and matches(e, mention.noun) and e not in mention.distinct]

    def _by_recency(self, entities: list[Entity]) -> list[Entity]:
        """The most recently mentioned last."""
        if len(entities) < 2:
            return entities
        turns = {entity: turn for turn, mentioned in enumerate(self.mentioned) for entity in mentioned}
        return sorted(entities, key=lambda entity: turns.get(entity, -1))

    def blocks(self, mention: Mention) -> list[Entity]:
        noun = mention.noun
        known = [entity for entity in self.entities if entity.is_block]
        others = [entity for entity in known if entity not in mention.distinct]
        if noun.name:
            if (noun.pointer or noun.ordinal) and all(block.name != noun.name for block in known):
                meant = self.blocks(replace(mention, noun=noun._replace(name="")))[:1]  # "khối này gọi là B"
                if meant and not meant[0].name:
                    meant[0].name = noun.name
            return [self._named(mention, [entity for entity in self.entities if entity.is_block])]
        if noun.ordinal:
            if abs(noun.ordinal) > len(known) or (noun.number and not any(g.unclaimed for g in self.groups)):
                return self.new(noun)
            return self._take([known[noun.ordinal - (noun.ordinal > 0)]], noun)
        if noun.other == "rest" or (noun.other and noun.is_plural and not noun.number):
            empty = [block for block in others if not any(entity.block == block.index for entity in self.entities)]
            found = self._claim(mention, noun.number or int(not noun.is_plural))
            if not found and noun.number > len(others):
                return others + self.new(noun, count=noun.number - len(others))
            return found or (others if noun.is_plural else self._by_recency(empty or others)[:1])
        if noun.is_plural and not noun.other and not noun.extra and known and noun.number <= len(known):
            return self.pointed_at(mention, is_block=True) if 0 < noun.number < len(others) else others
        if noun.number or noun.other:
            return self._claim(mention, noun.number or 1) or self.new(noun, count=noun.number or 1)
        if noun.is_plural:
            return []
        if mention.favoured is not None:  # "khối bên trái"
            favoured = [block for block in mention.favoured if block in others]
            is_new = mention.introduced or not mention.is_anchor
            if found := favoured[-1:] or self._claim(mention, 1) or (self.new(noun) if is_new else []):
                return found
        return [block for block in others if block.index == mention.block] or others[-1:] or self.new(noun)

    def _named(self, mention: Mention, known: list[Entity]) -> Entity:
        """A letter names the block that has it, else one that waits for a name, else a new one."""
        noun = mention.noun
        for block in known:
            if block.name == noun.name:
                return block
        unnamed = [block for block in known if not block.name]
        unclaimed = [block for group in self.groups for block in group.unclaimed if block in unnamed]
        singled_out = self._by_recency([block for block in unnamed if block not in unclaimed])
        by_position = [block for block, letter in zip(known, ascii_uppercase, strict=False) if letter == noun.name]
        in_list = mention.beside and any(each.naming for each in (noun, *mention.beside))
        waiting = unnamed if in_list else singled_out[-1:] if noun.naming else []
        waiting = waiting or [block for block in by_position if block in unnamed and not noun.number] or unclaimed
        block = self._take(waiting[:1], noun)[0] if waiting else self.new(noun)[0]
        block.name = noun.name
        return block


def matches(entity: Entity, noun: Noun) -> bool:
    """Every trait of the noun is known of the entity."""
    return noun.shape in ("", entity.shape) and noun.size in ("", entity.size) and noun.colour in ("", entity.colour)


def fits(entity: Entity, noun: Noun) -> bool:
    """No trait of the noun is known to be wrong."""
    return not _clashes(entity, noun)


def _clashes(entity: Entity, noun: Noun) -> int:
    pairs = ((entity.shape, noun.shape), (entity.colour, noun.colour), (entity.size, noun.size))
    return sum(bool(known and said and known != said) for known, said in pairs)
