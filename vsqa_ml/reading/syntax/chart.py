"""The rules applied bottom up to a lattice, and the best ways to cover it with phrases. Skipping a token has a cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from vsqa_ml.reading.grammar import RULES, Rule
from vsqa_ml.reading.lexicon import Token
from vsqa_ml.reading.weights import WEIGHTS, score_of
from vsqa_ml.reading.words.lattice import Edge

PHRASES = ("Noun", "Said", "Place", "Verb", "Joint")
_PER_SPAN = 2  # meanings kept for one category over one stretch
_COVERS = 4
_MARGIN = 1.7
_IDLE = frozenset({"at", "lies", "bare", "resting", "adjoining"})  # marks for which a cover is not kept twice
_LONGEST = 40  # nodes in one phrase, so that time grows with the length of a sentence and no faster


class Item(NamedTuple):
    """A token, or a phrase with the rule that made it."""

    score: float
    end: int
    meaning: Any
    rule: Rule | None
    parts: tuple["Item | None", ...]
    edge: int  # of a token, its place in the lattice
    doubts: tuple[str, ...]  # its own, and those of the words passed over before it
    category: str = ""


class Cover(NamedTuple):
    score: float
    phrases: tuple[Item, ...]
    skipped: tuple[str, ...]  # as features
    gist: int = 0  # equal for covers that differ only in how their joining words are cut


@dataclass
class _Prefix:
    """A trie over the patterns. A rule comes with the parameter that each matched part fills."""

    onward: dict[str, "_Prefix"] = field(default_factory=dict)
    rules: list[tuple[Rule, tuple[int, ...]]] = field(default_factory=list)


@cache
def _patterns() -> _Prefix:
    root = _Prefix()
    for rule in RULES.values():
        choices = [part.rstrip("?").split("|") + [""] * part.endswith("?") for part in rule.pattern.split()]
        for symbols in product(*choices):
            prefix = root
            for symbol in filter(None, symbols):
                prefix = prefix.onward.setdefault(symbol, _Prefix())
            prefix.rules.append(
                (rule, tuple(sum(map(bool, symbols[:at])) if s else -1 for at, s in enumerate(symbols)))
            )
    return root


@cache
def _symbols() -> frozenset[str]:
    return frozenset(s for rule in RULES.values() for part in rule.pattern.split() for s in part.rstrip("?").split("|"))


class Chart:
    def __init__(self, edges: Sequence[Edge]) -> None:
        self.size = max((edge.end for edge in edges), default=0)
        self.leaving: list[list[tuple[int, Edge]]] = [[] for _ in range(self.size + 1)]
        for at, edge in enumerate(edges):
            self.leaving[edge.start].append((at, edge))
        self.starting: list[dict[str, list[Item]]] = [{} for _ in self.leaving]
        self.following: list[dict[str, list[Item]]] = [{} for _ in self.leaving]  # perhaps after words passed over
        for node in reversed(range(self.size)):
            self._fill(node)

    def _fill(self, node: int) -> None:
        agenda: list[tuple[str, Item]] = []
        for at, (_, end, token, doubt) in self.leaving[node]:
            if token:
                item = Item(WEIGHTS[doubt], end, token, None, (), at, (doubt,) * bool(doubt))
                agenda += [
                    (symbol, item) for symbol in (token.kind, f"{token.kind}={token.value}") if symbol in _symbols()
                ]
        spans: dict[tuple[str, int], list[Item]] = {}
        root = _patterns().onward
        while agenda:
            symbol, item = agenda.pop()
            rivals = spans.setdefault((symbol, item.end), [])
            if item.end - node <= _LONGEST and _admit(item, rivals) and symbol in root:
                self._extend(root[symbol], (item,), item.score, agenda)
        for (symbol, _), items in spans.items():
            self.starting[node].setdefault(symbol, []).extend(items)
        self.following[node] = self._with_later(node)

    def _with_later(self, node: int) -> dict[str, list[Item]]:
        passes = [edge for _, edge in self.leaving[node] if not edge.token]
        found = (
            {symbol: list(items) for symbol, items in self.starting[node].items()} if passes else self.starting[node]
        )
        for _, end, _, doubt in passes:
            for symbol, items in self.following[end].items():
                later = (i._replace(score=i.score + WEIGHTS[doubt], doubts=(doubt, *i.doubts)) for i in items)
                found.setdefault(symbol, []).extend(item for item in later if len(item.doubts) < 4)
        return found

    def _extend(self, prefix: _Prefix, parts: tuple[Item, ...], score: float, agenda: list[tuple[str, Item]]) -> None:
        end = parts[-1].end
        for rule, slots in prefix.rules:
            filled = tuple([parts[slot] if slot >= 0 else None for slot in slots])
            meaning = rule.production(*[part and part.meaning for part in filled])
            if meaning is not None:
                total = score + WEIGHTS[rule.name]
                agenda.append((rule.category, Item(total, end, meaning, rule, filled, -1, (), rule.category)))
        following = self.following[end]
        for symbol in following if prefix.onward else ():
            if symbol in prefix.onward:
                for item in following[symbol]:
                    self._extend(prefix.onward[symbol], (*parts, item), score + item.score, agenda)

    def covers(self, effort: int = 1) -> list[Cover]:
        """The best sequences of phrases, best first; no two mean the same."""
        best: list[list[Cover]] = [[] for _ in self.leaving]
        best[self.size] = [Cover(0.0, (), ())]
        for node in reversed(range(self.size)):
            distinct: dict[int, Cover] = {}
            found = sorted(self._covers_from(node, best), key=itemgetter(0), reverse=True)
            for score, gist, first, skipped, rest in found:
                if len(distinct) == _COVERS * effort or score < found[0][0] - _MARGIN - effort:
                    break
                if gist not in distinct:
                    distinct[gist] = Cover(score, first + rest.phrases, skipped + rest.skipped, gist)
            best[node] = list(distinct.values())
        return best[0]

    def _covers_from(
        self, node: int, best: list[list[Cover]]
    ) -> Iterator[tuple[float, int, tuple[Item, ...], tuple[str, ...], Cover]]:
        """Each as its score and gist, its first phrase or what it skips, and the rest."""
        for category in PHRASES:
            for item in self.starting[node].get(category, ()):
                meaning, cost = item.meaning, item.score + WEIGHTS[f"phrase {category}"]
                own = hash((*meaning[:3], meaning.marks - _IDLE) if category == "Place" else meaning)
                for rest in best[item.end]:
                    is_repeated = category == "Joint" and bool(rest.phrases) and meaning == rest.phrases[0].meaning
                    gist = rest.gist if is_repeated else hash((own, rest.gist))
                    yield rest.score + cost + WEIGHTS[_sequel(item, rest.phrases)], gist, (item,), (), rest
        for _, (_, end, token, doubt) in self.leaving[node]:
            features = (doubt, "skip", f"skip {token.kind}") if token else (doubt,)
            for rest in best[end]:
                skipped = (
                    (*features, f"{token.kind} skipped before a noun") if token and _opens_with_noun(rest) else features
                )
                yield rest.score + score_of(skipped), rest.gist, (), skipped, rest


def _opens_with_noun(cover: Cover) -> bool:
    return bool(cover.phrases) and cover.phrases[0].category == "Noun"


def _sequel(item: Item, later: tuple[Item, ...]) -> str:
    """A feature for the phrase that comes next: "hình ở trên" is no noun where another follows."""
    first = item.category
    if first == "Noun" and later and later[0].category == "Noun" and later[0].meaning.quantifier == "more":
        return "bound after a noun"  # "X to hơn một Y" compares sizes
    if first == "Noun" and (item.meaning.position or item.meaning.degree):
        first = f"{item.meaning.position.form if item.meaning.position else 'degree'} of a {item.meaning.head}"
    elif first == "Noun" and "headless" in item.meaning.marks:
        first = "traits as a noun"
    return f"{first} then {later[0].category if later else 'nothing'}"


def _admit(item: Item, rivals: list[Item]) -> bool:
    """Keep the item if it is among the best of its span, and the best with its meaning."""
    if not rivals:
        rivals.append(item)
        return True
    same = next((rival for rival in rivals if rival.meaning == item.meaning), None)
    if same is None and len(rivals) == _PER_SPAN and item.rule:
        same = min(rivals, key=lambda rival: rival.score)
    if same is not None:
        if same.score >= item.score:
            return False
        rivals.remove(same)
    rivals.append(item)
    return True


def meaning_of(item: Item, tokens: Sequence[Token | None]) -> Any:
    """The item's meaning with another sentence's tokens in it."""
    if item.rule is None:
        return tokens[item.edge]
    return item.rule.production(*[part and meaning_of(part, tokens) for part in item.parts])


def items_in(item: Item) -> Iterator[Item]:
    yield item
    for part in filter(None, item.parts):
        yield from items_in(part)


def features_of(cover: Cover) -> tuple[str, ...]:
    features = list(cover.skipped)
    for at, phrase in enumerate(cover.phrases):
        features += [f"phrase {phrase.category}", _sequel(phrase, cover.phrases[at + 1 : at + 2])]
        for item in items_in(phrase):
            features += [*item.doubts, item.rule.name if item.rule else ""]
    return tuple(filter(None, features))
