import pytest

from grader.classroom.review.app import ReviewApp
from grader.classroom.review.deciding import read_score
from grader.classroom.review.graded_class import load_class
from tests.classroom.review.classes import SHORT, Class, act, opened, saved_in


@pytest.fixture
def graded(tmp_path):
    return Class(tmp_path)


def test_what_needs_a_person_comes_first_with_identical_answers_together(graded):
    piles = ReviewApp(load_class(graded.out)).piles
    assert [(p.label, [len(a.students) for a in p.answers]) for p in piles if p.due] == [
        ("Submissions to check", [1]),
        ("q1 · answer", [1]),
        ("q4 · answer", [2, 1]),
    ]
    assert sum(len(answer.students) for pile in piles[1:] for answer in pile.answers) == 4 * 4


def test_marking_everything_makes_every_grade_final(graded):
    assert graded.grade() == {
        "student-01": ("graded", 6, 4),
        "student-02": ("graded", 4, 4),
        "student-03": ("review", 4, 6),
        "student-04": ("review", 6, 0),
    }
    app = ReviewApp(load_class(graded.out))
    act(app, "settle")
    act(app, "continue")
    act(app, "save", score="0,5")
    act(app, "save", score="2", ticks=[1], comment="Say what squaring does.")
    assert "Nothing is waiting" in act(app, "save", score="0")["html"]
    assert graded.grade() == {
        "student-01": ("graded", 8, 0),
        "student-02": ("graded", 6, 0),
        "student-03": ("graded", 4.5, 0),
        "student-04": ("graded", 6, 0),
    }
    feedback = next(graded.out.glob("feedback/*student-02*")).read_text(encoding="utf-8")
    assert "Say what squaring does." in feedback


def test_names_stay_hidden_until_asked_for_and_answers_stay_text(graded):
    app = ReviewApp(load_class(graded.out))
    pages = []
    for number, pile in enumerate(app.piles):
        act(app, "pile", str(number))
        pages += [app.html(), *(act(app, "step", "1")["html"] for _ in pile.answers)]
    assert not any("student-0" in page or "<script" in page for page in pages)
    assert any("&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 * 7 }}" in page for page in pages)
    assert "student-01, student-02" in act(opened(graded), "names")["html"]


def test_one_students_automatic_mark_can_be_overridden_and_put_back(graded):
    app = ReviewApp(load_class(graded.out))
    assert "matches 4 students" in act(app, "find", "student")["problem"]
    act(app, "find", " STUDENT-01")
    act(app, "pile", str([pile.label for pile in app.piles].index("q2 · answer")))
    act(app, "save", score="0.25")
    assert [score for _, score, _ in graded.grade().values()] == [5.25, 4, 4, 6]

    app = opened(graded, "q2 · answer", due=False)
    assert "Only 1 of these 4 students has the grade" in app.html()
    act(app, "withdraw")
    assert graded.grade()["student-01"] == ("graded", 6, 4)


def test_two_open_pages_keep_each_others_marks(graded):
    first, second = opened(graded), opened(graded, "q1 · answer")
    act(first, "save", score="4")
    act(second, "save", score="1")
    assert second.answer.students[0].id == "student-03"  # past what the other has marked
    assert [score for _, score, _ in graded.grade().values()] == [10, 8, 5, 6]


def test_a_grade_from_another_page_is_not_replaced_unseen(graded):
    first, second = opened(graded), opened(graded)
    act(first, "save", score="4", comment="Well put.")
    assert 'score of 4 ("Well put.")' in act(second, "save", score="1")["problem"]
    assert "html" in act(second, "save", score="1")
    assert graded.grade()["student-01"] == ("graded", 7, 0)


def test_settling_twice_settles_one_student(graded):
    graded.hand_in("student-05", "2.5\nprobably", "")
    graded.grade()
    app = ReviewApp(load_class(graded.out))
    for _ in range(2):
        assert "✓ Settled" in act(app, "settle")["html"]
    grades = graded.grade()
    assert sorted(grades[f"student-0{n}"][0] for n in (4, 5)) == ["graded", "review"]


def test_a_search_that_fails_saves_nothing(graded):
    assert act(opened(graded), "find", "nobody", score="4")["problem"].startswith("Not saved.")
    assert not saved_in(graded.out)


def test_a_changed_answer_returns_and_the_others_keep_their_marks(graded):
    stale = opened(graded)
    act(stale, "save", score="4")
    graded.hand_in("student-01", "2.5", f"{SHORT} Or less.")
    assert graded.grade()["student-01"] == ("review", 6, 4)
    assert graded.grade()["student-02"] == ("graded", 8, 0)
    assert "graded again" in act(stale, "save", score="4")["problem"]

    app = ReviewApp(load_class(graded.out))
    assert "has changed since you graded it" in act(app, "find", "student-01")["html"]


def test_a_refused_mark_saves_nothing_and_stays_on_its_answer(graded):
    app = opened(graded)
    assert act(app, "save", score="5") == {
        "problem": "Not saved. Enter points from 0 to 4, or press Esc to discard your edit."
    }
    late = {"action": "save", "grade": {"score": "4", "ticks": [], "comment": ""}, "view": "0"}
    assert "out of date" in app.reply(late)["problem"]
    assert app.index == 0
    assert not saved_in(graded.out)


@pytest.mark.parametrize(("typed", "points"), [("1,5", 1.5), (" 3/2", 1.5), ("0", 0), ("2", 2)])
def test_points_are_read_as_people_type_them(typed, points):
    assert read_score(typed, 2) == points


@pytest.mark.parametrize("typed", ["", "-1", "2.01", "50%", "nan", "full", "1 or 2"])
def test_other_points_are_refused(typed):
    with pytest.raises(ValueError, match="from 0 to 2"):
        read_score(typed, 2)
