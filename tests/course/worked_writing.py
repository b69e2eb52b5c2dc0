"""Chapter 17's answers and its models of doctor visits, worked out again. No grader code."""

from functools import cache

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics as sk
from sklearn.linear_model import PoissonRegressor
from sklearn.tree import DecisionTreeRegressor

from grader import data
from tests.course import worked
from tests.course.drawn.judged import Says
from tests.course.worked import Worked

MEMBERS = pd.DataFrame(data.members()).assign(log_cost=lambda rows: np.log1p(rows.outpdol))
TRAINING, TEST = (MEMBERS[MEMBERS.part == part] for part in ("training", "test"))
PREDICTORS = ["coins", "disea", "physlm", "xage", "female"]

# Model-labelled from the text: words that show in an answer only if it meets a line of the rubric.
EVIDENCE = {
    "States a clear choice": ("that we use the GLM", "the one that we should use"),
    "Quotes both models'": ("{low} for the GLM",),
    "could be due to chance": ("small enough to be due to chance", "cannot rule out luck"),
    "need to explain": ("show staff why", "Staff must say why"),
    "specific limitation": ("only one year",),
    "was done well": ("a good choice", "You were right"),
    "tends to be too high": ("overstates", "inflated"),
    "do not yet know": ("cannot tell which", "could still turn out"),
    "scored on the test set": ("forest's AUC on the test set", "AUCs on the test set"),
    "affect the staff's work": ("staff will spend", "staff would reach"),
    "what AUC measures": ("how well a model sorts", "is ranked above"),
    "which data each one came from": ("and {low} on new ones", "{low} on the test set"),
    "correct cause": ("memorize",),
    "better guide": ("like those on the test set", "rely on the test score"),
    "reduce overfitting": ("fewer branches", "require more"),
    "is not known when": ("will not know", "only at year end"),
    "Names the problem": ("leakage",),
    "leaving the predictor out": ("would remove", "that omits"),
    "should be reported": ("manager is {low}", "near {low}"),
    "specific substitute": ("previous year's", "earlier years"),
    "which way to move": ("Lower the cutoff", "smaller predicted"),
    "happens to specificity": ("tend to go down", "lower specificity"),
    "AUC does not change": ("will stay at", "None of this affects"),
    "workload": ("will have more", "longer list"),
    "the exact cutoff": ("validation",),
    "on buying now": ("advise against", "hold off"),
    "cannot be compared": ("easier",),
    "a fair test": ("same held-out", "our own test set"),
    "Weighs the fee": ("more each year than", "exceed its price"),
    "to the regulator": ("regulator",),
    "Chooses one of the two": ("recommend the lasso", "lasso is the one"),
    "two penalties": ("lasso can set", "only the lasso"),
    "neither model is shown": ("due to chance", "does not show"),
    "cost of data": ("cost less", "bill"),
    "correlated predictors": ("arbitrarily", "standing in"),
    "keeps rising": ("errors that remain", "corrects more"),
    "AUC falls": ("fit noise", "overfits"),
    "suitable number of trees": (" 300 trees",),
    "smaller learning rate": ("need more trees", "come later"),
    "one final check": ("only once", "alone until"),
    "suits the present limit": ("Model B",),
    "ROC curve plots": ("sensitivity against", "true positive and false"),
    "at the manager's limit": ("B catches more", "B has the higher"),
    "does not decide": ("not be using", "small part"),
    "reverse the choice": ("above 10%", "20%"),
    "in both sets": ("landed in both", "duplicates"),
    "which AUC to believe": ("estimate is {low}", "rely on the AUC from the later"),
    "order of the steps": ("only the training set", "aside before"),
    "does to the predicted": ("too high", "overstates"),
    "before the manager uses": ("Recalibrate", "adjusted to match"),
    "question directly": ("no sign", "working just as"),
    "Explains the drop": ("luck",),
    "score to plan on": ("about {low}", "the one to plan on"),
    "without the test set": ("test for last", "no part"),
    "watch the model": ("every quarter", "Each month"),
    "direction of an effect": ("does not say which", "not which way"),
    "establish a cause": ("need not be causes", "Nothing here shows"),
    "may overrate": ("many levels", "many splits"),
    "Uses the two AUCs": ("could be chance", "do not show"),
    "recommendation about ZIP": ("would drop", "few regions"),
}
# Model-labelled: words that only the right response holds.
RESPONSES = {
    "overfit-tree": ("errors are larger", "has fit noise", "is misleading", "Prune"),
    "skewed-costs": ("well above its MAE", "squaring gives", "is a weakness", "Use RMSE"),
    "capped-target": ("has the lower RMSE", "a cap shrinks", "does not follow", "Score both"),
}
VERBS = ("describe", "explain", "critique", "recommend")


def lines_met(question, aucs):
    """Graded from the answer and the rubric that the student sees."""
    (answer,) = (line for line in question.task.splitlines() if line.startswith(">"))
    met = set()
    for option in question.parts[0].options:
        (phrases,) = (each for line, each in EVIDENCE.items() if line in option.text)
        if any(phrase.format(low=f"{min(aucs):.3f}") in answer for phrase in phrases):
            met.add(option.id)
    return {"met": met}


def response(situation, verb):
    return {"response": Says(RESPONSES[situation][VERBS.index(verb)])}


def total_error(first, second, rmse, cases):
    """The first amount's total minus the second's."""
    return Worked(
        np.full(cases, first).sum() - np.full(cases, second).sum(),
        opposite_sign=cases * (second - first),
        stops_at_one_case=first - second,
        scales_up_the_rmse=cases * rmse,
    )


def budget(predicted, actual, rmse, cases):
    return {
        "budget": Worked(np.full(cases, predicted).sum(), stops_at_one_case=predicted),
        "shortfall": total_error(actual, predicted, rmse, cases),
    }


@cache
def glm(*extra):
    model = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-10)
    return model.fit(TRAINING[[*PREDICTORS, *extra]], TRAINING.mdvis)


def aic(model):
    fitted = model.predict(TRAINING[model.feature_names_in_])
    return -2 * stats.poisson.logpmf(TRAINING.mdvis, fitted).sum() + 2 * (len(model.coef_) + 1)


def tree(leaves):
    model = DecisionTreeRegressor(max_leaf_nodes=leaves, random_state=0)
    return model.fit(TRAINING[PREDICTORS], TRAINING.mdvis)


@cache
def predictions():
    return {
        "glm": glm().predict(TEST[PREDICTORS]),
        "tree": tree(3).predict(TEST[PREDICTORS]),
        "median": np.full(len(TEST), TRAINING.mdvis.median()),
    }


def exam(printed_tree):
    """From the data, with each figure rounded as the student sees it."""
    n, misfit = len(TRAINING), round(aic(glm("log_cost"))) - 2 * 7
    rows = [line.split()[2:] for line in printed_tree.splitlines() if line[1:4] == " 0."]
    splits, training_error, xerror, _ = np.array(rows, dtype=float).T

    def dollars(value):
        return round(150 * round(float(value), 3), 2)

    actual = dollars(TEST.mdvis.mean())
    mean = {name: dollars(each.mean()) for name, each in predictions().items()}
    rmse = {
        name: dollars(sk.mean_squared_error(TEST.mdvis, each) ** 0.5)
        for name, each in predictions().items()
    }
    flagged = worked.classes(1 * (TEST.mdvis >= 6), 1 * (predictions()["glm"] >= 6))
    bic = Worked(
        misfit + 7 * np.log(n),
        swaps_the_penalties=misfit + 2 * 7,
        leaves_out_the_penalty=misfit,
        uses_base_ten_logs=misfit + 7 * np.log10(n),
    )
    leaves = Worked(
        splits[xerror.argmin()] + 1,
        gives_splits_for_leaves=splits[xerror.argmin()],
        picks_by_training_error=splits[training_error.argmin()] + 1,
    )
    return {
        "visits-aic": {"bic": bic},
        "visits-coinsurance": {"factor": np.exp(round(glm().coef_[0], 7)) ** 25},
        "visits-tree": {"leaves": leaves},
        "visits-metric": {"shortfall": total_error(actual, mean["median"], rmse["median"], 10_000)},
        "visits-outreach": {"sensitivity": flagged["sensitivity"]},
        "visits-summary": {"excess": total_error(mean["glm"], actual, rmse["glm"], 10_000)},
    }
