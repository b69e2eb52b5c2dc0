"""The marking page, as an instructor handles it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser import served


@contextmanager
def grader_review(page, folder, **how):
    with served("review", folder, **how) as address:
        page.goto(address)
        review = ReviewPage(page)
        expect(review.root).to_be_visible()
        yield review
        page.goto("about:blank")


class ReviewPage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".lfl-review")
        self.answer = page.locator(".lfl-review-answer")

    @contextmanager
    def next_view(self):
        view = self.root.get_attribute("data-view")
        yield
        expect(self.root).not_to_have_attribute("data-view", view)

    def press(self, *keys):
        """Press keys, of which the last leaves the answer."""
        with self.next_view():
            for key in keys:
                self.page.keyboard.press(key)

    def click(self, name):
        with self.next_view():
            self.page.get_by_role("button", name=name).first.click()
