"""The quiz, in a browser or without one, handled as a student handles it."""

import re

from playwright.sync_api import expect

from grader.apps.progress.store import Store
from grader.apps.quiz.picker import QuizItem, question_named
from grader.apps.quiz.practice import Turn
from grader.apps.quiz.quiz import Quiz
from grader.course import drawing
from grader.marking import Number
from grader.marking.soundness import slip_answer


def keyed(question):
    """The form with every right answer entered."""
    return {
        part.id: part.key.split(", ") if part.kind == "selection" else [part.key]
        for part in question.parts
    }


def asking(quiz, name, seed=1):
    quiz.act("topic", drawing.TYPES[name].topic)
    quiz.practice.turn = Turn(QuizItem(name, seed, question_named(name, seed)), 1)
    return quiz.practice.turn.item.question


def another_tab(quiz, route=""):
    """As after a reload: only the file, and the browser's history, are left."""
    other = Quiz(Store(quiz.store.path), clock=quiz.clock)
    other.act("show", route)
    return other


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
        return question_named(form.get_attribute("data-type"), form.get_attribute("data-seed"))

    def skip_until(self, wanted):
        for _ in range(100):
            if found := wanted(self.question):
                return found
            self.root.locator("[data-action=next]").click()
            self.settle()
        raise AssertionError("No such question came.")

    def fill(self, answers):
        """Prose comes first, and brings out any options. A drill may not ask for it."""
        prose = [part.id for part in self.question.parts if part.kind == "written"]
        for name in answers.keys() & prose:
            for box in self.root.locator(f'[name="{name}"]').all():
                box.fill(answers[name])
        onward = re.compile("^(Continue|Check and continue)$")
        if self.root.get_by_role("button", name=onward).count():
            self.click(onward)
        for name, answer in answers.items():
            if name in prose:
                continue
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
