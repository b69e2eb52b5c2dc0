"""The most common wrong answers, and when they put the key in doubt, in made-up classes."""

import re

import pytest

from tests.classroom.assign.amending import Course

DOUBLE = """title = "T"
[[question]]
type = "number"
prompt = "Double {{n}}."
answer = "3 * n"
variables = { n = [5, 6, 7] }
"""


def warnings(course):
    course.grade()
    return [notice for notice in course.outcome.notices if "may be wrong" in notice]


def test_one_value_however_it_is_typed_is_counted_together_and_flags_the_key(tmp_path):
    course = Course(tmp_path)
    for number, typed in enumerate(["1.75", "7/4", "$1.75", "1.750", "1,75", "2.5", "9", "9", "8"]):
        course.hand_in(f"s{number}", q1=typed)
    (warning,) = warnings(course)
    assert "q1 may be wrong: 5 of 9 students answered 1.75, and 1 gave the key's answer" in warning
    (part,) = course.outcome.wrong_answers
    assert [(each.text, each.students) for each in part.most_common] == [("1.75", 5), ("9.00", 2)]
    report = (course.out / "report.html").read_text(encoding="utf-8")
    assert "Check the key" in report and "<strong>9.00</strong>" in report
    course.amend("answer = 2.5\n", "answer = 1.75\n")
    assert warnings(course) == []


@pytest.mark.parametrize(("question", "right", "wrong"), [("q1", "2.5", "6.25"), ("q2", "b", "a")])
@pytest.mark.parametrize("majority_is_strong", [True, False])
def test_a_tempting_answer_flags_the_key_only_if_strong_students_give_it(
    tmp_path, question, right, wrong, majority_is_strong
):
    course = Course(tmp_path)
    for number in range(9):
        in_majority = number < 6
        other = "a, c" if in_majority == majority_is_strong else "none"
        course.hand_in(f"s{number}", q3=other, **{question: wrong if in_majority else right})
    flagged = [each for each in warnings(course) if f"to {question} " in each]
    assert len(flagged) == majority_is_strong


def test_a_wrong_formula_is_flagged_across_variants(tmp_path):
    course = Course(tmp_path, DOUBLE)
    for student in (f"s{number}" for number in range(12)):
        shown = re.search(r"\d", course.files.key.questions_for(student)[0].story)[0]
        course.hand_in(student, q1=str(2 * int(shown)))
    (warning,) = warnings(course)
    assert "agree on an answer that is not the key's, and 0 match" in warning


@pytest.mark.parametrize(("size", "matching", "flags"), [(10, 1, 1), (10, 2, 0), (9, 0, 0)])
def test_with_few_to_a_variant_it_is_enough_that_hardly_any_match(tmp_path, size, matching, flags):
    course = Course(tmp_path, DOUBLE.replace("[5, 6, 7]", "{ from = 100, to = 999 }"))
    for number in range(size):
        shown = re.search(r"\d+", course.files.key.questions_for(f"s{number}")[0].story)[0]
        course.hand_in(f"s{number}", q1=str(3 * int(shown) if number < matching else number))
    assert ["matches 1 of the 10 answers" in each for each in warnings(course)] == [True] * flags
    report = (course.out / "report.html").read_text(encoding="utf-8")
    assert ("may be wrong" in report) == bool(flags)
