"""This topic's answers, worked out apart from its code. Only the tests read them."""

import numpy as np

from grader import course
from tests.course import worked_likelihood as likelihood
from tests.course.reading import rows
from tests.course.worked import Worked

QUESTIONS = {
    "two-criteria": likelihood.criteria(*np.transpose(rows("two-criteria")), 800),
    "drop-one": (
        likelihood.printed_deletions(course.question("drop-one").task, 2853, "female")
        | {"deviance": "b"}
    ),
    "health-index": (
        {
            "verdict": "cannot rank",
            "mismatches": "sample",
            "rows": likelihood.rows_used(14966, 14964, 5223),
        }
    ),
    "log-target": (
        {
            "verdict": "cannot rank, convert first",
            "mismatches": "target",
            "aic_b": Worked(185_798.31, forgets_to_double=121_129.90),
        }
    ),
    "same-order": (
        {
            "log_loss_a": likelihood.log_loss(*rows("same-order")[:2]),
            "log_loss_b": likelihood.log_loss(*rows("same-order")[::2]),
            "better": "A",
        }
    ),
    "four-fleets": likelihood.claim_counts(*np.transpose(rows("four-fleets"))),
    "two-families": {"verdict": "cannot rank", "mismatches": "metric", "better": "cannot say"},
    "one-prediction": likelihood.constants(*rows("one-prediction")),
}
TYPES = {
    "aic-and-bic": lambda g: likelihood.criteria(g.loglikelihoods, g.parameters, g.cases),
    "reading-drop1": likelihood.drawn_deletions,
    "reading-two-summaries": likelihood.summaries,
    "fair-likelihoods": lambda g: likelihood.fair_reports(g.comparisons),
    "log-loss-by-hand": lambda g: {"log_loss": likelihood.log_loss(g.actual, g.predicted)},
    "deviance-with-exposure": lambda g: likelihood.claim_counts(g.exposures, g.rates, g.actual),
    "best-constant": lambda g: likelihood.constants(g.costs),
}
WORDS_ONLY = ("fair-likelihoods",)
