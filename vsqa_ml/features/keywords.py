"""Counts of spatial keywords, with synonyms merged by the lexicon. No sentence is parsed."""

from collections import Counter
from collections.abc import Iterable

from vsqa_ml.features.case import Case, Features
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.scene import RELATIONS, TRAITS

_VALUED = ("direction", "distance", "quantifier")
_PLAIN = ("edge", "corner", "middle", "most", "not", "only", "each", "other", "same", "name", "each_other", *TRAITS)

CATALOGUE = {
    "question_*": "how often the question has a keyword: left, right, above, below, near, far, touching, close; a "
    "quantifier (all, any, plural, exactly, ...); " + ", ".join(_PLAIN),
    "story_*": "how often the story has a word for left, right, above, below, near, far or touching",
    "label_in_story": "FR, per label: how often the story names that relation",
    "label_in_sentence": "FR, per label: the same, in the sentence that shares most traits with the question",
    "traits_in_block": "FB, per block: share of the question's traits that the block's sentences have",
}


def _keywords(tokens: Iterable[Token]) -> Counter[str]:
    return Counter(t.value if t.kind in _VALUED else t.kind for t in tokens if t.kind in _VALUED or t.kind in _PLAIN)


def _traits(tokens: Iterable[Token]) -> set[str]:
    return {token.value for token in tokens if token.kind in TRAITS}


def _story_keywords(case: Case) -> tuple[Counter[str], list[tuple[set[str], Counter[str]]], dict[str, set[str]]]:
    by_sentence, by_block, block = [], dict[str, set[str]](), ""
    total: Counter[str] = Counter()
    for _, sentence in case.read_story.scenes.sentences:
        tokens = sentence.tokens
        block = next((token.value for token in tokens if token.kind == "name"), block)
        by_sentence.append((_traits(tokens), _keywords(tokens)))
        by_block.setdefault(block, set()).update(by_sentence[-1][0])
        total.update(by_sentence[-1][1])
    return total, by_sentence, by_block


def keywords(case: Case) -> Features:
    in_story, by_sentence, by_block = case.read_story.once(_story_keywords, case)
    tokens = case.read_question.tokens
    features: dict[str, float | list[float]] = {f"question_{word}": n for word, n in _keywords(tokens).items()}
    features |= {f"story_{relation}": in_story[relation] for relation in RELATIONS}
    asked = _traits(tokens)
    if case.q_type == "FR":
        closest = max(by_sentence, key=lambda sentence: len(sentence[0] & asked), default=((), in_story))[1]
        features["label_in_story"] = [*(in_story[relation] for relation in RELATIONS), 0]
        features["label_in_sentence"] = [*(closest[relation] for relation in RELATIONS), 0]
    elif case.q_type == "FB":
        owned = [by_block.get(str(label)[-1:].upper(), set()) for label in case.labels]
        features["traits_in_block"] = [len(traits & asked) / max(len(asked), 1) for traits in owned]
    return features
