"""Builders that turn givens into parts, with their keys, slips, follow-through and working.

A builder declares every slip that it knows. `pruned` then fits a finished question to its numbers.
"""

from grader.course.parts.audits import audit_working, mismatches, stated, verdict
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
from grader.course.parts.classes import (
    Classifier,
    from_counts,
    from_labels,
    from_scores,
    gap_in_points,
)
from grader.course.parts.cutoffs import break_even, capped_threshold
from grader.course.parts.estimates import Estimates, from_errors, mae_against_rmse
from grader.course.parts.gaps import PairedErrors
from grader.course.parts.pooling import Pooled
from grader.course.parts.pruning import pruned, without_hidden_slips
from grader.course.parts.rank_correlation import Ranks
from grader.course.parts.ranking import Campaign, Pairs, Top, top_bands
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
from grader.course.parts.wrong_answers import slip, slips

__all__ = [
    "Campaign",
    "Classifier",
    "Estimates",
    "PairedErrors",
    "Pairs",
    "Pooled",
    "Ranks",
    "Statement",
    "Top",
    "added",
    "aligned",
    "audit_working",
    "break_even",
    "bullets",
    "capped_threshold",
    "case_table",
    "change",
    "dollars",
    "from_counts",
    "from_errors",
    "from_labels",
    "from_scores",
    "gap_in_points",
    "higher",
    "lettered",
    "lettered_set",
    "lower",
    "mae_against_rmse",
    "mismatches",
    "num",
    "paragraphs",
    "percent",
    "pruned",
    "right",
    "rounded",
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
