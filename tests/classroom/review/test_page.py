import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grader.classroom.grading.gradebook import open_gradebook
from tests.browser import reload_but_stay, served
from tests.classroom.handing_in import grades_in, homework
from tests.classroom.record.test_order_of_events import ROSTER, Folder
from tests.classroom.review.classes import SHORT, Class, act, opened, saved_in
from tests.classroom.review.driving import ReviewPage, grader_review


@pytest.mark.browser
def test_a_class_is_marked_by_keyboard_and_survives_a_reload(page, tmp_path):
    graded = Class(tmp_path)
    with grader_review(page, graded.out) as review:
        expect(review.answer).to_contain_text("I think")
        expect(page.get_by_role("heading", name="Submissions to check")).to_be_focused()
        page.keyboard.press("Enter")  # never settles a doubt
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name="Settle it")).to_be_focused()
        review.press("Enter")
        review.press("Enter")  # continues

        expect(review.answer).to_have_text("2.5 or 3")
        page.get_by_role("button", name="Save and next").click()
        expect(page.locator(".lfl-review").get_by_role("alert")).to_contain_text(
            "Enter points from 0 to 2"
        )
        review.press("p", "1", ".", "5", "Enter")

        expect(review.answer).to_have_text(SHORT)
        assert Axe().run(page, context=".lfl-review").response["violations"] == []
        for key in "122c":
            page.keyboard.press(key)
        page.keyboard.type("0 for 1 of 2")
        reload_but_stay(page)
        review.click(re.compile("^Next"))  # leaving an answer saves it

        page.reload()
        expect(review.answer).to_have_text("<script>alert(1)</script> {{ 7 * 7 }} costs $5 or $6")
        review.press("f", "Enter")
        expect(review.root).to_contain_text("Nothing is waiting")

    assert [score for _, score, _ in graded.grade().values()] == [8, 6, 9.5, 6]
    mark = open_gradebook(graded.out).grades()[1].questions[3].parts[0].mark
    assert (mark.ticks, mark.comment) == ((0,), "0 for 1 of 2")


@pytest.mark.browser
def test_nothing_is_saved_unseen_and_nothing_unsaved_looks_saved(page, tmp_path):
    graded = Class(tmp_path)
    act(opened(graded), "save", score="2", ticks=[1], comment="Say what squaring does.")
    graded.hand_in("student-05", "2.5\nprobably", SHORT)
    graded.grade()
    review, saved = ReviewPage(page), page.get_by_text("✓ Saved")
    with served("review", graded.out) as link:
        page.goto(link)
        page.get_by_role("button", name="Settle it").dblclick(delay=100)
        expect(page.get_by_text("✓ Settled")).to_be_visible()
        assert "token" not in page.url
        assert sum(b'"Settlement"' in line for line in saved_in(graded.out)) == 1

        before = saved_in(graded.out)
        review.click("q4 · answer")
        review.press("ArrowRight")
        review.press("1", "1", "ArrowLeft")
        review.press("ArrowRight")
        review.press("c", "H", "m", "Escape", "ArrowLeft")
        assert saved_in(graded.out) == before

        expect(review.answer).to_have_text(SHORT)
        expect(saved).to_be_hidden()
        review.press("Enter")  # the late student gets what the group has
        review.press("ArrowLeft")
        expect(saved).to_be_visible()
        expect(page.get_by_label("Comment")).to_have_value("Say what squaring does.")
        page.keyboard.press("f")
        expect(saved).to_be_hidden()

    page.keyboard.press("Enter")
    alert = page.locator(".lfl-review").get_by_role("alert")
    expect(alert).to_contain_text(f'grader review "{graded.out}"')
    expect(alert.get_by_text("Not saved.")).to_be_visible()
    expect(saved).to_be_hidden()
    assert [graded.grade()[f"student-0{n}"][1] for n in (1, 5)] == [8, 8]


@pytest.mark.browser
def test_files_and_missing_work_are_decided_and_the_grades_written(page, tmp_path):
    folder = Folder(tmp_path)
    files = {"ana.ipynb": homework("ana", why=SHORT), "x.ipynb": homework("hlii")}
    folder.grade(files, roster=ROSTER + "bo,Bo Ek,A,\n", column="HW")
    page.set_viewport_size({"width": 800, "height": 500})
    with grader_review(page, folder.out) as review:
        expect(review.answer).to_be_in_viewport()
        page.keyboard.press("f")
        review.press("p", "1", "Enter")
        expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
        assert not (folder.out / "upload.csv").exists()
        review.click("Not matched to the roster")
        assert Axe().run(page, context=".lfl-review").response["violations"] == []
        page.get_by_placeholder("Owner's name or ID").fill("Hao Li")
        review.press("Enter")
        expect(review.root).to_contain_text("moved x.ipynb to hli")
        review.click("Back to the whole class")
        review.click("Missing work")
        review.click("Give a zero to 1 student")
        review.click("Write the grades")
    scores = {who: row["score"] for who, row in grades_in(folder.out).items()}
    assert scores == {"ana": "3", "bo": "0", "hli": "2"}
