"""Parting a CO question into its claim and the two options that it names."""

from collections.abc import Sequence

from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.phrases import nouns, places
from vsqa_ml.reading.questions.descriptions import HOLE
from vsqa_ml.reading.words.tokens import END, first_of, trimmed

_BREAKS = ("comma", "colon", "stop")
_BARE_NOUN = ("thing", "classifier", "which", "where", "quantifier")
_LEAD_IN = (*_BREAKS, "middle", "among", "inside", "number", "topic")


def split_options(tokens: list[Token], candidates: Sequence[list[Token]]) -> tuple[list[Token], list[list[Token]]]:
    """The claim, with HOLE where an option fits in, and the options as the question writes them."""
    start, joiner, end = _quoted(tokens, candidates) or _listed(tokens)
    written = [tokens[start:joiner], trimmed(tokens[joiner + 1 : end], ("is",))] if start < joiner else []
    before, after = tokens[:start], tokens[end:]
    if written and end < len(tokens) and (again := _quoted(after, candidates)):
        after = after[: again[0]]  # the options, doubled
    asked = _asked(before)
    asked_before = asked is not None
    if not written or asked_before or _asked(after) is not None:
        if asked_before and any(token.kind in (*places.STARTS, "have") for token in before[asked:]):
            after = []
        claim = trimmed(before, _BREAKS) + trimmed(after, _BREAKS) if asked_before else trimmed(after, _LEAD_IN)
        return _with_hole(claim), written
    return _with_hole([*trimmed(before, _BREAKS), HOLE, *trimmed(after, _BREAKS)]), written


def _quoted(tokens: list[Token], candidates: Sequence[list[Token]]) -> tuple[int, int, int] | None:
    """Where the question spells out "first candidate, or, second candidate"."""
    if len(candidates) != 2 or not all(candidates):
        return None
    first, second = (trimmed(candidate, ("number", "classifier"), right=False) for candidate in candidates)
    for joiner, token in enumerate(tokens):
        start = joiner - (tokens[joiner - 1].kind == "comma") - len(first)
        if token.kind in ("or", "and") and start >= 0 and tokens[start : start + len(first)] == first:
            rest = trimmed(tokens[joiner + 1 :], ("number", "classifier", "is"), right=False)
            if rest[: len(second)] == second:
                while start and tokens[start - 1].kind in ("number", "classifier"):
                    start -= 1
                return start, joiner, len(tokens) - len(rest) + len(second)
    return None


def _listed(tokens: list[Token]) -> tuple[int, int, int]:
    """Where punctuation sets off "X hay Y", or a leading "giữa X và Y"; an empty span at the end if nowhere."""
    kinds = [token.kind for token in tokens] + [END.kind]
    joiners = [at for at, kind in enumerate(kinds) if kind == "or" and kinds[at + 1] in (*nouns.STARTS, "is")]
    asked = _asked(tokens)
    if asked and not any(joiner < asked for joiner in joiners):
        leading = [at for at in range(asked) if kinds[at] == "and" and kinds[at + 1] in nouns.STARTS]
        joiners = leading[-1:] if leading and any(kind in _BREAKS for kind in kinds[leading[-1] : asked]) else joiners
    if not joiners:
        return len(tokens), len(tokens), len(tokens)
    marked = [at for at in joiners if any(kind in (*_BREAKS, "is") for kind in kinds[:at])]
    joiner = (marked or joiners)[0]
    start = joiner - (kinds[joiner - 1] == "comma")
    while start > 0 and kinds[start - 1] not in (*_BREAKS, "is"):
        start -= 1
    end = joiner + first_of(tokens[joiner:], _BREAKS)
    if start == 0 and (asked is None or asked < joiner):  # no punctuation: each option is one noun
        start = _noun_start(kinds, joiner)
        end = end if start else joiner + 1 + first_of(tokens[joiner + 1 :], (*places.STARTS, "not", "have"))
    while kinds[start] in ("middle", "among", "inside") and start < joiner:
        start += 1
    return start, joiner, end


def _noun_start(kinds: list[str], end: int) -> int:
    start = end
    while start > 0 and kinds[start - 1] in nouns.STARTS:
        start -= 1
        if kinds[start] == "thing" and kinds[start - 1] not in ("number", "classifier"):
            break
    return start


def _asked(tokens: list[Token]) -> int | None:
    """The position of the "nào" or "gì" that asks, as against the "nào" of "bất kỳ X nào" and "cạnh nào"."""
    for at, token in enumerate(tokens):
        if token.kind in ("which", "where") and not (at and tokens[at - 1].kind == "edge"):
            if not any(word.value == "any" or word.kind == "not" for word in tokens[max(0, at - 8) : at]):
                return at
    return None


def _with_hole(claim: list[Token]) -> list[Token]:
    """Put the hole first where it is the subject, however the claim is turned."""
    at = _asked(claim)
    if at is not None and HOLE not in claim:
        start = at
        while start and claim[start - 1].kind in (*_BARE_NOUN, "shape", "colour", "size", "attribute"):
            start -= 1
        start = start if claim[start].kind != "attribute" else at
        claim = [*claim[:start], HOLE, *claim[at + 1 :]]
    if claim[-1:] == [HOLE] and len(claim) > 1 and claim[-2].kind in ("is", "have"):
        claim = [HOLE, *trimmed(claim[:-2], _BARE_NOUN, right=False)]  # "Vật ở trên Z là gì?", "Trên Z có gì?"
    if HOLE not in claim:
        return [HOLE, *trimmed(claim, _BARE_NOUN, right=False)]
    hole = claim.index(HOLE)
    if hole and claim[hole - 1].kind in _BREAKS and not any(token.kind in ("block", "name") for token in claim[:hole]):
        claim = claim[hole:]
    if claim[0] == HOLE:
        rest = trimmed(claim[1:], ("among", "pointer"), right=False)
        if len(rest) > 1 and rest[0].kind == "is" and rest[1].kind in _BARE_NOUN and rest[2:3] != []:
            rest = rest[2:] if rest[2].kind not in nouns.STARTS else rest  # "Đâu là vật ở trên Z?"
        return [HOLE, *rest]
    return claim
