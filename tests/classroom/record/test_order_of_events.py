"""A right RMSE earns 2 of the 4 points, and a day late costs 0.4."""

import os
import shutil
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import permutations
from pathlib import Path

import pytest
from typer.testing import CliRunner

from grader.classroom.assignment import from_key
from grader.classroom.key import Pool
from grader.classroom.review.app import ReviewApp
from grader.classroom.review.graded_class import load_class
from grader.classroom.run import Options, grade_class
from grader.cli import app
from tests.classroom.assign.amending import Course
from tests.classroom.grading.test_numbers_seen import showing
from tests.classroom.handing_in import (
    DRAWN,
    KEY,
    drawn_key,
    grades_in,
    homework,
    shown_to,
    standing,
    write_folder,
    write_zip,
)
from tests.classroom.review.classes import act, opened

DAILY = 'deadline = "2026-10-01 23:59"\ntime_zone = "UTC"\npercent_per_day = 10\n'
ROSTER = "id,name,section,HW\nana,Ana Lima,A,\nhli,Hao Li,B,\n"
WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
    'Participant 7,Ana Lima,{status},,4.00,Yes,"Thursday, {day} October 2026, 9:00 PM",-\n'
)
ANA = "Ana Lima_7_assignsubmission_file/hw.ipynb"
GRADED, WRONG = ("graded", "2"), "1000"


class Folder:
    """A results folder. Each download is written once, and is older than the next."""

    def __init__(self, place, assignment=DRAWN):
        self.place, self.out, self.downloads = place, place / "out", 0
        self.assignment = assignment

    def download(self, files):
        self.downloads += 1
        folder = write_folder(self.place / f"download-{self.downloads}", files)
        for path in folder.rglob("*"):
            os.utime(path, (2e9 + 60 * self.downloads,) * 2)
        return folder

    def grade(self, source=None, **options):
        for name in {"roster", "late"} & options.keys():
            (path := self.place / f"{name}.txt").write_text(options[name], encoding="utf-8")
            options[name] = path
        source = self.download(source) if isinstance(source, dict) else source
        self.outcome = grade_class(self.assignment, source, self.out, Options(**options))
        self.rows = grades_in(self.out)
        return {who: standing(row) for who, row in self.rows.items()}

    def page(self, student, label):
        page = ReviewApp(load_class(self.out))
        act(page, "find", student)
        act(page, "pile", str([pile.label for pile in page.piles].index(label)))
        return page

    def decide(self, student, label, action="save", value="", **grade):
        reply = act(self.page(student, label), action, value, **grade)
        assert "html" in reply, reply
        return reply["html"]

    def on_file(self, student, action, name, owner=""):
        own = self.page(student, "Files").only
        (piece,) = (each for each in own.pieces + own.aside if each.file == name)
        return self.decide(student, "Files", action, f"{piece.fingerprint} {owner}".strip())


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def worksheet(day, status="Submitted for grading"):
    return WORKSHEET.format(day=day, status=status)


def test_an_old_download_keeps_its_time_beside_a_fresh_worksheet(folder):
    old = folder.download({ANA: homework("ana")})
    assert folder.grade(old, roster=worksheet(1), column="Grade", late=DAILY) == {"7": GRADED}
    for source in (None, old):
        assert folder.grade(source, roster=worksheet(3)) == {"7": ("review", "2")}
    assert "newer submission, from Oct 3" in folder.rows["7"]["notes"]
    new = {ANA: homework("ana", why="It is the only error.")}
    assert folder.grade(new, written="completion") == folder.grade(old) == {"7": ("graded", "3.2")}


def test_work_read_with_no_time_is_not_penalized_for_what_a_later_sheet_says(folder):
    folder.grade({ANA: homework("ana")})
    flat, late = DAILY.replace("_per_day", ""), worksheet(3, "Submitted for grading - 2 days late")
    assert folder.grade(roster=late, late=flat) == {"7": ("review", "2")}


def test_an_extension_in_the_sheet_counts_and_a_draft_waits(folder):
    status = '"Submitted for grading - Extension granted until: Sunday, 4 October 2026, 11:59 PM"'
    assert folder.grade({ANA: homework("ana")}, roster=worksheet(3), late=DAILY)["7"][1] == "1.2"
    assert folder.grade(roster=worksheet(3, status)) == {"7": GRADED}
    assert folder.grade(roster=worksheet(3, "Draft (not submitted)"))["7"][0] == "review"


@pytest.mark.parametrize(
    "names",
    [
        [
            "HW_ana_attempt_2026-10-01-09-00-00_a.ipynb",
            "HW_ana_attempt_2026-10-01-10-00-00_a.ipynb",
        ],
        ["limaana_41_901_hw.ipynb", "limaana_41_905_hw-1.ipynb"],
    ],
    ids=["times", "upload numbers"],
)
def test_downloads_give_the_same_files_in_any_order(tmp_path, names):
    work, written = dict(zip(names, (homework("ana", WRONG), homework("ana")), strict=True)), []
    for number, order in enumerate(permutations(names)):
        folder = Folder(tmp_path / str(number))
        for name in order:
            rows = folder.grade({name: work[name]})
        assert list(rows.values()) == [GRADED]
        files = [folder.out / "grades.csv", *folder.out.glob("feedback/*")]
        written.append({path.name: path.read_bytes() for path in files})
    assert written[0] == written[1]


def test_an_old_folder_never_silently_replaces_a_newer_one(tmp_path):
    for number, expected in enumerate([GRADED, ("review", "")]):
        folder = Folder(tmp_path / str(number))
        old, new = (folder.download({"ana.ipynb": homework("ana", x)}) for x in (WRONG, None))
        for source in [(old, new, old), (new, old)][number]:
            rows = folder.grade(source)
        assert rows == {"ana": expected}


def test_the_folder_remembers_its_work_and_settings_and_reads_its_files_again(folder):
    late = {"HW_ana_attempt_2026-10-02-09-00-00_a.ipynb": homework("ana", WRONG)}
    folder.grade(late, roster=ROSTER, column="HW", completion=True, late=DAILY)
    policy = DAILY + '[submitted]\nhli = "2026-10-01 08:00"\n'
    folder.grade({"hw1-hli.ipynb": homework("hli")}, add=True, late=policy)
    assert folder.grade(forget=("roster",))["hw1-hli"][1] == "2"
    assert folder.grade(late, roster=ROSTER, column="HW") == {
        "ana": ("graded", "1.6"),
        "hli": GRADED,
    }
    (folder.place / "late.txt").write_text(policy + "[extensions]\nana = 2026-10-05")
    assert folder.grade() == {"ana": GRADED, "hli": GRADED}
    said = " ".join(folder.outcome.remarks)
    assert '--column "HW", and --completion' in said and "late policy has changed" in said
    assert (folder.out / "upload.csv").read_text() == ROSTER.replace(",\n", ",2\n")
    assert [(row["name"], row["section"]) for row in folder.rows.values()] == [
        ("Ana Lima", "A"),
        ("Hao Li", "B"),
    ]
    before = {path: path.read_bytes() for path in folder.out.rglob("*") if path.is_file()}
    (folder.place / "late.txt").unlink()
    with pytest.raises(ValueError, match=r"late\.txt, which is no longer there.*--forget late"):
        folder.grade()
    assert {path: path.read_bytes() for path in before} == before


def test_a_misspelled_extension_costs_no_points_unseen(folder):
    files = {f"HW_{s}_attempt_2026-10-02-09-00-00_a.ipynb": homework(s) for s in ("ana", "hli")}
    rows = folder.grade(files, roster=ROSTER, late=DAILY + '[extensions]\n"Anna Lima" = 2026-10-05')
    assert rows == {"ana": ("review", "1.6"), "hli": ("graded", "1.6")}


def test_a_listed_time_does_not_excuse_later_work(folder):
    first = {"HW_ana_attempt_2026-10-02-09-00-00_a.ipynb": homework("ana", WRONG)}
    folder.grade(first, roster=ROSTER, late=DAILY + '[submitted]\nana = "2026-10-01 08:00"')
    again = {"HW_ana_attempt_2026-10-09-09-00-00_a.ipynb": homework("ana")}
    assert folder.grade(again)["ana"] == ("review", "2")


@pytest.mark.parametrize(
    "first",
    [homework("ana", key=drawn_key("ffff0000")), b"%PDF", homework("ana", WRONG)],
    ids=["another handout", "unreadable", "readable"],
)
def test_a_total_holds_only_for_the_work_that_it_was_given_to(folder, first):
    folder.grade({"ana.ipynb": first})
    folder.decide("ana", "Total or zero", score="0", comment="Please resubmit.")
    assert folder.grade({"ana (1).ipynb": first}, roster=ROSTER)["ana"] == ("graded", "0")
    assert folder.grade({"ana.ipynb": homework("ana")})["ana"] == ("review", "0")
    assert "Please resubmit." in folder.decide("ana", "Total or zero", "withdraw")
    assert folder.grade()["ana"] == GRADED


def test_a_settlement_holds_only_for_the_work_that_was_seen(folder):
    folder.grade({"hli.ipynb": homework("hli")}, roster=ROSTER, late=DAILY)
    assert folder.grade({"ana.ipynb": homework("ana", WRONG)}, add=True)["ana"][0] == "review"
    folder.decide("ana", "Submissions to check", "settle")
    assert folder.grade()["ana"] == ("graded", "0")
    assert folder.grade({"ana.ipynb": homework("ana")}, add=True)["ana"] == ("review", "2")


@pytest.mark.parametrize("options", [{}, {"roster": ROSTER}])
def test_a_penalty_follows_the_student(folder, options):
    folder.grade({"hw-ana.ipynb": homework("ana", WRONG)}, **options)
    folder.decide("ana", "Penalty", score="0.5", comment="No units.")
    rows = folder.grade({"hw-ana (1).ipynb": homework("ana")})
    assert [row for row in rows.values() if row[0] != "missing"] == [("graded", "1.5")]
    assert folder.grade(roster=ROSTER)["ana"] == ("graded", "1.5")


@pytest.mark.parametrize("options", [{}, {"roster": ROSTER}])
def test_a_file_that_is_renamed_and_added_again_is_one_student(folder, options):
    folder.grade({"ana.ipynb": homework("ana")}, **options)
    folder.grade({"hw1-hlii.ipynb": homework("hlii")}, add=True)
    folder.decide("hlii", "Extra credit", score="1", comment="You found a typo.")
    rows = folder.grade({"hli.ipynb": homework("hlii")}, add=True)
    assert rows == {"ana": GRADED, "hli": ("graded", "3")}


def test_a_strangers_file_with_a_students_id_does_not_replace_their_work(folder):
    folder.grade({"ana.ipynb": homework("ana")}, roster=ROSTER)
    assert folder.grade({"my work.ipynb": homework("ana", WRONG)})["ana"][0] == "review"


def test_a_file_is_moved_or_set_aside_and_put_back(folder):
    before = folder.grade(
        {"ana.ipynb": homework("ana"), "x.ipynb": homework("hlii")}, roster=ROSTER
    )
    folder.decide("x", "Penalty", score="1", comment="No name.")
    page = folder.on_file("x", "move", "x.ipynb", "Hao Li")
    assert "moved x.ipynb to hli" in page
    assert folder.grade() == {"ana": GRADED, "hli": ("graded", "1")}
    assert "put x.ipynb back" in folder.on_file("hli", "restore", "x.ipynb")
    assert folder.grade() == {**before, "x": ("graded", "1")}
    folder.on_file("x", "aside", "x.ipynb")
    assert folder.grade() == {"ana": GRADED, "hli": ("missing", "")}
    folder.on_file("x", "restore", "x.ipynb")
    assert "x" in folder.grade()


def test_a_chosen_file_counts_until_new_work_arrives(folder):
    files = {"ana/a.ipynb": homework("ana", WRONG), "ana/b.ipynb": homework("ana")}
    assert folder.grade(files)["ana"][0] == "review"
    assert "chose b.ipynb" in folder.on_file("ana", "choose", "b.ipynb")
    assert folder.grade(files)["ana"] == GRADED
    assert folder.grade({"ana/c.ipynb": homework("ana", "2000")})["ana"] == ("review", "2")
    folder.decide("ana", "Files", "unchoose")
    assert folder.grade()["ana"] == ("graded", "0")


def test_all_missing_work_gets_a_zero_in_one_step_that_can_be_undone(folder):
    future = date.today() + timedelta(9)
    policy = f'deadline = 2020-01-01\ntime_zone = "UTC"\n[extensions]\ncy = {future}'
    roster = ROSTER + "bo,Bo Ek,A,\ncy,Cy Wu,A,\ndi,Di Fox,B,EX\n"
    before = folder.grade({"ana.ipynb": homework("ana")}, roster=roster, column="HW", late=policy)
    assert "Gave a zero to 2 students." in folder.decide("", "Missing work", "zero")
    assert not {"grades.csv", "upload.csv", "report.html", "feedback"} & {
        path.name for path in folder.out.iterdir()
    }
    folder.decide("", "Missing work", "write")
    assert {who: standing(row) for who, row in grades_in(folder.out).items()} == before | {
        "bo": ("graded", "0"),
        "hli": ("graded", "0"),
    }
    assert folder.grade({"bo.ipynb": homework("bo")})["bo"] == ("review", "0")
    folder.decide("", "Missing work", "unzero")
    assert folder.grade() == before | {"bo": GRADED}


def test_an_older_copy_of_the_folder_can_be_copied_over_it(folder):
    folder.grade({"ana.ipynb": homework("ana")})
    laptop = shutil.copytree(folder.out, folder.place / "laptop")
    before = folder.grade({"hli.ipynb": homework("hli")}, roster=ROSTER, column="HW")
    shutil.copytree(laptop, folder.out, dirs_exist_ok=True)
    assert folder.grade() == before and folder.outcome.export.filled == 2


def test_nobody_gets_a_zero_while_a_stray_file_may_be_theirs(folder):
    folder.grade({"ana.ipynb": homework("ana"), "x.ipynb": homework("hlii")}, roster=ROSTER)
    assert "not matched to the roster" in folder.decide("", "Missing work", "zero")
    assert folder.grade()["hli"] == ("missing", "")


def test_another_assignments_download_is_refused(folder):
    before = folder.grade({"ana.ipynb": homework("ana")})
    other = {f"{s}.ipynb": homework(s, key=drawn_key("ffff0000")) for s in ("ana", "bo", "cy")}
    with pytest.raises(ValueError, match="This is handout hw1/ffff0000, not hw1/0123abcd"):
        folder.grade(other)
    assert folder.grade() == before


def test_an_override_saved_again_after_an_amendment_reaches_a_late_student(tmp_path):
    course = Course(tmp_path)
    course.hand_in("ana", q1="7")
    course.grade()
    act(opened(course, "q1 · answer", due=False), "save", score="1")
    course.amend("answer = 2.5\n", "answer = 3\n")
    course.grade()
    act(opened(course, "q1 · answer"), "save", score="1.5")
    course.hand_in("ben", q1="7")
    assert course.grade() == {"ana": 1.5, "ben": 1.5} and course.grades["ben"].final


def test_a_question_answered_under_a_mistyped_id_is_graded_on_the_numbers_seen(tmp_path):
    variants = KEY.pools[0].variants
    pools = [Pool(n, tuple(replace(v, id=n) for v in variants)) for n in ("q1", "q2", "q3")]
    key = replace(KEY, pools=tuple(pools))
    assert shown_to("hlii") != shown_to("hli")
    notebook = showing(homework("hli", rmse=shown_to("hlii"), key=key), "hlii")
    for question in key.questions_for("hli")[1:]:
        source = f"%%answer {question.id}\nrmse = {question.story.split()[-1].rstrip('.')}"
        notebook["cells"].append({"cell_type": "code", "source": source})
    folder = Folder(tmp_path, from_key(key))
    assert folder.grade({"hli.ipynb": notebook}) == {"hli": ("review", "6")}
    assert 'q1: This was answered under the ID "hlii"' in folder.rows["hli"]["notes"]


def test_one_part_answered_under_a_mistyped_id_is_not_lost_unseen(tmp_path):
    variants = tuple(
        replace(each, parts=(each.parts[0], replace(each.parts[0], id="mae"), each.parts[1]))
        for each in KEY.pools[0].variants
    )
    key = replace(KEY, pools=(Pool("Question 1", variants),))
    notebook = showing(homework("hli", rmse=shown_to("hlii"), key=key), "hlii")
    notebook["cells"].append(
        {"cell_type": "code", "source": f"%%answer q1\nmae = {shown_to('hli')}"}
    )
    folder = Folder(tmp_path, from_key(key))
    assert folder.grade({"hli.ipynb": notebook}) == {"hli": ("review", "2")}
    assert "Give that part its points" in folder.rows["hli"]["notes"]


def test_solutions_wait_for_the_deadline(folder):
    for days, is_shown in ((9, False), (-9, True)):
        late = f'deadline = {date.today() + timedelta(days)}\ntime_zone = "UTC"'
        folder.grade({"ana.ipynb": homework("ana", "")}, late=late, solutions=True)
        assert (
            "The correct answer is" in (folder.out / "feedback/ana.html").read_text("utf-8")
        ) == is_shown


def test_a_draft_is_not_graded_when_the_rest_of_a_zip_was_not_read(folder):
    pages = {f"m{number}.ipynb.html": b"<p>" for number in range(250)}
    files = {"a.ipynb": homework("ana", WRONG), **pages, "z.html": homework("ana")}
    assert folder.grade({"ana.zip": write_zip(folder.place / "z", files).read_bytes()}) == {
        "ana": ("review", "")
    }


def test_a_sheet_that_already_holds_the_grades_is_said_to(folder):
    folder.grade({"ana.ipynb": homework("ana")}, roster=ROSTER.replace(",\n", ",3\n"), column="HW")
    assert "already holds other grades" in folder.outcome.notices[0]


def test_a_sheets_deadline_holds_back_zeros_and_solutions_with_no_policy(folder):
    extension = '"{} - Extension granted until: {}"'.format
    row = "Participant {},{},{},,4.00,Yes,{},-\n".format
    sheet = worksheet(1, extension("Submitted for grading", "Sunday, 4 October 2099, 11:59 PM"))
    sheet += row(1, "Al Ng", extension("No submission", "Sunday, 4 October 2099, 11:59 PM"), "-")
    sheet += row(2, "Bo Ek", extension("No submission", "4/10/2099 23:59"), "-")
    sheet += row(3, "Cy Wu", "Submitted for grading", "3/10/2026 21:00")
    sheet += row(4, "Di Fox", extension("No submission", "Sunday, 4 October 2020, 11:59 PM"), "-")
    folder.grade({ANA: homework("ana", WRONG)}, roster=sheet, solutions=True)
    assert "correct answer is" not in next(folder.out.glob("feedback/*")).read_text("utf-8")
    folder.decide("", "Missing work", "zero")
    assert [who for who, row in folder.grade().items() if row[0] == "missing"] == ["1", "2", "3"]


BLACKBOARD = "Last Name,First Name,Username,HW [Total Pts: 4 Score] |7\n"
ATTEMPT = "HW_ana_attempt_2026-10-03-09-00-00_a.ipynb"


def test_a_zero_is_not_exported_over_work_that_the_sheet_shows(folder):
    sheet = BLACKBOARD + "Lima,Ana,ana,Needs Grading\nLi,Hao,hli,Needs Grading\nEk,Bo,bo,\n"
    folder.grade({ATTEMPT: homework("ana", WRONG)}, roster=sheet, column="HW")
    folder.decide("", "Missing work", "zero")
    folder.grade()
    rows = (folder.out / "upload.csv").read_text().replace('"', "").splitlines()
    assert rows[1:] == ["Lima,Ana,ana,0", "Ek,Bo,bo,0"]


def test_a_dropped_students_work_is_not_given_to_the_classmate_whose_id_it_has(folder):
    rows = folder.grade({ATTEMPT: homework("hli")}, roster=BLACKBOARD + "Li,Hao,hli,\n")
    assert rows["hli"][0] == "review"


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        ("id,Due date,Extension\nana,2026-10-05,NA", GRADED),
        ("id,Extended due date\nana,2026-10-05", GRADED),
        ("id,Extension\nana,2026-10-03 00:00:00", GRADED),
        ("id,section,Extension\nana,A,\nana,B,2026-10-05", GRADED),
        ("id,HW2 extension\nana,2026-10-05", ("review", "1.2")),
        ("id,Extension\nana,October 3 2026 9:00 AM PST", ("review", "1.2")),
        ("id,Phone extension,Extension\nana,4821,NA", ("graded", "1.2")),
    ],
    ids=range(7),
)
def test_a_plain_rosters_deadline_counts_or_is_a_doubt(folder, roster, expected):
    assert folder.grade({ATTEMPT: homework("ana")}, roster=roster, late=DAILY)["ana"] == expected


@pytest.mark.parametrize("top", ["id,HW\nPoints Possible,100", "id,HW (out of 100)"])
def test_a_plain_rosters_maximum_counts(folder, top):
    column = top.splitlines()[0].removeprefix("id,")
    folder.grade({"ana.ipynb": homework("ana")}, roster=f"{top}\nana,\n", column=column)
    assert (folder.out / "upload.csv").read_text() == f"{top}\nana,50\n"


def test_a_penalty_stays_with_its_student_when_the_roster_is_renumbered(folder):
    files = {"Ana Lima.ipynb": homework("ana"), "Hao Li.ipynb": homework("hli")}
    folder.grade(files, roster="id,name\n1,Al Ng\n2,Ana Lima\n3,Hao Li\n")
    folder.decide("Ana Lima", "Penalty", score="1", comment="No units.")
    rows = folder.grade(roster="id,name\n1,Ana Lima\n2,Hao Li\n")
    assert rows == {"1": ("graded", "1"), "2": GRADED}


@pytest.mark.parametrize("heir", ["Hao Lima", "Hao Li"])
def test_a_dropped_students_penalty_does_not_pass_on_with_their_row_number(folder, heir):
    files = {"Ana Lima.ipynb": homework("ana"), f"{heir}.ipynb": homework("hli")}
    folder.grade(files, roster=f"id,name\n1,Ana Lima\n2,{heir}\n")
    folder.decide("Ana Lima", "Penalty", score="1", comment="No units.")
    assert folder.grade(roster=f"id,name\n1,{heir}\n")["1"] == GRADED


def test_two_students_files_that_kept_the_handouts_name_do_not_replace_each_other(folder):
    folder.grade({"hw1.ipynb": homework("ana")})
    assert folder.grade({"hw1.ipynb": homework("hli")})["hw1"][0] == "review"


def test_namesakes_in_two_sections_downloads_are_not_one_student(folder):
    folder.grade({"101-55 - Ana Lima - Oct 1, 2026 926 PM/hw.ipynb": homework("alima2")})
    other = {"202-66 - Ana Lima - Sep 30, 2026 926 PM/hw.ipynb": homework("ana", WRONG)}
    assert folder.grade(other, roster=ROSTER)["ana"][0] == "review"


def test_the_command_takes_new_work_without_the_key(folder):
    folder.grade({"ana.ipynb": homework("ana")})
    late = folder.download({"hli.ipynb": homework("hli")}) / "hli.ipynb"
    CliRunner().invoke(app, ["grade", str(late), "--out", str(folder.out), "--add"])
    assert standing(grades_in(folder.out)["hli"]) == GRADED


def test_an_unseen_old_download_does_not_take_a_fresh_worksheets_time(folder):
    old = folder.download({ANA: homework("ana", WRONG)})
    folder.grade({ANA: homework("ana")}, roster=worksheet(1))
    assert folder.grade(old, roster=worksheet(3))["7"][0] == "review"


def test_a_graders_file_counts_when_renamed_and_is_named_when_misplaced(tmp_path):
    first, second = Folder(tmp_path / "1"), Folder(tmp_path / "2", from_key(drawn_key("ffff0000")))
    first.grade({"ana.ipynb": homework("ana")})
    copy = Folder(tmp_path / "3")
    shutil.copytree(first.out, copy.out)
    copy.decide("ana", "Penalty", score="1", comment="No units.")
    (sent,) = copy.out.glob("marks*")
    shutil.copy(sent, first.out / f"Copy of {sent.name}.txt")
    assert first.grade() == {"ana": ("graded", "1")} and not first.outcome.notices
    second.grade({"ana.ipynb": homework("ana", key=drawn_key("ffff0000"))})
    shutil.copy(sent, second.out)
    second.grade()
    assert "holds another assignment's grades" in second.outcome.notices[0]


def test_ids_that_a_spreadsheet_guarded_are_read_and_those_that_it_rounded_are_not(folder):
    files = {f"{id}.ipynb": homework(id) for id in ("0041", "0042")}
    rows = folder.grade(files, roster='id,HW\n\'0041,\n"=""0042""",\n')
    assert rows == {"0041": GRADED, "0042": GRADED}
    with pytest.raises(ValueError, match="scientific notation"):
        folder.grade(roster="id,HW\n9.00123E11,\n")


@pytest.mark.parametrize("kept_by", ["the zip", "its entries", "the unzipped files"])
def test_a_download_does_not_take_the_time_of_a_later_submission(folder, kept_by):
    def download(day, rmse):
        files, when = {ANA: homework("ana", rmse)}, datetime(2026, 10, day, 22)
        source = folder.download(files)
        os.utime(source / ANA, (when.timestamp(),) * 2)
        if kept_by == "its entries":
            source = Path(shutil.make_archive(source, "zip", source))
            os.utime(source, (2e9, 2e9))
        elif kept_by == "the zip":
            source = write_zip(source.with_suffix(".zip"), files)
            os.utime(source, (when.timestamp(),) * 2)
        return source

    assert folder.grade(download(1, None), roster=worksheet(3)) == {"7": ("review", "2")}
    assert "newer submission, from Oct 3" in folder.rows["7"]["notes"]
    assert folder.grade(download(3, None), late=DAILY) == {"7": ("review", "2")}
    assert folder.grade(download(3, f"{shown_to('ana')}.0")) == {"7": ("graded", "1.2")}


@pytest.mark.parametrize(
    "news",
    [
        {"late": 'deadline = 2020-01-01\ntime_zone = "UTC"\n[extensions]\n"Ana Lima" = 2099-01-01'},
        {"roster": worksheet(3)},
    ],
    ids=["an extension", "a submission"],
)
def test_a_zero_for_missing_work_is_withheld_once_work_is_expected(folder, news):
    sheet = worksheet(1).replace("7,Ana Lima", "8,Hao Li")
    sheet += "Participant 7,Ana Lima,No submission,,4.00,Yes,-,-\n"
    folder.grade({"Hao Li_8_assignsubmission_file/hw.ipynb": homework("hli")}, roster=sheet)
    folder.decide("", "Missing work", "zero")
    assert folder.grade()["7"] == ("graded", "0")
    assert folder.grade(**news)["7"] == ("review", "0")
    folder.decide("Ana Lima", "Total or zero", score="0", comment="It stands.")
    assert folder.grade()["7"] == ("graded", "0")


def test_a_zero_for_an_unreadable_file_is_withheld_once_the_sheet_shows_a_newer_one(folder):
    folder.grade({ANA: b"%PDF"}, roster=worksheet(1))
    folder.decide("Ana Lima", "Total or zero", score="0", comment="Please resubmit.")
    assert folder.grade(roster=worksheet(3))["7"] == ("review", "0")


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("alice.ipynb", "review"),
        ("hw1-Al Lim.ipynb", "review"),
        ("900123/hw1.ipynb", "review"),
        ("HW_bo_attempt_2026-10-01-09-00-00_a.ipynb", "review"),
        ("hw1 (2).ipynb", "graded"),
        ("hw1-hli.ipynb", "graded"),
        ("Hao's homework.ipynb", "graded"),
    ],
)
def test_a_typed_id_does_not_claim_a_file_that_is_named_for_someone_else(folder, name, status):
    assert folder.grade({name: homework("hli")}, roster=ROSTER)["hli"] == (status, "2")


@pytest.mark.parametrize("with_sheets", [False, True])
def test_two_sites_students_with_one_number_are_not_one_student(folder, with_sheets):
    for day, name, id in ((3, "Ana Lima", "ana"), (1, "Ana Ek", "aek")):
        sheet = {"roster": worksheet(day).replace("Ana Lima", name)} if with_sheets else {}
        rows = folder.grade({ANA.replace("Ana Lima", name): homework(id)}, **sheet)
    assert rows["7"][0] == "review" and "Ana Ek and Ana Lima" in folder.rows["7"]["notes"]
