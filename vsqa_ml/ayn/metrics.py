"""The metrics of both subtasks. `None` is a missing or unreadable prediction, which is wrong."""

from collections.abc import Sequence

from vsqa_ml.ayn.items import OPTIONS, SPOKEN

Metrics = dict[str, float]


def spoken_metrics(labels: Sequence[int], choices: Sequence[int | None]) -> Metrics:
    """Recall and F1 are averaged over the classes in the gold file."""
    right = [label for label, choice in zip(labels, choices, strict=True) if label == choice]
    classes = sorted(set(labels))
    recalls = [right.count(option) / labels.count(option) for option in classes]
    f1s = [2 * right.count(option) / (labels.count(option) + choices.count(option)) for option in classes]
    return {
        "accuracy": _share(len(right), len(labels)),
        "mean_recall": _share(sum(recalls), len(recalls)),
        "macro_f1": _share(sum(f1s), len(f1s)),
    }


def statement_metrics(labels: Sequence[int], verdicts: Sequence[Sequence[bool | None]]) -> Metrics:
    """`labels` has each item's true statement, and `verdicts` its three predictions."""
    true_right = false_right = both_false_right = all_right = any_right = 0
    for label, three in zip(labels, verdicts, strict=True):
        positive = three[label] is True
        negatives = sum(verdict is False for index, verdict in enumerate(three) if index != label)
        true_right += positive
        false_right += negatives
        both_false_right += negatives == 2
        all_right += positive and negatives == 2
        any_right += positive or negatives > 0
    return {
        "combined_accuracy": _share(all_right, len(labels)),
        "q_plus_accuracy": _share(true_right, len(labels)),
        "q_minus_accuracy": _share(false_right, 2 * len(labels)),
        "q_minus_both": _share(both_false_right, len(labels)),
        "hallucination_rate": _share(true_right - all_right, len(labels)),
        "cfhr_2": _share(true_right - all_right, true_right),
        "cfhr_3": _share(any_right - all_right, any_right),
    }


def score_choices(subtask: str, labels: Sequence[int], choices: Sequence[int]) -> Metrics:
    if subtask == SPOKEN:
        return spoken_metrics(labels, choices)
    return statement_metrics(labels, [[index == choice for index in range(OPTIONS)] for choice in choices])


def _share(part: float, whole: int) -> float:
    return part / whole if whole else 0.0
