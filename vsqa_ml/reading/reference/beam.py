"""The search: each sentence's parses, and each noun's candidates, multiply the readings; the best few go on."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from vsqa_ml.reading.meaning import Link, Parse
from vsqa_ml.reading.reference.context import Context
from vsqa_ml.reading.reference.discourse import Discourse, Step
from vsqa_ml.reading.reference.plan import Plan, Referring, plan_of
from vsqa_ml.reading.reference.resolution import candidates, choose
from vsqa_ml.reading.reference.statements import assert_link
from vsqa_ml.reading.sentence import Sentence
from vsqa_ml.reading.weights import score_of


class Width(NamedTuple):
    """How many readings go on, and how far behind the best they may be: inside a sentence, and after it."""

    inner: int
    inner_margin: float
    outer: int
    outer_margin: float
    effort: int = 1  # of parsing
    guide: Callable[[Discourse], float] | None = None  # in training, a bonus for agreeing with the known scene


_CONTENTFUL = frozenset({"name", "shape", "colour", "size", "object", "have", "direction", "order"})
_HOPE = 1.0  # what the rest of a sentence may add to a reading that has fallen behind
NARROW = Width(inner=3, inner_margin=1.5, outer=2, outer_margin=1.2)
WIDE = Width(inner=10, inner_margin=5.0, outer=6, outer_margin=4.0, effort=2)


@lru_cache(maxsize=3_000)
def _planned(sentence: Sentence, rank: int) -> tuple[Parse, Plan]:
    return sentence.parse(rank), plan_of(sentence.parse(rank))


def search(sentences: Sequence[Sentence], width: Width) -> list[Discourse]:
    beam = [Discourse(any(sentence.has_shapes for sentence in sentences))]
    for number, sentence in enumerate(sentences):
        is_opening = number + 1 < len(sentences) and not beam[0].entities
        if is_opening and _CONTENTFUL.isdisjoint(token.kind for token in sentence.tokens):
            continue  # a title, or an instruction
        beam = _distinct(continuations(beam, sentence, number, width), width)
    return beam


def continuations(beam: Sequence[Discourse], sentence: Sentence, number: int, width: Width) -> list[Discourse]:
    """The readings after one more sentence. A parse that is too far behind to catch up is not tried."""
    grown: list[Discourse] = []
    for rank, analysis in enumerate(sentence.analyses):
        handicap = sentence.analyses[0].score - analysis.score
        floor = min(max((state.score for state in grown), default=-inf), beam[0].score) - width.outer_margin
        hopeful = [state for state in beam if width.guide or state.score - handicap > floor]
        if not hopeful:
            break
        parse, plan = _planned(sentence, rank)
        begun = [_begin(state, number, rank, handicap, plan) for state in hopeful]
        grown += _read(begun, parse, plan, width, -inf if width.guide else floor - _HOPE)
    return [_end(state, width) for state in grown]


def _begin(before: Discourse, sentence: int, rank: int, handicap: float, plan: Plan) -> Discourse:
    state = before.copy()
    state.sentence, state.found, state.score, state.before = sentence, {}, state.score - handicap, before
    is_announced = before.is_correcting and before.step is not None and before.step.rank >= 0  # by a bare "À không."
    state.is_correcting = plan.is_correction or is_announced
    state.step = Step(state.step, sentence, (), rank=rank)
    return state


def _read(states: list[Discourse], parse: Parse, plan: Plan, width: Width, floor: float) -> list[Discourse]:
    for step in plan.steps:
        if not (states := [state for state in states if state.score > floor]):
            break
        if isinstance(step, Link):
            for state in states:
                assert_link(state, step, parse)
        else:
            states = _resolve(states, step, width)
    return states


def _resolve(states: list[Discourse], referring: Referring, width: Width) -> list[Discourse]:
    leading = max(state.score for state in states)
    contexts = [Context(state, referring) for state in states if state.score > leading - width.inner_margin]
    options = [
        (context.state.score + score_of(candidate.features), context, candidate)
        for context in contexts
        for candidate in candidates(context)
    ]
    options.sort(key=lambda option: -option[0])
    kept = [option for option in options[: width.inner] if option[0] > options[0][0] - width.inner_margin]
    grown = [context.state.copy() if len(kept) > 1 else context.state for _, context, _ in kept]
    for state, (_, context, candidate) in zip(grown, kept, strict=True):
        choose(state, context, candidate)
    return grown


def _end(state: Discourse, width: Width) -> Discourse:
    """Objects named before any block go into the first; after a sentence of blocks, the story turns to an empty one."""
    named = [mention for mention in state.mentions if mention.sentence == state.sentence]
    if named and all(state.entities[mention.entities[0]].is_block for mention in named):
        single = [mention for mention in named if len(mention.entities) == 1]
        empty = (
            m.entities[0] for m in sorted(single, key=lambda m: not m.is_subject) if not state.peers(m.entities[0])
        )
        state.focus = next(empty, state.focus) if len(single) > 1 else state.focus
    for index in state.peers(-1) if state.focus >= 0 else ():
        if not state.entities[index].is_block:
            state.change(index, block=state.focus)
    if width.guide:
        bonus = width.guide(state)
        state.score, state.bonus = state.score + bonus - state.bonus, bonus
    return state


def _distinct(states: list[Discourse], width: Width) -> list[Discourse]:
    states.sort(key=lambda state: -state.score)
    kept: list[Discourse] = []
    for state in states:
        if len(kept) == width.outer or state.score < states[0].score - width.outer_margin:
            break
        if not any(same_reading(state, other) for other in kept):
            kept.append(state)
    return kept


def same_reading(one: Discourse, other: Discourse) -> bool:
    return (one.entities, one.facts, one.positions, one.focus) == (
        other.entities,
        other.facts,
        other.positions,
        other.focus,
    )
