"""A question becomes queries, best first."""

from functools import cached_property, lru_cache
from itertools import pairwise
from math import inf

from vsqa_ml.reading.lexicon import Lexicon, Token
from vsqa_ml.reading.meaning import Query
from vsqa_ml.reading.questions import queries
from vsqa_ml.reading.questions.options import elaborates, trailing_options, with_hole
from vsqa_ml.reading.sentence import Analysis, Sentence, sentence_of
from vsqa_ml.reading.words.lattice import syllables_of
from vsqa_ml.text.normalise import has_accents

_CLOSING = "?.! \"'”’»*_"
_READERS = {"YN": queries.yes_no, "FR": queries.find_relation, "FB": queries.find_block}


class ReadQuestion:
    def __init__(self, text: str, q_type: str, candidates: tuple[str, ...], lexicon: Lexicon, effort: int = 1) -> None:
        self.q_type, self._lexicon, self._accented = q_type, lexicon, has_accents(text)
        syllables = (*syllables_of(text.rstrip(_CLOSING)), "?")
        written = [
            tuple(syllables_of(candidate)) for candidate in candidates if len(candidates) == 2 and q_type == "CO"
        ]
        if q_type == "CO":
            table = lexicon if self._accented else lexicon.unaccented
            trailing = trailing_options(syllables, table)
            if trailing and written and all(map(elaborates, trailing[1], written)):
                syllables, written = trailing
            elif written and (cut := with_hole(syllables, written, table)):
                syllables = cut
            elif trailing:
                syllables, written = trailing[0], written or trailing[1]
        self._option_sentences = [
            sentence_of(each, lexicon, "option", self._accented or has_accents("".join(each))) for each in written
        ]
        self.options: queries.Options = tuple(map(_option, self._option_sentences))
        self.sentence = sentence_of(syllables, lexicon, q_type, self._accented, effort)
        self._queries: dict[int, Query] = {}

    @property
    def _parts(self) -> list[Sentence]:
        is_cut = self.sentence.lattice.edges and any(token.kind == "hole" for token in self.sentence.tokens)
        return [self.sentence, *(self._option_sentences if is_cut else ())]

    @property
    def tokens(self) -> list[Token]:
        return [token for part in self._parts for token in part.tokens]

    @cached_property
    def unknown_words(self) -> tuple[str, ...]:
        return tuple(word for part in self._parts for word in part.unknown_words)

    def reading(self, rank: int) -> Query:
        if rank not in self._queries:
            parse = self.sentence.parse(rank)
            if self.sentence.is_foreign or (self.q_type == "YN" and _is_open(self.sentence.likeliest_tokens)):
                self._queries[rank] = Query()
            else:
                read = _READERS.get(self.q_type)
                self._queries[rank] = read(parse) if read else queries.choose_object(parse, self.options)
        return self._queries[rank]

    @cached_property
    def rank(self) -> int:
        return next((rank for rank in range(len(self.sentence.analyses)) if self.reading(rank).read), 0)

    @property
    def query(self) -> Query:
        return self.reading(self.rank)

    def rivals(self, within: float = inf) -> list[tuple[Query, float]]:
        """The other readings, each with how far it is behind."""
        found = {}
        for rank, analysis in enumerate(self.sentence.analyses):
            behind = self.analysis.score - analysis.score
            if rank > self.rank and behind < within and self.reading(rank).read and self.reading(rank) != self.query:
                found[behind] = self.reading(rank)
        return [(query, behind) for behind, query in found.items()]

    @property
    def analysis(self) -> Analysis:
        return self.sentence.analyses[self.rank]


read_question = lru_cache(maxsize=5_000)(ReadQuestion)


@lru_cache(maxsize=5_000)
def _option(sentence: Sentence) -> tuple[queries.Description, ...]:
    return queries.things(sentence.parse(0))


def _is_open(tokens: list[Token]) -> bool:
    """ "Hình vuông màu gì?", "Có bao nhiêu ...?": neither Yes nor No answers these."""
    kinds = [token.kind for token in tokens if token.kind != "stop"]
    if not kinds or not {"not", "ask", "false"}.isdisjoint(kinds):
        return False
    offers_places = any(first == "or" and second in ("side", "at", "direction") for first, second in pairwise(kinds))
    asks_which = "which" in kinds and "have" not in kinds[: kinds.index("which")]
    return asks_which or offers_places or any(token[:2] == ("which", "many") for token in tokens)


def guess_type(text: str, lexicon: Lexicon) -> str:
    """The type of a question that comes without one."""
    kinds = [token.kind for token in ReadQuestion(text, "YN", (), lexicon).tokens if token.kind != "stop"]
    if kinds and (kinds[-1] in ("not", "ask") or kinds[0] == "ask") and "where" not in kinds:
        return "YN"
    if kinds[:1] + kinds[-1:] == ["not", "where"]:  # "Chẳng phải ... sao?"
        return "YN"
    if ("block", "which") in pairwise(kinds):
        return "FB"
    if {"where", "relation_word", "position_word", "compared"} & set(kinds):
        return "FR"
    return "CO" if len(ReadQuestion(text, "CO", (), lexicon).query.options) == 2 else "YN"
