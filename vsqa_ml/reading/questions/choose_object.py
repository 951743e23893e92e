"""CO: a claim with a hole, and the two options to try in it."""

from collections.abc import Sequence

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.query import Description, Query
from vsqa_ml.reading.questions.descriptions import HOLE, describe, predicate
from vsqa_ml.reading.questions.options import split_options
from vsqa_ml.reading.questions.spans import leading_block
from vsqa_ml.reading.scene import Doubts


def read_choose_object(tokens: list[Token], candidates: Sequence[list[Token]], doubts: Doubts) -> Query:
    """ "Vật nào ở trên Z: X hay Y?", "Giữa X và Y, cái nào ...?", "Z ở trên X hay Y?"."""
    claim, written = split_options(tokens, candidates)
    options = tuple(describe(option, doubts) for option in candidates)
    if written and (len(options) < 2 or not all(options) or (written != candidates and doubts.other_way())):
        options = tuple(describe(option, doubts) for option in written)
    within, claim = leading_block(claim)
    if claim and claim[0] == HOLE:
        subjects: tuple[Description, ...] = (Description(Noun(0, "hole")),)
        conditions = predicate(claim[1:], doubts)
    else:
        roots = describe(claim, doubts)
        subjects = tuple(root._replace(conditions=root.conditions[:-1]) for root in roots[:1])
        conditions = roots[0].conditions[-1:] if roots else ()
    read = bool(conditions) and len(options) == 2 and all(options)
    return Query(subjects, conditions, options=options, within=within, read=read)
