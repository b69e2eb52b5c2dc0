"""A deadline, as instructors type it."""

import pytest

from grader.classroom.record.late_policy import read_policy
from grader.files.errors import UserError


def read(tmp_path, deadline, more=""):
    text = f'deadline = "{deadline}"\ntime_zone = "America/New_York"\n{more}'
    (tmp_path / "late.toml").write_text(text, encoding="utf-8")
    return read_policy(tmp_path / "late.toml")


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("2026-10-13 11:59 PM", "23:59"),
        ("2026-10-13 9:00", "09:00"),
        ("10/13/2026", "23:59"),
        ("13.10.2026 17:00", "17:00"),
        ("Tuesday, October 13, 2026 at 5pm ET", "17:00"),
        ("2026-10-13T21:00Z", "17:00"),
        ("2026-10-13 4:00 PM UTC-5", "17:00"),
        ("2026-10-13 11:00 PM GMT+02:00", "17:00"),
    ],
)
def test_each_spelling(tmp_path, typed, time):
    policy, notes = read(tmp_path, typed)
    assert (policy.deadline, notes) == (f"2026-10-13T{time}:00-04:00", [])


def test_a_day_and_month_that_could_be_swapped_are_said_back(tmp_path):
    policy, (note,) = read(tmp_path, "10/1/2026")
    assert policy.deadline.startswith("2026-10-01T23:59")
    assert "read as October 1" in note and "If you meant January 10" in note
    with pytest.raises(UserError, match="10/1/2026 could be either"):
        read(tmp_path, "10/1/2026", '[extensions]\nsam = "13/10/2026"')
    with pytest.raises(UserError, match="either of two dates"):
        read(tmp_path, "01.10.2026")
    with pytest.raises(UserError, match="could start or end with its year"):
        read(tmp_path, "26-10-01")


def test_a_morning_that_was_probably_meant_as_the_night_is_said_back(tmp_path):
    _, (note,) = read(tmp_path, "2026-10-01 11:59 pm", '[extensions]\nsam = "2026-10-04 11:59"')
    assert "2026-10-04 11:59 was read as 11:59 AM" in note


@pytest.mark.parametrize("typed", ["Oct 13", "October 2026", "Friday", "2026-10-13 5pm PST"])
def test_nothing_is_guessed(tmp_path, typed):
    with pytest.raises(UserError, match="Write the time like"):
        read(tmp_path, typed)
