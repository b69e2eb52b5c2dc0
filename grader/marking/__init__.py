"""Marking is a pure function: a question and typed text in, a result out. No I/O, no display."""

from grader.marking.mark import mark, read
from grader.marking.parts import (
    Allowance,
    Choice,
    Follow,
    Number,
    Option,
    Part,
    Selection,
    Slip,
    Written,
)
from grader.marking.question import Question, Table
from grader.marking.result import PartResult, Result, Status

__all__ = [
    "Allowance",
    "Choice",
    "Follow",
    "Number",
    "Option",
    "Part",
    "PartResult",
    "Question",
    "Result",
    "Selection",
    "Slip",
    "Status",
    "Table",
    "Written",
    "mark",
    "read",
]
