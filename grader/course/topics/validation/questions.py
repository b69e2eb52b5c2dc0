"""Training error, test error and cross-validation."""

from dataclasses import replace

from grader.course import parts as p
from grader.course.parts import Mistake, r_output
from grader.course.parts.audits import stated
from grader.course.parts.held_out import Oversampled, caret_working, rates_of_the_event
from grader.course.parts.mistakes import SPLITS_BY_ROW, TRUSTS_TRAINING_ERROR
from grader.course.parts.reports import two_reports
from grader.course.parts.validation import CpTable, ErrorCurve, Folds
from grader.course.topics.validation.mistakes import (
    COPIES_CROSS_THE_SPLIT,
    FOLD_READ_AS_TRAINING,
    FOLDS_SEEM_INDEPENDENT,
    IGNORES_THE_ORDER_OF_TIME,
    LEAVES_RARE_EVENTS_TO_CHANCE,
    OVERSAMPLES_THE_TEST_SET,
    REUSES_THE_TEST_SET,
    WANTS_SEPARATE_FOLDS,
)
from grader.marking import Choice, Option, Question, Written
from grader.metrics import Confusion

CURVE = ErrorCurve((3, 6, 12, 24, 48), (940, 860, 815, 770, 690), (955, 890, 868, 905, 1010))
FIVE_MODELS = Question(
    id="five-sizes",
    topic="validation",
    title="Five models, two errors",
    story="A homeowners insurer fits five GLMs for the cost of a water damage claim. Each model "
    "adds predictors to the one before it. All five are fitted to the same training data and "
    "scored on the same validation data. The chosen model will estimate the cost of new claims.",
    tables=(CURVE.table,),
    task="A colleague wants to use the model with 48 predictors.",
    parts=(
        *CURVE.parts(48),
        Written(
            "why",
            "Recommend one of the five models to the claims manager, who has no training in "
            "statistics. Justify your choice in three or four sentences. Refer to the largest "
            "model, and to how the manager's team will use the estimates.",
            (
                "Recommends the model with 12 predictors, and cites its validation RMSE.",
                "Explains in plain words that the largest model fits quirks of the training data "
                "that do not carry over to new claims.",
                "Connects the choice to the business: the model will estimate future claims.",
            ),
            "I recommend the model with 12 predictors. On claims that were not used to build the "
            "models, its RMSE, a measure of error that counts large misses most, was $868, the "
            "lowest of the five. The model with 48 predictors looks better on the claims that it "
            "was built from, but it has memorized their quirks, and its RMSE on other claims "
            "rises to $1,010. Your team will use the model on claims that have not happened yet, "
            "so accuracy on new claims is what counts.",
            points=3,
        ),
    ),
    hints=(
        "Which column was measured on claims that the models had never seen?",
        "Compare your colleague's model with the best one, first in one column and then in the "
        "other.",
    ),
    solution=CURVE.working(48),
)

BEST_OF_FORTY = two_reports(
    id="best-of-forty",
    topic="validation",
    title="The best of forty",
    story="Two analysts predict which policies will lapse within a year. They share one training "
    "set and one test set, use only what is known at renewal, and base all data preparation on "
    "the training set. The first analyst fits 40 boosted trees with different settings, "
    "scores each on the test set, and reports the best as Model A, with an AUC of 0.781. The "
    "second fits one GLM, Model B, and scores it once on the test set, for an AUC of 0.769.",
    a=replace(stated("auc", 0.781), tuned_on="evaluation"),
    b=stated("auc", 0.769),
    hint="How many chances did each analyst have to get lucky on the test set?",
    explanation="Choosing among 40 models turned the test set into a validation set. The winner "
    "owes part of its 0.781 to luck on those policies, so that figure is optimistic, while B's "
    "0.769 is not. Scoring A on the same test set again would only repeat the luck. Both models "
    "need policies that played no part in any choice (**c**).",
    then=(
        p.lettered(
            "remedy",
            "What would give a fair comparison?",
            [
                p.wrong("Score Model A on the same test set a second time.", REUSES_THE_TEST_SET),
                p.wrong(
                    "Compare the two models' AUCs on the training data.", TRUSTS_TRAINING_ERROR
                ),
                p.right("Score both on policies that neither analyst has used."),
                p.wrong("Report the second best of the 40 boosted trees.", REUSES_THE_TEST_SET),
            ],
        ),
    ),
)

FOLDS = Folds((41, 58, 36, 72, 49), (42, 51, 38, 60, 50))
FIVE_FOLDS = Question(
    id="five-folds",
    topic="validation",
    title="Five folds",
    story="A workers' compensation insurer compares two models of the days that an injured worker "
    "will be off work. It uses five-fold cross-validation, with the same five equal folds for "
    "both. The table gives the MSE on each held-out fold.",
    tables=(FOLDS.table,),
    parts=(
        *FOLDS.parts(),
        p.lettered(
            "t_test",
            "A colleague runs an ordinary paired t test on the five differences. What is the "
            "concern?",
            [
                p.wrong("There is none, since no record is in two folds.", FOLDS_SEEM_INDEPENDENT),
                p.right("The fits share most of their data, so the p-value may be too small."),
                p.wrong("Each model should have had its own random folds.", WANTS_SEPARATE_FOLDS),
                p.wrong(
                    "The folds' scores are training errors, so they are all too low.",
                    FOLD_READ_AS_TRAINING,
                ),
            ],
        ),
    ),
    hints=(
        "The folds are equal in size, so the cross-validation MSE is the mean of the five.",
        "Which records were used to fit the model that was scored on fold 1? And on fold 2?",
    ),
    solution=p.paragraphs(
        FOLDS.working(),
        "Any two of the five fits have three of their four training folds in common, so their "
        "scores are not independent. An ordinary t test assumes that they are, and its p-value "
        "tends to be too small (**b**).",
    ),
)

# What rpart gives on the RAND training data. The call is in scripts/r_output.R.
VISITS = CpTable(
    errors=3209,
    cases=10185,
    cp=(0.0230601, 0.0109068, 0.0031162, 0.0025969, 0.0023372, 0.0020775, 0.002),
    splits=(0, 3, 5, 10, 13, 15, 18),
    rel_error=(1, 0.93082, 0.90901, 0.89342, 0.88563, 0.88096, 0.87473),
    xerror=(1, 0.9277, 0.91524, 0.92178, 0.91773, 0.92241, 0.9277),
    xstd=(0.01461, 0.014304, 0.014247, 0.014277, 0.014258, 0.01428, 0.014304),
)
PRUNING = Question(
    id="pruning-table",
    topic="validation",
    title="Where to prune a tree",
    story="A health plan wants to remind members who are unlikely to see a doctor this year to "
    "schedule a checkup. Its nurses must be able to explain who gets a reminder. Your assistant "
    "grows a classification tree on data from the RAND Health Insurance Experiment, and R's "
    "`printcp` ends with these lines.",
    task=VISITS.printed,
    parts=(
        *VISITS.parts(),
        Written(
            "why",
            "Recommend a size for the tree, and justify it to your assistant. Take the nurses' "
            "needs into account.",
            (
                "Recommends the tree with 3 splits or the tree with 5 splits. Either earns the "
                "point.",
                "Supports the choice with xerror, and not with rel error.",
                "Weighs the tree's size against the nurses' need to explain it.",
            ),
            "I recommend the tree with 3 splits and 4 leaves. Its xerror of 0.928 is within one "
            "standard error of the minimum, 0.915 at 5 splits, so we give up little predictive "
            "power. The larger trees keep lowering rel error, but that is training error, and "
            "their xerror does not improve. With only four groups of members, the nurses can "
            "easily explain who gets a reminder.",
            points=3,
        ),
    ),
    hints=(
        "`rel error` is training error and `xerror` is cross-validation error. Both are multiples "
        "of the root node error.",
        "Add `xstd` to the lowest `xerror`. Then go down from the top, and stop at the first row "
        "whose `xerror` is no larger than that.",
    ),
    solution=VISITS.working(),
)

SPLITS = (
    Option("stratified", aliases=("stratify", "stratified split", "stratified sampling")),
    Option("by time", aliases=("time", "by date", "by year", "out of time", "split by time")),
    Option("by person", aliases=("person", "by member", "member", "grouped", "split by person")),
)


def _split(id: str, prompt: str, right: str, slip: Mistake) -> Choice:
    wrong_splits = [(slip, option.id) for option in SPLITS if option.id != right]
    return Choice(id, prompt, SPLITS, (right,), p.slips(*wrong_splits))


THREE_SPLITS = Question(
    id="three-splits",
    topic="validation",
    title="Three data sets to split",
    story="Three teams each need a training set and a test set.\n\n"
    + p.bullets(
        [
            "**Auto.** There are six years of claims, one for each driver. Repair costs have risen "
            "every year, and the model will be used on next year's claims.",
            "**Dental.** The data cover a single year, with about five visits for each member. The "
            "model will be used on new members.",
            "**Life.** There are 2,000 applications from a single month, one for each person. Only "
            "30 of them contain a misstatement, which is the target.",
        ]
    ),
    task="Choose the kind of split that matters most for each team.",
    parts=(
        _split("auto", "Split for the auto team", "by time", IGNORES_THE_ORDER_OF_TIME),
        _split("dental", "Split for the dental team", "by person", SPLITS_BY_ROW),
        _split("life", "Split for the life team", "stratified", LEAVES_RARE_EVENTS_TO_CHANCE),
    ),
    hints=(
        "A test set should differ from the training set in the way that future cases will.",
        "For each team, ask what could go wrong if the rows were simply shuffled.",
    ),
    solution=p.bullets(
        [
            "Auto: **by time**. Train on the earlier years and test on the latest. A random split "
            "would show the model the cost level of the very years that it is tested on.",
            "Dental: **by person**. Otherwise the test set would hold members whom the model has "
            "already seen, and it will be used on members whom it has not.",
            "Life: **stratified** on the target. A random 30% should get 9 of the 30 events, but "
            "could easily get 5 or 13. Stratifying keeps the rate at 1.5% in both sets.",
        ]
    ),
)

STAGED = Oversampled(cases=5000, events=200, copies=6, predicted=0.4)
OVERSAMPLING = Question(
    id="staged-accidents",
    topic="validation",
    title="After oversampling",
    story="An auto insurer's training set has 5,000 claims, of which 200 are staged accidents. "
    "An analyst oversamples them, so that each staged accident appears 6 times in all, and fits a "
    "logistic regression. For one new claim, the model predicts a probability of 0.40.",
    parts=(
        *STAGED.parts(),
        p.lettered(
            "when",
            "Where does oversampling belong?",
            [
                p.wrong(
                    "Before the split, so that both sets are balanced.", COPIES_CROSS_THE_SPLIT
                ),
                p.wrong("After the split, in each of the two sets.", OVERSAMPLES_THE_TEST_SET),
                p.wrong("After the split, in the test set only.", OVERSAMPLES_THE_TEST_SET),
                p.right("After the split, in the training set only."),
            ],
        ),
    ),
    hints=(
        "Count the event rows and the other rows after the copying. The total has grown too.",
        "Turn 0.40 into odds, divide the odds by 6, and turn the result back into a probability.",
    ),
    solution=p.paragraphs(
        STAGED.working(),
        "So a cutoff of 0.40 on this model acts like a cutoff of 0.10 on real probabilities. "
        "Oversample the training set only (**d**). The test set must keep the real event rate, "
        "and must not contain copies of training rows.",
    ),
)

LAPSES = Confusion(tp=30, fn=10, fp=20, tn=140)
CARET_OUTPUT = """
Confusion Matrix and Statistics

          Reference
Prediction   0   1
         0 140  10
         1  20  30

               Accuracy : 0.85
                 95% CI : (0.7928, 0.8965)
    No Information Rate : 0.8
    P-Value [Acc > NIR] : 0.04302

                  Kappa : 0.5714

 Mcnemar's Test P-Value : 0.10035

            Sensitivity : 0.8750
            Specificity : 0.7500
         Pos Pred Value : 0.9333
         Neg Pred Value : 0.6000
             Prevalence : 0.8000
         Detection Rate : 0.7000
   Detection Prevalence : 0.7500
      Balanced Accuracy : 0.8125

       'Positive' Class : 0
"""
CARET = Question(
    id="caret-printout",
    topic="validation",
    title="Test results from R",
    story="A lapse is coded 1 and a renewal is coded 0. Your assistant scores a lapse model on the "
    "test set with caret's `confusionMatrix`, and reports that it finds 87.5% of the lapses. Check "
    "that claim.",
    task=r_output.fenced(CARET_OUTPUT),
    parts=rates_of_the_event(LAPSES),
    hints=(
        "Read the last line of the output first.",
        "The column headed 1 holds the actual lapses. The row labeled 1 holds the predicted ones.",
    ),
    solution=p.paragraphs(
        caret_working(LAPSES, positive=0),
        "Your assistant's 87.5% is the proportion of renewals that were classified correctly.",
    ),
)

QUESTIONS = tuple(
    map(
        p.pruned,
        (FIVE_MODELS, BEST_OF_FORTY, FIVE_FOLDS, PRUNING, THREE_SPLITS, OVERSAMPLING, CARET),
    )
)
