"""Large injury claims: an exam whose numbers are drawn from its seed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from grader.course import parts as p
from grader.course.drawing.dice import Dice
from grader.course.drawing.question_type import draft
from grader.course.mocks.paper import WrittenExam, subtask
from grader.course.parts.classes import Classifier, from_counts
from grader.course.parts.ranking import Top
from grader.marking import Number, Question

CLAIMS = 2000
CAPACITY = 100
INSURERS = ("Larkfield Mutual", "Cedar Hollow Insurance", "Two Rivers Casualty")


@dataclass(frozen=True)
class Case:
    """The facts that the tasks share. `review` and `miss` are costs in dollars."""

    insurer: str
    large: int
    review: int
    miss: int
    glm: Classifier
    boosted: Classifier


def _case(seed: int) -> Case:
    dice = Dice(f"mock exam {seed}")
    while True:
        large = dice.integer(160, 240, 20)
        review, miss = dice.integer(200, 300, 50), dice.integer(1500, 2500, 250)
        tp, fp = dice.integer(large // 2 + 3, large * 6 // 10), dice.integer(150, 230)
        more_found, more_alarms = dice.integer(15, 35), dice.integer(100, 260)
        if abs(review * (more_found + more_alarms) - miss * more_found) >= 3000:
            break

    def model(tp: int, fp: int, name: str, label: str) -> Classifier:
        tn = CLAIMS - large - fp
        return from_counts(tp=tp, fn=large - tp, fp=fp, tn=tn, model=name, label=label)

    glm = model(tp, fp, "glm", "for the GLM")
    boosted = model(tp + more_found, fp + more_alarms, "boosted", "for the boosted tree")
    return Case(dice.pick(INSURERS), large, review, miss, glm, boosted)


def problem(seed: int) -> str:
    c = _case(seed)
    return p.paragraphs(
        f"You are an actuary at {c.insurer}, a made-up auto insurer. A small share of its injury "
        "claims become **large**, which means that they cost more than $50,000 in the end. The "
        "claims department wants to identify these claims **on the day they are reported** and "
        "refer them to a senior adjuster. The finance department also wants to estimate the cost "
        "of all open claims, in order to set reserves.",
        f"Each referral costs {p.dollars(c.review)}, whether or not the claim turns out to be "
        f"large. Each large claim that is not referred costs an extra {p.dollars(c.miss)}. Your "
        "assistant has fit a generalized linear model (GLM) and a boosted tree, and has held out "
        f"a test set of {CLAIMS:,} claims, of which {c.large} became large.",
        "Each subtask is graded on its own. Write for another actuary unless a subtask names a "
        "different reader.",
    )


def _rate(value: float | None) -> str:
    return f"{value or 0:.1%}"


# The vendor's evidence, what is wrong with it, and why that matters.
VENDOR_FLAWS = (
    (
        "was measured on another insurer's injury claims, with the same definition of large",
        "Points out that the two AUCs were measured on different claims",
        "The vendor's AUC comes from another insurer's claims, and ours comes from our test set.",
        "That insurer's large claims may be easier to identify than ours, so the difference could "
        "come from the claims and not from the models.",
    ),
    (
        "was measured on our test set, for predicting whether an attorney becomes involved",
        "Points out that the two AUCs are for different targets",
        "The vendor's AUC is for attorney involvement, and ours is for a cost above $50,000.",
        "One event may be easier to predict than the other, so the vendor's figure does not tell "
        "us how well its model finds large claims.",
    ),
    (
        "was measured on the claims that the vendor used to train its model",
        "Points out that a training AUC is being compared with a test AUC",
        "The vendor's AUC comes from its training data, and ours comes from held-out claims.",
        "A model partly fits the noise in its training data, so the vendor's figure is likely to "
        "overstate how well it would do on new claims.",
    ),
)


def vendor(c: Case, dice: Dice) -> Question:
    ours = dice.integer(78, 83) / 100
    theirs = ours + dice.integer(4, 8) / 100
    evidence, line, flaw, effect = dice.pick(VENDOR_FLAWS)
    return draft(
        topic="audit",
        title="A vendor's offer",
        story=f"The GLM has an AUC of {ours:.2f} on the test set. A vendor offers a model with an "
        f"AUC of {theirs:.2f}, which {evidence}. Your assistant writes, \"The vendor's AUC is "
        'higher, so its model is better and we should buy it."',
        parts=(
            subtask(
                "critique",
                "Critique your assistant's conclusion.",
                (line, flaw),
                ("Explains how that could account for the higher AUC", effect),
                (
                    "Concludes that these figures do not show that either model is better",
                    f"So {theirs:.2f} versus {ours:.2f} does not show that either model is better.",
                ),
            ),
            subtask(
                "fair_test",
                "Describe a fair comparison of the two models. Say which claims you would use, "
                "what both models would predict, and how you would score them.",
                (
                    "Scores both models on the same claims, which neither was trained on",
                    "Have both models score the same recent claims of ours, none of which was used "
                    "to train or tune either model.",
                ),
                (
                    "Uses the same target and the same metric for both",
                    "Judge both on whether a claim went on to cost more than $50,000, and use the "
                    "same metric for both.",
                ),
            ),
        ),
    )


LATE_PREDICTORS = (
    "Number of days until the claim closed",
    "Total defense attorney fees",
    "Number of medical bills paid in the first year",
)
EARLY_PREDICTORS = (
    "Age of the injured person",
    "Whether an ambulance came to the scene",
    "Number of vehicles in the accident",
    "Policy limit",
    "Driver's number of claims in the previous three years",
)


def leakage(c: Case, dice: Dice) -> Question:
    late, candidates = dice.pick(LATE_PREDICTORS), dice.integer(150, 400, 50)
    predictors = dice.shuffled((late, *dice.some(EARLY_PREDICTORS, 4)))
    return draft(
        topic="leakage",
        title="A first draft of the GLM",
        story=p.paragraphs(
            f"For a first draft of the GLM, your assistant took {candidates} candidate predictors "
            "and kept the five that were most strongly related to the target across all claims. "
            "The claims were then split into training and test sets. The test AUC was "
            f"{dice.integer(94, 98) / 100:.2f}. These are the five predictors:",
            p.bullets(predictors),
        ),
        parts=(
            subtask(
                "predictor",
                "Identify the predictor that should not be used, and explain why.",
                (f'Identifies "{late}"', f'"{late}" should not be used.'),
                (
                    "Explains that it is not known on the day that a claim is reported",
                    "It is known only well after the claim is reported, and it partly reflects the "
                    "outcome. It inflates the test AUC, and the model could not use it on the day "
                    "that a referral is made.",
                ),
            ),
            subtask(
                "selection",
                "Critique the way that the predictors were selected, and recommend a correction.",
                (
                    "Explains that the test claims influenced the selection, so the test AUC is "
                    "likely too high",
                    "The outcomes of the test claims helped to choose the predictors. Those claims "
                    "no longer stand in for new ones, so the test AUC is likely too high.",
                ),
                (
                    "Recommends splitting first, and selecting on the training data only",
                    "Split the data first, select the predictors on the training set only, and "
                    "then score the test set once.",
                ),
            ),
        ),
    )


def complexity(c: Case, dice: Dice) -> Question:
    depths, best = (1, 2, 4, 8), dice.integer(1, 2)
    peak = dice.integer(805, 835)
    held_out = [peak - abs(n - best) * dice.integer(18, 26) for n in range(4)]
    training = [peak - 5, peak + 25, peak + dice.integer(55, 75), dice.integer(965, 995)]
    fit, checked = ([f"{auc / 1000:.3f}" for auc in each] for each in (training, held_out))
    return draft(
        topic="validation",
        title="Tuning the boosted tree",
        story="Your assistant tried four values for the maximum depth of the boosted tree, using "
        "five-fold cross-validation on the training set. Your assistant prefers a depth of 8.",
        tables=(
            p.table(
                ["Maximum depth", "Training AUC", "Cross-validation AUC"],
                zip(depths, fit, checked, strict=True),
            ),
        ),
        parts=(
            subtask(
                "pattern",
                "Explain why the two AUCs follow different patterns as the depth increases.",
                (
                    "Explains that a more flexible model fits its own training data more closely",
                    "Deeper trees are more flexible, so they fit the training claims more and more "
                    "closely, and the training AUC keeps rising.",
                ),
                (
                    "Explains that deep trees overfit, so they do worse on held-out claims",
                    "At first the extra depth captures real patterns, which reduces bias. After "
                    "that it mostly fits noise, which adds variance. This is overfitting, and it "
                    "lowers the AUC on the held-out folds.",
                ),
            ),
            subtask(
                "depth",
                "Recommend a depth, and justify your recommendation. Explain why you rely on one "
                "of the two AUCs and not on the other.",
                (
                    f"Recommends a depth of {depths[best]}, citing its cross-validation AUC",
                    f"I recommend a depth of {depths[best]}, which has the highest "
                    f"cross-validation AUC, {checked[best]}, versus {checked[3]} at a depth of 8.",
                ),
                (
                    "Says that the model will be used on new claims, which training AUC does not "
                    "represent",
                    "The model will score newly reported claims. Cross-validation estimates its "
                    "performance on such claims, and the training AUC does not.",
                ),
            ),
        ),
    )


def accuracy(c: Case, dice: Dice) -> Question:
    glm = c.glm
    sensitivity, baseline = _rate(glm.value("sensitivity")), _rate(glm.value("baseline"))
    return draft(
        topic="thresholds",
        title="The confusion matrix",
        story="The table shows the final GLM's results on the test set at the chosen cutoff. A "
        'large claim is the positive class. The claims manager says, "This model is only '
        f'{_rate(glm.value("accuracy"))} accurate. We would do better by referring no claims."',
        tables=(glm.table("predicted", "events last", ("large", "not large")),),
        parts=(
            replace(glm.rate("sensitivity"), prompt="Calculate the sensitivity."),
            replace(glm.rate("precision"), prompt="Calculate the precision."),
            subtask(
                "reply",
                "Write a reply to the claims manager, who has no background in statistics. "
                "Address the accuracy of referring no claims, the large claims that are caught, "
                "and the costs.",
                (
                    "Explains that referring no claims is accurate only because large claims are "
                    "rare",
                    f"Referring no claims would be right {baseline} of the time, but only because "
                    "large claims are rare.",
                ),
                (
                    "Compares the large claims that are caught, using numbers and plain words",
                    f"It would catch none of the {c.large} large claims, while the model catches "
                    f"{glm.confusion.tp} of them, or {sensitivity}.",
                ),
                (
                    "Brings in the costs: says that the two kinds of error cost different amounts, "
                    "or compares the total costs",
                    "Accuracy counts every error the same. But a missed large claim costs us "
                    f"{p.dollars(c.miss)} and an unneeded referral costs {p.dollars(c.review)}, so "
                    "we should judge the model by its total cost.",
                ),
            ),
        ),
        solution=glm.working("sensitivity", "precision"),
    )


def costs(c: Case, dice: Dice) -> Question:
    models = {"GLM": c.glm, "boosted tree": c.boosted}
    totals = {name: m.cost(miss=c.miss, flag=c.review) for name, m in models.items()}
    (cheaper, low), (other, high) = sorted(
        ((name, total.value or 0) for name, total in totals.items()), key=lambda pair: pair[1]
    )
    a, b = c.glm.confusion, c.boosted.confusion
    return draft(
        topic="goals",
        title="Choosing a model",
        story="The table shows both models' results on the test set. The total cost is the cost "
        "of all the referrals plus the extra cost of the large claims that are missed.",
        tables=(
            p.table(
                ["", "GLM", "Boosted tree"],
                [
                    ["Large, referred", a.tp, b.tp],
                    ["Large, not referred", a.fn, b.fn],
                    ["Not large, referred", a.fp, b.fp],
                    ["Not large, not referred", a.tn, b.tn],
                ],
            ),
        ),
        parts=(
            *(
                replace(t, prompt=f"Calculate the {name}'s total cost.")
                for name, t in totals.items()
            ),
            subtask(
                "recommend",
                "Recommend one of the two models, justify your recommendation, and give one "
                "caution. Explain where the difference in total cost comes from.",
                (
                    "Makes a clear recommendation that takes both total costs into account",
                    f"I recommend the {cheaper}. On the same test claims it costs "
                    f"{p.dollars(low)}, versus {p.dollars(high)} for the {other}.",
                ),
                (
                    "Weighs the extra large claims that are caught against the extra referrals",
                    f"The boosted tree catches {b.tp - a.tp} more large claims, which saves "
                    f"{p.dollars((b.tp - a.tp) * c.miss)}, and it makes "
                    f"{b.tp + b.fp - a.tp - a.fp} more referrals, which cost "
                    f"{p.dollars((b.tp + b.fp - a.tp - a.fp) * c.review)}.",
                ),
                (
                    "Gives a limitation or another business concern, such as the assumed costs, "
                    "the cutoffs or interpretability",
                    "This result depends on the two assumed costs and on each model's cutoff, so "
                    "it should be checked again if they change.",
                ),
            ),
        ),
        solution=p.paragraphs(
            *(each.cost_working(miss=c.miss, flag=c.review) for each in models.values())
        ),
    )


def capacity(c: Case, dice: Dice) -> Question:
    # The top of the list is richer in large claims than everything above the cutoff.
    found = round(CAPACITY * (c.glm.value("precision") or 0)) + dice.integer(8, 18)
    lift = Top(CLAIMS, c.large, CAPACITY, found).lift()
    at_random = c.large * CAPACITY // CLAIMS
    return draft(
        topic="ranking",
        title="A limit on referrals",
        story=f"Suppose that the senior adjusters can take only {CAPACITY} of every {CLAIMS:,} "
        f"claims. Of the {CAPACITY} test claims with the highest GLM scores, {found} became large.",
        parts=(
            replace(lift, prompt=f"Calculate the lift for these {CAPACITY} claims."),
            subtask(
                "measure",
                "Explain to the claims manager what this lift means, and why it is more useful "
                "than AUC in this situation.",
                (
                    "Explains lift as a comparison with choosing claims at random, using numbers",
                    f"If we chose {CAPACITY} claims at random, about {at_random} would be large. "
                    f"The model's top {CAPACITY} include {found}, which is {lift.key} times as "
                    "many.",
                ),
                (
                    "Says that AUC judges the whole ranking, but only the top claims are referred",
                    "AUC measures how well the model ranks all claims, including the 95% that the "
                    "senior adjusters will never see. Lift looks only at the claims that they get.",
                ),
            ),
        ),
        solution=f"Lift = ({found} / {CAPACITY}) / ({c.large} / {CLAIMS:,}) = **{lift.key}**",
    )


def reserves(c: Case, dice: Dice) -> Question:
    mean = dice.integer(18000, 24000, 100)
    gamma, logged = mean + dice.pick((-200, -100, 100, 200)), mean - dice.integer(3500, 5500, 100)
    mae, rmse = dice.integer(13000, 15000, 100), dice.integer(31000, 36000, 100)
    rows = {
        "Gamma GLM": (gamma, mae, rmse),
        "Linear model of log cost": (
            logged,
            mae - dice.integer(700, 1500, 100),
            rmse + dice.integer(900, 2500, 100),
        ),
    }
    short = (mean - logged) * CLAIMS
    return draft(
        topic="errors",
        title="Setting reserves",
        story=f"Two more models predict the cost of each of the {CLAIMS:,} test claims, whose mean "
        f"actual cost is {p.dollars(mean)}. The linear model's predictions were exponentiated to "
        "put them in dollars. Your assistant prefers that model because its MAE is lower.",
        tables=(
            p.table(
                ["Model", "Mean prediction", "MAE", "RMSE"],
                [[name, *map(p.dollars, row)] for name, row in rows.items()],
            ),
        ),
        parts=(
            Number(
                "shortfall",
                "Calculate how far the linear model's total falls short of the actual total.",
                short,
                decimals=0,
                unit=1,
            ),
            subtask(
                "reserving",
                "Recommend one of the two models for setting reserves, and justify your "
                "recommendation. Respond to your assistant's point about the MAE.",
                (
                    "Recommends the gamma GLM, citing its mean prediction or its RMSE",
                    f"I recommend the gamma GLM. Its mean prediction, {p.dollars(gamma)}, is close "
                    f"to the actual mean of {p.dollars(mean)}, and its RMSE is lower.",
                ),
                (
                    "Explains that MAE rewards predicting the median, which is below the mean for "
                    "skewed costs",
                    "MAE rewards predictions near the median. Claim costs are skewed to the right, "
                    "so a model can lower its MAE by predicting less than the mean.",
                ),
                (
                    "Says that reserves must cover the total cost, which depends on the mean",
                    "Reserves have to cover the total cost, and the linear model would leave them "
                    f"{p.dollars(short)} short on these claims.",
                ),
            ),
        ),
        solution=f"({p.dollars(mean)} − {p.dollars(logged)}) × {CLAIMS:,} = **{p.dollars(short)}**",
    )


def summary(c: Case, dice: Dice) -> Question:
    error, clear = dice.integer(6, 12), dice.chance()
    saving = round(error * (dice.integer(26, 38) if clear else dice.integer(9, 15)) / 10)
    low, high = saving - 1.96 * error, saving + 1.96 * error
    may = "are unlikely to" if clear else "could"
    if clear:
        advice = "I recommend that we start using the model to refer claims."
        span = f"between about {p.dollars(round(low))} and {p.dollars(round(high))} per claim"
        reading = f"The true savings are likely {span}, so chance is an unlikely explanation."
    else:
        advice = "I recommend that we extend the trial before we commit to the model."
        span = f"a loss of {p.dollars(round(-low))} to savings of {p.dollars(round(high))}"
        reading = (
            f"The true result could be anywhere from {span} per claim, so the savings that we saw "
            "could be due to chance."
        )
    return draft(
        topic="gap",
        title="The executive summary",
        story=f"In a three-month trial in one state, {dice.integer(2500, 4000, 500):,} new claims "
        "were screened both by the chosen model and by the current method, which relies on "
        f"adjusters' judgment. The model's cost was lower by a mean of {p.dollars(saving)} per "
        f"claim. The standard error of this difference is {p.dollars(error)}.",
        parts=(
            Number(
                "low",
                "Calculate the lower end of a 95% confidence interval for the savings per claim. "
                "Use 1.96 standard errors.",
                low,
                unit=1,
            ),
            subtask(
                "memo",
                "Write a short summary for the vice president of claims, who must decide whether "
                "to adopt the model. Cover its purpose, the evidence, a limitation, and a next "
                "step.",
                ("States a clear recommendation that fits the evidence", advice),
                (
                    "Says what the model is for, in terms of the business problem",
                    "The model picks out the injury claims that are likely to become large, so "
                    "that a senior adjuster can take them on the day they are reported.",
                ),
                (
                    "Gives the estimated savings in dollars, and what they are compared with",
                    f"In the trial it saved {p.dollars(saving)} per claim over our current method.",
                ),
                (
                    f"Says, without jargon, that the savings {may} be due to chance",
                    reading,
                ),
                (
                    "Gives a limitation of the trial, and a next step",
                    "The trial covered only one state for three months, so we should track the "
                    "results in other states and seasons.",
                ),
            ),
        ),
        solution=f"{saving} − 1.96 × {error} = **{p.dollars(low)}**",
    )


TASKS: dict[str, Callable[[Case, Dice], Question]] = {
    "exam-vendor": vendor,
    "exam-leakage": leakage,
    "exam-complexity": complexity,
    "exam-accuracy": accuracy,
    "exam-costs": costs,
    "exam-capacity": capacity,
    "exam-reserves": reserves,
    "exam-summary": summary,
}


def _task(name: str, seed: int) -> Question:
    return p.pruned(TASKS[name](_case(seed), Dice(f"{name} {seed}")))


EXAM = WrittenExam(
    "large injury claims", 105, problem, {name: partial(_task, name) for name in TASKS}
)
