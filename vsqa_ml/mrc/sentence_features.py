"""One row per sentence: does it hold the answer? Sentences are read as syllables, without pyvi."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from vsqa_ml.mrc.matching import Features, Query, share, shifted
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.vocabulary import NAMED_ANSWERS, NUMBER_WORDS, SHORT_ANSWERS, WORD_CLASSES

_WINDOW = 12  # syllables
_CAUSES = WORD_CLASSES["cause"] | WORD_CLASSES["purpose"] | WORD_CLASSES["result"]
_CUES = {
    "time": re.compile(r" (1\d{3}|20\d\d|(năm|tháng|ngày|niên) \d\S*|thế k[ỷỉ]|tcn) "),
    "cause": re.compile(" (do|vì|bởi|nhờ|nên|khiến|dẫn đến|nguyên nhân) "),
    "purpose": re.compile(" (để|nhằm|mục đích|mục tiêu) "),
    "result": re.compile(" (khiến|dẫn đến|gây|kết quả|làm cho) "),
    "place": re.compile(" (ở|tại) "),
}
_LINK = re.compile(r"( \S+){0,4} (này|đó|đây|ấy|họ|nó|chúng|ông|bà|vậy) ")
_CONCLUSION = re.compile(r"( \S+){0,2} (do đó|do vậy|vì vậy|vì thế|điều này|việc này|nhờ đó|kết quả) ")


def presence(terms: Sequence[str], passage: Passage) -> np.ndarray:
    """A row per sentence and a column per term: 1 where the sentence has the term."""
    padded = [f" {term} " for term in terms]
    return np.array([[term in sentence for term in padded] for sentence in passage.lowered], float)


def sentence_features(query: Query, passage: Passage) -> Features:
    asked = query.question.words
    syllables = [
        part for form, weight in zip(asked.forms, query.weights, strict=True) if weight for part in form.split()
    ]
    pairs = [" ".join(pair) for pair in pairwise(syllables)]
    found, found_syllables, found_pairs = (presence(terms, passage) for terms in (asked.forms, syllables, pairs))
    rarities = query.rarities(syllables)

    def telling(present: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """A term that every sentence has cannot tell them apart, however rare it is elsewhere."""
        return present @ share(weights / np.maximum(present.sum(axis=0), 1))

    lowered = [sentence.split() for sentence in passage.lowered]
    weight_of = dict(zip(syllables, rarities.tolist(), strict=True))
    overlaps = {
        **{f"{name}_overlap": found @ part for name, part in query.parts.items()},
        "syllable_overlap": found_syllables @ share(rarities),
        "pair_overlap": found_pairs @ share(np.ones(len(pairs))),
        "telling_overlap": telling(found, query.weights),
        "telling_syllable_overlap": telling(found_syllables, rarities),
        "telling_pair_overlap": telling(found_pairs, rarities[:-1] + rarities[1:]),
        "tfidf_cosine": np.array([_cosine(query, weight_of, sentence) for sentence in lowered]),
        "densest_overlap": np.array([_densest(weight_of, sentence) for sentence in lowered]),
    }
    overlap = overlaps["syllable_overlap"]
    lag = overlap - overlap.max()
    fitting = np.array([_fitting(query, weight_of, sentence) for sentence in passage.sentences], float)
    refers_back = np.array([not WORD_CLASSES["pronoun"].isdisjoint(sentence[:7]) for sentence in lowered])
    return {
        **query.features,
        **overlaps,
        **{f"{name}_from_best": values - values.max() for name, values in overlaps.items()},
        "overlap_rank": np.argsort(np.argsort(-overlap, kind="stable")),
        "name_overlap": found @ share(query.weights * asked.names),
        "number_overlap": found @ share(query.weights * asked.numbers),
        "previous_overlap_from_best": shifted(lag, -1, -1),
        "next_overlap_from_best": shifted(lag, 1, -1),
        "previous_adds": np.maximum(shifted(found, -1) - found, 0) @ query.shares,
        "next_adds": np.maximum(shifted(found, 1) - found, 0) @ query.shares,
        "refers_back": refers_back,
        "next_refers_back": shifted(refers_back, 1),
        "fitting_syllables": fitting,
        "fitting_share": share(fitting),
        "lacks_fitting": (fitting == 0) & fitting.any(),
        "new_syllables": np.array([sum(syllable not in weight_of for syllable in sentence) for sentence in lowered]),
        "sentence_number": np.arange(len(lowered)),
        "sentences_after": np.arange(len(lowered))[::-1],
        "log_syllables": np.log([len(sentence) for sentence in lowered]),
        "log_new_weight": np.log1p([query.rarities(set(sentence) - weight_of.keys()).sum() for sentence in lowered]),
        "telling_syllables": found_syllables @ (rarities / np.maximum(found_syllables.sum(axis=0), 1)),
        "telling_pairs": (found_pairs / np.maximum(found_pairs.sum(axis=0), 1)).sum(axis=1),
        **_evidence(query, found),
        **_cues(query, passage, overlap),
    }


def _evidence(query: Query, found: np.ndarray) -> Features:
    """Sums rather than shares, so that three rare words in common count for more than one."""
    question, asked = query.question, query.question.words
    columns = np.arange(len(asked))
    spread = np.maximum(found.sum(axis=0), 1)
    weights = np.sqrt(query.weights / spread)
    distances = np.maximum(np.maximum(question.gap.start - columns, columns - question.gap.stop + 1), 0)
    groups = {
        "words": 1, "rare_words": query.weights, "lone_words": spread == 1, "names": asked.names,
        "numbers": asked.numbers, "verbs": asked.tagged("V"), "adjectives": asked.tagged("A"),
        "compounds": (asked.sizes > 1) & ~asked.names, "function_words": asked.classes > 0,
        "near_gap": 0.8**distances, "head": columns == question.head,
    }  # fmt: skip
    unsaid = 1 - found
    earlier = np.maximum.accumulate(found) * unsaid
    return {
        **{f"{name}_found": found @ (weights * group) for name, group in groups.items()},
        "found_earlier": earlier @ weights,
        "names_found_earlier": earlier @ (weights * asked.names),
        "found_just_before": (shifted(found, -1) * unsaid) @ weights,
        "found_just_after": (shifted(found, 1) * unsaid) @ weights,
    }


def _cues(query: Query, passage: Passage, overlap: np.ndarray) -> Features:
    """What marks an answer of the wanted type, and what ties a sentence to the one that the question repeats."""
    wanted, asked = query.question.answer_type, set(" ".join(query.question.words.forms).split())
    new = [[part for part in sentence if part.lower() not in asked] for sentence in passage.sentences]
    cued = np.array([wanted in _CUES and _CUES[wanted].search(text) is not None for text in passage.lowered])
    linked = np.array([_LINK.match(text) is not None for text in passage.lowered])
    concludes = np.array([_CONCLUSION.match(text) is not None for text in passage.lowered])
    has_number = np.array([any(part[0].isdigit() or part in NUMBER_WORDS for part in parts) for parts in new])
    has_name = np.array([any(part[0].isupper() for part in parts[1:]) for parts in new])
    previous, following = shifted(overlap, -1), shifted(overlap, 1)
    explains = wanted not in (*SHORT_ANSWERS, "thing")
    return {
        "cued": cued,
        "cued_time": cued * (wanted == "time"),
        "number_for_amount": has_number * (wanted == "amount"),
        "name_for_name": has_name * (wanted in NAMED_ANSWERS),
        "follows_on": linked * previous,
        "explains_previous": explains * previous,
        "explains_next": (wanted == "cause") * following,
        "leads_to_next": explains * shifted(concludes, 1) * following,
        "overlap_if_explaining": explains * overlap,
    }


def _cosine(query: Query, weight_of: dict[str, float], sentence: Sequence[str]) -> float:
    vector = {term: count * query.idf.get(term, 1.0) for term, count in Counter(sentence).items()}
    product = sum(weight * vector.get(term, 0) for term, weight in weight_of.items())
    return product / (math.hypot(*vector.values()) * math.hypot(*weight_of.values()) or 1)


def _densest(weight_of: dict[str, float], sentence: Sequence[str]) -> float:
    """The share of the question that the best short stretch of the sentence holds."""
    windows = (dict.fromkeys(sentence[at : at + _WINDOW]) for at, term in enumerate(sentence) if term in weight_of)
    best = max((sum(weight_of.get(term, 0) for term in window) for window in windows), default=0)
    return best / (sum(weight_of.values()) or 1)


def _fitting(query: Query, asked: dict[str, float], sentence: Sequence[str]) -> int:
    """How many syllables are new to the question and of the type that it asks for."""
    asks = query.question.asks
    if asks("why", "purpose"):
        return sum(syllable.lower() in _CAUSES for syllable in sentence)
    if asks("when", "amount"):
        return sum(syllable[0].isdigit() and syllable not in asked for syllable in sentence)
    if asks("who", "where", "which", "identity"):
        return sum(syllable[0].isupper() and syllable.lower() not in asked for syllable in sentence[1:])
    return 0
