"""Relations in words, for stories and questions alike."""

from vsqa_ml.generation.style import Style
from vsqa_ml.generation.world import ABOVE, BELOW, DIRECTIONS, FAR, LEFT, NEAR, RIGHT, TOUCH, Relations

_TOWARDS = {LEFT: "phía bên trái", RIGHT: "phía bên phải", ABOVE: "phía trên", BELOW: "phía dưới"}
_FURTHER = {LEFT: "lệch về bên trái so với", RIGHT: "lệch về bên phải so với", ABOVE: "cao hơn", BELOW: "thấp hơn"}
_FACES = {
    LEFT: ("phía bên trái", "mép trái"),
    RIGHT: ("phía bên phải", "mép phải"),
    ABOVE: ("đỉnh", "mặt trên", "phần trên"),
    BELOW: ("đáy", "mặt dưới", "phần dưới"),
}


def predicate(style: Style, relations: Relations, anchor: str, may_split: bool = True) -> str:
    """nằm gần và ở bên trái hình vuông. Of two relations, the second is a direction."""
    first, last = relations[0], relations[-1]
    if first == TOUCH:
        return _touching(style, None if last == TOUCH else last, anchor)
    if first == FAR:
        return _far(style, None if last == FAR else last, anchor, may_split)
    if len(relations) == 1 and first in DIRECTIONS and style.loosely(0.12):
        return f"nằm {_FURTHER[first]} {anchor}"
    return f"{style.word('is at')} {place(style, relations, anchor)}"


def denial(style: Style, relations: Relations, anchor: str) -> str:
    """không nằm gần hình vuông. "Không được đặt" would forbid instead of deny."""
    affirmed = predicate(style, relations, anchor, may_split=False)
    return f"không {affirmed.removeprefix('đang ').removeprefix('được đặt ')}"


def place(style: Style, relations: Relations, anchor: str) -> str:
    """Without a verb, so that it can open a sentence: phía trên và bên trái hình vuông. Not for touching."""
    first, last = relations[0], relations[-1]
    if first == FAR:
        return f"cách xa {anchor}" if last == FAR else f"xa về {_TOWARDS[last]} {_of(style)}{anchor}"
    if first == last:
        return f"{style.word(first)} {anchor}"
    if first in DIRECTIONS:
        return f"{_side(style, first)} và {style.word(last)} {anchor}"
    if style.dice.chance(0.6):
        return f"gần và {style.dice.one_of('', 'ở ')}{style.word(last)} {anchor}"
    return f"{_side(style, last)} và {style.word(NEAR)} {anchor}"


def at_edge(style: Style, side: str | None, block: str | None) -> str:
    """chạm vào cạnh trái của khối này"""
    edge = f"{style.habit('edge')} {style.word(f'{side} edge')}" if side else style.habit("edge")
    if side == BELOW and block and style.dice.chance(0.2):
        edge = "đáy"
    return f"{style.word(TOUCH)} {edge}" + (f" của {block}" if block else "")


def in_corner(style: Style, end: str, side: str, block: str) -> str:
    """nằm ở góc trên bên trái của khối, chạm vào cả hai cạnh"""
    level, hand, edge = "trên" if end == ABOVE else "dưới", "trái" if side == LEFT else "phải", style.habit("edge")
    both = f"cả {edge} {level} {style.dice.one_of('và', 'lẫn')} {edge} {hand}"
    if style.dice.chance(0.3):
        return f"{style.word(TOUCH)} {both} của {block}"
    touched = style.dice.one_of(both, f"cả hai {edge}")
    return f"nằm ở góc {level} bên {hand} của {block}{style.dice.one_of(',', ' và')} {style.word(TOUCH)} {touched}"


def _touching(style: Style, direction: str | None, anchor: str) -> str:
    """chạm vào đỉnh của hình vuông; nằm bên trái và chạm vào hình vuông"""
    if direction is None:
        return f"{style.word(TOUCH)} {anchor}"
    if style.dice.chance(0.6 if direction in (ABOVE, BELOW) else 0.25):
        return f"{style.word(TOUCH)} {style.dice.pick(_FACES[direction])} của {anchor}"
    return f"{style.word('is at')} {_side(style, direction)} và {style.word(TOUCH)} {anchor}"


def _far(style: Style, direction: str | None, anchor: str, may_split: bool) -> str:
    """cách hình vuông khá xa; nằm xa về phía bên trái của hình vuông"""
    if may_split and style.dice.chance(0.3):
        apart = f"{style.dice.one_of('cách', 'nằm cách')} {anchor} {style.dice.one_of('khá xa', 'rất xa')}"
        return f"{apart} về {_TOWARDS[direction]}" if direction else apart
    if direction is None:
        return f"{style.word(FAR)} {anchor}"
    if style.dice.chance(0.5):
        return f"{style.dice.one_of('nằm', 'ở')} {place(style, (FAR, direction), anchor)}"
    return f"{style.word('is at')} {_side(style, direction)} và {style.dice.one_of('cách xa', 'ở xa')} {anchor}"


def _side(style: Style, direction: str) -> str:
    """A direction that no anchor follows."""
    return style.word(direction).removesuffix(" của")


def _of(style: Style) -> str:
    return "của " if style.register == "translated" or style.dice.chance(0.4) else ""
