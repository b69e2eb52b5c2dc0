"""The case study, as an exam paper. Its figures come from stored predictions, never from a fit."""

from dataclasses import replace

from grader.course import parts as p
from grader.course.parts.classes import Classifier
from grader.course.parts.cutoffs import WEIGHS_ERRORS_ALIKE, break_even
from grader.course.parts.mistakes import FORGETS_THE_COST, IGNORES_FALSE_ALARMS, OPPOSITE_SIGN
from grader.course.parts.noise import NOISE_READ_AS_REAL, more_than_noise
from grader.course.topics.case.case_audit import AUDITING
from grader.course.topics.case.mistakes import NO_THRESHOLD_FOR_A_DECISION
from grader.data.figures import COST_INTERVAL, LIKE_FOR_LIKE, SIZES, TEST_COUNTS, VALIDATION_COUNTS
from grader.marking import Follow, Number, Question, Table, Written
from grader.metrics import Confusion

MISSED, FALSE_ALARM = 900, 100
SAID = ("Flagged", "Not flagged")
PRICES = (
    f"A missed admission (false negative) costs ${MISSED}, and a false alarm (false positive) "
    f"costs ${FALSE_ALARM}."
)


def _cost(classes: Classifier) -> Number:
    return classes.cost(miss=MISSED, false_alarm=FALSE_ALARM)


def _total(classes: Classifier) -> float:
    return classes.confusion.cost(fn=MISSED, fp=FALSE_ALARM)


def _working(classes: Classifier) -> str:
    return classes.cost_working(miss=MISSED, false_alarm=FALSE_ALARM)


def _counts(heading: str, rows: dict[str, tuple[int, ...]]) -> Table:
    cells = [f"{said}, {was}" for was in ("admitted", "not admitted") for said in SAID]
    return p.table([heading, *cells], [[name, *counts] for name, counts in rows.items()])


VALIDATION = {
    threshold: Classifier(Confusion(*counts), label=f"at {threshold:.2f}")
    for threshold, counts in VALIDATION_COUNTS.items()
}
ROWS, _, ADMITTED = SIZES["validation"]
NOBODY = replace(VALIDATION[0.5], label="if nobody is flagged")
BREAK_EVEN = FALSE_ALARM / (FALSE_ALARM + MISSED)
METRIC = Question(
    id="task-metric",
    topic="case",
    title="Task 4. Choose the metric",
    story=f"Every member who is flagged is invited to the program. {PRICES} The director wants to "
    f"lose as little money as possible. Of the {ROWS:,} person-years in the validation set, "
    f"{ADMITTED} had an admission.",
    parts=(
        NOBODY.rate("accuracy"),
        p.lettered(
            "measure",
            "Which measure should be used to compare ways of flagging members?",
            [
                p.wrong("Accuracy, because every member is classified.", WEIGHS_ERRORS_ALIKE),
                p.wrong(
                    "Sensitivity, because a missed admission is the costlier error.",
                    IGNORES_FALSE_ALARMS,
                ),
                p.right("The total cost of missed admissions and false alarms."),
                p.wrong("AUC, because it doesn't depend on a cutoff.", NO_THRESHOLD_FOR_A_DECISION),
            ],
        ),
        break_even(
            "Probability of admission at which flagging and not flagging have the same expected "
            "cost",
            false_alarm=FALSE_ALARM,
            miss=MISSED,
        ),
    ),
    hints=(
        "If nobody is flagged, every person-year without an admission is classified correctly.",
        f"If the probability of admission is p, the expected cost of not flagging is {MISSED} × p, "
        f"and the expected cost of flagging is {FALSE_ALARM} × (1 − p). Set the two equal.",
    ),
    solution=f"Flagging nobody has an accuracy of {ROWS - ADMITTED:,} / {ROWS:,} = "
    f"**{p.rounded(NOBODY.value('accuracy'))}**, yet it helps no one. The director's goal is "
    f"stated in dollars, so use total cost (**c**). Solving {MISSED} × p = {FALSE_ALARM} × (1 − p) "
    f"gives p = {FALSE_ALARM} / {MISSED + FALSE_ALARM:,} = **{p.rounded(BREAK_EVEN)}**.",
)

CHEAPEST = min(VALIDATION, key=lambda threshold: _total(VALIDATION[threshold]))
THRESHOLD = Question(
    id="task-threshold",
    topic="case",
    title="Task 5. Choose the threshold",
    story="The table shows the GLM's results on the validation set. A member is flagged when the "
    f"predicted probability is at or above the threshold (cutoff). {PRICES}",
    tables=(_counts("Threshold", {f"{t:.2f}": each for t, each in VALIDATION_COUNTS.items()}),),
    parts=(
        _cost(VALIDATION[0.2]),
        Number(
            "threshold",
            "The threshold in the table with the lowest total cost",
            CHEAPEST,
            "rate",
            slips=(
                p.slip(WEIGHS_ERRORS_ALIKE, 0.5),
                p.slip(IGNORES_FALSE_ALARMS, 0.05),
            ),
        ),
        p.lettered(
            "validation",
            "Why is the threshold chosen on the validation set rather than the test set?",
            [
                p.right("Tuning on the test set would make the test results too optimistic."),
                p.wrong("The validation set is smaller, so the best threshold is easier to see."),
                p.wrong("The models were trained on the validation set, so they fit it best."),
                p.wrong("The test set has a different proportion of admissions."),
            ],
        ),
    ),
    hints=(
        "Only two columns have a cost: the missed admissions and the false alarms.",
        "Calculate the total cost for each of the four rows.",
    ),
    solution=p.paragraphs(
        p.bullets(map(_working, VALIDATION.values())),
        f"A threshold of **{CHEAPEST:.2f}** has the lowest cost, which agrees with the break-even "
        "probability. Choosing a threshold is part of building the model, so the test set must not "
        "be used for it (**a**).",
    ),
)

GLM = Classifier(Confusion(*TEST_COUNTS["glm"]), model="glm", label="for the GLM")
FOREST = Classifier(Confusion(*TEST_COUNTS["forest"]), model="forest", label="for the forest")
UNAIDED = MISSED * SIZES["test"][2]
INTERVAL = " to ".join(map(p.dollars, COST_INTERVAL))
TEST = Question(
    id="task-savings",
    topic="case",
    title="Task 6. Compare the models' costs",
    story="Regardless of your answer to Task 5, use a threshold of 0.10 for both models. The table "
    f"shows their results on the test set. {PRICES} The 95% confidence interval for the difference "
    f"in total cost, GLM − forest, runs from {INTERVAL}.",
    tables=(_counts("Model", {"GLM": TEST_COUNTS["glm"], "Forest": TEST_COUNTS["forest"]}),),
    parts=(
        _cost(GLM),
        _cost(FOREST),
        Number(
            "saving",
            "Savings from using the GLM, compared with flagging nobody",
            UNAIDED - _total(GLM),
            decimals=0,
            unit=1,
            slips=p.slips(
                (FORGETS_THE_COST, MISSED * GLM.confusion.tp),
                (OPPOSITE_SIGN, _total(GLM) - UNAIDED),
            ),
            follow=Follow(f"{UNAIDED} - cost_glm", (f"0 < cost_glm < {UNAIDED}",)),
        ),
        GLM.rate("precision"),
        replace(
            more_than_noise(COST_INTERVAL[0] * COST_INTERVAL[1] > 0),
            prompt="Is the difference in cost between the two models statistically significant?",
        ),
    ),
    hints=(
        "If nobody is flagged, every admission is missed, and there are no false alarms.",
        "Precision is the proportion of flagged members who were admitted.",
    ),
    solution=p.paragraphs(
        p.bullets(
            [
                _working(GLM),
                _working(FOREST),
                f"Flagging nobody costs {SIZES['test'][2]} × ${MISSED} = {p.dollars(UNAIDED)}, so "
                f"the GLM saves **{p.dollars(UNAIDED - _total(GLM))}**",
                GLM.rate_working("precision"),
            ]
        ),
        f"The two models' costs differ by {p.dollars(_total(FOREST) - _total(GLM))}. The "
        "confidence interval contains 0, so the difference is **not statistically significant**. "
        "Using a model matters much more than which model you use.",
    ),
)

RECOMMEND = Question(
    id="task-recommend",
    topic="case",
    title="Task 7. Make a recommendation",
    story="The director has no background in statistics and will read only one paragraph. Review "
    "the business problem before you write.",
    task="Your paragraph earns one point for each of the following: your recommendation, the "
    "metric and why you chose it, the evidence, how certain the result is, your view of your "
    "colleague's table, and the limitations.",
    parts=(
        p.lettered(
            "headline",
            "Which statement is supported by your evidence?",
            [
                p.wrong(
                    "The model that finds more admissions is the one that saves more money.",
                    IGNORES_FALSE_ALARMS,
                ),
                p.wrong(
                    "One of the two models has been shown to cost less than the other.",
                    NOISE_READ_AS_REAL,
                ),
                p.wrong("Flagging nobody is the best choice, since it has the highest accuracy."),
                p.right("Both models save money, and the test can't tell which saves more."),
            ],
        ),
        Written(
            "memo",
            "Write your recommendation to the director in about 150 words.",
            (
                "Opens by recommending one model and a threshold, in plain language.",
                "Connects the metric to the goal: total cost, where a missed admission costs nine "
                "times as much as a false alarm.",
                "Cites like-for-like test results, including the savings compared with flagging "
                "nobody.",
                "Says that the difference between the models could be due to chance, and uses "
                "interpretability to decide.",
                "Explains why the colleague's table should not be relied on.",
                "States a limitation (this population, old data, or assumed costs) and a next "
                "step.",
            ),
            "I recommend using the GLM and inviting every member whose probability of admission is "
            "10% or higher. I compared the models on total cost, because a missed admission costs "
            "nine times as much as an unnecessary invitation. For people whom neither model had "
            f"seen, the cost was {p.dollars(_total(GLM))} with the GLM and "
            f"{p.dollars(_total(FOREST))} with the random forest, compared with "
            f"{p.dollars(UNAIDED)} with no program. The difference between the models is small "
            "enough to be due to chance, so I chose the one whose results a nurse can explain. "
            "About one in seven invited members would otherwise be admitted. Please disregard the "
            "earlier table that favored the forest, since most of its rows gave the forest an "
            "easier test. These results rely on a study from around 1980 and on our assumed costs, "
            "so we should confirm them on our own recent members before launch.",
            points=6,
        ),
    ),
    hints=(
        "Start with your recommendation. Then give the reason, the evidence and the limitations.",
        "If the evidence can't separate two models, what else does the business need from a model?",
    ),
    solution=f"The test AUCs are {p.rounded(LIKE_FOR_LIKE['auc'][0])} and "
    f"{p.rounded(LIKE_FOR_LIKE['auc'][1])}, and the difference in cost is not statistically "
    "significant. Each model saves about one-fifth of the cost of doing nothing (**d**). The "
    "nurses need to explain why each member was chosen, and the GLM lets them do that with no "
    "detectable loss in performance, so recommend the GLM.",
)


def _with_points(task: Question) -> Question:
    return replace(task, title=f"{task.title} ({task.points:g} points)")


QUESTIONS = tuple(
    _with_points(p.pruned(task)) for task in (*AUDITING, METRIC, THRESHOLD, TEST, RECOMMEND)
)
