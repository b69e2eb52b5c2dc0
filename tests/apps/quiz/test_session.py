"""Work in the chapters, as progress sees it. In practice3, A has MAE 1.25 and RMSE 2.5."""

import pytest

from grader.apps.notebook.session import Session
from grader.apps.progress.progress import StudyProgress
from grader.apps.progress.store import Store
from grader.marking.blocks import split_blocks
from tests.apps.quiz.made_up import Clock


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.sqlite"


def run(path, *lines, head="practice3", clock=None):
    """Each run has a kernel of its own."""
    [block] = split_blocks("\n".join([f"%%answer {head}", *lines]))
    return Session(store=Store(path), clock=clock or Clock()).answer(block)


def credits(path):
    progress = StudyProgress(Store(path).attempts(), Clock()().date())
    return {answer.first.part: answer.credit for answer in progress.answers}


def test_running_again_adds_no_attempt_even_on_another_day(path):
    clock = Clock()
    run(path, "mae_a = 1.25", "rmse_a = 6.25", clock=clock)
    before = Store(path).attempts()
    assert [(each.topic, each.slips) for each in before] == [
        ("errors", ()),
        ("errors", ("no-square-root",)),
    ]
    clock.move(days=9)
    run(path, "# a remark", "rmse_a =   6.25", "mae_a=1.25", clock=clock)
    assert Store(path).attempts() == before


def test_blank_unreadable_and_written_answers_cost_nothing(path):
    run(path, "mae_a =", "rmse_a = 2 or 3")
    run(path, "It finds no events.", head="practice2.why")
    assert not path.exists()
    run(path, "rmse_a = 2.5")
    assert credits(path) == {"rmse_a": 1}


def test_filling_a_block_one_part_at_a_time_is_not_punished(path):
    lines = ["mae_a = 1.25", "rmse_a = 2.5"]
    run(path, lines[0], "rmse_a =")
    run(path, *lines)
    assert credits(path) == {"mae_a": 1, "rmse_a": 1}


def test_only_the_corrected_part_counts_for_less(path):
    run(path, "mae_a = 1.25", "rmse_a = 6.25")
    run(path, "mae_a = 5/4", "rmse_a = 2.5")
    assert credits(path) == {"mae_a": 1, "rmse_a": 0.5}


def test_a_damaged_store_does_not_stop_the_card(path):
    path.write_text("not a database " * 99)
    assert run(path, "mae_a = 1.25").score == 1
