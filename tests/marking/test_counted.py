"""A rate or a count, with the counts behind it in words."""

import pytest

import grader


# In fraud-matrix, 30 of the 40 frauds are caught.
@pytest.mark.parametrize(
    ("part", "typed", "status"),
    [
        ("sensitivity", "0.75 (30 of 40)", "correct"),
        ("sensitivity", "75% (30 out of 40)", "correct"),
        ("sensitivity", "0.750 (30 of the 40 fraudulent claims)", "correct"),
        ("sensitivity", "0.75 (3 in 4)", "correct"),
        ("sensitivity", "30 of 40", "correct"),
        ("sensitivity", "0.6 (30 of 50)", "wrong"),
        ("sensitivity", "0.75 (30 of 50)", "unreadable"),
        ("sensitivity", "10 of 40 missed", "unreadable"),
        ("sensitivity", "3 of 4 thousands", "unreadable"),
        ("sensitivity", "75% of 40", "unreadable"),
        ("tp", "30 (out of 40)", "correct"),
        ("tp", "30 (of the 40 frauds)", "correct"),
        ("tp", "30 (of 40, or 20)", "unreadable"),
    ],
)
def test_counts_in_words_are_read_only_where_they_are_plain(part, typed, status):
    assert grader.check("fraud-matrix", **{part: typed}).parts[part].status == status
