"""One row per word: what it and its neighbours are, and how near the words of the question stand."""

import numpy as np

from vsqa_ml.mrc.matching import Features, Match, shifted

NEAR, WIDE = 0.6, 0.93  # how much of a match's worth is left one word further away
_OUTSIDE = 63  # the class or tag beyond the sentence's edge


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
        for reach, decay in (("near", NEAR), ("wide", WIDE)):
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
