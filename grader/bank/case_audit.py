"""The case study's first tasks: the data, the colleague's table, and the like-for-like results."""

from dataclasses import replace

from grader.bank import parts as p
from grader.data.figures import COLLEAGUE, LIKE_FOR_LIKE
from grader.marking import Option, Question, Selection, Written

# Each letter's column, what it holds, and whether it is known before the year starts.
COLUMNS = {
    "a": ("mdvis", "Visits to a doctor in the year", False),
    "b": ("disea", "Chronic diseases at enrolment", True),
    "c": ("coins", "The coinsurance rate of the member's plan", True),
    "d": ("outpdol", "Outpatient cost in the year", False),
    "e": ("binexp", "Whether the year had any cost", False),
    "f": ("ghindx", "A health index at enrolment, missing in 26% of rows", True),
}
DATA = Question(
    id="task-data",
    topic="case",
    title="Task 1. Check the data",
    story="The models will be run on the first day of each year, to predict that year's "
    "admissions and cost. Your assistant has listed six possible predictors, and asks how to "
    "divide the rows between training, validation and test.",
    parts=(
        Selection(
            "predictors",
            "Which of these may the models use?",
            tuple(
                Option(letter, f"{meaning} (`{column}`)", (column,))
                for letter, (column, meaning, _) in COLUMNS.items()
            ),
            tuple((letter,) for letter, (*_, known) in COLUMNS.items() if known),
            slips=tuple(
                p.slip("late-predictor", letter)
                for letter, (*_, known) in COLUMNS.items()
                if not known
            ),
        ),
        p.lettered(
            "split",
            "The models must work for people they have not met. How should the rows be divided?",
            [
                p.wrong(
                    "At random by row, so that each part has the same mix of years.",
                    "splits-by-row",
                ),
                p.wrong("By cost, so that the dearest rows are all used for training."),
                p.wrong("By `ghindx`, so that only complete rows are used for the test."),
                p.right("By person, so that all of a person's years stay together."),
            ],
        ),
    ),
    hints=(
        "For each predictor, ask when its value becomes known. Gaps can be filled in.",
        "A person's health at enrolment is the same in all their rows. A forest can recognise it.",
    ),
    solution="**b, c and f** are known before the year starts. The gaps in `ghindx` can be filled "
    "with a value learned from the training rows. The other three are part of the year's outcome, "
    "and would leak it. Split by person (**d**): otherwise a model is tested on people whose other "
    "years it has already seen.",
)

AUC, RMSE = p.stated("auc", LIKE_FOR_LIKE["auc"][0]), p.stated("rmse", LIKE_FOR_LIKE["rmse"][0])
# Each row of the colleague's table: the GLM's evidence, the forest's, and the colleague's words.
ROWS = (
    (
        AUC,
        replace(AUC, value=COLLEAGUE["forest_training_auc"], cases="training", split="training"),
        "AUC, admission",
        "The forest's figure is from the people it was fitted to.",
    ),
    (
        replace(RMSE, target="total cost"),
        replace(RMSE, value=COLLEAGUE["forest_outpatient_rmse"], target="outpatient cost"),
        "RMSE, dollars",
        "The GLM predicts total cost; the forest, outpatient cost.",
    ),
    (
        p.stated("gain", COLLEAGUE["glm_gain"]),
        p.stated("gain", COLLEAGUE["forest_gain"]),
        "Gain at 10%, total cost",
        "The GLM has a log link; the forest averages 200 trees.",
    ),
    (
        replace(p.stated("sensitivity", COLLEAGUE["glm_sensitivity"]), threshold=0.2),
        replace(p.stated("sensitivity", COLLEAGUE["forest_sensitivity"]), threshold=0.1),
        "Sensitivity, admission",
        "I flagged from 0.20 for the GLM and 0.10 for the forest, by eye.",
    ),
    (
        AUC,
        replace(AUC, value=COLLEAGUE["leaky_auc"], late_predictors=("the year's doctor visits",)),
        "AUC, admission",
        "This forest also uses the year's visits to a doctor.",
    ),
)
FINDINGS = (
    "`sample`. The forest is scored on its own training people, which flatters it.",
    "`target`. Outpatient cost leaves out hospital bills, and is far easier to predict.",
    "**none**. The models may differ. The row is fair, but the forest's lead is only "
    f"{p.rounded(COLLEAGUE['forest_gain'] - COLLEAGUE['glm_gain'])}.",
    "`decision_rule`. A lower threshold raises any model's sensitivity.",
    "`preprocessing`. The year's visits are not known when the year starts, so they leak.",
)
AUDIT = Question(
    id="task-colleague",
    topic="case",
    title="Task 2. Audit your colleague's table",
    story='A colleague writes: "The forest beats the GLM on all five rows, so we should adopt it." '
    "Unless a note says otherwise, both figures in a row are for the same test people and the "
    "same target, with all preparation learned on the training people, and with admission as the "
    "positive class.",
    tables=(
        p.table(
            ["Row", "Measure", "GLM", "Forest", "Note"],
            [
                [row, measure, p.rounded(glm.value), p.rounded(forest.value), note]
                for row, (glm, forest, measure, note) in enumerate(ROWS, 1)
            ],
        ),
    ),
    task="For each row, name what stands in the way of ranking the two figures, or write `none`. "
    "Leakage through a predictor counts as `preprocessing`.",
    parts=(
        *(
            p.mismatches(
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
            "Reply to your colleague. Say what the table shows, and what should be done next.",
            (
                "Explains why at least two of rows 1, 2, 4 and 5 cannot rank the models.",
                "Notes that row 3 is fair, and that its gap is tiny.",
                "Does not conclude that the GLM wins, or that the models are equal.",
                "Asks for the same test people, target, threshold rule and timely predictors.",
            ),
            "Four of the rows cannot rank the models. Row 1 scores the forest on its training "
            "people, row 2 gives it an easier target, row 4 a lower threshold, and row 5 a "
            "predictor that we will not have in January. Row 3 is fair, but the lead is 0.0003. "
            "None of this shows that the GLM is better, either. Let us score both on the same "
            "test people and targets, with one rule for the threshold, using only what is known "
            "when the year starts.",
            points=4,
        ),
    ),
    hints=(
        "Read the notes, and cover the figures. Each note describes one difference.",
        "The algorithm may differ: that is what is being compared.",
    ),
    solution=p.bullets(f"Row {row}: {finding}" for row, finding in enumerate(FINDINGS, 1)),
)

NAMES = {"auc": "AUC, admission", "rmse": "RMSE, total cost", "mae": "MAE, total cost"}
CLEAR = [metric for metric, (_, _, low, high) in LIKE_FOR_LIKE.items() if low * high > 0]
RESULTS = Question(
    id="task-results",
    topic="case",
    title="Task 3. Read the like-for-like results",
    story="You score both models again, on the same test people and targets, with no leakage. "
    "The intervals are paired, and keep each person's years together. RMSE and MAE are in dollars.",
    tables=(
        p.table(
            ["Measure", "GLM", "Forest", "95% interval of GLM − forest"],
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
            "On which measures is the gap more than noise?",
            tuple(Option(metric.upper()) for metric in NAMES),
            tuple((metric.upper(),) for metric in CLEAR),
            slips=tuple(
                p.slip(
                    "real-read-as-noise" if metric in CLEAR else "noise-read-as-real",
                    metric.upper(),
                )
                for metric in NAMES
            ),
        ),
        p.lettered(
            "admission",
            "What can you say about ordering members by their risk of admission?",
            [
                p.wrong("The GLM has been shown to be the better model.", "noise-read-as-real"),
                p.right("Any gap in AUC is probably under 0.02."),
                p.wrong("The two models have the same true AUC.", "not-shown-read-as-equal"),
                p.wrong("The two AUCs answer different questions.", "sees-a-false-mismatch"),
            ],
        ),
    ),
    hints=(
        "Look for the intervals that leave out 0.",
        "An interval that includes 0 still tells you which gaps are unlikely.",
    ),
    solution="Only the interval for **MAE** leaves out 0. The GLM's is lower, by "
    f"${p.rounded(LIKE_FOR_LIKE['mae'][1] - LIKE_FOR_LIKE['mae'][0])} a year, which is about 2%. "
    f"The interval for AUC runs from {p.rounded(LIKE_FOR_LIKE['auc'][2])} to "
    f"{p.rounded(LIKE_FOR_LIKE['auc'][3])}: either model may be ahead, but hardly by 0.02 (**b**). "
    "The forest's large leads have gone.",
)

AUDITING = (DATA, AUDIT, RESULTS)
