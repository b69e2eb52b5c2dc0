"""An instructor's own givens make a sound question, or get a message that names the cause."""

import pytest

from grader.course import drawing
from tests.course.drawn import draws

MATRIX = {"tp": 30, "fn": 10, "fp": 20, "tn": 140}


def altered(value):
    """One given, as it might be mistyped or taken to an extreme."""
    yield from (0, -1, 1, 0.5, 10**7, "text", [])
    if isinstance(value, list):
        yield from (value[:1], value[:-1], value[::-1], value[:1] * len(value), [0] * len(value))
        yield [0, *value[1:]]
        yield [-1, *value[1:]]


@pytest.mark.slow
@pytest.mark.parametrize("name", drawing.TYPES)
def test_odd_givens_give_a_question_or_a_cause(name):
    sound = draws.givens(name, 0)
    for given, value in sound.items():
        for other in altered(value):
            try:
                question = drawing.build(name, sound | {given: other})
            except ValueError as error:
                assert any(each in str(error) for each in (*sound, "graded fairly")), (given, other)
            else:
                assert question.check(**question.key).score == question.points


@pytest.mark.parametrize(
    ("name", "givens", "cause"),
    [
        ("rates-from-table", MATRIX | {"tp": -1}, "tp must be 0 or more"),
        ("rates-from-table", MATRIX | {"tp": 1.5}, "tp: .*integer"),
        ("rates-from-table", {"tp": 30, "fn": 10, "fp": 20}, "tn: .*required"),
        ("rates-from-table", MATRIX | {"row": "actual"}, "rows"),
        ("rates-from-table", MATRIX | {"story": 3}, "story must be text"),
        ("mae-and-rmse", {"actual": [1, 2, 3], "predicted": [1, 2]}, "equally many"),
        ("mae-and-rmse", {"actual": [1, "x"], "predicted": [1, 2]}, "actual, value 2"),
        ("r-squared", {"actual": [5, 5], "predicted": [1, 2]}, "actual must hold different"),
        ("rates-of-tables", MATRIX, "rates-from-table"),
    ],
)
def test_the_cause_is_named(name, givens, cause):
    with pytest.raises(ValueError, match=cause):
        drawing.build(name, givens)


def test_a_story_of_ones_own_replaces_only_the_story():
    ours = drawing.build("rates-from-table", MATRIX)
    theirs = drawing.build("rates-from-table", MATRIX | {"story": "Our lapse model."})
    assert theirs.prompt == ours.prompt.replace(ours.story, "Our lapse model.")
