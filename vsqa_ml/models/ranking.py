"""Learning the weights that rank the reader's readings: `make weights`.

Each story and question gives a pool of readings, of which the best are those that agree with the gold scene or the
labels. A logistic model over the named features, held near the priors, learns to put those first.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import click
import numpy as np
from scipy import optimize, sparse

from vsqa_ml import reading
from vsqa_ml.data.task import Gold, Story, load_task
from vsqa_ml.data.writing import write_text
from vsqa_ml.generation import generate
from vsqa_ml.models.agreement import Guide, gold_scene, scene_agreement
from vsqa_ml.reading import sentence, weights
from vsqa_ml.reading.grammar import RULES
from vsqa_ml.reading.meaning import Query
from vsqa_ml.reading.question import ReadQuestion
from vsqa_ml.reading.reference.beam import NARROW, WIDE, Width, continuations, same_reading
from vsqa_ml.reading.reference.discourse import Discourse
from vsqa_ml.reading.story import Readings
from vsqa_ml.reasoning.conventions import LOGIC
from vsqa_ml.reasoning.verdicts import verdict_of
from vsqa_ml.reasoning.world import World

_GENERATED = 50  # stories of each kind
_GENERATED_WEIGHT = 0.5
_STIFFNESS = 6.0  # how strongly a weight is held to its prior
_CHART_STIFFNESS = 18.0  # the chart prunes before later stages have a say, so its weights must stand on their own
_SMALLEST = 0.1  # adjustment worth keeping
_TRUSTED = 0.85  # agreement with the scene, below which the best reading found is no model for single sentences
_GUIDED = Width(inner=16, inner_margin=9.0, outer=3, outer_margin=6.0, effort=2)

Counts = tuple[tuple[str, int], ...]
Pool = dict[Counts, float]  # each reading's features, with its quality


def _counts(features: Iterable[str]) -> Counts:
    return tuple(sorted(Counter(features).items()))


class Example:
    """A labelled story. It keeps the best reading that any round has found, and pools that only grow, so that the
    weights cannot forget a mistake that they once made."""

    def __init__(self, story: Story, gold: list[Gold], scene: Mapping[str, Any] | None, weight: float) -> None:
        self.story, self.gold, self.scene, self.weight = story, gold, scene, weight
        self.pools: dict[object, Pool] = defaultdict(dict)
        self._best: tuple[float, Readings, Discourse] | None = None

    def collect(self, is_guided: bool) -> None:
        is_first, readings = self._best is None, Readings(self.story.text, (), WIDE)
        asked = [
            ReadQuestion(q.text, q.q_type, q.candidates, readings.lexicon, 1 + is_first) for q in self.story.questions
        ]
        quality, model, state = self._rate(readings, asked)
        if self.scene and quality < 1 and is_guided:
            guided = Readings(self.story.text, (), _GUIDED._replace(guide=Guide(self.scene)))
            quality, model, state = self._rate(guided, asked)
        if self.scene and quality >= _TRUSTED:
            self._collect_sentences(model, state, Guide(self.scene))
        world = World(gold_scene(self.scene) if self.scene and quality < 0.97 else model.scene_of(state))
        for at, read in enumerate(asked):
            for rank, analysis in enumerate(read.sentence.analyses):
                self.pools["question", at][_counts(analysis.features)] = self._is_right(read.reading(rank), at, world)

    def _is_right(self, query: Query, at: int, world: World) -> bool:
        question = self.story.questions[at]
        verdict = verdict_of(query, question.q_type, question.labels, world, LOGIC)
        return verdict.read and not verdict.unmatched and {question.labels[k] for k in verdict.chosen} == self.gold[at]

    def _rate(self, readings: Readings, asked: Sequence[ReadQuestion]) -> tuple[float, Readings, Discourse]:
        for state in readings.states:
            if self.scene:
                quality = scene_agreement(readings.scene_of(state), self.scene)
            else:
                world = World(readings.scene_of(state))
                quality = fmean(self._is_right(read.query, at, world) for at, read in enumerate(asked))
            self.pools["story"][_counts(readings.features_of(state))] = quality
            if self._best is None or quality > self._best[0]:
                self._best = quality, readings, state
        assert self._best
        return self._best

    def _collect_sentences(self, model: Readings, final: Discourse, guide: Guide) -> None:
        """From the best reading of what came before, each sentence's readings compete with the best one's own."""
        current, after = Readings(self.story.text, (), NARROW._replace(effort=WIDE.effort)), final.before
        while after and (before := after.before):
            pool, wanted = self.pools["sentence", id(after), after.sentence], guide(after)
            pool[_counts(model.features_of(after, before.step))] = 1.0
            for state in continuations([before], current.sentences[after.sentence][1], after.sentence, WIDE):
                if (bonus := guide(state)) < wanted or same_reading(state, after):
                    pool.setdefault(_counts(current.features_of(state, before.step)), float(bonus >= wanted))
            after = before


def _is_of_the_chart(feature: str) -> bool:
    return feature in RULES or feature.startswith(("skip", "phrase ", "attached ", "rare ")) or " then " in feature


def _fit(pools: Sequence[tuple[Pool, float]]) -> dict[str, float]:
    """Maximise the probability of each pool's best readings. A worse reading must lose by a wider margin."""
    pools = [(pool, weight) for pool, weight in pools if len(pool) > 1 and max(pool.values()) > 0]
    names = sorted({name for pool, _ in pools for features in pool for name, _ in features})
    column = {name: at for at, name in enumerate(names)}
    readings = [features for pool, _ in pools for features in pool]
    cells = [(count, row, column[name]) for row, features in enumerate(readings) for name, count in features]
    values, rows, columns = zip(*cells, strict=True)
    matrix = sparse.csr_matrix((values, (rows, columns)), dtype=float)
    sizes = [len(pool) for pool, _ in pools]
    starts, pool_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(pools)), sizes)
    quality = np.array([value - 1e-4 * dict(own).get("skip", 0) for pool, _ in pools for own, value in pool.items()])
    is_best = quality >= np.maximum.reduceat(quality, starts)[pool_of] - 1e-9
    base = matrix @ np.array([weights.prior(name) for name in names]) + ~is_best
    importance = np.array([weight for _, weight in pools])

    stiffness = np.array([_CHART_STIFFNESS if _is_of_the_chart(name) else _STIFFNESS for name in names])

    def shares(scores: Any) -> tuple[Any, Any]:
        top = np.maximum.reduceat(scores, starts)
        exponentials = np.exp(scores - top[pool_of])
        totals = np.add.reduceat(exponentials, starts)
        return np.log(totals) + top, exponentials / totals[pool_of]

    def loss(change: Any) -> tuple[float, Any]:
        scores = base + matrix @ change
        (everything, chance), (best, best_chance) = shares(scores), shares(np.where(is_best, scores, -1e9))
        gradient = matrix.T @ ((chance - best_chance) * importance[pool_of])
        return importance @ (everything - best) + stiffness * change @ change, gradient + 2 * stiffness * change

    found = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {
        name: round(float(change), 1) for name, change in zip(names, found, strict=True) if abs(change) >= _SMALLEST
    }


def _averaged(fits: Sequence[Mapping[str, float]]) -> dict[str, float]:
    means = {name: fmean(fit.get(name, 0.0) for fit in fits) for name in sorted({name for fit in fits for name in fit})}
    return {name: mean for name, mean in means.items() if abs(mean) >= _SMALLEST}


def _examples(source: Any, weight: float) -> Iterator[Example]:
    task = load_task(source)
    gold = iter(task.gold() if task.questions else ())
    for story, entry in zip(task.stories, task.document["data"], strict=True):
        yield Example(story, [next(gold) for _ in story.questions], entry.get("scene"), weight)


def learn(files: Sequence[str], rounds: int) -> Iterator[dict[str, float]]:
    """The adjustments after each round, from the priors on. The first round's pools are too thin to count."""
    examples = [example for file in files for example in _examples(file, 1.0)]
    for loose in (False, True):
        examples += _examples(generate(_GENERATED, seed=2000 + loose, loose=loose), _GENERATED_WEIGHT)
    adjustments: dict[str, float] = {}
    fits = []
    for number in range(rounds):
        weights.adjust(adjustments)
        sentence.forget()
        for example in examples:
            example.collect(is_guided=number % 2 == 0)
        adjustments = _fit([(pool, example.weight) for example in examples for pool in example.pools.values()])
        fits.append(adjustments)
        yield _averaged(fits[1:] or fits)


@click.command()
@click.argument("files", nargs=-1)
@click.option("--rounds", default=4)
def main(files: tuple[str, ...], rounds: int) -> None:
    """Learn from generated stories and from labelled FILES, and rewrite the reader's adjustments."""
    gc.set_threshold(200_000, 50, 100)  # most of what is made is kept
    heading = "# What training adds to each feature's prior. `make weights` writes this file."
    for number, adjustments in enumerate(learn(files, rounds), 1):
        lines = [f"{change:.1f} {name}" for name, change in adjustments.items()]
        write_text(Path(reading.__file__).with_name(weights.ADJUSTMENTS), "\n".join([heading, *lines, ""]))
        click.echo(f"Round {number}: {len(lines):,} weights adjusted", err=True)


if __name__ == "__main__":
    main()
