"""Telling a scene, block by block."""

from vsqa_ml.generation import arrivals, blocks, formations, groups, measures, references, revisions
from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.layout import CENTRE
from vsqa_ml.generation.logic import EdgeFact
from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import predicate
from vsqa_ml.generation.statements import CONSTRUCTIONS
from vsqa_ml.generation.style import Style
from vsqa_ml.generation.world import DIRECTIONS, Block, Entity, Scene, Thing, true_relations

_LOOSE_STATEMENTS = {
    references.pointed_back: 14,
    references.elliptical: 16,
    measures.by_clock: 4,
    measures.by_distance: 5,
    revisions.excepted: 14,
    revisions.denied: 3,
    revisions.corrected: 3,
}


def tell(dice: Dice, scene: Scene, loose: bool = False) -> Narrator:
    """The narrator after the last sentence, with the text and the facts that it states."""
    teller = Narrator(dice, scene, Style(dice, scene, loose))
    blocks.open_story(teller)
    for block in scene.blocks:
        teller.block, teller.present = block, []
        _bring_in(teller, block)
        _add_statements(teller)
        for thing in teller.nameable():
            _place_in_block(teller, thing)
        if teller.style.loosely(0.2):
            revisions.supposed(teller)
        if teller.naming == "after each":
            blocks.name_block(teller)
        elif block.number and dice.chance(0.12):
            _across_blocks(teller)
        if teller.style.loosely(0.12):
            (revisions.moved if block.number and dice.chance(0.8) else revisions.swapped)(teller)
    if teller.naming == "at the end":
        blocks.name_all_blocks(teller)
    return teller


def _bring_in(teller: Narrator, block: Block) -> None:
    dice = teller.dice
    if block.stack:
        formations.tell_stack(teller, block.stack)
    if block.row:
        formations.tell_row(teller, block.row)
    waiting = [thing for thing in block.things if thing not in teller.present]
    twins = [thing for thing in waiting if thing.twins]
    singles = dice.shuffled(thing for thing in waiting if thing not in twins)
    if twins and not any(twin.edges for twin in twins):
        alike = groups.find_group([*twins, *singles])
        if len(alike) == 3 and alike[0] in twins:
            groups.twins_and_a_third(teller, twins, alike[2])
            singles.remove(alike[2])
            twins = []
    if singles:
        _bring_in_singles(teller, singles)
    if twins:
        groups.tell_twins(teller, *twins)
        if teller.style.loosely(0.5):
            references.together(teller, twins, f"cả cặp {teller.style.noun(twins[0].traits)} này")


def _open_block(teller: Narrator, things: list[Thing]) -> None:
    dice, group = teller.dice, groups.find_group(things)
    if len(things) > 1 and teller.style.loosely(0.5):
        dice.one_of(references.by_place_in_list, references.traits_later)(teller, things[:4])
    elif len(group) > 1 and dice.chance(0.4):
        groups.tell_group(teller, group)
    elif len(things) > 1 and dice.chance(0.4):
        arrivals.inventory(teller, things)
    elif len(things) > 1 and dice.chance(0.45):
        arrivals.as_a_pair(teller, things[0], things[1])
    else:
        arrivals.alone(teller, things[0])


def _bring_in_singles(teller: Narrator, things: list[Thing]) -> None:
    dice = teller.dice
    if not teller.present:
        _open_block(teller, things)
    for thing in things:
        if thing in teller.present:
            continue
        if teller.nameable() and teller.style.loosely(0.2):
            references.has_beside(teller, thing, dice.pick(teller.nameable()))
        elif dice.chance(0.88):
            arrivals.beside_known(teller, thing)
        else:
            arrivals.alone(teller, thing)
        if teller.topic is thing and dice.chance(0.7):
            _tell_edges(teller, thing)


def _add_statements(teller: Narrator) -> None:
    """Relate things until about as many pairs are related as would link them all."""
    dice, things = teller.dice, teller.nameable()
    pairs = [(one, other) for one in things for other in things if one is not other]
    wanted = len(things) - dice.one_of(1, 1, 0) + teller.style.loosely(0.5)
    for _ in range(2 * len(things)):
        unrelated = [pair for pair in pairs if not teller.are_related(*pair)]
        if not unrelated or (len(pairs) - len(unrelated)) // 2 >= wanted:
            return
        on_topic = [pair for pair in unrelated if pair[0] is teller.topic]
        pair = dice.pick(on_topic if on_topic and dice.chance(0.5) else unrelated)
        constructions = _LOOSE_STATEMENTS if teller.style.loosely(0.7) else CONSTRUCTIONS
        dice.weighted(constructions)(teller, [*pair, *dice.shuffled(thing for thing in things if thing not in pair)])


def _tell_edges(teller: Narrator, thing: Thing) -> None:
    """Nó chạm vào cạnh dưới của khối này."""
    if teller.owes_edges(thing):
        teller.say_of(thing, teller.edge_predicate(thing))


def _place_in_block(teller: Narrator, thing: Thing) -> None:
    """Any edge still untold, or the middle: Hình tròn nằm ở chính giữa khối này."""
    _tell_edges(teller, thing)
    if thing.cell == CENTRE and thing not in (*teller.block.stack, *teller.block.row):
        teller.facts.extend(EdgeFact(thing, side, denied=True) for side in DIRECTIONS)
        teller.say_of(thing, f"nằm ở {teller.dice.one_of('chính giữa', 'trung tâm')} {teller.this_block()}")


def _across_blocks(teller: Narrator) -> None:
    """Hình tròn nằm phía trên khối A; hình tròn nằm bên trái hình vuông đen trong khối A."""
    dice, things = teller.dice, teller.nameable()
    if not things:
        return
    subject, block = dice.pick(things), dice.pick(teller.scene.blocks[: teller.block.number])
    other = dice.pick(block.things)
    anchor: Entity = block
    name = teller.block_name(block)
    if not other.twins and dice.chance(0.4):
        anchor, name = other, f"{teller.style.noun(other.traits)} trong {name}"
    direction = dice.pick([relation for relation in true_relations(subject, anchor) if relation in DIRECTIONS])
    lies = predicate(teller.style, teller.state(subject, (direction,), anchor), name)
    teller.say(f"{teller.mention(subject)} {lies}")
