"""One row per question: does the passage fail to say what the question takes for granted?"""

import numpy as np

from vsqa_ml.mrc.matching import Features, Match, shifted
from vsqa_ml.mrc.passages import Passage, phrase
from vsqa_ml.mrc.sentence_features import presence
from vsqa_ml.mrc.vocabulary import OPPOSITES


def doubt_features(match: Match, passage: Passage, first: int, last: int) -> Features:
    """`first` and `last` are the words of the best answer."""
    words, asked = match.words, match.query.question.words
    number = words.sentences[first]
    sentence, counted = words.sentence(number), match.query.weights > 0
    found = match.by_sentence[number]
    in_passage = presence(asked.forms, passage)
    place = passage.sentence_of(words.starts[first], words.ends[last])
    absent = counted & (found < 0.6) & (in_passage[place] == 0)
    lacking = {
        "sentence": absent,
        "context": absent & (in_passage[max(0, place - 1)] == 0),
        "passage": absent & ~in_passage.any(axis=0),
    }
    groups = {
        "words": counted, "names": asked.names, "numbers": asked.numbers, "verbs": asked.tagged("V"),
        "nouns": asked.tagged("N"), "adjectives": asked.tagged("A"),
    }  # fmt: skip
    features: Features = dict(match.query.features)
    for scope, missing in lacking.items():
        features |= {
            f"{name}_not_in_{scope}": (missing & group) @ match.query.weights for name, group in groups.items()
        }
        features[f"share_not_in_{scope}"] = missing @ match.query.shares
        features[f"rarest_not_in_{scope}"] = (missing * match.query.weights).max()
    elsewhere = absent & ~lacking["passage"]
    unasked = match.matched[sentence] < 0.6
    negated = asked.classed("negation").sum(), words.classed("negation")[sentence].sum()
    distances = np.minimum(match.behind[first], match.ahead[last])
    swaps = _swaps(match, sentence, absent)
    return features | {
        **{f"{name}_overlap": found @ part for name, part in match.query.parts.items()},
        "phrase_overlap": match.runs[sentence].any(axis=0) @ match.query.shares,
        "overlap_around_answer": 0.9**distances @ match.query.shares,
        "lead_end_before_answer": 0.7 ** match.behind[first] @ match.query.parts["lead_end"],
        "tail_start_after_answer": 0.7 ** match.ahead[last] @ match.query.parts["tail_start"],
        "share_in_other_sentences": elsewhere @ match.query.shares,
        "names_in_other_sentences": (elsewhere & asked.names).sum(),
        "question_negations": negated[0],
        "negation_added": negated[0] > 0 and negated[1] == 0,
        "negation_dropped": negated[0] == 0 and _negates_match(match, sentence),
        "name_swapped": (absent & asked.names).any() and (unasked & words.names[sentence]).any(),
        "number_swapped": (absent & asked.numbers).any() and (unasked & words.numbers[sentence]).any(),
        "words_swapped": swaps @ match.query.weights,
        "names_swapped_in_place": (swaps & (asked.names | asked.numbers)).sum(),
        "opposites": _opposites(asked.forms, words.forms[sentence]),
        "order_kept": _order_kept(match.hits[sentence]),
        "answer_words": last - first + 1,
        "answer_fits": match.fitting[first : last + 1].any(),
        "answer_in_question": match.matched[first : last + 1].mean(),
    }


def _negates_match(match: Match, sentence: slice) -> bool:
    """The sentence has "không đồng ý" where the question has "đồng ý"."""
    hit = match.matched[sentence] > 0.6
    return bool((match.words.classed("negation")[sentence] & (shifted(hit, 1) | shifted(hit, 2))).any())


def _swaps(match: Match, sentence: slice, absent: np.ndarray) -> np.ndarray:
    """Question words whose place, beside a shared phrase, the sentence gives to another word of the same tag."""
    runs, hits = match.runs[sentence], match.hits[sentence]
    beside = np.zeros_like(hits)
    beside[1:, 1:] |= runs[:-1, :-1]
    beside[:-1, :-1] |= runs[1:, 1:]
    beside[1:-1, 1:-1] |= hits[:-2, :-2] & hits[2:, 2:]
    alike = match.words.tags[sentence, None] == match.query.question.words.tags
    return absent & (beside & alike).any(axis=0)


def _opposites(question: tuple[str, ...], sentence: tuple[str, ...]) -> int:
    asked, stated = phrase(question), phrase(sentence)
    return sum(
        f" {one} " in asked and f" {one} " not in stated and f" {other} " in stated and f" {other} " not in asked
        for pair in OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _order_kept(hits: np.ndarray) -> float:
    """The share of pairs of shared words that keep their order: swapping subject and object lowers it."""
    places = hits.argmax(axis=0)[hits.any(axis=0)]
    pairs = len(places) * (len(places) - 1) / 2
    return np.triu(places[:, None] < places).sum() / pairs if pairs else 1.0
