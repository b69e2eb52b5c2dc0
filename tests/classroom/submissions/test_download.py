"""Folders, zips and LMS downloads: whose each file is, and which one counts."""

import io
import zipfile

import pytest

from grader.classroom.run import grade_class
from grader.classroom.submissions import files, reading
from tests.classroom.handing_in import (
    CHAPTER,
    ERRORS,
    SCORE,
    chapter,
    grade,
    grades_in,
    standing,
    write_folder,
    write_zip,
)

FULL, BLANK = chapter(), chapter({})
LESS = chapter({"branch-offices": {"mse": "28"}})
SAME = ("graded", SCORE)
both_ways = pytest.mark.parametrize("zipped", [False, True])


def standings(rows):
    return {student: standing(row) for student, row in rows.items()}


def zipped_up(contents):
    return write_zip(io.BytesIO(), contents).getvalue()


def test_one_notebook(tmp_path):
    write_folder(tmp_path, {"sam lee.ipynb": FULL})
    grade_class(ERRORS, tmp_path / "sam lee.ipynb", tmp_path / "out")
    assert standings(grades_in(tmp_path / "out")) == {"sam lee": SAME}


@both_ways
def test_renamed_notebooks_are_found_by_content(tmp_path, zipped):
    names = ["a/AB hw1.ipynb", "b/hw1 (1).ipynb", "c/work/hw1.json", "d.ipynb.txt", "e.IPYNB", "f"]
    rows = grade(tmp_path, dict.fromkeys(names, FULL), zipped=zipped)
    assert standings(rows) == dict.fromkeys("abcdef", SAME)


def test_the_filled_notebook_is_used_and_named(tmp_path):
    other = chapter({}, "04-targets-and-units")
    handed_in = {
        "sam/a.ipynb": BLANK,
        "sam/b.ipynb": FULL,
        "sam/b.html": b"<p>",
        "sam/c.ipynb": other,
    }
    row = grade(tmp_path, handed_in)["sam"]
    assert (standing(row), row["notes"]) == (SAME, "Of several files, b.ipynb was used.")


def test_several_filled_attempts_go_to_review_unless_they_agree(tmp_path):
    handed_in = {"sam/a.ipynb": LESS, "sam/b.ipynb": FULL, "kim/a.ipynb": FULL, "kim/b.ipynb": FULL}
    assert standings(grade(tmp_path, handed_in)) == {"sam": ("review", SCORE), "kim": SAME}


@pytest.mark.parametrize(
    ("notebook", "name", "score"), [(FULL, "final.ipynb", SCORE), (BLANK, "work.pdf", "")]
)
def test_work_may_be_in_the_file_that_cannot_be_read(tmp_path, notebook, name, score):
    rows = grade(tmp_path, {"sam/hw.ipynb": notebook, f"sam/{name}": b"%PDF"})
    assert standings(rows) == {"sam": ("review", score)}


@both_ways
def test_litter_is_ignored(tmp_path, zipped):
    litter = [".DS_Store", "__MACOSX/._sam.ipynb", "Thumbs.db", "~$marks.xlsx", "sam.ipynb~"]
    litter += [".ipynb_checkpoints/sam-checkpoint.ipynb", "kim/.ipynb_checkpoints/hw.ipynb"]
    handed_in = {"sam.ipynb": FULL, "kim/hw.ipynb": FULL, "read me.txt": b"Week 5"}
    rows = grade(tmp_path, handed_in | dict.fromkeys(litter, LESS), zipped=zipped)
    assert standings(rows) == {"sam": SAME, "kim": SAME}
    assert rows["kim"]["notes"] == ""


def test_a_students_zip_is_opened_one_level_down(tmp_path):
    inner = zipped_up({"hw/hw.ipynb": FULL, "__MACOSX/hw/._hw.ipynb": b"\0"})
    handed_in = {"a_11_901_hw.zip": inner, "b_12_902_hw.zip": zipped_up({"again.zip": inner})}
    handed_in["c_13_903_hw.zip"] = inner[:200]
    assert standings(grade(tmp_path, handed_in, zipped=True)) == {
        "11": SAME,
        "12": ("unreadable", ""),
        "13": ("unreadable", ""),
    }


def test_nothing_is_written_outside_out(tmp_path):
    handed_in = {"../x.ipynb": FULL, "/y.ipynb": FULL, "..\\..\\z.ipynb": FULL}
    (tmp_path / "deep").mkdir()
    rows = grade(tmp_path / "deep", handed_in, zipped=True)
    assert standing(rows["x"]) == standing(rows["y"]) == SAME
    outside = [p for p in tmp_path.rglob("*") if p.is_file() and "out" not in p.parts]
    assert outside == [tmp_path / "deep" / "download.zip"]


def test_a_file_past_the_limit_is_refused_unread_for_that_student_alone(tmp_path):
    write_folder(tmp_path / "in", {"big.ipynb": b"{"})
    with (tmp_path / "in" / "big.ipynb").open("r+b") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    rows = grade(tmp_path, {"sam.ipynb": FULL})
    assert standings(rows) == {"big": ("unreadable", ""), "sam": SAME}
    assert "past the limit of 100 MB" in rows["big"]["notes"]


def test_the_limits_hold_inside_zips(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1_000_000)
    many = {f"{number}.ipynb": b"" for number in range(reading.MAX_STUDENT_FILES)}
    handed_in = {
        "big.zip": zipped_up({"hw.ipynb": b" " * 2_000_000}),
        "many.zip": zipped_up(many | {"z.ipynb": FULL}),
        "sam.ipynb": FULL,
    }
    rows = grade(tmp_path, handed_in, zipped=True)
    assert "past the limit" in rows["big"]["notes"]
    assert (rows["many"]["status"], standing(rows["sam"])) == ("unreadable", SAME)


def test_one_damaged_entry_stops_nobody_else(tmp_path):
    data = bytearray(zipped_up({"kim.ipynb": FULL, "sam.ipynb": FULL}))
    data[100:110] = bytes(10)
    (tmp_path / "class.zip").write_bytes(data)
    grade_class(ERRORS, tmp_path / "class.zip", tmp_path / "out")
    assert standings(grades_in(tmp_path / "out")) == {"kim": ("unreadable", ""), "sam": SAME}


def test_names_in_zips_from_macos_and_windows(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, system in (("ZoXX.ipynb", 3), ("kim\\hw.ipynb", 0)):
            entry = zipfile.ZipInfo(name)
            entry.create_system = system
            archive.writestr(entry, (write_folder(tmp_path, {"n": FULL}) / "n").read_bytes())
    data = (tmp_path / "class.zip").read_bytes().replace(b"ZoXX.", "Zoë.".encode())
    (tmp_path / "class.zip").write_bytes(data)
    grade_class(ERRORS, tmp_path / "class.zip", tmp_path / "out")
    assert set(grades_in(tmp_path / "out")) == {"Zoë", "kim"}


@pytest.mark.parametrize("top", ["", "submitted/"])
def test_an_nbgrader_tree(tmp_path, top):
    handed_in = {
        f"{top}sam/{CHAPTER}/{CHAPTER}.ipynb": FULL,
        f"{top}sam/{CHAPTER}/timestamp.txt": b"2026-10-01 12:00:00 UTC",
        f"{top}sam/06-leakage/06-leakage.ipynb": b"{",
        f"{top}kim/06-leakage/06-leakage.ipynb": chapter({}, "06-leakage"),
    }
    rows = grade(tmp_path, handed_in)
    assert standings(rows) == {"sam": SAME, "kim": ("missing", "")}
    assert rows["sam"]["notes"] == ""


@pytest.mark.parametrize(
    "names",
    [
        ["download/11.ipynb", "download/12.ipynb"],
        ["week 5/a_11_901_hw.ipynb", "week 5/b_12_902_hw.ipynb"],
    ],
)
def test_a_folder_that_only_wraps_the_class(tmp_path, names):
    assert set(grade(tmp_path, dict.fromkeys(names, FULL), zipped=True)) == {"11", "12"}


@both_ways
def test_canvas(tmp_path, zipped):
    names = {
        "4821": "doejane_LATE_4821_99310_hw1-2.ipynb",
        "4822": "李明_4822_99311_05_2026_hw.ipynb",
        "4823": "student_14_4823_99312_hw.ipynb",
        "4824": "o_neil2_4824_99313_20261225_1.ipynb",
        "anon_x7Kq2": "LATE_anon_x7Kq2_99314_hw.ipynb",
    }
    handed_in = dict.fromkeys(names.values(), FULL) | {"roe_4825_link.html": b"<html>"}
    rows = grade(tmp_path, handed_in, zipped=zipped)
    assert standings(rows) == dict.fromkeys(names, SAME) | {"4825": ("unreadable", "")}
    assert [who for who, row in rows.items() if "Late" in row["notes"]] == ["4821", "anon_x7Kq2"]
    pages = zipfile.ZipFile(tmp_path / "out" / "feedback.zip").namelist()
    assert {"doejane_LATE_4821_99310_feedback.ipynb", "李明_4822_99311_feedback.ipynb"} < set(pages)


def test_dated_names_are_not_taken_for_canvas(tmp_path):
    names = ["sam_2026_10_hw", "kim_2026_10_hw"]
    assert set(grade(tmp_path, {f"{name}.ipynb": FULL for name in names})) == set(names)


@pytest.mark.parametrize("joint", ["/", "_", "_/"])
def test_moodle(tmp_path, joint):
    handed_in = {
        f"Sam Lee_123_assignsubmission_file{joint}hw_1_2_3.ipynb": FULL,
        f"Sam Lee_123_assignsubmission_onlinetext{joint}onlinetext.html": b"<p>Done",
        f"Sam Lee_124_assignsubmission_file{joint}hw.ipynb": LESS,
    }
    rows = grade(tmp_path, handed_in, zipped=True)
    assert standings(rows) == {"123": SAME, "124": ("graded", "1")}
    assert (tmp_path / "out/feedback/Sam Lee_123_assignsubmission_file_feedback.html").exists()


def test_blackboard_marks_the_latest_attempt(tmp_path):
    handed_in = {
        "Home_work 5_s_lee_attempt_2026-10-01-09-00-00_hw.ipynb": FULL,
        "Home_work 5_s_lee_attempt_2026-10-02-09-00-00_hw.ipynb": LESS,
        "Home_work 5_s_lee_attempt_2026-10-02-09-00-00.txt": b"Name: Sam Lee (s_lee)\n",
        "Home_work 5_s_kim_attempt_2026-10-01-09-00-00_hw.ipynb": FULL,
        "Home_work 5_s_kim_attempt_2026-10-03-09-00-00_hw.ipynb": b"{",
        "Home_work 5_s_roe_attempt_2026-10-03-09-00-00.txt": b"Name: Jo Roe (s_roe)\n",
    }
    assert standings(grade(tmp_path, handed_in, zipped=True)) == {
        "s_lee": ("graded", "1"),
        "s_kim": ("review", SCORE),
        "s_roe": ("unreadable", ""),
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("answers.txt", b"0.8"),
        ("answers.xlsx", b"PK\x03\x04"),
        ("hw.py", b"# %%answer example3"),
        ("other.ipynb", chapter({}, "04-targets-and-units")),
    ],
)
def test_a_blank_notebook_beside_any_other_file_is_not_a_zero(tmp_path, name, content):
    rows = grade(tmp_path, {"sam/hw.ipynb": BLANK, f"sam/{name}": content})
    assert standings(rows) == {"sam": ("review", "")}


def test_a_later_attempt_in_another_form_is_not_passed_over(tmp_path):
    handed_in = {
        "HW_sam_attempt_2026-10-01-09-00-00_hw.ipynb": LESS,
        "HW_sam_attempt_2026-10-02-09-00-00_hw.py": b"# %%answer example3",
    }
    assert standings(grade(tmp_path, handed_in)) == {"sam": ("review", "1")}


@pytest.mark.parametrize(("own", "score"), [(LESS, "1"), (BLANK, "")])
def test_the_solutions_in_a_zipped_workbook_are_not_the_students_work(tmp_path, own, score):
    workbook = {f"lfl/notebooks/{CHAPTER}.ipynb": own, f"lfl/solutions/{CHAPTER}.ipynb": FULL}
    assert standings(grade(tmp_path, {"sam.zip": zipped_up(workbook)})) == {
        "sam": ("review", score)
    }


@both_ways
def test_work_that_only_looks_like_litter_or_results(tmp_path, zipped):
    handed_in = {
        ". Lee_123_assignsubmission_file/hw.ipynb": FULL,  # Moodle insists on a first name
        "Kim Roe_124_assignsubmission_file/hw.ipynb": FULL,
        "Kim Roe_124_assignsubmission_file/results.jsonl": b"{}",
    }
    assert standings(grade(tmp_path, handed_in, zipped=zipped)) == {"123": SAME, "124": SAME}


def test_names_that_start_with_one_date_are_not_one_canvas_student(tmp_path):
    names = ["hw_2026_10_sam", "hw_2026_10_kim"]
    assert set(grade(tmp_path, {f"{name}.ipynb": FULL for name in names})) == set(names)


def test_late_in_lower_case(tmp_path):
    assert "Late" in grade(tmp_path, {"doejane_late_4821_99310_hw.ipynb": FULL})["4821"]["notes"]
