"""A worked custom group. People tend to call two things far apart when others lie between them."""

from vsqa_ml import Case

NEAR, FAR = 4, 5  # FR's labels


def spacing(case: Case) -> dict[str, float | list[float]]:
    if case.q_type != "FR" or not case.first or not case.second:
        return {}  # a feature that is left out is 0
    between = sum(
        any(
            case.holds(case.first[0], direction, other) and case.holds(other, direction, case.second[0])
            for direction in ("left", "right", "above", "below")
        )
        for other in case.objects
    )
    return {
        "between": between,  # a number describes the question
        "suggests": [float(label == (FAR if between else NEAR)) for label in case.labels],  # a list, each label
    }
