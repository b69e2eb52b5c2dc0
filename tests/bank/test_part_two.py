"""Part two's keys, against hand arithmetic and independent libraries, and the slips it names."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as peer

import grader
from grader import bank, data
from grader.marking import Choice, Written

TOPICS = ("gap", "ranking", "estimates", "goals", "disagree", "case")
QUESTIONS = [question for topic in TOPICS for question in bank.chapter(topic).questions]


def row(question, name):
    """A row of numbers as the student sees it, so that a key is tested against its own prompt."""
    (table,) = bank.question(question).tables
    cells = next(cells for cells in table.rows if cells[0] == name)
    return np.array([float(cell.replace(",", "")) for cell in cells[1:]])


def paired_interval():
    a, b = (row("hand-interval", f"{model}'s absolute error") for model in "AB")
    low, high = stats.ttest_rel(a, b).confidence_interval()
    gap = {"gap": a.mean() - b.mean(), "standard_error": stats.sem(a - b)}
    return gap | {"low": low, "high": high, "noise": "more than noise"}


def estimates(question):
    return row(question, "Actual"), row(question, "Predicted")


def order_and_size():
    lapsed, expected = row("order-and-size", "Lapsed"), {"order": "A", "price": "B"}
    for model in "ab":
        chances = row("order-and-size", model.upper())
        expected[f"auc_{model}"] = peer.roc_auc_score(lapsed, chances)
        expected[f"rmse_{model}"] = peer.root_mean_squared_error(lapsed, chances)
    return expected


def flagged(part, model, threshold):
    stored = data.predictions(part)
    return stored["admitted"], stored[f"{model}_admission"] >= threshold


def lost(part, model, threshold):
    (_, false_alarms), (missed, _) = peer.confusion_matrix(*flagged(part, model, threshold))
    return 900 * missed + 100 * false_alarms


EXPECTED = {
    "hand-interval": paired_interval(),
    "early-lead": {"verdict": "can rank", "better": "B", "noise": "could be noise", "reading": "c"},
    "overlapping-intervals": {"better": "A", "noise": "more than noise", "reason": "a"},
    "how-many-cases": {"standard_error": 15, "claims": 900},
    "tiny-p-value": {"verdict": "cannot rank", "mismatches": "sample"},
    "recurring-members": {"low": -1.37, "high": 11.37, "noise": "could be noise"},
    "lapse-pairs": {
        "pairs": 24,
        "auc": peer.roc_auc_score(row("lapse-pairs", "Lapsed"), row("lapse-pairs", "Score")),
    },
    "decile-table": {"gain": 0.625, "lift": 3.125},
    "alarm-cap": {"false_positive_rate": 36 / 900, "sensitivity": 0.45, "threshold": 0.4},
    "points-or-probabilities": {
        "verdict": "can rank",
        "halved": "unchanged",
        "moved": "unchanged",
        "sensitivity": "rises",
    },
    "vendor-lifts": {"verdict": "cannot rank", "gain_b": 0.62},
    "costly-fifths": {"gain": 0.672, "lift": 1.68},
    "roof-repairs": {
        "mean_error": 2,
        "direction": "under-predicts",
        "median_error": 1,
        "median_absolute_error": peer.median_absolute_error(*estimates("roof-repairs")),
    },
    "variation-explained": {
        "sse": 134,
        "sst": 1000,
        "r_squared": peer.r2_score(*estimates("variation-explained")),
    },
    "sign-conventions": {
        "direction_a": "too low",
        "direction_b": "too low",
        "restated": 80,
        "mae": "unchanged",
    },
    "perfect-correlation": {
        "mean_error": 3,
        "r_squared": peer.r2_score(*estimates("perfect-correlation")),
    },
    "residual-slope": {"overall": 0, "actual": 8600, "pattern": "d"},
    "mistyped-estimate": {"mae": 12, "median_absolute_error": 3, "measure": "b"},
    "priced-errors": {"type_one": 20, "pcc": 0.85, "cost": 350},
    "hundred-invoices": {"baseline": "99.75%", "precision_b": 0.41, "better": "B"},
    "dear-false-alarms": {"net_a": -5000, "net_b": 6000, "better": "B", "break_even": 10 / 11},
    "mailing-depth": {"net": 6000, "roi": "150%", "letters": 3000},
    "three-inquiries": {"net": 4000 - 1600, "roi": 2400 / 1600, "squared": "unchanged"},
    "four-departments": {
        "marketing": "gain",
        "website": "accuracy",
        "claims": "the ROC curve",
        "reserving": "rmse",
    },
    "explain-or-predict": {"advice": "b"},
    "split-decision": {"better": "it depends", "in_proportion": "A", "squared": "B"},
    "five-finalists": {
        "squares": 16,
        "correlation": stats.spearmanr(
            row("five-finalists", "AUC"), -row("five-finalists", "RMSE")
        ).statistic,
    },
    "order-and-size": order_and_size(),
    "never-at-odds": {"pairs": "b, e"},
    "abbott-and-ours": {"lesson": "c"},
    "metric-shopping": {"remedy": "a"},
    "task-data": {"predictors": "b, c, f", "split": "d"},
    "task-colleague": {
        "row_1": "sample",
        "row_2": "target",
        "row_3": "none",
        "row_4": "decision_rule",
        "row_5": "preprocessing",
    },
    "task-results": {"clear": "mae", "admission": "b"},
    "task-metric": {
        "accuracy": peer.accuracy_score(*flagged("validation", "glm", 1)),
        "measure": "c",
        "break_even": 0.1,
    },
    "task-threshold": {
        "cost": lost("validation", "glm", 0.2),
        "threshold": min((0.05, 0.1, 0.2, 0.5), key=lambda t: lost("validation", "glm", t)),
        "validation": "a",
    },
    "task-savings": {
        "cost_glm": lost("test", "glm", 0.1),
        "cost_forest": lost("test", "forest", 0.1),
        "saving": lost("test", "glm", 1) - lost("test", "glm", 0.1),
        "precision_glm": peer.precision_score(*flagged("test", "glm", 0.1)),
        "noise": "could be noise",
    },
    "task-recommend": {"headline": "d"},
}


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.id)
def test_an_independent_answer_earns_every_automatic_mark(question):
    result = grader.check(question.id, **EXPECTED[question.id])
    automatic = [part.id for part in question.parts if not isinstance(part, Written)]
    assert {name: result.parts[name].status for name in automatic} == dict.fromkeys(
        automatic, "correct"
    )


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
        ("four-departments", "marketing", "lift"),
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
