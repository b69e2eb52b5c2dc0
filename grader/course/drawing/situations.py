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

    `note` explains the difference where it doesn't matter, and `harm` where it does. `recast` turns
    the odd model's figure into the form that it is reported in, and `undo` says how to turn it
    back. `tolerate` holds dimensions that the words could fairly suggest.
    """

    text: str
    x: Mapping[str, Any] = field(default_factory=dict)
    y: Mapping[str, Any] = field(default_factory=dict)
    metrics: tuple[str, ...] = METRICS
    note: str = ""
    harm: str = ""
    recast: Callable[[float], float] = float
    undo: str = ""
    tolerate: tuple[str, ...] = ()


TRAINING_MAY_DIFFER = (
    "The training data may differ, because it is part of how each model was built."
)
SAMPLE = {
    "same": Situation(
        "Both models were evaluated on the same {cases}, a test set that was held out at random "
        "before either model was fit."
    ),
    "other-order": Situation(
        "Both were evaluated on the same held-out {cases}, though {x}'s file lists them by date "
        "and {y}'s file lists them by ID number.",
        note="The order of the rows doesn't affect the metric.",
    ),
    "other-training": Situation(
        "{x} was trained on five years of data and {y} on only two. Both were evaluated on the "
        "same held-out {cases} from 2023.",
        note=TRAINING_MAY_DIFFER,
    ),
    # Oversampling shifts the scores, so at a fixed threshold its effect would be arguable.
    "training-oversampled": Situation(
        "Positives were oversampled in {x}'s training set only. Both were then evaluated on the "
        "same held-out {cases}, with no resampling.",
        metrics=("AUC", "lift"),
        note=TRAINING_MAY_DIFFER,
    ),
    "training-size-unstated": Situation(
        "Both were evaluated on the same held-out {cases}. {x}'s report does not say how many "
        "{cases} were in its training set.",
        note="The training sets don't have to be the same size, so their sizes aren't needed.",
    ),
    "other-period": Situation(
        "{y} was evaluated on held-out {cases} from 2022, and {x} was evaluated on the same "
        "number of held-out {cases} from 2023.",
        {"cases": "those of 2023"},
        {"cases": "those of 2022"},
        harm="{y} was tested on {cases} from 2022 and {x} on {cases} from 2023, and one year may "
        "be easier to predict than the other.",
    ),
    "other-region": Situation(
        "Both were evaluated on held-out {cases} from the same year: {y} on those in the northern "
        "region and {x} on those in the southern.",
        {"cases": "those of the south"},
        {"cases": "those of the north"},
        harm="{y} was tested in the northern region and {x} in the southern, and one region may "
        "be easier to predict than the other.",
    ),
    "training-cases": Situation(
        "{y} was evaluated on held-out {cases}. {x} was evaluated on the {cases} that it was fit "
        "to, since there are more of them.",
        {"cases": "its training data", "split": "training"},
        {"cases": "a held-out set"},
        tolerate=("preprocessing",),
        harm="{x} was evaluated on its own training data, so any overfitting makes it look better "
        "than it would on new {cases}.",
    ),
    "dropped-rows": Situation(
        "Both were given the same held-out {cases}. {y} was evaluated on all of them, and {x} on "
        "all but those from rural areas.",
        {"exclusions": ("those from rural areas",)},
        harm="Rural {cases} were left out of {x}'s test set but not {y}'s, and they may be harder "
        "or easier to predict than the rest.",
    ),
    # AUC and sensitivity do not move with prevalence, so for them the fault would be arguable.
    "test-oversampled": Situation(
        "Both started from the same held-out {cases}. For {x}, the positives among them were "
        "oversampled to double their proportion.",
        {"resampling": ("positives oversampled",)},
        metrics=("accuracy", "lift"),
        harm="Positives were oversampled in {x}'s test set only, and this metric changes with the "
        "proportion of positives.",
    ),
    "cases-unstated": Situation(
        "{y} was evaluated on held-out {cases} from 2023. {x}'s report says that its {cases} were "
        "held out, but not which ones.",
        {"cases": None},
        harm="{x}'s report doesn't say which {cases} were in its test set, so they could be "
        "easier or harder than {y}'s.",
    ),
    "split-unstated": Situation(
        "Both were evaluated on the same {cases}, which {y} never saw in training. {x}'s report "
        "does not say whether {x} saw them.",
        {"split": None},
        tolerate=("preprocessing",),
        harm="{x}'s report doesn't say whether the test {cases} were held out from training. If "
        "they weren't, overfitting could make {x} look better than it is.",
    ),
}
ONE_OUTCOME = (
    'Both are evaluated on the same target variable, "{outcome} within 12 months", taken from the '
    "same company database."
)
TARGET = {
    "same": Situation(ONE_OUTCOME),
    "reworded": Situation(
        '{y} is evaluated on the target "{outcome} within 12 months", and {x} on the target '
        '"{outcome} within one year".',
        note="Twelve months and one year are the same time horizon.",
    ),
    "fitted-on-logs": Situation(
        'Both are evaluated on "{outcome} within 12 months". {x} was fit to logs, but its '
        "predictions were transformed back.",
        metrics=AMOUNT_METRICS,
        note="What matters is the scale on which a model is evaluated, not the scale on which it "
        "was fit.",
    ),
    "other-horizon": Situation(
        '{y} is evaluated on the target "{outcome} within 12 months", and {x} on the target '
        '"{outcome} within 90 days".',
        {"horizon": "90 days"},
        {"horizon": "12 months"},
        harm="{y}'s target covers 12 months and {x}'s covers only 90 days, so the models are "
        "predicting different things.",
    ),
    "other-outcome": Situation(
        "Both look 12 months ahead. {y} is evaluated on the cost before the deductible, and {x} "
        "on the cost after it.",
        {"target": "the cost after the deductible"},
        {"target": "the cost before the deductible"},
        AMOUNT_METRICS,
        harm="{y}'s target is the cost before the deductible and {x}'s is the cost after it, so "
        "the models are predicting different amounts.",
    ),
    "capped": Situation(
        'Both are evaluated on "{outcome} within 12 months", with each cost capped at $10,000 for '
        "{x} but not for {y}.",
        {"scale": "capped"},
        {"scale": "uncapped"},
        AMOUNT_METRICS,
        harm="Costs were capped at $10,000 for {x} only, which removes the largest errors from "
        "its result.",
    ),
    # Only the figures show this one, as in a real report.
    "other-unit": Situation(
        ONE_OUTCOME,
        {"unit": "dollars"},
        metrics=AMOUNT_METRICS,
        recast=lambda thousands: 1000 * thousands,
        undo="Multiplying by 1,000 converts thousands of dollars to dollars.",
        harm="{x}'s costs are in dollars, and {y}'s are in thousands of dollars.",
    ),
    "horizon-unstated": Situation(
        '{y} is evaluated on "{outcome} within 12 months". {x}\'s report gives its target only '
        'as "{outcome}".',
        {"horizon": None},
        harm="{x}'s report doesn't give the time horizon of its target, so it may not be "
        "predicting the same 12-month outcome as {y}.",
    ),
}
PREPROCESSING = {
    "same": Situation(
        "For both models, missing values were imputed and predictors were standardized, using "
        "values calculated from the training set only."
    ),
    "own-steps": Situation(
        "Only {x} standardizes its predictors, using its training set. There is no other "
        "preprocessing, and whole procedures are being compared.",
        {"steps": (Step("scaling", "training"),)},
        note="Each model may have its own preprocessing steps, as long as they use only the "
        "training set.",
    ),
    "applied-to-all": Situation(
        "The only preprocessing replaces missing values with medians, which were calculated on "
        "the training set and applied to all the records.",
        note="Applying the training set's medians to the test set is correct, and is not leakage.",
    ),
    "software-unstated": Situation(
        "For both models, all preprocessing was based on the training set. {x}'s report does not "
        "say which software was used for those steps.",
        note="The software doesn't have to match, so it doesn't need to be stated.",
    ),
    "selection-leak": Situation(
        "The only preprocessing selects predictors by their correlation with the target: on the "
        "training set for {y}, and on all the records for {x}.",
        {"steps": (Step("feature selection", "all"),)},
        harm="{x}'s predictors were selected using all the records, including the test set. This "
        "leakage can make {x} look better than it is.",
    ),
    "shared-leak": Situation(
        "The only preprocessing replaces missing values. Both use the same medians, calculated on "
        "all the records before the data was split.",
        {"steps": (Step("imputation", "all"),)},
        {"steps": (Step("imputation", "all"),)},
        harm="Both models use medians that were calculated partly from the test set. This is "
        "leakage, and it may not help the two equally.",
    ),
    "late-predictor": Situation(
        "For both, all preprocessing was based on the training set. Model {x} also uses a status "
        "code that staff enter once the outcome is known.",
        {"late_predictors": ("a status code",)},
        harm="{x} uses a status code that is entered after the outcome is known. This is target "
        "leakage, since the code won't be available for new {cases}.",
    ),
    "source-unstated": Situation(
        "The only preprocessing replaces missing values with medians. {y}'s come from the "
        "training set. {x}'s report does not give its source.",
        {"steps": (Step("imputation"),)},
        harm="{x}'s report doesn't say which records its medians came from. If they include the "
        "test set, there is leakage.",
    ),
}
NO_THRESHOLD = "This metric doesn't use a threshold, so the thresholds don't matter."
DECISION_RULE = {
    "same": Situation(
        "Both models flag every {case} with a score of at least 0.5, a threshold that was set "
        "before anyone saw the test results.",
        metrics=SCORED,
    ),
    "none": Situation(
        "The metric is calculated directly from each model's predictions, with no fixed threshold "
        "applied to either one.",
        metrics=("AUC", "lift", *AMOUNT_METRICS),
    ),
    "one-procedure": Situation(
        "{y} uses a threshold of 0.18 and {x} uses 0.24. Both were chosen by the same cost rule, "
        "on separate validation data.",
        {"threshold": 0.24, "threshold_rule": "cost", "threshold_chosen_on": "validation"},
        {"threshold": 0.18, "threshold_rule": "cost", "threshold_chosen_on": "validation"},
        SCORED,
        note="The thresholds may differ when both are chosen by the same stated procedure.",
    ),
    "other-threshold": Situation(
        "{y} uses a threshold of 0.5 and {x} uses 0.3. Each was a personal choice by that model's "
        "author, with no common rule.",
        {"threshold": 0.3},
        metrics=SCORED,
        note=NO_THRESHOLD,
        harm="{y} uses a threshold of 0.5 and {x} uses 0.3, with no common rule, and the "
        "threshold alone can change this metric.",
    ),
    "other-referral": Situation(
        "In practice, a senior adjuster would review {y}'s estimates above $5,000, but only {x}'s "
        "estimates above $8,000.",
        {"threshold": 8000},
        {"threshold": 5000},
        AMOUNT_METRICS,
        note=NO_THRESHOLD,
    ),
    "other-positive": Situation(
        'Both use a preset threshold of 0.5. {y} treats "{event}" as the positive class, and {x} '
        'treats "no {event}" as positive.',
        {"positive": "no event"},
        metrics=("sensitivity",),
        harm='{y} treats "{event}" as positive and {x} treats "no {event}" as positive, so the '
        "two results describe different groups of {cases}.",
    ),
    "threshold-unstated": Situation(
        "{y} uses a threshold of 0.5, set before testing. {x}'s report does not give its "
        "threshold or say how it was chosen.",
        {"threshold": None},
        metrics=SCORED,
        note=NO_THRESHOLD,
        harm="{x}'s report doesn't give its threshold, and this metric depends on the threshold.",
    ),
}
