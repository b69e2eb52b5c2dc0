"""An id that was changed after the work was done must not cost the marks in silence."""

from dataclasses import replace

import pytest

from grader.apps.handout.views import QuestionView
from grader.classroom.assignment import from_key
from grader.classroom.key import Pool
from tests.classroom.grading.test_scores import mark_by_hand
from tests.classroom.handing_in import DRAWN, KEY, grade, grade_one, homework, shown_to, standing


def showing(notebook, typed_id):
    """As saved after the question was last run under this id."""
    view = QuestionView(KEY.questions_for(typed_id)[0], typed_id)._repr_mimebundle_()
    cell = next(each for each in notebook["cells"] if each["source"].endswith("%question q1"))
    lines = {kind: text.splitlines(keepends=True) for kind, text in view.items()}
    cell["outputs"] = [{"output_type": "display_data", "metadata": {}, "data": lines}]
    return notebook


@pytest.mark.parametrize("typed_id", ["sam", ""])
def test_work_on_the_numbers_of_a_mistyped_id_is_offered_for_review(tmp_path, typed_id):
    assert shown_to("smm") != shown_to("sam")
    notebook = showing(homework(typed_id, rmse=shown_to("smm")), "smm")
    row = grade_one(tmp_path, notebook, DRAWN)
    assert standing(row) == ("review", "")
    assert 'accepts the grade for the numbers of "smm"' in row["notes"]
    mark_by_hand(tmp_path, "", 0)
    assert standing(grade_one(tmp_path, notebook, DRAWN)) == ("graded", "2")


@pytest.mark.parametrize(("rmse", "score"), [(None, "2"), ("1000", "0")])
def test_stale_numbers_that_fit_no_better_change_nothing(tmp_path, rmse, score):
    row = grade_one(tmp_path, showing(homework("sam", rmse), "smm"), DRAWN)
    assert (standing(row), row["notes"]) == (("graded", score), "")


@pytest.mark.parametrize("outputs", [7, [7], [{"data": []}], [{"data": {"text/plain": [7]}}]])
def test_damaged_outputs_change_nothing(tmp_path, outputs):
    notebook = homework("sam")
    for cell in notebook["cells"]:
        cell["outputs"] = outputs
    assert standing(grade_one(tmp_path, notebook, DRAWN)) == ("graded", "2")


def test_a_friends_notebook_under_ones_own_id_earns_nothing_from_their_numbers(tmp_path):
    assert shown_to("kim") != shown_to("sam")
    copied = showing(homework("sam", rmse=shown_to("kim")), "kim")
    rows = grade(tmp_path, {"sam.ipynb": copied, "kim.ipynb": homework("kim")}, DRAWN)
    assert (rows["sam"]["status"], standing(rows["kim"])) == ("review", ("graded", "2"))
    assert "another student's" in rows["sam"]["notes"] and "kim" not in rows["sam"]["notes"]
    assert rows["sam"]["q1"] in ("", "0")


def test_work_on_the_numbers_of_the_students_other_id_is_noticed_without_outputs(tmp_path):
    variants = KEY.pools[0].variants
    pools = [Pool(n, tuple(replace(v, id=n) for v in variants)) for n in ("q1", "q2", "q3")]
    key = replace(KEY, pools=tuple(pools))
    notebook = homework("slee", rmse="", key=key)
    for question in key.questions_for("004217"):
        size = question.story.split()[-1].rstrip(".")
        source = f"%%answer {question.id}\nrmse = {size}"
        notebook["cells"].append({"cell_type": "code", "source": source})
    roster = "login,student number\nslee,004217\n"
    row = grade(tmp_path, {"slee.ipynb": notebook}, from_key(key), roster=roster)["slee"]
    assert standing(row) == ("review", "")
    assert 'the numbers of "004217"' in row["notes"]
