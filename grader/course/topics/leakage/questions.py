"""Chapter 6: leakage, and preparation that may fairly differ."""

from dataclasses import replace
from statistics import fmean

from grader.auditing import Step
from grader.course.parts import (
    added,
    lettered,
    lettered_set,
    right,
    rounded,
    series,
    slips,
    table,
    wrong,
)
from grader.course.parts.audits import stated
from grader.course.parts.reports import two_reports
from grader.course.slips import calculation
from grader.course.topics.leakage.mistakes import (
    LEAK_NEEDS_THE_OUTCOME,
    LEARNS_FROM_TEST_DATA,
    REFITS_ON_TEST_DATA,
    SEES_A_FALSE_LEAK,
    SHARED_LEAK_SEEMS_FAIR,
)
from grader.marking import Number, Question, Written


def unknown_ages() -> Question:
    training, test = (28, 35, 41, 48), (60, 70)
    fill, leaky = fmean(training), fmean(training + test)
    sets = {"Training": training, "Test": test}
    return Question(
        id="unknown-ages",
        topic="leakage",
        title="Filling in a missing age",
        story="A model needs every driver's age, so each missing age is replaced with a mean age. "
        "The data has already been split into training and test sets.",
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
                calculation=calculation("fill", training),
                slips=slips((LEARNS_FROM_TEST_DATA, leaky), (LEARNS_FROM_TEST_DATA, fmean(test))),
            )
            for name in sets
        ),
        hints=(
            "The mean is estimated from data, just like a coefficient. Which records should it "
            "come from?",
            "The test set stands in for future drivers, who arrive after the model has been built.",
        ),
        solution=f"Calculate the mean from the training set only: ({added(training)}) / "
        f"{len(training)} = **{rounded(fill)}**. Use that same value in both sets. Using the mean "
        f"of all the known ages, {rounded(leaky)}, would let the test set influence the model.",
    )


PRACTICE4 = Question(
    id="practice4",
    topic="leakage",
    title="Practice 4: preparing the records",
    story="An analyst calculates imputation values and scaling factors from all the records. The "
    "analyst then splits the data, fits a model to the training set, and evaluates it on the test "
    "set.",
    parts=(
        lettered(
            "concern",
            "What is the concern?",
            [
                wrong("Scaling changed the units, so the test result has to be converted back."),
                wrong("Imputed values aren't real data, so no model should ever be fit to them."),
                right("The test set influenced the preprocessing, so the result may be biased."),
                wrong(
                    "There is no concern, because neither step uses the target variable.",
                    LEAK_NEEDS_THE_OUTCOME,
                ),
            ],
        ),
        lettered(
            "remedy",
            "What should the analyst do instead?",
            [
                right("Base both steps on the training set, and apply them to the test set."),
                wrong(
                    "Do both steps twice, once based on the training set and once on the test set.",
                    REFITS_ON_TEST_DATA,
                ),
                wrong(
                    "Keep both steps as they are, and prepare every competing model the same way.",
                    SHARED_LEAK_SEEMS_FAIR,
                ),
                wrong("Keep both steps as they are, and use a larger test set."),
            ],
        ),
    ),
    hints=(
        "A test set stands in for data that you haven't seen yet. Did any step see these records?",
        "Think of imputation and scaling as part of the model. Which data is a model fit to?",
    ),
    solution="The concern is **c**. The test set influenced the preprocessing, so it is no longer "
    "an independent check of the model.\n\nThe fix is **a**. Calculate the imputation values and "
    "scaling factors from the training set, as part of fitting the model. Then apply them "
    "unchanged to the test set.",
)

FIRST_NOTICE = Question(
    id="first-notice",
    topic="leakage",
    title="On the day of the claim",
    story="A model will be used on the day a claim is reported to predict whether it will end up "
    "in court. It is fit to closed claims and evaluated on a test set. Consider each choice below "
    "separately.",
    parts=(
        lettered_set(
            "leaks",
            "Which of these would cause leakage?",
            [
                right("Using the total legal fees paid on the claim as a predictor."),
                wrong(
                    "Using the claimant's number of prior claims as a predictor.",
                    SEES_A_FALSE_LEAK,
                ),
                wrong(
                    "Replacing the coverage amount with its log in every record.",
                    SEES_A_FALSE_LEAK,
                ),
                right("Keeping the 10 predictors that best fit the target across all records."),
                wrong(
                    "Combining the regions that are rare in the training set.",
                    SEES_A_FALSE_LEAK,
                ),
                right("Using the number of days to close the claim as a predictor."),
            ],
        ),
    ),
    hints=(
        "For a predictor, ask whether you would know it on the day the claim is reported.",
        "For a preprocessing step, ask whether it estimates anything from data, and if so, from "
        "which records.",
    ),
    solution="The answer is **a, d, f**. The legal fees (a) and the days to close (f) are known "
    "only after the outcome, which is target leakage. Option d lets the test set help select the "
    "predictors.\n\nPrior claims (b) are known on the day of the report. A log (c) is a fixed "
    "formula that uses no other records. Combining regions (e) uses only the training set.",
)

_SCALED_EARLY = (Step("scaling", "all"),)
WORKERS_COMP = two_reports(
    id="workers-comp",
    topic="leakage",
    title="Back to work",
    story="Two models use only the first report of an injury to predict whether a worker will be "
    "back on the job within 60 days. An analyst standardized each predictor using its mean and "
    "standard deviation across 10,000 records, held out 2,000 of those records, and fit both "
    "models to the rest. No other preprocessing was needed. On the 2,000, the AUC is 0.80 for "
    "Model A and 0.77 for Model B.",
    a=replace(stated("auc", 0.80), steps=_SCALED_EARLY),
    b=replace(stated("auc", 0.77), steps=_SCALED_EARLY),
    hint="Put the analyst's steps in order. Which records did each one use?",
    explanation="Both models have the same leakage, but it may not help them equally, and neither "
    "AUC comes from a clean test. Leakage from standardizing is usually small, but the only way "
    "to be sure is to redo it correctly. Until then, you **cannot say** which model is better.",
    then=(
        Written(
            "why",
            "The analyst says, “Both models were prepared the same way, so the comparison is "
            "fair.” Critique this statement in two or three sentences. Say how to correct any "
            "problem.",
            (
                "Explains that the test set influenced the standardization, and that shared "
                "leakage may help the two models unequally.",
                "Gives the fix: standardize using only the training set, and evaluate the models "
                "again.",
            ),
            "The means and standard deviations were calculated partly from the test set, so "
            "neither AUC comes from a clean test, and this leakage may not help both models "
            "equally. The analyst should calculate them from the 8,000 training records only, "
            "apply them to the 2,000 test records, and then refit and evaluate both models.",
        ),
    ),
)

NEW_CHALLENGER = two_reports(
    id="new-challenger",
    topic="leakage",
    title="A new challenger",
    story="A team is comparing two complete modeling procedures that predict, when a claim is "
    "filed, whether fraud will be found within a year. Both use only the claim form. Procedure A "
    "fits a decision tree to the training set as it is. Procedure B standardizes the predictors "
    "using the training set's means and standard deviations, oversamples the fraudulent claims in "
    "the training set, and fits a neural network. On the same 4,000 held-out claims, the AUC is "
    "0.79 for A and 0.84 for B.",
    a=stated("auc", 0.79),
    b=replace(stated("auc", 0.84), steps=(Step("scaling", "training"),)),
    hint="Did either procedure use the 4,000 test claims to build its model, or change which "
    "claims were tested?",
    explanation="Each procedure may have its own preprocessing steps, as long as they are "
    "disclosed and use only the training set. Procedure **B** has the higher AUC on these claims. "
    "That doesn't show that a neural network beats a tree, because the improvement may come from "
    "the other steps.",
)

CREDIT_FILES = two_reports(
    id="credit-files",
    topic="leakage",
    title="Credit scores",
    story="A team is comparing two complete modeling procedures that use application data to "
    "predict a missed premium payment within a year. Each has just one preprocessing step. "
    "Procedure A replaces a missing credit score with the median of the training set. According "
    "to its author, Procedure B “replaces a missing credit score with the median.” On the same "
    "3,000 held-out policies, the AUC is 0.71 for A and 0.75 for B.",
    a=replace(stated("auc", 0.71), steps=(Step("imputation", "training"),)),
    b=replace(stated("auc", 0.75), steps=(Step("imputation"),)),
    hint="For each median, do you know which policies it was calculated from?",
    explanation="If B's median came from the training set, the comparison is fair. If it came "
    "from all the policies, B has leakage. You **cannot say** which is better until you ask.",
)

QUESTIONS = (unknown_ages(), PRACTICE4, FIRST_NOTICE, NEW_CHALLENGER, WORKERS_COMP, CREDIT_FILES)
