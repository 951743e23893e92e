"""Training a head: starting scores, then linear terms, then trees. Each stage must earn its place."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from vsqa_ml.errors import InputError
from vsqa_ml.features.table import LABEL, is_custom, source_of
from vsqa_ml.models.boosting import held_out_loss, lightgbm, train_booster
from vsqa_ml.models.folds import assign_folds
from vsqa_ml.models.head import CHOSEN, REJECTED, UNREAD, VERDICTS, Examples, Head
from vsqa_ml.models.linear import fit_linear
from vsqa_ml.models.tree_settings import ROUNDS, SMALL_DATA, bold_settings, cautious_settings, screening_settings
from vsqa_ml.models.trees import Trees

RULE = "evidence.rule"
_SEGMENTED = ("lexical.", "tfidf.")
_SUREST = 7.0  # log odds; from a surer start, rows have no curvature left for the trees to correct
_PROOF = 10.0  # held-out deviance that trees must remove
_PROOF_SHARE = 0.03


def untrained_head(labels: int, styles: int) -> Head:
    """For a type that training never saw: the rules alone, nine times in ten."""
    return Head([[-3.0] * labels, [2.0] * labels, [-1.0] * labels] * styles, Trees(), {}, 1)


def train_head(examples: Examples, labels: int, styles: int, seed: int, given: Mapping[str, Any]) -> Head:
    """`given` holds the user's settings for LightGBM. With any, the trees are fitted as told, on every feature."""
    head = Head(_starts(examples, labels, styles), Trees(), {}, len(examples.names))
    has_rules = bool((examples.said % VERDICTS != UNREAD).any())
    if has_rules:
        unread = head.start_scores(np.full_like(examples.said, UNREAD), examples.positions)
        gain = examples.deviance(unread) - examples.deviance(_scores(head, examples))
        head = replace(head, gains={RULE: round(max(gain, 0.0), 3)})
    if len(set(examples.targets.tolist())) < 2 or not examples.rows.nnz:
        return head
    head = _with_linear_terms(head, examples)
    start = _scores(head, examples)
    if given or not has_rules:
        ungated = {"min_gain_to_split": 0.0, **given} if given else {}  # behind our gate, most settings do nothing
        return _with_trees(head, examples, start, cautious_settings(examples.questions, has_rules) | ungated, seed)
    screened = _with_trees(head, examples, start, screening_settings(examples.questions), seed)
    custom = list(filter(is_custom, examples.names))  # few, and there for a reason: held-out stories alone judge them
    if not screened.trees.text and not custom:
        return head
    sources = {*map(source_of, [*screened.columns, *custom]), RULE, LABEL}
    # Word counts make every prediction load pyvi, so they must beat what the other features do without them.
    choices = dict.fromkeys(map(frozenset, ({name for name in sources if not name.startswith(_SEGMENTED)}, sources)))
    without = examples.deviance(start)
    best, least = None, without - max(_PROOF, _PROOF_SHARE * without)
    for narrow in (_narrowed(examples, choice) for choice in choices):
        for settings in bold_settings(examples.questions) if narrow.rows.nnz else ():
            deviance, rounds = _held_out_deviance(narrow, start, settings, seed)
            if deviance < least:
                best, least = (narrow, settings | {ROUNDS: rounds}), (1 - _PROOF_SHARE) * deviance
    if best is None:
        return head
    examples, settings = best
    columns = {name: examples.names.index(name) for name in head.columns}
    return _with_trees(replace(head, columns=columns, width=len(examples.names)), examples, start, settings, seed)


def _narrowed(examples: Examples, sources: Container[str]) -> Examples:
    kept = [at for at, name in enumerate(examples.names) if source_of(name) in sources]
    return replace(examples, names=[examples.names[at] for at in kept], rows=examples.rows[:, kept])


def _scores(head: Head, examples: Examples) -> Any:
    return head.scores(examples.rows, examples.said, examples.positions)


def _starts(examples: Examples, labels: int, styles: int) -> list[list[float]]:
    """How often rows of each kind are right, smoothed so that the rules are trusted where data is short."""

    def log_odds(rows: Any, prior: float, strength: int = 4) -> float:
        right, total = examples.weights[rows & (examples.targets > 0)].sum(), examples.weights[rows].sum()
        share = (right + strength * prior) / (total + strength)
        return round(float(np.clip(np.log(share / (1 - share)), -_SUREST, _SUREST)), 6)

    positions, starts = np.minimum(examples.positions, labels - 1), []
    for style in range(styles):
        for verdict, prior in ((REJECTED, 0.05), (CHOSEN, 0.9)):
            own = examples.said == style * VERDICTS + verdict
            overall = 1 / (1 + np.exp(-log_odds(own, prior)))
            starts.append([log_odds(own & (positions == label), overall, 10) for label in range(labels)])
        in_style = examples.said // VERDICTS == style
        starts.append([log_odds(in_style & (positions == label), 0.3) for label in range(labels)])
    return starts


def _with_linear_terms(head: Head, examples: Examples) -> Head:
    fitted = fit_linear(examples, _scores(head, examples), len(head.starts))
    if fitted is None:
        return head
    starts = np.round(fitted.scale * np.array(head.starts) + fitted.offsets[:, None], 6).tolist()
    columns = {name: examples.names.index(name) for name in fitted.weights}
    seen = {name: examples.rows[:, [column]] for name, column in columns.items()}
    linear = {
        name: [float(f"{weight:.7g}"), float(seen[name].min()), float(seen[name].max())]
        for name, weight in fitted.weights.items()
    }
    return replace(head, starts=starts, columns=columns, linear=linear, gains=_added(head.gains, fitted.gains))


def _with_trees(head: Head, examples: Examples, start: Any, settings: Mapping[str, Any], seed: int) -> Head:
    shaping = {name: value for name, value in settings.items() if name != ROUNDS}
    try:
        text = train_booster(
            examples.rows, examples.targets, shaping, settings[ROUNDS], seed, init_score=start, weight=examples.weights
        )
    except lightgbm().basic.LightGBMError as error:
        raise InputError(f"lightgbm: {str(error).partition(' at /')[0].strip()}") from None
    trees = Trees(text)
    gains = trees.gains()
    if not (total := sum(gains.values())):
        return head
    used = {examples.names[column]: column for column in gains}
    head = replace(head, trees=trees, columns=head.columns | used)
    fall = max(examples.deviance(start) - examples.deviance(_scores(head, examples)), 0.0)
    return replace(head, gains=_added(head.gains, {name: fall * gains[at] / total for name, at in used.items()}))


def _held_out_deviance(examples: Examples, start: Any, settings: Mapping[str, Any], seed: int) -> tuple[float, int]:
    """At the best number of rounds, and that number."""
    folds = np.array(assign_folds(examples.stories.tolist(), 5 if examples.questions < SMALL_DATA else 3))
    if not folds.any():
        return np.inf, 0
    loss, rounds = held_out_loss(
        examples.rows, examples.targets, settings, folds, seed, init_score=start, weight=examples.weights
    )
    return 2 * loss * examples.weights.sum(), rounds


def _added(gains: Mapping[str, float], more: Mapping[str, float]) -> dict[str, float]:
    return {name: round(float(gain), 3) for name, gain in (Counter(gains) + Counter(more)).items()}
