"""The mistakes that students make in choosing among models."""

from grader.course.parts import Mistake

REVERSES_THE_STEP = Mistake(
    "reverses-the-step",
    "Check the sign in front of the variable. A minus row is the model without it, and a plus row "
    "is the model with it.",
)
TAKES_THE_WORST_STEP = Mistake(
    "takes-the-worst-step", "This move has the highest value in the table. Lower is better."
)
MISPLACES_THE_PRESENT_MODEL = Mistake(
    "misplaces-the-present-model",
    "The row <none> is the current model. Does any move have a lower value than that row?",
)
MISREADS_THE_STEP_PENALTY = Mistake(
    "misreads-the-step-penalty",
    "The column is headed AIC whichever penalty is used. Check the value of k in the call.",
)
KEEPS_THE_PRINTED_CRITERION = Mistake(
    "keeps-the-printed-criterion",
    "This is the value that R printed. Start from the deviance, and add the other penalty.",
)
COUNTS_VARIABLES_AS_PARAMETERS = Mistake(
    "counts-variables-as-parameters",
    "This counts one parameter for each variable. The Df column shows how many each one has.",
)
FORGETS_THE_INTERCEPT = Mistake(
    "forgets-the-intercept", "This is one parameter short. The intercept counts too."
)
ASSUMES_THE_SEARCH_FINDS_THE_BEST = Mistake(
    "assumes-the-search-finds-the-best",
    "This model has the lowest AIC of all, but the search changes one predictor at a time. Can it "
    "get there?",
)
STOPS_AFTER_ONE_STEP = Mistake(
    "stops-after-one-step",
    "This is the model after one step. The search goes on until no step lowers the AIC.",
)
SEARCHES_THE_OTHER_WAY = Mistake(
    "searches-the-other-way",
    "This is where the other search ends. Forward selection starts with no predictors, and "
    "backward selection starts with all of them.",
)
TESTS_MODELS_THAT_ARE_NOT_NESTED = Mistake(
    "tests-models-that-are-not-nested",
    "R prints a p-value without checking that the test applies. Compare the two formulas.",
)
OVERLOOKS_THE_NESTING = Mistake(
    "overlooks-the-nesting",
    "Compare the two formulas again. The order of the predictors does not matter.",
)
REVERSES_THE_TEST = Mistake(
    "reverses-the-test",
    "The null hypothesis is that the extra coefficients are all zero. Does this p-value reject it?",
)
COMPARES_DEVIANCE_ALONE = Mistake(
    "compares-deviance-alone",
    "This is the change in deviance alone. AIC also charges for each extra parameter.",
)
SUBTRACTS_THE_AICS_BACKWARD = Mistake(
    "subtracts-the-aics-backward",
    "The size is correct, but the sign is not. A fall in deviance lowers the AIC.",
)
LEAVES_R_SQUARED_UNADJUSTED = Mistake(
    "leaves-r-squared-unadjusted", "This is R² itself. Adjust it for the number of predictors."
)
ADJUSTS_THE_EXPLAINED_SHARE = Mistake(
    "adjusts-the-explained-share",
    "This scales R² itself. The adjustment scales up the unexplained share, 1 − R².",
)
CONFUSES_THE_F_THRESHOLDS = Mistake(
    "confuses-the-f-thresholds",
    "Adjusted R² and AIC set different bars for a new predictor. Compare F with each of them.",
)
SWAPS_LASSO_AND_RIDGE = Mistake(
    "swaps-lasso-and-ridge",
    "Ridge regression (alpha = 0) shrinks coefficients but keeps them all. Any share of the lasso "
    "penalty can set some to zero, which R prints as a dot.",
)
COUNTS_EACH_DUMMY = Mistake(
    "counts-each-dummy",
    "This counts coefficients. Several dummy variables can come from one variable in the data.",
)
DROPS_THE_WHOLE_FACTOR = Mistake(
    "drops-the-whole-factor",
    "The lasso treats a factor's dummy variables one by one. A factor is still needed if any of "
    "them is left.",
)
FORGETS_THE_BASE_LEVEL = Mistake(
    "forgets-the-base-level",
    "This leaves out the base level, which has no row. Where do the levels with a dot belong?",
)
KEEPS_EVERY_LEVEL = Mistake(
    "keeps-every-level",
    "This counts every level. A level whose coefficient is zero is merged with the base level.",
)
COMPARES_LAMBDAS = Mistake(
    "compares-lambdas",
    "This model has the smallest lambda. Each alpha has a different penalty, so their lambdas "
    "cannot be compared.",
)
OVERLOOKS_THE_FOLDID = Mistake(
    "overlooks-the-foldid",
    "Check whether the three models were scored on the same folds. Small differences can come "
    "from the folds alone.",
)
WANTS_EQUAL_LAMBDAS = Mistake(
    "wants-equal-lambdas",
    "The models may differ in alpha and lambda. What must match is how they were scored.",
)
LEAVES_THE_BIAS_UNSQUARED = Mistake(
    "leaves-the-bias-unsquared", "This uses the bias itself. Square it first."
)
MIXES_BIAS_WITH_VARIANCE = Mistake(
    "mixes-bias-with-variance",
    "This measures each prediction from the true mean, which gives bias squared and variance "
    "together. Start with the average prediction.",
)
USES_THE_SAMPLE_VARIANCE = Mistake(
    "uses-the-sample-variance",
    "This divides by one less than the number of predictions. Here they are the only possible "
    "values, so divide by their number.",
)
FORGETS_THE_IRREDUCIBLE_ERROR = Mistake(
    "forgets-the-irreducible-error",
    "This is only the model's share of the error. Even a perfect model misses, because outcomes "
    "vary around their mean.",
)
TREATS_THE_WRONG_ERROR = Mistake(
    "treats-the-wrong-error",
    "More flexibility lowers bias and raises variance. Which of the two is larger here?",
)
DIVIDES_THE_RATES = Mistake(
    "divides-the-rates", "This works with probabilities. Resampling multiplies the odds."
)
TRUSTS_THE_RESAMPLED_PROBABILITY = Mistake(
    "trusts-the-resampled-probability",
    "This is the model's own prediction, which reflects the event rate after resampling.",
)
RAISES_THE_ODDS_AGAIN = Mistake(
    "raises-the-odds-again",
    "This multiplies the odds a second time. Resampling has already made them too high.",
)
GIVES_THE_CORRECTED_ODDS = Mistake(
    "gives-the-corrected-odds", "These are the corrected odds. Convert them to a probability."
)
CHOOSES_BY_TRAINING_SCORE = Mistake(
    "chooses-by-training-score",
    "This goes by the training data, which flatter the most flexible models.",
)
OVERLOOKS_THE_CLIENTS_NEED = Mistake(
    "overlooks-the-clients-need",
    "This model cannot do what the client requires. Rule out such models before you compare "
    "scores.",
)
GIVES_UP_ACCURACY_FOR_NOTHING = Mistake(
    "gives-up-accuracy-for-nothing",
    "This model meets the requirement, but so does one that predicts better on new cases.",
)
