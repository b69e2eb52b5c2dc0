"""The quiz in a browser, handled as a student handles it."""

from playwright.sync_api import expect

import grader
from grader.marking import Number
from grader.marking.soundness import slip_answer


class QuizPage:
    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".lfl-quiz").nth(index)
        self.settle()

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false")

    def click(self, text, role="button"):
        self.root.get_by_role(role, name=text).first.click()
        self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    @property
    def question(self):
        """The same draw, made here, since the page holds no key."""
        form = self.root.locator("form")
        return grader.draw(form.get_attribute("data-type"), int(form.get_attribute("data-seed")))

    def skip_until(self, wanted):
        for _ in range(100):
            if found := wanted(self.question):
                return found
            self.root.locator("[data-action=next]").click()
            self.settle()
        raise AssertionError("No such question came.")

    def fill(self, answers):
        for name, answer in answers.items():
            fields = self.root.locator(f'[name="{name}"]')
            if fields.first.get_attribute("type") in ("radio", "checkbox"):
                for value in answer.split(", "):
                    self.root.locator(f'[name="{name}"][value="{value}"]').check()
            else:
                fields.fill(answer)


def slipping(slip_id):
    """For `skip_until`: the answer that makes this slip, where a question has it."""

    def answer(question):
        numbers = [part for part in question.parts if isinstance(part, Number)]
        return {p.id: slip_answer(p, s) for p in numbers for s in p.slips if s.id == slip_id}

    return answer
