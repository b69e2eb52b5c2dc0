"""Own questions with several parts and drawn variables. Expected values are worked out by hand."""

import math
import re

import pytest

from grader.classroom.assign.drawing import draw_key
from grader.classroom.assign.spec_file import read_spec
from grader.classroom.assign.type_list import example
from grader.classroom.assignment import from_key
from tests.classroom.assign.setting import block, filled, read, set_assignment
from tests.classroom.handing_in import grade_one, page, standing

HEAD = 'title = "T"\nvariants = 12\n'
# With these, the MSE is 900 / 25 = 36 and the RMSE 6, so Model B's 5.5 is better.
ONE_DRAW = {"n": "[25]", "sse": "[900]", "rmse_b": "[5.5]", "line": '["auto"]'}
SLIP = '[[question.slip]]\nid = "sum"\nmessage = "m"\nanswer = "a + b"\n'
PART = '[[question.part]]\ntype = "number"\nprompt = "?"\nanswer = 1\n'


def parts_example(**variables):
    text = "\n".join(example("parts"))
    for name, values in variables.items():
        text = re.sub(rf"(?m)^{name} = .*", f"{name} = {values}", text)
    return HEAD + text


def number(answer, variables, prompt="{{a}} and {{b}}", more=""):
    question = f"type = 'number'\nprompt = '{prompt}'\nanswer = '{answer}'\n{more}"
    return f"{HEAD}[[question]]\n{question}\n[question.variables]\n{variables}\n"


@pytest.fixture
def pool(tmp_path):
    def drawn(text):
        (tmp_path / "hw1.toml").write_text(text, encoding="utf-8")
        return draw_key(read_spec(tmp_path / "hw1.toml")).pools[0]

    return drawn


def test_each_variant_is_keyed_to_the_numbers_that_it_shows(pool):
    drawn = pool(parts_example())
    assert len({question.story for question in drawn.variants}) == 12
    for question, givens in zip(drawn.variants, drawn.givens, strict=True):
        n, sse, other = map(float, re.findall(r"\d+(?:\.\d+)?", question.story.replace(",", "")))
        assert (givens["n"], givens["sse"], givens["rmse_b"]) == (n, sse, other)
        rmse = math.sqrt(sse / n)
        better = "a" if rmse < other else "b"
        assert abs(rmse - other) > 0.1
        assert question.check(mse=sse / n, rmse=f"{rmse:.2f}", better=better).score == 3


@pytest.mark.parametrize(
    ("answers", "statuses"),
    [
        (("36", "6", "Model B"), ["correct"] * 3),
        (("25", "5", "a"), ["wrong", "follow-through", "follow-through"]),
        (("25", "6", "b"), ["wrong", "correct", "correct"]),
        (("25", "4", "b"), ["wrong", "wrong", "correct"]),
        (("36", "6", "a"), ["correct", "correct", "wrong"]),
        (("1", "1", "a"), ["wrong"] * 3),
        (("0", "0", "a"), ["wrong"] * 3),
        (("-4", "5.5", "a"), ["wrong"] * 3),
        (("", "5", ""), ["blank", "wrong", "blank"]),
    ],
)
def test_a_formula_that_names_an_earlier_part_follows_through(pool, answers, statuses):
    (question,) = pool(parts_example(**ONE_DRAW)).variants
    result = question.check(**dict(zip(("mse", "rmse", "better"), answers, strict=True)))
    assert [got.status for got in result.parts.values()][:3] == statuses


def test_from_the_file_to_the_feedback(tmp_path):
    written = set_assignment(tmp_path, parts_example(**ONE_DRAW))
    answers = {"student": {"id": "sam"}, "q1": {"mse": "900/25", "rmse": "36", "better": "b"}}
    notebook = filled(read(written.handout), answers)
    assert "# What is Model A's RMSE? (2 decimals)" in block(notebook, "q1").source
    assert written.key.points == 6
    assert standing(grade_one(tmp_path, notebook, from_key(written.key))) == ("graded", "2")
    assert "RMSE needs one more step" in page(tmp_path)


def test_a_prompt_with_a_variable_stays_out_of_the_shared_block(tmp_path):
    spec = parts_example().replace("What is Model A's MSE?", "What is {{sse}} / {{n}}?")
    written = set_assignment(tmp_path, spec)
    assert "What is" not in block(read(written.handout), "q1").source
    for question, givens in zip(
        *(getattr(written.key.pools[0], k) for k in ("variants", "givens")), strict=True
    ):
        assert f"What is {givens['sse']:g} / {givens['n']:g}?" in question.givens.replace(",", "")


@pytest.mark.parametrize(
    ("spec", "kept"),
    [
        (number("a / b", "a = [0, 6]\nb = [0, 3]"), {(0, 3), (6, 3)}),
        (number("sqrt(a - b)", "a = [1, 6]\nb = [2]"), {(6, 2)}),
        (number("a * b", "a = [2, 3]\nb = [2]") + SLIP, {(3, 2)}),
        # 2.012 * 2 is 0.012 from 2.012 + 2: too close once both are rounded to 2 decimals.
        (number("a * b", "a = [2.012, 3]\nb = [2]") + SLIP, {(3, 2)}),
        (number("a / b", "a = [1, 5]\nb = [4]", more="form = 'rate'"), {(1, 4)}),
        (number("a", "a = [1, 2, 3]\nb = [2]", more="require = ['1 < a ≤ b']"), {(2, 2)}),
        (number("a", "a = {from = 1, to = 999}\nb = [1]", more="require = ['a = 7']"), {(7, 1)}),
        (
            number("a", "a = {from = 0.1, to = 0.3, step = 0.1}\nb = 1"),
            {(0.1, 1), (0.2, 1), (0.3, 1)},
        ),
    ],
    ids=range(8),
)
def test_only_draws_that_work_are_kept(pool, spec, kept):
    assert {(each["a"], each["b"]) for each in pool(spec).givens} == kept


@pytest.mark.parametrize(
    ("answer", "variables", "prompt", "story", "value"),
    [
        ("a^2 − b", "a = [-3]\nb = [-1]", "{{a}}, {{ b }}", "-3, -1", 10),
        ("lambda × 2", "lambda = [0.07]", "{{100 * lambda}}%", "7%", 0.14),
        ("a", "a = [12500]\nb = [2024]", "${{a:2}} in {{b}}", "$12,500.00 in 2024", 12500),
        ("3 * c", "c = {formula = 'a / 3', decimals = 2}\na = [2]", "{{c}}", "0.67", 2.01),
        ("a", "a = [12500]", r"\(x^{{a}}\) {a}", r"\(x^{12{,}500}\) {a}", 12500),
    ],
)
def test_values_in_text_and_formulas(pool, answer, variables, prompt, story, value):
    (question,) = pool(number(answer, variables, prompt)).variants
    assert (question.story, question.parts[0].value) == (story, value)


def test_without_variables_braces_are_only_text(pool):
    question = "type = 'number'\nprompt = '{{x}}'\nsolution = '{{y}}'\nanswer = 1"
    drawn = pool(f"{HEAD}[[question]]\n{question}")
    assert (drawn.variants[0].story, drawn.variants[0].solution, drawn.givens) == (
        "{{x}}",
        "{{y}}",
        (),
    )


AB = "a = [1, 2]\nb = [3]"
PARTS = f"{HEAD}[[question]]\ntype = 'parts'\nprompt = '?'\n"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (number("a / (b - 3)", AB), "out of 2 tried.*In 2 of them, such as a = ., b = 3.*by zero"),
        (number("b + a", AB) + SLIP, "sum gives the correct answer"),
        (number("a", AB, more="require = ['a > b']"), 'require: "a > b" is false'),
        (number("a", AB, more="require = ['a']"), "should be a comparison"),
        (number("a + bb", AB), 'called "bb". The nearest is b'),
        (number("2a", AB), "should be a valid number or formula"),
        (number("a # b", AB), "should be a valid number or formula"),
        (number("9^9^9^9", AB), "too large"),
        (number("a * 1e200", AB), "too large"),
        (number("a", "a = ['x']\nb = [1]"), "a holds text"),
        (number("a + b", AB, "{a} and {b}"), "depends on a, which students never see"),
        (number("a", "a = [1, 2]\nb = [1, 2]", "{{a + b}}"), "never see"),
        (number("a", AB, "{{a / b}}"), "would be shown rounded"),
        (number("a", "a = {from = 5, to = 1}"), "variables: a: .*nothing to draw"),
        (number("a", "a = {from = 0.1, to = 0.9}"), "give a smaller step"),
        (number("a", "a = {from = 1, too = 5}"), "The nearest is to; the keys are from"),
        (number("a", "a = {from = 1, to = 1e200}"), "to should be less than"),
        (number("a", "a = []"), "at least 1 item"),
        (number("a", f"{AB}\npoints = 3"), "points: this is a key of the question"),
        (number("a", f"{AB}\nexp = [1]"), "cannot be sqrt"),
        (PARTS, "part is missing"),
        (PARTS + PART, "part 1: give it an id"),
        (PARTS + PART + "id = 'id'", "reserved"),
        (PARTS + f"{PART}id = 'a_b'\n{PART}id = 'ab'", "part 2: .*already called"),
        (PARTS + PART + "id = 'a'\nsolution = 's'", "solution belongs to the question"),
        (
            PARTS + PART.replace("= 1", "= 'b'") + f"id = 'a'\n{PART}id = 'b'",
            'part a: .*called "b"',
        ),
        (PARTS.replace("parts", "number") + PART, 'needs type = "parts"'),
        (parts_example(**ONE_DRAW).replace("rmse < rmse_b", "rmse > 1"), "but 2 are"),
        (parts_example(**ONE_DRAW).replace("{{rmse_b}}", "{{rmse}}"), 'prompt: .*called "rmse"'),
        (parts_example().replace("weight = 2", "weight = 0"), "part 4: rubric 1: weight should"),
    ],
    ids=range(30),
)
def test_a_question_that_cannot_work_says_why(pool, spec, message):
    with pytest.raises(ValueError, match=f"(?s)^hw1.toml: question 1: .*{message}"):
        pool(spec)
