"""Builders that turn givens into parts, with their keys, slips, follow-through and working.

A builder declares every slip that it knows. `pruned` then fits a finished question to its numbers.
"""

from grader.bank.parts.audits import audit_working, mismatches, stated, verdict
from grader.bank.parts.choices import (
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
from grader.bank.parts.classes import (
    Classifier,
    from_counts,
    from_labels,
    from_scores,
    gap_in_points,
)
from grader.bank.parts.estimates import Estimates, from_errors
from grader.bank.parts.pooling import Pooled
from grader.bank.parts.pruning import pruned, without_hidden_slips
from grader.bank.parts.ranking import Campaign, Pairs, Top, top_bands
from grader.bank.parts.text import (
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
from grader.bank.parts.wrong_answers import slip, slips

__all__ = [
    "Campaign",
    "Classifier",
    "Estimates",
    "Pairs",
    "Pooled",
    "Statement",
    "Top",
    "added",
    "aligned",
    "audit_working",
    "bullets",
    "case_table",
    "change",
    "dollars",
    "rounded",
    "from_counts",
    "from_errors",
    "from_labels",
    "from_scores",
    "gap_in_points",
    "higher",
    "lettered",
    "lettered_set",
    "lower",
    "mismatches",
    "num",
    "paragraphs",
    "percent",
    "pruned",
    "right",
    "series",
    "slip",
    "slips",
    "stated",
    "table",
    "top_bands",
    "verdict",
    "which_model",
    "winner",
    "without_hidden_slips",
    "wrong",
]
