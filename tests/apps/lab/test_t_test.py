import pytest
from scipy import stats

from grader.course.labs.t_test import TTest


@pytest.mark.parametrize("degrees", [2, 3, 4, 5, 9, 18, 99, 1999, 3998])
@pytest.mark.parametrize("difference", [0, -0.7, 4, 9, 80])
def test_it_agrees_with_scipy(difference, degrees):
    test = TTest(difference, 2, degrees)
    assert test.p_value == pytest.approx(2 * stats.t.sf(abs(difference) / 2, degrees), abs=1e-11)
    assert test.interval == pytest.approx(stats.t.interval(0.95, degrees, difference, 2))
