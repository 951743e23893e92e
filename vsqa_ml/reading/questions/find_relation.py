"""FR: two things, to be set against each other."""

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases import nouns
from vsqa_ml.reading.query import Query
from vsqa_ml.reading.questions.descriptions import describe, with_antecedent
from vsqa_ml.reading.questions.spans import BREAKS, noun_end
from vsqa_ml.reading.scene import Doubts
from vsqa_ml.reading.words.tokens import END, first_of, trimmed

_ASKING = ("which", "where", "relation_word", "position_word")


def read_find_relation(tokens: list[Token], doubts: Doubts) -> Query:
    """ "X ở đâu so với Y?", "So với Y, X nằm thế nào?", "Quan hệ giữa X và Y là gì?"."""
    filler = (*_ASKING, *BREAKS, "at", "is", "have", "of", "compared", "each_other", "side", "towards", "inside")
    if tokens and tokens[0].kind == "compared":
        cut = first_of(tokens, BREAKS)
        cut = cut if cut < len(tokens) else noun_end(tokens, 1)
        second, first = tokens[:cut], tokens[cut:]
    else:
        tokens = trimmed(trimmed(tokens, (*filler, "middle"), right=False), filler)
        if "relation_word" in (token.kind for token in tokens[:2]):  # "Có những quan hệ nào giữa ..."
            tokens = trimmed(tokens[1:], (*filler, "middle"), right=False)
        cut = first_of(tokens, ("where", "relation_word"))
        cut = cut if cut < len(tokens) else _between_two(tokens, doubts)
        first, second = tokens[:cut], tokens[cut + 1 :]
    subjects, others = (describe(trimmed(part, (*filler, "and")), doubts) for part in (first, second))
    if len(subjects) == 2 and not others:  # "các vật màu đen và màu xanh"
        subjects, others = subjects[:1], subjects[1:]
    return Query(subjects, others=with_antecedent(others, subjects), read=bool(subjects and others))


def _between_two(tokens: list[Token], doubts: Doubts) -> int:
    """The "so với" or "và" that parts the two things, rather than two anchors of the first."""
    kinds = [token.kind for token in tokens] + [END.kind]
    if "compared" in kinds:
        return len(kinds) - 1 - kinds[::-1].index("compared")
    cuts = [at for at, kind in enumerate(kinds) if kind == "and" and kinds[at + 1] in nouns.STARTS]
    cuts = [at for at in cuts if kinds[at + 1] not in ("attribute", "colour", "size", "ordinal")]
    if len(cuts) > 1 and "middle" in kinds[: cuts[0]]:
        cuts.pop(0)
    cuts.sort(key=lambda at: kinds[at + 1] == "number")
    return cuts[len(cuts) > 1 and doubts.other_way()] if cuts else len(tokens)
