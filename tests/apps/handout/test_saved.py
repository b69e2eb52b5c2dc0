"""Where there are no forms, running a block records the ID under which it was answered."""

import pytest

from grader.apps.handout.live import Handout
from grader.apps.handout.prompts import VERSION, Prompts, blind
from grader.apps.handout.saved import EDITS, GIVEN, ids_given
from grader.marking.blocks import split_blocks
from tests.classroom.handing_in import KEY


def run(handout, source):
    shown = handout.answer(*split_blocks(source))._repr_mimebundle_()
    return {"source": source, "outputs": [{"data": shown}]}


def test_running_every_block_again_under_a_corrected_id_keeps_the_first():
    pool = tuple(blind(each, "Question 1") for each in KEY.pools[0].variants)
    handout = Handout(Prompts(VERSION, KEY.stamp, (pool,)), find_key=None)
    run(handout, "%%answer student\nid = smm")
    run(handout, "%%answer q1\nrmse = 12")
    sources = ["%%answer student\nid = sam", "%%answer q1\nrmse = 12", "%%answer q1.why\nOne."]
    cells = [run(handout, source) for source in sources]
    assert ids_given(cells) == {"q1.rmse": "smm", "q1.why": "sam"}
    cells[1]["source"] = "%%answer q1\nrmse = 125"
    assert ids_given(cells) == {"q1.why": "sam"}


@pytest.mark.parametrize(
    "damage", [7, [7], {"rmse": 7}, {"rmse": [{"text": 1, "id": "x"}]}, {"q1.rmse": {"text": "1"}}]
)
def test_a_damaged_record_says_nothing(damage):
    cell = {"source": "%%answer q1\nrmse = 1", "metadata": {EDITS: damage}}
    assert ids_given([cell | {"outputs": [{"data": {GIVEN: damage}}]}]) == {}
