"""A question becomes a Query. Each type is cut into its parts, and the parts are read like a story's phrases."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from vsqa_ml.reading.lexicon import Lexicon, Token
from vsqa_ml.reading.phrases import places
from vsqa_ml.reading.phrases.places import Place
from vsqa_ml.reading.query import Condition, Query
from vsqa_ml.reading.questions.choose_object import read_choose_object
from vsqa_ml.reading.questions.find_block import read_find_block
from vsqa_ml.reading.questions.find_relation import read_find_relation
from vsqa_ml.reading.questions.options import split_options
from vsqa_ml.reading.questions.spans import BREAKS, after_block, leading_block
from vsqa_ml.reading.questions.yes_no import read_yes_no
from vsqa_ml.reading.scene import Doubts
from vsqa_ml.reading.words.tokeniser import tokenise
from vsqa_ml.reading.words.tokens import trimmed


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
    tokens = trimmed(tokenise(text, lexicon)[0], BREAKS)
    kinds = [token.kind for token in tokens]
    if kinds and (kinds[-1] == "not" or kinds[0] == "ask") and "where" not in kinds:
        return "YN"
    if ("block", "which") in pairwise(kinds):
        return "FB"
    if split_options(tokens, [])[1]:
        return "CO"
    return "FR" if {"where", "relation_word", "position_word", "compared"} & set(kinds) else "YN"


def _read(tokens: list[Token], q_type: str, options: list[list[Token]], doubts: Doubts) -> Query:
    tokens = trimmed(tokens, BREAKS)
    if any(token.kind == "arrangement" for token in tokens):
        tokens = _towers_as_blocks(tokens)
    if q_type == "YN" and _is_open(tokens):
        return Query()
    if q_type == "FB":
        return read_find_block(tokens, doubts)
    within, tokens = leading_block(trimmed(tokens, ("ask",)) if q_type == "YN" else tokens)
    if q_type == "YN":
        query = read_yes_no(tokens, doubts)
    else:
        query = read_find_relation(tokens, doubts) if q_type == "FR" else read_choose_object(tokens, options, doubts)
    if within and q_type == "YN" and any(token.kind == "name" for token in tokens):  # it reaches into other blocks
        inside = Condition(Place("inside"), (within,))
        return query._replace(
            subjects=tuple(each._replace(conditions=(inside, *each.conditions)) for each in query.subjects)
        )
    return query._replace(within=within) if within else query


def _is_open(tokens: list[Token]) -> bool:
    """ "Hình vuông màu gì?", "Có bao nhiêu ...?", "... ở trên hay ở dưới Y?": neither Yes nor No answers these."""
    kinds = [token.kind for token in tokens]
    if not kinds or "not" in kinds[-2:] or "ask" in kinds:
        return False
    asks_which = "which" in kinds and kinds[0] not in ("have", "not") and "have" not in kinds[: kinds.index("which")]
    offers_places = any(first == "or" and second in places.STARTS for first, second in pairwise(kinds))
    return asks_which or offers_places or any((token.kind, token.value) == ("which", "many") for token in tokens)


def _towers_as_blocks(tokens: list[Token]) -> list[Token]:
    """ "tháp B", "chồng ở B" and "tháp nào" stand for the block that holds the tower."""
    found: list[Token] = []
    for at, token in enumerate(tokens):
        opens = at == 0 or tokens[at - 1].kind in ("of", "inside", "have", "ask", "and", "quantifier", "direction")
        end = after_block(tokens, at + 1) if token.kind == "arrangement" and token.value != "row" and opens else 0
        if end > at + 1 or (end and tokens[end : end + 1] and tokens[end].kind in ("which", "quantifier")):
            rest = trimmed(tokens[at + 1 :], ("at", "inside", "side", "of", "block"), right=False)
            return [*found, Token("block"), *_towers_as_blocks(rest)]
        found.append(token)
    return found
