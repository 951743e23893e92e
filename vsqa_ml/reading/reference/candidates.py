"""What a noun in the singular may refer to, each with the features that speak for or against it."""

from collections.abc import Iterator

from vsqa_ml.reading.meaning import Noun
from vsqa_ml.reading.reference.context import Candidate, Context
from vsqa_ml.reading.reference.discourse import Discourse, Referent, compare
from vsqa_ml.reading.scene import SIZES

_WEIGHED = 8  # entities for one noun
_VAGUE = ("pronoun", "pointer", "zero", "vague", "rest", "twin", "part")


def singular(context: Context) -> Iterator[Candidate]:
    state, noun = context.state, context.noun
    for is_block in context.sorts:
        pool = _pool(context, is_block)
        fitting = [index for index, (_, clashes, _) in pool.items() if not clashes]
        here = [index for index in fitting if is_block or state.entities[index].block == context.block] or fitting
        exact = [index for index, fit in pool.items() if fit[1:] == (0, 0)]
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
            features += ("wrong trait though another fits",) * bool(clashes and exact and not state.is_correcting)
            features += ("fits only elsewhere",) * (exact == [index] and noun.has_traits and "elsewhere" in features)
            features += ("blue for green",) * ((entity.colour, noun.colour) == ("green", "blue"))
            features += _salience(context, index, by_recency)
            if added:
                features += (f"adds traits to {'a shape' if entity.shape else 'a shapeless object'}",) * bool(shared)
                features += ("shares no trait",) * (not shared and any(entity[1:4]) and entity.is_singled_out)
            features += tuple(_specific(context, index, here))
            yield Candidate(features, (index,))
        if context.is_settled_by(pool):
            return
        if context.determiner not in ("pronoun", "zero") and (noun.head or not is_block):
            yield from context.newcomers(1, is_block)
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
    topic = next((m.entities for m in state.mentions if m.is_subject and m.sentence == state.sentence - 1), ())
    latest = next((group.members for group in reversed(state.groups) if group.origin != "pair"), ())
    age = context.recency.get(index)
    is_alone = age is not None and len(state.mentions[-1 - age].entities) == 1
    opening = "inner" if state.found else "opening elliptical" if "elliptical" in context.noun.marks else "opening"
    return (
        f"{determiner} is {rank} less recent",
        f"{determiner} is {min(age, 4) if age is not None else 5} mentions back",
        *context.offered((index,)),
        *[f"{determiner} is the last subject", f"{opening} {determiner} is the last subject"] * (subject == (index,)),
        *[f"{determiner} is the topic"] * (topic == (index,) != subject),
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
    if index in context.homes and not context.is_placed:
        yield "block of the object"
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
    for role in (True, False) if context.determiner == "turn" else ():
        named = [m.entities[0] for m in state.mentions[-5:] if m.is_subject == role and len(m.entities) == 1]
        named = [
            each for each in dict.fromkeys(named) if state.entities[each].is_block == state.entities[index].is_block
        ]
        series.append((f"among the last {'subjects' if role else 'grounds'}", tuple(named[-2:]) * (len(named) > 1)))
    series.append(("among look-alikes" if noun.has_traits else "among all", tuple(alike)))
    at = ordinal - (ordinal > 0)
    reasons = [why for why, members in series if len(members) >= abs(ordinal) and members[at] == index]
    yield f"{context.determiner} counts {reasons[0]}" if reasons else "out of order"
    yield from (f"turn also counts {why}" for why in reasons[1:] if "last" in why)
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
