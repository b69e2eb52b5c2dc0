"""This topic's answers, worked out apart from its code. Only the tests read them."""

from grader import course
from grader.course import drawing
from tests.course import worked_writing as writing

QUESTIONS = {
    "describe-or-explain": {"response": "c"},
    "grade-an-answer": {"met": "a, c, e"},
    **writing.exam(course.question("visits-tree").task),
}
TYPES = {
    "follow-the-verb": lambda g: writing.response(g.situation, g.verb),
    "be-the-grader": lambda g: writing.lines_met(drawing.build("be-the-grader", vars(g)), g.aucs),
    "put-it-in-dollars": lambda g: writing.budget(g.predicted, g.actual, g.rmse, g.cases),
}
