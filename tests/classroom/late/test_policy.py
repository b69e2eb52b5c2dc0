"""Late penalties. Each student earns 2 of 4 points, so 10% of the points possible is 0.4."""

from datetime import date, timedelta

import pytest

from grader.classroom.record.late_policy import read_policy
from tests.classroom.handing_in import DRAWN, grade, homework, page, standing

DUE = 'deadline = "2026-10-31 23:59"\ntime_zone = "America/New_York"\n'
DAILY = DUE + "percent_per_day = 10\n"


def policy(tmp_path, text):
    (tmp_path / "late.toml").write_text(text, encoding="utf-8")
    return tmp_path / "late.toml"


def blackboard(**times):
    return {f"HW_{who}_attempt_{when}_hw.ipynb": homework(who) for who, when in times.items()}


def report(tmp_path):
    return (tmp_path / "out/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("settings", "when", "score"),
    [
        (DAILY, "2026-10-31-23-59-59", "2"),
        (DAILY, "2026-11-01-00-00-00", "1.6"),
        (DAILY, "2026-11-01-23-59-00", "1.6"),  # 25 hours later, since the clocks went back
        (DAILY, "2026-11-02-00-00-00", "1.2"),
        (DAILY, "2026-11-20-00-00-00", "0"),
        (DAILY + "max_percent = 25", "2026-11-20-00-00-00", "1"),
        (DAILY + "percent = 5", "2026-11-01-09-00-00", "1.4"),
        (DAILY + "grace_minutes = 15", "2026-11-01-00-14-30", "2"),
        (DAILY + "grace_minutes = 15", "2026-11-01-00-15-00", "1.6"),
        (DAILY + "lms_deducts = true", "2026-11-01-09-00-00", "2"),
        (DAILY + "[extensions]\nSAM = 2026-11-03", "2026-11-03-23-00-00", "2"),
        (DAILY + "[extensions]\nsam = 2026-11-03", "2026-11-04-01-00-00", "1.6"),
        (DAILY + '[submitted]\nsam = "Oct 31, 2026 9:00 PM"', "2026-11-04-01-00-00", "2"),
    ],
)
def test_the_penalty(tmp_path, settings, when, score):
    rows = grade(tmp_path, blackboard(sam=when, kim=when), DRAWN, late=policy(tmp_path, settings))
    assert standing(rows["sam"]) == ("graded", score)


def test_a_time_in_utc_is_converted(tmp_path):
    files = {}
    for who, stamp in [("sam", b"2026-11-01 03:58:00 UTC"), ("kim", b"2026-11-01 04:01:00 UTC")]:
        files |= {f"{who}/hw1/hw.ipynb": homework(who), f"{who}/hw1/timestamp.txt": stamp}
    rows = grade(tmp_path, files, DRAWN, late=policy(tmp_path, DAILY))
    assert (rows["sam"]["score"], rows["kim"]["score"]) == ("2", "1.6")
    assert "submitted on Nov 1, 2026, 12:01 AM EDT" in page(tmp_path, "kim")


def test_the_policy_stays_until_an_empty_one_replaces_it(tmp_path):
    files = blackboard(sam="2026-11-01-09-00-00", kim="2026-10-01-09-00-00")
    grade(tmp_path, files, DRAWN, late=policy(tmp_path, DAILY))
    assert grade(tmp_path, files, DRAWN)["sam"]["score"] == "1.6"
    assert "Late penalty, 10% of the points possible" in page(tmp_path)
    assert grade(tmp_path, files, DRAWN, late=policy(tmp_path, ""))["sam"]["score"] == "2"


CANVAS = {"leesam_LATE_4821_901_hw.ipynb": homework("a"), "roekim_4822_902_hw.ipynb": homework("b")}


def test_canvas_needs_to_know_who_deducts(tmp_path):
    with pytest.raises(ValueError, match="penalized twice"):
        grade(tmp_path, CANVAS, DRAWN, late=policy(tmp_path, DAILY))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("percent = 25\nlms_deducts = true", ("graded", "2")),
        ("percent = 25\nlms_deducts = false", ("graded", "1")),
        ("percent = 25\nlms_deducts = false\n[extensions]\n4821 = 2026-11-03", ("review", "2")),
        ("percent_per_day = 10\nlms_deducts = false", ("review", "2")),
        (
            "percent_per_day = 10\nlms_deducts = false\n[submitted]\n4821 = 2026-11-02T08:00:00",
            ("graded", "1.2"),
        ),
    ],
)
def test_a_flag_alone_is_never_guessed_at(tmp_path, settings, expected):
    rows = grade(tmp_path, CANVAS, DRAWN, late=policy(tmp_path, DUE + settings))
    assert (standing(rows["4821"]), standing(rows["4822"])) == (expected, ("graded", "2"))


def test_a_misspelled_extension_and_a_download_without_times_are_told(tmp_path):
    late = policy(tmp_path, DAILY + "[extensions]\nsma = 2026-11-03")
    grade(tmp_path, {"sam.ipynb": homework("sma")}, DRAWN, late=late)
    assert "no student in this class has that ID" in report(tmp_path)
    assert "no submission times" in report(tmp_path)


def test_an_extension_for_a_name_that_two_students_share_is_refused(tmp_path):
    late = policy(tmp_path, DAILY + '[extensions]\n"Lee, Sam" = 2026-11-03')
    roster = "id,name\nsam,Sam Lee\nsl2,Sam Lee\n"
    with pytest.raises(ValueError, match="fits 2 students"):
        grade(tmp_path, {"sam.ipynb": homework("sam")}, DRAWN, late=late, roster=roster)


@pytest.mark.parametrize(
    ("days", "setting", "withheld"),
    [(9, "", True), (-9, "", False), (-9, "true", True), (9, "false", False)],
)
def test_solutions_wait_for_an_extension(tmp_path, days, setting, withheld):
    text = 'deadline = 2020-01-01\ntime_zone = "UTC"\n'
    text += setting and f"withhold_solutions = {setting}\n"
    text += f"[extensions]\nsam = {date.today() + timedelta(days)}"
    files = {f"{who}.ipynb": homework(who, "1") for who in ("sam", "kim")}
    grade(tmp_path, files, DRAWN, late=policy(tmp_path, text), solutions=True)
    assert "The correct answer is" in page(tmp_path, "kim")
    assert ("The correct answer is" not in page(tmp_path)) == withheld
    assert ("Worked solution" not in page(tmp_path)) == withheld


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deadline = 2026-10-31", "time_zone is missing"),
        (DUE.replace("America/New_York", "EST"), "America/New_York"),
        (DUE.replace("2026-10-31", "the tenth"), "Write the time like"),
        (DUE + "percent = 10%", "leave out the % sign"),
        (DUE + "percent = 0.1", "For 10%"),
        (DUE + "percent = 110", "percent should be less"),
        (DUE + "percent_a_day = 10", "nearest is percent_per_day"),
        (DUE + "[extensions]\nsam = 2025-11-03", "ends before the deadline"),
        (DUE + "[extensions]\nsam.lee = 2026-11-03", "has a period"),
        (DUE + "[extensions]\npercent = 10", "settings above"),
        (DUE + "[extensions]\nsam = 3", "Write the time like"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, cause):
    with pytest.raises(ValueError, match=f"late.toml: .*{cause}"):
        read_policy(policy(tmp_path, text))


def test_canvas_may_also_deduct_from_work_that_came_from_elsewhere(tmp_path):
    files = blackboard(sam="2026-11-01-09-00-00", kim="2026-10-01-09-00-00")
    sheet = 'Student,ID,SIS Login ID,Section,HW (1)\nPoints Possible,,,,4\n"Lee, Sam",4821,sam,A,\n'
    with pytest.raises(ValueError, match="penalized twice"):
        grade(tmp_path, files, DRAWN, roster=sheet, column="HW", late=policy(tmp_path, DAILY))


def test_only_new_answers_make_a_second_attempt_late(tmp_path):
    files = blackboard(sam="2026-11-01-09-00-00", kim="2026-11-01-09-00-00")
    files["HW_sam_attempt_2026-10-01-09-00-00_hw.ipynb"] = homework("sam")
    files["HW_kim_attempt_2026-10-01-09-00-00_hw.ipynb"] = homework("kim", "1000")
    rows = grade(tmp_path, files, DRAWN, late=policy(tmp_path, DAILY))
    assert (rows["sam"]["score"], rows["kim"]["score"]) == ("2", "1.6")
