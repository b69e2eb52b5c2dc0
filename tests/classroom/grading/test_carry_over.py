"""Manual grades after an amendment, and what the regrade says about each score."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.reporting.score_changes import ScoreChange
from grader.classroom.run import Options, grade_class
from tests.classroom.assign.amending import Course, amend, edited
from tests.classroom.assign.setting import MIXED
from tests.classroom.review.classes import act, opened

FROZEN = Path(__file__).parents[1] / "assign/version1"
FIRST = '"Says that squaring weighs large errors more"'
SECOND = '"Links that to the cost of a large miss"'
BOTH = f"{FIRST}, {SECOND}"


@pytest.mark.parametrize(
    ("score", "ticks", "old", "new", "after"),
    [
        ("2", [1], "points = 4", "points = 8", (4, (1,))),
        ("3", [], "points = 4", "points = 2", (1.5, ())),
        ("2", [1], BOTH, f"{SECOND}, {FIRST}", (2, (0,))),
        ("3", [1], BOTH, f"{SECOND}, {FIRST}", (3, (0,))),
        ("2", [1], BOTH, SECOND, (4, (0,))),
        ("2", [1], BOTH, FIRST, (0, ())),
        ("4", [], BOTH, FIRST, (4, (0,))),
        ("2", [1], SECOND, f"{{ line = {SECOND}, weight = 3 }}", (3, (1,))),
        ("2", [1], "a large miss", "a  LARGE miss.", (2, (1,))),
        ("2", [1], "Squaring punishes", "It punishes", (2, (1,))),
        ("3", [1], BOTH, SECOND, "typed in rather than checked off"),
        ("2", [1], BOTH, f'{BOTH}, "Names a risk"', 'line "Names a risk" has been added'),
        ("4", [], "Links that", "Fails to link that", "has been reworded"),
        ("2", [1], SECOND, '"Names a risk"', 'line "Names a risk" has been added'),
    ],
)
def test_a_written_grade_follows_or_returns_to_review(tmp_path, score, ticks, old, new, after):
    course = Course(tmp_path)
    course.hand_in("ana", q4_answer="Big misses cost more.")
    course.grade()
    course.give("ana", "q4 · answer", score, ticks)
    course.amend(old, new)
    course.grade()
    grade = course.grades["ana"]
    if isinstance(after, str):
        assert (grade.status, grade.pending) == ("review", 4) and after in grade.problems[0]
    else:
        assert grade.final and (grade.score, grade.questions[3].parts[0].mark.ticks) == after
    course.amend()
    assert course.grade() == {"ana": float(score)}


def test_the_review_page_gives_the_reason_and_keeps_the_ticks_and_comment(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ana", q4_answer="Big misses cost more.")
    course.grade()
    course.give("ana", "q4 · answer", "2", [1], "Mention squaring.")
    course.amend(BOTH, f'"Names a risk", "Is brief", {BOTH}')
    course.grade()
    page = opened(course)
    html = page.html()
    assert "Names a risk&#34; has been added" in html and "Mention squaring." in html
    assert html.count(" checked") == 1 and 'data-key="4" checked' in html
    act(page, "save", score="2", ticks=[1, 3])
    assert course.grade() == {"ana": 2} and course.grades["ana"].final


@pytest.mark.parametrize(
    ("typed", "score", "new", "after"),
    [
        ("3", "2", "answer = 3", 2),
        ("3", "1", "answer = 3", "the correct answer has changed"),
        ("2.49", "2", "answer = 3", "the correct answer has changed"),
        ("2.5 or so?", "2", "answer = 3", "the correct answer has changed"),
        ("3 or so?", "0", "answer = 2.5\naccept = [3]", "the accepted answers have changed"),
        ("2.49", "2", "answer = 2.5\naccept = [3]", 2),
    ],
)
def test_an_override_stands_unless_the_new_key_puts_it_in_doubt(tmp_path, typed, score, new, after):
    course = Course(tmp_path)
    course.hand_in("ana", q1=typed)
    course.grade()
    course.give("ana", "q1 · answer", score, due="?" in typed)
    course.amend("answer = 2.5\n", f"{new}\n")
    course.grade()
    grade = course.grades["ana"]
    if isinstance(after, str):
        assert grade.status == "review" and after in grade.problems[0]
        course.give("ana", "q1 · answer", "0.5")
        after = course.grade() and 0.5
    assert (course.grades["ana"].score, course.grades["ana"].final) == (after, True)


def test_a_version_1_grade_takes_its_maximum_and_rubric_from_the_first_key(tmp_path):
    """It is 2 of 4, for the second line."""
    (tmp_path / "set/private").mkdir(parents=True)
    shutil.copy(FROZEN / "hw1.key.json", tmp_path / "set/private")
    (tmp_path / "out").mkdir()
    shutil.copy(FROZEN / "marks.jsonl", tmp_path / "out")
    for points, rubric, score, ticks in [(8, BOTH, 4, (1,)), (1, f"{SECOND}, {FIRST}", 0.5, (0,))]:
        text = edited(f"variants = 3\n{MIXED}", "points = 4", f"points = {points}", BOTH, rubric)
        assignment = load_assignment(amend(tmp_path, text).key_file)
        (grade,) = grade_class(assignment, FROZEN / "student-014.ipynb", tmp_path / "out").grades
        assert (grade.score, grade.questions[3].parts[0].mark.ticks) == (10 + score, ticks)


def test_a_regrade_says_whose_score_changed_by_how_much_and_why(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ana", q1="3", q2="b")
    course.hand_in("ben", q1="2.5", q2="b", q4_answer="Big misses cost more.")
    course.hand_in("cy", q1="7", q2="a")
    course.hand_in("dee", q1="7")
    course.grade()
    assert course.changes == {}
    course.give("ben", "q4 · answer", "1")
    course.hand_in("cy", q1="7", q2="b")
    course.hand_in("eve", q2="b")
    course.amend("answer = 2.5\n", "answer = 3\n")
    course.grade()
    fixed = "the correct answer changed from 2.5 to 3."
    assert list(course.changes.items()) == [
        (
            "ben",
            (
                "3 of 10 to 2 of 10 (-1)",
                f"q1, from 2 to 0: {fixed} q4, from 0 to 1: its manual grade changed.",
            ),
        ),
        ("cy", ("0 of 10 to 1 of 10 (+1)", "q2, from 0 to 1: the submitted answer changed.")),
        ("ana", ("1 of 10 to 3 of 10 (+2)", f"q1, from 0 to 2: {fixed}")),
        ("eve", ("no score to 1 of 10", "The submission is new.")),
    ]
    assert "4 scores changed" in (course.out / "report.html").read_text(encoding="utf-8")
    course.grade()
    assert course.changes == {}
    course.amend("answer = 2.5\n", "answer = 3\n", "points = 3", "points = 3\ndrop = true")
    course.grade()
    assert course.changes["dee"] == ("0 of 10 to 0 of 7", "q3, from 0 to 0: it was dropped.")
    course.grade(Options(completion=True))
    assert course.changes["dee"][1] == "q1, from 0 to 2: --completion or --written changed."


def test_one_students_earlier_comment_is_not_offered_for_a_classmate(tmp_path):
    course = Course(tmp_path)
    for student in ("ana", "ben"):
        course.hand_in(student, q4_answer="Big misses cost more.")
    course.grade()
    course.give("ana", "q4 · answer", "2", [1], "Ana, please see me.")
    course.amend(BOTH, f'"Names a risk", {BOTH}')
    course.grade()
    html = opened(course).html()
    assert "has been added" in html and "please see me" not in html
    assert "please see me" in opened(course, student="ana").html()


def test_version_1_results_are_compared_through_their_sheet(tmp_path):
    """The frozen student has 12 of 16 with the manual grade, and typed 6.25 for q1."""
    (tmp_path / "set/private").mkdir(parents=True)
    shutil.copy(FROZEN / "hw1.key.json", tmp_path / "set/private")
    out = shutil.copytree(FROZEN.parent / "version1-graded", tmp_path / "out")
    shutil.copy(FROZEN / "marks.jsonl", out)
    text = edited(f"variants = 3\n{MIXED}", "answer = 2.5\n", "answer = 2.5\naccept = 6.25\n")
    assignment = load_assignment(amend(tmp_path, text).key_file)
    (change,) = grade_class(assignment, FROZEN / "student-014.ipynb", out).score_changes
    assert change.amount == "12 of 16 to 14 of 16 (+2)"
    assert change.why == "q1, from 0 to 2: more answers are accepted."


def test_rescaling_that_only_rounds_a_share_is_no_loss(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ana", q1="2.5")
    course.grade()
    change = ScoreChange(course.grades["ana"], 6.01, 30, "")  # 20.03%, and now 20%
    assert (change.move, change.amount) == (0, "6.01 of 30 to 2 of 10")


def test_one_click_keeps_the_grades_that_a_rewording_sent_back(tmp_path):
    course, given = Course(tmp_path), {"ana": ("2", [1]), "ben": ("2", [0]), "cy": ("3", [])}
    for student in (*given, "dee"):
        course.hand_in(student, q4_answer=f"What {student} thinks.")
    course.grade()
    for student, (score, ticks) in given.items():
        course.give(student, "q4 · answer", score, ticks, f"For {student}.")
    reworded = "{ line = 'Links this to the cost of a big miss', weight = 3 }"
    course.amend(BOTH, f"{reworded}, {FIRST}", "points = 4", "points = 8")
    assert set(course.grade().values()) == {0}
    page = opened(course, typed="What ana thinks.")
    assert 'data-key="1" checked' in page.html() and 'name="keep"' in page.html()
    assert "Kept 2 grades." in act(page, "keep")["html"]
    # The lines are now worth 6 and 2. Cy's points were typed in, and Dee's were never given.
    assert course.grade() == {"ana": 6, "ben": 2, "cy": 0, "dee": 0}
    assert [who for who, grade in course.grades.items() if grade.final] == ["ana", "ben"]
    assert course.grades["ben"].questions[3].parts[0].mark.comment == "For ben."


def test_equal_grades_for_different_lines_disagree_once_the_weights_change(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ana", q4_answer="Big misses cost more.")
    course.grade()
    laptops = [shutil.copytree(course.out, tmp_path / f"laptop-{line}") for line in (0, 1)]
    for line, laptop in enumerate(laptops):
        act(opened(SimpleNamespace(out=laptop)), "save", score="2", ticks=[line])
        shutil.copy(next(laptop.glob("marks*")), course.out)
    assert course.grade() == {"ana": 2}
    course.amend(SECOND, f"{{ line = {SECOND}, weight = 3 }}")
    course.grade()
    (problem,) = course.grades["ana"].problems
    assert "disagree" in problem and "gave 1 of 4" in problem and "gave 3 of 4" in problem
    course.give("ana", "q4 · answer", "3", [1])
    assert course.grade() == {"ana": 3} and course.grades["ana"].final
