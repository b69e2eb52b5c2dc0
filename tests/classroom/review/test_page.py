import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grader.classroom.stored.manual_grades import load_marks
from tests.browser import reload_but_stay
from tests.classroom.review.classes import SHORT, Class
from tests.classroom.review.driving import grader_review


@pytest.mark.browser
def test_a_class_is_marked_by_keyboard_and_survives_a_reload(page, tmp_path):
    graded = Class(tmp_path)
    with grader_review(page, graded.out) as review:
        expect(review.answer).to_contain_text("I think")
        expect(page.get_by_role("heading", name="Doubtful submissions")).to_be_focused()
        page.keyboard.press("Enter")  # never settles a doubt
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name="Settle it")).to_be_focused()
        review.press("Enter")

        expect(review.answer).to_have_text("2.5 or 3")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("Give points from 0 to 2")
        review.press("p", "1", ".", "5", "Enter")

        expect(review.answer).to_have_text(SHORT)
        assert Axe().run(page, context=".lfl-review").response["violations"] == []
        for key in "122c":
            page.keyboard.press(key)
        page.keyboard.type("0 for 1 of 2")
        reload_but_stay(page)
        review.press("Escape", "ArrowRight")  # leaving an answer saves it

        page.reload()
        expect(review.answer).to_have_text("<script>alert(1)</script> {{ 7 * 7 }} costs $5 or $6")
        review.press("f", "Enter")
        expect(review.root).to_contain_text("Nothing is waiting")

    assert [score for _, score, _ in graded.grade().values()] == [8, 6, 9.5, 6]
    (mark,) = load_marks(graded.out).given["student-02", "q4", "answer"].values()
    assert (mark.ticks, mark.comment) == ((0,), "0 for 1 of 2")
