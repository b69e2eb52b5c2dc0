"""What two reports can say on each dimension: a sentence, and the facts that it states.

No situation carries a verdict. The audit judges the facts, so the same sentence can be a fault
under one metric and harmless under another.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.auditing import Step

THRESHOLDED = ("accuracy", "sensitivity")
SCORED = (*THRESHOLDED, "AUC")
AMOUNT_METRICS = ("RMSE", "MAE")
METRICS = (*SCORED, "lift", *AMOUNT_METRICS)


@dataclass(frozen=True)
class Situation:
    """`text` tells of the odd model, {x}, and the other, {y}; `x` and `y` hold their facts.

    `note` explains a difference that does no harm. `recast` turns the odd model's figure into the
    form that it is reported in, and `undo` says how to turn it back. `tolerate` holds dimensions
    that the words could fairly suggest.
    """

    text: str
    x: Mapping[str, Any] = field(default_factory=dict)
    y: Mapping[str, Any] = field(default_factory=dict)
    metrics: tuple[str, ...] = METRICS
    note: str = ""
    recast: Callable[[float], float] = float
    undo: str = ""
    tolerate: tuple[str, ...] = ()


TRAINING_MAY_DIFFER = "The training data may differ, as part of each whole procedure."
SAMPLE = {
    "same": Situation(
        "Both models were scored on the same {cases}, which were held out at random before either "
        "model was fitted."
    ),
    "other-order": Situation(
        "Both were scored on the same held-out {cases}, though {x}'s file lists them by date and "
        "{y}'s by reference number.",
        note="The order of the rows does not change a score.",
    ),
    "other-training": Situation(
        "{x} was trained on five years of data, and {y} on only two. Both were scored on the same "
        "held-out {cases} from 2023.",
        note=TRAINING_MAY_DIFFER,
    ),
    # Oversampling shifts the scores, so at a fixed threshold its effect would be arguable.
    "training-oversampled": Situation(
        "Positives were oversampled in {x}'s training data only. The two whole procedures were "
        "then scored on the same untouched, held-out {cases}.",
        metrics=("AUC", "lift"),
        note=TRAINING_MAY_DIFFER,
    ),
    "training-size-unstated": Situation(
        "Both were scored on the same held-out {cases}. {x}'s report does not say how many "
        "{cases} it was trained on.",
        note="The size of the training data need not match, so it need not be stated.",
    ),
    "other-period": Situation(
        "{y} was scored on held-out {cases} from 2022, and {x} on the same number of "
        "held-out {cases} from 2023.",
        {"cases": "those of 2023"},
        {"cases": "those of 2022"},
    ),
    "other-region": Situation(
        "Both were scored on held-out {cases} from the same year: {y} on those of the northern "
        "region, and {x} on those of the southern.",
        {"cases": "those of the south"},
        {"cases": "those of the north"},
    ),
    "training-cases": Situation(
        "{y} was scored on held-out {cases}. {x} was scored on the {cases} that it was fitted on, "
        "since there are more of them.",
        {"cases": "its training data", "split": "training"},
        {"cases": "a held-out set"},
        tolerate=("preprocessing",),
    ),
    "dropped-rows": Situation(
        "Both were given the same held-out {cases}. {y} was scored on them all, and {x} on all "
        "but those from rural areas.",
        {"exclusions": ("those from rural areas",)},
    ),
    # AUC and sensitivity do not move with prevalence, so for them the fault would be arguable.
    "test-oversampled": Situation(
        "Both started from the same held-out {cases}. Before {x} was scored, the positives among "
        "them were oversampled to double their share.",
        {"resampling": ("positives oversampled",)},
        metrics=("accuracy", "lift"),
    ),
    "cases-unstated": Situation(
        "{y} was scored on held-out {cases} from 2023. {x}'s report says that its {cases} "
        "were held out, but not which they were.",
        {"cases": None},
    ),
    "split-unstated": Situation(
        "Both were scored on the same {cases}. These were held out when {y} was fitted; {x}'s "
        "report leaves open whether it was fitted on them.",
        {"split": None},
        tolerate=("preprocessing",),
    ),
}
ONE_OUTCOME = (
    'Both are scored against one outcome, "{outcome} within 12 months", from one database.'
)
TARGET = {
    "same": Situation(ONE_OUTCOME),
    "reworded": Situation(
        '{y} is scored against "{outcome} within 12 months", and {x} against "{outcome} within a '
        'year".',
        note="Twelve months and a year are the same horizon.",
    ),
    "fitted-on-logs": Situation(
        'Both are scored against "{outcome} within 12 months". {x} was fitted on logs, and its '
        "predictions were turned back into money first.",
        metrics=AMOUNT_METRICS,
        note="What counts is the scale on which a model is scored, not the one it was fitted on.",
    ),
    "other-horizon": Situation(
        '{y} is scored against "{outcome} within 12 months", and {x} against "{outcome} within 90 '
        'days".',
        {"horizon": "90 days"},
        {"horizon": "12 months"},
    ),
    "other-outcome": Situation(
        "Both look 12 months ahead. {y} is scored against the cost before the deductible, and {x} "
        "against the cost after it.",
        {"target": "the cost after the deductible"},
        {"target": "the cost before the deductible"},
        AMOUNT_METRICS,
    ),
    "capped": Situation(
        'Both are scored against "{outcome} within 12 months", with each cost capped at $10,000 '
        "for {x} and left whole for {y}.",
        {"scale": "capped"},
        {"scale": "uncapped"},
        AMOUNT_METRICS,
    ),
    # Only the figures show this one, as in a real report.
    "other-unit": Situation(
        ONE_OUTCOME,
        {"unit": "dollars"},
        metrics=AMOUNT_METRICS,
        recast=lambda thousands: 1000 * thousands,
        undo="Divide dollars by 1,000 to get thousands.",
    ),
    "horizon-unstated": Situation(
        '{y} is scored against "{outcome} within 12 months", and {x} against "{outcome}" over a '
        "period that its report does not give.",
        {"horizon": None},
    ),
}
PREPROCESSING = {
    "same": Situation(
        "For both, gaps were filled and predictors scaled with figures that were learned from the "
        "training data alone."
    ),
    "own-steps": Situation(
        "Only {x} has its predictors scaled, with means from its training data. Nothing else is "
        "prepared, and whole procedures are being compared.",
        {"steps": (Step("scaling", "training"),)},
        note="Each model may have steps of its own, if they learn from training data alone.",
    ),
    "applied-to-all": Situation(
        "The only preparation is to fill gaps with medians, which were computed on the training "
        "records and then applied to all the records.",
        note="Applying training medians to test records is right. Learning from them would leak.",
    ),
    "software-unstated": Situation(
        "Both learned all their preparation from the training data. {x}'s report leaves open "
        "which software was used for it.",
        note="The software need not match, so it need not be stated.",
    ),
    "selection-leak": Situation(
        "The only preparation is to pick predictors by their link with the outcome: for {y} on "
        "the training records, and for {x} on all the records.",
        {"steps": (Step("feature selection", "all"),)},
    ),
    "shared-leak": Situation(
        "The only preparation is to fill gaps, and both use the same medians, which were computed "
        "on all the records before any were held out.",
        {"steps": (Step("imputation", "all"),)},
        {"steps": (Step("imputation", "all"),)},
    ),
    "late-predictor": Situation(
        "Both learned all their preparation from the training data. Model {x} also uses a status "
        "code that staff enter once the outcome is known.",
        {"late_predictors": ("a status code",)},
    ),
    "source-unstated": Situation(
        "The only preparation is to fill gaps with medians. {y}'s come from the training records; "
        "{x}'s report does not say where its own come from.",
        {"steps": (Step("imputation"),)},
    ),
}
NO_THRESHOLD = "This metric uses no threshold, so the thresholds do not matter."
DECISION_RULE = {
    "same": Situation(
        "Both flag every {case} with a score of at least 0.5, a threshold that was fixed before "
        "the test.",
        metrics=SCORED,
    ),
    "none": Situation(
        "No fixed threshold is applied to either model's predictions.",
        metrics=("AUC", "lift", *AMOUNT_METRICS),
    ),
    "one-procedure": Situation(
        "{y} flags at a score of 0.18 and {x} at 0.24. Both thresholds were picked by the same "
        "cost rule, on separate validation data.",
        {"threshold": 0.24, "threshold_rule": "cost", "threshold_chosen_on": "validation"},
        {"threshold": 0.18, "threshold_rule": "cost", "threshold_chosen_on": "validation"},
        SCORED,
        note="The thresholds may differ when one stated procedure picks both.",
    ),
    "other-threshold": Situation(
        "{y} flags at a score of 0.5 and {x} at 0.3. Each threshold was its author's own "
        "choice, with no common rule.",
        {"threshold": 0.3},
        metrics=SCORED,
        note=NO_THRESHOLD,
    ),
    "other-referral": Situation(
        "In use, a senior handler would see each estimate above $5,000 from {y}, but only those "
        "above $8,000 from {x}.",
        {"threshold": 8000},
        {"threshold": 5000},
        AMOUNT_METRICS,
        note=NO_THRESHOLD,
    ),
    "other-positive": Situation(
        'Both use a threshold of 0.5, fixed before the test. {y} takes "{event}" as the positive '
        'class, and {x} takes "no {event}".',
        {"positive": "no event"},
        metrics=("sensitivity",),
    ),
    "threshold-unstated": Situation(
        "{y} flags at a score of 0.5, fixed before the test. {x}'s report does not give its "
        "threshold, or say how it was picked.",
        {"threshold": None},
        metrics=SCORED,
        note=NO_THRESHOLD,
    ),
}
