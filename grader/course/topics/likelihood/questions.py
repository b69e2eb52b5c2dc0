"""Likelihood, AIC and deviance."""

from dataclasses import replace

from grader.course import parts as p
from grader.course.parts import r_output
from grader.course.parts.audits import mismatches, verdict
from grader.course.parts.criteria import GOES_BY_DEVIANCE, Deletions, Fits
from grader.course.parts.deviances import ClaimCounts, Constants, Probabilities
from grader.course.parts.likelihoods import aic, held_out_deviance
from grader.course.parts.mistakes import FORGETS_TO_DOUBLE, TRUSTS_TRAINING_ERROR
from grader.course.parts.reports import two_reports
from grader.course.topics.likelihood.mistakes import OVERLOOKS_THE_DELETED_ROWS, READS_DF_AS_ROWS
from grader.marking import Number, Question, Written

FITS = Fits((-520.4, -514.9), (4, 7), 800)
TWO_CRITERIA = Question(
    id="two-criteria",
    topic="likelihood",
    title="AIC and BIC by hand",
    story="A life insurer fits two logistic regressions for lapses to the same 800 policies. "
    "Model B adds the sales channel, which has four levels, to Model A.",
    tables=(FITS.table,),
    parts=FITS.parts(),
    hints=(
        "Both criteria start from −2 × the loglikelihood, which is a positive number here.",
        "AIC adds 2 for each parameter. BIC adds ln(800) for each, using `LN` in a spreadsheet.",
    ),
    solution=p.paragraphs(
        FITS.working(),
        "The three extra parameters improve −2 × the loglikelihood by 11. That is more than AIC's "
        "penalty of 6 for them, but less than BIC's penalty of 20.05.",
    ),
)

# This chapter's R output is what R gives on the RAND data. The calls are in scripts/r_output.R.
ADMISSIONS = Deletions(
    "totadm > 0",
    dict.fromkeys(("xage", "female", "disea", "physlm", "income"), 1),
    (1752.9, 1759.3, 1757.5, 1753.5, 1770.2, 1752.9),
    cases=2853,
)
BACKWARD = Question(
    id="drop-one",
    topic="likelihood",
    title="One step of backward selection",
    story="Your assistant fits a logistic regression for hospital admission to 2,853 people in "
    "the first year of the RAND experiment. The predictors are age (`xage`), sex (`female`), "
    "chronic diseases (`disea`), physical limitation (`physlm`) and income. Here is the output "
    "from `drop1`.",
    task=ADMISSIONS.printed,
    parts=(
        *ADMISSIONS.parts("female"),
        p.lettered(
            "deviance",
            "No row has a lower deviance than the first. What does that show?",
            [
                p.wrong("Every variable helps to predict new cases.", GOES_BY_DEVIANCE),
                p.right("Nothing, since training deviance cannot fall when a variable is dropped."),
                p.wrong(
                    "The full model will also have the lowest deviance on a test set.",
                    TRUSTS_TRAINING_ERROR,
                ),
                p.wrong(
                    "The full model should be kept, whatever the AIC column says.",
                    GOES_BY_DEVIANCE,
                ),
            ],
        ),
    ),
    hints=(
        "Each row gives the deviance and the AIC after that one variable has been dropped.",
        "Dropping a variable raises the deviance, but it also takes ln(2,853) off BIC's penalty.",
    ),
    solution=p.paragraphs(
        ADMISSIONS.working("female"),
        "The larger model can always match the smaller one by setting a coefficient to 0, so its "
        "training deviance is never higher (**b**). That is why we need a penalty.",
    ),
)

SUMMARY_A = (
    """
glm(formula = mdvis ~ disea, family = poisson, data = rand)
""",
    r_output.glm_fit((92389, 20189), (86732, 20188), 0, 127641),
)
SUMMARY_B = (
    """
glm(formula = mdvis ~ disea + ghindx, family = poisson, data = rand)
""",
    """
Coefficients:
              Estimate Std. Error z value Pr(>|z|)
(Intercept)  1.0413600  0.0270432   38.51   <2e-16
disea        0.0355810  0.0006416   55.46   <2e-16
ghindx      -0.0069455  0.0003178  -21.86   <2e-16

(Dispersion parameter for poisson family taken to be 1)

"""
    + r_output.glm_fit((64342, 14966), (59710, 14964), 5223, 88734),
)
ALL_ROWS, FEWER_ROWS = aic(127641), aic(88734, missing=5223)
HEALTH_INDEX = Question(
    id="health-index",
    topic="likelihood",
    title="A remarkable improvement",
    story="Your assistant models doctor visits in the RAND data, first from chronic diseases "
    "(`disea`), and then with a general health index (`ghindx`) added. The assistant writes: "
    '"The health index lowers the AIC by almost 39,000, so it is by far our best predictor."',
    task=p.paragraphs(
        "Part of `summary` for Model A:",
        r_output.fenced(*SUMMARY_A),
        "Part of `summary` for Model B:",
        r_output.fenced(*SUMMARY_B),
    ),
    parts=(
        verdict(ALL_ROWS, FEWER_ROWS),
        mismatches(ALL_ROWS, FEWER_ROWS),
        Number(
            "rows",
            "Number of rows that Model B was fitted to",
            14967,
            "count",
            slips=p.slips(
                (READS_DF_AS_ROWS, 14966),
                (READS_DF_AS_ROWS, 14964),
                (OVERLOOKS_THE_DELETED_ROWS, 20190),
            ),
        ),
        Written(
            "why",
            "Critique your assistant's conclusion, and say what to do next.",
            (
                "Points out that Model B was fitted to fewer rows, because of missing values.",
                "Explains that AIC adds up over the rows, so fewer rows lower it by themselves.",
                "Proposes fitting both models to the same rows, by dropping or imputing.",
            ),
            "The conclusion does not follow. The health index is missing in 5,223 rows, so Model B "
            "was fitted to 14,967 rows and Model A to 20,190. AIC is built from a sum over the "
            "rows, so dropping a quarter of them lowers it whether or not the index helps. We "
            "should refit both models to the same rows, either by imputing the missing values or "
            "by dropping those rows from both, and then compare the AICs again.",
            points=3,
        ),
    ),
    hints=(
        "The null deviance does not depend on the predictors. Why would it differ here?",
        "The null model has one parameter, so its degrees of freedom are the rows minus 1.",
    ),
    solution=p.paragraphs(
        "The verdict is **cannot rank**, because the models differ in their `sample`. R dropped "
        "the 5,223 rows with no health index from Model B. AIC is built from a sum over the rows, "
        "so both models must be fitted to the same ones.",
        "Model B used 14,966 + 1 = **14,967** rows, and Model A used 20,190. Refitted to B's rows, "
        "Model A has an AIC of 89,202. So the index does help, but by 468, and not by 38,907.",
    ),
)

DOLLARS, LOGS, SUM_OF_LOGS = 254281.00, 56461.49, 64668.41
ON_DOLLARS, ON_LOGS = aic(DOLLARS), replace(aic(LOGS), scale="log")
LOG_TARGET = Question(
    id="log-target",
    topic="likelihood",
    title="Costs and log costs",
    story="Two linear models use the same predictor and the same 15,737 RAND rows with a positive "
    "cost. Model A is `meddol ~ disea`, and Model B is `log(meddol) ~ disea`. R's `AIC` function "
    "prints this table.",
    task=p.paragraphs(
        r_output.fenced(
            r_output.matrix("AB", {"df": "33", "AIC": r_output.column((DOLLARS, LOGS), 7)})
        ),
        "To move a log model's AIC to the dollar scale, add twice the sum of the log costs. That "
        f"sum is {SUM_OF_LOGS:,}.",
    ),
    parts=(
        verdict(
            ON_DOLLARS,
            ON_LOGS,
            "Can the two models be ranked on the AICs as printed?",
            also=("convert first",),
        ),
        mismatches(ON_DOLLARS, ON_LOGS),
        Number(
            "aic_b",
            "Model B's AIC on the dollar scale",
            LOGS + 2 * SUM_OF_LOGS,
            decimals=0,
            slips=p.slips((FORGETS_TO_DOUBLE, LOGS + SUM_OF_LOGS)),
        ),
    ),
    hints=(
        "A likelihood measures how probable the observed values are. Are they the same values?",
        "Start from Model B's printed AIC, and add 2 × the sum.",
    ),
    solution=p.paragraphs(
        "Model A's likelihood is for costs and Model B's is for log costs, so they differ in "
        "their **target**, and the printed AICs **cannot** be ranked. Both `cannot rank` and "
        "`convert first` earn the point, because an adjustment does exist.",
        f"On the dollar scale, B's AIC is {LOGS:,} + 2 × {SUM_OF_LOGS:,} = "
        f"**{p.num(LOGS + 2 * SUM_OF_LOGS)}**. That is still below A's 254,281, but about "
        "two-thirds of the apparent difference came from the scale alone. Each `df` is 3 because "
        "`AIC` counts the variance along with the intercept and the slope.",
    ),
)

TWO_FAMILIES = two_reports(
    id="two-families",
    topic="likelihood",
    title="Two distributions, two deviances",
    story="Two GLMs for claim severity use the same predictors, all known when a claim is filed. "
    "They were prepared and fitted on the same training set, and scored on the same untouched "
    "test set, in dollars. Model A is a gamma GLM, with a mean gamma deviance of 0.84. Model B is "
    "an inverse Gaussian GLM, with a mean inverse Gaussian deviance of 0.0006.",
    a=held_out_deviance("gamma", 0.84),
    b=held_out_deviance("inverse Gaussian", 0.0006),
    hint="Each distribution has its own formula for deviance. Do these two use the same one?",
    explanation="The two deviances are different metrics that share a name. The models themselves "
    "may use different distributions, but you must score both sets of predictions with one "
    "formula, such as gamma deviance or RMSE.",
)

LAPSED = (1, 0, 1, 0)
MODEST = Probabilities(LAPSED, (0.8, 0.6, 0.45, 0.1), model="A")
BOLD = Probabilities(LAPSED, (0.95, 0.9, 0.2, 0.02), model="B")
CONFIDENCE = Question(
    id="same-order",
    topic="likelihood",
    title="The same order, different probabilities",
    story="Two models give the probability of a lapse for the same four test policies. They put "
    "the policies in the same order, so both have an AUC of 0.75.",
    tables=(
        p.case_table(
            {
                "Lapsed (1) or not (0)": LAPSED,
                "Model A": MODEST.predicted,
                "Model B": BOLD.predicted,
            },
            "Policy",
        ),
    ),
    parts=(
        MODEST.log_loss(),
        BOLD.log_loss(),
        p.lower("better", "Which model does log loss prefer?", MODEST.log_loss(), BOLD.log_loss()),
    ),
    hints=(
        "For a policy that did not lapse, the probability given to what happened is 1 − p.",
        "Take −ln of each of the four probabilities, and then average.",
    ),
    solution=p.paragraphs(
        MODEST.working(),
        BOLD.working(),
        "Lower is better, so log loss prefers **A**. Model B is very sure of itself on policies 2 "
        "and 3, and it is wrong about both. AUC sees only the order, so it misses this.",
    ),
)

FLEETS = ClaimCounts((50, 200, 100, 25), (0.04, 0.05, 0.08, 0.16), (0, 13, 6, 7))
EXPOSURE = Question(
    id="four-fleets",
    topic="likelihood",
    title="Claim counts with exposure",
    story="A commercial auto insurer tests a claim frequency model on four groups of policies "
    "that were held out from training.",
    tables=(FLEETS.table,),
    parts=FLEETS.parts(),
    hints=(
        "First find each group's expected claims, μ, which is its exposure times its rate.",
        "A group adds (y − μ)² / μ to the Pearson statistic, and 2 × [y ln(y / μ) − (y − μ)] to "
        "the deviance. When y is 0, take y ln(y / μ) to be 0.",
    ),
    solution=FLEETS.working(),
)

CLAIMS = Constants((800, 100, 8500, 400, 200))
ONE_PRICE = Question(
    id="one-prediction",
    topic="likelihood",
    title="One prediction for every claim",
    story="A pet insurer expects future claims to look like these five, and must use the same "
    "prediction for all of them. The prediction will be used to set premiums.",
    tables=(p.case_table({"Cost in dollars": CLAIMS.costs}, "Claim"),),
    parts=(
        *CLAIMS.parts(),
        Written(
            "why",
            "The pricing manager wants to choose models by MAE, because it is easy to explain. "
            "Write a short reply. Use these five claims, and recommend a metric.",
            (
                "Says that MAE rewards the median, which is below the mean for skewed costs.",
                "Shows with numbers that premiums based on it would not cover the claims.",
                "Recommends a metric that rewards the mean, such as RMSE or deviance.",
            ),
            "MAE is easy to explain, but it favors a model that predicts the typical claim, and "
            "our costs are driven by a few large ones. On these five claims, MAE is best at a "
            "prediction of $400. That would bring in $2,000 to pay $10,000 of claims. I recommend "
            "choosing by deviance or RMSE, which are best at the average cost of $2,000 per claim, "
            "because that is what the premiums must cover.",
            points=3,
        ),
    ),
    hints=(
        "One metric is lowest at the median, and the others are lowest at the mean.",
        "For the last part, take `LN` of each cost, average the five, and take `EXP` of that.",
    ),
    solution=CLAIMS.working(),
)

QUESTIONS = tuple(
    map(
        p.pruned,
        (
            TWO_CRITERIA,
            BACKWARD,
            HEALTH_INDEX,
            LOG_TARGET,
            CONFIDENCE,
            EXPOSURE,
            TWO_FAMILIES,
            ONE_PRICE,
        ),
    )
)
