"""From a business goal to a metric: costs, profit, the top of a list, and transparency."""

from dataclasses import replace
from itertools import accumulate

from grader import metrics
from grader.bank import parts as p
from grader.bank.goals_in_words import CHOOSING
from grader.marking import Number, Question, Written

SCREEN = p.from_counts(tp=30, fn=10, fp=20, tn=140)
ERROR_TYPES = Question(
    id="priced-errors",
    topic="goals",
    title="Putting a price on errors",
    story="A screen marks small claims for a check. Checking a flagged claim costs $2, whether or "
    "not it proves faulty. Each faulty claim that is missed costs $25.",
    tables=(SCREEN.table("predicted", classes=("faulty", "sound")),),
    parts=(
        replace(SCREEN.counts("events first")[2], id="type_one", prompt="Type I errors"),
        replace(SCREEN.rate("accuracy"), id="pcc", prompt="PCC"),
        SCREEN.cost(flag=2, miss=25),
    ),
    hints=(
        "A Type I error is a false alarm. The predictions are in the rows here.",
        "PCC is accuracy. For the cost, count all the flagged claims, and then the missed ones.",
    ),
    solution=p.bullets(
        [
            f"Type I errors are the sound claims that were flagged: **{SCREEN.confusion.fp}**",
            SCREEN.rate_working("accuracy"),
            SCREEN.cost_working(flag=2, miss=25),
        ]
    ),
)

SHORTLIST = p.from_counts(tp=41, fn=209, fp=59, tn=99_691, model="B")
TOP_HUNDRED = Question(
    id="hundred-invoices",
    topic="goals",
    title="Only 100 can be opened",
    story="Two models are compared fairly on the same 100,000 held-out invoices, of which 250 are "
    "fraudulent. Investigators can open 100 invoices a month, and want to find as many frauds as "
    "they can.",
    tables=(
        p.table(["Model", "AUC", "Frauds in its top 100"], [["A", 0.95, 12], ["B", 0.88, 41]]),
    ),
    parts=(
        replace(
            SHORTLIST.rate("baseline", 4), id="baseline", prompt="Accuracy of flagging no invoice"
        ),
        replace(SHORTLIST.rate("precision", 2), prompt="Precision of B's top 100"),
        p.which_model(
            "better",
            "Which model serves the investigators better?",
            "B",
            p.slip("whole-list-for-its-top", "A"),
        ),
        Written(
            "why",
            "Explain your choice to the head of the fraud unit, who has seen only the AUCs.",
            (
                "Says that AUC judges the whole list, while only the top 100 are acted on.",
                "Chooses B, on its 41 frauds against 12.",
            ),
            "AUC scores the order of all 100,000 invoices, but your team only ever sees the first "
            "100. There, B found 41 frauds and A found 12. A's advantage lies further down the "
            "list, where nobody looks, so I recommend B.",
            points=2,
        ),
    ),
    hints=(
        "A rule that flags nothing is right about every honest invoice.",
        "Precision is the share of the opened invoices that are frauds.",
    ),
    solution=f"Flagging none is right on 99,750 of 100,000 invoices: "
    f"**{p.rounded(SHORTLIST.value('baseline'))}**, with no fraud found. B's precision is 41 / 100 "
    f"= **{p.rounded(SHORTLIST.value('precision'))}**, against 0.1200 for A. **B** is better for "
    "this use, whatever happens further down the list.",
)

ALERT, FALSE_ALARM = 200, 2000
ALERTS = {"A": (95, 12), "B": (60, 3)}
NETS = [
    Number(
        f"net_{model.lower()}",
        f"Net gain for Model {model} (a loss is negative)",
        ALERT * true - FALSE_ALARM * false,
        decimals=0,
        unit=1,
        slips=p.slips(
            ("forgets-the-cost", ALERT * true),
            ("opposite-sign", FALSE_ALARM * false - ALERT * true),
        ),
    )
    for model, (true, false) in ALERTS.items()
]
BREAK_EVEN = FALSE_ALARM / (ALERT + FALSE_ALARM)
TEN_TO_ONE = Question(
    id="dear-false-alarms",
    topic="goals",
    title="False alarms at ten times the gain",
    story=f"An insurer freezes each payment that a model flags. A true alert gains ${ALERT}. A "
    f"false alarm drives a good customer away, and costs {p.dollars(FALSE_ALARM)}. Nothing else "
    "counts. Two models were run on the same held-out payments.",
    tables=(
        p.table(
            ["Model", "True alerts", "False alarms"], [[m, *each] for m, each in ALERTS.items()]
        ),
    ),
    parts=(
        *NETS,
        p.higher("better", "Which model is worth more?", *NETS),
        p.break_even(
            "Share of the alerts that must be true, to break even",
            false_alarm=FALSE_ALARM,
            miss=ALERT,
        ),
    ),
    hints=(
        "Net gain is what the true alerts bring in, less what the false alarms cost.",
        "How many true alerts pay for one false alarm? How many alerts is that in all?",
    ),
    solution=p.paragraphs(
        p.bullets(
            f"{model}: {true} × ${ALERT} − {false} × {p.dollars(FALSE_ALARM)} = "
            f"**{p.dollars(ALERT * true - FALSE_ALARM * false)}**"
            for model, (true, false) in ALERTS.items()
        ),
        "**B** is worth more, though it finds less. Ten true alerts pay for one false alarm, so "
        f"10 in every 11 alerts must be true: **{p.rounded(BREAK_EVEN)}**.",
    ),
)

BUYERS, LETTER, CUSTOMER = (120, 80, 50, 30, 20), 2, 50
MAILINGS = [
    p.Campaign(1000 * bands, found, LETTER, CUSTOMER, label=f"for the top {1000 * bands:,}")
    for bands, found in enumerate(accumulate(BUYERS), 1)
]
BEST = max(MAILINGS, key=lambda mailing: mailing.net)
MAILING = Question(
    id="mailing-depth",
    topic="goals",
    title="How many letters?",
    story="A model sorts 5,000 prospects into five bands of 1,000. Band 1 has the highest scores. "
    f"A letter costs ${LETTER}, and each buyer is worth ${CUSTOMER}.",
    tables=(p.case_table({"Buyers, if written to": BUYERS}, "Band"),),
    task="Find the net revenue and the ROI of writing to the top 2,000. Then choose a depth.",
    parts=(
        MAILINGS[1].net_revenue(),
        MAILINGS[1].roi(),
        Number(
            "letters",
            "Number of letters for the highest net revenue: 1000, 2000 and so on",
            BEST.selected,
            "count",
            slips=(
                p.slip("best-roi-for-best-profit", 1000),
                p.slip("past-the-peak", 4000),
                p.slip("past-the-peak", 5000),
            ),
        ),
    ),
    hints=(
        "Every letter costs money, whether or not it finds a buyer.",
        "Go down the bands, for as long as a band brings in more than its letters cost.",
    ),
    solution=p.paragraphs(
        MAILINGS[1].working(),
        "Band by band, the cumulative net revenue is "
        + ", ".join(p.dollars(mailing.net) for mailing in MAILINGS)
        + f". It peaks at **{BEST.selected:,}** letters. The ROI is highest at 1,000, but stopping "
        "there would leave money unearned.",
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
    story="A unit investigates the three claims with the highest scores. Each investigation has "
    "its own cost, and recovers its own amount, in dollars.",
    tables=(p.case_table({"Score": SCORES, "Cost": INQUIRY, "Would recover": RECOVERED}, "Claim"),),
    parts=(
        Number(
            "net",
            "Net revenue",
            NET,
            decimals=0,
            unit=1,
            slips=p.slips(("forgets-the-cost", NET + SPENT), ("charges-only-successes", NET + 800)),
        ),
        p.Campaign(selected=1, found=1, cost=SPENT, value=NET + SPENT).roi(),  # as one lot
        p.change("squared", "Every score is squared. What happens to the net revenue?", NET, NET),
    ),
    hints=(
        "Sort by score first. The claims are not listed in that order.",
        "After squaring, which three claims have the highest scores?",
    ),
    solution=f"The top three are claims 2, 4 and 1. They cost {p.dollars(SPENT)} and recover "
    f"{p.dollars(NET + SPENT)}, so the net revenue is **{p.dollars(NET)}** and the ROI is "
    f"{p.num(NET)} / {p.num(SPENT)} = **{p.rounded(NET / SPENT)}**. Squaring keeps the order, so "
    "the same three are chosen, and the net revenue is **unchanged**.",
)

QUESTIONS = tuple(
    map(p.pruned, (ERROR_TYPES, TOP_HUNDRED, TEN_TO_ONE, MAILING, REFERRALS, *CHOOSING))
)
