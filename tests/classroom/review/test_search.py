import pytest

from grader.classroom.grading.gradebook import open_gradebook
from grader.classroom.review.search import find_student
from tests.classroom.handing_in import DRAWN, grade, homework

ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section
"Ng, Nat",4801,00901,nng,A
"Ng, Natalie",4802,00902,nng2,A
"O'Neil-Díaz, José",4803,00903,jod,A
"Absent, Al",4804,00904,aab,A
"""


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    # José typed the id of Al, who handed in nothing.
    typed = {"nng": "nng", "nng2": "nng2", "jod": "aab"}
    grade(folder, {f"{own}.ipynb": homework(id) for own, id in typed.items()}, DRAWN, roster=ROSTER)
    return open_gradebook(folder / "out").students


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        *((each, "nng") for each in ("Nat Ng", "ng,nat", " NG  Nat", "00901", "4801", "NNG")),
        *((each, "nng2") for each in ("natalie", "Natal Ng", "00902")),
        *((each, "jod") for each in ("jose oneil diaz", "O’Neil", "Díaz")),
        ("aab", "4804"),
    ],
)
def test_a_student_is_found_by_any_id_or_a_name_in_any_order(records, typed, student):
    assert student in find_student(records, typed).ids


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Ng", "matches 2 students"),
        ("Nat Smith", "No student"),
        ("?", "No student"),
    ],
)
def test_anything_else_says_why_and_never_picks_a_borrower(records, typed, message):
    with pytest.raises(ValueError, match=message):
        find_student(records, typed)
