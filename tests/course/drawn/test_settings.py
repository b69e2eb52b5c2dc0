"""Stories take place in many settings, each only with numbers that make sense there."""

from random import Random

import pytest

from grader.course import drawing
from grader.course.drawing.settings import AMOUNTS, EVENTS
from tests.course.drawn import draws


def given(name, field, count=draws.MANY):
    return {givens[field] for givens in (draws.givens(name, seed) for seed in range(count))}


@pytest.mark.slow
def test_at_least_30_settings_and_12_subtasks_are_drawn():
    assert len(given("be-the-grader", "setting") | given("counting-folds", "setting")) >= 30
    assert len(given("be-the-grader", "subtask")) == 12


def test_a_rare_event_is_never_common_and_a_small_bill_never_large():
    assert given("auc-by-pairs", "setting", 40).isdisjoint({"theft", "fraud", "cyber", "loans"})
    assert given("mae-and-rmse", "setting", 40).isdisjoint({"glass", "dental", "pets", "travel"})
    assert given("put-it-in-dollars", "setting", 40).isdisjoint({"care", "knees", "trucking"})


# As the release before these settings drew them. Progress holds only the type and the seed.
@pytest.mark.parametrize(
    ("name", "seed", "words"),
    [
        ("auc-by-pairs", 0, "which vehicles will be stolen"),
        ("follow-the-verb", 915, "the cost of a back injury"),
        ("convert-and-compare", 0, "kitchen fires"),
    ],
)
def test_a_stored_seed_still_draws_its_story(name, seed, words):
    assert words in drawing.draw(name, seed).story


def test_a_new_seed_is_never_one_that_an_earlier_release_could_have_stored():
    random = Random(0)
    assert min(drawing.new_seed(random) for _ in range(100)) >= 2**32


@pytest.mark.parametrize(("name", "known"), [("auc-by-pairs", EVENTS), ("mae-and-rmse", AMOUNTS)])
def test_an_instructor_may_name_any_setting_and_is_told_of_an_unknown_one(name, known):
    for setting, scene in known.items():
        assert scene.team in drawing.build(name, draws.givens(name, 0) | {"setting": setting}).story
    with pytest.raises(ValueError, match="setting must be one of: general"):
        drawing.build(name, draws.givens(name, 0) | {"setting": "moon"})
