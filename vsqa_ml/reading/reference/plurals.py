"""What a noun in the plural may refer to."""

from collections.abc import Iterator

from vsqa_ml.reading.reference.context import Candidate, Context
from vsqa_ml.reading.reference.discourse import Entities, compare
from vsqa_ml.reading.reference.positions import in_position


def plural(context: Context) -> Iterator[Candidate]:
    noun, state = context.noun, context.state
    count = noun.number or len(noun.variants)
    for is_block in context.sorts:
        seen = set()
        for source, members in _sets(context, is_block, count):
            if len(members) != (count or len(members)) or not members or members in seen:
                continue
            seen.add(members)
            entities = [state.entities[index] for index in members]
            features = context.kind_features(source, is_block) + context.offered(members)
            features += max(map(context.place_features, entities), key=len)
            if any(compare(entity, noun)[2] and entity.is_singled_out for entity in entities):
                features += ("adds traits to several",)
            age = min(context.recency.get(index, 4) for index in members)
            features += (f"plural {context.determiner} is {min(age, 4)} mentions back",)
            if source == "members":
                features += _member_features(context, members)
            yield Candidate(features + ("plural means one",) * (len(members) == 1), members)
        if count and (noun.head or not is_block):
            yield from context.newcomers(count, is_block)
        elif not is_block and context.determiner == "all":
            yield Candidate((f"general statement as {context.referring.role}",), is_general=True)
    yield context.nothing()


def _member_features(context: Context, members: Entities) -> tuple[str, ...]:
    is_listed = members[0] in context.listed and bool(context.noun.shape)
    return ("member of its own list",) * is_listed + ("fills a vacancy",) * (
        not context.state.entities[members[0]].shape
    )


def _sets(context: Context, is_block: bool, count: int) -> Iterator[tuple[str, Entities]]:
    """Sets that fit the noun, under the name of what makes each a set. The first name of a set counts."""
    state, noun = context.state, context.noun
    fitting = [
        index
        for index, entity in enumerate(state.entities)
        if entity.is_block == is_block and index not in context.opposed and not compare(entity, noun)[1]
    ]
    here = [index for index in fitting if is_block or state.entities[index].block in (context.block, *context.homes)]
    unsingled = [index for index in here if not state.entities[index].is_singled_out]
    if (place := context.referring.restriction) and count:
        yield "in position", in_position(state, place, here, count)
    if noun.ordinal in (1, -1) and count:  # "hai khối đầu"
        yield "in order", tuple(here[:count] if noun.ordinal == 1 else here[-count:])
    if context.determiner in ("rest", "another"):
        yield from _others(context, here, unsingled, count)
    if context.determiner in ("part", "numeral", "another", "extra") and len(unsingled) > count:
        yield (
            "members",
            tuple(
                sorted(
                    unsingled,
                    key=lambda index: (-compare(state.entities[index], noun)[0], state.entities[index].narrowed),
                )[: count or len(unsingled) // 2]
            ),
        )
    groups = [group for group in reversed(state.groups) if set(group.members) <= set(fitting)]
    groups = [group for group in groups if len(group.members) == (count or len(group.members))]
    alike = tuple(index for index in here if not compare(state.entities[index], noun)[2])
    if noun.has_traits or noun.head:
        yield "all alike", alike
    for age, group in enumerate(groups[:3]):
        yield (
            f"{'last' if group is state.groups[-1] else 'recent' if not age else 'older'} {group.origin}",
            group.members,
        )
    yield "all alike", alike
    yield "all that fit", tuple(here)
    yield "members", tuple(unsingled)
    yield "all in the story", tuple(index for index in fitting if not compare(state.entities[index], noun)[2])
    yield "latest named", tuple(sorted(sorted(here, key=lambda index: context.recency.get(index, 99))[: count or 2]))


def _others(context: Context, here: list[int], unsingled: list[int], count: int) -> Iterator[tuple[str, Entities]]:
    least = min((context.state.entities[index].narrowed for index in unsingled), default=0)
    yield "members", tuple(index for index in unsingled if context.state.entities[index].narrowed == least)
    by_recency = sorted(here, key=lambda index: -context.recency.get(index, 99))
    if context.opposed:
        yield "all the others", tuple(here)
    yield "least recent", tuple(sorted(by_recency[: count or -1]))
