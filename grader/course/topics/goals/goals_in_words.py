"""The goals chapter's questions of judgment: which measure, and accuracy against transparency."""

from grader.course import parts as p
from grader.course.parts.mistakes import PART_OF_LIST_FOR_ALL, WHOLE_LIST_FOR_ITS_TOP
from grader.course.topics.goals.mistakes import (
    IGNORES_THE_CAP,
    IGNORES_TRANSPARENCY,
    ORDER_FOR_AMOUNTS,
    TRANSPARENCY_AT_ANY_PRICE,
)
from grader.marking import Choice, Option, Question, Slip, Written

MEASURES = (
    Option("AUC", aliases=("area under the ROC curve", "ROC AUC")),
    Option("lift", aliases=("gain", "gains", "cumulative lift", "lift at 33%", "gain at 33%")),
    Option("PCC", aliases=("accuracy", "percent correct classification")),
    Option("RMSE", aliases=("root mean squared error",)),
    Option("ROC curve", aliases=("ROC",)),
)
WHOLE = ("PCC", "AUC")
BLUNT = (*WHOLE, "lift")


def _measure(department: str, right: tuple[str, ...], *slips: Slip) -> Choice:
    return Choice(department, f"Measure for {department}", MEASURES, right, slips)


WHICH_MEASURE = Question(
    id="four-departments",
    topic="goals",
    title="Four departments",
    story=p.paragraphs(
        "Four departments each need to choose among several models.",
        p.bullets(
            [
                "**Marketing** will call the one-third of customers most likely to lapse.",
                "**The website** will classify every visitor as a new or existing customer and "
                "show the matching page. The two kinds of mistake are equally costly.",
                "**Claims** wants to refer as many fraudulent claims as possible for "
                "investigation, with a false positive rate of at most 5%.",
                "**Reserving** will book each claim's predicted cost and is most concerned about "
                "large errors.",
            ]
        ),
    ),
    task="Choose the best measure for each department. If two measures are equally appropriate, "
    "either one earns the point.",
    parts=(
        _measure("marketing", ("lift",), *(p.slip(WHOLE_LIST_FOR_ITS_TOP, m) for m in WHOLE)),
        _measure("website", WHOLE, p.slip(PART_OF_LIST_FOR_ALL, "lift")),
        _measure("claims", ("ROC curve",), *(p.slip(IGNORES_THE_CAP, m) for m in BLUNT)),
        _measure("reserving", ("RMSE",), *(p.slip(ORDER_FOR_AMOUNTS, m) for m in BLUNT)),
    ),
    hints=(
        "For each department, ask which cases it acts on: all of them, a fixed proportion, or as "
        "many as a limit allows.",
        "Then ask what it uses: a predicted class, a ranking, or the predicted amount itself.",
    ),
    solution=p.bullets(
        [
            "Marketing acts on a fixed proportion of customers, so it should use gain or **lift** "
            "at a depth of 33%.",
            "The website acts on every visitor, so it should use a whole-population measure, "
            "either **PCC** or **AUC**.",
            "Claims has a limit on false positives, so it should read the **ROC curve** at a false "
            "positive rate of 5%.",
            "Reserving uses the predicted amounts and cares most about large errors, so it should "
            "use **RMSE**.",
        ]
    ),
)

TRANSPARENCY = Question(
    id="explain-or-predict",
    topic="goals",
    title="Accuracy versus interpretability",
    story="Two teams each compare a simple GLM with a large ensemble model on their own test data. "
    "Both comparisons are fair, and both differences are statistically significant. Underwriting "
    "must explain each decision to the applicant and the regulator. Marketing just wants the most "
    "sales from a mailing to the top 10% of prospects and doesn't need to explain its choices.",
    tables=(
        p.table(
            ["Team", "Measure", "GLM", "Ensemble"],
            [["Underwriting", "AUC", 0.781, 0.786], ["Marketing", "Lift at 10%", 2.4, 3.3]],
        ),
    ),
    parts=(
        p.lettered(
            "advice",
            "Which models do you recommend?",
            [
                p.wrong(
                    "The ensemble for underwriting, and the ensemble for marketing.",
                    IGNORES_TRANSPARENCY,
                ),
                p.right("The GLM for underwriting, and the ensemble for marketing."),
                p.wrong(
                    "The GLM for underwriting, and the GLM for marketing.",
                    TRANSPARENCY_AT_ANY_PRICE,
                ),
                p.wrong("The ensemble for underwriting, and the GLM for marketing."),
            ],
        ),
        Written(
            "reasons",
            "Justify your recommendation to each team in a sentence or two.",
            (
                "For underwriting, weighs a difference of only 0.005 in AUC against the need to "
                "explain decisions.",
                "For marketing, notes the large difference in lift at the depth used, and that no "
                "explanations are needed.",
            ),
            "Underwriting should use the GLM. It gives up only 0.005 in AUC, and its coefficients "
            "provide the explanations that applicants and the regulator require. Marketing should "
            "use the ensemble. Its lift of 3.3, compared with 2.4, means about 38% more buyers in "
            "the top 10%, and marketing does not need to explain who was selected.",
            points=2,
        ),
    ),
    hints=(
        "A difference can be statistically significant and still be too small to matter.",
        "For each team, weigh the size of the difference against what the team needs besides "
        "predictive power.",
    ),
    solution="Underwriting must be able to explain its model, and the GLM costs it only "
    f"{p.rounded(0.786 - 0.781)} in AUC. Marketing doesn't need explanations, and it would find "
    f"3.3 / 2.4 = {p.rounded(3.3 / 2.4)} times as many buyers with the ensemble. The answer is "
    "**b**.",
)

CHOOSING = (WHICH_MEASURE, TRANSPARENCY)
