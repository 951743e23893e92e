"""Loose stories: bearings and distances."""

from math import atan2, pi

from vsqa_ml.generation.narrator import Narrator
from vsqa_ml.generation.world import ABOVE, BELOW, DIRECTIONS, FAR, LEFT, NEAR, RIGHT, TOUCH, Thing, true_relations

_DISTANCES = {
    NEAR: ("chỉ cách {} một đoạn ngắn", "nằm cách {} không xa", "ở cách {} chẳng bao xa", "cách {} một khoảng rất nhỏ"),
    FAR: ("cách {} một quãng xa", "nằm cách {} một khoảng rất lớn", "ở tít đằng xa so với {}"),
    TOUCH: ("dính sát vào {}", "áp sát vào {}, không có khe hở nào", "nằm dính liền với {}"),
}


def by_clock(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn nằm ở hướng 2 giờ so với hình vuông. At 3, 6, 9 and 12 the other axis is denied both ways."""
    subject, anchor = things[:2]
    ways = tuple(way for way in true_relations(subject, anchor) if way in DIRECTIONS)
    hour = round(atan2(subject.x - anchor.x, subject.y - anchor.y) * 6 / pi + 0.01) % 12 or 12  # 0.01 breaks ties
    if len(ways) == 1:
        teller.state(subject, (ABOVE, BELOW) if ways[0] in (LEFT, RIGHT) else (LEFT, RIGHT), anchor, denied=True)
    elif hour % 3 == 0:
        return
    teller.state(subject, ways, anchor)
    frame = teller.dice.one_of(
        "{0} nằm ở hướng {2} giờ so với {1}", "{0} ở vị trí {2} giờ của {1}", "nhìn từ {1}, {0} nằm ở hướng {2} giờ"
    )
    teller.say(frame.format(teller.mention(subject), teller.mention(anchor), hour))


def by_distance(teller: Narrator, things: list[Thing]) -> None:
    """Hình tròn chỉ cách hình vuông một đoạn ngắn, which also says that they do not touch."""
    subject, anchor = things[:2]
    distance = true_relations(subject, anchor)[-1]
    if distance in _DISTANCES:
        teller.state(subject, (distance,), anchor)
        if distance == NEAR:
            teller.state(subject, (TOUCH,), anchor, denied=True)
        lies = teller.dice.pick(_DISTANCES[distance]).format(teller.mention(anchor))
        teller.say(f"{teller.as_subject(subject)} {lies}", subject)
