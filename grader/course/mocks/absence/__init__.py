"""Days off work: the lasso and ridge, boosting, out-of-bag error and partial dependence."""

import math

from grader.course import parts as p
from grader.course.graphs import Axis, Curve, ErrorBars, Graph, Rule, reading
from grader.course.mocks.paper import fitted_exam, results_beside, subtask
from grader.course.parts.mistakes import NO_SQUARE_ROOT, OPPOSITE_SIGN
from grader.course.parts.r_output import fenced
from grader.course.parts.validation import PICKS_BY_TRAINING_ERROR, SUBTRACTS_THE_STANDARD_ERROR
from grader.marking import Number, Question

R = results_beside(__file__)
PER_DAY, INJURIES = 180, 2000
PROBLEM = p.paragraphs(
    "You are an actuary at Stonebridge Casualty, a made-up workers' compensation insurer. When a "
    "worker is injured, the employer asks **how many days the worker will be away**, in order to "
    f"book a temporary replacement. Each day by which the estimate is off costs ${PER_DAY}, "
    "whether it is too high or too low. Employers want a good estimate, and seldom ask why.",
    "Your assistant has 2,400 injuries from one state, split at random into training and test "
    "sets of 1,200 each. The target variable is `days`. The predictors are the worker's `age`, "
    "`surgery` (1 if it is planned), the `delay` in days before the injury was reported, `job` "
    "(clerical, driver, laborer or nurse), and 20 items from a survey that a nurse gives by "
    "phone. Each survey item takes time to ask.",
)

_X = [-value for value in R["log_lambda"]]
_LOW, _HIGH = (
    [error + sign * spread for error, spread in zip(R["cvm"], R["cvsd"], strict=True)]
    for sign in (-1, 1)
)
LAMBDA = Question(
    id="absence-lambda",
    topic="tuning",
    title="Tuning a lasso",
    story="Your assistant tunes a lasso with `cv.glmnet`. The top axis of the graph counts the "
    "nonzero coefficients.",
    task=p.paragraphs(
        Graph(
            Axis.over("-Log(λ)", _X),
            Axis.over("Mean-Squared Error", _LOW, _HIGH),
            [
                ErrorBars(_X, _LOW, _HIGH, color="gray", caps=True),
                Curve(_X, R["cvm"], color="red", dash="none", marker="dot"),
                *(Rule(v=-value) for value in R["chosen"]),
            ],
            top=Axis("", _X[0], _X[-1], _X, [str(count) for count in R["nonzero"]]),
        ).markdown,
        fenced(R["lasso"]),
    ),
    parts=(
        Number(
            "limit",
            "Calculate the largest cross-validation MSE that the one-standard-error rule allows.",
            168.3 + 4.85,
            decimals=1,
            slips=p.slips((SUBTRACTS_THE_STANDARD_ERROR, 168.3 - 4.85)),
        ),
        subtask(
            "recommend",
            "Explain why the error is high where lambda is largest. Then recommend lambda.min or "
            "lambda.1se, with a reason from the output and a reason from the business problem.",
            (
                "Explains that a large lambda shrinks the coefficients so far that the model "
                "underfits",
                "A large lambda shrinks the coefficients to zero or near it, so the model misses "
                "real effects. It has high bias, and underfits.",
            ),
            (
                "Recommends either value, citing its error and its number of coefficients",
                "I recommend lambda.1se. It keeps 6 coefficients instead of 18, and its MSE of "
                "170.9 is within one standard error of the minimum, 168.3.",
            ),
            (
                "Connects the choice to the time that the survey takes, or to the cost of errors",
                "The nurses could then drop most of the survey, with almost no loss of accuracy.",
            ),
        ),
    ),
    solution="Add the standard error to the lowest MSE: 168.3 + 4.850 = **173.15**.",
)

RIDGE = Question(
    id="absence-ridge",
    topic="choosing",
    title="The lasso and ridge regression",
    story="Your assistant also tunes a ridge regression, on the same folds. The lasso's "
    "`lambda.1se` is 0.934, with an MSE of 170.9 and 6 nonzero coefficients. Your assistant "
    'writes, "Ridge has the larger lambda, so it is the simpler model. Also, the lasso has found '
    'that drivers and nurses take no days off."',
    task=p.paragraphs(
        fenced(R["ridge"]), "The lasso's first nine coefficients:", fenced(R["coefficients"])
    ),
    parts=(
        Number(
            "difference",
            "Calculate how many more days the lasso predicts for a laborer with surgery than for "
            "a clerical worker without it, all else being equal.",
            24.92 + 7.23,
        ),
        subtask(
            "critique",
            "Critique both of your assistant's statements. Say which model is simpler, and why.",
            (
                "Says that the lambdas multiply different penalties, so they cannot be compared",
                "The two lambdas multiply different penalties, so their sizes cannot be compared.",
            ),
            (
                "Says that the lasso is simpler, because ridge keeps every coefficient",
                "The lasso is simpler. It keeps 6 coefficients, while ridge, which never sets one "
                "to zero, keeps all 26.",
            ),
            (
                "Explains that a zero coefficient gives a job the same prediction as the baseline "
                "level, clerical",
                "A coefficient of zero means that drivers and nurses get the same prediction as "
                "clerical workers, the baseline level. It does not mean zero days.",
            ),
        ),
    ),
    solution="Clerical is the baseline level, so the difference is 24.92 + 7.23 = **32.15** days.",
)

_BEST = min(zip(R["held_out"], R["rounds"], strict=True))[1]
BOOSTING = Question(
    id="absence-boosting",
    topic="tuning",
    title="Tuning a boosted tree",
    story="Your assistant fits a boosted tree with a learning rate of 0.05, and plans to try 0.01 "
    "next.",
    task=Graph(
        Axis("Iteration", 0, 1000),
        Axis.over("Squared error loss", R["training"], R["held_out"]),
        [
            Curve(R["rounds"], R["training"], "Training"),
            Curve(R["rounds"], R["held_out"], "Cross-validation", color="green", dash="dashed"),
        ],
        grid=2,
        legend="topright",
    ).markdown,
    parts=(
        reading(
            Number(
                "rounds",
                "Estimate the number of trees that you would use",
                _BEST,
                decimals=0,
                slips=p.slips((PICKS_BY_TRAINING_ERROR, 1000)),
            ),
            within=60,
        ),
        subtask(
            "explain",
            "Explain why each curve behaves as it does, and what a learning rate of 0.01 would do "
            "to the best number of trees.",
            (
                "Explains that each tree is fitted to the remaining training errors, so training "
                "error keeps falling",
                "Each new tree is fitted to the errors that remain on the training data, so the "
                "training error keeps falling.",
            ),
            (
                "Explains that later trees fit noise, so the cross-validation error turns up",
                "After about 100 trees, what remains is mostly noise. Fitting it does not help on "
                "held-out injuries, so the cross-validation error turns up.",
            ),
            (
                "Says that a smaller learning rate needs more trees",
                "At 0.01, each tree makes a smaller correction, so the best number would be "
                "several times as large.",
            ),
        ),
    ),
    solution=f"The cross-validation curve is lowest at about **{_BEST}** trees.",
)

FOREST = Question(
    id="absence-forest",
    topic="validation",
    title="A random forest",
    story="Your assistant fits a random forest, and runs the training set back through it, which "
    f"gives an RMSE of {R['forest_training'][0]:.2f} days. The boosted tree's test RMSE is "
    f'{R["rmses"][1]:.2f} days. Your assistant writes, "The forest is twice as accurate."',
    task=fenced(R["forest"]),
    parts=(
        Number(
            "rmse",
            "Calculate the forest's RMSE from the printed output.",
            math.sqrt(143.4405),
            slips=p.slips((NO_SQUARE_ROOT, 143.4405)),
        ),
        subtask(
            "critique",
            "Critique your assistant's comparison. Explain why the printed error is so different "
            "from your assistant's figure, and say how you would compare the two models.",
            (
                "Says that a training error is being compared with a test error",
                "The 4.89 is a training error, so it is optimistic, and it cannot be compared "
                "with a test error.",
            ),
            (
                "Explains that the printed error is out-of-bag: each injury is predicted only by "
                "trees that did not use it",
                "The printed error is out-of-bag. Each injury is predicted only by the trees that "
                "were grown without it, so the RMSE of 11.98 is a fair estimate for new injuries.",
            ),
            (
                "Recommends scoring both models on the same held-out injuries",
                "I would score the forest on the same test set as the boosted tree.",
            ),
        ),
    ),
    solution=f"The output gives an MSE, so the RMSE is √143.4405 = **{p.rounded(143.4405**0.5)}**.",
)

_DEPENDENCE = Curve(R["ages"], R["dependence"])
_RISE = _DEPENDENCE.height_at(60) - _DEPENDENCE.height_at(20)
DEPENDENCE = Question(
    id="absence-dependence",
    topic="charts",
    title="The effect of age",
    story="The graph is the boosted tree's partial dependence plot for `age`. The table repeats "
    "its calculation for two groups of workers. The lasso has no interactions.",
    tables=(
        p.table(
            ["Mean predicted days", "At age 20", "At age 60"],
            [
                [name, *(f"{days:.1f}" for days in R[key])]
                for name, key in (("With surgery", "with_surgery"), ("Without", "without_surgery"))
            ],
        ),
    ),
    task=Graph(
        Axis.over("age", R["ages"]),
        Axis("Predicted days", 34, 46),
        [_DEPENDENCE],
        title="Partial dependence on age",
        grid=2,
    ).markdown,
    parts=(
        reading(
            Number(
                "rise",
                "From the graph, estimate the rise in predicted days from age 20 to age 60",
                _RISE,
                decimals=1,
                slips=p.slips((OPPOSITE_SIGN, -_RISE)),
            ),
            within=1,
        ),
        subtask(
            "explain",
            "Explain how a point on the graph is calculated, and what the table shows that the "
            "graph hides. Recommend a change to the lasso.",
            (
                "Explains that all records are given one age, and the predictions are averaged",
                "Every training record is given that age, with its other predictors left as they "
                "are, and the model's predictions are averaged.",
            ),
            (
                "Says that the effect of age depends on surgery, which the average hides",
                "The average hides an interaction. From age 20 to 60, the prediction rises by "
                "about 29 days with surgery, and by only about 3 without it.",
            ),
            (
                "Recommends adding an interaction between age and surgery",
                "I would add the product of age and surgery to the lasso's predictors.",
            ),
        ),
    ),
    solution=f"The curve goes from about 34.5 to about 45.6, a rise of about **{_RISE:.1f}** days.",
)

_LASSO, _BOOSTED = (round(mae, 2) for mae in R["maes"])
_SAVINGS = round((_LASSO - _BOOSTED) * PER_DAY * INJURIES)
SUMMARY = Question(
    id="absence-summary",
    topic="writing",
    title="The executive summary",
    story=f"On the test set, the MAE is {_LASSO} days for the lasso and {_BOOSTED} days for the "
    "boosted tree. The 95% confidence interval for the paired difference runs from "
    f"{R['interval'][0]:.2f} to {R['interval'][1]:.2f} days. The insurer handles {INJURIES:,} "
    "injuries a year, in several states.",
    parts=(
        Number(
            "savings",
            "Calculate the yearly savings from using the boosted tree instead of the lasso.",
            _SAVINGS,
            decimals=0,
            unit=1,
            slips=p.slips((OPPOSITE_SIGN, -_SAVINGS)),
        ),
        subtask(
            "memo",
            "Write a summary of about 120 words for the vice president of claims, who has no "
            "training in statistics. Give your recommendation, the evidence in days or dollars, "
            "how sure you are, what your choice gives up, and a limitation with a next step.",
            (
                "States a clear recommendation. Either model can earn the point",
                "I recommend the more flexible of our two models, the boosted tree.",
            ),
            (
                "Compares the models in days or dollars, with no unexplained terms",
                "On injuries that neither model had seen, its estimates were off by an average of "
                "8.9 days, compared with 9.9. That is worth about $330,000 a year.",
            ),
            (
                "Says in plain words that the difference is unlikely to be due to chance",
                "The difference is too large to be put down to chance.",
            ),
            (
                "Says what the choice gives up, such as easy explanation, a short survey or "
                "accuracy",
                "This model is harder to explain, but employers seldom ask why.",
            ),
            (
                "Gives a specific limitation, and a next step that addresses it",
                "All of our data came from one state, so we should test the model in the others "
                "before we use it there.",
            ),
        ),
    ),
    solution=f"({_LASSO} − {_BOOSTED}) × ${PER_DAY} × {INJURIES:,} = **{p.dollars(_SAVINGS)}**",
)

EXAM = fitted_exam("days off work", PROBLEM, LAMBDA, RIDGE, BOOSTING, FOREST, DEPENDENCE, SUMMARY)
