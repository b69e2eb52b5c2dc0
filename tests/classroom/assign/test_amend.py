"""`grader assign --amend`: what may change, what is refused, and what stays on the disk."""

import json
import re
import shutil
from pathlib import Path

import pytest

from grader.classroom.assignment import load_assignment
from grader.classroom.key import load_key
from grader.classroom.run import Options
from tests.classroom.assign.amending import Course, amend, edited
from tests.classroom.assign.setting import MIXED, OWN, set_assignment

FROZEN = Path(__file__).parent / "version1"
ERRORS = 'title = "T"\nvariants = 6\n[[question]]\ntype = "mae-and-rmse"\npoints = 3\n'
RMSE = '[[question.part]]\nid = "rmse"\n'
TABLE = """title = "T"
[[question]]
type = "rates-from-table"
story = "Lapses."
[question.givens]
tp = 30
fn = 10
fp = 20
tn = 140
"""
VARIED = """title = "T"
[[question]]
type = "parts"
prompt = "The squared errors of {{n}} claims add up to {{sse}}."
[question.variables]
n = [4, 25]
sse = [900, 1600]
[[question.part]]
id = "mse"
type = "number"
prompt = "What is the MSE?"
answer = "sse / (n - 1)"
[[question.part]]
id = "rmse"
type = "number"
prompt = "What is the RMSE?"
answer = "sqrt(mse)"
"""


@pytest.mark.parametrize(
    ("old", "new", "answers", "before", "after", "out_of"),
    [
        ("answer = 2.5\n", "answer = 3\n", {"q1": "3"}, 0, 2, 10),
        ("answer = 2.5\n", "answer = 3\n", {"q1": "2.5"}, 2, 0, 10),
        ("answer = 2.5\n", "answer = 6.25\n", {"q1": "6.25"}, 0, 2, 10),
        ("answer = 2.5\n", "answer = 2.5\naccept = [2.89]\n", {"q1": "2.89"}, 0, 2, 10),
        ("answer = 2.5\n", "answer = 2.5\naccept = 2.89\n", {"q1": "2.5"}, 2, 2, 10),
        ("answer = 2.5\n", "answer = 2.5\ndecimals = 1\n", {"q1": "2.59"}, 0, 2, 10),
        ("answer = 2.5\n", "answer = 2.5\ndecimals = 1\n", {"q1": "2.6"}, 0, 0, 10),
        ('answer = "RMSE"', 'answer = "RMSE"\naccept = ["MAE"]', {"q2": "a"}, 0, 1, 10),
        ('answer = "RMSE"', 'answer = "c"', {"q2": "b"}, 1, 0, 10),
        ('["a", "c"]', '["a", "c"]\naccept = ["d"]', {"q3": "a, c, d"}, 1.5, 3, 10),
        ("points = 2", "points = 5", {"q1": "2.5"}, 2, 5, 13),
        ("points = 2", "points = 2\ndrop = true", {"q1": "2.5", "q2": "b"}, 3, 1, 8),
        ("points = 2", "points = 2\ndrop = true", {"q1": "2 or 3", "q2": "b"}, 1, 1, 8),
        ("points = 4", "points = 4\nfull_credit = true", {"q2": "b"}, 1, 5, 10),
        ("points = 4", "points = 4\nfull_credit = true", {"q4_answer": "Hm."}, 0, 4, 10),
    ],
)
def test_each_correction_and_taking_it_back(tmp_path, old, new, answers, before, after, out_of):
    course = Course(tmp_path)
    course.hand_in("ana", **answers)
    course.amend(old, new)
    assert course.grade() == {"ana": after}
    grade = course.grades["ana"]
    assert (grade.out_of, grade.final, grade.notes) == (out_of, True, [])
    course.amend()
    assert course.grade() == {"ana": before}


def test_the_handouts_stay_and_each_earlier_key_is_kept(tmp_path):
    course = Course(tmp_path, f"variants = 3{MIXED}")
    handouts = {path: path.read_bytes() for path in (tmp_path / "set/handout").iterdir()}
    first = course.files.key_file.read_bytes()
    assert course.amend().earlier_key is None
    amended = course.amend("answer = 2.5\n", "answer = 3\n", "points = 4", "points = 8")
    assert amended.changes == [
        "q1: the correct answer changed from 2.5 to 3.",
        "q4: its points changed from 4 to 8.",
    ]
    second = amended.key_file.read_bytes()
    again = course.amend("points = 2", "drop = true")
    assert (amended.earlier_key.read_bytes(), again.earlier_key.read_bytes()) == (first, second)
    assert {path: path.read_bytes() for path in (tmp_path / "set/handout").iterdir()} == handouts
    for student in ("ana", "ben", "cy"):
        prompts = [
            [question.prompt for question in key.questions_for(student)]
            for key in (course.files.key, load_key(again.key_file))
        ]
        assert prompts[0] == prompts[1]
    assert "dropped" in again.preview.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (OWN, "Own questions", "Homework", "hw1.toml: title has changed"),
        (OWN, "$0 and $0", "$0 and $1", "question 1: prompt has changed.*\\$0 and \\$0"),
        (OWN, '"dollars"', '"thousands"', "question 1: unit has changed"),
        (OWN, "points = 2", "decimals = 3", "question 1: .*asked for 2"),
        (OWN, '"MAE", "RMSE"', '"RMSE", "MAE"', "question 2: option a has changed"),
        (OWN, 'answer = "RMSE"', 'answer = ["a", "b"]', "question 2: .* use accept"),
        (OWN, "points = 4", 'title = "Why"', "question 4: title has changed"),
        (OWN, "points = 4", "drop = true\nfull_credit = true", "question 4: choose either"),
        (OWN, "points = 4", '[[question]]\ntype = "mae-and-rmse"', "has 4 questions.*drop = true"),
        (TABLE, "tp = 30", "tp = 31", "question 1: givens: tp has changed"),
        (TABLE, "Lapses.", "Claims.", "question 1: story has changed"),
        (TABLE, "story", "discussion = true\nstory", "question 1: discussion has changed"),
        (ERRORS, "variants = 6", "variants = 7", "question 1: variants has changed"),
        (ERRORS, "mae-and-rmse", "rates-from-table", "question 1: type has changed"),
        (ERRORS, "points = 3", "drop = true", "every question is dropped"),
        (ERRORS, "points = 3", f"{RMSE}answer = 2", "part rmse: .*differs from variant"),
        (ERRORS, "points = 3", f"{RMSE}accept = 'oops'", "part rmse: .*no-square-root"),
        (ERRORS, "points = 3", f"{RMSE}rubric = ['A']", "part rmse: rubric does not apply"),
        (ERRORS, "points = 3", f"{RMSE}variant = 7", "the last one is 6"),
        (ERRORS, "points = 3", '[[question.part]]\nid = "rms"', "The nearest is rmse"),
        (VARIED, "[4, 25]", "[4, 25, 100]", "question 1: variables: n has changed"),
        (VARIED, "the RMSE?", "the root?", "question 1: .*part rmse: prompt has changed"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_its_place_and_changes_nothing(tmp_path, text, old, new, message):
    course = Course(tmp_path, text)
    files = {path: path.read_bytes() for path in (tmp_path / "set").rglob("*.*")}
    with pytest.raises(ValueError, match=message):
        course.amend(old, new)
    assert {path: path.read_bytes() for path in (tmp_path / "set").rglob("*.*")} == files


def test_amending_needs_a_key_and_a_new_assignment_takes_no_amendments(tmp_path):
    with pytest.raises(ValueError, match="no key to amend"):
        amend(tmp_path, OWN)
    for text in (edited(OWN, "points = 4", "drop = true"), f"{ERRORS}{RMSE}decimals = 1"):
        with pytest.raises(ValueError, match="needs --amend"):
            set_assignment(tmp_path, text)


def test_a_formula_is_corrected_on_the_numbers_that_were_drawn(tmp_path):
    key = Course(tmp_path, VARIED).amend("(n - 1)", "n").key
    found = {
        tuple(re.findall(r"\d+(?:,\d{3})*", question.story)): tuple(question.key.values())
        for question in key.pools[0].variants
    }
    assert found == {
        ("4", "900"): ("225.00", "15.00"),
        ("4", "1,600"): ("400.00", "20.00"),
        ("25", "900"): ("36.00", "6.00"),
        ("25", "1,600"): ("64.00", "8.00"),
    }


def test_one_part_is_dropped_and_the_feedback_says_so(tmp_path):
    course = Course(tmp_path, VARIED)
    course.hand_in("ana")
    course.amend('id = "mse"', 'id = "mse"\ndrop = true', '"rmse"', '"rmse"\nfull_credit = true')
    assert course.grade(Options(solutions=True)) == {"ana": 1}
    assert course.grades["ana"].out_of == 1
    page = (course.out / "feedback/ana.html").read_text(encoding="utf-8")
    assert "” was dropped" in page and "” earns full credit for everyone" in page


def released(folder):
    (folder / "set/private").mkdir(parents=True)
    return Path(shutil.copy(FROZEN / "hw1.key.json", folder / "set/private"))


@pytest.mark.parametrize(
    ("patch", "right", "wrong"),
    [
        # This student's errors are 0, 0, -2 and 1: the MAE is 0.75, the MSE 1.25, the RMSE 1.118.
        ("accept = ['no-square-root']", ["1.12", "1.25"], ["0.75"]),
        ("answer = 'no-square-root'", ["1.25"], ["1.12"]),
        ("answer = '2 * mae'", ["1.5"], ["1.12"]),
        ("decimals = 1", ["1.1", "1.2"], ["1.0"]),
        ("variant = 1\naccept = [7]", ["7", "1.12"], ["7.1"]),
        ("variant = 2\naccept = [7]", ["1.12"], ["7"]),
    ],
)
def test_a_released_key_is_patched_and_keeps_its_wording(tmp_path, patch, right, wrong):
    before = load_key(released(tmp_path))
    assert amend(tmp_path, f"variants = 3\n{MIXED}").earlier_key is None
    path = amend(tmp_path, f"variants = 3\n{MIXED}{RMSE}{patch}").key_file
    key = load_key(path)
    assert (key.version, key.stamp, load_assignment(path).notices) == (3, before.stamp, ())
    assert [pool.handed_out for pool in key.pools] == [pool.variants for pool in before.pools]
    question = key.questions_for("Student 014")[5]
    assert question.givens == before.questions_for("Student 014")[5].givens
    earned = [question.check(rmse=typed).score for typed in right + wrong]
    assert earned == [1.5] * len(right) + [0] * len(wrong)


def test_a_value_that_this_release_corrects_can_be_taken_up(tmp_path):
    path = set_assignment(tmp_path, TABLE).key_file
    data = json.loads(path.read_bytes())
    parts = data["pools"][0]["variants"][0]["parts"]
    next(part for part in parts if part["id"] == "accuracy")["value"] = 0.5
    path.write_text(json.dumps({**data, "bank": "an earlier release"}), encoding="utf-8")
    assert 'answer = "recalculated"' in load_assignment(path).notices[0]
    amend(tmp_path, f'{TABLE}[[question.part]]\nid = "accuracy"\nanswer = "recalculated"')
    assignment = load_assignment(path)
    assert (assignment.pools[0][0].key["accuracy"], assignment.notices) == ("0.850", ())  # 170/200


def test_a_new_solution_brings_its_picture(tmp_path):
    course = Course(tmp_path)
    with pytest.raises(ValueError, match="question 1: there is no picture"):
        course.amend("The root of 25 / 4.", "![A root](root.svg)")
    (tmp_path / "root.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    amended = course.amend("The root of 25 / 4.", "![A root](root.svg)")
    assert amended.changes == ["q1: the solution changed."]
    assert "data:image/svg+xml" in amended.preview.read_text(encoding="utf-8")


def test_spacing_is_no_change_to_a_prompt(tmp_path):
    amended = Course(tmp_path).amend("What is its RMSE?", "What is  its\u00a0RMSE?")
    assert amended.earlier_key is None
