"""The mistakes that students make in reading a tuning curve."""

from grader.course.parts import Mistake

COUNTS_THE_POINTS = Mistake(
    "counts-the-points",
    "This is the point's position in the graph. Read the tree's size from the top axis.",
)
PICKS_THE_LARGEST_TREE = Mistake(
    "picks-the-largest-tree",
    "This is the largest tree. It has the lowest training error, but the graph shows "
    "cross-validation error.",
)
GIVES_LEAVES_FOR_SPLITS = Mistake(
    "gives-leaves-for-splits",
    "This is the size of the tree, which counts its leaves. How many splits make that many leaves?",
)
IGNORES_THE_DOTTED_LINE = Mistake(
    "ignores-the-dotted-line",
    "This is the tree at the lowest point. The rule takes the smallest tree whose point is below "
    "the dotted line.",
)
PRUNES_ONE_ROW_TOO_FAR = Mistake(
    "prunes-one-row-too-far",
    "This tree's CP is above the penalty, so its next split gains more than it costs. Go further.",
)
CHARGES_FOR_SPLITS = Mistake(
    "charges-for-splits", "This charges the penalty for each split. Charge it for each leaf."
)
CHARGES_NO_PENALTY = Mistake(
    "charges-no-penalty", "This is the training error alone. Add the penalty for each leaf."
)
READS_CP_FROM_THE_TABLE = Mistake(
    "reads-cp-from-the-table",
    "This is the value that printcp shows. The graph combines it with the CP in the row above.",
)
AVERAGES_THE_CPS = Mistake(
    "averages-the-cps",
    "This is the ordinary mean of the two CPs. The graph uses their geometric mean.",
)
SWAPS_THE_TWO_LAMBDAS = Mistake(
    "swaps-the-two-lambdas",
    "This reads the other dotted line. The line at the lowest point is lambda.min, and the line "
    "at the simpler model is lambda.1se.",
)
ASSUMES_LAMBDA_MIN = Mistake(
    "assumes-lambda-min",
    "This is the model with the lowest error, which predict uses only when it is told to.",
)
OVERLOOKS_THE_NEGATIVE_AXIS = Mistake(
    "overlooks-the-negative-axis",
    "The size is correct, but the sign is not. Check the label of the horizontal axis.",
)
READS_THE_TRAINING_CURVE = Mistake(
    "reads-the-training-curve",
    "This comes from the curve that never stops falling. Which error behaves that way?",
)
REVERSES_THE_LEARNING_RATE = Mistake(
    "reverses-the-learning-rate",
    "The learning rate scales each tree's correction. Do smaller steps cover the same ground in "
    "more steps, or in fewer?",
)
IGNORES_THE_LEARNING_RATE = Mistake(
    "ignores-the-learning-rate",
    "The learning rate and the number of trees must be tuned together, because the rate sets how "
    "much each tree adds.",
)
PICKS_THE_HIGHEST_ERROR = Mistake(
    "picks-the-highest-error", "This curve reaches the highest RMSE. For an error, lower is better."
)
READS_ONE_END = Mistake(
    "reads-one-end",
    "This curve is lowest at one end of the graph. Look for the lowest point anywhere in it.",
)
MISREADS_THE_SLOPE = Mistake(
    "misreads-the-slope",
    "Follow the curve from left to right. Is its error still falling, level, or rising?",
)
EXPECTS_A_FOREST_TO_OVERFIT = Mistake(
    "expects-a-forest-to-overfit",
    "That is how boosting behaves. A forest averages trees that are grown separately, so more of "
    "them only make the average steadier.",
)
SCORES_THE_FOREST_ON_ITS_OWN_ROWS = Mistake(
    "scores-the-forest-on-its-own-rows",
    "This uses predictions from trees that were grown on those same rows. Which figure uses only "
    "the trees that never saw a row?",
)
SWAPS_THE_MTRY_DEFAULTS = Mistake(
    "swaps-the-mtry-defaults",
    "This is the default for the other kind of target. Is this regression or classification?",
)
TRIES_EVERY_PREDICTOR = Mistake(
    "tries-every-predictor",
    "Trying every predictor at each split is bagging. A random forest tries only some, so that "
    "its trees differ more.",
)
SWAPS_POOLING_AND_AVERAGING = Mistake(
    "swaps-pooling-and-averaging",
    "This is the other method's figure. One averages the folds' RMSEs, and the other averages "
    "the squared errors and takes the square root last.",
)
