"""Is the gap real? Paired differences, intervals and p-values."""

from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from grader.bank import parts as p
from grader.bank.parts.noise import interval_ends, more_than_noise
from grader.marking import Number, Question, Written

MISSES_A, MISSES_B = (5, 14, 33, 52, 21, 43), (3, 11, 30, 47, 19, 40)
PAIRED = p.PairedErrors(MISSES_A, MISSES_B, unit=100)
DIFFERENCES = PAIRED.differences()
GAP, ERROR, T_VALUE = fmean(DIFFERENCES), stdev(DIFFERENCES) / sqrt(6), 2.571
SIX_CLAIMS = Question(
    id="hand-interval",
    topic="gap",
    title="An interval by hand",
    story="Two models estimated the cost of the same six held-out claims. The table gives the size "
    "of each error, in hundreds of dollars.",
    tables=(p.case_table({"A's absolute error": MISSES_A, "B's absolute error": MISSES_B}),),
    task="Take A − B for each claim. The standard error is the sample standard deviation of these "
    "differences (`STDEV.S` in a spreadsheet), divided by √6. With six cases, the 95% interval is "
    f"the gap ± {T_VALUE} standard errors.",
    parts=(
        *PAIRED.in_mae(error_decimals=3),
        *interval_ends(GAP, ERROR, T_VALUE, unit=100, cases=6),
        more_than_noise(True, from_interval=True),
    ),
    hints=(
        "Write a third row, A − B, and work with that row alone.",
        "Square each difference's distance from their mean, add up, divide by 5 and take the "
        "root. Then divide by √6.",
        "The gap is more than noise when its interval leaves out 0.",
    ),
    solution=p.paragraphs(
        f"The differences are {p.series(DIFFERENCES)}.",
        p.bullets(
            [
                f"Gap = ({p.added(DIFFERENCES)}) / 6 = **{p.rounded(GAP)}**",
                f"Standard error = {p.rounded(stdev(DIFFERENCES))} / √6 = **{p.rounded(ERROR)}**",
                f"Interval = {p.num(GAP)} ± {T_VALUE} × {p.rounded(ERROR)}: from "
                f"**{p.rounded(GAP - T_VALUE * ERROR)}** to **{p.rounded(GAP + T_VALUE * ERROR)}**",
            ]
        ),
        "It leaves out 0, so B's lead is **more than noise**. Without the pairing, the standard "
        f"error would be {p.rounded(PAIRED.unpaired_error)}, and the lead would be lost among the "
        "differences between claims. Six cases are still few: the interval relies on the "
        "differences being roughly bell-shaped.",
    ),
)

EARLY_LEAD = Question(
    id="early-lead",
    topic="gap",
    title="A lead on a small sample",
    story="Two models score the same 36 held-out patients for readmission within 30 days. Neither "
    "leaks, and all else matches. A's AUC is 0.612 and B's is 0.731. A paired test of the "
    "difference gives p = 0.16.",
    parts=(
        p.verdict(
            p.stated("auc", 0.612),
            p.stated("auc", 0.731),
            "Leaving chance aside, can these two figures be ranked?",
        ),
        p.which_model("better", "Which model does better on these patients?", "B"),
        more_than_noise(False),
        p.lettered(
            "reading",
            "Which statement does the evidence support?",
            [
                p.wrong("The two models are equally good.", "not-shown-read-as-equal"),
                p.wrong("There is a 16% chance that A is the better model.", "p-read-as-a-chance"),
                p.right("More patients are needed to settle it."),
                p.wrong("B will lead on next year's patients too.", "assumes-the-lead-lasts"),
            ],
        ),
        Written(
            "why",
            "Report this result to a manager, in two or three sentences.",
            (
                "Says that B has the higher AUC on these 36 patients.",
                "Says that chance could give a gap this large, without calling the models equal.",
                "Proposes a comparison on more patients.",
            ),
            "On the same 36 patients, B ordered readmissions better than A, with an AUC of 0.731 "
            "against 0.612. With so few patients a gap that large could be chance (p = 0.16), so "
            "we have shown neither that B is better in general nor that the two are equal. I "
            "would score both on more patients before choosing.",
            points=3,
        ),
    ),
    hints=(
        "There are three separate questions: is it fair, who leads here, and could that be luck?",
        "A p-value above 0.05 leaves the matter open. It does not close it the other way.",
    ),
    solution="The cases, target and metric match, so the models **can be ranked**, and **B** "
    f"leads here by {p.rounded(0.731 - 0.612)}. Two equally good models would differ by that much "
    "in 16% of such samples, so the gap **could be noise**. It could also be real and large. Only "
    "more patients can settle it (**c**).",
)

OVERLAP = Question(
    id="overlapping-intervals",
    topic="gap",
    title="Two intervals that overlap",
    story="Two lapse models were compared fairly, on the same held-out policies. A paired test of "
    "the difference in AUC gives p = 0.027.",
    tables=(
        p.table(
            ["Model", "AUC", "95% interval"],
            [["A", 0.824, "0.749 to 0.899"], ["B", 0.731, "0.630 to 0.833"]],
        ),
    ),
    parts=(
        p.which_model("better", "Which model does better on these policies?", "A"),
        more_than_noise(True),
        p.lettered(
            "reason",
            "What decides whether the gap is more than noise?",
            [
                p.right("The test of the paired difference."),
                p.wrong("Whether the two intervals overlap.", "judges-by-overlap"),
                p.wrong("Whether A's AUC lies inside B's interval.", "judges-by-overlap"),
                p.wrong("Whether the gap is above 0.05.", "noise-read-as-real"),
            ],
        ),
    ),
    hints=(
        "Each interval says how much one model's AUC would move from sample to sample.",
        "On common cases, an easy sample lifts both AUCs together. What happens to their gap?",
    ),
    solution=f"**A** leads by {p.rounded(0.824 - 0.731)}. The intervals overlap, but much of their "
    "width is luck that both models share, and that cancels in the difference. The paired test "
    "(**a**) allows for this, and p = 0.027 is below 0.05: the gap is **more than noise**.",
)

LARGER_SAMPLE = Question(
    id="how-many-cases",
    topic="gap",
    title="How many cases?",
    story="On 100 claims, the paired gap in MAE between two models has a standard error of $30. "
    "You can collect more claims of the same kind.",
    parts=(
        Number(
            "standard_error",
            "Standard error to expect on 400 claims",
            30 * sqrt(100 / 400),
            decimals=1,
            unit=1,
            slips=(p.slip("forgets-the-root-of-n", 30 * 100 / 400),),
        ),
        Number(
            "claims",
            "Claims needed in all, for a standard error of $10",
            100 * (30 / 10) ** 2,
            "count",
            slips=(p.slip("forgets-the-root-of-n", 100 * 30 / 10),),
        ),
    ),
    hints=(
        "The standard error is the standard deviation of the differences, divided by √n.",
        "Find that standard deviation first. It stays about the same as the sample grows.",
    ),
    solution=f"The differences have a standard deviation of 30 × √100 = ${30 * sqrt(100):.0f}. On "
    f"400 claims the standard error is 300 / √400 = **${p.rounded(300 / sqrt(400))}**. To reach "
    f"$10, √n must be 300 / 10 = 30, so n = **{30**2}**. A third of the noise takes nine times the "
    "cases.",
)

WINTER = replace(p.stated("mae", 940), cases="winter claims")
SUMMER = replace(p.stated("mae", 810), cases="summer claims")
TINY_P = Question(
    id="tiny-p-value",
    topic="gap",
    title="A very small p-value",
    story="Model A has an MAE of $940 on 20,000 held-out winter claims. Model B has an MAE of $810 "
    "on 20,000 held-out summer claims. Both predict ultimate cost, and both were prepared by the "
    "same rules on training data only. A t test of the two sets of errors gives p < 0.001.",
    parts=(p.verdict(WINTER, SUMMER), p.mismatches(WINTER, SUMMER)),
    hints=(
        "A small p-value says that something other than chance is at work. Does it say what?",
        "List everything that differs between the two figures, apart from the model.",
    ),
    solution=p.paragraphs(
        p.audit_working(WINTER, SUMMER),
        "The test shows that the $130 gap is not chance. It cannot say whether the gap comes from "
        "the models or from the seasons. Audit first, and test afterwards.",
    ),
)

SAVING, BY_ROW, BY_PERSON = 5, 1.85, 3.25
SAME_PEOPLE = Question(
    id="recurring-members",
    topic="gap",
    title="The same people, year after year",
    story="Two cost models are compared fairly on held-out members of a health plan. Each member "
    f"has three to five rows, one for each year. A's MAE exceeds B's by ${SAVING:.2f}. The "
    f"standard error of that gap is ${BY_ROW} if each row counts as a separate case, and "
    f"${BY_PERSON} if each member's rows are kept together.",
    task="Choose the standard error that suits these data, and take the gap (A − B) ± 1.96 "
    "standard errors.",
    parts=(
        *(
            replace(
                end,
                slips=(
                    *end.slips,
                    p.slip("counts-rows-not-people", SAVING + sign * 1.96 * BY_ROW),
                ),
            )
            for end, sign in zip(interval_ends(SAVING, BY_PERSON, 1.96, 1), (-1, 1), strict=True)
        ),
        more_than_noise(False, from_interval=True),
    ),
    hints=(
        "If a model misjudges a member this year, what will it probably do next year?",
        "Five rows from one person hold less evidence than one row from each of five people.",
    ),
    solution="A member's rows rise and fall together, so the member is the unit. The interval is "
    f"{SAVING} ± 1.96 × {BY_PERSON}: from **{p.rounded(SAVING - 1.96 * BY_PERSON)}** to "
    f"**{p.rounded(SAVING + 1.96 * BY_PERSON)}**. It includes 0, so the gap **could be noise**. By "
    f"row it would start at {p.rounded(SAVING - 1.96 * BY_ROW)}, and claim more than the data "
    "show.",
)

QUESTIONS = tuple(
    map(p.pruned, (SIX_CLAIMS, EARLY_LEAD, OVERLAP, LARGER_SAMPLE, TINY_P, SAME_PEOPLE))
)
