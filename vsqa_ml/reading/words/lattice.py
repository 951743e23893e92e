"""Every way to cut a sentence into tokens. Each sense of a phrase is kept, and an unknown word is a token too."""

import re
from functools import lru_cache
from typing import NamedTuple

from vsqa_ml.reading.lexicon import SYLLABLE, Lexicon, Phrase, Sense, Table, Token
from vsqa_ml.reading.words.chunks import chunked, pairs
from vsqa_ml.reading.words.slips import mended, slips_of

_WRAPPED_NAME = re.compile(r"\(\s*([^\W_]\d?)\s*\)")
_NAME = re.compile(r"[a-z]\d{0,2}")
_LONGEST_UNKNOWN = 3  # syllables that one unknown word may have
_STEPS = 2**16  # room between two syllables, for the nodes inside a sense of several tokens

Match = tuple[int, tuple[Sense, ...]]


class Edge(NamedTuple):
    start: int
    end: int
    token: Token | None  # None passes over a word that says nothing
    doubt: str = ""


class Lattice(NamedTuple):
    edges: tuple[Edge, ...]  # nodes are numbered from 0, in the order of the text
    unknown_words: tuple[str, ...]


def syllables_of(text: str) -> list[str]:
    return SYLLABLE.findall(_WRAPPED_NAME.sub(r" \1 ", text) if "(" in text else text)


def lattice_of(written: Phrase, lexicon: Lexicon, accented: bool = True) -> Lattice:
    table = lexicon if accented else lexicon.unaccented
    syllables = tuple(map(str.lower, written))
    matches, unknown = _matches(syllables, table)
    if unknown and accented and (better := mended(syllables, unknown, lexicon)) != syllables:
        syllables, (matches, unknown) = better, _matches(better, table)
    for start in range(1, len(written)) if not "".join(written).isupper() else ():
        if start in matches and written[start].isupper() and (name := _by_form(syllables[start])):
            matches[start] = [(start + 1, (Sense((name,)),))]  # "K" is a block, where "k" may be "không"
        elif _is_stray_letter(written, start, matches):
            unknown = sorted({*unknown, start})
    for start in unknown:
        matches[start] = _unknown_word(start, unknown, written, lexicon)
    for start, end, senses in chunked(matches):
        for inner in range(start + 1, end):
            matches.pop(inner, None)
        matches[start] = [(end, senses)]
    _prune(matches)
    return Lattice(_edges(matches, len(syllables)), tuple(syllables[at] for at in unknown))


def _is_stray_letter(written: Phrase, at: int, matches: dict[int, list[Match]]) -> bool:
    """ "tôi e là", "trời u ám": one who writes capitals writes a block's name in one."""
    is_name = len(written[at]) == 1 and "e" <= written[at] <= "z" and [*map(_kind, matches.get(at, ()))] == ["name"]
    is_announced = is_name and any(_kind(match) in ("block", "named") for match in matches.get(at - 1, ()))
    return is_name and not is_announced and any(len(word) == 1 and word.isupper() for word in written)


def _prune(matches: dict[int, list[Match]]) -> None:
    """Senses that their neighbours rule out: any but the direction after "bên", and one side of "vừa".

    Alone it is no conjunction; with a second one, and after "nào", it is no size.
    """
    paired = [start for start, found in matches.items() if found and pairs(found[-1][1])]
    before = matches.get(paired[0] - 1) if len(paired) == 2 else None
    is_pair = any(_kind(match) in ("which", "pronoun", "have") for match in before or ())
    for start in paired if is_pair or len(paired) == 1 else ():
        end, senses = matches[start][-1]
        kept = tuple(sense for sense in senses if any(token.kind == "both" for token in sense.tokens) == is_pair)
        matches[start][-1] = end, kept
    for found in matches.values():
        following = matches.get(found[0][0], []) if len(found) == 1 and _kind(found[0]) == "side" else []
        if len(following) == 1 and _kind(following[0]) == "direction":
            following[0] = following[0][0], following[0][1][:1]


def _kind(match: Match) -> str:
    tokens, doubt = match[1][0]
    return tokens[0].kind if len(tokens) == 1 and not doubt else ""


def _matches(syllables: Phrase, table: Table) -> tuple[dict[int, list[Match]], list[int]]:
    """The longest phrase wins, unless it is a rare one, or a shorter one is followed by a phrase that overlaps it."""
    matches: dict[int, list[Match]] = {}
    reached, unknown, covered = {0}, [], 0
    for start, syllable in enumerate(syllables):
        if start not in reached:
            continue
        found = table.matches(syllables, start)
        if syllable.isascii() and (form := _by_form(syllable)):
            found = _with_form(found, form, start)
        if len(found) == 1:
            matches[start], covered = found, max(covered, found[0][0])
            reached.add(found[0][0])
            continue
        kept = found[-1:]
        for end, senses in found[-2::-1]:
            is_overlapped = any(far > kept[0][0] for far, _ in table.matches(syllables, end))
            if is_overlapped or kept[-1][1][0].doubt:
                kept.append((end, senses))
        if not kept and start >= covered:
            unknown.append(start)
        matches[start] = kept
        covered = max(covered, kept[0][0] if kept else 0)
        reached.update([end for end, _ in kept] or [start + 1] * (start >= covered))
    return matches, unknown


@lru_cache(maxsize=1_000)
def _by_form(syllable: str) -> Token | None:
    if syllable.isdecimal() and len(syllable) < 10:
        return Token("number", str(int(syllable)), syllable)
    return Token("name", syllable.upper(), syllable) if len(syllable) < 4 and _NAME.fullmatch(syllable) else None


def _with_form(found: list[Match], token: Token, start: int) -> list[Match]:
    """A letter that is also a word is rarely a name, except for the letters that blocks usually have."""
    if not found or found[0][0] > start + 1:
        return [(start + 1, (Sense((token,)),)), *found]
    senses = (*found[0][1], Sense((token,), "" if token.text < "e" else "rare sense"))
    return [(start + 1, senses), *found[1:]]


def _unknown_word(start: int, unknown: list[int], written: Phrase, lexicon: Lexicon) -> list[Match]:
    """It may be passed over, be a slip, or join the unknown syllables after it as a word that the grammar places."""
    end = start + 1
    while end in unknown and end - start < _LONGEST_UNKNOWN:
        end += 1
    word = " ".join(written[start:end]).lower()
    is_capitalised = start > 0 and written[start].istitle()
    alone = (Sense((), "unknown word"), *slips_of(written[start].lower(), lexicon))
    if start - 1 in unknown:
        return [(start + 1, alone)]
    doubt = "word rather than a slip" * (end == start + 1 and any(sense.doubt == "slip" for sense in alone))
    return [(start + 1, alone), (end, (Sense((Token("unknown", "capital" * is_capitalised, word),), doubt),))]


def _edges(matches: dict[int, list[Match]], length: int) -> tuple[Edge, ...]:
    """Words that can only be passed over leave no trace, so that more sentences share a shape."""
    onward = {length: length * _STEPS}
    edges: list[tuple[int, int, Token | None, str]] = []
    for start in sorted(matches, reverse=True):
        found = [(onward[end], sense) for end, senses in matches[start] if end in onward for sense in senses]
        if len(found) == 1 and not found[0][1].tokens and not found[0][1].doubt:
            onward[start] = found[0][0]
            continue
        if found:
            onward[start] = inner = start * _STEPS
        for end, (tokens, doubt) in found:
            node = start * _STEPS
            for token in tokens[:-1]:
                inner += 1
                edges.append((node, inner, token, doubt))
                node, doubt = inner, ""
            edges.append((node, end, tokens[-1] if tokens else None, doubt))
    numbers = {node: at for at, node in enumerate(sorted({node for edge in edges for node in edge[:2]}))}
    return tuple([Edge(numbers[start], numbers[end], token, doubt) for start, end, token, doubt in edges])
