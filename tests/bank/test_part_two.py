"""Part two's questions: the mistakes that they name, their follow-through and their options."""

import subprocess
import sys
from collections import Counter

import pytest

import grader
from grader import bank
from grader.marking import Choice, Written

TOPICS = ("gap", "ranking", "estimates", "goals", "disagree", "case")
QUESTIONS = [question for topic in TOPICS for question in bank.chapter(topic).questions]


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
        ("task-colleague", "row_1", "sample, leakage"),
        ("task-colleague", "row_5", "leakage"),
        ("task-data", "predictors", "disea, coins and ghindx"),
    ],
)
def test_another_defensible_answer_is_accepted(question, part, typed):
    assert grader.check(question, **{part: typed}).parts[part].status == "correct"


@pytest.mark.parametrize("topic", TOPICS)
def test_a_chapter_has_five_questions_with_help_and_some_prose(topic):
    questions = bank.chapter(topic).questions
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


def test_the_questions_load_no_data_file_and_no_heavy_library():
    code = (
        "import sys; from grader import bank, data; bank.questions(); "
        "print(data._read.cache_info().misses, *{'pandas', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["0"]
