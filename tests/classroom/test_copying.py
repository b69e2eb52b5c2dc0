"""In variant n of made-up question q, the answer is 101.37 + 97.31 n + q."""

from types import SimpleNamespace

import pytest

from grader.classroom.reporting.copying import find_copying
from grader.marking import Number, Question, Slip, Written
from tests.classroom.handing_in import DRAWN, grade, homework, page

PROSE = " ".join(f"word{n}" for n in range(25))


def right(question, variant):
    return round(101.37 + 97.31 * variant + question, 2)


def pools(value=right, slips=lambda question: ()):
    def variant(q, n):
        parts = (Number("x", "x", value(q, n), slips=slips(q)), Written("why", "Why?", ("a",), "b"))
        return Question(id=f"q{q}", topic="errors", title="t", story="s", parts=parts)

    return [[variant(q, n) for n in range(10)] for q in range(4)]


def student(pools, typed, why="", group=""):
    results = tuple(pool[0].check(x=x, why=why) for pool, x in zip(pools, typed, strict=True))
    paper = SimpleNamespace(variants=(0,) * 4, results=results, group=group, withheld=False)
    return SimpleNamespace(paper=paper)


@pytest.mark.parametrize(
    ("variants", "flagged"), [((0, 0, 0, 0), 0), ((3, 5, 0, 0), 0), ((3, 5, 7, 0), 1)]
)
def test_it_takes_three_answers_from_other_variants(variants, flagged):
    typed = [right(q, n) for q, n in enumerate(variants)]
    found = find_copying(pools(), [student(pools(), typed), student(pools(), typed)])
    assert len(found.numbers) == 2 * flagged
    for _, fits in found.numbers:
        assert str(fits[0]).startswith("q0: x = 393.3 would be correct for variant 4, but")


def test_small_numbers_fit_by_chance_and_a_known_mistake_explains_itself():
    small = pools(lambda question, variant: variant + 1)
    assert not find_copying(small, [student(small, [2, 3, 4, 5])]).numbers
    slipped = pools(slips=lambda q: (Slip("no-square-root", right(q, 3), "Root it."),))
    assert not find_copying(slipped, [student(slipped, [right(q, 3) for q in range(4)])]).numbers


@pytest.mark.parametrize(
    ("first", "second", "group", "students"),
    [
        (PROSE, PROSE.upper().replace(" ", ",\n"), "", 2),
        (PROSE, PROSE + " more", "", 0),
        (PROSE[6:], PROSE[6:], "", 0),
        (PROSE, PROSE, "one group", 0),
    ],
    ids=["same", "longer", "24 words", "group"],
)
def test_long_prose_that_is_the_same(first, second, group, students):
    grades = [student(pools(), [""] * 4, why, group=group) for why in (first, second)]
    assert find_copying(pools(), grades).students == students


def test_only_the_report_shows_it_and_no_score_changes(tmp_path):
    files = {f"{who}.ipynb": homework(who, why=f"<b> {PROSE}") for who in ("sam", "kim")}
    rows = grade(tmp_path, files, DRAWN)
    assert {(r["status"], r["score"], r["notes"]) for r in rows.values()} == {("graded", "2", "")}
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "Possible copying" in report and "&lt;b&gt; word0" in report
    assert "copying" not in page(tmp_path) and "kim" not in page(tmp_path)
