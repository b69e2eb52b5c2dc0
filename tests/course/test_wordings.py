"""The shared choices, as students word them. The expected readings are model-labelled."""

import pytest

import grader
from grader.course import parts as p
from grader.course.parts.audits import stated, verdict
from grader.course.parts.noise import more_than_noise
from grader.marking import Number
from grader.marking.blocks import Block, read_block
from grader.marking.result import Unreadable
from grader.marking.typed_choice import read_choice

A, B = Number("a", "", 1.0), Number("b", "", 2.0)
LOWER, HIGHER = p.lower("x", "", A, B), p.higher("x", "", A, B)
CHANGE, NOISE = p.change("x", "", 1, 2), more_than_noise(True)
VERDICT = verdict(stated("mae"), stated("mae"))


@pytest.mark.parametrize(
    ("part", "meant", "wordings"),
    [
        (LOWER, "B", ["B wins", "model b is lower", "B, it has the lower MAE"]),
        (HIGHER, "A", ["A is higher", "Model A wins"]),
        (CHANGE, "falls", ["it drops", "will fall", "It will decrease", "it falls"]),
        (CHANGE, "rises", ["it will go up", "increase", "it rises"]),
        (CHANGE, "unchanged", ["remains the same", "it is unaffected"]),
        (VERDICT, "can rank", ["yes", "Model B wins", "A"]),
        (VERDICT, "convert first", ["Yes, convert first", "no - convert first"]),
        (VERDICT, "cannot rank", ["unable to rank", "can't be ranked"]),
        (VERDICT, "not enough stated", ["No, not enough stated", "need more information"]),
        (NOISE, "more than noise", ["statistically significant"]),
        (NOISE, "could be noise", ["statistically insignificant"]),
        (NOISE, "could be noise", ["not statistically significant", "might be noise", "no, noise"]),
    ],
)
def test_a_plain_wording_is_read_as_meant(part, meant, wordings):
    assert {read_choice(part, typed) for typed in wordings} == {meant}


@pytest.mark.parametrize(
    ("part", "typed"),
    [
        (LOWER, "A is higher"),
        (HIGHER, "B is lower"),
        (CHANGE, "will not fall"),
        (VERDICT, "able to rank"),
        (NOISE, "not insignificant"),
    ],
)
def test_a_wording_close_to_its_opposite_is_not_taken_for_it(part, typed):
    with pytest.raises(Unreadable):
        read_choice(part, typed)


def test_significance_is_shown_in_the_exams_words_whichever_way_it_is_typed():
    assert NOISE.instruction == "statistically significant or not statistically significant"
    assert NOISE.key == "statistically significant"
    got = grader.check("early-lead", noise="could be noise").parts["noise"]
    assert (got.status, got.read_as) == ("correct", "not statistically significant")


def test_an_older_handouts_list_of_options_is_not_taken_for_an_answer():
    question = grader.draw("interval-for-a-gap", 1)
    line = f"# {question.parts[-1].prompt} (more than noise or could be noise)"
    assert read_block(Block(question.id, None, f"{line}\nnoise = "), question).doubts == []
