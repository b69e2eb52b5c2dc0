"""Marking is a pure function: a question and typed text in, a result out. No I/O, no display.

Start with the data (`parts`, `question`, `result`), then `mark` and `numbers`, which decide every
grade. The rest reads text without knowing the answer: `blocks` splits a cell into answers,
`typed_number` reads one with `typed_calculation` and `arithmetic`, and `typed_choice` with `terms`.
`names` and `rounding` serve them all. `derived` explains a wrong number that no slip gives, and
`soundness` checks a question against its own key.
"""

from grader.marking.mark import read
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
from grader.marking.question import Question, Result, Table, mark
from grader.marking.result import PartResult, Status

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
