"""`grader grade` turns off the search for cycles, so marking must leave none behind."""

import gc

import pytest

from grader import course


@pytest.mark.parametrize(
    "form", ["1.{}", "{},5", "sqrt({}/3)", "{}/0", "about {} or so", "{} ++", "{} (x)"]
)
def test_marking_leaves_no_cycles(form):
    question = course.question("practice3")
    question.check(mae_a=form.format(0))
    gc.freeze()  # only what is made from here on is searched
    gc.disable()
    try:
        for number in range(1, 20):
            question.check(mae_a=form.format(number), rmse_a=str(number), lower_mae="A")
        assert gc.collect() == 0
    finally:
        gc.enable()
        gc.unfreeze()
