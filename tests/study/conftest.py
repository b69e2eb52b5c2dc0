from random import Random

import pytest

from grader.study.quiz import Quiz
from grader.study.store import Store
from tests.study.made_up import Clock


@pytest.fixture
def quiz(tmp_path):
    return Quiz(Store(tmp_path / "progress.sqlite"), clock=Clock(), random=Random(5))
