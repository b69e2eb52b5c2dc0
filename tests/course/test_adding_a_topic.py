"""The topic that docs/contributing.md shows is a working one."""

import re
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from grader import course
from grader.course import topics
from grader.course.drawing.dice import Dice
from grader.marking.soundness import faults
from tests.course.worked import disagreements

PAGE = Path(__file__).parents[2] / "docs" / "contributing.md"
CHAPTER = course.Chapter("22-false-alarms", "alarms", "False alarms")


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "alarms").mkdir()
    for name, code in re.findall(
        r"```python\n# (\w+\.py)\n(.*?)```", PAGE.read_text("utf-8"), re.S
    ):
        (tmp_path / "alarms" / name).write_text(code, "utf-8")
    monkeypatch.setattr(topics, "__path__", [*topics.__path__, str(tmp_path)])
    yield lambda name: import_module(f"{CHAPTER.package}.{name}")
    for name in [name for name in sys.modules if name.startswith(CHAPTER.package)]:
        del sys.modules[name]


def test_its_question_type_and_lab_work(module):
    (question,) = CHAPTER.questions
    assert question.check(alarms=40).score == 1
    assert question.check(alarms=360).parts["alarms"].mistake == "counts-the-quiet"

    (drawn,) = module("drawn").TYPES
    givens = drawn.sample(Dice("any"))
    expected = module("expected").TYPES[drawn.id](SimpleNamespace(**vars(givens)))
    assert list(faults(drawn.build(givens))) == []
    assert list(disagreements(drawn.build(givens).parts[0], expected["alarms"])) == []

    assert "40 are flagged" in module("lab").LAB.preset().look().sentence
