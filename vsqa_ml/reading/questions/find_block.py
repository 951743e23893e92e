"""FB: what a block must have, or be."""

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases import nouns
from vsqa_ml.reading.phrases.nouns import Noun
from vsqa_ml.reading.query import Condition, Description, Query
from vsqa_ml.reading.questions.descriptions import describe
from vsqa_ml.reading.questions.spans import BREAKS
from vsqa_ml.reading.scene import Doubts
from vsqa_ml.reading.words.tokens import END, trimmed

_HAVE = Token("have", "contains")


def read_find_block(tokens: list[Token], doubts: Doubts) -> Query:
    """ "Khối nào không có X?", "X nằm trong khối nào?", "Ở khối nào mọi hình đều chạm cạnh?"."""
    kinds = [token.kind for token in tokens] + [END.kind]
    blocks = [at for at, kind in enumerate(kinds) if kind == "block" and kinds[at + 1] != "name"]
    asked = [at for at in blocks if kinds[at + 1] == "which"]
    if not blocks:
        said = tokens[2:] if kinds[1:3] in (["which", "have"], ["which", "not"]) else tokens  # "Cái nào có ...?"
        said = trimmed(said, ("where", "at", "which", *BREAKS, "is", "classifier"))
    else:
        at = (asked or blocks)[0]
        before, said = tokens[:at], tokens[at + 1 + bool(asked) :]
        before = trimmed(before, ("quantifier", "classifier", "at", "inside", "is", "of", "side", *BREAKS), left=False)
        if not said and blocks[0] < at and not any(kind in ("thing", "shape") for kind in kinds[: blocks[0]]):
            said = tokens[blocks[0] + 1 : len(before)]  # "Khối có X là khối nào?"
        elif any(token.kind in ("thing", "shape") for token in before):
            denied = before[-1].kind == "not" or (before[-1].kind == "have" and before[-2].kind == "not")
            before = trimmed(before, ("not", "have"), left=False)
            said = [Token("not"), _HAVE, *before] if denied else before
    conditions = said_of_block(said, doubts)
    return Query((Description(Noun(0, "hole")),), conditions, read=bool(conditions))


def said_of_block(said: list[Token], doubts: Doubts) -> tuple[Condition, ...]:
    """What is said of a block; a clause about objects is about the block's own."""
    said = trimmed(said, (*BREAKS, "that", "is", "pointer", "block"), right=False)
    while len(said) > 1 and said[0].kind in ("inside", "at") and said[1].kind in ("inside", "pointer", "pronoun"):
        said = trimmed(said[2:], ("pointer", "pronoun", "comma"), right=False)  # "mà trong đó"
    if said and said[0].kind == "empty":
        said = [Token("not"), _HAVE, Token("thing")]
    verb = 0
    while verb < len(said) and said[verb].kind in ("not", "only", "each"):
        verb += 1
    if verb < len(said) and said[verb].kind in nouns.STARTS:
        said = [*said[:verb], _HAVE, *said[verb:]]
    found = describe([Token("block"), Token("pointer"), *said], doubts)
    return found[0].conditions if found else ()
