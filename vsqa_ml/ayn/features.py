"""Items as triples of options: one triple for each way of reading an item, with named measures."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vsqa_ml.ayn.cues import distinctive, option_cues, stem
from vsqa_ml.ayn.items import OPTIONS, Item
from vsqa_ml.ayn.option_scores import OptionScores
from vsqa_ml.ayn.splitting import Split, split_item
from vsqa_ml.ayn.tokens import tokenise
from vsqa_ml.ayn.words import unmarked
from vsqa_ml.errors import VsqaWarning

SCORE = "score:"
VISION = "vision:similarity"
CONTRAST = "contrast:"
_BLANK = Split(((),) * OPTIONS)


@dataclass(frozen=True)
class Triple:
    """`item` is a position in the task. `texts` and `measures` have one entry for each option."""

    item: int
    weight: float
    texts: tuple[str, ...]
    measures: tuple[dict[str, float], ...]


def describe(items: Sequence[Item], scores: OptionScores | None) -> tuple[list[Triple], int]:
    """The triples, and how many items' options were not found. Such an item has a triple only if it has scores."""
    if scores:
        _check_coverage(items, scores)
    triples, unsplit = [], []
    for position, item in enumerate(items):
        own_scores = scores.by_id.get(item.id) if scores else None
        splits = split_item(item)
        if not splits:
            unsplit.append(item)
        for split in splits or ([_BLANK] if own_scores else []):
            measures = option_cues(split.options, split.question)
            for cues, named in zip(measures, own_scores or (), strict=False):
                cues.update({SCORE + name: value for name, value in named.items()})
            for cues, similarity in zip(measures, option_similarities(item, split), strict=False):
                cues[VISION] = similarity
            texts = tuple(" ".join(map(stem, option)) for option in distinctive(split.options))
            triples.append(Triple(position, split.weight, texts, _with_contrasts(measures)))
    fallback = "their option scores or else the commonest position" if scores else "the commonest position"
    warn_of_unsplit(unsplit, len(items), fallback)
    return triples, len(unsplit)


def captions(item: Item, split: Split) -> list[str]:
    """What an image-text model is shown of each option. In lower case, as SigLIP's captions were in training."""
    if not item.speech:
        return [unmarked(statement) for statement in item.statements]
    # A split's words have their Arabic letters folded, which no model was trained on.
    spelling = {token.word: token.written for token in tokenise(item.speech)}
    return [" ".join(spelling[word] for word in option) for option in split.options]


def option_similarities(item: Item, split: Split) -> list[float]:
    """The cosine between the image and each option; none without an image."""
    return [item.similarities[caption] for caption in captions(item, split)] if item.similarities else []


def warn_of_unsplit(unsplit: Sequence[Item], total: int, fallback: str) -> None:
    if unsplit:
        warnings.warn(
            f"{len(unsplit)} of {total} items could not be split into three options, and fall back on "
            f"{fallback} (the first is at {unsplit[0].place})",
            VsqaWarning,
            stacklevel=3,
        )


def matrix(triples: Sequence[Triple], names: Sequence[str]) -> np.ndarray:
    """A row for each option. What was not measured is NaN."""
    rows = [[measures.get(name, np.nan) for name in names] for triple in triples for measures in triple.measures]
    return np.array(rows, dtype=float).reshape(OPTIONS * len(triples), len(names))


def _check_coverage(items: Sequence[Item], scores: OptionScores) -> None:
    scores.check_matches(items)
    lacking = [item for item in items if not all(scores.by_id.get(item.id, [{}]))]
    if lacking:
        warnings.warn(
            f"{scores.path}: {len(lacking)} of {len(items)} items lack scores (the first is at {lacking[0].place})",
            VsqaWarning,
            stacklevel=2,
        )


def _with_contrasts(options: Sequence[dict[str, float]]) -> tuple[dict[str, float], ...]:
    """Add how far each measure lies from its mean over the three options."""
    means = {}
    for name in set().union(*options):
        known = [measures[name] for measures in options if name in measures]
        means[name] = sum(known) / len(known)
    return tuple(
        {**measures, **{CONTRAST + name: value - means[name] for name, value in measures.items()}}
        for measures in options
    )
