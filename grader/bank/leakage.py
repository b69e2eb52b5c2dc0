"""Chapter 6: leakage, and preparation that may fairly differ."""

from dataclasses import replace
from statistics import fmean

from grader.auditing import Step
from grader.bank.parts import (
    added,
    lettered,
    lettered_set,
    right,
    rounded,
    series,
    slips,
    stated,
    table,
    wrong,
)
from grader.bank.reports import two_reports
from grader.marking import Number, Question, Written
from grader.slips.derived import Calculation

OTHERWISE_CLEAN = (
    "There was no other preparation, every predictor is known at the time of prediction, and no "
    "test case was dropped or resampled."
)


def unknown_ages() -> Question:
    training, test = (28, 35, 41, 48), (60, 70)
    fill, leaky = fmean(training), fmean(training + test)
    sets = {"Training": training, "Test": test}
    return Question(
        id="unknown-ages",
        topic="leakage",
        title="Filling a gap",
        story="A model needs every driver's age, so a missing age is replaced by a mean age. The "
        "records have already been split.",
        tables=(
            table(
                ["Set", "Known ages", "Drivers with no age"],
                [[name, series(ages), 1] for name, ages in sets.items()],
            ),
        ),
        parts=tuple(
            Number(
                name.lower(),
                f"The age to fill in for the driver in the {name.lower()} set",
                fill,
                decimals=1,
                calculation=Calculation("fill", (training,)),
                slips=slips(
                    ("learns-from-test-data", leaky), ("learns-from-test-data", fmean(test))
                ),
            )
            for name in sets
        ),
        hints=(
            "The mean is learned from data, just as a coefficient is. Which records may teach it?",
            "The test set stands in for future drivers, who arrive after everything is learned.",
        ),
        solution=f"Learn the mean from the training records alone: ({added(training)}) / "
        f"{len(training)} = **{rounded(fill)}**. Use that same value in both sets. The mean of all "
        f"the known ages, {rounded(leaky)}, would let the test records shape the model.",
    )


PRACTICE4 = Question(
    id="practice4",
    topic="leakage",
    title="Practice 4: preparing the records",
    story="An analyst computes imputation values and scaling from all the records. The analyst "
    "then splits the records, fits a model on the training set, and scores it on the test set.",
    parts=(
        lettered(
            "concern",
            "What is the concern?",
            [
                wrong("Scaling changed the units, so the test score has to be converted back."),
                wrong("Imputed values are not real, so no model should be fitted on them."),
                right("The test records shaped the preparation, so the score may be biased."),
                wrong(
                    "There is none, since neither step makes any use of the outcome.",
                    "leak-needs-the-outcome",
                ),
            ],
        ),
        lettered(
            "remedy",
            "What is the remedy?",
            [
                right("Learn both steps on the training set, and apply them to the test set."),
                wrong(
                    "Learn both steps twice, once on the training set and once on the test set.",
                    "refits-on-test-data",
                ),
                wrong(
                    "Keep both steps as they are, and prepare every rival model in the same way.",
                    "shared-leak-seems-fair",
                ),
                wrong("Keep both steps as they are, and split again with a larger test set."),
            ],
        ),
    ),
    hints=(
        "A test set stands in for cases that you have not seen yet. Had anything seen these?",
        "Think of imputation and scaling as part of the model. Where is a model fitted?",
    ),
    solution="`concern`: **c**. The evaluation data shaped the preprocessing, so the evaluation "
    "may be contaminated.\n\n`remedy`: **a**. Learn the imputation values and the scaling on the "
    "training data, inside the modelling procedure, and then apply them unchanged to the held-out "
    "data.",
)

FIRST_NOTICE = Question(
    id="first-notice",
    topic="leakage",
    title="On the day of the claim",
    story="A model is to predict, on the day that a claim is reported, whether it will end in "
    "court. It is fitted on closed claims, and scored on a test set. Take each choice below alone.",
    parts=(
        lettered_set(
            "leaks",
            "Which of these would be leakage?",
            [
                right("Using the total legal fees paid on the claim as a predictor."),
                wrong(
                    "Using the number of the claimant's earlier claims as a predictor.",
                    "sees-a-false-leak",
                ),
                wrong(
                    "Replacing the sum insured by its log, in every record.", "sees-a-false-leak"
                ),
                right("Keeping the 10 predictors that best fit the outcome in all records."),
                wrong(
                    "Merging the regions that are rare in the training records.",
                    "sees-a-false-leak",
                ),
                right("Using the days taken to close the claim as a predictor."),
            ],
        ),
    ),
    hints=(
        "For a predictor, ask whether you would have it on the day that the claim is reported.",
        "For a step, ask whether it learns anything from data and, if so, from which records.",
    ),
    solution="**a, d, f** leak. The fees (a) and the days (f) are known only after the outcome, "
    "and d lets the test outcomes choose the predictors."
    "\n\nEarlier claims (b) are known on the day. A log (c) is a fixed formula, "
    "which learns nothing from other records. The merging (e) learns from training records only.",
)

_SCALED_EARLY = (Step("scaling", "all"),)
WORKERS_COMP = two_reports(
    id="workers-comp",
    topic="leakage",
    title="Back to work",
    story="Two models predict whether an injured worker will be back within 60 days. An analyst "
    "scaled each predictor by its mean and standard deviation over 10,000 records, held out 2,000 "
    "of those, and fitted both models on the rest. On the 2,000, the AUC is 0.80 for Model A and "
    f"0.77 for Model B. {OTHERWISE_CLEAN}",
    a=replace(stated("auc", 0.80), steps=_SCALED_EARLY),
    b=replace(stated("auc", 0.77), steps=_SCALED_EARLY),
    hint="Put the analyst's steps in order. Which records did each one use?",
    explanation="Both models leak in the same way, but a leak need not help both by the same "
    "amount, and neither score is a clean test. The effect of scaling is usually small, and "
    "redoing it properly is the way to find out. Until then you **cannot say**.",
    then=(
        Written(
            "why",
            "The analyst says: “Both models were prepared in the same way, so the comparison is "
            "fair.” Reply in two or three sentences.",
            (
                "Says that the test records shaped the scaling, and that a shared leak may help "
                "the two models unequally.",
                "Gives the remedy: learn the scaling on the training records, and score again.",
            ),
            "The scaling was learned partly from the test records, so neither AUC is a clean test, "
            "and the leak need not help both models equally. Learn the scaling on the 8,000 "
            "training records, apply it to the 2,000, and score both models again.",
        ),
    ),
)

NEW_CHALLENGER = two_reports(
    id="new-challenger",
    topic="leakage",
    title="A new challenger",
    story="A team is comparing two whole procedures for predicting fraud found within a year. "
    "Procedure A fits a tree to the training claims as they are. Procedure B scales the "
    "predictors, using the training claims' means and standard deviations, oversamples the "
    "fraudulent training claims, and fits a neural network. On the same 4,000 held-out claims, the "
    f"AUC is 0.79 for A and 0.84 for B. {OTHERWISE_CLEAN}",
    a=stated("auc", 0.79),
    b=replace(stated("auc", 0.84), steps=(Step("scaling", "training"),)),
    hint="Did either procedure learn anything from the 4,000 claims, or change which were scored?",
    explanation="Each candidate may have steps of its own, if they are disclosed and learned from "
    "training data. Procedure **B** has the higher AUC on these claims. That does not show that a "
    "neural network beats a tree: the gain may come from the other steps.",
)

CREDIT_FILES = two_reports(
    id="credit-files",
    topic="leakage",
    title="Credit scores",
    story="A team is comparing two whole procedures for predicting a missed premium within a year. "
    "Procedure A replaces a missing credit score by the median of the training policies. Procedure "
    "B, says its author, “replaces a missing credit score by the median”. On the same 3,000 "
    f"held-out policies, the AUC is 0.71 for A and 0.75 for B. {OTHERWISE_CLEAN}",
    a=replace(stated("auc", 0.71), steps=(Step("imputation", "training"),)),
    b=replace(stated("auc", 0.75), steps=(Step("imputation"),)),
    hint="For each median, could you list the policies that it was worked out from?",
    explanation="If B's median came from the training policies, the comparison is fair. If it came "
    "from all the policies, B leaks. You **cannot say** which is better until you have asked.",
)

QUESTIONS = (unknown_ages(), PRACTICE4, FIRST_NOTICE, NEW_CHALLENGER, WORKERS_COMP, CREDIT_FILES)
