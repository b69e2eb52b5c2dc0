"""Chapters graded for completion, from notebooks and from the web edition's file."""

from grader import course
from grader.apps.web.work_file import write_work
from grader.classroom.assignment import load_assignment
from grader.classroom.run import Options, grade_class
from grader.marking import Number
from tests.classroom.handing_in import (
    PROSE,
    SCORE,
    WHY,
    WORK,
    chapter,
    grade,
    grade_one,
    grades_in,
    standing,
    write_folder,
)
from tests.classroom.review.classes import opened

TARGETS = {"example2": {"mse_a": "6.5", "mse_b": "1"}}  # two boxes, at a point each
FOURTH = "04-targets-and-units"


def work_file(work):
    blocks = {
        q: "\n".join(f"{p} = {text}" for p, text in parts.items()) for q, parts in work.items()
    }
    return write_work(
        {q: {"source": f"%%answer {q}\n{b}"} for q, b in blocks.items()}, b""
    ).encode()


def test_the_web_editions_file_is_graded(tmp_path):
    files = {"sam.json": work_file(WORK | TARGETS), "kim.json": work_file(TARGETS)}
    rows = grade(tmp_path, files | {"jo.json": work_file(WORK)[:90]})
    assert [standing(row) for row in rows.values()] == [
        ("unreadable", ""),
        ("review", ""),
        ("graded", SCORE),
    ]


def test_several_chapters_give_one_grade_and_each_is_replaced_on_its_own(tmp_path):
    """WORK has 12 boxes filled in."""
    files = {"sam/a.ipynb": chapter(), "sam/b.ipynb": chapter(TARGETS, FOURTH)}
    files |= {"kim.json": work_file(WORK | TARGETS), "jo.ipynb": chapter()}
    rows = grade(tmp_path, files, load_assignment("5, 4"), completion=True)
    assert [standing(row) for row in rows.values()] == [("graded", n) for n in ("12", "14", "14")]
    assert rows["sam"]["notes"] == ""
    fewer = {"example2": {"mse_a": "6.5"}}
    late = write_folder(tmp_path / "late", {f"{s}.ipynb": chapter(fewer, FOURTH) for s in rows})
    grade_class(None, late, tmp_path / "out", Options(add=True))
    assert {standing(row) for row in grades_in(tmp_path / "out").values()} == {("graded", "13")}


def test_files_that_kept_the_sites_name_are_not_one_student(tmp_path):
    names = ("like-for-like-work.json", "like-for-like-work (1).json")
    assert len(grade(tmp_path, dict.fromkeys(names, work_file(WORK)))) == 2


def test_the_same_number_in_every_box_is_no_attempt(tmp_path):
    ones = {
        q.id: {p.id: "1" for p in q.parts if isinstance(p, Number)}
        for q in course.chapter("5").questions
    }
    row = grade_one(
        tmp_path, chapter({q: parts for q, parts in ones.items() if parts}), completion=True
    )
    assert row["status"] == "review" and 'most of the numbers are "1"' in row["notes"]


def test_a_pasted_model_answer_is_shown_to_the_grader(tmp_path):
    question, _, part = WHY.partition(".")
    model = next(p for p in course.question(question).parts if p.id == part).model_answer
    files = {
        "sam.ipynb": chapter({WHY: f"I think so. {model}"}),
        "kim.ipynb": chapter({WHY: PROSE}),
    }
    rows = grade(tmp_path, files, completion=True)
    assert (rows["kim"]["pending"], rows["sam"]["score"]) == ("0", "0")
    assert "mostly the model answer" in rows["sam"]["notes"]

    class Graded:
        out = tmp_path / "out"

    assert "the model answer, word for word" in opened(Graded, f"{question} · {part}").html()


def test_a_file_that_cannot_be_read_may_be_the_missing_chapter(tmp_path):
    files = {"sam/5.ipynb": chapter(), "sam/4.pdf": b"%PDF"}
    files |= {"kim/all.json": work_file(WORK | TARGETS), "kim/notes.pdf": b"%PDF"}
    rows = grade(tmp_path, files, load_assignment("4,5"), completion=True)
    assert (rows["sam"]["status"], rows["kim"]["status"]) == ("review", "graded")


def test_a_late_chapter_makes_the_week_late_in_either_order(tmp_path):
    """10% of the points are taken off the 14 boxes that are filled in."""
    policy = 'deadline = 2026-10-01\ntime_zone = "UTC"\npercent = 10\nlms_deducts = false'
    (tmp_path / "late.toml").write_text(policy)
    files = {"leesam_LATE_41_905_b.ipynb": chapter(TARGETS, FOURTH)}
    grade(tmp_path, files, load_assignment("4,5"), completion=True, late=tmp_path / "late.toml")
    earlier = write_folder(tmp_path / "earlier", {"leesam_41_901_a.ipynb": chapter()})
    (sam,) = grade_class(None, earlier, tmp_path / "out").grades
    assert sam.score == round(14 - sam.out_of / 10, 2)


def test_chapters_that_came_on_time_are_not_late_for_coming_again_in_one_file(tmp_path):
    (tmp_path / "late.toml").write_text('deadline = 2026-10-01\ntime_zone = "UTC"\npercent = 10')
    name = "HW_{}_attempt_2026-10-0{}-09-00-00_{}".format
    files = {}
    for student, fourth in (("sam", TARGETS), ("kim", {"example2": {"mse_a": "6", "mse_b": "1"}})):
        files[name(student, 1, "4.ipynb")] = chapter(fourth, FOURTH)
        files[name(student, 1, "5.ipynb")] = chapter()
        files[name(student, 3, "all.json")] = work_file(WORK | TARGETS)
    options = {"completion": True, "late": tmp_path / "late.toml"}
    rows = grade(tmp_path, files, load_assignment("4,5"), **options)
    assert standing(rows["sam"]) == ("graded", "14") and "Late penalty" in rows["kim"]["notes"]
