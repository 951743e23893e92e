"""One question with its story, read and reasoned about on demand. Every feature group is a function of this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from vsqa_ml.data.task import Question, Story
from vsqa_ml.errors import InputError
from vsqa_ml.features.styles import Styles
from vsqa_ml.reading.lexicon import Lexicon
from vsqa_ml.reading.meaning import Query
from vsqa_ml.reading.question import ReadQuestion, read_question
from vsqa_ml.reading.scene import Entity
from vsqa_ml.reading.story import Readings, readings_of
from vsqa_ml.reading.weights import WEIGHTS
from vsqa_ml.reasoning.conventions import CONVENTIONS, LOGIC, Conventions, applying_to
from vsqa_ml.reasoning.steps import bits
from vsqa_ml.reasoning.verdicts import Verdict, verdict_of
from vsqa_ml.reasoning.world import World

# A number describes the question; a list has one number for each of its labels.
Features = Mapping[str, float | Sequence[float]]
Group = Callable[["Case"], Features]
Reasoning = tuple[Verdict, Query, World]
WIDEST_MARGIN = 1.2  # a rival that is further behind is not weighed against the answer

_WORLDLY = frozenset(name for name, convention in CONVENTIONS.items() if convention.shapes_world)
# Where DK is forbidden, a story is taken to tell all.
_CLOSED_WORLD = frozenset({"unstated_touch_is_no", "unproven_is_not", "anchors_in_block", "unknown_is_no"})
# Habits that labels often follow in some stories only.
_USUAL_RIVALS = ("chains_far", "blocks_far", "neighbours_align", "on_touches", "anchors_in_block", "opposite_edges_far")


@dataclass(frozen=True)
class Setup:
    """What training learned or was given, and features depend on."""

    lexicon: tuple[str, ...] = ()
    conventions: Conventions = LOGIC
    idf: Mapping[str, float] = field(default_factory=dict)
    wanted: frozenset[str] | None = None  # the names that the trees use; None while training
    rivals: tuple[str, ...] = _USUAL_RIVALS  # the conventions whose other side is evidence too
    styles: Styles | None = None  # where stories differ in their conventions
    style: int = 0  # the one that `conventions` belongs to
    no_dk: bool = False  # YN must be decided
    respelt: bool = True  # whether pyvi sees "hòa" as "hoà"; a model keeps the words that it was trained on

    def for_story(self, text: str) -> "Setup":
        if self.styles is None:
            return self
        style = self.styles.of(text)
        return replace(self, conventions=self.styles.conventions[style], style=style)


def _lack(verdict: Verdict) -> float:
    """What a reading loses when the question speaks of things that it does not have."""
    return -WEIGHTS["question lacks its thing"] * (verdict.unmatched + 2 * (not verdict.read))


class ReadStory:
    """A story, read once for all its questions."""

    def __init__(self, story: Story, lexicon: tuple[str, ...] = ()) -> None:
        self.story, self.lines = story, lexicon
        self._worlds: dict[tuple[int, Conventions], World] = {}
        self._kept: dict[Callable[..., Any], Any] = {}

    @cached_property
    def scenes(self) -> Readings:
        try:
            return readings_of(self.story.text, self.lines)
        except InputError as error:
            raise InputError(f"{self.story.place}: {error}") from None

    @property
    def lexicon(self) -> Lexicon:
        """With the senses that the story itself gives to unknown words."""
        return self.scenes.lexicon

    def world(self, conventions: Conventions, second: bool = False) -> World:
        scene = self.scenes[second]
        key = id(scene), conventions & _WORLDLY
        if key not in self._worlds:
            self._worlds[key] = World(scene, key[1])
        return self._worlds[key]

    def once(self, compute: Callable[["Case"], Any], case: "Case") -> Any:
        """The result of a function that looks only at the story."""
        if compute not in self._kept:
            self._kept[compute] = compute(case)
        return self._kept[compute]


class Case:
    """What a feature group is given. Custom groups may rely on the members in docs/api.md."""

    def __init__(self, read_story: ReadStory, question: Question, setup: Setup) -> None:
        self.read_story, self.asked, self.setup = read_story, question, setup
        self.story = read_story.story.text
        self.question = question.text
        self.q_type = question.q_type
        self.labels = question.labels
        self.features: dict[str, Any] = {}

    @cached_property
    def read_question(self) -> ReadQuestion:
        lexicon, options = self.read_story.lexicon, self.asked.candidates if self.q_type == "CO" else ()
        try:
            read = read_question(self.question, self.q_type, options, lexicon)
            _ = read.query  # so that a refusal names the question
            return read
        except InputError as error:
            raise InputError(f"{self.asked.place}: {error}") from None

    def judged(self, conventions: Conventions, query: Query, second_scene: bool = False) -> Reasoning:
        conventions = applying_to(self.q_type, conventions)
        world = self.read_story.world(conventions, second_scene)
        return verdict_of(query, self.q_type, self.labels, world, conventions), query, world

    def _rivals(self, conventions: Conventions, within: float) -> Iterator[tuple[Reasoning, float]]:
        """Other readings of the question or of the story, each with how far it is behind."""
        scenes = self.read_story.scenes
        for query, behind in self.read_question.rivals(within):
            yield self.judged(conventions, query), behind
        if scenes[0].margin < within and scenes[1] is not scenes[0]:
            yield self.judged(conventions, self.read_question.query, second_scene=True), scenes[0].margin

    def reasoned(self, conventions: Conventions) -> Reasoning:
        """The preferred readings, unless only a close rival finds what the question speaks of."""
        best = self.judged(conventions, self.read_question.query)
        if not (lack := _lack(best[0])):
            return best
        costs = [(_lack(rival[0]) + behind, rival) for rival, behind in self._rivals(conventions, lack)]
        return min([(lack, best), *costs], key=lambda pair: pair[0])[1]

    @cached_property
    def rival(self) -> tuple[Verdict, float]:
        """The verdict of the nearest reading that gives another answer, and how far that is behind."""
        own = self.verdict
        others = [(rival[0], behind) for rival, behind in self._rivals(self.conventions, WIDEST_MARGIN)]
        differing = [pair for pair in others if pair[0].chosen != own.chosen and _lack(pair[0]) <= _lack(own)]
        return min(differing, key=lambda pair: pair[1], default=(own, WIDEST_MARGIN))

    @cached_property
    def reasoning(self) -> Reasoning:
        return self.reasoned(self.conventions)

    @cached_property
    def conventions(self) -> Conventions:
        is_open = self.q_type == "YN" and self.setup.no_dk and not self.reasoned(self.setup.conventions)[0].support[0]
        return self.setup.conventions | _CLOSED_WORLD if is_open else self.setup.conventions

    @property
    def verdict(self) -> Verdict:
        return self.reasoning[0]

    @property
    def query(self) -> Query:
        return self.reasoning[1]

    @property
    def world(self) -> World:
        return self.reasoning[2]

    def wants(self, name: str) -> bool:
        return self.setup.wanted is None or name in self.setup.wanted

    @property
    def blocks(self) -> list[Entity]:
        return self.world.scene.blocks

    @property
    def objects(self) -> list[Entity]:
        return self.world.scene.objects

    @property
    def first(self) -> list[Entity]:
        """What the question's subject means: for FR the first thing, for CO the first option."""
        return [self.world.scene.entities[index] for index in bits(self.verdict.first)]

    @property
    def second(self) -> list[Entity]:
        """FR's second thing, or CO's second option."""
        return [self.world.scene.entities[index] for index in bits(self.verdict.second)]

    def holds(self, subject: Entity, relation: str, anchor: Entity) -> bool:
        """Whether it follows that `subject` is left, right, above, below, near, far or touching `anchor`."""
        return bool(self.world.holds[relation][anchor.index] >> subject.index & 1)

    def contents(self, block: Entity) -> list[Entity]:
        return [entity for entity in self.objects if entity.block == block.index]
