from dataclasses import replace

import pytest

import grader
from grader.classroom.assign.drawing import draw_key
from grader.classroom.assign.spec_file import find_spec, read_spec, ready_assignments
from grader.classroom.assign.type_list import example, listing
from grader.classroom.key import load_key
from grader.marking.blocks import write_block
from tests.classroom.assign.setting import MIXED, set_assignment


def one_question(tmp_path, toml):
    return set_assignment(tmp_path, f'title = "T"\nvariants = 6\n[[question]]\n{toml}').key.pools[0]


@pytest.mark.parametrize(
    ("number", "typed", "score", "slip"),
    [
        (0, "$2.50", 2, None),
        (0, "6.25", 0, "no-square-root"),
        (0, "2.51", 0, None),
        (1, "B", 1, None),
        (1, "rmse", 1, None),
        (1, "a", 0, None),
        (2, "c and a", 3, None),
        (2, "a", 1.5, None),
        (2, "a, b, c, d", 0, None),
    ],
)
def test_the_instructors_own_questions_mark_as_written(tmp_path, number, typed, score, slip):
    question = load_key(set_assignment(tmp_path).key_file).questions_for("anyone")[number]
    result = question.check(answer=typed)
    assert (result.score, result.parts["answer"].mistake) == (score, slip)


def test_a_type_with_the_instructors_own_numbers_and_story(tmp_path):
    pool = one_question(
        tmp_path,
        'type = "rates-from-table"\npoints = 2\nstory = "Our own lapse model."\n'
        "givens = {tp = 30, fn = 10, fp = 20, tn = 140}",
    )
    (question,) = pool.variants
    assert question.prompt.startswith("Our own lapse model.")
    right = {"accuracy": "170/200", "sensitivity": "75%", "specificity": 0.875, "precision": 0.6}
    assert question.check(**right).score == 2


def test_the_instructors_story_can_have_drawn_numbers(tmp_path):
    pool = one_question(tmp_path, 'type = "rates-from-table"\nstory = "Ours."')
    assert {question.story for question in pool.variants} == {"Ours."}
    assert len({question.tables for question in pool.variants}) == 6


def test_points_are_shared_in_hundredths_that_add_up(tmp_path):
    pool = one_question(tmp_path, 'type = "mae-against-rmse"\npoints = 4')
    assert [part.points for part in pool.variants[0].parts] == [0.67] * 4 + [0.66] * 2


@pytest.mark.slow
@pytest.mark.parametrize("name", grader.question_types())
def test_every_type_can_be_set_both_ways_from_what_grader_types_prints(tmp_path, name):
    printed = "\n".join(example(name)).replace("# discussion = true", "discussion = true")
    fixed, _, _ = printed.partition("[question.givens]")
    key = set_assignment(tmp_path, f'title = "T"\nvariants = 12\n{printed}\n{fixed}').key
    own, drawn = (pool.variants for pool in key.pools)
    assert own[0].givens == grader.draw(name, seed=1).givens
    assert len({question.prompt for question in drawn}) == len(drawn) >= 10
    assert len({write_block(question) for question in drawn}) == 1
    assert load_key(tmp_path / "set/private/hw1.key.json") == key
    for question in drawn:
        result = question.check(**question.key)
        assert result.score + result.pending == pytest.approx(own[0].points)
    assert any(line.split()[:1] in ([name], [f"{name}*"]) for line in LISTING)


LISTING = list(listing())


@pytest.mark.parametrize("name", ["business-goals", "classification", "regression"])
def test_a_ready_assignment_is_worth_30_points_and_has_prose(name):
    assert len(ready_assignments()) == 3
    spec = read_spec(find_spec(name))
    key = draw_key(replace(spec, head=spec.head.model_copy(update={"variants": 2})))
    assert key.points == 30
    assert any(part.kind == "written" for q in key.questions_for("s") for part in q.parts)


def test_students_get_their_own_numbers_and_each_drawing_its_own_secret(tmp_path):
    key = set_assignment(tmp_path, f"variants = 12{MIXED}").key
    assert len({key.variants_for(f"s{number}") for number in range(30)}) > 20
    assert key.questions_for("  AB 12 ") == key.questions_for("ab 12")
    again = set_assignment(tmp_path, f"variants = 12{MIXED}", force=True).key
    assert again.stamp != key.stamp
    assert again.pools[4].givens != key.pools[4].givens


@pytest.mark.parametrize("name", ["number", "choice", "written"])
def test_the_printed_example_of_an_own_question_can_be_set(tmp_path, name):
    key = set_assignment(tmp_path, "\n".join(['title = "T"', *example(name)])).key
    assert key.pools[0].variants[0].parts[0].kind == name
