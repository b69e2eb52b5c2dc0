import csv
import io
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from grader.apps.progress import database
from grader.apps.progress.records import SelfScore
from grader.apps.progress.store import Store, chosen_path
from tests.apps.quiz.made_up import attempt, self_score, slipped

ROOT = Path(__file__).parents[3]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder é" / "progress.sqlite"


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def writer(path, body):
    head = (
        "import sys, pathlib; from grader.apps.progress.store import Store; "
        "from tests.apps.quiz.made_up import attempt; store = Store(pathlib.Path(sys.argv[1]))\n"
    )
    command = [sys.executable, "-c", head + body, path]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def test_attempts_come_back_as_they_went_in_and_each_once(path):
    attempts = [slipped(1, typed="'); DROP TABLE attempts; -- √"), attempt(1, help="hint")]
    Store(path).add(attempts)
    Store(path).add([attempt(1, day=3)])
    assert Store(path).attempts() == attempts


def test_looking_makes_no_file(path):
    store = Store(path)
    store.add([])
    assert (store.attempts(), store.trouble, path.parent.exists()) == ([], "", False)


def test_a_version_1_store_opens_and_takes_more(tmp_path):
    path = tmp_path / "old.sqlite"
    sql(path, Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    Store(path).add([attempt()])
    *old, new = sorted(Store(path).attempts(), key=lambda each: each == attempt())
    first, second, third = old
    assert (str(first.at.date()), first.slips) == ("2026-03-02", ("no-square-root",))
    assert (second.score, second.tested) == (1, ("gives-sse", "no-square-root"))
    assert (third.seed, third.help, new) == ("4000000000", "hint", attempt())


def test_a_version_1_store_is_migrated_by_the_first_write_and_not_by_a_look(tmp_path):
    path = tmp_path / "old.sqlite"
    sql(path, Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    before, store = path.read_bytes(), Store(path)
    attempts = store.attempts()
    assert (len(attempts), store.records(SelfScore), store.trouble) == (3, [], "")
    assert path.read_bytes() == before
    store.add([self_score("yn")])
    assert (Store(path).attempts(), Store(path).records(SelfScore)) == (
        attempts,
        [self_score("yn")],
    )


def test_a_line_can_be_rescored_and_a_rewritten_answer_starts_unscored(path):
    answer = self_score("???")
    for line, mark in ((0, "y"), (2, "y"), (2, "n"), (3, "y"), (-1, "y"), (1, "maybe")):
        Store(path).score_line(answer, line, mark)
    assert Store(path).records(SelfScore) == [self_score("y?n")]
    assert Store(path).scored(self_score("???", typed="Better.")).lines == "???"
    Store(path).score_line(self_score("???", seed=2, typed=""), 0, "y")
    [row] = csv.DictReader(io.StringIO(Store(path).export(SelfScore)))
    assert (row["typed"], row["lines"]) == ("Mine.", "y?n")
    assert len(Store(path).export().splitlines()) == 1


def test_two_writers_at_once_lose_nothing(path):
    body = (
        "print(flush=True); first = int(input())\n"
        "for seed in range(first, first + 60): store.add([attempt(seed)])\n"
        "sys.exit(store.trouble or 0)"
    )
    with writer(path, body) as one, writer(path, body) as two:
        one.stdout.readline(), two.stdout.readline()
        for process, first in ((one, b"0\n"), (two, b"60\n")):
            process.stdin.write(first)
            process.stdin.flush()
        assert (one.wait(), two.wait()) == (0, 0)
    assert sorted(int(each.seed) for each in Store(path).attempts()) == list(range(120))


def test_a_kill_during_a_write_loses_no_earlier_history(path):
    earlier = [attempt(seed) for seed in range(50)]
    Store(path).add(earlier)
    size = path.stat().st_size
    # Far more than SQLite's cache holds, so that the unfinished write has reached the file.
    body = (
        "from grader.apps.progress import database\n"
        "def many():\n"
        "    yield from (attempt(seed, typed='1' * 4000) for seed in range(2000))\n"
        "    print(flush=True); input()\n"
        "database.append(store.path, many(), check=True)"
    )
    with writer(path, body) as process:
        process.stdout.readline()
        assert path.stat().st_size > size
        process.kill()
    store = Store(path)
    assert store.attempts() == earlier
    store.add([attempt(50)])
    assert (len(Store(path).attempts()), store.trouble) == (51, "")


def test_what_a_lock_kept_out_is_saved_with_the_next_answer(path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    store = Store(path)
    store.add([attempt(1)])
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.add([attempt(2)])
        assert "another program is using it" in store.trouble
    store.add([attempt(3)])
    assert ([each.seed for each in Store(path).attempts()], store.trouble) == (["1", "2", "3"], "")


def overwrite(path, start, data):
    with path.open("r+b") as file:
        file.seek(start, os.SEEK_END if start < 0 else os.SEEK_SET)
        file.write(data)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_text("not a database " * 99), "damaged"),
        (lambda path: os.truncate(path, 5000), "damaged"),
        (lambda path: overwrite(path, -8192, b"\xff" * 8192), "damaged"),
        (lambda path: overwrite(path, 18, b"\x03"), "read-only"),  # SQLite's own flag for it
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_an_unusable_store_is_left_alone_and_study_goes_on(path, harm, cause):
    Store(path).add([attempt(seed) for seed in range(500)])
    harm(path)
    before = path.read_bytes()
    store = Store(path)
    store.add([slipped(500)])
    assert cause in store.trouble
    assert store.attempts()[-1] == slipped(500)
    assert cause in store.trouble
    assert path.read_bytes() == before

    assert store.reset().read_bytes() == before
    store.add([attempt(7)])
    assert (Store(path).attempts(), store.trouble) == ([attempt(7)], "")


@pytest.mark.parametrize("damage", ["at = 'Tuesday'", "score = 'one'", "slips = x'ff'"])
def test_the_rows_around_damage_still_count(path, damage):
    Store(path).add([attempt(seed) for seed in range(3)])
    sql(path, f"UPDATE attempts SET {damage} WHERE id = 2")
    store = Store(path)
    assert store.attempts() == [attempt(0), attempt(2)]
    assert "damaged" in store.trouble


@contextmanager
def as_ordinary_user():
    """Permissions do not bind root."""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    if root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


def test_a_file_without_write_permission_is_still_read():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "progress.sqlite")
        Store(path).add([attempt(1)])
        path.chmod(0o444)
        path.parent.chmod(0o755)
        with as_ordinary_user():
            store = Store(path)
            store.add([attempt(2)])
            assert store.attempts() == [attempt(1), attempt(2)]
        assert "read-only" in store.trouble
        assert Store(path).attempts() == [attempt(1)]


def test_a_folder_that_cannot_be_made_blocks_nothing(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "progress.sqlite")
    store.add([attempt()])
    assert store.attempts() == [attempt()]
    assert "not being saved" in store.trouble


def test_off_reaches_every_kernel_and_nothing_done_meanwhile_is_ever_saved(path):
    kernel = Store(path)
    kernel.add([attempt(1)])
    Store(path).turn(on=False)
    kernel.add([attempt(2)])
    assert kernel.attempts() == [attempt(2)]
    Store(path).turn(on=True)
    kernel.add([attempt(3)])
    assert Store(path).attempts() == [attempt(1), attempt(3)]


def test_each_reset_keeps_a_backup_of_its_own(path):
    store, backups = Store(path), []
    for seed in (1, 2):
        store.add([attempt(seed)])
        backups.append(store.reset())
    assert [Store(backup).attempts() for backup in backups] == [[attempt(1)], [attempt(2)]]
    assert (store.attempts(), store.reset()) == ([], None)


def test_the_export_keeps_typed_text_as_text(path):
    Store(path).add([slipped(1, typed="=26/4"), attempt(1, typed='2,5 "k"')])
    first, second = csv.DictReader(io.StringIO(Store(path).export()))
    assert (first["typed"], first["slips"], first["version"]) == ("'=26/4", "no-square-root", "1")
    assert (second["typed"], second["at"]) == ('2,5 "k"', "2026-03-02T12:00:00+00:00")


@pytest.mark.parametrize(
    ("environment", "name"),
    [
        ({}, "progress.sqlite"),
        ({"GRADER_PROGRESS": "mine.db"}, "mine.db"),
        ({"GRADER_PROGRESS": " OFF "}, None),
        ({"NBGRADER_EXECUTION": "autograde", "GRADER_PROGRESS": "mine.db"}, None),
    ],
)
def test_the_environment_chooses_the_file(monkeypatch, environment, name):
    assert chosen_path() is None  # the suite keeps away from the user's own file
    monkeypatch.delenv("GRADER_PROGRESS")
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    assert getattr(chosen_path(), "name", None) == name
