import subprocess
import sys

import numpy as np
import pytest

import grader
from grader.marking.blocks import find_block, read_block


def test_check_takes_text_and_numbers():
    result = grader.check("practice3", mae_a="5/4", rmse_a=6.25, mae_b=np.int64(2))
    assert (result.score, result.out_of) == (2, 6)
    assert result.parts["rmse_a"].mistake == "no-square-root"
    assert result.parts["rmse_b"].status == "blank"


def test_check_gives_a_block_to_paste():
    result = grader.check("practice3", mae_a=np.float64(1.25))
    block = find_block(result._repr_mimebundle_()["text/plain"].partition("into one:")[2])
    assert read_block(block, result.question).answers["mae_a"] == "1.25"


def test_check_names_the_nearest():
    with pytest.raises(ValueError, match="nearest is practice3"):
        grader.check("practise3")
    with pytest.raises(ValueError, match="nearest is rmse_a"):
        grader.check("practice3", rms_a=1)


def test_a_drawn_question_repeats_with_its_seed():
    first = grader.question_types()[0]
    question = grader.draw(first, seed=7)
    assert question.prompt == grader.draw(first, seed=7).prompt
    assert question.check(**question.key).score == question.points > 0


def test_importing_is_light():
    code = "import sys, grader; grader.check('example2', mse_a=1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "grader.course" in loaded
    heavy = {"pandas", "matplotlib", "sklearn", "scipy", "ipywidgets", "nbgrader", "IPython"}
    assert not heavy & set(loaded)


@pytest.mark.parametrize("call", [["nonsense"], ["grade"], ["lab", "absent.ipynb"]])
def test_a_wrong_call_is_one_line_and_status_2(call):
    done = subprocess.run([sys.executable, "-m", "grader", *call], capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
