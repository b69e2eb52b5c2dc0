"""From Moodle's download and worksheet to an upload, under Moodle's own import rules."""

import pytest

from tests.classroom.lms.made_up import Run, full, half, zero
from tests.classroom.review.classes import act, opened

WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Sam Lee,sam@u.test,Submitted for grading,,20.00,Yes,\
"Thursday, September 24, 2026, 9:26 PM",-,"Good, Sam"
Participant 12,Kim O'Roe,kim@u.test,Submitted for grading - 2 hours 5 mins late,,20.00,Yes,\
"Friday, 25 September 2026, 12:04 AM",-,
Participant 13,Jo Doe,jo@u.test,Draft (not submitted),,20.00,Yes,-,-,
Participant 14,Al Poe,al@u.test,Submitted for grading - Graded,3.00,20.00,No,-,-,
Participant 15,Di Loe,di@u.test,No submission,,20.00,Yes,-,-,
"""
GROUPS = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 11,Sam Lee,sam@u.test,Submitted for grading,Team A,,20.00,-
Participant 12,Kim Roe,kim@u.test,Submitted for grading,R&D_2,,20.00,-
Participant 13,Jo Doe,jo@u.test,Submitted for grading,Team A,,20.00,-
Participant 14,Al Poe,al@u.test,Submitted for grading,R&D_2,,20.00,-
Participant 15,Di Loe,di@u.test,Submitted for grading,Default group,,20.00,-
Participant 16,Ed Moe,ed@u.test,No submission,Team C,,20.00,-
"""
TEAMS = {
    "Team A_12_assignsubmission_file/hw1.ipynb": full("jo@u.test"),
    "Ramp;D 2_11_assignsubmission_file/hw1.ipynb": half("kim@u.test"),
    "Default group_assignsubmission_file/hw1.ipynb": zero("di@u.test"),
}


def import_worksheet(rows, locked=()):
    """The grades that Moodle takes, after `mod/assign/feedback/offline`."""
    header, *rows = rows
    assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
    grades = {}
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        participant = int(row["Identifier"][len("Participant ") :])
        if row["Grade"] and participant not in locked and 0 <= float(row["Grade"]) <= 20:
            grades[participant] = float(row["Grade"])
    return grades


@pytest.fixture
def run(tmp_path):
    handed_in = {
        "Sam Lee_11_assignsubmission_file/hw1.ipynb": full("sam@u.test"),
        "Kim ORoe_12_assignsubmission_file/hw1.ipynb": half("kim@u.test"),
        "Jo Doe_13_assignsubmission_file/hw1.ipynb": half("jo@u.test"),
        "Al Poe_14_assignsubmission_file/hw1.ipynb": full("al@u.test"),
    }
    return Run(tmp_path, handed_in, WORKSHEET, "Grade")


def test_a_class_reaches_the_gradebook(run):
    assert import_worksheet(run.upload(), locked=[14]) == {11: 20, 12: 10}
    assert run.upload()[1][-1] == "Good, Sam"  # Moodle imports this column too
    for name, page in run.feedback().items():  # after `feedback/file/importziplib.php`
        _, participant, *plugin, file = name.split("_", 4)
        assert (plugin, file) == (["assignsubmission", "file"], "feedback.html")
        assert f"({participant})" in page.decode()
    assert len(run.feedback()) == 4


def test_a_draft_and_a_locked_row_are_explained_and_left(run):
    assert run.statuses["13"] == "review" and "draft" in run.rows["13"]["notes"]
    assert [row[4] for row in run.upload()[3:5]] == ["", "3.00"]
    assert "Remove the lock" in run.notices and "1 locked in Moodle" in run.report


def test_times_and_lateness_come_from_the_worksheet(run):
    assert [who for who, row in run.rows.items() if "Late." in row["notes"]] == ["12"]
    assert [run.times()[who] for who in ("11", "12")] == [
        "2026-09-24T21:26:00",
        "2026-09-25T00:04:00",
    ]


def test_each_member_gets_their_own_teams_grade(tmp_path):
    run = Run(tmp_path, TEAMS, GROUPS, "Grade")
    assert import_worksheet(run.upload()) == {11: 20, 13: 20, 12: 10, 14: 10, 15: 0}
    assert (run.rows["11"]["notes"], run.notices) == ("Submitted as part of Team A.", "")
    assert run.statuses["16"] == "missing"
    assert len(list((run.out / "feedback").iterdir())) == 5
    assert not (run.out / "feedback.zip").exists() and "cannot be uploaded" in run.report


def test_groups_in_a_translated_worksheet(tmp_path):
    header = "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Geändert\n"
    sheet = header + GROUPS.partition("\n")[2].replace("Participant ", "Teilnehmer/in")
    run = Run(tmp_path, TEAMS, sheet, "Bewertung")
    assert [row[5] for row in run.upload()[1:]] == ["20", "10", "20", "10", "0", ""]


def test_another_teams_id_sends_the_whole_team_to_review(tmp_path):
    run = Run(tmp_path, {"Team A_12_assignsubmission_file/hw1.ipynb": full("kim@u.test")}, GROUPS)
    assert [run.statuses[who] for who in ("11", "12", "13")] == ["review", "missing", "review"]


@pytest.mark.parametrize(
    ("folders", "sheet"),
    [
        (["Team A_12"], WORKSHEET),  # no column of groups
        (["Sam Lee_12"], WORKSHEET),  # another assignment's worksheet
        (["Team A_12", "Team A_13"], GROUPS),
        (["Team A_12"], GROUPS.replace("Team C", "Team_A")),
    ],
)
def test_a_number_that_is_not_known_to_be_the_students_gives_no_grade(tmp_path, folders, sheet):
    handed_in = {f"{each}_assignsubmission_file/hw1.ipynb": full("x") for each in folders}
    run = Run(tmp_path, handed_in, sheet, "Grade")
    assert import_worksheet(run.upload(), locked=[14]) == {}
    assert "Download the worksheet and the submissions again" in run.notices
    assert not (run.out / "feedback.zip").exists()


@pytest.mark.parametrize("name", ["Participant", "Team A-Sam Lee", "Lee, Sam", "slee Sam Lee"])
def test_other_names_that_moodle_gives_a_participants_folder(tmp_path, name):
    run = Run(tmp_path, {f"{name}_11_assignsubmission_file_hw1.ipynb": full("x")}, GROUPS, "Grade")
    assert import_worksheet(run.upload()) == {11: 20}


def test_a_student_number_is_no_participant_number(tmp_path):
    run = Run(tmp_path, {"12.ipynb": full("12")}, GROUPS, "Grade")
    assert import_worksheet(run.upload()) == {}


def test_extra_credit_stops_at_the_maximum_because_moodle_skips_a_higher_grade(tmp_path):
    handed_in = {"Sam Lee_11_assignsubmission_file/hw1.ipynb": full("sam@u.test")}
    page = opened(Run(tmp_path, handed_in, WORKSHEET, "Grade"), "Extra credit", False, "11")
    act(page, "save", score="1", comment="A bonus.")
    run = Run(tmp_path, handed_in, WORKSHEET, "Grade")
    assert run.rows["11"]["score"] == "5"
    assert import_worksheet(run.upload(), locked=[14]) == {11: 20}
    assert "Extra credit stops at the maximum for Sam Lee" in run.report
    assert b"<strong>20 of 20</strong>" in next(iter(run.feedback().values()))
