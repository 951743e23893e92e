"""One sentence's likeliest parses. A shape is parsed once, and each sentence of that shape fills in its values."""

from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from vsqa_ml.reading.lexicon import Lexicon, Token
from vsqa_ml.reading.meaning import HAS, Link, Noun, Parse
from vsqa_ml.reading.scene import AXIS
from vsqa_ml.reading.syntax.attachment import Attachment, Phrase, attachments, described
from vsqa_ml.reading.syntax.chart import Chart, Cover, Item, features_of, items_in, meaning_of
from vsqa_ml.reading.syntax.links import Skeleton, skeleton_of
from vsqa_ml.reading.weights import WEIGHTS, score_of, strain_of
from vsqa_ml.reading.words.chunks import spelled_out
from vsqa_ml.reading.words.lattice import Edge, Lattice, lattice_of

_PARSES = 4
_MARGIN = 3.5
_FOREIGN = 0.6  # unknown syllables for each token
_ZERO = Noun(anaphor="zero")
_OPEN_KINDS = frozenset({"shape", "colour", "size", "name", "object"})

Shape = tuple[tuple[int, int, tuple[str, str] | None, str], ...]


class Analysis:
    """A parse of a shape. Most are never looked at, so all but the score is worked out on demand."""

    def __init__(self, score: float, phrasing: "Phrasing", attachment: Attachment) -> None:
        self.score, self._attachment = score, attachment
        self._cover, self.items, self.joints, self._phrases = phrasing

    @cached_property
    def skeleton(self) -> Skeleton:
        return skeleton_of(self._phrases, self._attachment.arcs, self.joints)

    @cached_property
    def features(self) -> tuple[str, ...]:
        return features_of(self._cover) + self._attachment.features

    @cached_property
    def strain(self) -> float:
        return strain_of(self.features)

    @cached_property
    def skipped(self) -> int:
        """Known words that no phrase could use, small ones aside."""
        return sum(feature.startswith("skip ") and WEIGHTS[feature] <= 0 for feature in self._cover.skipped)

    @cached_property
    def parts(self) -> list[Item]:
        """Every phrase and token that it is made of, in order."""
        return [item for phrase in self._cover.phrases for item in items_in(phrase)]

    @cached_property
    def edges(self) -> list[int]:
        return [item.edge for item in self.parts if not item.rule]

    @cached_property
    def coined(self) -> list[tuple[str, int]]:
        """The kinds that it gives to words, with their edges."""
        return [(i.rule.coins, next(filter(None, i.parts)).edge) for i in self.parts if i.rule and i.rule.coins]


class Phrasing(NamedTuple):
    cover: Cover
    items: tuple[Item, ...]  # without the joining words
    joints: tuple[frozenset[str], ...]
    phrases: tuple[Phrase, ...]


class Sentence:
    """`parses` are best first, and each is filled in only when asked for."""

    def __init__(self, lattice: Lattice, mode: str, effort: int) -> None:
        self.lattice, self.unknown_words = lattice, lattice.unknown_words
        self._tokens = [edge.token for edge in lattice.edges]
        self.analyses = _analyses(
            tuple([(a, b, token and _blank(token, mode == "story"), doubt) for a, b, token, doubt in lattice.edges]),
            mode,
            effort,
        )
        self._parses: dict[int, Parse] = {}

    @cached_property
    def tokens(self) -> list[Token]:
        """In the senses of the best parse."""
        return [part for at in self.analyses[0].edges if (token := self._tokens[at]) for part in spelled_out(token)]

    @cached_property
    def likeliest_tokens(self) -> list[Token]:
        """In their usual senses, whether the parse uses them or not."""
        return [
            edge.token
            for edge in sorted(self.lattice.edges, key=itemgetter(0))
            if edge.token and not edge.doubt and edge.token.kind != "unknown"
        ]

    @property
    def is_foreign(self) -> bool:
        """Too much of it is unknown for the rest to be trusted."""
        return len(self.unknown_words) > 2 and len(self.unknown_words) > len(self.likeliest_tokens) * _FOREIGN

    @cached_property
    def has_shapes(self) -> bool:
        return any(token.kind == "shape" for token in self.tokens)

    @property
    def coined_lines(self) -> list[str]:
        return [f"{kind}: {token.text}" for kind, at in self.analyses[0].coined if (token := self._tokens[at])]

    def parse(self, rank: int) -> Parse:
        if rank not in self._parses:
            self._parses[rank] = self._filled(self.analyses[rank])
        return self._parses[rank]

    def _filled(self, analysis: Analysis) -> Parse:
        meanings = [meaning_of(item, self._tokens) or item.meaning for item in analysis.items]
        nouns = {at: meaning for at, meaning in enumerate(meanings) if isinstance(meaning, Noun)}
        nouns.update(dict.fromkeys(analysis.skeleton.gaps, _ZERO))
        links = [link if link.place.form else Link(meanings[link.at], *link[1:]) for link in analysis.skeleton.links]
        for link in links:
            is_general = "and" not in link.marks and not (link.marks | link.place.marks).isdisjoint({"each", "also"})
            for at in (at for at in link.figures if is_general and nouns[at].is_question):  # "khối nào cũng có ..."
                nouns[at] = nouns[at]._replace(quantifier="all", asked=False, part=False).marked("each")
        positions = [
            Link(noun.position, at, (at,), (), frozenset({"restrictive"}))
            for at, noun in nouns.items()
            if noun.position
        ]
        for at, members in [(at, noun.members) for at, noun in nouns.items() if noun.members]:
            nouns[at + 2 * len(meanings)] = members
            positions.append(Link(HAS, at, (at,), (at + 2 * len(meanings),), frozenset({"restrictive"})))
        return Parse(nouns, (*positions, *links), analysis.skeleton.roots, analysis.joints)


@lru_cache(maxsize=5_000)
def sentence_of(
    syllables: tuple[str, ...], lexicon: Lexicon, mode: str, accented: bool = True, effort: int = 1
) -> Sentence:
    """`effort` widens the search, for training."""
    return Sentence(lattice_of(syllables, lexicon, accented), mode, effort)


@lru_cache(maxsize=20_000)
def _blank(token: Token, is_told: bool) -> tuple[str, str]:
    """A token without what no rule may depend on. Only in a story does it matter that a noun has no shape."""
    kind, value, _ = token
    if kind == "plain_noun":
        return kind, "|some|some" if is_told and value.startswith("|") else "some|some|some"
    if kind == "plain_place":
        return kind, value.partition("|")[0] + "|left"
    if kind in _OPEN_KINDS:
        return kind, "some"
    if kind in ("number", "ordinal"):
        return kind, value if value == "1" else "2"
    if kind in ("direction", "order"):
        return kind, "left" if AXIS[value] == "across" else "above"
    return kind, value


@lru_cache(maxsize=4_000)
def _analyses(shape: Shape, mode: str, effort: int) -> list[Analysis]:
    edges = [Edge(start, end, blank and Token(*blank, "some"), doubt) for start, end, blank, doubt in shape]
    phrasings = map(_phrasing, Chart(edges).covers(effort))
    ranked = [
        Analysis(p.cover.score + each.score, p, each)
        for p in phrasings
        for each in attachments(p.phrases, mode, effort)
    ]
    ranked.sort(key=lambda analysis: -analysis.score)
    return [each for each in ranked[: _PARSES * effort] if each.score > ranked[0].score - _MARGIN * effort]


def _phrasing(cover: Cover) -> Phrasing:
    items, joints = [], [frozenset[str]()]
    for item in cover.phrases:
        if isinstance(item.meaning, frozenset):
            joints[-1] |= item.meaning
        else:
            items.append(item)
            joints.append(frozenset())
    paired = [at for at, joint in enumerate(joints) if "both" in joint]
    for at in paired[1::2]:
        joints[at] |= {"and"}
    features = (f"both {'without' if len(paired) % 2 else 'with'} its twin",) * bool(paired)
    if any("gap" in joint for joint in joints) and not any("measured" in item.meaning.marks for item in items):
        features += ("gap without a measure",)
    cover = Cover(cover.score + score_of(features), cover.phrases, cover.skipped + features)
    phrases = [described(item.category, item.meaning, joint) for item, joint in zip(items, joints, strict=False)]
    return Phrasing(cover, tuple(items), tuple(joints), tuple(phrases))


def forget() -> None:
    """Parses depend on the weights, so training empties the caches when it changes those."""
    sentence_of.cache_clear()
    _analyses.cache_clear()
    attachments.cache_clear()
