"""Pricing water claims: diagnostic graphs, AIC, a double lift chart, and what RMSE means."""

import math

from grader.course import parts as p
from grader.course.graphs import Axis, Curve, Diagonal, Graph, Rule, Scatter, reading, side_by_side
from grader.course.mocks.paper import fitted_exam, results_beside, subtask
from grader.course.parts.criteria import LEAVES_OUT_THE_PENALTY, SWAPS_THE_PENALTIES
from grader.course.parts.mistakes import OPPOSITE_SIGN
from grader.course.parts.r_output import fenced
from grader.marking import Number, Question

R = results_beside(__file__)
CLAIMS, FIFTHS = 3000, (1, 2, 3, 4, 5)
PROBLEM = p.paragraphs(
    "You are an actuary at Millbrook Home Insurance, a made-up insurer. The pricing team needs the "
    "**expected cost of a water damage claim** for each home, so that premiums add up to what the "
    "insurer will pay. State regulators require the insurer to file each rating factor and to "
    "explain its effect.",
    f"Your assistant has {2 * CLAIMS:,} claims, split at random into training and test sets of "
    f"{CLAIMS:,} each. The target variable, `cost`, is in dollars, and is always positive. The "
    "predictors are `area` (in hundreds of square feet), the home's `age` in years, `basement` "
    "(1 if there is a finished basement) and `region` (four levels).",
)

_FITTED, _RESIDUALS = ([value / 1000 for value in R[name]] for name in ("fitted", "residuals"))
DIAGNOSTICS = Question(
    id="water-diagnostics",
    topic="diagnostics",
    title="A first model",
    story="Your assistant fits a linear model of `cost` by least squares. The graphs show 200 of "
    "the training claims, chosen at random. The first is in thousands of dollars.",
    task=side_by_side(
        Graph(
            Axis.over("Fitted values", _FITTED),
            Axis.over("Residuals", _RESIDUALS),
            [Scatter(_FITTED, _RESIDUALS), Rule(h=0, color="gray")],
            title="Residuals vs Fitted",
        ),
        Graph(
            Axis.over("Theoretical Quantiles", R["quantiles"]),
            Axis.over("Standardized residuals", R["standardized"]),
            [Scatter(R["quantiles"], R["standardized"]), Diagonal(*R["qqline"], dash="dotted")],
            title="Q-Q Residuals",
        ),
    ),
    parts=(
        subtask(
            "describe",
            "For each graph, describe the pattern, and identify the assumption of the linear "
            "model that it calls into question.",
            (
                "Says that the residuals spread out as the fitted value rises, so the variance is "
                "not constant",
                "In the first graph, the residuals fan out as the fitted value rises, so the "
                "variance is not constant.",
            ),
            (
                "Says that the upper end of the Q-Q plot is far above the line, so the errors are "
                "right-skewed and not normal",
                "In the Q-Q plot, the largest residuals are far above the line, so the errors are "
                "skewed to the right and are not normal.",
            ),
        ),
        subtask(
            "recommend",
            "Recommend a distribution and a link function for a GLM, and justify each choice.",
            (
                "Recommends the gamma or inverse Gaussian distribution, because the cost is "
                "positive and skewed or its variance grows with its mean",
                "I recommend a gamma distribution, because costs are positive and right-skewed, "
                "and their variance grows with the mean.",
            ),
            (
                "Recommends the log link, because it keeps predictions positive or gives "
                "multiplicative factors",
                "I recommend a log link. It keeps every prediction positive, and it turns each "
                "coefficient into a multiplicative factor that we can file.",
            ),
        ),
    ),
)

BASEMENT = 0.4394630
FACTORS = Question(
    id="water-factors",
    topic="likelihood",
    title="A gamma GLM",
    story="Your assistant fits `gamma`, a gamma GLM of `cost` with a log link, and `logged`, a "
    "linear model of `log(cost)`. Both use the same claims and the same three predictors. Your "
    'assistant writes, "The AIC of `logged` is far lower, so it is the better model."',
    task=p.paragraphs(
        "The coefficients of `gamma`:",
        fenced(R["coefficients"]),
        "The output of `AIC(gamma, logged)`:",
        fenced(R["aics"]),
    ),
    parts=(
        Number(
            "factor",
            "Calculate the factor by which a finished basement multiplies the GLM's expected cost.",
            math.exp(BASEMENT),
        ),
        subtask(
            "critique",
            "Critique your assistant's conclusion, and describe a fair way to compare the models.",
            (
                "Explains that the AICs cannot be compared, because one model's target is the "
                "cost and the other's is its log",
                "The conclusion does not follow. One likelihood is for the cost and the other is "
                "for its log, so the two AICs are on different scales.",
            ),
            (
                "Compares both models in dollars on the same held-out claims, or adjusts the AIC "
                "for the transformation",
                "I would convert the linear model's predictions to dollars, correcting the bias "
                "from exponentiating, and compare both models' RMSEs on the test set.",
            ),
        ),
    ),
    solution=f"With a log link, it is exp({BASEMENT}) = **{p.rounded(math.exp(BASEMENT))}**.",
)

_BY_AIC = round(59332.75 - 59339.01, 2)
_BY_BIC = _BY_AIC + 3 * (math.log(CLAIMS) - 2)
REGION = Question(
    id="water-region",
    topic="choosing",
    title="Whether to add region",
    story=f"The model `regional` adds `region` to `gamma`, and is fitted to the same {CLAIMS:,} "
    "claims. The column `df` is the number of parameters. A new rating factor would need its own "
    "filing in each state.",
    task=fenced(R["regions"]),
    parts=(
        Number(
            "bic",
            "Calculate the BIC of regional minus the BIC of gamma.",
            _BY_BIC,
            decimals=1,
            slips=p.slips(
                (OPPOSITE_SIGN, -_BY_BIC),
                (SWAPS_THE_PENALTIES, _BY_AIC),
                (LEAVES_OUT_THE_PENALTY, _BY_AIC - 6),
            ),
        ),
        subtask(
            "recommend",
            "Say which model each criterion prefers, and explain why they can disagree. Then "
            "recommend a model, and justify it in terms of the business problem.",
            (
                "Says that AIC prefers the model with region, and BIC the model without it",
                "AIC is 6.3 lower with region, and BIC is 11.8 higher, so AIC would add it and "
                "BIC would not.",
            ),
            (
                "Explains that BIC charges more for each parameter",
                "Region takes three parameters. AIC charges 2 for each, while BIC charges "
                "ln(3,000), or about 8.",
            ),
            (
                "Recommends either model, with a reason from the business problem",
                "I recommend leaving region out. The evidence for it is modest, and we would have "
                "to file it and defend it in every state.",
            ),
        ),
    ),
    solution="Region adds 8 − 5 = 3 parameters. AIC changes by 59,332.75 − 59,339.01 = −6.26, of "
    "which 3 × 2 is the penalty. BIC changes by −6.26 − 6 + 3 × ln(3,000) = "
    f"**{p.rounded(_BY_BIC)}**.",
)

_ACTUAL, _GLM, _BOOSTED = ([v / 1000 for v in R[name]] for name in ("actual", "glm", "boosted"))
DOUBLE_LIFT = Question(
    id="water-double-lift",
    topic="charts",
    title="The GLM and a boosted tree",
    story="Your assistant also fits a boosted tree. The test claims are sorted by the ratio of its "
    "prediction to the GLM's, from lowest to highest, and are divided into five equal groups. "
    "Homes that are over 50 years old and have a finished basement make up "
    f"{R['old_basements'][4]:.0%} of group 5, and almost none of groups 1 to 3.",
    task=Graph(
        Axis.of_names("Group, by boosted / GLM", [str(each) for each in FIFTHS]),
        Axis("Mean cost ($ thousands)", 6, 14),
        [
            Curve(FIFTHS, _ACTUAL, "Actual", marker="dot"),
            Curve(FIFTHS, _GLM, "GLM", color="red", dash="dashed", marker="triangle"),
            Curve(FIFTHS, _BOOSTED, "Boosted", color="blue", dash="dotted", marker="square"),
        ],
        title="Double lift chart",
        grid=2,
    ).markdown,
    parts=(
        reading(
            Number(
                "shortfall",
                "For group 5, estimate the actual mean cost minus the GLM's mean prediction",
                _ACTUAL[4] - _GLM[4],
                decimals=1,
                unit=1000,
                slips=p.slips((OPPOSITE_SIGN, _GLM[4] - _ACTUAL[4])),
            ),
            within=0.4,
        ),
        subtask(
            "interpret",
            "Say which model the chart favors, and why. Explain what could happen if premiums were "
            "based on the GLM, and recommend a change to the GLM.",
            (
                "Says that the boosted tree is better, because it tracks the actual costs where "
                "the models disagree",
                "The chart favors the boosted tree. In groups 1 and 5, where the models disagree "
                "most, it stays close to the actual cost and the GLM does not.",
            ),
            (
                "Explains that the GLM would undercharge group 5 or overcharge group 1, and what "
                "that would do to the insurer",
                "The GLM would overcharge group 1 and undercharge group 5, so competitors could "
                "win the first group and leave us with losses on the other.",
            ),
            (
                "Recommends an interaction between the home's age and a finished basement",
                "Group 5 is rich in older homes with basements, so I would add an interaction "
                "between age and basement to the GLM.",
            ),
        ),
    ),
    solution="In group 5, the actual mean is about 13.3 and the GLM's is about 10.0. The "
    f"difference is about **{_ACTUAL[4] - _GLM[4]:.1f}** thousand dollars.",
)

_MODELS = {"Gamma GLM": "glm", "Boosted tree": "boosted", "Linear model of log cost": "logged"}
_SCORES = {name: [round(v) for v in R[f"{key}_scores"]] for name, key in _MODELS.items()}
_MEAN, _LOGGED = round(R["mean"][0]), _SCORES["Linear model of log cost"][3]
RESULTS = p.table(
    ["Model", "RMSE", "MAE", "Median absolute error", "Mean prediction"],
    [[name, *map(p.dollars, row)] for name, row in _SCORES.items()],
    f"Results on the test set, where the mean actual cost is {p.dollars(_MEAN)}:",
)
METRICS = Question(
    id="water-metrics",
    topic="errors",
    title="Reading the test results",
    story="The predictions of the linear model of log cost were exponentiated, with no correction. "
    'Your assistant writes, "The GLM usually misses by about $7,900. The linear model has the '
    'lowest median absolute error, so we should price with it."',
    tables=(RESULTS,),
    parts=(
        Number(
            "shortfall",
            f"Calculate the actual total cost of the {CLAIMS:,} test claims minus the linear "
            "model's total.",
            (_MEAN - _LOGGED) * CLAIMS,
            decimals=0,
            unit=1,
            slips=p.slips((OPPOSITE_SIGN, (_LOGGED - _MEAN) * CLAIMS)),
        ),
        subtask(
            "critique",
            "Critique each of your assistant's two statements, and say which metric you would use "
            "for pricing.",
            (
                "Explains that $7,900 is the RMSE, which large errors dominate, and is not the "
                "usual miss",
                "The $7,900 is the RMSE, which a few large errors dominate. Half of the GLM's "
                "errors are smaller than about $3,600.",
            ),
            (
                "Explains that the linear model predicts too low on average, so premiums would "
                "not cover the claims",
                "The linear model is close on ordinary claims only because it predicts low. Its "
                "mean is 26% below the actual mean, so premiums would not cover the claims.",
            ),
            (
                "Chooses RMSE or deviance, because pricing needs the mean",
                "Pricing needs the mean, so I would compare the models by RMSE or gamma deviance.",
            ),
        ),
    ),
    solution=f"({p.dollars(_MEAN)} − {p.dollars(_LOGGED)}) × {CLAIMS:,} = "
    f"**{p.dollars((_MEAN - _LOGGED) * CLAIMS)}**",
)

SUMMARY = Question(
    id="water-summary",
    topic="writing",
    title="The executive summary",
    story="The head of pricing, who has no training in statistics, must choose between the gamma "
    "GLM and the boosted tree. The GLM predicts too low for older homes with finished basements, "
    "and the boosted tree does not. The boosted tree has no table of rating factors.",
    tables=(RESULTS,),
    parts=(
        subtask(
            "memo",
            "Write a summary of about 150 words. Give your recommendation, the evidence in plain "
            "words, how you weighed the regulators' requirement, a weakness of your choice, and a "
            "next step.",
            (
                "States a clear recommendation. Either model can earn the point",
                "I recommend that we price water damage with the formula-based model, the GLM.",
            ),
            (
                "Compares the two models' test results, with figures and no unexplained terms",
                "On claims that neither model had seen, both came within 1% of the actual total "
                "cost. The other model was a little closer on individual claims, missing by an "
                "average of about $4,900, compared with $5,100.",
            ),
            (
                "Weighs accuracy against the need to file and explain rating factors",
                "That gain is not worth giving up the table of rating factors that regulators "
                "require, which only the GLM provides.",
            ),
            (
                "Names a specific weakness of the recommended model",
                "As it stands, the GLM would undercharge older homes with finished basements.",
            ),
            (
                "Gives a next step that addresses that weakness",
                "Before we file, we should add a factor for those homes, and test the model again "
                "on fresh claims.",
            ),
        ),
    ),
)

EXAM = fitted_exam(
    "pricing water claims", PROBLEM, DIAGNOSTICS, FACTORS, REGION, DOUBLE_LIFT, METRICS, SUMMARY
)
