import os
import subprocess
import sys

import pytest

from grader.apps.progress.store import Store
from tests.apps.quiz.made_up import attempt


@pytest.fixture
def quiz(tmp_path):
    Store(tmp_path / "mine.sqlite").add([attempt()])

    def run(*arguments, progress="mine.sqlite"):
        return subprocess.run(
            [sys.executable, "-m", "grader", "quiz", *arguments],
            env={**os.environ, "GRADER_PROGRESS": progress},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=90,
        )

    return run


def test_export_then_reset_and_turn_off_and_on(quiz, tmp_path):
    store = Store(tmp_path / "mine.sqlite")
    assert "mine.sqlite.backup-1" in quiz("--export", "out.csv", "--reset", "--off").stdout
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 2
    assert not store.on
    assert quiz("--on").returncode == 0
    assert (store.on, store.attempts()) == (True, [])


@pytest.mark.parametrize(
    ("arguments", "progress", "cause"),
    [
        (["--export", "mine.sqlite", "--reset"], "mine.sqlite", "already exists"),
        (["--export", "nodir/x.csv", "--reset"], "mine.sqlite", "no folder nodir"),
        (["--reset", "--dry-run"], "mine.sqlite", "--dry-run"),
        (["--on"], "off", "GRADER_PROGRESS"),
        (["errors"], "off", "errors"),
        (["--port=many", "--no-browser"], "off", "--port"),
        (["--rest", "--no-browser"], "off", "--rest"),
    ],
)
@pytest.mark.slow
def test_a_wrong_call_is_one_line_and_changes_nothing(quiz, tmp_path, arguments, progress, cause):
    done = quiz(*arguments, progress=progress)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert Store(tmp_path / "mine.sqlite").attempts() == [attempt()]
