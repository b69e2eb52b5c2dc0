"""One made-up assignment through a semester. Every expected grade is worked out in a comment."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from grader.classroom.key import load_key
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
from grader.cli import main
from tests.classroom.assign.amending import edited
from tests.classroom.assign.setting import filled, read, save
from tests.classroom.handing_in import grades_in
from tests.classroom.review.classes import act

# Worth 2 + 1 + 4 + 4 + 6 = 17. The key to q1 is wrong: 6.25 is the MSE, and the RMSE is 2.5.
HOMEWORK = """
title = "Homework 1"

[[question]]
type = "number"
prompt = "A model's errors are 3, -4, 0 and 0. What is its RMSE?"
answer = 6.25
points = 2

[[question]]
type = "choice"
prompt = "Which measure is best?"
options = ["MAE", "RMSE"]
answer = "RMSE"

[[question]]
type = "number"
prompt = "The absolute errors of four claims add up to {{total}}. What is the MAE?"
variables = { total = { from = 100, to = 900, step = 4 } }
answer = "total / 4"
points = 4

[[question]]
type = "written"
prompt = "Why might an insurer prefer RMSE?"
rubric = ["Mentions squaring", "Mentions the cost of a large miss"]
points = 4.0

[[question]]
type = "written"
prompt = "Why use a test set?"
rubric = ["Mentions overfitting", "Mentions new data"]
points = 6
"""
# Worth 2 + 4 + 8 + 6 = 20. The lines of q4 are worth 2, 4 and 2, and those of q5 are 2 and 4.
AMENDED = edited(
    HOMEWORK,
    *("answer = 6.25", "answer = 2.5"),
    *('answer = "RMSE"', 'answer = "RMSE"\ndrop = true'),
    *("points = 4.0", "points = 8"),
    '["Mentions squaring", "Mentions the cost of a large miss"]',
    '["Names a line of business", { line = "Mentions the cost of a large miss", weight = 2 }, '
    '"Mentions squaring"]',
    '["Mentions overfitting", "Mentions new data"]',
    '["Mentions new data", { line = "Mentions overfitting", weight = 2 }]',
)
LATE = """
deadline = "2026-10-01 23:59"
time_zone = "America/New_York"
percent_per_day = 10

[extensions]
cy = "2026-10-05 23:59"
"""
# When each was submitted, q1, q2, and how far off q3 is. Fay writes no prose.
WORK = {
    "ana": ("2026-10-01-20-00-00", "2.5", "b", 0),
    "ben": ("2026-10-02-08-00-00", "5/2", "a", 0),
    "cy": ("2026-10-04-12-00-00", "2.50", "b", 1000),
    "dee": ("2026-10-01-21-00-00", "2.5", "a", 0),
    "eve": ("2026-10-01-22-00-00", "2.5", "b", 0),
    "fay": ("2026-10-01-23-00-00", "6.25", "b", 0),
    "gus": ("2026-10-03-10-00-00", "2.5", "a", 0),
}
GRADE = "grade hw1/private/hw1.key.json download --out results"


class Semester:
    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self.monkeypatch, self.capsys = folder, monkeypatch, capsys
        monkeypatch.chdir(folder)

    def run(self, line):
        self.monkeypatch.setattr(sys, "argv", ["grader", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        said = " ".join("".join(self.capsys.readouterr()).split())
        assert not stop.value.code, said
        return said

    def submit(self, student, into):
        when, rmse, choice, off = WORK[student]
        key = load_key(self.folder / "hw1/private/hw1.key.json")
        total = int(re.search(r"\d+", key.questions_for(student)[2].story)[0])
        answers = {"q1": rmse, "q2": choice, "q3": total // 4 + off}
        typed = {name: {"answer": value} for name, value in answers.items()}
        typed["student"] = {"id": student}
        if student != "fay":
            typed |= {f"{q}.answer": f"What {student} thinks about {q}." for q in ("q4", "q5")}
        notebook = filled(read(self.folder / "hw1/handout/hw1.ipynb"), typed)
        save(notebook, self.folder / into / f"HW1_{student}_attempt_{when}_hw1.ipynb")

    def give(self, folder, grader, label, grades, comment=""):
        """On the review page: each student's points, and then the rubric lines that they met."""
        page = ReviewApp(load_class(self.folder / folder, grader))
        for student, (points, *ticks) in grades.items():
            act(page, "find", student)
            act(page, "pile", str([pile.label for pile in page.piles].index(label)))
            reply = act(page, "save", score=str(points), ticks=ticks, comment=comment)
            assert "problem" not in reply

    def column(self, name):
        return {student: row[name] for student, row in grades_in(self.folder / "results").items()}

    def scores(self):
        return {student: float(score) for student, score in self.column("score").items()}

    def text(self, name):
        return (self.folder / "results" / name).read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_semester(tmp_path, monkeypatch, capsys):
    semester = Semester(tmp_path, monkeypatch, capsys)
    (tmp_path / "hw1.toml").write_text(HOMEWORK, encoding="utf-8")
    (tmp_path / "late.toml").write_text(LATE, encoding="utf-8")
    semester.run("assign hw1.toml --out hw1")
    handouts = {path: path.read_bytes() for path in (tmp_path / "hw1/handout").iterdir()}
    for student in WORK.keys() - {"gus"}:
        semester.submit(student, "download")

    # Ben is a day late, and loses 10% of 17. Cy is within the extension. Only Fay matches q1's key.
    said = semester.run(f"{GRADE} --late late.toml")
    assert semester.scores() == {"ana": 5, "ben": 2.3, "cy": 1, "dee": 4, "eve": 5, "fay": 7}
    assert "The key to q1 may be wrong: 5 of 6 students answered 2.50" in said

    # Two graders get halfway on their own laptops, and both happen to grade Eve's q5.
    for laptop in ("kim", "lee"):
        shutil.copytree(tmp_path / "results", tmp_path / laptop)
    semester.give("kim", "Kim", "q4 · answer", {"ana": (4, 0, 1), "ben": (2, 0)})
    semester.give("kim", "Kim", "q5 · answer", {"eve": (6, 0, 1)})
    semester.give("lee", "Lee", "q5 · answer", {"ana": (3, 0), "ben": (3, 1), "eve": (3, 0)})
    shutil.copy(tmp_path / "kim/marks-kim.jsonl", tmp_path / "results")
    semester.give("results", "", "Total or zero", {"dee": (0,)}, "This is a classmate's work.")
    semester.run(GRADE)
    # Lee's file has not arrived. Ana has 5 + 4, Ben has 2.3 + 2, and Eve has 5 + 6.
    assert semester.scores() == {"ana": 9, "ben": 4.3, "cy": 1, "dee": 0, "eve": 11, "fay": 7}

    # The instructor amends the key. Lee's grades, given under the old one, arrive only afterward.
    (tmp_path / "hw1.toml").write_text(AMENDED, encoding="utf-8")
    assert "worth 20 points" in semester.run("assign hw1.toml --out hw1 --amend")
    shutil.copy(tmp_path / "lee/marks-lee.jsonl", tmp_path / "results")
    assert "may be wrong" not in semester.run(GRADE)
    assert semester.scores() == {
        "ana": 10,  # 2 + 4, and 4 for overfitting; q4 is back in review
        "ben": 6,  # 2 + 4, and 2 for new data, less 10% of 20; q4 is back in review
        "cy": 2,
        "dee": 0,
        "eve": 6,  # 2 + 4; the graders disagree on q5
        "fay": 4,
    }
    in_review = [who for who, status in semester.column("status").items() if status == "review"]
    assert in_review == ["ana", "ben", "eve"]
    assert "Names a line of business" in semester.column("notes")["ana"]
    assert (
        "From 7 of 17 to 4 of 20 (-21.2 percentage points).</strong> "  # 41.18% to 20%
        "q1, from 2 to 0: the correct answer changed from "
        "6.25 to 2.5. q2, from 1 to 0: it was dropped."
    ) in semester.text("report.html")

    # Gus's file comes by itself, and is two days late. The rest of the prose is then graded.
    semester.submit("gus", "email")
    semester.run(f"{GRADE.replace('download', 'email')} --add")
    q4 = {"ana": (8, 0, 1, 2), "ben": (2, 2), "cy": (4, 1), "eve": (6, 1, 2), "gus": (8, 0, 1, 2)}
    semester.give("results", "Kim", "q4 · answer", q4)
    semester.give("results", "Lee", "q5 · answer", {"cy": (6, 0, 1), "gus": (2, 0)})
    semester.give("results", "", "q5 · answer", {"eve": (5,)})
    for _ in range(2):
        said = semester.run(GRADE)
        assert semester.scores() == {
            "ana": 18,  # 2 + 4 + 8 + 4
            "ben": 8,  # 2 + 4 + 2 + 2, less 2
            "cy": 12,  # 2 + 0 + 4 + 6
            "dee": 0,
            "eve": 17,  # 2 + 4 + 6 + 5
            "fay": 4,  # 0 + 4 + 0 + 0
            "gus": 12,  # 2 + 4 + 8 + 2, less 20% of 20
        }
    assert "changed since the last run" not in said
    for name, value in [("status", "graded"), ("out_of", "20"), ("pending", "0")]:
        assert set(semester.column(name).values()) == {value}
    (feedback,) = (tmp_path / "results/feedback").glob("*dee*")
    assert "This is a classmate" in feedback.read_text(encoding="utf-8")
    assert {path: path.read_bytes() for path in handouts} == handouts


@pytest.mark.slow
def test_a_semester_that_the_first_release_began(tmp_path, monkeypatch, capsys):
    """The first release wrote the frozen key, results, manual grades and upload.csv.

    The questions are worth 2 + 1 + 4 + 4 + 5, and the sheet's column 32. Its text has missing
    pictures and invalid formulas. Students 1 to 5 are Ana, Ben, Cy, Dee and Eve. All have q3 and
    q5's numbers right (4 + 3.33), and only Ana has q5's prose (1.67). Ben matches q1's wrong key,
    and Dee's q1 is unreadable. In q4 they were given 2, 2, 4, 1 and nothing yet.
    """
    semester = Semester(tmp_path, monkeypatch, capsys)
    shutil.unpack_archive(Path(__file__).parent / "classroom/version-1-semester.zip", tmp_path)
    first = (tmp_path / "hw1.toml").read_text(encoding="utf-8")
    # The instructor imported the sheet, and then changed Cy's grade. Eve's 9 was there before.
    sheet = edited(semester.text("upload.csv"), "24.66", "30")
    (tmp_path / "sheet.csv").write_text(sheet, encoding="utf-8")
    plain = "grade hw1/private/hw1.key.json dl --roster sheet.csv --out results"

    def amend(*pairs):
        (tmp_path / "hw1.toml").write_text(edited(first, *pairs), encoding="utf-8")
        semester.run("assign hw1.toml --out hw1 --amend")

    def uploaded(command=plain):
        semester.run(f"{command} --column HW")
        return [line.rpartition(",")[2] for line in semester.text("upload.csv").splitlines()[2:]]

    semester.run(plain)  # a run that fills no column forgets nothing
    fixed = ("answer = 6.25", "answer = 2.5")
    amend(*fixed, 'answer = "RMSE"', 'answer = "RMSE"\naccept = "a"')
    semester.give("results", "", "q4 · answer", {"eve": (2, 0)})
    # Ana has 2 + 1 + 4 + 2 + 5, and Ben 0 + 1 + 4 + 2 + 3.33. Dee's q1 is back in review.
    assert uploaded() == ["28", "20.66"]  # the other rows are left out

    # With q4 doubled and q2 dropped, it is worth 19. A grader who had not seen Ben's 2 of 4
    # gives him 2 of 8.
    amend(*fixed, 'miss"]\npoints = 4', 'miss"]\npoints = 8', '= "RMSE"', '= "RMSE"\ndrop = true')
    semester.run(plain)
    (tmp_path / "kim").mkdir()
    shutil.copy(tmp_path / "results/results.jsonl", tmp_path / "kim")
    semester.give("kim", "Kim", "q4 · answer", {"ben": (2,)})
    shutil.copy(tmp_path / "kim/marks-kim.jsonl", tmp_path / "results")
    semester.give("results", "", "Total or zero", {"gus": (0,)}, "Nothing was submitted.")
    semester.run(plain)
    assert semester.scores() == {"1": 15, "2": 7.33, "3": 17.33, "4": 9.33, "5": 13.33, "6": 0}
    assert "gave 2 of 4; Kim gave 2 of 8" in semester.column("notes")["2"]

    # Both amendments are undone, and Gus's file comes after his zero, and gets half credit.
    amend()
    semester.run(plain.replace(" dl ", " mail ") + " --add")
    assert semester.column("status")["6"] == "review"
    semester.give("results", "", "Total or zero", {"gus": (8,)}, "This is half credit.")
    semester.give("results", "", "q4 · answer", {"ben": (3,)})
    assert uploaded(f"{plain} --overwrite") == ["24", "24.66", "24.66", "17.66", "20.66", "16"]
