"""How each stage is fitted."""

from vsqa_ml.mrc.objectives import Objective, OneRow, OneSpan
from vsqa_ml.mrc.stages import Settings

_TREES = {"feature_fraction": 0.3, "lambda_l2": 10}
_NEIGHBOURS = ("previous", "word", "next")
_SHAPES = [f"{word}_shape_kind" for word in _NEIGHBOURS]
_HITS = [f"{word}_hit_kind" for word in _NEIGHBOURS]
_WORD_CROSSES = [
    *((shape,) for shape in _SHAPES),
    *((asked, shape) for asked in ("answer_kind", "length_kind", "gap_kind") for shape in _SHAPES),
    *zip(_HITS, _SHAPES, strict=True),
    *((f"{word}_form",) for word in _NEIGHBOURS),
    *(("length_kind", f"{word}_form") for word in _NEIGHBOURS),
    ("first_syllable_form",),
    ("answer_kind", "word_form"),
    ("word_hit_kind", "word_form"),
    ("previous_shape_kind", "word_shape_kind"),
    ("word_shape_kind", "next_shape_kind"),
    ("second_previous_class", "previous_shape_kind"),
    ("next_shape_kind", "second_next_class"),
    ("gap_kind", *_HITS),
    ("length_kind", *_HITS),
    ("word_shape_kind", "word_hit_kind", "previous_hit_kind"),
    ("word_shape_kind", "word_hit_kind", "next_hit_kind"),
    ("answer_kind",),
    ("question_kind",),
    ("answer_kind", "phrase_kind"),
    ("answer_kind", "clause_opener_class"),
    ("gap_kind", "clause_opener_tag"),
    ("before_gap_class", "word_shape_kind"),
    ("before_gap_class", "previous_shape_kind"),
    ("after_gap_tag", "next_shape_kind"),
]
_WORD_CONTEXTS = [*(("gap_kind", value) for value in range(4)), *(("length_kind", value) for value in range(3))]

SETTINGS = {
    "sentence": Settings(OneRow, 200, {**_TREES, "learning_rate": 0.08, "num_leaves": 6, "extra_trees": True}, 2),
    "word": Settings(
        OneSpan, 120, {**_TREES, "learning_rate": 0.15, "num_leaves": 12}, 12, _WORD_CROSSES, _WORD_CONTEXTS
    ),
    "doubt": Settings(
        Objective, 300, {**_TREES, "learning_rate": 0.03, "num_leaves": 10, "extra_trees": True}, 8, [("answer_kind",)]
    ),
}
