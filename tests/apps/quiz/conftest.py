from random import Random

import pytest

from grader.apps.progress.store import Store
from grader.apps.quiz.quiz import Quiz
from tests.apps.quiz.made_up import Clock


@pytest.fixture
def quiz(tmp_path):
    return Quiz(Store(tmp_path / "progress.sqlite"), clock=Clock(), random=Random(5))
