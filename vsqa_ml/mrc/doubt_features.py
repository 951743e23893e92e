"""One row per question: does the passage fail to say what the question takes for granted?"""

from itertools import pairwise

import numpy as np

from vsqa_ml.mrc.matching import FAR, Features, Match, shifted
from vsqa_ml.mrc.passages import Passage, phrase
from vsqa_ml.mrc.sentence_features import presence
from vsqa_ml.mrc.vocabulary import OPPOSITES

_TELLING_CLASSES = ("passive", "tense", "plural", "of", "when", "about", "at", "with", "negation")
_DISTANT = 12  # words from the answer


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
        **_misses(match, counted & (found < 0.6), found, in_passage.max(axis=0) > 0),
        **_syllable_overlap(match, passage, sentence),
        **_arrangement(match, sentence, first, last),
        "passage_sentences": len(passage.sentences),
    }


def _misses(match: Match, missed: np.ndarray, found: np.ndarray, in_passage: np.ndarray) -> Features:
    """A paraphrase misses runs of words; a question that was altered to have no answer often misses just one."""
    query, asked = match.query, match.query.question.words
    hit = (query.weights > 0) & ~missed
    lone, partial = missed & shifted(hit, 1) & shifted(hit, -1), (found > 0) & (found < 1)
    content_misses, head = (missed & (asked.classes == 0)).sum(), query.question.head
    missed_forms = {asked.forms[column] for column in np.flatnonzero(missed)}
    return {
        "hits": hit.sum(),
        "misses": missed.sum(),
        "runs_of_misses": (missed & ~shifted(missed, -1)).sum(),
        "lone_misses": lone.sum(),
        "lone_miss_weight": lone @ query.weights,
        "lone_misses_in_passage": (lone & in_passage).sum(),
        "no_content_missed": content_misses == 0,
        "one_content_word_missed": content_misses == 1,
        "partial_matches": partial.sum(),
        "partial_names": (partial & asked.names).sum(),
        **{f"{name}_missed": (missed & asked.classed(name)).any() for name in _TELLING_CLASSES},
        "superlative_missed": "nhất" in missed_forms,
        "first_missed": "đầu tiên" in missed_forms,
        "question_names": asked.names.sum(),
        "question_numbers": asked.numbers.sum(),
        "name_missed": (missed & asked.names).any(),
        "name_unknown": (missed & asked.names & ~in_passage).any(),
        "number_missed": (missed & asked.numbers).any(),
        "head_missed": head is not None and missed[head],
        "opening_missed": missed[:2].any(),
        "ending_missed": missed[-3:].any(),
    }


def _syllable_overlap(match: Match, passage: Passage, sentence: slice) -> Features:
    forms = match.query.question.words.forms
    syllables = " ".join(forms[column] for column in np.flatnonzero(match.query.weights)).split()
    pairs = [" ".join(pair) for pair in pairwise(syllables)]
    texts = phrase(match.words.forms[sentence]), "".join(passage.lowered)
    (here, anywhere), (paired_here, paired_anywhere) = (
        np.array([[f" {term} " in text for term in terms] for text in texts], bool) for terms in (syllables, pairs)
    )
    return {
        "syllables_in_sentence": here.sum() / max(len(syllables), 1),
        "syllables_in_passage": anywhere.sum() / max(len(syllables), 1),
        "pairs_in_sentence": paired_here.sum() / max(len(syllables), 1),
        "pairs_in_other_sentences": (paired_anywhere & ~paired_here).sum(),
        "pairs_parted": (here[:-1] & here[1:] & ~paired_here).sum(),
    }


def _arrangement(match: Match, sentence: slice, first: int, last: int) -> Features:
    """The question's words may all be there, and yet belong to another part of the sentence than the answer."""
    words, query, asked = match.words, match.query, match.query.question.words
    rows, hit = np.arange(len(words))[sentence], match.matched[sentence] >= 0.6
    spare = ~hit & (words.sizes[sentence] > 0) & ((rows < first) | (rows > last))
    beside = spare & (shifted(hit, 1) | shifted(hit, -1))
    behind, ahead = match.behind[first] < FAR, match.ahead[last] < FAR
    distances = np.minimum(match.behind[first], match.ahead[last])
    distant = (distances > _DISTANT) & (distances < FAR)
    return {
        "words_between_hits": (spare & shifted(hit, 1) & shifted(hit, -1)).sum(),
        "names_beside_hits": (beside & words.names[sentence]).sum(),
        "numbers_beside_hits": (beside & words.numbers[sentence]).sum(),
        "spare_names": (spare & words.names[sentence]).sum(),
        "spread_of_hits": np.ptp(rows[hit]) / hit.sum() if hit.any() else 0,
        "share_of_sentence_hit": hit.mean(),
        "sentence_length": len(rows),
        "lead_after_answer": (ahead & ~behind) @ query.parts["lead"],
        "tail_before_answer": (behind & ~ahead) @ query.parts["tail"],
        "share_distant": distant @ query.shares,
        "names_distant": (distant & (asked.names | asked.numbers)).sum(),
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
