"""The files in which decisions are kept."""

from dataclasses import replace

import pytest

from grader.classroom.record.decision_files import load_decisions, own_file, save_decisions
from grader.classroom.record.decisions import Mark, Who
from grader.classroom.record.facts import Record
from tests.classroom.handing_in import DRAWN, ERRORS

RECORD = Record(assignment=DRAWN)
MARK = Mark(who=Who("s1"), question="q1", part="why", variant=0, answer="Né {à} 北京", score=1.5)


def save(folder, *marks):
    """Only the visible file is left, as on the computer that it is sent to."""
    (folder / ".grader").mkdir(exist_ok=True)
    save_decisions(folder, RECORD, list(marks), "Ana")
    next((folder / ".grader").iterdir()).unlink()
    return own_file(folder, "Ana")


def test_any_text_comes_back_and_only_for_its_own_assignment(tmp_path):
    save(tmp_path, mark := replace(MARK, ticks=(0, 2), comment="a\nb\u2028}"))
    assert load_decisions(tmp_path, RECORD) == {mark}
    assert load_decisions(tmp_path, Record(assignment=ERRORS)) == set()


def test_a_crash_at_any_byte_loses_no_earlier_or_later_grade(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    first = save(tmp_path, MARK).stat().st_size
    path = save(tmp_path, replace(MARK, who=Who("s2"), comment="}"))
    whole = path.read_bytes()
    for cut in range(first, len(whole) - 1):
        path.write_bytes(whole[:cut])
        save(tmp_path, replace(MARK, who=Who("s3")))
        assert {each.who.id for each in load_decisions(tmp_path, RECORD)} == {"s1", "s3"}


def test_a_file_saved_again_on_windows_reads_the_same(tmp_path):
    path = save(tmp_path, MARK)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert load_decisions(tmp_path, RECORD) == {MARK}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 3', '"version": 4', "line 1, is version 4"),
        ("1.5", "1,5", "line 1, is damaged"),
        ("1.5", '"lots"', "line 1, is not a grade"),
        ("1.5", "-1", "cannot be right: -1"),
        ("1.5", "NaN", "cannot be right: nan"),
    ],
)
def test_a_bad_line_is_named_and_never_passed_over(tmp_path, old, new, message):
    path = save(tmp_path, MARK)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        load_decisions(tmp_path, RECORD)
