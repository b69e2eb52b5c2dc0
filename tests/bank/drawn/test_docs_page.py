"""The manual's page on question types lists them all, and its example works."""

import re
from pathlib import Path

import grader
from grader import bank
from grader.bank import drawn
from tests.bank.drawn import draws

PAGE = (Path(__file__).parents[3] / "docs" / "question-types.md").read_text(encoding="utf-8")


def row(kind):
    star = "*" if draws.question(kind.id, 0).discussion else ""
    return f"| `{kind.id}`{star} | {int(bank.chapter(kind.topic).name[:2])} | {kind.summary} |"


def test_the_table_is_in_step_with_the_types():
    listed = [line for line in PAGE.splitlines() if line.startswith("| `")]
    assert listed == [row(kind) for kind in drawn.TYPES.values()]


def test_the_example_is_a_working_type(monkeypatch):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    scope = {"__name__": __name__}
    exec(example, scope)
    (kind,) = scope["TYPES"]
    monkeypatch.setitem(drawn.TYPES, kind.id, kind)

    question = grader.draw("expected-alarms", 1)
    assert question.check(**question.key).score == 1
    assert drawn.build(kind.id, drawn.draw_givens(kind.id, 1)) == question
    own = drawn.build(kind.id, {"negatives": 400, "specificity": 0.9})
    assert own.check(alarms=40).score == 1
    assert own.check(alarms=360).parts["alarms"].mistake == "gives-specificity"
