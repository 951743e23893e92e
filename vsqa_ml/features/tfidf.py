"""TF-IDF over pyvi words and word pairs. No stop list: "trên", "gần" and "không" are the words that matter."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import sqrt

from vsqa_ml.features.case import Case, Features
from vsqa_ml.features.lexical import sentence_words
from vsqa_ml.text.segment import words

CATALOGUE = {
    "term *": "the weight of one word or word pair in the question",
    "story_similarity": "cosine between the question and its story",
    "sentence_similarity": "cosine between the question and the story's closest sentence",
}
_TERMS = 300
_SAMPLE = 3000


def _terms(segmented: list[str]) -> list[str]:
    return segmented + [f"{first} {second}" for first, second in pairwise(segmented)]


def fit_idf(questions: Sequence[str]) -> dict[str, float]:
    """The commonest terms of an even sample, with their weights as plain numbers that any version can load."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    sample = [_terms(words(question)) for question in questions[:: len(questions) // _SAMPLE + 1]]
    # Ranked here because the vectoriser's own `max_features` breaks ties differently from version to version.
    counts = Counter(term for terms in sample for term in set(terms))
    common = [term for term in sorted(counts, key=lambda term: (-counts[term], term))[:_TERMS] if counts[term] > 1]
    if not common:
        return {}
    weights = TfidfVectorizer(analyzer=list, vocabulary=common).fit(sample).idf_
    return {term: round(float(weight), 6) for term, weight in zip(common, weights, strict=True)}


def _vector(segmented: list[str], idf: Mapping[str, float]) -> dict[str, float]:
    weights = {term: count * idf[term] for term, count in Counter(_terms(segmented)).items() if term in idf}
    length = sqrt(sum(weight * weight for weight in weights.values()))
    return {term: weight / length for term, weight in weights.items()}


def _story_vectors(case: Case) -> list[dict[str, float]]:
    segmented = case.read_story.once(sentence_words, case)
    whole = [word for sentence in segmented for word in sentence]
    return [_vector(text, case.setup.idf) for text in (whole, *segmented)]


def tfidf(case: Case) -> Features:
    asked = _vector(words(case.question, case.setup.respelt), case.setup.idf)
    features = {f"term {term}": weight for term, weight in asked.items()}
    if case.wants("tfidf.story_similarity") or case.wants("tfidf.sentence_similarity"):
        vectors = case.read_story.once(_story_vectors, case)
        cosines = [sum(weight * text[term] for term, weight in asked.items() if term in text) for text in vectors]
        features |= {"story_similarity": cosines[0], "sentence_similarity": max(cosines[1:], default=0)}
    return features
