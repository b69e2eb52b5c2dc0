"""Builders that turn givens into parts, with their keys, mistakes, follow-through and working.

Text, choices and mistakes serve every topic, and are offered here. A topic imports any other
builder from its own module, so that it loads only what it uses.
"""

from grader.course.parts.choices import (
    Statement,
    change,
    higher,
    lettered,
    lettered_set,
    lower,
    right,
    which_model,
    winner,
    wrong,
)
from grader.course.parts.mistakes import Mistake, pruned, slip, slips, without_hidden_slips
from grader.course.parts.text import (
    added,
    aligned,
    bullets,
    case_table,
    dollars,
    num,
    paragraphs,
    percent,
    rounded,
    series,
    table,
)

__all__ = [
    "Mistake",
    "Statement",
    "added",
    "aligned",
    "bullets",
    "case_table",
    "change",
    "dollars",
    "higher",
    "lettered",
    "lettered_set",
    "lower",
    "num",
    "paragraphs",
    "percent",
    "pruned",
    "right",
    "rounded",
    "series",
    "slip",
    "slips",
    "table",
    "which_model",
    "winner",
    "without_hidden_slips",
    "wrong",
]
