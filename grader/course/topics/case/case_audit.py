"""The case study's first tasks: the data, the colleague's table, and the like-for-like results."""

from dataclasses import replace

from grader.course import parts as p
from grader.course.parts.audits import SEES_A_FALSE_MISMATCH, mismatches, stated
from grader.course.parts.mistakes import LATE_PREDICTOR, NOT_SHOWN_READ_AS_EQUAL, SPLITS_BY_ROW
from grader.course.parts.noise import NOISE_READ_AS_REAL, REAL_READ_AS_NOISE
from grader.data.figures import COLLEAGUE, LIKE_FOR_LIKE
from grader.marking import Option, Question, Selection, Written

# Each letter's column, what it holds, and whether it is known before the year starts.
COLUMNS = {
    "a": ("mdvis", "Number of doctor visits during the year", False),
    "b": ("disea", "Chronic diseases at enrollment", True),
    "c": ("coins", "The coinsurance rate of the member's plan", True),
    "d": ("outpdol", "Outpatient cost during the year", False),
    "e": ("binexp", "Whether the member had any cost during the year", False),
    "f": ("ghindx", "A health index at enrollment, missing in 26% of rows", True),
}
DATA = Question(
    id="task-data",
    topic="case",
    title="Task 1. Check the data",
    story="The models will be run on the first day of each year to predict that year's admissions "
    "and cost. Your assistant has listed six possible predictors and asks how to split the rows "
    "into training, validation and test sets.",
    parts=(
        Selection(
            "predictors",
            "Which of these variables can be used as predictors?",
            tuple(
                Option(letter, f"{meaning} (`{column}`)", (column,))
                for letter, (column, meaning, _) in COLUMNS.items()
            ),
            tuple((letter,) for letter, (*_, known) in COLUMNS.items() if known),
            slips=tuple(
                p.slip(LATE_PREDICTOR, letter)
                for letter, (*_, known) in COLUMNS.items()
                if not known
            ),
        ),
        p.lettered(
            "split",
            "The models must work for people they have never seen. How should the rows be split?",
            [
                p.wrong(
                    "Randomly by row, so that each set has the same mix of years.",
                    SPLITS_BY_ROW,
                ),
                p.wrong("By cost, so that the costliest rows are all used for training."),
                p.wrong("By `ghindx`, so that the test set has only complete rows."),
                p.right("By person, so that all of a person's years are in the same set."),
            ],
        ),
    ),
    hints=(
        "For each variable, ask when its value becomes known. Missing values can be imputed.",
        "A person's health at enrollment is the same in all of that person's rows, so a random "
        "forest can use it to recognize the person.",
    ),
    solution="Variables **b, c and f** are known before the year starts. The missing values of "
    "`ghindx` can be imputed from the training set. The other three variables are part of the "
    "year's outcome, so using them would be target leakage. Split the data by person (**d**). "
    "Otherwise, the models would be tested on people they had already seen in other years.",
)

AUC, RMSE = stated("auc", LIKE_FOR_LIKE["auc"][0]), stated("rmse", LIKE_FOR_LIKE["rmse"][0])
# Each row of the colleague's table: the GLM's evidence, the forest's, and the colleague's words.
ROWS = (
    (
        AUC,
        replace(AUC, value=COLLEAGUE["forest_training_auc"], cases="training", split="training"),
        "AUC, admission",
        "The forest's AUC is from the people it was trained on.",
    ),
    (
        replace(RMSE, target="total cost"),
        replace(RMSE, value=COLLEAGUE["forest_outpatient_rmse"], target="outpatient cost"),
        "RMSE, dollars",
        "The GLM predicts total cost, and the forest predicts outpatient cost.",
    ),
    (
        stated("gain", COLLEAGUE["glm_gain"]),
        stated("gain", COLLEAGUE["forest_gain"]),
        "Gain at 10%, total cost",
        "The GLM uses a log link, and the forest averages 200 trees.",
    ),
    (
        replace(stated("sensitivity", COLLEAGUE["glm_sensitivity"]), threshold=0.2),
        replace(stated("sensitivity", COLLEAGUE["forest_sensitivity"]), threshold=0.1),
        "Sensitivity, admission",
        "I picked the cutoffs by eye: 0.20 for the GLM and 0.10 for the forest.",
    ),
    (
        AUC,
        replace(AUC, value=COLLEAGUE["leaky_auc"], late_predictors=("the year's doctor visits",)),
        "AUC, admission",
        "This forest also uses the number of doctor visits during the year.",
    ),
)
FINDINGS = (
    "`sample`. The forest is evaluated on its own training data, which overstates its performance.",
    "`target`. Outpatient cost excludes hospital bills, so it is much easier to predict.",
    "**none**. The algorithms are allowed to differ. This row is a fair comparison, but the forest "
    f"is ahead by only {p.rounded(COLLEAGUE['forest_gain'] - COLLEAGUE['glm_gain'])}.",
    "`decision_rule`. Lowering the cutoff raises the sensitivity of any model.",
    "`preprocessing`. The year's doctor visits aren't known when the year starts, so this is "
    "target leakage.",
)
AUDIT = Question(
    id="task-colleague",
    topic="case",
    title="Task 2. Audit your colleague's table",
    story='A colleague writes, "The forest beats the GLM in all five rows, so we should adopt it." '
    "Unless a note says otherwise, the two results in a row use the same test set and target "
    "variable, admission is the positive class, and there is no data leakage.",
    tables=(
        p.table(
            ["Row", "Measure", "GLM", "Forest", "Note"],
            [
                [row, measure, p.rounded(glm.value), p.rounded(forest.value), note]
                for row, (glm, forest, measure, note) in enumerate(ROWS, 1)
            ],
        ),
    ),
    task="For each row, identify what prevents a direct comparison, or answer `none`. Count target "
    "leakage through a predictor as `preprocessing`.",
    parts=(
        *(
            mismatches(
                glm,
                forest,
                f"Row {row}",
                f"row_{row}",
                # Scoring on the training rows can fairly be called leakage as well.
                tolerate=("preprocessing",) if forest.split == "training" else (),
            )
            for row, (glm, forest, _, _) in enumerate(ROWS, 1)
        ),
        Written(
            "reply",
            "Write a reply to your colleague. Explain what the table does and doesn't show, and "
            "recommend a next step.",
            (
                "Explains why at least two of rows 1, 2, 4 and 5 cannot be used to rank the "
                "models.",
                "Notes that row 3 is a fair comparison, and that its difference is tiny.",
                "Does not conclude that the GLM is better or that the models are equal.",
                "Asks for the same test set, target variable and cutoff rule, using only "
                "predictors known in advance.",
            ),
            "Four of the five rows can't be used to rank the models, because each gives the forest "
            "an advantage. Row 1 evaluates it on its own training data, which rewards overfitting. "
            "Row 2 gives it an easier target variable. Row 4 gives it a lower cutoff, which raises "
            "any model's sensitivity. Row 5 gives it a predictor that we won't have in January, "
            "which is target leakage. Row 3 is a fair comparison, but the difference is only "
            "0.0003. None of this shows that the GLM is better, either. I suggest that we evaluate "
            "both models on the same test set and target variables, with one rule for choosing the "
            "cutoff, using only predictors that are known when the year starts.",
            points=4,
        ),
    ),
    hints=(
        "Ignore the numbers at first, and read the notes. Each note describes one difference.",
        "The algorithms are allowed to differ, since they are what is being compared.",
    ),
    solution=p.bullets(f"Row {row}: {finding}" for row, finding in enumerate(FINDINGS, 1)),
)

NAMES = {"auc": "AUC, admission", "rmse": "RMSE, total cost", "mae": "MAE, total cost"}
CLEAR = [metric for metric, (_, _, low, high) in LIKE_FOR_LIKE.items() if low * high > 0]
RESULTS = Question(
    id="task-results",
    topic="case",
    title="Task 3. Interpret the like-for-like results",
    story="You evaluate both models again on the same test set and target variables, with no data "
    "leakage. The confidence intervals are paired and grouped by person. RMSE and MAE are in "
    "dollars.",
    tables=(
        p.table(
            ["Measure", "GLM", "Forest", "95% confidence interval for GLM − forest"],
            [
                [
                    NAMES[metric],
                    p.rounded(glm),
                    p.rounded(forest),
                    f"{p.rounded(low)} to {p.rounded(high)}",
                ]
                for metric, (glm, forest, low, high) in LIKE_FOR_LIKE.items()
            ],
        ),
    ),
    parts=(
        Selection(
            "clear",
            "For which measures is the difference statistically significant?",
            tuple(Option(metric.upper()) for metric in NAMES),
            tuple((metric.upper(),) for metric in CLEAR),
            slips=tuple(
                p.slip(
                    REAL_READ_AS_NOISE if metric in CLEAR else NOISE_READ_AS_REAL,
                    metric.upper(),
                )
                for metric in NAMES
            ),
        ),
        p.lettered(
            "admission",
            "What can you conclude about how well the models rank members by risk of admission?",
            [
                p.wrong("The GLM has been shown to be the better model.", NOISE_READ_AS_REAL),
                p.right("Any difference in AUC is probably less than 0.02."),
                p.wrong("The two models have the same true AUC.", NOT_SHOWN_READ_AS_EQUAL),
                p.wrong("The two AUCs answer different questions.", SEES_A_FALSE_MISMATCH),
            ],
        ),
    ),
    hints=(
        "Look for confidence intervals that do not contain 0.",
        "A confidence interval that contains 0 still tells you how large the difference could "
        "plausibly be.",
    ),
    solution="Only the confidence interval for **MAE** excludes 0. The GLM's MAE is lower by "
    f"{p.dollars(LIKE_FOR_LIKE['mae'][1] - LIKE_FOR_LIKE['mae'][0])}, or about 2%. That is not a "
    "good reason to choose the GLM, though. MAE rewards predicting the median, and Finance needs "
    "the mean. On this test set, predicting $0 for everyone has a lower MAE than either "
    f"model.\n\nThe confidence interval for AUC runs from {p.rounded(LIKE_FOR_LIKE['auc'][2])} to "
    f"{p.rounded(LIKE_FOR_LIKE['auc'][3])}. Either model could be better, but probably not by as "
    "much as 0.02 (**b**). The forest's large advantages have disappeared.",
)

AUDITING = (DATA, AUDIT, RESULTS)
