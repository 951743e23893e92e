"""The state of a story being told: its sentences, the facts in them, and what can be called what."""

from vsqa_ml.generation.dice import Dice
from vsqa_ml.generation.logic import NO, EdgeFact, Fact, fits
from vsqa_ml.generation.places import at_edge, in_corner
from vsqa_ml.generation.style import Style, capitalised
from vsqa_ml.generation.world import DIRECTIONS, TOUCH, Block, Entity, Relations, Scene, Thing, true_relations

_SHORT_FORMS = (("shape",), ("shape", "colour"), ("shape", "colour"), ("shape", "size"), ("colour",), ("size",))


class Narrator:
    def __init__(self, dice: Dice, scene: Scene, style: Style) -> None:
        self.dice, self.scene, self.style = dice, scene, style
        self.facts: list[Fact | EdgeFact] = []
        self.block = scene.blocks[0]  # the one being described
        self.present: list[Thing] = []  # its things so far
        self.topic: Thing | None = None  # what "nó" would mean
        self.labels: dict[Thing, str] = {}  # "thứ hai", for twins
        self.worth_asking: list[tuple[Thing, Thing]] = []  # pairs that a careless reading gets wrong
        self.naming = dice.weighted({"letters": 15, "ordinals": 2, "after each": 2, "at the end": 1})
        if len(scene.blocks) == 1:
            self.naming = "letters"
        self._sentences: list[str] = []
        self._open_ended = False  # whether another clause may join the last sentence
        self._mentioned: list[Thing] = []  # in the sentence being built
        self._last_mentioned: list[Thing] = []
        self._related: set[tuple[Entity, Entity]] = set()
        self._at_edges: set[Thing] = set()

    def text(self) -> str:
        return " ".join(f"{capitalised(sentence)}." for sentence in self._sentences)

    def say(self, sentence: str, topic: Thing | None = None) -> None:
        self._sentences.append(sentence)
        self.topic, self._open_ended = topic, False
        self._last_mentioned, self._mentioned = self._mentioned, []

    def present_last(self, sentence: str, newcomer: Thing) -> None:
        """A sentence that ends by presenting `newcomer`, which leaves it alone in the reader's mind."""
        self._mentioned = []
        self.say(sentence, newcomer)

    def say_of(self, subject: Thing, predicate: str) -> None:
        """A plain clause, which may run on from the last one and drop a subject that they share."""
        runs_on = self._open_ended and self.dice.chance(self.style.run_on)
        if not runs_on:
            self.say(f"{self.as_subject(subject)} {predicate}", subject)
        elif subject is self.topic:
            self._sentences[-1] += f"{self.dice.one_of(', đồng thời', ' và', ', và nó')} {predicate}"
        else:
            self._sentences[-1] += f"{self.style.word('and meanwhile')} {self.mention(subject)} {predicate}"
            self.topic = None
        self._last_mentioned, self._mentioned = self._last_mentioned + self._mentioned, []
        self._open_ended = not runs_on

    def block_name(self, block: Block) -> str:
        named = self.naming == "letters" or (self.naming == "after each" and block.number < self.block.number)
        if named:
            return self.style.block(block)
        return f"{self.style.habit('block')} {self.style.ordinal(block.number)}"

    def this_block(self) -> str:
        noun = self.style.habit("block")
        return self.dice.one_of(f"{noun} này", f"{noun} này", noun, self.block_name(self.block))

    def introduce(self, thing: Thing) -> str:
        """một hình tròn nhỏ màu đen"""
        self.present.append(thing)
        return self.style.some(thing.traits)

    def nameable(self) -> list[Thing]:
        """The things so far that a later mention can single out."""
        return [thing for thing in self.present if thing in self.labels or not thing.twins]

    def as_subject(self, thing: Thing) -> str:
        """nó, where the subject carries on from the last sentence."""
        return "nó" if thing is self.topic and self.dice.chance(0.5) else self.recall(thing)

    def recall(self, thing: Thing) -> str:
        """nó, hình tròn này or vật này, where the last sentence offers nothing else that they could mean."""
        rivals = [other.traits.shape for other in self._last_mentioned if other is not thing]
        if thing is not self.topic or thing.traits.shape in rivals or self.dice.chance(0.3):
            return self.mention(thing)
        pointed = f"{self.style.noun(thing.traits.only('shape'))} {self.dice.one_of('này', 'này', 'đó')}"
        return pointed if rivals else self.dice.one_of("nó", "nó", pointed, f"{self.style.word('thing')} này")

    def mention(self, thing: Thing) -> str:
        """hình tròn đen; cái màu vàng; hình vuông nhỏ màu đen thứ hai"""
        if thing in self.labels:
            return f"{self.style.noun(thing.traits)} {self.labels[thing]}"
        if self.dice.chance(self.style.shortening):
            for _ in range(2):
                short = thing.traits.only(*self.dice.pick(_SHORT_FORMS))
                if any(short) and all(other is thing or fits(other, short) == NO for other in thing.block.things):
                    return self.style.noun(short, None if short.shape else self.style.word("one"))
        return self.style.noun(thing.traits)

    def are_related(self, one: Entity, other: Entity) -> bool:
        return (one, other) in self._related

    def state(self, subject: Entity, relations: Relations, anchor: Entity, denied: bool = False) -> Relations:
        """Record relations that the caller is about to put into words."""
        self.facts.extend(Fact(subject, relation, anchor, denied) for relation in relations)
        self._related.update(((subject, anchor), (anchor, subject)))
        self._mentioned.extend(entity for entity in (subject, anchor) if isinstance(entity, Thing))
        return relations

    def relate(self, subject: Thing, anchor: Thing, touching: bool = True) -> Relations:
        """Choose and record one or two true relations."""
        holding = true_relations(subject, anchor)
        directions = self.dice.shuffled(relation for relation in holding if relation in DIRECTIONS)
        distances = [relation for relation in holding if relation not in DIRECTIONS and (touching or relation != TOUCH)]
        relations: Relations = (directions[0],)
        if distances and self.dice.chance(0.85 if TOUCH in distances else 0.55):
            relations = (distances[-1], directions[0]) if self.dice.chance(0.65) else (distances[-1],)
        elif self.dice.chance(0.25):
            relations = tuple(directions)
        return self.state(subject, relations, anchor)

    def owes_edges(self, thing: Thing) -> bool:
        """Every touched edge must be told, because the logic reads silence as lying further in."""
        return thing not in self._at_edges and bool(thing.edges)

    def state_edges(self, thing: Thing) -> None:
        self._at_edges.add(thing)
        self.facts.extend(EdgeFact(thing, side) for side in thing.edges)

    def edge_predicate(self, thing: Thing) -> str:
        """Record and word the edge or the corner that `thing` touches."""
        self.state_edges(thing)
        sides = thing.edges
        if len(sides) == 2:
            return in_corner(self.style, sides[0], sides[1], self.this_block())
        return at_edge(self.style, sides[0], self.this_block() if self.dice.chance(0.8) else None)
