import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.marking import Number, Question, Written
from grader.marking.blocks import find_block, read_block, split_blocks, write_block

QUESTION = Question(
    id="q1",
    topic="",
    title="",
    story="",
    parts=(
        Number("mse_a", "A's mean squared error", 6.5),
        Number("rmse_a", "A's root mean squared error", 2.55),
        Written("why", "Why?", (), ""),
    ),
)


def typed(source):
    return read_block(find_block(source), QUESTION)


@pytest.mark.parametrize(
    "source",
    [
        "%%answer q1\nmse_a = 26/4 = 6.5",
        "\n# my note\n\t%%Answer  q1 \r\n    MSE A: 26/4 = 6.5  # checked\r\n",
        "%answer q1 mse_a=26/4 = 6.5",
        "%%anwser 'q1'\nmse_a = 1\nmse_a = 26/4 = 6.5\nmse_a =",
        "```python\n%%answer q1\n>>> mse_a = 26/4 = 6.5\n```",
        "%%answer q1\nmse_a =\n26/4 = 6.5",
        "%%answer q1\nmse_a = 26/4\n  = 6.5",
        "%%answer q1.mse_a\n26/4 = 6.5",
    ],
)
def test_irregular_blocks_read_alike(source):
    assert find_block(source).question == "q1"
    assert (typed(source).answers, typed(source).doubts) == ({"mse_a": "26/4 = 6.5"}, [])


@pytest.mark.parametrize("source", ["x = 1", "%%time\n1", "%ls", "x = 1\n%%answer q1", "", "# hm"])
def test_other_cells_are_no_blocks(source):
    assert find_block(source) is None


def test_a_blank_block_has_no_doubts():
    blank = typed(write_block(QUESTION))
    assert (blank.answers, blank.doubts, blank.notes) == ({"mse_a": "", "rmse_a": ""}, [], [])


def test_a_written_body_is_taken_whole():
    prose = "# Claim 3 = missed\n>>> mse_a = 2"
    assert typed(f"%%answer q1.why\n{prose}").answers == {"why": prose}


def test_merged_cells_are_two_blocks():
    blocks = split_blocks("%%answer q1\nmse_a = 1\n\n%%answer q1.why\nBecause.")
    assert [(block.part, block.body) for block in blocks] == [
        (None, "mse_a = 1"),
        ("why", "Because."),
    ]


@pytest.mark.parametrize(
    ("middle", "kept"),
    [
        ("%%answer is how a block starts.", "%%answer is how a block starts.\n"),
        ("  %%Answer q1 has my numbers.", "  %%Answer q1 has my numbers.\n"),
        ("%%answer", "%%answer\n"),
        ("%%answer Q1.why", ""),
    ],
)
def test_a_line_like_a_header_does_not_cut_a_written_answer_short(middle, kept):
    source = f"%%answer q1.why\nFirst.\n{middle}\nLast.\n%%answer q2 mse_a = 1"
    why, merged = split_blocks(source)
    assert (why.body, merged.question) == (f"First.\n{kept}Last.", "q2")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("decimals)\nmse_a", "decimals) 6.5\nmse_a", "mse_a"),
        ("\nrmse_a = ", "\n# rmse_a = 2.55", "rmse_a"),
        ("\nrmse_a = ", "\nrmse_a = # 2.55", "rmse_a"),
        ("\nrmse_a = ", "\nrmse = 2.55", "rmse_a"),
        ("\nrmse_a = ", "\n2.55", "2.55"),
    ],
)
def test_text_that_is_not_read_is_never_passed_over(old, new, named):
    result = typed(write_block(QUESTION).replace(old, new))
    assert not any(result.answers.values())
    assert len(result.doubts) == 1 and named in result.doubts[0]


def test_two_answers_on_one_line_are_a_doubt_unless_one_is_the_working():
    assert "two parts" in typed("%%answer q1\nmse_a = 6.5, rmse_a = 2.55\nrmse_a =").doubts[0]
    assert not typed("%%answer q1\nmse_a = 6.5\nrmse_a = as mse_a = 6.5, root = 2.55").doubts


def test_conflicting_values_are_noted():
    assert "twice" in typed("%%answer q1\nmse_a = 1\nmse_a = 2").notes[0]


def test_lines_after_a_flood_of_unknown_names_are_still_read():
    result = typed("%%answer q1\n" + "x = 1\n" * 5000 + "mse_a = 6.5")
    assert (result.answers, len(result.doubts)) == ({"mse_a": "6.5"}, 20)


@pytest.mark.slow
@given(st.lists(st.sampled_from(["\n", "mse_a", "why", "=", ":", "#", ".", "1"]) | st.text()))
def test_any_body_can_be_marked(pieces):
    answers = typed("%%answer q1" + "".join(pieces)).answers
    assert QUESTION.check(**answers).out_of == 3
