"""The few hundred labelled stories on which wording, conventions and styles are searched."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log
from random import Random
from typing import NamedTuple

from vsqa_ml.data.task import Gold, Story

_STORIES = 400
_ODD_STORIES = 100
_COUNTED_STORIES = 1000
_OPENING = 400  # characters


class Labelled(NamedTuple):
    story: Story
    gold: Sequence[Gold]


def labelled(stories: Sequence[Story], gold: Sequence[Gold]) -> list[Labelled]:
    answers = iter(gold)
    return [Labelled(story, [next(answers) for _ in story.questions]) for story in stories]


def sample_of(examples: Sequence[Labelled], seed: int) -> list[Labelled]:
    """Random stories, and the most oddly worded: a few dozen by another writer must not be lost among thousands."""
    joined: dict[str, Labelled] = {}  # shuffled rows give a story in many pieces
    for story, gold in examples:
        if known := joined.get(story.text):
            story, gold = replace(story, questions=known.story.questions + story.questions), [*known.gold, *gold]
        if story.questions:
            joined[story.text] = Labelled(story, gold)
    texts = sorted(joined)
    Random(seed).shuffle(texts)
    if len(texts) > _STORIES:
        counts = Counter(pair for text in texts[:_COUNTED_STORIES] for pair in _pairs(text))
        usualness = {pair: log(count) for pair, count in counts.items()}

        def how_usual(text: str) -> float:
            pairs = _pairs(text)
            return sum(usualness.get(pair, 0.0) for pair in pairs) / max(len(pairs), 1)

        drawn = _STORIES - _ODD_STORIES
        texts = texts[:drawn] + sorted(texts[drawn:], key=how_usual)[:_ODD_STORIES]
        Random(seed).shuffle(texts)
    return [joined[text] for text in texts]


def _pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(text[:_OPENING].split()))
