"""The case study, as an exam paper. Its figures come from stored predictions, never from a fit."""

from dataclasses import replace

from grader.bank import parts as p
from grader.bank.case_audit import AUDITING
from grader.bank.parts.noise import more_than_noise
from grader.data.figures import COST_INTERVAL, LIKE_FOR_LIKE, SIZES, TEST_COUNTS, VALIDATION_COUNTS
from grader.marking import Follow, Number, Question, Table, Written
from grader.metrics import Confusion

MISSED, FALSE_ALARM = 900, 100
SAID = ("Flagged", "Not flagged")
PRICES = f"A missed admission costs ${MISSED}, and a false alarm ${FALSE_ALARM}."


def _cost(classes: p.Classifier) -> Number:
    return classes.cost(miss=MISSED, false_alarm=FALSE_ALARM)


def _total(classes: p.Classifier) -> float:
    return classes.confusion.cost(fn=MISSED, fp=FALSE_ALARM)


def _working(classes: p.Classifier) -> str:
    return classes.cost_working(miss=MISSED, false_alarm=FALSE_ALARM)


def _counts(heading: str, rows: dict[str, tuple[int, ...]]) -> Table:
    cells = [f"{said}, {was}" for was in ("admitted", "not admitted") for said in SAID]
    return p.table([heading, *cells], [[name, *counts] for name, counts in rows.items()])


VALIDATION = {
    threshold: p.Classifier(Confusion(*counts), label=f"at {threshold:.2f}")
    for threshold, counts in VALIDATION_COUNTS.items()
}
ROWS, _, ADMITTED = SIZES["validation"]
NOBODY = replace(VALIDATION[0.5], label="of flagging nobody")
BREAK_EVEN = FALSE_ALARM / (FALSE_ALARM + MISSED)
METRIC = Question(
    id="task-metric",
    topic="case",
    title="Task 4. Choose the metric",
    story=f"Everyone who is flagged is invited. {PRICES} The director wants to "
    f"lose as little money as possible. Of the {ROWS:,} validation person-years, {ADMITTED} had an "
    "admission.",
    parts=(
        NOBODY.rate("accuracy"),
        p.lettered(
            "measure",
            "Which measure should decide between ways of flagging members?",
            [
                p.wrong("Accuracy, as every member is given a class.", "weighs-errors-alike"),
                p.wrong("Sensitivity, as a miss is the dearer error.", "ignores-false-alarms"),
                p.right("The total cost of misses and false alarms."),
                p.wrong("AUC, as it needs no choice of threshold.", "no-threshold-for-a-decision"),
            ],
        ),
        p.break_even(
            "Chance of admission at which flagging a member and not flagging cost the same",
            false_alarm=FALSE_ALARM,
            miss=MISSED,
        ),
    ),
    hints=(
        "Flagging nobody is right for every person-year without an admission.",
        f"At a chance p, not flagging costs {MISSED} × p on average, and flagging costs "
        f"{FALSE_ALARM} × (1 − p). Set the two equal.",
    ),
    solution=f"Flagging nobody has an accuracy of {ROWS - ADMITTED:,} / {ROWS:,} = "
    f"**{p.rounded(NOBODY.value('accuracy'))}**, and helps no one. The goal is in dollars, so "
    f"total cost should decide (**c**). {MISSED} × p = {FALSE_ALARM} × (1 − p) gives p = "
    f"{FALSE_ALARM} / {MISSED + FALSE_ALARM:,} = **{p.rounded(BREAK_EVEN)}**.",
)

CHEAPEST = min(VALIDATION, key=lambda threshold: _total(VALIDATION[threshold]))
THRESHOLD = Question(
    id="task-threshold",
    topic="case",
    title="Task 5. Choose the threshold",
    story="These are the GLM's results on the validation people. A member is flagged when the "
    f"predicted chance is >= the threshold. {PRICES}",
    tables=(_counts("Threshold", {f"{t:.2f}": each for t, each in VALIDATION_COUNTS.items()}),),
    parts=(
        _cost(VALIDATION[0.2]),
        Number(
            "threshold",
            "The cheapest of the four thresholds",
            CHEAPEST,
            "rate",
            slips=(
                p.slip("weighs-errors-alike", 0.5),
                p.slip("ignores-false-alarms", 0.05),
            ),
        ),
        p.lettered(
            "validation",
            "Why is the threshold chosen on the validation people, and not the test people?",
            [
                p.right("A choice tuned to the test people would flatter the test result."),
                p.wrong("The validation people are fewer, so the best threshold is clearer."),
                p.wrong("The models were fitted to the validation people, and suit them best."),
                p.wrong("The test people have a different share of admissions."),
            ],
        ),
    ),
    hints=(
        "Only two columns cost anything: the missed admissions and the false alarms.",
        "Work out the total for all four rows.",
    ),
    solution=p.paragraphs(
        p.bullets(map(_working, VALIDATION.values())),
        f"**{CHEAPEST:.2f}** is cheapest, as the break-even chance suggests. Choosing a threshold "
        "is part of building the model, so it must not see the test people (**a**).",
    ),
)

GLM = p.Classifier(Confusion(*TEST_COUNTS["glm"]), model="glm", label="for the GLM")
FOREST = p.Classifier(Confusion(*TEST_COUNTS["forest"]), model="forest", label="for the forest")
UNAIDED = MISSED * SIZES["test"][2]
INTERVAL = " to ".join(map(p.dollars, COST_INTERVAL))
TEST = Question(
    id="task-savings",
    topic="case",
    title="Task 6. Price both models",
    story="Whatever you found in Task 5, take a threshold of 0.10 for both models. These are their "
    f"results on the test people. {PRICES} The 95% interval for the gap in total cost, GLM − "
    f"forest, runs from {INTERVAL}.",
    tables=(_counts("Model", {"GLM": TEST_COUNTS["glm"], "Forest": TEST_COUNTS["forest"]}),),
    parts=(
        _cost(GLM),
        _cost(FOREST),
        Number(
            "saving",
            "What the GLM saves, against flagging nobody",
            UNAIDED - _total(GLM),
            decimals=0,
            unit=1,
            slips=p.slips(
                ("forgets-the-cost", MISSED * GLM.confusion.tp),
                ("opposite-sign", _total(GLM) - UNAIDED),
            ),
            follow=Follow(f"{UNAIDED} - cost_glm", (f"0 < cost_glm < {UNAIDED}",)),
        ),
        GLM.rate("precision"),
        replace(
            more_than_noise(COST_INTERVAL[0] * COST_INTERVAL[1] > 0),
            prompt="Is the gap in cost between the two models more than noise?",
        ),
    ),
    hints=(
        "If nobody is flagged, every admission is missed, and there are no false alarms.",
        "Precision is the share of the flagged who were admitted.",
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
        f"The models are {p.dollars(_total(FOREST) - _total(GLM))} apart, and the interval "
        "includes 0: the gap **could be noise**. Having a model matters far more than which one.",
    ),
)

RECOMMEND = Question(
    id="task-recommend",
    topic="case",
    title="Task 7. Recommend",
    story="The director has no training in statistics, and will read one paragraph. Remember that "
    "the nurses must be able to tell each member why they were chosen.",
    task="Your paragraph earns a point for each of: the decision; the metric and its reason; the "
    "evidence; how sure you are; your colleague's table; and the limits.",
    parts=(
        p.lettered(
            "headline",
            "Which opening line does your evidence support?",
            [
                p.wrong("Use the forest: it finds more of the admissions.", "ignores-false-alarms"),
                p.wrong(
                    "Use the GLM: it is proven to be the cheaper to act on.", "noise-read-as-real"
                ),
                p.wrong("Use neither: flagging nobody is more accurate than both."),
                p.right("Use the GLM: it does about as well, and is explainable."),
            ],
        ),
        Written(
            "memo",
            "Write your recommendation to the director, in about 150 words.",
            (
                "Recommends one model and a threshold, at the start and in plain words.",
                "Ties the metric to the goal: total cost, with a miss at nine times a false alarm.",
                "Quotes like-for-like test figures, with the saving against flagging nobody.",
                "Says that the gap could be noise, and lets transparency decide.",
                "Says why the colleague's table should not be relied on.",
                "States a limit (these people, old data, assumed costs) and a next step.",
            ),
            "I recommend the GLM, offering the programme to every member whose chance of "
            "admission is 10% or more. I judged the models by the money lost, since a missed "
            "admission costs nine times as much as a needless offer. On people that neither model "
            f"had seen, the GLM lost {p.dollars(_total(GLM))} and the forest "
            f"{p.dollars(_total(FOREST))}, against {p.dollars(UNAIDED)} with no programme. The "
            "gap between the models could be chance, so I chose the one whose reasons a nurse can "
            "explain. Expect about one in seven of those invited to be heading for an admission. "
            "The earlier table favoured the forest because most of its rows gave the forest an "
            "easier test. These results hold for the people in a study from around 1980, and for "
            "our assumed costs. We should check both on our own recent members before launch.",
            points=6,
        ),
    ),
    hints=(
        "Start with the decision. Then give the reason, the evidence and the limits.",
        "When the evidence cannot separate two models, what else does the business need?",
    ),
    solution=f"The test AUCs are {p.rounded(LIKE_FOR_LIKE['auc'][0])} and "
    f"{p.rounded(LIKE_FOR_LIKE['auc'][1])}, and the gap in cost could be noise. Either model saves "
    "about a fifth of the cost of doing nothing. The nurses need reasons, and the GLM gives them "
    "at no price that we can detect (**d**).",
)


def _with_points(task: Question) -> Question:
    return replace(task, title=f"{task.title} ({task.points:g} points)")


QUESTIONS = tuple(
    _with_points(p.pruned(task)) for task in (*AUDITING, METRIC, THRESHOLD, TEST, RECOMMEND)
)
