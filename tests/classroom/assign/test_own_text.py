"""An instructor's text and answers mean to the student what they meant to the instructor."""

import json
import re
from html import unescape

import pytest

from grader.apps.page import markdown
from grader.classroom.assignment import from_key
from tests.browser import grader_lab
from tests.classroom.assign.setting import filled, read, set_assignment
from tests.classroom.handing_in import grade_one, standing
from tests.classroom.handing_in import page as feedback_page

# As typed, and as it should be shown.
TEXTS = {
    "Use `claims$cost` and `claims$paid`.": "Use claims$cost and claims$paid.",
    "```r\ntest$actual - test$pred\n\nactual<cut\n```": "test$actual - test$pred actual<cut",
    r"If actual<cut, pay \$5 or $6 & <b>go</b>.": "If actual<cut, pay $5 or $6 & <b>go</b>.",
    "2*7 + 2*515.1 = (a+b)*(c+d)*-2, x**2 + y**2": "2*7 + 2*515.1 = (a+b)*(c+d)*-2, x**2 + y**2",
    r"About ~5 to ~6, \\(x\\), **bold** and *so on*.": r"About ~5 to ~6, \(x\), bold and so on.",
}
PROMPT = json.dumps("\n\n".join(TEXTS))
TITLE = "From $5 to $6: 2*7*3 <b>"
OPTION = "`d$x` or `d$y`"
SPEC = f"""
title = "{TITLE}"
instructions = {PROMPT}

[[question]]
type = "choice"
title = "{TITLE}"
prompt = {PROMPT}
options = ["{OPTION}", "Neither"]
answer = "a"
"""
SHOWN = [" ".join(TEXTS.values()), TITLE, "d$x or d$y"]


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def choice(options, answer):
    question = f"options = {json.dumps(options)}\nanswer = {json.dumps(answer)}"
    return f'title = "T"\n[[question]]\ntype = "choice"\nprompt = "Which?"\n{question}'


def handed_in(written, answer):
    return filled(read(written.handout), {"student": {"id": "sam"}, "q1": {"answer": answer}})


def test_the_same_text_in_preview_handout_and_feedback(tmp_path):
    written = set_assignment(tmp_path, SPEC)
    notebook = handed_in(written, "a")
    assert standing(grade_one(tmp_path, notebook, from_key(written.key))) == ("graded", "1")
    prompt = next(cell.source for cell in notebook.cells if cell.id == "q1--prompt")
    for html in (written.preview.read_text(encoding="utf-8"), prompt, feedback_page(tmp_path)):
        assert [shown for shown in SHOWN if shown not in text_of(html)] == []


@pytest.mark.browser
def test_jupyterlab_shows_that_text(tmp_path, page):
    written = set_assignment(tmp_path, SPEC)
    with grader_lab(page, written.handout, "hw1.ipynb"):
        cell = page.locator(".jp-RenderedMarkdown", has_text="Question 1")
        cell.wait_for()
        page.wait_for_timeout(1000)  # for MathJax, which has to find nothing
        text = " ".join(cell.inner_text().split())
        assert [shown for shown in SHOWN if shown not in text] == []
        assert page.locator("mjx-container").count() == 0


def test_stars_around_words_still_give_emphasis():
    html = markdown("*Twice 2*7*, **in (dollars)**.")
    assert html == "<p><em>Twice 2*7</em>, <strong>in (dollars)</strong>.</p>\n"


def test_a_percent_sign_on_an_answer_in_percent_is_never_wrong(tmp_path):
    question = 'type = "number"\nprompt = "What is the accuracy, in percent?"\nanswer = 85'
    written = set_assignment(tmp_path, f'title = "T"\n[[question]]\n{question}')
    assignment = from_key(written.key)
    assert grade_one(tmp_path, handed_in(written, "85%"), assignment)["status"] == "review"
    assert standing(grade_one(tmp_path, handed_in(written, "80%"), assignment)) == ("graded", "0")


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["Neither", "Model A", "Model B"], "B"),
        (["Neither", "model a", "model b"], ["a", "c"]),
        (["B is better", "A is better"], "a"),
    ],
)
def test_a_letter_that_also_labels_another_option_is_refused(tmp_path, options, answer):
    with pytest.raises(ValueError, match="is ambiguous.*whole text"):
        set_assignment(tmp_path, choice(options, answer))


@pytest.mark.parametrize(
    "options",
    [["Model A", "Model B", "A and B tie"], ["The MAE", "A lower RMSE", "A t-test", "Won't"]],
)
def test_letters_that_agree_with_the_labels_need_no_warning(tmp_path, options):
    written = set_assignment(tmp_path, choice(options, "A"))
    assert (written.key.pools[0].variants[0].key, written.warnings) == ({"answer": "a"}, [])


def test_the_keyed_option_is_spelled_out_and_confusing_letters_get_a_warning(tmp_path):
    written = set_assignment(tmp_path, choice(["Neither", "Model A", "Model B"], "Model B"))
    answers = text_of(written.preview.read_text(encoding="utf-8")).partition("PointsAnswer")[2]
    assert "Model B" in answers and "Model A" not in answers
    assert 'types B for "Model B" gets option b, "Model A"' in written.warnings[1]
