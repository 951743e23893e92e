"""A question becomes a Query. Each type is cut into its parts here; the parts are read like a story's phrases."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vsqa_ml.reading import nouns, places
from vsqa_ml.reading.descriptions import HOLE, describe, predicate, with_antecedent
from vsqa_ml.reading.lexicon import Lexicon, Token
from vsqa_ml.reading.nouns import Noun, read_nouns
from vsqa_ml.reading.options import split_options
from vsqa_ml.reading.places import Place
from vsqa_ml.reading.query import Condition, Description, Query
from vsqa_ml.reading.scene import Doubts
from vsqa_ml.reading.tokens import END, first_of, tokenise, trimmed

_BREAKS = ("comma", "colon", "stop", "topic")
_ASKING = ("which", "where", "relation_word", "position_word")
_SAYS_NOTHING = ("picture", "inside", "at", "pointer", "have")
_HAVE = Token("have", "contains")
_PADDING = [END] * 6


class ReadQuestion(NamedTuple):
    tokens: tuple[Token, ...]
    unknown_words: tuple[str, ...]
    query: Query
    second: Query  # the other reading; the same object where there is none


@lru_cache(maxsize=5_000)
def read_question(text: str, q_type: str, candidates: tuple[str, ...], lexicon: Lexicon) -> ReadQuestion:
    tokens, unknown = tokenise(text, lexicon)
    options = [tokenise(option, lexicon)[0] for option in candidates] if q_type == "CO" else []
    doubts = Doubts()
    query = _read(tokens, q_type, options, doubts)
    second = _read(tokens, q_type, options, Doubts(second=True)) if doubts.met else query
    return ReadQuestion(tuple(tokens), unknown, query, second if second.read and second != query else query)


def guess_type(text: str, lexicon: Lexicon) -> str:
    """The type of a question that comes without one."""
    tokens = trimmed(tokenise(text, lexicon)[0], _BREAKS)
    kinds = [token.kind for token in tokens]
    if kinds and (kinds[-1] == "not" or kinds[0] == "ask") and "where" not in kinds:
        return "YN"
    if split_options(tokens, [])[1]:
        return "CO"
    if any(pair == ("block", "which") for pair in zip(kinds, kinds[1:], strict=False)):
        return "FB"
    return "FR" if {"where", "relation_word", "position_word", "compared"} & set(kinds) else "YN"


def _read(tokens: list[Token], q_type: str, options: list[list[Token]], doubts: Doubts) -> Query:
    tokens = trimmed(tokens, _BREAKS)
    if any(token.kind == "arrangement" for token in tokens):
        tokens = _towers_as_blocks(tokens)
    if q_type == "FB":
        return _find_block(tokens, doubts)
    within, tokens = _leading_block(trimmed(tokens, ("ask",)) if q_type == "YN" else tokens, doubts)
    if q_type == "YN":
        query = _yes_no(tokens, doubts)
    else:
        query = _find_relation(tokens, doubts) if q_type == "FR" else _choose_object(tokens, options, doubts)
    if within and q_type == "YN" and any(token.kind == "name" for token in tokens):  # it reaches into other blocks
        inside = Condition(Place("inside"), (within,))
        return query._replace(
            subjects=tuple(each._replace(conditions=(inside, *each.conditions)) for each in query.subjects)
        )
    return query._replace(within=within) if within else query


def _leading_block(tokens: list[Token], doubts: Doubts) -> tuple[Description | None, list[Token]]:
    """ "Trong khối A, ...", "Ở B có ...", "Trong bức tranh, ..."."""
    start = len(tokens) - len(trimmed(tokens, ("at", "side", "inside"), right=False))
    if "picture" in (token.kind for token in tokens[start : start + 2]) and tokens[start].kind in (
        "quantifier",
        "picture",
    ):
        return None, trimmed(tokens[first_of(tokens, ("picture",)) + 1 :], (*_BREAKS, "pointer"), right=False)
    if start == len(tokens) or tokens[start].kind not in ("block", "name"):
        return None, tokens
    found, end = read_nouns(tokens + _PADDING, start)
    if not found or (not start and (end >= len(tokens) or tokens[end].kind not in ("comma", "colon"))):
        return None, tokens
    within = Description(found[0]) if found[0].name or found[0].ordinal else None
    return within, trimmed(tokens[end:], _BREAKS)


def _noun_end(tokens: list[Token], start: int = 0) -> int:
    """Where a list of plain nouns ends, each perhaps with its block: "hình tròn trong A và hình vuông"."""
    padded, at = tokens + _PADDING, start
    while padded[at].kind in nouns.STARTS:
        at = _after_block(tokens, read_nouns(padded, at)[1])
        if padded[at].kind not in ("and", "comma") or padded[at + 1].kind not in nouns.STARTS:
            break
        at += 1
    return at


def _after_block(tokens: list[Token], at: int) -> int:
    """Skip the "trong khối A" that follows a noun."""
    padded, block = tokens + _PADDING, at
    while padded[block].kind in ("at", "inside", "side", "of"):
        block += 1
    return read_nouns(padded, block)[1] if padded[block].kind in ("block", "name") else at


def _towers_as_blocks(tokens: list[Token]) -> list[Token]:
    """ "tháp B", "chồng ở B" and "tháp nào" stand for the block that holds the tower."""
    found: list[Token] = []
    for at, token in enumerate(tokens):
        opens = at == 0 or tokens[at - 1].kind in ("of", "inside", "have", "ask", "and", "quantifier")
        end = _after_block(tokens, at + 1) if token.kind == "arrangement" and token.value == "stack" and opens else 0
        if end > at + 1 or (end and tokens[end : end + 1] and tokens[end].kind == "which"):
            rest = trimmed(tokens[at + 1 :], ("at", "inside", "side", "of", "block"), right=False)
            return [*found, Token("block"), *_towers_as_blocks(rest)]
        found.append(token)
    return found


def _yes_no(tokens: list[Token], doubts: Doubts) -> Query:
    """ "X có ở trên Y không?", "Có phải mọi X đều ...?", "Có X nào ... không?", "X ở trên Y, đúng không?"."""
    tokens = trimmed(trimmed(tokens, (*_BREAKS, "not", "or", "ask", "quantifier", "have"), left=False), ("ask", "is"))
    lead = len(tokens) - len(trimmed(tokens, ("have", "not", "only"), right=False))
    opening = {token.kind for token in tokens[:lead]}
    tokens = tokens[lead:]
    if tokens and tokens[0].kind in places.STARTS:  # "Bên trái X có hình tròn nào không?"
        verb = first_of(tokens, ("have", "is", "ask"))
        subject = trimmed(tokens[verb + 1 :], ("is", "have"))
        return _claim(subject, tokens[:verb], doubts, opening)
    cut = _main_predicate(tokens, "have" in opening, doubts)
    return _claim(tokens[:cut], tokens[cut:], doubts, opening)


def _claim(subject: list[Token], said: list[Token], doubts: Doubts, opening: set[str]) -> Query:
    subjects = describe(subject, doubts)
    said = trimmed([token for token in said if token.kind != "ask"], ("that", "contrast"))
    if said and said[0].kind in nouns.STARTS and said[0].kind != "size":
        said = [Token("is"), *said]  # "X có phải là hình tròn không?"
    conditions = predicate(said, doubts) if not (subjects and subjects[0].noun.is_block) else _of_block(said, doubts)
    if subjects and not subjects[0].noun.is_block:
        conditions = tuple(each._replace(anchors=with_antecedent(each.anchors, subjects)) for each in conditions)
    read = bool(subjects) and (bool(conditions) or all(token.kind in _SAYS_NOTHING for token in said))
    return Query(subjects, conditions, denied="not" in opening, only="only" in opening, read=read)


def _main_predicate(tokens: list[Token], existential: bool, doubts: Doubts) -> int:
    """Where the subject ends: at "có", "đều" or "nào", else straight after the first noun."""
    kinds = [token.kind for token in tokens] + [END.kind]
    verbs = [at for at, kind in enumerate(kinds) if kind in ("have", "ask", "each")]
    for at in verbs:
        if kinds[at] != "have" or kinds[at + 1] in (*places.STARTS, "each", "not", "have", "only", "is"):
            return at - (kinds[at - 1] in ("not", "only"))
    joints = [at for at, kind in enumerate(kinds) if kind in ("that", "contrast") and kinds[at + 1] in places.STARTS]
    if (
        existential
        and joints
        and places.STARTS.intersection(kinds[: joints[-1]])
        and "which" not in kinds[joints[-1] :]
    ):
        return joints[-1]  # "Có X nào ở trên Y mà nằm dưới Z không?"
    if existential and "which" in kinds[:-2]:
        return _after_block(tokens, kinds.index("which") + 1)
    if verbs and not existential:
        at = verbs[0] if kinds[0] in ("block", "name") else verbs[-1]
        if kinds[at + 1] != "attribute" or not places.STARTS.intersection(kinds[at:]):
            return at - (kinds[at - 1] in ("not", "only"))
    end = _noun_end(tokens)
    if "is" in kinds[end:]:
        return kinds.index("is", end)
    later = [at for at in range(end + 1, len(tokens)) if kinds[at] in places.STARTS and kinds[at - 1] in nouns.STARTS]
    verbal = [at for at in later if tokens[at].text.startswith("nằm") and not tokens[end].text.startswith("nằm")]
    if later and bool(verbal and kinds[0] != "number" and not existential) != doubts.other_way():
        return (verbal or later)[-1]  # "X ở trên Y nằm bên trái Z": the verb marks the claim
    return end


def _find_relation(tokens: list[Token], doubts: Doubts) -> Query:
    """ "X ở đâu so với Y?", "So với Y, X nằm thế nào?", "Quan hệ giữa X và Y là gì?"."""
    filler = (*_ASKING, *_BREAKS, "at", "is", "have", "of", "compared", "each_other", "side", "towards", "inside")
    if tokens and tokens[0].kind == "compared":
        cut = first_of(tokens, _BREAKS)
        cut = cut if cut < len(tokens) else _noun_end(tokens, 1)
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


def _find_block(tokens: list[Token], doubts: Doubts) -> Query:
    """ "Khối nào không có X?", "X nằm trong khối nào?", "Ở khối nào mọi hình đều chạm cạnh?"."""
    kinds = [token.kind for token in tokens] + [END.kind]
    blocks = [at for at, kind in enumerate(kinds) if kind == "block" and kinds[at + 1] != "name"]
    asked = [at for at in blocks if kinds[at + 1] == "which"]
    if not blocks:
        said = tokens[2:] if kinds[1:3] in (["which", "have"], ["which", "not"]) else tokens  # "Cái nào có ...?"
        said = trimmed(said, ("where", "at", "which", *_BREAKS, "is", "classifier"))
    else:
        at = (asked or blocks)[0]
        before, said = tokens[:at], tokens[at + 1 + bool(asked) :]
        before = trimmed(before, ("quantifier", "classifier", "at", "inside", "is", "of", "side", *_BREAKS), left=False)
        if not said and blocks[0] < at and not any(kind in ("thing", "shape") for kind in kinds[: blocks[0]]):
            said = tokens[blocks[0] + 1 : len(before)]  # "Khối có X là khối nào?"
        elif any(token.kind in ("thing", "shape") for token in before):
            denied = before[-1].kind == "not" or (before[-1].kind == "have" and before[-2].kind == "not")
            before = trimmed(before, ("not", "have"), left=False)
            said = [Token("not"), _HAVE, *before] if denied else before
    conditions = _of_block(said, doubts)
    return Query((Description(Noun(0, "hole")),), conditions, read=bool(conditions))


def _of_block(said: list[Token], doubts: Doubts) -> tuple[Condition, ...]:
    """What is said of a block; a clause about objects is about the block's own."""
    said = trimmed(said, (*_BREAKS, "that", "is", "pointer", "block"), right=False)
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


def _choose_object(tokens: list[Token], candidates: Sequence[list[Token]], doubts: Doubts) -> Query:
    """ "Vật nào ở trên Z: X hay Y?", "Giữa X và Y, cái nào ...?", "Z ở trên X hay Y?"."""
    claim, written = split_options(tokens, candidates)
    options = tuple(describe(option, doubts) for option in candidates)
    if written and (len(options) < 2 or not all(options) or (written != candidates and doubts.other_way())):
        options = tuple(describe(option, doubts) for option in written)
    within, claim = _leading_block(claim, doubts)
    if claim and claim[0] == HOLE:
        subjects: tuple[Description, ...] = (Description(Noun(0, "hole")),)
        conditions = predicate(claim[1:], doubts)
    else:
        roots = describe(claim, doubts)
        subjects = tuple(root._replace(conditions=root.conditions[:-1]) for root in roots[:1])
        conditions = roots[0].conditions[-1:] if roots else ()
    read = bool(conditions) and len(options) == 2 and all(options)
    return Query(subjects, conditions, options=options, within=within, read=read)
