"""Explanations that are easy and false stay out of all that a student reads."""

import re

import numpy as np
import pytest

import grader
from grader import course, data
from grader.course.sample_answers import stored
from grader.course.workbook import SOLUTIONS, saved_cells, text_of
from grader.marking import Written
from tests.course.drawn import draws

FALSE = re.compile(
    r"typically off|typical (size of|ratio)|typical error (\(RMSE|of \$)"
    r"|adding predictors lowers bias|variance overtakes bias|95% of the Pearson",
    re.IGNORECASE,
)


def texts_of(question):
    yield from (question.with_discussion().prompt, question.solution, *question.hints)
    for part in question.with_discussion().parts:
        if isinstance(part, Written):
            yield from (part.model_answer, *part.rubric)


def test_nothing_that_we_offer_as_right_holds_a_false_gloss():
    questions = [
        *course.questions().values(),
        *(draws.question(t, 0) for t in grader.question_types()),
    ]
    texts = [
        *(text for question in questions for text in texts_of(question)),
        *(text_of(cell) for path in SOLUTIONS.glob("*.ipynb") for cell in saved_cells(path)),
        *(samples[-1].answer for samples in stored().values()),
    ]
    assert [found[0] for text in texts if (found := FALSE.search(text))] == []


def test_chapter_5_is_right_about_how_far_the_rmse_is_from_a_typical_error():
    test = data.predictions("test")
    errors = np.abs(test["glm_cost"] - test["cost"])
    rmse = np.sqrt(np.mean(errors**2))
    cells = saved_cells(SOLUTIONS / "05-mae-against-rmse.ipynb")
    (said,) = re.findall(r"RMSE is not the typical error.*", "\n".join(map(text_of, cells)))
    expected = [rmse, np.median(errors), 100 * np.mean(errors < rmse)]
    assert [*map(int, re.findall(r"\d+", said))] == pytest.approx(expected, abs=0.5)
