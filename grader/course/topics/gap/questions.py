"""Is the difference real? Paired differences, confidence intervals and p-values."""

from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from grader.course import parts as p
from grader.course.parts.audits import audit_working, mismatches, stated, verdict
from grader.course.parts.gaps import FORGETS_THE_ROOT_OF_N, PairedErrors
from grader.course.parts.mistakes import NOT_SHOWN_READ_AS_EQUAL
from grader.course.parts.noise import NOISE_READ_AS_REAL, interval_ends, more_than_noise
from grader.course.topics.gap.mistakes import (
    ASSUMES_THE_LEAD_LASTS,
    COUNTS_ROWS_NOT_PEOPLE,
    JUDGES_BY_OVERLAP,
    P_READ_AS_A_CHANCE,
)
from grader.marking import Number, Question, Written

MISSES_A, MISSES_B = (5, 14, 33, 52, 21, 43), (3, 11, 30, 47, 19, 40)
PAIRED = PairedErrors(MISSES_A, MISSES_B, unit=100)
DIFFERENCES = PAIRED.differences()
GAP, ERROR, T_VALUE = fmean(DIFFERENCES), stdev(DIFFERENCES) / sqrt(6), 2.571
SIX_CLAIMS = Question(
    id="hand-interval",
    topic="gap",
    title="A confidence interval by hand",
    story="Two models predicted the cost of the same six test claims. The table shows the absolute "
    "errors, in hundreds of dollars.",
    tables=(p.case_table({"A's absolute error": MISSES_A, "B's absolute error": MISSES_B}),),
    task="Calculate A − B for each claim. The standard error is the sample standard deviation of "
    "these differences (`STDEV.S` in a spreadsheet) divided by √6. With six cases, the 95% "
    f"confidence interval is the mean difference ± {T_VALUE} standard errors.",
    parts=(
        *PAIRED.in_mae(error_decimals=3),
        *interval_ends(GAP, ERROR, T_VALUE, unit=100, cases=6),
        more_than_noise(True, from_interval=True),
    ),
    hints=(
        "Add a third row for A − B. From then on, that row is all you need.",
        "Subtract the mean from each difference, square the results, and add them up. Divide by 5 "
        "and take the square root. Then divide by √6.",
        "The difference is statistically significant if its confidence interval does not contain "
        "0.",
    ),
    solution=p.paragraphs(
        f"The differences are {p.series(DIFFERENCES)}.",
        p.bullets(
            [
                f"Difference in MAE = ({p.added(DIFFERENCES)}) / 6 = **{p.rounded(GAP)}**",
                f"Standard deviation = √(({p.added((each - GAP) ** 2 for each in DIFFERENCES)}) "
                f"/ 5) = {p.rounded(stdev(DIFFERENCES))}",
                f"Standard error = {p.rounded(stdev(DIFFERENCES))} / √6 = **{p.rounded(ERROR)}**",
                f"Confidence interval = {p.num(GAP)} ± {T_VALUE} × {p.rounded(ERROR)}, or "
                f"**{p.rounded(GAP - T_VALUE * ERROR)}** to **{p.rounded(GAP + T_VALUE * ERROR)}**",
            ]
        ),
        "The interval does not contain 0, so B's advantage is **statistically significant**. "
        f"Without pairing, the standard error would be {p.rounded(PAIRED.unpaired_error)}, and the "
        "variation from claim to claim would hide the advantage. Keep in mind that with only six "
        "cases, the interval assumes that the differences are roughly normal.",
    ),
)

EARLY_LEAD = Question(
    id="early-lead",
    topic="gap",
    title="A difference in a small sample",
    story="Two models predict readmission within 30 days for the same 36 test patients. There is "
    "no data leakage, and the two evaluations match in every other way. A's AUC is 0.612, and B's "
    "is 0.731. A paired test of the difference gives p = 0.16.",
    parts=(
        verdict(
            stated("auc", 0.612),
            stated("auc", 0.731),
            "Ignoring sampling error, can the two models be ranked on these results?",
        ),
        p.which_model("better", "Which model does better on these patients?", "B"),
        more_than_noise(False),
        p.lettered(
            "reading",
            "Which statement does the evidence support?",
            [
                p.wrong("The two models are equally good.", NOT_SHOWN_READ_AS_EQUAL),
                p.wrong(
                    "There is a 16% probability that A is the better model.", P_READ_AS_A_CHANCE
                ),
                p.right("We need more patients to tell which is better."),
                p.wrong("B will also do better on next year's patients.", ASSUMES_THE_LEAD_LASTS),
            ],
        ),
        Written(
            "why",
            "Explain this result to a manager in two or three sentences. Include a next step.",
            (
                "Says that B has the higher AUC on these 36 patients.",
                "Says that the difference is not statistically significant (it could be due to "
                "chance), without calling the models equal.",
                "Recommends comparing the models on more patients.",
            ),
            "On the same 36 patients, Model B did a better job than Model A of ranking patients by "
            "readmission risk, with an AUC of 0.731 compared with 0.612. With so few patients, "
            "however, a difference that large could be due to chance (p = 0.16), so we have not "
            "shown that B is better in general or that the two are equally good. I recommend "
            "testing both models on more patients before we choose one.",
            points=3,
        ),
    ),
    hints=(
        "Keep three questions separate. Is the comparison fair? Which model does better here? "
        "Could that be due to chance?",
        "A p-value above 0.05 leaves the question open. It doesn't show that the models are equal.",
    ),
    solution="The cases, target variable and metric match, so the models **can be ranked**, and "
    f"**B** is ahead by {p.rounded(0.731 - 0.612)} on these patients. Two equally good models "
    "would differ by at least that much in 16% of samples this size, so the difference is **not "
    "statistically significant**. The true difference could still be large. We need more patients "
    "to find out (**c**).",
)

OVERLAP = Question(
    id="overlapping-intervals",
    topic="gap",
    title="Overlapping confidence intervals",
    story="Two lapse models were compared fairly on the same test set of policies. A paired test "
    "of the difference in AUC gives p = 0.027.",
    tables=(
        p.table(
            ["Model", "AUC", "95% confidence interval"],
            [["A", 0.824, "0.749 to 0.899"], ["B", 0.731, "0.630 to 0.833"]],
        ),
    ),
    parts=(
        p.which_model("better", "Which model does better on these policies?", "A"),
        more_than_noise(True),
        p.lettered(
            "reason",
            "What determines whether the difference is statistically significant?",
            [
                p.right("The result of the paired test of the difference."),
                p.wrong("Whether the two confidence intervals overlap.", JUDGES_BY_OVERLAP),
                p.wrong("Whether A's AUC falls inside B's confidence interval.", JUDGES_BY_OVERLAP),
                p.wrong("Whether the difference is above 0.05.", NOISE_READ_AS_REAL),
            ],
        ),
    ),
    hints=(
        "Each confidence interval shows how much one model's AUC would vary from sample to sample.",
        "When both models are tested on the same cases, an easy sample raises both AUCs. What "
        "happens to the difference between them?",
    ),
    solution=f"**A** is ahead by {p.rounded(0.824 - 0.731)}. The confidence intervals overlap, but "
    "much of their width comes from sampling error that affects both models and cancels out of the "
    "difference. The paired test (**a**) accounts for this. Since p = 0.027 is below 0.05, the "
    "difference is **statistically significant**.",
)

LARGER_SAMPLE = Question(
    id="how-many-cases",
    topic="gap",
    title="How many cases?",
    story="On a test set of 100 claims, the paired difference in MAE between two models has a "
    "standard error of $30. You can collect more claims of the same kind.",
    parts=(
        Number(
            "standard_error",
            "Expected standard error with 400 claims",
            30 * sqrt(100 / 400),
            decimals=1,
            unit=1,
            slips=(p.slip(FORGETS_THE_ROOT_OF_N, 30 * 100 / 400),),
        ),
        Number(
            "claims",
            "Total number of claims needed for a standard error of $10",
            100 * (30 / 10) ** 2,
            "count",
            slips=(p.slip(FORGETS_THE_ROOT_OF_N, 100 * 30 / 10),),
        ),
    ),
    hints=(
        "The standard error is the standard deviation of the differences divided by √n.",
        "Find that standard deviation first. It stays about the same as the sample grows.",
    ),
    solution=f"The standard deviation of the differences is 30 × √100 = ${30 * sqrt(100):.0f}. "
    f"With 400 claims, the standard error is 300 / √400 = **${300 / sqrt(400):.2f}**. For a "
    f"standard error of $10, √n must be 300 / 10 = 30, so n = **{30**2}**. Cutting the standard "
    "error to one-third takes nine times as many claims.",
)

WINTER = replace(stated("mae", 940), cases="winter claims")
SUMMER = replace(stated("mae", 810), cases="summer claims")
TINY_P = Question(
    id="tiny-p-value",
    topic="gap",
    title="A very small p-value",
    story="Model A has an MAE of $940 on a test set of 20,000 winter claims. Model B has an MAE of "
    "$810 on a test set of 20,000 summer claims. Both predict ultimate cost from the facts known "
    "when a claim is reported, and both fill in missing values with the same training-set medians. "
    "A t test on the two sets of errors gives p < 0.001.",
    parts=(verdict(WINTER, SUMMER), mismatches(WINTER, SUMMER)),
    hints=(
        "A small p-value tells you that chance is an unlikely explanation. Does it tell you what "
        "the explanation is?",
        "Other than the model, what differs between the two results?",
    ),
    solution=p.paragraphs(
        audit_working(WINTER, SUMMER),
        "The test shows that the $130 difference is very unlikely to be due to chance. It can't "
        "tell you whether the models or the seasons caused it. Check that a comparison is fair "
        "before you test it for significance.",
    ),
)

SAVING, BY_ROW, BY_PERSON = 5, 1.85, 3.25
SAME_PEOPLE = Question(
    id="recurring-members",
    topic="gap",
    title="The same people, year after year",
    story="Two cost models are compared fairly on a test set of health plan members. Each member "
    f"has three to five rows, one per year. A's MAE is ${SAVING:.2f} higher than B's. The standard "
    f"error of that difference is ${BY_ROW} if each row is treated as an independent case, and "
    f"${BY_PERSON} if the rows are grouped by member.",
    task="Choose the standard error that is appropriate for these data. Then calculate the "
    "difference (A − B) ± 1.96 standard errors.",
    parts=(
        *(
            replace(
                end,
                slips=(
                    *end.slips,
                    p.slip(COUNTS_ROWS_NOT_PEOPLE, SAVING + sign * 1.96 * BY_ROW),
                ),
            )
            for end, sign in zip(interval_ends(SAVING, BY_PERSON, 1.96, 1), (-1, 1), strict=True)
        ),
        more_than_noise(False, from_interval=True),
    ),
    hints=(
        "If a model underestimates a member's cost this year, what is it likely to do next year?",
        "Five rows from one person provide less evidence than one row from each of five people.",
    ),
    solution="A member's rows are correlated, so use the standard error that groups them by "
    f"member. The confidence interval is {SAVING} ± 1.96 × {BY_PERSON}, or "
    f"**{p.rounded(SAVING - 1.96 * BY_PERSON)}** to **{p.rounded(SAVING + 1.96 * BY_PERSON)}**. It "
    "contains 0, so the difference is **not statistically significant**. Treating the rows as "
    f"independent would give a lower limit of {p.rounded(SAVING - 1.96 * BY_ROW)}, which "
    "overstates the evidence.",
)

QUESTIONS = tuple(
    map(p.pruned, (SIX_CLAIMS, EARLY_LEAD, OVERLAP, LARGER_SAMPLE, TINY_P, SAME_PEOPLE))
)
