"""In any order of events, a grade is the independent model's, or is withheld for a real doubt."""

import pytest

from tests.classroom.semesters.stories import check


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 40))]
)
def test_a_random_semester(seed):
    assert check(seed)["runs"]
