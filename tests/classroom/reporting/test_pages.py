"""The feedback pages, the report and its figures."""

import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

from grader.classroom.assign.handout import handout
from grader.classroom.assignment import from_key
from grader.classroom.key import Key, Pool
from grader.classroom.reporting import statistics
from grader.classroom.run import Options, grade_class
from grader.marking import Number, Question, Slip
from tests.classroom.handing_in import (
    DRAWN,
    ERRORS,
    WHY,
    WORK,
    chapter,
    edit,
    filled,
    grade,
    grade_one,
    homework,
    shown_to,
    write_folder,
)
from tests.classroom.handing_in import page as feedback

RIGHT = {"mae_a": "1.25", "rmse_a": "2.5", "mae_b": "2", "rmse_b": "2"}


def graded(tmp_path, notebooks, assignment=ERRORS, **options):
    write_folder(tmp_path / "in", {f"s{n}.ipynb": each for n, each in enumerate(notebooks)})
    return grade_class(assignment, tmp_path / "in", tmp_path / "out", Options(**options)).grades


def test_feedback_names_the_slip_and_keeps_the_key_back_until_asked(tmp_path):
    size = int(shown_to("sam"))
    secrets = (f"{size}.00", f"The root of {size**2}", "One case.", "Names the root")
    notebook = homework("sam", size**2, "Because.")
    grade_one(tmp_path, notebook, DRAWN)
    assert "Root it." in feedback(tmp_path) and f"The only error is {size}." in feedback(tmp_path)
    assert not any(secret in feedback(tmp_path) for secret in secrets)
    assert not any(secret in (tmp_path / "out/grades.csv").read_text("utf-8") for secret in secrets)
    grade_one(tmp_path, notebook, DRAWN, solutions=True)
    assert all(secret in feedback(tmp_path) for secret in secrets)


def test_students_with_the_same_text_get_their_own_outcome(tmp_path):
    assert shown_to("s0") != shown_to("s1")
    graded(tmp_path, [homework("s0"), homework("s1", shown_to("s0"))], DRAWN)
    assert "Correct" in feedback(tmp_path, "s0") and "Correct" not in feedback(tmp_path, "s1")


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", "=SUM(A1)", "{{ 7 * 191 }}"])
def test_students_text_stays_text(tmp_path, text):
    name = text.replace("/", "")
    notebook = edit(chapter({**WORK, WHY: text}), "practice3", "5/4", f"{text}\n{text}")
    rows = grade(tmp_path, {f"{name}.ipynb": notebook}, zipped=True, roster=f"id,name\n-1,{text}x")
    assert set(rows) == {"'-1", f"'{name}" if name[0] == "=" else name}
    pages = list((tmp_path / "out").rglob("*.html"))
    for html in (path.read_text(encoding="utf-8") for path in pages):
        assert text.replace("<", "&lt;").replace(">", "&gt;") in html
        assert "<script" not in html and "1337" not in html
        assert not re.search(r"https?:|<link|<img", html)
    assert len(pages) == 2


def test_the_report_opens_with_what_to_do_and_folds_wrong_answers_away(tmp_path):
    graded(tmp_path, [chapter(), chapter(), b""])
    report = BeautifulSoup((tmp_path / "out/report.html").read_bytes(), "html.parser")
    assert [each.text for each in report("h2")[:2]] == [
        "What needs your attention",
        "What to teach again",
    ]
    assert not report.find("strong", string="6.25").find_parent("details").has_attr("open")
    assert report.find("th", string="Average score")


def test_half_an_emoji_stops_nothing(tmp_path):
    assert grade_one(tmp_path, chapter({WHY: "Model A \ud83d"}))["pending"] == "1"


def test_difficulty_discrimination_and_the_histogram(tmp_path):
    practice, branch = [4, 3, 1, 0, 2], [2, 2, 0, 1, 0]
    notebooks = [
        chapter(
            {
                "practice3": dict(list(RIGHT.items())[:p]),
                "branch-offices": dict(list(WORK["branch-offices"].items())[:b]),
            }
        )
        for p, b in zip(practice, branch, strict=True)
    ]
    grades = graded(tmp_path, [*notebooks, chapter({}), b""])
    found = {item.question.id: item for item in statistics.items(statistics.attempted(grades))}
    assert found["practice3"].earned == pytest.approx(2 / 6)
    assert found["practice3"].discrimination == pytest.approx(np.corrcoef(practice, branch)[0, 1])
    assert (found["practice3"].blank, found["example3"].discrimination) == (1, None)
    shares = np.array([6, 5, 1, 1, 2, 0]) / grades[0].out_of
    assert statistics.histogram(grades) == list(np.histogram(shares, 10, (0, 1))[0])
    assert "A small class" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


def test_slips_count_students_once_and_completion_does_not_hide_them(tmp_path):
    twice = chapter({"practice3": {"rmse_a": "6.25"}, "example3": {"rmse_a": "3.2"}})
    grades = graded(tmp_path, [twice, chapter(), chapter({"practice3": RIGHT})], completion=True)
    slips, chapters = statistics.slips(grades)
    assert (slips[0].id, slips[0].students) == ("no-square-root", 2)
    assert [(each.name, students) for each, students in chapters] == [("05-mae-against-rmse", 2)]
    earned = {item.question.id: item.earned for item in statistics.items(grades)}
    assert earned["practice3"] == pytest.approx((0 + 4 + 4) / 18)


@pytest.mark.browser
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_legible_and_fit_a_phone(tmp_path, page, scheme):
    from axe_playwright_python.sync_playwright import Axe

    graded(tmp_path, [chapter(), chapter({"practice3": RIGHT}), b""], solutions=True)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 380, "height": 700})
    page.goto((tmp_path / "out" / "report.html").as_uri())
    for link in ("s0", None):
        faults = Axe().run(page).response["violations"]
        assert [f["id"] for f in faults if f["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        if link:
            page.get_by_text("with their notes and feedback pages").click()
            page.get_by_role("link", name=link).click()
    assert "11 of" in page.locator(".total").inner_text()


def test_no_formula_starts_where_a_spreadsheet_splits_at_semicolons(tmp_path):
    grade(tmp_path, {"a;=1+1;.ipynb": homework("x;@SUM(A1);", rmse="x; =SUM(A1);y")}, DRAWN)
    text = (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8-sig")
    cells = [cell.strip('" ') for cell in text.split(";")]
    assert "SUM(A1)" in text and not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_students_with_the_same_text_get_the_slip_that_their_other_answers_bear_out(tmp_path):
    def count(name, value, **slips):
        declared = tuple(Slip(slip, wrong, f"This is {slip}.") for slip, wrong in slips.items())
        return Number(name, name, value, "count", slips=declared)

    parts = (
        count("tp", 3, flipped=5),
        count("fn", 2, swapped=1, flipped=1),
        count("fp", 1, swapped=2, flipped=2),
    )
    question = Question(id="q1", topic="errors", title="Counts", story="Count.", parts=parts)
    key = Key(name="hw1", issue="0123abcd", title="Counts", pools=(Pool("Q", (question,)),))
    notebooks = [
        filled(
            json.loads(json.dumps(handout(key))),
            {"student": {"id": f"s{n}"}, "q1": {"tp": tp, "fn": 1, "fp": 2}},
        )
        for n, tp in enumerate((5, 3))
    ]
    graded(tmp_path, notebooks, from_key(key))
    assert "flipped" in feedback(tmp_path, "s0") and "flipped" not in feedback(tmp_path, "s1")
