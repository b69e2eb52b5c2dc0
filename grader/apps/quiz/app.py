"""The quiz as an app: actions come in, and screens go out.

A screen holds no key until the student has asked for the solution.
"""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import ClassVar

from grader import course
from grader.apps.card.card import OUTCOMES, Card
from grader.apps.form.form import fields_of
from grader.apps.page import render
from grader.apps.page.app import Message
from grader.apps.page.graphs import GRAPH
from grader.apps.progress.progress import ENOUGH, LATEST, SECURE, STRONG_WRITING, WEIGHTS
from grader.apps.progress.records import SelfScore
from grader.apps.quiz.drafts import Drafts
from grader.apps.quiz.mock import EXAM_PLANS, WRITTEN_EXAMS
from grader.apps.quiz.picker import advice_on, question_named
from grader.apps.quiz.plan import hours_needed
from grader.apps.quiz.quiz import Quiz
from grader.apps.quiz.reader import pieces_of
from grader.course import sheet
from grader.course.coverage import NOT_COVERED


def when_due(due: date, today: date) -> str:
    days = (due - today).days
    return "due now" if days <= 0 else "review tomorrow" if days == 1 else f"review in {days} days"


def title_of(answer: SelfScore) -> str:
    """The task that was set, or only its topic if this release lacks it."""
    question = question_named(answer.question, answer.seed)
    prompts = (part.prompt for part in question.parts if part.id == answer.part) if question else ()
    return next(iter(prompts), course.chapter(answer.topic).title)


FOR_TEMPLATES = {
    "Card": Card,
    "first_graph": lambda prompt: next(GRAPH.finditer(prompt))[0],
    "hours_needed": hours_needed,
    "not_covered": NOT_COVERED,
    "parts": course.PARTS,
    "sheet_notes": sheet.notes,
    "advice_on": advice_on,
    "chapter_of": course.chapter,
    "fields_of": fields_of,
    "is_here": lambda chapter: Path(f"{chapter.name}.ipynb").is_file(),
    "only": lambda question, part: replace(question, parts=(part,)),
    "outcomes": OUTCOMES,
    "exam_plans": EXAM_PLANS,
    "pieces_of": pieces_of,
    "rules": {
        "enough": ENOUGH,
        "latest": LATEST,
        "secure": SECURE,
        "weights": WEIGHTS,
        "writing": STRONG_WRITING,
    },
    "title_of": title_of,
    "when_due": when_due,
    "written_exams": WRITTEN_EXAMS,
}


def screen_of(quiz: Quiz) -> str:
    name = "chapter" if quiz.reading else quiz.screen
    # Read before the template looks at the store's trouble, which reading may bring to light.
    progress = quiz.progress if name in ("home", "progress", "plan") else None
    return render(f"apps/quiz/{name}.html", quiz=quiz, progress=progress, **FOR_TEMPLATES)


@dataclass(frozen=True)
class QuizApp:
    name: ClassVar[str] = "apps/quiz/quiz"
    quiz: Quiz

    def reply(self, message: Message) -> Message:
        """`edits` lists what has been typed and is not known to be saved: see unsaved.js."""
        quiz, action, screen = self.quiz, message["action"], self.quiz.screen
        form, closed = None, quiz.mock and quiz.screen == "exam" and not quiz.mock.takes_answers
        for edits in message.get("edits", ()):
            if edits["sheet"] == quiz.sheet and not closed:
                form = edits["form"]
            else:
                quiz.recover(**edits)
        if action == "draft":
            quiz.store.add([])  # what could not be written before is tried again
        quiz.act(action, message.get("value", ""), form)
        history = Drafts(quiz.store, quiz.clock).history(quiz.sheet) if quiz.sheet else {}
        reply: Message = {
            "action": action,
            "sheet": quiz.sheet,
            "history": {part: list(map(vars, edits)) for part, edits in history.items()},
            "trouble": quiz.store.unwritable,
            "stored": quiz.store.on,
        }
        if action == "export" and quiz.screen == "notes":
            reply["file"] = render("apps/quiz/notes_page.html", **FOR_TEMPLATES)
            reply["name"] = "like-for-like-review-sheet.html"
        elif action == "export" and quiz.store.path:
            writing = message.get("value") == "writing"
            reply["file"] = quiz.store.export(SelfScore) if writing else quiz.store.export()
            reply["name"] = f"like-for-like-{'writing' if writing else 'progress'}.csv"
        if action != "draft" or quiz.screen != screen:
            reply |= {"html": screen_of(quiz), "route": quiz.route}
        return reply
