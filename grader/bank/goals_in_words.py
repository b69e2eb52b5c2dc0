"""The goals chapter's questions of judgment: which measure, and accuracy against transparency."""

from grader.bank import parts as p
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
        "Four departments each want the best of several models.",
        p.bullets(
            [
                "**Marketing** will ring the third of customers who are likeliest to lapse.",
                "**The website** will class every visitor as a new or an existing customer, and "
                "show each the matching page. Both mistakes matter equally.",
                "**Claims** wants as many referrals as possible, with a false-alarm rate of at "
                "most 5%.",
                "**Reserving** will book each claim's predicted cost, and fears large misses.",
            ]
        ),
    ),
    task="Give the one measure that best suits each. Where two would do, either earns the mark.",
    parts=(
        _measure("marketing", ("lift",), *(p.slip("whole-list-for-its-top", m) for m in WHOLE)),
        _measure("website", WHOLE, p.slip("part-of-list-for-all", "lift")),
        _measure("claims", ("ROC curve",), *(p.slip("ignores-the-cap", m) for m in BLUNT)),
        _measure("reserving", ("RMSE",), *(p.slip("order-for-amounts", m) for m in BLUNT)),
    ),
    hints=(
        "For each, ask who is treated: everyone, a fixed share, or as many as a cap allows.",
        "Then ask what is used: a class, an order, or the amount itself.",
    ),
    solution=p.bullets(
        [
            "Marketing treats a fixed share: gain or **lift** at 33% depth.",
            "The website treats everyone: a whole-population measure, **PCC** or **AUC**.",
            "Claims works under a cap: read the **ROC curve** at a false-alarm rate of 5%.",
            "Reserving uses the amounts, and large errors matter most: **RMSE**.",
        ]
    ),
)

TRANSPARENCY = Question(
    id="explain-or-predict",
    topic="goals",
    title="Accuracy against transparency",
    story="Two teams each compare a short GLM with a large ensemble, fairly, on their own held-out "
    "cases. Both gaps are more than noise. Underwriting must give the reason for each decision to "
    "the applicant and the regulator. Marketing only wants the most sales from a mailing to the "
    "top 10%, and needs no reasons.",
    tables=(
        p.table(
            ["Team", "Measure", "GLM", "Ensemble"],
            [["Underwriting", "AUC", 0.781, 0.786], ["Marketing", "Lift at 10%", 2.4, 3.3]],
        ),
    ),
    parts=(
        p.lettered(
            "advice",
            "What do you advise?",
            [
                p.wrong(
                    "The ensemble for underwriting, and the ensemble for marketing.",
                    "ignores-transparency",
                ),
                p.right("The GLM for underwriting, and the ensemble for marketing."),
                p.wrong(
                    "The GLM for underwriting, and the GLM for marketing.",
                    "transparency-at-any-price",
                ),
                p.wrong("The ensemble for underwriting, and the GLM for marketing."),
            ],
        ),
        Written(
            "reasons",
            "Justify your advice to each team, in a sentence or two.",
            (
                "Underwriting: weighs a gap of only 0.005 against the need to give reasons.",
                "Marketing: notes the large gap at the depth used, and that no reasons are needed.",
            ),
            "Underwriting should take the GLM: it gives up only 0.005 of AUC, and its coefficients "
            "supply the reasons that applicants and the regulator require. Marketing should take "
            "the ensemble: it finds about 38% more buyers in the top 10%, and nobody needs to "
            "know why.",
            points=2,
        ),
    ),
    hints=(
        "A gap can be real and still too small to matter.",
        "For each team, set the size of the gap against what it needs besides accuracy.",
    ),
    solution=f"Underwriting gives up {p.rounded(0.786 - 0.781)} of AUC for a model that it can "
    f"explain, as it must. Marketing would find 3.3 / 2.4 = {p.rounded(3.3 / 2.4)} times as many "
    "buyers with the ensemble, and has no use for reasons. So **b**.",
)

CHOOSING = (WHICH_MEASURE, TRANSPARENCY)
