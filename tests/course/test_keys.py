"""Every key and numeric mistake of the chapters, against `expected.py`. A new one must be there."""

import math

import pytest

from grader import course
from grader.marking import Choice, Number, Slip, Written
from tests.course.expected import QUESTIONS
from tests.course.worked import Worked, disagreements


@pytest.mark.parametrize("question", course.questions().values(), ids=lambda each: each.id)
def test_the_key_and_each_mistake_agree_with_an_independent_answer(question):
    parts = [part for part in question.parts if not isinstance(part, Written)]
    expected = QUESTIONS.get(question.id, {})
    assert expected.keys() == {part.id for part in parts}, "add them to the topic's expected.py"
    for part in parts:
        answer = expected[part.id]
        if isinstance(part, Number):
            assert list(disagreements(part, answer)) == []
            answer = "undefined" if math.isnan(answer) else f"{answer:.{part.places}f}"
        elif isinstance(part, Choice):
            assert ", ".join(part.right) == answer, part.id
            answer = part.key
        else:
            assert (", ".join(reason[0] for reason in part.required) or "none") == answer, part.id
        assert question.check(**{part.id: answer}).parts[part.id].status == "correct"


@pytest.mark.parametrize(
    ("expected", "complaint"),
    [
        (Worked(2.001, doubled=[4, 8]), "should be 2.001"),
        (Worked(2, doubled=[4, 8.001]), "should give"),
        (Worked(2, doubled=[4, 8, 16]), "should give"),
        (Worked(2, doubled=4), "should give"),
        (Worked(2, halved=1), "no independent calculation"),
        (2, "no independent calculation"),
    ],
)
def test_a_value_that_differs_or_has_no_calculation_is_caught(expected, complaint):
    part = Number("x", "", 2, slips=(Slip("doubled", 4, ""), Slip("doubled", 8, "")))
    assert list(disagreements(part, Worked(2, doubled=[4, 8]))) == []
    (found,) = disagreements(part, expected)
    assert complaint in found
