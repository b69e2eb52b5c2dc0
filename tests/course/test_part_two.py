"""Part two's questions: the mistakes that they name, their follow-through and their options."""

import re
import subprocess
import sys
from collections import Counter

import nbformat
import pytest
from sklearn.metrics import mean_absolute_error

import grader
from grader import course, data
from grader.course.workbook import NOTEBOOKS
from grader.marking import Choice, Written
from tests.released.pins import numbers_in

TOPICS = ("gap", "ranking", "estimates", "goals", "disagree", "case")
QUESTIONS = [question for topic in TOPICS for question in course.chapter(topic).questions]


@pytest.mark.parametrize(
    ("question", "part", "typed", "slip"),
    [
        ("lapse-pairs", "auc", "0.1875", "auc-reversed"),
        ("lapse-pairs", "auc", "0.5833", "auc-from-classes"),
        ("lapse-pairs", "auc", "0.7917", "tie-as-loss"),
        ("lapse-pairs", "auc", "0.8333", "tie-as-win"),
        ("lapse-pairs", "auc", "0.4333", "divides-by-all-pairs"),
        ("lapse-pairs", "auc", "0.625", "gives-gini"),
        ("lapse-pairs", "auc", "0.6", "gives-accuracy"),
        ("points-or-probabilities", "moved", "rises", "auc-depends-on-threshold"),
        ("decile-table", "lift", "0.625", "gives-gain"),
        ("decile-table", "lift", "0.25", "gives-response-rate"),
        ("decile-table", "lift", "2.25", "not-cumulative"),
        ("decile-table", "lift", "2.125", "lift-minus-one"),
        ("decile-table", "lift", "0.1875", "sorted-ascending"),
        ("decile-table", "lift", "6.25", "adds-band-lifts"),
        ("decile-table", "lift", "0.32", "ratio-inverted"),
        ("decile-table", "gain", "0.05", "divides-by-all-cases"),
        ("decile-table", "gain", "0.225", "not-cumulative"),
        ("priced-errors", "cost", "290", "charges-only-false-alarms"),
        ("priced-errors", "cost", "580", "fp-and-fn-swapped"),
        ("priced-errors", "type_one", "10", "table-transposed"),
        ("roof-repairs", "mean_error", "-2", "opposite-sign"),
        ("roof-repairs", "mean_error", "10", "sum-not-mean"),
        ("roof-repairs", "direction", "over-predicts", "bias-read-backwards"),
        ("variation-explained", "r_squared", "0.9219", "squared-correlation"),
        ("variation-explained", "r_squared", "0.134", "gives-unexplained-share"),
        ("perfect-correlation", "r_squared", "1", "squared-correlation"),
        ("recurring-members", "low", "1.37", "counts-rows-not-people"),
        ("five-finalists", "correlation", "-0.2", "ranked-worst-first"),
        ("task-threshold", "threshold", "0.5", "weighs-errors-alike"),
    ],
)
def test_a_slip_is_named(question, part, typed, slip):
    result = grader.check(question, **{part: typed}).parts[part]
    assert result.status == "wrong"
    assert slip in result.mistakes


@pytest.mark.parametrize(
    ("question", "slipped", "followed"),
    [
        (
            "hand-interval",
            {"gap": 3, "standard_error": 10.083},
            {"low": -22.92, "high": 28.92, "noise": "could be noise"},
        ),
        ("recurring-members", {"low": 1.37, "high": 8.63}, {"noise": "more than noise"}),
        ("five-finalists", {"squares": 24}, {"correlation": -0.2}),
        ("task-savings", {"cost_glm": 300_000}, {"saving": 173_400}),
    ],
)
def test_later_parts_follow_from_an_earlier_slip(question, slipped, followed):
    result = grader.check(question, **slipped, **followed)
    assert {result.parts[name].status for name in followed} == {"follow-through"}


@pytest.mark.parametrize(
    ("question", "part", "typed"),
    [
        ("four-departments", "website", "AUC"),
        ("four-departments", "marketing", "gain"),
        ("four-departments", "website", "accuracy"),
        ("four-departments", "claims", "the ROC curve"),
        ("split-decision", "better", "it depends"),
        ("vendor-lifts", "verdict", "cannot rank"),
        ("vendor-lifts", "verdict", "not enough stated"),
        ("task-colleague", "row_1", "sample, leakage"),
        ("task-colleague", "row_5", "leakage"),
        ("task-data", "predictors", "disea, coins and ghindx"),
    ],
)
def test_another_defensible_answer_is_accepted(question, part, typed):
    assert grader.check(question, **{part: typed}).parts[part].status == "correct"


@pytest.mark.parametrize("topic", TOPICS)
def test_a_chapter_has_five_questions_with_help_and_some_prose(topic):
    questions = course.chapter(topic).questions
    assert len(questions) >= 5
    assert all(len(question.hints) >= 2 and question.solution for question in questions)
    assert any(isinstance(part, Written) for question in questions for part in question.parts)


def test_neither_a_letter_nor_a_length_gives_the_answer_away():
    parts = [part for question in QUESTIONS for part in question.parts]
    lettered = [part for part in parts if isinstance(part, Choice) and part.options[0].text]
    guesses = Counter(part.key for part in lettered)
    for pick in (min, max):
        picked = [pick(part.options, key=lambda option: len(option.text)) for part in lettered]
        guesses[pick] = sum(o.id in part.right for o, part in zip(picked, lettered, strict=True))
    assert max(guesses.values()) <= len(lettered) / 3


def test_no_option_gives_away_the_recommendation_that_is_to_be_written():
    headline, memo = course.question("task-recommend").parts
    assert "recommend using the GLM" in memo.model_answer
    for option in headline.options:
        assert not re.search("GLM|forest|explain|interpret", option.text)


def test_predicting_nothing_beats_both_models_on_mae_as_the_case_study_says():
    test = data.predictions("test")
    zero = mean_absolute_error(test["cost"], [0] * len(test["cost"]))
    assert all(
        zero < mean_absolute_error(test["cost"], test[m]) for m in ("glm_cost", "forest_cost")
    )
    assert "MAE rewards predicting the median" in course.question("task-results").solution


def test_the_roof_solution_uses_the_sign_convention_of_its_question():
    solution = course.question("roof-repairs").solution.replace("−", "-")
    assert "(actual - predicted): -2, 1, -4, 7, 8" in solution
    assert "**2.0000**" in solution
    assert "**1.0000**" in solution


@pytest.mark.parametrize("topic", TOPICS)
def test_the_results_that_the_folded_python_prints_are_in_the_text(topic):
    cells = nbformat.read(NOTEBOOKS / f"{course.chapter(topic).name}.ipynb", 4).cells
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    folded = [cell for cell in cells if cell.metadata.get("jupyter", {}).get("source_hidden")]
    printed = " ".join(out.get("text", "") for cell in folded for out in cell.get("outputs", ()))
    assert printed
    assert set(numbers_in(printed)) <= set(numbers_in(text))


def test_the_questions_load_no_data_file_and_no_heavy_library():
    code = (
        "import sys; from grader import course, data; course.questions(); "
        "print(data._read.cache_info().misses, *{'pandas', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["0"]
