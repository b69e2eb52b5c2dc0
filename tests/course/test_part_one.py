"""Part one's keys, against the syllabus, and its notebooks."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

from grader import course, data
from grader.course import labs
from grader.course.workbook import NOTEBOOKS, SOLUTIONS
from grader.marking import Choice, Selection
from grader.marking.soundness import faults
from tests.course.prose import numbers_in

CHAPTERS = course.CHAPTERS[:8]
QUESTIONS = [question for chapter in CHAPTERS for question in chapter.questions]
COUNTS = {"tp": 3, "fn": 1, "fp": 1, "tn": 3, "accuracy": 0.75}

# Every automatic part of the syllabus's questions.
SYLLABUS = {
    "example1": {
        "verdict": "cannot rank",
        "mismatches": "sample",
        **{f"{name}_{model}": value for model in "ab" for name, value in COUNTS.items()},
    },
    "example2": {
        "verdict": "cannot rank",
        "mismatches": "target",
        "mse_a": 6.5,
        "rmse_a": 2.5495,
        "mse_b": 2.5,
        "rmse_b": 1.5811,
        "lower_rmse": "B",
    },
    "example3": {"mae_a": 0.8, "rmse_a": 1.7889, "mae_b": 1, "rmse_b": 1}
    | {"lower_mae": "A", "lower_rmse": "B"},
    "practice1": {"verdict": "no", "evidence": "sample, decision_rule"},
    "practice2": {"accuracy": 0.95, "sensitivity": 0, "hides": "a"},
    "practice3": {"mae_a": 1.25, "rmse_a": 2.5, "mae_b": 2, "rmse_b": 2}
    | {"lower_mae": "A", "lower_rmse": "B"},
    "practice4": {"concern": "c", "remedy": "a"},
    "practice5": {"verdict": "cannot rank", "mismatches": "target"},
}


def assert_right(name, answers):
    parts = course.question(name).check(**answers).parts
    assert {part: parts[part].status for part in answers} == dict.fromkeys(answers, "correct")


@pytest.mark.parametrize("name", SYLLABUS)
def test_the_syllabus_answers_earn_every_automatic_mark(name):
    assert_right(name, SYLLABUS[name])
    assert set(course.question(name).key) - set(SYLLABUS[name]) <= {"why"}


@pytest.mark.parametrize(
    ("name", "figures"),
    [("practice2", ["0.9500", "0.0000"]), ("practice3", ["1.2500", "2.5000", "2.0000"])],
)
def test_practice_answers_are_in_the_worked_solution(name, figures):
    assert all(figure in course.question(name).solution for figure in figures)


@pytest.mark.parametrize(
    ("name", "part", "typed", "score"),
    [
        ("income-field", "mismatches", "preprocessing", 1),
        ("marine-cargo", "mismatches", "units", 1),
        ("marine-cargo", "mismatches", "metric", 1),
        ("spring-review", "mismatches", "sample, leakage", 1),
        ("board-paper", "mismatches", "target", 0.5),
        ("referral-desk", "mismatches", "threshold", 0),
        ("storm-alerts", "better", "tie", 0),
        ("practice1", "evidence", "metric, threshold", 1),
        ("practice1", "evidence", "sample, target, preprocessing", 1),
        ("practice1", "evidence", "target", 0.5),
        ("practice1", "evidence", "sample, algorithm", 0),
    ],
)
def test_other_answers_earn_what_they_deserve(name, part, typed, score):
    assert course.question(name).check(**{part: typed}).parts[part].score == score


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda each: each.id)
def test_each_slip_is_named_and_help_is_offered(question):
    assert list(faults(question)) == []
    assert 2 <= len(question.hints) <= 3


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda each: each.id)
def test_the_worked_solution_argues_for_the_keyed_choice(question):
    for part in question.parts:
        if isinstance(part, Choice | Selection) and part.id not in ("mismatches", "evidence"):
            assert f"**{part.key}**" in question.solution


@pytest.mark.parametrize(
    ("name", "preset", "settings", "claim"),
    [
        ("threshold", "portfolio", {"threshold": 0.05}, "140 of the 200 events, with 689 false"),
        ("error", "example2", {"outlier": "For both"}, "RMSE picks B"),
        ("error", "example2", {"outlier": "For B"}, "(A 2, B 3)"),
        ("error", "example2", {"b1": 4.5}, "The ranking reverses"),
        ("sample", "claims", {}, "0.920 on the first sample and 0.840 on the second"),
    ],
)
def test_the_labs_show_what_the_chapters_say(name, preset, settings, claim):
    assert claim in labs.load(name).preset(preset).look(**settings).sentence


@pytest.mark.parametrize("guess", ["cannot rank", "can rank", "convert first", "not enough stated"])
def test_no_fixed_verdict_passes(guess):
    keys = [question.key["verdict"] for question in QUESTIONS if "verdict" in question.key]
    assert 0 < keys.count(guess) / len(keys) < 0.45


@pytest.mark.parametrize("chapter", CHAPTERS[1:], ids=lambda each: each.name)
def test_each_chapter_has_a_comparison_that_can_be_ranked(chapter):
    assert any(question.key.get("better") in ("A", "B") for question in chapter.questions)


def test_neither_letter_nor_length_gives_a_choice_away():
    parts = [part for question in QUESTIONS for part in question.parts]
    choices = [part for part in parts if isinstance(part, Choice) and part.options[0].text]
    assert max(Counter(part.key for part in choices).values()) <= len(choices) / 3
    for pick in (min, max):
        hits = [pick(p.options, key=lambda o: len(o.text)).id == p.key for p in choices]
        assert sum(hits) <= len(choices) / 3
    for question in QUESTIONS:
        for part in question.parts:
            if isinstance(part, Selection):
                assert question.check(**{part.id: "all"}).score == 0


@pytest.mark.parametrize("folder", [NOTEBOOKS, SOLUTIONS], ids=lambda each: each.name)
@pytest.mark.parametrize(
    ("topic", "figures"),
    [
        ("samples", ["= 0.03", "A: TP 3, FN 1, FP 1, TN 3", "B: TP 3, FN 1, FP 1, TN 3", "0.7500"]),
        ("targets", ["[2, -2, 3, -3]", "[4, 4, 9, 9]", "26 / 4 = 6.5", "2.5495", "$2,549.51"]),
        ("targets", ["[1, 2, -2, 1]", "[1, 4, 4, 1]", "10 / 4 = 2.5", "1.5811", "$1,581.14"]),
        ("errors", ["[0, 0, 0, 0, -4]", "= 0.8", "= 3.2", "1.7889", "[-1, -1, -1, -1, -1]"]),
    ],
)
def test_the_syllabus_figures_are_in_the_saved_outputs(folder, topic, figures):
    cells = nbformat.read(folder / f"{course.chapter(topic).name}.ipynb", as_version=4).cells
    printed = "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))
    assert [figure for figure in figures if figure not in printed] == []


def exercises_passed(folder, edit=lambda source: source, tests=SOLUTIONS):
    """Run the appendix's functions from `folder` against `tests`. SOLUTIONS has hidden ones."""
    scope, passed = {}, []
    own, model = (nbformat.read(f / "14-python-appendix.ipynb", 4) for f in (folder, tests))
    for cell, with_hidden in zip(own.cells, model.cells, strict=True):
        role = cell.metadata.get("nbgrader", {})
        if role.get("solution"):
            exec(edit(cell.source), scope)
        elif role.get("grade"):
            try:
                exec(with_hidden.source, scope)
            except AssertionError:
                continue
            passed.append(role["grade_id"].removesuffix("-tests"))
    return passed


def test_the_appendix_scores_nothing_until_it_is_written():
    assert exercises_passed(NOTEBOOKS) == []
    assert exercises_passed(SOLUTIONS) == ["confusion-counts", "mae", "rmse"]


@pytest.mark.parametrize(
    ("exercise", "old", "new"),
    [
        ("confusion-counts", "return tp, fn, fp, tn", "return tp, fp, fn, tn"),
        ("confusion-counts", "== positive", "== 1"),
        ("mae", "abs(p - y)", "(p - y)"),
        ("rmse", " ** 0.5", ""),
        ("rmse", "len(squares)", "4"),
        ("rmse", "(p - y) ** 2", "(p - y - (sum(predicted) - sum(actual)) / len(actual)) ** 2"),
    ],
)
def test_the_appendixs_visible_tests_catch_a_mistake(exercise, old, new):
    passed = exercises_passed(SOLUTIONS, lambda source: source.replace(old, new), NOTEBOOKS)
    assert {"confusion-counts", "mae", "rmse"} - set(passed) == {exercise}


def test_the_docs_place_every_question():
    page = (Path(__file__).parents[2] / "docs" / "syllabus.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`([\w-]+)`", page))
    assert {question.id for question in QUESTIONS} <= named


def prose_of(chapter):
    cells = nbformat.read(NOTEBOOKS / f"{chapter.name}.ipynb", as_version=4).cells
    return [cell for cell in cells if "like_for_like" not in cell.metadata]


@pytest.mark.parametrize("chapter", CHAPTERS[2:], ids=lambda each: each.name)
def test_the_text_above_each_folded_calculation_has_all_its_figures(chapter):
    pairs = pairwise(prose_of(chapter))
    checked = [pair for pair in pairs if "nbval-check-output" in pair[1].metadata.get("tags", [])]
    assert checked
    for text, code in checked:
        assert code.metadata.jupyter.source_hidden
        assert numbers_in("".join(out.text for out in code.outputs)) <= numbers_in(text.source)


def test_chapter_five_quotes_the_errors_of_predicting_nothing():
    test = data.predictions("test")
    said = " ".join(cell.source for cell in prose_of(course.chapter("errors")))
    assert 'grader.lab("median")' in said
    for predicted in (0 * test["cost"], test["glm_cost"], test["forest_cost"]):
        for metric in (mean_absolute_error, root_mean_squared_error):
            assert f"{metric(test['cost'], predicted):.2f}" in said


def test_no_stock_sentence_tells_the_reader_that_a_story_is_clean():
    sentences = [each for q in QUESTIONS for each in re.split(r"(?<=\.)\s+", q.story)]
    assert [
        text for text, count in Counter(sentences).items() if count > 1 and len(text) > 50
    ] == []


def test_no_option_gives_away_the_written_answer_about_accuracy():
    hides = course.question("practice2").parts[2]
    assert not re.search("event|rare|accura|sensitiv", " ".join(o.text for o in hides.options))
    assert_right("practice2", {"hides": "It finds none of the events."})  # as it once read


def test_the_retention_ranking_names_its_metric_and_shows_that_cost_can_disagree():
    question = course.question("retention-calls")
    assert "by sensitivity" in question.story
    for sensitivity, calls in ((0.66, 1200), (0.72, 1800)):
        assert f"${10 * calls + 100 * 500 * (1 - sensitivity):,.0f}" in question.solution
