"""An instructor's pictures and formulas reach every page, and nothing is fetched."""

import random
import re
from base64 import b64encode
from html import unescape

import pytest
from matplotlib.image import imsave

from grader.apps.handout.prompts import unpack
from grader.apps.handout.views import QuestionView
from grader.apps.page import markdown
from grader.classroom.assignment import load_assignment
from tests.browser import grader_lab
from tests.classroom.assign.setting import block, filled, read, set_assignment
from tests.classroom.handing_in import grade_one, standing
from tests.classroom.handing_in import page as feedback_page

WIDTHS = "all => Promise.all(all.map(img => img.decode().then(() => img.naturalWidth)))"
SPEC = r"""
title = "Pictures"
variants = 5

[[question]]
type = "number"
prompt = 'It costs $5 or $6. ![A "fixed" plot](<plots/my fixed.png>) What is \(\sqrt{4}\)?'
answer = 2
solution = "![Secret](secret.png)"

[[question.slip]]
id = "no-root"
answer = 4
message = 'Take \(\sqrt{x}\) of <it>.'

[[question]]
type = "number"
prompt = '![Drawn](drawn.png) What is \[ \frac{{n}}{2} \]'
answer = "n / 2"
variables = { n = { from = 11, to = 99 } }
"""


@pytest.fixture
def pictures(tmp_path):
    """Noise, which cannot be compressed. Each is longer than any cell that grading reads."""
    (tmp_path / "plots").mkdir()
    dice, encoded = random.Random(1), {}
    for name in ("plots/my fixed", "drawn", "secret"):
        imsave(tmp_path / f"{name}.png", [[dice.random() for _ in range(200)] for _ in range(150)])
        encoded[name] = b64encode((tmp_path / f"{name}.png").read_bytes()).decode()
    assert min(map(len, encoded.values())) > 50_000
    return encoded


def formulas(html):
    return [unescape(alt) for alt in re.findall(r'<img class="lfl-formula" alt="([^"]*)"', html)]


def packed(notebook):
    return unpack(re.search(r'handout="(.*)"', notebook.cells[1].source)[1])


def question(prompt):
    return f"title = 'T'\n[[question]]\ntype = 'number'\nanswer = 1\nprompt = {prompt}"


def test_the_same_pictures_and_formulas_everywhere(tmp_path, pictures):
    written = set_assignment(tmp_path, SPEC)
    for name in pictures:
        (tmp_path / f"{name}.png").unlink()
    notebook = filled(read(written.handout), {"student": {"id": "sam"}, "q1": {"answer": "4"}})
    assert standing(grade_one(tmp_path, notebook, load_assignment(written.key_file))) == (
        "graded",
        "0",
    )
    number, prompts = written.key.variants_for("sam")[1], packed(notebook)
    view = QuestionView(prompts.pools[1][number], "sam", prompts.pictures)._repr_mimebundle_()
    handout = "".join(cell.source for cell in notebook.cells) + view["text/html"]
    half = rf"\frac{{{written.key.pools[1].givens[number]['n']:g}}}{{2}}"
    for html in (written.preview.read_text(encoding="utf-8"), handout, feedback_page(tmp_path)):
        assert pictures["plots/my fixed"] in html and pictures["drawn"] in html
        assert {r"\sqrt{4}", half} <= set(formulas(html))
        assert "It costs $5 or $6." in unescape(html)
        assert not re.search(r'src="(?!data:)', html)
    assert r"\sqrt{x}" in formulas(feedback_page(tmp_path))
    assert "of &lt;it&gt;." in feedback_page(tmp_path)


def test_a_picture_is_stored_once_and_a_solutions_stays_private(tmp_path, pictures):
    written = set_assignment(tmp_path, SPEC)
    assert written.key_file.read_text(encoding="utf-8").count(pictures["drawn"]) == 1
    preview = written.preview.read_text(encoding="utf-8")
    assert (preview.count(pictures["drawn"]), preview.count(pictures["secret"])) == (1, 1)
    assert pictures["secret"] not in written.handout.read_text(encoding="utf-8")
    assert list(packed(read(written.handout)).pictures) == ["#1"]


def test_a_large_picture_is_not_taken_for_a_lost_answer(tmp_path, pictures):
    written = set_assignment(tmp_path, SPEC)
    notebook = filled(read(written.handout), {"student": {"id": "sam"}, "q1": {"answer": "2"}})
    notebook.cells.remove(block(notebook, "q2"))
    assert standing(grade_one(tmp_path, notebook, load_assignment(written.key_file))) == (
        "graded",
        "1",
    )


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (r"\(a_1 * b_2\) and \(c*d\)", ["a_1 * b_2", "c*d"]),
        ("Use\n\\[\na\n- b\n+ c\n\\]\nhere.", ["a - b + c"]),
        ("- Use\n  \\[ a\n  - b \\]", ["a - b"]),
        (r"$x$ and $$y$$ and `\(z\)` and \\(w\\)", []),
        ("```\n\\[\na\n\\]\n```", []),
        (r'\(a < b, \text{"c"}\)', ['a < b, \\text{"c"}']),
    ],
)
def test_what_counts_as_a_formula(text, found):
    assert formulas(markdown(text)) == found


def test_a_percent_or_dollar_sign_in_a_formula_is_drawn():
    def picture(latex):
        return re.search(r'src="[^"]*"', markdown(rf"\({latex}\)"))[0]

    assert picture("5% + $3") == picture(r"5\% + \$3") != picture("5")


@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        ("'![x](gone.png)'", "there is no picture at .*gone.png"),
        ("'![x](my plot.png)'", "if the name has spaces"),
        ("'![x](hw1.toml)'", "is not a PNG"),
        ("'![x](large.png)'", "larger than 1 MB"),
        (r"'\(\sqr{x}\)'", r"\\sqr is not a known command"),
        (r"'\(\frac{1}\)'", "cannot be typeset"),
        (r"'\(\frac{1}{2\)'", "braces do not match"),
        (r'"\\(2 \times 3\\)"', "single quotes"),
        (r'"\\(\frac{1}{2}\\)"', "single quotes"),
        (r'"\(x\)"', "single quotes"),
    ],
)
def test_a_picture_or_formula_that_cannot_be_shown_is_refused(tmp_path, prompt, message):
    (tmp_path / "large.png").write_bytes(bytes(1_000_001))
    with pytest.raises(ValueError, match=f"^hw1.toml: .*{message}"):
        set_assignment(tmp_path, question(prompt))
    assert not (tmp_path / "set").exists()


def test_a_picture_on_the_web_stays_a_link(tmp_path):
    written = set_assignment(tmp_path, question("'![ROC](https://example.com/roc.png)'"))
    assert "students get only a link" in written.warnings[0]
    preview = written.preview.read_text(encoding="utf-8")
    assert '<a href="https://example.com/roc.png">[Picture: ROC]</a>' in preview


@pytest.mark.browser
def test_the_web_page_draws_them_with_no_network(tmp_path, pictures, page):
    written = set_assignment(tmp_path, SPEC)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(written.page.as_uri())
    page.locator("#student [name=id]").fill("sam")
    page.get_by_role("button", name="Show my questions").click()
    page.locator("#question-q2").wait_for()
    sizes = page.locator("#questions img").evaluate_all(WIDTHS)
    assert len(sizes) == 4 and sizes[::2] == [200, 200]
    assert [url for url in fetched if not url.startswith(("file:", "data:", "blob:"))] == []
    assert pictures["secret"] not in page.content()


@pytest.mark.browser
def test_jupyterlab_draws_them_before_anything_is_run(tmp_path, pictures, page):
    written = set_assignment(tmp_path, SPEC)
    with grader_lab(page, written.handout, "hw1.ipynb"):
        cell = page.locator(".jp-RenderedMarkdown", has_text="Question 1")
        cell.wait_for()
        sizes = cell.locator("img").evaluate_all(WIDTHS)
        assert len(sizes) == 2 and sizes[0] == 200 and sizes[1] > 10
        assert page.locator("mjx-container").count() == 0


@pytest.mark.browser
def test_forms_hide_none_of_a_question(tmp_path, pictures, page):
    spec = r"""title = "T"
[[question]]
type = "parts"
prompt = "**`half`** means one of two."
part = [
    { id = "half", type = "number", prompt = 'Halve \(x = 8\).', answer = 4 },
    { id = "b", type = "choice", prompt = "?", options = ["![](drawn.png)", "No"], answer = "a" },
]"""
    written = set_assignment(tmp_path, spec)
    with grader_lab(page, written.handout, "hw1.ipynb") as lab:
        lab.answer("student", {"id": "sam"})
        lab.form("q1").locator("img").wait_for()
        assert lab.form("q1").locator("img").evaluate_all(WIDTHS) == [200]
        text = page.locator(".jp-RenderedMarkdown", has_text="Question 1").inner_text()
        assert "means one of two" in text and "Halve" in text
