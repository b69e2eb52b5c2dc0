"""Every release must open the files in version2/. Never edit them, nor make them again.

Both lookup keys hold the same two questions. Version 1 spelled each lookup table as a formula.
Thresholds 0.8, 0.6 and 0.4 find 20, 50 and 70 of 100 positives, and 0.6 is the best. Bands of 50,
30, 15 and 4 buyers, worth $10 each, cost $200 a band: running totals of 300, 400, 350 and 190.
"""

import json
from pathlib import Path

import pytest

from grader.classroom.assign.preview import preview_page
from grader.classroom.key import load_key
from grader.course.serialize import from_data
from grader.marking.derived import Calculation, variants

FROZEN = Path(__file__).parent / "version2"


@pytest.mark.parametrize("name", ["lookup.key.json", "lookup-as-version-1.key.json"])
@pytest.mark.parametrize(
    ("number", "answers", "status"),
    [
        (0, {"threshold": "0.6", "sensitivity": "0.5"}, "correct"),
        (0, {"threshold": "40%", "sensitivity": "0.7"}, "follow-through"),
        (0, {"threshold": "0.4", "sensitivity": "0.4"}, "wrong"),
        (0, {"threshold": "0.4", "sensitivity": "0.2"}, "wrong"),
        (0, {"threshold": "0.41", "sensitivity": "0.7"}, "wrong"),
        (1, {"bands": "2", "net": "400"}, "correct"),
        (1, {"bands": "3", "net": "350"}, "follow-through"),
        (1, {"bands": "3", "net": "3"}, "wrong"),
        (1, {"bands": "5", "net": "0"}, "wrong"),
    ],
)
def test_the_second_part_follows_from_the_row_that_was_picked(name, number, answers, status):
    question = load_key(FROZEN / name).questions_for("anyone")[number]
    assert list(question.check(**answers).parts.values())[1].status == status


@pytest.mark.parametrize("name", ["calculations.jsonl", "calculations-part-three.jsonl"])
def test_each_calculation_that_a_key_may_hold_still_leads_to_its_value(name):
    for row in map(json.loads, (FROZEN / name).read_bytes().splitlines()):
        calculation = from_data(Calculation, row["calculation"])
        assert variants(calculation)[0].term.value == pytest.approx(row["value"]), row


def test_an_own_question_keeps_its_draw_its_picture_and_its_weights():
    """Squared errors of 900 over 25 claims, against Model B's RMSE of 5.5."""
    key = load_key(FROZEN / "own.key.json")
    (question,) = key.pools[0].variants
    assert key.pools[0].givens == ({"n": 25, "sse": 900, "rmse_b": 5.5, "line": "auto"},)
    assert question.check(mse="36", rmse="6", better="b").score == 3
    assert question.check(mse="25", rmse="5", better="a").score == 2
    assert question.parts[3].line_points == (2, 1)
    assert 'alt="A dot" src="data:image/svg+xml;base64,' in preview_page(key)


@pytest.mark.parametrize(("mismatches", "status"), [("metric", "correct"), ("none", "wrong")])
def test_a_verdict_keeps_its_allowance(mismatches, status):
    """One model reports a lift and the other a gain, so the verdict is to convert first."""
    (audit,) = load_key(FROZEN / "own.key.json").pools[1].variants
    assert audit.check(verdict="can rank", mismatches=mismatches).parts["verdict"].status == status
