"""One row per word (does the answer begin or end here?) and one per candidate span (is it the answer?)."""

from dataclasses import dataclass

import numpy as np

from vsqa_ml.mrc.matching import Features, Match, shifted

_NEAR, _WIDE = 0.6, 0.93  # how much of a match's worth is left one word further away
_OUTSIDE = 63  # the class or tag beyond the sentence's edge
# What the span ranker is told of its first and last words.
_OPENING = ("word_class", "word_tag", "previous_class", "previous_tag", "previous_matched", "word_matched",
            "lead_end_near_behind", "question_near_behind", "lead_wide_behind", "tail_wide_behind",
            "focus_here", "focus_near_behind", "words_behind")  # fmt: skip
_CLOSING = ("word_class", "word_tag", "next_class", "next_tag", "next_matched", "word_matched",
            "tail_start_near_ahead", "question_near_ahead", "lead_wide_ahead", "tail_wide_ahead",
            "words_ahead")  # fmt: skip


@dataclass(frozen=True, slots=True)
class Spans:
    """Candidate answers, by the indices of their first and last words, with what the earlier stages made of them."""

    firsts: np.ndarray
    lasts: np.ndarray
    sentence_scores: np.ndarray  # log probabilities, as are the next two
    first_scores: np.ndarray
    last_scores: np.ndarray

    @property
    def priors(self) -> np.ndarray:
        return self.sentence_scores + self.first_scores + self.last_scores


def word_features(match: Match) -> Features:
    words = match.words
    rows = np.arange(len(words))
    firsts, ends = words.bounds[words.sentences], words.bounds[words.sentences + 1]

    # The row of each word's neighbour, or -1 where that is beyond the sentence.
    beside = {by: np.where((rows + by >= firsts) & (rows + by < ends), rows + by, -1) for by in (-2, -1, 1, 2)}

    def since(marks: np.ndarray) -> np.ndarray:
        return rows - np.maximum(shifted(np.maximum.accumulate(np.where(marks, rows, -1)), -1, -1), firsts - 1)

    def until(marks: np.ndarray) -> np.ndarray:
        following = np.minimum.accumulate(np.where(marks, rows, len(rows))[::-1])[::-1]
        return np.minimum(shifted(following, 1, len(rows)), ends) - rows

    features: Features = {**match.query.features, "words_behind": rows - firsts, "words_ahead": ends - 1 - rows}
    anchors = match.matched * match.rarity
    own = {
        "class": words.classes, "tag": words.tags, "name": words.names, "number": words.numbers,
        "matched": match.matched, "anchor": anchors, "in_phrase": match.runs.any(axis=1), "fitting": match.fitting,
        "rarity": match.rarity,
    }  # fmt: skip
    for name, values in own.items():
        padded = np.concatenate([values, [_OUTSIDE if name in ("class", "tag") else 0]])
        features |= {f"word_{name}": values, f"previous_{name}": padded[beside[-1]], f"next_{name}": padded[beside[1]]}
        if name in ("class", "anchor"):
            features |= {f"second_previous_{name}": padded[beside[-2]], f"second_next_{name}": padded[beside[2]]}
    parts = np.column_stack(list(match.query.parts.values()))
    for side, distances in (("behind", match.behind), ("ahead", match.ahead)):
        for reach, decay in (("near", _NEAR), ("wide", _WIDE)):
            overlaps = np.exp((distances - 1) * np.log(decay)).round(6) @ parts
            features |= {f"{part}_{reach}_{side}": overlaps[:, column] for column, part in enumerate(match.query.parts)}
    pauses = words.classed("comma", "stop", "colon", "opening", "closing")
    marks = {"pause": pauses, "anchor": anchors > 0.25, "fitting": match.fitting, "verb": words.tagged("V")}
    for name, marked in marks.items():
        features[f"since_{name}"], features[f"until_{name}"] = since(marked), until(marked)
    clauses = np.cumsum(pauses | (rows == firsts))
    depth = np.cumsum(words.classed("opening").astype(int) - words.classed("closing"))
    return features | {
        "focus_here": match.likeness @ match.query.parts["focus"],
        "clause_overlap": np.bincount(clauses, match.hits @ match.query.shares)[clauses],
        "clause_fitting": np.bincount(clauses, match.fitting)[clauses],
        "in_brackets": depth - shifted(depth, -1)[firsts],
        "sentence_overlap": (match.by_sentence @ match.query.shares)[words.sentences],
        **_gap_neighbours(match),
    }


def _gap_neighbours(match: Match) -> Features:
    """How far away the very words are that stand on either side of the question's gap."""
    gap = match.query.question.gap
    return {
        "since_word_before_gap": match.behind[:, gap.start - 1] if gap.start > 0 else -1,
        "since_second_word_before_gap": match.behind[:, gap.start - 2] if gap.start > 1 else -1,
        "until_word_after_gap": match.ahead[:, gap.stop] if gap.stop < match.ahead.shape[1] else -1,
    }


def span_features(match: Match, by_word: Features, spans: Spans) -> Features:
    words, firsts, lasts = match.words, spans.firsts, spans.lasts
    rows = np.arange(len(words))
    membership = ((firsts[:, None] <= rows) & (rows <= lasts[:, None])).astype(float)

    def inside(values: np.ndarray) -> np.ndarray:
        return membership @ values

    length = lasts - firsts + 1
    behind, ahead = match.behind[firsts] - 1, match.ahead[lasts] - 1
    outside = np.minimum(behind, ahead)
    covered = inside(match.hits) > 0
    sentence = match.by_sentence[words.sentences[firsts]] @ match.query.shares
    return {
        **match.query.features,
        **{f"first_{name}": np.asarray(by_word[name])[firsts] for name in _OPENING},
        **{f"last_{name}": np.asarray(by_word[name])[lasts] for name in _CLOSING},
        "sentence_score": spans.sentence_scores,
        "first_score": spans.first_scores,
        "last_score": spans.last_scores,
        "prior_from_best": spans.priors - spans.priors.max(),
        "span_words": length,
        "span_syllables": inside(words.sizes),
        "share_of_sentence": length / np.diff(words.bounds)[words.sentences[firsts]],
        "matched_share": inside(match.matched) / length,
        "new_weight": inside(match.rarity * (1 - match.matched)),
        "overlap_inside": covered @ match.query.shares,
        "overlap_only_inside": (covered & (outside > 100)) @ match.query.shares,
        "focus_inside": covered @ match.query.parts["focus"],
        "overlap_near_outside": (_NEAR**outside).round(6) @ match.query.shares,
        "overlap_wide_outside": (wide := (_WIDE**outside).round(6) @ match.query.shares),
        "overlap_outside_of_sentence": wide / (sentence + 0.01),
        "name_share": inside(words.names) / length,
        "numbers": inside(words.numbers),
        "dates": inside(words.dates),
        "fitting_words": (fitting := inside(match.fitting)),
        "fitting_share": fitting / length,
        "verbs": inside(words.tagged("V")),
        "prepositions": inside(words.tagged("E")),
        "commas": inside(words.classed("comma")),
        "conjunctions": inside(words.classed("and")),
        "clause_breaks": inside(words.classed("but", "result", "clause", "stop", "colon")),
        "brackets": inside(words.classed("opening")),
        "unclosed_brackets": np.abs(inside(words.classed("opening")) - inside(words.classed("closing"))),
        "unclosed_quotes": inside(words.classed("quote")) % 2,
    }
