"""Short ways for tests to look at what the reader and the rules make of a text."""

from vsqa_ml.data.task import Question, Story
from vsqa_ml.features.case import Case, ReadStory, Setup
from vsqa_ml.reading.lexicon import lexicon_with
from vsqa_ml.reading.question import guess_type
from vsqa_ml.reading.scene import RELATIONS
from vsqa_ml.text.normalise import clean


def case_of(story, question, q_type=None, candidates=(), conventions=(), lexicon=()):
    read = ReadStory(Story(clean(story), ()), lexicon)
    q_type = q_type or guess_type(clean(question), lexicon_with(lexicon))
    if q_type == "FB" and not candidates:
        candidates = sorted(block.name for block in read.scenes[0].blocks)
    return Case(read, Question(q_type, clean(question), tuple(candidates)), Setup(lexicon, frozenset(conventions)))


def by_rule(story, question, **options):
    """The rules' answer; None if the question was not read."""
    case = case_of(story, question, **options)
    return [case.labels[at] for at in sorted(case.verdict.chosen)] if case.verdict.read else None


def objects_of(story):
    """For example {"A": ["small black circle"]}."""
    scene = case_of(story, "?", "YN").world.scene
    return {
        block.name: [str(entity).partition(" no.")[0] for entity in scene.objects if entity.block == block.index]
        for block in scene.blocks
    }


def relations(story, first, second):
    """What follows between the two objects whose traits include these words."""
    world = case_of(story, "?", "YN").world
    subject, anchor = (
        next(entity.index for entity in world.scene.objects if set(words.split()) <= set(str(entity).split()))
        for words in (first, second)
    )
    return {relation for relation in RELATIONS if world.holds[relation][anchor] >> subject & 1}
