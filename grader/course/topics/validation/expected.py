"""This topic's answers, worked out apart from its code. Only the tests read them."""

import numpy as np

from grader import course
from tests.course import worked_validation as validation
from tests.course.reading import rows

QUESTIONS = {
    "five-sizes": validation.complexity([3, 6, 12, 24, 48], *np.transpose(rows("five-sizes")), 48),
    "best-of-forty": (
        {
            "verdict": "cannot rank",
            "mismatches": "sample",
            "better": "cannot say",
            "remedy": "c",
        }
    ),
    "five-folds": validation.folds(*rows("five-folds")) | {"t_test": "b"},
    "pruning-table": validation.printed_cp_table(course.question("pruning-table").task),
    "three-splits": {"auto": "by time", "dental": "by person", "life": "stratified"},
    "staged-accidents": validation.oversampled(5000, 200, 6, 0.4) | {"when": "d"},
    "caret-printout": validation.caret(tp=30, fn=10, fp=20, tn=140),
}
TYPES = {
    "choosing-complexity": (
        lambda g: validation.complexity(g.sizes, g.training, g.validation, g.favored)
    ),
    "cross-validation-error": lambda g: validation.folds(g.mse_a, g.mse_b),
    "counting-folds": lambda g: validation.search(g.cases, g.test, g.folds, g.candidates),
    "reading-a-cp-table": (
        lambda g: validation.cp_table(g.errors, g.cases, g.splits, g.rel_error, g.xerror, g.xstd)
    ),
    "fair-validation": lambda g: validation.fair_designs(g.comparisons),
    "undo-oversampling": lambda g: validation.oversampled(g.cases, g.events, g.copies, g.predicted),
    "reading-caret": lambda g: validation.caret(g.tp, g.fn, g.fp, g.tn),
}
WORDS_ONLY = ("fair-validation",)
OF_ONE_STORY = {
    "copies-cross-the-split",
    "fold-read-as-training",
    "folds-seem-independent",
    "ignores-the-order-of-time",
    "leaves-rare-events-to-chance",
    "wants-separate-folds",
}
