"""Length and wording cues, by name. A released name keeps its meaning."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher

from vsqa_ml.ayn.words import word_set

Words = Sequence[str]

_WORDINGS = {
    "joins": word_set("and or with و أو مع"),
    "negates": word_set("no not without never none لا ليس ليست غير بدون دون"),
    "absolute": word_set("only solely purely exclusively all always entirely فقط كل جميع دائما"),
    "heritage": word_set(
        "traditional cultural heritage historical historic ancient religious islamic arabic "
        "تقليدي تقليدية ثقافي ثقافية تراث تاريخي تاريخية قديم قديمة ديني دينية إسلامي إسلامية عربي عربية"
    ),
    "modern": word_set("modern contemporary digital industrial حديث حديثة عصري عصرية معاصر رقمي رقمية صناعي صناعية"),
}


def distinctive(options: Sequence[Words]) -> list[Words]:
    """Each option without the words that all three have: "the cup is red" among other colours leaves "red"."""
    shared = set.intersection(*map(set, options))
    return [[word for word in option if word not in shared] for option in options]


def stem(word: str) -> str:
    """Arabic writes "and", "with", "for" and "the" as part of the next word."""
    for prefix in ("وال", "بال", "لل", "ال"):
        if word.startswith(prefix) and len(word) > len(prefix) + 1:
            return word[len(prefix) :]
    return word


def option_cues(options: Sequence[Words], question: Words) -> list[dict[str, float]]:
    own = distinctive(options)
    stems = [set(map(stem, option)) for option in own]
    question_stems = set(map(stem, question))
    lengths = [len(" ".join(option)) for option in options]
    return [
        {
            "length": math.log1p(lengths[index]),
            "longest": float(lengths[index] == max(lengths)),
            "shortest": float(lengths[index] == min(lengths)),
            "own_words": math.log1p(len(option)),
            "own_letters": math.log1p(sum(map(len, option))),
            "word_length": sum(map(len, option)) / max(len(option), 1),
            "shared_with_one": _share(stems[index], set().union(*stems[:index], *stems[index + 1 :])),
            "likeness": _likeness(options, index),
            "echoes_question": _share(stems[index], question_stems),
            "has_digit": float(any(letter.isdigit() for word in option for letter in word)),
            "joined_by_prefix": float(any(word.startswith("و") for word in option[1:])),
            **{name: float(not wording.isdisjoint(stems[index])) for name, wording in _WORDINGS.items()},
            **{f"position_{place}": float(place == index) for place in range(len(options))},
        }
        for index, option in enumerate(own)
    ]


def _share(part: set[str], other: set[str]) -> float:
    return len(part & other) / max(len(part), 1)


def _likeness(options: Sequence[Words], index: int) -> float:
    """Wrong options are written as variations on the right one, or on each other."""
    others = [*options[:index], *options[index + 1 :]]
    return sum(SequenceMatcher(None, options[index], other).ratio() for other in others)
