"""Mistakes in reading diagnostic graphs, and in choosing a distribution and a link."""

from grader.course.parts import Mistake

READS_NOISE_AS_A_PATTERN = Mistake(
    "reads-noise-as-a-pattern",
    "Even a correct model's residuals are ragged. Look at the whole cloud, and not at a few "
    "points.",
)
OVERLOOKS_THE_CURVE = Mistake(
    "overlooks-the-curve",
    "Follow the red line from left to right. If the predictions are right on average, it stays "
    "near 0 the whole way.",
)
OVERLOOKS_THE_FUNNEL = Mistake(
    "overlooks-the-funnel",
    "Compare the height of the cloud on the left with its height on the right.",
)
CONFUSES_CENTER_AND_SPREAD = Mistake(
    "confuses-center-and-spread",
    "The center of the residuals tells you about the terms and the link. Their spread tells you "
    "about the distribution. Match each fix to what you see.",
)
FUNNEL_READ_BACKWARD = Mistake(
    "funnel-read-backward",
    "A Pearson residual is divided by the spread that the model expects. Where the cloud is tall, "
    "the model expects too little spread.",
)
TAIL_READ_BACKWARD = Mistake(
    "tail-read-backward",
    "Check each end separately. A tail is long where the points are farther from 0 than the line "
    "is: above it on the right, or below it on the left.",
)
READS_ONE_TAIL = Mistake(
    "reads-one-tail", "This fits only one end of the plot. Check the other end too."
)
OVERLOOKS_THE_TAILS = Mistake(
    "overlooks-the-tails",
    "The middle of a Q-Q plot nearly always follows the line. Look at the two ends.",
)
EXPECTS_NORMAL_RESIDUALS = Mistake(
    "expects-normal-residuals",
    "When the target takes only a few values, each value makes its own band of residuals, even if "
    "the model is correct.",
)
OVERLOOKS_THE_SCALE = Mistake(
    "overlooks-the-scale",
    "Read the vertical axis. If a count or a yes-or-no target varies as the model assumes, its "
    "Pearson residuals have a standard deviation of about 1, so most lie between −2 and 2.",
)
STAYS_ON_THE_LINK_SCALE = Mistake(
    "stays-on-the-link-scale",
    "For a GLM, the horizontal axis shows the linear predictor. Undo the link to get a prediction.",
)
UNDOES_THE_WRONG_LINK = Mistake(
    "undoes-the-wrong-link",
    "Check the model's link. Exponentiating undoes a log link, but a logit link needs one more "
    "step, from odds to a probability.",
)
DISTRIBUTION_MISFITS_THE_TARGET = Mistake(
    "distribution-misfits-the-target",
    "Start from the values that the target can take: yes or no, whole numbers, positive amounts, "
    "or amounts of either sign.",
)
LINK_MISFITS_THE_NEED = Mistake(
    "link-misfits-the-need",
    "The link decides how effects combine: by adding to the prediction, by multiplying it, or by "
    "multiplying the odds. Check which of these the client needs.",
)
HALF_NORMAL_READ_AS_SIGNED = Mistake(
    "half-normal-read-as-signed",
    "The bars in the vertical axis label mean absolute value, so this graph does not show whether "
    "a residual is positive or negative.",
)
