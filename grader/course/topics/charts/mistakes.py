"""Mistakes in reading the graphs that compare models."""

from grader.course.parts import Mistake

READS_THE_OTHER_CURVE = Mistake(
    "reads-the-other-curve", "This is the height of another curve. Check the legend."
)
SPECIFICITY_AXIS_MISREAD = Mistake(
    "specificity-axis-misread",
    "This is read at the wrong place. Check the label on the horizontal axis, and remember that "
    "the false positive rate is 1 minus the specificity.",
)
OVERLOOKS_THE_CROSSING = Mistake(
    "overlooks-the-crossing",
    "Follow both curves across the whole graph, and check whether the same one stays on top.",
)
JUDGES_AT_ANOTHER_DEPTH = Mistake(
    "judges-at-another-depth",
    "Compare the curves only at the depth that the business will use. The other model may be "
    "ahead elsewhere.",
)
CALIBRATION_READ_BACKWARD = Mistake(
    "calibration-read-backward",
    "Check which axis is which. Where a point is below the diagonal, fewer events happened than "
    "the model predicted.",
)
READS_PART_OF_THE_RANGE = Mistake(
    "reads-part-of-the-range",
    "Compare the points with the diagonal at both ends of the graph. They may be on the same side "
    "of it, on opposite sides, or on it.",
)
PREDICTED_READ_AS_ACTUAL = Mistake(
    "predicted-read-as-actual", "This is a prediction. The question asks what actually happened."
)
CONFUSES_ORDER_WITH_ACCURACY = Mistake(
    "confuses-order-with-accuracy",
    "How steeply the actual values climb shows how well a model sorts the cases. The distance "
    "between the two lines shows how accurate its predictions are.",
)
STEEPER_SEEMS_BETTER = Mistake(
    "steeper-seems-better",
    "In a double lift chart, neither a steep line nor a flat one is good in itself. Compare each "
    "model's line with the actual values.",
)
DOUBLE_LIFT_READ_AS_QUANTILES = Mistake(
    "double-lift-read-as-quantiles",
    "A double lift chart is not sorted by cost or by one model's prediction. Read the label on the "
    "horizontal axis.",
)
TRUSTS_IMPURITY_IMPORTANCE = Mistake(
    "trusts-impurity-importance",
    "MeanDecreaseGini is measured on the training rows, where a predictor with many levels has "
    "many chances to fit noise. Compare the two graphs.",
)
IMPORTANCE_READ_AS_DIRECTION = Mistake(
    "importance-read-as-direction",
    "Importance says how much the model uses a predictor. It does not say which way the "
    "prediction moves.",
)
COMPARES_IMPORTANCE_SCALES = Mistake(
    "compares-importance-scales",
    "Each measure of importance has its own scale. You can compare their rankings, but not their "
    "values.",
)
MODEL_READ_AS_CAUSE = Mistake(
    "model-read-as-cause",
    "The graph describes the model's predictions. It does not show what would happen if someone "
    "changed the predictor.",
)
OVERLOOKS_THE_PLOTTED_CLASS = Mistake(
    "overlooks-the-plotted-class",
    "By default, partialPlot draws the first class. Check whether that is the class in the "
    "question.",
)
AVERAGE_READ_AS_EVERYONE = Mistake(
    "average-read-as-everyone",
    "Partial dependence is an average over the other predictors. Some groups may follow a very "
    "different curve.",
)
PARTIAL_DEPENDENCE_READ_AS_DATA = Mistake(
    "partial-dependence-read-as-data",
    "The curve is made from the model's predictions, with one predictor changed for every record. "
    "It does not show observed rates.",
)
