"""Lengths, and how far the question's words overlap with the story's."""

from vsqa_ml.features.case import Case, Features
from vsqa_ml.text.normalise import sentences
from vsqa_ml.text.segment import words

CATALOGUE = {
    "question_words": "pyvi words in the question",
    "story_words": "pyvi words in the story",
    "story_sentences": "sentences in the story",
    "story_overlap": "share of the question's distinct words that the story has",
    "sentence_overlap": "the same share, for the story's closest sentence",
    "option_overlap": "CO, per label: that share for the option (both: the lesser; neither: 1 - the greater)",
}


def sentence_words(case: Case) -> list[list[str]]:
    return [words(sentence, case.setup.respelt) for sentence in sentences(case.story)]


def _vocabularies(case: Case) -> tuple[list[set[str]], set[str], int]:
    segmented = case.read_story.once(sentence_words, case)
    return [set(each) for each in segmented], set().union(*segmented), sum(map(len, segmented))


def lexical(case: Case) -> Features:
    by_sentence, vocabulary, length = case.read_story.once(_vocabularies, case)
    asked = words(case.question, case.setup.respelt)
    distinct = set(asked)
    features: dict[str, float | list[float]] = {
        "question_words": len(asked),
        "story_words": length,
        "story_sentences": len(by_sentence),
        "story_overlap": _share(distinct, [vocabulary]),
        "sentence_overlap": _share(distinct, by_sentence),
    }
    if case.q_type == "CO" and len(case.asked.candidates) == 2:
        shares = [_share(set(words(option, case.setup.respelt)), by_sentence) for option in case.asked.candidates]
        features["option_overlap"] = [*shares, min(shares), 1 - max(shares)]
    return features


def _share(asked: set[str], texts: list[set[str]]) -> float:
    return max((len(asked & text) for text in texts), default=0) / max(len(asked), 1)
