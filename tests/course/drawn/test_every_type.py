"""What holds for every draw of every type. A type gets these tests by being in the bank."""

import json
import math
import os
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import grader
from grader import course
from grader.apps.page.graphs import graphs_in_words
from grader.course import drawing
from grader.marking import Choice, Number, Selection
from grader.marking.blocks import write_block
from grader.marking.soundness import slip_answer
from tests.course.drawn import draws
from tests.course.drawn.judged import Says
from tests.course.expected import NOT_SHOWN, TYPES, WORDS_ONLY
from tests.course.expected import answers as answers_of
from tests.course.prose import numbers_in
from tests.course.worked import disagreements

every_type = pytest.mark.parametrize("name", drawing.TYPES)
# These come as words, as a depth, or in a converted form, which test_audits.py reads back.
NOT_SHOWN_AS_THEY_ARE = ("order", "unit", "units", "taken", "margin", "cap")
REPORTS = ("two-reports", "full-audit", "supported-conclusion")


def as_typed(part, answer):
    if isinstance(answer, Says):
        (option,) = (option for option in part.options if answer in option.text)
        return option.id
    if isinstance(part, Number):
        return "undefined" if math.isnan(answer) else f"{float(answer):.{part.places}f}"
    return answer if isinstance(answer, str) else ", ".join(sorted(answer)) or "none"


def test_every_type_has_an_independent_calculation():
    assert TYPES.keys() == set(grader.question_types()), "add it to the topic's expected.py"


def test_every_teaching_chapter_has_at_least_two_types():
    topics = [
        chapter.topic for chapter in course.CHAPTERS if chapter.topic not in ("start", "case")
    ]
    assert {question_type.topic for question_type in drawing.TYPES.values()} == set(topics)
    assert min(len(drawing.types_for(topic)) for topic in topics) >= 2


def test_no_type_has_the_id_of_a_chapter_question():
    assert drawing.TYPES.keys() & course.questions().keys() == set()


@every_type
def test_the_key_and_each_mistake_agree_with_an_independent_calculation(name):
    for question, givens in draws.with_givens(name):
        expected = answers_of(name, givens)
        assert expected.keys() == question.key.keys()
        typed = {part.id: as_typed(part, expected[part.id]) for part in question.parts}
        for part in question.parts:
            if isinstance(part, Number):
                assert list(disagreements(part, expected[part.id])) == [], givens
            else:
                assert set(part.key.split(", ")) == set(typed[part.id].split(", ")), givens
        for answers in (typed, question.key):
            result = question.check(**answers)
            assert {part.status for part in result.parts.values()} == {"correct"}, givens
            assert result.score == result.out_of > 0


@pytest.mark.slow
@every_type
def test_each_slip_is_named_as_itself_and_loses_marks(name):
    for question in draws.questions(name):
        declared = [(part, slip) for part in question.parts for slip in part.slips]
        assert declared
        for part, slip in declared:
            # The rest is right, so that follow-through has every chance to let the slip pass.
            answers = question.key | {part.id: slip_answer(part, slip)}
            if (allowance := getattr(part, "allowance", None)) and slip.value in allowance.answers:
                del answers[allowance.given]
            result = question.check(**answers).parts[part.id]
            assert slip.id in result.mistakes, (part.id, question.prompt)
            assert result.score < result.out_of
            assert slip.message in result.message
            if isinstance(part, Number) and part.value is not None:
                apart = abs(Fraction(slip.value) - Fraction(part.value))
                assert apart >= Fraction(1, 10**part.places), (slip.id, question.prompt)


@pytest.mark.slow
@every_type
def test_the_givens_make_the_same_question_after_a_trip_through_json(name):
    for question, givens in draws.with_givens(name):
        assert drawing.build(name, json.loads(json.dumps(givens))) == question


@pytest.mark.slow
@every_type
def test_one_answer_block_serves_every_variant(name):
    def form(question):
        whole = question.with_discussion()
        return write_block(whole), tuple((p.id, p.kind, p.prompt, p.points) for p in whole.parts)

    assert len({form(question) for question in draws.questions(name, draws.MANY)}) == 1


@pytest.mark.slow
@every_type
def test_variants_seldom_repeat(name):
    assert len({question.prompt for question in draws.questions(name, 50)}) >= 38


@every_type
def test_the_question_shows_its_givens_outside_the_story(name):
    for question, givens in draws.with_givens(name):
        shown = numbers_in(graphs_in_words(replace(question, story="").prompt))
        hidden = NOT_SHOWN_AS_THEY_ARE + ("values",) * (name in REPORTS)
        hidden += NOT_SHOWN.get(name, ())
        if name == "rare-event":
            givens = givens | {"fp": givens["tp"] + givens["fp"]}
        for given, value in givens.items():
            values = value if isinstance(value, list) else [value]
            needed = {abs(each) for each in values if each and not isinstance(each, str)}
            assert given in hidden or needed <= shown, (given, question.prompt)
        assert numbers_in(question.story) == set()


@pytest.mark.parametrize("name", ["counts-from-table", "rates-from-table", "false-alarms-and-f1"])
def test_a_matrix_read_by_its_labels_gives_the_givens(name):
    corners = set()
    for question, givens in draws.with_givens(name, max(draws.DRAWS, 30)):
        (table,) = question.tables
        for down, *cells in table.rows:
            for across, count in zip(table.header[1:], cells, strict=True):
                labels = dict(label.split(": ") for label in (down, across))
                actual, flagged = (labels[s][:3] != "no " for s in ("Actual", "Predicted"))
                cell = ("t" if actual == flagged else "f") + ("p" if flagged else "n")
                assert givens[cell] == int(count)
        corners.add(re.match(r"\w+: (no )?", table.rows[0][0])[0])
    assert corners == {"Actual: ", "Actual: no ", "Predicted: ", "Predicted: no "}


@every_type
def test_the_worked_solution_reaches_each_answer(name):
    for question in draws.questions(name):
        solution = question.solution.replace("−", "-")
        bold = re.findall(r"\*\*(.+?)\*\*", solution)
        for part in question.parts:
            if isinstance(part, Number) and part.value is not None:
                where = solution if part.form == "count" else " ".join(bold)
                near = [n for n in numbers_in(where) if abs(n - abs(part.value)) <= 0.0051]
                assert near, (part.id, solution)
            elif isinstance(part, Selection) and part.options[0].text:
                assert ", ".join(re.findall(r"`(\w)` \*\*", solution)) == part.key
            else:
                assert part.key in bold, (part.id, solution)


@every_type
def test_the_hints_are_fitted_to_the_draw(name):
    questions = draws.questions(name, max(draws.DRAWS, 15))
    assert {len(question.hints) for question in questions} <= {2, 3}
    assert len({question.hints for question in questions}) > 1
    if name not in (*WORDS_ONLY, *REPORTS):
        assert all(numbers_in(" ".join(question.hints)) for question in questions)


@every_type
def test_the_text_has_no_fault_of_assembly(name):
    fault = re.compile(
        r"[{}]|\b(None|nan|inf)\b|\w  \w|\.\.|\d{9}|\b1 (points|cases)|(\ba|\nA|\. A) [aeio]\w{3}"
    )
    for question in draws.questions(name):
        texts = [question.with_discussion().prompt, *question.hints, question.solution]
        if written := question.discussion:
            assert len(written.rubric) == written.points
            texts += [*written.rubric, written.model_answer]
        for part in question.parts:
            if isinstance(part, Choice | Selection):
                assert len({o.text or o.id for o in part.options}) == len(part.options)
        # R lines up its output with spaces.
        prose = re.sub(r"```.*?```", "", graphs_in_words("\n".join(texts)), flags=re.DOTALL)
        assert fault.search(prose) is None, texts


@pytest.mark.slow
def test_a_seed_gives_the_same_question_in_any_process():
    script = (
        "import grader\n"
        "for name in grader.question_types():\n"
        f"    for seed in range(3): print(ascii(grader.draw(name, {draws.FIRST} + seed)))"
    )
    here = [ascii(question) for name in drawing.TYPES for question in draws.questions(name, 3)]
    for hash_seed in ("1", "2"):
        there = subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            cwd=Path(__file__).parents[3],
            text=True,
        )
        assert there.splitlines() == here
