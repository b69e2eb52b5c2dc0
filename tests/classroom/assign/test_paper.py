"""Forms to print, read back as a student and a grader would read them."""

import re

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from grader.cli import app
from tests.classroom.assign.amending import edited
from tests.classroom.assign.setting import OWN

SPEC = f"""seed = 1{OWN}
[[question]]
type = "number"
prompt = "{{{{tp}}}} of 200 {{{{line}}}} claims are fraud. What share is that?"
answer = "tp / 200"
form = "rate"
variables = {{ tp = [11, 23, 37, 49], line = ["auto", "home", "pet", "boat"] }}
slip = [{{ id = "the-rest", answer = "1 - tp / 200", message = "This counts the others." }}]

[[question]]
type = "choice"
prompt = "Which are errors?"
options = ["Too high", "Too low", "Both a and b"]
answer = "c"

[[question]]
type = "choice"
prompt = "Which is lower?"
options = ["Model A", "Model B", "A and B tie", "None of the above"]
answer = "Model B"
"""


def assign(folder, *options, text=SPEC, out="quiz"):
    (folder / "quiz.toml").write_text(text, encoding="utf-8")
    arguments = ["assign", str(folder / "quiz.toml"), "--out", str(folder / out), *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def questions(folder, name):
    """Each question's section, on forms A to D."""
    paths = [folder / "quiz" / name.format(letter) for letter in "ABCD"]
    pages = [BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in paths]
    return list(zip(*(page.select("section") for page in pages), strict=True))


def texts(section, selector):
    return [next(each.stripped_strings) for each in section.select(selector)]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*/*-form-*")}


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    said = assign(folder, "--paper", "4")
    forms = questions(folder, "paper/quiz-form-{}.html")
    return folder, said, forms, questions(folder, "private/quiz-form-{}-key.html")


def test_each_form_has_its_own_numbers_and_its_key_answers_them(quiz):
    _, said, forms, keys = quiz
    shown = [int(re.search(r"(\d+) of 200", each.text)[1]) for each in forms[4]]
    assert sorted(shown) == [11, 23, 37, 49]
    for tp, key in zip(shown, keys[4], strict=True):
        assert texts(key, ".answer") == [f"{tp / 200:.3f}"]
        assert f"{1 - tp / 200:.3f}This counts the others." in key.text
    assert re.findall(r"Question (\d) is the same on every form", said) == list("123467")


def test_options_are_in_another_order_on_each_form_and_its_key(quiz):
    _, _, forms, keys = quiz
    for number, right in {1: ["RMSE"], 2: ["Accuracy", "Precision"], 6: ["Model B"]}.items():
        orders = [texts(each, "li") for each in forms[number]]
        assert len(set(map(tuple, orders))) == 4
        assert [texts(each, "li") for each in keys[number]] == orders
        assert [sorted(texts(each, ".right")) for each in keys[number]] == [right] * 4
    assert {texts(each, "li")[-1] for each in forms[6]} == {"None of the above"}
    # An option that names others by their letters needs those letters.
    assert {tuple(texts(each, "li")) for each in forms[5]} == {("a", "b", "c")}


def test_a_form_is_the_same_whatever_the_answers_are(quiz, tmp_path):
    before = files(quiz[0] / "quiz")
    assign(tmp_path, "--paper", "4")
    assert files(tmp_path / "quiz") == before
    changes = ("answer = 2.5", "answer = 3.75", 'answer = "RMSE"', 'answer = "MAE"')
    assign(tmp_path, "--amend", text=edited(SPEC, *changes, "root of 25", "root of 56"))
    after = files(tmp_path / "quiz")
    assert {name for name in before if before[name] != after[name]} == {
        f"quiz-form-{letter}-key.html" for letter in "ABCD"
    }
    keys = questions(tmp_path, "private/quiz-form-{}-key.html")
    assert [texts(each, ".answer") for each in keys[0]] == [["3.75"]] * 4
    assert [texts(each, ".right") for each in keys[1]] == [["MAE"]] * 4
    assert not re.search(
        rb"2\.5\b|6\.25|root of|ruinous|squaring", after["quiz-form-A.html"].split(b"</style>")[1]
    )


def test_forms_can_be_added_later_and_a_new_drawing_leaves_no_stale_one(quiz, tmp_path):
    assign(tmp_path)
    key = (tmp_path / "quiz/private/quiz.key.json").read_bytes()
    assert "Question 5 has only 4 variants" in assign(tmp_path, "--paper", "5")
    assert (tmp_path / "quiz/private/quiz.key.json").read_bytes() == key
    assert (
        files(tmp_path / "quiz")["quiz-form-B.html"] == files(quiz[0] / "quiz")["quiz-form-B.html"]
    )
    other = edited(SPEC, "of 200", "in 200")
    with pytest.raises(ValueError, match="exists"):
        assign(tmp_path, "--paper", "2", text=other)
    assign(tmp_path, "--paper", "2", "--force", text=other)
    assert len(list((tmp_path / "quiz/paper").iterdir())) == 2
    assert (tmp_path / "quiz/private/quiz-earlier-1-form-E-key.html").exists()
