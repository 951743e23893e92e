"""One row per word: the clause and the phrase that it stands in, and how the question lines up around it."""

from functools import lru_cache
from zlib import crc32

import numpy as np

from vsqa_ml.mrc.matching import Features, Match, shifted
from vsqa_ml.mrc.passages import Passage
from vsqa_ml.mrc.vocabulary import ANSWER_TYPES, NAMED_ANSWERS, PLACES, SURNAMES, TAGS

_BEFORE_PLACE = ANSWER_TYPES["place"] | {"ở", "tại"}
_BEFORE_PERSON = ANSWER_TYPES["person"] - {"người"}  # "người Pháp"
_DATE, _COUNT, _NAME = 1, 2, 3
_SUITING_PHRASE = {"time": _DATE, "amount": _COUNT, **dict.fromkeys(NAMED_ANSWERS, _NAME)}
_SLIP = 0.75  # how much of an alignment's worth is left after skipping a word of either text


def context_features(match: Match, passage: Passage) -> Features:
    return (
        _lexical(match)
        | _position(match)
        | _clauses(match)
        | _phrases(match)
        | _names(match, passage)
        | _alignment(match)
    )


def _lexical(match: Match) -> Features:
    """Each word and its neighbours at three grains, for the linear model to combine."""
    words, opens = match.words, _openings(match)
    codes = np.array([_hashes(form) for form in words.forms])
    shapes = np.where(
        words.classes > 0, words.classes + len(TAGS), np.where(words.names, TAGS.index("Np") + 1, words.tags)
    )
    features: Features = {"first_syllable_form": codes[:, 1]}
    for name, values in (("form", codes[:, 0]), ("shape_kind", shapes + 1), ("hit_kind", match.matched > 0.6)):
        features[f"word_{name}"] = values
        features[f"previous_{name}"] = shifted(values, -1) * ~opens
        features[f"next_{name}"] = shifted(values * ~opens, 1)
    return features


@lru_cache(maxsize=50_000)
def _hashes(form: str) -> tuple[int, int]:
    """Of a word and of its first syllable, in the 24 bits that a float32 holds. All numbers are one word."""
    spelled = b"0" if form[0].isdigit() else form.encode()
    return crc32(spelled) >> 8, crc32(spelled.split()[0]) >> 8


def _stretches(opens: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From marks on the words that open a stretch: each word's stretch, and each stretch's first and last word."""
    firsts = np.flatnonzero(opens)
    return np.cumsum(opens) - 1, firsts, np.append(firsts[1:], len(opens)) - 1


def _openings(match: Match) -> np.ndarray:
    return match.words.sentences != shifted(match.words.sentences, -1, -1)


def _position(match: Match) -> Features:
    """Where the word is among the matches. One that recurs in its sentence says less about the place."""
    words, query = match.words, match.query
    starts, ends = words.bounds[words.sentences], words.bounds[words.sentences + 1]
    recurrences = np.add.reduceat(match.likeness**2, words.bounds[:-1])[words.sentences]
    telling = match.likeness**2 / np.maximum(recurrences, 1)
    features: Features = {}
    for name in ("question", "lead", "tail", "verbs"):
        mass = telling @ query.parts[name]
        total = np.concatenate([[0], np.cumsum(mass)])
        behind, ahead = total[:-1] - total[starts], total[ends] - total[1:]
        features |= {f"{name}_mass": mass, f"{name}_balance": (behind - ahead) / (behind + ahead + 0.05)}
    rows = np.arange(len(words))
    offsets = (rows[:, None] - rows) * (starts[:, None] == starts)
    mass = telling @ query.shares
    pull = 0.85 ** np.abs(offsets) * (offsets != 0)
    features |= {"pull_behind": (pull * (offsets > 0)) @ mass, "pull_ahead": (pull * (offsets < 0)) @ mass}
    anchored = match.matched * match.rarity > 0.2
    own, firsts, lasts = _stretches(_openings(match) | (anchored != shifted(anchored, -1)))
    novelty = np.bincount(own, match.rarity * (1 - match.matched)) * ~anchored[firsts]
    return features | {
        "share_behind": (rows - starts) / (ends - starts),
        "sentence_words": np.log(ends - starts),
        "new_stretch_weight": np.log1p(novelty[own]),
        "new_stretch_share": novelty[own]
        / (np.maximum.reduceat(novelty[own], words.bounds[:-1])[words.sentences] + 0.1),
        "new_stretch_opens": ~anchored & (firsts[own] == starts),
        "new_stretch_closes": ~anchored & (lasts[own] == ends - 1),
    }


def _clauses(match: Match) -> Features:
    words, openings = match.words, _openings(match)
    pauses = words.classed("comma", "stop", "colon", "opening", "closing")
    own, firsts, lasts = _stretches(openings | shifted(pauses, -1))
    sentences = words.sentences[firsts]
    overlap = np.maximum.reduceat(match.likeness, firsts) @ match.query.shares
    described = {
        "match": overlap,
        "length": np.log(lasts - firsts + 1),
        "verbs": np.bincount(own, words.tagged("V")) > 0,
        "names": np.bincount(own, words.names) / (lasts - firsts + 1),
        "lists": np.bincount(own, words.classed("and")) > 0,
    }
    features: Features = {}
    for name, values in described.items():
        features[f"own_clause_{name}"] = values[own]
        for side, by in (("previous", -1), ("next", 1)):
            features[f"{side}_clause_{name}"] = (shifted(values, by) * (shifted(sentences, by, -1) == sentences))[own]
    best = np.maximum.reduceat(overlap[own], words.bounds[:-1])[words.sentences]
    return features | {
        "clause_match_from_best": overlap[own] - best,
        "clause_opener_class": words.classes[firsts][own],
        "clause_opener_tag": words.tags[firsts][own],
        "next_clause_echoes": (shifted(words.tags[firsts], 1) == words.tags[firsts])[own],
        "previous_clause_echoes": (shifted(words.tags[firsts], -1) == words.tags[firsts])[own],
    }


def _phrases(match: Match) -> Features:
    """Runs of names, numbers and dates are answers as a whole, and the noun before one tells its type."""
    words, question, openings = match.words, match.query.question, _openings(match)
    wanted, head = question.answer_type, question.head
    calendar = words.classed("date")
    dated = words.dates | (words.numbers & shifted(calendar, -1))
    dated |= calendar & shifted(words.numbers | words.names, 1)
    dated |= words.names & shifted(dated & calendar, -1)  # "thế kỷ XX"
    counted = words.numbers & ~dated
    counted |= words.classed("unit") & shifted(counted, -1)
    kinds = np.select([dated, counted, words.names], [_DATE, _COUNT, _NAME], 0)
    kinds = np.where(words.classed("dash") & (shifted(kinds, -1) == shifted(kinds, 1)), shifted(kinds, 1), kinds)
    own, firsts, lasts = _stretches(openings | (kinds != shifted(kinds, -1)))
    new = (np.bincount(own, match.matched * (words.sizes > 0) * ~calendar) / (lasts - firsts + 1) < 0.4)[own]
    suits = new & (kinds == _SUITING_PHRASE.get(wanted, -1))
    heads = match.likeness[:, head] if head is not None else np.zeros(len(words))
    typed = np.array([form in ANSWER_TYPES[wanted] for form in words.forms])
    rivals = np.bincount(words.sentences, suits & (firsts[own] == np.arange(len(words))))[words.sentences]
    return {
        "phrase_kind": kinds,
        "opens_phrase": (kinds > 0) & (firsts[own] == np.arange(len(words))),
        "closes_phrase": (kinds > 0) & (lasts[own] == np.arange(len(words))),
        "new_phrase": new & (kinds > 0),
        "suits": suits,
        "previous_suits": shifted(suits, -1),
        "next_suits": shifted(suits, 1),
        "suits_alone": suits / np.maximum(rivals, 1),
        "unsuited": ~suits & (rivals > 0),
        "suits_after_head": suits * shifted(np.maximum(heads, typed), -1)[firsts][own],
        "suits_before_head": suits * shifted(heads, 1)[lasts][own],
        "suits_after_place_word": suits & shifted(words.classed("at", "region", "range"), -1)[firsts][own],
        "suits_before_verb": suits & shifted(words.tagged("V", "R"), 1)[lasts][own],
        "foreign_name": words.names & [form.isascii() for form in words.forms],
        "word_head": heads,
        "previous_head": shifted(heads, -1),
        "head_before_new": heads * (1 - shifted(match.matched, 1)),
        "word_typed": typed,
        "previous_typed": shifted(typed, -1),
    }


def _alignment(match: Match) -> Features:
    """How well the words before the gap run up to this word, and those after it lead on from this word."""
    gap, words = match.query.question.gap, match.words
    worth = match.likeness * np.sqrt(match.query.weights)
    rows, columns = np.arange(len(words)), np.arange(worth.shape[1])
    offsets = (rows[:, None] - rows) * (words.sentences[:, None] == words.sentences)
    features: Features = {}
    for name, sign, distances in (("lead", 1, gap.start - columns), ("tail", -1, columns - gap.stop + 1)):
        # A match counts most where it is as far from this word as it is from the gap.
        aligned = np.zeros(len(words))
        for column in np.flatnonzero((distances > 0) & worth.any(axis=0)):
            places = np.flatnonzero(worth[:, column])
            apart = sign * offsets[:, places]
            fits = (apart > 0) * _SLIP ** np.abs(apart - distances[column]) * worth[places, column]
            aligned += 0.85 ** distances[column] * fits.max(axis=1)
        best = np.maximum.reduceat(aligned, words.bounds[:-1])[words.sentences]
        features |= {f"{name}_aligned": aligned, f"{name}_aligned_share": (aligned / (best + 0.05)) ** 2}
    return features


def _names(match: Match, passage: Passage) -> Features:
    """Is a name a person's or a place's? Any of its mentions in the passage may show it."""
    words, wanted, text = match.words, match.query.question.answer_type, "".join(passage.lowered)
    person, place = np.zeros((2, len(words)), bool)
    for row in np.flatnonzero(words.names):
        name = words.forms[row]
        before = {" ".join(part.split()[-size:]) for part in text.split(f" {name} ")[:-1] for size in (1, 2)}
        full_name = " " in name and (name.split()[0] in SURNAMES or name.isascii())
        place[row] = name in PLACES or not before.isdisjoint(_BEFORE_PLACE)
        person[row] = name not in PLACES and (full_name or not before.isdisjoint(_BEFORE_PERSON))
    agrees = person if wanted == "person" else place if wanted == "place" else np.zeros_like(place)
    return {
        "person_name": person,
        "place_name": place,
        "name_agrees": agrees & (match.matched < 0.6),
        "name_disagrees": (person | place) & ~agrees & (wanted in ("person", "place")),
        "mentions": np.log([max(text.count(f" {form} "), 1) for form in words.forms]) * match.rarity,
    }
