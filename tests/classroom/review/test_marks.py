from dataclasses import replace

import pytest

from grader.classroom.record.manual_grades import FILE_NAME, Mark, load_marks, save_marks

MARK = Mark(student="s1", paper="p", question="q1", part="why", answer="Né {à} 北京", score=1.5)
WHERE = ("s1", "p", "q1", "why")


def test_the_last_mark_counts_and_none_takes_it_back(tmp_path):
    save_marks(tmp_path, [MARK, replace(MARK, score=2, ticks=(0, 2), comment="a\nb\u2028}")])
    found = load_marks(tmp_path).find(*WHERE, MARK.answer)
    assert (found.score, found.ticks, found.comment) == (2, (0, 2), "a\nb\u2028}")
    save_marks(tmp_path, [replace(MARK, score=None)])
    assert load_marks(tmp_path).find(*WHERE, MARK.answer) is None
    assert not load_marks(tmp_path).outdated(*WHERE, "another")


def test_a_mark_is_tied_to_the_text_and_the_numbers(tmp_path):
    save_marks(tmp_path, [MARK])
    marks = load_marks(tmp_path)
    assert marks.find(*WHERE, " Né {à}\r\n北京 ") == MARK
    assert marks.find(*WHERE, "Other words") is None
    assert marks.outdated(*WHERE, "Other words")
    assert marks.outdated("s1", "other numbers", "q1", "why", MARK.answer)
    assert not marks.outdated("s2", "p", "q1", "why", "Other words")


def test_a_crash_at_any_byte_loses_no_earlier_or_later_mark(tmp_path):
    path = tmp_path / FILE_NAME
    save_marks(tmp_path, [MARK])
    first = path.stat().st_size
    save_marks(tmp_path, [replace(MARK, student="s2", comment="}")])
    whole = path.read_bytes()
    for cut in range(first, len(whole) - 1):
        path.write_bytes(whole[:cut])
        save_marks(tmp_path, [replace(MARK, student="s3")])
        assert [student for student, _, _ in load_marks(tmp_path).given] == ["s1", "s3"]


def test_a_file_saved_again_on_windows_reads_the_same(tmp_path):
    save_marks(tmp_path, [MARK])
    path = tmp_path / FILE_NAME
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert load_marks(tmp_path).find(*WHERE, MARK.answer) == MARK


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "line 1, is a version 3 grade"),
        ("1.5", "1,5", "line 1, is damaged"),
        ("1.5", '"lots"', "line 1, is not a grade"),
        ("1.5", "-1", "a score cannot be -1"),
        ("1.5", "NaN", "a score cannot be nan"),
    ],
)
def test_a_bad_line_is_named_and_never_passed_over(tmp_path, old, new, message):
    save_marks(tmp_path, [MARK])
    path = tmp_path / FILE_NAME
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        load_marks(tmp_path)
