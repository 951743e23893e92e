"""Sentences about blocks: how many, their names, where they lie and what they hold."""

from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.places import place, predicate
from vsqa_ml.generation.style import capitalised, listed
from vsqa_ml.generation.vocabulary import NUMBERS
from vsqa_ml.generation.world import ABOVE, BELOW, CONVERSE, LEFT, RIGHT, Block, Relations, Thing, true_relations

_LINES = {
    RIGHT: "thành một hàng từ trái sang phải",
    LEFT: "thành một hàng từ phải sang trái",
    BELOW: "thành một cột từ trên xuống dưới",
    ABOVE: "thành một cột từ dưới lên trên",
}


def open_story(teller: Narrator) -> None:
    """Có ba khối tên là A, B và C."""
    dice, blocks = teller.dice, teller.scene.blocks
    there_are = dice.one_of("có", "có", "ta có", "chúng ta có", "trong hình có", "bức tranh gồm", "cho")
    counted = f"{there_are} {teller.style.number(len(blocks))} {teller.style.habit('block')}"
    if len(blocks) == 1:
        teller.say(f"{counted} {dice.one_of('tên là', 'gọi là')} {_letters(teller)}")
    elif teller.naming in ("after each", "at the end"):
        teller.say(counted)
    elif not _in_a_line(teller, counted):
        called: tuple[str, ...] = (", lần lượt là", ", theo thứ tự gọi là")
        if teller.naming == "letters":
            called = (*called, "", "", ":", " tên là", " được gọi là", ". Ta gọi chúng là", ", được đặt tên là")
        teller.say(f"{counted}{dice.pick(called)} {_letters(teller)}")
        if teller.naming == "letters" and dice.chance(0.5):
            _lay_out(teller)


def holds(teller: Narrator, contents: str, topic: Thing | None = None) -> None:
    """Trong khối A có hai hình tròn. The first such sentence of a block also places it, if that is still to do."""
    dice, style, block = teller.dice, teller.style, teller.block
    name, contains, neighbour = teller.block_name(block), style.word("contains"), block.neighbour
    if neighbour is None or teller.are_related(block, neighbour) or dice.chance(0.08):
        inside = dice.one_of(f"trong {name} có", f"trong {name}, có", f"bên trong {name} có")
        teller.say(f"{dice.one_of(f'{name} {contains}', inside)} {contents}", topic)
        return
    relations, other = _place_block(teller, block, neighbour), teller.block_name(neighbour)
    lies, beside = predicate(style, relations, other), place(style, relations, other)
    opening = dice.one_of(
        f"{name} {lies} và {contains}",
        f"{name} {lies}. {dice.one_of('Nó', 'Nó', capitalised(name))} {contains}",
        f"{name}, {lies}, {contains}",
        f"trong {name}, {lies}, có",
        f"{beside} là {name}, trong đó có",
        f"{beside} là {name}. Trong {style.habit('block')} này có",
    )
    teller.say(f"{opening} {contents}", topic)


def also_holds(teller: Narrator, contents: str, topic: Thing | None = None) -> None:
    """Khối này còn chứa một hình vuông."""
    block = f"{teller.style.habit('block')} này"
    opening = teller.dice.one_of(teller.style.word("besides"), f"{block} còn chứa", f"trong {block} cũng có")
    teller.say(f"{opening} {contents}", topic)


def name_block(teller: Narrator) -> None:
    """Khối này được gọi là A."""
    block, letter = f"{teller.style.habit('block')} này", teller.style.letter(teller.block)
    teller.say(teller.dice.one_of(f"{block} được gọi là {letter}", f"ta gọi {block} là {letter}"))


def name_all_blocks(teller: Narrator) -> None:
    """Ba khối vừa kể lần lượt có tên là A, B và C."""
    counted = f"{NUMBERS[len(teller.scene.blocks)]} {teller.style.habit('block')}"
    called = teller.dice.one_of("vừa kể lần lượt có tên là", "này lần lượt được gọi là")
    teller.say(f"{counted} {called} {_letters(teller)}")


def _in_a_line(teller: Narrator, counted: str) -> bool:
    """Có ba khối A, B và C, xếp theo thứ tự đó thành một hàng từ trái sang phải."""
    blocks = teller.scene.blocks
    steps = list(zip(blocks[1:], blocks, strict=False))
    direction = true_relations(*steps[0])
    if len(direction) > 1 or any(true_relations(*step) != direction for step in steps) or teller.dice.chance(0.5):
        return False
    for block, previous in steps:
        teller.state(block, (direction[0],), previous)
    ordered = teller.dice.one_of(", xếp theo thứ tự đó", " lần lượt xếp")
    teller.say(f"{counted} {_letters(teller)}{ordered} {_LINES[direction[0]]}")
    return True


def _lay_out(teller: Narrator) -> None:
    """Khối A nằm bên trái khối B, còn khối C ở phía trên khối B."""
    clauses = []
    for block in teller.scene.blocks:
        if block.neighbour:
            subject, anchor = block, block.neighbour
            relations = _place_block(teller, subject, anchor)
            if teller.dice.chance(0.5):
                subject, anchor, relations = anchor, subject, tuple(CONVERSE[relation] for relation in relations)
            lies = predicate(teller.style, relations, teller.block_name(anchor))
            clauses.append(f"{teller.block_name(subject)} {lies}")
    if len(clauses) == 2 and teller.dice.chance(0.6):
        clauses = [f"{clauses[0]}{teller.style.word('and meanwhile')} {clauses[1]}"]
    for clause in clauses:
        teller.say(clause)


def _place_block(teller: Narrator, block: Block, neighbour: Block) -> Relations:
    return teller.state(block, tuple(reversed(true_relations(block, neighbour))), neighbour)


def _letters(teller: Narrator) -> str:
    return listed([teller.style.letter(block) for block in teller.scene.blocks])
