"""Mistakes in the instructor's file are named by place, and nothing is written."""

import pytest

from grader.classroom.assign.spec_file import find_spec
from tests.classroom.assign.setting import OWN, set_assignment

NUMBER = 'type = "number"\nprompt = "?"\n'
CHOICE = 'type = "choice"\nprompt = "?"\noptions = ["MAE", "RMSE"]\n'
DRAWN = 'type = "mae-and-rmse"\n'
SLIP = '[[question.slip]]\nid = "x"\nmessage = "m"\n'


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("", "type is missing"),
        ('type = "mae-and-mse"', "The nearest is mae-and-rmse"),
        ('type = "numbr"\nprompt = "?"\nanswer = 1', "The nearest is number"),
        (DRAWN + "pionts = 2", '"pionts" is not a key here. The nearest is points'),
        (DRAWN + "points = 0", "points should be greater than 0"),
        (DRAWN + 'points = "2"', "points should be a valid number"),
        (DRAWN + "points = nan", "points should be a finite number"),
        (DRAWN + "points = 1.005", "2 decimals at most"),
        (DRAWN + "points = 0.01", "too few to share"),
        (DRAWN + "variants = 3", '"variants" is not a key here'),
        (DRAWN + "givens = {actual = [1, 2], predicted = [1]}", "givens: .*equally many"),
        (DRAWN + "givens = {actuals = [1, 2]}", "givens: .*The nearest is actual"),
        (DRAWN + "givens = {actual = [1e-200, 2], predicted = [1, 5]}", "givens: .*close to 0"),
        (DRAWN + "givens = {actual = [5e-324, 2], predicted = [1, 5]}", "givens: .*close to 0"),
        (NUMBER + "answer = 1e-200", "0 would pass"),
        (NUMBER + f"answer = 1\n{SLIP}answer = 1e200", "slip x: answer is too large"),
        ('type = "pooled-rmse"\ndiscussion = true', "has no discussion"),
        (NUMBER, "answer is missing"),
        (NUMBER + "anwser = 1", '"anwser" is not a key here. The nearest is answer'),
        (NUMBER + "answer = true", "answer should be a valid number"),
        (NUMBER + 'answer = "75%"', "should be a valid number or formula"),
        (NUMBER + 'answer = 75\nform = "rate"', "75% is 0.75"),
        (NUMBER + 'answer = 1.5\nform = "count"', "a count is a whole number"),
        (NUMBER + "answer = 0.004", "0 would pass"),
        (NUMBER + 'answer = 1\nform = "rate"\nunit = "dollars"', "unit is for money"),
        (NUMBER + 'answer = 1\nchapter = "leaks"', "The nearest is 06-leakage"),
        (NUMBER + f"answer = 1\n{SLIP}answer = 1.001", "x gives the correct answer"),
        (NUMBER + f"answer = 1\n{SLIP}anser = 2", '"slip 1 anser" is not a key here'),
        (CHOICE + 'answer = "c"', "Give its letter, a to b"),
        (CHOICE + "answer = 2", "answer should be a valid string"),
        (CHOICE.replace("MAE", "rmse") + 'answer = "a"', "options are the same"),
        (CHOICE.replace("MAE", "B") + 'answer = "a"', "another option's letter"),
        ('type = "written"\nprompt = "?"\nrubric = []', "rubric should have at least 1 item"),
    ],
)
def test_a_mistake_in_a_question(tmp_path, question, message):
    with pytest.raises(ValueError, match=f"^hw1.toml: question 5: .*{message}"):
        set_assignment(tmp_path, f"variants = 2{OWN}\n[[question]]\n{question}")
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "title is missing"),
        ('title = "T"', "question is missing"),
        (OWN.replace("[[question", "[[questions"), '"questions" is not a key here'),
        ("variants = 201" + OWN, "variants should be less than or equal to 200"),
        ('title = "T"\n[question]\ntype = "number"', r"\[\[question\]\]"),
        (OWN.replace("answer = 2.5", "answer = 2,5"), "line 7, .* in: answer = 2,5"),
        (OWN.replace('"Own questions"', "“Own”"), 'line 2, .*straight "quotes"'),
        ("#" * 1_000_001, "larger than 1 MB"),
    ],
    ids=range(8),
)
def test_a_mistake_in_the_file(tmp_path, text, message):
    with pytest.raises(ValueError, match=f"^hw1.toml: .*{message}"):
        set_assignment(tmp_path, text)


def test_a_file_from_notepad_reads_the_same(tmp_path):
    clean = set_assignment(tmp_path).key
    saved = set_assignment(tmp_path, "\ufeff" + OWN.replace("\n", "\r\n"), name="HW 1 (final)").key
    assert (saved.pools, saved.name) == (clean.pools, "hw-1-final")


def test_a_missing_file_lists_the_ready_assignments():
    with pytest.raises(ValueError, match="There is no file hw9.toml.*classification"):
        find_spec("hw9.toml")
