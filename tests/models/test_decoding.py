import numpy as np
import pytest

from vsqa_ml.models.decoding import decode

FR = tuple(range(8))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([3, 2, -5, -5, -5, -5, -5, -5], [0]),
        ([-5, -5, 1, -5, 2, 3, -5, -5], [2, 5]),
        ([1, -5, -5, -5, -5, -5, -5, 4], [7]),
        ([-5, -5, -5, -1, -5, -5, -5, -3], [3]),
    ],
)
def test_fr_is_never_contradictory_or_empty(scores, expected):
    assert decode("FR", FR, np.array(scores, float)).answer == expected


def test_fb_may_be_empty():
    assert decode("FB", ("A", "B"), np.array([-1.0, -2.0])).answer == []


def test_no_dk_takes_the_runner_up():
    decision = decode("YN", ("Yes", "No", "DK"), np.array([-3.0, -1.0, 4.0]), no_dk=True)
    assert decision.answer == ["No"] and decision.probabilities[2] == 0
