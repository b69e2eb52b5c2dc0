"""From a business goal to a metric: costs, profit, the top of a list, and transparency."""

from dataclasses import replace
from itertools import accumulate

from grader import metrics
from grader.course import parts as p
from grader.course.parts.classes import from_counts
from grader.course.parts.cutoffs import break_even
from grader.course.parts.mistakes import FORGETS_THE_COST, OPPOSITE_SIGN, WHOLE_LIST_FOR_ITS_TOP
from grader.course.parts.ranking import CHARGES_ONLY_SUCCESSES, Campaign
from grader.course.topics.goals.goals_in_words import CHOOSING
from grader.course.topics.goals.mistakes import BEST_ROI_FOR_BEST_PROFIT, PAST_THE_PEAK
from grader.marking import Number, Question, Written

SCREEN = from_counts(tp=30, fn=10, fp=20, tn=140)
ERROR_TYPES = Question(
    id="priced-errors",
    topic="goals",
    title="Putting a price on errors",
    story="A model flags small claims for review. Reviewing a flagged claim costs $2, whether or "
    "not it turns out to be invalid. Each invalid claim that is not flagged costs $25.",
    tables=(SCREEN.table("predicted", classes=("invalid", "valid")),),
    parts=(
        replace(SCREEN.counts("events first")[2], id="type_one", prompt="Number of Type I errors"),
        replace(SCREEN.rate("accuracy"), id="pcc", prompt="Percent correct classification (PCC)"),
        SCREEN.cost(flag=2, miss=25),
    ),
    hints=(
        "A Type I error is a false positive. In this table, the rows are the predictions.",
        "PCC is another name for accuracy. For the cost, count all the flagged claims, and then "
        "count the invalid claims that were missed.",
    ),
    solution=p.bullets(
        [
            f"The Type I errors are the valid claims that were flagged: **{SCREEN.confusion.fp}**",
            SCREEN.rate_working("accuracy"),
            SCREEN.cost_working(flag=2, miss=25),
        ]
    ),
)

SHORTLIST = from_counts(tp=41, fn=209, fp=59, tn=99_691, model="B")
TOP_HUNDRED = Question(
    id="hundred-invoices",
    topic="goals",
    title="Only 100 can be investigated",
    story="Two models are compared fairly on the same test set of 100,000 invoices, of which 250 "
    "are fraudulent. Investigators can review 100 invoices a month, and they want to find as much "
    "fraud as possible.",
    tables=(
        p.table(
            ["Model", "AUC", "Fraudulent invoices in its top 100"],
            [["A", 0.95, 12], ["B", 0.88, 41]],
        ),
    ),
    parts=(
        replace(
            SHORTLIST.rate("baseline", 4),
            id="baseline",
            prompt="Accuracy if no invoices are flagged",
        ),
        replace(SHORTLIST.rate("precision", 2), prompt="Precision of B's top 100"),
        p.which_model(
            "better",
            "Which model is better for the investigators?",
            "B",
            p.slip(WHOLE_LIST_FOR_ITS_TOP, "A"),
        ),
        Written(
            "why",
            "Explain your choice to the head of the fraud unit, who has seen only the AUCs.",
            (
                "Says that AUC measures the ranking of the whole list, but only the top 100 "
                "invoices are investigated.",
                "Recommends B, because it finds 41 fraudulent invoices compared with A's 12.",
            ),
            "I recommend Model B. AUC measures how well a model ranks all 100,000 invoices, but "
            "your team reviews only the top 100. In that group, B found 41 fraudulent invoices and "
            "A found only 12. A's higher AUC comes from doing better farther down the list, on "
            "invoices that your team will never see.",
            points=2,
        ),
    ),
    hints=(
        "If nothing is flagged, every legitimate invoice is classified correctly.",
        "Precision is the proportion of the reviewed invoices that are fraudulent.",
    ),
    solution="Flagging nothing classifies 99,750 of the 100,000 invoices correctly, for an "
    f"accuracy of **{p.rounded(SHORTLIST.value('baseline'))}**, but it finds no fraud. B's "
    f"precision is 41 / 100 = **{p.rounded(SHORTLIST.value('precision'))}**, compared with 0.1200 "
    "for A. **B** is better for this purpose, no matter what happens farther down the list.",
)

ALERT, FALSE_ALARM = 200, 2000
ALERTS = {"A": (95, 12), "B": (60, 3)}
NETS = [
    Number(
        f"net_{model.lower()}",
        f"Net gain for Model {model} (enter a loss as a negative number)",
        ALERT * true - FALSE_ALARM * false,
        decimals=0,
        unit=1,
        slips=p.slips(
            (FORGETS_THE_COST, ALERT * true),
            (OPPOSITE_SIGN, FALSE_ALARM * false - ALERT * true),
        ),
    )
    for model, (true, false) in ALERTS.items()
]
BREAK_EVEN = FALSE_ALARM / (ALERT + FALSE_ALARM)
TEN_TO_ONE = Question(
    id="dear-false-alarms",
    topic="goals",
    title="When false alarms are expensive",
    story="An insurer freezes every payment that a model flags. A true alert (true positive) saves "
    f"${ALERT}. A false alarm (false positive) drives away a good customer and costs "
    f"{p.dollars(FALSE_ALARM)}. There are no other costs or benefits. Two models were tested on "
    "the same payments.",
    tables=(
        p.table(
            ["Model", "True alerts", "False alarms"], [[m, *each] for m, each in ALERTS.items()]
        ),
    ),
    parts=(
        *NETS,
        p.higher("better", "Which model has the higher net gain?", *NETS),
        break_even(
            "Proportion of alerts that must be true to break even",
            false_alarm=FALSE_ALARM,
            miss=ALERT,
        ),
    ),
    hints=(
        "The net gain is the savings from the true alerts minus the cost of the false alarms.",
        "How many true alerts does it take to pay for one false alarm? How many alerts is that in "
        "total?",
    ),
    solution=p.paragraphs(
        p.bullets(
            f"{model}: {true} × ${ALERT} − {false} × {p.dollars(FALSE_ALARM)} = "
            f"**{p.dollars(ALERT * true - FALSE_ALARM * false)}**"
            for model, (true, false) in ALERTS.items()
        ),
        "**B** has the higher net gain, even though it has fewer true alerts. It takes ten true "
        "alerts to pay for one false alarm, so 10 out of every 11 alerts must be true: 10 / 11 = "
        f"**{p.rounded(BREAK_EVEN)}**.",
    ),
)

BUYERS, LETTER, CUSTOMER = (120, 80, 50, 30, 20), 2, 50
MAILINGS = [
    Campaign(1000 * bands, found, LETTER, CUSTOMER, label=f"for the top {1000 * bands:,}")
    for bands, found in enumerate(accumulate(BUYERS), 1)
]
BEST = max(MAILINGS, key=lambda mailing: mailing.net)
MAILING = Question(
    id="mailing-depth",
    topic="goals",
    title="How many letters?",
    story="A model sorts 5,000 prospects into five bands of 1,000. Band 1 has the highest scores. "
    f"Each letter costs ${LETTER} to send, and each buyer is worth ${CUSTOMER}.",
    tables=(p.case_table({"Buyers if mailed": BUYERS}, "Band"),),
    task="Calculate the net revenue and the ROI from mailing the top 2,000 prospects. Then decide "
    "how many letters to send.",
    parts=(
        MAILINGS[1].net_revenue(),
        MAILINGS[1].roi(),
        Number(
            "letters",
            "Number of letters that maximizes net revenue, mailing whole bands",
            BEST.selected,
            "count",
            slips=(
                p.slip(BEST_ROI_FOR_BEST_PROFIT, 1000),
                p.slip(PAST_THE_PEAK, 4000),
                p.slip(PAST_THE_PEAK, 5000),
            ),
        ),
    ),
    hints=(
        "You pay for every letter, whether or not it leads to a sale.",
        "Keep adding bands as long as the next band brings in more than its letters cost.",
    ),
    solution=p.paragraphs(
        MAILINGS[1].working(),
        "As each band is added, the cumulative net revenue is "
        + ", ".join(p.dollars(mailing.net) for mailing in MAILINGS)
        + f". It peaks at **{BEST.selected:,}** letters. The ROI is highest at 1,000 letters, but "
        "stopping there would leave money on the table.",
    ),
)

SCORES, INQUIRY = (0.6, 0.9, 0.2, 0.7, 0.4), (300, 500, 200, 800, 400)
RECOVERED = (2500, 1500, 900, 0, 0)
NET = metrics.net_revenue([r > 0 for r in RECOVERED], SCORES, 3 / 5, cost=INQUIRY, value=RECOVERED)
SPENT = sum(cost for _, cost in sorted(zip(SCORES, INQUIRY, strict=True))[-3:])
REFERRALS = Question(
    id="three-inquiries",
    topic="goals",
    title="A cost and a return for each case",
    story="A fraud unit investigates the three claims with the highest scores. The table shows "
    "what each investigation would cost and how much it would recover, in dollars.",
    tables=(p.case_table({"Score": SCORES, "Cost": INQUIRY, "Recovery": RECOVERED}, "Claim"),),
    parts=(
        Number(
            "net",
            "Net revenue",
            NET,
            decimals=0,
            unit=1,
            slips=p.slips((FORGETS_THE_COST, NET + SPENT), (CHARGES_ONLY_SUCCESSES, NET + 800)),
        ),
        Campaign(selected=1, found=1, cost=SPENT, value=NET + SPENT).roi(),  # as one lot
        p.change(
            "squared", "If every score is squared, what happens to the net revenue?", NET, NET
        ),
    ),
    hints=(
        "Sort by score first. The claims are not listed in that order.",
        "After squaring, which three claims have the highest scores?",
    ),
    solution="The three highest scores belong to claims 2, 4 and 1. Investigating them costs "
    f"{p.dollars(SPENT)} and recovers {p.dollars(NET + SPENT)}, so the net revenue is "
    f"**{p.dollars(NET)}** and the ROI is {p.num(NET)} / {p.num(SPENT)} = "
    f"**{p.rounded(NET / SPENT)}**. Squaring the scores preserves their order, so the same three "
    "claims are selected and the net revenue is **unchanged**.",
)

QUESTIONS = tuple(
    map(p.pruned, (ERROR_TYPES, TOP_HUNDRED, TEN_TO_ONE, MAILING, REFERRALS, *CHOOSING))
)
