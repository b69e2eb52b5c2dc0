"""The mistakes that only this topic names."""

from grader.course.parts import Mistake

REUSES_THE_TEST_SET = Mistake(
    "reuses-the-test-set",
    "Once a test set has been used to choose a model, it no longer gives an unbiased score for "
    "that model.",
)
FOLDS_SEEM_INDEPENDENT = Mistake(
    "folds-seem-independent",
    "The held-out folds do not overlap. What about the records that the models were fitted to?",
)
WANTS_SEPARATE_FOLDS = Mistake(
    "wants-separate-folds",
    "With separate folds, one model could get an easier draw. Sharing the folds is what makes the "
    "scores a pair.",
)
FOLD_READ_AS_TRAINING = Mistake(
    "fold-read-as-training",
    "Each score comes from the one fold that was left out of that fit, so it is not a training "
    "error.",
)
LEARNS_OUTSIDE_THE_FOLDS = Mistake(
    "learns-outside-the-folds",
    "A step that learns from all the records has already seen every held-out fold.",
)
MIXES_TWO_TEST_DESIGNS = Mistake(
    "mixes-two-test-designs",
    "Check that both models were scored on the same held-out records, in the same way.",
)
GIVES_THE_HELD_OUT_FOLD = Mistake(
    "gives-the-held-out-fold",
    "This is the size of the fold that is held out. The model is fitted to the other folds.",
)
FITS_ON_EVERY_FOLD = Mistake(
    "fits-on-every-fold", "This is the whole training set. Each fit leaves one fold out."
)
FOLDS_INCLUDE_THE_TEST_SET = Mistake(
    "folds-include-the-test-set",
    "This makes the folds from all the records. Set the test set aside first.",
)
ONE_FIT_PER_CANDIDATE = Mistake(
    "one-fit-per-candidate",
    "This counts one fit for each candidate. Cross-validation refits each candidate for every "
    "fold.",
)
SKIPS_A_FOLD = Mistake(
    "skips-a-fold",
    "This is one fit short for each candidate. Every fold takes a turn at being held out.",
)
IGNORES_THE_ORDER_OF_TIME = Mistake(
    "ignores-the-order-of-time",
    "This split would mix all the years together. Would the test then resemble the way that the "
    "model will be used?",
)
LEAVES_RARE_EVENTS_TO_CHANCE = Mistake(
    "leaves-rare-events-to-chance",
    "With so few events, what would ensure that each set gets its share of them?",
)
COPIES_CROSS_THE_SPLIT = Mistake(
    "copies-cross-the-split",
    "Copies of one record could then land in both sets, so the model would be tested on rows that "
    "it was trained on.",
)
OVERSAMPLES_THE_TEST_SET = Mistake(
    "oversamples-the-test-set",
    "An oversampled test set no longer resembles the cases that the model will meet in use.",
)
